"""What each model of one unit sees of another, and whether that one has cover from it.

Dense features and obscuring areas block sight. A light feature conceals only part of a model that
is in its area. Models block nothing.
"""

from functools import cached_property, lru_cache

import numpy as np
import shapely

from engine.board.bases import (
    ROUNDING,
    Flags,
    Floats,
    Indexes,
    any_in_row,
    circle,
    gaps,
    norm,
    outlines,
)
from engine.board.blockers import Blockers
from engine.board.lines import Corridors, Shapes, tangent
from engine.board.position import Squad
from engine.board.terrain import Terrain

_GONE_TO_GROUND, _LEAST_DETECTION = 3, 9
# "Fully visible" is tried at so many points of the target's near side, or of the observer's edge.
_POINTS = 16
# So that a base is not concealed by the wall that it touches.
_INSET = 0.03


def hidden(terrain: Terrain, squad: Squad) -> Flags:
    """For each model."""
    sheltered = any_in_row(terrain.within(squad.bases) & terrain.obscuring)
    return sheltered & (squad.soft and not squad.revealed)


class Sight:
    """Its tables have a row for each observing model, and a column for each model of the target."""

    def __init__(self, terrain: Terrain, unit: Squad, target: Squad, one_viewpoint: bool) -> None:
        self._terrain, self._unit, self._target = terrain, unit, target
        self._one_viewpoint = one_viewpoint
        self.gaps = gaps(unit.bases, target.bases)
        ground = shapely.convex_hull(
            shapely.multipolygons([*outlines(unit.bases), *outlines(target.bases)])
        )
        near = shapely.intersects(ground, terrain.screens)
        self._blockers = Blockers(terrain.screens[near])
        self._a, self._b = Shapes.of(unit.bases), Shapes.of(target.bases)
        self._in_area = terrain.within(target.bases)
        theirs = self._in_area[:, terrain.area_of]
        shared = terrain.within(unit.bases)[:, None, terrain.area_of] | theirs
        below = terrain.on_top(self._a.centres)[:, None] | terrain.on_top(self._b.centres)
        # For each pair, the screens of each kind that count.
        self._dense = (terrain.is_dense & ~below)[..., near]
        self._opaque = self._dense | (terrain.is_area & ~shared)[..., near]
        self._concealing = self._opaque | (terrain.is_light & theirs & ~below)[..., near]

    @cached_property
    def lines(self) -> Floats:
        """The two ends of a line that terrain leaves free; nan where there is none."""
        rows, columns = np.indices(self.gaps.shape).reshape(2, -1)
        found = self._corridors(rows, columns, self._opaque).lines()
        touching = self.gaps.ravel() <= ROUNDING
        found[touching] = np.stack((self._a.centres[rows], self._b.centres[columns]), 1)[touching]
        return found.reshape(*self.gaps.shape, 2, 2)

    @property
    def unblocked(self) -> Flags:
        return ~np.isnan(self.lines[:, :, 0, 0])

    @cached_property
    def undetected(self) -> Flags:
        """The model is hidden, and the observer is beyond its detection range."""
        hiding = hidden(self._terrain, self._target) & (self._unit.side != self._target.side)
        inches = self._target.detection_range
        nearer = max(_LEAST_DETECTION, inches - _GONE_TO_GROUND)
        found: Flags = hiding & (self.gaps > inches + ROUNDING)
        doubtful = hiding & ~found & (self.gaps > nearer + ROUNDING) & self.unblocked
        found[doubtful] = ~self._fully_visible(doubtful, self._dense)
        return found

    @property
    def too_far(self) -> Flags:
        """For each observer: it is beyond the target's Lone Operative range."""
        beyond: Flags = self.gaps.min(axis=1) > self._target.seen_within + ROUNDING
        return beyond & (self._unit.side != self._target.side)

    @property
    def visible(self) -> Flags:
        return self.unblocked & ~self.undetected & ~self.too_far[:, None]

    @cached_property
    def cover(self) -> Flags:
        """For each observer: every model of the target is in terrain or partly concealed."""
        exposed = self.unblocked & ~(self._in_area.any(axis=1) & self._target.soft)
        rows, columns = np.nonzero(exposed)
        plain = self._corridors(rows, columns, self._concealing).empty()
        found = np.ones(len(self.gaps), dtype=bool)
        found[rows[plain | (self.gaps[exposed] <= ROUNDING)]] = False
        exposed &= found[:, None]
        found[np.nonzero(exposed)[0][self._fully_visible(exposed, self._concealing)]] = False
        return found

    def _corridors(self, rows: Indexes, columns: Indexes, counts: Flags) -> Corridors:
        a, b = self._a.take(rows), self._b.take(columns)
        return Corridors(a, b, self._blockers, counts[rows, columns])

    def _fully_visible(self, pairs: Flags, counts: Flags) -> Flags:
        """One answer for each pair that is marked."""
        if not pairs.any():
            return np.zeros(0, dtype=bool)
        rows, columns = (np.repeat(each, _POINTS) for each in np.nonzero(pairs))
        a, b, counts = self._a.take(rows), self._b.take(columns), counts[rows, columns]
        inner = b._replace(axes=b.axes * (1 - _INSET / norm(b.axes.transpose(0, 2, 1)))[:, None])
        if self._one_viewpoint:
            eyes = Shapes.dots(a.on_rim(np.tile(circle(_POINTS), (pairs.sum(), 1))))
            whole = Corridors(eyes, inner, self._blockers, counts).empty()
            return any_in_row(whole.reshape(-1, _POINTS))
        points = Shapes.dots(_near_side(inner, a.centres))
        lines = Corridors(a, points, self._blockers, counts).lines()
        return ~any_in_row(np.isnan(lines[:, 0, 0]).reshape(-1, _POINTS))


def _near_side(shapes: Shapes, eyes: Floats) -> Floats:
    """Each run of `_POINTS` shapes is one base: spreads them over its side that faces the eye."""

    def bearing(points: Floats) -> Floats:
        unit = shapes.in_unit_space(points - shapes.centres)
        return np.arctan2(unit[:, 1], unit[:, 0])

    ahead = bearing(eyes)
    first, last = (
        (bearing(tangent(Shapes.dots(eyes), shapes, side)[1]) - ahead + np.pi) % (2 * np.pi) - np.pi
        for side in (1, -1)
    )
    angles = ahead + first + (last - first) * np.resize(np.linspace(0, 1, _POINTS), len(eyes))
    return shapes.on_rim(np.column_stack((np.cos(angles), np.sin(angles))))


@lru_cache(maxsize=64)
def sight(terrain: Terrain, unit: Squad, target: Squad, one_viewpoint: bool = False) -> Sight:
    return Sight(terrain, unit, target, one_viewpoint)
