"""Suggesting a plan: targets, order and spending. It is a search, and proves nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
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
from engine.plan.moves import in_turn, other_orders, what_stays
from engine.plan.planner import Chain, Link, Planner, Progress, unwatched
from engine.plan.spending import NOTHING, best_spending, defended, is_allowed
from engine.plan.spread import wounds_of
from engine.plan.turn import have_attacked
from models.base import InputError
from models.battle.plan import PHASE_OF, Plan, PlanStep
from models.rules.condition import Attack

# Work is counted, not timed, so that the same question always gets the same answer.
_MOST_WORK = 900
_WORK_OF_A_NEW_ATTACK = 5
_MOST_GUESSES = 25_000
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
        self._seen: set[Chain | Link] = set()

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
        starts = list(dict.fromkeys([*map(self._plan_of, peaks[:1]), plain]))
        starts.sort(key=lambda each: -self._score(each))
        self.work = 0.0
        finalists = [plain]
        for each in dict.fromkeys([*starts, *map(self._plan_of, peaks[1:4])]):
            if self.work < self.most:
                finalists.append(self._improved(each))
        # The estimate is blind to order and spending, either of which can make a poor aim the best.
        for each in self._other_starts(max(finalists, key=self._score)):
            if self.work >= self.most:
                self.cut_short = True
                break
            finalists.append(self._improved(each, retarget=False))
        if is_allowed(self.planner, self.given, self.kept) and self._within_reach(self.given):
            finalists.append(self.given)
        if self.given.defended:
            finalists = [plain, max(finalists, key=self._score)]
        best = max(finalists, key=lambda p: self._score(defended(self.planner, p, self._watch)))
        return Suggestion(self._tidied(best), plain, self.tried, self.cut_short)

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
        for standing, chance in self.planner.result(target, chain).spread.items():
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
        changes = [(self._retarget, 0.2), (self._reorder, 0.2), (self._respend, 0.9)]
        if not retarget:
            # Spending comes first here: some of it pays only in the order given.
            changes = changes[:0:-1]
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
        tried = in_turn(trials(self.planner, bare, plan.side, places), weight)
        spent = best_spending(self.planner, bare, tried, self._score, self._tired)
        return max(plan, spent, key=self._score)

    def _aim(self, plan: Plan) -> Aim:
        return tuple(plan.steps[place].target for place in self._places(plan))

    def _score(self, plan: Plan) -> float:
        self._tick()
        planner, results, new = self.planner, {}, False
        self.work += len(plan.steps) / 40
        try:
            for target, chain in planner.chains(plan).items():
                if chain not in self._seen:
                    new = True
                    for end, link in enumerate(chain, 1):
                        self.work += chain[:end] not in self._seen
                        self.work += _WORK_OF_A_NEW_ATTACK * (link not in self._seen)
                        self._seen.update((link, chain[:end]))
                results[target] = planner.result(target, chain)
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
