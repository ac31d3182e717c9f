"""Works out plans for one side of one battle state, keeping what they have in common."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cached_property
from typing import NamedTuple

from engine.battle.now.suggestions import AttackOnShow, mortals_on
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from engine.effects.stats import ChargeRoll, charge_roll
from engine.plan.assault import Assault
from engine.plan.goals import Goal, goal_of
from engine.plan.reach import Way, way_to_fight
from engine.plan.scratch import rules_with
from engine.plan.spread import Result, Scales, Spread, Toll, Wounds, mixture, untouched, worn_down
from engine.plan.turn import Events, Turn
from engine.plan.victory import Stakes
from engine.plan.weapons import Shares, armed_with, share_of
from engine.plan.work import work_of
from models.attack.odds import Decisions
from models.attack.scenario import Situation
from models.battle.battle import Battle, Measured
from models.battle.plan import PHASE_OF, Plan, PlanStep, Reach, Spend
from models.rules.condition import Attack
from models.rules.states import CHARGED

# Hears the work done and the work in all. It may raise, to stop the work.
Progress = Callable[[int, int], object]
# The states in which a unit may come to attack, each after its chance. The rest is its death.
Strengths = tuple[tuple[float, Wounds], ...]
_MOST_KEPT = 3000
_NO_SITUATION = Situation()


def unwatched(_done: int, _total: int) -> None:
    return


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a piece of work that lies between those shares of the whole."""

    def heard(done: int, total: int) -> object:
        return progress(int(1000 * (start + (end - start) * done / (total or 1))), 1000)

    return heard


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
    # Its charge is taken as made.
    arrived: bool = False
    # The attacker's wounds, where they are not those in the battle.
    strength: Wounds = ()

    def with_roll(self, spend: Spend, rolled: Spend) -> "Link":
        def settled(spends: tuple[Spend, ...]) -> tuple[Spend, ...]:
            return tuple([rolled if each == spend else each for each in spends])

        return self._replace(spends=settled(self.spends), own=settled(self.own))


Chain = tuple[Link, ...]


class Planner:
    """Two threads may share one: at worst, both work out the same thing."""

    def __init__(self, battle: Battle, side: int, distances: tuple[Measured, ...] = ()) -> None:
        """`distances` are those of the plans that it is to work out."""
        self.turn = Turn(battle, side, distances)
        self.side, self.distances = side, distances
        self.units = self.turn.rules.battle.units
        # Where an earlier turn leaves them in doubt: attackers' states, and targets'.
        self._strengths: Mapping[str, Strengths] = {}
        self._starts: Mapping[str, Spread] = {}
        # By enemy unit, the points that it would destroy in its next turn.
        self._threats: Mapping[str, float] = {}
        self._assaults: dict[Link, Assault] = {}
        self._results: dict[Chain, Result] = {}
        self._scales: dict[str, Scales] = {}
        self._goals: dict[object, Goal] = {}
        self._marks: tuple[tuple[Reach, ...], dict[tuple[str, str], Reach]] = (), {}

    def in_doubt(
        self, strengths: Mapping[str, Strengths], starts: Mapping[str, Spread]
    ) -> "Planner":
        """For a turn that these attackers and these targets may begin in several states."""
        other = copy(self)
        other._strengths, other._starts, other._results = strengths, starts, {}
        return other

    def fearing(self, threats: Mapping[str, float]) -> "Planner":
        """Its plans for the best trade count what each slain enemy would have destroyed."""
        other = copy(self)
        other._threats, other._goals = threats, {}
        return other

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.turn)

    def scales(self, unit_id: str) -> Scales:
        if unit_id not in self._scales:
            self._scales[unit_id] = Scales(self.turn.battle, self.units[unit_id])
        return self._scales[unit_id]

    def goal(self, plan: Plan) -> Goal:
        if (key := (plan.goal, plan.aim)) not in self._goals:
            self._goals[key] = goal_of(plan, self.turn, self.stakes, self._threats)
        return self._goals[key]

    def reach_of(self, plan: Plan, attacker: str, target: str) -> Reach:
        """As the plan's own, but quick where it has a mark for every pair."""
        marks, by_pair = self._marks
        if marks is not plan.reach:
            by_pair = {(each.attacker, each.target): each for each in plan.reach}
            self._marks = plan.reach, by_pair
        return by_pair.get((attacker, target)) or Reach(attacker=attacker, target=target)

    def way(self, plan: Plan, attacker: str, target: str) -> Way:
        """Into a fight. A charge that the player marked overrules the rest."""
        if marked := self.reach_of(plan, attacker, target).charge:
            return Way(0 if CHARGED in self.units[attacker].states else marked)
        return way_to_fight(self.turn.rules, attacker, target, not self.turn.is_over("charge"))

    def is_pending(self, step: PlanStep) -> bool:
        units = self.units
        if step.ability and self.turn.is_made(step.ability):
            return False
        return not (step.done or units[step.attacker].destroyed or units[step.target].destroyed)

    def links(self, plan: Plan) -> Iterator[tuple[int, Link]]:
        """For each step that is still to be played, with its place in the plan."""
        turn = self.turn
        lasting: list[Spend] = []
        split = any(step.weapons for step in plan.steps)
        for place, step in enumerate(plan.steps):
            if not self.is_pending(step):
                continue
            pair = step.attacker, step.target
            reach = self.reach_of(plan, *pair)
            own = tuple([s for s in step.uses if s is step.ability or not turn.follows_attack(s)])
            earlier = [spend for spend in lasting if turn.bears_on(spend, *pair)]
            ranged = step.attack == "ranged"
            weapons = share_of(turn.rules, plan.steps, step) if split else None
            link = Link(
                *pair,
                step.attack,
                0 if ranged else self.way(plan, *pair).charge,
                reach.situation if ranged else _NO_SITUATION,
                step.decisions,
                () if step.ability else weapons,
                plan.choices,
                (*earlier, *own),
                own,
            )
            yield place, link
            lasting += [spend for spend in step.uses if not turn.is_brief(spend)]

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
        if not chain:
            if start := self._starts.get(target):
                return Result(start, self.scales(target)(start))
            return Result(untouched(self.units[target]), Toll())
        if (result := self._results.get(chain)) is None:
            result = self._after(target, chain)
            if len(self._results) > _MOST_KEPT:
                self._results = {}
            self._results[chain] = result
        return result

    def results(self, plan: Plan) -> dict[str, Result]:
        return {target: self.result(target, chain) for target, chain in self.chains(plan).items()}

    def tolls(self, plan: Plan) -> dict[str, Toll]:
        return {target: result.toll for target, result in self.results(plan).items()}

    def score(self, plan: Plan) -> float:
        return self.goal(plan).merit(self.results(plan))

    def rolls(self, link: Link, spend: Spend) -> list[tuple[float, Spend]]:
        earlier = link.spends[: link.spends.index(spend)]
        earlier = tuple(each for each in earlier if not self.turn.awaits_roll(each))
        return self.turn.rolls(spend, self.turn.events(link.choices, earlier, (), spend.phase))

    def _after(self, target: str, chain: Chain) -> Result:
        if cases := self._cases(chain):
            results = [(chance, self.result(target, case)) for chance, case in cases]
            spread = mixture(*((chance, result.spread) for chance, result in results))
            overkill = sum(chance * result.overkill for chance, result in results)
            work = {piece: ms for _, result in results for piece, ms in result.work.items()}
        else:
            before, link = self.result(target, chain[:-1]), chain[-1]
            spread, overkill, strikes = self.assault(link)(before.spread)
            work = {**before.work, **work_of(hash(link), len(link.spends), hash(chain), strikes)}
        return Result(spread, self.scales(target)(spread), overkill, work)

    def _cases(self, chain: Chain) -> list[tuple[float, Chain]]:
        """The chain with one doubt about its last attack settled in each way; none if it has none.

        A roll or a charge that serves several attacks is settled alike for all of them.
        """
        *earlier, last = chain
        for spend in filter(self.turn.awaits_roll, last.spends):
            return [
                (chance, tuple([link.with_roll(spend, rolled) for link in chain]))
                for chance, rolled in self.rolls(last, spend)
            ]
        if not last.strength and (strengths := self._strengths.get(last.attacker)) is not None:
            dead = max(0.0, 1 - sum(chance for chance, _ in strengths))
            alive = [(p, (*earlier, last._replace(strength=wounds))) for p, wounds in strengths]
            return [*alive, (dead, tuple(earlier))]
        shared = [link for link in chain if link.charge and link.attacker == last.attacker]
        if last.charge and not last.arrived and len(shared) > 1:
            chance = self.assault(last).chance
            made = tuple([k._replace(arrived=True) if k in shared else k for k in chain])
            return [(chance, made), (1 - chance, tuple([k for k in chain if k not in shared]))]
        return []

    def events(self, link: Link) -> Events:
        charging = [link.attacker] if link.charge else []
        return self.turn.events(link.choices, link.spends, charging, PHASE_OF[link.attack])

    def charge_roll(self, link: Link) -> ChargeRoll:
        events = self.turn.events(link.choices, link.spends, [link.attacker], "charge")
        return charge_roll(self.turn.at(events).rules, link.attacker)

    def _prepare(self, link: Link) -> Assault:
        turn = self.turn
        rules = turn.at(self.events(link)).rules
        unmade = (turn.use(spend) for spend in link.own if not turn.is_made(spend))
        mortals = tuple(each for use in unmade for each in mortals_on(rules, use, link.target))
        if link.strength:
            rules = _weakened(rules, link.attacker, link.strength)
        if link.weapons is not None:
            rules = rules_with(rules, armed_with(rules.battle.units[link.attacker], link.weapons))
        chance = (
            self.charge_roll(link).chance(link.charge) if link.charge and not link.arrived else 1.0
        )
        shown = AttackOnShow(
            link.attacker, link.target, link.attack, link.situation, link.decisions
        )
        return Assault(rules, shown, mortals, chance)


@cached_per_battle
def _weakened(rules: InForce, unit_id: str, wounds: Wounds) -> InForce:
    return rules_with(rules, worn_down(rules.battle.units[unit_id], wounds))
