"""Packed copies of the player's file, in a folder beside it, fewer the older they are."""

import gzip
import re
import shutil
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from db.atomic_files import atomic_write, scratch_beside
from db.player.errors import damaged

Reason = Literal["automatic", "before-update", "before-restore", "before-import"]

_STAMP = "%Y%m%dT%H%M%SZ"
# The number gives the order, since a laptop's clock can be wrong.
_NAME = re.compile(rf"(\d+)-(\d{{8}}T\d{{6}}Z)-({'|'.join(get_args(Reason))})\.sqlite\.gz")
_LATEST = 5
# The last backup of each of so many days, weeks and months that have one.
_PERIODS = {"%Y-%j": 7, "%G-%V": 4, "%Y-%m": 12}


class Backup(NamedTuple):
    number: int
    made: datetime
    reason: Reason
    path: Path

    def unpack(self, target: Path) -> None:
        try:
            with gzip.open(self.path) as packed, target.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
        except (gzip.BadGzipFile, zlib.error, EOFError):
            raise damaged(self.path, "it cannot be unpacked") from None


class Backups:
    def __init__(self, player_file: Path) -> None:
        self.folder = player_file.with_name("backups")

    def all(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in self.folder.glob("*.gz"):
            if named := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    made = datetime.strptime(named[2], _STAMP).replace(tzinfo=UTC)
                    found.append(Backup(int(named[1]), made, cast(Reason, named[3]), path))
        return sorted(found, reverse=True)

    def make(self, copy_to: Callable[[Path], None], reason: Reason) -> Backup:
        """If nothing has changed since the last backup, that one serves as an automatic one."""
        self.folder.mkdir(exist_ok=True)
        earlier = self.all()
        number = earlier[0].number + 1 if earlier else 1
        now = datetime.now(UTC).replace(microsecond=0)
        path = self.folder / f"{number:05}-{now:{_STAMP}}-{reason}.sqlite.gz"
        with scratch_beside(path) as scratch:
            copy_to(copy := scratch / "copy")
            if reason == "automatic" and earlier and _holds(earlier[0], copy):
                return earlier[0]
            with (
                atomic_write(path) as draft,
                copy.open("rb") as plain,
                gzip.GzipFile("", "wb", compresslevel=3, fileobj=draft) as packed,
            ):
                shutil.copyfileobj(plain, packed)
        made = Backup(number, now, reason, path)
        for backup in {made, *earlier} - worth_keeping([made, *earlier]):
            with suppress(OSError):
                backup.path.unlink()
        return made


def worth_keeping(newest_first: Sequence[Backup]) -> set[Backup]:
    kept = {each for each in newest_first if each.reason == "before-update"}
    for reason in get_args(Reason):
        kept.update([each for each in newest_first if each.reason == reason][:_LATEST])
    for period, count in _PERIODS.items():
        last_of: dict[str, Backup] = {}
        for each in newest_first:
            last_of.setdefault(each.made.strftime(period), each)
        kept.update(list(last_of.values())[:count])
    return kept


def _holds(backup: Backup, copy: Path) -> bool:
    try:
        with gzip.open(backup.path) as packed, copy.open("rb") as plain:
            while (block := plain.read(2**20)) == packed.read(2**20):
                if not block:
                    return True
    except (OSError, zlib.error, EOFError):
        pass
    return False
