"""Warrior Bioform Onslaught as it was in 10th edition."""

import pytest

from tests.packs.covers import covers
from tests.packs.hive import SHOCKCANNONS, WARRIORS, brood, hive, hold_the_centre

RANGED = "Tyranid Warriors with Ranged Bio-weapons"


def onslaught(game, *units):
    return hive(game, *units, detachment="Warrior Bioform Onslaught")


@covers("Leader-beasts")
def test_leader_beasts_ward_warriors_and_primes_and_raise_the_warriors_control(game):
    t = onslaught(game, brood(), "Hive Guard")
    assert [t.stat("Warriors", "InSv", model) for model in (0, 3)] == [5, 5]
    assert [t.stat("Warriors", "OC", model) for model in (0, 3)] == [3, 1]
    assert (t.stat("Hive Guard", "InSv"), t.stat("Hive Guard", "OC")) == (None, 1)
    t.test("Warriors", passed=False)
    assert t.stat("Warriors", "OC") == 0


@covers("Elevated Might")
def test_elevated_might_lets_the_bearers_unit_alone_charge_after_advancing(game):
    t = onslaught(game, brood("Elevated Might"), "Hive Guard")
    for name, allowed in (("Warriors", True), ("Hive Guard", False)):
        t.mark(name, "advanced")
        assert (not t.mark(name, "charged").warnings) == allowed


@covers("Spontaneous Hypercorrosion")
def test_hypercorrosion_strengthens_any_gun_but_only_a_warriors_claws(game):
    t = onslaught(game, brood(), "Hive Guard")
    t.go(1, 0, "shooting")
    t.use("Spontaneous Hypercorrosion", "Hive Guard")
    # S9 is twice T4, so it wounds on 2+.
    assert t.mean("Hive Guard", "Berzerkers", "shockcannon") == pytest.approx(SHOCKCANNONS * 5 / 4)
    assert (t.weapon("Hive Guard", "claws").S, t.counter("CP")) == (5, 0)
    t.go(1, 1, "fight")
    t.use("Spontaneous Hypercorrosion", "Warriors")
    # Printed S5 and S6, +1 from Synapse.
    assert (t.weapon("Warriors", "claws").S, t.weapon("Warriors", "prime talons").S) == (7, 8)
    assert t.weapon("Hive Guard", "shockcannon").S == 7


@covers("Synaptic Amplification")
def test_any_unit_amplified_rerolls_wounds_of_one(game):
    t = onslaught(game, "Hive Guard", "Termagants")
    t.go(1, 0, "shooting")
    t.use("Synaptic Amplification", "Hive Guard")
    assert t.mean("Hive Guard", "Berzerkers", "shockcannon") == pytest.approx(SHOCKCANNONS * 7 / 6)
    t.go(2, 0, "shooting")
    t.use("Synaptic Amplification", "Hive Guard", "Termagants", warned=True)


@covers("Synaptic Amplification")
def test_amplified_warriors_reroll_hits_too_and_share_the_rest_with_termagants(game):
    t = onslaught(game, RANGED, "Termagants")
    t.go(1, 0, "shooting")
    t.use("Synaptic Amplification", "Warriors", "Termagants")
    # Both hit on 4+ and are saved on 3+. The 15 devourer shots are S4, the 10 fleshborers S5.
    devourers, fleshborers = 15 * 1 / 2 * 1 / 2 * 1 / 3, 10 * 1 / 2 * 2 / 3 * 1 / 3
    assert t.mean("Warriors", "Berzerkers", "devourer") == pytest.approx(devourers * (7 / 6) ** 2)
    assert t.mean("Termagants", "Berzerkers", "fleshborer") == pytest.approx(fleshborers * 7 / 6)


@covers("Synaptic Shield")
def test_a_synaptic_shield_turns_only_shots_stronger_than_their_target(game):
    t = onslaught(game, WARRIORS, "Termagants")
    t.kill("Berzerkers", 9)
    t.go(1, 1, "shooting")
    weaker = t.mean("Jakhals", "Termagants", "autopistol")
    t.use("Synaptic Shield", "Warriors", "Termagants")
    # One S7 plasma shot. It wounds T5 on 4+ and T3 on 3+, and only Warriors save, on 5+.
    assert t.mean("Berzerkers", "Warriors", "standard") == pytest.approx(2 / 3 * 1 / 2 * 2 / 3)
    assert t.mean("Berzerkers", "Termagants", "standard") == pytest.approx(2 / 3 * 2 / 3)
    assert t.mean("Jakhals", "Termagants", "autopistol") == pytest.approx(weaker)


@covers("Ocular Adaptation")
def test_ocular_adaptation_guides_the_whole_brood(game):
    t = onslaught(game, brood("Ocular Adaptation"))
    t.kill("Warriors", 2)
    # Six claws: hit on 2+ with the Prime's Sustained Hits 1, twin-linked on 3+, saved on 5+.
    assert t.mean("Warriors", "Berzerkers", "claws") == pytest.approx(6 * 6 / 6 * 8 / 9 * 2 / 3)


@covers("Sensory Assimilation")
def test_sensory_assimilation_makes_the_brood_harder_to_hit(game):
    t = onslaught(game, brood("Sensory Assimilation"))
    t.kill("Berzerkers", 9)
    # Four attacks: hit on 4+ in place of 3+, wound on 4+, saved on 5+.
    assert t.mean("Berzerkers", "Warriors", "chainblade") == pytest.approx(
        4 * 1 / 2 * 1 / 2 * 2 / 3
    )


@covers("Parasitic Payload")
def test_parasitic_payload_strips_cover_for_the_units_that_shoot_next(game):
    t = onslaught(game, RANGED, "Hive Guard")
    t.go(1, 0, "shooting")
    shots = "Hive Guard", "Berzerkers", "shockcannon"
    assert t.mean(*shots, cover=True) == pytest.approx(SHOCKCANNONS * 2 / 3)
    t.use("Parasitic Payload", "Warriors", enemies=["Berzerkers"])
    assert t.weapon("Warriors", "devourer").abilities == ("Ignores Cover",)
    assert t.mean(*shots, cover=True) == pytest.approx(SHOCKCANNONS)


@covers("Restorative Impulse")
def test_restorative_impulse_returns_one_warrior(game):
    t = onslaught(game, WARRIORS)
    assert "Restorative Impulse" not in t.offered()
    t.kill("Warriors", 2)
    t.use("Restorative Impulse", "Warriors")
    assert (t.wounds("Warriors"), t.counter("CP")) == (6, 0)


@covers("Synaptic Micronodes")
def test_warriors_secure_an_objective_as_they_move(game):
    t = onslaught(game, WARRIORS)
    hold_the_centre(t)
    t.next()
    t.use("Synaptic Micronodes", "Warriors", objective="Centre")
    assert t.battle.objectives[0].secured
