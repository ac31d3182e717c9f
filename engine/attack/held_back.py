"""Devastating wounds that wait until the unit's last attack, as in 10th edition.

How many each pool holds back depends on how many saves it forced, so they cannot be resolved apart
from the damage done so far. There are two ways to carry them, and we take the quicker.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from engine.attack.limits import pay
from engine.attack.steps import WoundResolver, mixed
from engine.attack.volley import Volley
from engine.distribution import NEGLIGIBLE, Array

FEW_COMBINATIONS = 100


def resolve_holding_back(volleys: Sequence[Volley], before: Array) -> list[Array]:
    """The states after each pool's other attacks, and lastly after the devastating wounds."""
    few = prod([_held_counts(volley) for volley in volleys]) <= FEW_COMBINATIONS
    return _by_counts(volleys, before) if few else _by_basis(volleys, before)


def _held_counts(volley: Volley) -> int:
    chances, _, work = volley.tally(volley.openings[0][0])
    pay(work)
    shape = chances.shape
    return prod([shape[axis] for axis, kind in enumerate(volley.kinds) if kind.devastating])


def _by_counts(volleys: Sequence[Volley], before: Array) -> list[Array]:
    """Keep a row of states for every combination of numbers held back."""
    size = before.shape[-1]
    rows, history = before, []
    waiting: list[tuple[WoundResolver, int]] = []
    for volley in volleys:
        after = volley.holding_back(rows)
        waiting += zip(volley.held_back(), after.shape[:-2], strict=True)
        rows = np.moveaxis(after, -2, 0).reshape(-1, size)
        history.append(rows.sum(axis=0, keepdims=True))
    for stage, count in waiting:
        rows = stage.through(rows.reshape(count, -1, size))
    return [*history, rows]


def _by_basis(volleys: Sequence[Volley], before: Array) -> list[Array]:
    """Keep only a basis of those rows, and for each pool how its rows are made from the next basis.

    Numbers held back that differ little leave the unit in much the same states, so a few dozen rows
    give all the others to within rounding, however many pools there are.
    """
    size = before.shape[-1]
    basis, shares, history = before, np.ones((1, 1)), []
    waiting: list[tuple[list[WoundResolver], Array]] = []
    for volley in volleys:
        rows = volley.holding_back(basis)
        if stages := volley.held_back():
            pay(0.4 * rows.size * min(size, rows.size // size))
            left, scales, right = np.linalg.svd(rows.reshape(-1, size), full_matrices=False)
            kept = scales > scales[0] * NEGLIGIBLE
            recipe = left[:, kept].reshape(*rows.shape[:-1], -1)
            waiting.append((stages, recipe))
            rows = scales[kept, None] * right[kept]
            shares = shares @ recipe.reshape(-1, *recipe.shape[-2:]).sum(axis=0)
        basis = rows
        history.append(shares @ basis)
    # Entry [k, j]: row j of the last basis, after the wounds behind row k of the basis reached.
    carried = basis[None]
    for stages, recipe in waiting:
        carried = mixed(np.moveaxis(recipe, -2, 0), carried)
        for stage in stages:
            carried = stage.through(carried)
    after = np.trace(carried)[None]
    after[after < 10 * NEGLIGIBLE] = 0.0
    return [*history, after]
