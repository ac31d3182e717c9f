import pytest

from models.battle import actions as do
from models.battle.battle import Objective
from tests.packs.covers import covers
from tests.packs.world_eaters import (
    LONE_BERZERKER,
    THEM,
    US,
    battle,
    hold,
    led_by,
)


def test_blood_surge_comes_up_when_shooting_kills_a_berzerker(game):
    t = battle(game, "Khorne Berzerkers")
    t.go(1, 0, "fight")
    t.kill("Berzerkers", 1)
    t.go(1, 1, "shooting")
    t.wound("Berzerkers", 1)
    assert "Blood Surge" not in t.offered()
    t.kill("Berzerkers", 2)
    assert t.offered().count("Blood Surge") == 1
    t.next()
    assert "Blood Surge" not in t.offered()


@covers("Objective Ravaged")
def test_jakhals_secure_an_objective_in_their_own_command_phase(game):
    t = battle(game, "Jakhals")
    hold(t, "Centre")
    t.use("Objective Ravaged", objective="Centre")
    assert t.battle.objectives[0].secured
    t.go(1, 1, "command")
    assert "Objective Ravaged" not in t.offered()


@covers("Beacons of Rage (Aura)")
def test_eightbound_goad_nearby_berzerkers_against_infantry(game):
    t = battle(game, "Khorne Berzerkers", "Eightbound", foes=("Hive Guard", "Carnifexes"))
    t.kill("Berzerkers", 9)
    assert t.mean("Berzerkers", "Hive Guard", "chainblade") == pytest.approx(LONE_BERZERKER)
    t.mark("Berzerkers", "near eightbound")
    assert t.mean("Berzerkers", "Hive Guard", "chainblade") == pytest.approx(
        4 * 5 / 6 * 1 / 3 * 1 / 2
    )
    t.kill("Hive Guard", 2)
    assert t.mean("Berzerkers", "Hive Guard", "chainblade") == pytest.approx(
        4 * 5 / 6 * 1 / 2 * 1 / 2
    )
    assert t.mean("Berzerkers", "Carnifexes", "chainblade") == pytest.approx(
        4 * 2 / 3 * 1 / 6 * 1 / 3
    )
    t.kill("Eightbound")
    assert t.mean("Berzerkers", "Hive Guard", "chainblade") == pytest.approx(LONE_BERZERKER)


def test_eightbound_are_inside_their_own_aura(game):
    t = battle(game, "Eightbound")
    t.kill("Eightbound", 2)
    # Hit on 2+, S8 against T7 on 3+, saved on 5+, D2.
    assert t.mean("Eightbound", "Hive Guard", "chainblades") == pytest.approx(
        5 * 5 / 6 * 2 / 3 * 2 / 3 * 2
    )


def test_goremongers_lope_in_the_enemys_movement_unless_engaged(game):
    t = battle(game, "Goremongers", at=(1, US, "movement"))
    assert "Loping Speed" not in t.offered()
    t.go(1, THEM, "movement")
    assert "Loping Speed" in t.offered()
    t.mark("Goremongers", "engaged")
    assert "Loping Speed" not in t.offered()


@covers("Bloody Fury")
def test_terminators_reroll_shots_at_the_closest_target(game):
    t = battle(game, "Chaos Terminators", at=(1, US, "shooting"))
    t.kill("Terminators", 4)
    # Two shots at BS 4+, S4 against T7, saved on 3+.
    assert t.mean("Terminators", "Hive Guard", "combi-bolter") == pytest.approx(2 * 1 / 2 / 3 / 3)
    t.mark("Terminators", "shooting the closest")
    assert t.mean("Terminators", "Hive Guard", "combi-bolter") == pytest.approx(2 * 3 / 4 / 3 / 3)
    assert t.mean("Terminators", "Hive Guard", "accursed") == pytest.approx(4 * 2 / 3 / 3 * 2 / 3)
    t.next()
    assert not t.has("Terminators", "shooting the closest")


@covers("Bloody Fury")
def test_terminators_reroll_a_charge_only_if_they_commit_to_the_closest(game):
    t = battle(game, "Chaos Terminators", at=(1, US, "charge"))
    assert t.charge("Terminators") == (0, False)
    t.use("Bloody Fury")
    assert t.charge("Terminators") == (0, True)


@covers("Rend and Tear")
def test_exalted_eightbound_tear_monsters_but_not_infantry(game):
    t = battle(game, "Exalted Eightbound", foes=("Hive Guard", "Tyrannofex"))
    t.kill("Exalted", 2)
    # Four attacks on 3+. Anti-Monster wounds on 3+, and Sv 2+ saves on 5+.
    assert t.mean("Exalted", "Tyrannofex", "chainblades") == pytest.approx(4 * (2 / 3) ** 3 * 3)
    assert t.mean("Exalted", "Hive Guard", "chainblades") == pytest.approx(4 * 4 / 9 * 5 / 6 * 2)


@covers("To Slake its Rage")
def test_spawn_charge_after_advancing(game):
    t = battle(game, "Chaos Spawn", at=(1, US, "movement"))
    t.mark("Spawn", "advanced")
    assert not t.mark("Spawn", "charged").warnings


@covers("Blood Surge")
def test_each_unit_surges_once_a_phase_even_for_its_leader(game):
    t = battle(game, "Khorne Berzerkers", led_by(), at=(1, THEM, "shooting"))
    t.do(do.SetWounds("a2", 10, 0))
    assert [use.targets for use in t.battle.waiting] == [("a2",)]
    t.use("Blood Surge")
    t.kill("a2", 1)
    assert "Blood Surge" not in t.offered()
    t.kill("a1", 1)
    assert t.offered().count("Blood Surge") == 1


def test_jakhals_cannot_ravage_an_objective_that_nobody_holds(game):
    t = battle(game, "Jakhals")
    t.do(do.SetObjectives(("Centre",)))
    result = t.use("Objective Ravaged", objective="Centre", warned=True)
    assert result.warnings == ("Centre was held by no one",)


def test_a_leader_does_not_surge_once_his_last_berzerker_is_shot(game):
    army = led_by(), "Khorne Berzerkers"
    t = battle(game, *army, detachment="Berzerker Warband", at=(1, THEM, "shooting"))
    t.kill("a1", 10)
    assert {"Blood Surge", "Berzerker’s Wrath"}.isdisjoint(t.offered())


def test_jakhals_placed_at_one_objective_cannot_ravage_another(game):
    t = battle(game, "Jakhals")
    t.do(do.SetObjectives(("Centre", "Home")))
    t.do(do.ChangeObjective(Objective(name="Centre", holder=US)))
    t.do(do.PlaceAtObjective(t.id("Jakhals"), "Home"))
    (warning,) = t.use("Objective Ravaged", objective="Centre", warned=True).warnings
    assert "Home" in warning
