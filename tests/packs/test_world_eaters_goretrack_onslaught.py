import pytest

from tests.packs.covers import covers
from tests.packs.world_eaters import (
    THEM,
    US,
    battle,
    led_by,
    pay,
)


def meet(game, *units, **more):
    return battle(game, *units, detachment="Goretrack Onslaught", cp=5, **more)


def aboard(game, passengers="Khorne Berzerkers", **more):
    t = meet(game, passengers, "Chaos Rhino", **more)
    t.move(t.battle.army(US)[0].id, "embarked", "Rhino")
    return t


@covers("Rush to the Fray")
def test_a_unit_that_disembarks_charges_further_and_harder_that_turn(game):
    t = aboard(game, led_by("Murderous Onslaught"), at=(1, US, "movement"))
    assert (t.charge("Berzerkers"), t.notes("Berzerkers").count("Murderous Onslaught")) == (
        (0, False),
        0,
    )
    t.move("Berzerkers", "battlefield")
    assert t.charge("Berzerkers") == (1, False)
    assert t.weapon("Berzerkers", "chainblade").abilities == ("Lance",)
    assert "Murderous Onslaught" in t.notes("Berzerkers")
    t.go(1, THEM, "command")
    assert not t.weapon("Berzerkers", "chainblade").abilities


@covers("Infernal Infusion")
def test_an_infusion_makes_the_whole_unit_fight_first_once(game):
    t = meet(game, led_by("Infernal Infusion"), at=(1, THEM, "fight"))
    t.use("Infernal Infusion")
    assert t.has("Berzerkers", "fights first")
    t.go(2, US, "fight")
    assert not t.has("Berzerkers", "fights first")
    assert "Infernal Infusion" not in t.offered()


@covers("Unleash Hell")
def test_a_passenger_has_his_rhino_suppress_a_unit_until_his_next_turn(game):
    t = aboard(game, led_by("Unleash Hell"), foes=("Termagants",), at=(1, US, "shooting"))
    t.use("Unleash Hell", enemies=["Termagants"])
    t.go(1, THEM, "fight")
    # Ten shots; S5 wounds T9 on 5+, saved on 3+.
    assert t.mean("Termagants", "Rhino", "fleshborer") == pytest.approx(10 * 1 / 3 / 3 / 3)
    t.next()
    assert t.mean("Termagants", "Rhino", "fleshborer") == pytest.approx(10 * 1 / 2 / 3 / 3)


@covers("Aggressive Disembarkation")
def test_an_aggressive_disembarkation_counts_as_disembarking(game):
    t = aboard(game, "Jakhals", at=(1, US, "movement"))
    pay(t, 1, "Aggressive Disembarkation", "Rhino", "Jakhals")
    assert (t.has("Jakhals", "on the battlefield"), t.charge("Jakhals")) == (True, (1, False))


@covers("Endless Pursuit of Violence")
def test_infantry_embark_again_as_either_fight_phase_ends(game):
    t = meet(game, "Khorne Berzerkers", "Chaos Rhino", at=(1, THEM, "fight"))
    pay(t, 1, "Endless Pursuit of Violence", "Berzerkers", "Rhino")
    assert t.unit("Berzerkers").transport == t.id("Rhino")


@covers("Fury Unleashed")
def test_berzerkers_burst_from_a_rhino_which_then_cannot_also_advance(game):
    t = aboard(game, at=(1, THEM, "shooting"))
    assert "Unrelenting Advance" in t.offered()
    pay(t, 1, "Fury Unleashed", "Rhino", "Berzerkers")
    assert t.has("Berzerkers", "on the battlefield")
    assert "Unrelenting Advance" not in t.offered()


@covers("Murderous Onslaught")
def test_a_murderous_onslaught_is_safe_from_overwatch_in_the_turn_it_disembarks(game):
    t = aboard(game, led_by("Murderous Onslaught"), at=(1, US, "movement"))
    t.move("Berzerkers", "battlefield")
    assert t.has("Berzerkers", "cannot be overwatched")
    t.go(2, US, "movement")
    assert not t.has("Berzerkers", "cannot be overwatched")


@covers("Fury Unleashed")
def test_unleashed_berzerkers_do_not_surge_again_that_phase(game):
    t = aboard(game, at=(1, THEM, "shooting"))
    pay(t, 1, "Fury Unleashed", "Rhino", "Berzerkers")
    t.kill("Berzerkers", 1)
    assert "Blood Surge" not in t.offered()


def test_a_rhino_that_has_had_its_move_or_is_engaged_gets_no_other(game):
    before_moving = {"Aggressive Disembarkation", "Full-throttle Assault", "Smash Through"}
    t = aboard(game, at=(1, US, "movement"))
    assert before_moving <= set(t.offered())
    t.mark("Rhino", "stationary", "engaged")
    assert before_moving.isdisjoint(t.offered())
    t.go(1, THEM, "shooting")
    assert "Unrelenting Advance" not in t.offered()


def test_infantry_cannot_embark_again_in_the_turn_that_they_disembarked(game):
    pursuit = "Endless Pursuit of Violence"
    t = aboard(game, at=(1, US, "movement"))
    t.move("Berzerkers", "battlefield")
    t.go(1, US, "fight")
    assert pursuit not in t.offered()
    t.go(1, THEM, "fight")
    assert pursuit in t.offered()


def test_a_rhino_full_of_jakhals_has_no_fury_to_unleash(game):
    assert "Fury Unleashed" not in aboard(game, "Jakhals", at=(1, THEM, "shooting")).offered()


def test_a_rhino_scouts_only_with_the_bearer_aboard(game):
    bearer = led_by("Aggressive Deployment")
    assert "Aggressive Deployment" not in meet(game, bearer, "Chaos Rhino").offered()
    assert "Aggressive Deployment" in aboard(game, bearer).offered()


def test_a_bearer_in_a_land_raider_sends_no_rhino_scouting(game):
    t = meet(game, led_by("Aggressive Deployment"), "Jakhals", "Chaos Rhino", "Chaos Land Raider")
    t.move("Jakhals", "embarked", "Rhino")
    t.move("Berzerkers", "embarked", "Land Raider")
    assert "Aggressive Deployment" not in t.offered()


def test_a_passenger_unleashes_only_his_own_transport_and_only_if_it_can_shoot(game):
    t = meet(game, led_by("Unleash Hell"), "Chaos Rhino", "Forgefiend", at=(1, US, "movement"))
    t.move("Berzerkers", "embarked", "Rhino")
    t.mark("Rhino", "fell back")
    t.next()
    assert "Unleash Hell" not in t.offered()
    t.go(2, US, "shooting")
    t.use("Unleash Hell", "Rhino", enemies=["Hive Guard"])
    t.go(3, US, "shooting")
    t.use("Unleash Hell", "Forgefiend", enemies=["Hive Guard"], warned=True)
    t.move("Berzerkers", "battlefield")
    t.go(4, US, "shooting")
    t.use("Unleash Hell", "Forgefiend", enemies=["Hive Guard"])


def test_an_infusion_taken_aboard_outlasts_the_wreck_of_the_rhino(game):
    t = aboard(game, led_by("Infernal Infusion"), at=(1, THEM, "fight"))
    t.use("Infernal Infusion")
    t.kill("Rhino")
    assert t.has("Berzerkers", "on the battlefield")
    assert t.has("Berzerkers", "fights first")
