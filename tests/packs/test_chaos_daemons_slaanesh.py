"""Slaanesh's units and heralds."""

import pytest

from engine.effects.attack.targeting import shooting_objections
from tests.packs.covers import covers
from tests.packs.daemons import HITS, abilities, clawed, may_charge, rerolls_advance, shot
from tests.packs.raid import forced_tests, incursion
from tests.table import unit


def led_by(game, leader, *others, **set_up):
    return incursion(game, unit("Daemonettes", leader=leader), *others, **set_up)


@covers("Horrifying Beauty")
def test_daemonettes_force_tests_at_minus_one_below_half_strength(game):
    table = incursion(game, "Daemonettes", at="fight")
    table.kill("Termagants", 6)
    table.kill("Hive Guard", 3)
    assert "Horrifying Beauty" not in table.offered()
    table.mark("Daemonettes", "engaged")
    table.use("Horrifying Beauty", enemies=["Termagants", "Hive Guard"])
    assert forced_tests(table) == {"Termagants": -1, "Hive Guard": 0}


@covers("Cutting Down the Foe")
def test_charging_hellflayers_hit_harder(game):
    table = incursion(game, "Hellflayers", at="charge")
    assert table.weapon("Hellflayers", "claws").S == 4
    table.mark("Hellflayers", "charged")
    lines = [table.weapon("Hellflayers", name) for name in ("claws", "ranged")]
    assert [(line.S, line.D) for line in lines] == [(4 + 1, "2"), (4, "2")]


@covers("Unholy Speed")
def test_seekers_re_roll_advances_and_charges(game):
    table = incursion(game, "Seekers")
    assert (table.charge("Seekers"), rerolls_advance(table, "Seekers")) == ((0, True), True)


@covers("Swallow Energy (Psychic)")
def test_an_epitomes_unit_shrugs_off_half_of_psychic_and_mortal_wounds(game):
    table = led_by(game, "Contorted Epitome")
    assert shot(table, "a1") == pytest.approx(HITS * 2 / 3 * 2 / 3)
    assert shot(table, "a1", "Psychic") == pytest.approx(HITS * 2 / 3 * 2 / 3 / 2)
    assert shot(table, "a1", "Devastating Wounds") == pytest.approx(
        HITS * (1 / 6 / 2 + 3 / 6 * 2 / 3)
    )


@covers("Horrible Fascination (Psychic)")
def test_one_epitome_a_turn_fascinates_or_hurts_itself(game):
    rule = "Horrible Fascination (Psychic)"
    table = led_by(game, "Contorted Epitome", "Contorted Epitome", at="shooting", turn=1)
    table.use(rule, enemies=["Termagants"], options=["Rolled 1"], answers=[3], held_by="a1")
    assert (table.models("a1"), table.wounds("a1")) == (11, 10 + 8 - 3)
    assert rule not in table.offered()
    table.go(2, 1, "shooting")
    table.use(rule, enemies=["Termagants"], options=["Rolled 2-5"])
    assert shot(table, "a1") == pytest.approx(10 / 3 * 2 / 3 * 2 / 3)
    table.go(3, 1, "shooting")
    table.use(rule, enemies=["Termagants"], options=["Rolled 6"])
    assert shooting_objections(table.rules, table.id("Termagants"))


@covers("Harmonic Alignment")
def test_an_enrapturess_returns_daemonettes(game):
    table = led_by(game, "Infernal Enrapturess")
    assert "Harmonic Alignment" not in table.offered()
    table.kill("a1", 4)
    table.use("Harmonic Alignment", answers=[3])
    assert table.models("a1") == 11 - 4 + 3


@covers("Discordant Disruption (Aura)")
def test_discord_makes_a_psykers_psychic_weapons_hazardous(game):
    enemy = game.army("Chaos Daemons", "Keeper of Secrets")
    table = incursion(game, "Infernal Enrapturess", enemy=enemy)
    assert "Hazardous" not in abilities(table, "BattleRecorder", "phantasmagoria")
    table.mark("BattleRecorder", "disrupted")
    assert "Hazardous" in abilities(table, "BattleRecorder", "phantasmagoria")
    assert not abilities(table, "BattleRecorder", "sword")


@covers("Prince of Slaanesh")
def test_syllesskes_fives_are_critical_only_where_they_wound(game):
    enemy = game.army("Chaos Daemons", "Skarbrand", unit("Bloodcrushers", size=-1))
    table = led_by(game, "Syll’Esske", enemy=enemy)
    # Twenty hits at S4, and every critical wound is devastating: 5+ against T7, a 6 against T11.
    means = [table.mean("a1", name, "slashing") for name in ("Bloodcrushers", "Skarbrand")]
    assert means == pytest.approx([20 * 2 / 6, 20 / 6])


@covers("Delightful Agonies")
def test_syllesske_rise_once_as_the_phase_ends(game):
    table = incursion(game, "Syll’Esske", at="fight")
    table.mark("a1", "engaged")
    table.kill("a1")
    table.use("Delightful Agonies", options=["Rolled 2+"])
    assert table.has("a1", "destroyed")
    table.next()
    assert (table.wounds("a1"), table.has("a1", "engaged")) == (9, False)
    table.kill("a1")
    assert "Delightful Agonies" not in table.offered()


@covers("The Eternal Dance")
def test_the_dance_moves_wound_rolls_both_ways(game):
    table = incursion(game, "The Masque of Slaanesh", "Daemonettes", "Flesh Hounds", at="fight")
    table.use("The Eternal Dance", enemies=["Hive Guard"])
    # Twenty hits: a 6 is devastating; a 4 or 5 wounds, and is saved on 4+.
    assert table.mean("Daemonettes", "Hive Guard", "claws") == pytest.approx(
        20 * (1 / 6 + 2 / 6 / 2)
    )
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(10 / 3 / 2)
    table.go(1, 1, "fight")
    table.use("The Eternal Dance", enemies=["Termagants"])
    assert clawed(table, "Daemonettes") == pytest.approx(HITS / 3 * 2 / 3)


@covers("Dazzling Acrobatics")
def test_the_masque_charges_after_any_move(game):
    table = incursion(game, "The Masque of Slaanesh", at="charge")
    assert may_charge(table, "Masque", "advanced")
    assert may_charge(table, "Masque", "fell back")


@covers("Tormentbringer (Aura)")
def test_a_tormentbringer_gives_sustained_hits_in_melee(game):
    table = incursion(game, "Tormentbringer", "Fiends")
    assert "Sustained Hits 1" in abilities(table, "Tormentbringer", "claws")
    assert "Sustained Hits 1" not in abilities(table, "Tormentbringer", "ranged")
    assert "Sustained Hits 1" not in abilities(table, "Fiends", "claws")
    table.mark("Fiends", "near Tormentbringer")
    assert "Sustained Hits 1" in abilities(table, "Fiends", "claws")


@covers("Tranceweaver")
def test_a_tranceweavers_unit_re_rolls_ones_or_all_misses_on_an_objective(game):
    table = led_by(game, "Tranceweaver")
    # A hit gets through on a devastating 6, or on a 5 and a failed 4+ save.
    through = 1 / 6 + 1 / 6 / 2
    assert table.mean("a1", "Hive Guard", "slashing") == pytest.approx(30 * 7 / 9 * through)
    table.mark("Hive Guard", "on an objective")
    assert table.mean("a1", "Hive Guard", "slashing") == pytest.approx(30 * 8 / 9 * through)


@covers("Symphony of Pain (Psychic)")
def test_the_symphony_needs_a_shocked_enemy_and_lasts_into_the_fight(game):
    table = incursion(game, "Tranceweaver", "Daemonettes", "Flesh Hounds", at="movement")
    assert "Symphony of Pain (Psychic)" not in table.offered()
    table.mark("Hive Guard", "battle-shocked")
    table.use("Symphony of Pain (Psychic)", enemies=["Hive Guard"])
    table.go(1, 0, "fight")
    # With failures re-rolled, a 6 and a 5 each have 10/36.
    through = 10 / 36 + 10 / 36 / 2
    assert table.mean("Daemonettes", "Hive Guard", "claws") == pytest.approx(30 * 8 / 9 * through)
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(10 / 3 / 2)


def test_a_tormentbringer_slain_in_the_fight_is_reminded_to_strike_back(game):
    for phase, reminded in (("shooting", False), ("fight", True)):
        table = incursion(game, "Tormentbringer", at=phase, turn=1)
        table.kill("Tormentbringer")
        assert ("Hysterical Frenzy" in table.offered()) == reminded
