"""The chances of each state that a target can be left in, and the figures read from them."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.attack.netting import Token
from engine.attack.summary import figures
from models.attack.odds import Odds
from models.battle.battle import Battle
from models.battle.unit import Unit

# The wounds left on each of a unit's models, the dead included.
Wounds = tuple[int, ...]
# A wounded model still fights and holds ground, so its wounds count for half of their share.
WOUND_SHARE = 0.5


class Standing(NamedTuple):
    wounds: Wounds
    # Defences that work once, such as a save that is lost when it first fails.
    spent: frozenset[Token] = frozenset()


Spread = dict[Standing, float]


class Toll(NamedTuple):
    """What a unit has lost since the plan began: a chance, and then averages."""

    destroyed: float = 0.0
    wounds: float = 0.0
    # Those of the models slain; and with them, something for the wounds of those that live.
    points: float = 0.0
    value: float = 0.0


class Result(NamedTuple):
    """A target after a chain of attacks."""

    spread: Spread
    toll: Toll
    # Of the last attack.
    overkill: float = 0.0
    # Of the whole chain, as `engine.plan.work` counts it.
    work: Mapping[Hashable, float] = {}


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
        if weight == 1 and not total:
            total.update(spread)
            continue
        for standing, chance in spread.items() if weight else ():
            total[standing] = total.get(standing, 0.0) + weight * chance
    return total


def likely_states(spread: Spread, most: int) -> tuple[tuple[float, Wounds], ...]:
    """The states in which the unit lives, each after its chance.

    If there are over `most`, they are cut into that many equally likely bands, and each band is
    stood for by its state that is nearest to the band's mean wounds.
    """
    alive: dict[Wounds, float] = {}
    for (wounds, _), chance in spread.items():
        if any(wounds) and chance:
            alive[wounds] = alive.get(wounds, 0.0) + chance
    states = sorted(alive, key=lambda wounds: (sum(wounds), wounds))
    if len(states) <= most:
        return tuple((alive[wounds], wounds) for wounds in states)
    totals, ends = np.array(list(map(sum, states))), np.cumsum([alive[each] for each in states])
    band, found = ends[-1] / most, Counter[Wounds]()
    for start in np.arange(most) * band:
        within = np.diff(np.clip(ends, start, start + band), prepend=start)
        found[states[int(np.abs(totals - within @ totals / band).argmin())]] += 1
    return tuple((float(band * count), wounds) for wounds, count in found.items())


def model_points(unit: Unit) -> list[float]:
    """Each model's even share of its datasheet's points. One that a rule added cost nothing."""
    sizes = Counter(model.part for model in unit.models if not model.added)
    return [
        0.0 if model.added else (unit.parts[model.part].points or 0) / sizes[model.part]
        for model in unit.models
    ]


def points_of(unit: Unit) -> float:
    """Those of its living models."""
    pairs = zip(model_points(unit), unit.models, strict=True)
    return sum(points for points, model in pairs if model.wounds)


class Scales:
    """Weighs what one unit loses."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self._start, self._points = wounds_of(unit), model_points(unit)
        self._full = [battle.profile(unit, model).W for model in unit.models]
        self._known: dict[Wounds, Toll] = {}

    def of_state(self, wounds: Wounds) -> Toll:
        if (toll := self._known.get(wounds)) is None:
            slain = hurt = 0.0
            models = zip(self._start, wounds, self._full, self._points, strict=True)
            for was, left, full, points in models:
                if left:
                    hurt += WOUND_SHARE * points * (was - left) / full
                elif was:
                    slain += points
            lost = sum(self._start) - sum(wounds)
            toll = self._known[wounds] = Toll(float(not any(wounds)), lost, slain, slain + hurt)
        return toll

    def __call__(self, spread: Spread) -> Toll:
        whole = destroyed = wounds = points = value = 0.0
        for standing, chance in spread.items():
            toll = self.of_state(standing.wounds)
            whole += chance
            destroyed += chance * toll.destroyed
            wounds += chance * toll.wounds
            points += chance * toll.points
            value += chance * toll.value
        return Toll(min(1.0, destroyed / whole), wounds / whole, points / whole, value / whole)


def odds_of(unit: Unit, spread: Spread) -> Odds:
    """The histograms of what `unit` has lost."""
    start, living = sum(wounds_of(unit)), len(unit.living)
    damage, slain = np.zeros(start + 1), np.zeros(living + 1)
    for (wounds, _), chance in spread.items():
        damage[start - sum(wounds)] += chance
        slain[living - len(wounds) + wounds.count(0)] += chance
    return Odds(**figures(damage, slain))
