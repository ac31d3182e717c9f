"""Assimilation Swarm, which plays the same in both editions."""

import pytest

from tests.packs.covers import covers
from tests.packs.hive import (
    CLAWS,
    EDITIONS,
    PRIME,
    SHOCKCANNONS,
    brood,
    hive,
    hold_the_centre,
    swarm,
)

FEED = "Feed the Swarm"
HUNGER = "Rapacious Hunger"


def swarms(game, *units, cp=None):
    for edition in EDITIONS:
        yield hive(game, *units, detachment="Assimilation Swarm", edition=edition, cp=cp)


@covers(FEED)
def test_a_harvester_heals_a_unit_once_in_a_command_phase(game):
    for t in swarms(game, "Psychophage", "Hive Guard"):
        t.wound("Psychophage", 6)
        t.use(FEED, "Psychophage", options=["Heal"], answers=[4])
        assert t.wounds("Psychophage") == 10 - 6 + 4
        assert FEED not in t.offered()


@covers(FEED)
def test_one_hive_guard_returns_or_three_termagants(game):
    for t in swarms(game, "Psychophage", "Hive Guard", "Termagants"):
        for battle_round, name, dead, left in ((1, "Hive Guard", 2, 2), (2, "Termagants", 5, 8)):
            t.go(battle_round, 0, "command")
            t.kill(name, dead)
            t.use(FEED, name, options=["Return models"])
            assert t.models(name) == left


def test_each_harvester_feeds_one_unit(game):
    for t in swarms(game, "Psychophage", "Psychophage", "Hive Guard", "Termagants", brood()):
        for name in ("Hive Guard", "Termagants", "Warriors"):
            t.kill(name, 1)
        for name in ("Hive Guard", "Termagants"):
            t.use(FEED, name, options=["Return models"])
        assert FEED not in t.offered()


def test_nothing_is_fed_with_no_harvester(game):
    for t in swarms(game, "Hive Guard"):
        t.kill("Hive Guard", 1)
        assert FEED not in t.offered()


@covers(HUNGER)
def test_a_unit_that_kills_in_its_own_fight_phase_regenerates(game):
    for name, lost, option, rolled, left in (
        ("Hive Guard", 3, "Heal", [2], 12 - 3 + 2),
        ("Psychophage", 6, "Heal", [], 10 - 6 + 3),
        ("Hive Guard", 8, "Return models", [], 12 - 8 + 4),
        ("Termagants", 5, "Return models", [], 10 - 5 + 3),
    ):
        for t in swarms(game, name):
            t.wound(name, lost)
            t.go(1, 0, "fight")
            assert HUNGER not in t.offered()
            t.kill("Jakhals", by=name, attack="melee")
            t.use(HUNGER, name, options=[option], answers=rolled)
            assert (t.wounds(name), t.counter("CP")) == (left, 0)


def test_a_kill_in_the_enemys_turn_feeds_no_one(game):
    for t in swarms(game, "Hive Guard"):
        t.go(1, 1, "fight")
        t.kill("Jakhals", by="Hive Guard", attack="melee")
        assert HUNGER not in t.offered()


@covers("Secure Biomass")
def test_secure_biomass_makes_sixes_lethal_and_a_harvesters_fives_too(game):
    for t in swarms(game, "Hive Guard", "Psychophage", PRIME):
        t.mark("Hive Guard", "near synapse")
        t.go(1, 0, "fight")
        t.use("Secure Biomass", "Hive Guard")
        assert t.mean("Hive Guard", "Berzerkers", "claws") == pytest.approx(
            9 * (1 / 6 + 2 / 6 * 2 / 3) / 3
        )
        t.go(1, 1, "fight")
        assert t.mean("Hive Guard", "Berzerkers", "claws") == pytest.approx(CLAWS)
        t.use("Secure Biomass", "Psychophage")
        # 5s and 6s wound and are saved on 5+; 3s and 4s roll, a 6 being devastating.
        kills = 2 / 6 * 2 / 3 + 2 / 6 * (1 / 6 + 3 / 6 * 2 / 3)
        assert t.mean("Psychophage", "Berzerkers", "talons") == pytest.approx(6 * kills * 2)


@covers("Ablative Carapace")
def test_ablative_carapace_is_better_on_an_objective(game):
    for t in swarms(game, "Psychophage"):
        t.go(1, 1, "shooting")
        t.use("Ablative Carapace", "Psychophage")
        # It has Feel No Pain 5+ already, so only the attack can show that the stratagem is at work.
        modifiers = t.scenario("Jakhals", "Psychophage", "autopistol").modifiers
        assert ("Ablative Carapace", 5) in [(each.source, each.feel_no_pain) for each in modifiers]
        t.mark("Psychophage", "on own objective")
        assert (t.stat("Psychophage", "FNP"), t.counter("CP")) == (4, 0)


@covers("Broodguard Impulse")
def test_a_harvesters_killer_is_easier_to_wound_for_the_rest_of_the_battle(game):
    for t in swarms(game, "Psychophage", "Hive Guard"):
        t.kill("Psychophage", by="Berzerkers", attack="melee")
        t.use("Broodguard Impulse")
        t.go(4, 0, "shooting")
        assert t.mean("Hive Guard", "Berzerkers", "shockcannon") == pytest.approx(
            SHOCKCANNONS * 5 / 4
        )


@covers("Reclaim Biomass")
def test_a_harvester_reclaims_the_dead_to_mend_another_unit(game):
    for t in swarms(game, "Psychophage", "Hive Guard", "Termagants"):
        t.go(1, 1, "shooting")
        t.kill("Hive Guard", 1)
        assert "Reclaim Biomass" not in t.offered()
        t.kill("Termagants")
        t.use("Reclaim Biomass", "Psychophage")
        t.use("Reclaim Biomass: regenerate", "Hive Guard", options=["Return models"])
        assert (t.models("Hive Guard"), t.counter("CP")) == (3, 2 - 1)


@covers("Tyrannoformed")
def test_a_harvester_secures_an_objective(game):
    for t in swarms(game, "Psychophage"):
        hold_the_centre(t)
        t.use("Tyrannoformed", "Psychophage", objective="Centre")
        assert t.battle.objectives[0].secured


@covers("Instinctive Defence")
def test_a_prime_beside_a_harvester_fights_first(game):
    for t in swarms(game, brood("Instinctive Defence"), "Psychophage"):
        assert not t.has("Warriors", "fights first")
        t.mark("Warriors", "near a harvester")
        assert t.has("Warriors", "fights first")
        t.go(1, 1, "charge")
        choice = ["Leap to Defend"] if t.battle.edition == 11 else []
        t.use("Heroic Intervention", "Warriors", options=choice)
        assert t.counter("CP") == 2


def test_a_regenerating_monstrosity_is_fed_a_second_time(game):
    for t in swarms(game, brood("Regenerating Monstrosity"), "Psychophage", "Psychophage"):
        t.kill("Warriors", 2)
        t.use(FEED, "Warriors", options=["Return models"])
        t.use("Regenerating Monstrosity", options=["Return models"])
        assert t.models("Warriors") == 4


@covers("Parasitic Biomorphology")
def test_parasites_add_strength_and_after_one_feeding_an_attack(game):
    for t in swarms(game, brood("Parasitic Biomorphology"), "Psychophage"):
        # S5, +1 from Synapse.
        assert (t.weapon("Warriors", "claws").S, t.weapon("Warriors", "claws").A) == (7, "6")
        t.go(1, 0, "fight")
        t.kill("Jakhals", by="Warriors", attack="melee")
        t.use("Parasitic Biomorphology")
        t.go(3, 0, "fight")
        t.kill("Berzerkers", by="Warriors", attack="melee")
        assert t.weapon("Warriors", "claws").A == "7"
        assert "Parasitic Biomorphology" not in t.offered()


def test_a_second_feeding_takes_a_second_harvester(game):
    for harvesters in (1, 2):
        units = brood("Regenerating Monstrosity"), "Hive Guard", *["Psychophage"] * harvesters
        t = swarm(game, *units, detachment="Assimilation Swarm")
        t.kill("Warriors", 2)
        t.kill("Hive Guard", 1)
        t.use(FEED, "Warriors", options=["Return models"])
        t.use("Regenerating Monstrosity", options=["Return models"], warned=harvesters == 1)
        assert FEED not in t.offered()


def reclaim(t, victim, name, warned):
    t.kill(victim)
    t.use("Reclaim Biomass", "Psychophage")
    t.use("Reclaim Biomass: regenerate", name, options=["Return models"], warned=warned)


@covers(FEED, HUNGER, "Reclaim Biomass", "Regenerating Monstrosity")
def test_only_a_monstrosity_regenerates_twice_in_a_phase_by_any_means(game):
    back = ["Return models"]
    for enhancement in (None, "Regenerating Monstrosity"):
        units = brood(enhancement), "Psychophage", "Lictor", "Biovores", "Barbgaunts"
        foes = ["Termagants", "Gargoyles"]
        t = swarm(game, *units, detachment="Assimilation Swarm", foes=foes, cp=9)
        once = not enhancement
        t.kill("Warriors", 2)
        t.use(FEED, "Warriors", options=back)
        reclaim(t, "Lictor", "Warriors", warned=once)

        t.go(1, 0, "fight")
        t.kill("Warriors", 2)
        t.kill("Termagants", by="Warriors", attack="melee")
        t.use(HUNGER, "Warriors", options=back)
        reclaim(t, "Biovores", "Warriors", warned=once)

        t.go(2, 0, "fight")
        t.kill("Warriors", 2)
        t.kill("Gargoyles", by="Warriors", attack="melee")
        reclaim(t, "Barbgaunts", "Warriors", warned=False)
        t.use(HUNGER, "Warriors", options=back, warned=once)
