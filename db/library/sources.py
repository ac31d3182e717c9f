"""Telling, without opening it, that a library file is whole and was built from today's sources.

The file carries one checksum over the sources and the file itself. SQLite's own checks pass a
file in which a digit has flipped; this does not.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from msgspec.json import encode

import models
import resources
from db.imports.index import Kept
from models.library.own_erratum import OwnErratum

# Raise it when the tables or the stored values change: a frozen build has no code to checksum.
_SCHEMA = 3
# The application id, four bytes of its header that SQLite leaves to the application.
_CHECKSUM = slice(68, 72)
_CHUNK = 1 << 20
_RESOURCES = Path(resources.__file__).parent
FINGERPRINTS = _RESOURCES / "wordings.json"
HULLS = _RESOURCES / "hulls.toml"


@dataclass(frozen=True)
class Sources:
    """What a library is built from, besides wh40kdc."""

    packs: tuple[Path, ...] = (_RESOURCES / "packs",)
    # The tests have checked the names in `packs`, so a build need not spend seconds on that.
    checked: bool = False
    # The folders of the player's packs.
    own_packs: tuple[Path, ...] = ()
    armies: tuple[Path, ...] = (_RESOURCES / "armies",)
    # The imports that count, oldest first, and the folder that keeps their files.
    imports: tuple[Kept, ...] = ()
    imports_folder: Path = Path()
    own: tuple[OwnErratum, ...] = ()

    def pack_files(self) -> list[Path]:
        return [*visible_files(self.packs, "*.toml"), *self.own_pack_files()]

    def own_pack_files(self) -> list[Path]:
        return visible_files(self.own_packs, "*.toml")

    def army_files(self) -> list[Path]:
        return visible_files(self.armies, "*.toml")

    def checksum(self) -> int:
        total = zlib.crc32(encode((self.imports, self.own)), code_checksum())
        files = (*self.pack_files(), *self.army_files(), FINGERPRINTS, HULLS)
        return _checksum(files, total)


@cache
def code_checksum() -> int:
    """Taken once: it stands for the code that is running, whatever is saved over it meanwhile."""
    db = Path(__file__).parents[1]
    folders = (db / "library", db / "imports", db / "search", Path(models.__file__).parent)
    versions = f"{_SCHEMA} {_version('tallyman')} {_version('wh40kdc')}"
    return _checksum(visible_files(folders, "*.py"), zlib.crc32(versions.encode()))


def _checksum(paths: Iterable[Path], total: int) -> int:
    for path in paths:
        total = zlib.crc32(path.name.encode(errors="replace") + _bytes(path), total)
    return total


SHIPPED = Sources(checked=True)


def write_checksum(path: Path, sources_checksum: int) -> None:
    _, mark = _marks(path, sources_checksum)
    with path.open("r+b") as file:
        file.seek(_CHECKSUM.start)
        file.write(mark)


def is_current(path: Path, sources: Sources = SHIPPED) -> bool:
    try:
        found, due = _marks(path, sources.checksum())
    except OSError:
        return False
    return found == due


def _marks(path: Path, sources_checksum: int) -> tuple[bytes, bytes]:
    """The checksum that the file has, and the one that it should have."""
    with path.open("rb") as file:
        head = file.read(_CHECKSUM.stop)
        total = zlib.crc32(head[: _CHECKSUM.start], sources_checksum)
        while chunk := file.read(_CHUNK):
            total = zlib.crc32(chunk, total)
    return head[_CHECKSUM], total.to_bytes(4)


def visible_files(folders: Iterable[Path], pattern: str) -> list[Path]:
    # Editors and macOS leave hidden twins beside a file.
    found = (path for folder in folders for path in sorted(folder.rglob(pattern)))
    return [path for path in found if not path.name.startswith(".")]


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "bundled"
