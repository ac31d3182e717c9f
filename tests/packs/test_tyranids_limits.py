"""Where Tyranid rules stop: a dead source, an enemy off the table, a second copy."""

import pytest

from models import actions as do
from models.terms import keyword_tag
from tests.packs.covers import covers
from tests.packs.hive import PRIME, arrive, brood, place, swarm
from tests.table import unit

FEED = "Feed the Swarm"
LEECH = "Spirit Leech (Aura, Psychic)"
MONSTROSITY = "Regenerating Monstrosity"
BACK = ["Return models"]
CHARACTER, SYNAPSE = keyword_tag("Character"), keyword_tag("Synapse")


def slay(t, name, model_name):
    index = [model.name for model in t.unit(name).models].index(model_name)
    t.do(do.SetWounds(t.id(name), index, 0))


@covers("Alpha Invader", "Synapse")
def test_raveners_give_synapse_and_count_as_a_character_only_while_their_prime_lives(game):
    t = swarm(game, "Hyperadapted Raveners", "Hormagaunts", "Neurogaunts")

    def now():
        dice = t.test_odds("Hormagaunts").dice
        return dice, t.has("Neurogaunts", SYNAPSE), t.has("Raveners", CHARACTER)

    for name in ("Hormagaunts", "Neurogaunts"):
        t.mark(name, "near synapse")
    assert now() == (3, True, True)
    slay(t, "Raveners", "Ravener Prime")
    assert now() == (2, False, False)


@covers("Surprise Assault", "Synaptic Strategy", "Tremor Senses", "Vanguard Intellect")
def test_a_trygon_that_is_the_warlord_or_has_an_enhancement_is_a_character(game):
    enhancements = "Synaptic Strategy", "Tremor Senses", "Trygon Prime", "Vanguard Intellect"
    promoted = [unit("Trygon", enhancement=name) for name in enhancements]
    for trygon in (*promoted, unit("Trygon", warlord=True), "Trygon"):
        t = swarm(game, trygon, detachment="Subterranean Assault")
        assert t.has("Trygon", CHARACTER) == (trygon != "Trygon")


@covers("Tunnel Network")
def test_moving_between_tunnel_markers_is_no_deep_strike(game):
    for name, ability in (("Mawloc", "Terror from the Deep"), ("Trygon", "Subterranean Tunnels")):
        t = swarm(game, name, detachment="Subterranean Assault")
        t.go(2, 0, "movement")
        t.use("Tunnel Network", name)
        assert not [title for title in t.offered() if title.startswith(ability)]


def test_a_swarming_assault_ends_with_its_monster(game):
    t = swarm(game, "Trygon", "Hormagaunts", detachment="Subterranean Assault")
    arrive(t, "Trygon")
    t.go(2, 0, "charge")
    t.use("Swarming Assault", "Trygon")
    t.mark("Hormagaunts", "swarming")
    t.kill("Trygon")
    assert t.charge("Hormagaunts") == (0, False)


def test_two_winged_tyrants_each_take_an_attack_from_the_same_enemy(game):
    t = swarm(game, "Winged Hive Tyrant", "Winged Hive Tyrant", foes=["Genestealers"])
    t.go(1, 0, "fight")
    for tyrant in t.rules.ids(0):
        t.use("Paroxysm (Psychic)", enemies=["Genestealers"], options=["Rolled 2+"], held_by=tyrant)
    assert t.weapon("Genestealers", "claws").A == "2"


def test_two_hypnotic_gazes_outweigh_a_bonus_to_hit(game):
    t = swarm(game, "Broodlord", "Broodlord", foes=[unit("Tyrant Guard", leader="Neurotyrant")])
    t.go(1, 0, "fight")
    first, second = t.rules.ids(0)
    means = []
    for broodlord in (first, second):
        t.use("Hypnotic Gaze (Psychic)", enemies=["Tyrant Guard"], held_by=broodlord)
        means.append(t.mean("Tyrant Guard", first, "Neurotyrant claws"))
    # WS 3+ with Node Lash: 3+ under one gaze and 4+ under two.
    assert means[1] / means[0] == pytest.approx(3 / 4, rel=1e-2)


def test_one_failed_test_feeds_one_of_two_broods_of_zoanthropes(game):
    t = swarm(game, "Zoanthropes", "Zoanthropes")
    second = t.rules.ids(0)[1]
    t.wound(second, 2)
    t.test("Termagants", passed=False)
    t.use(LEECH, second, answers=[1, 2])
    assert t.wounds(second) == 9
    assert LEECH not in t.offered()


def test_a_test_failed_in_reserves_is_out_of_every_range(game):
    t = swarm(game, "Zoanthropes", detachment="Synaptic Nexus")
    place(t, "Termagants", "reserves")
    t.test("Termagants", passed=False)
    assert {LEECH, "The Smothering Shadow"}.isdisjoint(t.offered())


def test_an_irresistible_will_dies_with_its_synapse_unit(game):
    t = swarm(game, PRIME, "Hive Guard", detachment="Synaptic Nexus")
    t.go(1, 0, "shooting")
    plain = t.mean("Hive Guard", "Termagants", "shock")
    t.use("Irresistible Will", "Prime", enemies=["Termagants"])
    t.mark("Hive Guard", "driven")
    t.kill("Prime")
    assert t.mean("Hive Guard", "Termagants", "shock") == plain


def test_a_prime_in_reserves_channels_once_it_has_arrived(game):
    t = swarm(game, PRIME, "Hormagaunts", detachment="Synaptic Nexus")
    place(t, "Prime", "reserves")
    t.go(2, 0, "command")
    t.use("Synaptic Channelling", "Prime")
    t.mark("Hormagaunts", "channelled")
    assert not t.has("Hormagaunts", "in synapse range")
    t.next()
    place(t, "Prime", "battlefield")
    assert t.has("Hormagaunts", "in synapse range")


@covers("Aerial Seeding")
def test_a_tyrannocyte_unloads_as_it_lands_and_is_not_sent_back(game):
    t = swarm(game, "Tyrannocyte", "Hormagaunts")
    t.do(do.Relocate(t.id("Hormagaunts"), "embarked", t.id("Tyrannocyte")))
    place(t, "Tyrannocyte", "reserves")
    t.next()
    place(t, "Tyrannocyte", "battlefield")
    assert t.has("Hormagaunts", "disembarked")
    t.go(1, 1, "command")
    assert "Aerial Seeding" not in t.offered()


def test_a_tyrant_that_outlived_its_guard_gets_one_back(game):
    guard = unit("Tyrant Guard", leader="Hive Tyrant")
    t = swarm(game, guard, "Psychophage", detachment="Assimilation Swarm")
    t.kill("Tyrant Guard", 3)
    t.use(FEED, "Tyrant Guard", options=BACK)
    assert t.models("Tyrant Guard") == 2
    t.go(1, 0, "fight")
    t.kill("Tyrant Guard", 1)
    t.kill("Termagants", by="Tyrant Guard", attack="melee")
    t.use("Rapacious Hunger", "Tyrant Guard", options=BACK)
    assert t.models("Tyrant Guard") == 2


def test_a_carnifex_is_no_infantry_model_to_return(game):
    fexes = unit("Carnifexes", leader="Old One Eye")
    t = swarm(game, fexes, "Psychophage", detachment="Assimilation Swarm")
    t.kill("Carnifexes", 1)
    left = t.models("Carnifexes")
    t.use(FEED, "Carnifexes", options=BACK, warned=True)
    assert t.models("Carnifexes") == left


@covers(MONSTROSITY)
def test_a_monstrosity_never_regenerates_a_third_time(game):
    def twice_wounded():
        units = brood(MONSTROSITY), "Haruspex", "Psychophage", "Lictor"
        t = swarm(game, *units, detachment="Assimilation Swarm", cp=9)
        t.kill("Warriors", 3)
        t.kill("Lictor")
        t.use("Reclaim Biomass", "Haruspex")
        t.use("Reclaim Biomass: regenerate", "Warriors", options=BACK)
        return t

    t = twice_wounded()
    t.use(FEED, "Warriors", options=BACK)
    assert MONSTROSITY not in t.offered()
    t = twice_wounded()
    t.use(MONSTROSITY, options=BACK)
    t.use(FEED, "Warriors", options=BACK, warned=True)


def test_nobody_is_near_a_harvester_once_the_last_has_died(game):
    units = brood("Instinctive Defence"), "Psychophage"
    t = swarm(game, *units, detachment="Assimilation Swarm")
    t.mark("Warriors", "near a harvester")
    t.kill("Psychophage")
    assert not t.has("Warriors", "fights first")

    t = swarm(game, brood("Parasitic Biomorphology"), detachment="Assimilation Swarm")
    t.go(1, 0, "fight")
    t.kill("Termagants", by="Warriors", attack="melee")
    assert "Parasitic Biomorphology" not in t.offered()


def test_untrammelled_ferocity_comes_too_late_for_a_monster_that_has_moved(game):
    t = swarm(game, "Haruspex", detachment="Crusher Stampede")
    t.next()
    assert "Untrammelled Ferocity" in t.offered()
    t.mark("Haruspex", "advanced")
    assert "Untrammelled Ferocity" not in t.offered()


def test_synaptic_goading_waits_for_the_losses_that_start_a_surge(game):
    t = swarm(game, unit("Gargoyles", leader=PRIME), detachment="Unending Swarm")
    t.go(1, 1, "shooting")
    assert "Synaptic Goading" not in t.offered()
    t.kill("Gargoyles", 1, by="Termagants", attack="ranged")
    assert "Synaptic Goading" in t.offered()


@pytest.mark.parametrize(
    ("detachment", "enhancement"),
    [
        ("Invasion Fleet", "Alien Cunning"),
        ("Subterranean Assault", "Tremor Senses"),
        ("Vanguard Onslaught", "Neuronode"),
    ],
)
def test_no_redeployment_is_offered_once_units_move(game, detachment, enhancement):
    t = swarm(game, unit(PRIME, enhancement=enhancement), detachment=detachment)
    assert enhancement in t.offered()
    t.next()
    assert enhancement not in t.offered()


@pytest.mark.parametrize(
    ("name", "ability"),
    [
        ("Haruspex", "Grisly Spectacle"),
        ("Parasite of Mortrex", "Parasitic Infection"),
        ("The Red Terror", "Swallow Whole"),
    ],
)
def test_a_kill_that_no_melee_attack_made_feeds_nothing(game, name, ability):
    t = swarm(game, name)
    t.wound(name, 1)
    t.go(1, 0, "fight")
    t.kill("Termagants", by=name)
    assert ability not in t.offered()
