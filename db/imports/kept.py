"""Every import's files, kept so that a rebuilt library loses nothing.

Putting an import's archive in its folder is the one step that commits it.
"""

import hashlib
import io
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import msgpack

from db.atomic_files import write_whole
from db.imports.files import Files, gather
from db.imports.index import Kept
from db.imports.reader import read_files
from db.imports.records import DataSet
from db.library.sources import code_checksum
from models.base import InputError


def identity(data: DataSet) -> str:
    """The same for the same data, however its files were saved or named."""
    translations = dict(sorted(data.translations.items()))
    described = msgspec.structs.replace(data, notes=[], translations=translations)
    return hashlib.sha256(msgpack.encode(described)).hexdigest()[:16]


def keep(folder: Path, kept: Kept, files: Files) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = msgspec.json.encode(kept)
        for name, content in files.items():
            known = name.lower().endswith((".json", ".csv"))
            archive.writestr(name.replace("\\", "_") + ("" if known else ".json"), content)
    write_whole(folder / f"{kept.id}.zip", packed.getvalue(), make_folder=True)


def remember(folder: Path, kept: Kept, data: DataSet) -> None:
    """Spare each rebuild the reading of its files."""
    body = msgpack.encode(data)
    write_whole(_cache(folder, kept), _mark(body) + body, make_folder=True)


def load(folder: Path, kept: Kept) -> DataSet:
    """As remembered, unless Tallyman has changed since or that is damaged."""
    with suppress(OSError):
        saved = _cache(folder, kept).read_bytes()
        if saved[:32] == _mark(saved[32:]):
            return msgpack.decode(saved[32:], type=DataSet)
    data = read_files(gather(folder / f"{kept.id}.zip"), kept.date_given)
    with suppress(InputError):
        remember(folder, kept, data)
    return data


def discard(folder: Path, kept: Kept) -> None:
    for path in (folder / f"{kept.id}.zip", _cache(folder, kept)):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{path}: cannot be removed ({error.strerror})") from None


def _cache(folder: Path, kept: Kept) -> Path:
    return folder.parent / "cache" / f"{kept.id}.import"


def _mark(body: bytes) -> bytes:
    return hashlib.sha256(code_checksum().to_bytes(4) + body).digest()
