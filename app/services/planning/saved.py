"""Saved plans, each under its name and with the battle state that it was made for."""

from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from app.services.planning.planned_battle import PlannedBattle
from db.player import PlayerFile, Shelf
from engine.battle.log.replay import Replay, document_of
from engine.plan.edits import fitted
from models.base import InputError
from models.battle.battle import Battle
from models.battle.plan import Plan, SavedPlan

LONGEST_NAME = 60
UNSAVED = "Last unsaved plan, "


def _unplayed(plan: Plan) -> Plan:
    """Playing a saved plan does not make it another plan."""
    return replace(plan, steps=tuple(replace(step, done=False) for step in plan.steps))


class SavedPlans:
    def __init__(self, file: PlayerFile) -> None:
        self._shelf = Shelf(file, "plans", SavedPlan)

    def names(self) -> list[str]:
        """The newest comes first."""
        return list(self._shelf.all())

    def save(self, name: str, battle: Battle, plan: Plan) -> str:
        """Returns the name that it got: one already taken is numbered, so nothing is replaced."""
        name, taken = " ".join(name.split())[:LONGEST_NAME] or "Plan", self.names()
        names = (name if number == 1 else f"{name} ({number})" for number in count(1))
        name = next(each for each in names if each not in taken)
        self._shelf.put(name, SavedPlan(plan=plan, battle=document_of(battle)))
        return name

    def keep_unsaved(self, planned_battle: PlannedBattle | None, where: str) -> None:
        """Before a board goes. Each `where` holds one plan, and the next replaces it."""
        if planned_battle is None:
            return
        plan = (
            planned_battle.plan
            if planned_battle.plan.steps
            else planned_battle.plans[1 - planned_battle.side]
        )
        if not plan.steps:
            return
        # Nobody asked for this, so a full disk must not stop what they did ask for.
        with suppress(InputError):
            # A last unsaved copy does not count as saved, since it may be replaced next.
            shelved = self._shelf.all().items()
            named = (each.plan for name, each in shelved if not name.startswith(UNSAVED))
            if _unplayed(plan) not in map(_unplayed, named):
                kept = SavedPlan(plan=plan, battle=document_of(planned_battle.battle))
                self._shelf.put(f"{UNSAVED}{where}", kept)

    def load(self, name: str) -> tuple[Battle, Plan]:
        if (saved := self._shelf.get(name)) is None:
            raise InputError(f'There is no saved plan "{name}"')
        try:
            battle = Replay(saved.battle).battle
        except InputError as error:
            raise self._shelf.found_damaged(name, error) from None
        return battle, fitted(saved.plan, battle)

    def remove(self, name: str) -> None:
        self._shelf.remove(name)
