"""World Eaters rules that hang on what a unit has already done, or on where it is."""

import pytest

from tests.packs.covers import covers
from tests.packs.world_eaters import THEM, US, battle, led_by, pay
from tests.table import unit

JUGGERNAUT = "Lord on Juggernaut"


@pytest.mark.parametrize(
    ("rule", "detachment", "name", "phase"),
    [
        ("Hack and Slash", "Berzerker Warband", "Jakhals", "fight"),
        ("Apoplectic Clarity", "Brazen Engines", "Forgefiend", "shooting"),
        ("Apoplectic Clarity", "Brazen Engines", "Forgefiend", "fight"),
        ("A Trophy for the Throne", "Butchers of Khorne", "Chaos Terminators", "fight"),
        ("Focused Ferocity", "Butchers of Khorne", "Chaos Terminators", "fight"),
        ("Bloodthirsty Horde", "Cult of Blood", "Jakhals", "fight"),
        ("Daemonic Strength", "Possessed Slaughterband", "Eightbound", "fight"),
        ("Wrath of Khorne", "Vessels of Wrath", JUGGERNAUT, "fight"),
        ("Aspire to Infamy", "Vessels of Wrath", JUGGERNAUT, "fight"),
        ("Crush All Who Stand Before Us", None, JUGGERNAUT, "fight"),
    ],
)
def test_it_is_too_late_once_the_unit_has_attacked(game, rule, detachment, name, phase):
    t = battle(game, name, detachment=detachment, at=(1, US, phase), cp=2)
    if phase == "fight":
        t.mark(name, "charged")
    assert rule in t.offered()
    t.kill("Hive Guard", 1, by=name, attack="melee" if phase == "fight" else "ranged")
    assert rule not in t.offered()


@covers("Frenzy")
def test_a_murder_forged_helbrute_has_clarity_for_its_second_fight(game):
    forged = unit("Helbrute", enhancement="Murder-forged Entity (Upgrade)")
    t = battle(game, forged, detachment="Brazen Engines", at=(1, US, "fight"), cp=1)
    t.mark("Helbrute", "engaged")
    t.kill("Hive Guard", 1, by="Helbrute", attack="melee")
    assert "Apoplectic Clarity" not in t.offered()
    t.use("Frenzy")
    pay(t, 1, "Apoplectic Clarity", "Helbrute")


def test_wrath_beyond_reason_needs_an_enemy_that_has_yet_to_shoot(game):
    t = battle(game, "Chaos Terminators", detachment="Butchers of Khorne", cp=2)
    t.go(1, THEM, "movement")
    t.mark("Hive Guard", "fell back")
    t.next()
    assert "Wrath Beyond Reason" not in t.offered()
    t.go(2, THEM, "shooting")
    assert "Wrath Beyond Reason" in t.offered()
    t.kill("Terminators", 1, by="Hive Guard", attack="ranged")
    assert "Wrath Beyond Reason" not in t.offered()


@covers("Bloody Fury", "The Scent of Blood")
def test_charge_abilities_come_up_only_for_a_unit_that_may_declare_one(game):
    for name, rule, charge in (
        ("Chaos Terminators", "Bloody Fury", (0, True)),
        ("Maulerfiend", "The Scent of Blood", (1, False)),
    ):
        t = battle(game, name, at=(1, US, "movement"), cp=2)
        t.kill("Hive Guard", 1)
        t.mark(name, "advanced")
        t.go(1, US, "charge")
        assert rule not in t.offered()
        t.go(1, THEM, "charge")
        assert rule not in t.offered()
        t.use("Heroic Intervention", name, options=["Leap to Defend"])
        assert rule in t.offered()
        t.use(rule)
        assert t.charge(name) == charge


@covers("Berzerker’s Wrath")
def test_berzerkers_that_surged_in_wrath_do_not_surge_again(game):
    t = battle(game, "Khorne Berzerkers", detachment="Berzerker Warband", at=(1, THEM, "shooting"))
    t.kill("Berzerkers", 1)
    t.use("Berzerker’s Wrath")
    assert t.has("Berzerkers", "surged")
    t.use("Blood Surge")
    t.kill("Berzerkers", 1)
    assert "Blood Surge" not in t.offered()


def test_possessed_become_warp_stalkers_before_they_leave_a_land_raider(game):
    army = "Eightbound", "Chaos Land Raider"
    t = battle(game, *army, detachment="Possessed Slaughterband", cp=1)
    t.move("Eightbound", "embarked", "Land Raider")
    t.next()
    pay(t, 1, "Warp Stalkers", "Eightbound")
    t.move("Eightbound", "battlefield")
    assert "Warp Stalkers" in t.notes("Eightbound")


def test_a_prince_directs_the_offering_of_a_unit_just_destroyed(game):
    t = battle(game, "Daemon Prince of Khorne", "Jakhals", detachment="Berzerker Warband", cp=0)
    t.kill("Jakhals")
    t.use("Direct the Slaughter", "Jakhals")
    pay(t, 0, "Blood Offering")


def test_a_unit_lost_in_reserves_is_no_offering_and_summons_nothing(game):
    for detachment, rule in (
        ("Berzerker Warband", "Blood Offering"),
        ("Khorne Daemonkin", "Summoned by Slaughter"),
    ):
        army = "Jakhals", "Eightbound", unit("Bloodletters", faction="Chaos Daemons")
        t = battle(game, *army, detachment=detachment)
        t.move("Jakhals", "reserves")
        t.move("Bloodletters", "reserves")
        t.go(3, THEM, "fight")
        t.kill("Jakhals")
        assert rule not in t.offered()
        t.kill("Eightbound")
        assert rule in t.offered()


@covers("Daemontide")
def test_a_daemontide_returns_a_whole_die_of_berzerkers_to_a_disciple_left_alone(game):
    disciple = led_by("Disciple of Khorne", JUGGERNAUT)
    t = battle(game, "Jakhals", disciple, detachment="Khorne Daemonkin")
    t.kill("Berzerkers", 10)
    t.use("Daemontide", "Jakhals", "Berzerkers", answers=[4])
    assert t.models("Berzerkers") == 1 + 4


@covers("Brazen Idol")
def test_a_dead_brazen_idol_shelters_nobody_though_another_monster_lives(game):
    army = "Jakhals", "Angron", "Daemon Prince of Khorne"
    t = battle(game, *army, detachment="Cult of Blood", cp=3)
    t.use("Brazen Idol", "Prince", options=["Idol of Infinite Rage"])
    t.mark("Jakhals", "near the brazen idol")
    t.go(1, THEM, "shooting")
    t.use("In the Shadow of Brass Idols", "Jakhals")
    assert t.stat("Jakhals", "FNP") == 5
    t.kill("Prince")
    assert t.stat("Jakhals", "FNP") == 6
