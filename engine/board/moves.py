"""How far a model must go round what it cannot cross, and what a charge must roll.

A model may turn for free, so it passes any gap as wide as its narrow side. Nothing climbs: what
cannot cross a wall goes round it.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import ROUNDING, Bases, Floats, centres, grown, least_gap, norm, outlines
from engine.board.paths import Maze, Paths
from engine.board.position import Position, Squad
from engine.chances import LONGEST_CHARGE
from models.board.layout import Point

# What taking to the skies takes off a move.
_SKIES = 2
# The places where a charge can end are tried this far apart.
_GOAL_STEP = 0.05
# How far the curve round an obstacle may be cut: for a charge, for a move, and for a map.
_FINE, _USUAL, _COARSE = 0.002, 0.01, 0.1


class Way(NamedTuple):
    """`inches` is inf if there is none."""

    inches: float = inf
    route: tuple[Point, ...] = ()


class Charge(NamedTuple):
    """`inches` is what the roll must come to, after modifiers; inf if no roll will do."""

    inches: float = inf
    route: tuple[Point, ...] = ()
    skies: bool = False
    why_not: str = ""

    def dice_needed(self, modifier: int = 0) -> int | None:
        """The least total on the dice."""
        if self.inches > LONGEST_CHARGE or self.inches - modifier > LONGEST_CHARGE:
            return None
        return max(2, ceil(self.inches) - modifier)


def flies(squad: Squad) -> bool:
    return "FLY" in squad.keywords


def skies_cost(squad: Squad) -> int:
    return 0 if squad.hover else _SKIES


def by_size(bases: Bases) -> Iterator[list[int]]:
    """The places in the list of the bases of each size."""
    alike = defaultdict(list)
    for index, base in enumerate(bases):
        alike[base.long, base.short, base.hull].append(index)
    return iter(alike.values())


def maze_for(
    position: Position,
    squad: Squad,
    bases: Bases,
    limit: float,
    error: float,
    charging: bool = False,
) -> Maze:
    """What bars the centres of these bases, all of one size, within `limit` on the ground."""
    strides = squad.strides and not charging
    through_walls = squad.soft or strides or "MOBILE" in squad.keywords
    solids = [] if through_walls else list(position.terrain.high_walls)
    for enemy in position.enemies(squad.side):
        crossed = "TITANIC" not in enemy.keywords if strides else squad.big and not enemy.big
        if "AIRCRAFT" not in enemy.keywords and (charging or not crossed):
            solids += list(outlines(enemy.bases))
    return _maze(position, np.array(solids, dtype=object), bases, limit, error)


def _maze(position: Position, solids: np.ndarray, bases: Bases, limit: float, error: float) -> Maze:
    radius, layout = bases[0].short, position.terrain.layout
    apart = shapely.distance(shapely.multipoints(centres(bases)), solids)
    near = (apart > 0.01 + error) & (apart <= limit + radius)
    # A model that was put down too near something can still walk away from it.
    margins = np.minimum(radius, apart[near] - 0.01 - error)
    blocked = shapely.union_all(shapely.buffer(solids[near], margins, quad_segs=10))
    bounds = radius, radius, layout.width - radius, layout.depth - radius
    return Maze(blocked.simplify(error), bounds)


class Walker:
    """Measures moves of one unit's models from where they stand, up to `limit` inches."""

    def __init__(
        self, position: Position, squad: Squad, limit: float, charging: bool = False
    ) -> None:
        self._squad = squad
        self._paths: dict[int, Paths] = {}
        self._mazes: list[tuple[list[int], Maze]] = []
        for alike in by_size(squad.bases):
            bases = tuple(squad.bases[n] for n in alike)
            maze = maze_for(position, squad, bases, limit, _USUAL, charging)
            self._mazes.append((alike, maze))
            self._paths |= {n: Paths(maze, centres((squad.bases[n],)), limit) for n in alike}

    def lengths(self, model: int, points: Floats) -> Floats:
        """Of its Move, to each point: on the ground, or through the air where that costs less."""
        walked = self._paths[model].lengths(points)
        return np.minimum(walked, self._flown(model, points))

    def lengths_to(self, points: dict[int, Point]) -> dict[int, float]:
        """By model, to a point of its own. Straight moves are settled together, to be quick."""
        found = {}
        for alike, maze in self._mazes:
            models = [model for model in alike if model in points]
            starts = centres(tuple(self._squad.bases[model] for model in models))
            ends = np.reshape([points[model] for model in models], (-1, 2))
            straight = np.where(maze.blockers.clear(starts, ends), norm(ends - starts), inf)
            for model, inches, end in zip(models, straight.tolist(), ends, strict=True):
                found[model] = inches if inches < inf else float(self.lengths(model, end[None])[0])
        return found

    def way(self, model: int, point: Point) -> Way:
        inches = float(self.lengths(model, np.array([point]))[0])
        if inches >= self._flown(model, np.array([point]))[0]:
            return Way(inches, (self._squad.bases[model].centre, point))
        return Way(inches, tuple(self._paths[model].route(point)))

    def _flown(self, model: int, points: Floats) -> Floats:
        straight: Floats = np.hypot(*(points - self._squad.bases[model].centre).T)
        return straight + (skies_cost(self._squad) if flies(self._squad) else inf)


class Reacher:
    """Measures to anywhere from the nearest model of a unit, as if all were like its smallest."""

    def __init__(self, position: Position, squad: Squad, limit: float) -> None:
        smallest = min(squad.bases, key=lambda base: base.short)
        alike = tuple(smallest.at(*base.centre) for base in squad.bases)
        self._starts, self._skies = centres(alike), skies_cost(squad) if flies(squad) else inf
        self._paths = Paths(maze_for(position, squad, alike, limit, _COARSE), self._starts, limit)
        # From the centre of that base to its edge, once it has turned to face the point.
        self.radius = smallest.long

    def lengths(self, points: Floats) -> Floats:
        """For the centre of a base; inf where there is no way within the limit."""
        flown = norm(points[:, None] - self._starts).min(axis=1) + self._skies
        if not self._skies:
            return np.asarray(flown)
        return np.asarray(np.minimum(flown, self._paths.lengths(points)))


def move_to_engage(
    position: Position, squad: Squad, target: Squad, skies: bool = False, limit: float = 200
) -> Way:
    """The shortest charge move that takes a model into engagement with the target and no other."""
    if position.engaged(squad, target):
        return Way(0)
    best = Way()
    for alike in by_size(squad.bases):
        bases = tuple(squad.bases[n] for n in alike)
        goals = _goals(position, squad, target, bases)
        if skies:
            maze = _maze(position, np.array([], dtype=object), bases, limit, _FINE)
        else:
            maze = maze_for(position, squad, bases, limit, _FINE, charging=True)
        paths = Paths(maze, centres(bases), min(limit, best.inches))
        if (way := _nearest(paths, centres(bases), goals)).inches < best.inches:
            best = way
    return best


def _nearest(paths: Paths, starts: Floats, goals: Floats) -> Way:
    if not len(goals):
        return Way()
    crow = np.hypot(*(goals[:, None] - starts).T).min(axis=0)
    # Only what is nearer as the crow flies can beat the way to the nearest.
    goals = goals[crow <= paths.lengths(goals[[crow.argmin()]])[0] + ROUNDING]
    lengths = paths.lengths(goals)
    return Way(float(lengths.min()), tuple(paths.route(tuple(goals[lengths.argmin()].tolist()))))


def _goals(position: Position, squad: Squad, target: Squad, bases: Bases) -> Floats:
    """Points round the edge of where the centre of such a base can end a charge."""
    long, short, near = bases[0].long, bases[0].short, position.engagement_range
    barred = [grown(target.bases, short)]
    for other in position.squads:
        around = least_gap(other.bases, target.bases) <= 2 * (near + long)
        if around and other.id not in (squad.id, target.id):
            barred.append(grown(other.bases, short + near * (other.side != squad.side)))
    region = shapely.intersection(
        grown(target.bases, near + long), position.terrain.table.buffer(-short)
    )
    walls = position.terrain.walls
    barred += list(shapely.buffer(walls[shapely.dwithin(walls, region, short)], short + 0.005))
    free = shapely.difference(region, shapely.union_all(barred))
    return shapely.get_coordinates(shapely.segmentize(free, _GOAL_STEP))


@lru_cache(maxsize=64)
def charge(position: Position, squad: Squad, target: Squad, skies: bool = False) -> Charge:
    """At that target alone. What the unit has done this turn is not asked."""
    gap = least_gap(squad.bases, target.bases)
    if gap > LONGEST_CHARGE + ROUNDING:
        return Charge(why_not=f'over {LONGEST_CHARGE}" away')
    if any(position.engaged(squad, enemy) for enemy in position.enemies(squad.side)):
        return Charge(why_not="already engaged")
    if "AIRCRAFT" in squad.keywords or ("AIRCRAFT" in target.keywords and not flies(squad)):
        return Charge(why_not="an Aircraft cannot charge, and only what flies can charge one")
    way = move_to_engage(position, squad, target, skies, LONGEST_CHARGE)
    inches = max(way.inches, gap * position.charges_roll_the_gap) + skies * skies_cost(squad)
    if inches > LONGEST_CHARGE + ROUNDING:
        return Charge(why_not=f'no way there within {LONGEST_CHARGE}"')
    return Charge(inches - ROUNDING, way.route, skies)


def best_charge(position: Position, squad: Squad, target: Squad) -> Charge:
    """On the ground, unless it flies and that takes a lower roll."""
    walked = charge(position, squad, target)
    if not flies(squad):
        return walked
    flown = charge(position, squad, target, skies=True)
    return flown if (flown.dice_needed() or inf) < (walked.dice_needed() or inf) else walked
