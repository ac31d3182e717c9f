"""The buttons of each kind of line in the Now panel."""

import random
from functools import partial

from app.battle.not_counted import remedies
from app.battle.offer_chips import bargain_chips, option_chips, use_chip
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.widgets.chip_bar import Chip
from engine.battle.now.agenda import Arrivals, Item, Scores
from engine.battle.now.fight_order import FightOrder
from engine.battle.now.offers import Offer
from engine.battle.units.roster import short_name
from engine.game_flow import RESERVES_LAST_ROUND
from engine.score import secondaries
from engine.score.due import Due
from engine.score.missions import accepting
from models.battle import actions as do
from models.battle.battle import DueTest, Note
from models.battle.unit import Unit
from models.score.actions import DrawCards

_Buttons = tuple[list[Chip], list[Chip]]


def buttons_of(recorder: BattleRecorder, selection: Selection, item: Item, option: str) -> _Buttons:
    """Those beside the title, and those on a line below. `option` is a rule's best one."""
    acting, battle = recorder.chip, recorder.battle
    match item.subject:
        case DueTest(unit=unit_id):
            passed, failed = (do.BattleShockResult(unit_id, result) for result in (True, False))
            return [acting("Pass", passed, tip="P"), acting("Fail", failed, tip="F")], []
        case Unit(id=unit_id, models=models):
            chips = [acting("Arrives", do.Relocate(unit_id, "battlefield"))]
            if battle.round > RESERVES_LAST_ROUND:
                chips.append(acting("Destroyed", do.Casualties(unit_id, len(models), "dead")))
            return chips, []
        case Note() as note:
            return [acting("Unpin", do.PinNote(note, pinned=False))], []
        case Arrivals(units):
            return [], [acting(battle.units[u].name, do.Relocate(u, "battlefield")) for u in units]
        case FightOrder(units=units):
            return [], [_fight(recorder, selection, unit_id) for unit_id in units]
        case Scores(dues):
            return _scoring(recorder, item, dues), []
        case Offer() as offer:
            return _offered(recorder, selection, offer, option)


def _fight(recorder: BattleRecorder, selection: Selection, unit_id: str) -> Chip:
    enemy = next(iter(recorder.rules.engaged_with(unit_id)), "")
    name, on = short_name(recorder.battle, unit_id), selection.attacker == unit_id
    return Chip(name, partial(selection.choose, unit_id, enemy), on, "Show its fight")


def _scoring(recorder: BattleRecorder, item: Item, dues: tuple[Due, ...]) -> list[Chip]:
    opening = partial(recorder.requests.item.emit, item)
    passing = do.Together(tuple(each.skip for each in dues))
    skip = recorder.chip("×", passing, tip="Nothing to enter this time")
    if dues[0].kind == "draw":
        tip = "Enter the cards that you drew at the table"
        at_random = Chip("At random", partial(_draw, recorder, dues[0].side))
        return [Chip("Pick…", opening, tip=tip), at_random, skip]
    if not (cards := [scoring for each in dues for scoring in each.scorings]):
        return [Chip("Name…" if dues[0].kind == "name" else "Cards…", opening), skip]
    chips = [Chip("Score…", opening), skip]
    if all(card.fully_known for card in cards):
        sides = dict.fromkeys(card.side for card in cards)
        vp = [sum(card.proposed_vp for card in cards if card.side == side) for side in sides]
        text = f"{' and '.join(f'+{each}' for each in vp)} VP" if any(vp) else "No VP"
        tip = "As the objectives and the casualties that you entered have it"
        chips.insert(0, recorder.chip(text, accepting(cards), tip=tip))
    return chips


def _draw(recorder: BattleRecorder, side: int) -> None:
    battle = recorder.battle
    cards = random.sample(secondaries.deck(battle, side), secondaries.draws_owed(battle, side))
    recorder.act(DrawCards(side, tuple(cards)))


def _offered(recorder: BattleRecorder, selection: Selection, offer: Offer, option: str) -> _Buttons:
    if offer.kind == "due":
        skip = do.SkipRule(offer.ref, offer.waiting)
        away = recorder.chip("×", skip, tip="It did not happen, or the roll failed")
    else:
        away = recorder.chip("×", do.HideRule(offer.shown_by), tip="Hide it for this battle")
    choices = option_chips(recorder, offer, selection.units)
    below = [
        *choices,
        *bargain_chips(recorder, offer, selection.units, option),
        *remedies(recorder, offer.ref),
    ]
    return [use_chip(recorder, offer, selection.units, "" if choices else option), away], below
