import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from app.armies.view import ArmiesView
from app.services.armies.saved import Armies
from db.player import PlayerFile
from tests.player import Player


class Builder(Player):
    """A player at the Armies view alone."""

    def __init__(self, window, armies, monkeypatch):
        self.inputs, self.window, self.armies, self._patch = 0, window, armies, monkeypatch
        self.after_each_input = lambda: None
        window.resize(1366, 735)
        window.show()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)

    @property
    def saved(self):
        """The army that was last changed."""
        return next(iter(self.armies.all().values()))

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        self.click("Paste a list")

    def add(self, *names):
        self.click("Army: add a unit")
        for name in names:
            self.type(name, into="Army: find a unit")
            self.key("Return")
        self.click("Army: done adding")

    def with_file(self, path, button):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            self._patch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
        self.click(button)


@pytest.fixture
def builder(qtbot, library, home, monkeypatch):
    with PlayerFile(home / "player.sqlite") as file:
        view = ArmiesView(library, file)
        qtbot.addWidget(view)
        yield Builder(view, Armies(library, file), monkeypatch)
        view.close()
        QGuiApplication.clipboard().clear()
