"""A turn that a player means to play. Names and defaults here are part of the stored format."""

from typing import Any

from models.attack.odds import Decisions
from models.attack.scenario import Situation
from models.base import Value
from models.battle.battle import ClauseRef
from models.rules.condition import Attack, Phase

PHASE_OF: dict[Attack, Phase] = {"ranged": "shooting", "melee": "fight"}


class Spend(Value, frozen=True, kw_only=True):
    """A stratagem, Empowering or other choice, to be used in that phase of the planned turn."""

    ref: ClauseRef
    phase: Phase
    targets: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


class Reach(Value, frozen=True, kw_only=True):
    """What the table says about one unit and one target. We have no board, so the player does."""

    attacker: str
    target: str
    out_of_reach: tuple[Attack, ...] = ()
    # The roll that a charge needs; with 0 the unit fights without charging.
    charge: int = 0
    # For shooting.
    situation: Situation = Situation()


class PlanStep(Value, frozen=True, kw_only=True):
    attacker: str
    target: str
    attack: Attack
    # Weapons by name and number. With none, it has all that the unit's other steps leave.
    weapons: tuple[tuple[str, int], ...] = ()
    spends: tuple[Spend, ...] = ()
    decisions: Decisions = Decisions()
    # A suggestion keeps it as it is.
    locked: bool = False
    # It has been played, so the battle already holds its result.
    done: bool = False


class Plan(Value, frozen=True, kw_only=True):
    side: int
    # In order, and so with all shooting before any fight.
    steps: tuple[PlanStep, ...] = ()
    reach: tuple[Reach, ...] = ()
    # Made before the turn begins, such as what a pool of dice buys.
    choices: tuple[Spend, ...] = ()
    # The aim is to destroy all of these units; with none, to remove the most points.
    goal: tuple[str, ...] = ()
    # The opponent spends what it can on its best defence.
    defended: bool = False

    def reach_of(self, attacker: str, target: str) -> Reach:
        for reach in self.reach:
            if reach.attacker == attacker and reach.target == target:
                return reach
        return Reach(attacker=attacker, target=target)


class SavedPlan(Value, frozen=True, kw_only=True):
    plan: Plan
    # The JSON form of the battle that it was made for.
    battle: dict[str, Any]
