"""What a plan spends, what one more use would be worth, and the best uses for either player."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.battle.uses import timing
from engine.battle.uses.objections import objections, target_objections
from engine.battle.uses.prices import may_repeat, price, shortfalls
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from engine.plan import edits
from engine.plan.candidates import is_charge, trials
from engine.plan.planner import Planner, Progress, unwatched
from engine.plan.spread import Toll
from engine.plan.turn import Events, Turn
from models.base import InputError
from models.battle.battle import Use
from models.battle.moment import PHASES
from models.battle.plan import Plan, Spend

# A gain smaller than this is rounding.
NOTHING = 1e-10


class Price(NamedTuple):
    """What one more spend adds to a plan."""

    place: int
    spend: Spend
    cost: dict[str, int]
    # In the terms of the plan's goal.
    gain: float
    # To the chance of destroying that step's target, and to the points of damage in all.
    destroyed: float
    points: float


class Bill(NamedTuple):
    # For each spend: what it costs, and the rules that it breaks.
    costs: dict[Spend, dict[str, int]]
    objections: dict[Spend, tuple[str, ...]]

    def total(self, side: int) -> dict[str, int]:
        own = (Counter(cost) for spend, cost in self.costs.items() if spend.ref.side == side)
        return dict(sum(own, Counter[str]()))


def bill(planner: Planner, plan: Plan) -> Bill:
    """Makes every spend in turn on a scratch battle, so each meets the limits that others use."""
    turn = planner.turn
    steps = [step for step in plan.steps if step.uses and planner.is_pending(step)]
    spends = [spend for step in steps for spend in step.uses]
    if not spends:
        return Bill({}, {})
    charging = dict.fromkeys(step.attacker for step in steps if is_charge(planner, plan, step))
    last = max((spend.phase for spend in spends), key=PHASES.index)
    events = turn.events(plan.choices, spends, charging, last)
    fights = {s.ability: (s.attacker, s.target) for s in reversed(steps) if s.attack == "melee"}
    found = Bill({}, {})
    for index, event in enumerate(events):
        if isinstance(event, Spend) and index >= len(plan.choices):
            rules = turn.at(events[:index]).rules
            found.costs[event], reasons = _judged(rules, turn.use(event), fights.get(event))
            if reasons:
                found.objections[event] = reasons
    return found


@cached_per_battle
def _judged(
    rules: InForce, use: Use, fight: tuple[str, str] | None
) -> tuple[dict[str, int], tuple[str, ...]]:
    """Its price and the rules that it breaks. An ability in a `fight` is beside its target."""
    return price(rules, use), tuple(objections(rules.fighting(*fight) if fight else rules, use))


def is_allowed(planner: Planner, plan: Plan, before: Plan) -> bool:
    """Whether it breaks no rule that `before` did not."""
    broken = bill(planner, plan).objections
    return not broken or broken.keys() <= bill(planner, before).objections.keys()


def prices(planner: Planner, plan: Plan, progress: Progress = unwatched) -> list[Price]:
    """Every use that the plan can still afford, best first."""
    before = planner.tolls(plan)
    merit, found = planner.score(plan), []
    tried = list(trials(planner, plan, plan.side))
    for done, (place, spend) in enumerate(tried):
        progress(done, len(tried))
        changed, target = edits.spend_on(plan, place, spend), plan.steps[place].target
        if _cannot_follow(planner.turn, plan, spend) or not is_allowed(planner, changed, plan):
            continue
        try:
            after = planner.tolls(changed)
        except InputError:
            # With this rule added, the attack is too large to work out.
            continue
        found.append(
            Price(
                place,
                spend,
                bill(planner, changed).costs[spend],
                planner.score(changed) - merit,
                after[target].destroyed - before[target].destroyed,
                _points(after.values()) - _points(before.values()),
            )
        )
    return sorted(found, key=lambda price: -price.gain)


def best_spending(
    planner: Planner,
    plan: Plan,
    tried: Iterable[tuple[int, Spend]],
    score: Callable[[Plan], float],
    stop: Callable[[], bool] = lambda: False,
) -> Plan:
    """The plan with those of the uses added that raise `score` most within the limits.

    It takes the best use that still fits until none does, and does so again leaving out each one
    that it took: one dear use can shut out two cheap ones, or a better use on the same unit.
    """
    start, gains = score(plan), {}
    for place, spend in tried:
        if stop():
            break
        if (gain := score(edits.spend_on(plan, place, spend)) - start) > NOTHING:
            gains[place, spend] = gain
    ranked = sorted(gains, key=lambda each: -gains[each])
    turn = planner.turn

    def fill(without: tuple[int, Spend] | None) -> tuple[float, Plan, list[tuple[int, Spend]]]:
        best, current, taken = start, plan, []
        for place, spend in ranked:
            if (place, spend) == without or _cannot_follow(turn, current, spend):
                continue
            changed = edits.spend_on(current, place, spend)
            if is_allowed(planner, changed, plan) and (new := score(changed)) > best + NOTHING:
                best, current = new, changed
                taken.append((place, spend))
        return best, current, taken

    best, chosen, taken = fill(None)
    for without in taken:
        if stop():
            break
        other, changed, _ = fill(without)
        if other > best + NOTHING:
            best, chosen = other, changed
    return chosen


def defended(planner: Planner, plan: Plan, progress: Progress = unwatched) -> Plan:
    """The plan with the opponent's best affordable answer on its steps, if it is to have one."""
    if not plan.defended:
        return plan

    def harm_spared(changed: Plan) -> float:
        progress(0, 0)
        try:
            return -planner.score(changed)
        except InputError:
            return -float("inf")

    return best_spending(planner, plan, trials(planner, plan, 1 - plan.side), harm_spared)


def _cannot_follow(turn: Turn, plan: Plan, spend: Spend) -> bool:
    """A quick no for most of what `bill` would refuse, from one battle shared by every use."""
    made = (s for step in plan.steps if not step.done for s in step.spends)
    own = tuple([other for other in made if other.ref.side == spend.ref.side])
    return bool(own) and _is_shut_out(turn.rules, turn, plan.choices, own, spend)


@cached_per_battle
def _is_shut_out(
    _rules: InForce, turn: Turn, choices: Events, made: tuple[Spend, ...], spend: Spend
) -> bool:
    use = turn.use(spend)
    then, end = (turn.at(turn.events(choices, made, (), p)).rules for p in (spend.phase, "fight"))
    return bool(
        (timing.used_up(then, spend.ref) and not may_repeat(then, use))
        or shortfalls(end, spend.ref.side, price(then, use))
        or any(target_objections(then, spend.ref, unit_id) for unit_id in spend.targets)
    )


def _points(tolls: Iterable[Toll]) -> float:
    return sum(toll.value for toll in tolls)
