"""The stratagems and other uses of rules that could change a step of a plan."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from engine.battle.uses.objections import objections
from engine.battle.uses.picks import fits, open_picks
from engine.battle.uses.questions import outcomes_of
from engine.effects.attack.bearing import READ_BY_ATTACKS, may_change_attack
from engine.effects.attack.weapons import profiles_for, ready_weapons
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from engine.plan.planner import Planner
from engine.plan.turn import Events, Turn
from models.attack.modifiers import Modifiers
from models.battle.battle import ClauseRef
from models.battle.moment import PHASES
from models.battle.plan import PHASE_OF, Plan, PlanStep, Spend
from models.dice import parse_dice
from models.rules.bearing import OF_UNITS, Changes, asks, changes, names_in
from models.rules.condition import Attack, Phase
from models.rules.effect import WITHIN_THE_PHASE, Effect
from models.rules.rule import Clause, Pick, required

_MOST_HELPERS = 6


def candidates(planner: Planner, plan: Plan, place: int, side: int) -> Iterator[Spend]:
    """The uses that could change this step, and that its side could make if it made no other."""
    step = plan.steps[place]
    if step.ability and side == plan.side:
        return
    made = [spend for each in plan.steps for spend in each.uses]
    asked = step.attacker, step.target, step.attack, is_charge(planner, plan, step)
    for alike in _uses(planner.turn.rules, planner.turn, plan.choices, side, *asked):
        # Of the units that could make it for this step, the first that is not busy with another.
        busy = {s.targets for s in made if s.ref.rule == alike[0].ref.rule}
        spend = next((each for each in alike if each.targets not in busy), alike[0])
        if not any(each in made for each in alike):
            yield spend


def abilities(
    planner: Planner, plan: Plan, attacker: str, target: str, attack: Attack
) -> Iterator[PlanStep]:
    """A step for each of the unit's own rules that can deal this target damage at no cost."""
    turn = planner.turn
    phases: tuple[Phase, ...] = ("shooting",) if attack == "ranged" else ("charge", "fight")
    seen = set()
    for phase in phases:
        for ref, clause in () if turn.is_over(phase) else _steps_of(turn.rules, turn, phase):
            if ref.unit != attacker or ref in seen:
                continue
            charges = attack == "melee" and planner.way(plan, attacker, target).charge > 0
            rules = _rules_for(turn, plan.choices, ref, phase, attacker, charges)
            targets = _picked(rules, ref, clause.targets, attacker)
            spend = Spend(ref=ref, phase=phase, targets=targets or (), enemies=(target,))
            # A unit that fights is beside its target, however far away it stands now.
            then = rules.fighting(attacker, target) if attack == "melee" else rules
            if targets is not None and not objections(then, turn.use(spend)):
                seen.add(ref)
                yield PlanStep(attacker=attacker, target=target, attack=attack, ability=spend)


@cached_per_battle
def _steps_of(_rules: InForce, turn: Turn, phase: Phase) -> list[tuple[ClauseRef, Clause]]:
    return [each for each in turn.usable(turn.side, phase) if _is_a_step(turn, *each)]


def _is_a_step(turn: Turn, ref: ClauseRef, clause: Clause) -> bool:
    """One that costs something, or that has to be saved for its moment, is priced instead."""
    harms = any(o.mortal_wounds and o.to == "enemy" for o in clause.outcomes)
    rationed = clause.cost or clause.limit == "battle" or clause.shared or clause.army_limit
    in_attacks = all(t.phase in ("shooting", "charge", "fight") for t in clause.timings)
    return bool(harms and ref.unit and in_attacks and not (rationed or turn.rules.options(ref)))


def _rules_for(
    turn: Turn, choices: Events, ref: ClauseRef, phase: Phase, attacker: str, charges: bool
) -> InForce:
    # Some uses in the Charge phase are for a unit that has just charged.
    charged = charges and (phase == "fight" or (phase == "charge" and turn.needs_charge(ref)))
    return turn.at(turn.events(choices, (), [attacker] * charged, phase)).rules


@cached_per_battle
def _uses(
    _rules: InForce,
    turn: Turn,
    choices: Events,
    side: int,
    attacker: str,
    target: str,
    attack: Attack,
    charges: bool,
) -> list[list[Spend]]:
    """Each inner list is one use, by each of the units that could make it."""
    step, mine = PlanStep(attacker=attacker, target=target, attack=attack), side == turn.side
    own, other = (attacker, target) if mine else (target, attacker)
    found = []
    for phase in PHASES[: PHASES.index(PHASE_OF[attack]) + 1]:
        for ref, clause in () if turn.is_over(phase) else turn.usable(side, phase):
            if (ref.unit not in ("", own) and not clause.targets) or (
                mine and _is_a_step(turn, ref, clause)
            ):
                continue
            each_option: list[tuple[str, ...]] = [(o.name,) for o in turn.rules.options(ref)]
            rough = (
                Spend(ref=ref, phase=phase, enemies=(other,) * bool(clause.enemies), options=each)
                for each in each_option or [()]
            )
            if not (useful := [s for s in rough if _could_matter(turn, s, step, charges)]):
                continue
            rules = _rules_for(turn, choices, ref, phase, attacker, charges)
            if (enemies := _picked(rules, ref, clause.enemies, other)) is None:
                continue
            users = [own]
            if mine and clause.targets and enemies and _serves_others(turn, ref):
                users = [*(each for each in rules.ids(side) if each != own), own]
            picked = [_picked(rules, ref, clause.targets, user) for user in users]
            for spend in useful:
                alike = (
                    replace(spend, targets=targets, enemies=enemies)
                    for targets in dict.fromkeys(picked)
                    if targets is not None
                )
                allowed = (each for each in alike if not objections(rules, turn.use(each)))
                if some := list(islice(allowed, _MOST_HELPERS)):
                    found.append(some)
    return found


def _serves_others(turn: Turn, ref: ClauseRef) -> bool:
    """Whether any unit may use it on an enemy, ahead of another unit's attack."""
    return turn.rules.rule(ref).kind == "army rule" and turn.precedes_attacks(ref)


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


def is_charge(planner: Planner, plan: Plan, step: PlanStep) -> bool:
    return step.attack == "melee" and planner.way(plan, step.attacker, step.target).charge > 0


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
    effects = (each for each in turn.effects(spend) if not _is_idle(turn.rules, each, step))
    return any(_bears(effect, clause, spend, step, mine, charges) for effect in effects)


def _is_idle(rules: InForce, effect: Effect, step: PlanStep) -> bool:
    """It only gives states that nothing reads, or re-rolls dice that the unit does not roll."""
    if effect.states and _states_read(rules).isdisjoint(effect.states):
        effect = replace(effect, states=())
    if (modifiers := effect.attacking) and modifiers.reroll_one:
        fixed = _fixed_rolls(rules, step.attacker, step.attack)
        if fixed.issuperset(modifiers.reroll_one) and modifiers == Modifiers(
            reroll_one=modifiers.reroll_one
        ):
            effect = replace(effect, attacking=None)
    return not changes(effect) & (Changes.ATTACKS | Changes.CHARGE | Changes.NAMES)


@cached_per_battle
def _states_read(rules: InForce) -> frozenset[str]:
    parts = (part for rule in rules.battle.rules.values() for part in rule.all_parts)
    conditions = (each.condition for part in parts for each in (part, *part.effects))
    terms = (value for c in conditions for what, _, value in asks(c) if what in OF_UNITS)
    return READ_BY_ATTACKS.union(names_in(terms))


@cached_per_battle
def _fixed_rolls(rules: InForce, unit_id: str, attack: Attack) -> set[str]:
    """Of "attacks" and "damage", those for which none of its weapons rolls a die."""
    unit = rules.battle.units[unit_id]
    weapons = (w for model in set(unit.living) for w in ready_weapons(rules, unit, model))
    profiles = [profile for weapon in weapons for profile in profiles_for(weapon, attack)]
    values = {"attacks": [p.A for p in profiles], "damage": [p.D for p in profiles]}
    return {roll for roll in values if not any(parse_dice(each).count for each in values[roll])}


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
