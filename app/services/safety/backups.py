"""Backups as the player meets them: when each was made, and what is in it."""

from db.player import Backup, BattleStore, PlayerFile
from db.player.recovery import opened_backup, restore
from db.player.shelf import shelf_sizes
from models.phrases import dotted

_REASONS = {
    "automatic": "",
    "before-update": "before Tallyman was updated",
    "before-restore": "before a restore",
    "before-import": "before an import",
}


def when(backup: Backup) -> str:
    return f"{backup.made.astimezone():%a %d %b %Y, %H:%M}"


def title(backup: Backup) -> str:
    return dotted((f"No. {backup.number}", when(backup), _REASONS[backup.reason]))


def contents(backup: Backup) -> str:
    """Raises if it is damaged, or from a newer Tallyman."""
    from app.services.battles.history import columns
    from app.services.safety.soundness import damaged_values

    with opened_backup(backup) as file:
        battles = BattleStore(file).rows()
        counts = {"battles": len(battles), **shelf_sizes(file)}
        counts["damaged items"] = len({*damaged_values(file), *file.damage})
    lines = [
        " · ".join(f"{name.capitalize()}:\xa0{n}" for name, n in counts.items() if n) or "Empty"
    ]
    if battles:
        _date, _edition, armies, score, standing = columns(battles[0])
        lines.append(f"Latest battle: {armies}, {score}. {standing}.")
    return "\n".join(lines)


def go_back(backup: Backup, file: PlayerFile) -> str:
    restore(file, backup)
    return f"Restored the backup of {when(backup)}. What it replaced is now the newest backup."
