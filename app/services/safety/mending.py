"""Putting single damaged items right, and leaving all the rest as it is."""

from contextlib import suppress

from app.services.battles.sound_battle import sound_battle, sound_with_revision
from app.services.player import prefer, preferences
from app.services.safety.backups import when
from app.services.safety.soundness import damaged_battles, damaged_values
from db.player import BattleStore, DamagedFileError, NewerFileError, PlayerFile
from db.player.battles import BATTLES
from db.player.file import Item
from db.player.recovery import Replacement, kept_rows, opened_backup, replace_items
from engine.battle.log.replay import battle_of
from models.phrases import capitalised

_MOST_TOLD = 4


def mend(file: PlayerFile) -> str:
    """Each comes back from the latest backup that has it sound. Says what became of them."""
    summaries = _mend_summaries(file)
    lost = {*damaged_values(file), *damaged_battles(file)}
    if not lost:
        return "Mended. Nothing was lost." if summaries else "Nothing is damaged."
    titles = {item: capitalised(file.damage.get(item, f"battle {item[1]}")) for item in lost}
    uids = {(BATTLES, str(id_)): uid for uid, id_ in BattleStore(file).ids_by_uid().items()}
    replacements: dict[Item, Replacement | None] = dict.fromkeys(lost)
    told = []
    for backup in file.backups.all():
        if not lost:
            break
        with suppress(DamagedFileError, NewerFileError), opened_backup(backup) as old:
            found = _sound_in(old, lost, uids)
            replacements |= found
            told += [f"{titles[item]} is back as it was on {when(backup)}." for item in found]
            lost -= found.keys()
    aside = replace_items(file, replacements)
    if (BATTLES, str(preferences(file).battle)) in lost:
        prefer(file, battle=None)
    told[:0] = [f"{titles[item]} is in no backup, and was taken out." for item in lost]
    if len(told) > _MOST_TOLD:
        told = [f"Of {len(told)} damaged items, {len(told) - len(lost)} are back from backups."]
    return " ".join([*told, f"A copy of your file as it was is in {aside}."])


def _mend_summaries(file: PlayerFile) -> bool:
    """What the history shows of a battle can be worked out again from its log."""
    store = BattleStore(file)
    unlisted = set(store.ids()) - {row.id for row in store.rows()}
    for battle_id in unlisted:
        with suppress(DamagedFileError):
            saved, revision = sound_with_revision(store, battle_id)
            store.update(battle_id, revision, saved, saved, battle_of(saved))
            file.forget_damage([(BATTLES, str(battle_id))])
    return bool(unlisted)


def _sound_in(old: PlayerFile, lost: set[Item], uids: dict[Item, str]) -> dict[Item, Replacement]:
    found: dict[Item, Replacement] = {**kept_rows(old, lost - damaged_values(old).keys())}
    ids = BattleStore(old).ids_by_uid()
    for item in lost & uids.keys():
        if uids[item] in ids:
            with suppress(DamagedFileError):
                saved = sound_battle(BattleStore(old), ids[uids[item]])
                found[item] = saved, battle_of(saved)
    return found
