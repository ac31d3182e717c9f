"""A list as its app wrote it, in one shape for every format, before any name is looked up."""

from dataclasses import dataclass, field
from typing import Literal

from models.army import Printed
from models.attack.scenario import Edition
from models.library.keys import Mode
from models.rules.condition import BattleSize

# An option is a choice that has others under it, such as "2 magma cutters".
Role = Literal["model", "weapon", "wargear", "option", ""]


@dataclass(frozen=True)
class Line:
    """`raw` is the line as it came; `text` is without bullets, quoting and markup."""

    number: int
    raw: str
    text: str
    bulleted: bool = False
    # Greater for a line that is set under another. Chats lose it, so it is only ever a hint.
    depth: int = 0


@dataclass(frozen=True)
class Entry:
    """Something under a unit. Rosters say which it is; text leaves that to the datasheet."""

    line: Line
    text: str
    # As in "3x". A bare "3" stays in the text.
    count: int | None = None
    role: Role = ""
    has_children: bool = False


@dataclass(frozen=True)
class Reference:
    """The `copy`th unit of a name, counted from 1."""

    name: str
    copy: int | None = None


@dataclass
class WrittenUnit:
    line: Line
    name: str
    points: int | None = None
    count: int | None = None
    # The units that the line stands for, as in "2x10 Poxwalkers".
    copies: int = 1
    # No app wrote its line.
    typed: bool = False
    # What follows the name and points on the same line.
    inline: str = ""
    entries: list[Entry] = field(default_factory=list)
    # Lines such as "Weapons: ...", which give what all its models carry between them.
    totals: list[Entry] = field(default_factory=list)
    warlord: bool = False
    enhancement: str = ""
    # Its price is that of one copy, not of them all.
    price_each: bool = False
    faction: str = ""
    # Units of one attached unit share a number.
    group: int | None = None
    role: Literal["leader", "bodyguard", ""] = ""
    leads: Reference | None = None
    leads_the_next: bool = False
    led_by: list[Reference] = field(default_factory=list)
    printed: Printed | None = None


@dataclass
class Written:
    app: str = "text"
    name: str = ""
    edition: Edition | None = None
    # What the layout suggests when nothing settles it.
    likely_edition: Edition | None = None
    mode: Mode = "standard"
    # Anything that may name the faction, likeliest first.
    factions: list[str] = field(default_factory=list)
    # Each may name several.
    detachments: list[str] = field(default_factory=list)
    size: BattleSize | None = None
    disposition: str = ""
    points: int | None = None
    points_limit: int | None = None
    unit_count: int | None = None
    notes: list[str] = field(default_factory=list)
    warlord: str = ""
    # Enhancements that the heading gives, each with the name of its bearer.
    enhancements: list[tuple[str, str]] = field(default_factory=list)
    units: list[WrittenUnit] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)
