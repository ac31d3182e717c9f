from functools import partial

import pytest
from msgspec.structs import replace

from engine.army.limits import army_warnings
from engine.army.rule_limits import rule_warnings
from engine.effects.attack.targeting import shooting_objections
from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    LARGEST,
    SWEEP,
    THEM,
    US,
    lethal,
    pay,
    sweep,
)
from tests.table import unit

meet = partial(death_guard.meet, detachment="Tallyband Summoners")


def daemons(name, **more):
    return unit(name, faction="Chaos Daemons", **more)


@covers("Reverberant Rancidity")
def test_death_guard_near_their_daemons_spread_contagion_further(game):
    table = meet(game, "Typhus", daemons("Nurglings"))
    assert table.value("Contagion Range", of="Typhus") == 3
    table.mark("Typhus", "reverberating")
    table.mark("Nurglings", "reverberating")
    assert [table.value("Contagion Range", of=name) for name in ("Typhus", "Nurglings")] == [6, 3]
    assert "Reverberant Rancidity" in table.notes("Nurglings")


def test_no_modifier_takes_contagion_range_past_twelve(game):
    ours = game.army("Death Guard", "Typhus")
    ours = replace(ours, detachments=("Tallyband Summoners", "Paragons of Putrescence"))
    table = game.table(ours, game.army("Tyranids", "Hive Guard"))
    table.mark("Typhus", "reverberating")
    assert table.value("Contagion Range", of="Typhus") == 3 + 3 + 3
    table.go(3, US, "command")
    assert table.value("Contagion Range", of="Typhus") == 12


@covers("Avatars of Decay")
def test_daemons_afflict_those_near_them_for_the_shooting_phase(game):
    table = meet(game, daemons("Nurglings"), at=(1, US, "shooting"))
    pay(table, 1, "Avatars of Decay", "Nurglings", enemies=["Hive Guard"])
    assert table.stat("Hive Guard", "T") == 6
    table.next()
    assert table.stat("Hive Guard", "T") == 7


@covers("Clutching Corruption")
def test_typhus_rerolls_hits_on_enemies_held_by_daemons(game):
    table = meet(game, "Typhus", at=(1, THEM, "fight"))
    pay(table, 1, "Clutching Corruption", "Typhus")
    assert sweep(table) == SWEEP
    table.mark("Hive Guard", "engaged with plague legions")
    # Re-rolled, 2+ hits 35/36 of the time with 7/36 critical.
    assert sweep(table) == lethal(12, 35 / 36, 1 / 3, 1 / 2, critical=7 / 36)


@covers("All Is Rot")
def test_all_is_rot_lets_an_engaged_daemon_shoot_as_if_it_were_free(game):
    table = meet(game, daemons("Plague Drones"), at=(1, US, "shooting"))
    shots = "Drones", "Hive Guard", "heads"
    free = table.mean(*shots)
    table.mark("Drones", "engaged")
    assert table.mean(*shots) == 0 < free
    pay(table, 1, "All Is Rot", "Drones")
    assert table.mean(*shots) == free


@covers("Persistent Pests")
def test_destroyed_nurglings_come_back_in_reserves(game):
    for size, models in ((0, 3), (LARGEST, 6)):
        table = meet(game, daemons("Nurglings", size=size), at=(1, THEM, "shooting"))
        table.kill("Nurglings")
        pay(table, 1, "Persistent Pests")
        assert len(table.battle.army(US)) == 2
        old, new = table.battle.army(US)
        assert old.destroyed
        assert (table.wounds(new.id), new.location) == (models * 4, "reserves")
        assert table.has(new.id, "PLAGUE LEGIONS")


@covers("Persistent Pests")
def test_nurglings_slain_in_an_earlier_phase_stay_dead(game):
    table = meet(game, daemons("Nurglings"), "Plague Marines", at=(1, THEM, "shooting"))
    table.kill("Nurglings")
    assert "Persistent Pests" in table.offered()
    table.next()
    assert "Persistent Pests" not in table.offered()


@covers("Entropic Knell")
def test_the_knell_tests_enemies_that_have_lost_a_model_at_minus_one(game):
    bell = daemons("Great Unclean One", enhancement="Entropic Knell")
    table = meet(game, bell, at=(1, THEM, "command"))
    assert "Entropic Knell" not in table.offered()
    table.kill("Hive Guard", 1)
    table.use("Entropic Knell", enemies=["Hive Guard"])
    # Ld 8+ at -1 needs 9 on 2D6.
    assert table.test_odds("Hive Guard").chance == pytest.approx(10 / 36)


@covers("Fell Harvester")
def test_the_fell_harvester_adds_two_attacks_in_melee(game):
    table = meet(game, unit("Tallyman", enhancement="Fell Harvester"))
    assert [table.weapon("Tallyman", name).A for name in ("close combat", "pistol")] == ["6", "1"]


@covers("Tome of Bounteous Blessings")
def test_the_tome_steadies_daemons_and_mends_them_when_they_pass(game):
    tome = "Tome of Bounteous Blessings"
    caster = unit("Malignant Plaguecaster", enhancement=tome)
    table = meet(game, caster, daemons("Plaguebearers"), daemons("Beasts of Nurgle"))
    table.kill("Plaguebearers", 6)
    table.wound("Beasts", 4)
    for name in ("Plaguebearers", "Beasts"):
        table.mark(name, "near the tome")
    # Ld 7+ at +1 needs 6 on 2D6.
    assert table.test_odds("Beasts").chance == pytest.approx(26 / 36)
    for name in ("Plaguebearers", "Beasts"):
        table.test(name, passed=True)
        table.use(tome, answers=[2])
    assert (table.models("Plaguebearers"), table.wounds("Beasts")) == (6, 5)


@covers("All Is Rot")
def test_all_is_rot_leaves_an_engaged_monster_its_penalty_to_hit(game):
    giant = daemons("Great Unclean One", carrying=["Plague flail"])
    table = meet(game, giant, at=(1, US, "shooting"))
    shots = "Great Unclean One", "Hive Guard", "flail"
    free = table.mean(*shots)
    table.mark("Great Unclean One", "engaged")
    table.mark("Hive Guard", "engaged")
    hindered = table.mean(*shots)
    table.mark("Hive Guard", "engaged", on=False)
    pay(table, 1, "All Is Rot", "Great Unclean One")
    assert table.mean(*shots) == hindered < free


@covers("All Is Rot")
def test_all_is_rot_lets_other_units_shoot_into_the_daemons_fight(game):
    table = meet(game, "Plague Marines", daemons("Nurglings"), at=(1, US, "shooting"))
    pair = table.id("Plague Marines"), table.id("Hive Guard")
    for name in ("Nurglings", "Hive Guard"):
        table.mark(name, "engaged")
    assert shooting_objections(table.rules, *pair)
    pay(table, 1, "All Is Rot", "Nurglings", enemies=["Hive Guard"])
    assert not shooting_objections(table.rules, *pair)
    table.next()
    assert table.has("Hive Guard", "engaged")


def test_mireslick_does_not_answer_a_monster(game):
    for enemy, offered in (("Termagants", True), ("Tyrannofex", False)):
        table = meet(game, daemons("Nurglings"), against=[enemy], at=(1, THEM, "movement"))
        table.mark("Nurglings", "engaged")
        assert ("Mireslick" in table.offered()) == offered


def test_the_tome_mends_nobody_once_its_bearer_is_dead(game):
    tome = "Tome of Bounteous Blessings"
    table = meet(game, unit("Malignant Plaguecaster", enhancement=tome), daemons("Plaguebearers"))
    table.kill("Plaguebearers", 6)
    table.mark("Plaguebearers", "near the tome")
    table.kill("Plaguecaster")
    table.test("Plaguebearers", passed=True)
    assert tome not in table.offered()


@covers("Tome of Bounteous Blessings")
def test_the_tome_heals_nurglings_since_here_they_are_not_battleline(game):
    tome = "Tome of Bounteous Blessings"
    table = meet(game, unit("Malignant Plaguecaster", enhancement=tome), daemons("Nurglings"))
    # Of three W4 bases, one is dead and one has a wound left.
    table.wound("Nurglings", 7)
    table.mark("Nurglings", "near the tome")
    table.test("Nurglings", passed=True)
    table.use(tome, answers=[2])
    assert (table.models("Nurglings"), table.wounds("Nurglings")) == (2, 7)


def test_a_giant_that_has_advanced_is_too_late_for_a_fleshy_avalanche(game):
    table = meet(game, daemons("Rotigus"), at=(1, US, "movement"))
    assert "Fleshy Avalanche" in table.offered()
    table.mark("Rotigus", "advanced")
    assert "Fleshy Avalanche" not in table.offered()


def test_only_the_plague_legions_answer_the_summons(game):
    def barred(name, detachment):
        army = game.army("Death Guard", "Typhus", daemons(name), detachment=detachment)
        said = rule_warnings(game.library.muster(army), "Strike Force", all_known=True)
        return any("cannot be in this army" in each for each in said)

    assert not barred("Plaguebearers", "Tallyband Summoners")
    assert barred("Bloodletters", "Tallyband Summoners")
    assert barred("Poxbringer", "Virulent Vectorium")


@covers("Reverberant Rancidity")
def test_four_units_of_nurglings_are_too_many_but_four_of_plaguebearers_are_not(game):
    def warnings(name):
        units = unit("Typhus", warlord=True), *[daemons(name)] * 4
        army = game.army("Death Guard", *units, detachment="Tallyband Summoners")
        muster = game.library.muster(army)
        muster = replace(muster, rules={k: game.mutate(r) for k, r in muster.rules.items()})
        return army_warnings(muster, game.library.detachments_of(army), "Strike Force")

    assert warnings("Plaguebearers") == ()
    assert warnings("Nurglings") == ("Nurglings is taken 4 times; Strike Force allows 3.",)
