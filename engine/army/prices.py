"""What an army costs: by its list, and by today's datasheets."""

from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from models.army import Army, Muster


def army_points(army: Army) -> int:
    return sum(unit.points or 0 for unit in army.units)


def todays_prices(muster: Muster) -> list[int | None]:
    """For each unit, with its wargear and enhancement; None where the library has no price."""
    copies: Counter[str] = Counter()
    prices = []
    for unit in muster.army.units:
        copies[unit.datasheet] += 1
        sheet = muster.datasheets[unit.datasheet]
        price = sheet.cost(unit.models, copies[unit.datasheet], muster.army.faction)
        extra = muster.rules[unit.enhancement].points if unit.enhancement else 0
        prices.append(None if unit.printed or price is None or extra is None else price + extra)
    return prices


def repriced(army: Army, muster: Muster, only: Container[str] | None = None) -> Army:
    """At today's prices: every unit, or `only` those of these datasheets.

    `muster` is the army's own.
    """
    units = []
    for unit, price in zip(army.units, todays_prices(muster), strict=True):
        wanted = price is not None and (only is None or unit.datasheet in only)
        units.append(replace(unit, points=price) if wanted else unit)
    return replace(army, units=tuple(units))
