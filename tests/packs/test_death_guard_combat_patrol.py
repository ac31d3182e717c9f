"""The Maggot Lords."""

import pytest

from tests.packs.covers import covers
from tests.packs.death_guard import THEM, US, lethal, meet, pay
from tests.packs.raid import embark, forced_tests
from tests.table import unit

DEATHSHROUD = "Maggot Lords Deathshroud Terminators"
MARINES = "Maggot Lords Plague Marines"
TALLYMAN = "Septimol Fulg, Maggot Lords Tallyman"
SHOLGOR = "Sholgor the Putrid"


def patrol(game, *units, at=None):
    return meet(
        game, *units, detachment="Maggot Lords", mode="combat patrol", size="Combat Patrol", at=at
    )


def test_the_deathshroud_have_their_invulnerable_save_their_sweep_and_their_leader(game):
    table = patrol(game, unit(DEATHSHROUD, leader=SHOLGOR))
    assert table.stat("Deathshroud", "InSv") == 4
    assert [table.weapon("Deathshroud", name).A for name in ("strike", "sweep")] == ["4", "8"]
    assert table.battle.datasheet(table.unit("Deathshroud"), 1).leads == (DEATHSHROUD,)


@covers("Obstinate Resistance")
def test_engaged_deathshroud_hold_ground_harder(game):
    table = patrol(game, DEATHSHROUD)
    assert table.stat(DEATHSHROUD, "OC") == 1
    table.mark(DEATHSHROUD, "engaged")
    assert table.stat(DEATHSHROUD, "OC") == 2


@covers("Infused with the Blessings of Nurgle")
def test_the_patrols_marines_afflict_what_they_shoot(game):
    table = patrol(game, MARINES, at=(1, US, "shooting"))
    table.use("Infused with the Blessings of Nurgle", enemies=["Hive Guard"])
    assert table.stat("Hive Guard", "T") == 6


@covers("Malicious Calculations", "Sevenfold Chant")
def test_septimol_ignores_cover_on_his_own_and_chants_for_cp(game):
    table = patrol(game, TALLYMAN)
    # One S7 AP-2 shot at T3 and Sv 5+.
    assert table.mean(TALLYMAN, "Termagants", "standard", cover=True) == pytest.approx(
        2 / 3 * 5 / 6
    )
    table.use("Sevenfold Chant")
    assert table.counter("CP") == 6


@covers("Sickening Horror")
def test_sickening_horror_needs_an_engaged_unit(game):
    table = patrol(game, MARINES, at=(1, THEM, "fight"))
    assert "Sickening Horror" not in table.offered()
    table.mark(MARINES, "engaged")
    pay(table, 1, "Sickening Horror", MARINES, enemies=["Termagants"])
    assert forced_tests(table) == {"Termagants": 0}


@covers("Vomitous Salvoes")
def test_vomitous_salvoes_speed_up_only_the_lethal_guns(game):
    table = patrol(game, MARINES, at=(1, US, "shooting"))
    pay(table, 1, "Vomitous Salvoes", MARINES)
    # Four boltguns, with three shots each.
    shots = table.mean(MARINES, "Hive Guard", "boltgun", half_range=True)
    assert shots == lethal(12, 2 / 3, 1 / 3, 1 / 3)
    assert "Rapid Fire 1" not in table.weapon(MARINES, "spewer").abilities


@covers("Bountiful Regeneration")
def test_sholgor_heals_a_wound_in_each_own_command_phase(game):
    table = patrol(game, unit(SHOLGOR, enhancement="Bountiful Regeneration"))
    table.wound(SHOLGOR, 3)
    table.go(2, THEM, "movement")
    assert table.wounds(SHOLGOR) == 4


@covers("Noisome Veil")
def test_the_noisome_veil_gives_stealth_once(game):
    table = patrol(game, unit(TALLYMAN, enhancement="Noisome Veil"), at=(1, THEM, "shooting"))
    table.use("Noisome Veil")
    # Ten S5 shots that hit on 5+. Overkill of his four wounds is under a thousandth.
    shots = table.mean("Termagants", TALLYMAN, "fleshborer")
    assert shots == pytest.approx(10 * 1 / 3 * 1 / 3 * 1 / 3, rel=1e-3)
    table.go(2, THEM, "shooting")
    assert "Noisome Veil" not in table.offered()


def test_the_patrols_rhino_takes_plague_marines_but_no_terminators(game):
    table = patrol(game, "Maggot Lords Chaos Rhino", MARINES, DEATHSHROUD)
    embark(table, MARINES, "Rhino")
    assert not table.last.warnings
    embark(table, DEATHSHROUD, "Rhino")
    assert table.last.warnings
