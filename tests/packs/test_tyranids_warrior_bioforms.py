"""Warrior Bioform Onslaught in 11th edition."""

from tests.packs.covers import covers
from tests.packs.hive import PRIME, WARRIORS, about, brood, hold_the_centre, swarm
from tests.table import unit


def onslaught(game, *units, **more):
    return swarm(game, *units, detachment="Warrior Bioform Onslaught", **more)


@covers("Leader-beasts")
def test_leader_beasts_are_warded_but_the_gaunts_that_they_lead_are_not(game):
    t = onslaught(game, WARRIORS, unit("Gargoyles", leader=PRIME))
    assert (t.stat("Warriors", "InSv"), t.stat("Warriors", "OC")) == (5, 2)
    assert [t.stat("Gargoyles", "InSv", model) for model in (0, 10)] == [None, 5]


@covers("Elevated Might")
def test_elevated_might_is_for_the_primes_own_talons(game):
    t = onslaught(game, brood("Elevated Might"), foes=["Tyrannofex"])
    # Six talons at 2+ with Sustained Hits 1; S7 wounds on 5+, re-rolled; saved on 4+; D2.
    assert t.mean("Warriors", "Tyrannofex", "prime talons") == about(6 * 5 / 9 * 1 / 2 * 2)
    assert t.weapon("Warriors", "claws").AP == -2


@covers("Ocular Adaptation")
def test_ocular_adaptation_helps_the_brood_in_melee_alone(game):
    gargoyles = unit("Gargoyles", leader=PRIME, enhancement="Ocular Adaptation")
    t = onslaught(game, gargoyles, foes=["Tyrannofex"])
    # Ten attacks at 4+ with Sustained Hits 1. A 6 wounds, and a 1 fails the save.
    assert t.mean("Gargoyles", "Tyrannofex", "venom") == about(10 * 5 / 6 / 36)
    assert t.mean("Gargoyles", "Tyrannofex", "fleshborer") == about(10 * 4 / 6 / 36)


@covers("Alien Physiology")
def test_alien_physiology_turns_only_attacks_stronger_than_the_warriors(game):
    t = onslaught(game, WARRIORS, foes=["Lictor", "Termagants"])
    t.go(1, 1, "fight")
    t.use("Alien Physiology", "Warriors")
    # Six S7 talons hit on 2+, now wound on 4+, and meet the 5+ invulnerable save.
    unharmed = t.odds("Lictor", "Warriors", "talons").damage[0]
    assert unharmed == about((1 - 5 / 6 * 1 / 2 * 2 / 3) ** 6)
    assert t.mean("Termagants", "Warriors", "claws") == about(10 * 1 / 2 * 1 / 3 * 1 / 2)


@covers("Parasitic Payload")
def test_a_parasitic_payload_ignores_cover(game):
    t = onslaught(game, "Tyranid Warriors with Ranged Bio-weapons")
    t.go(1, 0, "shooting")
    t.use("Parasitic Payload", "Warriors")
    assert t.weapon("Warriors", "devourer").abilities == ("Ignores Cover",)


@covers("Synaptic Micronodes", "Leader-beasts")
def test_micronodes_secure_an_objective(game):
    t = onslaught(game, WARRIORS)
    hold_the_centre(t)
    t.next()
    t.use("Synaptic Micronodes", "Warriors", objective="Centre")
    assert t.battle.objectives[0].secured
