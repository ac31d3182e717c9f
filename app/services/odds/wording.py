"""Chances and averages in the words that every view uses."""

from collections.abc import Sequence

from models.attack.odds import Losses
from models.phrases import counted

_FADED = 1e-9


def percent(chance: float) -> str:
    """To one decimal. Only what is certain reads 100%, and only what is impossible 0%."""
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def percent_of(chances: Sequence[float], first: int, last: int | None = None) -> str:
    """The chance of a result from `first` to `last`, or to the end.

    The engine drops chances too small to matter, so a 0 or a 1 in `chances` proves nothing. Dice
    can always fail, and a distribution that fades away may go further than it shows.
    """
    end = len(chances) if last is None else last + 1
    inside = sum(chances[first:end])
    reached = [count for count, chance in enumerate(chances) if chance]
    ends_short = chances[reached[-1]] > _FADED or reached[-1] == len(chances) - 1
    if first == 0 and end > reached[-1] and (ends_short or end >= len(chances)):
        return percent(1)
    if not inside and end > reached[0] and (first < reached[-1] or ends_short):
        return percent(0)
    return percent(min(max(inside, _FADED), 1 - _FADED))


def destroy_chance(losses: Losses) -> str:
    return percent_of(losses.damage, len(losses.damage) - 1)


def mean_wounds(losses: Losses) -> str:
    return f"{losses.mean_damage:.3f} wounds"


def likely(span: tuple[int, int], plural: str) -> str:
    low, high = span
    return counted(high, plural) if low == high else f"{low}–{high} {plural}"


def change(amount: float, decimals: int) -> str:
    """With its sign, unless it rounds to nothing."""
    rounded = round(amount, decimals)
    return f"{rounded:+.{decimals}f}".replace("-", "−") if rounded else f"{0:.{decimals}f}"


def own_losses(losses: Losses) -> str:
    """What Hazardous weapons and backfires cost the attacker."""
    risk = percent_of(losses.damage, 1)
    if len(losses.slain) == 1:
        return f"{risk} to be hurt, by {losses.mean_damage:.3f} mortal wounds on average"
    words = f"{risk} to be hurt, losing {mean_wounds(losses)}"
    words += f" and {losses.mean_slain:.3f} models" * bool(losses.mean_slain) + " on average"
    return words + f"; {destroy_chance(losses)} to be destroyed" * bool(losses.destroyed)
