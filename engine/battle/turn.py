"""Moving through the phases."""

from msgspec.structs import replace

from engine.battle.draft import Draft
from engine.battle.in_force import InForce
from engine.battle.standing import due_tests
from engine.battle.triggers import fire_at, settle
from engine.battle.using import end_lasting
from models.base import InputError
from models.battle import Battle, Use
from models.moment import LAST_MOMENT, ROUND, ROUNDS, TURN
from models.phrases import counted
from models.states import CP, UNITS_DESTROYED_THIS_PHASE


def describe(battle: Battle) -> str:
    side = battle.sides[battle.active].name
    return f"Round {battle.round}, {side}: {battle.phase.capitalize()} phase"


def begin(draft: Draft) -> str:
    fire_at(draft, "start of battle")
    _start_phase(draft)
    return describe(draft.battle)


def go_to(draft: Draft, moment: int) -> str:
    if not 0 <= moment <= LAST_MOMENT:
        raise InputError(f"A battle has {ROUNDS} rounds")
    draft.change(over=False)
    if moment <= draft.battle.moment:
        draft.change(moment=moment)
        return f"Back to {describe(draft.battle)}"
    if untaken := sum(len(due_tests(draft.battle, unit)) for unit in draft.battle.units.values()):
        draft.warnings.append(f"{counted(untaken, 'battle-shock tests')} not entered")
    while draft.battle.moment < moment:
        first_time = draft.battle.moment == draft.battle.reached
        _end_phase(draft, first_time)
        draft.change(moment=draft.battle.moment + 1)
        _wear_off(draft)
        if first_time:
            draft.change(reached=draft.battle.moment)
            _start_phase(draft)
    return describe(draft.battle)


def end_battle(draft: Draft) -> str:
    draft.change(over=True)
    return "The battle is over"


def _start_phase(draft: Draft) -> None:
    battle = draft.battle
    if battle.moment % ROUND == 0:
        for side in (0, 1):
            draft.change_side(side, dice=(), rerolled=0, overwritten={})
        fire_at(draft, "start of round")
    if battle.phase == "command":
        for side in (0, 1):
            draft.count(side, CP, 1)
        draft.lines.append("Both players +1 CP")
    fire_at(draft, battle.phase)


def _end_phase(draft: Draft, first_time: bool) -> None:
    if first_time:
        fire_at(draft, draft.battle.phase, at_end=True)
        if draft.battle.phase == "fight":
            fire_at(draft, "end of turn")
    for lasting in draft.battle.lasting:
        if lasting.until <= draft.battle.moment:
            end_lasting(draft, lasting)
    settle(draft)


def _wear_off(draft: Draft) -> None:
    battle, now = draft.battle, draft.battle.moment
    for unit in battle.units.values():
        if over := [state for state, until in unit.states.items() if until < now]:
            draft.clear_states(unit.id, *over)
    for side, player in enumerate(battle.sides):
        if kills := player.counters.get(UNITS_DESTROYED_THIS_PHASE):
            draft.count(side, UNITS_DESTROYED_THIS_PHASE, -kills)
    draft.change(
        forced_tests=(),
        finishing=(),
        waiting=tuple(use for use in battle.waiting if _still_open(draft.rules, use)),
        objectives=tuple(
            replace(o, marks=tuple(m for m in o.marks if m.until is None or m.until >= now))
            for o in battle.objectives
        ),
    )


def _still_open(rules: InForce, waiting: Use) -> bool:
    same_turn = waiting.moment // TURN == rules.battle.moment // TURN
    return same_turn and not rules.clause(waiting.ref).condition.phase
