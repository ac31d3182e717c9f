"""The Drukhari's Characters. A mean is attacks x hit x wound x failed save."""

import pytest
from msgspec.structs import replace

from engine.attack import resolve
from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.raid import TOKENS, embark, forced_tests, raid
from tests.table import unit

KABAL = unit("Kabalite Warriors", leader="Archon")
COVEN = unit("Wracks", size=-1, leader="Haemonculus")
LELITH = unit("Wyches", leader="Lelith Hesperax")
RIFLES = "Kabalite", "Hive Guard", "rifle"
# A leader's model comes after the ten of the bodyguard.
LEADER = 10


def re_rolls(table, attacker, target, weapon):
    modifiers = table.scenario(attacker, target, weapon).weapons[0].modifiers
    return any(m.reroll_hits for m in modifiers), any(m.reroll_wounds for m in modifiers)


@covers("Hatred Eternal")
def test_an_archons_empowered_warriors_re_roll_hits_as_well_as_wounds_of_one(game):
    table = raid(game, KABAL, at="shooting")
    assert table.mean(*RIFLES) == pytest.approx(20 * 2 / 3 * 2 / 3 * 1 / 3)
    table.use("Empower", "Kabalite")
    assert table.mean(*RIFLES) == pytest.approx(20 * 8 / 9 * 7 / 9 * 1 / 3)


@covers("Overlord")
def test_an_archon_ends_one_battle_shock_a_battle(game):
    table = raid(game, "Archon", "Wyches", at="charge")
    table.mark("Wyches", "battle-shocked")
    table.use("Overlord", "Wyches")
    assert not table.has("Wyches", "battle-shocked")
    table.next()
    table.mark("Wyches", "battle-shocked")
    assert "Overlord" not in table.offered()


@covers("Devious Mastermind")
def test_two_archons_share_one_discount_a_round(game):
    table = raid(game, "Archon", KABAL)
    table.use("Devious Mastermind", held_by="Kabalite")
    table.use("Command Re-roll", "Kabalite", options=["Hazard"])
    assert table.counter("CP") == 5
    table.go(1, 1, "fight")
    assert "Devious Mastermind" not in table.offered()


@covers("Soul Trap")
def test_a_soul_trap_fills_on_the_first_melee_kill_and_no_further(game):
    def blade():
        line = table.weapon("Archon", "huskblade")
        return line.A, line.S

    table = raid(game, "Archon")
    assert blade() == ("4", 3)
    table = raid(game, unit("Archon", carrying=["Soul Trap"]))
    table.kill("Termagants", 1, by="Archon", attack="ranged")
    assert blade() == ("5", 4)
    table.kill("Termagants", 3, by="Archon", attack="melee")
    table.go(2, 0, "fight")
    assert blade() == ("6", 5)


@covers("Shadowfield")
def test_a_shadowfield_that_has_failed_leaves_the_archon_his_armour(game):
    table = raid(game, "Archon", at="shooting", turn=1)
    assert table.stat("Archon", "InSv") == 2
    assert "Shadowfield fails" not in table.offered()
    table.wound("Archon", 1)
    table.use("Shadowfield fails")
    table.go(2, 1, "shooting")
    assert table.stat("Archon", "InSv") is None
    assert "Shadowfield" not in table.notes("Archon")
    # One Termagant: 4+ to hit, S5 against T3, and his 4+ armour.
    table.kill("Termagants", 9)
    assert table.mean("Termagants", "Archon", "fleshborer") == pytest.approx(1 / 2 * 2 / 3 * 1 / 2)


@covers("Shadowfield")
def test_a_shadowfield_fails_partway_through_a_volley(game):
    table = raid(game, "Archon")
    table.kill("Termagants", 8)
    # Two shots, each wounding with chance 1/3. A lone save fails on a 1. Of two, the lower is a 1
    # in 11 rolls of 36, and in 5 of those the other then fails his 4+ armour.
    one, two = 2 * 1 / 3 * 2 / 3, 1 / 9
    expected = one * 1 / 6 + two * (11 + 5) / 36
    assert table.mean("Termagants", "Archon", "fleshborer") == pytest.approx(expected)


@covers("Master of Blades")
def test_drazhars_empowered_incubi_wound_more_easily(game):
    table = raid(game, unit("Incubi", leader="Drazhar"), at="fight")
    table.kill("Incubi", 4)

    def klaive():
        scenario = table.scenario("Incubi", "Termagants", "klaive")
        rows = tuple(row for row in scenario.weapons if row.name == "Klaive")
        return resolve(replace(scenario, weapons=rows)).mean_damage

    # One klaive is left: three S5 blows at T3, and AP-2 leaves no save.
    assert klaive() == pytest.approx(3 * 2 / 3 * 2 / 3)
    table.use("Empower", "Incubi")
    # Devastating Wounds, which comes with the same token, adds nothing where there is no save.
    assert klaive() == pytest.approx(3 * 2 / 3 * 5 / 6)


@covers("Silent Executioner")
def test_drazhar_re_rolls_more_as_his_prey_dwindles(game):
    table = raid(game, "Drazhar")
    blows = "Drazhar", "Termagants", "single"
    assert re_rolls(table, *blows) == (False, False)
    table.kill("Termagants", 5)
    assert re_rolls(table, *blows) == (True, False)
    table.kill("Termagants", 1)
    assert re_rolls(table, *blows) == (True, True)


@covers("Fleshcraft")
def test_a_token_in_the_command_phase_returns_up_to_four_wracks(game):
    table = raid(game, COVEN)
    assert "Empower: Fleshcraft" not in table.offered()
    table.kill("Wracks", 7)
    assert "Empower: Fleshcraft" in table.offered()
    assert "Fleshcraft" not in table.offered()
    table.use("Empower", "Wracks")
    table.use("Fleshcraft", answers=[4])
    assert table.models("Wracks") == 11 - 7 + 4


@covers("Fear Incarnate")
def test_depleted_enemies_near_a_haemonculus_test_with_worse_leadership(game):
    table = raid(game, "Haemonculus", turn=1)
    assert "Fear Incarnate" not in table.offered()
    table.kill("Termagants", 1)
    table.use("Fear Incarnate", enemies=["Termagants"])
    assert forced_tests(table) == {"Termagants": 0}
    assert table.has("Termagants", "near a haemonculus")


@covers("Fear Incarnate")
def test_fear_incarnate_ends_with_the_haemonculus(game):
    table = raid(game, "Haemonculus", enemy=game.army("Death Guard", "Plague Marines"))
    table.mark("Plague Marines", "near a haemonculus")
    assert table.stat("Plague Marines", "Ld") == 7
    table.kill("Haemonculus")
    assert table.stat("Plague Marines", "Ld") == 6


@covers("Pain Adept")
def test_two_haemonculi_roll_once_for_a_token(game):
    table = raid(game, "Haemonculus", COVEN, tokens=0)
    assert table.offered().count("Pain Adept") == 1
    table.use("Pain Adept")
    assert table.counter(TOKENS) == 1
    assert "Pain Adept" not in table.offered()


@covers("Archon of the Poisoned Tongue")
def test_lady_malys_gives_her_empowered_unit_one_ability_of_two(game):
    title, both = "Archon of the Poisoned Tongue", {"Sustained Hits 1", "Lethal Hits"}
    for option in both:
        table = raid(game, unit("Kabalite Warriors", leader="Lady Malys"), at="shooting")
        assert title not in table.offered()
        table.use("Empower", "Kabalite")
        table.use(title, options=[option])
        assert both & set(table.weapon("Kabalite", "rifle").abilities) == {option}


@covers("Mind like a Steel Trap")
def test_lady_malys_taxes_one_enemy_stratagem_a_turn(game):
    table = raid(game, "Lady Malys", at="shooting", turn=1)
    table.do(do.SetCounter(1, "CP", 3))
    assert "Mind like a Steel Trap" not in table.offered()
    table.use("Command Re-roll", "Termagants", options=["Hit"], side=1)
    table.use("Mind like a Steel Trap")
    assert (table.counter("CP"), table.counter("CP", side=1)) == (5, 3 - 1 - 1)
    table.next()
    table.use("Command Re-roll", "Termagants", options=["Charge"], side=1)
    assert "Mind like a Steel Trap" not in table.offered()


@covers("Brides of Death")
def test_leliths_empowered_wyches_cut_harder_in_melee(game):
    table = raid(game, LELITH, at="fight")
    assert table.weapon("Wyches", "hekatarii").S == 3
    table.use("Empower", "Wyches")
    blade = table.weapon("Wyches", "hekatarii")
    assert (blade.S, blade.AP, table.weapon("Wyches", "pistol").S) == (4, -2, 2)


@covers("Blur of Blades")
def test_wyches_fight_first_only_with_lelith(game):
    assert raid(game, LELITH).has("Wyches", "fights first")
    assert not raid(game, "Wyches").has("Wyches", "fights first")


@covers("Thrilling Spectacle")
def test_leliths_spectacle_is_her_own_and_comes_once(game):
    table = raid(game, LELITH, at="fight")
    table.use("Thrilling Spectacle")
    assert [table.weapon("Wyches", name).A for name in ("Lelith", "hekatarii")] == ["12", "4"]
    assert (table.stat("Wyches", "InSv", LEADER), table.stat("Wyches", "InSv")) == (3, 6)
    table.go(1, 1, "fight")
    assert table.weapon("Wyches", "Lelith").A == "8"
    assert "Thrilling Spectacle" not in table.offered()


def test_fleshcraft_works_aboard_a_raider_where_nothing_else_can_be_empowered(game):
    table = raid(game, COVEN, "Raider", tokens=2)
    table.kill("Wracks", 2)
    embark(table, "Wracks", "Raider")
    table.use("Empower", "Wracks")
    table.use("Fleshcraft", answers=[2])
    assert table.models("Wracks") == 11
    table.next()
    table.use("Empower", "Wracks", warned=True)


def test_fear_incarnate_does_not_test_a_unit_twice_in_the_step(game):
    table = raid(game, "Haemonculus", turn=1)
    table.kill("Termagants", 6)
    assert "Fear Incarnate" in table.offered()
    table.test("Termagants", passed=True)
    assert "Fear Incarnate" not in table.offered()
