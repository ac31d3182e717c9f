"""Objectives, mission cards and the goals that they give, against the binomial."""

from math import comb

import pytest
from msgspec.structs import replace

from engine.plan.forecast import forecast
from engine.plan.planner import Planner
from engine.plan.search import suggest
from models.battle import actions as do
from models.battle.plan import Aim, Plan
from models.score.actions import ChoosePrimaries, ChooseSecondaries
from models.score.mission import Card, Line
from tests.boards import lay, put, ruin
from tests.engine.plan.plans import plan_of

HOLD = Card(name="Hold", lines=(Line(text="Each", vp=4, each=True, counts="objectives"),))
KILL = Card(name="Kill", lines=(Line(text="Each", vp=9, each=True, counts="units killed"),))


def at_least(kills, shots=10):
    return sum(comb(shots, n) * 7 ** (shots - n) for n in range(kills, shots + 1)) / 8**shots


def playing(table, card):
    table.do(ChoosePrimaries(("", ""), (card, None)))
    return table


def victory(table, *steps):
    return forecast(Planner(table.battle, 0), plan_of(table, *steps)).victory


@pytest.fixture
def contested(sketch):
    """Our Brutes have 3 OC at Middle, against three Troopers' 6. Away is theirs."""
    table = playing(sketch(mine=("Squad", "Brutes"), theirs=("Squad", "Brutes")), HOLD)
    table.kill("b1", 7)
    table.hold(Middle=1, Away=1, Home=0)
    for unit in ("a2", "b1"):
        table.stand(unit, "Middle")
    return table


def test_an_objective_is_won_when_enough_of_its_holders_die(contested):
    found = victory(contested, "a1 > b1")
    assert found.objectives == pytest.approx({"Middle": at_least(2), "Away": 0, "Home": 1})
    assert found.vp == pytest.approx(4 + 4 * at_least(2))


@pytest.mark.parametrize(
    "aim", [Aim(kind="vp"), Aim(kind="objective", name="Middle"), Aim(kind="card", name="Hold")]
)
def test_the_goal_turns_guns_from_the_dearer_target_to_the_objective(contested, aim):
    contested.wound("b2", 8)
    planner = Planner(contested.battle, 0)

    def targets(plan):
        return {
            step.attacker: step.target for step in suggest(planner, plan, ["ranged"]).plan.steps
        }

    assert targets(Plan(side=0))["a1"] == "b2"
    assert targets(Plan(side=0, aim=aim)) == {"a1": "b1", "a2": "b1"}


def test_on_a_board_only_the_models_in_range_count(sketch):
    table = lay(
        sketch(mine=("Squad", "Hero"), theirs=("Squad",)),
        ruin("Middle", 28, 20, 32, 24),
        objectives=["Middle"],
    )
    table.kill("b1", 8)
    put(table, "a1", 18, 18)
    put(table, "Hero", 28.5, 20.5)
    put(table, "b1", 40, 22)
    assert victory(table).objectives == {"Middle": 1}
    put(table, "b1", 31.5, 23.5, step=(0, 0), wrap=100)
    found = forecast(Planner(table.battle, 0), plan_of(table, "a1 > b1"))
    assert 0 < found.victory.objectives["Middle"] == pytest.approx(found.tolls["b1"].destroyed)


def test_kills_are_counted_together_and_then_capped(sketch):
    table = playing(sketch(mine=("Squad", "Brutes"), theirs=("Squad", "Squad")), KILL)
    for unit in ("b1", "b2"):
        table.kill(unit, 9)
    one, other = at_least(1), at_least(1, shots=3)
    found = victory(table, "a1 > b1", "a2 > b2")
    # Two kills are 18 VP, and a round allows 15.
    assert found.vp == pytest.approx(9 * (one + other) - 3 * one * other)
    assert found.lines[0].chance == pytest.approx(1 - (1 - one) * (1 - other))


def test_tiers_exclude_each_other_and_the_table_judges_the_rest(contested):
    lines = (
        Line(text="One", vp=2, tiers="held", counts="objectives"),
        Line(text="Two", vp=5, tiers="held", counts="objectives", at_least=2),
        Line(text="An action", vp=3, only="fixed"),
    )
    playing(contested, None).do(ChooseSecondaries(0, "fixed", (Card(name="Tiers", lines=lines),)))
    found, won = victory(contested, "a1 > b1"), at_least(2)
    assert [line.chance for line in found.lines] == [
        pytest.approx(1 - won),
        pytest.approx(won),
        None,
    ]
    assert found.vp == pytest.approx(2 + 3 * won)


def test_a_line_of_the_next_command_phase_is_marked_as_later(contested):
    playing(contested, replace(HOLD, lines=(replace(HOLD.lines[0], at="Command phase"),)))
    (line,) = victory(contested, "a1 > b1").lines
    assert (line.later, line.vp) == (True, pytest.approx(4 + 4 * at_least(2)))


def test_a_character_dies_after_its_bodyguard(sketch):
    table = sketch(theirs=("Squad+Hero",))
    table.kill("b1", 9)
    table.do(do.SetWounds("b1", 10, 1))
    plan = plan_of(table, "a1 > b1", aim=Aim(kind="character", name="b1", part=1))
    assert forecast(Planner(table.battle, 0), plan).goal == pytest.approx(at_least(2))
