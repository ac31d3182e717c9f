"""Reaper's Wager. Wyches and a Troupe both hit on 3+ and wound Hive Guard on 6s."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import TOKENS, raid
from tests.table import unit

TROUPE = unit("Troupe", faction="Aeldari")
# Re-rolling 1s multiplies a chance by 7/6.
WINNING_WYCHES = 40 * (2 / 3 * 7 / 6) * 1 / 6 * 1 / 2


def wager(game, *units, **set_up):
    return raid(game, *units, detachment="Reaper’s Wager", **set_up)


def losing(table):
    return [name for name in ("Wyches", "Troupe") if table.has(name, "losing the wager")]


@covers("Callous Competition")
def test_the_last_kill_decides_who_is_winning_the_wager(game):
    table = wager(game, "Wyches", TROUPE, at="fight")
    assert losing(table) == ["Troupe"]
    table.kill("Termagants", 9, by="Troupe")
    assert losing(table) == ["Troupe"]
    table.kill("Termagants", by="Troupe")
    assert losing(table) == ["Wyches"]
    table.kill("Tyrannofex", by="Wyches")
    assert losing(table) == ["Troupe"]


@covers("Callous Competition")
def test_winners_re_roll_ones_to_hit_and_losers_ones_to_wound_as_well(game):
    table = wager(game, "Wyches", TROUPE, at="fight")
    assert table.mean("Wyches", "Hive Guard", "blade") == pytest.approx(WINNING_WYCHES)
    table.kill("Termagants", by="Troupe")
    assert table.mean("Wyches", "Hive Guard", "blade") == pytest.approx(WINNING_WYCHES * 7 / 6)


@covers("Conductor of Torment")
def test_a_conductor_trades_the_wager_for_a_token_in_either_direction(game):
    cult = unit("Wyches", leader="Succubus", enhancement="Conductor of Torment")
    table = wager(game, cult, TROUPE, tokens=1)
    table.use("Conductor of Torment", options=["Harlequins take the lead"])
    assert (losing(table), table.counter(TOKENS)) == (["Wyches"], 0)
    table.go(2, 0, "command")
    table.use("Conductor of Torment", options=["Drukhari take the lead"])
    assert (losing(table), table.counter(TOKENS)) == (["Troupe"], 1 + 1)
    table.go(3, 0, "command")
    table.use("Conductor of Torment", options=["Drukhari take the lead"], warned=True)


@covers("Reaper’s Cowl")
def test_the_reapers_cowl_gives_cover_against_shooting(game):
    cowled = unit("Troupe", faction="Aeldari", leader="Troupe Master", enhancement="Reaper’s Cowl")
    table = wager(game, cowled)
    assert table.mean("Termagants", "Troupe", "fleshborer") == pytest.approx(
        10 * 1 / 3 * 2 / 3 * 1 / 2
    )


@covers("Webway Walker")
def test_a_webway_walker_re_rolls_the_charge_only_if_she_arrives_while_losing(game):
    cult = unit("Wyches", leader="Succubus", enhancement="Webway Walker")
    for killer, re_roll in (("Troupe", True), ("Incubi", False)):
        table = wager(game, cult, TROUPE, "Incubi")
        table.move("Wyches", "reserves")
        table.kill("Termagants", by=killer)
        table.go(2, 0, "movement")
        table.move("Wyches", "battlefield")
        table.kill("Tyrannofex", by="Incubi")
        table.go(2, 0, "charge")
        assert table.charge("Wyches") == (0, re_roll)
        table.go(2, 1, "charge")
        assert table.charge("Wyches") == (0, False)


@covers("Malicious Frenzy")
def test_malicious_frenzy_gives_the_one_ability_picked(game):
    for ability in ("Lethal Hits", "Sustained Hits 1"):
        table = wager(game, "Incubi", at="fight")
        table.use("Malicious Frenzy", "Incubi", options=[ability])
        assert table.weapon("Incubi", "klaive").abilities == (ability,)


@covers("Murderer’s Circus")
def test_the_circus_is_harder_to_hit_in_melee(game):
    table = wager(game, TROUPE, at="fight")
    table.use("Murderer’s Circus", "Troupe")
    # More than its five wounds are too unlikely to show at this precision.
    mean = table.mean("Termagants", "Troupe", "claws")
    assert mean == pytest.approx(10 * 1 / 3 * 1 / 2 * 1 / 2, abs=1e-4)


@covers("Shorten the Odds")
def test_shortening_the_odds_lets_an_advancing_unit_shoot_and_charge(game):
    table = wager(game, "Ravager", at="movement")
    assert "Shorten the Odds" not in table.offered()
    table.mark("Ravager", "advanced")
    table.use("Shorten the Odds", "Ravager")
    table.go(1, 0, "charge")
    assert table.has("Ravager", "may shoot after advancing")
    assert not table.mark("Ravager", "charged").warnings
