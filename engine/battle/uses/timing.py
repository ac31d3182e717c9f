"""When a clause can be used, and how often."""

from collections.abc import Iterator, Sequence

from engine.effects.in_force import InForce
from engine.effects.unit_states import copies_of
from models.battle.battle import Battle, ClauseRef, Use
from models.battle.moment import FOREVER, ROUND, TURN
from models.names import fold
from models.rules.rule import Clause, Period, Timing
from models.rules.terms import atoms, holds

_PERIODS: dict[Period, int] = {"phase": 1, "turn": TURN, "round": ROUND, "battle": FOREVER}
_PERIOD_OF_POINT: dict[str, Period] = {
    "start of battle": "battle",
    "start of round": "round",
    "end of turn": "turn",
}


def turn_matches(battle: Battle, timing: Timing, side: int) -> bool:
    return timing.turn in ("either", "own" if battle.active == side else "opponent")


def in_window(battle: Battle, clause: Clause, side: int) -> bool:
    """Whether its `when` is now. What is due as a round or battle starts stays open afterwards."""
    open_points = {"any", "start of round", battle.phase}
    if battle.phase == "fight":
        open_points.add("end of turn")
    if battle.moment < TURN or clause.prompt == "due":
        open_points.add("start of battle")
    return any(t.phase in open_points and turn_matches(battle, t, side) for t in clause.timings)


def may_use_now(rules: InForce, ref: ClauseRef) -> bool:
    """Whether its `when` is now and its condition holds. Limits and prices are not checked."""
    clause = rules.clause(ref)
    if not in_window(rules.battle, clause, ref.side):
        return False
    return rules.holds(clause.condition, ref, ref.unit)


def _limit_of(clause: Clause) -> Period | None:
    if clause.limit:
        return None if clause.limit == "none" else clause.limit
    return _period_of(clause) if clause.timings and not clause.on else None


def _period_of(clause: Clause) -> Period:
    """How often its `when` comes round."""
    timings = clause.timings
    return _PERIOD_OF_POINT.get(timings[0].phase, "phase") if timings else "phase"


def within(battle: Battle, use: Use, period: Period) -> bool:
    """Whether the use was made in the present phase, turn, round or battle."""
    return use.moment // _PERIODS[period] == battle.moment // _PERIODS[period]


def earlier_uses(rules: InForce, ref: ClauseRef) -> Iterator[Use]:
    """The uses that count toward its limit: its own, its copies' if `shared`, and its rivals'."""
    shared, name = rules.clause(ref).shared, rules.name_of(ref)
    yield from (use for use in rules.uses_by_name.get(name, ()) if shared or use.ref == ref)
    for rival in set(rules.rivals.get(name, ())):
        yield from (use for use in rules.uses_by_name.get(rival, ()) if not use.skipped)


def used_up(rules: InForce, ref: ClauseRef) -> Period | None:
    """The period for which the clause has no use left; None if it has one."""
    battle, clause = rules.battle, rules.clause(ref)
    if clause.army_limit and any(
        use.ref.side == ref.side and not use.skipped and within(battle, use, clause.army_limit)
        for use in rules.uses_by_name.get(rules.name_of(ref), ())
    ):
        return clause.army_limit
    if clause.psychic_level and ref.unit and (spent := psyker_spent(rules, ref, ref.unit)):
        return spent
    if (period := _limit_of(clause)) is None:
        return None
    allowed = 1
    if clause.uses_per:
        living = (unit for unit in battle.army(ref.side) if not unit.destroyed)
        allowed = max(1, sum(holds(clause.uses_per, rules.tags(unit.id)) for unit in living))
    elif clause.per_wargear and ref.unit:
        allowed = max(1, copies_of(rules.rule(ref).wargear, battle.units[ref.unit].models))
    made = sum(
        not (use.skipped or use.extra) and within(battle, use, period)
        for use in earlier_uses(rules, ref)
    )
    over = made + 1 - allowed * clause.uses
    if over <= 0 or extra_uses_cover(rules, ref, [rules.title(ref)] * over):
        return None
    return period


def extra_uses_cover(rules: InForce, ref: ClauseRef, names: Sequence[str]) -> bool:
    """Whether `extra_uses` allow these: a clause's or option's name for each use too many."""
    grants = {
        grant.identity: grant
        for unit_id in ((ref.unit,) if ref.unit else rules.ids(ref.side))
        for grant in rules.grants(unit_id)
        if grant.effect.extra_uses and grant.ref.side == ref.side
        if not (ref.unit and grant.effect.to == "bearer")
        or grant.ref.part == ref.part
        or not grant.ref.unit
    }
    spare = [
        set(map(fold, atoms(terms)))
        for grant in grants.values()
        for terms, count in grant.effect.extra_uses.items()
        for _ in range(count)
    ]

    def cover(needed: Sequence[str], left: list[set[str]]) -> bool:
        return not needed or any(
            fold(needed[0]) in each and cover(needed[1:], left[:place] + left[place + 1 :])
            for place, each in enumerate(left)
        )

    return len(names) <= len(spare) and cover(names, spare)


def psyker_spent(rules: InForce, ref: ClauseRef, unit_id: str) -> Period | None:
    """The period for which a unit cannot use this psychic ability; None if it can.

    No unit uses one twice in a phase, and no Psyker more levels in a round than its own.
    """

    def same_psyker(other: ClauseRef) -> bool:
        return not (ref.unit and other.unit == ref.unit) or other.part == ref.part

    uses = [
        use
        for use in rules.battle.uses
        if use.user == unit_id and not use.skipped and within(rules.battle, use, "round")
    ]
    if any(
        rules.name_of(use.ref) == rules.name_of(ref) and within(rules.battle, use, "phase")
        for use in uses
    ):
        return "phase"
    level = sum(g.effect.psyker_level for g in rules.grants(unit_id) if same_psyker(g.ref))
    used = sum(rules.clause(use.ref).psychic_level for use in uses if same_psyker(use.ref))
    return "round" if used + rules.clause(ref).psychic_level > level else None


def waved_away(rules: InForce, ref: ClauseRef) -> bool:
    """Whether the player has passed it over for this phase, or this round or battle."""
    period = _period_of(rules.clause(ref))
    return any(
        use.skipped and within(rules.battle, use, period) for use in earlier_uses(rules, ref)
    )
