"""When a Tyranid rule comes too late, too soon, or more than once."""

import pytest

from engine.battle.now.offers import available
from engine.battle.uses.questions import questions
from models.rules.terms import keyword_tag
from tests.packs.covers import covers
from tests.packs.hive import PRIME, swarm
from tests.table import unit

GUNS = "Tyranid Warriors with Ranged Bio-weapons"
TENDRILS = "Grasping Tendrils"


def enemies_of(t, title):
    offers = (offer for offer in available(t.rules) if offer.title == title)
    return {t.battle.units[each].name for offer in offers for each in offer.enemies}


@pytest.mark.parametrize(
    ("rule", "name", "detachment", "phase"),
    [
        ("Adrenal Surge", PRIME, "Invasion Fleet", "fight"),
        ("Assassin Beasts", "Lictor", "Vanguard Onslaught", "fight"),
        ("Counterpredation", "Lictor", "Ambush Predators", "fight"),
        ("Frenzied Metabolism", "Harridan", None, "shooting"),
        ("Irresistible Will", PRIME, "Synaptic Nexus", "fight"),
        ("Lesser Prey", "Norn Emissary", "Talons of the Norn Queen", "fight"),
        ("Parasitic Payload", GUNS, "Warrior Bioform Onslaught", "shooting"),
        ("Rampaging Monstrosities", "Haruspex", "Crusher Stampede", "fight"),
        ("Secure Biomass", "Haruspex", "Assimilation Swarm", "fight"),
        ("Seed Mucolids", "Sporocyst", None, "shooting"),
        ("Seed Spore Mines", "Biovores", None, "shooting"),
        ("Surprise Assault", "Gargoyles", "Vanguard Onslaught", "shooting"),
        ("Surprise Assault", "Gargoyles", "Vanguard Onslaught", "fight"),
        ("Swarm-guided Salvoes", "Exocrine", "Crusher Stampede", "shooting"),
        ("Swarming Masses", "Gargoyles", "Unending Swarm", "shooting"),
    ],
)
def test_a_unit_that_has_attacked_has_missed_its_chance(game, rule, name, detachment, phase):
    t = swarm(game, name, detachment=detachment, cp=3)
    t.go(1, 0, phase)
    assert rule in t.offered()
    t.kill("Termagants", 1, by=name, attack="melee" if phase == "fight" else "ranged")
    assert rule not in t.offered()


@pytest.mark.parametrize("fought", [False, True])
def test_a_model_that_has_fought_does_not_fight_again_as_it_dies(game, fought):
    tyrant = unit("Neurotyrant", enhancement="Enraged Reserves")
    t = swarm(game, PRIME, tyrant, detachment="Crusher Stampede")
    t.go(1, 0, "fight")
    for name, rule in (("Prime", "Death Blow"), ("Neurotyrant", "Enraged Reserves")):
        if fought:
            t.kill("Termagants", 1, by=name, attack="melee")
        t.kill(name, by="Termagants", attack="melee")
        assert (rule in t.offered()) != fought


def test_a_death_frenzy_passes_once_the_unit_has_fought(game):
    t = swarm(game, "Hormagaunts", detachment="Invasion Fleet")
    t.go(1, 0, "fight")
    t.use("Death Frenzy", "Hormagaunts")
    assert t.notes("Hormagaunts") == ["Death Frenzy"]
    t.kill("Termagants", 1, by="Hormagaunts", attack="melee")
    assert not t.notes("Hormagaunts")


def test_a_monster_roars_only_at_an_enemy_yet_to_fight(game):
    t = swarm(game, "Haruspex", detachment="Crusher Stampede", foes=["Lictor", "Termagants"])
    t.go(1, 0, "fight")
    t.kill("Haruspex", 0, by="Lictor", attack="melee")
    assert enemies_of(t, "Savage Roar") == {"Termagants"}


def test_gargoyles_that_fell_back_surprise_only_in_the_fight(game):
    t = swarm(game, "Gargoyles", detachment="Vanguard Onslaught")
    t.go(1, 0, "shooting")
    t.mark("Gargoyles", "fell back")
    assert "Surprise Assault" not in t.offered()
    t.go(1, 0, "fight")
    assert "Surprise Assault" in t.offered()


@pytest.mark.parametrize(
    ("name", "rule"), [("Barbgaunts", "Disruption Bombardment"), ("Pyrovores", "Burning Spray")]
)
def test_engaged_infantry_with_no_pistols_has_no_shots_to_follow_up(game, name, rule):
    t = swarm(game, name)
    t.go(1, 0, "shooting")
    t.mark(name, "engaged")
    assert rule not in t.offered()


def test_the_swarmlord_cannot_tax_a_unit_in_reserves(game):
    t = swarm(game, "The Swarmlord")
    t.move("Termagants", "reserves")
    t.go(2, 0, "movement")
    t.use("Rapid Ingress", "Termagants", side=1)
    assert "Malign Presence (Aura)" not in t.offered()


def test_no_goading_follows_a_surge_or_losses_in_melee(game):
    t = swarm(game, unit("Gargoyles", leader=PRIME), detachment="Unending Swarm")
    t.go(1, 1, "shooting")
    t.kill("Gargoyles", 1, by="Termagants", attack="ranged")
    t.use("Insurmountable Odds")
    assert "Synaptic Goading" not in t.offered()
    t.go(1, 1, "fight")
    t.kill("Gargoyles", 1, by="Termagants", attack="melee")
    assert "Synaptic Goading" not in t.offered()


def test_a_tyrant_in_reserves_takes_an_imperative_for_the_charge_to_come(game):
    t = swarm(game, "Winged Hive Tyrant", detachment="Synaptic Nexus")
    t.move("Tyrant", "reserves")
    t.go(2, 0, "command")
    t.use("Imperative Dominance", "Tyrant", options=["Surging Vitality"])
    t.next()
    t.move("Tyrant", "battlefield")
    assert t.charge("Tyrant") == (1, False)


def test_a_brood_in_reserves_with_its_prime_is_one_of_two_in_synapse_range(game):
    led = unit("Gargoyles", leader=PRIME), unit("Neurogaunts", leader="Neurotyrant")
    t = swarm(game, *led, detachment="Invasion Fleet", cp=2)
    both = "Gargoyles", "Neurogaunts"
    for name in both:
        t.kill(name, 4)
    t.move("Gargoyles", "reserves")
    t.use("Endless Swarm", *both, answers=[4, 4])
    assert not any(t.has(name, "below starting strength") for name in both)
    t.go(2, 0, "command")
    t.use("Predatory Imperative", *both, options=["Hive Predators"])


def test_embarked_gargoyles_may_be_told_to_bound(game):
    t = swarm(game, "Gargoyles", detachment="Unending Swarm")
    t.move("Gargoyles", "embarked")
    t.next()
    t.use("Bounding Advance", "Gargoyles")
    t.move("Gargoyles", "battlefield")
    t.mark("Gargoyles", "advanced")
    assert t.stat("Gargoyles", "M") == 12 + 6


def test_neurogaunts_take_no_synapse_from_a_unit_of_neurogaunts(game):
    t = swarm(game, "Neurogaunts", unit("Neurogaunts", leader="Neurotyrant"))
    alone = t.rules.ids(0)[0]
    t.mark(alone, "near synapse")
    assert (t.has(alone, "in synapse range"), t.has(alone, keyword_tag("Synapse"))) == (True, False)


@covers(TENDRILS)
def test_toxicrenes_roll_once_for_each_unit_that_tries_to_leave(game):
    foes = ["Termagants", "Lictor", "Hierophant", "Gargoyles"]
    t = swarm(game, "Toxicrene", "Toxicrene", foes=foes)
    t.go(1, 1, "movement")
    t.mark("Gargoyles", "advanced")
    for name in ("Termagants", "Lictor"):
        t.mark(name, "fell back")
    assert enemies_of(t, TENDRILS) == {"Termagants", "Lictor"}
    t.use(TENDRILS, enemies=["Termagants"], options=["Rolled 3+"])
    t.use(TENDRILS, enemies=["Lictor"], options=["Rolled 1-2"])
    assert TENDRILS not in t.offered()
    t.next()
    assert t.has("Termagants", "stationary")
    assert (t.has("Termagants", "fell back"), t.has("Lictor", "fell back")) == (False, True)


def test_harpoon_barbs_tear_a_unit_held_by_tendrils_but_none_that_chose_to_stay(game):
    t = swarm(game, "Norn Assimilator", "Toxicrene", foes=["Termagants", "Lictor"])
    t.go(1, 1, "movement")
    t.mark("Lictor", "stationary")
    t.use(TENDRILS, enemies=["Termagants"], options=["Rolled 3+"])
    assert enemies_of(t, "Harpoon Barbs") == {"Termagants"}


@covers("Parasitic Infection")
def test_two_victims_of_the_ovipositor_hatch_two_units(game):
    t = swarm(game, "Parasite of Mortrex")
    t.go(1, 0, "fight")
    t.kill("Termagants", 2, by="Parasite", attack="melee")
    t.use("Parasitic Infection", options=["Two models slain"], answers=[1, 3])
    assert [t.models(each) for each in t.rules.ids(0)[1:]] == [1, 3]


def test_two_mouthfuls_heal_the_red_terror_by_more_than_five(game):
    t = swarm(game, "The Red Terror")
    t.wound("Red Terror", 8)
    t.go(1, 0, "fight")
    t.kill("Termagants", 2, by="Red Terror", attack="melee")
    (meal,) = t.battle.waiting
    assert [question.most for question in questions(t.rules, meal)] == [8]


def test_embarked_pyrovores_regenerate_themselves_once(game):
    t = swarm(game, "Pyrovores", detachment="Assimilation Swarm")
    t.wound("Pyrovores", 4)
    whole = t.wounds("Pyrovores") + 4
    t.move("Pyrovores", "embarked")
    t.use("Feed the Swarm: itself", "Pyrovores", options=["Heal"], answers=[2])
    assert t.wounds("Pyrovores") == whole - 2
    assert not [title for title in t.offered() if title.startswith("Feed the Swarm")]
