"""The tables of Blessings against chances worked out elsewhere, over every roll of 8D6."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from engine.battle.uses.dice_pool import affords


def chance(options):
    orders = (
        factorial(8) // prod(map(factorial, Counter(dice).values()))
        for dice in combinations_with_replacement(range(1, 7), 8)
        if affords(dice, options)
    )
    return sum(orders) / 6**8


@pytest.mark.parametrize(
    ("names", "percent"),
    [
        (["Unbridled Bloodlust"], 100),
        (["Rage-fuelled Invigoration"], 98.86),
        (["Total Carnage"], 94.30),
        (["Martial Excellence"], 97.30),
        (["Warp Blades"], 87.11),
        (["Decapitating Strikes"], 68.29),
        (["Martial Excellence", "Warp Blades"], 57.82),
    ],
    ids=str,
)
def test_how_often_eight_dice_buy_codex_blessings(library, names, percent):
    (blessings,) = (rule for rule in library.army_rules(11, "World Eaters") if rule.options)
    options = [option for option in blessings.options if option.name in names]
    assert round(100 * chance(options), 2) == percent


@pytest.mark.parametrize(
    ("dice", "bought"),
    [
        ((1, 1), ["Wrathful Devotion"]),
        ((3, 3), ["Wrathful Devotion"]),
        ((4, 4), ["Wrathful Devotion", "Total Carnage"]),
        ((5, 5), ["Wrathful Devotion", "Total Carnage", "Warp Blades"]),
        ((1, 1, 1), ["Wrathful Devotion", "Total Carnage", "Warp Blades"]),
    ],
    ids=str,
)
def test_what_each_double_or_triple_buys_the_patrol(library, dice, bought):
    (blessings,) = library.army_rules(10, "World Eaters", "combat patrol")
    assert [option.name for option in blessings.options if affords(dice, [option])] == bought
