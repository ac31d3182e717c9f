"""A battle's positions. Names and defaults here are part of the stored format."""

from typing import Annotated, Literal

from msgspec import Meta

from models.base import Value
from models.board.checks import first_fault
from models.board.layout import Inches, Layout

LEAST_BASE, MOST_BASE = 0.4, 40
_Across = Annotated[float, Meta(ge=LEAST_BASE, le=MOST_BASE)]


class Pose(Value, frozen=True):
    """A model's centre, and the way that its long axis lies, in degrees from +x toward +y."""

    x: Inches
    y: Inches
    facing: float = 0


# One for each model of a unit, dead or alive, in the unit's order. None is not on the board.
Places = tuple[Pose | None, ...]


class BaseSize(Value, frozen=True):
    """Of a base, or with `hull` of a rectangle. In inches."""

    length: _Across
    width: _Across
    hull: bool = False


class Overrule(Value, frozen=True, kw_only=True):
    """The player's word on sight and cover, until either unit moves. None is the board's."""

    unit: str
    target: str
    visible: bool | None = None
    cover: bool | None = None


class Board(Value, frozen=True, kw_only=True):
    layout: Layout = Layout()
    # The side that has the layout's first deployment zone.
    defender: Literal[0, 1] = 0
    # These three are by a unit's id.
    places: dict[str, Places] = {}
    # Where those that have moved in this phase began it. One that was set up in it has no places.
    starts: dict[str, Places] = {}
    # The turn in which it last shot, counting from 0.
    shot: dict[str, int] = {}
    # What the player measured, by a datasheet's key.
    sizes: dict[str, BaseSize] = {}
    overruled: tuple[Overrule, ...] = ()
    # Who held each objective when the board last said, so that the player's word can outlast it.
    verdicts: dict[str, int | None] = {}

    def __post_init__(self) -> None:
        """A battle file is checked as it is read."""
        if fault := first_fault(self.layout):
            raise ValueError(f"its board cannot be used: {fault}")

    def zone_of(self, side: int) -> int:
        """Its place in the layout's `zones`. It also gives the side that has a zone."""
        return side ^ self.defender
