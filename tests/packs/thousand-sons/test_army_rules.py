import pytest
from msgspec.structs import replace

from tests.packs.kit import PLAIN, US, ability

CABAL = {"faction": "Thousand Sons", "keywords": ["Psyker"], "at": (1, US, "shooting")}
CHARGES = {"Destiny’s Ruin": 5, "Temporal Surge": 6, "Doombolt": 7, "Twist of Fate": 9}
SAFE, DOUBLES = ["No doubles, or not channelled"], ["Channelled, with doubles"]


def cast(table, ritual, roll, options=SAFE, **more):
    if ritual == "Temporal Surge":
        return table.use(ritual, "Squad", "Brutes", options=options, roll=roll, **more)
    return table.use(ritual, "Squad", enemies=["Horde"], options=options, roll=roll, **more)


def cabal(sketch, *written):
    return sketch(*written, mine=("Squad", "Brutes"), **CABAL)


def test_a_ritual_is_manifested_from_its_warp_charge(sketch):
    for ritual, charge in CHARGES.items():
        for roll in (charge - 1, charge):
            table = cabal(sketch)
            cast(table, ritual, roll)
            assert table.has("Squad", "manifested a ritual") == (roll == charge)


def test_doubles_hurt_a_psyker_who_channels(sketch):
    for ritual in CHARGES:
        table = cabal(sketch)
        cast(table, ritual, 4, DOUBLES, answers=[3])
        assert table.models("Squad") == 7


def test_each_psyker_has_one_attempt(sketch):
    two = ability('effect = [{ states = ["two rituals"] }]')
    for first in CHARGES:
        second, third, _ = (each for each in CHARGES if each != first)
        table = cabal(sketch)
        cast(table, first, 4)
        cast(table, second, 4, warned=True)
        table = cabal(sketch, two)
        cast(table, second, 4)
        cast(table, first, 4)
        cast(table, third, 4, warned=True)


def test_each_ritual_is_attempted_once(sketch):
    table = cabal(sketch)
    cast(table, "Doombolt", 4)
    table.use("Doombolt", "Brutes", enemies=["Horde"], options=SAFE, roll=4, warned=True)


def test_a_squad_sorcerer_has_an_attempt_beside_his_leaders(sketch):
    table = sketch(mine=("Squad+Hero",), **CABAL | {"keywords": ["Psyker", "Rubricae"]})
    assert not table.has("Squad", "two rituals")
    unit = table.unit("Squad")
    sorcerer = replace(unit.models[0], name="Aspiring Sorcerer")
    table.put(replace(unit, models=(sorcerer, *unit.models[1:])))
    assert table.has("Squad", "two rituals")


def test_destinys_ruin_and_twist_of_fate_grow_with_the_result(sketch):
    for ritual, roll, mean in (
        ("Destiny’s Ruin", 4, 10 / 8),
        ("Destiny’s Ruin", 9, 10 / 8 * 7 / 6),
        ("Destiny’s Ruin", 10, 10 / 8 * 3 / 2),
        ("Twist of Fate", 11, 10 / 4 * 4 / 6),
        ("Twist of Fate", 12, 10 / 4 * 5 / 6),
    ):
        table = cabal(sketch)
        cast(table, ritual, roll)
        assert table.shots() == pytest.approx(mean)
        table.next()
        assert table.shots() == PLAIN


def test_doombolt_deals_mortal_wounds(sketch):
    for roll, mean in ((6, 0), (10, 2), (11, 5)):
        table = cabal(sketch)
        cast(table, "Doombolt", roll)
        assert table.mean_mortal_wounds("Doombolt") == mean
        assert table.has("Horde", "hit by a psychic attack") == bool(mean)


def test_a_unit_that_surges_cannot_charge(sketch):
    table = cabal(sketch)
    cast(table, "Temporal Surge", 6)
    table.next()
    assert table.has("Brutes", "cannot charge")
    assert not table.has("Squad", "cannot charge")


def test_daemons_need_a_detachment(sketch):
    army = {"faction": "Thousand Sons", "keywords": ["Scintillating Legions"]}
    said = sketch.warnings(units=("Hero",), **army)
    assert said == ("Hero cannot be in this army (Pact of Sorcery).",)
