"""What a unit has done and where it is: switches, reserves, transports, joining and leaving."""

from msgspec.structs import replace

from engine.battle.units import engagement
from engine.battle.units.activity import ACTIVITY_SWITCHES, MOVED, MOVES, mark_attacked
from engine.battle.units.reserves import reserves_objections
from engine.battle.units.transports import load_objections
from engine.battle.units.wounds import shock
from engine.battle.update import BattleUpdate, Happening
from engine.effects.distance import on_the_table
from engine.effects.distance_switches import DistanceSwitch, distance_switch, is_on
from engine.effects.in_force import InForce
from engine.effects.switches import rule_switches
from engine.game_flow import FLOW
from models.base import InputError
from models.battle.actions import Disembark, Engage, Relocate, SpendWeapon
from models.battle.unit import Unit
from models.rules import states
from models.rules.condition import ENGAGEMENT_RANGE


def set_switch(update: BattleUpdate, unit_id: str, state: str, on: bool) -> str:
    unit, before = update.unit(unit_id), update.rules
    switches = {switch.name: switch for switch in (*states.CORE_SWITCHES, *ACTIVITY_SWITCHES)}
    # Finding the switches that rules make is slow, and a plan tries a great many charges.
    if state not in switches or any(switch.name == state for _, switch in before.switches):
        if made := distance_switch(before, unit_id, state):
            return _set_distance_switch(update, unit, made, on)
        switches |= {switch.name: switch for switch in rule_switches(before, unit_id)}
    if not on:
        if state == states.HAS_ATTACKED:
            update.change(fought=tuple(each for each in before.battle.fought if each[0] != unit_id))
        if state == states.ENGAGED:
            engagement.separate(update, unit_id)
        update.clear_states(unit_id, state)
        return f"{unit.name}: {state} cleared"
    if state not in switches:
        raise InputError(f'No rule in play gives {unit.name} the state "{state}"')
    update.warnings += _objections(before, unit, state)
    if state in MOVES:
        update.clear_states(unit_id, *MOVES)
    if state == states.BATTLE_SHOCKED:
        shock(update, unit_id)
    elif state == states.HAS_ATTACKED:
        mark_attacked(update, unit_id)
    else:
        update.set_state(unit_id, state, switches[state].clears)
    if state == states.FELL_BACK:
        engagement.separate(update, unit_id)
    if state == states.CHARGED and not before.engaged_with(unit_id):
        update.set_state(unit_id, states.ENGAGED, "end of battle")
    if state not in before.own_tags(unit_id) and state != states.BATTLE_SHOCKED:
        update.happenings.append(Happening("state gained", before, unit_id, state=state))
    return f"{unit.name}: {state}"


def _set_distance_switch(update: BattleUpdate, unit: Unit, made: DistanceSwitch, on: bool) -> str:
    """A click is kept only where it says more than follows from the rest."""
    switch, reach = made
    if reach.inches == ENGAGEMENT_RANGE and reach.unit:
        return engage(update, Engage(unit.id, reach.unit, on != reach.beyond))
    update.clear_states(unit.id, reach.state, reach.denial)
    if is_on(update.rules, unit.id, switch.name) != on:
        # What it overrules may stop following, so a no is not kept beyond the turn.
        until = switch.clears if on or switch.clears == "end of phase" else "end of turn"
        update.set_state(unit.id, reach.state if on else reach.denial, until)
    return f"{unit.name}: {switch.title}" + ("" if on else " cleared")


def engage(update: BattleUpdate, action: Engage) -> str:
    unit, enemy = update.unit(action.unit), update.unit(action.enemy)
    if not action.on:
        engagement.separate(update, unit.id, enemy.id)
        return f"{unit.name} is no longer engaged with {enemy.name}"
    if unit.side == enemy.side:
        raise InputError(f"{unit.name} and {enemy.name} are in the same army")
    for each in (unit, enemy):
        if not on_the_table(each):
            raise InputError(f"{each.name} is not on the battlefield")
    if action.charge and states.CHARGED not in unit.states:
        set_switch(update, unit.id, states.CHARGED, True)
    engagement.engage(update, unit.id, enemy.id)
    return f"{unit.name} {'charges' if action.charge else 'is engaged with'} {enemy.name}"


def _objections(rules: InForce, unit: Unit, state: str) -> list[str]:
    tags = rules.tags(unit.id)
    moved = [move for move in (states.ADVANCED, states.FELL_BACK) if move in tags]
    reasons = []
    if state == states.CHARGED:
        reasons += [f"it {move}" for move in moved if states.MAY_CHARGE[move] not in tags]
        if states.CANNOT_CHARGE in tags:
            reasons.append("a rule forbids it this turn")
        if states.ACTING in tags:
            reasons.append("it is performing an action")
        return [f"{unit.name} may not charge: {reason}" for reason in reasons]
    if state == states.ACTING:
        reasons += [f"it {move}" for move in moved if states.MAY_ACT not in tags]
        if states.BATTLE_SHOCKED in tags:
            reasons.append("it is battle-shocked")
        return [f"{unit.name} may not start an action: {reason}" for reason in reasons]
    spared = not tags.isdisjoint((states.SPARED_ESCAPE, states.PASSES_ESCAPE))
    if state == states.FELL_BACK and states.BATTLE_SHOCKED in tags and not spared:
        return [f"{unit.name} is battle-shocked: roll a Desperate Escape for each model"]
    return []


def relocate(update: BattleUpdate, move: Relocate, by_rule: bool = False) -> str:
    unit, before = update.unit(move.unit), update.rules
    transport = update.unit(move.transport) if move.transport else None
    # Set aside before anyone has moved, it has yet to arrive; later it is only repositioned.
    yet_to_arrive = move.location == "reserves" and (
        unit.yet_to_arrive or update.battle.moment == 0
    )
    update.change_unit(
        unit.id,
        location=move.location,
        transport=move.transport if move.location == "embarked" else "",
        left=unit.transport if unit.location == "embarked" else unit.left,
        yet_to_arrive=yet_to_arrive,
    )
    if move.location != "battlefield":
        placed = (switch.name for switch in rule_switches(before, unit.id))
        update.clear_states(unit.id, states.ON_OBJECTIVE, states.IN_COVER, *placed)
        engagement.leave_the_table(update, unit.id)
        update.change_unit(unit.id, objective="")
        joins_reserves = yet_to_arrive or (transport and transport.yet_to_arrive)
        if joins_reserves and update.battle.moment == 0 and not by_rule:
            update.warnings += reserves_objections(update.battle, unit.side)
        if move.location == "reserves":
            return f"{unit.name} is in reserves"
        if transport:
            update.warnings += load_objections(update.battle, transport)
        return f"{unit.name} embarks" + (f" in {transport.name}" if transport else "")
    if unit.location == "battlefield" or update.battle.deploying:
        return f"{unit.name} is on the battlefield"
    if unit.location == "reserves":
        update.warnings += _against_arriving(before, unit, by_rule)
    state = states.DISEMBARKED if unit.location == "embarked" else states.SET_UP
    for gained in (state, states.SET_UP):
        update.set_state(unit.id, gained, "end of turn")
    update.happenings.append(Happening("state gained", before, unit.id, state=state))
    if unit.location != "embarked":
        return f"{unit.name} arrives"
    # A rule that sets passengers down says for itself what they may do next.
    if not by_rule:
        _disembark(update, unit, move.mode or disembark_modes(before, unit.id)[0])
    return f"{unit.name} disembarks"


def disembark_modes(rules: InForce, unit_id: str) -> tuple[Disembark, ...]:
    """The ways out that its Transport's move leaves, the usual one first."""
    transport = rules.battle.units.get(rules.battle.units[unit_id].transport)
    done = transport.states if transport else {}
    if states.ADVANCED in done or states.FELL_BACK in done:
        return ("shock",)
    if MOVED in done:
        return "rapid", "assault"
    return ("rapid",) if states.SET_UP in done else ("tactical", "combat")


def _disembark(update: BattleUpdate, unit: Unit, mode: Disembark) -> None:
    transport = update.battle.units.get(unit.transport)
    if transport and states.FELL_BACK in transport.states:
        update.warnings.append(f"{transport.name} fell back, so no unit may disembark from it")
    elif transport and states.ADVANCED in transport.states:
        update.lines.append(f"{transport.name} advanced, so this takes a rule that allows it")
    if mode in ("rapid", "shock", "combat"):
        update.set_state(unit.id, states.CANNOT_CHARGE, "end of turn")
        update.lines.append(f"{mode.capitalize()} disembark: it cannot charge this turn")
    if mode == "assault":
        update.set_state(unit.id, MOVED, "end of turn")
    if mode == "combat":
        shock(update, unit.id)
        update.lines.append("It is battle-shocked: make a hazard roll for each model")


def _against_arriving(rules: InForce, unit: Unit, by_rule: bool) -> list[str]:
    battle, tags = rules.battle, rules.tags(unit.id)
    if states.CANNOT_ARRIVE in tags:
        return [f"A rule keeps {unit.name} from arriving this turn"]
    first = FLOW[battle.edition].reserves_first_round
    # A rule that brings a unit on has its own timing, and the first moment is still set-up.
    allowed = by_rule or states.MAY_ARRIVE_EARLY in tags or battle.moment == 0
    if battle.round < first and not allowed:
        return [f"{unit.name} may not arrive before round {first}, unless a rule allows it"]
    return []


def spend_weapon(update: BattleUpdate, action: SpendWeapon) -> str:
    unit = update.unit(action.unit)
    models = list(unit.models)
    for index, model in enumerate(models):
        spent = list(model.spent)
        unfired = model.weapons.count(action.weapon) - spent.count(action.weapon)
        if action.spent and model.wounds and unfired > 0:
            spent.append(action.weapon)
        elif not action.spent and action.weapon in spent:
            spent.remove(action.weapon)
        else:
            continue
        models[index] = replace(model, spent=tuple(spent))
        update.change_unit(unit.id, models=tuple(models))
        return f"{unit.name}: {action.weapon} {'fired' if action.spent else 'ready again'}"
    raise InputError(f"{unit.name} has no {'unfired' if action.spent else 'fired'} {action.weapon}")
