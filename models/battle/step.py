"""A battle's log: what each action was, and the plain changes that it made."""

from typing import Any, Literal

from msgspec import UNSET

from models.base import Value


class Change(Value, frozen=True):
    """A value of the battle's JSON form. `old` or `new` is left out where there was none."""

    path: tuple[str | int, ...]
    old: Any = UNSET
    new: Any = UNSET


class Step(Value, frozen=True, kw_only=True):
    # The kind of action, such as "Casualties".
    action: str
    title: str
    # When it was taken, in the battle and on the clock (ISO, UTC).
    moment: int
    time: str
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()


class Branch(Value, frozen=True, kw_only=True):
    """Steps that were undone and then played over. They follow the first `fork` of the parent's."""

    # An index into the battle's branches; None for the line in play.
    parent: int | None = None
    # Counted from the start of the battle.
    fork: int
    steps: tuple[Step, ...]


class SavedBattle(Value, frozen=True, kw_only=True):
    """The first `cursor` steps, applied to `start`, give the battle; the rest can be redone."""

    # The same wherever the battle is copied to.
    uid: str
    started: str
    # The battle's JSON form as it was written, since that is what the steps' paths point into.
    start: dict[str, Any]
    steps: tuple[Step, ...] = ()
    cursor: int = 0
    # Seconds that each player has used. Time cannot be taken back, so it is no step.
    clocks: tuple[float, float] = (0.0, 0.0)
    # The side whose clock was running.
    running: Literal[0, 1] | None = None
    branches: tuple[Branch, ...] = ()
