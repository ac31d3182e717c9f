"""Every unit of one army against every unit of the other, each as if it attacked alone."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.attack.ranges import lines_of_fire
from engine.effects.attack.sighting import fires_indirectly, without_sight
from engine.effects.attack.targeting import shooting_bars, target_bars
from engine.effects.attack.weapons import weapon_names
from engine.plan.assault import Assault
from engine.plan.candidates import abilities
from engine.plan.planner import Chain, Planner, Progress, unwatched
from engine.plan.reach import OUT_OF_REACH, gun_range, inches_between, is_measured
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
    # Nobody has said how far apart the two are, so its figures are for a unit that gets there.
    unmeasured: bool = False


class Grid(NamedTuple):
    attackers: tuple[Unit, ...]
    targets: tuple[Unit, ...]
    cells: dict[tuple[str, str], Cell]


NO_DISTANCE = "No distance is given"
NO_ODDS = "No odds"


def living(planner: Planner, side: int) -> tuple[Unit, ...]:
    return tuple(unit for unit in planner.turn.rules.battle.army(side) if not unit.destroyed)


def obstacle(planner: Planner, plan: Plan, attacker: str, target: str, attack: Attack) -> str:
    """Why the unit's weapons of that kind cannot be used on the target, or ""."""
    rules = planner.turn.rules
    if reason := _barred(planner, plan, attacker, target, attack):
        return reason
    if not weapon_names(rules, attacker, attack):
        return f"No {attack} weapons"
    reasons = shooting_bars(rules, attacker, target) if attack == "ranged" else []
    return " ".join((*reasons, *target_bars(rules, attacker, target, attack)))


def _barred(planner: Planner, plan: Plan, attacker: str, target: str, attack: Attack) -> str:
    """What stops its abilities as well."""
    if attack in planner.reach_of(plan, attacker, target).out_of_reach:
        return OUT_OF_REACH
    if planner.units[target].location != "battlefield":
        return "The target is not on the battlefield"
    return planner.way(plan, attacker, target).why_not if attack == "melee" else ""


def is_unmeasured(planner: Planner, plan: Plan, step: PlanStep) -> bool:
    if step.attack == "melee":
        return not planner.way(plan, step.attacker, step.target).known
    return not is_measured(planner.turn.rules, step.attacker, step.target)


def needs_distance(planner: Planner, plan: Plan, step: PlanStep) -> bool:
    """Only shooting can be planned without one, by a unit on a table that has no board."""
    elsewhere = planner.turn.battle.board or planner.units[step.attacker].location == "reserves"
    return bool(step.attack == "melee" or elsewhere) and is_unmeasured(planner, plan, step)


def possible(
    planner: Planner,
    plan: Plan,
    attacker: str,
    target: str,
    attacks: Sequence[Attack],
    weapons_only: bool = False,
) -> tuple[list[PlanStep], str]:
    """The steps that the unit could make against the target, and the reason to give for none."""
    steps: list[PlanStep] = []
    reasons = []
    for attack in attacks:
        if not (weapons_only or _barred(planner, plan, attacker, target, attack)):
            steps += abilities(planner, plan, attacker, target, attack)
        step = PlanStep(attacker=attacker, target=target, attack=attack)
        reason = obstacle(planner, plan, attacker, target, attack) or _short(planner, plan, step)
        steps += [] if reason else [step]
        reasons.append(reason)
    return steps, next((each for each in reasons if each.startswith(OUT_OF_REACH)), reasons[0])


def _short(planner: Planner, plan: Plan, step: PlanStep) -> str:
    """Why no gun gets there, where the distance is known."""
    inches = inches_between(planner.turn.rules, step.attacker, step.target)
    if step.attack == "melee" or inches is None:
        return ""
    too_far = f'nothing reaches {inches:.1f}"'
    # Lines of sight are slow to work out, and need not be for a target that is too far away.
    if inches > gun_range(planner.turn.rules, step.attacker):
        return f"{OUT_OF_REACH}: {too_far}"
    try:
        assault = planner.assault(chain_alone(planner, plan, [step])[0])
        if why := _unseen(assault):
            return f"{OUT_OF_REACH}: {why}"
        strike = assault.first
    except InputError:
        # The cell says why it has no odds.
        return ""
    why = "; ".join(strike.attack.left_out) or too_far
    return "" if strike.armed else f"{OUT_OF_REACH}: {why}"


def _unseen(assault: Assault) -> str:
    """Why no model has a shot, where that is plain without working the attack out."""
    rules, shown = assault.rules, assault.shown
    unit = rules.battle.units[shown.attacker]
    lines = lines_of_fire(rules, unit.id, shown.target, "ranged")
    blind = all(line.unseen for line in lines)
    if not blind or shown.situation.indirect or fires_indirectly(rules, unit.id):
        return ""
    return "; ".join(without_sight(unit, lines))


def chain_alone(planner: Planner, plan: Plan, steps: Sequence[PlanStep]) -> Chain:
    """Steps against one target, with the plan's marks but none of its own steps."""
    return tuple(link for _, link in planner.links(replace(plan, steps=tuple(steps))))


def cell(
    planner: Planner,
    plan: Plan,
    attacker: str,
    target: str,
    attacks: Sequence[Attack],
    weapons_only: bool = False,
) -> Cell:
    steps, reason = possible(planner, plan, attacker, target, attacks, weapons_only)
    if not steps:
        return Cell(None, reason)
    try:
        chain = chain_alone(planner, plan, steps)
        toll = planner.result(target, chain).toll
        settings = (planner.assault(link).first.attack.setting for link in chain)
        left_out = dict.fromkeys(name for setting in settings for name in setting.not_counted)
    except InputError as error:
        return Cell(None, f"{NO_ODDS}: {error}")
    able = tuple(dict.fromkeys(step.attack for step in steps))
    unmeasured = any(is_unmeasured(planner, plan, step) for step in steps)
    return Cell(toll, "", able, tuple(left_out), unmeasured)


def grid(
    planner: Planner,
    plan: Plan,
    attacks: Sequence[Attack],
    progress: Progress = unwatched,
    weapons_only: bool = False,
) -> Grid:
    """With both kinds of attack, a unit shoots and then fights what is left."""
    attackers, targets = living(planner, plan.side), living(planner, 1 - plan.side)
    cells: dict[tuple[str, str], Cell] = {}
    # Target by target, since attacks on one unit share its states.
    for target in targets:
        for attacker in attackers:
            progress(len(cells), len(attackers) * len(targets))
            pair = attacker.id, target.id
            cells[pair] = cell(planner, plan, *pair, attacks, weapons_only)
    return Grid(attackers, targets, cells)
