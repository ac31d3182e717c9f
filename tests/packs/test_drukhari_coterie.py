"""Covenite Coterie. Wracks are T4, 5+, W2."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import TOKENS, forced_tests, mean_mortal_wounds, raid
from tests.table import unit


def coterie(game, *units, **set_up):
    return raid(game, *units, detachment="Covenite Coterie", **set_up)


def coven(enhancement=None):
    return unit("Wracks", leader="Haemonculus", enhancement=enhancement)


@covers("Stitchflesh Abominations")
def test_wracks_are_harder_to_wound_only_for_stronger_attacks(game):
    table = coterie(game, "Wracks", "Wyches")
    assert table.mean("Termagants", "Wracks", "fleshborer") == pytest.approx(10 / 2 * 1 / 2 * 2 / 3)
    assert table.mean("Termagants", "Wracks", "claws") == pytest.approx(10 / 2 * 1 / 3 * 2 / 3)
    assert table.mean("Termagants", "Wyches", "fleshborer") == pytest.approx(10 / 2 * 2 / 3 * 5 / 6)


@covers("Master Artisan")
def test_a_master_artisan_toughens_his_wracks_and_has_a_sixth_wound(game):
    table = coterie(game, coven("Master Artisan"))
    assert table.stat("Wracks", "T") == 5
    assert table.wounds("Wracks") == 5 * 2 + 6


@covers("Master Nemesine")
def test_a_master_nemesine_alone_wounds_monsters_on_fours(game):
    table = coterie(game, coven("Master Nemesine"))
    assert {"Anti-Beast 2+", "Anti-Monster 4+"} <= set(table.weapon("Wracks", "stinger").abilities)
    assert "Anti-Monster 4+" not in table.weapon("Wracks", "twin").abilities


@covers("Master Regenesist")
def test_an_empowered_master_regenesist_returns_up_to_six_wracks(game):
    wracks = unit("Wracks", size=-1, leader="Haemonculus", enhancement="Master Regenesist")
    table = coterie(game, wracks)
    table.kill("Wracks", 7)
    assert "Master Regenesist" not in table.offered()
    table.use("Empower", "Wracks")
    assert "Fleshcraft" not in table.offered()
    table.use("Master Regenesist", answers=[6])
    assert table.models("Wracks") == 11 - 7 + 6


@covers("Master Repugnomancer (Aura)")
def test_a_repugnomancer_feeds_on_his_own_sides_terror_and_death(game):
    table = coterie(game, coven("Master Repugnomancer (Aura)"), "Wyches", tokens=0)
    table.test("Wyches", passed=False)
    assert table.counter(TOKENS) == 0
    table.use("Master Repugnomancer (Aura)")
    table.kill("Wyches")
    table.use("Master Repugnomancer (Aura)")
    assert table.counter(TOKENS) == 2


@covers("Connoisseurs of Pain")
def test_connoisseurs_blunt_one_units_attacks_for_a_cp_and_a_token(game):
    guards = game.army("Tyranids", "Hive Guard", "Hive Guard")
    table = coterie(game, "Kabalite Warriors", enemy=guards, at="shooting", turn=1, tokens=1)
    table.use("Connoisseurs of Pain", "Kabalite")
    assert (table.counter("CP"), table.counter(TOKENS)) == (4, 0)
    wounds = 6 * 2 / 3 * 5 / 6
    assert table.mean("b1", "Kabalite", "shock") == pytest.approx(wounds * 1 / 2)
    table.kill("Kabalite", 1, by="b1")
    assert table.mean("b1", "Kabalite", "shock") == pytest.approx(wounds * 1 / 2)
    assert table.mean("b2", "Kabalite", "shock") == pytest.approx(wounds * 2 / 3)
    table.next()
    assert table.counter(TOKENS) == 0


@covers("Connoisseurs of Pain")
def test_wracks_get_the_token_back_only_if_they_outlive_the_phase(game):
    for later_losses, tokens in ((1, 1), (4, 0)):
        table = coterie(game, "Wracks", at="shooting", turn=1, tokens=1)
        table.use("Connoisseurs of Pain", "Wracks")
        table.kill("Wracks", 1, by="Hive Guard")
        assert table.counter(TOKENS) == 0
        table.kill("Wracks", later_losses, by="Termagants")
        table.next()
        assert table.counter(TOKENS) == tokens


@covers("Distillers of Fear")
def test_distillers_of_fear_devastate_only_the_battle_shocked(game):
    table = coterie(game, "Wracks", at="fight")
    table.use("Distillers of Fear", "Wracks")
    # Anti-Infantry 4+, Twin-linked: 3/4 of the hits wound, and every wound is critical.
    wounds = 10 * 2 / 3 * 3 / 4
    assert table.mean("Wracks", "Hive Guard", "twin") == pytest.approx(wounds * 1 / 2)
    table.mark("Hive Guard", "battle-shocked")
    assert table.mean("Wracks", "Hive Guard", "twin") == pytest.approx(wounds)


@covers("Poisoner’s Art")
def test_poison_bites_in_both_players_command_phases(game):
    table = coterie(game, "Wracks", at="fight")
    table.use("Poisoner’s Art", "Wracks", enemies=["Hive Guard"])
    table.next()
    assert mean_mortal_wounds(table, "Poison") == pytest.approx(1 / 2 * 2)
    table.use("Poison", answers=[3])
    table.go(2, 0, "command")
    table.use("Poison", answers=[2])
    assert (table.wounds("Hive Guard"), table.wounds("Termagants")) == (24 - 5, 10)


def test_no_poison_comes_up_until_a_unit_is_poisoned(game):
    assert "Poison" not in coterie(game, "Wracks", turn=1).offered()


@covers("Postmortality")
def test_a_haemonculus_returns_as_the_phase_ends_with_a_wound_for_each_token(game):
    for tokens, option in enumerate(("1 wound", "2 wounds", "3 wounds"), start=1):
        table = coterie(game, "Haemonculus", at="shooting", turn=1, tokens=3)
        assert "Postmortality" not in table.offered()
        table.kill("Haemonculus")
        table.use("Postmortality", "Haemonculus", options=[option])
        assert table.models("Haemonculus") == 0
        table.next()
        assert (table.wounds("Haemonculus"), table.counter(TOKENS)) == (tokens, 3 - tokens)
    table.kill("Haemonculus")
    table.kill("Termagants")
    assert "Postmortality" not in table.offered()


def test_a_haemonculus_who_led_wracks_returns_on_his_own(game):
    table = coterie(game, coven(), at="shooting", turn=1, tokens=2)
    table.kill("Wracks")
    table.use("Postmortality", "Wracks", options=["2 wounds"])
    table.next()
    assert [(unit.name, len(unit.living)) for unit in table.battle.army(0)] == [
        ("Wracks + Haemonculus", 0),
        ("Haemonculus", 1),
    ]


@covers("Symphony of Suffering")
def test_a_kill_shakes_the_enemies_nearby_and_more_so_if_wracks_made_it(game):
    for killer, modifier in (("Wyches", 0), ("Wracks", -1)):
        table = coterie(game, killer, at="fight")
        assert "Symphony of Suffering" not in table.offered()
        table.kill("Termagants", by=killer)
        table.use("Symphony of Suffering", killer, enemies=["Hive Guard", "Tyrannofex"])
        assert forced_tests(table) == {"Hive Guard": modifier, "Tyrannofex": modifier}
