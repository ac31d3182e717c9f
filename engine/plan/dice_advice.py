"""Advice on a pool of dice that buys options, as for Blessings of Khorne."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple

from msgspec.structs import replace

from engine.battle.uses.dice_pool import affords
from engine.battle.uses.objections import option_objection
from engine.effects.in_force import InForce
from engine.plan import edits
from engine.plan.grid import cell, living
from engine.plan.planner import Planner, Progress, unwatched
from models.battle.battle import ClauseRef
from models.battle.plan import Plan, Spend
from models.rules.condition import Attack
from models.rules.rule import Matching, Option

Dice = tuple[int, ...]
USUAL_CHARGE = 7


class Worth(NamedTuple):
    """What one choice of options adds to the plan, over choosing none."""

    choice: Spend
    gain: float
    points: float
    wounds: float


class Reroll(NamedTuple):
    keep: Dice
    again: Dice
    chance: float


def pool_of(rules: InForce, side: int) -> ClauseRef | None:
    """The army's own roll at the start of a round, if it has one."""
    for ref, clause in rules.clauses:
        rolled = clause.choose and clause.choose.dice and clause.options
        if ref.side == side and rolled and not ref.unit:
            return ref
    return None


def spread_out(planner: Planner, plan: Plan, attack: Attack) -> Plan:
    """With such an attack for each unit, in reach or not, so that there is something to rank by.

    Each takes the best target that the fewest have taken: piled on one, they would overkill it
    whatever was chosen.
    """
    bare, enemies = replace(plan, choices=()), living(planner, 1 - plan.side)
    taken: Counter[str] = Counter()
    for unit in living(planner, plan.side):
        tolls = {e.id: cell(planner, bare, unit.id, e.id, [attack], True).toll for e in enemies}
        if merits := {t: (toll.value, toll.wounds) for t, toll in tolls.items() if toll}:
            _, _, target = max((-taken[each], merit, each) for each, merit in merits.items())
            taken[target] += 1
            plan = edits.queue(plan, unit.id, target, attack)
    return plan


def with_fights(planner: Planner, plan: Plan) -> Plan:
    """A plan that has no fight gets one for each unit. One that is too far away charges 7"."""
    if any(step.attack == "melee" and planner.is_pending(step) for step in plan.steps):
        return plan
    for unit, enemy in product(living(planner, plan.side), living(planner, 1 - plan.side)):
        if planner.way(plan, unit.id, enemy.id).why_not:
            plan = edits.mark(plan, unit.id, enemy.id, charge=USUAL_CHARGE)
    return spread_out(planner, plan, "melee")


def ranking(
    planner: Planner, plan: Plan, ref: ClauseRef, progress: Progress = unwatched
) -> list[Worth]:
    """Every full choice, whatever the dice, best first."""
    rules = planner.turn.rules
    # Whatever was chosen this round is no part of the comparison.
    lasting = tuple(kept for kept in rules.battle.lasting if kept.use.ref != ref)
    if lasting != rules.battle.lasting:
        planner = Planner(replace(rules.battle, lasting=lasting), plan.side, plan.distances)
    choose = rules.clause(ref).choose
    names = [o.name for o in rules.options(ref) if not option_objection(rules, ref, o.name)]
    sets = list(combinations(names, choose.count if choose else 1))
    bare = replace(plan, choices=())
    before = planner.tolls(bare)
    found: list[Worth] = []
    for options in sets:
        progress(len(found), len(sets))
        choice = Spend(ref=ref, phase="command", options=options)
        after = planner.tolls(replace(plan, choices=(choice,)))
        found.append(
            Worth(
                choice,
                planner.score(replace(plan, choices=(choice,))) - planner.score(bare),
                sum(after[target].value - before[target].value for target in after),
                sum(after[target].wounds - before[target].wounds for target in after),
            )
        )
    return sorted(found, key=lambda worth: -worth.gain)


def chance_of(kept: Sequence[int], rolled: int, wanted: Sequence[Option]) -> float:
    """That `rolled` new dice, with those kept, buy all of `wanted`."""
    needs = tuple(option.needs for option in wanted)
    ways = sum(n for faces, n in _rolls(rolled) if _buys(tuple(sorted((*kept, *faces))), needs))
    return float(ways / 6**rolled)


def best_reroll(dice: Sequence[int], most: int, wanted: Sequence[Option]) -> Reroll:
    """Which dice to roll again, all at once, for the best chance. Of equals, the fewest."""
    best = Reroll(tuple(sorted(dice)), (), chance_of(dice, 0, wanted))
    for again in _handfuls(dice, most) if best.chance < 1 else ():
        keep = tuple(sorted((Counter(dice) - Counter(again)).elements()))
        if (chance := chance_of(keep, len(again), wanted)) > best.chance:
            best = Reroll(keep, again, chance)
    return best


def _handfuls(dice: Sequence[int], most: int) -> Iterator[Dice]:
    for count in range(1, min(most, len(dice)) + 1):
        yield from dict.fromkeys(combinations(sorted(dice), count))


@cache
def _rolls(count: int) -> list[tuple[Dice, int]]:
    """Each result, and the number of ways to roll it."""
    return [
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, 7), count)
    ]


@lru_cache(maxsize=50_000)
def _buys(dice: Dice, needs: tuple[tuple[Matching, ...], ...]) -> bool:
    return affords(dice, [Option(name="", needs=each) for each in needs])
