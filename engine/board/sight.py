"""What each model of one unit sees of another, and whether that one has cover from it.

Dense features and obscuring areas block sight. A light feature conceals only part of a model that
is in its area. Models block nothing.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import (
    ROUNDING,
    Bases,
    Flags,
    Floats,
    any_in_row,
    circle,
    gaps,
    norm,
    outlines,
)
from engine.board.blockers import Blockers
from engine.board.lines import Corridors, Shapes, tangents
from engine.board.position import Squad
from engine.board.terrain import Terrain
from engine.game_flow import LEAST_DETECTION

_GONE_TO_GROUND = 3
# "Fully visible" is tried at so many points of the target's near side, or of the observer's edge.
_POINTS = 16
# So that a base is not concealed by the wall that it touches.
_INSET = 0.03
# The ground of a unit is drawn with few corners, and up to twice this far outside its bases.
_SLACK = 0.05


def hidden(terrain: Terrain, squad: Squad) -> Flags:
    """For each model."""
    sheltered = any_in_row(terrain.within(squad.bases) & terrain.obscuring)
    return sheltered & (squad.soft and not squad.revealed)


class _Footing(NamedTuple):
    """Some bases, with a row for each and a column for each of the terrain's screens."""

    shapes: Shapes
    # The corners of the ground that they stand on and between.
    outline: Floats
    in_area_of: Flags
    on_top: Flags
    # For each screen: it blocks sight, is of one piece, and could not reach round behind them.
    clear_of: Flags


class _Screens(NamedTuple):
    """Those between two units, and for each pair of models the ones of each kind that count."""

    blockers: Blockers
    dense: Flags
    opaque: Flags
    concealing: Flags


@lru_cache(maxsize=64)
def _footing(terrain: Terrain, bases: Bases) -> _Footing:
    shapes = Shapes.of(bases)
    hull = shapely.MultiPolygon(list(outlines(bases))).convex_hull.simplify(_SLACK)
    ground = hull.buffer(2 * _SLACK, join_style="mitre")
    whole = shapely.get_num_geometries(terrain.screens) == 1
    return _Footing(
        shapes,
        shapely.get_coordinates(ground),
        terrain.within(bases)[:, terrain.area_of],
        terrain.on_top(shapes.centres),
        whole & ~terrain.is_light & ~shapely.intersects(ground, terrain.blockers.hulls),
    )


class Sight:
    """Its tables have a row for each observing model, and a column for each model of the target."""

    def __init__(self, terrain: Terrain, unit: Squad, target: Squad, one_viewpoint: bool) -> None:
        self._terrain, self._unit, self._target = terrain, unit, target
        self._one_viewpoint = one_viewpoint
        self.gaps = gaps(unit.bases, target.bases)
        self._ours, self._theirs = _footing(terrain, unit.bases), _footing(terrain, target.bases)
        self._a, self._b = self._ours.shapes, self._theirs.shapes
        corners = np.vstack((self._ours.outline, self._theirs.outline))
        self._ground = shapely.convex_hull(shapely.linestrings(corners))

    @cached_property
    def _screens(self) -> _Screens:
        terrain, ours, theirs = self._terrain, self._ours, self._theirs
        near = shapely.intersects(self._ground, terrain.screens)
        shared = ours.in_area_of[:, None, near] | theirs.in_area_of[:, near]
        below = ours.on_top[:, None, near] | theirs.on_top[:, near]
        dense = terrain.is_dense[near] & ~below
        opaque = dense | (terrain.is_area[near] & ~shared)
        concealing = opaque | ((terrain.is_light & theirs.in_area_of)[:, near] & ~below)
        return _Screens(terrain.blockers.only(near), dense, opaque, concealing)

    @cached_property
    def _walled_off(self) -> bool:
        """One screen cuts right across the ground between the units, as it does for most."""
        ring = shapely.get_coordinates(self._ground)
        ours = (ring[:, None] == self._ours.outline).all(axis=2).any(axis=1)
        joins = np.flatnonzero(ours[:-1] != ours[1:])
        if len(joins) != 2:
            return False
        sides = shapely.linestrings(ring[joins[:, None] + (0, 1)])
        screens = self._terrain.screens[self._ours.clear_of & self._theirs.clear_of]
        return bool(shapely.intersects(sides[:, None], screens).all(axis=0).any())

    @cached_property
    def lines(self) -> Floats:
        """The two ends of a line that terrain leaves free; nan where there is none."""
        if self._walled_off:
            return np.full((*self.gaps.shape, 2, 2), np.nan)
        found = self._corridors.lines().reshape(*self.gaps.shape, 2, 2)
        for row, column in np.argwhere(self.gaps <= ROUNDING):
            found[row, column] = self._a.centres[row], self._b.centres[column]
        return found

    @cached_property
    def unblocked(self) -> Flags:
        return ~np.isnan(self.lines[:, :, 0, 0])

    @cached_property
    def undetected(self) -> Flags:
        """The model is hidden, and the observer is beyond its detection range."""
        hiding = hidden(self._terrain, self._target) & (self._unit.side != self._target.side)
        inches = self._target.detection_range
        nearer = max(LEAST_DETECTION, inches - _GONE_TO_GROUND)
        found: Flags = hiding & (self.gaps > inches + ROUNDING)
        doubtful = hiding & ~found & (self.gaps > nearer + ROUNDING) & self.unblocked
        if doubtful.any():
            found[doubtful] = ~self._fully_visible(doubtful, self._screens.dense)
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
        exposed = self.unblocked & ~(
            self._terrain.within(self._target.bases).any(axis=1) & self._target.soft
        )
        rows = np.nonzero(exposed)[0]
        found = np.ones(len(self.gaps), dtype=bool)
        if not len(rows):
            return found
        plain = self._corridors.some(
            np.flatnonzero(exposed), self._screens.concealing[exposed]
        ).empty()
        found[rows[plain | (self.gaps[exposed] <= ROUNDING)]] = False
        exposed &= found[:, None]
        found[np.nonzero(exposed)[0][self._fully_visible(exposed, self._screens.concealing)]] = (
            False
        )
        return found

    @cached_property
    def _corridors(self) -> Corridors:
        """One for each pair of models, row by row."""
        rows, columns = np.indices(self.gaps.shape).reshape(2, -1)
        a, b, screens = self._a.take(rows), self._b.take(columns), self._screens
        return Corridors(a, b, screens.blockers, screens.opaque[rows, columns])

    def _fully_visible(self, pairs: Flags, counts: Flags) -> Flags:
        """One answer for each pair that is marked."""
        if not pairs.any():
            return np.zeros(0, dtype=bool)
        rows, columns = (np.repeat(each, _POINTS) for each in np.nonzero(pairs))
        a, b, counts = self._a.take(rows), self._b.take(columns), counts[rows, columns]
        inner = b._replace(axes=b.axes * (1 - _INSET / norm(b.axes.transpose(0, 2, 1)))[:, None])
        if self._one_viewpoint:
            eyes = Shapes.dots(a.on_rim(np.tile(circle(_POINTS), (pairs.sum(), 1))))
            whole = Corridors(eyes, inner, self._screens.blockers, counts).empty()
            return any_in_row(whole.reshape(-1, _POINTS))
        points = Shapes.dots(_near_side(inner, a.centres))
        lines = Corridors(a, points, self._screens.blockers, counts).lines()
        return ~any_in_row(np.isnan(lines[:, 0, 0]).reshape(-1, _POINTS))


def _near_side(shapes: Shapes, eyes: Floats) -> Floats:
    """Each run of `_POINTS` shapes is one base: spreads them over its side that faces the eye."""

    def bearing(points: Floats) -> Floats:
        unit = shapes.in_unit_space(points - shapes.centres)
        return np.arctan2(unit[:, 1], unit[:, 0])

    ahead = bearing(eyes)
    first, last = (
        (bearing(touching) - ahead + np.pi) % (2 * np.pi) - np.pi
        for _, touching in tangents(Shapes.dots(eyes), shapes)
    )
    angles = ahead + first + (last - first) * np.resize(np.linspace(0, 1, _POINTS), len(eyes))
    return shapes.on_rim(np.column_stack((np.cos(angles), np.sin(angles))))


@lru_cache(maxsize=64)
def sight(terrain: Terrain, unit: Squad, target: Squad, one_viewpoint: bool = False) -> Sight:
    return Sight(terrain, unit, target, one_viewpoint)
