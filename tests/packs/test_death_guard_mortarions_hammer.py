from functools import partial

import pytest
from msgspec.structs import replace

from models.rules.effect import Effect
from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    BOLTGUNS,
    LONE_OPERATIVE,
    THEM,
    US,
    boltguns,
    lethal,
    pay,
    shot_at,
)
from tests.table import Game, unit

meet = partial(death_guard.meet, detachment="Mortarion's Hammer")
HAULER = "Myphitic Blight-haulers"


@covers("Miasmic Bombardment")
def test_the_bombardment_afflicts_more_units_in_a_bigger_battle_for_the_round(game):
    enemies = ("Hive Guard", "Termagants", "Lictor", "Hormagaunts")
    for size, most in (("Incursion", 1), ("Strike Force", 2), ("Onslaught", 3)):
        table = meet(game, "Typhus", size=size, against=enemies)
        table.use("Miasmic Bombardment", enemies=enemies[:most])
        table.go(1, THEM, "fight")
        assert [name for name in enemies if table.has(name, "afflicted")] == list(enemies[:most])
        table.next()
        assert not table.has("Hive Guard", "afflicted")
        table.use("Miasmic Bombardment", enemies=enemies[: most + 1], warned=True)


@covers("Blighted Land")
def test_blighted_land_afflicts_those_near_it_until_the_next_turn(game):
    table = meet(game, HAULER, at=(1, US, "movement"))
    table.mark("Hive Guard", "on blighted land")
    assert table.stat("Hive Guard", "T") == 7
    pay(table, 2, "Blighted Land", HAULER)
    table.go(1, THEM, "fight")
    assert (table.stat("Hive Guard", "T"), table.stat("Termagants", "T")) == (6, 3)
    table.next()
    assert table.stat("Hive Guard", "T") == 7


@covers("Drawn to Despair")
def test_shots_into_the_enemys_deployment_zone_reroll_hits(game):
    table = meet(game, "Plague Marines", at=(1, US, "shooting"))
    pay(table, 1, "Drawn to Despair", "Plague Marines")
    assert boltguns(table) == BOLTGUNS
    table.mark("Hive Guard", "in its deployment zone")
    assert boltguns(table) == lethal(10, 8 / 9, 1 / 3, 1 / 3, critical=2 / 9)


@covers("Eyestinger Storm")
def test_an_eyestinger_storm_is_the_only_test_that_its_victims_take(game):
    table = meet(game, HAULER, at=(1, THEM, "command"))
    table.kill("Termagants", 6)
    table.mark("Hive Guard", "afflicted")
    table.mark("Termagants", "afflicted")
    pay(table, 1, "Eyestinger Storm", HAULER, enemies=["Hive Guard", "Termagants"])
    assert table.has("Hive Guard", "test due")
    table.test("Termagants", passed=True)
    assert not table.has("Termagants", "test due")


@covers("Font of Filth")
def test_a_vehicle_fires_after_advancing(game):
    table = meet(game, HAULER, at=(1, US, "shooting"))
    table.mark(HAULER, "advanced")
    pay(table, 1, "Font of Filth", HAULER)
    # Three shots, BS 3+, S5 against T7, Sv 3+.
    assert table.mean(HAULER, "Hive Guard", "bile") == lethal(3, 2 / 3, 1 / 3, 1 / 3)


@covers("Stinking Mire")
def test_only_a_charge_into_the_mire_is_shortened(game):
    table = meet(game, HAULER, at=(1, THEM, "charge"))
    pay(table, 1, "Stinking Mire", HAULER)
    table.mark("Hive Guard", "charging into the mire")
    assert (table.charge("Hive Guard")[0], table.charge("Termagants")[0]) == (-2, 0)


@covers("Eye of Affliction")
def test_the_eye_of_affliction_sees_the_afflicted_through_cover(game):
    table = meet(
        game, unit("Plague Marines", leader="Lord of Poxes", enhancement="Eye of Affliction")
    )
    assert boltguns(table, cover=True) == lethal(10, 1 / 2, 1 / 3, 1 / 3)
    table.mark("Hive Guard", "afflicted")
    assert boltguns(table, cover=True) == BOLTGUNS


@covers("Shriekworm Familiar")
def test_the_shriekworm_fires_overwatch_for_nothing(game):
    led = unit("Plague Marines", leader="Lord of Poxes", enhancement="Shriekworm Familiar")
    table = meet(game, led, at=(1, THEM, "movement"))
    pay(table, 0, "Fire Overwatch", "Plague Marines")
    # Only 6s hit, and they are not critical, so none is lethal.
    assert boltguns(table) == pytest.approx(10 * 1 / 6 * 1 / 3 * 1 / 3)


@covers("Tendrilous Emissions")
def test_a_vehicle_guided_by_the_lord_of_virulence_rerolls_wounds_of_one(game):
    table = meet(game, HAULER, unit("Lord of Virulence", enhancement="Tendrilous Emissions"))
    assert table.mean(HAULER, "Hive Guard", "bile") == lethal(3, 2 / 3, 1 / 3, 1 / 3)
    table.mark(HAULER, "guided by tendrils")
    assert table.mean(HAULER, "Hive Guard", "bile") == lethal(3, 2 / 3, 1 / 3 * 7 / 6, 1 / 3)


@covers("Eyestinger Storm")
def test_a_tocsin_forces_no_second_test_after_an_eyestinger_storm(game):
    table = meet(game, HAULER, "Noxious Blightbringer", at=(1, THEM, "command"))
    table.kill("Termagants", 1)
    table.mark("Termagants", "afflicted")
    assert "Tocsin of Misery" in table.offered()
    pay(table, 1, "Eyestinger Storm", HAULER, enemies=["Termagants"])
    assert "Tocsin of Misery" not in table.offered()


def test_the_mire_does_not_add_to_another_penalty_to_charge(game):
    def slowing(rule):
        slow = Effect(to="enemies", charge=-1)
        return replace(rule, effects=(slow,)) if rule.name == "Nurgle’s Gift" else rule

    table = meet(Game(game.library, slowing), "Chaos Rhino", at=(1, THEM, "charge"))
    pay(table, 1, "Stinking Mire", "Rhino")
    assert table.charge("Hive Guard")[0] == -1
    table.mark("Hive Guard", "charging into the mire")
    assert table.charge("Hive Guard")[0] == -2


def test_the_bombardment_spares_enemies_known_to_be_close(game):
    for state in ("engaged", "afflicted"):
        table = meet(game, "Typhus")
        table.mark("Hive Guard", state)
        table.use("Miasmic Bombardment", enemies=["Hive Guard"], warned=True)


@covers("Blighted Land")
def test_a_second_blighted_land_forgets_who_stood_near_the_first(game):
    table = meet(game, HAULER, at=(1, US, "movement"))
    table.use("Blighted Land", HAULER)
    table.mark("Hive Guard", "on blighted land")
    table.go(2, US, "movement")
    table.use("Blighted Land", HAULER)
    assert table.stat("Hive Guard", "T") == 7


@covers("Eyestinger Storm")
def test_an_eyestinger_storm_tests_a_unit_that_has_just_passed_in_the_step(game):
    table = meet(game, HAULER, at=(1, THEM, "command"))
    table.kill("Termagants", 6)
    table.mark("Termagants", "afflicted")
    table.test("Termagants", passed=True)
    pay(table, 1, "Eyestinger Storm", HAULER, enemies=["Termagants"])
    assert table.has("Termagants", "test due")


def test_a_relentless_grind_comes_before_the_vehicles_move_or_charge(game):
    table = meet(game, HAULER)
    for phase, state in (("movement", "stationary"), ("charge", "charged")):
        table.go(1, US, phase)
        assert "Relentless Grind" in table.offered()
        table.mark(HAULER, state)
        assert "Relentless Grind" not in table.offered()


@covers("Tendrilous Emissions")
def test_a_lord_of_virulence_beside_a_living_vehicle_is_shot_only_from_close_by(game):
    lord = "Lord of Virulence"
    for name, switch in ((lord, "near a death guard vehicle"), (HAULER, "guided by tendrils")):
        table = meet(game, HAULER, unit(lord, enhancement="Tendrilous Emissions"))
        assert shot_at(table, lord) == []
        table.mark(name, switch)
        assert (shot_at(table, lord), shot_at(table, HAULER)) == ([LONE_OPERATIVE], [])
        table.kill(HAULER)
        assert shot_at(table, lord) == []


def test_the_tendrils_do_not_hide_their_bearers_bodyguard(game):
    led = unit("Deathshroud Terminators", 0, "Lord of Virulence", "Tendrilous Emissions")
    table = meet(game, HAULER, led)
    table.mark("Deathshroud", "near a death guard vehicle")
    assert shot_at(table, "Deathshroud") == []
    table.kill("Deathshroud", 3)
    assert shot_at(table, "Lord of Virulence") == [LONE_OPERATIVE]
