"""Mustering a player's army, with stand-ins for whatever the library lacks."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from db.library import Library
from engine.lists.matching import Names
from engine.lists.stock import Codex
from models.army import Army, ArmyUnit, Muster, Printed
from models.base import InputError
from models.library.datasheet import Datasheet, Detachment, Models, Profile, Size, Weapon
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


class _Found(NamedTuple):
    """What the library has of an army. The lists are in the order of its units."""

    # As the library spells it; "" if it lacks it.
    faction: str
    codex: Codex
    detachments: tuple[Detachment, ...]
    sheets: list[Datasheet | None]
    enhancements: list[Rule | None]


def muster_army(library: Library, army: Army) -> Muster:
    """Unlike `Library.muster`, it refuses nothing: what the library lacks gets a stand-in."""
    return _mustered(library, army, _looked_up(library, army))


def known_detachments(library: Library, army: Army) -> tuple[Detachment, ...]:
    offered = Codex(library, army.edition, _faction(library, army), army.mode).detachments
    return tuple(dict.fromkeys(filter(None, map(offered.get, army.detachments))))


def field_army(library: Library, army: Army) -> Fielded:
    """Its muster, with an account of what is missing from the library or withdrawn."""
    found = _looked_up(library, army)
    muster = _mustered(library, army, found)
    chosen = (*found.detachments, *found.enhancements)
    withdrawn = [each.name for each in chosen if each and each.withdrawn]
    lacking, unknown_enhancements = [], []
    for place, unit in enumerate(army.units):
        if sheet := found.sheets[place]:
            withdrawn += _withdrawn_names(sheet, unit)
        else:
            lacking.append(place)
        if unit.enhancement and found.enhancements[place] is None:
            unknown_enhancements.append(_enhancement_name(unit))
    unknown_detachments = muster.army.detachments[len(found.detachments) :]
    gaps = (
        *(_no_such("detachment", name) for name in unknown_detachments),
        *(f"{name} has been withdrawn, and plays as it last was." for name in withdrawn),
        *_unit_gaps([army.units[place] for place in lacking]),
        *(_no_such("enhancement", name) for name in unknown_enhancements),
    )
    return Fielded(
        muster=muster,
        codex=found.codex,
        detachments=found.detachments,
        lacking=frozenset(lacking),
        guests=_guests(library, found),
        withdrawn=tuple(dict.fromkeys(withdrawn)),
        gaps=tuple(dict.fromkeys(gaps)),
    )


def _looked_up(library: Library, army: Army) -> _Found:
    faction, detachments = _faction(library, army), known_detachments(library, army)
    codex = Codex(library, army.edition, faction, army.mode, tuple(d.name for d in detachments))
    sheets = [_datasheet(library, codex, army, unit) for unit in army.units]
    enhancements = [_enhancement(library, codex, unit) for unit in army.units]
    return _Found(faction, codex, detachments, sheets, enhancements)


def _known_part(library: Library, army: Army, found: _Found) -> Muster:
    """The muster of what was found. Its units begin with those that have a datasheet."""
    units = [ArmyUnit(datasheet=s.key, name=s.name, models=()) for s in found.sheets if s]
    # An enhancement may need other rules. Its bearer may be a stand-in, so the first unit asks.
    enhancements = [rule.key for rule in found.enhancements if rule]
    units += [replace(first, enhancement=key) for first in units[:1] for key in enhancements]
    names = tuple(each.name for each in found.detachments)
    return library.muster(
        replace(army, faction=found.faction, detachments=names, units=tuple(units))
    )


def _mustered(library: Library, army: Army, found: _Found) -> Muster:
    known = _known_part(library, army, found)
    datasheets, rules = dict(known.datasheets), dict(known.rules)
    keys = (unit.datasheet for unit in known.army.units)
    units = []
    for unit, sheet, enhancement in zip(army.units, found.sheets, found.enhancements, strict=True):
        if sheet:
            unit = replace(unit, datasheet=next(keys), printed=None)
            datasheets[unit.datasheet] = _with_withdrawn(datasheets[unit.datasheet], unit)
        else:
            stand_in, mark = _stand_in(army, unit, found.codex)
            datasheets[stand_in.key], rules[mark.key] = stand_in, mark
            unit = replace(unit, datasheet=stand_in.key, printed=unit.printed or _NO_NUMBERS)
        if unit.enhancement:
            enhancement = enhancement or _stand_in_enhancement(army, unit)
            rules.setdefault(enhancement.key, enhancement)
            unit = replace(unit, enhancement=enhancement.key)
        models = tuple(_fitted(row, datasheets[unit.datasheet]) for row in unit.models)
        units.append(replace(unit, models=models))
    unknown = (name for name in army.detachments if name not in found.codex.detachments)
    army = replace(
        army,
        faction=found.faction or army.faction,
        detachments=(*(each.name for each in found.detachments), *unknown),
        units=tuple(units),
    )
    return replace(known, army=army, datasheets=datasheets, rules=rules)


def _guests(library: Library, found: _Found) -> frozenset[int]:
    """A parent faction's army is of the Chapter that most of its units are."""
    faction, codex = found.faction, found.codex
    placed = {place: sheet for place, sheet in enumerate(found.sheets) if sheet}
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


def _withdrawn_weapons(sheet: Datasheet, unit: ArmyUnit) -> list[Weapon]:
    """Those that the unit carries, unless the datasheet has a weapon of the same name today."""
    carried = {fold(name) for row in unit.models for name in row.weapons}
    carried -= {fold(weapon.name) for weapon in sheet.weapons}
    return [weapon for weapon in sheet.withdrawn_weapons if fold(weapon.name) in carried]


def _withdrawn_names(sheet: Datasheet, unit: ArmyUnit) -> list[str]:
    if sheet.withdrawn:
        return [sheet.name]
    return [f"{sheet.name}’s {weapon.name}" for weapon in _withdrawn_weapons(sheet, unit)]


def _with_withdrawn(sheet: Datasheet, unit: ArmyUnit) -> Datasheet:
    """With the withdrawn weapons that the unit carries, and a gap for whatever is withdrawn."""
    weapons = (*sheet.weapons, *_withdrawn_weapons(sheet, unit))
    gaps = (*sheet.gaps, *(f"{name} has been withdrawn." for name in _withdrawn_names(sheet, unit)))
    return replace(sheet, weapons=weapons, gaps=tuple(dict.fromkeys(gaps)))


def _enhancement(library: Library, codex: Codex, unit: ArmyUnit) -> Rule | None:
    if not unit.enhancement:
        return None
    try:
        return library.rules([unit.enhancement])[0]
    except InputError:
        return codex.enhancements.get(_enhancement_name(unit))


def _enhancement_name(unit: ArmyUnit) -> str:
    return unit.enhancement_name or unit.enhancement.rpartition("/")[2].capitalize()


def _stand_in_enhancement(army: Army, unit: ArmyUnit) -> Rule:
    return Rule(
        edition=army.edition,
        faction=army.faction,
        kind="enhancement",
        name=_enhancement_name(unit),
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
    keywords = ("Character",) if unit.warlord or unit.leads is not None else ()
    kin = codex.sheets[0].faction_keywords[:1] if codex.sheets else (army.faction,)
    sheet = Datasheet(
        edition=army.edition,
        faction=army.name,
        name=unit.name,
        profiles=printed.profiles,
        weapons=tuple(weapons.values()),
        sizes=(Size(models=unit.models, points=unit.points),),
        keywords=printed.keywords or keywords,
        faction_keywords=() if printed.keywords else tuple(filter(None, kin)),
        rules=(mark.key,),
        gaps=(summary,),
    )
    return sheet, mark


def _numbers_from(source: str, whose: str) -> str:
    if source:
        return f"{whose} numbers are from {source}."
    return f"{whose} numbers are placeholders: correct them on the unit’s card in the battle."


def _no_such(kind: str, name: str) -> str:
    return f"The library has no {kind} “{name}”: its rules are missing."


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
