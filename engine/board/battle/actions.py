"""Carrying out what the player does on the board."""

from typing import Any

from msgspec.structs import replace

from engine.battle.objectives import keep_sites
from engine.battle.units import movement
from engine.battle.units.activity import MOVED, MOVES
from engine.battle.update import BattleUpdate
from engine.board.battle.facts import position_of, squad_of
from engine.board.battle.moving import as_it_began, moved_so_far
from engine.board.battle.objections import SLACK, objections
from engine.board.battle.setting_up import is_deploying
from engine.board.battle.standing import board_of
from engine.effects.distance import clicks_about
from engine.effects.in_force import InForce
from models.base import InputError
from models.battle.actions import BoardAction, Relocate
from models.battle.moment import TURN
from models.board import actions as do
from models.board.board import LEAST_BASE, MOST_BASE, Overrule, Places
from models.board.checks import first_fault
from models.phrases import counted
from models.rules import states

# In 11th edition, Heavy allows a move of this much.
_AS_GOOD_AS_STILL = 3


def change_board(update: BattleUpdate, **fields: Any) -> None:
    update.change(board=replace(board_of(update.battle), **fields))


def apply(update: BattleUpdate, action: BoardAction) -> str:
    if isinstance(action, do.SetLayout):
        return _set_layout(update, action)
    if not (board := update.battle.board):
        raise InputError("This battle has no board")
    match action:
        case do.PutBoardAway():
            update.change(board=None)
            return "The board is put away"
        case do.Move(places):
            return _move(update, places)
        case do.SetSize():
            return _set_size(update, action)
        case do.SetOverrule(overrule):
            return _overrule(update, overrule)
        case do.SetShot(unit_id, shot):
            name, rest = update.unit(unit_id).name, _without(board.shot, unit_id)
            change_board(
                update, shot=rest | ({unit_id: update.battle.moment // TURN} if shot else {})
            )
            return f"{name} has shot" if shot else f"{name} can hide again"
    raise TypeError(action)


def _without(by_name: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in by_name.items() if key != name}


def _set_layout(update: BattleUpdate, action: do.SetLayout) -> str:
    layout, old = action.layout, update.battle.board
    if fault := first_fault(layout):
        raise InputError(f"This layout cannot be used: {fault}")
    places = {
        unit_id: places
        for unit_id, places in board_of(update.battle).places.items()
        if all(0 <= p.x <= layout.width and 0 <= p.y <= layout.depth for p in places if p)
    }
    change_board(update, layout=layout, defender=action.defender, places=places, overruled=())
    name = layout.name if layout.dispositions else ""
    chosen = {"layout": name, "deployment": layout.deployment, "defender": action.defender}
    update.change(mission=replace(update.battle.mission, **chosen))
    if layout.objectives or (old and old.layout.objectives):
        keep_sites(update, layout.objectives)
    if old and old.defender != action.defender:
        return f"{update.side_name(action.defender)} defends"
    return "Terrain changed" if old and old.layout.name == layout.name else f"Board: {layout.name}"


def _set_size(update: BattleUpdate, action: do.SetSize) -> str:
    if not (sheet := update.battle.datasheets.get(action.datasheet)):
        raise InputError(f'This battle has no datasheet "{action.datasheet}"')
    sizes = _without(board_of(update.battle).sizes, action.datasheet)
    if not (size := action.size):
        change_board(update, sizes=sizes)
        return f"{sheet.name} has its usual size"
    if not all(LEAST_BASE <= each <= MOST_BASE for each in (size.length, size.width)):
        raise InputError(f'A base or a hull can be from {LEAST_BASE}" to {MOST_BASE}" across')
    width, length = sorted((size.length, size.width))
    change_board(
        update, sizes=sizes | {action.datasheet: replace(size, length=length, width=width)}
    )
    return f'{sheet.name} measures {length:.2g}" by {width:.2g}"'


def _overrule(update: BattleUpdate, new: Overrule) -> str:
    unit, target = update.unit(new.unit), update.unit(new.target)
    given = board_of(update.battle).overruled
    rest = tuple(each for each in given if (each.unit, each.target) != (unit.id, target.id))
    words = {None: (), True: ("seen", "in cover"), False: ("unseen", "in the open")}
    said = ", ".join((*words[new.visible][:1], *words[new.cover][1:]))
    change_board(update, overruled=(*rest, new) if said else rest)
    return f"{unit.name} at {target.name}: {said or 'as the board has it'}"


def _move(update: BattleUpdate, moves: dict[str, Places]) -> str:
    if not moves:
        raise InputError("There is no unit to place, or no room for one")
    before = update.rules
    for unit_id, places in moves.items():
        _place(update, unit_id, places)
    titles = [_after_placing(update, before, unit_id) for unit_id in moves]
    if len(titles) == 1:
        return titles[0]
    update.lines += titles
    return (
        f"{counted(len(titles), 'units')} {'deployed' if is_deploying(update.battle) else 'moved'}"
    )


def _place(update: BattleUpdate, unit_id: str, places: Places) -> None:
    unit, board = update.unit(unit_id), board_of(update.battle)
    if not any(places):
        rest = _without(board.places, unit_id)
        change_board(update, places=rest, starts=_without(board.starts, unit_id))
        return
    if unit.destroyed:
        raise InputError(f"{unit.name} is destroyed")
    if len(places) != len(unit.models):
        raise InputError(f"{unit.name} has {counted(len(unit.models), 'models')} to place")
    if not all(
        0 <= p.x <= board.layout.width and 0 <= p.y <= board.layout.depth for p in places if p
    ):
        raise InputError(f"{unit.name} would be off the table")
    starts = board.starts
    if unit.location != "battlefield" or (
        states.SET_UP in unit.states and unit_id not in board.places
    ):
        starts = starts | {unit_id: ()}
    elif unit_id in board.places and not is_deploying(update.battle):
        # After a tactical disembark the unit still has its move.
        tactical = states.DISEMBARKED in unit.states and unit.states.keys().isdisjoint(
            (states.CANNOT_CHARGE, MOVED)
        )
        leaves = starts.get(unit_id) == () and tactical
        starts = starts | {unit_id: board.places[unit_id]} | ({} if leaves else starts)
    if unit.location != "battlefield":
        movement.relocate(update, Relocate(unit_id, "battlefield"))
    change_board(update, places=board.places | {unit_id: places}, starts=starts)
    _forget_what_was_said(update, unit_id)


def _forget_what_was_said(update: BattleUpdate, unit_id: str) -> None:
    """The player's word was about where the unit stood."""
    battle = update.battle
    update.change(
        distances=tuple(each for each in battle.distances if unit_id not in each.units),
        in_range=tuple(each for each in battle.in_range if unit_id not in (each.unit, each.target)),
    )
    overruled = board_of(battle).overruled
    change_board(update, overruled=tuple(o for o in overruled if unit_id not in (o.unit, o.target)))
    for unit in battle.units.values():
        if clicks := clicks_about(unit, battle.units[unit_id]):
            update.clear_states(unit.id, *clicks)
    if states.IN_COVER in battle.units[unit_id].states:
        update.clear_states(unit_id, states.IN_COVER)


def _after_placing(update: BattleUpdate, before: InForce, unit_id: str) -> str:
    """Warns, and marks what kind of move it was. Returns it in words."""
    rules, unit, was = update.rules, update.unit(unit_id), before.battle.units[unit_id]
    if not rules.measures.bases(unit_id):
        return f"{unit.name} is lifted off the board"
    if broken := objections(rules, unit_id):
        update.warnings.append(f"{unit.name} {', and '.join(broken)}")
    if not board_of(update.battle).starts.get(unit_id):
        verbs = {"embarked": "disembarks", "reserves": "arrives", "battlefield": "is set up"}
        return f"{unit.name} {verbs[was.location]}"
    position, squad = position_of(rules), squad_of(rules, unit_id)
    inches = moved_so_far(rules, unit_id)[0].inches
    engaged = any(position.engaged(squad, enemy) for enemy in position.enemies(unit.side))
    phase = update.battle.phase if update.battle.active == unit.side else ""
    was_engaged = states.ENGAGED in before.own_tags(unit_id)
    if inches > SLACK + _AS_GOOD_AS_STILL * (update.battle.edition >= 11) and phase == "movement":
        update.clear_states(unit_id, states.STATIONARY)
    if phase == "charge" and engaged and not was_engaged:
        update.lines.append(movement.set_switch(update, unit_id, states.CHARGED, True))
    elif phase == "movement" and was_engaged and not engaged and _began_engaged(rules, unit_id):
        update.lines.append(movement.set_switch(update, unit_id, states.FELL_BACK, True))
    if (
        phase == "movement"
        and inches > SLACK
        and update.unit(unit_id).states.keys().isdisjoint(MOVES)
    ):
        update.set_state(unit_id, MOVED, "end of turn")
    return f"{unit.name} moves" + (f' {inches:.1f}"' if inches < float("inf") else "")


def _began_engaged(rules: InForce, unit_id: str) -> bool:
    position = position_of(rules)
    began = as_it_began(rules, unit_id)
    return any(position.engaged(began, enemy) for enemy in position.enemies(began.side))
