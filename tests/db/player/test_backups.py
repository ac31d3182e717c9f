import gzip
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from app.services.battles.live_battle import LiveBattle
from db.player import (
    Backup,
    BattleStore,
    ChangedElsewhereError,
    DamagedFileError,
    NewerFileError,
    PlayerFile,
    Shelf,
    migrations,
)
from db.player.backups import worth_keeping
from db.player.recovery import opened_backup, replace_damaged, restore
from models.base import InputError
from models.battle import actions as do
from tests.belongings import start_battle


@pytest.fixture
def file(tmp_path):
    with PlayerFile(tmp_path / "player.sqlite") as opened:
        yield opened


def words(file):
    return Shelf(file, "words", str)


def words_in(backup):
    with opened_backup(backup) as old:
        return words(old).all()


def add_migration(monkeypatch, *statements):
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, statements))


def test_a_backup_holds_the_latest_write_and_is_not_made_twice(file):
    words(file).put("a", "one")
    first = file.back_up()
    file.try_saving()
    assert file.back_up() == first
    words(file).put("a", "two")
    file.back_up()
    assert [words_in(each) for each in file.backups.all()] == [{"a": "two"}, {"a": "one"}]


def test_backups_are_thinned_as_they_are_made_but_only_ours(file):
    file.backups.folder.mkdir()
    (mine := file.backups.folder / "mine.sqlite.gz").write_text("mine")
    for number in range(9):
        words(file).put("a", str(number))
        file.back_up()
    assert [words_in(each)["a"] for each in file.backups.all()][:5] == list("87654")
    # One more if midnight has passed meanwhile.
    assert len(file.backups.all()) <= 6
    assert mine.exists()


def test_two_years_of_backups_thin_to_days_weeks_and_months():
    first, kept = datetime(2025, 1, 1, 0, tzinfo=UTC), []
    for number in range(730 * 4):
        reason = "automatic" if number else "before-update"
        made = Backup(number, first + timedelta(hours=6 * number), reason, Path(str(number)))
        kept = sorted(worth_keeping([made, *kept]), reverse=True)
    latest = ["12-31 18", "12-31 12", "12-31 06", "12-31 00", "12-30 18"]
    days = [f"12-{day} 18" for day in (29, 28, 27, 26, 25)]
    sundays = ["12-20 18", "12-13 18"]
    ends = ["11-30", "10-31", "09-30", "08-31", "07-31", "06-30", "05-31", "04-30", "03-31"]
    months = [f"{end} 18" for end in (*ends, "02-28", "01-31")]
    wanted = [*latest, *days, *sundays, *months, "01-01 00"]
    assert [f"{each.made:%m-%d %H}" for each in kept] == wanted


def test_a_migration_is_backed_up_first_and_an_old_backup_still_restores(file, monkeypatch):
    words(file).put("a", "one")
    add_migration(monkeypatch, "UPDATE kept SET body = CAST(upper(body) AS BLOB)")
    with PlayerFile(file.path) as new:
        (backup,) = new.backups.all()
        words(new).put("b", "later")
        restore(new, backup)
        assert (backup.reason, words(new).all()) == ("before-update", {"a": "ONE"})
    monkeypatch.undo()
    assert words_in(backup) == {"a": "one"}
    # It was open all the while, like a window of the older Tallyman.
    with pytest.raises(NewerFileError):
        words(file).put("c", "stale")


@pytest.mark.parametrize("fault", ["Cannot make a backup", "no such table"])
def test_a_migration_that_fails_or_has_no_backup_changes_nothing(file, monkeypatch, fault):
    words(file).put("a", "one")
    if "backup" in fault:
        file.backups.folder.write_text("in the way")
    add_migration(monkeypatch, "DELETE FROM kept", "DROP TABLE absent")
    with pytest.raises(InputError, match=fault):
        PlayerFile(file.path)
    monkeypatch.undo()
    with PlayerFile(file.path) as again:
        assert words(again).all() == {"a": "one"}


def test_a_restore_can_be_taken_back_and_a_second_window_cannot_spoil_it(file, library):
    live = start_battle(library, file)
    live.act(do.SetCounter(0, "CP", 4))
    four = file.back_up()
    live.act(do.SetCounter(0, "CP", 5))
    restore(file, four)
    # The same number of writes as the stale window has seen, on another log.
    LiveBattle(BattleStore(file), live.id).act(do.SetCounter(1, "CP", 8))
    with pytest.raises(ChangedElsewhereError):
        live.act(do.SetCounter(0, "CP", 6))
    assert [side.counters["CP"] for side in live.battle.sides] == [4, 8]
    restore(file, file.backups.all()[0])
    assert LiveBattle(BattleStore(file), live.id).battle.sides[0].counters["CP"] == 5


@pytest.mark.parametrize("spoil", [lambda data: data[:-20], lambda _: gzip.compress(b"x" * 999)])
def test_a_damaged_backup_is_named_and_restores_nothing(file, spoil):
    backup = file.back_up()
    backup.path.write_bytes(spoil(backup.path.read_bytes()))
    words(file).put("a", "one")
    with pytest.raises(DamagedFileError, match=backup.path.name):
        restore(file, backup)
    assert words(file).all() == {"a": "one"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"\xff" * 100 + data[100:],
        lambda data: data[:3000] + b"\xfe" * 900 + data[3900:],
        lambda data: data[:47] + b"\xff" + data[48:],
        lambda data: data.replace(b"clock_one", b"clock\xffone"),
        lambda data: data[:-4096] + bytes(4096),
    ],
)
def test_a_damaged_file_is_refused_then_set_aside_byte_for_byte(file, spoil):
    words(file).change({str(number): "word " * 50 for number in range(100)})
    backup = file.back_up()
    file.close()
    folders = []
    for choice in (backup, None):
        file.path.write_bytes(spoilt := spoil(file.path.read_bytes()))
        with pytest.raises(DamagedFileError):
            PlayerFile(file.path)
        folders.append((replace_damaged(file.path, choice), spoilt))
        with PlayerFile(file.path) as mended:
            assert len(words(mended).all()) == (100 if choice else 0)
    assert all((folder / "player.sqlite").read_bytes() == spoilt for folder, spoilt in folders)


def test_a_missing_file_with_backups_is_not_quietly_replaced(file):
    words(file).put("a", "one")
    file.back_up()
    file.close()
    file.path.unlink()
    with pytest.raises(DamagedFileError, match="missing"):
        PlayerFile(file.path)
    with pytest.raises(InputError, match="moved or deleted"):
        words(file).put("b", "two")
    assert not file.path.exists()


def test_another_programs_database_is_not_taken_over(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "player.sqlite")) as raw:
        raw.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(DamagedFileError, match="not Tallyman's"):
        PlayerFile(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
