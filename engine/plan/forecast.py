"""A plan worked out step by step, with all that the figures rest on."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.attack.mortal_wounds import hazard_rolls
from engine.plan.grid import NO_DISTANCE, is_unmeasured, needs_distance, obstacle
from engine.plan.planner import Chain, Link, Planner, Progress, unwatched
from engine.plan.spending import Bill, bill, defended
from engine.plan.spread import Toll, odds_of
from engine.plan.turn import have_attacked
from engine.plan.victory import Victory
from engine.plan.weapons import Shares
from models.attack.odds import Decision, Odds
from models.battle.actions import SetState
from models.battle.plan import PHASE_OF, Plan, PlanStep


class StepForecast(NamedTuple):
    # This step and the earlier ones on the same target.
    chain: Chain
    # The target's losses since the plan began, before this step and after it.
    before: Toll
    after: Toll
    odds: Odds
    overkill: float
    # The chance that the charge is made; 1 with no charge.
    arrives: float
    weapons: Shares | None
    decisions: tuple[Decision, ...]
    # Rules that the step breaks, and then what its figures leave out or take for granted.
    warnings: tuple[str, ...]
    assumed: tuple[str, ...]
    # Nobody has said how far away its target is.
    unmeasured: bool
    # The name of the rule, for a step that is an ability.
    ability: str


class Forecast(NamedTuple):
    # With the opponent's defence on its steps.
    plan: Plan
    # By place in the plan. A step that is done, or that has lost a unit, has none.
    steps: dict[int, StepForecast]
    tolls: dict[str, Toll]
    bill: Bill
    # The chance to meet the goal, for one that is met or not.
    goal: float | None
    victory: Victory

    @property
    def value(self) -> float:
        return sum(toll.value for toll in self.tolls.values())

    @property
    def points(self) -> float:
        return sum(toll.points for toll in self.tolls.values())


def forecast(planner: Planner, plan: Plan, progress: Progress = unwatched) -> Forecast:
    plan = defended(planner, plan, progress)
    spent = bill(planner, plan)
    chains: dict[str, Chain] = {}
    steps = {}
    for place, link in planner.links(plan):
        progress(place, len(plan.steps))
        step, earlier = plan.steps[place], chains.get(link.target, ())
        chain = chains[link.target] = (*earlier, link)
        result, assault = planner.result(link.target, chain), planner.assault(link)
        steps[place] = StepForecast(
            chain=chain,
            before=planner.result(link.target, earlier).toll,
            after=result.toll,
            odds=odds_of(planner.units[link.target], result.spread),
            overkill=result.overkill,
            arrives=assault.chance,
            weapons=link.weapons,
            decisions=assault.first.decisions,
            warnings=tuple(_warnings(planner, plan, step, link, spent)),
            assumed=tuple(_assumed(planner, step, link)),
            unmeasured=is_unmeasured(planner, plan, step),
            ability=planner.turn.title(step.ability) if step.ability else "",
        )
    results = planner.results(plan)
    tolls = {target: result.toll for target, result in results.items()}
    chance = planner.goal(plan).chance(results)
    return Forecast(plan, steps, tolls, spent, chance, planner.stakes.victory(results))


def _warnings(
    planner: Planner, plan: Plan, step: PlanStep, link: Link, spent: Bill
) -> Iterator[str]:
    turn, attacker = planner.turn, planner.units[step.attacker]
    if turn.is_over(PHASE_OF[step.attack]):
        yield f"The {PHASE_OF[step.attack].capitalize()} phase is over."
    if link.weapons is None and attacker.id in have_attacked(turn.battle, turn.side, step.attack):
        yield f"{attacker.name} has already attacked in this phase."
    if needs_distance(planner, plan, step):
        yield f"{NO_DISTANCE}, so it is counted as if it were there."
    reason = obstacle(planner, plan, step.attacker, step.target, step.attack)
    if reason and not (step.ability and step.attack == "ranged"):
        yield reason.removesuffix(".") + "."
    elif not planner.assault(link).first.armed:
        yield "It has no weapon that it can use here."
    if attacker.location != "battlefield":
        move = "arrive" if attacker.location == "reserves" else "disembark"
        yield f"{attacker.name} has to {move} first."
    events = planner.events(link)
    for index, event in enumerate(events):
        if isinstance(event, SetState):
            yield from (f"{warning}." for warning in turn.at(events[: index + 1]).warnings)
    for spend in step.uses:
        yield from (f"{turn.title(spend)}: {why}." for why in spent.objections.get(spend, ()))


def _assumed(planner: Planner, step: PlanStep, link: Link) -> Iterator[str]:
    turn, attack = planner.turn, planner.assault(link).first.attack
    if attack.setting.not_counted:
        yield f"Not counted: {', '.join(attack.setting.not_counted)}."
    yield from (f"{line}." for line in attack.left_out if not step.ability)
    if hazard_rolls(attack.pools):
        yield "Its own losses to Hazardous are not taken from its later attacks."
    if any(kind in ("negate", "fragile") for kind, _, _ in attack.states.tokens):
        yield "A defence that works once is taken to be unspent as the plan begins."
    if link.weapons:
        yield "See that no model uses two melee weapons, or both pistols and guns."
    if link.attack == "melee":
        yield "It fights before the enemy strikes it."
    for spend in filter(turn.awaits_roll, link.spends):
        yield f"{turn.title(spend)}: each result of its roll is weighed by its chance."
    for spend in step.spends:
        if turn.follows_attack(spend):
            yield f"{turn.title(spend)} is taken to land, and to serve later steps only."
    if any(part.points is None for part in planner.units[link.target].parts):
        yield "The target's points are unknown, and count as 0."
