"""The sample armies: lists written by name, resolved and priced when the library is built."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from msgspec import field
from msgspec.structs import replace

from db.library.contents import Contents
from db.library.converting import convert
from db.library.naming import bare
from db.library.packs.checks import check_models
from db.library.toml import read_toml
from models.army import Army, ArmyUnit
from models.attack.scenario import Edition
from models.base import InputError, Value, noting
from models.library.datasheet import Datasheet, Models
from models.library.keys import Mode
from models.names import fold, suggestion
from models.rules.rule import Rule


class _Unit(Value, frozen=True, kw_only=True):
    datasheet: str
    # With none, the smallest size with default wargear.
    models: tuple[Models, ...] = ()
    enhancement: str = ""
    warlord: bool = False
    # The datasheet of the unit that it is attached to.
    leads: str = ""


class _List(Value, frozen=True, kw_only=True):
    name: str
    edition: Edition
    mode: Mode = "standard"
    faction: str
    detachments: tuple[str, ...] = ()
    units: tuple[_Unit, ...] = field(name="unit")


def add_samples(contents: Contents, paths: Iterable[Path]) -> None:
    for path in paths:
        with noting(contents.problems, str(path)):
            contents.armies.append(_army(contents, convert(read_toml(path), _List)))


def _army(contents: Contents, written: _List) -> Army:
    faction = contents.factions.get((written.edition, fold(written.faction)))
    if faction is None:
        known = [each.name for each in contents.factions.values()]
        hint = suggestion(written.faction, set(known) - {written.faction})
        raise InputError(
            f'there is no {written.edition}th-edition faction "{written.faction}"{hint}'
        )
    written = replace(written, faction=faction.name)
    place = (written.edition, written.mode, written.faction)
    sheets = [contents.fielded(*place, unit.datasheet) for unit in written.units]
    detachments = [contents.find(*place, "", "detachment", name) for name in written.detachments]
    copies: Counter[str] = Counter()
    units = []
    for unit, sheet in zip(written.units, sheets, strict=True):
        copies[sheet.key] += 1
        models = tuple(_on_its_line(sheet, row) for row in unit.models) or sheet.sizes[0].models
        check_models(sheet, models)
        points = sheet.cost(models, copies[sheet.key])
        enhancement = _enhancement(contents, written, unit.enhancement)
        if enhancement and points is not None:
            points += enhancement.points or 0
        units.append(
            ArmyUnit(
                datasheet=sheet.key,
                name=sheet.name,
                models=models,
                points=points,
                enhancement=enhancement.key if enhancement else "",
                warlord=unit.warlord,
                leads=_place_of(unit.leads, sheets),
            )
        )
    return Army(
        name=written.name,
        edition=written.edition,
        mode=written.mode,
        faction=faction.name,
        detachments=tuple(detachment.name for detachment in detachments),
        units=tuple(units),
    )


def _on_its_line(sheet: Datasheet, row: Models) -> Models:
    lines = {each.name: each.profile for size in sheet.sizes for each in size.models}
    if row.name not in lines:
        raise InputError(f'{sheet.name} has no model "{row.name}"{suggestion(row.name, lines)}')
    return replace(row, profile=row.profile or lines[row.name])


def _enhancement(contents: Contents, written: _List, name: str) -> Rule | None:
    if not name:
        return None
    refusal = InputError(f'"{name}" needs a detachment')
    for detachment in written.detachments:
        try:
            found = contents.find(
                written.edition, written.mode, written.faction, detachment, "enhancement", name
            )
        except InputError as error:
            refusal = error
        else:
            assert isinstance(found, Rule)
            return found
    raise refusal


def _place_of(name: str, sheets: list[Datasheet]) -> int | None:
    if not name:
        return None
    names = [bare(sheet.name) for sheet in sheets]
    if bare(name) not in names:
        raise InputError(f'there is no "{name}" in the army to lead')
    return names.index(bare(name))
