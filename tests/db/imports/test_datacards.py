import json

import pytest

from db.imports.reader import read_files
from models.base import InputError
from models.library.datasheet import LaterPrice
from tests.moles import book, card, datacards, weapon


def sheet_of(**fields):
    (record,) = read_files({"moles.json": datacards(cards=[card(**fields)]).encode()}).sheets
    return record.sheet


def carried(size):
    return [(row.count, row.name, *row.weapons) for row in size.models]


def test_prices_leave_out_other_armies_and_add_the_surcharge():
    points = [
        {"cost": "55", "models": "5"},
        {"cost": "50", "models": "5"},
        {"cost": "20", "models": "5", "keyword": "Allies"},
    ]
    text = datacards(
        cards=[card(additionalCost={"cost": "10", "afterSelections": 2}) | {"points": points}]
    )
    (size,) = read_files({"moles.json": text.encode()}).sheets[0].sheet.sizes
    assert (size.points, size.later) == (50, (LaterPrice(copy=3, points=60),))


@pytest.mark.parametrize(
    ("composition", "loadout", "ten"),
    [
        (
            ["1 Foreman", "4-9 Diggers"],
            "The Foreman is equipped with: pick. Every other model is equipped with: spade.",
            [(1, "Foreman", "Pick"), (9, "Digger", "Spade")],
        ),
        (
            ["1 Foreman and 4 Diggers", "OR", "2 Foremen and 8 Diggers"],
            "The Foreman and every Digger is equipped with: 2 picks; spade.",
            [(2, "Foreman", "Pick", "Pick", "Spade"), (8, "Digger", "Pick", "Pick", "Spade")],
        ),
        (
            ["10 MODELS MAXIMUM", "5-10 Diggers", "0-4 Diggers with picks"],
            "Every Digger is equipped with: spade. Every Digger with pick is equipped with: pick.",
            [(10, "Digger", "Spade")],
        ),
        (
            ["5-10 Diggers"],
            "For every 5 models in the unit, one Digger is equipped with: pick. "
            "Every other model is equipped with: spade.",
            [(2, "Digger", "Pick"), (8, "Digger", "Spade")],
        ),
    ],
)
def test_default_wargear_follows_the_loadout(composition, loadout, ten):
    weapons = [{"profiles": [weapon("Spade")]}, {"profiles": [weapon("Pick")]}]
    sheet = sheet_of(composition=composition, loadout=loadout, meleeWeapons=weapons)
    assert carried(sheet.sizes[1]) == ten


def test_a_weapon_that_shoots_and_stabs_is_one_weapon():
    sheet = sheet_of(rangedWeapons=[{"profiles": [weapon("Spades", '12"')]}])
    assert [(line.name, line.range) for line in sheet.weapons[0].profiles] == [
        ("Ranged", 12),
        ("Melee", "melee"),
    ]


def test_a_weapon_with_a_rolled_strength_has_its_average_and_says_so():
    sheet = sheet_of(rangedWeapons=[{"profiles": [weapon("Zapper", '12"', strength="2D6")]}])
    (line,) = sheet.weapons[0].profiles
    assert (line.S, line.abilities, sheet.gaps) == (7, ("Strength 2D6",), ())


def test_a_faulty_datasheet_or_weapon_costs_no_other():
    armed = card(rangedWeapons=[{"profiles": [{"name": "Torn page", "range": '12"'}]}])
    data = read_files(
        {"m.json": datacards(cards=[card("Bad", stats=[{"t": "4"}]), armed]).encode()}
    )
    assert [w.name for each in data.sheets for w in each.sheet.weapons] == ["Spades"]
    assert 'datasheet "Bad": stats[0]: "sv" is missing' in data.notes[0]
    assert "Torn page is left out" in data.notes[1]


def test_bodyguards_are_read_from_the_leader_section():
    leader = "It can join:  ■ **DIGGERS** ■ **DEEP DIGGERS**  *It may join even a led unit.*"
    assert sheet_of(leader=leader).leads == ("Deep Diggers", "Diggers")


@pytest.mark.parametrize(
    ("info", "saves"),
    [
        ("", (6, None, None)),
        ("*Against ranged attacks only*", (None, None, 6)),
        ("*4+ against melee attacks only*", (6, 4, None)),
    ],
)
def test_conditional_invulnerable_saves(info, saves):
    (line,) = sheet_of(abilities={"invul": {"value": "6+", "info": info}}).profiles
    assert (line.InSv, line.InSv_melee, line.InSv_ranged) == saves


def test_a_numbered_aside_in_the_core_rules_is_an_article_of_its_own():
    aside = {"type": "accordion", "title": "1.2.1 - Loose Soil", "text": "It crumbles."}
    container = {"title": "[DIGGING]", "subTitle": "01.02", "components": [{"text": "Dig."}, aside]}
    text = book(
        "coreRules", name="Core Rules", sections=[{"name": "01. Soil", "containers": [container]}]
    )
    found = [each.article for each in read_files({"core.json": text.encode()}).articles]
    assert [(each.number, each.name, each.wording.text) for each in found] == [
        ("01.02", "Digging", "Dig."),
        ("01.02.01", "Loose Soil", "It crumbles."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_the_same_however_it_was_saved(encoding):
    saved = json.dumps(json.loads(datacards()), sort_keys=True, indent=2).replace("\n", "\r\n")
    assert read_files({"m.json": saved.encode(encoding)}) == read_files(
        {"m.json": datacards().encode()}
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '{\n"name": "Moles",\n"datasheets": [',
            r"m\.json: line 3, column 16: the file is cut short",
        ),
        ("id|name|\n", r"m\.json: line 1, column 1: not JSON"),
        (datacards(stratagems=[{"name": "Free"}]), r'stratagems\[0\]: "cost" is missing'),
        (datacards(source="aos"), "the edition is unknown"),
        (datacards(date=""), r"m\.json: updated: no date"),
        ("[" * 100_000, "nested too deeply"),
        ('{"datasheets": "\\ud800"}', "half of a character"),
        ('{"roster": {}}', "neither Game Datacards JSON nor"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_files({"m.json": text.encode()})
