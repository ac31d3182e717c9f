"""What a player can do on the board. Places that the app chose arrive here already chosen."""

from typing import Literal

from models.battle.actions import BoardAction
from models.board.board import BaseSize, Overrule, Places
from models.board.layout import Layout


class SetLayout(BoardAction, frozen=True):
    """Starts a board, or changes its table. Models stay where they are, if that is on it."""

    layout: Layout
    defender: Literal[0, 1] = 0


class PutBoardAway(BoardAction, frozen=True):
    """The battle goes on with no positions."""


class Move(BoardAction, frozen=True):
    """By a unit's id. One in reserves or a Transport arrives; one with no places is lifted."""

    places: dict[str, Places]


class SetSize(BoardAction, frozen=True):
    """For every model of a datasheet. None gives it back to the datasheet."""

    datasheet: str
    size: BaseSize | None


class SetOverrule(BoardAction, frozen=True):
    overrule: Overrule


class SetShot(BoardAction, frozen=True):
    """Whether the unit shot in this turn or the last, and so cannot be hidden."""

    unit: str
    shot: bool
