"""The rules that a move breaks. None of them stops it."""

from collections.abc import Iterator
from math import ceil, inf

import numpy as np
import shapely

from engine.board.bases import gaps, gaps_to, least_gap, outlines, wholly_inside
from engine.board.battle.facts import position_of, squad_of
from engine.board.battle.moving import allowance, moved_so_far
from engine.board.battle.setting_up import arrival, is_deploying
from engine.board.battle.standing import board_of
from engine.board.position import Position, Squad, coherent
from engine.effects.in_force import InForce
from engine.effects.stats import longest_advance
from models.rules import states

# A mouse places a model no better than this.
SLACK = 0.02


def objections(rules: InForce, unit_id: str) -> list[str]:
    """To where a unit on the board stands, and to how it came there in this phase.

    Each is to follow the unit's name.
    """
    position, squad = position_of(rules), squad_of(rules, unit_id)
    starts = board_of(rules.battle).starts
    found = list(_to_standing(position, squad))
    if is_deploying(rules.battle) or starts.get(unit_id) == ():
        found += _to_arrival(rules, position, squad)
    elif unit_id in starts:
        found += _to_move(rules, position, squad)
    return found


def _to_standing(position: Position, squad: Squad) -> Iterator[str]:
    if not coherent(squad.bases):
        yield "is out of coherency"
    inner = tuple(b._replace(long=b.long - SLACK, short=b.short - SLACK) for b in squad.bases)
    if not wholly_inside(inner, position.terrain.table).all():
        yield "is partly off the table"
    walls = position.terrain.walls
    on_top = shapely.covers(walls, outlines(inner)[:, None])
    if ((gaps_to(inner, walls) <= 0) & ~on_top).any():
        yield "has a model in a wall"
    others = (
        o.bases for o in position.squads if o.id != squad.id and not least_gap(squad.bases, o.bases)
    )
    if np.triu(gaps(inner, inner) <= 0, 1).any() or any(not least_gap(inner, b) for b in others):
        yield "has a model on top of another"


def _to_arrival(rules: InForce, position: Position, squad: Squad) -> Iterator[str]:
    region, gap, words = arrival(rules, squad.id)
    scouts = is_deploying(rules.battle) and states.SCOUTS in rules.tags(squad.id)
    if not (scouts or wholly_inside(squad.bases, shapely.buffer(region, SLACK)).all()):
        yield f"is not wholly within {words}"
    apart = (least_gap(squad.bases, enemy.bases) for enemy in position.enemies(squad.side))
    if (nearest := min(apart, default=inf)) <= gap:
        yield f'is {nearest:.1f}" from the enemy, and must be set up over {gap:g}" away'


def _to_move(rules: InForce, position: Position, squad: Squad) -> Iterator[str]:
    battle, name = rules.battle, allowance(rules, squad.id).name
    way, allowed = moved_so_far(rules, squad.id)
    if way.inches == inf:
        yield f'has no way there within its {name} of {allowed:g}"'
    elif (over := way.inches - allowed - SLACK) > 0:
        words = f'moved {way.inches:.1f}", over its {name} of {allowed:g}"'
        advances = name == "Move" and over <= longest_advance(rules, squad.id)
        yield words + f': it must advance {ceil(over)}"' * advances
    engaged = any(position.engaged(squad, enemy) for enemy in position.enemies(squad.side))
    if engaged and battle.phase == "movement":
        yield "ends its move in engagement range"
