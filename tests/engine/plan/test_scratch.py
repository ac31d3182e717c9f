"""The planner's shortcuts through a battle give what the reducer and a fresh reading give."""

import pytest

from engine.battle.reducer import reduce
from engine.effects.in_force import InForce
from engine.plan.candidates import candidates
from engine.plan.planner import Planner
from engine.plan.scratch import rules_with, tried
from engine.plan.spread import worn_down
from engine.plan.turn import action_of
from models.battle.plan import Plan, PlanStep, Reach

ARMIES = ["Drukhari", "Death Guard", "Tyranids", "World Eaters", "Chaos Daemons"]


def assert_reads_afresh(rules):
    fresh = InForce(rules.battle)
    assert rules.clauses == fresh.clauses
    for unit_id in rules.battle.units:
        assert rules.tags(unit_id) == fresh.tags(unit_id)
        assert rules.grants(unit_id) == fresh.grants(unit_id)


@pytest.mark.parametrize("place", range(len(ARMIES)))
def test_through_a_turn_of_spending_and_losses(game, place):
    table = game.table(game.sample(ARMIES[place]), game.sample(ARMIES[place - 1]), cp=9)
    table.kill("a1", 6)
    table.go(2, 0, "command")
    planner = Planner(table.battle, 0)
    steps = tuple(PlanStep(attacker="a2", target="b1", attack=a) for a in ("ranged", "melee"))
    plan = Plan(side=0, steps=steps, reach=(Reach(attacker="a2", target="b1", charge=7),))
    spends = [s for n in (0, 1) for side in (0, 1) for s in candidates(planner, plan, n, side)]
    assert len(spends) > 4
    rules = table.rules
    for event in planner.turn.events((), spends, ["a2"], "fight"):
        expected = reduce(rules.battle, action_of(event))
        rules, warnings = tried(rules, action_of(event))
        assert (rules.battle, warnings) == (expected.battle, expected.warnings)
        assert_reads_afresh(rules)
    target = rules.battle.units["b1"]
    for dead in range(len(target.models)):
        wounds = (0,) * dead + (1,) * (len(target.models) - dead)
        assert_reads_afresh(rules_with(rules, worn_down(target, wounds)))
