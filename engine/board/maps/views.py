"""Sight from a few points to very many, by how far each can see along every bearing."""

from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import Bases, Flags, Floats, Indexes, cross, norm, points_in
from engine.board.terrain import Terrain

# A power of two. At 30" they are 0.2" apart.
_BEARINGS = 1024
_TURN = 2 * np.pi / _BEARINGS
_RAYS = np.column_stack([f((np.arange(_BEARINGS) + 0.5) * _TURN) for f in (np.cos, np.sin)])
# A base is seldom in more than two areas, so the third screen on a bearing is taken to block.
_LAYERS = 3


class Marks(NamedTuple):
    """Discs to look at, or points to look from."""

    points: Floats
    radii: Floats
    # For each, which of the terrain's opaque screens are areas that it is in.
    inside: Flags
    in_terrain: Flags

    @property
    def sheltered(self) -> Flags:
        """It is in an area where a model can hide."""
        return np.asarray(self.inside.any(axis=1))


def marks(terrain: Terrain, points: Floats, radii: Floats | float = 0) -> Marks:
    radii = np.broadcast_to(np.asarray(radii, dtype=float), len(points))
    within = np.zeros((len(points), len(terrain.areas)), dtype=bool)
    for place, area in enumerate(terrain.areas):
        low, high = np.reshape(shapely.bounds(area), (2, 2))
        near = ((points + radii[:, None] >= low) & (points - radii[:, None] <= high)).all(axis=1)
        within[near, place] = points_in(area, points[near])
        near &= ~within[:, place] & (radii > 0)
        within[near, place] = shapely.distance(area, shapely.points(points[near])) <= radii[near]
    inside = (within[:, terrain.area_of] & terrain.is_area)[:, ~terrain.is_light]
    return Marks(points, radii, inside, np.asarray(within.any(axis=1)))


def eyes_of(terrain: Terrain, bases: Bases, each: int) -> Marks:
    """So many points round each base, which see out of the areas that the base is in."""
    rims = [
        base._replace(long=base.long - 0.03, short=base.short - 0.03).rim(each) for base in bases
    ]
    within = terrain.within(bases)[np.repeat(np.arange(len(bases)), [len(rim) for rim in rims])]
    inside = (within[:, terrain.area_of] & terrain.is_area)[:, ~terrain.is_light]
    return Marks(np.vstack(rims), np.zeros(len(inside)), inside, np.asarray(within.any(axis=1)))


class View:
    """From one point. `inside` is a row of `Marks.inside`."""

    def __init__(self, terrain: Terrain, eye: Floats, inside: Flags) -> None:
        self._eye, edges = eye, terrain.opaque
        starts, ends = edges.starts - eye, edges.ends - eye
        facing = (cross(starts, ends) > 0) & ~inside[edges.owners]
        starts, ends, owners = starts[facing], ends[facing], edges.owners[facing]
        first, last = (np.ceil(_bearing(each) - 0.5).astype(np.intp) for each in (starts, ends))
        counts = (last - first) % _BEARINGS
        edge = np.repeat(np.arange(len(counts)), counts)
        rays = (np.arange(len(edge)) + (first - np.cumsum(counts) + counts)[edge]) % _BEARINGS
        depths = np.full((_BEARINGS, max(1, len(edges))), np.inf)
        hits = cross(starts, ends)[edge] / cross(_RAYS[rays], (ends - starts)[edge])
        np.minimum.at(depths.ravel(), rays * depths.shape[1] + owners[edge], hits)
        # The nearest screens along each bearing, and how far off each begins.
        self._layers: list[tuple[Indexes, Floats]] = []
        for _ in range(_LAYERS):
            nearest = np.arange(_BEARINGS), depths.argmin(axis=1)
            self._layers.append((nearest[1], depths[nearest]))
            depths[nearest] = np.inf

    def sees_points(self, targets: Marks, which: Indexes) -> Indexes:
        """Those of them that it sees."""
        offsets = targets.points.take(which, axis=0) - self._eye
        return which[self._reaches(targets, which, _bearing(offsets), norm(offsets))]

    def sees_discs(self, targets: Marks) -> tuple[Flags, Flags, Floats]:
        """Whether it sees some of each, whether it sees all of it, and the gap to its edge."""
        offsets = targets.points - self._eye
        apart, bearing = norm(offsets), _bearing(offsets)
        gaps = np.maximum(apart - targets.radii, 0)
        aside = np.arctan2(targets.radii, apart) / _TURN
        every = np.arange(len(gaps))
        middle = self._reaches(targets, every, bearing, gaps)
        left, right = (
            self._reaches(targets, every, bearing + turn, apart) for turn in (aside, -aside)
        )
        return middle | left | right, middle & left & right, gaps

    def _reaches(self, targets: Marks, which: Indexes, bearings: Floats, inches: Floats) -> Flags:
        rays = (bearings + _BEARINGS).astype(np.intp) & (_BEARINGS - 1)
        seen: Flags = inches <= self._layers[0][1][rays]
        behind = np.flatnonzero(~seen & targets.in_terrain[which])
        for (screens, _), (_, depths) in zip(self._layers, self._layers[1:], strict=False):
            behind = behind[targets.inside[which[behind], screens[rays[behind]]]]
            seen[behind] = inches[behind] <= depths[rays[behind]]
            behind = behind[~seen[behind]]
        return seen


def _bearing(offsets: Floats) -> Floats:
    # Single precision is ample, and several times as quick.
    return np.asarray(np.arctan2(offsets[:, 1], offsets[:, 0], dtype=np.float32) / _TURN, float)
