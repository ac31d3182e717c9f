"""Suggested moves, against trying every spot."""

import pytest

from engine.plan.places import Survey, suggest_move
from engine.plan.planner import Planner
from models.base import InputError
from models.battle.plan import Aim, Plan
from tests.boards import lay, put, ruin


@pytest.fixture
def table(sketch):
    """A wall hides the Hero from the Brutes, and an objective is 5" behind the Hero."""
    at = sketch(mine=("Hero",), theirs=("Brutes", "Wagon"), at=(1, 0, "movement"))
    wall = ruin("Wall", 26, 17, 27, 25, wall=(26, 17, 27, 25))
    lay(at, wall, ruin("Rear", 14, 26, 18, 30), objectives=["Rear"])
    put(at, "Hero", 21, 22)
    put(at, "Brutes", 35, 20)
    put(at, "Wagon", 30, 38)
    return at


@pytest.mark.parametrize(
    "goal",
    [
        {},
        {"goal": ("b2",)},
        {"aim": Aim(kind="trade")},
        {"aim": Aim(kind="objective", name="Rear")},
    ],
    ids=["damage", "destroy", "trade", "objective"],
)
def test_it_comes_within_two_percent_of_trying_every_spot(table, goal):
    planner, plan = Planner(table.battle, 0), Plan(side=0, **goal)
    survey = Survey(planner, plan, "a1")
    merits = [p.merit for p in map(survey.place, range(len(survey.spots))) if p]
    found = suggest_move(planner, plan, "a1").offered[0]
    assert max(merits) > min(merits)
    assert found.merit >= max(merits) - 0.02 * (max(merits) - min(merits))


def test_the_move_can_be_made_and_gives_what_was_promised(table):
    plan = Plan(side=0, aim=Aim(kind="objective", name="Rear"))
    found = suggest_move(Planner(table.battle, 0), plan, "a1")
    assert (found.here.goal, found.offered[0].goal) == (0, 1)
    for action in found.offered[0].actions:
        table.do(action)
    table.go(1, 0, "shooting")
    assert table.objective("Rear").holder == 0


def test_no_move_is_offered_once_the_movement_phase_is_over(table):
    table.go(1, 0, "shooting")
    with pytest.raises(InputError, match="Movement phase is over"):
        suggest_move(Planner(table.battle, 0), Plan(side=0), "a1")
