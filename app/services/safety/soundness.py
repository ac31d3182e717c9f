"""Reading everything in the player's file, to find what is damaged."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.services.battles.sound_battle import sound_battle
from app.services.library import library_path, refresh_library
from app.services.player import player_path
from app.services.safety.shelves import SHELVES
from db.player import Backups, BattleStore, DamagedFileError, NewerFileError, PlayerFile, Shelf
from db.player.battles import BATTLES
from db.player.file import Item
from db.player.inspection import check_pages, looking_at, sound_format
from db.player.shelf import shelf_sizes, shelved
from engine.battle.log.replay import Replay
from models.base import InputError
from models.battle.plan import SavedPlan


class PlayerReport(Struct, frozen=True, kw_only=True):
    path: str
    status: Literal["sound", "absent", "damaged", "newer", "unreadable"]
    problems: tuple[str, ...] = ()
    format: int | None = None
    battles: int = 0
    kept: dict[str, int] = {}
    backups: int = 0
    last_backup: str | None = None


class LibraryReport(Struct, frozen=True, kw_only=True):
    path: str
    status: Literal["sound", "built", "rebuilt", "unusable"]
    problems: tuple[str, ...] = ()


def damaged_values(file: PlayerFile) -> dict[Item, str]:
    """What is wrong with each."""
    faults = {}
    for name, key in sorted(shelved(file)):
        try:
            _check_value(Shelf(file, name, SHELVES.get(name, object)), key)
        except DamagedFileError as error:
            faults[name, key] = str(error)
    return faults


def _check_value(shelf: Shelf[object], key: str) -> None:
    """A plan's battle is stored as plain JSON, so reading the plan does not check it."""
    if isinstance(value := shelf.get(key), SavedPlan):
        try:
            Replay(value.battle)
        except InputError as error:
            raise shelf.found_damaged(key, error) from None


def damaged_battles(file: PlayerFile) -> dict[Item, str]:
    """What is wrong with each."""
    store, faults = BattleStore(file), {}
    listed = {row.id for row in store.rows()}
    for battle_id in store.ids():
        item = BATTLES, str(battle_id)
        try:
            sound_battle(store, battle_id)
        except DamagedFileError as error:
            faults[item] = str(error)
        if battle_id not in listed:
            faults.setdefault(item, f"{file.path}: battle {battle_id} is damaged (its summary)")
    return faults


def check_player() -> PlayerReport:
    path = player_path()
    backups = Backups(path).all()
    last = backups[0].made.isoformat() if backups else None
    report = PlayerReport(path=str(path), status="absent", backups=len(backups), last_backup=last)
    if not path.exists() and not backups:
        return report
    try:
        with PlayerFile(path) as file:
            problems = (*damaged_values(file).values(), *damaged_battles(file).values())
            return replace(
                report,
                status="damaged" if problems else "sound",
                problems=problems,
                format=sound_format(path),
                battles=len(BattleStore(file).ids()),
                kept=shelf_sizes(file),
            )
    except DamagedFileError as error:
        return replace(report, status="damaged", problems=(str(error),))
    except NewerFileError as error:
        return replace(report, status="newer", problems=(str(error),))
    except InputError as error:
        return replace(report, status="unreadable", problems=(str(error),))


def check_library(player: PlayerReport) -> LibraryReport:
    """One that is absent, stale or damaged is built, as by any other command."""
    path = library_path()
    existed = path.exists()
    try:
        built = refresh_library()
    except InputError as error:
        if player.status in ("sound", "absent"):
            return LibraryReport(path=str(path), status="unusable", problems=(str(error),))
        return _library_as_it_is()
    if not built:
        return LibraryReport(path=str(path), status="sound")
    return LibraryReport(path=str(path), status="rebuilt" if existed else "built")


def _library_as_it_is() -> LibraryReport:
    """It is built with the player's errata, so it cannot be while their file is shut."""
    path = library_path()
    try:
        with looking_at(path) as connection:
            check_pages(connection, path)
    except InputError:
        problem = f"{path}: is absent or damaged; it will be built once your own file opens"
        return LibraryReport(path=str(path), status="unusable", problems=(problem,))
    return LibraryReport(path=str(path), status="sound")
