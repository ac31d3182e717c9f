"""Blood Legion."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import hold_objective, incursion, mean_mortal_wounds
from tests.table import unit


def legion(game, *units, **set_up):
    return incursion(game, *units, detachment="Blood Legion", **set_up)


def led(enhancement):
    return unit("Bloodletters", leader="Bloodmaster", enhancement=enhancement)


def test_murdercall_comes_up_while_the_enemy_moves(game):
    assert "Murdercall" in legion(game, "Bloodletters", at="movement", turn=1).offered()
    assert "Murdercall" not in legion(game, "Bloodletters", at="movement").offered()
    assert "Murdercall" not in legion(game, "Plaguebearers", at="movement", turn=1).offered()


@covers("Blood Tainted")
def test_a_kill_by_khornes_daemons_secures_the_victims_objective(game):
    table = legion(game, "Bloodletters", "Plaguebearers", at="fight")
    hold_objective(table, "Termagants", "Hive Guard", side=1)
    table.kill("Hive Guard", by="Plaguebearers")
    assert "Blood Tainted" not in table.offered()
    table.kill("Termagants", by="Bloodletters")
    table.use("Blood Tainted", objective="Centre")
    (objective,) = table.battle.objectives
    assert (objective.holder, objective.secured) == (0, True)


@covers("Brazenmaw")
def test_brazenmaw_adds_two_to_charges(game):
    assert legion(game, led("Brazenmaw")).charge("Bloodletters") == (2, False)


@covers("Fury’s Cage")
def test_furys_cage_trades_wounds_for_re_rolls(game):
    swarm = game.army("Tyranids", unit("Termagants", size=-1))
    caged = unit("Bloodthirster", enhancement="Fury’s Cage")
    table = legion(game, caged, enemy=swarm, at="fight")
    table.use("Fury’s Cage", answers=[4])
    assert table.wounds("Bloodthirster") == 18 - 4
    # Seven strikes hit and wound on 2+, each re-rolled, and allow no save.
    assert table.mean("Bloodthirster", "Termagants", "strike") == pytest.approx(7 * (35 / 36) ** 2)


@covers("Gateway Unto Damnation")
def test_the_gateway_widens_after_a_kill_and_comes_up_at_death(game):
    bearer = unit("Bloodthirster", enhancement="Gateway Unto Damnation")
    table = legion(game, bearer, "Bloodletters", at="fight")
    assert not table.has("Bloodthirster", "gateway open")
    table.kill("Termagants", by="Bloodthirster")
    table.go(3, 1, "shooting")
    table.kill("Bloodthirster")
    explode(table, "Deadly Demise D3+3", 5)


@covers("Gateway Unto Damnation")
def test_before_a_kill_the_gateway_sets_off_the_bearers_own_demise_on_a_two(game):
    for name, dice, mean in (("Bloodthirster", "D6", 3.5), ("Daemon Prince of Chaos", "D3", 2)):
        table = legion(game, unit(name, enhancement="Gateway Unto Damnation"), "Bloodletters")
        table.kill(name)
        explode(table, f"Deadly Demise {dice}", mean)


def explode(table, title, mean):
    assert [table.rules.title(use.ref) for use in table.battle.waiting] == [title]
    table.use(title, "Bloodletters", enemies=["Hive Guard"], answers=[3, 2])
    assert (table.wounds("Hive Guard"), table.models("Bloodletters")) == (24 - 3, 10 - 2)
    assert mean_mortal_wounds(table, title) == pytest.approx(2 * 5 / 6 * mean)


@covers("Slaughterthirst (Aura)")
def test_slaughterthirst_gives_lance_to_the_bearers_unit_and_those_near_it(game):
    table = legion(game, led("Slaughterthirst (Aura)"), "Flesh Hounds")
    assert table.weapon("Bloodletters", "hellblade").abilities == ("Lance",)
    assert not table.weapon("Flesh Hounds", "fangs").abilities
    table.mark("Flesh Hounds", "slaughterthirst", "charged")
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(
        15 * 2 / 3 * 1 / 2 * 1 / 2
    )


@covers("Blood Begets Skulls")
def test_blood_begets_skulls_lets_hounds_advance_and_charge(game):
    table = legion(game, "Flesh Hounds", at="charge")
    table.use("Blood Begets Skulls", "Flesh Hounds")
    assert not table.mark("Flesh Hounds", "advanced", "charged").warnings


def test_fools_flight_waits_for_an_enemy_to_fall_back(game):
    table = legion(game, "Flesh Hounds", at="movement", turn=1)
    assert "Fools’ Flight" not in table.offered()
    table.mark("Termagants", "fell back")
    table.use("Fools’ Flight", "Flesh Hounds", enemies=["Termagants"])
    assert table.counter("CP") == 5 - 2


@covers("Sheathed in Brass")
def test_bloodletters_sheathed_in_brass_save_on_threes_for_the_phase(game):
    table = legion(game, "Bloodletters", at="shooting", turn=1)
    table.use("Sheathed in Brass", "Bloodletters")
    assert table.mean("Termagants", "Bloodletters", "fleshborer") == pytest.approx(
        10 / 2 * 2 / 3 * 1 / 3
    )
    table.next()
    assert table.stat("Bloodletters", "Sv") == 7


@covers("Skulls Beget Blood")
def test_unengaged_bloodletters_hurl_skulls_for_mortal_wounds(game):
    table = legion(game, "Bloodletters", at="shooting")
    table.use("Skulls Beget Blood", "Bloodletters", enemies=["Hive Guard"], answers=[5])
    assert table.wounds("Hive Guard") == 24 - 5
    assert mean_mortal_wounds(table, "Skulls Beget Blood") == pytest.approx(6 * 3 / 6)
    table.go(2, 0, "shooting")
    table.mark("Bloodletters", "engaged")
    assert "Skulls Beget Blood" not in table.offered()


def test_a_prince_sworn_to_khorne_hears_the_murdercall(game):
    table = legion(game, "Daemon Prince of Chaos")
    table.use("Daemonic Allegiance", options=["Khorne"])
    table.go(1, 1, "movement")
    assert "Murdercall" in table.offered()
    table.mark("a1", "engaged")
    assert "Murdercall" not in table.offered()


@covers("Murdercall")
def test_each_unit_answers_the_murdercall_once_a_phase(game):
    table = legion(game, "Bloodletters", "Flesh Hounds", at="movement", turn=1)
    table.use("Murdercall", "Bloodletters")
    table.use("Murdercall", "Flesh Hounds")
    assert "Murdercall" not in table.offered()
    table.use("Murdercall", "Bloodletters", warned=True)


@covers("Blood Tainted")
def test_a_kill_away_from_objectives_taints_one_only_if_the_victim_was_moving(game):
    table = legion(game, "Bloodletters", at="fight")
    hold_objective(table, "Bloodletters")
    table.kill("Termagants", by="Bloodletters")
    assert "Blood Tainted" not in table.offered()
    table.go(1, 1, "movement")
    table.kill("Hive Guard", by="Bloodletters")
    table.use("Blood Tainted", objective="Centre")
    assert table.battle.objectives[0].secured


def test_no_skulls_are_hurled_at_an_enemy_engaged_with_the_altar(game):
    table = legion(game, "Bloodletters", "Skull Altar", at="shooting")
    table.mark("Termagants", "at a fortification")
    table.use("Skulls Beget Blood", "Bloodletters", enemies=["Termagants"], warned=True)
