"""What the Now panel lists: all that is due or can be used."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.battle.now.fight_order import FightOrder, fight_order
from engine.battle.now.offers import Offer, available
from engine.battle.units.battle_shock import odds_of_passing
from engine.battle.units.roster import listed, short_name
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from engine.effects.unit_states import due_tests
from engine.game_flow import FLOW, RESERVES_LAST_ROUND
from engine.score.due import Due, cards_in_words, due
from models.battle.battle import Battle, DueTest, Note
from models.battle.moment import ROUND
from models.battle.unit import Unit

Standing = Literal["due", "use", "reply", "remember", "note", "fight", "later"]
_SCORED_AS_A_TURN_ENDS = ("primary", "secondaries", "discard", "end of battle")


class Arrivals(NamedTuple):
    """The ids of the units in reserves that may come on in this phase."""

    units: tuple[str, ...]


class Scores(NamedTuple):
    """What is due for the score, where both players' makes one line."""

    dues: tuple[Due, ...]


class Item(NamedTuple):
    standing: Standing
    side: int | None
    title: str
    summary: str
    # A unit is one whose time in reserves is running out.
    subject: DueTest | Offer | Scores | Unit | Note | Arrivals | FightOrder


@cached_per_battle
def agenda(rules: InForce) -> tuple[Item, ...]:
    battle = rules.battle
    if battle.over:
        return ()
    offers = [
        offer
        for offer in available(rules)
        # It has a button on each unit, and comes up here only through an ability that it serves.
        if rules.clause(offer.ref).prompt != "quick" or offer.shown_by != offer.ref.rule
    ]
    if battle.deploying:
        return tuple(_offered(battle, offer) for offer in offers if _is_pre_battle(rules, offer))
    fights = fight_order(rules)
    return (
        *([_fights(battle, fights)] if fights else []),
        *(_offered(battle, offer) for offer in offers if offer.pressing),
        *_tests(rules),
        *_reserves(battle),
        *_scores(battle, still_fighting=fights is not None),
        *(
            Item("note", note.side, note.text, "", note)
            for note in battle.notes
            if note.phase == battle.phase and note.side in (None, battle.active)
        ),
        *(_offered(battle, offer) for offer in offers if not offer.pressing),
    )


def _is_pre_battle(rules: InForce, offer: Offer) -> bool:
    timings = rules.clause(offer.ref).timings
    return bool(offer.waiting) or any(timing.phase == "start of battle" for timing in timings)


def _offered(battle: Battle, offer: Offer) -> Item:
    side = offer.ref.side
    usable: Standing = "use" if side == battle.active or battle.deploying else "reply"
    standings: dict[str, Standing] = {"due": "due", "usable": usable, "reminder": "remember"}
    return Item(standings[offer.kind], side, offer.title, offer.summary, offer)


def _fights(battle: Battle, order: FightOrder) -> Item:
    title = f"{battle.sides[order.side].name} picks" + " (Fights First)" * order.fights_first
    later = ", ".join(short_name(battle, unit_id) for unit_id in order.later)
    return Item("fight", order.side, title, f"Yet to fight: {later}" if later else "", order)


def _tests(rules: InForce) -> Iterator[Item]:
    battle = rules.battle
    for unit in (*battle.army(battle.active), *battle.army(1 - battle.active)):
        for test in due_tests(battle, unit)[:1]:
            odds = odds_of_passing(rules, test)
            why = f" ({', '.join(odds.sources)})" if odds.sources else ""
            yield Item("due", unit.side, f"Battle-shock: {unit.name}", f"Needs {odds}{why}", test)


def _reserves(battle: Battle) -> Iterator[Item]:
    late = list(_late_reserves(battle))
    yield from late
    if battle.phase == "movement" and battle.round >= FLOW[battle.edition].reserves_first_round:
        named = [item.subject for item in late]
        units = tuple(
            unit.id
            for unit in listed(battle, battle.active)
            if unit.location == "reserves" and not unit.destroyed and unit not in named
        )
        if units:
            yield Item("use", battle.active, "Reserves may arrive", "", Arrivals(units))


def _late_reserves(battle: Battle) -> Iterator[Item]:
    last_chance = battle.round == RESERVES_LAST_ROUND
    for unit in (*battle.army(0), *battle.army(1)):
        if not unit.yet_to_arrive or unit.destroyed or battle.round < RESERVES_LAST_ROUND:
            continue
        may_arrive = battle.active == unit.side and battle.phase in ("command", "movement")
        if not last_chance or may_arrive or battle.moment % ROUND == ROUND - 1:
            summary = (
                "It is destroyed unless it arrives this round."
                if last_chance
                else f"It had to arrive by the end of round {RESERVES_LAST_ROUND}."
            )
            yield Item("due", unit.side, f"Still in reserves: {unit.name}", summary, unit)


def _scores(battle: Battle, still_fighting: bool) -> Iterator[Item]:
    dues = due(battle)
    overdue = tuple(each for each in dues if each.kind == "overdue")
    at_the_end = battle.phase == "fight"
    ending = tuple(each for each in dues if at_the_end and each.kind in _SCORED_AS_A_TURN_ENDS)
    if overdue:
        yield _merged(battle, "due", "Still to score", overdue)
    for each in dues:
        if each not in (*overdue, *ending):
            yield Item("due", each.side, each.title, each.summary, Scores((each,)))
    if ending:
        yield _merged(battle, "later" if still_fighting else "due", "Score the turn", ending)


def _merged(battle: Battle, standing: Standing, title: str, dues: tuple[Due, ...]) -> Item:
    sentences = []
    sides = list(dict.fromkeys(each.side for each in dues))
    for side in sides:
        own = [each for each in dues if each.side == side]
        cards = [scoring for each in own for scoring in each.scorings]
        words = [cards_in_words(cards, with_rounds=own[0].kind == "overdue")]
        words += [each.title[0].lower() + each.title[1:] for each in own if each.kind == "discard"]
        sentences.append(f"{battle.sides[side].name}: {'; '.join(filter(None, words))}.")
    side_of_all = sides[0] if len(sides) == 1 else None
    return Item(standing, side_of_all, title, " ".join(sentences), Scores(dues))
