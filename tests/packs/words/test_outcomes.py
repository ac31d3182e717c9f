"""What a rule does once, as it is used."""

import pytest

from engine.plan.spread import points_of
from models.battle import actions as do
from tests.packs.kit import THEM, US, ability, army_rule, stratagem

ARMY = ("Squad", "Brutes", "Hero", "Wagon")


def doing(sketch, *outcomes, on="Squad", words="", more=(), mine=ARMY, **table):
    listed = ", ".join(f"{{ {each} }}" for each in outcomes)
    return sketch(ability(f"when = {{}}\n{words}\ndo = [{listed}]", on), *more, mine=mine, **table)


def done(sketch, *outcomes, **table):
    made = doing(sketch, *outcomes, **table)
    made.use("Test")
    return made


def test_counters_and_victory_points(sketch):
    table = done(
        sketch, 'gain = { Marks = 2 }, enemy_gain = { CP = -1 }, reset = ["CP"], score = 3'
    )
    assert [table.counter("Marks"), table.counter("CP", THEM), table.counter("CP")] == [2, 4, 0]
    assert table.vp() == 3


def test_only_one_extra_cp_a_round_unless_it_is_a_refund(sketch):
    for refund in ("true", "false"):
        table = done(sketch, f"gain = {{ CP = 1 }}, refund = {refund}")
        table.next()
        table.use("Test", warned=refund == "false")


def test_states_of_the_army_and_of_a_unit(sketch):
    table = doing(
        sketch,
        'set_army = ["roused"], clear_army = ["calm"], give = ["wary"], clear = ["advanced"]',
    )
    table.do(do.SetArmyState(US, "calm", True))
    table.mark("Squad", "advanced")
    table.use("Test")
    assert table.battle.sides[US].states == ("roused",)
    assert (table.has("Squad", "wary"), table.has("Squad", "advanced")) == (True, False)


def test_an_outcome_that_waits_for_the_end_and_reads_its_condition_then(sketch):
    for moves, marks in (((), 0), (("advanced",), 1)):
        table = done(sketch, 'at_end = true, if = { bearer = "advanced" }, gain = { Marks = 1 }')
        table.mark("Squad", *moves)
        assert table.counter("Marks") == 0
        table.next()
        assert table.counter("Marks") == marks


def mortal(sketch, words, on="Squad"):
    outcome = f'to = "enemy", mortal_wounds = {{ {words}, outcomes = [{{ on = 4, target = 1 }}] }}'
    table = doing(sketch, outcome, on=on, words="enemy = {}")
    table.move("Hero", "embarked", "Wagon")
    table.use("Test", enemies=["Horde"], answers=[1])
    assert table.models("Horde") == 39
    return table.mortal_rolls()[0]


def test_mortal_wounds(sketch):
    counts = {"3": 3, '"models"': 10, '"toughness"': 4, '"enemy models"': 39}
    assert {dice: mortal(sketch, f"dice = {dice}").dice for dice in counts} == counts
    roll = mortal(sketch, 'dice = 9, most = 6, psychic = true, reroll_per = "Banner"')
    assert (roll.most, roll.psychic, roll.rerolls) == (6, True, 1)
    roll = mortal(sketch, 'dice = "passengers", boosted = "Character"', "Wagon")
    assert (roll.dice, roll.boosted) == (1, 1)


def test_models_destroyed_outright(sketch):
    assert done(sketch, "destroy_models = 2", on="Brutes").wounds("Brutes") == 3
    table = done(sketch, 'destroy_models = 1, model_name = "Sergeant"')
    assert {model.name for model in table.unit("Squad").living} == {"Trooper"}
    table = done(sketch, "destroy_models = 11, spare_characters = true", mine=("Squad+Hero",))
    assert [model.name for model in table.unit("Squad").living] == ["Hero"]


def test_wounds_regained_and_models_returned(sketch):
    for outcome, wounds in (
        ("heal = 3", 3),
        ("heal_unit = 3", 5),
        ("return_models = 1", 5),
        ("return_models = 2, return_wounds = 1", 4),
    ):
        table = doing(sketch, outcome, on="Brutes")
        table.wound("Brutes", 7)
        table.use("Test")
        assert table.wounds("Brutes") == wounds, outcome


def test_a_character_comes_back_to_its_unit_or_alone(sketch):
    for alone, units in (("false", 1), ("true", 2)):
        table = doing(sketch, f"revive = 3, alone = {alone}", mine=("Squad+Hero",))
        table.do(do.SetWounds("a1", 10, 0))
        table.use("Test")
        army = table.battle.army(US)
        assert (len(army), sum(model.wounds for unit in army for model in unit.models)) == (
            units,
            13,
        )


def test_models_and_units_that_join_the_battle(sketch):
    table = doing(
        sketch, 'add_models = { name = "Pup", profile = "Beast", weapons = ["Sword"], each = 2 }'
    )
    table.kill("Squad", 1)
    table.use("Test", answers=[1])
    assert table.wounds("Squad") == 9 + 2 * 2
    assert table.mean("Squad", "Horde", "Sword") == pytest.approx(2 / 8)
    table = done(
        sketch,
        'add_unit = { datasheet = "Brutes", models = 2, to = "battlefield" }',
        "add_copy = true",
    )
    assert [(len(u.models), u.location) for u in table.battle.army(US)[4:]] == [
        (2, "battlefield"),
        (10, "reserves"),
    ]


@pytest.mark.parametrize(("models", "points"), [(3, 100), (1, 33), (6, 200)])
def test_a_new_unit_is_worth_its_models_share_of_the_datasheets_points(sketch, models, points):
    """Three Brutes cost 100."""
    table = done(sketch, f'add_unit = {{ datasheet = "Brutes", models = {models} }}')
    new = table.battle.army(US)[-1]
    assert (len(new.models), points_of(new)) == (models, pytest.approx(points))


def test_a_unit_that_splits_rearms_moves_or_joins_another(sketch):
    table = done(sketch, 'split = "specialists shared"', mine=("Squad",))
    assert [len(unit.models) for unit in table.battle.army(US)] == [5, 5]
    assert done(sketch, 'equip = "Sword"').mean("Squad", "Horde", "Sword") == pytest.approx(10 / 8)
    assert done(sketch, 'move_to = "reserves"').has("Squad", "in reserves")
    table = doing(sketch, "attach = true", on="Hero", words="target = {}\npartner = {}")
    table.use("Test", "Hero", "Squad")
    assert table.models("Squad") == 11


def test_a_forced_battle_shock_test(sketch):
    table = done(sketch, 'to = "enemies", battle_shock = { modifier = -1 }')
    assert table.forced_tests() == {"Horde": -1}
    for replaces, again in (("false", True), ("true", False)):
        table = doing(sketch, f"battle_shock = {{ replaces_step = {replaces} }}")
        table.kill("Squad", 6)
        table.use("Test")
        table.test("Squad", passed=True)
        assert table.has("Squad", "test due") == again


def test_what_a_forced_test_sets_off(sketch):
    on = 'on = { event = "battle-shock failed", whose = "enemy", unit = "dreading" }'
    gain = army_rule(
        f'name = "Gain"\n{on}\nprompt = "automatic"\ndo = [{{ gain = {{ Marks = 1 }} }}]'
    )
    outcome = 'to = "enemies", battle_shock = { paid_failures = 1, states = ["dreading"] }'
    table = done(sketch, outcome, more=[gain], theirs=("Horde", "Tank"))
    for name in ("Horde", "Tank"):
        table.test(name, passed=False)
    assert table.counter("Marks") == 1


def test_a_test_passed_outright_or_taken_back(sketch):
    table = doing(sketch, "pass_battle_shock = true")
    table.kill("Squad", 6)
    table.use("Test")
    assert not table.has("Squad", "test due")
    table = doing(sketch, "reverse_battle_shock = true")
    table.test("Squad", passed=False)
    table.use("Test")
    assert not table.has("Squad", "battle-shocked")


def test_objectives_secured_and_marked(sketch):
    table = doing(sketch, 'objective = { which = "held", held_by = "Infantry", secure = true }')
    table.hold(Home=US, Centre=US, Away=THEM)
    table.stand("Wagon", "Centre")
    table.use("Test")
    assert [each.secured for each in table.battle.objectives] == [True, False, False]
    table = doing(
        sketch,
        'objective = { secure = true, seize = true, mark = "mined", until = "end of phase" }',
    )
    table.hold(Away=THEM)
    table.stand("Horde", "Away")
    table.use("Test", objective="Away")
    assert (table.objective("Away").holder, table.has("Horde", "on enemy mined objective")) == (
        US,
        True,
    )
    table.next()
    assert not table.has("Horde", "on enemy mined objective")


def test_dice_that_are_rolled_at_the_end_wait_for_the_player_at_no_further_cost(sketch):
    toll = 'do = [{ at_end = true, mortal_wounds = { outcomes = [{ on = 1, target = "D3" }] } }]'
    table = sketch(
        stratagem(f'when = {{ phase = "fight" }}\ntarget = {{}}\n{toll}'), at=(1, US, "fight")
    )
    table.use("Test", "Squad")
    assert table.waiting() == []
    table.next()
    assert (table.offered()[0], table.counter("CP")) == ("Test", 5)
    table.use("Test", answers=[2])
    assert (table.models("Squad"), table.counter("CP"), table.waiting()) == (8, 5, [])


def test_dice_for_a_gain_and_for_the_wounds_of_a_character_that_returns(sketch):
    text = 'when = {}\ntarget = { is = "destroyed" }\ndo = [{ revive = "D3", gain = { Marks = "D6" } }]'
    table = sketch(stratagem(text), mine=("Hero", "Squad"))
    table.kill("Hero")
    table.use("Test", "Hero", answers=[2, 5])
    assert (table.wounds("Hero"), table.counter("Marks")) == (2, 5)


def test_only_models_of_one_name_return(sketch):
    table = sketch(
        ability('when = {}\ndo = [{ return_models = 3, model_name = "Sergeant" }]', "Hero"),
        mine=("Squad+Hero",),
    )
    table.kill("Squad", 10)
    table.use("Test")
    assert [model.name for model in table.unit("Squad").living] == ["Sergeant", "Hero"]


def test_a_copy_is_given_the_states(sketch):
    text = (
        'when = {}\ntarget = { is = "destroyed" }\ndo = [{ add_copy = true, give = ["lurking"] }]'
    )
    table = sketch(stratagem(text), mine=("Squad", "Hero"))
    table.kill("Squad")
    table.use("Test", "Squad")
    assert [table.has(unit, "lurking") for unit in ("a1", "a3")] == [False, True]


def test_an_armys_rule_wounds_the_character_of_its_target(sketch):
    toll = '{ to = "bearer", mortal_wounds = { outcomes = [{ on = 1, target = 2 }] } }'
    table = sketch(army_rule(f"when = {{}}\ntarget = {{}}\ndo = [{toll}]"), mine=("Squad+Hero",))
    table.use("Test", "Squad", answers=[2])
    assert (table.models("Squad"), table.wounds("Squad")) == (11, 13)


def test_only_models_of_one_name_are_equipped(sketch):
    table = sketch(ability('when = {}\ndo = [{ equip = "Sword", model_name = "Sergeant" }]'))
    table.use("Test")
    assert [m.name for m in table.unit("Squad").models if "Sword" in m.weapons] == ["Sergeant"]
