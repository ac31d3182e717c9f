"""Each test is a generator that plays while Tallyman's own loop runs; it yields to wait."""

import sqlite3
import threading
import time
from contextlib import closing

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from app.battle.view import BattleView
from app.launch import keep_open
from app.main_window import MainWindow
from app.safety.backup_list import BackupList
from app.services.battles import live_battle
from app.services.player import open_player_file, player_path
from app.services.safety import error_log
from app.services.safety.error_log import log_error, log_path
from app.widgets.worker import Worker
from db.player import Backups, NewerFileError
from models.battle import actions as do
from tests.belongings import save_army, start_battle
from tests.player import Player


class Hands(Player):
    def __init__(self, window):
        self.window, self.inputs = window, 0
        window.activateWindow()
        self.settle()

    def leave_by(self, name):
        """The last click on a dialog."""
        QTest.mouseClick(self.find(name), Qt.MouseButton.LeftButton)

    @property
    def news(self):
        return self.text(self.window.safety)


def shown(kind, but=None):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        yield
        for widget in QApplication.topLevelWidgets():
            if (
                isinstance(widget, kind)
                and widget.isVisible()
                and widget is not (but and but.window)
            ):
                return Hands(widget)
    raise AssertionError(f"no {kind.__name__} was shown")


@pytest.fixture
def run(qtbot, qapp, stocked_home, library):
    """There is a battle, backed up at 4 CP and then played on to 5."""
    with open_player_file() as file:
        live = start_battle(library, file)
        live.act(do.SetCounter(0, "CP", 4))
        file.back_up()
        live.act(do.SetCounter(0, "CP", 5))

    def playing(script):
        endings = []

        def advance():
            try:
                next(script)
            except Exception as ending:
                endings.append(ending)
                qapp.exit()
            timer.start()

        timer = QTimer(interval=5, singleShot=True)
        timer.timeout.connect(advance)
        timer.start()
        try:
            status = keep_open(qapp)
        finally:
            timer.stop()
            # Only the main loop clears a request to exit.
            QTimer.singleShot(0, qapp.exit)
            qapp.exec()
        assert endings, "Tallyman ended before the player did"
        if not isinstance(endings[0], StopIteration):
            raise endings[0]
        return status

    return playing


def test_a_backup_is_restored_and_closing_makes_another(run):
    def script():
        player = yield from shown(MainWindow)
        player.menu("Your data", "Restore a backup")
        chooser = yield from shown(BackupList)
        assert "Latest battle: Death Guard v Drukhari, 0–0. In progress, round 1." in chooser.text()
        chooser.leave_by("Restore this backup")
        player = yield from shown(MainWindow, but=player)
        assert (player.cp[0], "Restored the backup of" in player.news) == (4, True)
        player.click("Dismiss")
        assert player.news == ""

    run(script())
    reasons = [each.reason for each in Backups(player_path()).all()]
    assert reasons == ["automatic", "before-restore", "automatic"]


def test_an_export_is_imported_and_a_wrong_file_closes_nothing(run, tmp_path, monkeypatch):
    path = tmp_path / "everything.zip"
    for asking in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, asking, lambda *_: (str(path), ""))

    def script():
        player = yield from shown(MainWindow)
        path.write_text("my list")
        player.menu("Your data", "Import everything")
        assert "not a zip archive" in player.news
        player.menu("Your data", "Export everything")
        assert "Exported to" in player.news
        player.key("Ctrl+Z")
        player.menu("Your data", "Import everything")
        player = yield from shown(MainWindow, but=player)
        assert "everything.zip had nothing new" in player.news

    run(script())


@pytest.mark.parametrize("choice", ["Restore this backup", "Start with nothing saved", "Quit"])
def test_a_damaged_file_is_set_aside_and_the_last_backup_offered(run, home, choice):
    player_path().write_bytes(spoilt := b"\0" * 100 + player_path().read_bytes()[100:])

    def script():
        offer = yield from shown(BackupList)
        assert "Your saved data is damaged" in offer.text()
        offer.leave_by(choice)
        if choice != "Quit":
            player = yield from shown(MainWindow)
            assert f"The damaged file is in {home / 'damaged'}" in player.news
            assert player.cp[0] == 4 if "Restore" in choice else player.view is None

    assert run(script()) == (choice == "Quit")
    (kept,) = [player_path()] if choice == "Quit" else home.glob("damaged/*/*")
    assert kept.read_bytes() == spoilt


def test_a_damaged_army_is_named_and_mended_while_the_others_stay_in_use(run, library):
    with open_player_file() as file:
        save_army(library, file, "Raiders")
        file.back_up()
        with closing(sqlite3.connect(file.path, isolation_level=None)) as raw:
            raw.execute("UPDATE kept SET body = substr(body, 1, 60)")
        save_army(library, file, "Reavers")

    def listed(player):
        player.tab("Armies")
        armies = player.window.armies_tab.view.shelf.armies
        return [armies.item(row).text().split()[0] for row in range(armies.count())]

    def script():
        player = yield from shown(MainWindow)
        assert listed(player) == ["Reavers"]
        assert "Damaged, and left out: “Raiders” among your armies" in player.news
        player.leave_by("Mend from a backup")
        player = yield from shown(MainWindow, but=player)
        assert (listed(player), player.cp[0]) == (["Raiders", "Reavers"], 5)
        assert "“Raiders” among your armies is back as it was" in player.news
        assert "Damaged" not in player.news

    run(script())


def test_a_newer_file_is_refused_with_no_offer_to_replace_it(run, qapp):
    with closing(sqlite3.connect(player_path())) as raw:
        raw.execute("PRAGMA user_version = 3")
    with pytest.raises(NewerFileError):
        keep_open(qapp)


def test_faults_on_any_thread_are_logged_and_shown_and_play_goes_on(run, monkeypatch):
    def script():
        player = yield from shown(MainWindow)
        with monkeypatch.context() as broken:
            broken.setattr(live_battle, "reduce", lambda *_: 1 / 0)
            player.type("9", into="Death Guard CP")
            player.key("Return")
        assert (player.cp[0], "ZeroDivisionError" in player.news) == (5, True)
        Worker(player.window).submit(lambda: {}["<b>absent"], print)
        player.settle()
        assert "KeyError: '<b>absent'" in player.news
        (thread := threading.Thread(target=lambda: int("many"))).start()
        thread.join()
        player.key("Ctrl+Z")
        assert (player.cp[0], "ValueError" in player.news) == (4, True)
        assert str(log_path()) in player.news

    run(script())
    assert log_path().read_text().count("Traceback") == 3


def test_a_battle_that_cannot_be_shown_does_not_stop_the_start(run, monkeypatch):
    monkeypatch.setattr(BattleView, "__init__", lambda *_: 1 / 0)

    def script():
        player = yield from shown(MainWindow)
        assert "The last battle could not be shown" in player.news
        assert "Start battle" in player.text()

    run(script())


def test_the_log_keeps_to_its_size_and_may_be_unwritable(home):
    for _ in range(80):
        assert log_error(ValueError("\udc80é" * 100_000))
    sizes = [path.stat().st_size for path in home.glob("errors.log*")]
    assert len(sizes) == 2
    assert max(sizes) < error_log.MOST_BYTES * 1.1
    log_path().unlink()
    log_path().mkdir()
    assert not log_error(ValueError())
