import pytest

from tests.packs.covers import covers
from tests.packs.world_eaters import (
    ICON,
    battle,
    bless,
    hold,
    led_by,
    pool,
)
from tests.table import unit

WARBAND = "Berzerker Warband"


@covers("Relentless Rage")
def test_a_charge_adds_an_attack_and_two_strength_for_the_turn(game):
    t = battle(game, "Khorne Berzerkers", detachment=WARBAND)
    t.go(1, 0, "charge")
    t.mark("Berzerkers", "charged")
    t.next()
    blade, pistol = t.weapon("Berzerkers", "chainblade"), t.weapon("Berzerkers", "bolt pistol")
    assert (blade.A, blade.S, pistol.A, pistol.S) == ("5", 6, "1", 4)
    t.next()
    assert t.weapon("Berzerkers", "chainblade").S == 4


@covers("Battle-lust")
def test_battle_lust_rerolls_charges_and_stacks_with_unbridled_bloodlust(game):
    t = battle(game, led_by("Battle-lust"), "Jakhals", detachment=WARBAND)
    assert t.charge("Berzerkers") == (0, True)
    bless(t, "Unbridled Bloodlust")
    assert (t.charge("Berzerkers"), t.charge("Jakhals")) == ((2, True), (1, False))


@covers("Berzerker Glaive")
def test_the_glaive_betters_a_lords_blade_but_not_his_mounts_horn(game):
    lord = unit("Khorne Berzerkers", leader="Lord on Juggernaut", enhancement="Berzerker Glaive")
    t = battle(game, lord, detachment=WARBAND)
    lines = [t.weapon("Berzerkers", name) for name in ("exalted", "horn", "chainblade", "standard")]
    assert [(line.A, line.D) for line in lines] == [("8", "3"), ("4", "2"), ("4", "1"), ("1", "1")]


@covers("Favoured of Khorne")
def test_the_favoured_rerolls_two_dice_only_from_the_battlefield(game):
    t = battle(game, led_by("Favoured of Khorne"), detachment=WARBAND)
    assert pool(t) == (8, 2)
    t.move("Berzerkers", "reserves")
    assert pool(t) == (8, 0)


@covers("Helm of Brazen Ire")
def test_the_helm_blunts_shots_at_its_bearer_alone(game):
    t = battle(game, led_by("Helm of Brazen Ire"), detachment=WARBAND)
    t.kill("Hive Guard", 2)
    # Two shockcannon shots: hit on 3+, S7 against T5 on 3+, saved on 4+.
    unsaved = 2 * 2 / 3 * 2 / 3 * 1 / 2
    *berzerkers, master = t.scenario("Hive Guard", "Berzerkers", "shockcannon").target.models
    assert master.modifiers
    assert not any(row.modifiers for row in berzerkers)
    t.kill("Berzerkers", 10)
    assert t.mean("Hive Guard", "Berzerkers", "shockcannon") == pytest.approx(unsaved * (3 - 1))


@covers("Apoplectic Frenzy")
def test_frenzied_berzerkers_charge_after_advancing_this_turn(game):
    t = battle(game, "Khorne Berzerkers", "Jakhals", detachment=WARBAND)
    t.next()
    t.use("Apoplectic Frenzy", "Berzerkers")
    assert t.counter("CP") == 0
    for name in ("Berzerkers", "Jakhals"):
        t.mark(name, "advanced")
    t.go(1, 0, "charge")
    assert not t.mark("Berzerkers", "charged").warnings
    assert t.mark("Jakhals", "charged").warnings
    t.go(1, 1, "command")
    assert not t.has("Berzerkers", "may charge after advancing")


def test_berzerkers_wrath_is_for_berzerkers_bloodied_in_the_enemys_shooting(game):
    t = battle(game, "Khorne Berzerkers", detachment=WARBAND)
    t.go(1, 1, "shooting")
    assert "Berzerker’s Wrath" not in t.offered()
    t.kill("Berzerkers", 1)
    t.use("Berzerker’s Wrath", "Berzerkers")
    assert t.counter("CP") == 2 - 1
    t.go(2, 1, "shooting")
    assert "Berzerker’s Wrath" not in t.offered()


@covers("Blood Offering")
def test_the_dead_keep_the_objective_that_they_fell_on(game):
    t = battle(game, "Jakhals", "Eightbound", detachment=WARBAND)
    hold(t, "Centre")
    assert "Blood Offering" not in t.offered()
    t.kill("Jakhals")
    t.use("Blood Offering", objective="Centre")
    assert (t.battle.objectives[0].secured, t.counter("CP")) == (True, 0)


@covers("Frenzied Resilience")
def test_frenzied_resilience_takes_one_off_damage_for_the_phase(game):
    t = battle(game, "Khorne Berzerkers", detachment=WARBAND, foes=("Winged Tyranid Prime",))
    t.go(1, 1, "fight")
    t.use("Frenzied Resilience", "Berzerkers")
    # Six talons: hit on 2+, S7 in its own Synapse against T5 on 3+, saved on 4+, D2.
    unsaved = 6 * 5 / 6 * 2 / 3 * 1 / 2
    assert (t.mean("Prime", "Berzerkers", "talons"), t.counter("CP")) == (pytest.approx(unsaved), 0)
    t.next()
    assert t.mean("Prime", "Berzerkers", "talons") == pytest.approx(unsaved * 2)


@covers("Hack and Slash")
def test_hack_and_slash_sharpens_a_unit_that_charged(game):
    t = battle(game, "Khorne Berzerkers", detachment=WARBAND)
    t.go(1, 0, "fight")
    assert "Hack and Slash" not in t.offered()
    t.mark("Berzerkers", "charged")
    t.use("Hack and Slash", "Berzerkers")
    assert (t.weapon("Berzerkers", "chainblade").AP, t.weapon("Berzerkers", "bolt").AP) == (-2, 0)
    t.next()
    assert t.weapon("Berzerkers", "chainblade").AP == -1


@covers("Skulls for the Skull Throne!")
def test_a_monsters_skull_buys_the_whole_army_a_third_blessing(game):
    skulls = "Skulls for the Skull Throne!"
    army = unit("Khorne Berzerkers", carrying=ICON), "Jakhals"
    t = battle(game, *army, detachment=WARBAND, foes=("Termagants", "Carnifexes"))
    bless(t, "Warp Blades", "Total Carnage")
    t.go(1, 0, "fight")
    t.kill("Termagants", 5, by="Berzerkers", attack="melee")
    assert skulls not in t.offered()
    t.kill("Carnifexes", by="Berzerkers", attack="melee")
    assert not t.battle.sides[0].dice
    # The icon's point for the Carnifex is a ninth die in this roll.
    t.roll(skulls, "1 1 1 2 3 4 5 6 6")
    t.use(skulls, options=["Martial Excellence"])
    assert (t.counter("CP"), t.counter("Bloodshed points")) == (0, 0)
    t.go(1, 1, "fight")
    assert set(t.weapon("Jakhals", "chainblades").abilities) == {"Lethal Hits", "Sustained Hits 1"}
    t.next()
    assert not t.weapon("Jakhals", "chainblades").abilities


def test_berzerkers_may_be_frenzied_out_of_a_rhino_but_not_out_of_reserves(game):
    for origin, may_advance in ((("reserves",), False), (("embarked", "Rhino"), True)):
        t = battle(game, "Khorne Berzerkers", "Chaos Rhino", detachment=WARBAND)
        t.move("Berzerkers", *origin)
        t.go(2, 0, "movement")
        t.move("Berzerkers", "battlefield")
        assert ("Apoplectic Frenzy" in t.offered()) == may_advance


def test_nobody_surges_for_losses_to_explosives(game):
    for name, detachment, surges in (
        ("Khorne Berzerkers", WARBAND, {"Blood Surge", "Berzerker’s Wrath"}),
        ("Eightbound", "Possessed Slaughterband", {"Brazen Fury"}),
    ):
        ours = game.army("World Eaters", name, detachment=detachment)
        t = game.table(ours, game.army("Death Guard", "Plague Marines"), cp=2)
        t.go(1, 1, "shooting")
        full = t.models(name)
        t.use("Explosives", "Plague Marines", enemies=[name], answers=[3], side=1)
        assert (t.models(name), surges & set(t.offered())) == (full - 1, set())
        t.kill(name, 1, by="Plague Marines", attack="ranged")
        assert surges <= set(t.offered())
