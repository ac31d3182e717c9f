"""Whether a straight line joins two bases without crossing a blocker, for many pairs at once.

It is exact. A free line can be slid and turned until it touches two things, each a blocker's
corner or one of the two bases, so only such lines need be tried.
"""

from copy import copy
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import Bases, Flags, Floats, Indexes, any_in_row, centres, cross, norm
from engine.board.blockers import Blockers

# Tangents are taken a hair inside a base, so that rounding never makes one miss it.
_INSIDE = 1 - 1e-5
_TANGENT_STEPS = 5
_DOT_RADIUS = 1e-3
_PAIRS_AT_ONCE = 64
# These make the reversed coordinates of a direction into those of its left, and of its right.
_TURNS = np.array([[(-1.0, 1.0)], [(1.0, -1.0)]])
# Where each of some lines starts, and where it ends.
Ends = tuple[Floats, Floats]


class Shapes(NamedTuple):
    """Bases as arrays. Each is `centres + axes @ u`, for u in a unit circle or square."""

    centres: Floats
    axes: Floats
    hulls: Flags
    # All of them are circles, which have a shorter way to their tangents.
    are_round: bool

    @staticmethod
    def of(bases: Bases) -> "Shapes":
        axes = np.array([base.axes for base in bases])
        return Shapes(
            centres(bases),
            axes,
            np.array([base.hull for base in bases]),
            all(base.is_round for base in bases),
        )

    @staticmethod
    def dots(points: Floats) -> "Shapes":
        axes = np.broadcast_to(np.eye(2) * _DOT_RADIUS, (len(points), 2, 2))
        return Shapes(points, axes, np.zeros(len(points), dtype=bool), True)

    def take(self, which: Indexes) -> "Shapes":
        centres, axes = self.centres.take(which, axis=0), self.axes.take(which, axis=0)
        return Shapes(centres, axes, self.hulls[which], self.are_round)

    def in_unit_space(self, vectors: Floats) -> Floats:
        long, short = self.axes[:, :, 0], self.axes[:, :, 1]
        both = np.column_stack((cross(vectors, short), cross(long, vectors)))
        return both / cross(long, short)[:, None]

    def on_rim(self, towards: Floats) -> Floats:
        """The point of each edge in that direction, which is in unit space."""
        size = np.where(self.hulls, np.abs(towards).max(axis=1), norm(towards))
        return self._from_unit_space(towards / np.maximum(size, 1e-12)[:, None])

    def furthest(self, directions: Floats) -> Floats:
        unit = self.axes[:, 0] * directions[:, :1] + self.axes[:, 1] * directions[:, 1:]
        on_circle = unit / np.maximum(norm(unit), 1e-12)[:, None]
        return self._from_unit_space(np.where(self.hulls[:, None], np.sign(unit), on_circle))

    def chords(self, origins: Floats, directions: Floats) -> tuple[Floats, Floats]:
        """How many times its direction each line goes to enter and to leave; nan if it misses."""
        o, v = self.in_unit_space(origins - self.centres), self.in_unit_space(directions)
        with np.errstate(invalid="ignore", divide="ignore"):
            size = norm(v) ** 2
            middle, half = -(o * v).sum(axis=1) / size, np.sqrt(size - cross(o, v) ** 2) / size
            enter, leave = middle - half, middle + half
            if self.hulls.any():
                one, other = (-1 - o) / v, (1 - o) / v
                enter = np.where(self.hulls, np.minimum(one, other).max(axis=1), enter)
                leave = np.where(self.hulls, np.maximum(one, other).min(axis=1), leave)
        return np.where(enter <= leave, enter, np.nan), leave

    def _from_unit_space(self, unit: Floats) -> Floats:
        offsets = self.axes[:, :, 0] * unit[:, :1] + self.axes[:, :, 1] * unit[:, 1:]
        return self.centres + _INSIDE * offsets


def joined(*some: Shapes) -> Shapes:
    centres, axes, hulls = (np.concatenate([each[n] for each in some]) for n in range(3))
    return Shapes(centres, axes, hulls, all(each.are_round for each in some))


def tangents(a: Shapes, b: Shapes) -> tuple[Ends, Ends]:
    """Where the two lines that run along the sides of both touch each: the left, then the right."""
    count = len(a.centres)
    if a.are_round and b.are_round:
        one, other = (_INSIDE * norm(each.axes[:, 0])[:, None] for each in (a, b))
        apart = np.maximum(norm(b.centres - a.centres), 1e-12)[:, None]
        along, lean = (b.centres - a.centres) / apart, np.clip((one - other) / apart, -1, 1)
        outward = lean * along + np.sqrt(1 - lean**2) * along[:, ::-1] * _TURNS
        on_a, on_b = a.centres + one * outward, b.centres + other * outward
    else:
        # Each base twice, once for each side: numpy's cost is in its calls.
        every = joined(a, a, b, b)
        ends = every.centres.reshape(2, 2, count, 2)
        for _ in range(_TANGENT_STEPS):
            outward = ((ends[1] - ends[0])[..., ::-1] * _TURNS).reshape(-1, 2)
            ends = every.furthest(np.concatenate((outward, outward))).reshape(ends.shape)
        on_a, on_b = ends
    return (on_a[0], on_b[0]), (on_a[1], on_b[1])


class Corridors:
    """The ground between each pair. `counts` has a row for each pair, a column for each blocker."""

    def __init__(self, a: Shapes, b: Shapes, blockers: Blockers, counts: Flags) -> None:
        self._a, self._b, self._blockers, self._counts = a, b, blockers, counts
        self._left, self._right = tangents(a, b)
        sides = map(np.concatenate, zip(self._left, self._right, strict=True))
        self._crossed = blockers.crossed(*sides).reshape(2, *counts.shape)
        self._cut_left, self._cut_right = self._crossed & counts

    def some(self, pairs: Indexes, counts: Flags) -> "Corridors":
        """Those of these pairs, in which other blockers count."""
        some = copy(self)
        some._a, some._b, some._counts = self._a.take(pairs), self._b.take(pairs), counts
        some._left, some._right = ((a[pairs], b[pairs]) for a, b in (self._left, self._right))
        some._crossed = self._crossed[:, pairs]
        some._cut_left, some._cut_right = some._crossed & counts
        return some

    def empty(self) -> Flags:
        """Every line between the two is free."""
        found = ~any_in_row(self._cut_left | self._cut_right)
        pairs = np.flatnonzero(found)
        found[pairs] = ~self._corners_inside(pairs).any(axis=1)
        return found

    def lines(self) -> Floats:
        """A free line for each pair, as its two ends; nan where there is none."""
        a, b = self._a, self._b
        found = np.full((len(a.centres), 2, 2), np.nan)
        walled_off = self._walled_off()
        if walled_off.all():
            return found
        pairs = np.flatnonzero(~walled_off)
        self._try(found, pairs, a.centres[pairs], (b.centres - a.centres)[pairs])
        for cut, ends in ((self._cut_left, self._left), (self._cut_right, self._right)):
            if (free := np.isnan(found[:, 0, 0]) & ~cut.any(axis=1)).any():
                found[free] = np.stack(ends, axis=1)[free]
        open_pairs = np.flatnonzero(np.isnan(found[:, 0, 0]) & ~walled_off)
        for first in range(0, len(open_pairs), _PAIRS_AT_ONCE):
            self._try_corners(found, open_pairs[first : first + _PAIRS_AT_ONCE])
        return found

    def _walled_off(self) -> Flags:
        """One blocker cuts both sides, and cannot be doing so round the back of either base."""
        pairs, which = np.nonzero(self._cut_left & self._cut_right)
        found = np.zeros(len(self._counts), dtype=bool)
        if not len(pairs):
            return found
        whole = shapely.get_num_geometries(self._blockers.shapes)[which] == 1
        # The line across each of the two bases.
        across = np.array((self._left, self._right))[:, :, pairs].transpose(1, 2, 0, 3)
        behind = shapely.intersects(self._blockers.hulls[which], shapely.linestrings(across))
        whole &= ~behind.any(axis=0)
        found[pairs[whole]] = True
        return found

    def _corners_inside(self, pairs: Indexes) -> Flags:
        corners = self._blockers.corners
        inside: Flags = self._counts[pairs][:, corners.owners]
        ring = [ends[pairs] for ends in (*self._right, *self._left[::-1])]
        for start, end in zip(ring, (*ring[1:], ring[0]), strict=True):
            inward = (end - start)[:, ::-1] * (-1, 1)
            inside &= inward @ corners.points.T >= (inward * start).sum(axis=1)[:, None]
        return inside

    def _try_corners(self, found: Floats, pairs: Indexes) -> None:
        corners = self._blockers.corners
        rows, which = np.nonzero(self._corners_inside(pairs))
        pair, points = pairs[rows], corners.points[which]
        if not len(rows):
            return
        eyes, ends = Shapes.dots(points), joined(self._a.take(pair), self._b.take(pair))
        (_, left), (_, right) = tangents(joined(eyes, eyes), ends)
        directions = np.concatenate((left, right)) - np.tile(points, (4, 1))
        # Each corner with every later one of the same corridor.
        later = np.searchsorted(rows, rows, side="right") - np.arange(len(rows)) - 1
        first = np.repeat(np.arange(len(rows)), later)
        second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(later) - later, later)
        joining = points[second] - points[first]
        possible = corners.grazed(which[second], joining)
        through = np.concatenate((np.tile(np.arange(len(rows)), 4), first[possible]))
        along = np.concatenate((directions, joining[possible]))
        keep = corners.grazed(which[through], along)
        self._try(found, pair[through[keep]], points[through[keep]], along[keep])

    def _try(self, found: Floats, pairs: Indexes, origins: Floats, directions: Floats) -> None:
        both = joined(self._a.take(pairs), self._b.take(pairs))
        chords = both.chords(np.concatenate((origins,) * 2), np.concatenate((directions,) * 2))
        (enter_a, enter_b), (leave_a, leave_b) = (each.reshape(2, len(pairs)) for each in chords)
        forward = leave_a < leave_b
        steps = np.where(forward, (leave_a, enter_b), (enter_a, leave_b)).T
        meets = np.isfinite(enter_a) & np.isfinite(enter_b)
        ends = origins[meets, None] + steps[meets, :, None] * directions[meets, None]
        cut = self._blockers.crossed(ends[:, 0], ends[:, 1]) & self._counts[pairs[meets]]
        free = ~cut.any(axis=1)
        found[pairs[meets][free]] = ends[free]
