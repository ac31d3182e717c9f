"""The file that `tallyman board` reads: a table with units on it, complete in itself."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from models.base import Value
from models.board.layout import Area, Inches, Point

Colour = Literal["red", "blue"]
COLOURS: tuple[Colour, Colour] = ("red", "blue")
_Millimetres = Annotated[float, Meta(ge=10, le=1000)]
_Size = Annotated[tuple[_Millimetres, ...], Meta(min_length=1, max_length=2)]


class FileModel(Value, frozen=True, kw_only=True):
    x: Inches
    y: Inches
    # A diameter, or the length and width of an oval.
    base_mm: _Size
    facing: Annotated[float, Meta(ge=-3600, le=3600)] = 0
    # It is a rectangle of that length and width.
    hull: bool = False


class FileUnit(Value, frozen=True, kw_only=True):
    id: str
    side: Colour
    keywords: tuple[str, ...] = ()
    models: Annotated[tuple[FileModel, ...], Meta(min_length=1, max_length=60)]
    oc: Annotated[int, Meta(ge=0, le=1000)] = 0
    battle_shocked: bool = False
    shot_recently: bool = False
    lone_operative: Annotated[float, Meta(gt=0, le=1000)] | None = None
    hover: bool = False


class FileObjective(Value, frozen=True, kw_only=True):
    id: str
    area: str | None = None
    marker: Point | None = None
    secured_by: Colour | None = None


class PositionFile(Value, frozen=True, kw_only=True):
    table: tuple[float, float] = (60, 44)
    terrain: tuple[Area, ...] = ()
    objectives: tuple[FileObjective, ...] = ()
    units: Annotated[tuple[FileUnit, ...], Meta(max_length=100)]
    # A worked case has these too. They are not read.
    id: Any = None
    rules: Any = None
    working: Any = None
    checks: Any = None
    on_boundary: Any = None
