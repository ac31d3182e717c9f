import pytest

from tests.packs.kit import BETTER, PLAIN, army_rule

HIVE = {"faction": "Tyranids", "mine": ("Squad", "Hero"), "keywords": {"Hero": ["Synapse"]}}


def test_synapse_steadies_and_strengthens_those_within_six_inches(sketch):
    for edition in (10, 11):
        table = sketch(edition=edition, **HIVE)
        assert (table.blows(), table.test_odds("Squad").dice) == (PLAIN, 2)
        assert table.test_odds("Hero").dice == 3
        table.measure("Squad", "Hero", 6)
        assert (table.blows(), table.shots()) == (BETTER, PLAIN)
        assert table.test_odds("Squad").chance == pytest.approx(196 / 216)


def test_raveners_lose_synapse_with_their_prime(sketch):
    followers = army_rule('effect = [{ if = { unit = "Character" }, states = ["only followers"] }]')
    table = sketch(followers, **HIVE | {"keywords": {"Hero": ["Synapse", "Hyperadapted Raveners"]}})
    assert not table.has("Hero", "SYNAPSE")


def test_the_shadow_tests_every_enemy_once_a_battle_and_harder_near_synapse(sketch):
    terror = army_rule(
        'effect = [{ to = "enemies", if = { unit = "Vehicle" }, states = ["in psychic terror"] }]'
    )
    for edition in (10, 11):
        table = sketch(terror, edition=edition, theirs=("Horde", "Boss", "Tank", "Tank"), **HIVE)
        for near in ("b2", "b4"):
            table.measure(near, "Hero", 6)
        table.use("Shadow in the Warp")
        assert table.forced_tests() == {"Horde": 0, "Boss": -1, "Tank": -1, "Tank 2": -2}
        assert "Shadow in the Warp" not in table.offered()
