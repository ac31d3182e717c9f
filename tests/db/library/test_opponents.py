"""The factions that no pack describes, against the official app and the look of a legal unit."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from db.imports.reader import read_files
from db.library.naming import bare, is_core_ability
from db.library.values import same, values_of
from engine.battle.now.offers import offers
from engine.effects.attack.proposal import propose
from models.attack.scenario import Situation
from tests.table import Game

# The others have a pack, or a codex newer than the app's data.
FILES = {
    "Adepta Sororitas": "adeptasororitas",
    "Adeptus Custodes": "adeptuscustodes",
    "Adeptus Mechanicus": "adeptusmechanicus",
    "Aeldari": "aeldari",
    "Astra Militarum": "astramilitarum",
    "Chaos Knights": "chaosknights",
    "Chaos Space Marines": "chaos_spacemarines",
    "Emperor’s Children": "emperors_children",
    "Genestealer Cults": "gsc",
    "Grey Knights": "greyknights",
    "Imperial Knights": "imperialknights",
    "Leagues of Votann": "votann",
    "Necrons": "necrons",
    "Thousand Sons": "thousandsons",
    "T’au Empire": "tau",
}
MARINES = "Adeptus Astartes"


def numbers(sheet):
    return {
        (place.part, bare(place.name), place.profile.lower(), place.field): (place, value)
        for place, value in values_of(sheet).items()
        if place.part in ("profile", "weapon")
    }


def as_printed(value):
    """Pistol is the older name of Close-quarters, and the app prints OC 0 for a dash."""
    if isinstance(value, tuple):
        return tuple(re.sub("(?i)pistol", "Close-quarters", each) for each in value)
    return value or 0


def core(abilities):
    names = {bare(each.name) for each in abilities if is_core_ability(each.name)}
    return {name for name in names if not re.match("damaged|leader|support", name)}


@pytest.mark.parametrize("faction", FILES)
def test_numbers_and_core_abilities_match_the_official_app(library, shared_data, faction):
    path = shared_data / "game-datacards-912/11th/gdc" / f"{FILES[faction]}.json"
    ours = {bare(sheet.name): sheet for sheet in library.datasheets(11, faction)}
    wrong, compared = [], 0
    for card in read_files({path.name: path.read_bytes()}).sheets:
        if sheet := ours.get(bare(card.sheet.name)):
            have, printed = numbers(sheet), numbers(card.sheet)
            for key in have.keys() & printed.keys():
                compared += 1
                if not same(have[key][0], as_printed(have[key][1]), as_printed(printed[key][1])):
                    wrong.append((sheet.name, *key))
            if core(library.rules(sheet.rules)) != core(card.abilities):
                wrong.append((sheet.name, "core abilities"))
    assert compared > 500
    assert wrong == []


def carried(sheet):
    rows = sheet.sizes[0].models
    return Counter(name.lower() for row in rows for name in row.weapons * row.count)


@pytest.mark.parametrize(
    ("faction", "name", "weapon", "count"),
    [
        (MARINES, "Terminator Squad", "storm bolter", 5),
        (MARINES, "Land Raider", "godhammer lascannon", 2),
        (MARINES, "Company Heroes", "master-crafted heavy bolter", 1),
        (MARINES, "Fortis Kill Team", "deathwatch bolt rifle", 10),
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
    game = Game(library)
    votann = game.army("Leagues of Votann", "Hekaton Land Fortress")
    (fortress,) = votann.units
    armed = replace(fortress.models[0], weapons=("SP heavy conversion beamer",))
    votann = replace(votann, units=(replace(fortress, models=(armed,)),))
    table = game.table(votann, game.army(MARINES, "Terminator Squad"))
    units = table.id("Hekaton"), table.id("Terminator")
    proposal = propose(table.rules, *units, "ranged", Situation())
    assert "Conversion (SP heavy conversion beamer)" in proposal.scenario.not_counted
