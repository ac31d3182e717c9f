"""Resolving three or four kinds of wound without a row of states for each mix of their numbers.

How many wounds of one kind there are says little about the others. So the table of their joint
chances is, to within rounding, a chain of thin factors, and only a few rows pass from each kind
to the next.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from engine.attack.limits import pay
from engine.attack.steps import WoundResolver, mixed
from engine.distribution import NEGLIGIBLE, Array

# With fewer numbers than this in the rows of states, factoring takes longer than it saves.
MANY_CELLS = 100_000
# About as many rows as the factors leave.
_FEW_ROWS = 16


def worth_factoring(chances: Array, stages: int, before: Array) -> bool:
    """`chances` is a tally, of whose kinds the first `stages` are to be resolved on `before`."""
    rows = prod(chances.shape[2:])
    return stages > 1 and rows > _FEW_ROWS and rows * chances.shape[1] * before.size > MANY_CELLS


def through_factors(chances: Array, stages: Sequence[WoundResolver], before: Array) -> Array:
    """`before` after a stage for each leading axis of `chances`. Its other axes lead the result."""
    first, rest = _split(chances[None])
    rows = mixed(first[0], stages[0].after(before, len(chances) - 1))
    for stage in stages[1:]:
        factor, rest = _split(rest)
        rows = stage.through(mixed(factor, rows))
    after = mixed(rest, rows)
    # The factors have both signs, so they leave rounding noise where the true chance is 0.
    after[np.abs(after) < NEGLIGIBLE] = 0.0
    return after


def _split(table: Array) -> tuple[Array, Array]:
    """Table [a, n, ...] as the product of [a, n, k] and [k, ...], with k as small as can be."""
    flat = table.reshape(table.shape[0] * table.shape[1], -1)
    pay(2 * flat.size * min(flat.shape))
    left, scales, right = np.linalg.svd(flat, full_matrices=False)
    kept = max(1, int((scales > 10 * NEGLIGIBLE).sum()))
    rest = scales[:kept, None] * right[:kept]
    return left[:, :kept].reshape(*table.shape[:2], kept), rest.reshape(kept, *table.shape[2:])
