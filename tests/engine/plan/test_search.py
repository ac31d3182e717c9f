import pytest

from engine.plan import edits
from engine.plan.forecast import forecast
from engine.plan.grid import grid
from engine.plan.planner import Planner
from engine.plan.search import suggest
from models.battle.plan import Plan
from tests.engine.plan.plans import all_can_charge, plan_of, spending
from tests.engine.plan.small_cases import best_of_all, small_case


@pytest.fixture
def table(game):
    at = game.table(game.sample("Drukhari"), game.sample("Death Guard"))
    at.go(2, 0, "shooting")
    return at


# In the later ones, no single change leads from the obvious plan to the best.
@pytest.mark.parametrize("seed", [0, 1, 18, 79, 101, 107, 109])
def test_it_comes_within_two_percent_of_trying_everything(game, seed):
    planner, plan, attack = small_case(game, seed)
    found = suggest(planner, plan, [attack]).plan
    assert planner.score(found) >= 0.98 * best_of_all(planner, plan, attack)
    assert not forecast(planner, found).bill.objections


def test_it_is_no_worse_than_each_unit_at_its_own_best_target(table):
    planner = Planner(table.battle, 0)
    plan = empty = all_can_charge(Plan(side=0), table.battle)
    for attack in ("ranged", "melee"):
        found = grid(planner, empty, [attack])
        for unit in found.attackers:
            tolls = {t.id: found.cells[unit.id, t.id].toll for t in found.targets}
            if points := {target: toll.value for target, toll in tolls.items() if toll}:
                plan = edits.queue(plan, unit.id, max(points, key=points.get), attack)
    suggested = forecast(planner, suggest(planner, empty, ["ranged", "melee"]).plan)
    assert suggested.value > forecast(planner, plan).value
    assert not suggested.bill.objections


def test_it_keeps_what_is_locked_and_stays_within_reach(table):
    planner, blight = Planner(table.battle, 0), table.id("Blight")
    plan = plan_of(table, "Kabalite > Poxwalkers", "Ravager > Poxwalkers", goal=(blight,))
    plan = edits.change_step(spending(planner, plan, 0, "Empower"), 0, locked=True)
    plan = edits.set_reach(plan, [(table.id("Raider"), blight)], ["ranged"], within=False)
    found = suggest(planner, plan, ["ranged"]).plan
    aims = {table.unit(step.attacker).name: step.target for step in found.steps}
    assert plan.steps[0] in found.steps
    assert aims["Ravager"] == blight != aims["Raider"]


def test_with_nothing_free_to_attack_it_leaves_the_plan_alone(table):
    plan = plan_of(table, "Ravager > Blight")
    table.go(2, 0, "charge")
    assert suggest(Planner(table.battle, 0), plan, ["ranged"]).plan == plan


def test_it_stops_when_its_watcher_raises(table):
    heard = []

    def watch(done, total):
        heard.append(done / total)
        if done / total > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        suggest(Planner(table.battle, 0), Plan(side=0), ["ranged"], watch)
    assert heard == sorted(heard)
    assert heard[-2] <= 0.5
