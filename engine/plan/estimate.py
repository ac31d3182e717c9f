"""A quick guess at who should attack what, for the exact search to start from.

It adds up the wounds that each unit would take from a fresh target. That ignores what changes as
the target wears down, so no figure of it is ever shown.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from math import prod

import numpy as np

from engine.distribution import Array
from engine.effects.casualty_order import allocation_order
from engine.plan.goals import Goal
from engine.plan.planner import Planner
from engine.plan.spread import wounds_of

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
        goal: Goal,
        damage: Sequence[Mapping[str, Array]],
        fixed: Mapping[str, Array],
    ) -> None:
        self._planner, self._goal, self._damage = planner, goal, damage
        self.options = [list(each) for each in damage]
        self._targets = list(dict.fromkeys([*fixed, *(t for each in damage for t in each)]))
        self._worth = {target: self._by_wounds_lost(target) for target in self._targets}
        self._sums = {(target, 0): fixed.get(target, np.ones(1)) for target in self._targets}
        self._guesses: dict[tuple[str, int], list[float]] = {}
        self.trials = 0

    def gains(self, aim: Aim) -> Iterator[tuple[float, dict[int, str]]]:
        """What each neighbouring aim would add."""
        masks, guess, needed = self._masks(aim), self._guess, self._goal.needed
        added = {target: guess(target, mask)[0] for target, mask in masks.items()}
        chance = self._chance(masks)
        for change in _neighbours(aim, self.options):
            self.trials += 1
            moved: dict[str, int] = {}
            for slot, target in change.items():
                for each in (aim[slot], target):
                    moved[each] = moved.get(each, masks[each]) ^ 1 << slot
            gain = 0.0
            for target, mask in moved.items():
                gain += guess(target, mask)[0] - added[target]
            if needed and not moved.keys().isdisjoint(needed):
                gain += self._chance(masks | moved) - chance
            yield gain, change

    def merit(self, aim: Aim) -> float:
        return self._merit(self._masks(aim))

    def shares(self, aim: Aim) -> list[float]:
        """What the aim would lose without each of its attacks."""
        masks, whole = self._masks(aim), self.merit(aim)
        return [whole - self._merit(masks | {t: masks[t] ^ 1 << n}) for n, t in enumerate(aim)]

    def own_best(self) -> Aim:
        """Each attack at the target for which it does most alone, one of the goal's if it can."""

        def merit(slot: int, target: str) -> tuple[bool, float]:
            lost = self._damage[slot][target]
            added, chance, _ = (lost @ self._worth[target][: len(lost)]).tolist()
            return target in self._goal.needed, added + chance

        return tuple(
            max(targets, key=partial(merit, slot)) for slot, targets in enumerate(self.options)
        )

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
            able.sort(key=lambda slot: -self._guess(target, 1 << slot)[2] * dice.random())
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

    def _merit(self, masks: Mapping[str, int]) -> float:
        added = sum([self._guess(target, mask)[0] for target, mask in masks.items()])
        return added + self._chance(masks)

    def _chance(self, masks: Mapping[str, int]) -> float:
        needed = self._goal.needed
        chances = [self._guess(target, masks[target])[1] for target in needed if target in masks]
        return prod(chances) if needed and len(chances) == len(needed) else 0.0

    def _guess(self, target: str, mask: int) -> list[float]:
        if (guess := self._guesses.get((target, mask))) is None:
            lost = self._sum(target, mask)
            guess = self._guesses[target, mask] = (lost @ self._worth[target][: len(lost)]).tolist()
        return guess

    def _sum(self, target: str, mask: int) -> Array:
        if (lost := self._sums.get((target, mask))) is None:
            slot, size = mask.bit_length() - 1, len(self._worth[target])
            whole = np.convolve(self._sum(target, mask ^ 1 << slot), self._damage[slot][target])
            lost = self._sums[target, mask] = whole[:size]
            if len(whole) > size:
                lost[-1] += whole[size:].sum()
        return lost

    def _by_wounds_lost(self, target: str) -> Array:
        """Row n, for n wounds lost in the usual order: the goal's two guesses, and n."""
        unit, scales = self._planner.units[target], self._planner.scales(target)
        left, states = list(wounds_of(unit)), [wounds_of(unit)]
        for index in allocation_order(self._planner.turn.battle, unit):
            while left[index]:
                left[index] -= 1
                states.append(tuple(left))
        guesses = [self._goal.guess(target, each, scales.of_state(each)) for each in states]
        return np.column_stack([guesses, np.arange(len(states))])
