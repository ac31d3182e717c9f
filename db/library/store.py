"""Reading values back from the library's file."""

import shutil
import sys
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec.json import decode
from sqlalchemy import Executable, Row, select

from db.connection import open_engine
from db.library import tables
from db.library.contents import AnEntry
from models.library.datasheet import Faction
from models.names import fold

# Well under SQLite's limit on the values in one statement.
_KEYS_AT_ONCE = 500


class Store:
    """One connection, held open: the library stays the same even if another process rebuilds it."""

    def __init__(self, path: Path, *, copy: bool = sys.platform == "win32") -> None:
        """Windows cannot replace a file that is open, so there it is a `copy` that is held."""
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True) if copy else None
        if self._scratch:
            path = Path(shutil.copy(path, self._scratch.name))
        self._engine = open_engine(path, wal=False)
        self._lock = threading.Lock()
        self._connection = self._engine.connect()
        factions = (decode(row.body, type=Faction) for row in self.rows(select(tables.faction)))
        self.factions = {(faction.edition, fold(faction.name)): faction for faction in factions}

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            self._engine.dispose()
            if self._scratch:
                self._scratch.cleanup()

    def rows(self, statement: Executable) -> Sequence[Row[Any]]:
        with self._lock, self._connection.begin():
            return self._connection.execute(statement).all()

    def where(self, kind: type[AnEntry], /, **allowed: Iterable[object]) -> list[AnEntry]:
        """Entries whose columns each hold one of the values given, in the order of the sources.

        Those that are withdrawn are left out, unless that column is given too.
        """
        entry, allowed = tables.entry, {"withdrawn": [False]} | allowed
        tests = (entry.c[column].in_(list(values)) for column, values in allowed.items())
        statement = select(entry.c.body).where(*tests).order_by(entry.c.position)
        return [decode(row.body, type=kind) for row in self.rows(statement)]

    def by_key(
        self, kind: type[AnEntry], kinds: Iterable[str], keys: Iterable[str]
    ) -> dict[str, AnEntry]:
        """By the key asked for, which may be a former one. Unknown keys are left out."""
        asked, kinds = list(dict.fromkeys(keys)), list(kinds)
        found: dict[str, AnEntry] = {}
        for start in range(0, len(asked), _KEYS_AT_ONCE):
            batch = asked[start : start + _KEYS_AT_ONCE]
            renames = self.rows(select(tables.alias).where(tables.alias.c.key.in_(batch)))
            current = {key: key for key in batch} | {row.key: row.target for row in renames}
            entry = tables.entry
            rows = self.rows(select(entry).where(entry.c.key.in_(list(current.values()))))
            values = {row.key: decode(row.body, type=kind) for row in rows if row.kind in kinds}
            found |= {key: values[now] for key, now in current.items() if now in values}
        return found
