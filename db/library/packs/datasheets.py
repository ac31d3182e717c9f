"""The factions, datasheets and detachments that packs declare."""

from dataclasses import replace as with_fields

from msgspec import to_builtins
from msgspec.structs import replace

from db.library.contents import Contents
from db.library.converting import convert
from db.library.packs.checks import check_datasheet
from db.library.packs.pack import Pack
from db.library.toml import Table
from models.base import InputError
from models.library.datasheet import Datasheet, Detachment, Faction
from models.names import fold, suggestion


def add_faction(contents: Contents, pack: Pack) -> Pack:
    """The pack with its faction spelt as the library spells it. Only datasheets found a new one."""
    heading = pack.heading
    if not heading.faction:
        return pack
    known = {fold(faction.name): faction.name for faction in contents.factions.values()}
    name = known.get(fold(heading.faction), heading.faction)
    if fold(name) not in known and "datasheet" not in pack.arrays:
        raise InputError(f'there is no faction "{name}"{suggestion(name, known.values())}')
    contents.factions.setdefault(
        (heading.edition, fold(name)), Faction(edition=heading.edition, name=name)
    )
    return with_fields(pack, heading=replace(heading, faction=name))


def add_datasheet(contents: Contents, pack: Pack, table: Table) -> None:
    fields = _with_faction(pack, table)
    abilities = convert(fields.pop("abilities", []), list[str])
    sheet = convert(fields, Datasheet)
    if contents.namesake(sheet):
        raise InputError("the library already has it; change it with an [[erratum]]")
    check_datasheet(sheet)
    contents.put_datasheet(sheet, abilities)


def add_detachment(contents: Contents, pack: Pack, table: Table) -> None:
    """Declaring one that is there already adds to it: the newer source wins where they differ."""
    detachment = convert(_with_faction(pack, table), Detachment)
    if earlier := contents.namesake(detachment):
        older, newer = sorted((earlier, detachment), key=lambda each: each.source.date)
        fields = to_builtins(older) | to_builtins(newer) | {"name": earlier.name}
        detachment = convert(fields, Detachment)
    contents.put(detachment)


def _with_faction(pack: Pack, table: Table) -> Table:
    if not pack.heading.faction:
        raise InputError("it needs a faction at the top of the file")
    if not fold(str(table.get("name", ""))):
        raise InputError('"name" is missing')
    return pack.placed(table)
