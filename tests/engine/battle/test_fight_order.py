import pytest

from engine.battle.now.fight_order import fight_order
from tests.packs.kit import THEM, US, Sketch, ability


def melee(library, *written, edition=11):
    """In our Fight phase, Squad is engaged with Horde, and Brutes with Tank."""
    units = {"mine": ("Squad", "Brutes"), "theirs": ("Horde", "Tank")}
    table = Sketch(library)(*written, at=(1, US, "fight"), edition=edition, **units)
    table.engage("Squad", "Horde")
    table.engage("Brutes", "Tank")
    return table


def played_out(table):
    """Who fights, in order, when each player always picks their first unit."""
    names = []
    while order := fight_order(table.rules):
        names.append(table.unit(order.units[0]).name)
        table.mark(order.units[0], "has attacked")
    return names


@pytest.mark.parametrize(
    ("edition", "chargers", "order"),
    [
        (11, (), "Squad Horde Brutes Tank"),
        (11, ("Brutes",), "Brutes Horde Squad Tank"),
        (11, ("Squad", "Brutes"), "Squad Brutes Horde Tank"),
        (10, (), "Horde Squad Tank Brutes"),
        (10, ("Brutes",), "Brutes Horde Squad Tank"),
    ],
)
def test_chargers_fight_first_and_the_players_alternate(library, edition, chargers, order):
    table = melee(library, edition=edition)
    for name in chargers:
        table.mark(name, "charged")
    assert played_out(table) == order.split()


@pytest.mark.parametrize(("edition", "order"), [(11, "Tank Squad Horde"), (10, "Tank Horde Squad")])
def test_who_picks_after_the_last_fights_first_unit(library, edition, order):
    quick = ability('effect = [{ states = ["fights first"] }]', on="Tank")._replace(side=THEM)
    assert played_out(melee(library, quick, edition=edition))[:3] == order.split()


@pytest.mark.parametrize(("edition", "order"), [(11, "Tank Brutes"), (10, "Tank")])
def test_a_unit_whose_opponent_died_still_fights_in_11th(library, edition, order):
    table = melee(library, edition=edition)
    table.engage("Brutes", "Tank", on=False)
    table.engage("Brutes", "Horde")
    table.engage("Squad", "Tank")
    table.kill("Horde", by="Squad", attack="melee")
    assert played_out(table) == order.split()
