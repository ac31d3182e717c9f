"""The shipped datasheets have the look of legal units."""

from collections import Counter

import pytest
from msgspec.structs import replace

from engine.battle.now.offers import offers
from tests.packs.kit import SHEETS, Sketch
from tests.table import Game

MARINES = "Adeptus Astartes"


def carried(sheet):
    rows = sheet.sizes[0].models
    return Counter(name.lower() for row in rows for name in row.weapons * row.count)


@pytest.mark.parametrize(
    ("faction", "name", "weapon", "count"),
    [
        (MARINES, "Terminator Squad", "storm bolter", 5),
        (MARINES, "Land Raider", "godhammer lascannon", 2),
        (MARINES, "Company Heroes", "master-crafted heavy bolter", 1),
        ("Chaos Space Marines", "Havocs", "havoc lascannon", 2),
        ("Orks", "Nobz", "kustom krumpa", 5),
    ],
)
def test_default_wargear(sheet, faction, name, weapon, count):
    assert carried(sheet(faction, name))[weapon] == count


def test_every_model_can_fight_unless_its_card_says_what_is_missing(library):
    unarmed = set()
    for row in library.find_datasheets("", 11, limit=None):
        sheet = library.datasheet(row.key)
        melee = {w.name for w in sheet.weapons if any(p.range == "melee" for p in w.profiles)}
        rows = [each for size in sheet.sizes for each in size.models]
        if melee and not sheet.gaps and any(melee.isdisjoint(each.weapons) for each in rows):
            unarmed.add(sheet.name)
    assert unarmed == set()


def test_a_leader_finds_a_bodyguard_that_is_named_as_a_keyword(sheet):
    assert "Terminator Squad" in sheet(MARINES, "Captain in Terminator Armour").leads


def test_a_unit_has_the_abilities_that_name_it(library, sheet):
    found = library.rules(sheet("Astra Militarum", "Cadian Recon Squad").rules)
    assert {"Infiltrators", "Stealth"} <= {rule.name for rule in found}


def test_a_weapons_profiles_have_different_names(library):
    for row in library.find_datasheets("", 11, limit=None):
        for weapon in library.datasheet(row.key).weapons:
            assert len({line.name for line in weapon.profiles}) == len(weapon.profiles), row.name


@pytest.fixture
def table(library):
    game = Game(library)
    marines = game.army(MARINES, "Terminator Squad", detachment="Gladius Task Force")
    return game.table(marines, game.army("Leagues of Votann", "Hekaton Land Fortress"), cp=3)


@pytest.mark.parametrize(
    ("side", "phase", "offered"),
    [(0, "shooting", False), (1, "shooting", True), (0, "fight", True), (1, "fight", True)],
)
def test_a_stratagem_of_two_phases_comes_up_in_one_shooting_phase(table, side, phase, offered):
    table.go(1, side, phase)
    costs = {offer.title: offer.cost for offer in offers(table.rules, any_phase=False)}
    assert costs.get("Armour of Contempt") == ({"CP": 1} if offered else None)


def test_an_unknown_weapon_ability_is_named_as_not_counted(library):
    table = Sketch(library)()
    rifle = SHEETS["Squad"].weapons[0]
    odd = replace(rifle.profiles[0], abilities=("Conversion",))
    table.amend("Squad", weapons=(replace(rifle, profiles=(odd,)),))
    table.arm("Squad", "Rifle")
    assert table.scenario("Squad", "Horde", "Rifle").not_counted == ("Conversion (Rifle)",)
