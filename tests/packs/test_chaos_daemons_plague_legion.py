"""Plague Legion."""

import pytest

from tests.packs.covers import covers
from tests.packs.daemons import warnings_of_a_shot
from tests.packs.raid import forced_tests, incursion, mean_mortal_wounds
from tests.table import unit


def legion(game, *units, **set_up):
    return incursion(game, *units, detachment="Plague Legion", **set_up)


@covers("Melancholic Miasma", "Plague of Woes")
def test_the_miasma_and_the_plague_of_woes_each_test_an_enemy_in_the_shadow(game):
    table = legion(game, "Nurglings", turn=1)
    table.use("Plague of Woes", "Nurglings", enemies=["Hive Guard"])
    table.use("Melancholic Miasma", enemies=["Termagants"])
    assert set(forced_tests(table)) == {"Hive Guard", "Termagants"}
    assert [table.test_odds(name).modifier for name in ("b1", "b2", "b3")] == [-1, -1, 0]
    table.go(2, 0, "command")
    assert {"Melancholic Miasma", "Plague of Woes"} & set(table.offered()) == {"Melancholic Miasma"}


@covers("Cankerblight (Aura)")
def test_cankerblight_slays_a_whole_model_in_place_of_terrors_wounds(game):
    table = legion(game, unit("Epidemius", enhancement="Cankerblight (Aura)"))
    table.test("Tyrannofex", passed=False)
    assert "Cankerblight (Aura)" not in table.offered()
    table.mark("Hive Guard", "terrorised")
    table.test("Hive Guard", passed=False)
    table.use("Cankerblight (Aura)")
    assert (table.wounds("Hive Guard"), table.battle.waiting) == (20, ())
    table.test("Hive Guard", passed=False)
    table.use("Daemonic Terror", answers=[1])
    assert (table.wounds("Hive Guard"), table.battle.waiting) == (19, ())


@covers("Font of Spores (Aura)")
def test_the_font_of_spores_adds_ap_nearby(game):
    table = legion(
        game, unit("Great Unclean One", enhancement="Font of Spores (Aura)"), "Nurglings"
    )
    assert (table.weapon("a1", "vomit").AP, table.weapon("Nurglings", "claws").AP) == (-3, 0)
    table.mark("Nurglings", "font of spores")
    assert table.weapon("Nurglings", "claws").AP == -1


@covers("Maggot Maws")
def test_maggot_maws_force_a_test_and_deal_their_own_wounds_in_place_of_terrors(game):
    table = legion(game, unit("Poxbringer", enhancement="Maggot Maws"), at="shooting")
    table.use("Maggot Maws", enemies=["Termagants"], answers=[2])
    assert mean_mortal_wounds(table, "Maggot Maws") == pytest.approx(4 / 6 * 2)
    assert (table.models("Termagants"), forced_tests(table)) == (8, {"Termagants": 0})
    assert table.test_odds("Termagants").modifier == -1
    table.test("Termagants", passed=False)
    assert "Daemonic Terror" not in table.offered()
    table.test("Termagants", passed=False)
    assert "Daemonic Terror" in table.offered()


@covers("Fever Visions")
def test_fever_visions_add_one_to_hit_and_then_force_a_test(game):
    table = legion(game, "Nurglings", at="fight")
    assert "Fever Visions test" not in table.offered()
    table.use("Fever Visions", "Nurglings")
    # Twelve attacks: a 6 wounds by itself, a 4 or 5 needs a 6.
    assert table.mean("Nurglings", "Hive Guard", "claws") == pytest.approx(
        12 * (1 / 6 + 2 / 36) / 3
    )
    table.use("Fever Visions test", "Nurglings", enemies=["Hive Guard"])
    assert (forced_tests(table), table.counter("CP")) == ({"Hive Guard": 0}, 4)


@covers("Foetid Resurgence")
def test_resurgence_returns_one_drone_or_d3_plaguebearers_or_heals_a_monster(game):
    table = legion(game, "Plague Drones", "Plaguebearers", "Rotigus")
    cases = (
        ("Drones", [], 15 - 10 + 5),
        ("Plaguebearers", [3], 20 - 10 + 6),
        ("Rotigus", [4], 22 - 10 + 4),
    )
    for turn, (name, answers, wounds) in enumerate(cases, 2):
        table.go(turn, 0, "command")
        table.wound(name, 10)
        table.use("Foetid Resurgence", name, answers=answers)
        assert table.wounds(name) == wounds


@covers("Murkshadows")
def test_murkshadows_lengthen_a_normal_move_and_not_an_advance(game):
    table = legion(game, "Plaguebearers", at="movement")
    table.use("Murkshadows", "Plaguebearers")
    assert table.stat("Plaguebearers", "M") == 5 + 5
    table.mark("Plaguebearers", "advanced")
    assert table.stat("Plaguebearers", "M") == 5


@covers("Seeping Virulence")
def test_seeping_virulence_makes_every_nurgling_hit_lethal(game):
    table = legion(game, "Nurglings", at="fight")
    table.use("Seeping Virulence", "Nurglings")
    assert table.mean("Nurglings", "Hive Guard", "claws") == pytest.approx(12 / 3 / 3)


@covers("Melancholic Miasma", "Plague of Woes")
def test_the_plague_of_woes_comes_before_the_miasma_and_on_another_enemy(game):
    table = legion(game, "Nurglings", turn=1)
    table.use("Melancholic Miasma", enemies=["Termagants"])
    assert "Plague of Woes" not in table.offered()
    table.go(2, 1, "command")
    table.use("Plague of Woes", "Nurglings", enemies=["Hive Guard"])
    table.use("Melancholic Miasma", enemies=["Hive Guard"], warned=True)


@covers("Melancholic Miasma")
def test_an_enemy_engaged_with_nurglings_is_in_the_miasma(game):
    table = legion(game, "Nurglings")
    table.mark("Termagants", "pestered")
    assert [table.test_odds(name).modifier for name in ("Termagants", "Hive Guard")] == [-1, 0]


@covers("Melancholic Miasma")
def test_the_miasma_lifts_when_the_daemons_that_spread_it_die(game):
    for name, switch in (("Nurglings", "pestered"), ("Poxbringer", "despairing")):
        table = legion(game, name, "Plaguebearers")
        table.mark("Termagants", switch)
        assert table.has("Termagants", "terrorised")
        table.kill(name)
        assert not table.has("Termagants", "terrorised")


def test_a_test_failed_in_reserves_is_out_of_reach_of_cankerblight_and_the_pall(game):
    table = legion(game, unit("Poxbringer", enhancement="Cankerblight (Aura)"), "Be’lakor", turn=1)
    table.use("Shadow Form Abilities", options=["Pall of Despair"])
    table.wound("Be’lakor", 5)
    table.move("Termagants", "reserves")
    table.test("Termagants", passed=False)
    assert not table.battle.waiting
    table.test("Hive Guard", passed=False)
    assert len(table.battle.waiting) == 2


@covers("Droning Shroud (Aura)")
def test_the_shroud_keeps_distant_guns_off_its_bearer_and_those_nearby(game):
    bearer = unit("Great Unclean One", enhancement="Droning Shroud (Aura)")
    table = legion(game, bearer, "Nurglings")
    warning = 'Droning Shroud (Aura): only from within 18".'
    assert [warnings_of_a_shot(table, name) for name in ("a1", "a2")] == [[warning], []]
    table.mark("Nurglings", "droning shroud")
    assert warnings_of_a_shot(table, "Nurglings") == [warning]
