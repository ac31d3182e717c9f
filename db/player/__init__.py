"""The player's own file. Unlike the library, it cannot be rebuilt."""

from db.player.backups import Backup, Backups
from db.player.battles import BattleRow, BattleStore
from db.player.errors import ChangedElsewhereError, DamagedFileError, NewerFileError
from db.player.file import PlayerFile
from db.player.shelf import Shelf

__all__ = [
    "Backup",
    "Backups",
    "BattleRow",
    "BattleStore",
    "ChangedElsewhereError",
    "DamagedFileError",
    "NewerFileError",
    "PlayerFile",
    "Shelf",
]
