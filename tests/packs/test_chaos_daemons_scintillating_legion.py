"""Scintillating Legion."""

import pytest
from msgspec.structs import replace

from engine.attack import resolve
from models.attack.modifiers import Modifiers
from tests.packs.covers import covers
from tests.packs.daemons import HITS, shot
from tests.packs.raid import incursion
from tests.table import unit


def legion(game, *units, **set_up):
    return incursion(game, *units, detachment="Scintillating Legion", **set_up)


def flux(table):
    return table.counter("Flux tokens"), table.counter("Flux tokens", side=1)


def single_re_rolls(table, name):
    effects = [grant.effect for grant in table.rules.grants(table.id(name))]
    sides = [side for effect in effects for side in (effect.attacking, effect.defending) if side]
    return {
        *(roll for side in sides for roll in side.reroll_one),
        *(r for e in effects for r in e.reroll),
    }


@covers("Fates in Flux")
def test_flux_tokens_pass_to_and_fro_and_grow_only_while_the_enemy_holds_one(game):
    table = legion(game, "Flamers")
    assert flux(table) == (3, 0)
    table.use("Flux re-roll", "Flamers", options=["Hazard"])
    table.go(1, 1, "command")
    assert flux(table) == (2, 1)
    table.go(2, 0, "command")
    assert flux(table) == (3, 1)
    table.use("Enemy Flux re-roll", enemies=["Termagants"], options=["Advance"])
    table.go(3, 0, "command")
    assert flux(table) == (4, 0)


@covers("Fates in Flux")
def test_each_flux_token_re_rolls_the_die_that_it_was_spent_on(game):
    table = legion(game, "Flamers")
    for roll in ("Hit", "Wound", "Save", "Advance", "Damage"):
        table.use("Flux re-roll", "Flamers", options=[roll])
        assert single_re_rolls(table, "Flamers") == {roll.lower()}
        if roll != "Damage":
            table.use("Enemy Flux re-roll", enemies=["Termagants"], options=[roll])
            assert single_re_rolls(table, "Termagants") == {roll.lower()}
        table.next()


def test_two_flux_tokens_re_roll_two_hit_rolls(game):
    table = legion(game, "Screamers")
    plain = table.scenario("Screamers", "Termagants", "bite")
    for _ in range(2):
        table.use("Flux re-roll", "Screamers", options=["Hit"])
    twice = replace(plain, modifiers=(Modifiers(reroll_one=("hit", "hit")),))
    expected = resolve(twice).mean_damage
    assert table.mean("Screamers", "Termagants", "bite") == pytest.approx(expected)


@covers("Improbable Shield (Aura)")
def test_the_shield_halves_psychic_and_mortal_wounds_nearby(game):
    bearer = unit("Lord of Change", enhancement="Improbable Shield (Aura)")
    table = legion(game, bearer, "Pink Horrors")
    assert shot(table, "a1", "Psychic") == pytest.approx(HITS / 6 / 2 / 2)
    assert shot(table, "a2", "Psychic") == pytest.approx(HITS * 2 / 3 / 2)
    table.mark("a2", "improbable shield")
    assert shot(table, "a2", "Devastating Wounds") == pytest.approx(HITS * (1 / 6 / 2 + 3 / 6 / 2))


@covers("Inescapable Eye")
def test_the_eye_gains_a_second_token(game):
    table = legion(game, unit("Changecaster", enhancement="Inescapable Eye"))
    table.use("Flux re-roll", "a1", options=["Hit"])
    table.go(2, 0, "command")
    assert flux(table) == (2 + 2, 1)


@covers("Neverblade")
def test_the_neverblade_improves_melee_only(game):
    table = legion(game, unit("Lord of Change", enhancement="Neverblade"))
    staff = table.weapon("a1", "staff")
    assert (staff.A, staff.S, staff.AP, table.weapon("a1", "bolt").A) == ("6", 8, -2, "9")
    assert table.mean("a1", "Termagants", "staff") == pytest.approx(6 * 5 / 6 * 5 / 6)


@covers("Delirium Unmade")
def test_delirium_takes_one_unengaged_unit_or_any_two_for_a_token(game):
    table = legion(game, "Flamers", "Screamers", "Pink Horrors", at="fight", turn=1)
    table.mark("Screamers", "engaged")
    table.use("Delirium Unmade", "Flamers", options=["One unengaged unit"])
    assert flux(table) == (3, 0)
    table.go(2, 1, "fight")
    table.use("Delirium Unmade", "Screamers", "Pink Horrors", options=["Any two units"])
    assert ({each.location for each in table.battle.army(0)}, flux(table)) == ({"reserves"}, (2, 1))


@covers("Ficklefire")
def test_ficklefire_lifts_the_penalty_for_shooting_while_engaged(game):
    table = legion(game, "Lord of Change", at="shooting")
    table.mark("a1", "engaged")
    assert table.scenario("a1", "Termagants", "bolt").situation.engaged_elsewhere
    table.use("Ficklefire", "a1")
    assert not table.scenario("a1", "Termagants", "bolt").situation.engaged_elsewhere
    before = table.wounds("a1")
    table.kill("Termagants", 6, by="a1")
    table.use("Ficklefire backlash", answers=[2])
    assert (table.wounds("a1"), table.battle.waiting) == (before - 2, ())


@covers("Flickering Reality")
def test_flickering_reality_makes_one_number_miss(game):
    table = legion(game, "Pink Horrors", enemy=game.army("Chaos Daemons", "Bloodmaster"))
    for roll in range(2, 7):
        table.go(roll - 1, 0, "fight")
        table.use("Flickering Reality", "Pink Horrors", options=[f"Rolled {roll}"])
        # Five blows at 2+ hit on four numbers, not five.
        assert table.mean("Bloodmaster", "Pink Horrors", "blade") == pytest.approx(
            5 * 4 / 6 * 5 / 6 / 2
        )
    table.use("Flickering Reality re-roll")
    assert flux(table) == (2, 1)


@covers("Impossible Eclipse")
def test_an_eclipse_of_both_zones_costs_a_token_and_terrorises_for_the_phase(game):
    table = legion(game, "Lord of Change", turn=1)
    table.use("Impossible Eclipse", "a1", enemies=["Termagants"], options=["Both"])
    assert (table.test_odds("Termagants").modifier, flux(table)) == (-1, (2, 1))
    table.next()
    assert table.test_odds("Termagants").modifier == 0


@covers("Pyrogenesis")
def test_pyrogenesis_burns_hotter_for_a_token(game):
    table = legion(game, "Flamers", at="shooting")
    table.use("Pyrogenesis", "Flamers", options=["+2 Strength"])
    flames = table.weapon("Flamers", "flickering")
    assert (flames.S, flames.AP, flux(table)) == (4 + 2, -1, (3, 0))
    table.go(1, 0, "fight")
    table.use("Pyrogenesis", "Flamers", options=["+3 Strength, +1 AP"])
    mouths = table.weapon("Flamers", "mouths")
    assert (mouths.S, mouths.AP, flux(table)) == (4 + 3, -1, (2, 1))


@covers("Ficklefire")
def test_ficklefire_also_lashes_back_when_another_unit_slays_the_foe(game):
    table = legion(game, "Lord of Change", "Flamers", at="shooting")
    table.mark("a1", "engaged")
    table.mark("Termagants", "engaged")
    table.use("Ficklefire", "a1")
    table.kill("Termagants", 3, by="Flamers")
    before = table.wounds("a1")
    table.use("Ficklefire backlash", "a1", answers=[1])
    assert table.wounds("a1") == before - 1
    table.go(2, 0, "shooting")
    table.kill("Termagants", 3, by="Flamers")
    assert "Ficklefire backlash" not in table.offered()


def test_a_flux_token_buys_no_re_roll_of_a_shadowfield(game):
    table = legion(game, "Flamers", enemy=game.army("Drukhari", "Archon"))
    table.use("Flux re-roll", "Flamers", options=["Hazard"])
    table.use("Enemy Flux re-roll", enemies=["Archon"], options=["Save"])
    assert not single_re_rolls(table, "Archon")


@covers("Fates in Flux")
def test_two_scintillating_legions_pass_their_own_tokens(game):
    enemy = game.army("Chaos Daemons", "Screamers", detachment="Scintillating Legion")
    table = legion(game, "Flamers", enemy=enemy)
    # The enemy starts with tokens, so the first Command phase already gives one.
    assert flux(table) == (3 + 1, 3)
    table.use("Flux re-roll", "Flamers", options=["Hit"])
    assert flux(table) == (3, 4)
    assert "Enemy Flux re-roll" not in table.offered()
