"""An army as text that people can read, and that reads back as the same army."""

from collections import Counter
from collections.abc import Iterator

from engine.army.prices import army_points
from engine.lists.printed import printed_lines
from models.army import Army, ArmyUnit, Muster
from models.library.datasheet import Datasheet, Models


def list_text(army: Army, muster: Muster) -> str:
    """`muster` is the army's own, and names its enhancements and its allies' factions."""
    heading = {
        "Army name": army.name,
        "Faction": army.faction,
        "Edition": f"{army.edition}th",
        "Game mode": "" if army.mode == "standard" else army.mode.title(),
        "Battle size": army.size,
        "Points limit": army.points_limit,
        "Force Disposition": army.disposition,
        "Total points": army_points(army),
    }
    lines = [f"{label}: {value}" for label, value in heading.items() if value]
    lines += (f"Detachment: {name}" for name in army.detachments)
    lines += (f"Army note: {line}" for line in army.notes.split("\n") if army.notes)
    for unit, fielded in zip(army.units, muster.army.units, strict=True):
        lines += ("", f"{unit.count}x {unit.name} ({_price(unit)} points)")
        lines += (f"  • {line}" for line in _unit_lines(army, unit, fielded, muster))
    return "\n".join((*lines, "", "Exported with Tallyman", ""))


def _carried(models: Models, sheet: Datasheet) -> str:
    weapons = {weapon.name for weapon in sheet.weapons}
    items = Counter(n if n in weapons else f"{n} (weapon)" for n in models.weapons)
    items.update(n if n in sheet.wargear else f"{n} (wargear)" for n in models.wargear)
    return ", ".join(name if count == 1 else f"{count}x {name}" for name, count in items.items())


def _price(unit: ArmyUnit) -> str:
    return "?" if unit.points is None else str(unit.points)


def _unit_lines(army: Army, unit: ArmyUnit, fielded: ArmyUnit, muster: Muster) -> Iterator[str]:
    if unit.warlord:
        yield "Warlord"
    if unit.enhancement:
        yield f"Enhancement: {muster.rules[fielded.enhancement].name}"
    if unit.leads is not None:
        name = army.units[unit.leads].name
        copy = sum(other.name == name for other in army.units[: unit.leads + 1])
        yield f"Leading {name}[{copy}]"
    sheet = muster.datasheets[fielded.datasheet]
    if fielded.printed is None and army.faction not in (sheet.faction, *sheet.faction_keywords):
        yield f"Datasheet from: {sheet.faction}"
    for row in unit.models:
        yield f"{row.count}x {row.name}: {row.count} with {_carried(row, sheet) or 'nothing'}"
    if fielded.printed and fielded.printed.profiles:
        yield from printed_lines(fielded.printed)
