"""Each word of a condition, on an ability that gives +1 to hit while it holds."""

import pytest

from models.battle import actions as do
from tests.packs.kit import BETTER, PLAIN, THEM, US, WORSE, ability, army_rule, stratagem

HIT = "attacking = { hit = 1 }"


def when(sketch, condition, *more, on="Squad", **table):
    rule = ability(f"effect = [{{ if = {{ {condition} }}, {HIT} }}]", on)
    return sketch(rule, *more, **table)


def becomes_true(table, change, *named):
    assert table.shots() == PLAIN
    change(*named)
    assert table.shots() == BETTER


def test_the_states_of_either_unit(sketch):
    table = when(sketch, 'unit = "stationary"')
    becomes_true(table, table.mark, "Squad", "stationary")
    table = when(sketch, 'enemy = ["Infantry", "battle-shocked"]')
    becomes_true(table, table.mark, "Horde", "battle-shocked")


def test_the_bearer_is_the_unit_with_the_rule(sketch):
    aura = f'effect = [{{ to = "army", if = {{ bearer = "charged" }}, {HIT} }}]'
    table = sketch(ability(aura, "Hero"), mine=("Squad", "Hero"))
    table.mark("Squad", "charged")
    table.mark("Squad", "engaged", on=False)
    becomes_true(table, table.mark, "Hero", "charged")


def test_the_wounds_of_the_model_with_the_rule(sketch):
    for condition, lost in (("bearer_wounded = true", 1), ("bearer_wounds_at_most = 4", 6)):
        table = when(sketch, condition, on="Wagon", mine=("Wagon",))
        for each, mean in ((lost - 1, 1 / 8), (1, 1 / 6)):
            table.wound("Wagon", each) if each else None
            assert table.shots("Wagon") == pytest.approx(mean)


def test_the_models_in_the_unit(sketch):
    assert when(sketch, "starting_strength_at_least = 11").shots() == PLAIN
    table = when(sketch, "starting_strength_at_least = 10")
    table.kill("Squad", 4)
    assert table.shots() == pytest.approx(6 / 6)
    table = when(sketch, "models_at_least = 10")
    assert table.shots() == BETTER
    table.kill("Squad", 1)
    assert table.shots() == pytest.approx(9 / 8)
    table = when(sketch, 'has_model = "not Trooper"')
    assert table.shots() == PLAIN
    table.kill("Squad", 9)
    assert table.shots() == pytest.approx(1 / 6)


def test_what_a_transport_carries(sketch):
    table = when(sketch, 'carrying = "Character"', on="Wagon", mine=("Wagon", "Squad", "Hero"))
    for passenger, mean in (("Squad", 1 / 8), ("Hero", 1 / 6)):
        table.move(passenger, "embarked", "Wagon")
        assert table.shots("Wagon") == pytest.approx(mean)


def test_the_states_and_counters_of_either_army(sketch):
    for prefix, side in (("", US), ("enemy_", THEM)):
        table = when(sketch, f'{prefix}army = "roused"')
        becomes_true(table, table.do, do.SetArmyState(side, "roused", True))
        table = when(sketch, f"{prefix}at_least = {{ CP = 6 }}")
        becomes_true(table, table.stock, "CP", 6, side)


def test_a_unit_that_the_army_must_still_have(sketch):
    table = when(sketch, 'army_has = ["Character"]', mine=("Squad", "Hero"))
    assert table.shots() == BETTER
    table.kill("Hero")
    assert table.shots() == PLAIN


def test_the_objectives_that_an_army_holds(sketch):
    table = when(sketch, 'army = "holds more objectives"')
    table.hold(Home=US, Away=THEM)
    becomes_true(table, lambda: table.hold(Home=US, Away=None))
    table = when(sketch, 'army = "holds two objectives outside own zone"')
    table.hold(Home=US, Centre=US, Away=THEM)
    becomes_true(table, lambda: table.hold(Home=None, Centre=US, Away=US))


def test_the_round_and_the_size_of_the_battle(sketch):
    table = when(sketch, "rounds = [2, 3]")
    becomes_true(table, table.go, 2, US, "shooting")
    assert when(sketch, 'size = ["Incursion"]').shots() == PLAIN
    assert when(sketch, 'size = ["Incursion"]', size="Incursion").shots() == BETTER


def test_an_attack_is_read_in_its_own_phase_whenever_it_is_looked_at(sketch):
    table = when(sketch, 'phase = ["shooting"]')
    assert (table.battle.phase, table.shots(), table.blows()) == ("command", BETTER, PLAIN)
    table = when(sketch, 'turn = "own"', at=(1, THEM, "shooting"))
    assert (table.shots(), table.blows()) == (PLAIN, PLAIN)
    table.go(2, US, "movement")
    assert (table.shots(), table.blows()) == (BETTER, BETTER)


def test_the_kind_of_attack_and_its_situation(sketch):
    table = when(sketch, 'attack = "melee"')
    assert (table.shots(), table.blows()) == (PLAIN, BETTER)
    table = when(sketch, 'situation = "half_range"')
    assert table.shots(half_range=True) == BETTER
    table.measure("Squad", "Horde", 12.5)
    becomes_true(table, table.measure, "Squad", "Horde", 12)


def test_the_distance_to_the_other_unit_in_the_attack(sketch):
    table = when(sketch, "enemy_within = 9")
    assert table.blows() == BETTER
    table.measure("Squad", "Horde", 10)
    becomes_true(table, table.measure, "Squad", "Horde", 9)
    table = when(sketch, "enemy_beyond = 9")
    table.measure("Squad", "Horde", 9)
    becomes_true(table, table.measure, "Squad", "Horde", 10)
    table = when(sketch, "closest = true")
    becomes_true(table, table.mark, "Squad", f"closest to {table.id('Horde')}")


def test_only_the_enemy_that_the_use_picked(sketch):
    mark = f'when = {{}}\nenemy = {{}}\neffect = [{{ to = "army", if = {{ picked_enemy = true }}, {HIT} }}]'
    table = sketch(army_rule(mark), theirs=("Horde", "Horde"))
    table.use("Test", enemies=["b1"])
    assert (table.shots(target="b1"), table.shots(target="b2")) == (BETTER, PLAIN)


def aura(sketch, distance, to="army", **table):
    rule = ability(f'effect = [{{ to = "{to}", if = {{ {distance} }}, {HIT} }}]', "Hero")
    return sketch(rule, **{"mine": ("Squad", "Hero", "Wagon")} | table)


def test_an_aura_makes_its_own_switch_and_ends_with_its_unit(sketch):
    table = aura(sketch, "within = 6")
    assert table.mean("Hero", "Horde", "Sword") == pytest.approx(1 / 6)
    becomes_true(table, table.mark, "Squad", 'Within 6" of Hero')
    table.move("Hero", "reserves")
    assert table.shots() == PLAIN


def test_a_distance_that_was_given_answers_an_aura_and_a_click_overrules_it(sketch):
    table = aura(sketch, "within = 6")
    table.measure("Squad", "Hero", 7)
    becomes_true(table, table.measure, "Squad", "Hero", 6)
    table.mark("Squad", 'Within 6" of Hero', on=False)
    assert table.shots() == PLAIN


def test_wholly_and_visible_do_not_follow_from_a_distance(sketch):
    for words, switch in (
        ("wholly = true", 'Wholly within 6" of Hero'),
        ("visible = true", 'Within 6" and visible to Hero'),
    ):
        table = aura(sketch, f"within = 6, {words}")
        table.measure("Squad", "Hero", 2)
        becomes_true(table, table.mark, "Squad", switch)


def test_a_distance_to_any_unit_of_a_kind(sketch):
    table = aura(sketch, 'within = 6, of = "Vehicle"')
    table.measure("Squad", "Hero", 1)
    becomes_true(table, table.measure, "Squad", "Wagon", 3)
    table = aura(sketch, 'beyond = 12, of = "enemy"')
    table.measure("Squad", "Horde", 12)
    becomes_true(table, table.measure, "Squad", "Horde", 13)


def test_an_unknown_distance_is_not_beyond_either(sketch):
    table = aura(sketch, 'beyond = 12, of = "enemy"')
    becomes_true(table, table.mark, "Squad", 'Not within 12" of enemy units')
    table = when(sketch, "enemy_beyond = 9")
    becomes_true(table, table.mark, "Squad", f'not within 9" of {table.id("Horde")}')


def test_an_outcome_takes_an_unknown_distance_as_not_within(sketch):
    tests = (
        '{ to = "enemies", if = { within = 6 }, battle_shock = { modifier = -1 } }, '
        '{ to = "enemies", if = { beyond = 6 }, battle_shock = {} }'
    )
    table = sketch(ability(f"when = {{}}\ndo = [{tests}]"), theirs=("Horde", "Tank"))
    table.mark("Tank", 'Within 6" of Squad')
    table.use("Test")
    assert table.forced_tests() == {"Horde": 0, "Tank": -1}


def test_units_that_fight_are_within_any_aura_unasked(sketch):
    text = 'effect = [{ to = "enemies", if = { within = 3 }, attacking = { hit = -1 } }]'
    table = sketch(ability(text))
    assert (table.blows("Horde", "Squad"), table.shot_at()) == (WORSE, PLAIN)


def test_a_range_that_grows_with_the_round_and_with_what_adds_to_it(sketch):
    reach = 'value = [{ name = "Reach", by_round = [3, 6], most = 8 }]'
    weaken = 'effect = [{ to = "enemies", if = { within = "Reach", of = "Infantry" }, defending = { save = -1 } }]'
    longer = 'name = "Longer"\nwhen = {}\ntarget = {}\neffect = [{ values = { Reach = 3 } }]'
    table = sketch(army_rule(f"{reach}\n{weaken}"), stratagem(longer), at=(3, US, "shooting"))
    table.measure("Squad", "Horde", 8)
    becomes_true(table, table.use, "Longer", "Squad")
    assert (table.value("Reach"), table.value("Reach", of="Squad")) == (6, 8)


def test_a_place_has_a_switch_only_while_a_rule_asks_about_it(sketch):
    assert "in no mans land" not in sketch().switches("Squad")
    table = when(sketch, 'unit = "in no man\'s land"')
    becomes_true(table, table.mark, "Squad", "in no man's land")


def test_a_switch_of_a_rules_own(sketch):
    switch = '{ name = "dug in", label = "Trench", for = "Infantry", clears = "end of turn", quick = true, implies = ["low"] }'
    theirs = '{ name = "spotted", on = "enemy" }'
    rule = army_rule(f'name = "Field works"\nswitch = [{switch}, {theirs}]')
    table = when(sketch, 'unit = "low"', rule, mine=("Squad", "Wagon"))
    assert [*map(table.switches, ("Wagon", "Horde"))] == [{}, {"spotted": "spotted"}]
    assert [each.name for _, each in table.rules.switches if each.quick] == ["dug in"]
    becomes_true(table, table.mark, "Squad", "Trench")
    table.go(1, THEM, "command")
    assert table.shots() == PLAIN


def test_a_rules_switch_with_a_core_name_lasts_as_the_rule_says(sketch):
    rule = army_rule('name = "Momentum"\nswitch = [{ name = "advanced" }]')
    table = when(sketch, 'unit = "advanced"', rule)
    table.mark("Squad", "advanced")
    table.go(1, THEM, "command")
    assert "advanced" in table.unit("Squad").states


def test_the_other_units_toughness_after_modifiers(sketch):
    both = {"theirs": ("Horde", "Tank")}
    for asked, horde, tank in (("[1, 6]", BETTER, 10 / 24), ('"higher"', PLAIN, 10 / 18)):
        table = sketch(
            ability(f"effect = [{{ if = {{ enemy_toughness = {asked} }}, {HIT} }}]"), **both
        )
        assert (table.shots(), table.shots(target="Tank")) == (horde, pytest.approx(tank))
    tougher = army_rule("effect = [{ defending = { toughness = 1 } }]", THEM)
    table = sketch(
        ability(f'effect = [{{ if = {{ enemy_toughness = "higher" }}, {HIT} }}]'), tougher
    )
    assert table.shots() == pytest.approx(10 * 4 / 6 * 2 / 6 / 2)


def test_army_has_sees_a_state_that_a_rule_grants(sketch):
    rule = army_rule(f'effect = [{{ if = {{ army_has = ["roused"] }}, {HIT} }}]')
    rouse = ability('name = "Rouse"\nwhen = {}\neffect = [{ states = ["roused"] }]', "Hero")
    table = sketch(rule, rouse, mine=("Squad", "Hero"))
    becomes_true(table, table.use, "Rouse")


def test_a_keyword_may_begin_with_an_apostrophe(sketch):
    rule = ability(f'effect = [{{ if = {{ unit = "’Ardmob" }}, {HIT} }}]')
    assert sketch(rule, keywords=("’Ardmob",)).shots() == BETTER
