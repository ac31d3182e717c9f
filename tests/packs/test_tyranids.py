"""The Tyranids' army rules and units, in both editions."""

import pytest

from tests.packs.covers import covers
from tests.packs.hive import EDITIONS, PRIME, SHOCKCANNONS, WARRIORS, about, brood, hive
from tests.table import unit

SHADOW = "Shadow in the Warp"


@covers("Synapse")
def test_hive_guard_near_a_prime_test_on_three_dice_and_hit_harder(game):
    for edition in EDITIONS:
        t = hive(game, "Hive Guard", PRIME, edition=edition)
        assert t.test_odds("Hive Guard").chance == pytest.approx(15 / 36)
        assert t.weapon("Hive Guard", "claws").S == 5
        t.mark("Hive Guard", "near synapse")
        t.go(2, 0, "command")
        assert t.test_odds("Hive Guard").chance == pytest.approx(181 / 216)
        assert (t.weapon("Hive Guard", "claws").S, t.weapon("Hive Guard", "shock").S) == (6, 7)


@covers("Synapse")
def test_a_synapse_unit_is_in_its_own_range_and_takes_the_range_with_it(game):
    for edition in EDITIONS:
        t = hive(game, "Hive Guard", PRIME, edition=edition)
        t.mark("Hive Guard", "near synapse")
        assert (t.test_odds("Prime").dice, t.weapon("Prime", "talons").S) == (3, 7)
        t.kill("Prime")
        assert (t.test_odds("Hive Guard").dice, t.weapon("Hive Guard", "claws").S) == (2, 5)


@covers(SHADOW)
def test_the_shadow_tests_every_enemy_once_and_the_nearest_at_minus_one(game):
    for edition in EDITIONS:
        t = hive(game, PRIME, edition=edition)
        t.go(1, 1, "command")
        t.mark("Berzerkers", "near enemy synapse")
        t.use(SHADOW)
        assert [test.modifier for test in t.battle.forced_tests] == [0, -1]
        # Ld 6+ at -1 and Ld 7+ both need a 7.
        for name in ("Berzerkers", "Jakhals"):
            assert t.test_odds(name).chance == pytest.approx(21 / 36)
        t.go(2, 0, "command")
        assert SHADOW not in t.offered()


def test_the_shadow_needs_synapse_on_the_table_and_spares_reserves(game):
    for edition in EDITIONS:
        t = hive(game, "Hive Guard", PRIME, edition=edition)
        t.move("Prime", "reserves")
        assert SHADOW not in t.offered()
        t.move("Prime", "battlefield")
        t.move("Jakhals", "reserves")
        t.use(SHADOW)
        assert [test.unit for test in t.battle.forced_tests] == [t.id("Berzerkers")]


@covers("Defensive Stance")
def test_hive_guard_overwatch_on_fives_or_on_fours_from_an_objective(game):
    # 11th edition asks that the objective be their own; 10th takes any.
    for edition, state in ((11, "on own objective"), (10, "on an objective")):
        t = hive(game, "Hive Guard", edition=edition)
        per_hit = 2 / 3 * 1 / 2 * 2
        shots = "Hive Guard", "Berzerkers", "shockcannon"
        assert t.mean(*shots, snap=True) == pytest.approx(6 * 2 / 6 * per_hit)
        t.mark("Hive Guard", state)
        assert t.mean(*shots, snap=True) == pytest.approx(6 * 3 / 6 * per_hit)
        assert t.mean(*shots) == pytest.approx(SHOCKCANNONS)


def test_fire_overwatch_brings_defensive_stance_with_it(game):
    for edition in EDITIONS:
        t = hive(game, "Hive Guard", edition=edition)
        t.go(1, 1, "movement")
        t.use("Fire Overwatch", "Hive Guard")
        # Hits on 5+ come half as often as on 3+.
        assert t.mean("Hive Guard", "Berzerkers", "shockcannon") == pytest.approx(SHOCKCANNONS / 2)


def test_in_11th_another_players_objective_does_not_steady_hive_guard(game):
    t = hive(game, "Hive Guard", edition=11)
    t.mark("Hive Guard", "on an objective")
    assert t.mean("Hive Guard", "Berzerkers", "shock", snap=True) == pytest.approx(SHOCKCANNONS / 2)


@covers("Alpha Warrior")
def test_a_prime_sustains_hits_only_while_it_leads(game):
    for edition in EDITIONS:
        t = hive(game, brood(), edition=edition)
        for weapon in ("claws", "prime talons"):
            assert "Sustained Hits 1" in t.weapon("Warriors", weapon).abilities
        assert not hive(game, PRIME, edition=edition).weapon("Prime", "talons").abilities


def test_death_blow_comes_up_when_the_prime_itself_falls_in_melee(game):
    for edition in EDITIONS:
        t = hive(game, brood(), edition=edition)
        t.go(1, 0, "fight")
        t.kill("Warriors", 3)
        assert "Death Blow" not in t.offered()
        t.kill("Warriors", 1)
        assert "Death Blow" in t.offered()


def test_unengaged_termagants_may_skulk_in_the_enemys_movement_phase(game):
    for edition in EDITIONS:
        t = hive(game, "Termagants", edition=edition)
        t.go(1, 1, "movement")
        assert "Skulking Horrors" in t.offered()
        t.mark("Termagants", "engaged")
        assert "Skulking Horrors" not in t.offered()


@covers("Adaptive Instincts")
def test_11th_edition_warriors_pick_strength_or_toughness_in_each_fight(game):
    t = hive(game, WARRIORS, edition=11)
    for side, option, numbers in ((0, "+1 Strength", (7, 5)), (1, "+1 Toughness", (6, 6))):
        t.go(1, side, "fight")
        t.use("Adaptive Instincts", options=[option])
        # S5, and 1 more from their own Synapse.
        assert (t.weapon("Warriors", "claws").S, t.stat("Warriors", "T")) == numbers
        assert "Adaptive Instincts" not in t.offered()


@covers("Adaptive Instincts")
def test_10th_edition_warriors_reroll_ones_to_hit_or_to_save(game):
    t = hive(game, WARRIORS)
    t.kill("Berzerkers", 9)
    t.go(1, 0, "fight")
    t.use("Adaptive Instincts", options=["Bioregeneration"])
    # Four attacks: hit on 3+, S5 against T5 on 4+, saved on 5+ with 1s re-rolled.
    unsaved = 1 - 2 / 6 * 7 / 6
    assert t.mean("Berzerkers", "Warriors", "chainblade") == pytest.approx(
        4 * 2 / 3 * 1 / 2 * unsaved
    )

    t = hive(game, WARRIORS)
    t.kill("Warriors", 2)
    t.go(1, 0, "fight")
    t.use("Adaptive Instincts", options=["Aggression Imperative"])
    # Six attacks: hit on 3+ with 1s re-rolled, twin-linked on 3+, saved on 5+.
    assert t.mean("Warriors", "Berzerkers", "claws") == pytest.approx(6 * 7 / 9 * 8 / 9 * 2 / 3)


@covers("Adaptable Predators")
def test_ranged_warriors_charge_after_falling_back(game):
    for edition in EDITIONS:
        t = hive(game, "Tyranid Warriors with Ranged Bio-weapons", edition=edition)
        t.mark("Warriors", "fell back")
        assert t.has("Warriors", "may shoot after falling back")
        assert not t.mark("Warriors", "charged").warnings


@covers("Bio-stimulus")
def test_a_psychophages_mark_sharpens_claws_but_not_guns_for_the_turn(game):
    for edition in EDITIONS:
        t = hive(game, "Psychophage", "Hive Guard", PRIME, edition=edition)
        t.mark("Hive Guard", "near synapse")
        t.go(1, 0, "shooting")
        t.use("Bio-stimulus", enemies=["Berzerkers"])
        assert t.mean("Hive Guard", "Berzerkers", "shockcannon") == pytest.approx(SHOCKCANNONS)
        t.go(1, 0, "fight")
        assert t.mean("Hive Guard", "Berzerkers", "claws") == pytest.approx(
            9 * 1 / 2 * 2 / 3 * 1 / 2
        )
        t.next()
        assert t.mean("Hive Guard", "Berzerkers", "claws") == pytest.approx(
            9 * 1 / 2 * 2 / 3 * 1 / 3
        )


@covers("Feeding Frenzy")
def test_a_psychophage_feeds_better_as_its_prey_dwindles(game):
    for edition in EDITIONS:
        t = hive(game, "Psychophage", edition=edition)
        # A 6 to wound is devastating; other wounds are saved on 5+. Each kills a Berzerker.
        for dead, hit, wound in ((0, 4 / 6, 3 / 6), (1, 5 / 6, 3 / 6), (5, 5 / 6, 4 / 6)):
            t.kill("Berzerkers", dead)
            spared = t.odds("Psychophage", "Berzerkers", "talons").slain[0]
            assert spared == pytest.approx((1 - hit * (1 / 6 + wound * 2 / 3)) ** 6)


@covers(SHADOW, "Psychic Terror (Psychic)")
def test_neurotyrants_deepen_the_shadow_by_one_and_no_other_test(game):
    for edition in EDITIONS:
        t = hive(game, "Neurotyrant", "Neurotyrant", edition=edition)
        assert t.test_odds("Jakhals").modifier == 0
        t.mark("Berzerkers", "near enemy synapse")
        t.use(SHADOW)
        assert [t.test_odds(name).modifier for name in ("Berzerkers", "Jakhals")] == [-2, -1]


@covers("Node Lash (Psychic)")
def test_a_neurotyrant_lashes_its_bodyguard_on(game):
    for edition, guard, weapon, attacks, hit, wound, unsaved in (
        # Eleven S4 claws against T5; 15 S4 devourer shots against T4. Both hit on 4+.
        (11, "Neurogaunts", "chitinous", 11, 4 / 6, 2 / 6, 1 / 3),
        (10, "Tyranid Warriors with Ranged Bio-weapons", "devourer", 15, 4 / 6, 3 / 6, 1 / 3),
    ):
        t = hive(game, unit(guard, leader="Neurotyrant"), edition=edition)
        assert t.mean(guard, "Berzerkers", weapon) == about(attacks * hit * wound * unsaved)
        t.mark("Berzerkers", "battle-shocked")
        assert t.mean(guard, "Berzerkers", weapon) == about(
            attacks * hit * (wound + 1 / 6) * unsaved
        )


@covers("Neuroloids")
def test_neuroloids_hold_two_units_in_synapse_range_for_a_round(game):
    for edition in EDITIONS:
        t = hive(game, "Neurotyrant", "Hive Guard", "Termagants", edition=edition)
        t.use("Neuroloids", "Hive Guard", "Termagants")
        t.go(1, 1, "fight")
        assert [t.test_odds(name).dice for name in ("Hive Guard", "Termagants")] == [3, 3]
        t.next()
        assert t.test_odds("Hive Guard").dice == 2
