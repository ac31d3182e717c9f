"""Small turns made up from a seed, and the best plan for each by trying every one."""

import random
from itertools import combinations, permutations, product

from msgspec.structs import replace

from engine.plan import edits
from engine.plan.candidates import candidates
from engine.plan.grid import living, obstacle
from engine.plan.planner import Planner
from engine.plan.spending import bill
from models.battle import actions as do
from models.battle.plan import Plan, PlanStep
from tests.engine.plan.plans import all_can_charge

_ARMIES = ("Drukhari", "Death Guard", "Tyranids", "World Eaters", "Chaos Daemons")


def small_case(game, seed):
    """Three units with one thing to spend, or four with nothing, against two or three."""
    dice = random.Random(seed)
    table = game.table(*(game.sample(name) for name in dice.sample(_ARMIES, 2)))
    table.go(2, 0, "shooting")
    spends = seed % 2
    for side, kept in ((0, 4 - spends), (1, 3 - spends)):
        army = table.battle.army(side)
        for gone in dice.sample(army, max(0, len(army) - kept)):
            table.kill(gone.id)
    for target in table.battle.army(1):
        if not target.destroyed:
            table.wound(target.id, dice.randrange(table.wounds(target.id) * 2 // 3))
    for counter in table.battle.sides[0].counters:
        table.do(do.SetCounter(0, counter, 0))
    table.do(do.SetCounter(0, "CP", spends))
    planner = Planner(table.battle, 0)
    targets = [each.id for each in living(planner, 1)]
    goal = tuple(dice.sample(targets, dice.choice((0, 0, 1, 2))))
    plan = all_can_charge(Plan(side=0, goal=goal), table.battle)
    return planner, plan, dice.choice(("ranged", "melee", "melee"))


def every_plan(planner, plan, attack):
    targets = [each.id for each in living(planner, 1)]
    options = [
        [
            PlanStep(attacker=each.id, target=target, attack=attack)
            for target in targets
            if not obstacle(planner, plan, each.id, target, attack)
        ]
        for each in living(planner, 0)
    ]
    for steps in product(*filter(None, options)):
        groups = [[step for step in steps if step.target == target] for target in targets]
        for orders in product(*map(permutations, groups)):
            bare = replace(plan, steps=sum(orders, ()))
            uses = [(n, s) for n in range(len(steps)) for s in candidates(planner, bare, n, 0)]
            for some in (some for size in (0, 1, 2) for some in combinations(uses, size)):
                if sum(planner.turn.rules.rule(s.ref).cp or 0 for _, s in some) > 1:
                    continue
                spent = bare
                for place, spend in some:
                    spent = edits.spend_on(spent, place, spend)
                if not bill(planner, spent).objections:
                    yield spent


def best_of_all(planner, plan, attack):
    return max(map(planner.score, every_plan(planner, plan, attack)))
