"""Devastating wounds that wait until the unit's last attack, as in 10th edition.

How many each pool holds back depends on how many saves it forced, so they cannot be resolved apart
from the damage done so far. There are two ways to carry them, and we take the quicker.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from engine.attack.limits import ONE_SECOND, Allowance, pay
from engine.attack.steps import WoundResolver, mixed
from engine.attack.volley import Volley
from engine.distribution import NEGLIGIBLE, Array
from models.base import InputError

FEW_COMBINATIONS = 100
# Dropping rows this small moves no chance by as much as 0.01 of a percentage point.
ROUNDING = 1e-6
_FEW_ROWS = 4


def resolve_holding_back(volleys: Sequence[Volley], before: Array) -> tuple[list[Array], bool]:
    """The states after each pool's other attacks, and lastly after the devastating wounds.

    With them comes whether the result was rounded, which is done where it saves many seconds.
    """
    if prod([_held_counts(volley) for volley in volleys]) <= FEW_COMBINATIONS:
        return _by_counts(volleys, before), False
    try:
        with Allowance(ONE_SECOND / 2):
            return _by_basis(volleys, before, NEGLIGIBLE), False
    except InputError:
        return _by_basis(volleys, before, ROUNDING), True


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


def _by_basis(volleys: Sequence[Volley], before: Array, least: float) -> list[Array]:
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
            # Numbers that are all but never held back would only make the rows longer to work on.
            weights = np.abs(rows).sum(axis=(-2, -1))
            rows = rows[tuple([slice(n.max() + 1) for n in np.nonzero(weights > least / 1000)])]
            pay(0.4 * rows.size * min(size, rows.size // size))
            left, scales, right = np.linalg.svd(rows.reshape(-1, size), full_matrices=False)
            kept = scales > scales[0] * least
            recipe = left[:, kept].reshape(*rows.shape[:-1], -1)
            waiting.append((stages, recipe))
            rows = scales[kept, None] * right[kept]
            shares = shares @ recipe.reshape(-1, *recipe.shape[-2:]).sum(axis=0)
        basis = rows
        history.append(shares @ basis)
    # Entry [k, j]: row j of the last basis, after the wounds behind row k of the basis reached.
    after = np.zeros((1, size))
    # A few rows j at a time, to bound the memory.
    for start in range(0, len(basis), _FEW_ROWS):
        carried = basis[None, start : start + _FEW_ROWS]
        for stages, recipe in waiting:
            carried = mixed(np.moveaxis(recipe, -2, 0), carried)
            for stage in stages:
                carried = stage.through(carried)
        after += np.trace(carried[start:])
    after[after < 10 * NEGLIGIBLE] = 0.0
    return [*history, after]
