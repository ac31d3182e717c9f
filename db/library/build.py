"""Building the library from its layers, and putting the file in place in one step."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy.exc import DBAPIError

from db.atomic_files import scratch_beside
from db.connection import open_engine
from db.imports.kept import load
from db.imports.records import DataSet
from db.library import tables
from db.library.bases import add_bases
from db.library.contents import Contents
from db.library.imported import Imported
from db.library.kdc import add_wh40kdc
from db.library.own import add_own_errata
from db.library.packs import add_packs
from db.library.progress import Progress, unwatched
from db.library.rows import rows_of
from db.library.samples import add_samples
from db.library.sources import SHIPPED, Sources, is_current, write_checksum
from db.search.index import fill_index
from models.base import InputError, noting

_STEPS = 4


@contextmanager
def uncollected() -> Iterator[None]:
    """A build makes millions of objects, and each search for cycles would stall the window."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@uncollected()
def build_library(path: Path, sources: Sources = SHIPPED, progress: Progress | None = None) -> None:
    """Whoever opens `path` meanwhile, or after a crash, finds the old library or the new one."""
    report = progress or unwatched
    # Taken first, so that a pack saved during the build leaves the result stale.
    checksum = sources.checksum()
    contents = Contents()
    report(0, _STEPS, "Reading datasheets")
    add_wh40kdc(contents)
    report(1, _STEPS, "Reading rules and errata")
    data_sets = _data_sets(contents, sources)
    imported = Imported(contents, data_sets)
    described = (entry for data in data_sets for entry in data.described())
    own = sources.own_pack_files()
    add_packs(
        contents, sources.pack_files(), imported.add_new_entries, described, own, sources.checked
    )
    report(2, _STEPS, "Merging imported data" if sources.imports else "Mustering the sample armies")
    imported.merge()
    add_own_errata(contents, sources.own)
    add_bases(contents)
    contents.errata = [replace(e, target=contents.current_key(e.target)) for e in contents.errata]
    add_samples(contents, sources.army_files())
    report(3, _STEPS, "Saving the library")
    try:
        _save(contents, path, checksum)
    except (OSError, DBAPIError) as error:
        # Windows refuses to replace a file that a second Tallyman has just built and opened.
        if not is_current(path, sources):
            cause = error.strerror if isinstance(error, OSError) else error.orig
            raise InputError(f"{path}: cannot save the library ({cause})") from None
    report(_STEPS, _STEPS, "Ready")


@uncollected()
def shipped_contents() -> Contents:
    """The library as Tallyman comes, with nothing of the player's."""
    contents = Contents()
    add_wh40kdc(contents)
    add_packs(contents, SHIPPED.pack_files())
    return contents


def _data_sets(contents: Contents, sources: Sources) -> list[DataSet]:
    """An import whose files are gone or damaged is left out, with a line that says so."""
    sets = [DataSet() for _ in sources.imports]
    for place, each in enumerate(sources.imports):
        with noting(contents.problems, f"the import of {each.title} ({each.date})"):
            sets[place] = load(sources.imports_folder, each)
    return sets


def _save(contents: Contents, path: Path, checksum: int) -> None:
    with scratch_beside(path) as scratch:
        draft = scratch / path.name
        _write(contents, draft)
        write_checksum(draft, checksum)
        draft.replace(path)


def _write(contents: Contents, path: Path) -> None:
    engine = open_engine(path, wal=False)
    try:
        with engine.begin() as connection:
            tables.metadata.create_all(connection)
            for table, rows in rows_of(contents).items():
                if rows:
                    connection.execute(table.insert(), rows)
            fill_index(connection, contents)
    finally:
        engine.dispose()
