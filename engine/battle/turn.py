"""Moving through the phases."""

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from engine.battle.uses.timing import may_use_now, used_up, waved_away
from engine.battle.uses.triggers import fire_at, settle
from engine.battle.uses.use_rule import end_lasting
from engine.effects.in_force import InForce
from engine.effects.unit_states import due_tests
from models.base import InputError
from models.battle.battle import Battle, Use
from models.battle.moment import LAST_MOMENT, ROUND, ROUNDS, TURN
from models.phrases import counted
from models.rules.rule import Clause
from models.rules.states import CP, UNITS_DESTROYED_THIS_PHASE


def describe(battle: Battle) -> str:
    side = battle.sides[battle.active].name
    return f"Round {battle.round}, {side}: {battle.phase.capitalize()} phase"


def set_out(update: BattleUpdate) -> None:
    """The armies come to the table, and their rules for the start of a battle go off."""
    update.change(deploying=True)
    fire_at(update, "start of battle")


def set_first_turn(update: BattleUpdate, side: int) -> str:
    if not update.battle.deploying:
        raise InputError("The battle has begun: undo to its start to change the first turn")
    update.change(first=side)
    return f"{update.side_name(side)} has the first turn"


def begin(update: BattleUpdate) -> str:
    if not update.battle.deploying:
        raise InputError("The battle has already begun")
    update.change(deploying=False)
    _start_phase(update)
    return describe(update.battle)


def go_to(update: BattleUpdate, moment: int) -> str:
    if not 0 <= moment <= LAST_MOMENT:
        raise InputError(f"A battle has {ROUNDS} rounds")
    update.change(over=False)
    if update.battle.deploying:
        title = begin(update)
        if not moment:
            return title
    if moment <= update.battle.moment:
        update.change(moment=moment)
        return f"Back to {describe(update.battle)}"
    if untaken := sum(len(due_tests(update.battle, unit)) for unit in update.battle.units.values()):
        update.warnings.append(f"{counted(untaken, 'battle-shock tests')} not entered")
    while update.battle.moment < moment:
        first_time = update.battle.moment == update.battle.reached
        _end_phase(update, first_time)
        update.change(moment=update.battle.moment + 1)
        _wear_off(update)
        if first_time:
            update.change(reached=update.battle.moment)
            _start_phase(update)
    return describe(update.battle)


def end_battle(update: BattleUpdate) -> str:
    update.change(over=True, deploying=False)
    return "The battle is over"


def _start_phase(update: BattleUpdate) -> None:
    battle = update.battle
    if battle.moment % ROUND == 0:
        for side in (0, 1):
            update.change_side(side, dice=(), rerolled=0, overwritten={})
        fire_at(update, "start of round")
    if battle.phase == "command":
        for side in (0, 1):
            update.count(side, CP, 1)
        update.lines.append("Both players +1 CP")
    fire_at(update, battle.phase)


def _end_phase(update: BattleUpdate, first_time: bool) -> None:
    if first_time:
        fire_at(update, update.battle.phase, at_end=True)
        if update.battle.phase == "fight":
            fire_at(update, "end of turn")
        _keep_scoring_due(update)
    for lasting in update.battle.lasting:
        if lasting.until <= update.battle.moment:
            end_lasting(update, lasting)
    settle(update)


def _keep_scoring_due(update: BattleUpdate) -> None:
    """A rule's VP that were neither entered nor passed over wait for the player."""
    rules, battle = update.rules, update.battle
    missed = (
        Use(ref=ref, moment=battle.moment)
        for ref, clause in rules.clauses
        if clause.prompt == "due" and not clause.on and _scores(clause)
        if may_use_now(rules, ref) and not (used_up(rules, ref) or waved_away(rules, ref))
    )
    update.change(waiting=(*battle.waiting, *missed))


def _scores(clause: Clause) -> bool:
    return any(outcome.score for part in clause.parts for outcome in part.outcomes)


def _wear_off(update: BattleUpdate) -> None:
    battle, now = update.battle, update.battle.moment
    for unit in battle.units.values():
        if over := [state for state, until in unit.states.items() if until < now]:
            update.clear_states(unit.id, *over)
    for side, player in enumerate(battle.sides):
        if kills := player.counters.get(UNITS_DESTROYED_THIS_PHASE):
            update.count(side, UNITS_DESTROYED_THIS_PHASE, -kills)
    update.change(
        forced_tests=(),
        finishing=(),
        distances=(),
        in_range=(),
        fought=(),
        waiting=tuple(use for use in battle.waiting if _still_open(update.rules, use)),
        objectives=tuple(
            replace(o, marks=tuple(m for m in o.marks if m.until is None or m.until >= now))
            for o in battle.objectives
        ),
    )


def _still_open(rules: InForce, waiting: Use) -> bool:
    """Whether a triggered clause goes on waiting for the player in this new phase."""
    same_turn = waiting.moment // TURN == rules.battle.moment // TURN
    clause = rules.clause(waiting.ref)
    return _scores(clause) or (same_turn and (waiting.at_end or not clause.condition.phase))
