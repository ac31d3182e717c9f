"""The enemy's reply, against arithmetic on made-up units."""

import pytest
from msgspec.structs import replace

from engine.effects.in_force import InForce
from engine.plan import edits
from engine.plan.planner import Planner
from engine.plan.reply import reply
from engine.plan.trade import suggest_trade, trade
from models.battle import actions as do
from models.battle.moment import LAST_MOMENT
from models.battle.plan import Aim, Plan
from tests.boards import lay, put, ruin
from tests.engine.plan.plans import plan_of


def costs(table, plan):
    found = trade(Planner(table.battle, 0, plan.distances), plan)
    assert sum(blow.value for blow in found.blows) == pytest.approx(found.lost)
    return {(blow.when, blow.attack): blow.value for blow in found.blows}


@pytest.fixture
def table(sketch):
    """Each Trooper costs 10 points. Neither army has a stratagem."""
    at = sketch(mine=("Squad",), theirs=("Squad",), at=(1, 0, "shooting"))
    rules = {key: rule for key, rule in at.battle.rules.items() if rule.kind != "stratagem"}
    sides = tuple(
        replace(side, rules=tuple(key for key in side.rules if key in rules))
        for side in at.battle.sides
    )
    at.rules = InForce(replace(at.battle, sides=sides))
    return at


def test_the_enemy_shoots_back_with_what_is_left(table):
    plan = edits.measure(plan_of(table, "a1 > b1"), "a1", "b1", 24)
    # Three states stand for all that it can be left in.
    left = pytest.approx(10 * (10 - 10 / 8) / 8, rel=0.03)
    assert costs(table, plan) == {("next turn", "ranged"): left}


def test_a_lone_model_answers_by_its_chance_to_live(table):
    table.kill("b1", 9)
    plan = edits.measure(plan_of(table, "a1 > b1"), "a1", "b1", 24)
    assert costs(table, plan) == {("next turn", "ranged"): pytest.approx((7 / 8) ** 10 * 10 / 8)}


def test_it_moves_before_it_shoots_and_charges(table):
    def at(inches):
        return costs(table, edits.measure(Plan(side=0), "a1", "b1", inches))

    assert at(31) == {}
    assert at(30) == {("next turn", "ranged"): pytest.approx(100 / 8)}
    assert at(15)["next turn", "melee"] == pytest.approx(100 / 8 * 10 / 36, rel=1e-3)


def test_it_fights_back_only_if_the_charge_is_made(table):
    table.kill("b1", 9)
    table.do(do.GoTo(table.battle.moment + 1))
    plan = edits.measure(plan_of(table, "a1 x b1"), "a1", "b1", 9)
    expected = 10 / 36 * (7 / 8) ** 10 * 10 / 8
    assert costs(table, plan)["fighting back", "melee"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("phase", "cp", "shot"), [("movement", 1, 1), ("movement", 0, 0), ("shooting", 1, 0)]
)
def test_overwatch_needs_its_moment_and_its_cp(sketch, phase, cp, shot):
    table = sketch(at=(1, 0, phase))
    table.stock("CP", cp, 1)
    plan = edits.measure(plan_of(table, "a1 > b1"), "a1", "b1", 20)
    # Ten rifles that hit on 6s.
    assert costs(table, plan).get(("overwatch", "ranged"), 0) == pytest.approx(shot * 100 / 24)


def test_the_last_turn_of_the_battle_has_no_next(sketch):
    table = sketch()
    table.do(do.GoTo(LAST_MOMENT - 2))
    found = trade(Planner(table.battle, 1), plan_of(table, "b1 > a1", side=1))
    assert (found.blows, found.net) == ((), pytest.approx(100 / 8))


def test_on_a_board_a_unit_that_cannot_be_seen_after_their_move_is_safe(table):
    lay(table, ruin("Wall", 20, 0, 21, 44, wall=(20, 0, 21, 44)))
    put(table, "b1", 40, 18)
    put(table, "a1", 15, 18)
    assert costs(table, Plan(side=0)) == {}
    put(table, "a1", 22, 18, wrap=10)
    assert costs(table, Plan(side=0))["next turn", "ranged"] > 0


def test_the_best_trade_declines_a_charge_that_costs_more_than_it_gains(sketch):
    table = sketch(mine=("Hero",), theirs=("Horde",), at=(1, 0, "charge"))
    plan = edits.mark(Plan(side=0, aim=Aim(kind="trade")), "a1", "b1", charge=3)
    table.arm("Horde", "Knife")
    assert suggest_trade(Planner(table.battle, 0), plan, ["melee"]).plan.steps == ()
    table.arm("Horde")
    assert len(suggest_trade(Planner(table.battle, 0), plan, ["melee"]).plan.steps) == 1


def test_a_cells_own_reply_is_not_held_to_where_the_target_stands(table):
    table.arm("b1", "Pistol")
    lay(table)
    put(table, "a1", 20, 18, wrap=10)
    put(table, "b1", 36, 18, wrap=10)
    planner = Planner(table.battle, 0)
    answer = reply(planner, planner.chains(plan_of(table, "a1 > b1"))["b1"], 0)
    assert answer.odds.mean_damage == pytest.approx((10 - 10 / 8) / 8)
