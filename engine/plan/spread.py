"""The chances of each state that a target can be left in, and the figures read from them."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.attack.netting import Token
from engine.attack.summary import figures
from models.attack.odds import Odds
from models.battle.unit import Unit

# The wounds left on each of a unit's models, the dead included.
Wounds = tuple[int, ...]


class Standing(NamedTuple):
    wounds: Wounds
    # Defences that work once, such as a save that is lost when it first fails.
    spent: frozenset[Token] = frozenset()


Spread = dict[Standing, float]


class Toll(NamedTuple):
    """What a unit has lost since the plan began: a chance, and then averages."""

    destroyed: float = 0.0
    wounds: float = 0.0
    points: float = 0.0


def wounds_of(unit: Unit) -> Wounds:
    return tuple([model.wounds for model in unit.models])


def worn_down(unit: Unit, wounds: Wounds) -> Unit:
    pairs = zip(unit.models, wounds, strict=True)
    return replace(unit, models=tuple([replace(model, wounds=left) for model, left in pairs]))


def untouched(unit: Unit) -> Spread:
    return {Standing(wounds_of(unit)): 1.0}


def mixture(*parts: tuple[float, Spread]) -> Spread:
    total: Spread = {}
    for weight, spread in parts:
        for standing, chance in spread.items() if weight else ():
            total[standing] = total.get(standing, 0.0) + weight * chance
    return total


def model_points(unit: Unit) -> list[float]:
    """Each model's even share of its datasheet's points. One that a rule added cost nothing."""
    sizes = Counter(model.part for model in unit.models if not model.added)
    return [
        0.0 if model.added else (unit.parts[model.part].points or 0) / sizes[model.part]
        for model in unit.models
    ]


def toll(unit: Unit, spread: Spread) -> Toll:
    start = np.array(wounds_of(unit))
    left = np.array([standing.wounds for standing in spread])
    chances = np.fromiter(spread.values(), float)
    chances /= chances.sum()
    remaining = left.sum(axis=1)
    return Toll(
        destroyed=min(1.0, float(chances @ (remaining == 0))),
        wounds=float(chances @ (start.sum() - remaining)),
        points=float(chances @ ((left == 0) & (start > 0)) @ model_points(unit)),
    )


def odds_of(unit: Unit, spread: Spread) -> Odds:
    """The histograms of what `unit` has lost."""
    start, living = sum(wounds_of(unit)), len(unit.living)
    damage, slain = np.zeros(start + 1), np.zeros(living + 1)
    for (wounds, _), chance in spread.items():
        damage[start - sum(wounds)] += chance
        slain[living - len(wounds) + wounds.count(0)] += chance
    return Odds(**figures(damage, slain))
