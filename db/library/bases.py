"""What models stand on, where their own datasheet does not say."""

import tomllib

from msgspec.structs import replace

from db.library.contents import Contents
from db.library.sources import HULLS
from models.library.datasheet import Datasheet
from models.names import fold


def with_bases_of(older: Datasheet, sheet: Datasheet) -> Datasheet:
    """A stat line with no base takes that of the older one of its name, or else of the first."""
    profiles = tuple(
        replace(line, base=line.base or older.profile(line.name).base) for line in sheet.profiles
    )
    same = {line.base for line in profiles} <= {line.base for line in older.profiles}
    odd = older.model_bases if same else {}
    return replace(sheet, profiles=profiles, model_bases=odd | sheet.model_bases)


def add_bases(contents: Contents) -> None:
    """Takes a missing base from a namesake elsewhere, and gives hulls their estimated sizes."""
    sheets = [entry for entry in contents.entries.values() if isinstance(entry, Datasheet)]
    based = {fold(sheet.name): sheet for sheet in sheets if sheet.profiles[0].base}
    listed = tomllib.loads(HULLS.read_text(encoding="utf-8"))
    hulls = {f" {fold(name)} ": (size[0], size[1]) for name, size in listed.items()}
    for sheet in sheets:
        name = fold(sheet.name)
        if name in based and not sheet.profiles[0].base:
            sheet = with_bases_of(based[name], sheet)
        if not sheet.hull and ("Frame" in sheet.keywords or not sheet.profiles[0].base):
            fitting = (words for words in hulls if words in f" {name} ")
            sheet = replace(sheet, hull=hulls.get(max(fitting, key=len, default="")))
        contents.entries[sheet.key] = sheet
