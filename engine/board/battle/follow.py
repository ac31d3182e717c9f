"""Keeping a battle and its board in step, after every action.

What the board says is written into the battle only when it changes, or when the unit moves. So a
click on the same switch overrules it until then.
"""

from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from engine.battle import objectives
from engine.battle.units import engagement
from engine.battle.update import BattleUpdate
from engine.board.bases import ROUNDING, gaps_to, wholly_inside
from engine.board.battle.actions import change_board
from engine.board.battle.facts import control, position_of, sites
from engine.board.battle.setting_up import waiting
from engine.board.battle.standing import base_of, board_of, has_shot, places_of, plain_squad
from engine.board.ground import Ground, middle
from engine.board.position import controller
from engine.board.sight import hidden
from engine.board.terrain import terrain_of
from engine.effects.distance import pair
from engine.effects.in_force import InForce
from engine.effects.model_keywords import keyword_tags
from engine.game_flow import FLOW
from models.battle.battle import Battle
from models.battle.moment import TURN
from models.board.board import Pose
from models.rules import states

_ZONES = ("own deployment zone", "no man's land", "enemy deployment zone")
_HIDDEN, _IN_TERRAIN = "hidden", "in terrain"
_PLACE_STATES = frozenset(
    (_HIDDEN, _IN_TERRAIN, *(f"{how} {zone}" for how in ("in", "wholly in") for zone in _ZONES))
)
# Their ends are when missions score, so control is kept up to date all through them.
_SCORED_PHASES = ("command", "fight")


def follow(update: BattleUpdate, before: InForce) -> None:
    was = before.battle
    changed = [u for u, unit in update.battle.units.items() if was.units.get(u) is not unit]
    _keep_places_with_models(update, was, changed)
    for unit_id in changed:
        _note_shooting(update, was, unit_id)
        _place_newcomers(update, was, unit_id)
    if update.battle.mission.defender != was.mission.defender:
        change_board(update, defender=update.battle.mission.defender, verdicts={})
    battle, board, old = update.battle, board_of(update.battle), board_of(was)
    if battle.moment != was.moment and board.starts:
        change_board(update, starts={})
    retabled = (board.layout, board.defender, board.sizes) != (old.layout, old.defender, old.sizes)
    retabled |= [name for name, _ in sites(battle)] != [name for name, _ in sites(was)]
    for unit_id in {**old.places, **board.places}.keys() & battle.units.keys():
        moved = retabled or board.places.get(unit_id) != old.places.get(unit_id)
        thinned = unit_id in changed and (
            moved or update.rules.measures.bases(unit_id) != before.measures.bases(unit_id)
        )
        if moved or thinned:
            _write_engagements(update, before, unit_id, moved)
        if moved or thinned or has_shot(battle, unit_id) != has_shot(was, unit_id):
            _write_place(update, before, unit_id, moved)
    if battle.moment > was.moment or battle.phase in _SCORED_PHASES:
        _write_holders(update)


def _keep_places_with_models(update: BattleUpdate, was: Battle, changed: list[str]) -> None:
    """Through splits, attachments and departures."""
    battle, board = update.battle, board_of(update.battle)
    gone = was.units.keys() - battle.units.keys()
    reshaped = [
        u
        for u in changed
        if u not in was.units or len(was.units[u].models) != len(battle.units[u].models)
    ]
    # A model is known by its side, its name, its weapons and whether it is alive.
    loose: dict[object, list[Pose | None]] = defaultdict(list)
    for unit in (was.units[u] for u in (*reshaped, *sorted(gone)) if u in was.units):
        for model, place in zip(unit.models, board.places.get(unit.id, ()), strict=False):
            loose[unit.side, model.name, model.weapons, model.wounds > 0].append(place)
    places = {u: kept for u, kept in board.places.items() if u not in (*gone, *reshaped)}
    for unit in (battle.units[u] for u in sorted(reshaped, key=lambda u: u not in was.units)):
        queues = (loose[unit.side, m.name, m.weapons, m.wounds > 0] for m in unit.models)
        if any(found := tuple(queue.pop(0) if queue else None for queue in queues)):
            places[unit.id] = found
    places = {u: kept for u, kept in places.items() if battle.units[u].location == "battlefield"}
    if places != board.places:
        starts = {
            u: began for u, began in board.starts.items() if u in places and u not in reshaped
        }
        overruled = tuple(o for o in board.overruled if {o.unit, o.target} <= places.keys())
        change_board(update, places=places, starts=starts, overruled=overruled)


def _note_shooting(update: BattleUpdate, was: Battle, unit_id: str) -> None:
    battle = update.battle
    already = unit_id in was.units and states.HAS_ATTACKED in was.units[unit_id].states
    if (
        battle.phase != "fight"
        and states.HAS_ATTACKED in battle.units[unit_id].states
        and not already
    ):
        change_board(update, shot=board_of(battle).shot | {unit_id: battle.moment // TURN})


def _place_newcomers(update: BattleUpdate, was: Battle, unit_id: str) -> None:
    """Models that return to a unit on the board, or join it, stand beside the others."""
    battle, unit = update.battle, update.unit(unit_id)
    grew = unit_id in was.units and len(unit.living) > len(was.units[unit_id].living)
    if not grew or not (there := update.rules.measures.standing(unit_id)).bases:
        return
    new = tuple(n for n, model in enumerate(unit.models) if model.wounds and n not in there.models)
    bases = tuple(base_of(battle, unit, unit.models[n], Pose(0, 0)) for n in new)
    ground = Ground(position_of(update.rules), unit_id, unit.side)
    if new and (found := ground.gather(bases, middle(there.bases), there.bases)):
        kept, added = board_of(battle).places, places_of(unit, new, found)
        places = tuple(one or other for one, other in zip(added, kept[unit_id], strict=True))
        change_board(update, places=kept | {unit_id: places})


def _engaged(rules: InForce, one: str, other: str) -> bool | None:
    gap = rules.measures.gap(one, other) if {one, other} <= rules.battle.units.keys() else None
    return None if gap is None else gap <= FLOW[rules.battle.edition].engagement_range


def _write_engagements(update: BattleUpdate, before: InForce, unit_id: str, moved: bool) -> None:
    rules, unit = update.rules, update.unit(unit_id)
    for enemy in rules.ids(1 - unit.side):
        now, kept = (
            _engaged(rules, unit_id, enemy),
            pair(unit_id, enemy) in update.battle.engagements,
        )
        if now not in (None, kept) and (moved or now != _engaged(before, unit_id, enemy)):
            if now:
                engagement.engage(update, unit_id, enemy)
            else:
                engagement.separate(update, unit_id, enemy)
            words = "is engaged" if now else "is no longer engaged"
            update.lines.append(f"{unit.name} {words} with {update.unit(enemy).name}")
    if (
        moved
        and states.ENGAGED in update.unit(unit_id).states
        and not waiting(rules, 1 - unit.side)
    ):
        update.clear_states(unit_id, states.ENGAGED)


def _place_of(rules: InForce, unit_id: str) -> tuple[set[str], str]:
    """The unit's states by where it stands, and the objective that it is at."""
    battle, board = rules.battle, board_of(rules.battle)
    if unit_id not in battle.units or not (bases := rules.measures.bases(unit_id)):
        return set(), ""
    terrain, unit = terrain_of(board.layout), battle.units[unit_id]
    tags = frozenset().union(*(keyword_tags(battle.datasheet(unit, p)) for p in unit.living_parts))
    facts = {
        _IN_TERRAIN: bool(terrain.within(bases).any()),
        _HIDDEN: bool(hidden(terrain, plain_squad(battle, unit_id, bases, tags)).all()),
    }
    if terrain.zones:
        own = board.zone_of(unit.side)
        regions = terrain.zones[own], terrain.no_mans_land, terrain.zones[1 - own]
        touched = gaps_to(bases, np.array(regions)).min(axis=0) <= ROUNDING
        for place, zone in enumerate(_ZONES):
            if touched[place]:
                facts[f"in {zone}"] = True
                facts[f"wholly in {zone}"] = bool(wholly_inside(bases, regions[place]).all())
    at = rules.measures.at_objectives(unit_id)
    near = {name: at[name].sum() for name, _ in sites(battle) if name in at}
    objective = max(near, key=near.__getitem__, default="")
    return {state for state, holds in facts.items() if holds}, objective


def _write_place(update: BattleUpdate, before: InForce, unit_id: str, moved: bool) -> None:
    unit, (now, objective) = update.unit(unit_id), _place_of(update.rules, unit_id)
    if unit.destroyed:
        return
    then, was_at = (
        (_PLACE_STATES & unit.states.keys(), unit.objective)
        if moved
        else _place_of(before, unit_id)
    )
    if then - now:
        update.clear_states(unit_id, *(then - now))
    for state in sorted(now - then):
        update.set_state(unit_id, state, "end of battle")
    if objective != was_at:
        update.change_unit(unit_id, objective=objective)


def _write_holders(update: BattleUpdate) -> None:
    """Only while every unit is on the board, since any other could be standing anywhere."""
    rules, board = update.rules, board_of(update.battle)
    if not board.places or waiting(rules, 0) or waiting(rules, 1):
        return
    sums, verdicts = control(rules), {}
    for objective in (each for each in update.battle.objectives if each.name in sums):
        holder = controller(sums[objective.name], objective.holder if objective.secured else None)
        verdicts[objective.name] = holder
        if holder not in (objective.holder, board.verdicts.get(objective.name, objective.holder)):
            new = replace(objective, holder=holder)
            update.lines.append(objectives.change_objective(update, new))
    if verdicts != board.verdicts:
        change_board(update, verdicts=verdicts)
