"""The single values of a datasheet, detachment or rule, which sources may disagree on."""

from typing import Literal

from models.base import Value
from models.library.keys import Source

Plain = int | str | tuple[str, ...] | None


class Place(Value, frozen=True, kw_only=True):
    """Where a value stands in its entry. The player's errata are stored with it."""

    part: Literal["", "profile", "weapon", "size", "wargear", "effect"] = ""
    # The stat line, weapon or wargear; a size's number of models; the dotted path into a rule.
    name: str = ""
    # Which of a weapon's profiles.
    profile: str = ""
    field: str


class SourcedValue(Value, frozen=True, kw_only=True):
    place: Place
    # As the player reads it: "T", "Chainblade: AP", "points (10 models)".
    label: str
    value: Plain
    source: Source


class Difference(Value, frozen=True, kw_only=True):
    """One line of what an import changed. With no `old`, the thing is new."""

    key: str
    name: str
    edition: int
    faction: str
    # The datasheet or detachment that a rule belongs to.
    owner: str = ""
    field: str
    old: Plain
    new: Plain
    # The source that still wins, if one does, and the value that it gives.
    overruled_by: Source | None = None
    standing: Plain = None

    @property
    def is_new(self) -> bool:
        """A whole datasheet, rule or article that the library has gained."""
        return self.old is None and self.new == self.name and not self.overruled_by
