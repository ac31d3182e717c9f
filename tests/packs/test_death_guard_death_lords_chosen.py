from functools import partial

from engine.effects.stats import charge_roll
from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    LARGEST,
    THEM,
    US,
    keep_objectives,
    lethal,
    mortal_roll,
    pay,
    shot_at,
    stand_on,
    sweep,
)
from tests.table import unit

meet = partial(death_guard.meet, detachment="Death Lord's Chosen")


@covers("Deadly Vectors")
def test_afflicted_enemies_waste_away_in_their_own_command_phase(game):
    table = meet(game, "Typhus", at=(1, THEM, "command"))
    assert "Deadly Vectors" not in table.offered()
    table.mark("Hive Guard", "afflicted")
    assert mortal_roll(table, "Deadly Vectors", enemy="Hive Guard") == [3]
    table.use("Deadly Vectors", enemies=["Hive Guard"], answers=[2])
    assert table.wounds("Hive Guard") == 10
    table.go(2, US, "command")
    assert "Deadly Vectors" not in table.offered()


@covers("Blooming Pestilence")
def test_one_terminator_units_contagion_blooms_for_a_phase(game):
    table = meet(game, "Typhus", "Plague Marines", at=(2, THEM, "charge"))
    pay(table, 1, "Blooming Pestilence", "Typhus")
    ranges = [table.value("Contagion Range", of=name) for name in ("Typhus", "Plague Marines")]
    assert ranges == [9, 6]
    table.next()
    assert table.value("Contagion Range", of="Typhus") == 6


@covers("Grim Reapers")
def test_grim_reapers_reroll_hits_but_not_against_monsters(game):
    table = meet(game, "Typhus", against=("Hive Guard", "Tyrannofex"), at=(1, US, "fight"))
    pay(table, 1, "Grim Reapers", "Typhus")
    # Re-rolled, 2+ hits 35/36 of the time with 7/36 critical.
    assert sweep(table) == lethal(12, 35 / 36, 1 / 3, 1 / 2, critical=7 / 36)
    # S6 against T12, Sv 2+ at AP-1.
    assert sweep(table, "Tyrannofex") == lethal(12, 5 / 6, 1 / 6, 1 / 3)


@covers("Mortarion's Teachings")
def test_taught_blightlords_aim_when_still_and_fire_after_advancing(game):
    table = meet(game, "Blightlord Terminators", at=(1, US, "shooting"))
    pay(table, 1, "Mortarion's Teachings", "Blightlord")
    shoot = ("Blightlord", "Hive Guard", "combi-bolter")
    # Six shots, BS 3+, S4 against T7, Sv 3+.
    table.mark("Blightlord", "stationary")
    assert table.mean(*shoot) == lethal(6, 5 / 6, 1 / 3, 1 / 3)
    table.mark("Blightlord", "advanced")
    assert table.mean(*shoot) == lethal(6, 2 / 3, 1 / 3, 1 / 3)


@covers("Sickening Impact")
def test_charging_terminators_roll_a_die_each_for_six_wounds_at_most(game):
    table = meet(game, unit("Blightlord Terminators", LARGEST), at=(1, US, "charge"))
    assert "Sickening Impact" not in table.offered()
    table.mark("Blightlord", "charged")
    assert mortal_roll(table, "Sickening Impact", "Blightlord", enemy="Termagants") == [6]
    table.kill("Blightlord", 6)
    assert mortal_roll(table, "Sickening Impact", "Blightlord", enemy="Termagants") == [4]
    pay(table, 1, "Sickening Impact", "Blightlord", enemies=["Termagants"], answers=[4])
    assert table.models("Termagants") == 6


@covers("Signal Pox")
def test_signal_pox_afflicts_one_objective_until_the_next_turn(game):
    table = meet(game, "Lord of Virulence")
    keep_objectives(table, Centre=None, Far=THEM)
    stand_on(table, "Hive Guard", "Far")
    stand_on(table, "Termagants", "Centre")
    pay(table, 1, "Signal Pox", "Lord of Virulence", objective="Far")
    table.go(1, THEM, "fight")
    assert (table.stat("Hive Guard", "T"), table.stat("Termagants", "T")) == (6, 3)
    table.next()
    assert table.stat("Hive Guard", "T") == 7


def test_undying_spite_is_noted_on_the_unit_for_the_phase(game):
    table = meet(game, "Typhus", at=(1, THEM, "fight"))
    pay(table, 1, "Undying Spite", "Typhus")
    assert table.notes("Typhus") == ["Undying Spite"]
    table.next()
    assert table.notes("Typhus") == []


@covers("Face of Death")
def test_the_face_of_death_tests_every_engaged_enemy(game):
    table = meet(game, unit("Lord of Contagion", enhancement="Face of Death"), at=(1, US, "fight"))
    assert "Face of Death" not in table.offered()
    table.mark("Lord", "engaged")
    table.use("Face of Death", enemies=["Hive Guard", "Termagants"])
    assert table.has("Hive Guard", "test due")
    assert table.has("Termagants", "test due")


@covers("Vile Vigour")
def test_vile_vigour_hurries_only_a_unit_that_is_led(game):
    led = unit("Deathshroud Terminators", leader="Lord of Contagion", enhancement="Vile Vigour")
    table = meet(game, led)
    assert table.stat("Lord", "M") == 6
    assert charge_roll(table.rules, table.id("Lord"), "advance")[1]
    assert meet(game, unit("Lord of Contagion", enhancement="Vile Vigour")).stat("Lord", "M") == 5


@covers("Warprot Talisman")
def test_the_warprot_talisman_leaves_the_table_once(game):
    lord = unit("Lord of Contagion", enhancement="Warprot Talisman")
    table = meet(game, lord, at=(1, THEM, "fight"))
    table.mark("Lord", "engaged")
    assert "Warprot Talisman" not in table.offered()
    table.mark("Lord", "engaged", on=False)
    table.use("Warprot Talisman")
    assert table.has("Lord", "in reserves")
    table.go(2, THEM, "fight")
    table.move("Lord", "battlefield")
    assert "Warprot Talisman" not in table.offered()


def test_pestilence_blooms_on_terminators_about_to_deep_strike(game):
    table = meet(game, "Typhus", at=(2, US, "movement"))
    table.move("Typhus", "reserves")
    pay(table, 1, "Blooming Pestilence", "Typhus")
    assert table.value("Contagion Range", of="Typhus") == 6 + 3


def test_deadly_vectors_follow_an_afflicted_unit_off_the_battlefield(game):
    table = meet(game, "Plague Marines", at=(1, US, "shooting"))
    table.use("Infused with the Blessings of Nurgle", enemies=["Hive Guard"])
    table.move("Hive Guard", "reserves")
    table.go(1, THEM, "command")
    table.use("Deadly Vectors", enemies=["Hive Guard"], answers=[2])
    assert table.wounds("Hive Guard") == 10


@covers("Deadly Vectors")
def test_a_unit_below_half_strength_has_its_own_easier_roll_for_deadly_vectors(game):
    table = meet(game, "Typhus", at=(1, THEM, "command"))
    table.mark("Termagants", "afflicted")
    table.kill("Termagants", 6)
    assert "Deadly Vectors" not in table.offered()
    table.use("Deadly Vectors, below half-strength", enemies=["Termagants"], answers=[2])
    assert table.models("Termagants") == 2


@covers("Helm of the Fly King")
def test_the_helm_keeps_distant_guns_off_the_unit_that_its_bearer_leads(game):
    helm = "Helm of the Fly King"
    led = meet(game, unit("Deathshroud Terminators", leader="Lord of Contagion", enhancement=helm))
    assert shot_at(led, "Lord") == [f'{helm}: only from within 18".']
    assert shot_at(meet(game, unit("Lord of Contagion", enhancement=helm)), "Lord") == []
