"""One battle with its whole log, as a file that another Tallyman can take up."""

import hashlib
import json
from pathlib import Path
from typing import Any, BinaryIO, Literal

import msgspec
from msgspec.structs import replace

from app.services.battles.sound_battle import sound_with_revision
from app.services.json_files import opened, parse_json, read_json, refuse_newer
from db.atomic_files import write_whole
from db.player import BattleStore, DamagedFileError
from engine.battle.log.branches import merged
from engine.battle.log.check import check_log
from engine.battle.log.replay import battle_of
from models.base import InputError, Value
from models.battle.step import SavedBattle

_FORMAT = "tallyman battle"
_VERSION = 2
_MOST_BYTES = 20_000_000
MOST_STEPS = 10_000


class Imported(Value, frozen=True):
    id: int
    status: Literal["added", "already here", "updated", "added beside"]
    beside_damaged: bool = False

    @property
    def message(self) -> str:
        why = "is damaged" if self.beside_damaged else "was played differently"
        return {
            "added": f"Imported as battle {self.id}.",
            "already here": f"Already here, as battle {self.id}.",
            "updated": f"Battle {self.id} now goes as far as the file does.",
            "added beside": f"Imported as battle {self.id}: the copy here {why}.",
        }[self.status]


class _File(Value, frozen=True, kw_only=True):
    format: str
    version: int
    sha256: str | None = None
    battle: SavedBattle


def battle_text(saved: SavedBattle) -> str:
    """In ASCII, which no console or shell redirection can spoil."""
    defaults = {"steps": [], "cursor": 0, "clocks": [0, 0], "running": None, "branches": []}
    battle = defaults | _plain(saved)
    ordered = {field: battle[field] for field in SavedBattle.__struct_fields__}
    file = {"format": _FORMAT, "version": _VERSION, "sha256": _checksum(ordered), "battle": ordered}
    return json.dumps(file, indent=1) + "\n"


def write_battle(path: Path, saved: SavedBattle) -> None:
    write_whole(path, battle_text(saved).encode())


def read_battle(path: Path) -> SavedBattle:
    with opened(path) as file:
        return battle_in(file, str(path))


def battle_in(file: BinaryIO, name: str) -> SavedBattle:
    """A refusal begins with `name`."""
    try:
        return _checked(read_json(file, _MOST_BYTES, "a battle"))
    except InputError as error:
        cause = error.__cause__
        if isinstance(cause, json.JSONDecodeError) and _was_cut(cause):
            raise InputError(f"{name}: the file is cut short, at line {cause.lineno}") from None
        raise InputError(f"{name}: {error}") from None
    except (RecursionError, UnicodeError):
        raise InputError(f"{name}: damaged: nested too deeply, or its text is broken") from None


def import_battle(store: BattleStore, saved: SavedBattle) -> Imported:
    """Nothing that was played here is ever lost to a file, and no battle is stored twice."""
    ids = store.ids_by_uid()
    family = [uid for uid in ids if uid.partition("+")[0] == saved.uid.partition("+")[0]]
    played = saved.steps[: saved.cursor]
    behind, damaged = [], False
    for uid in family:
        try:
            here, revision = sound_with_revision(store, ids[uid])
        except DamagedFileError:
            damaged = True
            continue
        if here.start == saved.start:
            if (whole := merged(here, saved)) == here:
                return Imported(ids[uid], "already here")
            if here.steps[: saved.cursor] == played:
                store.update(ids[uid], revision, here, whole, battle_of(here))
                return Imported(ids[uid], "updated")
            if here.steps[: here.cursor] == played[: here.cursor] or merged(saved, here) == saved:
                behind.append((ids[uid], here, revision))
    if behind:
        battle_id, here, revision = behind[0]
        store.update(battle_id, revision, here, merged(saved, here), battle_of(saved))
        store.save_clocks(battle_id, saved.clocks, saved.running)
        return Imported(battle_id, "updated")
    while saved.uid in ids:
        saved = replace(saved, uid=f"{saved.uid}+{_checksum(_plain(saved))[:12]}")
    battle_id = store.add(saved, battle_of(saved))
    return Imported(battle_id, "added beside" if family else "added", damaged)


def _checked(value: Any) -> SavedBattle:
    if not isinstance(value, dict) or value.get("format") != _FORMAT:
        raise InputError("not a battle exported by Tallyman")
    if isinstance(version := value.get("version"), int):
        refuse_newer(version, _VERSION)
    try:
        # Through text, since that refuses what the store could not write.
        file = msgspec.json.decode(msgspec.json.encode(value), type=_File)
    except msgspec.DecodeError as error:
        raise InputError(f"damaged: {error}") from None
    if file.version < 1:
        raise InputError(f"damaged: the format has no version {file.version}")
    steps = len(file.battle.steps) + sum(len(branch.steps) for branch in file.battle.branches)
    if steps > MOST_STEPS:
        raise InputError(f"its log has {steps} steps; the limit is {MOST_STEPS}")
    if file.sha256 not in (None, _checksum(value["battle"])):
        raise InputError("damaged or edited: the battle does not match its sha256")
    check_log(file.battle)
    return file.battle


def _was_cut(error: json.JSONDecodeError) -> bool:
    """An export opens with the format's name, and closes with a brace on a line of its own."""
    text = error.doc.rstrip()
    unfinished = "\n}" not in text and "\n" not in text[error.pos :]
    return unfinished and _FORMAT in text[:100]


def _plain(saved: SavedBattle) -> dict[str, Any]:
    plain: dict[str, Any] = parse_json(msgspec.json.encode(saved))
    return plain


def _checksum(battle: object) -> str:
    """Of the values, so that the file may be indented or encoded anew."""
    text = json.dumps(battle, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
