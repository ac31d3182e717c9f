"""Invasion Fleet, which reads the same in both editions."""

import pytest

from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.hive import CLAWS, EDITIONS, PRIME, SHOCKCANNONS, brood, hive
from tests.table import unit

ADAPTATIONS = "Hyper-adaptations"
SHOTS = "Hive Guard", "Berzerkers", "shockcannon"
# With Sustained Hits 1, each shot at 3+ scores 5/6 of a hit in place of 4/6.
SUSTAINED = 5 / 4


def fleets(game, *units, **more):
    for edition in EDITIONS:
        yield hive(game, *units, detachment="Invasion Fleet", edition=edition, **more)


@covers(ADAPTATIONS)
def test_swarming_instincts_sustain_hits_on_infantry_all_battle(game):
    for t in fleets(game, "Hive Guard"):
        t.kill("Hive Guard", 1)
        t.use(ADAPTATIONS, options=["Swarming Instincts"])
        t.go(5, 1, "fight")
        assert t.mean(*SHOTS) == pytest.approx(SHOCKCANNONS * 2 / 3 * SUSTAINED)
        assert ADAPTATIONS not in t.offered()


@covers(ADAPTATIONS)
def test_hyper_aggression_is_lethal_to_monsters_alone(game):
    for edition, monster in ((11, "Carnifexes"), (10, "Psychophage")):
        foes = monster, "Termagants"
        t = hive(
            game, "Hive Guard", detachment="Invasion Fleet", edition=edition, tyranid_foes=foes
        )
        t.kill("Hive Guard", 2)
        before = [t.mean("Hive Guard", foe, "shockcannon") for foe in foes]
        t.use(ADAPTATIONS, options=["Hyper-aggression"])
        # S7 against T9: 4/6 × 1/3 of the shots wound, and then 1/6 + 3/6 × 1/3.
        after = [t.mean("Hive Guard", foe, "shockcannon") for foe in foes]
        assert after == pytest.approx([before[0] * 3 / 2, before[1]])


@covers(ADAPTATIONS)
def test_hive_predators_pick_out_characters_on_critical_hits(game):
    for t in fleets(game, "Hive Guard", tyranid_foes=(brood(), "Termagants")):
        t.use(ADAPTATIONS, options=["Hive Predators"])
        for foe, precise in (("Warriors", [True]), ("Termagants", [])):
            (row,) = t.scenario("Hive Guard", foe, "shockcannon").weapons
            assert [each.precision_on_critical_hit for each in row.modifiers] == precise


def test_predatory_imperative_lends_a_second_adaptation_until_the_next_command_phase(game):
    for t in fleets(game, "Hive Guard", "Termagants"):
        t.kill("Hive Guard", 1)
        t.use(ADAPTATIONS, options=["Hyper-aggression"])
        t.use("Predatory Imperative", "Hive Guard", options=["Swarming Instincts"])
        assert t.counter("CP") == 0
        t.go(1, 1, "fight")
        assert t.mean(*SHOTS) == pytest.approx(SHOCKCANNONS * 2 / 3 * SUSTAINED)
        assert not t.scenario("Termagants", "Berzerkers", "fleshborer").weapons[0].modifiers
        t.next()
        assert t.mean(*SHOTS) == pytest.approx(SHOCKCANNONS * 2 / 3)
        t.use("Predatory Imperative", "Hive Guard", options=["Hyper-aggression"], warned=True)


@covers("Adrenal Surge")
def test_adrenal_surge_sets_off_sustained_hits_on_fives(game):
    for t in fleets(game, "Hive Guard", PRIME, cp=2):
        t.mark("Hive Guard", "near synapse")
        t.use(ADAPTATIONS, options=["Swarming Instincts"])
        t.go(1, 0, "fight")
        t.use("Adrenal Surge", "Hive Guard", "Prime")
        assert t.counter("CP") == 0
        # Of six faces, three hit and now two of those hit twice.
        assert t.mean("Hive Guard", "Berzerkers", "claws") == pytest.approx(CLAWS * 5 / 3)
        t.next()
        assert t.mean("Hive Guard", "Berzerkers", "claws") == pytest.approx(CLAWS * 4 / 3)


def test_a_stratagem_takes_two_units_only_in_synapse_range(game):
    for t in fleets(game, "Hive Guard", PRIME, cp=2):
        t.go(1, 0, "fight")
        result = t.use("Adrenal Surge", "Hive Guard", "Prime", warned=True)
        assert result.warnings == ("That is more units than it can pick",)


@covers("Rapid Regeneration")
def test_rapid_regeneration_is_better_in_synapse_range(game):
    for t in fleets(game, "Hive Guard", PRIME):
        t.go(1, 0, "shooting")
        assert "Rapid Regeneration" not in t.offered()
        t.go(1, 1, "shooting")
        t.use("Rapid Regeneration", "Hive Guard")
        assert (t.stat("Hive Guard", "FNP"), t.counter("CP")) == (6, 2 - 1)
        t.mark("Hive Guard", "near synapse")
        assert t.stat("Hive Guard", "FNP") == 5
        t.next()
        assert t.stat("Hive Guard", "FNP") is None


@covers("Endless Swarm")
def test_endless_swarm_brings_termagants_back(game):
    for t in fleets(game, "Termagants"):
        t.kill("Termagants", 7)
        t.use("Endless Swarm", "Termagants", answers=[5])
        assert (t.models("Termagants"), t.counter("CP")) == (8, 0)


def test_death_frenzy_and_overrun_leave_notes_for_the_fight_phase(game):
    for t in fleets(game, "Hive Guard", "Termagants"):
        t.go(1, 1, "fight")
        t.use("Death Frenzy", "Hive Guard")
        t.use("Overrun", "Termagants")
        assert (t.notes("Hive Guard"), t.notes("Termagants")) == (["Death Frenzy"], ["Overrun"])
        assert t.counter("CP") == 0


@covers("Adaptive Biology")
def test_a_prime_adapts_when_it_starts_a_turn_with_wounds_of_its_own(game):
    for t in fleets(game, brood("Adaptive Biology")):
        t.wound("Warriors", 1)
        t.go(1, 1, "shooting")
        assert [t.stat("Warriors", "FNP", model) for model in (0, 3)] == [None, 5]
        t.do(do.SetWounds(t.id("Warriors"), 3, 5))
        assert t.stat("Warriors", "FNP", 3) == 5
        t.go(2, 0, "command")
        t.do(do.SetWounds(t.id("Warriors"), 3, 6))
        t.go(4, 0, "command")
        assert [t.stat("Warriors", "FNP", model) for model in (0, 3)] == [None, 4]


@covers("Synaptic Linchpin")
def test_the_linchpin_holds_units_in_synapse_range_while_it_lives(game):
    for t in fleets(game, "Hive Guard", unit(PRIME, enhancement="Synaptic Linchpin")):
        t.mark("Hive Guard", "near the linchpin")
        assert t.test_odds("Hive Guard").dice == 3
        t.kill("Prime")
        assert t.test_odds("Hive Guard").dice == 2


@covers("Perfectly Adapted")
def test_the_perfectly_adapted_prime_rerolls_one_roll_a_turn(game):
    adapted = "Perfectly Adapted"
    for t in fleets(game, unit(PRIME, enhancement=adapted)):
        # Six talons: hit on 2+, S7 on 3+, saved on 4+, D2. A failed roll is there to be
        # re-rolled unless all six succeed, or for wounds unless no attack hits and fails to wound.
        plain = 6 * 5 / 6 * 2 / 3
        for battle_round, option, wounds in (
            (1, "Hit roll", plain + (1 - (5 / 6) ** 6) * 5 / 6 * 2 / 3),
            (2, "Wound roll", plain + (1 - (1 - 5 / 6 * 1 / 3) ** 6) * 2 / 3),
        ):
            t.go(battle_round, 0, "fight")
            t.use(adapted, options=[option])
            assert t.mean("Prime", "Berzerkers", "talons") == pytest.approx(wounds * 1 / 2 * 2)
        t.go(3, 0, "charge")
        t.use(adapted, options=["Charge roll"])
        assert t.charge("Prime") == (0, True)
        t.next()
        assert adapted not in t.offered()


@covers("Perfectly Adapted")
def test_the_perfectly_adapted_prime_may_spend_it_on_damage_a_save_or_an_advance(game):
    adapted = "Perfectly Adapted"
    for t in fleets(game, unit(PRIME, enhancement=adapted)):
        t.go(1, 0, "fight")
        t.use(adapted, options=["Damage roll"])
        (talons,) = t.scenario("Prime", "Berzerkers", "talons").weapons
        assert ("damage",) in [each.reroll_one for each in talons.modifiers]
        t.go(1, 1, "fight")
        before = t.mean("Jakhals", "Prime", "autopistol")
        t.use(adapted, options=["Save"])
        assert t.mean("Jakhals", "Prime", "autopistol") < before
        t.go(2, 0, "movement")
        t.use(adapted, options=["Advance roll"])
        assert ("advance",) in [grant.effect.reroll for grant in t.rules.grants(t.id("Prime"))]


def test_a_leading_primes_save_reroll_never_helps_its_bodyguard(game):
    for t in fleets(game, brood("Perfectly Adapted")):
        t.kill("Berzerkers", 9)
        t.go(1, 1, "fight")
        # One Berzerker's four attacks cannot get past three Warriors.
        before = t.mean("Berzerkers", "Warriors", "chainblade")
        t.use("Perfectly Adapted", options=["Save"])
        assert t.mean("Berzerkers", "Warriors", "chainblade") == pytest.approx(before)


def test_gaunts_in_reserves_can_be_given_a_second_adaptation(game):
    for edition in EDITIONS:
        t = hive(game, "Termagants", detachment="Invasion Fleet", edition=edition)
        t.move("Termagants", "reserves")
        t.use("Predatory Imperative", "Termagants", options=["Hyper-aggression"])
        assert t.counter("CP") == 0
