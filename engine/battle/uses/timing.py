"""When a clause can be used, and how often."""

from collections.abc import Iterator

from engine.effects.in_force import InForce
from engine.effects.unit_states import copies_of
from models.battle.battle import Battle, ClauseRef, Use
from models.battle.moment import FOREVER, ROUND, TURN
from models.rules.rule import Clause, Period, Timing
from models.rules.terms import holds

_PERIODS: dict[Period, int] = {"phase": 1, "turn": TURN, "round": ROUND, "battle": FOREVER}
_PERIOD_OF_POINT: dict[str, Period] = {
    "start of battle": "battle",
    "start of round": "round",
    "end of turn": "turn",
}


def turn_matches(battle: Battle, timing: Timing, side: int) -> bool:
    return timing.turn in ("either", "own" if battle.active == side else "opponent")


def in_window(battle: Battle, clause: Clause, side: int) -> bool:
    """A choice due at the start of a round or battle stays open, for a player who is behind."""
    open_points = {"any", "start of round", battle.phase}
    if battle.phase == "fight":
        open_points.add("end of turn")
    if battle.moment < TURN or clause.prompt == "due":
        open_points.add("start of battle")
    return any(t.phase in open_points and turn_matches(battle, t, side) for t in clause.timings)


def _limit_of(clause: Clause) -> Period | None:
    if clause.limit:
        return None if clause.limit == "none" else clause.limit
    return (
        _PERIOD_OF_POINT.get(clause.timings[0].phase, "phase")
        if clause.timings and not clause.on
        else None
    )


def within(battle: Battle, use: Use, period: Period) -> bool:
    return use.moment // _PERIODS[period] == battle.moment // _PERIODS[period]


def earlier_uses(rules: InForce, ref: ClauseRef) -> Iterator[Use]:
    """For a shared limit, the uses by any unit that has a rule of the same name."""
    shared, name = rules.clause(ref).shared, rules.name_of(ref)
    yield from (use for use in rules.uses_by_name.get(name, ()) if shared or use.ref == ref)
    for rival in set(rules.rivals.get(name, ())):
        yield from (use for use in rules.uses_by_name.get(rival, ()) if not use.skipped)


def used_up(rules: InForce, ref: ClauseRef) -> Period | None:
    battle, clause = rules.battle, rules.clause(ref)
    if clause.army_limit and any(
        use.ref.side == ref.side and not use.skipped and within(battle, use, clause.army_limit)
        for use in rules.uses_by_name.get(rules.name_of(ref), ())
    ):
        return clause.army_limit
    if clause.psychic_level and ref.unit and clause.psychic_level > _levels_left(rules, ref):
        return "round"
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
    return period if made >= allowed * clause.uses else None


def _levels_left(rules: InForce, ref: ClauseRef) -> int:
    """Of the psyker level of the part of the unit that has the rule, in this battle round."""
    psyker = ref.unit, ref.part
    level = sum(
        grant.effect.psyker_level
        for grant in rules.grants(ref.unit)
        if grant.ref.unit != ref.unit or grant.ref.part == ref.part
    )
    return level - sum(
        rules.clause(use.ref).psychic_level
        for use in rules.battle.uses
        if (use.ref.unit, use.ref.part) == psyker
        and not use.skipped
        and within(rules.battle, use, "round")
    )


def waved_away(rules: InForce, ref: ClauseRef) -> bool:
    timings = rules.clause(ref).timings
    period = _PERIOD_OF_POINT.get(timings[0].phase, "phase") if timings else "phase"
    return any(
        use.skipped and within(rules.battle, use, period) for use in earlier_uses(rules, ref)
    )
