"""The abilities of Tyranid Characters in 11th edition."""

from engine.battle.now.offers import available
from tests.packs.covers import covers
from tests.packs.hive import about, forced_tests, swarm
from tests.table import unit

WILL = "Will of the Hive Mind"


@covers(WILL)
def test_either_tyrant_saves_one_cp_a_round_between_them(game):
    t = swarm(game, "Hive Tyrant", "Winged Hive Tyrant", "Hive Guard", cp=1)
    t.use(WILL, "Hive Guard", held_by="Hive Tyrant")
    assert t.counter("CP") == 1
    t.use("Command Re-roll", "Hive Guard", options=["Hit"])
    assert t.counter("CP") == 1
    t.next()
    t.use("Command Re-roll", "Hive Guard", options=["Advance"])
    assert t.counter("CP") == 0
    t.go(1, 1, "fight")
    assert WILL not in t.offered()
    t.next()
    assert WILL in t.offered()


@covers(WILL)
def test_a_tyrant_in_reserves_discounts_only_its_own_stratagems(game):
    t = swarm(game, "Winged Hive Tyrant", "The Swarmlord")
    t.move("Winged", "reserves")
    t.go(2, 1, "movement")
    before = t.counter("CP")
    (will,) = (offer for offer in available(t.rules) if offer.title == WILL)
    assert will.targets == (t.id("Winged"),)
    t.use(WILL, "Winged")
    t.use("Rapid Ingress", "Winged")
    assert t.counter("CP") == before


def test_only_the_prime_of_the_hyperadapted_raveners_is_a_character(game):
    t = swarm(game, "Hyperadapted Raveners")
    rows = t.scenario("Termagants", "Raveners", "fleshborer").target.models
    assert {row.name: row.character for row in rows} == {"Ravener Prime": True, "Raveners": False}


@covers("Onslaught (Aura, Psychic)")
def test_guns_near_a_hive_tyrant_are_assault_and_lethal(game):
    t = swarm(game, unit("Hive Tyrant", carrying=["Heavy venom cannon"]), "Hive Guard")
    assert {"Assault", "Lethal Hits"} <= set(t.weapon("Tyrant", "venom").abilities)
    assert "Assault" not in t.weapon("Hive Guard", "shock").abilities
    t.mark("Hive Guard", "in the onslaught")
    assert {"Assault", "Lethal Hits"} <= set(t.weapon("Hive Guard", "shock").abilities)
    assert not t.weapon("Hive Guard", "claws").abilities
    t.kill("Tyrant")
    assert "Assault" not in t.weapon("Hive Guard", "shock").abilities


@covers("Paroxysm (Psychic)")
def test_paroxysm_takes_an_attack_away_or_backfires(game):
    t = swarm(game, "Winged Hive Tyrant", foes=["Hormagaunts"])
    t.go(1, 0, "fight")
    t.use("Paroxysm (Psychic)", enemies=["Hormagaunts"], options=["Rolled 2+"])
    assert t.weapon("Hormagaunts", "talons").A == "2"
    t.go(1, 1, "fight")
    t.use("Paroxysm (Psychic)", enemies=["Hormagaunts"], options=["Rolled 1"], answers=[2])
    assert (t.weapon("Hormagaunts", "talons").A, t.wounds("Tyrant")) == ("3", 10 - 2)


@covers("Alpha Leader")
def test_old_one_eye_rerolls_hits_only_while_it_leads(game):
    for entry, hit in (("Old One Eye", 2 / 3), (unit("Carnifexes", leader="Old One Eye"), 8 / 9)):
        t = swarm(game, entry, foes=["Tyrannofex"])
        # Twelve S6 sweeps wound T12 on 6s, and are saved on 3+.
        assert t.mean("Old One Eye", "Tyrannofex", "sweep") == about(12 * hit * 1 / 6 * 1 / 3)


@covers("Unstoppable Monster")
def test_old_one_eye_heals_in_either_command_phase(game):
    t = swarm(game, "Old One Eye")
    assert "Unstoppable Monster" not in t.offered()
    t.wound("Old One Eye", 5)
    t.go(1, 1, "command")
    t.use("Unstoppable Monster", answers=[2])
    assert t.wounds("Old One Eye") == 9 - 5 + 2


@covers("Spawn Termagants")
def test_two_tervigons_cannot_spawn_into_the_same_brood(game):
    t = swarm(game, "Tervigon", "Tervigon", "Termagants", foes=["Hormagaunts"])
    t.kill("Termagants", 8)
    t.use("Spawn Termagants", "Termagants", answers=[5])
    assert t.models("Termagants") == 7
    assert "Spawn Termagants" not in t.offered()


@covers("Brood Progenitor (Aura, Psychic)")
def test_termagants_by_their_tervigon_have_lethal_guns(game):
    t = swarm(game, "Tervigon", "Termagants", foes=["Tyrannofex"])
    shots = "Termagants", "Tyrannofex", "fleshborer"
    # S5 wounds T12 on 6s, and only a 1 fails its save.
    assert t.mean(*shots) == about(10 * 3 / 6 * 1 / 6 * 1 / 6)
    t.mark("Termagants", "near a tervigon")
    assert t.mean(*shots) == about(10 * (1 / 6 + 2 / 6 * 1 / 6) * 1 / 6)
    assert not t.weapon("Termagants", "claws").abilities


@covers("Swallow Whole")
def test_the_red_terror_swallows_infantry_whole_and_heals(game):
    t = swarm(game, "The Red Terror", foes=["Termagants", "Tyrannofex"])
    # One bite hits on 2+ and wounds T3 on 3+; being devastating, it allows no save.
    assert t.mean("Red Terror", "Termagants", "maw") == about(5 / 6 * 4 / 6)
    assert not t.scenario("Red Terror", "Tyrannofex", "maw").weapons[0].modifiers
    t.wound("Red Terror", 6)
    t.go(1, 0, "fight")
    t.kill("Termagants", 1, by="Red Terror", attack="melee")
    t.use("Swallow Whole", answers=[4])
    assert t.wounds("Red Terror") == 9 - 6 + 4


@covers("Subterranean Hunter")
def test_the_red_terror_burrows_after_either_fight_phase_unless_engaged(game):
    t = swarm(game, "The Red Terror")
    t.go(1, 0, "fight")
    t.mark("Red Terror", "engaged")
    assert "Subterranean Hunter" not in t.offered()
    t.mark("Red Terror", "engaged", on=False)
    t.use("Subterranean Hunter")
    assert t.has("Red Terror", "in reserves")


@covers("Hive Commander")
def test_the_swarmlord_gains_a_cp_in_its_own_command_phase(game):
    t = swarm(game, "The Swarmlord")
    assert t.counter("CP") == 2
    t.go(1, 1, "command")
    assert t.counter("CP") == 3
    t.move("Swarmlord", "reserves")
    t.go(2, 0, "command")
    assert t.counter("CP") == 4


@covers("Malign Presence (Aura)")
def test_the_swarmlord_taxes_one_stratagem_a_turn(game):
    t = swarm(game, "The Swarmlord", cp=3)
    assert "Malign Presence (Aura)" not in t.offered()
    t.go(1, 0, "shooting")
    t.use("Command Re-roll", "Termagants", options=["Save"], side=1)
    t.use("Malign Presence (Aura)")
    assert (t.counter("CP"), t.counter("CP", 1)) == (3, 3 - 1 - 1)
    t.go(1, 0, "fight")
    t.use("Command Re-roll", "Termagants", options=["Hit"], side=1)
    assert "Malign Presence (Aura)" not in t.offered()


@covers("Domination of the Hive Mind (Aura)")
def test_the_swarmlord_dominates_from_nine_inches(game):
    t = swarm(game, "The Swarmlord", "Hive Guard")
    assert t.test_odds("Hive Guard").dice == 2
    t.mark("Hive Guard", "near the swarmlord")
    assert t.test_odds("Hive Guard").dice == 3


@covers("Vicious Insight")
def test_a_broodlord_makes_its_genestealers_devastating(game):
    t = swarm(game, unit("Genestealers", leader="Broodlord"))
    assert t.weapon("Genestealers", "genestealer").abilities == ("Devastating Wounds",)


@covers("Hypnotic Gaze (Psychic)")
def test_a_broodlords_gaze_spoils_one_units_aim_for_the_phase(game):
    t = swarm(game, "Broodlord")
    t.go(1, 1, "fight")
    t.use("Hypnotic Gaze (Psychic)", enemies=["Termagants"])
    # S3 wounds T5 on 5+, saved on 4+.
    assert t.mean("Termagants", "Broodlord", "claws") == about(10 * 1 / 3 * 1 / 3 * 1 / 2)
    t.next()
    assert t.mean("Termagants", "Broodlord", "claws") == about(10 * 1 / 2 * 1 / 3 * 1 / 2)


@covers("Fear of the Unseen (Aura)")
def test_a_mauled_unit_near_deathleaper_tests_once_on_worse_leadership(game):
    t = swarm(game, "Deathleaper", foes=["Genestealers"])
    t.mark("Genestealers", "near deathleaper")
    assert t.stat("Genestealers", "Ld") == 7 + 1
    t.go(1, 1, "command")
    assert "Fear of the Unseen (Aura)" not in t.offered()
    t.kill("Genestealers", 1)
    t.use("Fear of the Unseen (Aura)", enemies=["Genestealers"])
    assert forced_tests(t) == [("Genestealers", 0)]
    t.test("Genestealers", passed=True)
    assert not t.has("Genestealers", "test due")


@covers("Alpha Invader", "Alpha Warrior")
def test_ravener_primes_and_lash_whip_primes_sustain_hits_even_alone(game):
    t = swarm(game, "Hyperadapted Raveners", "Tyranid Prime with Lash Whip")
    assert "Sustained Hits 1" in t.weapon("Raveners", "heavy claws").abilities
    assert "Sustained Hits 1" in t.weapon("Lash Whip", "rending").abilities
    assert sum("Venom bolt" in model.weapons for model in t.unit("Raveners").models) == 1


@covers("Hypersensory Array")
def test_hyperadapted_raveners_ingress_free_but_then_pay_to_intervene(game):
    t = swarm(game, "Hyperadapted Raveners")
    t.move("Raveners", "reserves")
    t.go(2, 1, "movement")
    t.use("Hypersensory Array")
    t.use("Rapid Ingress", "Raveners")
    assert t.counter("CP") == 4
    t.go(2, 1, "charge")
    assert "Hypersensory Array" not in t.offered()
    t.use("Heroic Intervention", "Raveners", options=["Leap to Defend"])
    assert t.counter("CP") == 3


@covers("Parasitic Infection")
def test_rippers_burst_from_the_parasites_victim(game):
    t = swarm(game, "Parasite of Mortrex")
    t.go(1, 0, "fight")
    t.kill("Termagants", 1, by="Parasite", attack="melee")
    t.use("Parasitic Infection", options=["One model slain"], answers=[2])
    assert (t.models("Ripper"), t.has("Ripper", "on the battlefield")) == (2, True)


@covers("It Itches!")
def test_the_parasite_forces_a_test_as_the_fight_begins(game):
    t = swarm(game, "Parasite of Mortrex")
    t.go(1, 1, "fight")
    assert "It Itches!" not in t.offered()
    t.mark("Parasite", "engaged")
    t.use("It Itches!", enemies=["Termagants"])
    assert forced_tests(t) == [("Termagants", 0)]


def test_only_the_brood_of_a_lash_whip_prime_surges_when_shot(game):
    t = swarm(game, unit("Hormagaunts", leader="Tyranid Prime with Lash Whip"), "Gargoyles")
    t.go(1, 1, "shooting")
    t.kill("Gargoyles", 1)
    assert "Aggressive Leader-beast" not in t.offered()
    t.kill("Hormagaunts", 2)
    assert t.offered().count("Aggressive Leader-beast") == 1
