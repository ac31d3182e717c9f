from itertools import combinations, product

import pytest

from engine.battle.uses.dice_pool import affords
from engine.plan.dice_advice import best_reroll, chance_of, pool_of, ranking, with_fights
from engine.plan.planner import Planner
from models.battle.plan import Plan
from tests.engine.plan.plans import plan_of


@pytest.fixture
def table(game):
    return game.table(game.sample("World Eaters"), game.sample("Death Guard"))


def blessings(table, *names):
    return [o for o in table.rules.options(pool_of(table.rules, 0)) if o.name in names]


@pytest.mark.parametrize(
    ("names", "percent"),
    [
        (["Unbridled Bloodlust"], 100),
        (["Rage-fuelled Invigoration"], 98.86),
        (["Total Carnage"], 94.30),
        (["Martial Excellence"], 97.30),
        (["Warp Blades"], 87.11),
        (["Decapitating Strikes"], 68.29),
        (["Martial Excellence", "Warp Blades"], 57.82),
    ],
)
def test_the_chance_that_eight_dice_allow(table, names, percent):
    assert 100 * chance_of((), 8, blessings(table, *names)) == pytest.approx(percent, abs=0.005)


@pytest.mark.parametrize("dice", ["11223456", "11123346", "12344566"])
def test_the_best_reroll_is_the_best_of_every_choice_of_dice(table, dice):
    dice, wanted = list(map(int, dice)), blessings(table, "Warp Blades", "Decapitating Strikes")
    chances = [
        sum(affords([*kept, *new], wanted) for new in product(range(1, 7), repeat=n)) / 6**n
        for n in (0, 1, 2)
        for kept in set(combinations(dice, 8 - n))
    ]
    advice = best_reroll(dice, 2, wanted)
    assert advice.chance == pytest.approx(max(chances))
    assert sorted(advice.keep + advice.again) == dice


@pytest.mark.parametrize("already", [(), ("Martial Excellence",)])
def test_pairs_are_ranked_by_what_they_add_to_the_planned_fights(game, table, already):
    plan = plan_of(table, "Jakhals x Blight")
    if already:
        table.roll("Blessings of Khorne", "12223466")
        table.use("Blessings of Khorne", options=already)
    ranked = ranking(Planner(table.battle, 0), plan, pool_of(table.rules, 0))
    wounds = {worth.choice.options: worth.wounds for worth in ranked}
    assert len(ranked) == 15
    assert ranked[0].choice.options == ("Martial Excellence", "Warp Blades")
    # Decapitating Strikes is for Infantry alone.
    assert wounds["Total Carnage", "Decapitating Strikes"] == 0


def test_a_plan_with_no_fight_is_given_one_for_each_unit(table):
    plan = with_fights(Planner(table.battle, 0), Plan(side=0))
    assert [step.attacker for step in plan.steps] == [unit.id for unit in table.battle.army(0)]
    assert len({step.target for step in plan.steps}) == len(plan.steps)
    assert pool_of(table.rules, 1) is None
