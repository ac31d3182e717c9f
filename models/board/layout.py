"""A table before any model stands on it. Names and defaults here are part of the stored format.

Lengths are inches, from the top left corner, with y running down.
"""

from typing import Annotated, Literal

from msgspec import Meta

from models.base import Value

Inches = Annotated[float, Meta(ge=-1000, le=1000)]
Point = tuple[Inches, Inches]
Outline = tuple[Point, ...]
Category = Literal["exposed", "light", "dense"]
Role = Literal["home", "central", "expansion"]


class Feature(Value, frozen=True, kw_only=True):
    """A wall or another solid thing that stands on a terrain area."""

    category: Category
    polygon: Outline
    # None is too high to drive over.
    height: Annotated[float, Meta(ge=0, le=1000)] | None = None


class Area(Value, frozen=True, kw_only=True):
    """A terrain area. Its `id` is unique on its table."""

    id: str
    polygon: Outline
    features: tuple[Feature, ...] = ()
    # Footprints that share this count as one area. Touching alone does not join them.
    joined: str = ""


class Site(Value, frozen=True, kw_only=True):
    """Where an objective is: some terrain areas, by id, or else the centre of a marker."""

    name: str
    role: Role | None = None
    # The place in `Layout.zones` of the zone whose home it is.
    zone: int | None = None
    areas: tuple[str, ...] = ()
    marker: Point | None = None


class Layout(Value, frozen=True, kw_only=True):
    name: str = "Open table"
    width: float = 60
    depth: float = 44
    # The two Force Dispositions whose mission is played on it, in the order of the alphabet.
    dispositions: tuple[str, ...] = ()
    deployment: str = ""
    # The Defender's deployment zone and the Attacker's, or neither.
    zones: tuple[Outline, ...] = ()
    areas: tuple[Area, ...] = ()
    objectives: tuple[Site, ...] = ()
    credit: str = ""

    @property
    def caption(self) -> str:
        """Such as "A: Tipping Point". An official layout's name ends in its letter."""
        return f"{self.name[-1]}: {self.deployment}"
