"""Battles on disk: where each began, its steps, and how many of them are in effect."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal

from msgspec.json import encode
from sqlalchemy import Connection, LargeBinary, Table, cast, delete, insert, select, update

from db.player import tables
from db.player.errors import ChangedElsewhereError, DamagedFileError
from db.player.file import PlayerFile
from models.base import InputError, Value
from models.battle.battle import Battle
from models.battle.step import Branch, SavedBattle, Step

# In the place of a shelf, where a battle is named as an item.
BATTLES = "battles"

_battle = tables.battle.c
_Heading = tuple[str, str, int, tuple[float, float], Literal[0, 1] | None]


class BattleRow(Value, frozen=True, kw_only=True):
    id: int
    uid: str
    started: str
    # With its sides, score and moment, but no units or rules.
    glance: Battle


class BattleStore:
    def __init__(self, file: PlayerFile) -> None:
        self._file = file

    def rows(self) -> tuple[BattleRow, ...]:
        """Newest first. A damaged one is left out, and in the file's `damage`."""
        query = select(_battle.id, _battle.uid, cast(_battle.started, LargeBinary), _battle.glance)
        with self._file.reading() as connection:
            newest_first = query.order_by(_battle.started.desc(), _battle.id.desc())
            found = connection.execute(newest_first).all()
        rows = []
        for id_, uid, date, body in found:
            with self._file.passing_over_damage():
                started, glance = self._started(id_, date), self._read(id_, body, Battle)
                rows.append(BattleRow(id=id_, uid=uid, started=started, glance=glance))
        return tuple(rows)

    def ids(self) -> tuple[int, ...]:
        """Oldest first. Unlike `rows`, it has the damaged ones too."""
        return tuple(self.ids_by_uid().values())

    def ids_by_uid(self) -> dict[str, int]:
        with self._file.reading() as connection:
            found = connection.execute(select(_battle.uid, _battle.id).order_by(_battle.id))
            return dict(found.all())

    def load(self, battle_id: int) -> SavedBattle:
        return self.load_with_revision(battle_id)[0]

    def load_with_revision(self, battle_id: int) -> tuple[SavedBattle, int]:
        with self._file.reading() as connection:
            query = select(tables.battle, tables.battle_start.c.body).outerjoin(tables.battle_start)
            # SQLite's integers have 64 bits.
            fits = abs(battle_id) < 2**63
            row = connection.execute(query.where(_battle.id == battle_id)).first() if fits else None
            if row is None:
                raise InputError(f"there is no battle {battle_id}")
            if row.body is None:
                raise self.found_damaged(battle_id, "its start is missing")
            steps = _bodies(connection, tables.step, battle_id)
            branches = _bodies(connection, tables.branch, battle_id)
            # SQLite lets any column hold anything.
            used = row.clock_one, row.clock_two
            heading = encode((row.uid, row.started, row.cursor, used, row.clock_running))
            uid, started, cursor, clocks, running = self._read(battle_id, heading, _Heading)
            saved = SavedBattle(
                uid=uid,
                started=started,
                start=self._read(battle_id, row.body, dict),
                steps=tuple(self._read(battle_id, body, Step) for body in steps),
                cursor=cursor,
                clocks=clocks,
                running=running,
                branches=tuple(self._read(battle_id, body, Branch) for body in branches),
            )
        return saved, row.revision

    def add(self, saved: SavedBattle, now: Battle) -> int:
        """`now` is the battle at the cursor. Returns its id."""
        with self._file.writing() as connection:
            return insert_battle(connection, saved, now)

    def update(
        self, battle_id: int, revision: int, old: SavedBattle, new: SavedBattle, now: Battle
    ) -> None:
        """Stores the steps, branches and cursor of `new`, all or nothing.

        `old` is the log at `revision`, and `now` the battle at the new cursor.
        """
        with self._file.writing() as connection:
            _move(connection, battle_id, revision, new.cursor, now)
            _write(connection, tables.step, battle_id, old.steps, new.steps)
            _write(connection, tables.branch, battle_id, old.branches, new.branches)

    def save_clocks(
        self, battle_id: int, clocks: tuple[float, float], running: int | None = None
    ) -> None:
        with self._file.writing() as connection:
            connection.execute(
                update(tables.battle).where(_battle.id == battle_id), _clocks(clocks, running)
            )

    def found_damaged(self, battle_id: int, cause: object) -> DamagedFileError:
        """Enters it in the file's `damage`, and returns the error to raise."""
        return self._file.found_damaged((BATTLES, str(battle_id)), f"battle {battle_id}", cause)

    def _started(self, battle_id: int, date: bytes) -> str:
        with suppress(ValueError):
            # Further out, a date may not convert to local time.
            if 1970 < datetime.fromisoformat(date.decode()).year < 3000:
                return date.decode()
        raise self.found_damaged(battle_id, "its date cannot be read")

    def _read(self, battle_id: int, body: bytes, kind: Any) -> Any:
        return self._file.decoded(body, kind, (BATTLES, str(battle_id)), f"battle {battle_id}")


def insert_battle(
    connection: Connection,
    saved: SavedBattle,
    now: Battle,
    battle_id: int | None = None,
    revision: int = 0,
) -> int:
    """Returns its id, which is a new one unless given."""
    row = {
        "uid": saved.uid,
        "started": saved.started,
        "cursor": saved.cursor,
        "revision": revision,
        "glance": _glance(now),
        **_clocks(saved.clocks, saved.running),
        **({} if battle_id is None else {"id": battle_id}),
    }
    id_: int = connection.execute(insert(tables.battle).returning(_battle.id), row).scalar_one()
    connection.execute(insert(tables.battle_start), {"battle": id_, "body": encode(saved.start)})
    _write(connection, tables.step, id_, (), saved.steps)
    _write(connection, tables.branch, id_, (), saved.branches)
    return id_


def _bodies(connection: Connection, table: Table, battle_id: int) -> Sequence[bytes]:
    query = select(table.c.body).where(table.c.battle == battle_id).order_by(table.c.number)
    return connection.scalars(query).all()


def _write(
    connection: Connection, table: Table, battle_id: int, old: Sequence[Value], new: Sequence[Value]
) -> None:
    """Makes the battle's rows hold `new` in the place of `old`, writing only those that differ."""
    if len(new) < len(old):
        connection.execute(
            delete(table).where(table.c.battle == battle_id, table.c.number >= len(new))
        )
    rows = [
        {"battle": battle_id, "number": number, "body": encode(value)}
        for number, value in enumerate(new)
        if number >= len(old) or value is not old[number]
    ]
    if rows:
        connection.execute(insert(table).prefix_with("OR REPLACE"), rows)


def _move(connection: Connection, battle_id: int, revision: int, cursor: int, now: Battle) -> None:
    statement = update(tables.battle).where(_battle.id == battle_id, _battle.revision == revision)
    values = {"cursor": cursor, "revision": revision + 1, "glance": _glance(now)}
    if not connection.execute(statement, values).rowcount:
        raise ChangedElsewhereError(
            "Another Tallyman window changed this battle. It is up to date now: try again"
        )


def _clocks(clocks: tuple[float, float], running: int | None) -> dict[str, float | None]:
    return {"clock_one": clocks[0], "clock_two": clocks[1], "clock_running": running}


def _glance(battle: Battle) -> bytes:
    time = ("first", "moment", "reached", "deploying", "over")
    kept = ("edition", "size", "sides", "occasion", *time)
    return encode(Battle(**{field: getattr(battle, field) for field in kept}))
