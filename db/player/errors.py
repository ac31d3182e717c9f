"""What can go wrong with the player's file, in a player's words."""

import errno
import os
import shutil
import sqlite3
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from models.base import InputError

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_LITTLE_ROOM = 1_000_000


class ChangedElsewhereError(InputError):
    """Another window wrote to it since it was read."""


class DamagedFileError(InputError):
    """The file, or something in it, is not what Tallyman wrote."""


class NewerFileError(InputError):
    """The file is in a format that this Tallyman does not know."""


def damaged(path: Path, cause: object) -> DamagedFileError:
    return DamagedFileError(f"{path}: is damaged ({cause})")


def is_damage(error: BaseException) -> bool:
    return _code(error) in _DAMAGE


def unreadable(path: Path, error: BaseException) -> InputError:
    # Our queries are fixed, so a file on which one makes no sense is at fault. 0 is broken text.
    if is_damage(error) or _code(error) in (0, sqlite3.SQLITE_ERROR):
        return damaged(path, _driver(error))
    return InputError(f"{path}: cannot be read ({_driver(error)})")


def why_not_saved(path: Path, error: BaseException) -> str:
    """SQLite says "disk I/O error" or "unable to open" for most causes, so look at the folder."""
    if is_damage(error):
        return "the file is damaged; restart Tallyman to go back to a backup"
    if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "another program is holding the file"
    if not path.parent.is_dir():
        return "the folder is not there"
    if _code(error) == sqlite3.SQLITE_READONLY or not can_write(path):
        return "the folder or its files are read-only"
    full = _code(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC
    if full or shutil.disk_usage(path.parent).free < _LITTLE_ROOM:
        return "the disk is full"
    if _code(error) == sqlite3.SQLITE_IOERR:
        return "the disk is full or faulty"
    return str(getattr(error, "strerror", None) or _driver(error))


def can_write(path: Path) -> bool:
    return all(os.access(each, os.W_OK) for each in (path.parent, path) if each.exists())


def _driver(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, DBAPIError) and error.orig else error


def _code(error: BaseException) -> int:
    """The low byte is the kind of error; the rest is detail."""
    return getattr(_driver(error), "sqlite_errorcode", 0) & 0xFF
