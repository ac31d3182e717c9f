import pytest

from engine.effects.attack.targeting import attack_warnings
from tests.packs.covers import covers
from tests.packs.world_eaters import (
    BLESSINGS,
    ICON,
    THEM,
    US,
    battle,
    bless,
    forced_tests,
    mortal_rolls,
    pay,
    pool,
)
from tests.table import unit

PRESENCE = "Wrathful Presence"
REBORN = "Reborn in Blood"
PRINCE = "Daemon Prince of Khorne"
WINGED = "Daemon Prince of Khorne with Wings"


@covers(REBORN)
def test_three_sixes_bring_angron_back_in_place_of_the_rounds_blessings(game):
    t = battle(game, "Angron", unit("Jakhals", carrying=ICON))
    assert REBORN not in t.offered()
    t.kill("Angron")
    t.kill("Hive Guard", by="Jakhals", attack="melee")
    t.go(2, US, "command")
    t.roll(BLESSINGS, "1 2 3 4 5 5 6 6 6")
    t.use(REBORN, options=["Angron returns"])
    assert (t.wounds("Angron"), t.has("Angron", "in reserves")) == (8, True)
    assert t.counter("Bloodshed points") == 0
    assert BLESSINGS not in t.offered()


def test_angron_stays_dead_on_three_fives_or_once_blessings_are_taken(game):
    t = battle(game, "Angron", "Jakhals")
    t.kill("Angron")
    t.go(2, US, "command")
    bless(t, "Warp Blades")
    assert REBORN not in t.offered()
    t.go(3, US, "command")
    t.roll(BLESSINGS, "1 2 3 5 5 5 6 6")
    result = t.use(REBORN, options=["Angron returns"], warned=True)
    assert result.warnings == ("The dice do not allow that",)


@covers(PRESENCE)
def test_the_blood_gods_favour_rerolls_six_dice_for_a_round_on_the_battlefield(game):
    t = battle(game, "Angron")
    t.use(PRESENCE, options=["The Blood God’s Favour"])
    assert pool(t) == (8, 6)
    t.move("Angron", "reserves")
    assert pool(t) == (8, 0)
    t.move("Angron", "battlefield")
    t.go(2, US, "command")
    assert (pool(t), PRESENCE in t.offered()) == ((8, 0), True)


@covers(PRESENCE)
def test_overwhelming_wrath_comes_up_in_the_enemys_movement_if_chosen(game):
    t = battle(game, "Angron")
    t.use(PRESENCE, options=["Overwhelming Wrath"])
    t.go(1, THEM, "movement")
    assert "Overwhelming Wrath" in t.offered()
    t.go(2, THEM, "movement")
    assert "Overwhelming Wrath" not in t.offered()


@covers(PRESENCE)
def test_ultimate_rage_spares_melee_the_damaged_penalty_but_not_shooting(game):
    t = battle(game, "Angron", "Maulerfiend", "Forgefiend", foes=("Termagants",))
    t.wound("Maulerfiend", 8)
    t.wound("Forgefiend", 8)
    t.use(PRESENCE, options=["Driven by Ultimate Rage"])
    # Six tendrils wound T3 on 2+, and Sv 5+ saves on a 6.
    unsaved = 6 * 5 / 6 * 5 / 6
    shots = t.mean("Forgefiend", "Termagants", "autocannon")
    assert t.mean("Maulerfiend", "Termagants", "tendrils") == pytest.approx(unsaved * 1 / 2)
    t.mark("Maulerfiend", "near Angron")
    t.mark("Forgefiend", "near Angron")
    assert t.mean("Maulerfiend", "Termagants", "tendrils") == pytest.approx(unsaved * 2 / 3)
    assert t.mean("Forgefiend", "Termagants", "autocannon") == shots


@covers(PRESENCE)
def test_ultimate_rage_carries_angron_and_those_near_him_through_a_slowing_plague(game):
    ours = game.army("World Eaters", "Angron", "Jakhals")
    t = game.table(ours, game.army("Death Guard", "Poxwalkers"))
    t.use("Plague", options=["Scabrous Soulrot"], side=THEM)
    t.mark("Angron", "afflicted")
    t.mark("Jakhals", "afflicted")
    t.use(PRESENCE, options=["Driven by Ultimate Rage"])
    assert (t.stat("Angron", "M"), t.stat("Jakhals", "M")) == (14, 7 - 1)
    t.mark("Jakhals", "near Angron")
    assert t.stat("Jakhals", "M") == 7
    t.kill("Angron")
    assert t.stat("Jakhals", "M") == 7 - 1


@covers("Devastating Assault")
def test_a_charging_prince_devastates_with_his_hellforged_weapons(game):
    t = battle(game, PRINCE, at=(1, US, "charge"))
    assert not t.weapon("Prince", "strike").abilities
    t.mark("Prince", "charged")
    assert t.weapon("Prince", "strike").abilities == ("Devastating Wounds",)
    assert t.weapon("Prince", "cannon").abilities == ("Rapid Fire 1",)


@covers("Direct the Slaughter")
def test_two_princes_save_one_cp_a_round_between_them(game):
    t = battle(game, PRINCE, PRINCE, "Jakhals", at=(1, US, "shooting"), cp=0)
    t.use("Direct the Slaughter", "Jakhals")
    assert "Explosives" in t.offered()
    pay(t, 0, "Explosives", "Jakhals", enemies=["Hive Guard"])
    t.go(1, THEM, "fight")
    assert "Direct the Slaughter" not in t.offered()
    t.next()
    assert "Direct the Slaughter" in t.offered()


@covers("Bloodied Terror")
def test_a_winged_prince_terrifies_those_he_fights_and_the_bloodied_more(game):
    t = battle(game, WINGED, foes=("Hive Guard", "Termagants"), at=(1, THEM, "fight"))
    assert "Bloodied Terror" not in t.offered()
    t.mark("Prince", "engaged")
    t.kill("Hive Guard", 2)
    t.kill("Termagants", 5)
    t.use("Bloodied Terror", enemies=["Hive Guard", "Termagants"])
    assert forced_tests(t) == {"Hive Guard": -1, "Termagants": 0}


@covers("Swooping Predator")
def test_a_winged_prince_swoops_only_in_a_normal_move(game):
    t = battle(game, WINGED, at=(1, US, "movement"))
    assert mortal_rolls(t, "Swooping Predator", enemy="Hive Guard") == [(6, {4: 1})]
    assert "Swooping Predator" in t.offered()
    t.mark("Prince", "advanced")
    assert "Swooping Predator" not in t.offered()


def test_a_prince_in_reserves_directs_himself_alone(game):
    t = battle(game, "Daemon Prince of Khorne", "Jakhals", cp=0)
    t.move("Prince", "reserves")
    t.use("Direct the Slaughter", "Jakhals", warned=True)
    t.go(2, THEM, "movement")
    t.use("Direct the Slaughter", "Prince")
    pay(t, 0, "Rapid Ingress", "Prince")


def test_an_engaged_prince_has_no_normal_move_to_swoop_in(game):
    t = battle(game, WINGED, at=(1, US, "movement"))
    t.mark("Prince", "engaged")
    assert "Swooping Predator" not in t.offered()


@covers("Lord of Murder")
def test_a_prince_is_a_lone_operative_only_beside_living_infantry(game):
    t = battle(game, PRINCE, "Jakhals", at=(1, THEM, "shooting"))

    def warnings():
        return attack_warnings(t.rules, t.id("Hive Guard"), t.id("Prince"), "ranged")

    assert not warnings()
    t.mark("Prince", "near world eaters infantry")
    assert warnings() == ['Lone Operative: only from within 12".']
    t.kill("Jakhals")
    assert not warnings()


@covers(REBORN)
def test_angron_reborn_waits_for_his_own_movement_phase(game):
    ours, theirs = game.army("World Eaters", "Angron"), game.army("Tyranids", "Hive Guard")
    t = game.table(ours, theirs, first=THEM)
    t.kill("Angron")
    t.go(2, THEM, "command")
    t.roll(BLESSINGS, "1 2 3 4 5 6 6 6")
    t.use(REBORN, options=["Angron returns"])
    t.next()
    assert "Rapid Ingress" not in t.offered()
    t.go(2, US, "movement")
    assert "Deep Strike" in t.offered()
