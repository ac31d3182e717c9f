"""The changes that a player makes to a plan. Each returns a new one."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.battle.units.engagement import MOST_INCHES
from engine.effects.distance import pair
from models.base import InputError
from models.battle.battle import Battle, Measured
from models.battle.plan import Aim, Plan, PlanStep, Reach, Spend
from models.rules.condition import Attack


def with_steps(plan: Plan, steps: Iterable[PlanStep]) -> Plan:
    return replace(plan, steps=tuple(sorted(steps, key=lambda step: step.attack == "melee")))


def change_step(plan: Plan, place: int, **fields: Any) -> Plan:
    steps = list(plan.steps)
    steps[place] = replace(steps[place], **fields)
    return replace(plan, steps=tuple(steps))


def retargeted(step: PlanStep, target: str) -> PlanStep:
    """It keeps the spending that did not name its old target."""
    if target == step.target:
        return step
    kept = tuple(s for s in step.spends if step.target not in (*s.targets, *s.enemies))
    ability = step.ability and replace(step.ability, enemies=(target,))
    return replace(step, target=target, spends=kept, ability=ability)


def place_of(plan: Plan, like: PlanStep) -> int | None:
    """That of the step with the same ability, or else the same weapons but for any split off."""
    for place, step in enumerate(plan.steps):
        if step.slot == like.slot and not step.weapons:
            return place
    return None


def add(plan: Plan, step: PlanStep) -> Plan:
    """A unit attacks once in a phase, so one that is already in the plan changes its target."""
    steps = list(plan.steps)
    if (place := place_of(plan, step)) is None:
        steps.append(step)
    else:
        steps[place] = step if steps[place].done else retargeted(steps[place], step.target)
    return with_steps(plan, steps)


def queue(plan: Plan, attacker: str, target: str, attack: Attack) -> Plan:
    return add(plan, PlanStep(attacker=attacker, target=target, attack=attack))


def split(plan: Plan, place: int, weapon: str, count: int, target: str) -> Plan:
    """Sends some of a unit's weapons at another target, straight after the rest."""
    steps, source = list(plan.steps), plan.steps[place]
    for index, step in enumerate(steps):
        same = (step.attacker, step.attack, step.target) == (source.attacker, source.attack, target)
        if same and step.weapons and not step.done:
            shares = Counter(dict(step.weapons)) + Counter({weapon: count})
            return change_step(plan, index, weapons=tuple(shares.items()))
    part = PlanStep(
        attacker=source.attacker, target=target, attack=source.attack, weapons=((weapon, count),)
    )
    steps.insert(place + 1, part)
    return with_steps(plan, steps)


def remove(plan: Plan, place: int) -> Plan:
    return with_steps(plan, (*plan.steps[:place], *plan.steps[place + 1 :]))


def move(plan: Plan, place: int, to: int) -> Plan:
    steps = list(plan.steps)
    steps.insert(max(0, to), steps.pop(place))
    return with_steps(plan, steps)


def spend_on(plan: Plan, place: int, spend: Spend) -> Plan:
    return change_step(plan, place, spends=(*plan.steps[place].spends, spend))


def take_back(plan: Plan, place: int, spend: Spend) -> Plan:
    return change_step(plan, place, spends=tuple(s for s in plan.steps[place].spends if s != spend))


def mark(plan: Plan, attacker: str, target: str, **fields: Any) -> Plan:
    old = plan.reach_of(attacker, target)
    new = replace(old, **fields)
    marked = new != Reach(attacker=attacker, target=target)
    return replace(plan, reach=(*(reach for reach in plan.reach if reach != old), *[new] * marked))


def measure(plan: Plan, one: str, other: str, inches: float | None) -> Plan:
    """None forgets the distance. Either way, a charge that was marked for the two goes."""
    if inches is not None and not 0 <= inches <= MOST_INCHES:
        raise InputError(f'A distance can be from 0" to {MOST_INCHES}", not {inches:g}"')
    both = pair(one, other)
    rest = [each for each in plan.distances if each.units != both]
    given = [] if inches is None else [Measured(both, inches)]
    return replace(mark(plan, one, other, charge=0), distances=(*rest, *given))


def set_reach(
    plan: Plan, pairs: Iterable[tuple[str, str]], attacks: Iterable[Attack], within: bool
) -> Plan:
    changed = set(attacks)
    for both in pairs:
        out = set(plan.reach_of(*both).out_of_reach)
        plan = mark(
            plan, *both, out_of_reach=tuple(sorted(out - changed if within else out | changed))
        )
    return plan


def fitted(plan: Plan, battle: Battle) -> Plan:
    """Without whatever names a unit or a rule that this battle lacks."""

    def known(*unit_ids: str) -> bool:
        return all(unit_id in battle.units for unit_id in unit_ids if unit_id)

    def usable(spends: tuple[Spend, ...]) -> tuple[Spend, ...]:
        return tuple(
            spend
            for spend in spends
            if (rule := battle.rules.get(spend.ref.rule))
            and 0 <= spend.ref.clause < len(rule.clauses)
            and known(spend.ref.unit, *spend.targets, *spend.enemies)
        )

    return replace(
        plan,
        steps=tuple(
            replace(step, spends=usable(step.spends))
            for step in plan.steps
            if known(step.attacker, step.target) and (not step.ability or usable((step.ability,)))
        ),
        reach=tuple(reach for reach in plan.reach if known(reach.attacker, reach.target)),
        choices=usable(plan.choices),
        goal=tuple(filter(known, plan.goal)),
        aim=plan.aim if plan.aim.kind != "character" or plan.aim.name in battle.units else Aim(),
        distances=tuple(each for each in plan.distances if known(*each.units)),
    )
