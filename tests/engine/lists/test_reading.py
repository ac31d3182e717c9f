from collections import Counter

import pytest

from engine.lists.reader import read_list
from tests import lists
from tests.lists import models_in, weapons_of


@pytest.fixture
def read(library):
    def reading(faction, *lines, corrections=None):
        heading = ["A list (2000 points)", faction, "Take and Hold", "Strike Force (2000 points)"]
        return read_list(library, "\n".join((*heading, *lines)), corrections)

    return reading


def only(reading):
    (unit,) = reading.army.units
    return unit


def doubt_of(reading, kind):
    (doubt,) = (doubt for doubt in reading.doubts if doubt.kind == kind)
    return doubt


def test_every_datasheet_reads_back_from_a_flattened_list(library, read):
    for faction in library.factions(11):
        if len(library.lineage(faction)) > 1:
            continue
        sheets = [s for s in library.datasheets(11, faction) if s.sizes[-1].models[0].weapons]
        lines, expected = [], []
        for sheet in sheets:
            size, carried = sheet.sizes[-1], Counter()
            lines.append(f"{sheet.name} (100 points)")
            for row in size.models:
                lines += [f"{row.count}x {row.name}"] * (size.count > 1)
                items = Counter((*row.weapons, *row.wargear) * row.count)
                lines += (f"{count}x {name}" for name, count in items.items())
                carried.update(row.weapons * row.count)
            expected.append((sheet.key, size.count, dict(carried)))
        units = read(faction, *lines).army.units
        assert [(u.datasheet, models_in(u), weapons_of(u)) for u in units] == expected


@pytest.mark.parametrize(
    "written", ["KHARN THE BETRAYER", "Khârn the betrayer", "Kharn Betrayer [Warlord's pick]"]
)
def test_case_accents_and_labels_are_forgiven(read, written):
    reading = read("World Eaters", f"{written} (100 points)", "• 1x Gorechild")
    assert (only(reading).name, reading.doubts) == ("Khârn the Betrayer", ())


def test_plurals_and_apostrophes_are_forgiven(read):
    lines = "Von Ryans Leaper (55 points)", "• 3x Von Ryan`s Leapers", "◦ 3x Leapers talon"
    unit = only(read("Tyranid", *lines))
    assert (unit.name, weapons_of(unit)) == ("Von Ryan’s Leapers", {"Leaper’s talons": 3})


def test_a_name_is_matched_within_the_faction(library, read):
    for faction in ("Death Guard", "World Eaters", "Thousand Sons"):
        unit = only(read(faction, "Chaos Rhino (75 points)"))
        assert library.datasheet(unit.datasheet).faction == faction


def test_a_chapter_wins_over_its_parent(read):
    reading = read("Space Marines\nSpace Wolves", "Murderfang (150 points)")
    assert reading.army.faction == "Space Wolves"


def test_a_detachment_may_have_and_in_its_name(read):
    line = "Legends of Saga and Song, Champions of Fenris and Made Up (3 Detachment Points)"
    army = read("Space Wolves", line, "Murderfang (150 points)").army
    assert army.detachments == ("Legends of Saga and Song", "Champions of Fenris", "Made Up")


def test_units_alone_tell_the_faction(library):
    reading = read_list(library, "Typhus - 100 pts\n20x Poxwalkers - 130 pts\nChaos Rhino - 75 pts")
    assert reading.army.faction == doubt_of(reading, "faction").chosen == "Death Guard"
    assert list(map(models_in, reading.army.units)) == [1, 20, 1]


def test_weapons_alone_tell_the_number_of_models(read):
    unit = only(read("Chaos Daemons", "Nurglings (90 points)", "• 6x Diseased claws and teeth"))
    assert models_in(unit) == 6


def test_special_weapons_replace_the_usual_ones(read):
    lines = "6x Hekatarii blade", "6x Splinter pistol", "3x Gladiatorial weapons"
    unit = only(read("Drukhari", "Wyches (90 points)", "9x Wych", *lines))
    assert [(row.count, row.weapons) for row in unit.models[1:]] == [
        (6, ("Hekatarii blade", "Splinter pistol")),
        (3, ("Gladiatorial weapons",)),
    ]


@pytest.mark.parametrize(
    "written",
    [
        ": 2 ectoplasma cannons, Ectoplasma cannon and claws",
        ": 2 ectoplasma cannons (2x Ectoplasma cannon), Mix (Forgefiend claws, Ectoplasma cannon)",
        "\n• 2 ectoplasma cannons\n• 2x Ectoplasma cannon\n• Ectoplasma cannon and claws"
        "\n• Ectoplasma cannon\n• Forgefiend claws",
    ],
)
def test_an_option_and_its_contents_count_once(read, written):
    unit = only(read("World Eaters", f"Forgefiend (150 pts){written}"))
    assert weapons_of(unit) == {"Ectoplasma cannon": 3, "Forgefiend claws": 1}


def test_a_list_without_fixed_wargear_gets_the_usual_and_says_so(read):
    lines = "1x Angron (330 pts)", "1x Chaos Rhino (75 pts): Havoc launcher"
    reading = read("World Eaters", *lines)
    assert list(map(weapons_of, reading.army.units)) == [
        {"Samni’arius and Spinegrinder": 1},
        {"Havoc launcher": 1, "Armoured tracks": 1, "Combi-bolter": 1},
    ]
    assert "leaves out weapons of Angron, Chaos Rhino" in reading.notices[-1]


def test_a_model_named_for_its_weapon_keeps_the_rest(read):
    lines = "Allarus Custodians (165 pts)", "• 3x Allarus Custodian (Guardian Spear)"
    unit = only(read("Adeptus Custodes", *lines))
    carried = {name.lower(): count for name, count in weapons_of(unit).items()}
    assert carried == {"guardian spear": 3, "balistus grenade launcher": 3}


def test_remarks_and_footnotes_do_not_hide_a_unit(read):
    lines = (
        *("Typhus (100 points) walks behind the wall", "• 1x Lakrimae - never forget the hive"),
        *("Chaos Rhino (75 points)*", "• 1x Armoured tracks", "* This datasheet also has wheels"),
    )
    reading = read("Death Guard", *lines)
    assert list(map(weapons_of, reading.army.units)) == [{"Lakrimae": 1}, {"Armoured tracks": 1}]
    assert reading.unread == (lines[0],)


@pytest.mark.parametrize(
    "body",
    [
        "• 1x Meneur\n◦ 1x Pétoire\n◦ 1x Couteau\n• 4x Sbire\n◦ 4x Pétoire\n◦ 4x Couteau",
        "• 1x Meneur\n• 1x Pétoire\n1x Couteau\n• 4x Sbire\n• 4x Pétoire\n4x Couteau",
    ],
)
def test_a_unit_in_another_language_keeps_its_models(read, body):
    reading = read("Orks", "Sbires (80 points)", body)
    unit = only(reading)
    assert (unit.name, models_in(unit), reading.resolved) == ("Sbires", 5, (False,))
    assert weapons_of(unit) == {"Pétoire": 5, "Couteau": 5}


def test_a_legends_unit_is_not_taken_for_another(read):
    reading = read("Death Guard", "5x Possessed [Legends] (140 pts): 5 with Hideous mutations")
    assert (only(reading).name, reading.resolved) == ("Possessed", (False,))


def test_a_roster_gives_the_profiles_of_a_unit_that_the_library_lacks(library):
    line = lists.profile("Unit", "Toad", M='7"', T="9", SV="4+", W="8", LD="7+", OC="2")
    save = lists.profile("Abilities", "Invulnerable Save", Description="5+")
    numbers = {"Range": "Melee", "A": "D6+1", "WS": "3+", "S": "7", "AP": "-1", "D": "2"}
    tongue = lists.profile("Melee Weapons", "➤ Tongue - lash", **numbers, Keywords="Lethal Hits")
    toad = lists.pick(
        "Toad", 1, lists.pick("Tongue", profiles=[tongue]), kind="model", profiles=[line, save]
    )
    reading = read_list(library, lists.as_xml(lists.roster(toad)))
    unit = reading.army.units[5]
    (stats,), (weapon,) = unit.printed.profiles, unit.printed.weapons
    assert (unit.name, reading.resolved[5], weapons_of(unit)) == ("Toad", False, {"Tongue": 1})
    assert (stats.M, stats.T, stats.Sv, stats.InSv, stats.W, stats.OC) == (7, 9, 4, 5, 8, 2)
    (lash,) = weapon.profiles
    assert (lash.name, lash.A, lash.skill, lash.S, lash.AP, lash.D) == ("lash", "D6+1", 3, 7, -1, 2)
    assert lash.abilities == ("Lethal Hits",)


def test_a_tenth_edition_list_keeps_its_units_and_can_move_to_eleventh(library):
    tenth, moved = read_list(library, lists.TENTH), read_list(library, lists.TENTH, edition=11)
    for reading in (tenth, moved):
        units = [(unit.name, models_in(unit)) for unit in reading.army.units]
        assert units == [("Typhus", 1), ("Poxwalkers", 20), ("Rot Hounds", 5)]
    assert (tenth.army.edition, tenth.lacks_edition) == (10, True)
    assert (moved.army.edition, moved.resolved) == (11, (True, True, False))


def test_totals_that_disagree_are_pointed_out(library):
    cut = lists.WTC_COMPACT.rpartition("3x Nurglings")[0]
    assert read_list(library, cut).notices == (
        "The list says 1005 points, but its units add up to 960.",
        "The list says 6 units, but 5 were found.",
    )


def test_a_guess_is_reported_and_can_be_overruled(read):
    lines = "Poxwakers (65 points)", "• 10x Improvised weapon"
    reading = read("Death Guard", *lines)
    doubt = doubt_of(reading, "unit")
    assert (only(reading).name, doubt.settled) == ("Poxwalkers", False)
    mended = read("Death Guard", *lines, corrections={doubt.key: doubt.choices[0][1]})
    assert (only(mended).name, doubt_of(mended, "unit").settled) == ("Poxwakers", True)


def test_an_unknown_item_is_kept_reported_and_can_be_named(read):
    lines = "Typhus (100 points)", "• 1x Lakrimae", "• 1x Gewgaw"
    reading = read("Death Guard", *lines)
    assert (only(reading).models[0].wargear, reading.unread) == (("Gewgaw",), ("• 1x Gewgaw",))
    mended = read("Death Guard", *lines, corrections={doubt_of(reading, "wargear").key: "Lakrimae"})
    assert (weapons_of(only(mended)), mended.unread) == ({"Lakrimae": 2}, ())


def test_a_line_can_be_made_a_unit(read):
    lines = "Typhus (100 points)", "twenty zombies"
    key = doubt_of(read("Death Guard", *lines), "line").key
    mended = read("Death Guard", *lines, corrections={key: "Poxwalkers"})
    assert [unit.name for unit in mended.army.units] == ["Typhus", "Poxwalkers"]
    assert doubt_of(mended, "line").chosen == "Poxwalkers"


def test_leaders_are_asked_for_and_never_guessed(read):
    lines = "Typhus (100 points)", "Poxwalkers (65 points)", "Poxwalkers (65 points)"
    reading = read("Death Guard", *lines)
    doubt = doubt_of(reading, "leader")
    assert reading.army.units[0].leads is None
    answer = dict(doubt.choices)["Leads Poxwalkers 2"]
    assert read("Death Guard", *lines, corrections={doubt.key: answer}).army.units[0].leads == 2


def test_leaders_that_join_each_other_stay_in_the_army(read):
    lines = "Typhus (100 pts)", "Leading Tallyman", "Tallyman (50 pts)", "Leading Typhus"
    assert [unit.leads for unit in read("Death Guard", *lines).army.units] == [None, None]


def test_a_drones_gun_is_not_its_owners(read):
    gear = "Pulse carbine and 2 Gun drone with twin pulse carbine"
    unit = only(read("T’au Empire", "Pathfinder Team (85 points)", f"• 10 Pathfinders with {gear}"))
    assert weapons_of(unit) == {"Pulse carbine": 10}
    assert unit.models[0].wargear == ("Gun Drone", "Gun Drone")


def test_a_model_that_is_not_on_the_datasheet_is_kept_and_pointed_out(read):
    reading = read("Drukhari", "Reavers (75 pts):", "• 3x Reaver: Bladevanes", "• 1x Kite: Blaster")
    assert models_in(only(reading)) == 4
    assert reading.notices[-1].startswith("Reavers: “Kite” is not on its datasheet")
