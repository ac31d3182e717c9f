import pytest

from engine.battle.uses.dice_pool import allowance
from tests.packs.kit import PLAIN, US

BLESSINGS = "Blessings of Khorne"


def blessed(sketch, dice, *options, **warned):
    table = sketch(faction="World Eaters")
    table.roll(BLESSINGS, dice)
    table.use(BLESSINGS, options=options, **warned)
    return table


def test_each_blessing_needs_its_own_dice_and_lasts_the_round(sketch):
    blessed(sketch, "1123 4556", "Warp Blades", "Martial Excellence", warned=True)
    table = blessed(sketch, "1123 4556", "Warp Blades", "Unbridled Bloodlust")
    # Lethal Hits: a sixth wound outright, and a third hit and wound on 4+.
    assert (table.blows(), table.shots()) == (pytest.approx(10 * (1 / 6 + 1 / 6) / 2), PLAIN)
    assert table.charge("Squad") == (1, False)
    table.go(2, US, "command")
    assert table.blows() == PLAIN


def test_martial_excellence_and_decapitating_strikes(sketch):
    assert blessed(sketch, "1234 4566", "Martial Excellence").blows() == pytest.approx(
        10 * 4 / 6 / 4
    )
    table = blessed(sketch, "1234 4566", "Decapitating Strikes")
    assert table.blows() == pytest.approx(10 / 2 * (1 / 6 + 2 / 6 / 2))


def test_bloodshed_points_add_dice_to_one_roll(sketch):
    table = sketch(faction="World Eaters")
    table.stock("Bloodshed points", 2)
    assert allowance(table.rules, table.ref(BLESSINGS))[0] == 10
    table.roll(BLESSINGS, "11111 22222")
    table.use(BLESSINGS, options=["Unbridled Bloodlust"])
    assert table.counter("Bloodshed points") == 0


def test_daemons_cannot_join_without_a_detachment_that_allows_it(sketch):
    said = sketch.warnings(faction="World Eaters", units=("Hero",), keywords=["Blood Legions"])
    assert said == ("Hero cannot be in this army (Pact of Blood).",)
