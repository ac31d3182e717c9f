"""What the Now panel lists: all that is due or can be used, most pressing first."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from engine.battle.now.offers import Offer, available
from engine.battle.now.suggestions import Worth
from engine.battle.units.battle_shock import odds_of_passing
from engine.effects.in_force import InForce
from engine.effects.unit_states import due_tests
from engine.game_flow import RESERVES_LAST_ROUND
from engine.score import score
from models.battle.battle import Battle, DueTest, Note
from models.battle.moment import ROUND
from models.battle.unit import Unit

Standing = Literal["due", "use", "reply", "remember", "note"]


class Item(NamedTuple):
    standing: Standing
    side: int | None
    title: str
    summary: str
    # A unit is one whose time in reserves is running out.
    subject: DueTest | Offer | score.Due | Unit | Note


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
    return (
        *(_offered(battle, offer) for offer in offers if offer.pressing),
        *_tests(rules),
        *_late_reserves(battle),
        *(Item("due", due.side, due.title, due.summary, due) for due in score.due(battle)),
        *(
            Item("note", note.side, note.text, "", note)
            for note in battle.notes
            if note.phase == battle.phase and note.side in (None, battle.active)
        ),
        *(_offered(battle, offer) for offer in offers if not offer.pressing),
    )


def ranked(
    items: Sequence[Item], selected: Sequence[str], worths: Mapping[int, Worth], room: int
) -> list[int]:
    """Indexes of `items`. What moves the odds on show rises, then what suits the selected units.

    What is due comes first, unless it has nothing to do with the attack on show. The best reply
    that moves the odds always finds room.
    """

    def rank(index: int) -> tuple[bool, float, float, bool, bool, bool]:
        subject, worth = items[index].subject, worths.get(index, Worth(0, 0))
        if not isinstance(subject, Offer):
            can_wait = len(selected) == 2 and isinstance(subject, score.Due | Unit)
            return can_wait, 0, 0, False, False, False
        if subject.pressing:
            owner = "" if subject.waiting else subject.ref.unit
            can_wait = len(selected) == 2 and owner not in ("", *selected)
            return can_wait, 0, 0, False, False, False
        units = (subject.ref.unit, *subject.targets, *subject.enemies)
        for_others = bool(selected) and any(units) and set(selected).isdisjoint(units)
        moves = -round(abs(worth.destroyed), 3), -abs(worth.mean_damage)
        return True, *moves, True, not subject.timely, for_others

    # Five transports with the same ability must not fill the five lines.
    firsts: list[int] = []
    repeats: list[int] = []
    seen = set()
    for index in sorted(range(len(items)), key=rank):
        item = items[index]
        repeat = (item.side, item.title) in seen and item.standing != "due"
        (repeats if repeat else firsts).append(index)
        seen.add((item.side, item.title))
    shown = (firsts + repeats)[:room]
    reply = next((i for i in firsts if items[i].standing == "reply" and i in worths), None)
    if reply is not None and reply not in shown and items[shown[-1]].standing != "due":
        shown[-1] = reply
    return shown


def _offered(battle: Battle, offer: Offer) -> Item:
    side = offer.ref.side
    usable: Standing = "use" if side == battle.active else "reply"
    standings: dict[str, Standing] = {"due": "due", "usable": usable, "reminder": "remember"}
    return Item(standings[offer.kind], side, offer.title, offer.summary, offer)


def _tests(rules: InForce) -> Iterator[Item]:
    battle = rules.battle
    for unit in (*battle.army(battle.active), *battle.army(1 - battle.active)):
        for test in due_tests(battle, unit)[:1]:
            odds = odds_of_passing(rules, test)
            why = f" ({', '.join(odds.sources)})" if odds.sources else ""
            yield Item("due", unit.side, f"Battle-shock: {unit.name}", f"Needs {odds}{why}", test)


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
