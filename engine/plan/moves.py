"""What a search may change in a plan."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from engine.plan import edits
from engine.plan.estimate import TIE
from engine.plan.weapons import fellows
from models.battle.plan import Plan, PlanStep, Spend
from models.rules.condition import Attack

# What is hoped of a kind of use before it is tried, and even after it has added nothing.
_FIRST_SHARE, _LEAST_SHARE = 1.0, 0.02


def what_stays(plan: Plan, attacks: Sequence[Attack]) -> Plan:
    def stays(step: PlanStep) -> bool:
        # A locked step keeps its weapons, and so whatever was split from it.
        held = (s for s in fellows(plan.steps, step) if s is step or not s.weapons)
        return step.attack not in attacks or any(s.locked or s.done for s in held)

    return edits.with_steps(plan, filter(stays, plan.steps))


def other_orders(plan: Plan, free: Collection[int]) -> Iterator[Plan]:
    """With one of the steps at `free` moved past another on the same target."""
    for early, late in combinations(range(len(plan.steps)), 2):
        one, other = plan.steps[early], plan.steps[late]
        if (one.target, one.attack) == (other.target, other.attack) and not one.done:
            if late in free:
                yield edits.move(plan, late, early)
            if early in free:
                yield edits.move(plan, early, late)


def likeliest_first(
    tried: Iterable[tuple[int, Spend]],
    weight: Mapping[int, float],
    kind: Callable[[int, Spend], Hashable],
    gain: Callable[[int, Spend], float],
) -> Iterator[tuple[int, Spend]]:
    """In case the work runs out. `gain` is asked of each trial once it has been given.

    A trial is expected to add to its step's weight the share that others of its `kind` have added
    to theirs. That falls with each try, since few uses can be made at more than one step.
    """
    waiting = defaultdict(list)
    for place, spend in sorted(tried, key=lambda each: -weight[each[0]]):
        waiting[kind(place, spend)].append((place, spend))
    shares: dict[Hashable, list[float]] = {rule: [] for rule in waiting}

    def promise(rule: Hashable) -> float:
        seen, next_weight = shares[rule], max(weight[waiting[rule][0][0]], 0) + TIE
        return next_weight * ((max(seen) + _LEAST_SHARE) / len(seen) if seen else _FIRST_SHARE)

    while waiting:
        rule = max(waiting, key=promise)
        place, spend = waiting[rule].pop(0)
        if not waiting[rule]:
            del waiting[rule]
        yield place, spend
        shares[rule].append(max(0, gain(place, spend)) / (max(weight[place], 0) + TIE))
