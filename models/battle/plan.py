"""A turn that a player means to play. Names and defaults here are part of the stored format."""

from typing import Any, Literal

from models.attack.odds import Decisions
from models.attack.scenario import Situation
from models.base import Value
from models.battle.battle import ClauseRef, Measured
from models.rules.condition import Attack, Phase, Rolled

PHASE_OF: dict[Attack, Phase] = {"ranged": "shooting", "melee": "fight"}


class Spend(Value, frozen=True, kw_only=True):
    """A stratagem, Empowering or other choice, to be used in that phase of the planned turn."""

    ref: ClauseRef
    phase: Phase
    targets: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    # What its clause's roll comes to. With none, every result is weighed by its chance.
    roll: Rolled | None = None


class Reach(Value, frozen=True, kw_only=True):
    """What the player says about one unit and one target. It overrules the board."""

    attacker: str
    target: str
    out_of_reach: tuple[Attack, ...] = ()
    # The roll that a charge needs; with 0 it follows from where the two stand.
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
    # The step is this use of a rule that deals damage, and no weapon.
    ability: Spend | None = None

    @property
    def uses(self) -> tuple[Spend, ...]:
        return (self.ability, *self.spends) if self.ability else self.spends

    @property
    def slot(self) -> tuple[str, Attack, ClauseRef | None]:
        """What a unit can do once in a turn. Only steps with split weapons share one."""
        return self.attacker, self.attack, self.ability.ref if self.ability else None


class Aim(Value, frozen=True, kw_only=True):
    """What a plan is judged by, where that is not the destruction of certain units."""

    kind: Literal["points", "trade", "vp", "objective", "card", "character"] = "points"
    # The objective's or the card's name, or the id of the Character's unit.
    name: str = ""
    # The Character's part of that unit.
    part: int = 0


class Plan(Value, frozen=True, kw_only=True):
    side: int
    # In order, and so with all shooting before any fight.
    steps: tuple[PlanStep, ...] = ()
    reach: tuple[Reach, ...] = ()
    # Made before the turn begins, such as what a pool of dice buys.
    choices: tuple[Spend, ...] = ()
    # The aim is to destroy all of these units; with none, it is `aim`.
    goal: tuple[str, ...] = ()
    # The opponent spends what it can on its best defence.
    defended: bool = False
    aim: Aim = Aim()
    # Those that the player typed in the grid. They hold for the whole of the planned turn.
    distances: tuple[Measured, ...] = ()

    def reach_of(self, attacker: str, target: str) -> Reach:
        for reach in self.reach:
            if reach.attacker == attacker and reach.target == target:
                return reach
        return Reach(attacker=attacker, target=target)


class SavedPlan(Value, frozen=True, kw_only=True):
    plan: Plan
    # The JSON form of the battle that it was made for.
    battle: dict[str, Any]
