"""Kabalite Agonysts and Tools of Torment. A mean is attacks x hit x wound x failed save."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import forced_tests, raid
from tests.table import unit

RIFLES = "Kabalite", "Hive Guard", "rifle"


def agonysts(game, *units, **set_up):
    return raid(game, *units, detachment="Kabalite Agonysts", **set_up)


def torment(game, *units, **set_up):
    return raid(game, *units, detachment="Tools of Torment", **set_up)


def archon(enhancement):
    return unit("Kabalite Warriors", leader="Archon", enhancement=enhancement)


def rifles(hits, wound=2 / 3, unsaved=1 / 3):
    return pytest.approx(20 * hits * wound * unsaved, rel=1e-4)


@covers("Contracted Harvest")
def test_kabal_guns_have_sustained_hits_except_against_vehicles(game):
    table = agonysts(game, "Kabalite Warriors", "Wyches")
    assert table.mean(*RIFLES) == rifles(2 / 3 + 1 / 6)
    assert not table.weapon("Wyches", "pistol").changed
    table = agonysts(game, "Kabalite Warriors", enemy=game.army("Death Guard", "Chaos Rhino"))
    assert table.mean("Kabalite", "Rhino", "rifle") == rifles(2 / 3, wound=1 / 6)


@covers("Contempt for Rivals")
def test_contempt_for_rivals_gives_the_whole_unit_precision(game):
    table = agonysts(game, archon("Contempt for Rivals"))
    assert all("Precision" in table.weapon("Kabalite", w).abilities for w in ("rifle", "husk"))


@covers("Towering Arrogance")
def test_the_agonysts_arrogance_needs_no_bodyguard(game):
    table = agonysts(game, unit("Archon", enhancement="Towering Arrogance"))
    assert (table.stat("Archon", "Ld"), table.stat("Archon", "OC")) == (5, 2)


@covers("Killers from the Dark Spires")
def test_killers_from_the_dark_spires_ignore_cover(game):
    table = agonysts(game, "Kabalite Warriors", at="shooting")
    assert table.mean(*RIFLES, cover=True) == rifles(1 / 2 + 1 / 6)
    table.use("Killers from the Dark Spires", "Kabalite")
    assert table.mean(*RIFLES, cover=True) == rifles(2 / 3 + 1 / 6)


@covers("Prioritised Victim")
def test_a_prioritised_victim_must_be_a_character_unit(game):
    enemy = game.army("Death Guard", "Plague Marines", "Typhus")
    table = agonysts(game, "Incubi", at="fight", enemy=enemy)
    table.use("Prioritised Victim", "Incubi", enemies=["Typhus"])
    modifiers = table.scenario("Incubi", "Typhus", "klaive").weapons[0].modifiers
    assert [(m.reroll_hits, m.reroll_wounds) for m in modifiers] == [("ones", "ones")]
    assert not table.scenario("Incubi", "Plague Marines", "klaive").weapons[0].modifiers


@covers("Darkest Artifice")
def test_only_attacks_stronger_than_a_talos_is_tough_are_blunted(game):
    table = torment(game, "Talos", enemy=game.army("Death Guard", "Lord of Virulence", "Typhus"))
    # Twelve S6 AP-1 blows with Lethal Hits are unchanged; Feel No Pain 5+ follows the save.
    sweep = 12 * (1 / 6 + 2 / 3 * 1 / 3) * 1 / 2 * 2 / 3
    assert table.mean("Typhus", "Talos", "sweep") == pytest.approx(sweep, rel=1e-3)
    # Five S8 AP-2 D2 blows wound T7 on 4+, not 3+. Overkill takes a little off.
    fist = 5 * (1 / 6 + 2 / 3 * 1 / 2) * 2 / 3 * 2 * 2 / 3
    assert table.mean("Virulence", "Talos", "fist") == pytest.approx(fist, rel=5e-3)


@covers("Elixir of the Corpse Courts (Upgrade)")
def test_the_elixir_gives_a_cronos_a_five_up_invulnerable_save(game):
    table = torment(game, unit("Cronos", enhancement="Elixir of the Corpse Courts (Upgrade)"))
    assert table.stat("Cronos", "InSv") == 5


@covers("Gnarlskin Experimentor")
def test_a_gnarlskins_wracks_are_wounded_by_fleshborers_on_fours(game):
    table = torment(
        game, unit("Wracks", leader="Haemonculus", enhancement="Gnarlskin Experimentor")
    )
    shots = table.mean("Termagants", "Wracks", "fleshborer")
    assert shots == pytest.approx(10 * 1 / 2 * 1 / 2 * 2 / 3)


@covers("Dividends of Agony")
def test_dividends_of_agony_follow_a_kill(game):
    table = torment(game, "Wracks", at="fight")
    assert "Dividends of Agony" not in table.offered()
    table.kill("Termagants", by="Wracks", attack="melee")
    table.use("Dividends of Agony", "Wracks", enemies=["Hive Guard"])
    assert forced_tests(table) == {"Hive Guard": -1}


@covers("Salting the Wound")
def test_salting_the_wound_devastates_only_the_battle_shocked(game):
    table = torment(game, "Cronos", at="fight")
    table.use("Salting the Wound", "Cronos")
    blows = "Cronos", "Hive Guard", "tentacles"
    # Anti-Infantry 2+ makes every wound critical.
    assert table.mean(*blows) == pytest.approx(6 * 2 / 3 * 5 / 6 * 1 / 2)
    table.mark("Hive Guard", "battle-shocked")
    assert table.mean(*blows) == pytest.approx(6 * 2 / 3 * 5 / 6)


@covers("Urgent Metamorphosis")
def test_urgent_metamorphosis_allows_a_charge_but_no_shots_after_falling_back(game):
    table = torment(game, "Talos", at="movement")
    table.use("Urgent Metamorphosis", "Talos")
    table.mark("Talos", "fell back")
    table.go(1, 0, "charge")
    assert not table.mark("Talos", "charged").warnings
    assert not table.has("Talos", "may shoot after falling back")
