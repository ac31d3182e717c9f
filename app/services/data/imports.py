"""Importing a data set, all or nothing, and rolling the last one back."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from app.services.library import build_library, library_path, refresh_library, sources
from db.imports import kept
from db.imports.files import gather
from db.imports.index import Kept
from db.imports.reader import read_files
from db.imports.records import DataSet
from db.library.build import uncollected
from db.library.progress import Progress, unwatched
from models.base import InputError
from models.library.keys import check_date

_STEPS = 6
# An archive’s comment holds 64 kB.
_MOST_NOTES = 30
_LONGEST_NOTE = 300


class Outcome(Struct, frozen=True):
    kept: Kept
    # The same data had been imported before, so nothing was changed.
    repeated: bool = False


@uncollected()
def import_data(path: Path, date: str = "", progress: Progress | None = None) -> Outcome:
    """`date` is for files that have none. Afterwards the library's differences are this one's."""
    report = progress or unwatched
    if date:
        check_date(date)
    report(0, _STEPS, "Reading the files")
    files = gather(path)
    try:
        data = read_files(files, date, lambda name: report(1, _STEPS, f"Reading {name}"))
    except InputError as error:
        named = str(error).removeprefix(f"{path.name}: ")
        beside = path.suffix.lower() == ".csv" and named == str(error)
        raise type(error)(f"{path.parent if beside else path}: {named}") from None
    before = sources()
    entry, folder = _entry(data, date), before.imports_folder
    if earlier := next((each for each in before.imports if each.id == entry.id), None):
        # This also mends its archive, should that be damaged.
        kept.keep(folder, earlier if earlier.imported else entry, files)
        refresh_library(progress)
        return Outcome(entry, repeated=True)
    after = replace(before, imports=(*before.imports, entry))
    try:
        kept.remember(folder, entry, data)
        del data
        build_library(library_path(), after, lambda done, _, text: report(done + 2, _STEPS, text))
        # A crash before this leaves the library stale, and the next start builds it as it was.
        kept.keep(folder, entry, files)
    except BaseException:
        with suppress(InputError):
            kept.discard(folder, entry)
        raise
    return Outcome(entry)


def roll_back(progress: Progress | None = None) -> Kept:
    """Takes the latest import out, and says which it was."""
    before = sources()
    if not before.imports:
        raise InputError("there is no import to roll back")
    after = replace(before, imports=before.imports[:-1])
    build_library(library_path(), after, progress)
    kept.discard(before.imports_folder, before.imports[-1])
    return before.imports[-1]


def _entry(data: DataSet, date_given: str) -> Kept:
    described = data.described()
    formats = _joined(each.source.name for each in described)
    editions = _joined(f"{each.edition}th" for each in described)
    unlisted = len(data.notes) - _MOST_NOTES
    more = [f"and {unlisted} more"] if unlisted > 0 else []
    return Kept(
        id=kept.identity(data),
        title=f"{formats}, {editions} edition",
        date=max(each.source.date for each in described),
        imported=datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds"),
        date_given=date_given,
        datasheets=len(data.sheets),
        rules=len(data.rules),
        articles=len(data.articles),
        notes=(*(note[:_LONGEST_NOTE] for note in data.notes[:_MOST_NOTES]), *more),
    )


def _joined(words: Iterable[str]) -> str:
    return " and ".join(sorted(set(words)))
