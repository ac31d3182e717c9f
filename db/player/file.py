"""Opening the player's file, and its transactions."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Self, TypeVar

import msgspec
from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from db.atomic_files import sync
from db.connection import open_engine
from db.player import migrations, tables
from db.player.backups import Backup, Backups, Reason
from db.player.errors import (
    DamagedFileError,
    can_write,
    is_damage,
    unreadable,
    why_not_saved,
)
from db.player.inspection import known_format, looking_at, sound_format
from models.base import InputError
from models.text import printable

_log = logging.getLogger(__name__)

_T = TypeVar("_T")
# A shelf and a key, or "battles" and an id.
Item = tuple[str, str]

# More than a step of a battle takes.
_TRIAL = b"0" * 64_000


class PlayerFile:
    """Usable from any thread. Where it cannot be written to, it can still be read."""

    def __init__(self, path: Path) -> None:
        """With backups beside it, a missing or empty file counts as damaged."""
        self.path, self.backups = path, Backups(path)
        # Why the latest write failed; "" if it did not.
        self.trouble = ""
        # When it was last written to, by `monotonic`, if that was since the last checkpoint.
        self.written: float | None = None
        # The damaged items that have been met so far, each as the player knows it.
        self.damage: dict[Item, str] = {}
        # They hear of each change to those two, on whichever thread made it.
        self.watchers: list[Callable[[], object]] = []
        found = sound_format(path)
        if not found and self.backups.all():
            raise DamagedFileError(f"{path}: is missing or empty, though it has backups")
        self._engine = open_engine(path)
        self._inode: int | None = None
        try:
            if found < len(migrations.MIGRATIONS):
                self._migrate()
        except InputError:
            self.close()
            raise
        self._inode = path.stat().st_ino

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._connection() as connection, connection.begin():
                yield connection
        except DBAPIError as error:
            raise unreadable(self.path, error) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is on disk when the block ends, or none."""
        try:
            if not (can_write(self.path) and self._is_in_place()):
                raise OSError(0, "the file was moved or deleted; put it back")
            with self._engine.execution_options(begin="IMMEDIATE").begin() as connection:
                # A newer Tallyman may have migrated it since this one opened it.
                known_format(connection, self.path)
                yield connection
        except (DBAPIError, OSError) as error:
            cause = why_not_saved(self.path, error)
            if not is_damage(error) and self.path.exists():
                # A connection that was opened read-only stays so.
                self._engine.dispose()
            self._tell(cause)
            raise InputError(f"Cannot save: {cause} ({self.path})") from None
        self.written = monotonic()
        self._tell("")

    def checkpoint(self) -> None:
        """Moves what is saved from the side file into this one, so that a copy is whole."""
        self.written = None
        with suppress(sqlite3.Error, DBAPIError, InputError), self._connection() as connection:
            # Past SQLAlchemy, which would begin a transaction.
            connection.connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")

    def try_saving(self) -> None:
        """Brings `trouble` up to date."""
        with suppress(InputError):
            self._set("trial", _TRIAL)
            with self.writing() as connection:
                connection.execute(delete(tables.setting).where(tables.setting.c.name == "trial"))

    def decoded(self, body: bytes, kind: type[_T], item: Item, title: str) -> _T:
        try:
            return msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError, RecursionError) as error:
            raise self.found_damaged(item, title, error) from None

    def found_damaged(self, item: Item, title: str, cause: object) -> DamagedFileError:
        """Enters it in `damage`, and returns the error to raise."""
        if item not in self.damage:
            self.damage = self.damage | {item: title}
            self._announce()
        return DamagedFileError(f"{self.path}: {title} is damaged ({cause})")

    @contextmanager
    def passing_over_damage(self) -> Iterator[None]:
        """One damaged item must not cost the others. It is logged the first time."""
        known = self.damage
        try:
            yield
        except DamagedFileError as error:
            if self.damage != known:
                _log.warning("left out: %s; open the window to mend it", printable(str(error)))

    def forget_damage(self, replaced: Iterable[Item]) -> None:
        if gone := self.damage.keys() & replaced:
            self.damage = {item: title for item, title in self.damage.items() if item not in gone}
            self._announce()

    def setting(self, name: str, kind: type[_T]) -> _T | None:
        with self.reading() as connection:
            column = tables.setting.c
            body = connection.scalar(select(column.body).where(column.name == name))
        try:
            return None if body is None else msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError):
            # A preference is not worth refusing to start over.
            return None

    def save_setting(self, name: str, value: object) -> None:
        self._set(name, msgspec.json.encode(value))

    def is_empty(self) -> bool:
        """Settings aside."""
        with self.reading() as connection:
            keys = (tables.battle.c.id, tables.kept.c.key)
            return not any(connection.execute(select(key).limit(1)).all() for key in keys)

    def copy_to(self, target: Path) -> None:
        """As it stands at one moment, in one file. Copying by hand would miss the latest steps."""
        try:
            with self._connection() as connection:
                # Past SQLAlchemy, which would begin a transaction.
                connection.connection.cursor().execute("VACUUM INTO ?", (str(target),))
        except sqlite3.Error as error:
            if is_damage(error):
                raise unreadable(self.path, error) from None
            raise OSError(0, why_not_saved(target, error)) from None

    def back_up(self, reason: Reason = "automatic") -> Backup:
        try:
            return self.backups.make(self.copy_to, reason)
        except OSError as error:
            cause = why_not_saved(self.backups.folder, error)
            raise InputError(f"Cannot make a backup: {cause} ({self.backups.folder})") from None

    def set_copy_aside(self) -> Path:
        """Unlike a backup, it is kept for good. Returns its folder."""
        folder = new_damaged_folder(self.path)
        self.copy_to(folder / self.path.name)
        sync(folder / self.path.name)
        return folder

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        """An ordinary connection has to make two files beside this one, even to read."""
        with ExitStack() as stack:
            connection = None
            if can_write(self.path) and self._is_in_place():
                with suppress(DBAPIError):
                    connection = stack.enter_context(self._engine.connect())
            yield connection or stack.enter_context(looking_at(self.path))

    def _is_in_place(self) -> bool:
        """SQLite would go on writing to a file that was moved or deleted while it had it open."""
        if self._inode is None:
            return True
        try:
            inode = self.path.stat().st_ino
        except OSError:
            return False
        if inode != self._inode:
            self._engine.dispose()
            self._inode = inode
        return True

    def _set(self, name: str, body: bytes) -> None:
        statement = insert(tables.setting).values(name=name, body=body)
        with self.writing() as connection:
            connection.execute(statement.on_conflict_do_update(["name"], set_={"body": body}))

    def _tell(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._announce()

    def _announce(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _migrate(self) -> None:
        with self.writing() as connection:
            # Read again: another Tallyman may have got the lock first.
            found = known_format(connection, self.path)
            due = migrations.MIGRATIONS[found:]
            if found and due:
                self.back_up("before-update")
            for statements in due:
                for statement in statements:
                    connection.exec_driver_sql(statement)
            connection.exec_driver_sql(f"PRAGMA user_version = {len(migrations.MIGRATIONS)}")


def new_damaged_folder(player_file: Path) -> Path:
    today = f"{datetime.now(UTC):%Y-%m-%d}"
    names = (player_file.parent / "damaged" / f"{today}-{number}" for number in count(1))
    folder = next(name for name in names if not name.exists())
    folder.mkdir(parents=True)
    return folder
