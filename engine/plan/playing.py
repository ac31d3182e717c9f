"""Playing a step out: the actions that make it happen in a battle, with or without our dice."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.attack import resolve
from engine.battle.reducer import reduce
from engine.battle.uses.rolls import result_label
from engine.plan.assault import Assault
from engine.plan.planner import Link, Planner
from engine.plan.spread import Wounds, untouched, wounds_of
from engine.plan.turn import action_of
from models.battle.actions import Action, Casualties, Credit, GoTo, SetWounds
from models.battle.plan import Plan
from models.phrases import counted


class Rolled(NamedTuple):
    actions: tuple[Action, ...]
    summary: str
    # False after a failed charge.
    made: bool = True


def link_of(planner: Planner, plan: Plan, place: int) -> Link:
    """The step as if it came next, with its own spending and no other step's."""
    steps = (s if n == place else replace(s, done=True) for n, s in enumerate(plan.steps))
    return next(planner.links(replace(plan, steps=tuple(steps))))[1]


def lead_up(planner: Planner, link: Link, charge_made: bool = True) -> Iterator[Action]:
    """From the battle as it is to just before the attack, or to just after a failed charge."""
    turn = planner.turn
    if turn.battle.active != planner.side:
        yield GoTo(turn.start)
    events = planner.events(link)
    if not charge_made:
        spends = [spend for spend in link.spends if not turn.needs_charge(spend.ref)]
        events = turn.events(link.choices, spends, (), "charge")
    yield from map(action_of, events)


def credit_of(link: Link) -> Credit:
    """An ability is no attack, so its unit may still make one."""
    return Credit(link.attacker, None if link.weapons == () else link.attack)


def afterwards(planner: Planner, plan: Plan, place: int) -> Iterator[Action]:
    turn = planner.turn
    late = (s for s in plan.steps[place].spends if turn.follows_attack(s) and not turn.is_made(s))
    yield from map(action_of, late)


def roll_step(planner: Planner, link: Link, dice: random.Random) -> Rolled:
    words = ""
    for spend in filter(planner.turn.awaits_roll, link.spends):
        chances, results = zip(*planner.rolls(link, spend), strict=True)
        result = dice.choices(results, chances)[0]
        link = link.with_roll(spend, result)
        label = result_label(planner.turn.rules, planner.turn.use(result))
        words += f"{planner.turn.title(spend)}: {label}. "
    if link.charge:
        modifier, reroll, _, die = planner.charge_roll(link)
        rolls = [(die or dice.randint(1, 6)) + dice.randint(1, 6) + modifier]
        if reroll and rolls[0] < link.charge:
            rolls.append((die or dice.randint(1, 6)) + dice.randint(1, 6) + modifier)
        words += f"Charge roll {' then '.join(map(str, rolls))}, needing {link.charge}"
        if rolls[-1] < link.charge:
            actions = tuple(lead_up(planner, link, charge_made=False))
            return Rolled(actions, f"{words}: it fails.", made=False)
        words += ". "
    rolled = roll_attack(planner.assault(link), dice, credit_of(link))
    return Rolled((*lead_up(planner, link), *rolled.actions), words + rolled.summary)


def roll_attack(assault: Assault, dice: random.Random, credit: Credit | None = None) -> Rolled:
    """One result drawn from the exact odds, which is the same as rolling every die."""
    target, shown = assault.target, assault.shown
    spread = assault.made(untouched(target)).spread
    wounds = dice.choices(list(spread), list(spread.values()))[0].wounds
    actions = list(_entries(assault, wounds, credit or Credit(shown.attacker, shown.attack)))
    lost = sum(wounds_of(target)) - sum(wounds)
    slain = wounds.count(0) - wounds_of(target).count(0)
    fate = f", {counted(slain, 'models')} slain" * bool(slain) if any(wounds) else ": destroyed"
    summary = f"{target.name} lost {counted(lost, 'wounds')}{fate}."
    risks = (resolve(a.first.scenario).attacker for a in (assault.opening, assault) if a)
    if hurt := sum(dice.choices(range(len(own.damage)), own.damage)[0] for own in risks if own):
        actions.append(Casualties(shown.attacker, hurt, "lost"))
        summary += f" The attacker lost {counted(hurt, 'wounds')}."
    return Rolled(tuple(actions), summary)


def _entries(assault: Assault, wounds: Wounds, credit: Credit) -> Iterator[Action]:
    """One entry where the usual order gives this result; after Precision, one for each model."""
    target, before = assault.target, wounds_of(assault.target)
    whole = Casualties(target.id, sum(before) - sum(wounds), "lost", credit)
    if wounds_of(reduce(assault.rules.battle, whole).battle.units[target.id]) == wounds:
        yield whole
        return
    # This ends whatever lasted for one unit's attacks.
    yield replace(whole, amount=0)
    for index, (was, left) in enumerate(zip(before, wounds, strict=True)):
        if left != was:
            yield SetWounds(target.id, index, left, credit)
