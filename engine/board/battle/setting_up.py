"""Where units may be set up, and setting them up there."""

from math import atan2, degrees, sqrt
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import Bases, Floats, centres, grown, norm, points_in
from engine.board.battle.facts import position_of, squad_of
from engine.board.battle.standing import board_of, places_of, unplaced
from engine.board.ground import Ground, grid
from engine.board.position import Position, Squad
from engine.effects.in_force import InForce
from models.battle.battle import Battle
from models.board.actions import Move
from models.board.board import Places
from models.board.layout import Point
from models.rules import states

_EDGE_STRIP, _FROM_TRANSPORT = 6, 3
_ENEMY_ZONE_OPENS = 3
# On a table with no zones, armies are deployed this far in from its long edges.
_PLAIN_ZONE = 12
# Units are spread out until they are this far apart, and so many places are tried for each.
_SPACING, _TRIES = 3.5, 40


class Arrival(NamedTuple):
    """Every base must be wholly in `region`, and over `enemy_gap` from the enemy."""

    region: shapely.Geometry
    enemy_gap: float
    # The region in words, such as "its deployment zone".
    words: str


def is_deploying(battle: Battle) -> bool:
    """A board that is set up in the first Command phase is still being deployed on."""
    return battle.moment == 0


def arrival(rules: InForce, unit_id: str, later: bool = False) -> Arrival:
    """For a unit that is deployed, disembarks or comes from reserves; `later` is not deployment."""
    battle, position, tags = rules.battle, position_of(rules), rules.tags(unit_id)
    unit, terrain, far = battle.units[unit_id], position.terrain, 8 if battle.edition >= 11 else 9
    zone = board_of(battle).zone_of(unit.side)
    theirs = terrain.zones[1 - zone] if terrain.zones else shapely.Polygon()
    if is_deploying(battle) and not later:
        if states.INFILTRATORS in tags:
            region = terrain.table.difference(shapely.buffer(theirs, far))
            return Arrival(region, far, f'the ground over {far}" from the enemy’s zone')
        own = terrain.zones[zone] if terrain.zones else terrain.table
        return Arrival(own, position.engagement_range, "its deployment zone")
    carrier = unit.transport or (unit.left if states.DISEMBARKED in unit.states else "")
    if carrier in battle.units and (hull := rules.measures.bases(carrier)):
        # One that is too large for the 3" must only touch the first inch.
        across = max(2 * base.short for base in unplaced(battle, unit_id).bases)
        inches = _FROM_TRANSPORT if across <= _FROM_TRANSPORT else across + 1
        region = terrain.table.intersection(grown(hull, inches))
        return Arrival(region, position.engagement_range, f'{inches:.0f}" of its Transport')
    if states.DEEP_STRIKE in tags:
        return Arrival(terrain.table, far, "the table")
    across = max(2 * base.short for base in unplaced(battle, unit_id).bases)
    strip = terrain.table.difference(terrain.table.buffer(-max(_EDGE_STRIP, across + 0.3)))
    if battle.round < _ENEMY_ZONE_OPENS:
        words = f'{_EDGE_STRIP}" of an edge, outside the enemy’s zone'
        return Arrival(strip.difference(theirs), far, words)
    return Arrival(strip, far, f'{_EDGE_STRIP}" of an edge')


def _facing(battle: Battle, side: int) -> float:
    """Square to the table, and as nearly as that allows toward the other army."""
    board = board_of(battle)
    if not board.layout.zones:
        return 270 if board.zone_of(side) else 90
    own, other = (np.mean(board.layout.zones[board.zone_of(s)], axis=0) for s in (side, 1 - side))
    return round(degrees(atan2(other[1] - own[1], other[0] - own[0])) / 90) * 90 % 360


def set_up_at(rules: InForce, unit_id: str, point: Point) -> Move | None:
    """Round the point: legally if there is room near it, or else anyhow. None if there is none."""
    battle, position, unit = rules.battle, position_of(rules), rules.battle.units[unit_id]
    models, bases = unplaced(battle, unit_id, _facing(battle, unit.side))
    region, gap, _ = arrival(rules, unit_id)
    found = Ground(position, unit_id, unit.side, gap, region).gather(bases, point)
    found = found or Ground(position, unit_id, unit.side).gather(bases, point)
    return Move({unit_id: places_of(unit, models, found)}) if found else None


def waiting(rules: InForce, side: int) -> list[str]:
    """The units that the battle has on the battlefield, but that are not on the board."""
    return [
        unit.id
        for unit in rules.battle.army(side)
        if unit.location == "battlefield" and unit.living and not rules.measures.bases(unit.id)
    ]


def deploy(rules: InForce, *sides: int) -> Move:
    """The waiting units, spread through their zones, the largest first. Some may find no room."""
    battle, position = rules.battle, position_of(rules)
    places: dict[str, Places] = {}
    for side in sides:
        zone, facing = _zone(position, board_of(battle).zone_of(side)), _facing(battle, side)
        units = {unit_id: unplaced(battle, unit_id, facing) for unit_id in waiting(rules, side)}
        for unit_id in sorted(units, key=lambda each: -max(b.radius for b in units[each].bases)):
            squad = squad_of(rules, unit_id)._replace(bases=units[unit_id].bases)
            if bases := _room_for(position, squad, zone):
                places[unit_id] = places_of(battle.units[unit_id], units[unit_id].models, bases)
                position = position._replace(squads=(*position.squads, squad._replace(bases=bases)))
    return Move(places)


def _zone(position: Position, zone: int) -> shapely.Geometry:
    terrain, layout = position.terrain, position.terrain.layout
    if terrain.zones:
        return terrain.zones[zone]
    deep = min(_PLAIN_ZONE, layout.depth / 3)
    top = (layout.depth - deep) * zone
    return shapely.box(0, top, layout.width, top + deep)


def _room_for(position: Position, squad: Squad, zone: shapely.Geometry) -> Bases | None:
    """Toward the middle, away from its friends, and in terrain or at home if it can."""
    terrain, layout = position.terrain, position.terrain.layout
    ground = Ground(position, squad.id, squad.side, position.engagement_range, zone)
    centre = layout.width / 2, layout.depth / 2
    points = grid(centre, max(centre) * 1.5, 1)
    largest = max(squad.bases, key=lambda base: base.radius)
    points = points[~np.isnan(ground.facings(largest, points))]
    worth: Floats = -0.1 * norm(points - centre)
    # About the radius of the unit when it is packed.
    radius = 1.15 * sqrt(sum(base.long * base.short for base in squad.bases))
    if friends := tuple(
        b for each in position.squads if each.side == squad.side for b in each.bases
    ):
        apart = norm(points[:, None] - centres(friends)) - [base.long for base in friends]
        worth += np.minimum(apart.min(axis=1) - radius, _SPACING)
    worth += np.minimum(
        shapely.distance(shapely.boundary(zone), shapely.points(points)) - radius, 0
    )
    if squad.soft:
        shelter = shapely.union_all(terrain.areas[terrain.obscuring]).buffer(-radius / 2)
        worth += 1.5 * points_in(shelter, points)
        for site in (site for site in layout.objectives if site.role == "home" and site.areas):
            if not (friends and terrain.in_range_of(site, friends).any()):
                worth += _SPACING * points_in(shapely.union_all(terrain.areas_of(site)), points)
    best = points[np.argsort(-worth, kind="stable")]
    tried = np.vstack((best[:3], best[3 :: max(1, len(best) // _TRIES)]))
    return ground.gather_near(squad.bases, ((x, y) for x, y in tried.tolist()))
