"""20.03: unless a rule says otherwise, reserves arrive from the second battle round."""

import pytest

from tests.packs.covers import covers
from tests.table import unit


def held_back(game, faction, entry, name, detachment=None, edition=11):
    mine = game.army(faction, entry, detachment=detachment, edition=edition)
    table = game.table(mine, game.army("Tyranids", "Termagants", edition=edition), cp=2)
    table.move(name, "reserves")
    return table


def arrive(table, name):
    warnings = table.move(name, "battlefield").warnings
    assert table.has(name, "on the battlefield")
    return list(warnings)


@pytest.mark.parametrize(
    ("edition", "battle_round", "phase", "warned"),
    [
        (11, 1, "command", False),
        (11, 1, "movement", True),
        (11, 2, "movement", False),
        (10, 1, "movement", False),
    ],
)
def test_only_an_arrival_in_round_one_is_warned_of(game, edition, battle_round, phase, warned):
    table = held_back(game, "Tyranids", "Hive Guard", "Hive Guard", edition=edition)
    if phase != "command":
        table.go(battle_round, 0, phase)
    warning = "Hive Guard may not arrive before round 2, unless a rule allows it"
    assert arrive(table, "Hive Guard") == [warning] * warned


def warnings_in_round_one(game, faction, entry, name, detachment=None):
    table = held_back(game, faction, entry, name, detachment)
    table.go(1, 0, "movement")
    return len(arrive(table, name))


@covers("Aerial Seeding")
def test_a_tyrannocyte_may_land_in_round_one(game):
    assert warnings_in_round_one(game, "Tyranids", "Tyrannocyte", "Tyrannocyte") == 0


@covers("Vanguard Intellect")
def test_only_the_trygon_with_a_vanguard_intellect_comes_early(game):
    for enhancement, warnings in (("Vanguard Intellect", 0), (None, 1)):
        trygon, detachment = unit("Trygon", enhancement=enhancement), "Subterranean Assault"
        assert warnings_in_round_one(game, "Tyranids", trygon, "Trygon", detachment) == warnings


@covers("Lord of the Walking Pox")
def test_the_lord_of_the_walking_pox_comes_early_only_with_poxwalkers(game):
    lord, pox = "Noxious Blightbringer", "Lord of the Walking Pox"
    led, alone = unit("Poxwalkers", leader=lord, enhancement=pox), unit(lord, enhancement=pox)
    for entry, warnings in ((led, 0), (alone, 1)):
        found = warnings_in_round_one(game, "Death Guard", entry, lord, "Shamblerot Vectorium")
        assert found == warnings


@covers("Seeded Broods")
def test_seeded_broods_makes_round_one_count_as_round_two(game):
    table = held_back(game, "Tyranids", "Lictor", "Lictor", "Vanguard Onslaught")
    table.go(1, 0, "movement")
    table.use("Seeded Broods", "Lictor")
    assert arrive(table, "Lictor") == []
