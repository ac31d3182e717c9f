import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from app.history.view import HistoryView
from app.services.battles.live_battle import LiveBattle, opening
from db.player import BattleStore, PlayerFile
from models.battle.actions import EndBattle, GoTo
from models.score.actions import SetTotal
from tests.scoring import deployed

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def history(qtbot, tmp_path):
    files = []

    def history(*last_actions):
        files.append(PlayerFile(tmp_path / f"{len(files)}.sqlite"))
        store = BattleStore(files[-1])
        for last in last_actions:
            live = LiveBattle.start(store, opening(deployed()))
            for action in (SetTotal(0, 12), GoTo(5), SetTotal(1, 7), last):
                live.act(action)
        view = HistoryView(store)
        qtbot.addWidget(view)
        view.resize(1366, 700)
        view.show()
        return view

    yield history
    for file in files:
        file.close()


def listed(view):
    items = map(view.battles.topLevelItem, range(view.battles.topLevelItemCount()))
    return [(item.text(3), item.text(4)) for item in items]


def test_selecting_a_battle_shows_its_result_and_log_and_open_announces_it(history, qtbot):
    view = history(EndBattle(), GoTo(10))
    assert listed(view) == [("12–7", "In progress, round 2"), ("12–7", "Red won")]
    assert view.result.headline.text() == "Red in the lead, 12–7"
    second = view.battles.visualItemRect(view.battles.topLevelItem(1)).center()
    qtbot.mouseClick(view.battles.viewport(), LEFT, pos=second)
    assert view.result.headline.text() == "Victory for Red, 12–7"
    assert view.log.toPlainText().splitlines()[:4] == [
        "ROUND 1, RED: COMMAND PHASE",
        "Red: VP from 0 to 12",
        "",
        "ROUND 1, BLUE: COMMAND PHASE",
    ]
    with qtbot.waitSignal(view.opened) as opened:
        qtbot.mouseClick(view.open_button, LEFT)
    assert opened.args == [1]


def test_export_and_import_by_their_buttons(history, qtbot, tmp_path, monkeypatch):
    path = tmp_path / "battle.json"
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
    source, empty = history(EndBattle()), history()
    assert not empty.open_button.isEnabled()
    assert not empty.export_button.isEnabled()

    path.write_text("{}")
    qtbot.mouseClick(empty.import_button, LEFT)
    assert empty.message.text() == f"{path}: not a battle exported by Tallyman"
    assert listed(empty) == []

    qtbot.mouseClick(source.export_button, LEFT)
    for _ in range(2):
        qtbot.mouseClick(empty.import_button, LEFT)
        assert listed(empty) == [("12–7", "Red won")]
    assert empty.message.text() == "battle.json: Already here, as battle 1."


def test_a_damaged_battle_is_named_and_not_exported(history, qtbot, tmp_path, monkeypatch):
    path = tmp_path / "battle.json"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    view = history(EndBattle())
    with closing(sqlite3.connect(tmp_path / "0.sqlite", isolation_level=None)) as raw:
        raw.execute("""UPDATE battle_start SET body = CAST('{"sidez": []}' AS BLOB)""")
    qtbot.mouseClick(view.export_button, LEFT)
    assert "battle 1 is damaged" in view.message.text()
    assert not path.exists()
