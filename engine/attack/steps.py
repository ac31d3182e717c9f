"""Linear maps between distributions over the target's states, which lie along the last axis."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Protocol

import numpy as np

from engine.attack.limits import check_cells, pay
from engine.distribution import Array, Indices, summed

# Up to this many states, multiplying by a full matrix beats following its few entries.
DENSE_UP_TO = 160
# As many numbers as stay in the processor's cache.
_BATCH = 24_000
# The entries that follow the states.
_MEANS = 2
# The work of one call into numpy, whatever its size.
_CALL = 3000


class Move(Protocol):
    @property
    def cost(self) -> float:
        """The work for each number that it is given, as `limits` counts it."""

    def __call__(self, states: Array, /) -> Array: ...


class Step(Move, Protocol):
    def only_if(self, chance: Array) -> "Step":
        """This step with a chance that depends on the state, and otherwise no change."""


def step_from(sources: Indices, targets: Indices, weights: Array, size: int) -> Step:
    if size <= DENSE_UP_TO:
        return _Dense(summed(sources * size + targets, weights, size * size).reshape(size, size))
    return _Sparse(sources, targets, weights, size)


class _Dense:
    def __init__(self, matrix: Array) -> None:
        self.matrix = matrix
        self.cost = 2 + len(matrix) / 16

    def __call__(self, states: Array, /) -> Array:
        # One large product is far faster than the stack of small ones that @ would make.
        flat = states if states.ndim <= 2 else states.reshape(-1, states.shape[-1])
        moved: Array = flat.dot(self.matrix)
        return moved if flat is states else moved.reshape(states.shape)

    def only_if(self, chance: Array) -> Step:
        matrix = self.matrix * chance[:, None]
        matrix.ravel()[:: len(matrix) + 1] += 1.0 - chance
        return _Dense(matrix)


class _Sparse:
    """What stays where it is, what feeds the running means, and the few entries that are left."""

    def __init__(self, sources: Indices, targets: Indices, weights: Array, size: int) -> None:
        real = weights != 0
        keys, places = np.unique(targets[real] * size + sources[real], return_inverse=True)
        self.weights, self.size = summed(places, weights[real]), size
        self.targets, self.sources = np.divmod(keys, size)

    @cached_property
    def cost(self) -> float:
        # Picking targets out costs three times what a whole layer does.
        widths = (len(s) * (1 if isinstance(t, slice) else 3) for t, s, _ in self._parts[2])
        return 2.5 + 2 * sum(widths) / self.size

    def __call__(self, states: Array, /) -> Array:
        flat = states.reshape(-1, self.size)
        if len(flat) == 1:
            moving = flat[0, self.sources] * self.weights
            return summed(self.targets, moving, self.size).reshape(states.shape)
        stays, means, layers = self._parts
        moved = np.empty_like(flat)
        rows = max(1, _BATCH // self.size)
        for start in range(0, len(flat), rows):
            before, after = flat[start : start + rows], moved[start : start + rows]
            np.multiply(before, stays, out=after)
            for targets, sources, weights in layers:
                arriving = before.take(sources, axis=1, mode="clip")
                arriving *= weights
                after[:, targets] += arriving
            after[:, -_MEANS:] += before @ means
        return moved.reshape(states.shape)

    @cached_property
    def _parts(self) -> tuple[Array, Array, list[tuple[Indices | slice, Indices, Array]]]:
        """Layer n has each state's nth way in, so that no layer adds to one state twice."""
        size, still = self.size, self.sources == self.targets
        stays = summed(self.sources[still], self.weights[still], size)
        feeds = ~still & (self.targets >= size - _MEANS)
        means = np.zeros((size, _MEANS))
        means[self.sources[feeds], self.targets[feeds] - size] = self.weights[feeds]
        rest = np.flatnonzero(~(still | feeds))
        ways_in = np.arange(len(rest)) - np.searchsorted(self.targets[rest], self.targets[rest])
        layers: list[tuple[Indices | slice, Indices, Array]] = []
        for way in range(ways_in.max(initial=-1) + 1):
            layer = rest[ways_in == way]
            targets, sources, weights = (
                self.targets[layer],
                self.sources[layer],
                self.weights[layer],
            )
            if 5 * len(layer) < size:
                layers.append((targets, sources, weights))
            else:
                # Adding 0 to the other states is quicker than picking these out.
                padded = np.zeros(size, dtype=np.intp)
                padded[targets] = sources
                layers.append((slice(None), padded, summed(targets, weights, size)))
        return stays, means, layers

    def only_if(self, chance: Array) -> Step:
        every = np.arange(self.size)
        sources, targets = (np.concatenate([ends, every]) for ends in (self.sources, self.targets))
        weights = np.concatenate([self.weights * chance[self.sources], 1.0 - chance])
        return _Sparse(sources, targets, weights, self.size)


class WoundResolver(Protocol):
    """Resolves any number of wounds of one kind."""

    def after(self, states: Array, most: int) -> Array:
        """Entry n: `states` after n wounds."""

    def through(self, by_count: Array) -> Array:
        """The sum over n of entry n after n wounds."""


class OneAtATime:
    def __init__(self, move: Move) -> None:
        self.move = move

    def after(self, states: Array, most: int) -> Array:
        check_cells((most + 1) * states.size)
        pay(most * (states.size * self.move.cost + _CALL))
        rows = np.empty((most + 1, *states.shape))
        rows[0] = states
        if isinstance(self.move, _Dense) and states.ndim == 2:
            matrix = self.move.matrix
            for now, following in pairwise(rows):
                now.dot(matrix, following)
        else:
            for now, following in pairwise(rows):
                following[:] = self.move(now)
        return rows

    def through(self, by_count: Array) -> Array:
        pay(by_count.size * self.move.cost + len(by_count) * _CALL)
        total: Array = by_count[-1]
        for count in range(len(by_count) - 2, -1, -1):
            total = self.move(total)
            total += by_count[count]
        return total


def parted(states: Array, masks: Sequence[Array | None]) -> list[tuple[int, Array]]:
    """Each mask's share of the states, after its place, leaving out those that have none.

    The masks cover every state once. The running means go with the first share.
    """
    if len(masks) == 1:
        return [(0, states)]
    parts = [(n, states * mask) for n, mask in enumerate(masks) if mask is not None]
    found = [(n, part) for n, part in parts if part[..., :-_MEANS].any()] or parts[:1]
    found[0][1][..., -_MEANS:] = states[..., -_MEANS:]
    return found


def mixed(chances: Array, by_count: Array) -> Array:
    """Sum over the first axis of both. The other axes of `chances` lead the result."""
    count, shape = len(chances), chances.shape[1:] + by_count.shape[1:]
    cells = chances.size // count * (by_count.size // len(by_count))
    check_cells(cells)
    pay(cells * (4 + count / 16))
    total: Array = chances.reshape(count, -1).T.dot(by_count[:count].reshape(count, -1))
    return total.reshape(shape)
