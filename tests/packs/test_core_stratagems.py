"""Core stratagems, tried on Tyranids because both editions have them."""

import pytest

from engine.effects.stats import charge_roll
from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.death_guard import THEM, US, claws, meet, mortal_roll, pay, refit
from tests.table import unit

BOARDING = "boarding actions"
WARRIORS = "Tyranid Warriors with Melee Bio-weapons"
LED_WARRIORS = unit(WARRIORS, leader="Winged Tyranid Prime")


def swarm(game, edition, *units, at, mode="standard", against="Termagants"):
    ours = game.army("Tyranids", *units, edition=edition, mode=mode)
    table = game.table(ours, game.army("Tyranids", against, edition=edition, mode=mode))
    table.go(*at)
    table.do(do.SetCounter(US, "CP", 5))
    return table


def rerolls(game, option, *units, phase="fight", against="Hive Guard"):
    """Command Re-roll in use on the first unit, in each edition and game mode that has its own."""
    for edition in (10, 11):
        for mode in ("standard", BOARDING):
            table = swarm(game, edition, *units, at=(1, US, phase), mode=mode, against=against)
            pay(table, 1, "Command Re-roll", units[0], options=[option])
            yield table


# Ten Termagants' claws into Hive Guard: WS 4+, S3 against T7, Sv 3+.
SCRATCHES = 10 * 1 / 2 * 1 / 6 * 1 / 3


@covers("Command Re-roll")
def test_command_reroll_gives_one_miss_another_try_until_casualties_are_entered(game):
    for table in rerolls(game, "Hit", "Termagants"):
        some_miss = 1 - (1 / 2) ** 10
        assert table.mean("Termagants", "Hive Guard", "claws") == pytest.approx(
            SCRATCHES + some_miss * 1 / 2 * 1 / 6 * 1 / 3
        )
        table.kill("Hive Guard", 0, by="Termagants")
        assert table.mean("Termagants", "Hive Guard", "claws") == pytest.approx(SCRATCHES)


@covers("Command Re-roll")
def test_command_reroll_gives_one_failed_wound_another_try(game):
    for table in rerolls(game, "Wound", "Termagants"):
        some_fail = 1 - (1 - 1 / 2 * 5 / 6) ** 10
        assert table.mean("Termagants", "Hive Guard", "claws") == pytest.approx(
            SCRATCHES + some_fail * 1 / 6 * 1 / 3
        )


@covers("Command Re-roll")
def test_command_reroll_gives_one_failed_save_another_try(game):
    for table in rerolls(game, "Save", "Hive Guard", against="Termagants"):
        some_fail = 1 - (1 - 1 / 36) ** 10
        assert table.mean("Termagants", "Hive Guard", "claws") == pytest.approx(
            SCRATCHES - some_fail * 2 / 3
        )


@covers("Command Re-roll")
def test_command_reroll_gives_a_low_number_of_shots_another_try(game):
    for table in rerolls(game, "Attacks", "Psychophage", phase="shooting"):
        # A D6 re-rolled on 1-3 averages 4.25. Torrent, S6 against T7, Sv 3+ at AP-1.
        assert table.mean("Psychophage", "Hive Guard", "torrent") == pytest.approx(
            4.25 * 1 / 3 * 1 / 2
        )


@covers("Command Re-roll")
def test_command_reroll_gives_a_low_damage_roll_another_try(game):
    for table in rerolls(game, "Damage", "Termagants"):
        # One Termagant with a Damage D3 fleshborer, which no 10th-edition Tyranid here carries.
        for model in range(1, 10):
            table.do(do.SetWounds(table.id("Termagants"), model, 0))
        sheet = table.unit("Termagants").parts[0].datasheet
        table.do(do.CorrectNumber(sheet, "", "D", "D3", weapon="Fleshborer"))
        # A D3 re-rolled on a 1 averages 7/3. BS 4+, S5 against T7, Sv 3+.
        assert table.mean("Termagants", "Hive Guard", "fleshborer") == pytest.approx(
            7 / 3 / 2 / 3 / 3
        )


@covers("Command Re-roll")
def test_command_reroll_on_a_charge_or_an_advance(game):
    for option in ("Charge", "Advance"):
        for table in rerolls(game, option, "Termagants", phase="charge"):
            for roll in ("charge", "advance"):
                may_reroll = charge_roll(table.rules, table.id("Termagants"), roll)[1]
                assert may_reroll == (roll == option.lower())


@covers("Epic Challenge")
def test_epic_challenge_gives_the_character_alone_precision_for_the_phase(game):
    for edition in (10, 11):
        table = swarm(game, edition, LED_WARRIORS, at=(1, THEM, "fight"))
        pay(table, 1, "Epic Challenge", "Warriors")
        assert "Precision" in table.weapon("Warriors", "Prime talons").abilities
        assert "Precision" not in table.weapon("Warriors", "Warrior claws").abilities
        table.next()
        assert "Precision" not in table.weapon("Warriors", "Prime talons").abilities


@covers("Insane Bravery")
def test_insane_bravery_passes_a_test_once_a_battle(game):
    for edition in (10, 11):
        table = swarm(game, edition, "Hive Guard", at=(1, US, "command"))
        assert "Insane Bravery" not in table.offered()
        table.kill("Hive Guard", 2)
        pay(table, 1, "Insane Bravery", "Hive Guard")
        assert not table.has("Hive Guard", "test due")
        assert not table.has("Hive Guard", "battle-shocked")
        table.go(2, US, "command")
        assert table.has("Hive Guard", "test due")
        assert "Insane Bravery" not in table.offered()


def test_insane_bravery_cannot_rally_a_shocked_unit_in_eleventh(game):
    table = swarm(game, 11, "Hive Guard", at=(1, US, "command"))
    table.mark("Hive Guard", "battle-shocked")
    assert table.has("Hive Guard", "test due")
    assert "Insane Bravery" not in table.offered()


@covers("Insane Bravery")
def test_insane_bravery_comes_after_the_failure_in_boarding_actions(game):
    for edition in (10, 11):
        table = swarm(game, edition, "Hive Guard", at=(1, US, "command"), mode=BOARDING)
        table.kill("Hive Guard", 2)
        assert "Insane Bravery" not in table.offered()
        table.test("Hive Guard", passed=False)
        pay(table, 1, "Insane Bravery", "Hive Guard")
        assert not table.has("Hive Guard", "battle-shocked")


@covers("Explosives", "Grenade")
def test_grenades_kill_up_to_six_but_not_after_advancing(game):
    for edition, title in ((10, "Grenade"), (11, "Explosives")):
        table = swarm(game, edition, "Hive Guard", at=(1, US, "shooting"))
        assert title not in table.offered()
        refit(game, table, "Hive Guard", keywords=["Grenades"])
        assert mortal_roll(table, title, "Hive Guard", enemy="Termagants") == [6]
        pay(table, 1, title, "Hive Guard", enemies=["Termagants"], answers=[3])
        assert table.models("Termagants") == 7
        table.go(2, US, "shooting")
        assert title in table.offered()
        for move in ("advanced", "fell back"):
            table.mark("Hive Guard", move)
            assert title not in table.offered()
            table.mark("Hive Guard", move, on=False)


@covers("Crushing Impact")
def test_a_blight_hauler_crushes_six_at_most_and_may_hurt_itself(game):
    table = meet(game, "Myphitic Blight-haulers", at=(1, US, "charge"))
    assert "Crushing Impact" not in table.offered()
    table.mark("Blight-haulers", "charged")
    # Nine dice for T9, capped at 6 for each unit.
    assert mortal_roll(table, "Crushing Impact", "Blight-haulers", enemy="Termagants") == [6, 6]
    pay(table, 1, "Crushing Impact", "Blight-haulers", enemies=["Termagants"], answers=[3, 2])
    assert (table.models("Termagants"), table.wounds("Blight-haulers")) == (7, 8)


@covers("Tank Shock")
def test_tank_shock_is_for_vehicles_and_does_not_backfire(game):
    table = swarm(game, 10, "Psychophage", at=(1, US, "charge"))
    table.mark("Psychophage", "charged")
    assert "Tank Shock" not in table.offered()
    refit(game, table, "Psychophage", keywords=["Vehicle"])
    assert mortal_roll(table, "Tank Shock", "Psychophage", enemy="Termagants") == [6]
    pay(table, 1, "Tank Shock", "Psychophage", enemies=["Termagants"], answers=[3])
    assert table.models("Termagants") == 7


@covers("Rapid Ingress")
def test_rapid_ingress_brings_a_unit_on_in_the_enemys_turn(game):
    for edition in (10, 11):
        table = swarm(game, edition, "Hive Guard", at=(2, THEM, "movement"))
        assert "Rapid Ingress" not in table.offered()
        table.move("Hive Guard", "reserves")
        pay(table, 1, "Rapid Ingress", "Hive Guard")
        assert table.has("Hive Guard", "on the battlefield")


def test_rapid_ingress_waits_for_round_two_in_eleventh(game):
    table = swarm(game, 11, "Hive Guard", at=(1, THEM, "movement"))
    table.move("Hive Guard", "reserves")
    assert "Rapid Ingress" not in table.offered()


@covers("Fire Overwatch")
def test_overwatch_hits_only_on_sixes(game):
    for edition in (10, 11):
        table = swarm(game, edition, "Termagants", at=(1, THEM, "movement"), against="Hive Guard")
        pay(table, 1, "Fire Overwatch", "Termagants")
        # S5 against T7, Sv 3+.
        assert table.mean("Termagants", "Hive Guard", "fleshborer") == pytest.approx(10 / 6 / 3 / 3)
        table.go(1, THEM, "charge")
        assert table.mean("Termagants", "Hive Guard", "fleshborer") == pytest.approx(10 / 2 / 3 / 3)
        assert "Fire Overwatch" not in table.offered()


@pytest.mark.parametrize(("edition", "offered"), [(10, True), (11, False)])
def test_overwatch_answers_a_charge_only_in_tenth(game, edition, offered):
    table = swarm(game, edition, "Hive Guard", at=(1, THEM, "charge"))
    assert ("Fire Overwatch" in table.offered()) == offered


@covers("Smokescreen")
def test_smoke_is_cover_in_eleventh_and_cover_with_stealth_in_tenth(game):
    # Fleshborers, S5 against T5 and Sv 4+, hit on 5+ in both; the save is 3+ in 10th.
    for edition, unsaved in ((10, 1 / 3), (11, 1 / 2)):
        table = swarm(game, edition, WARRIORS, at=(1, THEM, "shooting"))
        assert "Smokescreen" not in table.offered()
        refit(game, table, "Warriors", keywords=["Smoke"])
        pay(table, 1, "Smokescreen", "Warriors")
        assert table.mean("Termagants", "Warriors", "fleshborer") == pytest.approx(
            10 / 3 / 2 * unsaved
        )
        table.next()
        assert table.mean("Termagants", "Warriors", "fleshborer") == pytest.approx(10 / 2 / 2 / 2)


@covers("Go to Ground")
def test_infantry_gone_to_ground_have_cover_and_an_invulnerable_save(game):
    table = swarm(game, 10, WARRIORS, at=(1, THEM, "shooting"))
    pay(table, 1, "Go to Ground", "Warriors")
    assert table.stat("Warriors", "InSv") == 6
    # BS 4+, S5 against T5, Sv 4+ made 3+.
    assert table.mean("Termagants", "Warriors", "fleshborer") == pytest.approx(10 / 2 / 2 / 3)


@pytest.mark.parametrize(("option", "cp"), [("Leap to Defend", 1), ("Into the Fray", 2)])
def test_heroic_intervention_costs_more_against_a_unit_that_did_not_charge(game, option, cp):
    table = meet(game, "Typhus", at=(1, THEM, "charge"))
    pay(table, cp, "Heroic Intervention", "Typhus", options=[option])


@pytest.mark.parametrize(("name", "offered"), [("Helbrute", True), ("Chaos Rhino", False)])
def test_a_vehicle_intervenes_only_if_it_walks(game, name, offered):
    table = meet(game, name, at=(1, THEM, "charge"))
    assert ("Heroic Intervention" in table.offered()) == offered


@covers("Heroic Intervention")
def test_rules_can_tell_which_unit_intervened(game):
    table = meet(game, "Typhus", at=(1, THEM, "charge"))
    pay(table, 1, "Heroic Intervention", "Typhus", options=["Leap to Defend"])
    assert table.has("Typhus", "intervening")


@covers("Counteroffensive")
def test_counteroffensive_gives_fights_first_for_the_enemys_fight_phase(game):
    table = meet(game, "Typhus", at=(1, US, "fight"))
    assert "Counteroffensive" not in table.offered()
    table.go(1, THEM, "fight")
    pay(table, 2, "Counteroffensive", "Typhus")
    assert table.has("Typhus", "fights first")
    table.next()
    assert not table.has("Typhus", "fights first")


@covers("Battlefield Command")
def test_typhus_lends_his_destroyer_hive_until_the_next_command_phase(game):
    table = meet(game, "Typhus", "Deathshroud Terminators", mode=BOARDING, at=(1, US, "charge"))
    pay(table, 1, "Battlefield Command", "Deathshroud", "Typhus")
    table.go(1, THEM, "fight")
    # Nine attacks at WS 4+, S5 against T7, Sv 2+.
    assert claws(table, "Deathshroud") == pytest.approx(9 * 1 / 3 * 1 / 3 * 1 / 6)
    assert "Battlefield Command" not in table.offered()
    table.next()
    assert claws(table, "Deathshroud") == pytest.approx(9 * 1 / 2 * 1 / 3 * 1 / 6)
    assert "Battlefield Command" in table.offered()


@covers("Battlefield Command")
def test_a_prime_lends_sustained_hits_in_tenth(game):
    table = swarm(game, 10, WARRIORS, "Winged Tyranid Prime", at=(1, US, "fight"), mode=BOARDING)
    assert "Sustained Hits 1" not in table.weapon("Warriors", "claws").abilities
    pay(table, 1, "Battlefield Command", "Warriors", "Prime")
    assert "Sustained Hits 1" in table.weapon("Warriors", "claws").abilities


ONE_CP_IN_BOTH = (
    "Command Re-roll", "Epic Challenge", "Fire Overwatch", "Heroic Intervention",
    "Insane Bravery", "Rapid Ingress", "Smokescreen",
)  # fmt: skip
BOARDING_ONE_CP = (
    "Battlefield Command", "Command Re-roll", "Explosive Clearance", "Insane Bravery",
)  # fmt: skip


@pytest.mark.parametrize(
    ("edition", "mode", "one_cp", "two_cp"),
    [
        (11, "standard", (*ONE_CP_IN_BOTH, "Crushing Impact", "Explosives"), "Counteroffensive"),
        (
            10,
            "standard",
            (*ONE_CP_IN_BOTH, "Go to Ground", "Grenade", "Tank Shock"),
            "Counter-offensive",
        ),
        (11, BOARDING, BOARDING_ONE_CP, "Counter-offensive"),
        (10, BOARDING, BOARDING_ONE_CP, "Counter-offensive"),
    ],
)
def test_an_army_has_the_core_stratagems_of_its_own_game(game, edition, mode, one_cp, two_cp):
    army = game.army("Tyranids", "Hive Guard", edition=edition, mode=mode)
    rules = game.library.muster(army).rules.values()
    costs = {rule.name: rule.cp for rule in rules if rule.kind == "stratagem"}
    assert costs == dict.fromkeys(one_cp, 1) | {two_cp: 2}
