"""The player's file, and the preferences kept in it."""

from pathlib import Path

import msgspec

from app.services.home import data_home
from db.player import DamagedFileError, PlayerFile
from models.attack.scenario import Rulings


class Preferences(msgspec.Struct, frozen=True, kw_only=True):
    theme: str = "dark"
    text_scale: float = 1.0
    # Those that a new battle starts with.
    rulings: Rulings = Rulings()
    # The battle that the window reopens on.
    battle: int | None = None


def player_path() -> Path:
    return data_home() / "player.sqlite"


def open_player_file() -> PlayerFile:
    try:
        return PlayerFile(player_path())
    except DamagedFileError as error:
        raise DamagedFileError(f"{error}; open the window to go back to a backup") from error


def preferences(file: PlayerFile) -> Preferences:
    return file.setting("preferences", Preferences) or Preferences()


def prefer(file: PlayerFile, **changes: object) -> Preferences:
    changed = msgspec.structs.replace(preferences(file), **changes)
    file.save_setting("preferences", changed)
    return changed
