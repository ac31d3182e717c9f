"""The abilities of Tyranid Infantry, swarms and spores in 11th edition."""

from engine.battle.now.offers import available
from engine.effects.switches import rule_switches
from models.battle import actions as do
from models.rules.terms import keyword_tag
from tests.packs.covers import covers
from tests.packs.hive import about, brood, forced_tests, swarm
from tests.table import unit


@covers("Disruption Bombardment")
def test_barbgaunts_slow_infantry_through_its_next_turn(game):
    t = swarm(game, "Barbgaunts", foes=["Termagants", "Exocrine"])
    t.go(1, 0, "shooting")
    t.use("Disruption Bombardment", enemies=["Termagants"])
    t.go(1, 1, "charge")
    assert (t.stat("Termagants", "M"), t.charge("Termagants")) == (6 - 2, (-2, False))
    t.go(2, 0, "shooting")
    assert t.stat("Termagants", "M") == 6
    t.use("Disruption Bombardment", enemies=["Exocrine"], warned=True)


@covers("Winged Swarm", "Bounding Leap")
def test_gargoyles_that_flit_cannot_charge_but_advancing_hormagaunts_can(game):
    t = swarm(game, "Gargoyles", "Hormagaunts")
    t.mark("Hormagaunts", "advanced")
    t.go(1, 0, "shooting")
    t.use("Winged Swarm")
    t.next()
    assert t.mark("Gargoyles", "charged").warnings
    assert not t.mark("Hormagaunts", "charged").warnings


@covers("Neurocytes")
def test_neurogaunts_relay_synapse_from_a_neurotyrant_but_not_from_its_neuroloids(game):
    t = swarm(game, "Neurogaunts", "Neurotyrant")
    t.use("Neuroloids", "Neurogaunts")
    assert not t.has("Neurogaunts", "SYNAPSE")
    t.mark("Neurogaunts", "near synapse")
    assert t.has("Neurogaunts", "SYNAPSE")
    assert "near synapse" in [s.name for s in rule_switches(t.rules, t.id("Neurogaunts"))]
    t.kill("Neurotyrant")
    assert not t.has("Neurogaunts", "SYNAPSE")


@covers("Chitinous Horrors (Aura)")
def test_rippers_halve_objective_control_rounding_up(game):
    t = swarm(game, "Ripper Swarms", foes=["Tyrannofex"])
    assert t.stat("Tyrannofex", "OC") == 5
    t.mark("Tyrannofex", "engaged with rippers")
    assert t.stat("Tyrannofex", "OC") == 3


@covers("Seed Spore Mines")
def test_one_unit_of_biovores_a_turn_seeds_a_mine_for_each_model(game):
    t = swarm(game, unit("Biovores", size=1), "Biovores")
    t.go(1, 0, "shooting")
    t.use("Seed Spore Mines", held_by="Biovores")
    assert (t.models("Spore Mines"), t.has("Spore Mines", "on the battlefield")) == (2, True)
    assert t.has("Biovores", "cannot shoot")
    assert "Seed Spore Mines" not in t.offered()


@covers("Seed Mucolids")
def test_a_sporocyst_seeds_a_mucolid_in_place_of_shooting(game):
    t = swarm(game, "Sporocyst")
    t.go(1, 0, "shooting")
    t.use("Seed Mucolids")
    assert (t.models("Mucolid"), t.has("Sporocyst", "cannot shoot")) == (1, True)


@covers("Spore Mine Cysts")
def test_one_harpy_a_turn_drops_mines_and_any_may_bomb(game):
    cysts, drop = "Spore Mine Cysts", ["Drop Spore Mines"]
    t = swarm(game, "Harpy", "Harpy")
    t.go(1, 1, "fight")
    t.use(cysts, options=drop, answers=[2], held_by="Harpy")
    assert t.models("Spore Mines") == 2
    t.use(cysts, enemies=["Termagants"], options=["Bomb"], answers=[4], held_by="Harpy 2")
    assert t.models("Termagants") == 6
    t.go(2, 1, "fight")
    t.use(cysts, options=drop, answers=[1], held_by="Harpy")
    t.use(cysts, options=drop, answers=[1], held_by="Harpy 2", warned=True)


@covers("Floating Death")
def test_each_spore_dies_as_it_bursts(game):
    for name, lost, left in (("Spore Mines", 3, 2), ("Mucolid Spores", 6, 0)):
        t = swarm(game, name)
        t.go(1, 1, "movement")
        t.use("Floating Death", enemies=["Termagants"], answers=[lost])
        assert (t.models("Termagants"), t.models(name)) == (10 - lost, left)


@covers("Hive Defences")
def test_a_sporocyst_fires_a_second_overwatch_for_nothing(game):
    t = swarm(game, "Sporocyst", "Hive Guard")
    t.go(1, 1, "movement")
    t.use("Fire Overwatch", "Hive Guard")
    t.use("Fire Overwatch", "Sporocyst")
    assert t.counter("CP") == 2 - 1


@covers("Aerial Seeding")
def test_a_tyrannocyte_starts_in_reserves_and_may_land_in_round_one(game):
    t = swarm(game, "Tyrannocyte")
    t.use("Aerial Seeding")
    assert t.has("Tyrannocyte", "in reserves")
    t.next()
    assert "Aerial Seeding" in t.offered()


@covers("Vanguard Predator")
def test_genestealers_reroll_ones_to_hit_and_at_an_objective_to_wound(game):
    t = swarm(game, "Genestealers", foes=["Tyrannofex"])
    # Twenty claws hit on 2+, wound T12 on 6s and are saved on 4+.
    plain = 20 * 5 / 6 * 1 / 6 * 1 / 2
    assert t.mean("Genestealers", "Tyrannofex", "claws") == about(plain * 7 / 6)
    t.mark("Tyrannofex", "on an objective")
    assert t.mean("Genestealers", "Tyrannofex", "claws") == about(plain * (7 / 6) ** 2)


@covers("Feeder Tendrils")
def test_feeder_tendrils_pay_for_a_character_and_not_its_bodyguard(game):
    for name in ("Deathleaper", "Lictor", "Neurolictor"):
        t = swarm(game, name, foes=[brood()])
        t.kill("Warriors", 3, by=name, attack="melee")
        assert t.counter("CP") == 1
        t.kill("Warriors", 1, by=name, attack="melee")
        assert t.counter("CP") == 2


@covers("Pheromone Trail")
def test_a_lictor_makes_a_rapid_ingress_for_nothing(game):
    t = swarm(game, "Lictor")
    t.move("Lictor", "reserves")
    t.go(2, 1, "movement")
    t.use("Rapid Ingress", "Lictor")
    assert t.counter("CP") == 4


@covers("Neural Disruption", "Psychological Saboteur (Aura)")
def test_a_unit_that_a_neurolictor_shocks_hits_worse_and_is_wounded_more(game):
    t = swarm(game, "Neurolictor", "Hive Guard")
    t.mark("Termagants", "near a neurolictor")
    t.use("Neural Disruption", enemies=["Termagants"])
    assert forced_tests(t) == [("Termagants", 0)]
    # Fleshborers wound T7 on 5+, saved on 3+. Nine S5 claws wound T3 on 3+, saved on 5+.
    for hit, wound in ((3 / 6, 4 / 6), (2 / 6, 5 / 6)):
        assert t.mean("Termagants", "Hive Guard", "fleshborer") == about(10 * hit * 1 / 3 * 1 / 3)
        assert t.mean("Hive Guard", "Termagants", "claws") == about(9 * 1 / 2 * wound * 2 / 3)
        t.test("Termagants", passed=False)


@covers("Burning Spray")
def test_pyrovores_burn_cover_away_for_the_phase(game):
    t = swarm(game, "Pyrovores", "Hive Guard")
    t.go(1, 0, "shooting")
    t.use("Burning Spray", enemies=["Termagants"])
    # Six shots wound on 2+ and are saved on 6s. Cover makes BS 3+ into 4+.
    for hit in (4 / 6, 3 / 6):
        assert t.mean("Hive Guard", "Termagants", "shock", cover=True) == about(6 * hit * 25 / 36)
        t.next()


@covers("Death from Below")
def test_raveners_dig_down_as_the_enemys_turn_ends(game):
    t = swarm(game, "Raveners")
    t.go(1, 0, "fight")
    assert "Death from Below" not in t.offered()
    t.go(1, 1, "fight")
    t.use("Death from Below")
    assert t.has("Raveners", "in reserves")


@covers("Guardian Organism")
def test_tyrant_guard_give_feel_no_pain_to_their_tyrant_alone_while_they_live(game):
    t = swarm(game, unit("Tyrant Guard", leader="Hive Tyrant"))
    assert [t.stat("Tyrant Guard", "FNP", model) for model in (0, 3)] == [None, 5]
    t.kill("Tyrant Guard", 3)
    assert t.stat("Tyrant Guard", "FNP", 3) is None


@covers("Foul Spores (Aura)")
def test_venomthropes_shroud_a_unit_from_shooting(game):
    t = swarm(game, "Venomthropes", "Hive Guard")
    for hit in (3 / 6, 2 / 6):
        assert t.mean("Termagants", "Hive Guard", "fleshborer") == about(10 * hit * 1 / 3 * 1 / 3)
        t.mark("Hive Guard", "in the spores")


@covers("Pouncing Leap")
def test_leapers_intervene_free_and_leave_the_stratagem_to_another_unit(game):
    t = swarm(game, "Von Ryan’s Leapers", "Hormagaunts")
    t.go(1, 1, "charge")
    for name, left in (("Leapers", 2), ("Hormagaunts", 1)):
        t.use("Heroic Intervention", name, options=["Leap to Defend"])
        assert t.counter("CP") == left


@covers("Spirit Leech (Aura, Psychic)")
def test_a_neurothrope_leeches_from_a_failed_test(game):
    leech = "Spirit Leech (Aura, Psychic)"
    t = swarm(game, "Zoanthropes")
    t.wound("Zoanthropes", 2)
    t.test("Termagants", passed=False)
    t.use(leech, "Zoanthropes", answers=[3, 1])
    assert (t.models("Termagants"), t.wounds("Zoanthropes")) == (10 - 3, 9 - 2 + 1)
    t.do(do.SetWounds(t.id("Zoanthropes"), 0, 0))
    t.test("Termagants", passed=False)
    assert leech not in t.offered()


@covers("Warp Field (Aura, Psychic)")
def test_zoanthropes_ward_a_nearby_unit(game):
    t = swarm(game, "Zoanthropes", "Hormagaunts")
    assert t.stat("Hormagaunts", "InSv") is None
    t.mark("Hormagaunts", "in the warp field")
    assert t.stat("Hormagaunts", "InSv") == 6


def test_feeder_tendrils_find_nothing_in_a_ravener_that_only_follows_a_prime(game):
    t = swarm(game, "Lictor", foes=["Hyperadapted Raveners"])
    t.kill("Raveners", 4, by="Lictor")
    assert t.counter("CP") == 1
    t.kill("Raveners", by="Lictor")
    assert t.counter("CP") == 2


def test_either_of_two_units_may_be_the_one_that_seeds(game):
    for name, rule in (("Biovores", "Seed Spore Mines"), ("Sporocyst", "Seed Mucolids")):
        t = swarm(game, name, name)
        t.go(1, 0, "shooting")
        seeders = [offer.ref.unit for offer in available(t.rules) if offer.title == rule]
        assert seeders == [t.id(name), t.id(f"{name} 2")]
        t.use(rule, held_by=f"{name} 2")
        assert rule not in t.offered()


@covers("Seed Spore Mines")
def test_biovores_seed_only_when_they_could_shoot(game):
    for states, able in (
        ([], True),
        (["engaged"], False),
        (["performing an action"], False),
        (["advanced"], False),
        (["advanced", "in the onslaught"], True),
        (["fell back", "near synapse"], False),
    ):
        t = swarm(game, "Biovores", "Hive Tyrant", detachment="Synaptic Nexus")
        t.go(1, 0, "shooting")
        t.mark("Biovores", *states)
        assert ("Seed Spore Mines" in t.offered()) == able
    t.go(2, 0, "movement")
    t.mark("Biovores", "fell back")
    t.use("Override Instincts", "Biovores")
    t.go(2, 0, "shooting")
    assert "Seed Spore Mines" in t.offered()


@covers("Synapse")
def test_hyperadapted_raveners_lose_synapse_with_their_prime(game):
    t = swarm(game, "Hyperadapted Raveners")
    assert t.test_odds("Raveners").dice == 3
    prime = [model.name for model in t.unit("Raveners").models].index("Ravener Prime")
    t.do(do.SetWounds(t.id("Raveners"), prime, 0))
    assert (t.test_odds("Raveners").dice, t.has("Raveners", keyword_tag("Synapse"))) == (2, False)
