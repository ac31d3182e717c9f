"""A plan follows what is entered in its battle."""

import pytest

from app.services.planning.planned_battle import PlannedBattle
from engine.plan import edits
from engine.plan.forecast import forecast
from engine.plan.search import suggest
from models.battle.actions import Casualties, Credit
from tests.engine.plan.plans import plan_of


@pytest.fixture
def table(game):
    at = game.table(game.sample("Drukhari"), game.sample("Death Guard"))
    at.go(2, 0, "shooting")
    return at


@pytest.fixture
def planned_battle(table):
    steps = "Ravager > Blight", "Raider > Blight", "Raider x Blight"
    return PlannedBattle(table.battle, plan_of(table, *steps))


def enter(table, planned_battle, attacker, target, wounds, attack="ranged"):
    credit = attacker and Credit(table.id(attacker), attack)
    table.do(Casualties(table.id(target), wounds, "lost", credit))
    return played(planned_battle, table.battle)


def played(planned_battle, battle):
    planned_battle.follow(battle)
    return [step.done for step in planned_battle.plan.steps]


def test_a_result_ticks_its_own_step_and_undo_takes_that_back(table, planned_battle):
    start = table.battle
    for _ in range(2):
        assert enter(table, planned_battle, "Raider", "Blight", 1) == [False, True, False]
    assert not planned_battle.hurt
    shot = table.battle
    table.go(2, 0, "fight")
    fight = table.battle
    assert played(planned_battle, fight) == [True, True, False]
    assert enter(table, planned_battle, "Raider", "Blight", 1, "melee") == [True, True, True]
    assert played(planned_battle, fight) == [True, True, False]
    assert played(planned_battle, shot) == [False, True, False]
    assert played(planned_battle, start) == [False, False, False]


@pytest.mark.parametrize(("target", "wounds"), [("Blight", 0), ("Poxwalkers", 2)])
def test_a_unit_that_missed_or_shot_elsewhere_has_had_its_turn(
    table, planned_battle, target, wounds
):
    assert enter(table, planned_battle, "Ravager", target, wounds) == [True, False, False]


def test_each_half_of_a_split_is_ticked_by_its_own_target(table, planned_battle):
    planned_battle.edit(
        edits.split(planned_battle.plan, 0, "Dark lance", 1, table.id("Deathshroud"))
    )
    assert enter(table, planned_battle, "Ravager", "Deathshroud", 4) == [False, True, False, False]
    half = table.battle
    assert enter(table, planned_battle, "Ravager", "Blight", 4) == [True, True, False, False]
    assert played(planned_battle, half) == [False, True, False, False]


@pytest.mark.parametrize("removed", [0, 2])
def test_undoing_an_edit_leaves_a_played_step_played(table, planned_battle, removed):
    steps = planned_battle.plan.steps
    planned_battle.edit(
        edits.with_steps(planned_battle.plan, steps[:removed] + steps[removed + 1 :])
    )
    enter(table, planned_battle, "Ravager", "Blight", 4)
    planned_battle.undo()
    assert [step.done for step in planned_battle.plan.steps] == [True, False, False]


def test_wounds_credited_to_nobody_are_pointed_out(table, planned_battle):
    start = table.battle
    assert enter(table, planned_battle, None, "Blight", 3) == [False, False, False]
    assert planned_battle.hurt == {table.id("Blight")}
    planned_battle.follow(start)
    assert not planned_battle.hurt


def test_a_unit_that_has_shot_is_not_suggested_and_adding_it_warns(game):
    hauler = game.army("Death Guard", "Myphitic Blight-haulers")
    table = game.table(game.army("Drukhari", "Ravager", "Raider"), hauler)
    table.go(2, 0, "shooting")
    planned_battle, ravager = PlannedBattle(table.battle), table.id("Ravager")
    enter(table, planned_battle, "Ravager", "Blight", 3)
    found = suggest(planned_battle.planner, planned_battle.plan, ["ranged"]).plan
    assert found.steps
    assert ravager not in {step.attacker for step in found.steps}
    again = forecast(planned_battle.planner, plan_of(table, "Ravager > Blight")).steps[0]
    assert again.warnings == ("Ravager has already attacked in this phase.",)
