"""The checks on every zip archive from outside: lists, data sets and exports."""

import zipfile
import zlib

from models.base import InputError

# What `zipfile` raises for an archive that is cut or damaged, and what the player is told.
BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
NOT_AN_ARCHIVE = "not a zip archive, or one that is cut or damaged"
_HAS_PASSWORD = 1


def name_of(entry: zipfile.ZipInfo) -> str:
    """With forward slashes. One that leads outside the archive is refused."""
    name = entry.filename.replace("\\", "/")
    if name.startswith("/") or any(part.strip() == ".." for part in name.split("/")):
        raise InputError(f"{name}: the name leads outside the archive")
    return name


def check_packing(entry: zipfile.ZipInfo) -> None:
    """Refuses an entry that has a password, or that cannot be unpacked a piece at a time."""
    if entry.flag_bits & _HAS_PASSWORD:
        raise InputError("needs a password; unzip it first")
    # The other methods unpack a whole block at once, however large it is.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("is packed in an unusual way; unzip it first")
    if entry.header_offset < 0:
        raise zipfile.BadZipFile
