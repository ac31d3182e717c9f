"""Building the library in a process of its own.

Python gives back little of the memory that a build has used, and the window is open for hours.
"""

import multiprocessing
from multiprocessing.connection import Connection
from pathlib import Path

from db.library.progress import Progress, unwatched
from db.library.sources import Sources
from models.base import InputError


def build_apart(path: Path, sources: Sources, progress: Progress | None = None) -> None:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_build, args=(path, sources, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            while isinstance(said := ours.recv(), tuple):
                (progress or unwatched)(*said)
        except EOFError:
            said = InputError(f"{path}: the building of the library was stopped")
    process.join()
    if said:
        raise said


def _build(path: Path, sources: Sources, parent: Connection) -> None:
    """It sends each step as a tuple, and at the end an error or None."""
    from db.library.build import build_library

    try:
        build_library(path, sources, lambda *step: parent.send(step))
    except Exception as error:
        parent.send(error)
    else:
        parent.send(None)
