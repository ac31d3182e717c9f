"""The JSON and CSV files of a folder, a zip or one file, read into memory within limits.

Nothing in an archive is ever written out under its own name.
"""

import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from models.archives import BROKEN, NOT_AN_ARCHIVE, check_packing, name_of
from models.base import InputError, located

MOST_ENTRIES = 5000
MOST_FILE_BYTES = 20_000_000
MOST_BYTES = 100_000_000

_DATACARDS_FOLDER = re.compile(r"(^|/)(11th/gdc|10th/gdc|10th/combatpatrol)/(?!layouts/)")

Files = dict[str, bytes]


def gather(path: Path) -> Files:
    """By their names under `path`. One CSV file stands for the export that lies beside it."""
    try:
        if path.is_dir():
            found = _in_folder(path, deep=True)
        elif not path.is_file():
            raise InputError(f"{path}: there is no such file or folder")
        elif path.suffix.lower() == ".csv":
            found = _in_folder(path.parent, deep=False)
        elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            found = _in_archive(path)
        else:
            with path.open("rb") as file:
                return {path.name: _read(file, str(path))}
        files, total = {}, 0
        for name, data in found:
            files[name] = data
            total += len(data)
            if total > MOST_BYTES:
                raise InputError(f"{path}: holds more than the limit of {MOST_BYTES // 10**6} MB")
    except OSError as error:
        raise InputError(f"{error.filename or path}: cannot be read ({error.strerror})") from None
    return dict(sorted(files.items()))


def _wanted(name: str) -> bool:
    path = PurePosixPath(name)
    hidden = path.name.startswith((".", "~$")) or "__MACOSX" in path.parts
    return path.suffix.lower() in (".json", ".csv") and not hidden


def _of_this_game(names: list[str]) -> set[str]:
    """Game Datacards' whole repository also holds other games, and working copies of this one."""
    ours = {name for name in names if _DATACARDS_FOLDER.search(name)}
    return ours if any("11th/gdc/" in name for name in ours) else set(names)


def _in_folder(folder: Path, deep: bool) -> Iterator[tuple[str, bytes]]:
    paths, seen = [], 0
    for root, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if deep and not name.startswith(".")]
        paths += [Path(root, name) for name in names if deep or name.lower().endswith(".csv")]
        seen += len(folders) + len(names)
        if seen > MOST_ENTRIES:
            raise InputError(f"{folder}: holds more than the limit of {MOST_ENTRIES} files")
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    ours = _of_this_game(list(named))
    for name, path in named.items():
        if name in ours and _wanted(path.name) and path.is_file():
            with path.open("rb") as file:
                yield name.encode(errors="replace").decode(), _read(file, str(path))


def _in_archive(path: Path) -> Iterator[tuple[str, bytes]]:
    place = str(path)
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path}: is larger than the limit of {MOST_BYTES // 10**6} MB")
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            if len(entries) > MOST_ENTRIES:
                raise InputError(f"{path}: holds more than the limit of {MOST_ENTRIES} files")
            with located(path):
                names = list(map(name_of, entries))
            ours = _of_this_game(names)
            for name, entry in zip(names, entries, strict=True):
                place = f"{path}: {name}"
                if name not in ours or not _wanted(name):
                    continue
                with located(place):
                    check_packing(entry)
                with archive.open(entry) as file:
                    yield name, _read(file, place)
    except BROKEN:
        raise InputError(f"{place}: {NOT_AN_ARCHIVE}") from None


def _read(file: IO[bytes], place: str) -> bytes:
    data = file.read(MOST_FILE_BYTES + 1)
    if len(data) > MOST_FILE_BYTES:
        raise InputError(f"{place}: is larger than the limit of {MOST_FILE_BYTES // 10**6} MB")
    return data
