"""Suggesting a plan: targets, order and spending. It is a search, and proves nothing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import inf, prod
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.distribution import Array
from engine.plan import edits
from engine.plan.candidates import trials
from engine.plan.estimate import TIE, Aim, Estimate, changed
from engine.plan.grid import chain_alone, living, needs_distance, possible
from engine.plan.moves import likeliest_first, other_orders, what_stays
from engine.plan.planner import Chain, Planner, Progress, unwatched
from engine.plan.spending import NOTHING, best_spending, defended, is_allowed
from engine.plan.spread import Result, Standing, wounds_of
from engine.plan.turn import have_attacked
from models.base import InputError
from models.battle.plan import PHASE_OF, Plan, PlanStep, Spend
from models.rules.condition import Attack

# As `engine.plan.work` counts it, and with it that of each step and spend of a plan tried.
_MOST_WORK, _WORK_OF_A_STEP, _WORK_OF_A_SPEND = 550, 0.01, 0.15
_MOST_GUESSES = 15_000
_FEW_AIMS = 256


class Suggestion(NamedTuple):
    plan: Plan
    # Each free unit at its own best target, with nothing spent: the least that a suggestion does.
    plain: Plan
    # How many plans were worked out exactly, and whether it stopped with ideas still untried.
    tried: int
    cut_short: bool


def suggest(
    planner: Planner,
    plan: Plan,
    attacks: Sequence[Attack],
    progress: Progress = unwatched,
    effort: float = 1.0,
) -> Suggestion:
    """Steps that are locked, done, or of a kind not in `attacks` stay as they are.

    `effort` is the share of the usual work that it may do.
    """
    return _Search(planner, plan, attacks, progress, effort).run()


class _Search:
    def __init__(
        self,
        planner: Planner,
        plan: Plan,
        attacks: Sequence[Attack],
        progress: Progress,
        effort: float,
    ) -> None:
        self.most, self.most_guesses = int(effort * _MOST_WORK), int(effort * _MOST_GUESSES)
        self.planner, self.given, self.progress = planner, plan, progress
        self.attacks = [each for each in attacks if not planner.turn.is_over(PHASE_OF[each])]
        self.kept = what_stays(plan, self.attacks)
        # For each free attack, its step against each target that it can hurt.
        self.slots: list[dict[str, PlanStep]] = []
        self.work, self.limit, self.tried = 0.0, 0.0, 0
        self.cut_short = False
        self._seen: set[Chain] = set()
        self._done: set[Hashable] = set()

    def run(self) -> Suggestion:
        damage = self._survey()
        fixed = {
            target: self._wounds_lost(target, chain)
            for target, chain in self.planner.chains(self.kept).items()
        }
        self.estimate = Estimate(self.planner, self.planner.goal(self.given), damage, fixed)
        start = self.estimate.own_best()
        plain = self._plan_of(start)
        peaks = self.estimate.peaks(start, self.most_guesses, self._tick)
        starts = dict.fromkeys(
            [*map(self._plan_of, peaks[:1]), plain, *map(self._plan_of, peaks[1:4])]
        )
        finalists: list[Plan] = []
        for each in starts:
            if self.work < self.most or not finalists:
                finalists.append(self._improved(each))
        # The estimate is blind to order and spending, either of which can make a poor aim the best.
        for each in self._other_starts(max(finalists, key=self._score)):
            if self.work >= self.most:
                self.cut_short = True
                break
            finalists.append(self._improved(each, retarget=False))
        if is_allowed(self.planner, self.given, self.kept) and self._within_reach(self.given):
            finalists.append(self.given)
        best = max(finalists, key=self._score)
        if self._could_beat(plain, self._defended_score(best)):
            best = max(plain, best, key=self._defended_score)
        return Suggestion(self._tidied(best), plain, self.tried, self.cut_short)

    def _defended_score(self, plan: Plan) -> float:
        return self._score(defended(self.planner, plan, self._watch))

    def _could_beat(self, plan: Plan, score: float) -> bool:
        """False if it would not even by destroying all that it attacks, which is quick to tell."""
        planner, wiped = self.planner, {}
        for target in planner.chains(plan):
            spread = {Standing((0,) * len(planner.units[target].models)): 1.0}
            wiped[target] = Result(spread, planner.scales(target)(spread))
        return planner.goal(plan).merit(wiped) >= score

    def _tidied(self, plan: Plan) -> Plan:
        """With the attacks on one target together, where that changes nothing."""
        targets = [step.target for step in plan.steps]
        tidy = edits.with_steps(plan, sorted(plan.steps, key=lambda s: targets.index(s.target)))
        same = (
            tuple(filter(self.kept.steps.__contains__, tidy.steps)) == self.kept.steps
            and self._score(tidy) >= self._score(plan) - NOTHING
            and is_allowed(self.planner, tidy, plan)
        )
        return tidy if same and plan != self.given else plan

    def _survey(self) -> list[dict[str, Array]]:
        """What each free attack would do to each target alone."""
        planner, plan = self.planner, self.given
        free = [
            (unit.id, attack)
            for attack in self.attacks
            for unit in living(planner, plan.side)
            if unit.id not in have_attacked(planner.turn.battle, plan.side, attack)
        ]
        targets = living(planner, 1 - plan.side)
        steps: dict[object, dict[str, PlanStep]] = defaultdict(dict)
        damage: dict[object, dict[str, Array]] = defaultdict(dict)
        for done, (attacker, attack) in enumerate(free):
            for target in targets:
                self.progress(done * self.most // len(free), 2 * self.most)
                for step in possible(planner, plan, attacker, target.id, [attack])[0]:
                    taken = edits.place_of(self.kept, step) is not None
                    if taken or needs_distance(planner, plan, step):
                        continue
                    with suppress(InputError):
                        lost = self._wounds_lost(target.id, chain_alone(planner, plan, [step]))
                        if lost[1:].any():
                            steps[step.slot][target.id], damage[step.slot][target.id] = step, lost
        self.slots = list(steps.values())
        return list(damage.values())

    def _wounds_lost(self, target: str, chain: Chain) -> Array:
        start = sum(wounds_of(self.planner.units[target]))
        lost = np.zeros(start + 1)
        result = self.planner.result(target, chain)
        # The grid has worked these out, so the search does not pay for them.
        self._done.update(result.work)
        for standing, chance in result.spread.items():
            lost[start - sum(standing.wounds)] += chance
        return lost

    def _within_reach(self, plan: Plan) -> bool:
        offered = [step for slot in self.slots for step in slot.values()]
        pairs = {(step.slot, step.target) for step in offered}
        return all((s.slot, s.target) in pairs for s in plan.steps if s not in self.kept.steps)

    def _plan_of(self, aim: Aim, way: int = 1) -> Plan:
        free = (slot[target] for slot, target in zip(self.slots, aim, strict=True))
        return edits.with_steps(self.kept, (*self.kept.steps, *list(free)[::way]))

    def _places(self, plan: Plan) -> list[int]:
        """Where each free attack stands in the plan."""
        main = {step.slot: n for n, step in enumerate(plan.steps) if not step.weapons}
        return [main[next(iter(slot.values())).slot] for slot in self.slots]

    def _other_starts(self, best: Plan) -> Iterator[Plan]:
        """Every aim if they are few, and else those next to the best; then the same backwards."""
        estimate, here = self.estimate, self._aim(best)
        if prod(map(len, estimate.options)) <= _FEW_AIMS:
            aims = sorted(product(*estimate.options), key=lambda aim: -estimate.merit(aim))
        else:
            gains = sorted(estimate.gains(here), key=lambda gain: -gain[0])
            aims = [changed(here, change) for _, change in gains[:_FEW_AIMS]]
        return (self._plan_of(aim, way) for way in (1, -1) for aim in aims)

    def _improved(self, plan: Plan, retarget: bool = True) -> Plan:
        """Each kind of change gets a share of the work that is left, until none finds anything."""
        # Spending adds most, and the estimate has already chosen targets well.
        changes = [(self._respend, 0.6), (self._reorder, 0.4), (self._retarget, 0.5)]
        if not retarget:
            changes.pop()
        while self.work < self.most:
            before = self._score(plan)
            for improve, share in changes:
                self.limit = self.work + share * (self.most - self.work)
                plan = improve(plan)
            if self._score(plan) <= before + TIE:
                break
        return plan

    def _retarget(self, plan: Plan) -> Plan:
        return self._climb(plan, self._other_targets)

    def _reorder(self, plan: Plan) -> Plan:
        return self._climb(plan, lambda here: other_orders(here, self._places(here)))

    def _climb(self, plan: Plan, nearby: Callable[[Plan], Iterator[Plan]]) -> Plan:
        best = self._score(plan)
        while True:
            for other in nearby(plan):
                if self._tired():
                    return plan
                score = self._score(other)
                if score > best + TIE and is_allowed(self.planner, other, self.kept):
                    plan, best = other, score
                    break
            else:
                return plan

    def _other_targets(self, plan: Plan) -> Iterator[Plan]:
        places = self._places(plan)
        for _, change in sorted(self.estimate.gains(self._aim(plan)), key=lambda gain: -gain[0]):
            steps = list(plan.steps)
            for slot, target in change.items():
                steps[places[slot]] = edits.retargeted(steps[places[slot]], target)
            yield replace(plan, steps=tuple(steps))

    def _respend(self, plan: Plan) -> Plan:
        places = self._places(plan)
        bare = plan
        for place in places:
            bare = edits.change_step(bare, place, spends=())
        weight = dict(zip(places, self.estimate.shares(self._aim(plan)), strict=True))
        start = self._score(bare)
        tried = likeliest_first(
            trials(self.planner, bare, plan.side, places),
            weight,
            lambda place, spend: self._kind(plan.steps[place], spend),
            lambda place, spend: self._score(edits.spend_on(bare, place, spend)) - start,
        )
        spent = best_spending(self.planner, bare, tried, self._score, self._tired)
        return max(plan, spent, key=self._score)

    def _kind(self, step: PlanStep, spend: Spend) -> Hashable:
        """What a state does for a unit depends on that unit's own rules."""
        own = any(effect.states for effect in self.planner.turn.effects(spend))
        sheets = [part.datasheet for part in self.planner.units[step.attacker].parts if own]
        return spend.ref.rule, spend.ref.clause, spend.phase, spend.options, *sheets

    def _aim(self, plan: Plan) -> Aim:
        return tuple(plan.steps[place].target for place in self._places(plan))

    def _score(self, plan: Plan) -> float:
        self._tick()
        planner, results, new = self.planner, {}, False
        self.work += sum([_WORK_OF_A_STEP + _WORK_OF_A_SPEND * len(s.spends) for s in plan.steps])
        try:
            for target, chain in planner.chains(plan).items():
                result = results[target] = planner.result(target, chain)
                if chain not in self._seen:
                    new = True
                    self._seen.add(chain)
                    self.work += sum([ms for k, ms in result.work.items() if k not in self._done])
                    self._done.update(result.work)
        except InputError:
            return -inf
        self.tried += new
        return planner.goal(plan).merit(results)

    def _tired(self) -> bool:
        self.cut_short |= self.work > self.limit
        return self.work > self.limit

    def _tick(self) -> None:
        self.progress(self.most + min(int(self.work), self.most), 2 * self.most)

    def _watch(self, _done: int, _total: int) -> None:
        self._tick()
