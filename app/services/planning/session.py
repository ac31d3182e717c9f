"""What the Plan view works on: the live battle, which it only reads, or a sandbox."""

from typing import NamedTuple

from msgspec.structs import replace

from app.services.planning.planned_battle import PlannedBattle, same_armies
from app.services.planning.sandbox import Sandbox
from engine.battle.log.replay import document_of
from engine.battle.now.suggestions import AttackOnShow
from engine.battle.turn import describe
from engine.plan import edits
from engine.plan.assault import Assault
from engine.plan.playing import afterwards, credit_of, lead_up, link_of, roll_attack, roll_step
from models.base import InputError
from models.battle.actions import Action, Casualties
from models.battle.battle import Battle
from models.battle.plan import Plan, PlanStep


class _Played(NamedTuple):
    # The length of the sandbox's log before it and after it.
    before: int
    after: int
    side: int
    # A move has no step, but has the plan from before it.
    step: PlanStep | None
    plan: Plan | None = None


class PlanSession:
    def __init__(self) -> None:
        self.live: PlannedBattle | None = None
        self.sandbox: Sandbox | None = None
        self.copy: PlannedBattle | None = None
        self.in_sandbox = False
        self.seed = 1
        self._played: list[_Played] = []

    @property
    def planned_battle(self) -> PlannedBattle | None:
        return self.copy if self.in_sandbox else self.live

    @property
    def holds_work(self) -> bool:
        """Whether a new fork of the live battle would cost the player anything."""
        if not (self.sandbox and self.copy and self.live):
            return False
        plans = self.copy.plans.values()
        own = any(plan.steps and plan != self.live.plans[plan.side] for plan in plans)
        return own or bool(self.sandbox.live.log)

    def set_battle(self, battle: Battle | None) -> None:
        if battle and self.live and same_armies(self.live.battle, battle):
            if battle is not self.live.battle:
                self.live.follow(battle)
        else:
            self.live = PlannedBattle(battle) if battle else None

    def fork(self, battle: Battle, origin: str, *plans: Plan) -> Sandbox:
        sandbox = Sandbox(battle, origin)
        self.close()
        self.sandbox, self.copy = sandbox, PlannedBattle(sandbox.live.battle, *plans)
        self.in_sandbox, self._played = True, []
        return sandbox

    def fork_live(self) -> Sandbox:
        if (live := self.live) is None:
            raise InputError("There is no battle to copy")
        return self.fork(live.battle, describe(live.battle), live.plan, live.plans[1 - live.side])

    def follow_library(self) -> None:
        """A sandbox that was made from two armies is played again with their new numbers."""
        old, copy = self.sandbox, self.copy
        if not (old and copy and old.begin_again):
            return
        if document_of(start := old.begin_again()) == old.live.saved.start:
            return
        new = Sandbox(start, old.origin)
        new.begin_again, lengths = old.begin_again, new.repeat(old)
        old.close()
        self.sandbox = new
        copy.take_up(new.live.battle)
        self._played = [
            each._replace(before=lengths[each.before], after=lengths[each.after])
            for each in self._played
        ]

    def take_to_live(self) -> None:
        """The sandbox's plan, as yet unplayed, becomes the live battle's."""
        if self.live and self.copy:
            plan = self.copy.plan
            steps = (replace(step, done=False) for step in plan.steps)
            self.live.edit(edits.fitted(edits.with_steps(plan, steps), self.live.battle))
            self.live.side, self.in_sandbox = plan.side, False

    def sandbox_changed(self) -> None:
        if not (self.sandbox and self.copy) or self.copy.battle is self.sandbox.live.battle:
            return
        self.copy.follow(self.sandbox.live.battle)
        while self._played and self._played[-1].after > len(self.sandbox.live.log):
            self._tick(self._played.pop(), done=False)

    def undo(self) -> None:
        """The last edit to the plan or, if none came after it, the last step that was played."""
        if (planned_battle := self.planned_battle) is None:
            return
        if self.in_sandbox and self.sandbox and self._played and not planned_battle.can_undo:
            while len(self.sandbox.live.log) > self._played[-1].before:
                self.sandbox.live.undo()
            self._tick(self._played.pop(), done=False)
            self.sandbox_changed()
        else:
            planned_battle.undo()

    @property
    def can_undo(self) -> bool:
        return bool(
            self.planned_battle
            and (self.planned_battle.can_undo or (self.in_sandbox and self._played))
        )

    def play(self, plan: Plan, place: int, wounds_lost: int | None = None) -> str:
        """Plays a step in the sandbox, with the player's result or else with our dice."""
        sandbox, planned_battle = self._sandboxed()
        planner, step = planned_battle.planner, plan.steps[place]
        link = link_of(planner, plan, place)
        made = True
        if wounds_lost is None:
            actions, summary, made = roll_step(planner, link, sandbox.dice(self.seed))
        else:
            entry = Casualties(step.target, wounds_lost, "lost", credit_of(link))
            actions, summary = (*lead_up(planner, link), entry), ""
        planned_battle.plans[planned_battle.side] = replace(planned_battle.plan, choices=())
        late = afterwards(planner, plan, place) if made else ()
        self._carry_out((*actions, *late), planned_battle.side, planned_battle.plan.steps[place])
        return summary or f"{planner.units[step.target].name}: {wounds_lost} lost."

    def move(self, actions: tuple[Action, ...], plan: Plan) -> None:
        """Moves a unit in the sandbox, and takes up the plan that goes with its new place."""
        planned_battle = self._sandboxed()[1]
        was = planned_battle.plan
        self._played.append(_Played(*self._act(actions), plan.side, None, was))
        planned_battle.plans[plan.side] = plan
        planned_battle.forget_edits()

    def roll(self, shown: AttackOnShow) -> str:
        """Rolls any attack in the sandbox as it stands."""
        sandbox, planned_battle = self._sandboxed()
        units = planned_battle.battle.units
        if dead := [units[each].name for each in shown[:2] if units[each].destroyed]:
            raise InputError(f"{dead[0]} is destroyed")
        assault = Assault(sandbox.live.rules, shown)
        if not assault.first.armed:
            raise InputError(f"{units[shown.attacker].name} has no weapon that it can use here")
        rolled = roll_attack(assault, sandbox.dice(self.seed))
        step = PlanStep(attacker=shown.attacker, target=shown.target, attack=shown.attack)
        self._carry_out(rolled.actions, units[shown.attacker].side, step)
        return rolled.summary

    def close(self) -> None:
        if self.sandbox:
            self.sandbox.close()
        self.sandbox, self.copy, self.in_sandbox = None, None, False

    def _sandboxed(self) -> tuple[Sandbox, PlannedBattle]:
        if not (self.in_sandbox and self.sandbox and self.copy):
            raise InputError("Copy the battle first: attacks are played only in a sandbox")
        return self.sandbox, self.copy

    def _act(self, actions: tuple[Action, ...]) -> tuple[int, int]:
        """The length of the sandbox's log before them and after them."""
        sandbox = self._sandboxed()[0]
        before = len(sandbox.live.log)
        try:
            sandbox.play(actions)
        finally:
            self.sandbox_changed()
        return before, len(sandbox.live.log)

    def _carry_out(self, actions: tuple[Action, ...], side: int, step: PlanStep) -> None:
        self._played.append(_Played(*self._act(actions), side, step))
        self._tick(self._played[-1], done=True)
        self._sandboxed()[1].forget_edits()

    def _tick(self, played: _Played, done: bool) -> None:
        def name(step: PlanStep) -> object:
            return step.attacker, step.target, step.slot, step.weapons

        if self.copy and played.plan:
            self.copy.plans[played.side] = played.plan
        elif self.copy and (own := played.step):
            self.copy.tick(played.side, lambda step: name(step) == name(own), done)
