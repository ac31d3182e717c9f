"""What a search may change in a plan."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, zip_longest

from engine.plan import edits
from engine.plan.weapons import fellows
from models.battle.plan import Plan, PlanStep, Spend
from models.rules.condition import Attack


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


def in_turn(
    tried: Iterable[tuple[int, Spend]], weight: dict[int, float]
) -> list[tuple[int, Spend]]:
    """Each rule gets a trial in turn, weightiest step first, in case the work runs out."""
    by_rule = defaultdict(list)
    for place, spend in sorted(tried, key=lambda each: -weight[each[0]]):
        by_rule[spend.ref, spend.phase].append((place, spend))
    return [each for some in zip_longest(*by_rule.values()) for each in some if each]
