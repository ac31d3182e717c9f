"""The core stratagems, in each edition and game mode that has its own."""

import pytest

from engine.effects.stats import charge_roll
from models.battle import actions as do
from tests.packs.kit import BETTER, PLAIN, THEM, US, WORSE, ability

BOARDING = "boarding actions"
both_editions = pytest.mark.parametrize("edition", [10, 11])


def pay(table, cp, title, *targets, **choices):
    before = table.counter("CP")
    table.use(title, *targets, **choices)
    assert before - table.counter("CP") == cp


@both_editions
@pytest.mark.parametrize("mode", ["standard", BOARDING])
def test_command_reroll_gives_one_die_another_try_until_casualties_are_entered(
    sketch, edition, mode
):
    def rerolling(option, *correction):
        table = sketch(at=(1, US, "fight"), edition=edition, mode=mode, theirs=("Horde", "Boss"))
        pay(table, 1, "Command Re-roll", "Squad", options=[option])
        if correction:
            table.kill("Squad", 9) if option == "Damage" else None
            table.do(
                do.CorrectNumber(table.unit("Squad").parts[0].datasheet, "", *correction, "Knife")
            )
        return table

    table = rerolling("Hit")
    assert table.blows() == pytest.approx((10 + 1 - (1 / 2) ** 10) / 8)
    table.kill("Horde", 0, by="Squad")
    assert table.blows() == PLAIN
    assert rerolling("Wound").blows() == pytest.approx(10 / 8 + (1 - (3 / 4) ** 10) / 4)
    saved = rerolling("Save").blows("Horde", "Squad")
    assert saved == pytest.approx(10 / 8 - (1 - (7 / 8) ** 10) / 2)
    # The lowest of ten D3 is a 1 unless all are higher, and gains 1 on average.
    assert rerolling("Attacks", "A", "D3").blows() == pytest.approx((20 + 1 - (2 / 3) ** 10) / 8)
    for option in ("Charge", "Advance"):
        rolls = [
            charge_roll(rerolling(option).rules, "a1", r).reroll for r in ("charge", "advance")
        ]
        assert rolls == [option == "Charge", option == "Advance"]


@both_editions
def test_epic_challenge_gives_the_character_alone_precision_for_the_phase(sketch, edition):
    table = sketch(mine=("Squad+Hero",), at=(1, THEM, "fight"), edition=edition)
    pay(table, 1, "Epic Challenge", "Squad")
    assert [list(table.weapon("Squad", w).abilities) for w in ("Sword", "Knife")] == [
        ["Precision"],
        [],
    ]
    table.next()
    assert not table.weapon("Squad", "Sword").abilities


@both_editions
def test_insane_bravery_passes_a_test_once_a_battle(sketch, edition):
    table = sketch(edition=edition)
    assert "Insane Bravery" not in table.offered()
    table.kill("Squad", 6)
    pay(table, 1, "Insane Bravery", "Squad")
    assert not table.has("Squad", "test due")
    assert not table.has("Squad", "battle-shocked")
    table.go(2, US, "command")
    assert table.has("Squad", "test due")
    assert "Insane Bravery" not in table.offered()


def test_insane_bravery_cannot_rally_a_shocked_unit_in_eleventh(sketch):
    table = sketch()
    table.mark("Squad", "battle-shocked")
    assert table.has("Squad", "test due")
    assert "Insane Bravery" not in table.offered()


@both_editions
def test_insane_bravery_comes_after_the_failure_in_boarding_actions(sketch, edition):
    table = sketch(edition=edition, mode=BOARDING)
    table.kill("Squad", 6)
    assert "Insane Bravery" not in table.offered()
    table.test("Squad", passed=False)
    pay(table, 1, "Insane Bravery", "Squad")
    assert not table.has("Squad", "battle-shocked")


@pytest.mark.parametrize(("edition", "title"), [(10, "Grenade"), (11, "Explosives")])
def test_grenades_roll_six_dice_but_not_after_advancing(sketch, edition, title):
    assert title not in sketch(at=(1, US, "shooting"), edition=edition).offered()
    table = sketch(at=(1, US, "shooting"), edition=edition, keywords=["Grenades"])
    pay(table, 1, title, "Squad", enemies=["Horde"], answers=[3])
    assert (table.mean_mortal_wounds(title), table.models("Horde")) == (pytest.approx(3), 37)
    table.go(2, US, "shooting")
    assert title in table.offered()
    for move in ("advanced", "fell back"):
        table.mark("Squad", move)
        assert title not in table.offered()


@pytest.mark.parametrize(
    ("edition", "title", "backfire"), [(10, "Tank Shock", []), (11, "Crushing Impact", [2])]
)
def test_a_charging_vehicle_rolls_its_toughness_for_six_at_most(sketch, edition, title, backfire):
    table = sketch(mine=("Wagon",), at=(1, US, "charge"), edition=edition)
    assert title not in table.offered()
    table.engage("Wagon", "Horde", charge=True)
    pay(table, 1, title, "Wagon", enemies=["Horde"], answers=[3, *backfire])
    assert [(roll.dice, roll.most) for roll in table.mortal_rolls(title)] == [(8, 6)]
    assert (table.models("Horde"), table.wounds("Wagon")) == (37, 10 - sum(backfire))


@both_editions
def test_rapid_ingress_brings_a_unit_on_in_the_enemys_turn(sketch, edition):
    table = sketch(at=(2, THEM, "movement"), edition=edition)
    assert "Rapid Ingress" not in table.offered()
    table.move("Squad", "reserves")
    pay(table, 1, "Rapid Ingress", "Squad")
    assert table.has("Squad", "on the battlefield")


def test_rapid_ingress_waits_for_round_two_in_eleventh(sketch):
    table = sketch(at=(1, THEM, "movement"))
    table.move("Squad", "reserves")
    assert "Rapid Ingress" not in table.offered()


@both_editions
def test_overwatch_hits_only_on_sixes_and_answers_a_charge_only_in_tenth(sketch, edition):
    table = sketch(at=(1, THEM, "movement"), edition=edition)
    pay(table, 1, "Fire Overwatch", "Squad")
    assert table.shots() == pytest.approx(10 / 24)
    table.go(1, THEM, "charge")
    assert (table.shots(), "Fire Overwatch" in table.offered()) == (PLAIN, False)
    table.go(2, THEM, "charge")
    assert ("Fire Overwatch" in table.offered()) == (edition == 10)


@pytest.mark.parametrize(("edition", "mean"), [(10, 10 / 18), (11, 10 / 12)])
def test_smoke_is_cover_in_eleventh_and_cover_with_stealth_in_tenth(sketch, edition, mean):
    assert "Smokescreen" not in sketch(at=(1, THEM, "shooting"), edition=edition).offered()
    table = sketch(at=(1, THEM, "shooting"), edition=edition, keywords=["Smoke"])
    pay(table, 1, "Smokescreen", "Squad")
    assert table.shot_at() == pytest.approx(mean)
    table.next()
    assert table.shot_at() == PLAIN


def test_infantry_gone_to_ground_have_cover_and_an_invulnerable_save(sketch):
    table = sketch(at=(1, THEM, "shooting"), edition=10)
    pay(table, 1, "Go to Ground", "Squad")
    assert (table.stat("Squad", "InSv"), table.shot_at()) == (6, WORSE)


@pytest.mark.parametrize(("option", "cp"), [("Leap to Defend", 1), ("Into the Fray", 2)])
def test_heroic_intervention_costs_more_against_a_unit_that_did_not_charge(sketch, option, cp):
    table = sketch(at=(1, THEM, "charge"))
    pay(table, cp, "Heroic Intervention", "Squad", options=[option])
    assert table.has("Squad", "intervening")


@pytest.mark.parametrize("keywords", [[], ["Walker"]])
def test_a_vehicle_intervenes_only_if_it_walks(sketch, keywords):
    table = sketch(mine=("Wagon",), at=(1, THEM, "charge"), keywords=keywords)
    assert ("Heroic Intervention" in table.offered()) == bool(keywords)


def test_counteroffensive_gives_fights_first_for_the_enemys_fight_phase(sketch):
    table = sketch(at=(1, US, "fight"))
    assert "Counteroffensive" not in table.offered()
    table.go(1, THEM, "fight")
    pay(table, 2, "Counteroffensive", "Squad")
    assert table.has("Squad", "fights first")
    table.next()
    assert not table.has("Squad", "fights first")


@both_editions
def test_battlefield_command_lends_a_leaders_ability_until_the_next_command_phase(sketch, edition):
    leading = ability('effect = [{ if = { unit = "attached" }, attacking = { hit = 1 } }]', "Hero")
    table = sketch(
        leading, mine=("Squad", "Hero"), at=(1, US, "charge"), edition=edition, mode=BOARDING
    )
    pay(table, 1, "Battlefield Command", "Squad", "Hero")
    table.go(1, THEM, "fight")
    assert table.blows() == BETTER
    table.next()
    assert table.blows() == PLAIN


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
