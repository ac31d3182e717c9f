"""Every unit of one army against every unit of the other, each as if it attacked alone."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.attack.targeting import shooting_bars, target_bars
from engine.effects.attack.weapons import weapon_names
from engine.plan.planner import Chain, Planner, Progress, Result, unwatched
from engine.plan.spread import Toll
from models.base import InputError
from models.battle.plan import Plan, PlanStep
from models.battle.unit import Unit
from models.rules.condition import Attack


class Cell(NamedTuple):
    toll: Toll | None
    # Why it has no figures.
    reason: str = ""
    # The kinds of attack that are counted in it.
    attacks: tuple[Attack, ...] = ()
    # The rules that could change it, and that it leaves out.
    not_counted: tuple[str, ...] = ()


class Grid(NamedTuple):
    attackers: tuple[Unit, ...]
    targets: tuple[Unit, ...]
    cells: dict[tuple[str, str], Cell]


OUT_OF_REACH = "Out of reach"
NO_ODDS = "No odds"


def living(planner: Planner, side: int) -> tuple[Unit, ...]:
    return tuple(unit for unit in planner.turn.rules.battle.army(side) if not unit.destroyed)


def obstacle(planner: Planner, plan: Plan, attacker: str, target: str, attack: Attack) -> str:
    """Why this attack cannot be made, or ""."""
    rules = planner.turn.rules
    if attack in plan.reach_of(attacker, target).out_of_reach:
        return OUT_OF_REACH
    if not weapon_names(rules, attacker, attack):
        return f"No {attack} weapons"
    if planner.units[target].location != "battlefield":
        return "The target is not on the battlefield"
    reasons = shooting_bars(rules, attacker, target) if attack == "ranged" else []
    return " ".join((*reasons, *target_bars(rules, attacker, target, attack)))


def possible(
    planner: Planner, plan: Plan, attacker: str, target: str, attacks: Sequence[Attack]
) -> tuple[tuple[Attack, ...], str]:
    """Those of the attacks that can be made, and the reason to give if none can."""
    reasons = {attack: obstacle(planner, plan, attacker, target, attack) for attack in attacks}
    able = tuple(attack for attack in attacks if not reasons[attack])
    return able, OUT_OF_REACH if OUT_OF_REACH in reasons.values() else reasons[attacks[0]]


def chain_alone(
    planner: Planner, plan: Plan, attacker: str, target: str, attacks: Sequence[Attack]
) -> Chain:
    """One unit's attacks on one target, with the plan's marks but none of its steps."""
    steps = tuple(PlanStep(attacker=attacker, target=target, attack=each) for each in attacks)
    return planner.chains(replace(plan, steps=steps)).get(target, ())


def alone(
    planner: Planner, plan: Plan, attacker: str, target: str, attacks: Sequence[Attack]
) -> Result:
    return planner.result(target, chain_alone(planner, plan, attacker, target, attacks))


def cell(
    planner: Planner, plan: Plan, attacker: str, target: str, attacks: Sequence[Attack]
) -> Cell:
    able, reason = possible(planner, plan, attacker, target, attacks)
    if not able:
        return Cell(None, reason)
    try:
        chain = chain_alone(planner, plan, attacker, target, able)
        toll = planner.result(target, chain).toll
        settings = (planner.assault(link).first.attack.setting for link in chain)
        left_out = dict.fromkeys(name for setting in settings for name in setting.not_counted)
        return Cell(toll, "", able, tuple(left_out))
    except InputError as error:
        return Cell(None, f"{NO_ODDS}: {error}")


def grid(
    planner: Planner, plan: Plan, attacks: Sequence[Attack], progress: Progress = unwatched
) -> Grid:
    """With both kinds of attack, a unit shoots and then fights what is left."""
    attackers, targets = living(planner, plan.side), living(planner, 1 - plan.side)
    cells: dict[tuple[str, str], Cell] = {}
    # Target by target, since attacks on one unit share its states.
    for target in targets:
        for attacker in attackers:
            progress(len(cells), len(attackers) * len(targets))
            cells[attacker.id, target.id] = cell(planner, plan, attacker.id, target.id, attacks)
    return Grid(attackers, targets, cells)
