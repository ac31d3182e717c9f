"""The offer that is made when the player's file is damaged."""

from app.safety.backup_list import BackupList
from app.services.player import player_path
from app.services.safety.backups import when
from app.widgets.basics import button, relabel
from db.player import Backups, DamagedFileError
from db.player.recovery import replace_damaged


def recover(error: DamagedFileError) -> str | None:
    """Returns what was done, or None if the player chose to quit. The file must be shut."""
    path = player_path()
    found = Backups(path).all()
    offer = "You can go back to a backup; the latest is chosen." if found else "You can start anew."
    text = (
        f"Tallyman cannot read your battles, armies and notes. {offer} "
        f"The damaged file is set aside as it is, never overwritten.\n\n{error.__cause__ or error}"
    )
    dialog = BackupList(found, "Your saved data is damaged", text)
    relabel(dialog.cancel, "Quit")
    dialog.add_button(button("Start with nothing saved", dialog.accept))
    if not dialog.exec():
        return None
    backup = dialog.chosen
    aside = replace_damaged(path, backup)
    done = f"Restored the backup of {when(backup)}." if backup else "Started with nothing saved."
    return f"{done} The damaged file is in {aside}." if aside else done
