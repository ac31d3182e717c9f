"""Works out plans for one side of one battle state, keeping what they have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

from engine.battle.now.suggestions import AttackOnShow, mortals_on
from engine.effects.stats import ChargeRoll, charge_roll
from engine.plan.assault import Assault
from engine.plan.scratch import rules_with
from engine.plan.spread import Spread, Toll, toll, untouched, wounds_of
from engine.plan.turn import Events, Turn
from engine.plan.weapons import Shares, armed_with, share_of
from models.attack.odds import Decisions
from models.attack.scenario import Situation
from models.battle.battle import Battle
from models.battle.plan import PHASE_OF, Plan, PlanStep, Spend
from models.rules.condition import Attack
from models.rules.states import CHARGED

# Hears the work done and the work in all. It may raise, to stop the work.
Progress = Callable[[int, int], object]
_MOST_KEPT = 5000
_NO_SITUATION = Situation()


def unwatched(_done: int, _total: int) -> None:
    return


class Link(NamedTuple):
    """All that one step's attack depends on, but for the state of its target."""

    attacker: str
    target: str
    attack: Attack
    charge: int
    situation: Situation
    decisions: Decisions
    weapons: Shares | None
    choices: Events
    # Those in force for it, and those of them that are made at this very step.
    spends: tuple[Spend, ...]
    own: tuple[Spend, ...]


Chain = tuple[Link, ...]


class Result(NamedTuple):
    """A target after a chain of attacks."""

    spread: Spread
    toll: Toll
    # Of the last attack.
    overkill: float = 0.0


class Planner:
    """Two threads may share one: at worst, both work out the same thing."""

    def __init__(self, battle: Battle, side: int) -> None:
        self.turn = Turn(battle, side)
        self.side = side
        self.units = self.turn.rules.battle.units
        self._assaults: dict[Link, Assault] = {}
        self._results: dict[Chain, Result] = {}

    def is_pending(self, step: PlanStep) -> bool:
        units = self.units
        return not (step.done or units[step.attacker].destroyed or units[step.target].destroyed)

    def links(self, plan: Plan) -> Iterator[tuple[int, Link]]:
        """For each step that is still to be played, with its place in the plan."""
        turn = self.turn
        lasting: list[Spend] = []
        split = any(step.weapons for step in plan.steps)
        for place, step in enumerate(plan.steps):
            if not self.is_pending(step):
                continue
            pair, reach = (step.attacker, step.target), plan.reach_of(step.attacker, step.target)
            own = tuple([spend for spend in step.spends if not turn.follows_attack(spend)])
            earlier = [spend for spend in lasting if turn.bears_on(spend, *pair)]
            ranged = step.attack == "ranged"
            link = Link(
                *pair,
                step.attack,
                0 if ranged or CHARGED in self.units[step.attacker].states else reach.charge,
                reach.situation if ranged else _NO_SITUATION,
                step.decisions,
                share_of(turn.rules, plan.steps, step) if split else None,
                plan.choices,
                (*earlier, *own),
                own,
            )
            yield place, link
            lasting += [spend for spend in step.spends if not turn.is_brief(spend)]

    def chains(self, plan: Plan) -> dict[str, Chain]:
        chains: dict[str, Chain] = {}
        for _, link in self.links(plan):
            chains[link.target] = (*chains.get(link.target, ()), link)
        return chains

    def assault(self, link: Link) -> Assault:
        if (assault := self._assaults.get(link)) is None:
            if len(self._assaults) > _MOST_KEPT:
                self._assaults = {}
            assault = self._assaults[link] = self._prepare(link)
        return assault

    def result(self, target: str, chain: Chain) -> Result:
        unit = self.units[target]
        if not chain:
            return Result(untouched(unit), Toll())
        if (result := self._results.get(chain)) is None:
            spread, overkill = self.assault(chain[-1])(self.result(target, chain[:-1]).spread)
            if len(self._results) > _MOST_KEPT:
                self._results = {}
            result = self._results[chain] = Result(spread, toll(unit, spread), overkill)
        return result

    def tolls(self, plan: Plan) -> dict[str, Toll]:
        return {t: self.result(t, chain).toll for t, chain in self.chains(plan).items()}

    def score(self, plan: Plan) -> float:
        return self.merit(plan.goal, self.tolls(plan))

    def merit(self, goal: Sequence[str], tolls: Mapping[str, Toll]) -> float:
        """The points removed, or the chance to destroy all of `goal`.

        Wounds break ties, so that a unit that can kill nothing still does what it can.
        """
        points = sum([each.points + 1e-6 * each.wounds for each in tolls.values()])
        wanted = goal and [unit_id for unit_id in goal if not self.units[unit_id].destroyed]
        if not wanted:
            return points
        aimed = [(tolls.get(unit_id, Toll()), self.units[unit_id]) for unit_id in wanted]
        worn = sum([each.wounds / sum(wounds_of(unit)) for each, unit in aimed])
        return prod([each.destroyed for each, _ in aimed]) + 1e-6 * worn + 1e-11 * points

    def events(self, link: Link) -> Events:
        charging = [link.attacker] * bool(link.charge)
        return self.turn.events(link.choices, link.spends, charging, PHASE_OF[link.attack])

    def charge_roll(self, link: Link) -> ChargeRoll:
        events = self.turn.events(link.choices, link.spends, [link.attacker], "charge")
        return charge_roll(self.turn.at(events).rules, link.attacker)

    def _prepare(self, link: Link) -> Assault:
        turn = self.turn
        rules = turn.at(self.events(link)).rules
        unmade = (turn.use(spend) for spend in link.own if not turn.is_made(spend))
        mortals = tuple(each for use in unmade for each in mortals_on(rules, use, link.target))
        if link.weapons is not None:
            rules = rules_with(rules, armed_with(rules.battle.units[link.attacker], link.weapons))
        chance = self.charge_roll(link).chance(link.charge) if link.charge else 1.0
        shown = AttackOnShow(
            link.attacker, link.target, link.attack, link.situation, link.decisions
        )
        return Assault(rules, shown, mortals, chance)
