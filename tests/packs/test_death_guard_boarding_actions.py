from functools import partial

import pytest

from engine.effects.attack.targeting import shooting_objections
from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    BOLTGUNS,
    CLAWS,
    LARGEST,
    THEM,
    US,
    boltguns,
    change_objective,
    claws,
    fleshborers,
    keep_objectives,
    lethal,
    mortal_roll,
    objective,
    pay,
)
from tests.table import unit

meet = partial(death_guard.meet, mode="boarding actions", size="Boarding Actions")
contaminators = partial(meet, detachment="Arch-Contaminators")
vectors = partial(meet, detachment="Vectors of Decay")
uprising = partial(meet, detachment="Unclean Uprising")


@covers("Inescapable Corruption")
def test_corruption_unsecures_each_enemy_objective_that_rolls_five(game):
    table = contaminators(game, "Typhus")
    keep_objectives(table, Near=THEM, Middle=THEM, Far=THEM)
    for name in ("Near", "Middle", "Far"):
        change_objective(table, name, secured=True)
    for name in ("Near", "Middle"):
        table.use("Inescapable Corruption", objective=name)
    assert [each.secured for each in table.battle.objectives] == [False, False, True]


@covers("Cloud of Flies")
def test_a_cloud_of_flies_lasts_into_the_fight_phase(game):
    table = contaminators(game, "Plague Marines", at=(1, THEM, "shooting"))
    pay(table, 1, "Cloud of Flies", "Plague Marines")
    assert fleshborers(table) == pytest.approx(10 * 1 / 3 * 1 / 3 * 1 / 3)
    table.go(1, THEM, "fight")
    assert claws(table) == pytest.approx(9 * 1 / 3 * 1 / 3 * 1 / 3)
    table.next()
    assert claws(table) == CLAWS


@covers("Corrosive Curse")
def test_typhus_secures_an_objective_once_and_gives_up_his_turn(game):
    table = contaminators(game, "Typhus", at=(1, US, "shooting"))
    keep_objectives(table, Centre=None)
    pay(table, 1, "Corrosive Curse", "Typhus", objective="Centre")
    assert (objective(table, "Centre").holder, objective(table, "Centre").secured) == (US, True)
    assert shooting_objections(table.rules, table.id("Typhus"))
    table.next()
    assert table.mark("Typhus", "charged").warnings
    table.mark("Typhus", "engaged", on=False)
    table.go(2, US, "shooting")
    assert not shooting_objections(table.rules, table.id("Typhus"))
    assert "Corrosive Curse" not in table.offered()


@covers("Disgusting Reinvigoration")
def test_melee_kills_heal_the_bearer_two_wounds_a_phase_at_most(game):
    name = "Disgusting Reinvigoration"
    table = contaminators(game, unit("Lord of Contagion", enhancement=name), at=(1, US, "fight"))
    table.wound("Lord", 5)
    table.kill("Termagants", 4, by="Lord", attack="melee")
    table.use(name, options=["Two wounds"])
    table.kill("Termagants", 1, by="Lord", attack="melee")
    assert name not in table.offered()
    table.go(1, THEM, "fight")
    table.kill("Termagants", 1, by="Lord", attack="melee")
    table.use(name, options=["One wound"])
    assert table.wounds("Lord") == 4


@covers("Miasmic Odour")
def test_a_miasmic_odour_widens_only_its_bearers_contagion_range(game):
    table = contaminators(game, "Typhus", unit("Lord of Contagion", enhancement="Miasmic Odour"))
    assert [table.value("Contagion Range", of=name) for name in ("Lord", "Typhus")] == [6, 3]


@covers("Sevenfold Offerings")
def test_every_seventh_kill_widens_contagion_range_up_to_twelve(game):
    table = vectors(game, "Typhus", against=(unit("Termagants", LARGEST),))
    ranges = []
    for dead in (6, 1, 7):
        table.kill("Termagants", dead)
        ranges.append(table.value("Contagion Range"))
    assert ranges == [3, 5, 7]
    table.go(3, US, "command")
    assert table.value("Contagion Range") == 12


@covers("Chinks in the Armour")
def test_chinks_in_the_armour_need_contagion_range_not_just_affliction(game):
    table = vectors(game, "Plague Marines", at=(1, US, "shooting"))
    table.use("Infused with the Blessings of Nurgle", enemies=["Hive Guard"])
    pay(table, 1, "Chinks in the Armour", "Plague Marines")
    assert boltguns(table) == BOLTGUNS
    table.mark("Hive Guard", "afflicted")
    assert boltguns(table) == lethal(10, 2 / 3, 1 / 3, 1 / 3, critical=1 / 3)


@covers("Grotesque Demise")
def test_a_kill_by_anything_but_poxwalkers_forces_a_test(game):
    table = vectors(game, "Typhus", "Poxwalkers", at=(1, US, "fight"))
    table.kill("Termagants", 1, by="Poxwalkers")
    assert "Grotesque Demise" not in table.offered()
    table.kill("Termagants", 1, by="Typhus")
    pay(table, 1, "Grotesque Demise", "Typhus", enemies=["Termagants"])
    assert table.has("Termagants", "test due")


@covers("Infestation")
def test_infestation_marks_the_objective_on_a_five_once_a_round(game):
    table = vectors(game, "Typhus", at=(1, US, "fight"))
    keep_objectives(table, Centre=US)
    pay(table, 1, "Infestation", "Typhus", options=["Rolled 1-4"], objective="Centre")
    assert not objective(table, "Centre").marks
    table.go(1, THEM, "fight")
    assert "Infestation" not in table.offered()
    table.go(2, THEM, "command")
    pay(table, 1, "Infestation", "Typhus", options=["Rolled 5+"], objective="Centre")
    table.go(3, US, "fight")
    assert objective(table, "Centre").secured
    assert [mark.name for mark in objective(table, "Centre").marks] == ["infested"]
    table.next()
    assert not objective(table, "Centre").marks


@covers("Seeping Corrosion")
def test_corrosion_seeps_through_a_hatchway_for_two_wounds_at_most(game):
    table = vectors(game, "Typhus", at=(1, US, "movement"))
    assert mortal_roll(table, "Seeping Corrosion", "Typhus", enemy="Termagants") == [2]
    pay(table, 1, "Seeping Corrosion", "Typhus", enemies=["Termagants"], answers=[2])
    assert table.models("Termagants") == 8


@covers("Foul Constitution")
def test_a_foul_constitution_takes_one_off_each_shockcannon_hit(game):
    table = vectors(game, unit("Lord of Contagion", enhancement="Foul Constitution"))
    table.kill("Hive Guard", 2)
    # Two shots, BS 3+, S7 against T7, Sv 2+ at AP-1, Damage 3 less 1.
    assert table.mean("Hive Guard", "Lord", "shockcannon") == pytest.approx(2 * 2 / 3 / 2 / 3 * 2)


@covers("Fountaining Filth")
def test_the_bearer_of_fountaining_filth_bursts_when_slain(game):
    table = vectors(game, unit("Tallyman", enhancement="Fountaining Filth"), at=(1, THEM, "fight"))
    table.kill("Tallyman")
    table.use("Fountaining Filth", enemies=["Termagants"], answers=[3])
    assert table.models("Termagants") == 7


def test_relentless_spread_comes_up_in_either_fight_phase(game):
    table = uprising(game, "Typhus", at=(1, THEM, "charge"))
    assert "Relentless Spread" not in table.offered()
    table.next()
    assert "Relentless Spread" in table.offered()


@covers("Pox Flare")
def test_a_pox_flare_gives_poxwalkers_ap(game):
    table = uprising(game, "Poxwalkers", at=(1, US, "fight"))
    pay(table, 1, "Pox Flare", "Poxwalkers")
    assert table.weapon("Poxwalkers", "improvised").AP == -1


@covers("Hand of Nurgle")
def test_the_hand_of_nurgle_secures_an_objective(game):
    table = uprising(game, unit("Tallyman", enhancement="Hand of Nurgle"))
    keep_objectives(table, Centre=US)
    table.use("Hand of Nurgle", objective="Centre")
    assert objective(table, "Centre").secured


@covers("Pox-Bearer")
def test_a_pox_bearer_raises_poxwalkers_once_a_battle(game):
    bearer = unit("Tallyman", enhancement="Pox-Bearer")
    table = uprising(game, bearer, "Poxwalkers", at=(1, US, "movement"))
    table.kill("Poxwalkers", 7)
    table.use("Pox-Bearer", "Poxwalkers", answers=[5])
    assert table.models("Poxwalkers") == 8
    table.go(2, US, "movement")
    assert "Pox-Bearer" not in table.offered()
