"""An army list, and the same list with everything that it needs from the library."""

from models.attack.scenario import Edition
from models.base import Value
from models.library.datasheet import Datasheet, Models, Profile, Weapon
from models.library.keys import Mode
from models.rules.condition import BattleSize
from models.rules.rule import Rule


class Printed(Value, frozen=True, kw_only=True):
    """The numbers that a unit plays with while the library has no datasheet for it."""

    # Where they came from, as it ends the words "Its numbers are from".
    source: str
    profiles: tuple[Profile, ...]
    weapons: tuple[Weapon, ...] = ()
    keywords: tuple[str, ...] = ()


class ArmyUnit(Value, frozen=True, kw_only=True):
    """One datasheet taken. The name is kept so that it can be shown if the key stops resolving."""

    datasheet: str
    name: str
    models: tuple[Models, ...]
    points: int | None = None
    # The key of its enhancement.
    enhancement: str = ""
    # The name to show if that key does not resolve.
    enhancement_name: str = ""
    warlord: bool = False
    # The index in the army of the unit that it is attached to.
    leads: int | None = None
    printed: Printed | None = None

    @property
    def count(self) -> int:
        """Of its models."""
        return sum(row.count for row in self.models)


class Army(Value, frozen=True, kw_only=True):
    """With no faction and no units, it is a bare CP and VP counter."""

    name: str
    edition: Edition
    mode: Mode = "standard"
    faction: str = ""
    detachments: tuple[str, ...] = ()
    units: tuple[ArmyUnit, ...] = ()
    # What the list was written for, if it says.
    size: BattleSize | None = None
    # The players' own limit, in place of the battle size's.
    points_limit: int | None = None
    disposition: str = ""
    # The player's own, for the cheat sheet.
    notes: str = ""


class Muster(Value, frozen=True, kw_only=True):
    """An army and a copy of its rules, by key, so that a battle never needs the library again."""

    army: Army
    # Keys of what the whole army has: core rules and stratagems, army rules, detachment rules and
    # stratagems, and a patrol's secondaries.
    army_rules: tuple[str, ...] = ()
    # Those of its units, and of any that its rules can add.
    datasheets: dict[str, Datasheet] = {}
    # The army's rules, and its datasheets' abilities and enhancements.
    rules: dict[str, Rule] = {}
