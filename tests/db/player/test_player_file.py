import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import inspect

from db.player import BattleStore, PlayerFile, Shelf, tables
from models.base import InputError
from models.battle.battle import Note


@pytest.fixture
def file(tmp_path):
    with PlayerFile(tmp_path / "player.sqlite") as opened:
        yield opened


def test_the_migrations_make_the_tables_that_the_code_expects(file):
    with file.reading() as connection:
        found = inspect(connection)
        made = {t: {c["name"] for c in found.get_columns(t)} for t in found.get_table_names()}
    assert made == {name: set(table.c.keys()) for name, table in tables.metadata.tables.items()}


def test_a_file_from_a_newer_version_is_refused_untouched(file):
    file.close()
    with closing(sqlite3.connect(file.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.path.read_bytes()
    with pytest.raises(InputError, match=r"newer Tallyman \(format 99"):
        PlayerFile(file.path)
    assert file.path.read_bytes() == before


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "player.sqlite"
    path.write_text("my army list " * 50)
    with pytest.raises(InputError, match=r"player\.sqlite.*not a database"):
        PlayerFile(path)
    assert path.read_text() == "my army list " * 50


@pytest.mark.parametrize("number", [1, 10**30])
def test_a_battle_that_is_not_there(file, number):
    with pytest.raises(InputError, match=f"no battle {number}"):
        BattleStore(file).load(number)


def test_shelves_keep_any_text_and_stay_apart(file):
    notes, others = Shelf(file, "notes", Note), Shelf(file, "others", Note)
    awkward = "'; DROP TABLE kept; -- T’au %"
    first, second = Note(text=awkward, phase="fight"), Note(text="b", phase="charge")
    notes.put(awkward, first)
    notes.put("b", second)
    others.put("b", first)
    assert list(notes.all().items()) == [("b", second), (awkward, first)]
    notes.remove("b")
    assert (notes.get("b"), others.get("b")) == (None, first)
