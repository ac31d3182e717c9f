"""Whether an army is legal, in the words that the editor and the command line use."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.services.armies.muster import Fielded
from db.library import Library
from engine.army.limits import army_warnings, points_limit
from engine.army.prices import army_points, repriced
from engine.army.sizes import MODES, POINTS
from engine.army.wargear import can_be_checked
from models.army import Army
from models.rules.condition import BattleSize

_MOST_NAMED = 3


@dataclass(frozen=True)
class Verdict:
    # The battle size that it was held to.
    size: BattleSize
    points: int
    todays_points: int
    limit: int | None
    # A sentence for each limit that it breaks.
    warnings: tuple[str, ...]
    # A sentence for each kind of thing that could not be checked.
    caveats: tuple[str, ...]
    # Some of it has left the game.
    outdated: bool

    @property
    def total(self) -> str:
        return f"{self.points:,} of {self.limit:,}" if self.limit else f"{self.points:,} points"

    @property
    def word(self) -> str:
        if self.warnings:
            return "Not legal"
        if self.outdated:
            return "Out of date"
        return "Legal as far as checked" if self.caveats else "Legal"


def size_of(army: Army) -> BattleSize:
    points = army.points_limit or army_points(army)
    by_mode = (size for size, mode in MODES.items() if mode == army.mode)
    by_points = (size for size, most in POINTS.items() if points <= most)
    return army.size or next(by_mode, None) or next(by_points, "Onslaught")


def verdict_on(library: Library, fielded: Fielded, size: BattleSize | None = None) -> Verdict:
    """With no `size`, the army is held to its own."""
    muster, army = fielded.muster, fielded.muster.army
    # A faction that only an import knows has no rules here to say whom it may join.
    factions = {
        at: library.faction(army.edition, fielded.sheet(at).faction) for at in fielded.guests
    }
    guests = sorted(place for place, faction in factions.items() if faction and faction.version)
    sizes = [size or size_of(army)]
    if sizes == ["Incursion"] and not (size or army.size or army.points_limit):
        # A short list that names no size may be the start of a longer one.
        sizes.append("Strike Force")
    broken = {each: army_warnings(muster, fielded.detachments, each, guests) for each in sizes}
    size = min(sizes, key=lambda each: len(broken[each]))
    return Verdict(
        size=size,
        points=army_points(army),
        todays_points=army_points(repriced(army, muster)),
        limit=points_limit(army, size),
        warnings=broken[size],
        caveats=tuple(_caveats(fielded, factions.keys() - guests)),
        outdated=bool(fielded.withdrawn),
    )


def _caveats(fielded: Fielded, strangers: set[int]) -> Iterator[str]:
    army = fielded.muster.army
    known = {at: unit for at, unit in enumerate(army.units) if at not in fielded.lacking}
    unknown = [army.units[place].name for place in sorted(fielded.lacking)]
    unknown += army.detachments[len(fielded.detachments) :]
    kinds = {
        "No longer in the game": list(fielded.withdrawn),
        "Legends, which most events do not allow": [
            u.name for at, u in known.items() if fielded.sheet(at).legends
        ],
        "Not in the library, so not checked": unknown,
        "Not checked as allies": [army.units[place].name for place in sorted(strangers)],
        "Wargear not checked, for want of today’s options": [
            unit.name
            for at, unit in known.items()
            if not can_be_checked(fielded.sheet(at), unit.models)
        ],
    }
    for heading, names in kinds.items():
        if names := list(dict.fromkeys(names)):
            more = len(names) - _MOST_NAMED
            if more > 1:
                yield f"{heading}: {', '.join(names[:_MOST_NAMED])} and {more} more."
            else:
                yield f"{heading}: {', '.join(names)}."
