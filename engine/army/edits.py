"""Changes to an army list that keep its leaders attached to the right units."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from models.army import Army, ArmyUnit, Printed
from models.library.datasheet import Datasheet, Models
from models.names import fold


def with_unit(army: Army, unit: ArmyUnit) -> Army:
    return replace(army, units=(*army.units, unit))


def without_unit(army: Army, index: int) -> Army:
    def moved(leads: int | None) -> int | None:
        return None if leads is None or leads == index else leads - (leads > index)

    kept = (unit for place, unit in enumerate(army.units) if place != index)
    return replace(army, units=tuple(replace(unit, leads=moved(unit.leads)) for unit in kept))


def changing_unit(army: Army, index: int, **fields: Any) -> Army:
    """An army has one warlord, so naming a new one unseats the old."""
    units = [replace(unit, warlord=False) if fields.get("warlord") else unit for unit in army.units]
    if fields.get("leads") is not None:
        # A unit cannot both join another and be joined.
        units = [replace(unit, leads=None) if unit.leads == index else unit for unit in units]
        units[fields["leads"]] = replace(units[fields["leads"]], leads=None)
    units[index] = replace(units[index], **fields)
    return replace(army, units=tuple(units))


def may_lead(leader: Datasheet, bodyguard: str) -> bool:
    return fold(bodyguard) in map(fold, leader.leads)


def numbered_names(units: Sequence[ArmyUnit]) -> list[str]:
    """Copies of a datasheet are numbered, so that the player can tell them apart."""
    copies = Counter(unit.name for unit in units)
    seen: Counter[str] = Counter()
    names = []
    for unit in units:
        seen[unit.name] += 1
        names.append(f"{unit.name} {seen[unit.name]}" if copies[unit.name] > 1 else unit.name)
    return names


def at_strength(sheet: Datasheet, count: int) -> tuple[Models, ...]:
    """The datasheet's models with their usual wargear; its rank and file make up the number."""
    size = next((size for size in sheet.sizes if size.count >= count), sheet.sizes[-1])
    return resized(size.models, count)


def resized(models: Sequence[Models], count: int) -> tuple[Models, ...]:
    """The most numerous models are added or removed first, so that special weapons stay."""
    rows = list(models)
    while rows and (change := count - sum(row.count for row in rows)):
        place = max(range(len(rows)), key=lambda at: (rows[at].count, at))
        rows[place] = replace(rows[place], count=rows[place].count + max(change, -1))
        rows = [row for row in rows if row.count]
    return tuple(rows)


def with_item(
    models: Sequence[Models], place: int, item: str, change: int, weapon: bool
) -> tuple[Models, ...]:
    """Every model of one row takes the item, or gives up one of it."""
    row, field = models[place], "weapons" if weapon else "wargear"
    items = Counter(getattr(row, field))
    items[item] += change
    return (*models[:place], replace(row, **{field: tuple(items.elements())}), *models[place + 1 :])


def with_count(models: Sequence[Models], place: int, count: int) -> tuple[Models, ...]:
    """A row of none is removed, unless it is the last."""
    rows = (*models[:place], replace(models[place], count=count), *models[place + 1 :])
    return tuple(row for row in rows if row.count) or tuple(models)


def with_one_apart(models: Sequence[Models], place: int) -> tuple[Models, ...]:
    """One model of the row gets a row of its own, to be armed differently."""
    row = models[place]
    parts = replace(row, count=row.count - 1), replace(row, count=1)
    return (*models[:place], *parts, *models[place + 1 :])


def printed_from(sheet: Datasheet, source: str) -> Printed:
    keywords = (*sheet.keywords, *sheet.faction_keywords)
    return Printed(source=source, profiles=sheet.profiles, weapons=sheet.weapons, keywords=keywords)
