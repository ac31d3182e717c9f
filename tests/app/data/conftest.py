import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from app.data.view import DataView
from app.services.data.download import wahapedia
from app.services.library import open_library
from app.services.player import open_player_file


class DataPlayer:
    """The Data view over the invented library, worked by clicks and keys."""

    def __init__(self, qtbot, monkeypatch, file, feed):
        self.qtbot, self._monkeypatch, self.file = qtbot, monkeypatch, file
        self.library = open_library()
        self.view = DataView(self.library, file, [feed])
        qtbot.addWidget(self.view)
        self.view.show()

    def click(self, button, path=None, wait=True):
        """`path` is the answer to any file dialog."""
        self._monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        for dialog in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
        assert button.isVisible()
        assert button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        if wait:
            self.qtbot.waitUntil(lambda: not self.view.job.busy, timeout=30_000)

    def box(self, name):
        (found,) = (b for b in self.view.form.findChildren(QLineEdit) if b.accessibleName() == name)
        return found

    def type(self, box, text):
        box.clear()
        self.qtbot.keyClicks(box, text)

    def changes(self):
        model = self.view.changes.table.model()
        columns = range(1, model.columnCount())
        return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]

    def errata(self):
        listed = self.view.errata.list
        return [listed.item(row).text() for row in range(listed.count())]


@pytest.fixture
def user(qtbot, mole_home, monkeypatch, server):
    with open_player_file() as file:
        user = DataPlayer(qtbot, monkeypatch, file, wahapedia(10, server.url))
        yield user
        user.view.shut_down()
        user.library.close()
