"""Generating functions of dice: the points at which to evaluate them, and their values there."""

from functools import lru_cache
from typing import Any

import numpy as np

from engine.attack.attack_dice import Factors
from engine.distribution import Array

# A number, or an array of the points at which a generating function is evaluated.
Points = Any

# Values on a circle of this radius give a polynomial's first few terms. Each of the later terms
# that mixes with them has shrunk by the radius to the power of the points, which is below rounding.
_SMALL_RADIUS, _POINTS_ON_IT = 0.5, 56
_LARGE_POWER = 50
_VANISHING = 1e-30


@lru_cache(maxsize=32)
def counter(tokens: int, most: int) -> tuple[Points, Points]:
    """Points for a mark, and the matrix from values there to 0, 1, ... `tokens` or more marks."""
    if tokens == 0:
        return np.ones(1), np.ones((1, 1))
    if tokens == 1:
        return np.array([0.0, 1.0]), np.array([[1.0, 0.0], [-1.0, 1.0]])
    count, radius = (most + 1, 1.0) if most < _POINTS_ON_IT else (_POINTS_ON_IT, _SMALL_RADIUS)
    circle = radius * np.exp(-2j * np.pi * np.arange(count) / count)
    exactly = np.array([[*(circle**-n / count * (n <= most)), 0.0] for n in range(tokens)])
    # The value at 1 is the whole, so the rest of it has `tokens` or more marks.
    whole = np.arange(count + 1) == count
    return np.append(circle, 1.0), np.vstack([exactly, whole - exactly.sum(axis=0)])


@lru_cache(maxsize=256)
def grid(shape: tuple[int, ...]) -> tuple[Points, ...]:
    """Roots of unity along each axis. Chances are real, so half of the last axis is enough."""
    counts = [*shape[:-1], shape[-1] // 2 + 1]
    sizes = zip(shape, counts, strict=True)
    return np.ix_(*[np.exp(-2j * np.pi / size * np.arange(count)) for size, count in sizes])


def smooth(size: int) -> int:
    """Round up to a size with small factors, which transforms much faster than a prime."""
    step = 1 << max(0, size.bit_length() - 4)
    return -(-size // step) * step


def of_sum(factors: Factors, die: Points) -> Points:
    """The generating function of so many dice, given that of one."""
    total: Points = None
    for chances, count in factors:
        part = evaluate(chances, die, count)
        total = part if total is None else total * part
    return total


def evaluate(chances: Array, at: Points, power: int = 1) -> Points:
    """The generating function of a sum of `power` numbers with these chances."""
    terms = chances.tolist()
    lowest = next((n for n, chance in enumerate(terms) if chance > _VANISHING), len(terms) - 1)
    if lowest * power < _LARGE_POWER or not np.ndim(at):
        return _power_series(terms, lowest, at, power)
    # A large power is slow to take, and at most points it comes to nothing.
    values, left = np.zeros_like(at), np.abs(at) > _VANISHING ** (1 / (lowest * power))
    values[left] = _power_series(terms, lowest, at[left], power)
    return values


def _power_series(terms: list[float], lowest: int, at: Points, power: int) -> Points:
    if terms[lowest] == 1.0:
        return at ** (lowest * power)
    value = terms[-1]
    for chance in reversed(terms[lowest:-1]):
        value = value * at + chance
    return (value * at**lowest) ** power
