"""Nurgle's units and heralds."""

import pytest

from models.battle.actions import SetWounds
from tests.packs.covers import covers
from tests.packs.daemons import HITS, abilities, clawed, rerolls_advance, shot
from tests.packs.raid import forced_tests, hold_objective, incursion
from tests.table import unit


def led_by(game, leader, **set_up):
    """The first unit is Plaguebearers with the leader; the second is the same leader alone."""
    return incursion(game, unit("Plaguebearers", leader=leader), leader, **set_up)


@covers("Grotesque Regeneration")
def test_a_beast_heals_as_the_phase_ends_and_its_handler_does_not(game):
    table = incursion(game, unit("Beasts of Nurgle", size=-1, leader="Horticulous Slimux"), turn=1)
    table.do(SetWounds(table.id("Beasts"), 2, 4))
    table.do(SetWounds(table.id("Beasts"), 1, 0))
    table.do(SetWounds(table.id("Beasts"), 0, 1))
    table.next()
    assert [model.wounds for model in table.unit("Beasts").models] == [7, 0, 4]


@covers("Mischief Makers")
def test_enemies_engaged_with_nurglings_miss_more_in_melee(game):
    table = incursion(game, "Nurglings")
    table.mark("Termagants", "pestered")
    assert clawed(table, "Nurglings") == pytest.approx(10 / 3 / 2 * 2 / 3)
    assert shot(table, "Nurglings") == pytest.approx(HITS * 2 / 3 * 2 / 3)


@covers("Death’s Heads")
def test_deaths_heads_give_nurgles_daemons_re_rolls_into_the_fight(game):
    table = incursion(game, "Plague Drones", "Nurglings", "Flesh Hounds", at="shooting")
    table.use("Death’s Heads", enemies=["Hive Guard"])
    table.go(1, 0, "fight")
    assert table.mean("Nurglings", "Hive Guard", "claws") == pytest.approx(
        12 * (1 + 11 / 36) / 6 / 3
    )
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(15 * 2 / 3 / 3 / 2)


@covers("Infected Outbreak")
def test_plaguebearers_secure_their_objective(game):
    table = incursion(game, "Plaguebearers")
    assert "Infected Outbreak" not in table.offered()
    hold_objective(table, "Plaguebearers")
    table.use("Infected Outbreak", objective="Centre")
    assert table.battle.objectives[0].secured


@covers("Shroud of Flies (Aura)")
def test_a_gnarlmaw_hides_itself_and_nurglings_nearby(game):
    table = incursion(game, "Feculent Gnarlmaw", "Nurglings")
    assert shot(table, "Gnarlmaw") == pytest.approx(10 / 3 / 3 / 2)
    assert shot(table, "Nurglings") == pytest.approx(HITS * 2 / 3 * 2 / 3)
    table.mark("Nurglings", "near Gnarlmaw")
    assert shot(table, "Nurglings") == pytest.approx(10 / 3 * 2 / 3 * 2 / 3)


@covers("Blessed by the Plague God")
def test_epidemius_improves_the_invulnerable_save_only_while_leading(game):
    table = led_by(game, "Epidemius")
    assert [table.stat(name, "InSv") for name in ("a1", "a2")] == [4, 5]


@covers("Tally of Pestilence")
def test_seven_kills_by_nurgles_daemons_earn_a_cp(game):
    table = incursion(game, "Epidemius", "Nurglings", "Fiends", at="fight")
    table.kill("Termagants", 6, by="Nurglings")
    table.kill("Termagants", 2, by="Fiends")
    table.go(2, 0, "command")
    assert (table.counter("Tally marks"), table.counter("CP")) == (6, 5 + 2)
    table.kill("Termagants", 2, by="Epidemius")
    table.go(3, 0, "command")
    assert (table.counter("Tally marks"), table.counter("CP")) == (0, 5 + 4 + 1)


@covers("Beast Handler")
def test_horticulous_re_rolls_charges_and_intervenes_for_free_once(game):
    beasts = unit("Beasts of Nurgle", leader="Horticulous Slimux")
    table = incursion(game, beasts, "Nurglings", at="charge", turn=1)
    assert table.charge("Beasts") == (0, True)
    table.use("Beast Handler")
    table.use("Heroic Intervention", "Beasts", options=["Leap to Defend"])
    assert table.counter("CP") == 5
    table.use("Heroic Intervention", "Nurglings", options=["Leap to Defend"])
    assert table.counter("CP") == 5 - 1
    table.go(2, 1, "charge")
    assert "Beast Handler" not in table.offered()


@covers("Poxbringer")
def test_a_poxbringers_unit_has_lethal_hits_on_fives(game):
    table = led_by(game, "Poxbringer")
    # Twenty blows: 5s and 6s wound by themselves, 3s and 4s need a 5+; half go unsaved.
    assert table.mean("a1", "Hive Guard", "plaguesword") == pytest.approx(20 * (1 / 3 + 1 / 9) / 2)


@covers("Feculent Despair (Aura, Psychic)")
def test_despair_adds_to_daemonic_terror(game):
    table = incursion(game, "Poxbringer")
    table.mark("Termagants", "despairing", "terrorised")
    assert [table.test_odds(name).modifier for name in ("Termagants", "Hive Guard")] == [-2, 0]


@covers("Jolly Gutpipes")
def test_a_bilepiper_hurries_the_unit_that_he_leads(game):
    table = led_by(game, "Sloppity Bilepiper")
    found = [(table.stat(name, "M"), rerolls_advance(table, name)) for name in ("a1", "a2")]
    assert found == [(5 + 1, True), (5, False)]


@covers("Disease of Mirth (Aura)")
def test_mirth_forces_tests_but_not_on_monsters(game):
    table = incursion(game, "Sloppity Bilepiper", at="fight")
    table.use("Disease of Mirth (Aura)", enemies=["Termagants", "Hive Guard"])
    assert forced_tests(table) == {"Termagants": 0, "Hive Guard": 0}
    table.go(1, 1, "fight")
    table.use("Disease of Mirth (Aura)", enemies=["Tyrannofex"], warned=True)


@covers("Keep Counting!", "Meet Your Quota!")
def test_a_scrivener_adds_sustained_hits_and_control_to_the_unit_that_he_leads(game):
    table = led_by(game, "Spoilpox Scrivener")
    assert abilities(table, "a1", "plaguesword") == {"Lethal Hits", "Sustained Hits 1"}
    assert abilities(table, "a1", "sneezes") == {"Pistol", "Torrent"}
    assert [table.stat(name, "OC") for name in ("a1", "a2")] == [2 + 1, 1]


def test_nurglings_in_reserves_pester_nobody(game):
    table = incursion(game, "Nurglings", "Bloodletters")
    table.mark("Termagants", "pestered")
    table.move("Nurglings", "reserves")
    assert clawed(table, "Bloodletters") == pytest.approx(HITS / 3 * 2 / 3)


def test_the_tally_restarts_even_when_its_cp_is_over_the_cap(game):
    enemy = game.army("Chaos Daemons", "Bloodletters", "Bloodmaster")
    table = game.table(game.army("Chaos Daemons", "Epidemius", "Skulltaker"), enemy, first=1)
    table.kill("Bloodletters", 7, by="Epidemius")
    table.kill("Bloodmaster", by="Skulltaker")
    table.go(1, 0, "command")
    # Two Command phases, and Skulltaker's extra CP.
    assert (table.counter("Tally marks"), table.counter("CP")) == (0, 2 + 1)
