"""One pack file: its heading, and its entries still as tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from db.library.converting import convert
from db.library.toml import Table, read_toml
from models.attack.scenario import Edition
from models.base import InputError, Value
from models.library.keys import Mode, Source, check_date
from models.names import suggestion
from models.rules.rule import RuleKind

RULE_ARRAYS: dict[str, RuleKind] = {kind.replace(" ", "_"): kind for kind in get_args(RuleKind)}
_ARRAYS = (*RULE_ARRAYS, "datasheet", "detachment", "erratum", "article", "faq")


class Heading(Value, frozen=True, kw_only=True):
    edition: Edition
    faction: str = ""
    mode: Mode = "standard"
    # The owner of the file's detachment rules, enhancements, stratagems and secondaries.
    detachment: str = ""
    source: Source
    # Keywords that its rules use and no datasheet in the library has.
    keywords: tuple[str, ...] = ()
    # The official app's data version that the faction's packs are as of, on the source's date.
    version: int | None = None
    # The faction's packs give all of these in this mode, so any others are withdrawn.
    gives_all: tuple[Literal["datasheets", "rules"], ...] = ()
    # Detachments that only a withdrawn codex has. A data set that still has them is out of date.
    old_codex: tuple[str, ...] = ()
    # For a Chapter: its parent's army rules and detachments that it does not have.
    without: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Pack:
    path: Path
    heading: Heading
    arrays: dict[str, list[Table]]
    # The player wrote it.
    own: bool = False

    def entries(self, array: str) -> Iterator[tuple[str, Table]]:
        """Each with the words that place it in an error."""
        for number, table in enumerate(self.arrays.get(array, ()), start=1):
            name = table.get("name")
            which = f'"{name}"' if isinstance(name, str) else f"number {number}"
            yield f"{self.path}: {array.replace('_', ' ')} {which}", table

    def placed(self, table: Table) -> Table:
        """The entry with what it takes from the heading."""
        for field in ("edition", "faction", "kind", "owner", "rules"):
            if field in table:
                raise InputError(f'"{field}" follows from the file; leave it out here')
        source = convert(table["source"], Source) if "source" in table else self.heading.source
        _check_source(source)
        heading = self.heading
        place = {"edition": heading.edition, "faction": heading.faction, "source": source}
        return {"mode": heading.mode} | table | place


def read_pack(path: Path, own: bool = False) -> Pack:
    """The file's heading and entries, or an InputError for a fault in the heading or the TOML."""
    table = read_toml(path)
    arrays = {}
    # TOML lets a file have `detachment = "..."` or [[detachment]], not both; a table is both.
    if isinstance(declared := table.get("detachment"), dict):
        arrays["detachment"] = [declared]
        table["detachment"] = declared.get("name", "")
    for name, value in list(table.items()):
        if name in Heading.__struct_fields__ and value == []:
            continue
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            if name not in _ARRAYS:
                raise InputError(f"unknown array [[{name}]]{suggestion(name, _ARRAYS)}")
            arrays[name] = table.pop(name)
        elif name in _ARRAYS and isinstance(value, dict):
            raise InputError(f"write [[{name}]], with two brackets")
    heading = convert(table, Heading)
    _check_source(heading.source)
    return Pack(path, heading, arrays, own)


def _check_source(source: Source) -> None:
    if not source.name or not source.date:
        raise InputError("source needs a name and a date")
    check_date(source.date)
