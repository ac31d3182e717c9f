import json
import sqlite3
from contextlib import closing

import pytest

from app.cli.main import main
from app.services.library import library_path, refresh_library
from app.services.player import open_player_file, player_path
from tests.belongings import save_army, start_battle


@pytest.fixture
def check(capsys):
    def run():
        status = main(["check", "--json"])
        report = json.loads(capsys.readouterr().out)
        assert report["sound"] == (status == 0)
        return status, report["player"], report["library"]["status"]

    return run


@pytest.fixture
def played(stocked_home, library):
    with open_player_file() as file:
        start_battle(library, file, steps=5)
        save_army(library, file, "Ours", key="ours")
        file.back_up()


def edit(statement):
    with closing(sqlite3.connect(player_path(), isolation_level=None)) as raw:
        raw.execute(statement)


def test_with_nothing_saved_it_saves_nothing(stocked_home, check):
    status, player, library = check()
    assert (status, player["status"], library) == (0, "absent", "sound")
    assert not player_path().exists()


def test_a_damaged_library_is_rebuilt(played, mole_home, check):
    refresh_library()
    data = bytearray(library_path().read_bytes())
    data[len(data) // 2] ^= 1
    library_path().write_bytes(data)
    status, player, library = check()
    assert (status, library, check()[2]) == (0, "rebuilt", "sound")
    counts = (player["format"], player["battles"], player["kept"], player["backups"])
    assert counts == (2, 1, {"armies": 1}, 1)


@pytest.mark.parametrize(
    ("statement", "verdict", "problem"),
    [
        ("DELETE FROM step WHERE number = 2", "damaged", "battle 1 is damaged"),
        ("UPDATE step SET body = x'7b22ff' WHERE number = 2", "damaged", "battle 1 is damaged"),
        ("UPDATE battle SET cursor = 'many'", "damaged", "battle 1 is damaged"),
        ("UPDATE battle SET glance = 3", "damaged", "battle 1 is damaged"),
        ("UPDATE kept SET body = '{}'", "damaged", "“ours” among your armies is damaged"),
        ("DROP TABLE setting", "damaged", "its tables are not Tallyman's"),
        ("PRAGMA user_version = 3", "newer", "Update Tallyman"),
    ],
)
def test_what_is_wrong_is_named_and_left_as_it_is(played, check, statement, verdict, problem):
    edit(statement)
    before = player_path().read_bytes()
    status, player, library = check()
    assert (status, player["status"], library) == (1, verdict, "sound")
    assert problem in player["problems"][0]
    assert player_path().read_bytes() == before


def test_people_are_told_what_to_do(played, capsys):
    player_path().write_text("not a database " * 99)
    assert main(["check"]) == 1
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("DAMAGED", "Open the window", "Library: sound"))
    assert main(["battle", "list"]) == 2
    assert "open the window to go back to a backup" in capsys.readouterr().err
