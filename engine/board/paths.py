"""The shortest ways round polygons, for a point."""

from functools import cached_property

import numpy as np
import shapely

from engine.board.bases import Floats, Indexes, norm
from engine.board.blockers import Blockers
from models.board.layout import Point

# Points are set against nodes in batches of so many pairs, to keep the memory small.
_BATCH = 50_000


class Maze:
    """`blocked` is where the point cannot be, and `bounds` the box that it must stay in."""

    def __init__(
        self, blocked: shapely.Geometry, bounds: tuple[float, float, float, float]
    ) -> None:
        self.blockers = Blockers([] if shapely.is_empty(blocked) else [blocked])
        self.corners = corners = self.blockers.corners
        inside = (corners.points >= bounds[:2]) & (corners.points <= bounds[2:])
        self.nodes: Indexes = np.flatnonzero(inside.all(axis=1))
        self.points = corners.points[self.nodes]

    @cached_property
    def legs(self) -> tuple[Indexes, Indexes, Floats]:
        """The straight legs that a shortest way can take between nodes, in both directions."""
        count = len(self.nodes)
        grazed, step = np.zeros((count, count), dtype=bool), _BATCH // (count + 1) + 1
        for first in range(0, count, step):
            along = self.points - self.points[first : first + step, None]
            grazed[first : first + step] = self.corners.grazed(self.nodes, along)
        one, other = np.nonzero(np.triu(grazed & grazed.T, 1))
        free = self.blockers.clear(self.points[one], self.points[other])
        one, other = np.r_[one[free], other[free]], np.r_[other[free], one[free]]
        return one, other, norm(self.points[one] - self.points[other])


class Paths:
    """From the nearest of `starts`. Whatever is further than `limit` counts as out of reach."""

    def __init__(self, maze: Maze, starts: Floats, limit: float) -> None:
        self._maze, self._starts, self._limit = maze, starts, limit

    def lengths(self, points: Floats) -> Floats:
        """inf where there is no way."""
        return self._last_legs(points)[0]

    def route(self, point: Point) -> list[Point]:
        """From a start to the point; empty if there is no way."""
        lengths, sources = self._last_legs(np.array([point]))
        if np.isinf(lengths[0]):
            return []
        route, node, first = [point], sources[0], len(self._starts)
        while node >= first:
            route.append(tuple(self._maze.points[node - first].tolist()))
            node = self._tree[1][node - first]
        return [tuple(self._starts[node].tolist()), *reversed(route)]

    @cached_property
    def _tree(self) -> tuple[Floats, Indexes]:
        """How far each node is, and what it is reached from: a start, or a node counted on."""
        maze = self._maze
        lengths, sources = self._straight(maze.points)
        one, other, leg = maze.legs
        while len(better := np.flatnonzero(lengths[one] + leg < lengths[other] - 1e-9)):
            offers = lengths[one[better]] + leg[better]
            np.minimum.at(lengths, other[better], offers)
            best = better[offers == lengths[other[better]]]
            sources[other[best]] = one[best] + len(self._starts)
        return lengths, sources

    def _straight(self, points: Floats) -> tuple[Floats, Indexes]:
        return self._best(points, self._starts, norm(points[:, None] - self._starts))

    def _last_legs(self, points: Floats) -> tuple[Floats, Indexes]:
        lengths, sources = self._straight(points)
        crow = norm(points[:, None] - self._starts).min(axis=1)
        bent = np.flatnonzero((lengths > crow) & (crow <= self._limit))
        if not (len(bent) and len(near := np.flatnonzero(self._tree[0] < self._limit))):
            return lengths, sources
        nodes = self._maze.points[near]
        for some in np.array_split(bent, len(bent) * len(near) // _BATCH + 1):
            along = points[some, None] - nodes
            totals = self._tree[0][near] + norm(along)
            useful = self._maze.corners.grazed(self._maze.nodes[near], along)
            totals[~useful | (totals >= lengths[some, None])] = np.inf
            found, via = self._best(points[some], nodes, totals)
            shorter = found < lengths[some]
            lengths[some[shorter]] = found[shorter]
            sources[some[shorter]] = near[via[shorter]] + len(self._starts)
        return lengths, sources

    def _best(self, points: Floats, origins: Floats, totals: Floats) -> tuple[Floats, Indexes]:
        """For each point, the least of its totals whose straight leg is free, and its origin."""
        totals[totals > self._limit] = np.inf
        # Most points are settled by their least total, so that is tried first.
        rows = np.flatnonzero(np.isfinite(totals.min(axis=1)))
        columns = totals[rows].argmin(axis=1)
        cut = ~self._maze.blockers.clear(origins[columns], points[rows])
        totals[rows[cut], columns[cut]] = np.inf
        which, columns = np.nonzero(np.isfinite(totals[rows[cut]]))
        rows = rows[cut][which]
        cut = ~self._maze.blockers.clear(origins[columns], points[rows])
        totals[rows[cut], columns[cut]] = np.inf
        return totals.min(axis=1), totals.argmin(axis=1)
