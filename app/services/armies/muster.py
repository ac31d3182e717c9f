"""Mustering a player's army, with stand-ins for whatever the library lacks."""

from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from db.library import Library
from engine.lists.matching import Names
from engine.lists.stock import Codex
from models.army import Army, ArmyUnit, Muster, Printed
from models.base import InputError
from models.library.datasheet import Datasheet, Detachment, Models, Profile, Size
from models.names import fold
from models.rules.rule import Rule

_NOT_IN_THE_LIBRARY = "Not in the library"
_NO_NUMBERS = Printed(source="", profiles=())
_PLACEHOLDER = Printed(
    source="", profiles=(Profile(name="Placeholder: correct it", T=4, Sv=4, W=1, Ld=7),)
)


@dataclass(frozen=True)
class Fielded:
    """The muster's units are in the army's order; those on stand-ins keep their `printed`."""

    muster: Muster
    codex: Codex
    detachments: tuple[Detachment, ...]
    # The places of the units that have no datasheet.
    lacking: frozenset[int]
    # The places of the units that are not the faction's own.
    guests: frozenset[int]
    # The names of what has left the game.
    withdrawn: tuple[str, ...]
    # A sentence for each thing that the library lacks.
    gaps: tuple[str, ...]

    def sheet(self, place: int) -> Datasheet:
        return self.muster.datasheets[self.muster.army.units[place].datasheet]


def muster_army(library: Library, army: Army) -> Muster:
    return field_army(library, army).muster


def known_detachments(library: Library, army: Army) -> tuple[Detachment, ...]:
    offered = Codex(library, army.edition, _faction(library, army), army.mode).detachments
    return tuple(dict.fromkeys(filter(None, map(offered.get, army.detachments))))


def field_army(library: Library, army: Army) -> Fielded:
    faction = _faction(library, army)
    detachments = known_detachments(library, army)
    names = tuple(each.name for each in detachments)
    codex = Codex(library, army.edition, faction, army.mode, names)
    sheets = [_datasheet(library, codex, army, unit) for unit in army.units]
    enhancements = [_enhancement(library, codex, army, unit) for unit in army.units]
    held = [
        ArmyUnit(datasheet=sheet.key, name=sheet.name, models=()) for sheet in filter(None, sheets)
    ]
    known = library.muster(replace(army, faction=faction, detachments=names, units=tuple(held)))
    datasheets, rules = dict(known.datasheets), dict(known.rules)
    keys = (unit.datasheet for unit in known.army.units)
    units = []
    withdrawn = [each.name for each in (*detachments, *enhancements) if each and each.withdrawn]
    for unit, sheet, enhancement in zip(army.units, sheets, enhancements, strict=True):
        if sheet:
            unit = replace(unit, datasheet=next(keys), printed=None)
            datasheets[unit.datasheet], gone = _with_withdrawn(datasheets[unit.datasheet], unit)
            withdrawn += gone
        else:
            stand_in, mark = _stand_in(army, unit, codex)
            datasheets[stand_in.key], rules[mark.key] = stand_in, mark
            unit = replace(unit, datasheet=stand_in.key, printed=unit.printed or _NO_NUMBERS)
        if enhancement:
            rules[enhancement.key] = enhancement
        models = tuple(_fitted(row, datasheets[unit.datasheet]) for row in unit.models)
        units.append(
            replace(unit, models=models, enhancement=enhancement.key if enhancement else "")
        )
    strange = [name for name in army.detachments if name not in codex.detachments]
    fielded = replace(
        army, faction=faction or army.faction, detachments=(*names, *strange), units=tuple(units)
    )
    lacking = frozenset(place for place, sheet in enumerate(sheets) if sheet is None)
    gaps = [f"The library has no detachment “{name}”: its rules are missing." for name in strange]
    gaps += (f"{name} has been withdrawn, and plays as it last was." for name in withdrawn)
    gaps += _unit_gaps([army.units[place] for place in sorted(lacking)])
    gaps += (
        f"The library has no enhancement “{rule.name}”: its rules are missing."
        for rule in enhancements
        if rule and not rule.source.name
    )
    muster = replace(known, army=fielded, datasheets=datasheets, rules=rules)
    guests = _guests(library, codex, faction, sheets)
    gone = list(dict.fromkeys(withdrawn))
    return Fielded(
        muster, codex, detachments, lacking, guests, tuple(gone), tuple(dict.fromkeys(gaps))
    )


def _guests(
    library: Library, codex: Codex, faction: str, sheets: list[Datasheet | None]
) -> frozenset[int]:
    """A parent faction's army is of the Chapter that most of its units are."""
    placed = {place: sheet for place, sheet in enumerate(sheets) if sheet}
    keywords = Counter(keyword for sheet in placed.values() for keyword in sheet.faction_keywords)
    chapters = [k for k, _ in keywords.most_common() if library.lineage(k)[1:] == (faction,)]
    return frozenset(
        place
        for place, sheet in placed.items()
        if sheet.faction not in {each.faction for each in codex.units.every(sheet.name)}
        or not set(chapters[1:]).isdisjoint(sheet.faction_keywords)
    )


def _faction(library: Library, army: Army) -> str:
    return next((n for n in library.factions(army.edition) if fold(n) == fold(army.faction)), "")


def _datasheet(library: Library, codex: Codex, army: Army, unit: ArmyUnit) -> Datasheet | None:
    try:
        sheet = library.datasheet(unit.datasheet)
    except InputError:
        # Data imported since the army was saved may have it under another key.
        return codex.units.get(unit.name)
    return sheet if sheet.edition == army.edition else None


def _with_withdrawn(sheet: Datasheet, unit: ArmyUnit) -> tuple[Datasheet, list[str]]:
    """The datasheet with the withdrawn weapons that the unit carries, and what is withdrawn."""
    carried = {fold(name) for row in unit.models for name in row.weapons}
    carried -= {fold(weapon.name) for weapon in sheet.weapons}
    old = [weapon for weapon in sheet.withdrawn_weapons if fold(weapon.name) in carried]
    gone = [sheet.name] if sheet.withdrawn else [f"{sheet.name}’s {each.name}" for each in old]
    gaps = (*sheet.gaps, *(f"{name} has been withdrawn." for name in gone))
    return replace(sheet, weapons=(*sheet.weapons, *old), gaps=tuple(dict.fromkeys(gaps))), gone


def _enhancement(library: Library, codex: Codex, army: Army, unit: ArmyUnit) -> Rule | None:
    if not unit.enhancement:
        return None
    try:
        return library.rules([unit.enhancement])[0]
    except InputError:
        name = unit.enhancement_name or unit.enhancement.rpartition("/")[2].capitalize()
    return codex.enhancements.get(name) or Rule(
        edition=army.edition,
        faction=army.faction,
        kind="enhancement",
        name=name,
        missing=True,
    )


def _stand_in(army: Army, unit: ArmyUnit, codex: Codex) -> tuple[Datasheet, Rule]:
    """Its copies share it. It goes under the army's name, since the enemy's list may differ."""
    copies = [each.printed for each in army.units if each.name == unit.name and each.printed]
    printed = next((each for each in copies if each.profiles), _PLACEHOLDER)
    weapons = {weapon.name: weapon for each in copies for weapon in each.weapons}
    summary = _numbers_from(printed.source, "Its") + " Its abilities are missing."
    # With no summary, the odds must allow that it could change any attack, and say so.
    mark = Rule(
        edition=army.edition,
        faction=army.name,
        owner=unit.name,
        kind="ability",
        name=_NOT_IN_THE_LIBRARY if printed.source else "Placeholder numbers: not in the library",
        missing=True,
    )
    kin = codex.sheets[0].faction_keywords[:1] if codex.sheets else (army.faction,)
    sheet = Datasheet(
        edition=army.edition,
        faction=army.name,
        name=unit.name,
        profiles=printed.profiles,
        weapons=tuple(weapons.values()),
        sizes=(Size(models=unit.models, points=unit.points),),
        keywords=printed.keywords or ("Character",) * (unit.warlord or unit.leads is not None),
        faction_keywords=() if printed.keywords else tuple(filter(None, kin)),
        rules=(mark.key,),
        gaps=(summary,),
    )
    return sheet, mark


def _numbers_from(source: str, whose: str) -> str:
    if source:
        return f"{whose} numbers are from {source}."
    return f"{whose} numbers are placeholders: correct them on the unit’s card in the battle."


def _unit_gaps(units: list[ArmyUnit]) -> list[str]:
    by_source: dict[str, dict[str, None]] = {}
    for unit in units:
        by_source.setdefault(unit.printed.source if unit.printed else "", {})[unit.name] = None
    return [
        f"{_NOT_IN_THE_LIBRARY}: {', '.join(names)}. "
        + _numbers_from(source, "Its" if len(names) == 1 else "Their")
        for source, names in by_source.items()
    ]


def _fitted(row: Models, sheet: Datasheet) -> Models:
    """In the datasheet's spelling. A weapon that it has no profile for is carried as wargear."""
    if {weapon.name for weapon in sheet.weapons}.issuperset(row.weapons):
        return row
    names = Names((weapon.name, weapon.name) for weapon in sheet.weapons)
    weapons = tuple(filter(None, map(names.get, row.weapons)))
    others = (name for name in row.weapons if name not in names)
    return replace(row, weapons=weapons, wargear=(*row.wargear, *others))
