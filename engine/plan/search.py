"""Suggesting a plan: targets, order and spending. It is a search, and proves nothing."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import inf, prod
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.distribution import Array
from engine.plan import edits
from engine.plan.candidates import trials
from engine.plan.estimate import TIE, Aim, Estimate, changed
from engine.plan.grid import alone, cell, living
from engine.plan.moves import in_turn, other_orders, what_stays
from engine.plan.planner import Chain, Link, Planner, Progress, unwatched
from engine.plan.spending import NOTHING, best_spending, defended, is_allowed
from engine.plan.spread import odds_of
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
    planner: Planner, plan: Plan, attacks: Sequence[Attack], progress: Progress = unwatched
) -> Suggestion:
    """Steps that are locked, done, or of a kind not in `attacks` stay as they are."""
    return _Search(planner, plan, attacks, progress).run()


class _Search:
    def __init__(
        self, planner: Planner, plan: Plan, attacks: Sequence[Attack], progress: Progress
    ) -> None:
        self.planner, self.given, self.progress = planner, plan, progress
        self.attacks = [each for each in attacks if not planner.turn.is_over(PHASE_OF[each])]
        self.kept = what_stays(plan, self.attacks)
        self.slots: list[tuple[str, Attack]] = []
        self.work, self.limit, self.tried = 0.0, 0.0, 0
        self.cut_short = False
        self._seen: set[Chain | Link] = set()

    def run(self) -> Suggestion:
        damage, start = self._survey()
        fixed = {
            target: self._wounds_lost(target, chain)
            for target, chain in self.planner.chains(self.kept).items()
        }
        self.estimate = Estimate(self.planner, self.given.goal, damage, fixed)
        plain = self._plan_of(start)
        peaks = self.estimate.peaks(start, _MOST_GUESSES, self._tick)
        starts = list(dict.fromkeys([*map(self._plan_of, peaks[:1]), plain]))
        starts.sort(key=lambda each: -self._score(each))
        self.work = 0.0
        finalists = [plain]
        for each in dict.fromkeys([*starts, *map(self._plan_of, peaks[1:4])]):
            if self.work < _MOST_WORK:
                finalists.append(self._improved(each))
        # The estimate is blind to order and spending, either of which can make a poor aim the best.
        for each in self._other_starts(max(finalists, key=self._score)):
            if self.work >= _MOST_WORK:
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

    def _survey(self) -> tuple[list[dict[str, Array]], Aim]:
        """What each free attack would do to each target alone, and the best target for each."""
        planner, plan = self.planner, self.given
        free = [
            (unit.id, attack)
            for attack in self.attacks
            for unit in living(planner, plan.side)
            if edits.main_step(self.kept, unit.id, attack) is None
            and unit.id not in have_attacked(planner.turn.battle, plan.side, attack)
        ]
        targets = living(planner, 1 - plan.side)
        damage, own_best = [], []
        for done, (attacker, attack) in enumerate(free):
            lost, merits = {}, {}
            for target in targets:
                self.progress(done * _MOST_WORK // len(free), 2 * _MOST_WORK)
                toll = cell(planner, plan, attacker, target.id, [attack]).toll
                if toll and toll.wounds:
                    spread = alone(planner, plan, attacker, target.id, [attack]).spread
                    lost[target.id] = np.array(odds_of(target, spread).damage)
                    aimed = [target.id] * (target.id in plan.goal)
                    merits[target.id] = bool(aimed), planner.merit(aimed, {target.id: toll})
            if lost:
                self.slots.append((attacker, attack))
                damage.append(lost)
                own_best.append(max(merits, key=merits.__getitem__))
        return damage, tuple(own_best)

    def _wounds_lost(self, target: str, chain: Chain) -> Array:
        spread = self.planner.result(target, chain).spread
        return np.array(odds_of(self.planner.units[target], spread).damage)

    def _within_reach(self, plan: Plan) -> bool:
        return not any(
            step.attack in plan.reach_of(step.attacker, step.target).out_of_reach
            for step in plan.steps
            if step not in self.kept.steps
        )

    def _plan_of(self, aim: Aim, way: int = 1) -> Plan:
        free = (
            PlanStep(attacker=attacker, target=target, attack=attack)
            for (attacker, attack), target in zip(self.slots, aim, strict=True)
        )
        return edits.with_steps(self.kept, (*self.kept.steps, *list(free)[::way]))

    def _places(self, plan: Plan) -> list[int]:
        """Where each free attack stands in the plan."""
        main = {(s.attacker, s.attack): n for n, s in enumerate(plan.steps) if not s.weapons}
        return [main[slot] for slot in self.slots]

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
        while self.work < _MOST_WORK:
            before = self._score(plan)
            for improve, share in changes:
                self.limit = self.work + share * (_MOST_WORK - self.work)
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
        planner, tolls, new = self.planner, {}, False
        self.work += len(plan.steps) / 40
        try:
            for target, chain in planner.chains(plan).items():
                if chain not in self._seen:
                    new = True
                    for end, link in enumerate(chain, 1):
                        self.work += chain[:end] not in self._seen
                        self.work += _WORK_OF_A_NEW_ATTACK * (link not in self._seen)
                        self._seen.update((link, chain[:end]))
                tolls[target] = planner.result(target, chain).toll
        except InputError:
            return -inf
        self.tried += new
        return planner.merit(plan.goal, tolls)

    def _tired(self) -> bool:
        self.cut_short |= self.work > self.limit
        return self.work > self.limit

    def _tick(self) -> None:
        self.progress(_MOST_WORK + min(int(self.work), _MOST_WORK), 2 * _MOST_WORK)

    def _watch(self, _done: int, _total: int) -> None:
        self._tick()
