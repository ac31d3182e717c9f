"""The zip archive that holds everything of a player's: writing it, and unpacking it safely."""

import json
import re
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from app.services.json_files import read_json, refuse_newer
from db.atomic_files import atomic_write
from models.archives import BROKEN, NOT_AN_ARCHIVE, check_packing, name_of
from models.base import InputError, located

_FORMAT = "tallyman export"
_VERSION = 2
_MOST_ENTRIES = 5000
MOST_BYTES = 2_000_000_000
PLAYER = "player.sqlite"

_MANIFEST = "tallyman.json"
_NOT_AN_EXPORT = "not a file made by Export everything"
_TOO_MANY = f"holds more than the limit of {_MOST_ENTRIES} files"
# What is taken from an archive, and the most bytes of each. Anything else is passed over.
_WANTED = {
    re.escape(PLAYER): MOST_BYTES,
    r"imports/[0-9a-f]{16}\.zip": 100_000_000,
    r"packs/([^/]+/)*[^/.][^/]*\.toml": 10_000_000,
}
_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')


def write_archive(path: Path, files: Mapping[str, Path]) -> None:
    """Past a limit it refuses now, while the old laptop is still at hand."""
    _check_limits({name: file.stat().st_size for name, file in files.items()})
    with (
        atomic_write(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr(_MANIFEST, json.dumps({"format": _FORMAT, "version": _VERSION}))
        for name, file in files.items():
            archive.write(file, name.encode(errors="replace").decode())


def check_archive(path: Path) -> None:
    """Quick: it reads the list of contents and the manifest alone."""
    with _opened(path) as archive:
        _contents(archive)


def unpack_archive(path: Path, folder: Path) -> None:
    """An OSError is the folder's; the archive's faults are InputErrors."""
    with _opened(path) as archive:
        for name, entry in _contents(archive).items():
            target = folder / _NOT_IN_WINDOWS_NAMES.sub("_", name)
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(entry) as source, target.open("wb") as file:
                shutil.copyfileobj(source, file)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        packed = path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    try:
        with packed, located(path), zipfile.ZipFile(packed) as archive:
            yield archive
    except BROKEN:
        raise InputError(f"{path}: {NOT_AN_ARCHIVE}") from None


def _contents(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    if len(archive.infolist()) > 2 * _MOST_ENTRIES:
        raise InputError(_TOO_MANY)
    entries = {name_of(entry): entry for entry in archive.infolist()}
    for name, entry in entries.items():
        with located(name):
            check_packing(entry)
    # An archive that was unpacked and zipped again has everything in one more folder.
    manifests = [name for name in entries if name.rpartition("/")[2] == _MANIFEST]
    if not manifests:
        raise InputError(_NOT_AN_EXPORT)
    manifest = min(manifests, key=len)
    _check_manifest(archive, entries[manifest])
    top = manifest.removesuffix(_MANIFEST)
    inside = {
        name.removeprefix(top): each for name, each in entries.items() if name.startswith(top)
    }
    wanted = {name: entry for name, entry in inside.items() if _limit(name)}
    if PLAYER not in wanted:
        raise InputError(f"{PLAYER} is missing from it")
    _check_limits({name: entry.file_size for name, entry in wanted.items()})
    return wanted


def _check_manifest(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> None:
    with located(_MANIFEST), archive.open(entry) as file:
        found = read_json(cast(BinaryIO, file), 1_000_000, "a manifest")
    version = found.get("version") if isinstance(found, dict) else None
    if not isinstance(version, int) or version < 1 or found.get("format") != _FORMAT:
        raise InputError(_NOT_AN_EXPORT)
    refuse_newer(version, _VERSION)


def _check_limits(sizes: Mapping[str, int]) -> None:
    if len(sizes) > _MOST_ENTRIES:
        raise InputError(_TOO_MANY)
    for name, size in sizes.items():
        if size > (most := _limit(name) or MOST_BYTES):
            raise InputError(f"{name} is larger than the limit of {most // 10**6} MB")
    if sum(sizes.values()) > MOST_BYTES:
        raise InputError(f"holds more than the limit of {MOST_BYTES // 10**6} MB")


def _limit(name: str) -> int | None:
    return next((most for pattern, most in _WANTED.items() if re.fullmatch(pattern, name)), None)
