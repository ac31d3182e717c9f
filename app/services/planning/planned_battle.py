"""A battle with a plan for each side, which follows that battle as it changes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.plan import edits
from engine.plan.planner import Planner
from engine.plan.spread import wounds_of
from engine.plan.turn import attack_in_hand, have_attacked, turn_start
from engine.plan.weapons import fellows
from models.battle.battle import Battle
from models.battle.moment import PHASES
from models.battle.plan import PHASE_OF, Plan, PlanStep


def same_armies(one: Battle, other: Battle) -> bool:
    """Whether a plan for one means the same in the other. Units may have been added since."""
    shared = one.units.keys() & other.units.keys()
    return [side.name for side in one.sides] == [side.name for side in other.sides] and all(
        one.units[key].parts[0].datasheet == other.units[key].parts[0].datasheet for key in shared
    )


def _is_a(attack: str, step: PlanStep) -> bool:
    return step.attack == attack


def _wounds_lost(was: Battle, now: Battle) -> dict[str, int]:
    """By each unit whose wounds changed. It is negative for one that regained some."""
    shared = was.units.keys() & now.units.keys()
    lost = {key: sum(wounds_of(was.units[key])) - sum(wounds_of(now.units[key])) for key in shared}
    return {key: wounds for key, wounds in lost.items() if wounds}


class PlannedBattle:
    def __init__(self, battle: Battle, *plans: Plan) -> None:
        """The first plan's side is the one on show."""
        self.battle = battle
        self.side = plans[0].side if plans else battle.active
        self.plans = {side: Plan(side=side) for side in (0, 1)}
        self.plans |= {plan.side: edits.fitted(plan, battle) for plan in plans}
        # Targets that have lost wounds to nobody in particular since a step was last ticked off.
        self.hurt: set[str] = set()
        self._earlier: list[Plan] = []
        self._planners: dict[int, Planner] = {}

    @property
    def plan(self) -> Plan:
        return self.plans[self.side]

    @property
    def planner(self) -> Planner:
        kept, distances = self._planners.get(self.side), self.plan.distances
        if kept is None or kept.distances != distances:
            kept = self._planners[self.side] = Planner(self.battle, self.side, distances)
        return kept

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def edit(self, plan: Plan) -> None:
        if plan != (was := self.plans[plan.side]):
            self._earlier.append(was)
            self.plans[plan.side] = plan
            self.hurt -= {step.target for step in plan.steps if step.done and step not in was.steps}

    def forget_edits(self) -> None:
        self._earlier.clear()

    def undo(self) -> None:
        if self._earlier:
            plan = edits.fitted(self._earlier.pop(), self.battle)
            self.side, self.plans[plan.side] = plan.side, plan

    def tick(self, side: int, which: Callable[[PlanStep], bool], done: bool) -> None:
        plan = self.plans[side]
        steps = (replace(step, done=done) if which(step) else step for step in plan.steps)
        self.plans[side] = replace(plan, steps=tuple(steps))
        self.hurt -= {step.target for step in plan.steps if which(step)}

    def take_up(self, battle: Battle) -> None:
        """The same moment of the same battle with other numbers, so no step is ticked off."""
        self.battle, self._planners = battle, {}
        self.plans = {side: edits.fitted(plan, battle) for side, plan in self.plans.items()}

    def follow(self, battle: Battle) -> None:
        # Earlier plans follow too, or Undo would bring back a played step as still to come.
        for place, plan in enumerate(self._earlier):
            earlier = PlannedBattle(self.battle, plan)
            earlier.follow(battle)
            self._earlier[place] = earlier.plan
        was, self.battle, self._planners = self.battle, battle, {}
        for side, plan in self.plans.items():
            self.plans[side] = edits.fitted(plan, battle)
            if was.moment != battle.moment:
                self._keep_time(side, was)
        self._follow_attacks(was)

    def _follow_attacks(self, was: Battle) -> None:
        """A step is played for as long as its unit is credited with a result."""
        battle, side, attack = self.battle, self.battle.active, attack_in_hand(self.battle)
        same_phase, plan = was.moment == battle.moment, self.plans[side]
        now = have_attacked(battle, side, attack)
        before = have_attacked(was, side, attack) if same_phase else set()
        lost = _wounds_lost(was, battle) if same_phase else {}

        def is_done(step: PlanStep) -> bool:
            if step.ability or step.attack != attack or step.attacker not in now | before:
                return step.done
            if step.attacker not in now:
                return False
            if len(fellows(plan.steps, step)) == 1:
                return step.done or step.attacker not in before
            # Of a split unit's steps, only the targets' wounds tell which this was.
            its_own = lost.get(step.target) and now ^ before <= {step.attacker}
            return lost[step.target] > 0 if its_own else step.done

        steps = tuple(replace(step, done=is_done(step)) for step in plan.steps)
        self.plans[side] = replace(plan, steps=steps)
        waiting = {s.target for s in steps if not (s.done or battle.units[s.target].destroyed)}
        hurt = {t for t in waiting if lost.get(t, 0) > 0 or (t in self.hurt and t not in lost)}
        self.hurt = set() if now or not same_phase else hurt

    def _keep_time(self, side: int, was: Battle) -> None:
        """A phase that is over has been played, and a new turn has not."""
        start = turn_start(self.battle, side)
        if start != turn_start(was, side):
            self.plans[side] = replace(self.plans[side], choices=())
            self.tick(side, lambda _: True, done=False)
        for attack, phase in PHASE_OF.items():
            over, was_over = (start + PHASES.index(phase) < b.moment for b in (self.battle, was))
            if over != was_over:
                self.tick(side, partial(_is_a, attack), over)
