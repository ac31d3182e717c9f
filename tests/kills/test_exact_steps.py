"""Kills at every step of the work that a seeded kill is too coarse to hit."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

from app.services.library import kept_imports
from app.services.player import open_player_file, player_path
from app.services.safety.soundness import check_player
from tests import moles
from tests.importing import ask
from tests.kills.at_a_step import KILLED

ROOT = Path(__file__).parents[2]
FORMAT_1 = ROOT / "tests" / "formats" / "format-1.sqlite"


def was_killed(*arguments):
    command = [sys.executable, "-m", "tests.kills.at_a_step", *map(str, arguments)]
    status = subprocess.run(command, cwd=ROOT).returncode
    assert status in (0, KILLED)
    return status == KILLED


def belongings(path):
    tables = "battle_start", "step", "kept"
    with closing(sqlite3.connect(path)) as raw:
        return [raw.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def test_the_first_releases_file_survives_a_kill_at_each_step_of_its_migration(home):
    shutil.copyfile(FORMAT_1, home / "as released")
    released = belongings(home / "as released")
    for step in count():
        for path in home.glob("player.sqlite*"):
            path.unlink()
        shutil.copyfile(FORMAT_1, player_path())
        killed = was_killed("migration", step)
        open_player_file().close()
        assert (check_player().status, belongings(player_path())) == ("sound", released)
        if not killed:
            break
    assert step >= 4


def test_an_import_is_all_or_nothing_up_to_its_last_moment(mole_home, tmp_path):
    folder = moles.written(tmp_path, {"m.json": moles.datacards(cards=[moles.card(t="6")])})
    found = []
    for step in count():
        killed = was_killed("data_import", step, folder)
        found.append((len(kept_imports()), ask("entry", moles.DIGGERS).profiles[0].T))
        if not killed or kept_imports():
            break
    # The last kill came just after the import's archive was in place.
    assert (killed, set(found[:-1]), found[-1]) == (True, {(0, 4)}, (1, 6))
