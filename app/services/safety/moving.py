"""Exporting everything, and adding an export to what is here."""

import filecmp
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace

from app.services.battles.battle_files import import_battle
from app.services.battles.sound_battle import sound_battle
from app.services.home import data_home
from app.services.library import imports_folder, packs_folder
from app.services.player import prefer, preferences
from app.services.reference.bookmarks import PrivateNote
from app.services.safety.export_archive import PLAYER, unpack_archive, write_archive
from app.services.safety.shelves import SHELVES
from app.services.safety.soundness import damaged_values
from db.atomic_files import atomic_write, scratch_beside
from db.imports.index import read_index
from db.library.sources import visible_files
from db.player import BattleStore, DamagedFileError, PlayerFile, Shelf
from db.player.errors import why_not_saved
from db.player.file import Item
from db.player.recovery import (
    copy_settings,
    kept_rows,
    last_changed,
    merge_shelves,
    opened_copy,
    replace_items,
)
from db.player.shelf import shelved
from models.base import InputError
from models.phrases import counted

_MOST_TOLD = 3


def export_everything(file: PlayerFile, path: Path) -> None:
    """It writes only beside `path`, so it works when the data folder is full or read-only."""
    home, imports = data_home(), imports_folder()
    if path.resolve().parent == home.resolve() and path.suffix != ".zip":
        raise InputError(f"{path}: that is Tallyman's own folder; choose another")
    others = [imports / f"{each.id}.zip" for each in read_index(imports)]
    others += visible_files([packs_folder()], "*.toml")
    files = {each.relative_to(home).as_posix(): each for each in others if each.is_file()}
    try:
        with scratch_beside(path) as scratch:
            file.copy_to(scratch / PLAYER)
            write_archive(path, {PLAYER: scratch / PLAYER, **files})
    except OSError as error:
        raise InputError(f"Cannot export: {why_not_saved(path, error)} ({path})") from None


def import_everything(file: PlayerFile, path: Path) -> str:
    """Says what was added. Nothing here is removed, and a second run finishes one cut short."""
    try:
        with scratch_beside(file.path) as scratch:
            unpack_archive(path, scratch)
            with opened_copy(scratch / PLAYER, f"{path}: {PLAYER}") as other:
                if was_empty := file.is_empty():
                    copy_settings(file, other)
                    prefer(file, battle=None)
                else:
                    file.back_up("before-import")
                battles, faults = _add_battles(file, other, reopen=was_empty)
                unreadable = damaged_values(other)
                sound = shelved(other) - unreadable.keys()
                values = _mend_values(file, other, sound) + _keep_both(file, other, sound)
                values += merge_shelves(file, other, sound)
                faults += unreadable.values()
                remarks = _left_out([fault.removeprefix(f"{other.path}: ") for fault in faults])
            imports = _add_imports(scratch / "imports")
            packs = _add_packs(scratch / "packs", remarks)
    except OSError as error:
        raise InputError(f"Cannot import: {why_not_saved(file.path, error)} ({path})") from None
    counts = {"battles": battles, "other saved items": values, "data sets": imports, "packs": packs}
    added = ", ".join(counted(n, kind) for kind, n in counts.items() if n)
    said = f"Imported {added} from {path.name}." if added else f"{path.name} had nothing new."
    return " ".join([said, *remarks])


def _left_out(faults: list[str]) -> list[str]:
    remarks = [f"Left out: {fault}." for fault in faults[:_MOST_TOLD]]
    if len(faults) > _MOST_TOLD:
        remarks.append(f"{len(faults) - _MOST_TOLD} more were left out.")
    return remarks


def _add_battles(file: PlayerFile, other: PlayerFile, reopen: bool) -> tuple[int, list[str]]:
    added, faults, last = 0, [], preferences(other).battle
    for battle_id in BattleStore(other).ids():
        try:
            imported = import_battle(BattleStore(file), sound_battle(BattleStore(other), battle_id))
        except DamagedFileError as error:
            faults.append(str(error))
            continue
        added += imported.status != "already here"
        if reopen and battle_id == last:
            prefer(file, battle=imported.id)
    return added, faults


def _mend_values(file: PlayerFile, other: PlayerFile, sound: set[Item]) -> int:
    """Replaces damaged values with the export's, and counts them.

    An older one is not taken: it would hide the damage from Mend, which may find a later backup.
    """
    rows, changed = kept_rows(other, sound & damaged_values(file).keys()), last_changed(file)
    if recent := {item: row for item, row in rows.items() if str(row["changed"]) >= changed[item]}:
        replace_items(file, recent)
    return len(recent)


def _keep_both(file: PlayerFile, other: PlayerFile, sound: set[Item]) -> int:
    """Where the two files differ over the player's own words or work, neither gives way."""
    ours, theirs = (Shelf(each, "notes", PrivateNote).all() for each in (file, other))
    joined = {}
    for key in (key for key in ours if ("notes", key) in sound):
        texts = sorted((ours[key].text, theirs[key].text), key=len, reverse=True)
        if texts[0] != texts[1]:
            text = texts[0] if texts[1] in texts[0] else f"{ours[key].text}\n\n{theirs[key].text}"
            joined[key] = replace(ours[key], text=text)
    Shelf(file, "notes", PrivateNote).change(joined)
    added = sum(note != ours[key] for key, note in joined.items())
    changed = last_changed(file), last_changed(other)
    for name in ("armies", "plans"):
        here, there = (Shelf(each, name, SHELVES[name]).all() for each in (file, other))
        for key in (key for key in here if (name, key) in sound and here[key] != there[key]):
            older = there[key] if changed[1][name, key] <= changed[0][name, key] else here[key]
            older = replace(older, name=f"{older.name} (older)")
            if older not in here.values():
                Shelf(file, name, SHELVES[name]).put(uuid4().hex, older)
                added += 1
    return added


def _add_imports(source: Path) -> int:
    """Each is named for what it holds, so one of the same name is the same."""
    folder = imports_folder()
    new = [archive for archive in source.glob("*.zip") if not (folder / archive.name).exists()]
    for archive in new:
        _copy(archive, folder / archive.name)
    return len(new)


def _add_packs(source: Path, remarks: list[str]) -> int:
    added = 0
    for pack in visible_files([source], "*.toml"):
        target = packs_folder() / pack.relative_to(source)
        if not target.exists():
            _copy(pack, target)
            added += 1
        elif not filecmp.cmp(pack, target, shallow=False):
            _copy(pack, beside := target.with_name(f"{target.name}.imported"))
            remarks.append(f"Your {target.name} differs and stays; the other is {beside.name}.")
    return added


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(target) as draft:
        draft.write(source.read_bytes())
