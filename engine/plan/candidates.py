"""The stratagems and other uses of rules that could change a step of a plan."""

from collections.abc import Iterable, Iterator

from engine.battle.uses.objections import objections
from engine.battle.uses.picks import fits, open_picks
from engine.battle.uses.questions import outcomes_of
from engine.effects.attack.bearing import may_change_attack
from engine.effects.in_force import InForce
from engine.plan.planner import Planner
from engine.plan.turn import Turn
from models.battle.battle import ClauseRef
from models.battle.moment import PHASES
from models.battle.plan import PHASE_OF, Plan, PlanStep, Spend
from models.rules.bearing import Changes, changes
from models.rules.condition import Phase
from models.rules.effect import WITHIN_THE_PHASE, Effect
from models.rules.rule import Clause, Pick, required


def candidates(planner: Planner, plan: Plan, place: int, side: int) -> Iterator[Spend]:
    """The uses that could change this step, and that its side could make if it made no other."""
    turn, step = planner.turn, plan.steps[place]
    mine = side == plan.side
    own, other = (step.attacker, step.target) if mine else (step.target, step.attacker)
    charges = is_charge(plan, step)
    for phase in PHASES[: PHASES.index(PHASE_OF[step.attack]) + 1]:
        if turn.is_over(phase):
            continue
        for ref, clause in turn.usable(side, phase):
            if ref.unit not in ("", own) and not clause.targets:
                continue
            # Some uses in the Charge phase are for a unit that has just charged.
            charged = charges and (
                phase == "fight" or (phase == "charge" and turn.needs_charge(ref))
            )
            rules = turn.at(turn.events(plan.choices, (), [step.attacker] * charged, phase)).rules
            targets = _picked(rules, ref, clause.targets, own)
            enemies = _picked(rules, ref, clause.enemies, other)
            if targets is None or enemies is None:
                continue
            each_option: list[tuple[str, ...]] = [(o.name,) for o in rules.options(ref)]
            for options in each_option or [()]:
                spend = Spend(
                    ref=ref, phase=phase, targets=targets, enemies=enemies, options=options
                )
                if (
                    _could_matter(turn, spend, step, charges)
                    and all(spend not in each.spends for each in plan.steps)
                    and not objections(rules, turn.use(spend))
                ):
                    yield spend


def trials(
    planner: Planner, plan: Plan, side: int, places: Iterable[int] | None = None
) -> Iterator[tuple[int, Spend]]:
    """A use that lasts is tried at the first step that it could serve, as later is no better."""
    seen: set[Spend] = set()
    for place in range(len(plan.steps)) if places is None else places:
        if planner.is_pending(plan.steps[place]):
            for spend in candidates(planner, plan, place, side):
                if spend not in seen or planner.turn.is_brief(spend):
                    seen.add(spend)
                    yield place, spend


def is_charge(plan: Plan, step: PlanStep) -> bool:
    return step.attack == "melee" and plan.reach_of(step.attacker, step.target).charge > 0


def _picked(
    rules: InForce, ref: ClauseRef, picks: tuple[Pick, ...], unit_id: str
) -> tuple[str, ...] | None:
    """None if the clause must pick a unit and cannot pick this one."""
    if any(fits(rules, pick, unit_id) for pick in open_picks(rules, ref, picks)):
        return (unit_id,)
    return None if required(picks) else ()


def _could_matter(turn: Turn, spend: Spend, step: PlanStep, charges: bool) -> bool:
    mine, clause = spend.ref.side == turn.side, turn.clause(spend)
    now: list[Phase] = [PHASE_OF[step.attack]]
    if charges:
        now.append("charge")
    if mine and spend.phase in now and spend.enemies:
        outcomes = outcomes_of(turn.rules, turn.use(spend))
        if any(outcome.mortal_wounds and outcome.to == "enemy" for outcome in outcomes):
            return True
    return any(_bears(effect, clause, spend, step, mine, charges) for effect in turn.effects(spend))


def _bears(
    effect: Effect, clause: Clause, spend: Spend, step: PlanStep, mine: bool, charges: bool
) -> bool:
    lasts = (effect.until or clause.until) not in WITHIN_THE_PHASE
    on_attacker = mine != (effect.to in ("enemy", "enemies"))
    helps_charge = on_attacker and changes(effect) & (Changes.CHARGE | Changes.NAMES)
    if charges and helps_charge and (lasts or spend.phase == "charge"):
        return True
    return (lasts or spend.phase == PHASE_OF[step.attack]) and may_change_attack(
        effect, "attacking" if on_attacker else "defending", step.attack
    )
