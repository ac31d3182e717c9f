"""Lines that stand for several units, as "3x Plagueburst Crawler" does."""

import re
from collections.abc import Iterator
from copy import deepcopy

from engine.lists.matching import squeezed
from engine.lists.typed import MOST_COPIES
from engine.lists.written import WrittenUnit
from models.library.datasheet import Datasheet

_LOADOUT = re.compile(r"\d ?x? with ", re.IGNORECASE)
# A price may be an old one, but not as far below today's as this.
_LEAST_SHARE = 0.7


def copies_of(unit: WrittenUnit, sheet: Datasheet | None) -> Iterator[WrittenUnit]:
    """A small count that the datasheet cannot have is a number of units."""
    if sheet and unit.copies == 1 and unit.count and _counts_units(unit, sheet):
        unit.copies, unit.count = unit.count, None
    copies, points = unit.copies, unit.points
    sizes = (size for size in (sheet.sizes if sheet else ()) if size.count >= (unit.count or 0))
    cheapest = min((size.points for size in sizes if size.points), default=0)
    for_all = not unit.price_each and (points or 0) >= _LEAST_SHARE * copies * cheapest
    for copy in range(copies):
        one = deepcopy(unit) if copy else unit
        if points and for_all:
            one.points = points // copies + (copy < points % copies)
        if copy:
            one.warlord, one.enhancement, one.group = False, "", None
        yield one


def _counts_units(unit: WrittenUnit, sheet: Datasheet) -> bool:
    count, least, most = unit.count or 0, sheet.sizes[0].count, sheet.sizes[-1].count
    if count > MOST_COPIES or least <= count <= most:
        return False
    models = {squeezed(row.name) for size in sheet.sizes for row in size.models}
    lines = [unit.inline, *(entry.text for entry in unit.entries)]
    # A list that names the models means what it says.
    return not any(
        _LOADOUT.search(text) or squeezed(text.partition(":")[0]) in models for text in lines
    )
