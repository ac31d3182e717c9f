import pytest

from tests.packs.covers import covers
from tests.packs.world_eaters import (
    THEM,
    US,
    battle,
    pool,
)
from tests.table import unit

SKULLS = "Khorne Lord of Skulls"


def test_transports_prompt_only_with_passengers_aboard(game):
    t = battle(game, "Chaos Land Raider", "Chaos Rhino", "Jakhals", at=(1, US, "movement"))
    assert "Assault Ramp" not in t.offered()
    t.move("Jakhals", "embarked", "Land Raider")
    assert "Assault Ramp" in t.offered()
    t.go(1, THEM, "movement")
    assert "Meet Any Challenge" not in t.offered()
    t.move("Jakhals", "embarked", "Rhino")
    assert "Meet Any Challenge" in t.offered()


@covers("Blood-hungry Annihilator")
def test_an_annihilator_rerolls_damage_against_the_closest_monster(game):
    t = battle(game, "Chaos Predator Annihilator", foes=("Tyrannofex", "Hive Guard"))
    # One twin-linked shot on 4+: S14 wounds T12 on 3+, and Sv 2+ saves on 5+.
    unsaved = 1 / 2 * 8 / 9 * 2 / 3
    infantry = t.mean("Predator", "Hive Guard", "twin lascannon")
    assert t.mean("Predator", "Tyrannofex", "twin lascannon") == pytest.approx(unsaved * 4.5)
    t.mark("Predator", "shooting the closest big target")
    # Re-rolling 1-3 makes a D6 worth (3 × 3.5 + 15) / 6.
    assert t.mean("Predator", "Tyrannofex", "twin lascannon") == pytest.approx(unsaved * (4.25 + 1))
    assert t.mean("Predator", "Hive Guard", "twin lascannon") == infantry


@covers("Punishing Suppression")
def test_a_destructor_suppresses_infantry_until_its_next_turn(game):
    foes = ("Termagants", "Carnifexes")
    t = battle(game, "Chaos Predator Destructor", foes=foes, at=(1, US, "shooting"))
    t.use("Punishing Suppression", enemies=["Termagants"])
    t.go(1, THEM, "fight")
    # Ten shots; S5 wounds T10 on a 6, saved on 3+.
    assert t.mean("Termagants", "Predator", "fleshborer") == pytest.approx(10 * 1 / 3 / 6 / 3)
    t.go(2, US, "shooting")
    assert t.mean("Termagants", "Predator", "fleshborer") == pytest.approx(10 * 1 / 2 / 6 / 3)
    t.use("Punishing Suppression", enemies=["Carnifexes"], warned=True)


@covers("Furious Onslaught")
def test_a_forgefiend_rerolls_hits_against_the_closest_target(game):
    t = battle(game, "Forgefiend", foes=(unit("Hive Guard", size=1),))
    # Twelve shots: S8 wounds on 3+, saved on 4+, D2.
    per_hit = 12 * 2 / 3 * 1 / 2 * 2
    assert t.mean("Forgefiend", "Hive Guard", "autocannon") == pytest.approx(per_hit * 1 / 2)
    t.mark("Forgefiend", "shooting the closest in 18")
    assert t.mean("Forgefiend", "Hive Guard", "autocannon") == pytest.approx(per_hit * 3 / 4)


@covers("Devoted to Destruction")
def test_a_helbrute_with_two_melee_weapons_swings_both_more_often(game):
    def attacks(*weapons):
        t = battle(game, unit("Helbrute", carrying=weapons))
        return [t.weapon("Helbrute", name).A for name in (*weapons, "close combat")]

    assert attacks("Helbrute fist") == ["6", "6"]
    assert attacks("Helbrute fist", "Helbrute fist") == ["8", "8", "6"]
    assert attacks("Helbrute hammer", "Power scourge") == ["8", "12", "6"]


def test_an_engaged_helbrute_strikes_back_once_a_turn(game):
    t = battle(game, "Helbrute", at=(1, THEM, "fight"))
    t.mark("Helbrute", "engaged")
    t.use("Frenzy")
    assert "Frenzy" not in t.offered()


@covers("Airborne Predator")
def test_a_heldrake_hits_fliers_more_easily(game):
    t = battle(game, "Heldrake", foes=("Gargoyles", "Termagants"))
    # Six shots wound T3 on 2+. At AP-1 Gargoyles have no save, and Termagants a 6.
    assert t.mean("Heldrake", "Gargoyles", "autocannon") == pytest.approx(6 * 2 / 3 * 5 / 6)
    assert t.mean("Heldrake", "Termagants", "autocannon") == pytest.approx(6 * 1 / 2 * 25 / 36)


@covers("Idol of Blessed Blood")
def test_each_lord_of_skulls_on_the_battlefield_adds_a_die_to_the_rounds_own_roll(game):
    t = battle(game, SKULLS, SKULLS)
    assert pool(t) == (10, 0)
    t.move(t.battle.army(US)[0].id, "reserves")
    assert pool(t) == (9, 0)
    t.go(1, US, "fight")
    assert pool(t) == (8, 0)


@covers("Damaged: 1-8 Wounds Remaining")
def test_a_lord_of_skulls_loses_half_its_control_at_eight_wounds(game):
    t = battle(game, SKULLS)
    t.wound("Skulls", 24 - 9)
    assert t.stat("Skulls", "OC") == 8
    t.wound("Skulls", 1)
    assert t.stat("Skulls", "OC") == 4


@covers("The Scent of Blood")
def test_a_maulerfiend_charges_further_at_the_scent_of_blood(game):
    t = battle(game, "Maulerfiend", at=(1, US, "charge"))
    assert "The Scent of Blood" not in t.offered()
    t.kill("Hive Guard", 1)
    assert "The Scent of Blood (+2)" not in t.offered()
    t.use("The Scent of Blood", enemies=["Hive Guard"])
    assert t.charge("Maulerfiend") == (1, False)
    t.kill("Hive Guard", 1)
    t.use("The Scent of Blood (+2)", enemies=["Hive Guard"])
    assert t.charge("Maulerfiend") == (2, False)
    t.go(2, US, "charge")
    assert t.charge("Maulerfiend") == (0, False)


@covers("Savage Exaltation")
def test_a_maulerfiend_exults_as_its_prey_weakens(game):
    t = battle(game, "Maulerfiend", foes=(unit("Hive Guard", size=1),))
    # Six tendrils: WS 3+, S7 against T7, saved on 4+.
    for dead, hit, wound in ((0, 2 / 3, 1 / 2), (3, 5 / 6, 1 / 2), (1, 5 / 6, 2 / 3)):
        if dead:
            t.kill("Hive Guard", dead)
        assert t.mean("Maulerfiend", "Hive Guard", "tendrils") == pytest.approx(6 * hit * wound / 2)


def test_a_defiler_unleashes_its_wrath_only_on_new_arrivals(game):
    t = battle(game, "Defiler")
    t.move("Hive Guard", "reserves")
    t.go(2, THEM, "movement")
    t.move("Hive Guard", "battlefield")
    assert "Unleash Wrath" in t.offered()
    t.go(3, THEM, "movement")
    assert "Unleash Wrath" not in t.offered()


@covers("Scuttling Walker")
def test_a_shocked_defiler_falls_back_safely_and_a_lord_of_skulls_does_not(game):
    t = battle(game, "Defiler", SKULLS, at=(1, US, "movement"))
    assert not t.mark("Defiler", "battle-shocked", "fell back").warnings
    assert t.mark("Skulls", "battle-shocked", "fell back").warnings


def test_a_land_raider_that_has_just_arrived_lowers_no_assault_ramp(game):
    t = battle(game, "Chaos Land Raider", "Jakhals")
    t.move("Jakhals", "embarked", "Land Raider")
    t.move("Land Raider", "reserves")
    t.go(2, US, "movement")
    t.move("Land Raider", "battlefield")
    assert "Assault Ramp" not in t.offered()


def test_a_destructor_that_fell_back_suppresses_nobody(game):
    t = battle(game, "Chaos Predator Destructor", at=(1, US, "movement"))
    t.mark("Predator", "fell back")
    t.next()
    assert "Punishing Suppression" not in t.offered()
