"""Going back to a backup, and taking in what another player's file holds."""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.dialects import sqlite

from db.atomic_files import scratch_beside, sync
from db.player import tables
from db.player.backups import Backup
from db.player.battles import BATTLES, insert_battle
from db.player.errors import damaged, why_not_saved
from db.player.file import Item, PlayerFile, new_damaged_folder
from db.player.inspection import sound_format
from models.base import InputError
from models.battle.battle import Battle
from models.battle.step import SavedBattle

# The file itself goes first: without its log it could pass for sound.
_PARTS = ("", "-wal", "-shm", "-journal")

# A row of `kept`, or a battle's log with the battle at its cursor.
Replacement = dict[str, Any] | tuple[SavedBattle, Battle]


@contextmanager
def opened_copy(copy: Path, name: str) -> Iterator[PlayerFile]:
    """A scratch copy, brought up to the latest format. Errors call it `name`."""
    try:
        if not sound_format(copy):
            raise damaged(copy, "it is empty")
        with PlayerFile(copy) as file:
            yield file
    except InputError as error:
        raise type(error)(str(error).replace(str(copy), name)) from None


@contextmanager
def opened_backup(backup: Backup) -> Iterator[PlayerFile]:
    with _room_to_write(backup.path.parent), scratch_beside(backup.path) as scratch:
        backup.unpack(copy := scratch / "player.sqlite")
        with opened_copy(copy, str(backup.path)) as file:
            # So that a window still open on a battle's other log cannot write to this one.
            with file.writing() as connection:
                connection.execute(update(tables.battle), {"revision": _unused_revision()})
            yield file


def restore(file: PlayerFile, backup: Backup) -> None:
    """In one transaction, and after a backup of what it replaces."""
    with opened_backup(backup) as old, old.reading() as source, file.writing() as target:
        file.back_up("before-restore")
        for table in tables.metadata.sorted_tables:
            target.execute(delete(table))
            for rows in source.execute(select(table)).mappings().partitions(500):
                target.execute(insert(table), [dict(row) for row in rows])


def replace_damaged(path: Path, backup: Backup | None) -> Path | None:
    """With the backup, or an empty file. Returns the folder that the damaged one is now in."""
    with _room_to_write(path), scratch_beside(path) as scratch:
        fresh = scratch / path.name
        with opened_backup(backup) if backup else PlayerFile(scratch / "empty") as file:
            file.copy_to(fresh)
        sync(fresh)
        aside = _set_aside(path)
        fresh.replace(path)
    return aside


def merge_shelves(file: PlayerFile, other: PlayerFile, items: Collection[Item]) -> int:
    """Where both have a key, the one changed last stands. Returns how many were taken."""
    kept = tables.kept
    statement = sqlite.insert(kept)
    new = statement.excluded
    newer = statement.on_conflict_do_update(
        ["shelf", "key"],
        set_={"changed": new.changed, "body": new.body},
        where=(new.changed > kept.c.changed) & (new.body != kept.c.body),
    )
    with other.reading() as source, file.writing() as target:
        rows = source.execute(select(kept)).mappings()
        wanted = (dict(row) for row in rows if (row["shelf"], row["key"]) in items)
        return sum(target.execute(newer, row).rowcount for row in wanted)


def kept_rows(file: PlayerFile, items: Collection[Item]) -> dict[Item, dict[str, Any]]:
    with file.reading() as connection:
        rows = connection.execute(select(tables.kept)).mappings()
        return {item: dict(row) for row in rows if (item := (row["shelf"], row["key"])) in items}


def last_changed(file: PlayerFile) -> dict[Item, str]:
    """It reads no body, so a damaged one does not matter."""
    kept = tables.kept.c
    with file.reading() as connection:
        rows = connection.execute(select(kept.shelf, kept.key, kept.changed))
        return {(shelf, key): str(changed) for shelf, key, changed in rows}


def replace_items(file: PlayerFile, items: Mapping[Item, Replacement | None]) -> Path:
    """All or nothing. None removes. Returns the folder that holds a copy of the file as it was."""
    kept, battle = tables.kept, tables.battle
    with file.writing() as connection:
        aside = file.set_copy_aside()
        for (shelf, key), new in items.items():
            if shelf == BATTLES:
                connection.execute(delete(battle).where(battle.c.id == int(key)))
            else:
                connection.execute(delete(kept).where(kept.c.shelf == shelf, kept.c.key == key))
            if isinstance(new, tuple):
                insert_battle(connection, *new, int(key), _unused_revision())
            elif new:
                connection.execute(insert(kept), new)
    file.forget_damage(items)
    return aside


def copy_settings(file: PlayerFile, other: PlayerFile) -> None:
    with other.reading() as source, file.writing() as target:
        for name, body in source.execute(select(tables.setting)):
            if isinstance(body, bytes):
                row = {"name": name, "body": body}
                target.execute(insert(tables.setting).prefix_with("OR REPLACE"), row)


def _unused_revision() -> int:
    return time.time_ns() // 1000


def _set_aside(path: Path) -> Path | None:
    parts = [part for end in _PARTS if (part := path.with_name(path.name + end)).exists()]
    if not parts:
        return None
    folder = new_damaged_folder(path)
    for part in parts:
        part.rename(folder / part.name)
    return folder


@contextmanager
def _room_to_write(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot restore: {why_not_saved(path, error)} ({path})") from None
