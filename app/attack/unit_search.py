"""Finding a datasheet by typing part of its name."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidgetItem, QWidget

from app.widgets.basics import column, label
from app.widgets.name_list import NameList
from db.library import Library
from models.attack.scenario import Edition

_KEY = Qt.ItemDataRole.UserRole
_LONGEST_NAME = 100


class UnitSearch(QWidget):
    """The matches stand under the box while the player types. Enter or a click takes one."""

    # A datasheet's key.
    picked = Signal(str)
    searching = Signal(bool)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._edition: Edition = 11
        self._settled = ""
        self.box = QLineEdit()
        self.box.setPlaceholderText("Type a unit's name or faction")
        self.box.setAccessibleName("Find a unit")
        self.box.setMaxLength(_LONGEST_NAME)
        self.box.textEdited.connect(self._search)
        self.box.installEventFilter(self)
        self.matches = NameList("Units found")
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.itemClicked.connect(self._pick)
        self.nothing = label("", "muted", wrap=True)
        self.setLayout(column(self.box, self.nothing, self.matches, spacing=4))
        self.settle("")

    def set_edition(self, edition: Edition) -> None:
        self._edition = edition
        self.search_again()

    def search_again(self) -> None:
        if not (self.matches.isHidden() and self.nothing.isHidden()):
            self._search()

    def settle(self, name: str) -> None:
        """Close the matches and show the name of the unit that stands."""
        self._settled = name
        self.box.setText(name)
        if self.box.hasFocus():
            self.box.selectAll()
        else:
            self.box.setCursorPosition(0)
        self.matches.hide()
        self.nothing.hide()
        self.searching.emit(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease and self.box.text() == self._settled:
            if not self.box.hasSelectedText():
                self.box.selectAll()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._press(event)
        return False

    def _press(self, event: QKeyEvent) -> bool:
        key, open_ = event.key(), not self.matches.isHidden()
        if key == Qt.Key.Key_Escape and self.box.text() != self._settled:
            self.settle(self._settled)
        elif open_ and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.matches.currentItem())
        elif open_ and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self.matches, event)
        else:
            return False
        return True

    def _search(self) -> None:
        found = self._library.find_datasheets(self.box.text(), self._edition)
        self.matches.clear()
        for each in found:
            mode = "" if each.mode == "standard" else f", {each.mode.title()}"
            item = QListWidgetItem(f"{each.name}  ·  {each.faction}{mode}", self.matches)
            item.setData(_KEY, each.key)
        self.matches.setCurrentRow(0)
        self.matches.setVisible(bool(found))
        self.nothing.setText(
            f'No {self._edition}th-edition datasheet is called "{self.box.text()}". '
            "You can type its profile under Typed."
        )
        self.nothing.setVisible(not found)
        self.searching.emit(True)

    def _pick(self, item: QListWidgetItem) -> None:
        self.picked.emit(item.data(_KEY))
