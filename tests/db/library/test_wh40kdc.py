"""The adapter, against each known fault of its source."""

from collections import Counter

import pytest

from db.library import Library
from db.library.build import build_library
from db.library.kdc.bundle import read_bundle
from db.library.packs.checks import check_datasheet
from db.library.sources import Sources
from engine.army.entries import entry_of
from engine.battle.setup import deploy
from models.army import Army
from models.attack.weapon_abilities import is_known

# Rules of one unit each, which the odds list as not counted.
UNKNOWN_WEAPON_ABILITIES = {
    "Bubblechukka",
    "Conversion",
    "Dead Choppy",
    "Harpooned",
    "Linked Fire",
    "Overcharge",
    "Plasma Warhead",
    "Psychic Assassin",
    "Reverberating Summons",
}


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """wh40kdc's layer with no pack over it, so no update of the game changes it."""
    path = tmp_path_factory.mktemp("alone") / "library.sqlite"
    build_library(path, Sources(packs=(), armies=()))
    with Library(path) as built:
        yield built


def datasheets_of(library):
    return [library.datasheet(row.key) for row in library.find_datasheets("", 11, limit=None)]


def marine(library, name):
    return next(each for each in library.datasheets(11, "Adeptus Astartes") if each.name == name)


@pytest.fixture(scope="module")
def everything(library):
    return datasheets_of(library)


def lines(sheet):
    return {weapon.title(line): line for weapon in sheet.weapons for line in weapon.profiles}


def names(library, sheet):
    return {rule.name for rule in library.rules(sheet.rules)}


def test_no_unit_is_lost_to_a_shared_id(alone):
    bundle, everything = read_bundle(), datasheets_of(alone)
    units = Counter((bundle.factions[u.faction_id].name, u.name) for u in bundle.data.units)
    assert Counter((sheet.faction, sheet.name) for sheet in everything) == units
    assert len(everything) == 1096


def test_every_faction_has_datasheets_detachments_and_an_army_rule(library):
    assert len(library.factions(11)) == 35
    for faction in library.factions(11):
        assert library.datasheets(11, faction), faction
        assert library.detachments(11, faction), faction
        assert library.army_rules(11, faction), faction


def test_every_datasheet_is_sound_and_takes_the_field(library, everything):
    for faction, mode in {(sheet.faction, sheet.mode) for sheet in everything}:
        sheets = [s for s in everything if (s.faction, s.mode) == (faction, mode)]
        for sheet in sheets:
            check_datasheet(sheet)
        army = Army(
            name="All", edition=11, mode=mode, faction=faction, units=tuple(map(entry_of, sheets))
        )
        battle = deploy((library.muster(army), library.muster(Army(name="None", edition=11))))
        fielded = sorted(len(unit.models) for unit in battle.units.values())
        assert fielded == sorted(sheet.sizes[0].count for sheet in sheets)


def test_every_weapon_ability_is_understood_or_listed(everything):
    printed = {a for sheet in everything for line in lines(sheet).values() for a in line.abilities}
    assert {ability for ability in printed if not is_known(ability)} <= UNKNOWN_WEAPON_ABILITIES
    assert printed >= {
        "Anti-Monster/Vehicle 4+",
        "Blast",
        "Devastating Wounds: Infantry",
        "Hunter: Monster/Vehicle",
        "Lethal Hits: non-Monster/Vehicle",
        "Rapid Fire D6+3",
        "Sustained Hits D3",
    }


def test_only_torrent_weapons_lack_a_skill(everything):
    unskilled = [line for s in everything for line in lines(s).values() if line.skill is None]
    assert len(unskilled) > 200
    assert all("Torrent" in line.abilities for line in unskilled)


def test_factions_that_share_ids_keep_their_own_unit_weapons_and_abilities(library, sheet):
    guard, eaters = (sheet(faction, "Helbrute") for faction in ("Death Guard", "World Eaters"))
    assert "Lethal Hits" in lines(guard)["Multi-melta"].abilities
    assert "Lethal Hits" not in lines(eaters)["Multi-melta"].abilities
    assert "Frenzy" in names(library, eaters) - names(library, guard)


def test_a_shared_leader_leads_its_own_factions_units(sheet):
    assert sheet("World Eaters", "Master of Executions").leads == ("Khorne Berzerkers",)
    assert "Legionaries" in sheet("Chaos Space Marines", "Master of Executions").leads


def test_a_chapter_has_its_parents_detachments_at_its_own_price(alone):
    def price(faction):
        known = alone.detachments(11, faction)
        return next(d.detachment_points for d in known if d.name == "Bastion Task Force")

    assert (price("Adeptus Astartes"), price("Ultramarines"), price("Black Templars")) == (2, 2, 3)


def test_a_chapter_cannot_field_another_chapters_units(library):
    ultramarines = {sheet.name for sheet in library.datasheets(11, "Ultramarines")}
    assert {"Roboute Guilliman", "Intercessor Squad"} <= ultramarines
    assert "Arjac Rockfist" not in ultramarines


def test_repeated_rows_are_one_rule(library):
    rows = [row for row in library.coverage() if row.detachment == "Gladius Task Force"]
    assert Counter(row.kind for row in rows)["stratagem"] == 6
    assert Counter(row.kind for row in rows)["enhancement"] == 4


def test_a_melee_profile_inside_a_ranged_weapon_is_melee(alone):
    found = lines(marine(alone, "Arjac Rockfist")).values()
    assert [line.range for line in found] == [6, "melee"]


def test_a_conditional_invulnerable_save_stays_conditional(sheet):
    judiciar = sheet("Adeptus Astartes", "Judiciar").profiles[0]
    war_dog = sheet("Chaos Knights", "War Dog Executioner").profiles[0]
    assert (judiciar.InSv, judiciar.InSv_melee, judiciar.InSv_ranged) == (None, 4, None)
    assert (war_dog.InSv, war_dog.InSv_melee, war_dog.InSv_ranged) == (None, None, 5)


def test_a_dash_for_move_is_not_zero(sheet):
    assert sheet("Chaos Daemons", "Skull Altar").profiles[0].M is None
    assert sheet("Tyranids", "Harpy").profiles[0].M is None


def test_each_model_stands_on_its_own_stat_line(sheet):
    incubi = sheet("Drukhari", "Incubi")
    wounds = [(row.count, incubi.profile(row.profile).W) for row in incubi.sizes[0].models]
    assert wounds == [(1, 2), (4, 1)]


def test_a_price_follows_size_copy_and_wargear(sheet):
    guard, ravager = sheet("Tyranids", "Hive Guard"), sheet("Drukhari", "Ravager")
    three, six = (size.models for size in guard.sizes)
    assert [guard.cost(three), guard.cost(six), guard.cost(three, copy=3)] == [80, 160, 90]
    assert ravager.cost(ravager.sizes[0].models) == 110 + 3 * 5


def test_what_the_source_lacks_is_said(alone):
    assert marine(alone, "Captain on Bike").gaps[-2:] == (
        "The data lacks some of its weapons.",
        "The data gives no points for it.",
    )


def test_unlinked_wargear_is_an_ability_of_those_who_carry_it(library, sheet):
    found = library.rules(sheet("Chaos Daemons", "Daemonettes").rules)
    assert {"Daemonic Icon", "Instrument of Chaos"} <= {rule.wargear for rule in found}


def test_damaged_brackets_are_supplied(library, sheet):
    assert "Damaged 6" in names(library, sheet("Death Guard", "Mortarion"))
    assert "Damaged 4" in names(library, sheet("Astra Militarum", "Leman Russ Battle Tank"))


def test_its_rules_come_by_name_alone(alone):
    (protocols,) = alone.army_rules(11, "Necrons")
    assert (protocols.status, protocols.summary, protocols.effects) == ("missing", "", ())


def test_a_keyword_gained_in_a_detachment_is_there_only_in_it(library, sheet):
    unit = entry_of(sheet("Death Guard", "Poxwalkers"))

    def keywords(detachment):
        army = Army(
            name="", edition=11, faction="Death Guard", detachments=(detachment,), units=(unit,)
        )
        return library.muster(army).datasheets[unit.datasheet].keywords

    assert "Battleline" in keywords("Shamblerot Vectorium")
    assert "Battleline" not in keywords("Virulent Vectorium")
