"""Where Tyranid rules stop: a dead source, an enemy off the table, a second copy."""

import pytest

from engine.army.limits import army_warnings
from engine.effects.attack.targeting import attack_warnings
from models.battle import actions as do
from models.battle.battle import Objective
from models.rules.terms import keyword_tag
from tests.packs.covers import covers
from tests.packs.hive import PRIME, WARRIORS, arrive, brood, swarm
from tests.table import unit

FEED = "Feed the Swarm"
LEECH = "Spirit Leech (Aura, Psychic)"
MONSTROSITY = "Regenerating Monstrosity"
BACK = ["Return models"]
CHARACTER, SYNAPSE = keyword_tag("Character"), keyword_tag("Synapse")


def slay(t, name, model_name):
    index = [model.name for model in t.unit(name).models].index(model_name)
    t.do(do.SetWounds(t.id(name), index, 0))


@covers("Synapse")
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


def test_raveners_cast_no_shadow_once_their_prime_is_dead(game):
    t = swarm(game, unit("Raveners", leader="Hyperadapted Raveners"))
    assert "Shadow in the Warp" in t.offered()
    slay(t, "Raveners", "Ravener Prime")
    assert "Shadow in the Warp" not in t.offered()


@pytest.mark.parametrize(
    ("rule", "name", "detachment", "phase"),
    [
        ("Tyrannoformed", "Haruspex", "Assimilation Swarm", "command"),
        ("Synaptic Micronodes", WARRIORS, "Warrior Bioform Onslaught", "movement"),
    ],
)
def test_a_unit_at_one_objective_cannot_secure_another(game, rule, name, detachment, phase):
    t = swarm(game, name, detachment=detachment)
    t.do(do.SetObjectives(("Centre", "Home")))
    t.do(do.ChangeObjective(Objective(name="Centre", holder=0)))
    t.do(do.PlaceAtObjective(t.id(name), "Home"))
    t.go(1, 0, phase)
    t.use(rule, name, objective="Centre", warned=True)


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
    t.move("Termagants", "reserves")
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
    t.move("Prime", "reserves")
    t.go(2, 0, "command")
    t.use("Synaptic Channelling", "Prime")
    t.mark("Hormagaunts", "channelled")
    assert not t.has("Hormagaunts", "in synapse range")
    t.next()
    t.move("Prime", "battlefield")
    assert t.has("Hormagaunts", "in synapse range")


@covers("Aerial Seeding")
def test_a_tyrannocyte_unloads_as_it_lands_and_is_not_sent_back(game):
    t = swarm(game, "Tyrannocyte", "Hormagaunts")
    t.move("Hormagaunts", "embarked", "Tyrannocyte")
    t.move("Tyrannocyte", "reserves")
    t.next()
    t.move("Tyrannocyte", "battlefield")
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
    t.go(1, 1, "command")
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


@pytest.mark.parametrize(
    ("name", "ability"),
    [
        ("Barbgaunts", "Disruption Bombardment"),
        ("Exocrine", "Symbiotic Targeting"),
        ("Gargoyles", "Winged Swarm"),
        ("Harridan", "Frenzied Metabolism"),
        ("Norn Assimilator", "Harpooned"),
        ("Norn Assimilator", "Tanglestrike Rounds"),
        ("Psychophage", "Bio-stimulus"),
        ("Pyrovores", "Burning Spray"),
        ("Screamer-Killer", "Death Scream"),
    ],
)
def test_a_unit_that_fell_back_has_no_shots_to_follow_up(game, name, ability):
    t = swarm(game, name, detachment="Talons of the Norn Queen", foes=["Termagants", "Haruspex"])
    t.go(1, 0, "shooting")
    assert ability in t.offered()
    t.mark(name, "fell back")
    assert ability not in t.offered()


def test_broodguard_impulse_warns_of_any_enemy_but_the_killer(game):
    foes = ["Termagants", "Gargoyles"]
    t = swarm(game, "Psychophage", "Lictor", detachment="Assimilation Swarm", foes=foes)
    t.kill("Psychophage", by="Termagants", attack="ranged")
    t.use("Broodguard Impulse", enemies=["Gargoyles"], warned=True)


def test_a_reinforced_node_holds_for_all_of_one_attackers_guns_and_no_others(game):
    t = swarm(game, "Maleceptor", detachment="Synaptic Nexus", foes=["Hive Guard", "Lictor"])
    t.go(1, 1, "shooting")
    shots, claws = ("Hive Guard", "Maleceptor", "shock"), ("Lictor", "Maleceptor", "claws")
    plain = t.mean(*shots), t.mean(*claws)
    t.use("Reinforced Hive Node", "Maleceptor")
    t.do(do.Casualties(t.id("Maleceptor"), 0, "lost", do.Credit(t.id("Hive Guard"), "ranged")))
    # It saves on 3+ in place of 4+.
    assert (t.mean(*shots), t.mean(*claws)) == pytest.approx((plain[0] * 2 / 3, plain[1]), rel=1e-2)


@covers("Psychostatic Disruption")
def test_psychostatic_disruption_keeps_a_unit_out_on_a_four(game):
    for roll, kept_out in (("Rolled 4+", True), ("Rolled 1-3", False)):
        prime = unit(PRIME, enhancement="Psychostatic Disruption")
        t = swarm(game, prime, detachment="Synaptic Nexus")
        t.move("Termagants", "reserves")
        t.go(2, 1, "movement")
        t.use("Psychostatic Disruption", enemies=["Termagants"], options=[roll])
        assert bool(t.move("Termagants", "battlefield").warnings) == kept_out


@covers("Unseen Lurkers")
def test_unseen_lurkers_are_shot_from_eighteen_inches_or_a_lone_one_from_six(game):
    for name, inches in (("Genestealers", 18), ("Lictor", 6)):
        t = swarm(game, name, detachment="Vanguard Onslaught")
        t.go(1, 1, "shooting")
        t.use("Unseen Lurkers", name)
        said = attack_warnings(t.rules, t.id("Termagants"), t.id(name), "ranged")
        assert said == [f'Unseen Lurkers: only from within {inches}".']


def test_a_harpy_may_not_bomb_a_lone_operative(game):
    t = swarm(game, "Harpy", foes=["Lictor"])
    t.go(1, 1, "fight")
    t.use("Spore Mine Cysts", enemies=["Lictor"], options=["Bomb"], answers=[1], warned=True)


@pytest.mark.parametrize(
    ("victim", "phase", "detachment", "reaction"),
    [
        (unit(PRIME), "fight", None, "Death Blow"),
        (
            unit("Neurotyrant", enhancement="Enraged Reserves"),
            "fight",
            "Crusher Stampede",
            "Enraged Reserves",
        ),
        (unit("Hormagaunts"), "shooting", "Unending Swarm", "Insurmountable Odds"),
        (
            unit("Hormagaunts", leader="Tyranid Prime with Lash Whip"),
            "shooting",
            None,
            "Aggressive Leader-beast",
        ),
    ],
)
def test_losses_to_an_explosion_are_not_losses_to_an_attack(
    game, victim, phase, detachment, reaction
):
    t = swarm(game, victim, detachment=detachment, foes=["Tyrannofex"])
    name = victim["name"]
    t.wound(name, t.wounds(name) - 1 if t.models(name) == 1 else 0)
    t.go(1, 1, phase)
    before = t.models(name)
    t.kill("Tyrannofex")
    t.use("Deadly Demise D6", enemies=[name], answers=[1], side=1)
    assert t.models(name) == before - 1
    assert reaction not in t.offered()


def test_termagants_return_by_tunnel_to_a_prime_that_outlived_them(game):
    led = unit("Termagants", leader="Tyranid Prime with Lash Whip")
    t = swarm(game, led, detachment="Subterranean Assault", foes=["Lictor"])
    t.kill("Termagants", 10)
    t.next()
    t.use("Replenishing Swarms", "Termagants", options=BACK, answers=[3])
    assert t.models("Termagants") == 1 + 3


def test_only_the_ravener_prime_bears_its_enhancement(game):
    raveners = unit("Hyperadapted Raveners", enhancement="Adaptive Biology")
    t = swarm(game, raveners, detachment="Invasion Fleet")
    models = enumerate(t.unit("Raveners").models)
    assert [m.name for i, m in models if t.stat("Raveners", "FNP", i)] == ["Ravener Prime"]


def test_a_promoted_trygon_issues_an_epic_challenge(game):
    t = swarm(game, unit("Trygon", warlord=True), detachment="Subterranean Assault")
    t.go(1, 0, "fight")
    t.use("Epic Challenge", "Trygon")
    assert "Precision" in t.weapon("Trygon", "talons").abilities


def test_insane_bravery_is_no_answer_to_the_shadow(game):
    t = swarm(game, PRIME)
    t.go(1, 1, "command")
    t.use("Shadow in the Warp")
    assert "Insane Bravery" not in t.offered(side=1)


def test_warriors_are_battleline_only_in_their_own_onslaught(game):
    for detachment, too_many in (("Warrior Bioform Onslaught", False), ("Invasion Fleet", True)):
        army = game.army("Tyranids", *[WARRIORS] * 4, detachment=detachment)
        muster, taken = game.library.muster(army), game.library.detachments_of(army)
        said = " ".join(army_warnings(muster, taken, "Strike Force"))
        assert ("is taken 4 times" in said) == too_many
