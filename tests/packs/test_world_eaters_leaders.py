import pytest

from models.battle.actions import SetWounds
from tests.packs.covers import covers
from tests.packs.world_eaters import (
    LONE_BERZERKER,
    THEM,
    US,
    advance,
    battle,
    led_by,
    mortal_rolls,
)
from tests.table import unit

KHARN = "Khârn the Betrayer"


@covers("Legendary Killer")
def test_kharns_berzerkers_reroll_ones_in_melee_until_he_dies(game):
    t = battle(game, led_by(leader=KHARN))
    t.kill("Berzerkers", 9)
    rerolled = LONE_BERZERKER * 7 / 6 * 7 / 6
    assert t.mean("Berzerkers", "Hive Guard", "chainblade") == pytest.approx(rerolled)
    assert t.mean("Berzerkers", "Hive Guard", "bolt pistol") == pytest.approx(1 / 2 * 1 / 3 * 1 / 3)


def test_kharn_alone_rerolls_nothing(game):
    (gorechild,) = battle(game, KHARN).scenario("Khârn", "Hive Guard", "gorechild").weapons
    assert not gorechild.modifiers


@covers("The Betrayer")
def test_kharn_slays_a_bodyguard_when_the_unit_ends_its_charge_phase_unengaged(game):
    t = battle(game, led_by(leader=KHARN), at=(1, US, "charge"))
    assert "The Betrayer" in t.offered()
    t.use("The Betrayer")
    assert (t.models("Berzerkers"), t.wounds("Berzerkers")) == (10, 9 * 2 + 5)
    t.go(2, US, "charge")
    t.mark("Berzerkers", "charged")
    assert "The Betrayer" not in t.offered()
    t.mark("Berzerkers", "engaged", on=False)
    t.kill("Berzerkers", 9)
    assert "The Betrayer" not in t.offered()


@covers("Berzerker Frenzy")
def test_kharn_gets_up_once_and_is_still_part_of_his_unit(game):
    t = battle(game, led_by(leader=KHARN))
    t.kill("Berzerkers")
    t.use("Berzerker Frenzy")
    assert t.wounds("Khârn") == 0
    t.next()
    assert (t.wounds("Khârn"), t.has("Khârn", "attached")) == (3, True)
    t.kill("Khârn")
    assert "Berzerker Frenzy" not in t.offered()


@covers("Bloody Stampede")
def test_invocatus_tramples_an_enemy_as_his_unit_charges(game):
    t = battle(game, led_by(leader="Lord Invocatus"), "Jakhals", at=(1, US, "charge"))
    t.mark("Jakhals", "charged")
    assert "Bloody Stampede" not in t.offered()
    t.mark("Berzerkers", "charged")
    assert mortal_rolls(t, "Bloody Stampede", enemy="Hive Guard") == [
        (1, {2: 1, 4: "D3", 6: "D3+3"})
    ]
    t.use("Bloody Stampede", enemies=["Hive Guard"], answers=[5])
    assert t.wounds("Hive Guard") == 12 - 5
    assert t.notes("Berzerkers") == ["Fire Riders"]


@covers("Aggressive Advance")
def test_berzerkers_keep_pace_with_a_juggernaut(game):
    assert battle(game, led_by(leader="Lord on Juggernaut")).stat("Berzerkers", "M") == 10
    assert not battle(game, "Lord on Juggernaut").notes("Lord")


@covers("Rage Eternal")
def test_the_slaughterbound_raises_one_bodyguard_in_each_own_command_phase(game):
    t = battle(game, unit("Eightbound", leader="Slaughterbound"))
    assert "Rage Eternal" not in t.offered()
    t.kill("Eightbound", 2)
    t.use("Rage Eternal")
    assert (t.models("Eightbound"), t.wounds("Eightbound")) == (3, 2 * 3 + 6)
    assert "Rage Eternal" not in t.offered()
    t.go(1, THEM, "command")
    assert "Rage Eternal" not in t.offered()


@covers("Possessed Lord")
def test_the_slaughterbound_alone_rages_for_one_fight_phase_a_battle(game):
    t = battle(game, unit("Eightbound", leader="Slaughterbound"), at=(1, US, "fight"))
    t.use("Possessed Lord")
    claw = t.weapon("Eightbound", "lacerator")
    assert (claw.A, claw.abilities) == ("9", ("Devastating Wounds",))
    assert t.weapon("Eightbound", "chainblades").A == "5"
    t.go(1, THEM, "fight")
    assert t.weapon("Eightbound", "lacerator").A == "6"
    assert "Possessed Lord" not in t.offered()


@covers("A Worthy Skull")
def test_the_master_of_executions_rerolls_against_characters(game):
    t = battle(game, led_by(), foes=(unit("Hive Guard", size=1), "Hive Tyrant"))
    # S7 against T7 on 4+; a 6 is devastating, the rest are saved on 5+; D2.
    plain = 5 * 5 / 6 * (1 / 6 + 2 / 6 * 2 / 3) * 2
    assert t.mean("Berzerkers", "Hive Guard", "axe") == pytest.approx(plain)
    # Against T10 a 5 and a 6 each come 1/6 × (1 + 4/6) of the time; the 5 is saved on 4+.
    rerolled = 5 * 35 / 36 * (5 / 18 + 5 / 18 * 1 / 2) * 2
    assert t.mean("Berzerkers", "Hive Tyrant", "axe") == pytest.approx(rerolled)
    (chainblades,) = t.scenario("Berzerkers", "Hive Tyrant", "chainblade").weapons
    assert not chainblades.modifiers


@covers("A Worthy Skull")
def test_a_slain_character_pays_a_cp_and_its_bodyguard_does_not(game):
    brood = unit("Tyranid Warriors with Melee Bio-weapons", leader="Winged Tyranid Prime")
    t = battle(game, led_by(), foes=(brood,))
    t.kill("Warriors", 3, by="Berzerkers", attack="melee")
    assert t.counter("CP") == 1
    t.kill("Warriors", 1, by="Berzerkers", attack="melee")
    assert t.counter("CP") == 2


@covers("Forwards, for Blood!")
def test_the_master_of_executions_hurries_only_a_unit_that_he_leads(game):
    assert advance(battle(game, led_by()), "Berzerkers") == (0, True)
    assert advance(battle(game, "Master of Executions"), "Master") == (0, False)


@covers("Berzerker Frenzy")
def test_kharn_gets_up_unengaged_but_does_not_pull_his_berzerkers_out(game):
    t = battle(game, led_by(leader=KHARN), at=(1, US, "fight"))
    t.mark("Berzerkers", "engaged")
    t.kill("Berzerkers")
    t.use("Berzerker Frenzy")
    t.next()
    assert (t.wounds("Khârn"), t.has("Khârn", "engaged")) == (3, False)

    t = battle(game, led_by(leader=KHARN), at=(1, US, "fight"))
    t.mark("Berzerkers", "engaged")
    t.do(SetWounds(t.id("Berzerkers"), 10, 0))
    t.use("Berzerker Frenzy")
    t.next()
    assert (t.models("Berzerkers"), t.has("Berzerkers", "engaged")) == (11, True)


@covers("Fire Riders")
def test_shocked_berzerkers_fall_back_safely_behind_invocatus(game):
    for leader, must_roll in (("Lord Invocatus", False), ("Lord on Juggernaut", True)):
        t = battle(game, led_by(leader=leader), at=(1, US, "movement"))
        assert bool(t.mark("Berzerkers", "battle-shocked", "fell back").warnings) == must_roll


def test_a_slaughterbound_may_rage_aboard_a_land_raider_about_to_be_wrecked(game):
    possessed = unit("Eightbound", leader="Slaughterbound")
    t = battle(game, possessed, "Chaos Land Raider", at=(1, THEM, "fight"))
    t.move("Eightbound", "embarked", "Land Raider")
    t.use("Possessed Lord")
    t.kill("Land Raider")
    assert t.weapon("Eightbound", "lacerator").A == "9"
