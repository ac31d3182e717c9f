"""Legion of Excess."""

import pytest

from tests.packs.covers import covers
from tests.packs.daemons import may_charge, shot
from tests.packs.raid import forced_tests, incursion, mean_mortal_wounds
from tests.table import unit


def legion(game, *units, **set_up):
    return incursion(game, *units, detachment="Legion of Excess", **set_up)


def claws(table, name="Daemonettes"):
    """Thirty attacks at 3+ on Hive Guard: a 6 to wound is devastating, a 5 is saved on 4+."""
    return table.mean(name, "Hive Guard", "slashing")


@covers("Beguiling Aura")
def test_slaaneshs_daemons_charge_after_falling_back(game):
    table = legion(game, "Fiends", "Nurglings", at="charge")
    assert [may_charge(table, name, "fell back") for name in ("a1", "a2")] == [True, False]


@covers("Seductive Gambit")
def test_the_gambit_trades_fights_first_for_re_rolls(game):
    table = legion(game, "Daemonettes", at="charge")
    table.mark("Daemonettes", "charged")
    assert table.has("Daemonettes", "fights first")
    table.use("Seductive Gambit")
    table.next()
    assert not table.has("Daemonettes", "fights first")
    assert claws(table) == pytest.approx(30 * 8 / 9 * (7 / 36 + 7 / 36 / 2))


@covers("Avatar of Perfection")
def test_an_avatar_alone_re_rolls_and_cannot_be_slowed(game):
    avatar = unit("Keeper of Secrets", enhancement="Avatar of Perfection")
    table = legion(game, avatar, enemy=game.army("Chaos Daemons", "Rotigus"))
    table.mark("BattleRecorder", "deluged")
    assert (table.stat("BattleRecorder", "M"), table.charge("BattleRecorder")) == (
        14 - 2,
        (0, False),
    )
    table.mark("BattleRecorder", "alone")
    assert (table.stat("BattleRecorder", "M"), table.charge("BattleRecorder")) == (14, (0, True))


@covers("Dreaming Crown (Aura)", "False Majesty (Aura)")
def test_the_crown_and_false_majesty_help_their_own_units_and_those_nearby(game):
    crowned, majestic = (
        unit("Daemonettes", leader="Infernal Enrapturess", enhancement=name)
        for name in ("Dreaming Crown (Aura)", "False Majesty (Aura)")
    )
    table = legion(game, crowned, majestic)
    assert [claws(table, "a1"), claws(table, "a2")] == pytest.approx([25 * 3 / 12, 20 * 4 / 12])
    table.mark("a1", "false majesty")
    assert claws(table, "a1") == pytest.approx(25 * 4 / 12)


@covers("Soul Glutton")
def test_a_glutton_heals_only_after_a_kill(game):
    table = legion(game, unit("Keeper of Secrets", enhancement="Soul Glutton"), at="fight")
    table.wound("BattleRecorder", 5)
    assert "Soul Glutton" not in table.offered()
    table.kill("Termagants", 1, by="BattleRecorder")
    table.use("Soul Glutton", answers=[3])
    assert table.wounds("BattleRecorder") == 18 - 5 + 3


@covers("Archagonists")
def test_archagonists_help_two_units_but_not_a_monster_and_another(game):
    table = legion(game, "Daemonettes", "Fiends", "Keeper of Secrets", at="fight")
    table.use("Archagonists", "Fiends", "Daemonettes")
    assert claws(table) == pytest.approx(20 * (1 / 6 + 2 / 6 / 2))
    table.go(1, 1, "fight")
    table.use("Archagonists", "Fiends", "BattleRecorder", warned=True)


@covers("Cavalcade of Blades")
def test_a_charge_rolls_six_dice_for_a_monster_or_up_to_one_for_each_model(game):
    table = legion(game, "Keeper of Secrets", "Daemonettes")
    for turn, (name, dice) in enumerate((("BattleRecorder", 6), ("Daemonettes", 10)), 1):
        table.go(turn, 0, "charge")
        table.mark(name, "charged")
        table.use("Cavalcade of Blades", name, enemies=["Termagants"], answers=[2])
        assert mean_mortal_wounds(table, "Cavalcade of Blades") == dice / 2
    assert table.models("Termagants") == 6


@covers("Overwhelming Excess")
def test_overwhelming_excess_gives_minus_one_to_hit(game):
    table = legion(game, "Daemonettes", at="shooting", turn=1)
    table.use("Overwhelming Excess", "Daemonettes")
    assert shot(table, "Daemonettes") == pytest.approx(10 / 3 * 2 / 3 * 2 / 3)


@covers("Sensory Excruciation")
def test_excruciation_tests_friend_and_foe_in_the_shadow(game):
    table = legion(game, "Keeper of Secrets", "Daemonettes", "Fiends")
    table.mark("Daemonettes", "in the shadow")
    table.kill("Daemonettes", 6)
    table.kill("Termagants", 6)
    table.use("Sensory Excruciation", "BattleRecorder", enemies=["Termagants", "Hive Guard"])
    tests = {"Keeper of Secrets": 0, "Daemonettes": -1, "Hive Guard": 0, "Termagants": -1}
    assert (forced_tests(table), table.test_odds("Termagants").modifier) == (tests, -1 - 1)


def test_the_odds_name_thieves_of_pain_as_not_counted(game):
    table = legion(game, "Daemonettes", "Fiends", at="shooting", turn=1)
    table.mark("Fiends", "battle-shocked")
    table.use("Thieves of Pain", "Daemonettes", "Fiends")
    assert table.notes("Fiends") == ["Thieves of Pain"]
    assert "Thieves of Pain" in table.scenario("Termagants", "a1", "fleshborer").not_counted


def test_an_allied_knight_in_the_shadow_is_excruciated_with_no_bonus(game):
    table = legion(game, "Keeper of Secrets", unit("War Dog Karnivore", faction="Chaos Knights"))
    table.mark("Karnivore", "in the shadow")
    table.use("Sensory Excruciation", "BattleRecorder")
    assert set(forced_tests(table)) == {"Keeper of Secrets", "War Dog Karnivore"}
    assert table.test_odds("Karnivore").modifier == 0
