"""Short ways to write plans."""

import re
from itertools import product

from engine.plan import edits
from engine.plan.candidates import candidates
from models.battle.plan import Plan


def plan_of(table, *steps, side=0, **fields):
    """ "Ravager > Raider" shoots, and "Incubi x Raider" fights."""
    plan = Plan(side=side, **fields)
    for step in steps:
        attacker, sign, target = re.split(r" ([>x]) ", step)
        attack = "ranged" if sign == ">" else "melee"
        plan = edits.queue(plan, table.id(attacker, side), table.id(target, 1 - side), attack)
    return plan


def all_can_charge(plan, battle, roll=2):
    for unit, enemy in product(battle.army(plan.side), battle.army(1 - plan.side)):
        plan = edits.mark(plan, unit.id, enemy.id, charge=roll)
    return plan


def spending(planner, plan, place, title):
    offered = {planner.turn.title(s): s for s in candidates(planner, plan, place, plan.side)}
    return edits.spend_on(plan, place, offered[title])
