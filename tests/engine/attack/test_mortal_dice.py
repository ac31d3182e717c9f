"""Mortal-wound dice with a bonus or re-rolls, against every way in which they can fall."""

from collections import Counter
from itertools import product

import pytest

from models.base import InputError
from tests.engine.attack.rows import odds, troops

D6 = range(1, 7)


def inflicted(**source):
    return odds([], [troops(20)], mortal_wounds=[source])


def shares(totals):
    counts = Counter(totals)
    return [counts[total] / counts.total() for total in range(max(counts) + 1)]


def begins(found, expected):
    return list(found[: len(expected)]) == pytest.approx(expected)


def test_dice_with_and_without_a_bonus_share_one_cap():
    found = inflicted(dice=4, boosted=1, most=3, outcomes=[{"on": 5, "target": 1}])
    rolls = product(D6, repeat=4)
    assert begins(
        found.damage,
        shares(min(3, (first + 1 >= 5) + sum(d >= 5 for d in rest)) for first, *rest in rolls),
    )


@pytest.mark.parametrize("rerolls", [1, 2, 3])
def test_only_dice_that_do_no_harm_are_rolled_again(rerolls):
    table = [{"on": 1, "attacker": 1}, {"on": 2}, {"on": 4, "target": 1}, {"on": 6, "target": 2}]
    found = inflicted(dice=2, rerolls=rerolls, outcomes=table)

    def final(dice, spare):
        missed = [index for index, die in enumerate(dice) if die < 4][:rerolls]
        return [spare[index] if index in missed else die for index, die in enumerate(dice)]

    rolls = [final(roll[:2], roll[2:]) for roll in product(D6, repeat=4)]
    assert begins(found.damage, shares(sum((d >= 4) + (d == 6) for d in each) for each in rolls))
    assert begins(found.attacker.damage, shares(each.count(1) for each in rolls))


def test_no_more_dice_can_have_the_bonus_than_are_rolled():
    with pytest.raises(InputError, match=r"mortal_wounds\[0\]\.boosted"):
        inflicted(dice=2, boosted=3, outcomes=[{"on": 5, "target": 1}])
