"""Lists as players send them. Those in `sent/` are modelled on real ones."""

import json
from pathlib import Path

import pytest

from app.cli.main import main
from engine.army.wargear import carried
from engine.lists.reader import read_list
from tests.lists import models_in, weapons_of

SENT = Path(__file__).with_name("sent")
EXPECTED = json.loads((SENT / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def read(library):
    return lambda *lines: read_list(library, "\n".join(lines))


def sized(reading):
    return [(unit.name, models_in(unit)) for unit in reading.army.units]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_list_that_was_once_misread(stocked_home, capsys, name):
    main(["army", "import", str(SENT / f"{name}.txt"), "--dry-run", "--json"])
    got, expected = json.loads(capsys.readouterr().out), dict(EXPECTED[name])
    del expected["why"]
    for phrase in expected.pop("notes_without", ()):
        assert phrase not in " ".join(got["notes"])
    if units := expected.pop("units", None):
        for unit, wanted in zip(got["units"], units, strict=True):
            counts = {each["name"].lower(): each["count"] for each in unit["weapons"]}
            unit["weapons"] = {name: counts.get(name.lower()) for name in wanted.get("weapons", ())}
            assert {field: unit[field] for field in wanted} == wanted
    assert {field: got[field] for field in expected} == expected


@pytest.mark.parametrize(
    "line",
    [
        *(
            "20 Poxwalkers",
            "x20 Poxwalkers",
            "Poxwalkers x 20",
            "Poxwalkers 20x",
            "Poxwalkers (20)",
        ),
        *("Poxwalkers (20 models) - 130", "Poxwalkers [20] 130pts", "Poxwalkers\t20\t130"),
        *("2) 20 poxwalkers, 130 points", "#2 Poxwalkers ×20 = 130", "130 pts 20x Poxwalkers"),
        *("Poxwalkers - 130", "Poxwalkers (130)", "Poxwalkers x20 (130 pts)", "1x20 Poxwalkers"),
        *(
            "Poxwalkers (x20) [130 pts]",
            "Unit 2: 20x Poxwalkers",
            "2 - 20 Poxwalkers",
            "20 Poxwakers",
        ),
    ],
)
def test_ways_to_type_a_unit(read, line):
    reading = read("Death Guard", "Typhus", line)
    assert (sized(reading), reading.unread) == ([("Typhus", 1), ("Poxwalkers", 20)], ())
    assert reading.army.units[1].points == 130


@pytest.mark.parametrize(
    ("line", "models", "points"),
    [
        ("2x Poxwalkers", 10, 65),
        ("Poxwalkers x2 - 130 pts", 10, 65),
        ("2 x 20 Poxwalkers - 260 pts", 20, 130),
        ("2x20 Poxwalkers - 130 pts", 20, 130),
        ("20 Poxwalkers x2", 20, 130),
        ("2 units of 20 Poxwalkers", 20, 130),
        ("2x Poxwalkers - 130 pts each", 20, 130),
        ("10 Poxwalkers\n10 Poxwalkers", 10, 65),
    ],
)
def test_ways_to_type_two_units(read, line, models, points):
    units = read("Death Guard", line).army.units
    assert [(models_in(unit), unit.points) for unit in units] == [(models, points)] * 2


@pytest.mark.parametrize(
    "lines",
    [
        "Death Guard (Flyblown Host)\nTyphus",
        "Death Guard - Flyblown Host\nTyphus",
        "Death Guard, Flyblown Host detachment, 2000 pts\nTyphus",
        "Flyblown Host\nTyphus",
        "Death Guard\nTyphus\nFlyblown Host",
        "Death Guard\nTyphus\nDetachment: Flyblown Host",
    ],
)
def test_ways_to_type_a_detachment(read, lines):
    reading = read(lines)
    army = reading.army
    assert (army.faction, army.edition, army.detachments) == ("Death Guard", 11, ("Flyblown Host",))
    assert (sized(reading), reading.unread) == ([("Typhus", 1)], ())


@pytest.mark.parametrize(
    "lines",
    [
        "Typhus + 20 Poxwalkers",
        "Typhus leading 20 Poxwalkers",
        "Typhus - leads Poxwalkers\n20 Poxwalkers",
    ],
)
def test_ways_to_type_a_leader(read, lines):
    reading = read("Death Guard", lines)
    assert (sized(reading), reading.army.units[0].leads) == ([("Typhus", 1), ("Poxwalkers", 20)], 1)


def test_typed_wargear_goes_to_those_who_may_carry_it(read):
    line = "10 Plague Marines with 2 meltaguns, power fist"
    (unit,) = read("Death Guard", line).army.units
    assert weapons_of(unit) == {"Boltgun": 8, "Meltagun": 2, "Plague knives": 9, "Power fist": 1}
    assert (unit.models[0].name, unit.models[0].weapons[0]) == ("Plague Champion", "Power fist")
    gaunts = read("Tyranids", "20 Termagants with devourers - 120", "10 Termagants: strangleweb")
    first, second = map(weapons_of, gaunts.army.units)
    assert (first["Termagant devourer"], second["Strangleweb"], second["Fleshborer"]) == (20, 1, 9)


def test_a_model_under_its_unit_is_no_second_unit(read):
    lines = "Chaos Spawn (80 pts)", "2x Chaos Spawn", "Plague Marines", "  - 4x Plague Marine"
    assert sized(read("Death Guard", *lines)) == [("Chaos Spawn", 2), ("Plague Marines", 5)]


@pytest.mark.parametrize(
    "lines",
    [
        "1x Dark Apostle (65 pts): Accursed crozius, Bolt pistol",
        "1x Dark Apostle (65 pts)\n1 with Accursed crozius, Bolt pistol",
        "Dark Apostle [65 pts]: Accursed crozius, Bolt pistol\n• 2x Dark Disciple",
        "Dark Apostle",
    ],
)
def test_a_character_keeps_its_companions(read, lines):
    (unit,) = read("Chaos Space Marines", lines).army.units
    assert weapons_of(unit) == {"Accursed crozius": 1, "Bolt pistol": 1, "Close combat weapon": 2}
    assert [row.count for row in unit.models] == [1, 2]


def test_a_mixed_kill_team_keeps_each_models_own_weapons(library, read):
    (unit,) = read("Deathwatch", "10 Fortis Kill Team").army.units
    assert carried(unit.models) == carried(library.datasheet(unit.datasheet).sizes[-1].models)


def test_a_tank_keeps_what_its_options_do_not_replace(read):
    lines = (
        "1x Chaos Predator Annihilator (135 pts): 2 Lascannons",
        "1x Plagueburst Crawler (170 pts): Rothail volley gun",
    )
    predator, crawler = map(weapons_of, read("Death Guard", *lines).army.units)
    assert predator == {"Predator twin lascannon": 1, "Lascannon": 2, "Armoured tracks": 1}
    assert crawler.keys() == {
        "Plagueburst mortar",
        "Entropy cannon",
        "Rothail volley gun",
        "Armoured tracks",
    }


@pytest.mark.parametrize(
    "label", ["Two heavy bolters", "Heavy bolter sponsons", "Pair of heavy bolters"]
)
def test_an_options_label_is_no_weapon(read, label):
    lines = "Chaos Predator Annihilator (135 pts)", f"• {label}", "• 2x Heavy bolter"
    assert weapons_of(read("Death Guard", *lines).army.units[0])["Heavy bolter"] == 2


def test_two_leaders_go_by_their_squads_own_lines(read):
    lines = (
        *("Tallyman (50 pts)", "Leading Plague Marines[1]"),
        *("Icon Bearer (45 pts)", "Leading Plague Marines[2]"),
        *("5x Plague Marines (90 pts)", "Attached to Icon Bearer"),
        *("10x Plague Marines (175 pts)", "Attached to Tallyman"),
    )
    assert [unit.leads for unit in read("Death Guard", *lines).army.units] == [3, 2, None, None]


def test_a_weapon_under_an_old_name_keeps_its_kind(read):
    lines = (
        "Inceptor Squad (120 pts)",
        "• 3x Inceptor",
        "◦ 3x Assault bolters",
        "◦ 3x Close combat weapon",
    )
    reading = read("Space Marines", *lines)
    assert weapons_of(reading.army.units[0]) == {"Assault bolters": 3, "Ceramite fists": 3}
    (doubt,) = (each for each in reading.doubts if each.kind == "wargear")
    assert [label for label, _ in doubt.choices[1:-1]] == ["Ceramite fists"]


def test_a_shield_is_not_taken_for_a_gun(read):
    lines = (
        "Ancient in Terminator Armour (65 pts)",
        "• 1x Thunder hammer",
        "• 1x Terminator Storm Shield",
    )
    reading = read("Space Marines", "Take and Hold", "Strike Force (2000 points)", *lines)
    assert weapons_of(reading.army.units[0]) == {"Thunder hammer": 1}
    assert "Storm bolter" not in [answer for doubt in reading.doubts for _, answer in doubt.choices]


def test_ironbuilt_gives_a_units_totals_and_each_profile_of_a_weapon(read):
    reading = read(
        *("Mine — T'au Empire", "Kauyon (2DP)", "195 / 1500 pts · 2 units"),
        "Commander Farsight [WARLORD] [70 pts]",
        "Weapons: High-intensity plasma rifle, ➤ Dawn Blade - strike, ➤ Dawn Blade - sweep",
        *("── OTHER THINGS ─────", "Crisis Sunforge Battlesuits [125 pts]"),
        *("2x Crisis Sunforge Shas’ui", "1x Crisis Sunforge Shas’vre"),
        *("Weapons: Fusion blaster x6, Battlesuit fists x3", "Wargear: Shield Drone x3"),
        *("Total: 195 pts", "https://ironbuilt.app/?s=example"),
    )
    farsight, suits = reading.army.units
    assert weapons_of(farsight) == {"High-intensity plasma rifle": 1, "Dawn Blade": 1}
    assert {(*row.weapons, *row.wargear) for row in suits.models} == {
        ("Fusion blaster", "Fusion blaster", "Battlesuit fists", "Shield Drone")
    }
    assert (reading.app, reading.army.points_limit, reading.unread) == ("Ironbuilt", 1500, ())


def test_italian_headings(read):
    reading = read(
        *("Prova (220 punti)", "Guardia della Morte", "Flyblown Host (1 Punti Distaccamento)"),
        *("Ricognizione", "Forza d'Attacco (2.000 punti)", "UNITÀ ASSOCIATE", "Unità associata 1"),
        *("Typhus (90 punti)", "• Associato come: Capo", "• Signore della Guerra", "• 1x Lakrimae"),
        *("Poxwalkers (130 punti)", "• Associato come: Guardia del corpo", "• 20x Poxwalker"),
        "ALTRE SCHEDE TECNICHE",
    )
    army = reading.army
    assert (army.size, army.disposition, reading.unread) == ("Strike Force", "Reconnaissance", ())
    assert (army.units[0].leads, army.units[0].warlord, reading.doubts) == (1, True, ())
