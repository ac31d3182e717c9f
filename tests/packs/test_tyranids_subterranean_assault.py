"""Subterranean Assault."""

from models.rules.terms import keyword_tag
from tests.packs.covers import covers
from tests.packs.hive import PRIME, about, arrive, swarm
from tests.table import unit


def assault(game, *units, **more):
    return swarm(game, *units, detachment="Subterranean Assault", **more)


@covers("Surprise Assault")
def test_the_army_rerolls_ones_and_only_burrowers_leave_tunnels(game):
    t = assault(game, "Hive Guard", "Trygon")
    assert t.mean("Hive Guard", "Termagants", "shock") == about(6 * 2 / 3 * 7 / 6 * 25 / 36)
    arrive(t, "Hive Guard")
    assert "Tunnel Marker" not in t.offered()
    arrive(t, "Trygon")
    assert "Tunnel Marker" in t.offered()


@covers("Synaptic Strategy")
def test_synaptic_strategy_buys_a_second_ingress_for_nothing(game):
    t = assault(game, unit(PRIME, enhancement="Synaptic Strategy"), "Raveners")
    for name in ("Prime", "Raveners"):
        t.move(name, "reserves")
    t.go(2, 1, "movement")
    t.use("Rapid Ingress", "Raveners")
    t.use("Synaptic Strategy")
    t.use("Rapid Ingress", "Prime")
    assert t.counter("CP") == 4 - 1


@covers("Trygon Prime")
def test_a_trygon_prime_is_a_synapse_creature_with_better_talons(game):
    t = assault(game, unit("Trygon", enhancement="Trygon Prime"), "Hive Guard")
    talons, pulse = t.weapon("Trygon", "talons"), t.weapon("Trygon", "pulse")
    # S9, and 1 more from its own Synapse.
    assert (talons.S, talons.skill, pulse.S, pulse.skill) == (11, 2, 5, 3)
    t.mark("Hive Guard", "near synapse")
    assert t.test_odds("Hive Guard").dice == 3
    assert "Shadow in the Warp" not in t.offered()


@covers("Adaptive Optimisation")
def test_an_optimised_mawloc_has_synapse_until_its_next_command_phase(game):
    t = assault(game, "Mawloc", "Hive Guard")
    t.mark("Hive Guard", "near synapse")
    t.use("Adaptive Optimisation", "Mawloc")
    t.go(1, 1, "fight")
    for dice in (3, 2):
        assert [t.test_odds(name).dice for name in ("Mawloc", "Hive Guard")] == [dice, dice]
        t.next()


@covers("Enfilading Emergence")
def test_an_emerging_unit_sustains_hits_for_the_turn(game):
    t = assault(game, "Raveners")
    t.next()
    assert "Enfilading Emergence" not in t.offered()
    arrive(t, "Raveners")
    t.use("Enfilading Emergence", "Raveners")
    t.go(2, 0, "fight")
    assert {"Sustained Hits 1", "Ignores Cover"} <= set(t.weapon("Raveners", "claws").abilities)
    t.next()
    assert "Sustained Hits 1" not in t.weapon("Raveners", "claws").abilities


@covers("Replenishing Swarms")
def test_tunnels_heal_any_model_but_return_only_the_smallest(game):
    for name, option, rolled, left in (
        ("Hive Guard", "Heal", [2], 12 - 7 + 2),
        ("Hormagaunts", "Return models", [4], 10 - 7 + 4),
        ("Hive Guard", "Return models", [], 12 - 7),
    ):
        t = assault(game, name)
        t.wound(name, 7)
        t.next()
        t.use("Replenishing Swarms", name, options=[option], answers=rolled, warned=not rolled)
        assert t.wounds(name) == left


@covers("Retreat Below")
def test_two_burrowers_retreat_below_together(game):
    t = assault(game, "Raveners", "Mawloc")
    t.go(1, 1, "fight")
    t.use("Retreat Below", "Raveners", "Mawloc")
    assert [t.has(name, "in reserves") for name in ("Raveners", "Mawloc")] == [True, True]


@covers("Swarming Assault")
def test_units_around_an_emerging_monster_reroll_charges(game):
    t = assault(game, "Trygon", "Hormagaunts")
    arrive(t, "Trygon")
    t.go(2, 0, "charge")
    t.use("Swarming Assault", "Trygon")
    assert (t.charge("Trygon"), t.charge("Hormagaunts")) == ((0, True), (0, False))
    t.mark("Hormagaunts", "swarming")
    assert t.charge("Hormagaunts") == (0, True)


@covers("Tunnel Network")
def test_a_unit_that_takes_the_tunnels_is_set_up_afresh(game):
    t = assault(game, "Hive Guard")
    t.next()
    t.use("Tunnel Network", "Hive Guard")
    assert t.has("Hive Guard", "on the battlefield")
    assert t.has("Hive Guard", "set up this turn")


@covers("Trygon Prime", "Adaptive Optimisation")
def test_neurogaunts_pass_on_the_synapse_that_a_trygon_was_given(game):
    for enhancement in ("Trygon Prime", None):
        t = assault(game, unit("Trygon", enhancement=enhancement), "Neurogaunts")
        t.mark("Neurogaunts", "near synapse")
        if not enhancement:
            assert not t.has("Neurogaunts", keyword_tag("Synapse"))
            t.use("Adaptive Optimisation", "Trygon")
        assert t.has("Neurogaunts", keyword_tag("Synapse"))
