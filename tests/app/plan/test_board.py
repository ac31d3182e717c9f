"""A plan follows what is entered in its battle."""

import pytest

from app.services.planning.board import Board
from engine.plan import edits
from engine.plan.forecast import forecast
from engine.plan.search import suggest
from models.actions import Casualties, Credit
from tests.engine.plan.plans import plan_of


@pytest.fixture
def table(game):
    at = game.table(game.sample("Drukhari"), game.sample("Death Guard"))
    at.go(2, 0, "shooting")
    return at


@pytest.fixture
def board(table):
    steps = "Ravager > Blight", "Raider > Blight", "Raider x Blight"
    return Board(table.battle, plan_of(table, *steps))


def enter(table, board, attacker, target, wounds, attack="ranged"):
    credit = attacker and Credit(table.id(attacker), attack)
    table.do(Casualties(table.id(target), wounds, "lost", credit))
    return played(board, table.battle)


def played(board, battle):
    board.follow(battle)
    return [step.done for step in board.plan.steps]


def test_a_result_ticks_its_own_step_and_undo_takes_that_back(table, board):
    start = table.battle
    for _ in range(2):
        assert enter(table, board, "Raider", "Blight", 1) == [False, True, False]
    assert not board.hurt
    shot = table.battle
    table.go(2, 0, "fight")
    fight = table.battle
    assert played(board, fight) == [True, True, False]
    assert enter(table, board, "Raider", "Blight", 1, "melee") == [True, True, True]
    assert played(board, fight) == [True, True, False]
    assert played(board, shot) == [False, True, False]
    assert played(board, start) == [False, False, False]


@pytest.mark.parametrize(("target", "wounds"), [("Blight", 0), ("Poxwalkers", 2)])
def test_a_unit_that_missed_or_shot_elsewhere_has_had_its_turn(table, board, target, wounds):
    assert enter(table, board, "Ravager", target, wounds) == [True, False, False]


def test_each_half_of_a_split_is_ticked_by_its_own_target(table, board):
    board.edit(edits.split(board.plan, 0, "Dark lance", 1, table.id("Deathshroud")))
    assert enter(table, board, "Ravager", "Deathshroud", 4) == [False, True, False, False]
    half = table.battle
    assert enter(table, board, "Ravager", "Blight", 4) == [True, True, False, False]
    assert played(board, half) == [False, True, False, False]


@pytest.mark.parametrize("removed", [0, 2])
def test_undoing_an_edit_leaves_a_played_step_played(table, board, removed):
    steps = board.plan.steps
    board.edit(edits.with_steps(board.plan, steps[:removed] + steps[removed + 1 :]))
    enter(table, board, "Ravager", "Blight", 4)
    board.undo()
    assert [step.done for step in board.plan.steps] == [True, False, False]


def test_wounds_credited_to_nobody_are_pointed_out(table, board):
    start = table.battle
    assert enter(table, board, None, "Blight", 3) == [False, False, False]
    assert board.hurt == {table.id("Blight")}
    board.follow(start)
    assert not board.hurt


def test_a_unit_that_has_shot_is_not_suggested_and_adding_it_warns(game):
    hauler = game.army("Death Guard", "Myphitic Blight-haulers")
    table = game.table(game.army("Drukhari", "Ravager", "Raider"), hauler)
    table.go(2, 0, "shooting")
    board, ravager = Board(table.battle), table.id("Ravager")
    enter(table, board, "Ravager", "Blight", 3)
    found = suggest(board.planner, board.plan, ["ranged"]).plan
    assert found.steps
    assert ravager not in {step.attacker for step in found.steps}
    again = forecast(board.planner, plan_of(table, "Ravager > Blight")).steps[0]
    assert again.warnings == ("Ravager has already attacked in this phase.",)
