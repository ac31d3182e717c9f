"""Polygons that a straight line may not cross."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import Flags, Floats, Geometries, Indexes, cross, norm

# A line that rounds a corner passes this far outside it.
_CLEARANCE = 1e-4
# Lines are tested against edges in batches of so many pairs, to keep the memory small.
_BATCH = 200_000


class Corners(NamedTuple):
    """Those that stick out, each with unit vectors along its two edges."""

    points: Floats
    back: Floats
    on: Floats
    owners: Indexes

    def grazed(self, which: Indexes, directions: Floats) -> Flags:
        """Whether a line through each of those corners stays outside its polygon there."""
        sides = cross(directions, self.back[which]) * cross(directions, self.on[which])
        return sides >= -1e-3 * norm(directions) ** 2


class Blockers:
    """Edge n runs from `starts[n]` to `ends[n]` round `shapes[owners[n]]`, clockwise if y is up."""

    def __init__(self, shapes: Sequence[shapely.Geometry] | Geometries) -> None:
        self.shapes = np.array(shapes, dtype=object)
        parts, of_part = shapely.get_parts(shapely.normalize(self.shapes), return_index=True)
        rings, of_ring = shapely.get_rings(parts, return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        is_edge = (ring[:-1] == ring[1:]) & (points[:-1] != points[1:]).any(axis=1)
        self.starts, self.ends = points[:-1][is_edge], points[1:][is_edge]
        ring = ring[:-1][is_edge]
        self.owners: Indexes = of_part[of_ring[ring]]
        self._next = np.arange(1, len(ring) + 1)
        self._next[np.diff(ring, append=-1) != 0] = np.flatnonzero(np.diff(ring, prepend=-1))

    def __len__(self) -> int:
        return len(self.shapes)

    def only(self, kept: Flags) -> "Blockers":
        """Those that are marked, without measuring them again."""
        some, edges, corners = copy(self), kept[self.owners], kept[self.corners.owners]
        owner_now, edge_now = np.cumsum(kept) - 1, np.cumsum(edges) - 1
        some.shapes, some.hulls = self.shapes[kept], self.hulls[kept]
        some.starts, some.ends = self.starts[edges], self.ends[edges]
        some.owners, some._next = owner_now[self.owners[edges]], edge_now[self._next[edges]]
        points, back, on, owners = self.corners
        some.corners = Corners(
            points[corners], back[corners], on[corners], owner_now[owners[corners]]
        )
        return some

    @cached_property
    def hulls(self) -> Geometries:
        return np.asarray(shapely.convex_hull(self.shapes))

    @cached_property
    def corners(self) -> Corners:
        along = self.ends - self.starts
        along /= norm(along)[:, None]
        out = cross(along, along[self._next]) < -1e-9
        back, on = -along[out], along[self._next][out]
        outward = -(back + on) / norm(back + on)[:, None]
        return Corners(self.ends[out] + _CLEARANCE * outward, back, on, self.owners[out])

    def crossed(self, starts: Floats, ends: Floats) -> Flags:
        """For each line, whether it crosses the outline of each shape."""
        found = np.zeros((len(starts), len(self)), dtype=bool)
        for lines, edges in self._crossings(starts, ends):
            found[lines, self.owners[edges]] = True
        return found

    def clear(self, starts: Floats, ends: Floats) -> Flags:
        found = np.ones(len(starts), dtype=bool)
        for lines, _ in self._crossings(starts, ends):
            found[lines] = False
        return found

    def _crossings(self, starts: Floats, ends: Floats) -> Iterator[tuple[Indexes, Indexes]]:
        if not len(self.owners):
            return
        along, step = self.ends - self.starts, max(1, _BATCH // len(self.owners))
        for first in range(0, len(starts), step):
            p, q = starts[first : first + step], ends[first : first + step]
            normals = (q - p)[:, ::-1] * (-1, 1)
            left = normals @ self.starts.T > (normals * p).sum(axis=1)[:, None]
            lines, edges = np.nonzero(left != left[:, self._next])
            origin, edge = self.starts[edges], along[edges]
            between = cross(edge, p[lines] - origin) * cross(edge, q[lines] - origin) < 0
            yield lines[between] + first, edges[between]
