"""Opening the library, and building it first when it has to be built."""

import logging
from dataclasses import replace
from pathlib import Path

from app.services.home import data_home
from app.services.player import open_player_file, player_path
from db.imports.index import Kept, read_index
from db.library import Library, is_current
from db.library.progress import Progress
from db.library.sources import SHIPPED, Sources
from db.player import PlayerFile, Shelf
from models.library.own_erratum import OwnErratum

_log = logging.getLogger(__name__)
# The window sets it. A command ends soon, so for it a second process would only cost time.
builds_apart = False


def library_path() -> Path:
    return data_home() / "library.sqlite"


def packs_folder() -> Path:
    """For the player's own rule packs."""
    return data_home() / "packs"


def imports_folder() -> Path:
    return data_home() / "imports"


def kept_imports() -> tuple[Kept, ...]:
    return read_index(imports_folder())


def errata_shelf(file: PlayerFile) -> Shelf[OwnErratum]:
    """Each is under the key of what it changes."""
    return Shelf(file, "errata", OwnErratum)


def sources(file: PlayerFile | None = None) -> Sources:
    """All that the library is to be built from, as it stands now."""
    if file is None and player_path().exists():
        with open_player_file() as opened:
            return sources(opened)
    own = errata_shelf(file).all() if file else {}
    return replace(
        SHIPPED,
        own_packs=(packs_folder(),),
        imports=kept_imports(),
        imports_folder=imports_folder(),
        own=tuple(own[key] for key in sorted(own)),
    )


def library_is_current(file: PlayerFile | None = None) -> bool:
    """False when `open_library` would have to build it: absent, stale or damaged."""
    return is_current(library_path(), sources(file))


def refresh_library(progress: Progress | None = None, path: Path | None = None) -> bool:
    """Whether it had to be built."""
    path, wanted = path or library_path(), sources()
    if is_current(path, wanted):
        return False
    build_library(path, wanted, progress)
    return True


def build_library(path: Path, wanted: Sources, progress: Progress | None = None) -> None:
    # An ordinary start does not pay for importing the readers.
    if builds_apart:
        from db.library.apart import build_apart

        build_apart(path, wanted, progress)
    else:
        from db.library import build

        build.build_library(path, wanted, progress)


def open_library(
    progress: Progress | None = None, *, path: Path | None = None, warn: bool = True
) -> Library:
    """`progress` hears of a build, if there is one; with `warn`, so does the log of its problems.

    `path` is for a library outside the data folder, built from the same sources.
    """
    built = refresh_library(progress, path)
    library = Library(path or library_path())
    for problem in library.problems() if built and warn else ():
        _log.warning("left out of the library: %s", problem)
    return library
