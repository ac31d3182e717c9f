from functools import partial

import pytest

from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    THEM,
    US,
    pay,
)
from tests.table import unit

meet = partial(death_guard.meet, detachment="Shamblerot Vectorium")


@covers("Numberless Horde")
def test_more_poxwalkers_shamble_in_for_more_rounds_in_a_bigger_battle(game):
    for size, totals in (
        ("Incursion", [0, 1, 2, 2, 2]),
        ("Strike Force", [0, 1, 2, 3, 3]),
        ("Onslaught", [0, 1, 2, 3, 4]),
    ):
        table = meet(game, "Typhus", size=size)
        for battle_round, total in enumerate(totals, start=1):
            table.go(battle_round, US, "movement")
            _, *added = table.battle.army(US)
            assert [(len(u.models), u.location) for u in added] == [(10, "reserves")] * total
        assert table.has(added[0].id, "BATTLELINE")


@covers("Gnawing Hunger")
def test_hungry_poxwalkers_are_faster_and_stronger_for_the_turn(game):
    table = meet(game, "Poxwalkers")

    def line():
        weapon = table.weapon("Poxwalkers", "improvised")
        return table.stat("Poxwalkers", "M"), weapon.A, weapon.S

    pay(table, 1, "Gnawing Hunger", "Poxwalkers")
    table.go(1, US, "fight")
    assert line() == (6, "3", 4)
    table.next()
    assert line() == (5, "2", 3)


@covers("Grip of the Walking Pox")
def test_dying_poxwalkers_drag_their_killers_down_and_rise_again(game):
    table = meet(game, "Poxwalkers", at=(1, THEM, "fight"))
    pay(table, 1, "Grip of the Walking Pox", "Poxwalkers")
    table.kill("Poxwalkers", 6, by="Termagants")
    pay(table, 0, "Grip of the Walking Pox", enemies=["Termagants"], answers=[2])
    assert table.models("Termagants") == 8
    table.use("Curse of the Walking Pox", answers=[2])
    assert table.models("Poxwalkers") == 6
    table.kill("Poxwalkers", 1, by="Hive Guard")
    assert "Grip of the Walking Pox" not in table.offered()


def test_the_grip_holds_though_the_last_poxwalker_dies(game):
    table = meet(game, "Poxwalkers", at=(1, THEM, "fight"))
    table.use("Grip of the Walking Pox", "Poxwalkers")
    table.kill("Poxwalkers", by="Termagants")
    table.use("Grip of the Walking Pox", enemies=["Termagants"], answers=[3])
    assert table.models("Termagants") == 7


def test_poxwalkers_in_reserves_can_be_made_hungry_before_they_arrive(game):
    table = meet(game, "Typhus", at=(2, US, "command"))
    pay(table, 1, "Gnawing Hunger", "Poxwalkers")
    table.move("Poxwalkers", "battlefield")
    assert table.stat("Poxwalkers", "M") == 5 + 1


def test_a_shambling_wall_is_named_as_left_out_of_the_odds(game):
    table = meet(game, "Typhus", "Poxwalkers", at=(1, THEM, "shooting"))
    pay(table, 1, "Shambling Wall", "Typhus", "Poxwalkers")
    for target, left_out in (("Typhus", True), ("Poxwalkers", False)):
        scenario = table.scenario("Termagants", target, "fleshborer")
        assert ("Shambling Wall" in scenario.not_counted) == left_out


@covers("Shock and Horror")
def test_a_charge_tests_every_engaged_enemy_at_minus_one(game):
    table = meet(game, "Typhus", at=(1, US, "charge"))
    assert "Shock and Horror" not in table.offered()
    table.mark("Typhus", "charged")
    pay(table, 1, "Shock and Horror", "Typhus", enemies=["Hive Guard", "Termagants"])
    # Ld 8+ at -1 needs 9 on 2D6.
    assert table.test_odds("Hive Guard").chance == pytest.approx(10 / 36)
    assert table.test_odds("Termagants").chance == pytest.approx(10 / 36)


@covers("Smeared with Filth")
def test_the_unit_that_cuts_down_the_last_poxwalker_is_afflicted_for_good(game):
    table = meet(game, "Poxwalkers", at=(1, THEM, "fight"))
    table.kill("Poxwalkers", by="Hive Guard")
    pay(table, 1, "Smeared with Filth", enemies=["Hive Guard"])
    table.go(3, US, "command")
    assert table.stat("Hive Guard", "T") == 6


def test_poxwalkers_that_are_shot_smear_no_one(game):
    table = meet(game, "Poxwalkers", at=(1, THEM, "shooting"))
    table.kill("Poxwalkers", by="Hive Guard")
    assert "Smeared with Filth" not in table.offered()


@covers("Sorrowsyphon")
def test_the_sorrowsyphon_needs_poxwalkers_to_feed_plague_wind(game):
    for bodyguard, damage in (("Poxwalkers", "D3+1"), ("Plague Marines", "D3")):
        led = unit(bodyguard, leader="Malignant Plaguecaster", enhancement="Sorrowsyphon")
        table = meet(game, led)
        assert damage == table.weapon("Plaguecaster", "plague wind").D
        assert table.weapon("Plaguecaster", "staff").D == "D3"


@covers("Sorrowsyphon")
def test_the_sorrowsyphon_kills_the_poxwalkers_that_feed_it(game):
    # With one Poxwalker left, a 3 does not take the Plaguecaster too.
    for bodyguard, dead, left in (
        ("Poxwalkers", 0, 8),
        ("Poxwalkers", 9, 1),
        ("Plague Marines", 0, 3),
    ):
        led = unit(bodyguard, leader="Malignant Plaguecaster", enhancement="Sorrowsyphon")
        table = meet(game, led, at=(1, US, "shooting"))
        table.kill(bodyguard, dead)
        table.use("Sorrowsyphon", answers=[3])
        assert table.models(bodyguard) == left


@covers("Talisman of Burgeoning")
def test_the_talisman_toughens_the_poxwalkers_and_not_their_leader(game):
    led = unit("Poxwalkers", leader="Malignant Plaguecaster", enhancement="Talisman of Burgeoning")
    table = meet(game, led)
    assert [table.stat("Poxwalkers", "T", model) for model in (0, 10)] == [5, 6]


@covers("Witherbone Pipes")
def test_the_pipes_steady_poxwalkers_and_no_other_bodyguard(game):
    # The Blightbringer's Ld 6+ is the unit's best. Poxwalkers have OC 1, Plague Marines 2.
    for bodyguard, chance in (("Poxwalkers", 30 / 36), ("Plague Marines", 26 / 36)):
        led = unit(bodyguard, leader="Noxious Blightbringer", enhancement="Witherbone Pipes")
        table = meet(game, led)
        assert table.stat(bodyguard, "OC") == 2
        assert table.test_odds(bodyguard).chance == pytest.approx(chance)


@covers("Sorrowsyphon")
def test_the_sorrowsyphon_feeds_in_overwatch_too(game):
    led = unit("Poxwalkers", leader="Malignant Plaguecaster", enhancement="Sorrowsyphon")
    table = meet(game, led, at=(1, THEM, "movement"))
    assert "Sorrowsyphon" not in table.offered()
    pay(table, 1, "Fire Overwatch", "Poxwalkers")
    table.use("Sorrowsyphon", answers=[3])
    assert table.models("Poxwalkers") == 8


@covers("Sorrowsyphon", "Lord of the Death Guard")
def test_the_sorrowsyphon_feeds_when_mortarion_has_its_unit_shoot_back(game):
    led = unit("Poxwalkers", leader="Malignant Plaguecaster", enhancement="Sorrowsyphon")
    table = meet(game, led, "Mortarion", at=(1, THEM, "shooting"))
    assert "Sorrowsyphon" not in table.offered()
    table.use("Lord of the Death Guard", "Poxwalkers", options=["Inflamed Reprisal"])
    table.use("Sorrowsyphon", answers=[3])
    assert table.models("Poxwalkers") == 8


def test_the_grip_lasts_for_all_of_one_attackers_weapons(game):
    grip = "Grip of the Walking Pox"
    table = meet(game, "Poxwalkers", at=(1, THEM, "fight"))
    table.use(grip, "Poxwalkers")
    table.kill("Poxwalkers", 0, by="Termagants", attack="melee")
    table.kill("Poxwalkers", 3, by="Termagants", attack="melee")
    table.use(grip, enemies=["Termagants"], answers=[1])
    assert table.models("Termagants") == 9
    table.kill("Poxwalkers", 1, by="Hive Guard", attack="melee")
    assert grip not in table.offered()
