"""A state, choice or stratagem that the player can set for one attack."""

from typing import Literal

from models.base import Value
from models.battle.battle import Use

ON = ("on",)


class Toggle(Value, frozen=True, kw_only=True):
    """With no `options` it is on or off, and `chosen` is `ON` or empty."""

    kind: Literal["state", "army state", "rule", "mortal wounds", "round"]
    # The unit in whose panel it stands.
    unit: str
    label: str
    tip: str = ""
    options: tuple[str, ...] = ()
    most: int = 1
    chosen: tuple[str, ...] = ()
    state: str = ""
    use: Use | None = None

    @property
    def id(self) -> str:
        return f"{self.kind}: {self.label}"


def stands_for(use: Use, other: Use) -> bool:
    """Whether `other` is the same clause, used on the units of `use`."""
    return (
        other.ref == use.ref
        and (not other.targets or not {*use.targets}.isdisjoint(other.targets))
        and (not other.enemies or not {*use.enemies}.isdisjoint(other.enemies))
    )
