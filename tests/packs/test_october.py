"""The shipped library is whole, and has the game's numbers of October 2026."""

import json
from itertools import product
from math import comb, prod

import pytest

from app.cli.main import main
from app.services.attack_setup.stock import STOCK
from tests.table import Game


def named(entries, name):
    (found,) = (each for each in entries if each.name == name)
    return found


@pytest.fixture
def sheet(library):
    return lambda faction, name: named(library.datasheets(11, faction), name)


def test_every_rule_of_11th_edition_is_described(library):
    rows = [row for row in library.coverage() if row.edition == 11]
    assert len(rows) > 4000
    assert [row.name for row in rows if row.status == "missing"] == []
    assert library.problems() == ()


def test_the_berzerkers_weapons_and_their_warbands_price(library, sheet):
    weapons = sheet("World Eaters", "Khorne Berzerkers").weapons
    (blade,), (pistol,) = (named(weapons, name).profiles for name in ("Chainblade", "Bolt pistol"))
    assert (blade.S, pistol.S, pistol.AP) == (5, 5, -1)
    warband = named(library.detachments(11, "World Eaters"), "Berzerker Warband")
    assert warband.detachment_points == 2


def test_relentless_rage_always_adds_an_attack_and_a_charge_adds_strength(library):
    game = Game(library)
    warband = game.army("World Eaters", "Khorne Berzerkers", detachment="Berzerker Warband")
    table = game.table(warband, game.army("Death Guard", "Poxwalkers"))
    table.go(1, 0, "fight")
    # The datasheet's chainblade is A4 and S5.
    for charged, strength in ((False, 5), (True, 6)):
        table.mark("Berzerkers", "charged", on=charged)
        line = table.weapon("Berzerkers", "Chainblade")
        assert ("5", strength) == (line.A, line.S)


def test_prices_and_stat_lines(sheet):
    assert sheet("Death Guard", "Typhus").sizes[0].points == 90
    assert sheet("Chaos Daemons", "Skarbrand").sizes[0].points == 330
    wardens = sheet("Adeptus Custodes", "Custodian Wardens").profiles
    assert {(line.T, line.W) for line in wardens} == {(7, 6)}
    for name in ("Redemptor", "Ballistus", "Brutalis"):
        (line,) = sheet("Adeptus Astartes", f"{name} Dreadnought").profiles
        assert (line.InSv, line.InSv_melee, line.InSv_ranged) == (None, None, None)


def test_units_that_the_first_data_lacked(sheet):
    assert "Emperor’s Children" in sheet("Emperor’s Children", "Defiler").faction_keywords
    assert "Black Templars" in sheet("Black Templars", "Impulsor").faction_keywords


def test_the_stock_marine_and_terminator_are_todays(sheet):
    for stock, name in (("Marine", "Intercessor Squad"), ("Terminator", "Terminator Squad")):
        (row,), real = STOCK[stock].unit.models, sheet("Adeptus Astartes", name).profiles[0]
        assert (row.T, row.Sv, row.W, row.InSv) == (real.T, real.Sv, real.W, real.InSv)


def chance_of_ten_wounds(guns):
    """Each hits on 3+ and wounds on 4+, both re-rolled, and allows no save.

    Its D6 Damage is re-rolled on a 1 to 3.
    """
    through = (1 - (2 / 6) ** 2) * (1 - (3 / 6) ** 2)
    face = {damage: 1 / 12 + (damage > 3) / 6 for damage in range(1, 7)}
    return sum(
        comb(guns, n) * through**n * (1 - through) ** (guns - n) * prod(map(face.get, dice))
        for n in range(guns + 1)
        for dice in product(face, repeat=n)
        if sum(dice) >= 10
    )


@pytest.mark.usefixtures("stocked_home")
def test_four_dragon_fusion_guns_destroy_a_rhino_two_times_in_three(capsys):
    asked = ["--attacker", "Fire Dragons", "--target", "Rhino", "--weapon", "Dragon fusion gun"]
    assert main(["odds", *asked, "--json"]) == 0
    destroyed = json.loads(capsys.readouterr().out)["destroyed"]
    assert destroyed == pytest.approx(chance_of_ten_wounds(4))
    assert round(destroyed, 2) == 0.65


def test_every_faction_says_how_current_it_is(library):
    assert {library.faction(11, name).version for name in library.factions(11)} == {995}
