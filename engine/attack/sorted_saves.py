"""Saves that are rolled together and resolved from the lowest up, as in 11th edition."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.attack.limits import check_cells, pay
from engine.attack.netting import Token
from engine.attack.rolls import NEVER, Roll
from engine.attack.states import States
from engine.attack.steps import Move, OneAtATime, Step, mixed, parted
from engine.distribution import NEGLIGIBLE, Array, Indices, binomials, frozen

# With fewer dice than this, numpy's cost per call outweighs the arithmetic.
_FEW_DICE = 24


class _Band(NamedTuple):
    """The faces from `low` to below `high`, which every model treats alike."""

    low: int
    high: int
    move: Move


class SortedSaves:
    """The saves needed cut the faces 1-6 into bands, and within a band order does not matter.

    Going up through the bands, we keep the states given that n dice fell in the bands so far.
    Re-rolls come before sorting, so the group that is first in the order decides them.
    """

    def __init__(
        self,
        states: States,
        which: Indices,
        rolls: Sequence[Roll],
        tokens: Sequence[Token],
        fail: Step,
    ) -> None:
        self.end = states.end_of_saves
        needed = np.array([roll.needed for roll in rolls])[which]
        self.bands = [
            _Band(low, high, fail.only_if(states.padded(needed >= high)) if low > 1 else fail)
            for low, high in pairwise([1, *sorted({roll.needed for roll in rolls})])
        ]
        self.spend = states.jump(states.spending(tokens)) if tokens else None
        # Each case: the states that it covers, the first group's roll, and whether a token goes.
        self.cases: list[tuple[Array | None, Roll, bool]] = [(None, rolls[0], False)]
        if tokens or any(roll.reroll for roll in rolls):
            self.cases = []
            holds = states.held(tokens) > 0
            for roll in dict.fromkeys(rolls):
                first = np.array([other == roll for other in rolls])[which]
                spends = holds & (roll.reroll is None)
                for spend, mask in ((False, first & ~spends), (True, first & spends)):
                    if mask.any():
                        padded = states.padded(mask)
                        padded[states.count :] = not self.cases
                        self.cases.append((padded, roll, spend))

    def after(self, states: Array, most: int) -> Array:
        check_cells((most + 1) * max(states.size, most))
        total: Array | None = None
        for place, part in parted(states, [mask for mask, _, _ in self.cases]):
            rows = self._after(part, most, *self.cases[place][1:])
            total = rows if total is None else total + rows
        assert total is not None
        return self.end(total) if self.end else total

    def through(self, by_count: Array) -> Array:
        flat = by_count.reshape(len(by_count), -1, by_count.shape[-1])
        total = np.zeros_like(flat[0])
        # Cases whose dice fall alike are followed together.
        for below in dict.fromkeys(chances_below(roll) for _, roll, _ in self.cases):
            rows, holding = np.zeros_like(flat), {}
            for mask, roll, spend in self.cases:
                if chances_below(roll) == below:
                    part = flat if mask is None else flat * mask
                    if not spend:
                        rows += part
                    elif part.any():
                        holding[roll.needed] = part
            if holding or rows.any():
                total += self._counting_down(rows, holding, below)
        return (self.end(total) if self.end else total).reshape(by_count.shape[1:])

    def _counting_down(
        self, rows: Array, holding: dict[int, Array], below: Sequence[float]
    ) -> Array:
        """Entry n has n dice still to place. Each band takes some, and the last takes the rest.

        `holding` has the states that will re-roll their lowest die, by the save that it must fail.
        """
        top = self.bands[-1].high
        harmful = _trimmed(binomials(len(rows) - 1, below[top]))
        rows = mixed(harmful, rows)
        holding = {needed: mixed(harmful, part) for needed, part in holding.items()}
        for band in self.bands:
            share = (below[band.high] - below[band.low]) / (below[top] - below[band.low])
            table = _trimmed(binomials(len(rows) - 1, share))
            sources = [(rows, table)]
            if holding:
                sources += self._rerolled(sum(holding.values(), np.zeros(1)), band, table)
            if band.high == top:
                # All the dice that are left fall in this band.
                by_count = sum([part * np.diagonal(w)[:, None, None] for part, w in sources])
                rows = OneAtATime(band.move).through(np.asarray(by_count))[None]
            else:
                rows = _take_band(sources, band)
            # With no die in this band, the re-roll is still in hand.
            holding = {n: (part * table[:, :1, None])[: len(rows)] for n, part in holding.items()}
            if band.high in holding:
                rows += holding.pop(band.high)
        after: Array = rows[0]
        return after

    def _rerolled(self, holding: Array, band: _Band, table: Array) -> list[tuple[Array, Array]]:
        """Sources for `_take_band`, for when the lowest die is in this band and is rolled again."""
        assert self.spend
        top, spent = self.bands[-1].high, self.spend(holding)
        pay(holding.size * len(self.bands) * (band.move.cost + 2))
        # Entry [n, k]: besides the die that is picked up, k of the n are in this band.
        others = np.pad(table[:, 1:], ((0, 0), (0, 1)))
        # It lands in this band again, or in a higher one that some model fails on.
        still_to_place = table * ((band.high - band.low) / 6)
        still_to_place[:, 0] = 0.0
        still_to_place += others * ((top - band.high) / 6)
        # Or it lands where every model saves, or lower than all the others, and is done with.
        done = spent * ((NEVER - top) / 6)
        for lower in self.bands[: self.bands.index(band)]:
            done += lower.move(spent) * ((lower.high - lower.low) / 6)
        done[0] = others[0] = 0.0
        return [(spent, still_to_place), (np.roll(done, -1, axis=0), np.roll(others, -1, axis=0))]

    def _after(self, states: Array, most: int, roll: Roll, spend: bool) -> Array:
        below = chances_below(roll)
        # Dice that every model saves change nothing, so only the others are followed.
        harmful = _trimmed(binomials(most, below[self.bands[-1].high]))
        most = harmful.shape[1] - 1
        if spend and self.spend:
            rows = self._with_reroll(states, self.spend(states), most, below, roll.needed)
        else:
            rows = OneAtATime(self.bands[0].move).after(states, most)
            for band in self.bands[1:]:
                rows = _add_band(rows, band, below)
        return mixed(harmful.T, rows)

    def _with_reroll(
        self, kept: Array, spent: Array, most: int, below: Sequence[float], needed: int
    ) -> Array:
        """The lowest die is re-rolled if the first group fails on it."""
        total = np.zeros((most + 1, *kept.shape))
        total[0] = kept
        for band in self.bands:
            if band.low >= needed:
                total = _add_band(total, band, below)
        # The cases in which the re-rolled die is still to land, and those in which it has.
        rolling, landed = np.zeros_like(total), np.zeros_like(total)
        rolling[0] = spent
        for band in self.bands:
            landed += band.move(rolling) * ((band.high - band.low) / 6)
            rolling = _add_band(rolling, band, below, drop_first=band.high <= needed)
            landed = _add_band(landed, band, below, drop_first=band.high <= needed)
            if band.high == needed:
                # With no die this low there was no re-roll, and `total` has that case.
                rolling[0] = landed[0] = 0.0
        total += landed + rolling * ((NEVER - self.bands[-1].high) / 6)
        return total


def _add_band(rows: Array, band: _Band, below: Sequence[float], drop_first: bool = False) -> Array:
    """Entry n of the result: n dice fell in this band or lower."""
    most = len(rows) - 1
    if band.low == 1:
        # There is no lower band, so every die is in this one.
        moved = OneAtATime(band.move).after(rows[0], most)
        return np.concatenate([moved[:1], moved[:-1]]) if drop_first else moved
    share = 1 - below[band.low] / below[band.high]
    if most < _FEW_DICE and len(rows[0]) == 1 and not drop_first:
        moved = OneAtATime(band.move).after(rows[:, 0], most)
        summed: Array = _band_weights(most, share).dot(moved.reshape(-1, rows.shape[-1]))
        return summed[:, None]
    table = _trimmed(binomials(most, share))
    weights = table.T[:, :, None, None]
    pay(_band_work(rows, band, len(weights)))
    total: Array = rows * weights[0]
    for count in range(1, len(weights)):
        moved = band.move(rows[: most + 1 - count])
        if drop_first and count == 1:
            moved[0] = rows[0]
        rows = moved
        total[count:] += rows * weights[count, count:]
    return total


def _take_band(sources: Sequence[tuple[Array, Array]], band: _Band) -> Array:
    """Entry n of the result has n dice left for higher bands.

    Each source is rows by the dice to place, and the chances [n, k] that k of n fall in this band.
    """
    rows, table = sources[0]
    pay(_band_work(rows, band, table.shape[1]) * (3 + len(sources)) / 4)
    total = np.zeros_like(rows)
    for count in reversed(range(table.shape[1])):
        remaining = total[: len(rows) - count]
        remaining[:] = band.move(remaining)
        for part, weights in sources:
            remaining += part[count:] * weights[count:, count, None, None]
    return total


def _band_work(rows: Array, band: _Band, counts: int) -> float:
    """Each count moves and weighs one row fewer than the last."""
    return rows.size / len(rows) * counts * (len(rows) - counts / 2) * (band.move.cost + 2)


@lru_cache(maxsize=256)
def _band_weights(most: int, share: float) -> Array:
    """Entry [n, (k, n - k)]: the chance that k of n dice fall in the band and the rest below."""
    weights = np.zeros((most + 1,) * 3)
    dice, inside = np.tril_indices(most + 1)
    weights[dice, inside, dice - inside] = binomials(most, share)[dice, inside]
    return frozen(weights.reshape(most + 1, -1))


def _trimmed(table: Array) -> Array:
    """Drop the counts that even the most dice all but never reach."""
    if len(table) <= _FEW_DICE:
        return table
    return table[:, : np.flatnonzero(table[-1] > NEGLIGIBLE / 100)[-1] + 1]


@lru_cache(maxsize=32)
def chances_below(roll: Roll) -> Sequence[float]:
    """Entry n: the chance that a save die ends below n."""
    again = {None: 0, "ones": 1}.get(roll.reroll, roll.needed - 1)
    ways = [max(0, n - 1 - again) * 6 + again * max(0, n - 1) for n in range(NEVER + 1)]
    return tuple([each / 36 for each in ways])
