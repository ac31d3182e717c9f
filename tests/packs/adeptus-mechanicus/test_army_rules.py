import pytest

from tests.packs.kit import BETTER, PLAIN, WORSE


def under(sketch, imperative, battleline="Squad"):
    table = sketch(
        faction="Adeptus Mechanicus",
        mine=("Squad", "Brutes"),
        keywords={battleline: ["Battleline"]},
    )
    table.use("Doctrina Imperatives", options=[f"{imperative} Imperative"])
    return table


def test_the_protector_imperative_improves_shooting_and_more_so_when_still(sketch):
    table = under(sketch, "Protector")
    assert (table.shots(), table.blows()) == (BETTER, PLAIN)
    table.mark("Squad", "stationary")
    assert table.shots() == pytest.approx(10 * 5 / 6 / 4)


def test_the_protector_imperative_guards_battleline_and_units_near_it(sketch):
    assert under(sketch, "Protector").blows("Horde", "Squad") == WORSE
    table = under(sketch, "Protector", battleline="Brutes")
    assert table.blows("Horde", "Squad") == PLAIN
    table.measure("Squad", "Brutes", 6)
    assert table.blows("Horde", "Squad") == WORSE


def test_the_conqueror_imperative_improves_melee_and_gives_assault(sketch):
    table = under(sketch, "Conqueror", battleline="Brutes")
    table.mark("Squad", "advanced")
    assert (table.shots(), table.blows()) == (PLAIN, BETTER)


def test_the_conqueror_imperative_gives_battleline_ap_for_one_round(sketch):
    table = under(sketch, "Conqueror")
    assert table.shots() == BETTER
    table.go(2, 0, "command")
    assert table.shots() == PLAIN
