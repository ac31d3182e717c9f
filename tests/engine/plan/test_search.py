import pytest

from engine.plan import edits
from engine.plan.candidates import candidates
from engine.plan.forecast import forecast
from engine.plan.grid import grid
from engine.plan.moves import likeliest_first
from engine.plan.planner import Planner
from engine.plan.search import suggest
from engine.plan.strike import forget_choices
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


def test_its_answer_does_not_depend_on_what_was_worked_out_before(table):
    plan, attacks = all_can_charge(Plan(side=0), table.battle, 7), ["ranged", "melee"]
    forget_choices()
    first = suggest(planner := Planner(table.battle, 0), plan, attacks, effort=0.2)
    assert first.cut_short
    suggest(planner, plan, attacks)
    assert suggest(planner, plan, attacks, effort=0.2) == first


def test_a_use_that_no_die_or_rule_would_notice_is_not_tried(table):
    planner = Planner(table.battle, 0)
    plan = all_can_charge(plan_of(table, "Ravager > Blight", "Incubi x Blight"), table.battle)

    def offered(place, side):
        return {planner.turn.title(each) for each in candidates(planner, plan, place, side)}

    # A dark lance makes one attack, and rolls for its Damage.
    assert "Command Re-roll: Damage" in offered(0, 0)
    assert "Command Re-roll: Attacks" not in offered(0, 0)
    assert "Command Re-roll: Save" in offered(1, 1)
    assert "Counteroffensive" not in offered(1, 1)


def test_after_one_try_of_each_kind_the_one_that_paid_goes_on():
    gains = {"poor": 0.0, "rich": 5.0}
    tried = [(place, kind) for place in range(3) for kind in gains]
    order = likeliest_first(tried, {0: 9, 1: 10, 2: 8}, lambda _, k: k, lambda _, k: gains[k])
    assert list(order) == [
        (1, "poor"),
        (1, "rich"),
        (0, "rich"),
        (2, "rich"),
        (0, "poor"),
        (2, "poor"),
    ]
