"""Writing files so that a crash leaves the old one or the new one, and no litter for long."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from models.base import InputError

_PREFIX = ".tallyman-scratch-"
_ABANDONED_AFTER_SECONDS = 3600


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """An empty folder on the same disk, so that a file in it can be renamed to `path`."""
    for leftover in path.parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(leftover)
    with TemporaryDirectory(prefix=_PREFIX, dir=path.parent, ignore_cleanup_errors=True) as name:
        yield Path(name)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` when the block ends well."""
    with scratch_beside(path) as scratch:
        with (scratch / "draft").open("wb") as file:
            yield file
            file.flush()
            _to_the_disk(file)
        (scratch / "draft").replace(path)


def sync(path: Path) -> None:
    """For a file that something else wrote: it is on disk when this returns."""
    with path.open("r+b") as written:
        _to_the_disk(written)


def _to_the_disk(file: BinaryIO) -> None:
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's cache. Network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def write_whole(path: Path, content: bytes, *, make_folder: bool = False) -> None:
    """A failed write is an InputError, and leaves any file already there as it was."""
    try:
        if make_folder:
            path.parent.mkdir(exist_ok=True)
        with atomic_write(path) as draft:
            draft.write(content)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from None
