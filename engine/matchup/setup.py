"""Everything that the player can set in the Attack view, as one value."""

from typing import Literal

from models.army import Army
from models.attack.modifiers import Modifiers
from models.attack.odds import Decisions
from models.attack.scenario import (
    Choices,
    Combatant,
    Edition,
    MortalWounds,
    Rulings,
    Situation,
    WeaponRow,
)
from models.base import Value

# Only typed weapons can shoot and fight at once, as a scenario file may have them do.
Kind = Literal["ranged", "melee", "both"]


class BattleUnit(Value, frozen=True):
    id: str


class LibraryUnit(Value, frozen=True):
    """The one unit of `army`, with whoever leads it."""

    army: Army
    wounds_lost: int = 0


class TypedUnit(Value, frozen=True):
    unit: Combatant
    weapons: tuple[WeaponRow, ...] = ()


class Contender(Value, frozen=True):
    unit: BattleUnit | LibraryUnit | TypedUnit
    # What the player chose for each toggle, by its id. The battle itself is never changed.
    what_if: dict[str, tuple[str, ...]] = {}


class Setup(Value, frozen=True, kw_only=True):
    edition: Edition
    attacker: Contender
    target: Contender
    # A unit with no such weapons uses those that it has.
    kind: Kind = "ranged"
    # False leaves only the mortal wounds.
    use_weapons: bool = True
    # Names of the attacker's weapons that are out of range, or aimed at something else.
    held_back: frozenset[str] = frozenset()
    situation: Situation = Situation()
    # Inches between the two units; None leaves it as the battle has it.
    distance: float | None = None
    modifiers: tuple[Modifiers, ...] = ()
    mortal_wounds: tuple[MortalWounds, ...] = ()
    rulings: Rulings = Rulings()
    not_counted: tuple[str, ...] = ()
    fixed: Decisions = Decisions()
    # The choices of an opened scenario, which is then resolved in its own order with no search.
    as_written: Choices | None = None
