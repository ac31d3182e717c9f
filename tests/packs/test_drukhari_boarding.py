"""Ship-killer Cult and Space Lane Raiders, in Boarding Actions."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import TOKENS, forced_tests, raid
from tests.table import unit


def ship_killers(game, *units, **set_up):
    return raid(game, *units, detachment="Ship-killer Cult", mode="boarding actions", **set_up)


def pirates(game, *units, **set_up):
    return raid(game, *units, detachment="Space Lane Raiders", mode="boarding actions", **set_up)


@covers("Appetite for Adulation")
def test_wyches_empowered_in_the_fight_phase_wound_infantry_on_fours(game):
    table = ship_killers(game, "Wyches", at="charge", tokens=2)
    table.use("Empower", "Wyches")
    assert not table.weapon("Wyches", "blade").abilities
    table.next()
    assert not table.weapon("Wyches", "blade").abilities
    # Their own Pain ability is for the Charge phase.
    table.use("Empower", "Wyches", warned=True)
    assert table.mean("Wyches", "Hive Guard", "blade") == pytest.approx(40 * 2 / 3 * 1 / 2 * 1 / 2)


@covers("Appetite for Adulation")
def test_only_the_second_kill_of_a_fight_phase_earns_an_extra_token(game):
    for phase, expected in (("fight", [1, 3, 4]), ("shooting", [1, 2, 3])):
        table, tokens = ship_killers(game, "Wyches", at=phase, tokens=0), []
        for victim in ("Termagants", "Hive Guard", "Tyrannofex"):
            table.kill(victim, by="Wyches")
            tokens.append(table.counter(TOKENS))
        assert tokens == expected


@covers("Blood-Drenched Champion")
def test_a_blood_drenched_champion_makes_hurt_enemies_test_once(game):
    table = ship_killers(game, unit("Succubus", enhancement="Blood-Drenched Champion"), turn=1)
    table.mark("Succubus", "engaged")
    assert "Blood-Drenched Champion" not in table.offered()
    table.kill("Hive Guard", 3)
    table.kill("Termagants", 6)
    table.use("Blood-Drenched Champion", enemies=["Hive Guard", "Termagants"])
    assert forced_tests(table) == {"Hive Guard": 0, "Termagants": -1}
    table.test("Termagants", passed=True)
    assert not table.has("Termagants", "test due")


@covers("Stimm-Fervour")
def test_stimm_fervour_lets_a_succubus_advance_and_charge(game):
    table = ship_killers(game, unit("Succubus", enhancement="Stimm-Fervour"), at="charge")
    assert not table.mark("Succubus", "advanced", "charged").warnings


@covers("Hyperagility")
def test_hyperagile_wyches_are_harder_to_hit_and_to_wound(game):
    table = ship_killers(game, "Wyches", at="shooting", turn=1)
    table.use("Hyperagility", "Wyches")
    assert table.mean("Termagants", "Wyches", "fleshborer") == pytest.approx(
        10 * 1 / 3 * 1 / 2 * 5 / 6
    )


@covers("Phantasm Grenades")
def test_phantasm_grenades_force_a_test_at_minus_one(game):
    table = ship_killers(game, "Wyches", at="movement")
    table.use("Phantasm Grenades", "Wyches", enemies=["Termagants"])
    # Ld 8+ at -1 needs 9 or more: 10 of 36 rolls.
    assert table.test_odds("Termagants").chance == pytest.approx(10 / 36)
    assert not table.notes("Termagants")
    table.test("Termagants", passed=False)
    assert table.notes("Termagants") == ["Phantasm Grenades"]


@covers("Toying with the Prey")
def test_toying_with_the_prey_lowers_oc_until_the_enemys_turn_ends(game):
    table = ship_killers(game, "Wyches", at="fight")
    assert "Toying with the Prey" not in table.offered()
    table.kill("Termagants", 1, by="Wyches")
    table.use("Toying with the Prey", "Wyches", enemies=["Termagants"])
    table.go(1, 1, "fight")
    assert table.stat("Termagants", "OC") == 1
    table.next()
    assert table.stat("Termagants", "OC") == 2


@covers("Commorrite Rivalries")
def test_a_character_who_slays_a_character_earns_a_second_token(game):
    daemons = game.army("Chaos Daemons", *["Bloodmaster"] * 3, mode="boarding actions")
    cult = unit("Wyches", leader="Succubus")
    table = pirates(game, "Archon", "Incubi", cult, enemy=daemons, at="fight", tokens=0)
    table.kill("b1", by="Incubi")
    assert table.counter(TOKENS) == 1
    table.kill("b2", by="Archon")
    assert table.counter(TOKENS) == 1 + 2
    table.kill("b3", by="Wyches")
    assert table.counter(TOKENS) == 3 + 1
    table.use("Commorrite Rivalries")
    assert table.counter(TOKENS) == 5


@covers("Commorrite Rivalries")
def test_a_token_pays_for_battlefield_command(game):
    table = pirates(game, "Succubus", "Wyches", tokens=1)
    table.use("Command through Pain")
    assert table.counter("CP") == 5
    table.use("Battlefield Command", "Wyches", "Succubus")
    assert (table.counter("CP"), table.counter(TOKENS)) == (5, 0)


@covers("Power and Greed")
def test_power_and_greed_rolls_for_the_first_empowering_of_a_turn(game):
    archon = unit("Archon", enhancement="Power and Greed")
    for roll, left in (("Rolled a 3+", 1), ("Rolled a 1 or 2", 0)):
        table = pirates(game, archon, at="shooting", tokens=2)
        table.use("Empower", "Archon")
        table.use("Power and Greed", options=[roll])
        table.go(1, 0, "fight")
        table.use("Empower", "Archon")
        assert "Power and Greed" not in table.offered()
        assert table.counter(TOKENS) == left


def test_spiteful_demise_comes_up_when_the_bearer_dies_and_not_his_bodyguard(game):
    court = unit("Incubi", leader="Archon", enhancement="Spiteful Demise")
    table = pirates(game, court, at="fight", turn=1)
    table.kill("Incubi", 5)
    assert "Spiteful Demise" not in table.offered()
    table.kill("Archon")
    assert "Spiteful Demise" in table.offered()


def test_spiteful_demise_needs_a_fight_still_to_come_for_his_unit(game):
    court = unit("Incubi", leader="Archon", enhancement="Spiteful Demise")
    shot = pirates(game, court, at="shooting", turn=1)
    fought = pirates(game, court, at="fight")
    fought.kill("Termagants", 1, by="Incubi", attack="melee")
    for table in (shot, fought):
        table.kill("Incubi")
        assert "Spiteful Demise" not in table.offered()


def test_wracks_that_have_fought_are_too_late_to_be_crew_thieves(game):
    table = pirates(game, "Wracks", at="fight")
    assert "Crew-Thieves" in table.offered()
    table.kill("Termagants", 0, by="Wracks", attack="melee")
    assert "Crew-Thieves" not in table.offered()


@covers("Crew-Thieves")
def test_crew_thieves_wound_infantry_on_threes(game):
    table = pirates(game, "Wracks", at="fight")
    table.use("Crew-Thieves", "Wracks")
    # Twin-linked turns 3+ into 8/9.
    assert table.mean("Wracks", "Hive Guard", "twin") == pytest.approx(10 * 2 / 3 * 8 / 9 * 1 / 2)


@covers("Shipboard Shades")
def test_shipboard_shades_are_harder_to_hit(game):
    table = pirates(game, "Wyches", at="shooting", turn=1)
    table.use("Shipboard Shades", "Wyches")
    assert table.mean("Termagants", "Wyches", "fleshborer") == pytest.approx(
        10 * 1 / 3 * 2 / 3 * 5 / 6
    )
