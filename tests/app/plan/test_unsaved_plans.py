"""A plan that nobody saved is kept when its board goes."""

import pytest

from app.services.planning.planned_battle import PlannedBattle
from app.services.planning.saved import SavedPlans
from app.services.player import open_player_file
from tests.engine.plan.plans import plan_of

LIVE = "Last unsaved plan, live battle"


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("TALLYMAN_HOME", str(tmp_path))
    with open_player_file() as file:
        yield SavedPlans(file)


@pytest.fixture
def planned_battle(game):
    table = game.table(game.army("Drukhari", "Raider"), game.army("Tyranids", "Termagants"))
    table.go(2, 0, "shooting")
    return PlannedBattle(table.battle, plan_of(table, "Raider > Termagants"))


def test_a_copy_in_the_sandbox_slot_does_not_count_as_saved(shelf, planned_battle):
    shelf.keep_unsaved(planned_battle, "sandbox")
    shelf.keep_unsaved(planned_battle, "live battle")
    assert shelf.load(LIVE)[1] == planned_battle.plan


def test_a_plan_that_is_all_played_is_kept(shelf, planned_battle):
    planned_battle.tick(0, lambda _: True, done=True)
    shelf.keep_unsaved(planned_battle, "live battle")
    assert shelf.load(LIVE)[1] == planned_battle.plan


def test_the_other_side_is_kept_when_the_plan_on_show_is_empty(shelf, planned_battle):
    planned_battle.side = 1
    shelf.keep_unsaved(planned_battle, "live battle")
    assert shelf.load(LIVE)[1] == planned_battle.plans[0]


def test_a_plan_outlives_a_battle_with_other_sides(planning, player):
    planning.add("Ravager", "Blight")
    plan = planning.view.session.live.plan
    player.window.new_battle()
    player.settle()
    player.set_up("Death Guard", "Drukhari")
    player.click("Start battle")
    assert planning.view.saved.shelf.load(LIVE)[1] == plan
