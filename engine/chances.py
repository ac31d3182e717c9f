"""The chances of single rolls outside the attack sequence."""

from engine.distribution import rolled
from models.dice import Dice

LONGEST_CHARGE = 12


def leadership_chance(
    ld: int, *, dice: int = 2, modifier: int = 0, reroll: bool = False, die: int = 0
) -> float:
    """The chance to pass a Leadership or battle-shock roll. `modifier` is added to the roll.

    `die` is the value of a die that stands in for one of those rolled.
    """
    return _reaches(ld, dice - bool(die), modifier + die, reroll)


def charge_chance(
    distance: float, *, modifier: int = 0, reroll: bool = False, die: int = 0
) -> float:
    """The chance of a charge roll of at least `distance`. No modifier takes the roll past 12."""
    if distance > LONGEST_CHARGE:
        return 0.0
    return _reaches(distance, 2 - bool(die), modifier + die, reroll)


def _reaches(needed: float, dice: int, modifier: int, reroll: bool) -> float:
    totals = enumerate(rolled(Dice(dice, 6, 0)).tolist())
    # Counting the ways in whole numbers keeps a sure roll at exactly 1.
    ways = sum(round(p * 6**dice) for total, p in totals if max(1, total + modifier) >= needed)
    chance = float(ways / 6**dice)
    return 1 - (1 - chance) ** 2 if reroll else chance
