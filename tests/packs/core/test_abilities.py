"""The core abilities, in both editions."""

import pytest

from models.battle import actions as do
from models.library.keys import make_key
from tests.packs.kit import PLAIN, THEM, US, WORSE


def both_editions(sketch, mine=("Squad",), **abilities):
    return [sketch(mine=mine, abilities=abilities, edition=edition) for edition in (10, 11)]


@pytest.mark.parametrize("roll", [4, 5, 6])
def test_feel_no_pain_ignores_its_share_of_wounds(sketch, roll):
    for table in both_editions(sketch, Squad=[f"Feel No Pain {roll}+"]):
        assert table.shot_at() == pytest.approx(10 / 8 * (roll - 1) / 6)


def test_a_leader_does_not_share_its_bodyguards_feel_no_pain(sketch):
    for table in both_editions(sketch, ("Squad+Hero",), Squad=["Feel No Pain 5+"]):
        assert [table.stat("Squad", "FNP", model) for model in (0, 10)] == [5, None]


def test_stealth_hinders_shooting_and_adds_to_cover_only_in_tenth(sketch):
    tenth, eleventh = both_editions(sketch, Squad=["Stealth"])
    for table in (tenth, eleventh):
        assert (table.shot_at(), table.blows("Horde", "Squad")) == (WORSE, PLAIN)
    assert (tenth.shot_at(cover=True), eleventh.shot_at(cover=True)) == (
        pytest.approx(10 / 18),
        WORSE,
    )


def test_a_unit_fights_first_only_when_every_model_does(sketch):
    for table in both_editions(sketch, ("Squad+Hero",), Hero=["Fights First"]):
        assert not table.has("Squad", "fights first")
        table.kill("Squad", 10)
        assert table.has("Squad", "fights first")


def test_a_dying_vehicle_wounds_friend_and_foe_or_is_passed_over(sketch):
    tenth, eleventh = both_editions(sketch, ("Squad", "Wagon"), Wagon=["Deadly Demise 1"])
    for table in (tenth, eleventh):
        assert "Deadly Demise 1" not in table.offered()
        table.kill("Wagon")
    tenth.use("Deadly Demise 1", "Squad", enemies=["Horde"], answers=[1, 1])
    assert (tenth.models("Horde"), tenth.models("Squad")) == (39, 9)
    (waiting,) = eleventh.battle.waiting
    eleventh.do(do.SkipRule(waiting.ref, waiting))
    assert not eleventh.battle.waiting


def test_a_damaged_vehicle_hits_less_often(sketch):
    table = sketch(mine=("Wagon",), abilities={"Wagon": ["Damaged 4"]})
    table.wound("Wagon", 5)
    assert table.shots("Wagon") == pytest.approx(1 / 8)
    table.wound("Wagon", 1)
    assert table.shots("Wagon") == pytest.approx(1 / 12)


def test_a_firing_deck_makes_the_transport_the_attacker(sketch):
    for table in both_editions(sketch, ("Squad", "Wagon"), Wagon=["Firing Deck 12"]):
        assert not table.scenario("Wagon", "Horde", "Rifle").not_counted
        table.move("Squad", "embarked", "Wagon")
        assert table.scenario("Squad", "Horde", "Rifle").attacker.name == "Wagon"
        assert table.scenario("Wagon", "Horde", "Rifle").not_counted == ("Firing Deck 12",)


def test_deep_strike_comes_up_from_round_two_for_a_unit_in_reserves(sketch):
    table = sketch(abilities={"Squad": ["Deep Strike"]})
    table.move("Squad", "reserves")
    for moment, offered in (((1, US), False), ((2, US), True), ((2, THEM), False)):
        table.go(*moment, "movement")
        assert ("Deep Strike" in table.offered()) == offered


def test_infiltrators_come_up_only_as_the_battle_starts(sketch):
    table = sketch(abilities={"Squad": ["Infiltrators"]})
    assert "Infiltrators" in table.offered()
    table.next()
    assert "Infiltrators" not in table.offered()


def test_a_lone_operative_can_be_shot_only_from_within_12_inches(sketch):
    for table in both_editions(sketch, ("Hero",), Hero=["Lone Operative"]):
        assert table.warnings("Horde", "Hero") == ['Lone Operative: only from within 12".']


@pytest.mark.parametrize(("battle_round", "warned"), [(1, True), (2, False)])
def test_only_an_arrival_in_round_one_is_warned_of(sketch, battle_round, warned):
    table = sketch()
    table.move("Squad", "reserves")
    table.go(battle_round, US, "movement")
    assert bool(table.move("Squad", "battlefield").warnings) == warned


def test_snap_shooting_lost_its_criticals_in_an_erratum(library):
    key = make_key(11, "standard", "", "", "core rule", "Snap Shooting")
    (erratum,) = library.errata([key])
    assert erratum.source.date == "2026-09-30"
    assert "not a critical hit" in library.rules([key])[0].summary
