"""Chances and averages in the words that every view uses."""

from collections.abc import Sequence
from typing import NamedTuple

from models.attack.odds import Losses, Odds
from models.phrases import counted

_FADED = 1e-9
_NO_CHANCE = 0.001
# From here up, destroying a lone model or a squad is what the player is after.
_A_REAL_CHANCE = {False: 0.05, True: 0.25}
# In models. Below it, wounds say more.
_A_REAL_LOSS = 0.5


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


def average(mean: float, plural: str, decimals: int = 1) -> str:
    """Only what cannot happen reads as nothing."""
    least = 10**-decimals
    figure = f"<{least:g}" if _FADED < mean < least / 2 else f"{mean:.{decimals}f}"
    return f"{figure} {plural}".strip()


def mean_wounds(losses: Losses, decimals: int = 1) -> str:
    return average(losses.mean_damage, "wounds", decimals)


class Verdict(NamedTuple):
    """An attack's result: the figure that decides, what it is, and then the other figures."""

    figure: str
    meaning: str
    others: tuple[str, ...]


def verdict(odds: Odds) -> Verdict:
    """A Character's chance under Precision, a real chance to destroy, or else what is lost."""
    figures = {
        "destroy": (destroy_chance(odds), "to destroy"),
        "models": (average(odds.mean_slain, ""), "models slain"),
        "wounds": (average(odds.mean_damage, ""), "wounds"),
    }
    squad = len(odds.slain) > 2
    lead = "models" if squad and odds.mean_slain >= _A_REAL_LOSS else "wounds"
    if odds.destroyed >= _A_REAL_CHANCE[squad]:
        lead = "destroy"
    elif odds.destroyed < _NO_CHANCE:
        del figures["destroy"]
    if not squad:
        del figures["models"]
    ordered = [figures.pop(lead), *figures.values()]
    slain = [(percent(min(p, 1 - _FADED)), f"to slay {name}") for name, p in odds.picked_out]
    likeliest = max((chance for _, chance in odds.picked_out), default=0)
    first, *rest = [*slain, *ordered] if likeliest >= _NO_CHANCE else ordered
    return Verdict(*first, tuple(" ".join(each) for each in rest))


def likely_range(losses: Losses) -> str:
    words = f"likely {likely(losses.likely_damage, 'wounds')}"
    return words + f", {likely(losses.likely_slain, 'models')}" * (len(losses.slain) > 2)


def likely(span: tuple[int, int], plural: str) -> str:
    low, high = span
    return counted(high, plural) if low == high else f"{low}–{high} {plural}"


def change(amount: float, decimals: int) -> str:
    """With its sign, unless it rounds to nothing."""
    rounded = round(amount, decimals)
    return f"{rounded:+.{decimals}f}".replace("-", "−") if rounded else f"{0:.{decimals}f}"


def own_losses(losses: Losses, decimals: int = 1) -> str:
    """What Hazardous weapons and backfires cost the attacker."""
    risk = percent_of(losses.damage, 1)
    if len(losses.slain) == 1:
        mortals = average(losses.mean_damage, "mortal wounds", decimals)
        return f"{risk} to be hurt, by {mortals} on average"
    words = f"{risk} to be hurt, losing {mean_wounds(losses, decimals)}"
    words += f" and {average(losses.mean_slain, 'models', decimals)}" * bool(losses.mean_slain)
    words += " on average"
    return words + f"; {destroy_chance(losses)} to be destroyed" * bool(losses.destroyed)
