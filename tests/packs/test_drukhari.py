"""Power from Pain and the datasheets. A mean is attacks x hit x wound x failed save x damage."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import TOKENS, embark, forced_tests, hold_objective, mean_mortal_wounds, raid
from tests.table import unit

CULT = unit("Wyches", leader="Succubus")


@covers("Power from Pain")
def test_a_token_comes_in_each_own_command_phase_and_not_in_the_enemys(game):
    table = raid(game, "Wyches")
    assert table.counter(TOKENS) == 1
    table.go(1, 1, "command")
    assert table.counter(TOKENS) == 1
    table.go(3, 0, "command")
    assert table.counter(TOKENS) == 3


@covers("Power from Pain")
def test_a_destroyed_enemy_unit_pays_a_token_but_a_model_or_a_friend_does_not(game):
    table = raid(game, "Wyches", "Incubi", tokens=0)
    table.kill("Termagants", 9)
    table.kill("Incubi")
    assert table.counter(TOKENS) == 0
    table.kill("Termagants")
    assert table.counter(TOKENS) == 1


@covers("Power from Pain")
def test_only_a_failed_enemy_test_pays_a_token(game):
    table = raid(game, "Wyches", tokens=0)
    table.test("Termagants", passed=True)
    table.test("Wyches", passed=False)
    assert table.counter(TOKENS) == 0
    table.test("Termagants", passed=False)
    table.test("Termagants", passed=False)
    assert table.counter(TOKENS) == 2


@covers("Power from Pain")
def test_empowering_costs_a_token_a_unit_and_lasts_the_phase(game):
    table = raid(game, "Wracks", "Incubi", "Hellions", at="fight", tokens=2)
    table.use("Empower", "Wracks")
    table.use("Empower", "Incubi")
    assert table.counter(TOKENS) == 0
    empowered = [table.has(name, "empowered") for name in ("Wracks", "Incubi", "Hellions")]
    assert empowered == [True, True, False]
    table.use("Empower", "Hellions", warned=True)
    table.next()
    assert not table.has("Wracks", "empowered")


def test_a_battle_shocked_unit_can_still_be_empowered(game):
    table = raid(game, "Incubi", at="fight")
    table.mark("Incubi", "battle-shocked")
    table.use("Empower", "Incubi")
    assert table.has("Incubi", "empowered")


def test_empowering_is_offered_at_each_pain_abilitys_own_moment(game):
    table = raid(game, CULT, "Incubi", "Kabalite Warriors", "Ravager", "Raider")
    expected = {
        "movement": {"Lithe Agility"},
        "shooting": {"Sadistic Raiders", "Agonising Suppression"},
        "charge": {"Lithe Agility", "Acrobatic Gladiators"},
        "fight": {"Sadistic Raiders", "Decapitating Strikes"},
    }
    for phase, abilities in expected.items():
        table.go(1, 0, phase)
        lines = (t.removeprefix("Empower: ") for t in table.offered() if t.startswith("Empower: "))
        assert {name for line in lines for name in line.split(", ")} == abilities


@covers("Lithe Agility", "Acrobatic Gladiators")
def test_one_token_lets_advanced_wyches_and_their_succubus_charge_with_a_re_roll(game):
    table = raid(game, CULT, at="movement")
    table.mark("Wyches", "advanced")
    table.go(1, 0, "charge")
    assert table.charge("Wyches") == (0, False)
    assert not table.has("Wyches", "may charge after advancing")
    table.use("Empower", "Wyches")
    assert table.charge("Wyches") == (0, True)
    assert table.has("Wyches", "may charge after falling back")
    assert not table.mark("Wyches", "charged").warnings


@covers("Storm of Blades")
def test_a_succubus_gives_sustained_hits_in_melee_only_while_she_leads(game):
    table = raid(game, CULT, "Succubus")
    # A 6 is two hits, so 3+ gives 5/6 of a hit; S3 needs 6s against T7; AP-1 leaves a 4+.
    assert table.mean("a1", "Hive Guard", "blade") == pytest.approx(40 * 5 / 6 * 1 / 6 * 1 / 2)
    assert "Sustained Hits 1" not in table.weapon("a1", "pistol").abilities
    assert "Sustained Hits 1" not in table.weapon("a2", "glaive").abilities
    table.kill("a1", 10)
    assert "Sustained Hits 1" in table.weapon("a1", "glaive").abilities


@covers("Bloody Spectacle")
def test_a_succubus_re_rolls_against_a_character_and_her_wyches_do_not(game):
    daemons = game.army("Chaos Daemons", "Skarbrand", "Bloodletters")
    table = raid(game, CULT, "Succubus", enemy=daemons)
    # 2+ re-rolled is 35/36, 6+ re-rolled is 11/36, and his invulnerable save is 4+.
    assert table.mean("a2", "Skarbrand", "glaive") == pytest.approx(7 * 35 / 36 * 11 / 36 * 1 / 2)
    assert table.mean("a1", "Skarbrand", "blade") == pytest.approx(40 * 5 / 6 * 1 / 6 * 1 / 2)
    assert table.mean("a2", "Bloodletters", "glaive") == pytest.approx(7 * 5 / 6 * 2 / 3 * 2 / 3)


@covers("Bloody Spectacle")
def test_her_unit_earns_a_cp_for_a_character_and_none_for_his_bodyguard(game):
    led = unit("Bloodletters", leader="Bloodmaster")
    daemons = game.army("Chaos Daemons", led, "Skarbrand")
    table = raid(game, CULT, "Incubi", enemy=daemons, at="fight")
    table.kill("Skarbrand", by="Incubi")
    table.kill("Bloodletters", 10, by="Wyches")
    assert table.counter("CP") == 5
    table.kill("Bloodletters", by="Wyches")
    assert table.counter("CP") == 6


@covers("No Escape")
def test_infantry_that_flee_from_wyches_make_a_desperate_escape_and_monsters_do_not(game):
    table = raid(game, "Wyches", at="movement", turn=1)
    table.mark("Tyrannofex", "fell back")
    assert "No Escape" not in table.offered()
    table.mark("Termagants", "fell back")
    # Ten hazard rolls, each failed on a 1 or 2.
    assert mean_mortal_wounds(table, "No Escape") == pytest.approx(10 * 2 / 6)
    table.use("No Escape", answers=[4])
    assert (table.models("Termagants"), forced_tests(table)) == (6, {"Termagants": 0})


@covers("No Escape")
def test_a_shocked_unit_that_flees_from_wyches_fails_its_hazard_rolls_on_threes(game):
    table = raid(game, "Wyches", at="movement", turn=1)
    table.mark("Termagants", "battle-shocked", "fell back")
    assert mean_mortal_wounds(table, "No Escape") == pytest.approx(10 * 3 / 6)


@covers("Sadistic Raiders")
def test_empowered_kabalites_re_roll_ones_to_wound_or_everything_against_an_objective(game):
    table = raid(game, "Kabalite Warriors", at="shooting")
    hits_times_failed_saves = 20 * 2 / 3 * 1 / 3
    shots = "Kabalite", "Hive Guard", "rifle"
    assert table.mean(*shots) == pytest.approx(hits_times_failed_saves * 2 / 3)
    table.use("Empower", "Kabalite")
    assert table.mean(*shots) == pytest.approx(hits_times_failed_saves * (2 / 3 + 1 / 6 * 2 / 3))
    table.mark("Hive Guard", "on an objective")
    assert table.mean(*shots) == pytest.approx(hits_times_failed_saves * (2 / 3 + 1 / 3 * 2 / 3))


@covers("Cruel Enforcers")
def test_kabalites_secure_the_objective_that_they_stand_on(game):
    table = raid(game, "Kabalite Warriors")
    assert "Cruel Enforcers" not in table.offered()
    hold_objective(table, "Kabalite")
    table.use("Cruel Enforcers", objective="Centre")
    assert table.battle.objectives[0].secured


@covers("Kabalite Icon", "Phantasm Grenade Launcher")
def test_kabalite_wargear_works_only_where_it_is_carried(game):
    gear = ("Kabalite Icon", "Phantasm Grenade Launcher")
    table = raid(game, unit("Kabalite Warriors", carrying=gear), "Kabalite Warriors")
    assert [table.stat("a1", "OC", model) for model in (0, 1)] == [3, 2]
    assert table.has("a1", "SMOKE")
    assert table.has("a1", "GRENADES")
    assert table.stat("a2", "OC") == 2
    assert not table.has("a2", "SMOKE")


@covers("Decapitating Strikes")
def test_empowered_incubi_have_devastating_wounds_against_infantry_only(game):
    table = raid(game, "Incubi", at="fight")
    assert table.mean("Incubi", "Hive Guard", "klaive") == pytest.approx(
        15 * 2 / 3 * 1 / 3 * 2 / 3 * 2
    )
    against_monster = table.mean("Incubi", "Tyrannofex", "klaive")
    table.use("Empower", "Incubi")
    # A wound roll of 6 skips the save; a 5 still meets a 5+ save.
    unsaved = 1 / 6 + 1 / 6 * 2 / 3
    assert table.mean("Incubi", "Hive Guard", "klaive") == pytest.approx(15 * 2 / 3 * unsaved * 2)
    assert table.mean("Incubi", "Tyrannofex", "klaive") == pytest.approx(against_monster)


@covers("Tormentors")
def test_engaged_incubi_force_one_test_and_hit_the_shocked_more_easily(game):
    table = raid(game, "Incubi", "Incubi", at="fight")
    assert "Tormentors" not in table.offered()
    table.mark("a1", "engaged")
    table.mark("a2", "engaged")
    table.use("Tormentors", enemies=["Hive Guard"], held_by="a1")
    assert forced_tests(table) == {"Hive Guard": 0}
    assert "Tormentors" not in table.offered()
    table.test("Hive Guard", passed=False)
    assert table.mean("a1", "Hive Guard", "klaive") == pytest.approx(15 * 5 / 6 * 1 / 3 * 2 / 3 * 2)


def test_a_shrine_token_is_spent_for_the_battle(game):
    table = raid(game, unit("Incubi", carrying=["Incubi Shrine Token"]), at="fight")
    table.use("Incubi Shrine Token")
    assert "Incubi Shrine Token" in table.scenario("Incubi", "Hive Guard", "klaive").not_counted
    table.go(2, 0, "fight")
    assert "Incubi Shrine Token" not in table.offered()


def test_two_shrine_tokens_are_two_uses(game):
    table = raid(game, unit("Incubi", size=-1, carrying=["Incubi Shrine Token"] * 2), at="fight")
    table.use("Incubi Shrine Token")
    table.use("Incubi Shrine Token")
    assert "Incubi Shrine Token" not in table.offered()


@covers("Agonising Suppression")
def test_an_empowered_ravager_suppresses_a_unit_until_the_next_drukhari_turn(game):
    table = raid(game, "Ravager", "Wyches", at="shooting")
    assert "Agonising Suppression" not in table.offered()
    table.use("Empower", "Ravager")
    table.use("Agonising Suppression", enemies=["Termagants"])
    table.kill("Ravager")
    table.go(1, 1, "shooting")
    assert table.mean("Termagants", "Wyches", "fleshborer") == pytest.approx(
        10 * 1 / 3 * 2 / 3 * 5 / 6
    )
    table.go(2, 0, "command")
    assert table.mean("Termagants", "Wyches", "fleshborer") == pytest.approx(
        10 * 1 / 2 * 2 / 3 * 5 / 6
    )


@covers("Eradicate the Foe")
def test_a_ravager_re_rolls_hits_until_its_target_has_lost_a_model(game):
    table = raid(game, "Ravager")
    assert table.mean("Ravager", "Termagants", "lance") == pytest.approx(3 * 8 / 9 * 5 / 6)
    table.kill("Termagants", 1)
    assert table.mean("Ravager", "Termagants", "lance") == pytest.approx(3 * 2 / 3 * 5 / 6)


def test_a_ravager_on_four_wounds_hits_on_fours(game):
    table = raid(game, "Ravager")
    table.kill("Termagants", 1)
    table.wound("Ravager", 6)
    assert table.mean("Ravager", "Termagants", "lance") == pytest.approx(3 * 2 / 3 * 5 / 6)
    table.wound("Ravager", 1)
    assert table.mean("Ravager", "Termagants", "lance") == pytest.approx(3 * 1 / 2 * 5 / 6)


@covers("Splinter Racks")
def test_an_empowered_raider_re_rolls_hits_for_its_passengers_anti_guns(game):
    aboard = unit("Kabalite Warriors", carrying=["Blaster"])
    table = raid(game, "Raider", aboard, "Wyches", at="shooting")
    assert "Empower: Splinter Racks" not in table.offered()
    embark(table, "Kabalite", "Raider")
    assert "Empower: Splinter Racks" in table.offered()
    assert table.mean("Kabalite", "Hive Guard", "rifle") == pytest.approx(
        20 * 2 / 3 * 2 / 3 * 1 / 3
    )
    table.use("Empower", "Raider")
    assert table.mean("Kabalite", "Hive Guard", "rifle") == pytest.approx(
        20 * 8 / 9 * 2 / 3 * 1 / 3
    )
    assert table.mean("Kabalite", "Termagants", "blaster") == pytest.approx(2 / 3 * 5 / 6)
    assert table.mean("Wyches", "Hive Guard", "pistol") == pytest.approx(10 * 2 / 3 * 2 / 3 * 1 / 3)


@covers("Splinter Racks")
def test_a_raider_that_advanced_is_empowered_for_its_passengers_assault_rifles(game):
    table = raid(game, "Raider", "Kabalite Warriors", at="shooting")
    embark(table, "Kabalite", "Raider")
    table.mark("Raider", "fell back")
    assert "Empower: Splinter Racks" not in table.offered()
    table.mark("Raider", "advanced")
    table.use("Empower", "Raider")
    assert table.mean("Kabalite", "Hive Guard", "rifle") == pytest.approx(
        20 * 8 / 9 * 2 / 3 * 1 / 3
    )


@covers("Vanguard of the Dark City")
def test_each_wrack_aboard_adds_an_attack_to_the_raiders_blades(game):
    table = raid(game, "Raider", unit("Wracks", leader="Haemonculus"))
    table.use("Vanguard of the Dark City", options=["Visions of Butchery"])
    assert table.weapon("Raider", "bladevanes").A == "D3+3"
    embark(table, "Wracks", "Raider")
    assert [table.weapon("Raider", name).A for name in ("bladevanes", "lance")] == ["D3+8", "1"]


@covers("Vanguard of the Dark City")
def test_aethersails_re_roll_a_loaded_raiders_charge_until_the_next_command_phase(game):
    table = raid(game, "Raider", "Wyches")
    table.use("Vanguard of the Dark City", options=["Aethersails"])
    assert table.charge("Raider") == (0, False)
    embark(table, "Wyches", "Raider")
    table.go(1, 1, "fight")
    assert table.charge("Raider") == (0, True)
    table.next()
    assert table.charge("Raider") == (0, False)


@covers("Vanguard of the Dark City")
def test_a_raider_full_of_kabalites_secures_its_objective(game):
    table = raid(game, "Raider", "Kabalite Warriors")
    embark(table, "Kabalite", "Raider")
    hold_objective(table, "Raider")
    assert "Masters of the Shadowed Sky" not in table.offered()
    table.use("Vanguard of the Dark City", options=["Masters of the Shadowed Sky"])
    table.use("Masters of the Shadowed Sky", "Kabalite", objective="Centre")
    assert table.battle.objectives[0].secured


@covers("Vanguard of the Dark City")
def test_a_raider_secures_nothing_for_kabalites_in_another_transport(game):
    table = raid(game, "Raider", "Venom", "Kabalite Warriors", "Wyches")
    embark(table, "Kabalite", "Venom")
    embark(table, "Wyches", "Raider")
    hold_objective(table, "Raider")
    table.use("Vanguard of the Dark City", options=["Masters of the Shadowed Sky"])
    assert "Masters of the Shadowed Sky" not in table.offered()
