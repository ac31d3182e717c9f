"""A quick guess at who should attack what, for the exact search to start from.

It adds up the wounds that each unit would take from a fresh target. That ignores what changes as
the target wears down, so no figure of it is ever shown.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from engine.distribution import Array
from engine.effects.casualty_order import allocation_order
from engine.plan.planner import Planner
from engine.plan.spread import Toll, model_points

# The target of each free attack.
Aim = tuple[str, ...]
# Merits closer than this differ only by rounding.
TIE = 1e-13


def _neighbours(aim: Aim, options: Sequence[Sequence[str]]) -> Iterator[dict[int, str]]:
    """The changes that send one attack elsewhere, or have two exchange their targets."""
    for slot, targets in enumerate(options):
        yield from ({slot: target} for target in targets if target != aim[slot])
    for one, other in combinations(range(len(aim)), 2):
        if aim[one] != aim[other] and aim[other] in options[one] and aim[one] in options[other]:
            yield {one: aim[other], other: aim[one]}


def changed(aim: Aim, change: Mapping[int, str]) -> Aim:
    return tuple([change.get(slot, target) for slot, target in enumerate(aim)])


class Estimate:
    """`damage[slot][target]` is what a free attack would do, and `fixed` what the rest will."""

    def __init__(
        self,
        planner: Planner,
        goal: Sequence[str],
        damage: Sequence[Mapping[str, Array]],
        fixed: Mapping[str, Array],
    ) -> None:
        self._planner, self._goal, self._damage = planner, goal, damage
        self.options = [list(each) for each in damage]
        self._targets = list(dict.fromkeys([*fixed, *(t for each in damage for t in each)]))
        self._worth = {target: self._by_wounds_lost(target) for target in self._targets}
        self._sums = {(target, 0): fixed.get(target, np.ones(1)) for target in self._targets}
        self._tolls: dict[tuple[str, int], Toll] = {}
        self.trials = 0

    def gains(self, aim: Aim) -> Iterator[tuple[float, dict[int, str]]]:
        """What each neighbouring aim would add."""
        masks = self._masks(aim)
        tolls = {target: self._toll(target, mask) for target, mask in masks.items()}
        merit, goal = self._planner.merit, self._goal
        for change in _neighbours(aim, self.options):
            self.trials += 1
            moved = {target: masks[target] for target in goal if target in masks}
            for slot, target in change.items():
                for each in (aim[slot], target):
                    moved[each] = moved.get(each, masks[each]) ^ 1 << slot
            # Targets outside the goal only add up, so those that stay as they are can be left out.
            new = {target: self._toll(target, mask) for target, mask in moved.items()}
            yield merit(goal, new) - merit(goal, {t: tolls[t] for t in moved}), change

    def merit(self, aim: Aim) -> float:
        tolls = {target: self._toll(target, mask) for target, mask in self._masks(aim).items()}
        return self._planner.merit(self._goal, tolls)

    def shares(self, aim: Aim) -> list[float]:
        """What the aim would lose without each of its attacks."""
        masks, whole = self._masks(aim), self.merit(aim)
        tolls = {target: self._toll(target, mask) for target, mask in masks.items()}
        without = ({t: self._toll(t, masks[t] ^ 1 << slot)} for slot, t in enumerate(aim))
        return [whole - self._planner.merit(self._goal, tolls | each) for each in without]

    def peaks(self, start: Aim, most_trials: int, tick: Callable[[], object]) -> list[Aim]:
        """Aims that no small change improves, best first."""
        dice = random.Random(0)
        found = {self._climb(start, most_trials, tick): None}
        for target in self._targets * 4:
            if self.trials > most_trials:
                break
            # A large target may be worth nothing to one unit, and most of all to several.
            best = max(found, key=self.merit)
            able = [slot for slot, options in enumerate(self.options) if target in options]
            able.sort(key=lambda slot: -self._toll(target, 1 << slot).wounds * dice.random())
            piled = changed(best, dict.fromkeys(able[: dice.randint(2, 5)], target))
            found[self._climb(piled, most_trials, tick)] = None
        return sorted(found, key=lambda aim: -self.merit(aim))

    def _climb(self, aim: Aim, most_trials: int, tick: Callable[[], object]) -> Aim:
        while self.trials <= most_trials:
            tick()
            better = sorted((g for g in self.gains(aim) if g[0] > TIE), key=lambda g: -g[0])
            if not better:
                break
            merit = self.merit(aim)
            for _, change in better[: 2 * len(aim)]:
                if (new := self.merit(trial := changed(aim, change))) > merit + TIE:
                    aim, merit = trial, new
        return aim

    def _masks(self, aim: Aim) -> dict[str, int]:
        masks = dict.fromkeys(self._targets, 0)
        for slot, target in enumerate(aim):
            masks[target] |= 1 << slot
        return masks

    def _toll(self, target: str, mask: int) -> Toll:
        if (toll := self._tolls.get((target, mask))) is None:
            lost = self._sum(target, mask)
            toll = self._tolls[target, mask] = Toll(
                *(lost @ self._worth[target][: len(lost)]).tolist()
            )
        return toll

    def _sum(self, target: str, mask: int) -> Array:
        if (lost := self._sums.get((target, mask))) is None:
            slot, size = mask.bit_length() - 1, len(self._worth[target])
            whole = np.convolve(self._sum(target, mask ^ 1 << slot), self._damage[slot][target])
            lost = self._sums[target, mask] = whole[:size]
            if len(whole) > size:
                lost[-1] += whole[size:].sum()
        return lost

    def _by_wounds_lost(self, target: str) -> Array:
        """Row n: the toll of losing n wounds in the usual order."""
        unit = self._planner.units[target]
        points = model_points(unit)
        removed = [0.0]
        for index in allocation_order(self._planner.turn.battle, unit):
            if wounds := unit.models[index].wounds:
                removed += [removed[-1]] * (wounds - 1) + [removed[-1] + points[index]]
        lost = np.arange(len(removed))
        return np.column_stack([lost == lost[-1], lost, removed])
