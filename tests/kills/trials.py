"""Killing Tallyman at a seeded moment, and looking at what it left."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from app.services.data.imports import import_data
from app.services.library import kept_imports, library_path, open_library, packs_folder
from app.services.player import open_player_file, player_path
from app.services.safety.moving import export_everything, import_everything
from app.services.safety.soundness import check_library, check_player
from db.imports.index import read_index
from db.player import Backups, BattleStore, migrations
from db.player.recovery import opened_backup
from engine.battle.log.replay import Replay
from tests.belongings import PACK, save_army, start_battle, write_data_set
from tests.kills.victim import EXTRA_MIGRATION, digest

_ROOT = Path(__file__).parents[2]
_LONGEST_WAIT_FOR_A_WRITE = 10


@contextmanager
def living_in(home):
    with patch.dict(os.environ, TALLYMAN_HOME=str(home), QT_QPA_PLATFORM="offscreen"):
        yield


class Trials:
    """Each trial starts from a copy of one data folder, with an army and a battle in it."""

    def __init__(self, folder, library, *, with_imports):
        """`with_imports` puts a data set and a pack in the export; that costs library builds."""
        self._folder, self._template = folder, folder / "template"
        self._data_set = write_data_set(folder / "data.json", datasheets=200)
        self._export = folder / "everything.zip"
        with living_in(self._template), open_player_file() as file:
            shutil.copyfile(library.path, library_path())
            save_army(library, file, "Ours")
            self._battle = BattleStore(file).load(start_battle(library, file, steps=20).id)
        with living_in(folder / "other laptop"), open_player_file() as file:
            save_army(library, file, "Theirs")
            ids = [start_battle(library, file, steps=20, seed=seed).id for seed in range(4)]
            self._theirs = [BattleStore(file).load(each) for each in ids]
            if with_imports:
                import_data(self._data_set)
                packs_folder().mkdir()
                (packs_folder() / "club.toml").write_text(PACK)
            self._their_imports = kept_imports()
            export_everything(file, self._export)

    def seconds(self, scene):
        """How long the scene lasts when nobody kills it."""
        with self._victim(scene, 0) as (process, _reports):
            start = time.monotonic()
            assert json.loads(process.stdout.readline()) == {"finished": True}
            return time.monotonic() - start

    def kill(self, scene, seed, seconds):
        """Within `seconds`; for odd seeds, at the first write after that. Returns what was hit."""
        with self._victim(scene, seed) as (process, reports):
            time.sleep(random.Random(f"{scene} {seed}").uniform(0, seconds))
            if seed % 2:
                _wait_for_a_write(player_path().parent, process)
            # Asked first, since on Windows a kill gives the same code as a fault.
            failed = process.poll() == 1
            process.kill()
            process.wait()
            # A line that was cut short was written after its action was shown, like the rest.
            reports += [json.loads(line) for line in process.stdout if line.endswith("\n")]
            if {"finished": True} not in reports:
                assert not failed, "it failed before it was killed"
            for path in (library_path(), player_path()):
                _assert_whole(path)
            outcome = getattr(self, f"_after_{scene}")(reports)
            return "too late" if {"finished": True} in reports else outcome

    @contextmanager
    def _victim(self, scene, seed):
        home = self._folder / "trial"
        shutil.rmtree(home, ignore_errors=True)
        if scene != "first_start":
            shutil.copytree(self._template, home)
        argument = {"data_import": self._data_set, "import_of_everything": self._export}
        command = [
            sys.executable,
            "-m",
            "tests.kills.victim",
            scene,
            str(argument.get(scene, seed)),
        ]
        with (
            living_in(home),
            subprocess.Popen(command, cwd=_ROOT, stdout=subprocess.PIPE, text=True) as process,
        ):
            try:
                reports = []
                while "ready" not in (report := json.loads(process.stdout.readline())):
                    reports.append(report)
                yield process, reports
            finally:
                process.kill()

    def _after_play(self, reports):
        _assert_sound("sound")
        last, (saved,) = reports[-1], _battles()
        assert digest(Replay(saved.start, saved.steps[: last["cursor"]]).battle) == last["shown"]
        assert saved.cursor in (last["cursor"], last["going_to"])
        return "as shown" if saved.cursor == last["cursor"] else "saved, not yet shown"

    def _after_first_start(self, _reports):
        had_library = library_path().exists()
        _assert_sound("sound" if had_library else "built")
        assert _battles() == []
        return "after the library" if had_library else "before the library"

    def _after_data_import(self, _reports):
        _assert_sound("sound", "rebuilt")
        assert _battles() == [self._battle]
        with open_library() as library:
            found = library.find_datasheets("Abacus Bearer", limit=None)
        arrived = sum(each.name.startswith("Abacus Bearer") for each in found)
        assert (len(kept_imports()), arrived) in ((0, 0), (1, 200))
        return "all imported" if arrived else "none imported"

    def _after_import_of_everything(self, _reports):
        _assert_sound("sound", "rebuilt")
        arrived = _battles()
        assert arrived == [self._battle, *self._theirs][: len(arrived) or 1]
        with open_player_file() as file:
            import_everything(file, self._export)
        assert _battles() == [self._battle, *self._theirs]
        assert check_player().kept == {"armies": 2}
        assert read_index(player_path().with_name("imports")) == self._their_imports
        return f"{len(arrived) - 1} of {len(self._theirs)} battles in"

    def _after_migration(self, _reports):
        released = migrations.MIGRATIONS
        with closing(sqlite3.connect(player_path())) as raw:
            (found,) = raw.execute("PRAGMA user_version").fetchone()
            names = {name for (name,) in raw.execute("SELECT name FROM sqlite_master")}
        migrated = found > len(released)
        assert names & {"ballast", "old_step"} == ({"ballast"} if migrated else set())
        with patch.object(migrations, "MIGRATIONS", (*released, EXTRA_MIGRATION)):
            _assert_sound("sound")
            assert _battles() == [self._battle]
        # The Tallyman of before the update can read the backup.
        backup = Backups(player_path()).all()[0]
        with opened_backup(backup) as old:
            assert (backup.reason, BattleStore(old).load(1)) == ("before-update", self._battle)
        return "new format" if migrated else "old format"


def _battles():
    with open_player_file() as file:
        store = BattleStore(file)
        return [store.load(each) for each in store.ids()]


def _assert_whole(path):
    """By SQLite's own check, on a copy, so that Tallyman is the first to meet the real one."""
    scratch = path.parent.with_name("scratch")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    for end in ("", "-wal", "-journal"):
        with suppress(FileNotFoundError):
            shutil.copy(path.with_name(path.name + end), scratch)
    with closing(sqlite3.connect(scratch / path.name)) as raw:
        assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _assert_sound(*library_statuses):
    player = check_player()
    assert player.status in ("sound", "absent"), player
    assert (library := check_library(player)).status in library_statuses, library
    for backup in Backups(player_path()).all():
        with opened_backup(backup) as file:
            assert BattleStore(file).rows()


def _wait_for_a_write(home, process):
    def state():
        with suppress(OSError):
            return {path: path.stat().st_mtime_ns for path in home.rglob("*")}

    before, deadline = state(), time.monotonic() + _LONGEST_WAIT_FOR_A_WRITE
    while state() == before and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.0002)
