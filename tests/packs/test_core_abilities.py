"""Core abilities, tried on Tyranids because both editions have them."""

import pytest

from engine.effects.attack.targeting import attack_warnings
from models.battle import actions as do
from models.library.keys import make_key
from tests.packs.covers import covers
from tests.packs.death_guard import THEM, US, fleshborers, meet, refit
from tests.table import unit

WARRIORS = "Tyranid Warriors with Melee Bio-weapons"
# Ten fleshborers into Hive Guard: BS 4+, S5 against T7, Sv 3+.
AT_HIVE_GUARD = 10 * 1 / 2 * 1 / 3 * 1 / 3


def both_editions(game, *units):
    for edition in (10, 11):
        ours = game.army("Tyranids", *units, edition=edition)
        yield game.table(ours, game.army("Tyranids", "Termagants", edition=edition))


@covers("Feel No Pain")
def test_feel_no_pain_ignores_its_share_of_wounds(game):
    for roll in (4, 5, 6):
        for table in both_editions(game, "Hive Guard"):
            refit(game, table, "Hive Guard", abilities=[f"Feel No Pain {roll}+"])
            assert fleshborers(table, "Hive Guard") == pytest.approx(AT_HIVE_GUARD * (roll - 1) / 6)


def test_typhus_does_not_share_his_poxwalkers_feel_no_pain(game):
    table = meet(game, unit("Poxwalkers", leader="Typhus"))
    assert table.stat("Typhus", "FNP", model=0) == 5
    assert table.stat("Typhus", "FNP", model=10) is None


@covers("Stealth")
def test_stealth_hinders_shooting_and_not_melee(game):
    for table in both_editions(game, "Hive Guard"):
        refit(game, table, "Hive Guard", abilities=["Stealth"])
        # -1 to hit in 10th, 1 worse BS in 11th: 5+ either way.
        assert fleshborers(table, "Hive Guard") == pytest.approx(10 * 1 / 3 * 1 / 3 * 1 / 3)
        # WS 4+, S3 against T7, Sv 3+.
        assert table.mean("Termagants", "Hive Guard", "claws") == pytest.approx(10 / 2 / 6 / 3)


def test_stealth_adds_to_cover_only_in_tenth(game):
    tenth, eleventh = both_editions(game, unit(WARRIORS))
    for table in (tenth, eleventh):
        refit(game, table, "Warriors", abilities=["Stealth"])
    # Hits on 5+, S5 against T5. Cover turns Sv 4+ into 3+ in 10th; in 11th Stealth is the cover.
    assert tenth.mean("Termagants", "Warriors", "fleshborer", cover=True) == pytest.approx(
        10 / 3 / 2 / 3
    )
    assert eleventh.mean("Termagants", "Warriors", "fleshborer", cover=True) == pytest.approx(
        eleventh.mean("Termagants", "Warriors", "fleshborer")
    )


@covers("Fights First")
def test_a_unit_fights_first_only_when_every_model_does(game):
    for table in both_editions(game, unit(WARRIORS, leader="Winged Tyranid Prime")):
        refit(game, table, "Warriors", abilities=["Fights First"], part=1)
        assert not table.has("Warriors", "fights first")
        table.kill("Warriors", 3)
        assert table.has("Warriors", "fights first")


@covers("Deadly Demise")
def test_a_dying_monster_wounds_friend_and_foe(game):
    for table in both_editions(game, "Hive Guard", "Psychophage"):
        assert "Deadly Demise 1" not in table.offered()
        table.kill("Psychophage")
        assert "Deadly Demise 1" in table.offered()
        table.use("Deadly Demise 1", "Hive Guard", enemies=["Termagants"], answers=[1, 1])
        assert (table.wounds("Termagants"), table.wounds("Hive Guard")) == (9, 11)
        assert "Deadly Demise 1" not in table.offered()


def test_a_blight_hauler_that_does_not_explode_is_passed_over(game):
    table = meet(game, "Myphitic Blight-haulers")
    table.kill("Blight-haulers")
    (waiting,) = table.battle.waiting
    assert table.rules.title(waiting.ref) == "Deadly Demise D3"
    table.do(do.SkipRule(waiting.ref, waiting))
    assert not table.battle.waiting


@covers("Damaged")
def test_a_crawler_on_four_wounds_hits_less_often(game):
    table = meet(game, "Plagueburst Crawler")
    # Three attacks, WS 4+, S6 against T7, Sv 3+.
    table.wound("Crawler", 7)
    assert table.mean("Crawler", "Hive Guard", "tracks") == pytest.approx(3 * 1 / 2 * 1 / 3 * 1 / 3)
    table.wound("Crawler", 1)
    assert table.mean("Crawler", "Hive Guard", "tracks") == pytest.approx(3 * 1 / 3 * 1 / 3 * 1 / 3)


def test_passengers_guns_are_listed_as_not_counted(game):
    table = meet(game, "Chaos Rhino", "Plague Marines")

    def left_out(weapon):
        return "Firing Deck 2" in table.scenario("Rhino", "Hive Guard", weapon).not_counted

    assert not left_out("combi-bolter")
    table.move("Plague Marines", "embarked", "Rhino")
    assert left_out("combi-bolter")
    assert not left_out("tracks")


def test_deep_strike_comes_up_from_round_two_for_a_unit_in_reserves(game):
    table = meet(game, "Typhus")
    table.move("Typhus", "reserves")
    for moment, offered in (
        ((1, US, "movement"), False),
        ((2, US, "movement"), True),
        ((2, THEM, "movement"), False),
    ):
        table.go(*moment)
        assert ("Deep Strike" in table.offered()) == offered


def test_infiltrators_come_up_only_as_the_battle_starts(game):
    table = meet(game, "Poxwalkers")
    assert "Infiltrators" in table.offered()
    table.next()
    assert "Infiltrators" not in table.offered()


def test_no_core_rule_is_known_by_name_alone(library):
    core = [row for row in library.coverage() if row.faction is None]
    assert {row.edition for row in core} == {10, 11}
    assert [row.name for row in core if row.status == "missing"] == []


def test_snap_shooting_lost_its_criticals_in_an_erratum(library):
    key = make_key(11, "standard", "", "", "core rule", "Snap Shooting")
    (erratum,) = library.errata([key])
    assert erratum.source.date == "2026-09-30"
    assert "not a critical hit" in library.rules([key])[0].summary


@covers("Lone Operative")
def test_a_lone_operative_can_be_shot_only_from_within_12_inches(game):
    for table in both_editions(game, "Hive Guard"):
        assert not attack_warnings(table.rules, "b1", "a1", "ranged")
        refit(game, table, "a1", abilities=["Lone Operative"])
        said = attack_warnings(table.rules, "b1", "a1", "ranged")
        assert said == ['Lone Operative: only from within 12".']


@covers("Firing Deck")
def test_a_firing_deck_makes_the_transport_the_attacker(game):
    for table in both_editions(game, "Hive Guard", "Termagants"):
        refit(game, table, "a1", abilities=["Firing Deck 12"])
        table.do(do.Relocate("a2", "embarked", "a1"))
        assert table.scenario("a2", "b1", "fleshborer").attacker.name == "Hive Guard"
