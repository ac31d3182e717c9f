"""The two detachments called Daemonic Incursion. Bloodletters are T4 with a 5+ invulnerable."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import hold_objective, incursion
from tests.table import unit

SHADOW = "in the shadow"
SHOTS = "Termagants", "Bloodletters", "fleshborer"


def rifts(game, *units, **set_up):
    return incursion(game, *units, detachment="Daemonic Incursion", **set_up)


def boarders(game, *units, **set_up):
    return rifts(game, *units, mode="boarding actions", **set_up)


def test_warp_rifts_and_denizens_come_up_only_when_a_unit_can_deep_strike(game):
    both = {"Warp Rifts", "Denizens of the Warp"}
    table = rifts(game, "Bloodletters", "Skull Altar", at="movement")
    table.move("Skull Altar", "reserves")
    table.move("Bloodletters", "reserves")
    assert not both & set(table.offered())
    table.go(2, 0, "movement")
    assert both <= set(table.offered())
    table.go(2, 1, "movement")
    assert both & set(table.offered()) == {"Warp Rifts"}
    table.move("Bloodletters", "battlefield")
    table.go(3, 0, "movement")
    assert not both & set(table.offered())


@covers("Warp Rifts")
def test_every_unit_that_arrives_in_a_phase_may_come_through_a_rift(game):
    arrivals = "Bloodletters", "Flesh Hounds"
    table = rifts(game, *arrivals)
    for name in arrivals:
        table.move(name, "reserves")
    table.go(2, 0, "movement")
    for name in arrivals:
        assert "Warp Rifts" in table.offered()
        table.use("Warp Rifts", name)
    assert "Warp Rifts" not in table.offered()


@covers("A’rgath, the King of Blades")
def test_argath_doubles_its_bonus_in_the_shadow(game):
    led = unit("Bloodletters", leader="Bloodmaster", enhancement="A’rgath, the King of Blades")
    table = rifts(game, led)

    def line(weapon):
        return table.weapon("Bloodletters", weapon).A, table.weapon("Bloodletters", weapon).S

    assert line("blade of blood") == ("6", 7)
    table.mark("Bloodletters", SHADOW)
    assert (line("blade of blood"), line("hellblade")) == (("7", 8), ("2", 5))


@covers("Soulstealer")
def test_soulstealer_heals_a_wound_for_each_successful_roll(game):
    table = rifts(game, unit("Keeper of Secrets", enhancement="Soulstealer"), at="fight")
    full = table.wounds("BattleRecorder")
    table.wound("BattleRecorder", 5)
    assert "Soulstealer" not in table.offered()
    table.kill("Termagants", 4, by="BattleRecorder", attack="melee")
    table.use("Soulstealer", answers=[2])
    assert table.wounds("BattleRecorder") == full - 5 + 2


def test_soulstealer_does_not_heal_wounds_lost_after_the_kill(game):
    table = rifts(game, unit("Keeper of Secrets", enhancement="Soulstealer"), at="fight")
    table.kill("Termagants", 1, by="BattleRecorder", attack="melee")
    table.wound("BattleRecorder", 5)
    assert "Soulstealer" not in table.offered()


@covers("The Endless Gift")
def test_the_endless_gift_is_the_bearers_alone(game):
    led = unit("Plaguebearers", leader="Spoilpox Scrivener", enhancement="The Endless Gift")
    table = rifts(game, led, "Spoilpox Scrivener")
    assert [table.stat("a1", "FNP", model) for model in (0, 10)] == [None, 5]
    assert table.stat("a2", "FNP") is None


@covers("The Everstave")
def test_the_everstave_doubles_its_strength_bonus_in_the_shadow(game):
    table = rifts(game, unit("Changecaster", enhancement="The Everstave"), "Changecaster")
    assert [table.weapon(name, "fireball").S for name in ("a1", "a2")] == [5 + 1, 5]
    table.mark("a1", "in the shadow")
    assert [table.weapon("a1", name).S for name in ("fireball", "combat weapon")] == [5 + 2, 4]


@covers("Corrupt Realspace")
def test_a_corrupted_objective_casts_the_shadow_until_the_enemy_takes_it(game):
    table = rifts(game, "Bloodletters", turn=1)
    assert "Corrupt Realspace" not in table.offered()
    hold_objective(table, "Bloodletters", "Termagants")
    assert not table.has("Bloodletters", SHADOW)
    table.use("Corrupt Realspace", "Bloodletters", objective="Centre")
    table.go(2, 1, "fight")
    assert table.battle.objectives[0].secured
    assert table.has("Bloodletters", SHADOW)
    assert (table.test_odds("Termagants").modifier, table.test_odds("Hive Guard").modifier) == (
        -1,
        0,
    )
    hold_objective(table, side=1)
    assert not table.has("Bloodletters", SHADOW)


@covers("Daemonic Invulnerability")
def test_daemonic_invulnerability_re_rolls_invulnerable_saves_of_one_for_the_phase(game):
    table = rifts(game, "Bloodletters", at="shooting", turn=1)
    table.use("Daemonic Invulnerability", "Bloodletters")
    saved = 1 / 3 + 1 / 6 * 1 / 3
    assert table.mean(*SHOTS) == pytest.approx(10 * 1 / 2 * 2 / 3 * (1 - saved))
    table.next()
    assert table.mean(*SHOTS) == pytest.approx(10 * 1 / 2 * 2 / 3 * 2 / 3)


@covers("Denizens of the Warp")
def test_denizens_of_the_warp_brings_a_unit_in_from_reserves(game):
    table = rifts(game, "Bloodletters")
    table.move("Bloodletters", "reserves")
    table.go(2, 0, "movement")
    table.use("Denizens of the Warp", "Bloodletters")
    assert table.has("Bloodletters", "on the battlefield")


@covers("Draught of Terror")
def test_a_draught_of_terror_adds_ap_and_re_rolls_wounds_against_the_shocked(game):
    table = rifts(game, "Flesh Hounds", at="fight")
    table.use("Draught of Terror", "Flesh Hounds")
    # Fifteen bites, 3+, S5 against T7, and AP-2 leaves a 5+ save.
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(
        15 * 2 / 3 * 1 / 3 * 2 / 3
    )
    table.mark("Hive Guard", "battle-shocked")
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(
        15 * 2 / 3 * 5 / 9 * 2 / 3
    )


@covers("The Realm of Chaos")
def test_the_realm_of_chaos_takes_two_units_only_from_the_shadow(game):
    for in_shadow in (True, False):
        table = rifts(game, "Skarbrand", "Bloodletters", at="fight", turn=1)
        table.mark("Bloodletters", SHADOW, on=in_shadow)
        table.use("The Realm of Chaos", "Skarbrand", "Bloodletters", warned=not in_shadow)
        table.go(2, 0, "movement")
        assert table.has("Skarbrand", "in reserves")
        assert table.has("Bloodletters", "in reserves")
        assert "The Realm of Chaos" in table.notes("Bloodletters")


@covers("Warp Surge")
def test_a_warp_surge_lets_a_unit_in_the_shadow_advance_and_charge(game):
    table = rifts(game, "Bloodletters", at="charge")
    assert "Warp Surge" not in table.offered()
    table.mark("Bloodletters", SHADOW, "advanced")
    table.use("Warp Surge", "Bloodletters")
    assert not table.mark("Bloodletters", "charged").warnings


@covers("Unnatural Energies")
def test_boarding_daemons_may_act_after_advancing(game):
    aboard, outside = boarders(game, "Bloodletters"), rifts(game, "Bloodletters")
    assert not aboard.mark("Bloodletters", "advanced", "performing an action").warnings
    assert outside.mark("Bloodletters", "advanced", "performing an action").warnings


@covers("Spite Made Manifest")
def test_striking_the_spiteful_is_hazardous(game):
    table = boarders(game, unit("Bloodmaster", enhancement="Spite Made Manifest"))
    blows = table.odds("Termagants", "Bloodmaster", "claws")
    # Ten hazard rolls, each failed on a 1 or 2.
    assert blows.attacker is not None
    assert blows.attacker.mean_damage == pytest.approx(10 / 3)
    assert table.odds("Termagants", "Bloodmaster", "fleshborer").attacker is None


@covers("Incorporeal Terrors")
def test_incorporeal_terrors_are_harder_to_shoot(game):
    table = boarders(game, "Bloodletters", at="shooting", turn=1)
    table.use("Incorporeal Terrors", "Bloodletters")
    assert table.mean(*SHOTS) == pytest.approx(10 * 1 / 3 * 2 / 3 * 2 / 3)


def test_daemons_pass_through_walls_once_a_battle(game):
    table = boarders(game, "Bloodletters", at="movement")
    table.use("Insubstantial Entities", "Bloodletters")
    table.go(2, 0, "movement")
    assert "Insubstantial Entities" not in table.offered()


@covers("Unreal Speed")
def test_unreal_speed_lets_infantry_fall_back_and_charge(game):
    table = boarders(game, "Bloodletters", at="charge")
    table.use("Unreal Speed", "Bloodletters")
    assert not table.mark("Bloodletters", "fell back", "charged").warnings
    assert "Unreal Speed" not in boarders(game, "Flesh Hounds", at="charge").offered()


def taken_to_the_realm_in_round_one(game):
    mine = game.army("Chaos Daemons", "Bloodletters", detachment="Daemonic Incursion")
    table = game.table(mine, game.army("Tyranids", "Termagants"), first=1, cp=5)
    table.go(1, 1, "fight")
    table.use("The Realm of Chaos", "Bloodletters")
    table.go(1, 0, "movement")
    return table


def test_a_unit_due_back_from_the_realm_of_chaos_may_be_placed_by_hand(game):
    table = taken_to_the_realm_in_round_one(game)
    assert not table.move("Bloodletters", "battlefield").warnings
    assert table.has("Bloodletters", "on the battlefield")


@covers("The Realm of Chaos")
def test_a_unit_taken_to_the_realm_of_chaos_is_due_back_even_in_round_one(game):
    table = taken_to_the_realm_in_round_one(game)
    assert table.offered()[0] == "Return from the Realm of Chaos"
    assert {"Warp Rifts", "Denizens of the Warp"} <= set(table.offered())
    table.use("Return from the Realm of Chaos", "Bloodletters")
    assert table.has("Bloodletters", "on the battlefield")
    assert "Return from the Realm of Chaos" not in table.offered()


def test_only_an_objective_that_you_hold_is_corrupted_or_infected(game):
    both = {"Corrupt Realspace", "Infected Outbreak"}
    table = rifts(game, "Plaguebearers")
    hold_objective(table, "Plaguebearers", side=None)
    assert not both & set(table.offered())
    table = rifts(game, "Plaguebearers")
    table.mark("Plaguebearers", "on own objective")
    assert both <= set(table.offered())
