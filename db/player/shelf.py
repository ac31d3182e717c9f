"""Values of one kind in the player's file, each under a key."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Generic, TypeVar

import msgspec
from sqlalchemy import Connection, LargeBinary, cast, delete, insert, select

from db.player.errors import ChangedElsewhereError, DamagedFileError
from db.player.file import Item, PlayerFile
from db.player.tables import kept
from models.text import printable

_T = TypeVar("_T")

# Damage can leave a column of any type.
_BODY = cast(kept.c.body, LargeBinary)
_OWN_NAME = re.compile(rb'\{(?:"target":"[^"]*",)?"name":"([^"]{1,80})"')
_CHANGED_ELSEWHERE = "Another window has changed this. It is now as saved there: enter yours again."
_RANDOM_KEY = re.compile("[0-9a-f]{32}")


class Shelf(Generic[_T]):
    """The shelf's name and the JSON form of its type are part of the stored format."""

    def __init__(self, file: PlayerFile, name: str, kind: type[_T]) -> None:
        self._file, self._name, self._kind = file, name, kind

    def all(self) -> dict[str, _T]:
        """The latest changed comes first. A damaged one is left out, and in the file's `damage`."""
        query = select(kept.c.key, _BODY).where(kept.c.shelf == self._name)
        with self._file.reading() as connection:
            rows = connection.execute(query.order_by(kept.c.changed.desc(), kept.c.key)).all()
        sound = {}
        for key, body in rows:
            with self._file.passing_over_damage():
                sound[key] = self._read(key, body)
        return sound

    def get(self, key: str) -> _T | None:
        """Raises if it is damaged."""
        with self._file.reading() as connection:
            return self._get(connection, key)

    def put(self, key: str, value: _T) -> None:
        self.change({key: value})

    def remove(self, key: str) -> None:
        self.change({key: None})

    def change(
        self, values: Mapping[str, _T | None], seen: Mapping[str, _T | None] | None = None
    ) -> None:
        """All or nothing. None removes. A damaged value is set aside before it is replaced.

        Raises ChangedElsewhereError unless each key of `seen` still holds what it gives.
        """
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        with self._file.writing() as connection:
            try:
                for key in values:
                    found = self._get(connection, key)
                    if seen and seen.get(key, found) != found:
                        raise ChangedElsewhereError(_CHANGED_ELSEWHERE)
            except DamagedFileError:
                self._file.set_copy_aside()
            for key, value in values.items():
                connection.execute(
                    delete(kept).where(kept.c.shelf == self._name, kept.c.key == key)
                )
                if value is not None:
                    row = {"shelf": self._name, "key": key, "changed": now}
                    connection.execute(insert(kept), row | {"body": msgspec.json.encode(value)})
        self._file.forget_damage((self._name, key) for key in values)

    def found_damaged(self, key: str, cause: object) -> DamagedFileError:
        """For damage that its type lets by. Returns the error to raise."""
        return self._file.found_damaged((self._name, key), self._title(key, b""), cause)

    def _get(self, connection: Connection, key: str) -> _T | None:
        body = connection.scalar(select(_BODY).where(kept.c.shelf == self._name, kept.c.key == key))
        return None if body is None else self._read(key, body)

    def _read(self, key: str, body: bytes) -> _T:
        return self._file.decoded(body, self._kind, (self._name, key), self._title(key, body))

    def _title(self, key: str, body: bytes) -> str:
        """What the player knows it as, going by whatever is left of it."""
        if named := _OWN_NAME.match(body):
            name = named[1].decode(errors="replace")
        elif _RANDOM_KEY.fullmatch(key):
            return f"one of your {self._name}"
        else:
            name = key.rpartition("/")[2] if key.startswith(("10/", "11/")) else key
        return f"“{printable(name)}” among your {self._name}"


def shelved(file: PlayerFile) -> set[Item]:
    """The shelf and key of everything that is kept."""
    with file.reading() as connection:
        return {(shelf, key) for shelf, key in connection.execute(select(kept.c.shelf, kept.c.key))}


def shelf_sizes(file: PlayerFile) -> dict[str, int]:
    return dict(Counter(sorted(shelf for shelf, _ in shelved(file))))
