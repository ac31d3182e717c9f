from functools import partial

import pytest
from msgspec.structs import replace

from engine.battle.now.suggestions import mortal_odds
from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    BOLTGUNS,
    LARGEST,
    THEM,
    US,
    boltguns,
    change_objective,
    keep_objectives,
    lethal,
    mortal_roll,
    objective,
    pay,
    stand_on,
)
from tests.table import unit

meet = partial(death_guard.meet, detachment="Virulent Vectorium")


@covers("Worldblight")
def test_a_held_objective_is_secured_and_afflicts_enemies_until_it_is_lost(game):
    table = meet(game, "Plague Marines")
    keep_objectives(table, Centre=US, Far=THEM)
    stand_on(table, "Hive Guard", "Centre")
    stand_on(table, "Termagants", "Far")
    assert "Worldblight" in table.offered()
    assert not table.has("Hive Guard", "afflicted")
    table.go(1, THEM, "shooting")
    assert (objective(table, "Centre").secured, objective(table, "Far").secured) == (True, False)
    assert (table.stat("Hive Guard", "T"), table.stat("Termagants", "T")) == (6, 3)
    change_objective(table, "Centre", holder=THEM)
    assert table.stat("Hive Guard", "T") == 7


@covers("Creeping Blight")
def test_creeping_blight_rerolls_shots_at_the_afflicted_for_the_phase(game):
    table = meet(game, "Plague Marines", at=(1, US, "shooting"))
    pay(table, 1, "Creeping Blight", "Plague Marines")
    assert boltguns(table) == BOLTGUNS
    table.mark("Hive Guard", "afflicted")
    # Re-rolled, 3+ hits 8/9 of the time with 2/9 critical, and 5+ wounds 5/9.
    assert boltguns(table) == lethal(10, 8 / 9, 5 / 9, 1 / 3, critical=2 / 9)
    table.next()
    assert boltguns(table) == BOLTGUNS


def test_creeping_blight_is_not_for_vehicles(game):
    table = meet(game, "Myphitic Blight-haulers", at=(1, US, "shooting"))
    assert "Creeping Blight" not in table.offered()


@covers("Disgustingly Resilient")
def test_disgustingly_resilient_takes_one_off_each_shockcannon_hit(game):
    table = meet(game, "Plagueburst Crawler", at=(1, THEM, "shooting"))
    table.kill("Hive Guard", 1)
    # Four shots, BS 3+, Anti-Vehicle 2+, Sv 2+ at AP-1, Damage 3.
    through = 4 * 2 / 3 * 5 / 6 * 1 / 3
    pay(table, 2, "Disgustingly Resilient", "Crawler")
    assert table.mean("Hive Guard", "Crawler", "shockcannon") == pytest.approx(through * 2)
    table.next()
    assert table.mean("Hive Guard", "Crawler", "shockcannon") == pytest.approx(through * 3)


@covers("Leechspore Eruption")
def test_wounded_typhus_drains_an_enemy_to_heal(game):
    table = meet(game, "Typhus")
    assert "Leechspore Eruption" not in table.offered()
    table.wound("Typhus", 4)
    assert mortal_roll(table, "Leechspore Eruption", "Typhus", enemy="Hive Guard")[0] == 4
    pay(table, 1, "Leechspore Eruption", "Typhus", enemies=["Hive Guard"], answers=[2, 2])
    assert (table.wounds("Hive Guard"), table.wounds("Typhus")) == (10, 4)


@covers("Overwhelming Generosity")
def test_any_unit_rerolls_its_number_of_shots_at_the_chosen_enemy(game):
    table = meet(
        game,
        "Typhus",
        "Deathshroud Terminators",
        against=("Hive Guard", unit("Termagants", LARGEST)),
        at=(1, US, "shooting"),
    )
    pay(table, 1, "Overwhelming Generosity", "Typhus", enemies=["Termagants"])
    table.kill("Deathshroud", 1)
    # Two D6 gauntlets: 4.25 shots each when 1-3 is re-rolled. Both targets are wounded on 4+.
    assert table.mean("Deathshroud", "Termagants", "gauntlet") == pytest.approx(
        2 * 4.25 * 1 / 2 * 2 / 3
    )
    assert table.mean("Deathshroud", "Hive Guard", "gauntlet") == pytest.approx(
        2 * 3.5 * 1 / 2 * 1 / 3
    )


@covers("Plaguesurge")
def test_plaguesurge_widens_contagion_range_until_the_next_command_phase(game):
    table = meet(game, unit("Typhus", warlord=True), at=(3, US, "command"))
    pay(table, 2, "Plaguesurge", "Typhus")
    table.go(3, THEM, "fight")
    assert table.value("Contagion Range") == 12
    table.next()
    assert table.value("Contagion Range") == 9


def test_plaguesurge_needs_the_warlord(game):
    assert "Plaguesurge" not in meet(game, "Typhus").offered()


@covers("Putrid Detonation")
def test_a_detonated_blight_hauler_afflicts_those_that_it_wounds(game):
    table = meet(game, "Myphitic Blight-haulers", "Plague Marines", at=(1, THEM, "shooting"))
    table.kill("Plague Marines")
    assert "Putrid Detonation" not in table.offered()
    table.kill("Blight-haulers")
    pay(table, 1, "Putrid Detonation", enemies=["Hive Guard"])
    table.use("Deadly Demise D3", enemies=["Hive Guard"], answers=[2])
    assert (table.stat("Hive Guard", "T"), table.wounds("Hive Guard")) == (6, 10)
    table.go(2, US, "command")
    assert table.stat("Hive Guard", "T") == 7


@covers("Putrid Detonation")
def test_only_the_detonated_one_of_two_blight_haulers_explodes_with_no_roll(game):
    table = meet(game, unit("Myphitic Blight-haulers", LARGEST), at=(1, THEM, "shooting"))

    def blast():
        demise = next(w for w in table.battle.waiting if "Demise" in table.rules.title(w.ref))
        ((_, odds),) = mortal_odds(table.rules, replace(demise, enemies=(table.id("Hive Guard"),)))
        return odds.mean_damage

    table.kill("Blight-haulers", 1)
    pay(table, 1, "Putrid Detonation", enemies=["Hive Guard"])
    assert blast() == pytest.approx(2)
    table.use("Deadly Demise D3", enemies=["Hive Guard"], answers=[2])
    table.kill("Blight-haulers", 1)
    assert blast() == pytest.approx(2 / 6)
    assert table.has("Hive Guard", "afflicted")


@covers("Putrid Detonation")
def test_a_wreck_cannot_be_detonated_in_a_later_phase(game):
    table = meet(game, "Chaos Rhino", "Plague Marines", at=(1, THEM, "shooting"))
    table.kill("Rhino")
    assert "Putrid Detonation" in table.offered()
    table.next()
    assert "Putrid Detonation" not in table.offered()


@covers("Arch Contaminator")
def test_an_arch_contaminators_unit_rerolls_wounds_on_its_own_objective(game):
    table = meet(game, unit("Plague Marines", leader="Tallyman", enhancement="Arch Contaminator"))
    keep_objectives(table, Centre=US, Far=THEM)
    rerolled = lethal(10, 2 / 3, 5 / 9, 1 / 3)
    stand_on(table, "Plague Marines", "Far")
    assert boltguns(table) == BOLTGUNS
    stand_on(table, "Plague Marines", "Centre")
    assert boltguns(table) == rerolled
    stand_on(table, "Plague Marines", "")
    table.mark("Plague Marines", "holding an objective")
    assert boltguns(table) == rerolled


@covers("Daemon Weapon of Nurgle")
def test_a_daemon_weapon_is_critical_on_fives(game):
    table = meet(game, unit("Lord of Contagion", enhancement="Daemon Weapon of Nurgle"))
    # Ten attacks, WS 2+, S6 against T7, Sv 3+ at AP-1.
    assert table.mean("Lord", "Hive Guard", "sweep") == lethal(10, 5 / 6, 1 / 3, 1 / 2, 1 / 3)


@covers("Furnace of Plagues")
def test_the_furnace_of_plagues_stokes_only_its_bearers_melee_weapons(game):
    table = meet(game, unit("Plague Marines", leader="Tallyman", enhancement="Furnace of Plagues"))
    # Printed: A4 S4; plague knives A3 S4; plasma pistol A1 S7.
    lines = [table.weapon("Tallyman", n) for n in ("close combat", "knives", "plasma pistol")]
    assert [(line.A, line.S) for line in lines] == [("5", 5), ("3", 4), ("1", 7)]
    assert ["Devastating Wounds" in line.abilities for line in lines] == [True, False, False]


@covers("Revolting Regeneration")
def test_revolting_regeneration_is_for_the_bearer_alone(game):
    led = unit("Plague Marines", leader="Tallyman", enhancement="Revolting Regeneration")
    table = meet(game, led)
    assert [table.stat("Tallyman", "FNP", model) for model in (0, 5)] == [None, 5]


def test_a_daemon_prince_pays_for_the_detonation_of_a_wreck(game):
    table = meet(game, "Daemon Prince of Nurgle", "Chaos Rhino", at=(1, THEM, "shooting"))
    table.kill("Rhino")
    table.use("Fevered Strategist", "Rhino")
    pay(table, 0, "Putrid Detonation")


def test_shocked_marines_blight_no_objective(game):
    table = meet(game, "Plague Marines", "Poxwalkers")
    keep_objectives(table, Centre=US, Home=US)
    stand_on(table, "Plague Marines", "Centre")
    stand_on(table, "Poxwalkers", "Home")
    table.mark("Plague Marines", "battle-shocked")
    table.next()
    assert (objective(table, "Centre").secured, objective(table, "Home").secured) == (False, True)


def test_a_malignifier_has_no_objective_control_and_blights_no_objective_alone(game):
    table = meet(game, "Miasmic Malignifier", "Plague Marines")
    keep_objectives(table, Home=US, Centre=US)
    stand_on(table, "Malignifier", "Home")
    stand_on(table, "Plague Marines", "Centre")
    assert table.stat("Malignifier", "OC") == 0
    table.next()
    assert (objective(table, "Home").secured, objective(table, "Centre").secured) == (False, True)
