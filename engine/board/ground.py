"""Where a base can stand, and finding room for a unit."""

from collections.abc import Callable, Iterable
from math import sqrt

import numpy as np
import shapely

from engine.board.bases import Base, Bases, Flags, Floats, centres, norm, outlines, points_in
from engine.board.position import Position, coherent
from models.board.layout import Point

# Room is sought on a grid this fine, and so much is left between bases.
_STEP, _ELBOW_ROOM = 0.2, 0.08
# A model that would land in a wall or on another steps aside by this much at most.
_SHUFFLE = 2.5
_TURNS = (0, 90, 45, 135)
_RIM_SIDES = 24


def grid(centre: Point, radius: float, step: float) -> Floats:
    """The points of a square grid that are within a circle, the nearest to its centre first."""
    ticks = np.arange(-(radius // step), radius // step + 1) * step
    offsets = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    order = np.argsort(norm(offsets), kind="stable")
    points: Floats = offsets[order[norm(offsets[order]) <= radius + 1e-9]] + centre
    return points


class Ground:
    """A region, less its walls and the models of every unit but one.

    A base must also be over `enemy_gap` from the enemies of `side`.
    """

    def __init__(
        self,
        position: Position,
        unit_id: str,
        side: int,
        enemy_gap: float = 0,
        region: shapely.Geometry | None = None,
    ) -> None:
        self.region = position.terrain.table if region is None else region
        others = [squad for squad in position.squads if squad.id != unit_id]
        solids = [*position.terrain.walls, *(o for s in others for o in outlines(s.bases))]
        enemies = [o for s in others if s.side != side for o in outlines(s.bases)]
        self._barred = [
            (np.array([shapely.boundary(self.region), *solids], dtype=object), 0.0),
            (np.array(enemies, dtype=object), enemy_gap),
        ]

    def fits(self, base: Base, points: Floats, beside: Bases = ()) -> Flags:
        """Whether the base, facing as it does, can stand at each point, clear of `beside` too."""
        free = points_in(self.region, points)
        for other in beside:
            free &= norm(points - other.centre) >= base.short + other.short + _ELBOW_ROOM
        if not free.any():
            return free
        # Round bases are settled by that, and the rest are measured below.
        awkward = tuple(other for other in beside if not (other.is_round and base.is_round))
        if base.is_round:
            shapes, margin = np.asarray(shapely.points(points[free])), base.long + 0.01
        else:
            rim = base.rim(_RIM_SIDES) - base.centre
            shapes, margin = np.asarray(shapely.polygons(points[free, None] + rim)), 0.04
        inside, clear = points[free], np.ones(len(shapes), dtype=bool)
        for solids, gap in (*self._barred, (outlines(awkward), _ELBOW_ROOM)):
            boxes = shapely.bounds(solids) + np.multiply((-1, -1, 1, 1), base.radius + gap + 0.05)
            near = (boxes[:, :2] <= inside.max(axis=0)) & (boxes[:, 2:] >= inside.min(axis=0))
            for index in np.flatnonzero(near.all(axis=1)):
                in_box = (inside >= boxes[index, :2]) & (inside <= boxes[index, 2:])
                close = clear & in_box[:, 0] & in_box[:, 1]
                clear[close] = ~shapely.dwithin(solids[index], shapes[close], margin + gap)
        free[free] = clear
        return free

    def facings(self, base: Base, points: Floats) -> Floats:
        """A way that the base can face at each point, its own if it can; nan if none fits."""
        found = np.full(len(points), np.nan)
        for turn in _TURNS[: 1 if base.is_round else None]:
            todo = np.flatnonzero(np.isnan(found))
            turned = base._replace(facing=(base.facing + turn) % 360)
            found[todo[self.fits(turned, points[todo])]] = turned.facing
        return found

    def first_place(self, base: Base, points: Floats, beside: Bases = ()) -> Base | None:
        """The base at the first of the points where it fits, turned if it has to be."""
        for turn in _TURNS[: 1 if base.is_round else None]:
            turned = base._replace(facing=(base.facing + turn) % 360)
            for some in (points[:200], points[200:]):
                if len(free := some[self.fits(turned, some, beside)]):
                    return turned.at(*free[0])
        return None

    def stepped_aside(
        self, bases: Bases, free: Iterable[int], reaches: Callable[[int, Floats], Flags]
    ) -> Bases | None:
        """Each of `free` that cannot stand where it is takes the nearest room that it `reaches`.

        None if one finds none.
        """
        blocked = [n for n in free if not self.fits(bases[n], centres((bases[n],)))[0]]
        placed = {n: base for n, base in enumerate(bases) if n not in blocked}
        for model in blocked:
            base, beside = bases[model], tuple(placed.values())
            points = grid(base.centre, _SHUFFLE, _STEP)
            points = points[reaches(model, points)]
            found = self.first_place(base, points[:1], beside)
            if not (found := found or self.first_place(base, points, beside)):
                return None
            placed[model] = found
        return tuple(placed[model] for model in range(len(bases)))

    def gather(self, bases: Bases, around: Point, beside: Bases = ()) -> Bases | None:
        """The bases packed as near to a point as there is room, in coherency; or None."""
        room = sqrt(sum(base.radius**2 for base in (*bases, *beside)))
        points = grid(around, 1.6 * room + 2, _STEP)
        placed: dict[int, Base] = {}
        free: dict[Base, Floats] = {}
        for index in sorted(range(len(bases)), key=lambda n: -bases[n].radius):
            base, taken = bases[index].at(0, 0), (*beside, *placed.values())
            if base.is_round:
                if base not in free:
                    free[base] = points[self.fits(base, points, taken)]
                elif len(free[base]):
                    apart = norm(free[base] - taken[-1].centre)
                    free[base] = free[base][apart >= 2 * base.long + _ELBOW_ROOM]
                found = base.at(*free[base][0]) if len(free[base]) else None
            else:
                found = self.first_place(base, points, taken)
            if found is None:
                return None
            placed[index] = found
        gathered = tuple(placed[index] for index in range(len(bases)))
        return gathered if beside or coherent(gathered) else None

    def gather_near(self, bases: Bases, points: Iterable[Point]) -> Bases | None:
        """At the first of the points that has room."""
        return next(filter(None, (self.gather(bases, point) for point in points)), None)


def middle(bases: Bases) -> Point:
    x, y = centres(bases).mean(axis=0)
    return float(x), float(y)
