"""Army lists from files, pipes and the clipboard."""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from db.library import Library
from engine.lists.limits import MOST_BYTES
from engine.lists.reader import Reading, read_list
from models.attack.scenario import Edition
from models.base import InputError, located


def bytes_of(source: Path | BinaryIO) -> bytes:
    """No more than it takes to know that it is too large. The caller names the file."""
    try:
        if not isinstance(source, Path):
            return source.read(MOST_BYTES + 1)
        with source.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None


def read_list_file(
    library: Library,
    source: Path | BinaryIO,
    corrections: Mapping[str, str] | None = None,
    edition: Edition | None = None,
) -> Reading:
    with located(source if isinstance(source, Path) else "standard input"):
        return read_list(library, bytes_of(source), corrections, edition)
