"""The player's errata: keeping them, and the file in which a club shares them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import structs, to_builtins

from app.services.json_files import opened, read_json, refuse_newer, write_json
from app.services.library import errata_shelf
from db.library import Library
from db.library.converting import convert
from db.library.own import amended
from db.player import PlayerFile
from models.base import InputError, located
from models.library.keys import check_date
from models.library.own_erratum import OwnErratum
from models.names import fold

_FORMAT = "tallyman errata"
_VERSION = 1
_MOST_BYTES = 5_000_000
_MOST_ERRATA = 2000
_KEY_PARTS = 6


def check_erratum(library: Library, erratum: OwnErratum) -> None:
    """One on something that this library lacks is allowed: it waits for an import."""
    check_date(erratum.date)
    if erratum.datasheet and erratum.datasheet.key != erratum.target:
        raise InputError(f'target must be its datasheet’s key, "{erratum.datasheet.key}"')
    if entry := erratum.datasheet or library.entry(erratum.target):
        amended(entry, erratum)


def export_errata(path: Path, errata: Iterable[OwnErratum]) -> None:
    listed = to_builtins(sorted(errata, key=lambda each: each.target))
    write_json(path, {"format": _FORMAT, "version": _VERSION, "errata": listed})


def read_errata(path: Path, library: Library) -> list[OwnErratum]:
    with opened(path) as file, located(path):
        return _errata(read_json(file, _MOST_BYTES, "a file of errata"), library)


def add_errata(file: PlayerFile, errata: Iterable[OwnErratum], *, replace: bool) -> None:
    """All or nothing. Unless told to `replace`, it leaves the player's own on the same things."""
    shelf = errata_shelf(file)
    own = () if replace else shelf.all()
    shelf.change({each.target: each for each in errata if each.target not in own})


def _errata(document: Any, library: Library) -> list[OwnErratum]:
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise InputError("not a file of errata that Tallyman exported")
    with located("version"):
        version = convert(document.get("version"), int)
    refuse_newer(version, _VERSION)
    tables = document.get("errata")
    if not isinstance(tables, list) or len(tables) > _MOST_ERRATA:
        raise InputError(f"errata must be a list of at most {_MOST_ERRATA}")
    errata: list[OwnErratum] = []
    numbers: dict[str, int] = {}
    for number, table in enumerate(tables, start=1):
        with located(f"erratum {number}"):
            try:
                json.dumps(table, ensure_ascii=False).encode()
            except UnicodeEncodeError:
                raise InputError("it holds half of a character") from None
            errata.append(_tidied(convert(table, OwnErratum)))
            check_erratum(library, errata[-1])
        if (first := numbers.setdefault(errata[-1].target, number)) != number:
            raise InputError(f"errata {first} and {number} have one target; make them one erratum")
    return errata


def _tidied(erratum: OwnErratum) -> OwnErratum:
    """A target typed with capitals would otherwise wait for ever for an import to bring it."""
    parts = erratum.target.split("/")
    if len(parts) != _KEY_PARTS:
        raise InputError(f'target "{erratum.target}" is not edition/mode/faction/owner/kind/name')
    if not (name := " ".join(erratum.name.split())):
        raise InputError("name is empty")
    return structs.replace(erratum, target="/".join(map(fold, parts)), name=name)
