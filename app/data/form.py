"""What the two errata forms share: a dialog that stays open until the library has its change."""

import datetime
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QProgressBar, QWidget

from app.widgets.basics import Part, button, column, label, letters, row, scrolling
from app.widgets.message_line import MessageLine
from db.library import Library
from models.base import InputError
from models.library.own_erratum import OwnErratum

HEADINGS = {
    "InSv": "Inv",
    "InSv_melee": "Inv\nmelee",
    "InSv_ranged": "Inv\nranged",
    "range": "Range",
    "skill": "BS/WS",
    "abilities": "Abilities",
    "name": "Name",
    "count": "Count",
    "weapons": "Carries (blank for all)",
}
_WIDE = {"name": 2, "abilities": 3, "weapons": 3}
_WIDTH_IN_LETTERS, _HEIGHT = 130, 640


def text_box(name: str, text: str = "", hint: str = "") -> QLineEdit:
    box = QLineEdit(text)
    box.setAccessibleName(name)
    box.setPlaceholderText(hint)
    box.setCursorPosition(0)
    return box


def number_box(name: str, text: str = "") -> QLineEdit:
    box = text_box(name, text)
    box.setProperty("role", "cell")
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    box.setFixedWidth(box.fontMetrics().horizontalAdvance("2D6+6") + 14)
    return box


def cell_box(name: str, field: str, text: str = "") -> QLineEdit:
    box = text_box(name, text) if field in _WIDE else number_box(name, text)
    box.setProperty("role", "cell")
    return box


def headed_grid(fields: Sequence[str]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(3)
    for place, field in enumerate(fields):
        heading = label(HEADINGS.get(field, field), "small")
        across = Qt.AlignmentFlag.AlignLeft if field in _WIDE else Qt.AlignmentFlag.AlignHCenter
        grid.addWidget(heading, 0, place, across | Qt.AlignmentFlag.AlignBottom)
        grid.setColumnStretch(place, _WIDE.get(field, 0))
    return grid


class Form(QDialog):
    # The erratum, or None to take it back.
    saved = Signal(object)

    def __init__(self, parent: QWidget, library: Library, title: str) -> None:
        super().__init__(parent)
        self.library = library
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.error = MessageLine("danger")
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.bar.hide()
        self.bar.setAccessibleName("Rebuilding the library")
        self.save_button = button("Save", self._save, role="primary")
        self.save_button.setDefault(True)
        self.cancel_button = button("Cancel", self.reject)

    def erratum(self, date: str) -> OwnErratum | None:
        """What has been typed, or an InputError."""
        raise NotImplementedError

    def lay_out(self, *parts: Part) -> None:
        hint = label("Yours beats any import. A battle in progress keeps its own rules.", "muted")
        foot = row(hint, None, self.bar, self.cancel_button, self.save_button)
        body = scrolling(column(*parts, None, spacing=8, margin=2))
        body.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        heading = label(self.windowTitle(), "title", wrap=True)
        self.setLayout(column(heading, body, self.error, foot, margin=12))
        room = self.screen().availableSize()
        width = min(letters(self, _WIDTH_IN_LETTERS), room.width() - 20)
        self.resize(width, min(_HEIGHT, room.height() - 60))

    def show_error(self, text: str) -> None:
        self.error.say(text)
        self.bar.hide()
        self.save_button.setEnabled(True)

    def _save(self) -> None:
        try:
            erratum = self.erratum(datetime.date.today().isoformat())
        except InputError as error:
            self.show_error(str(error))
            return
        self.error.say("")
        self.bar.show()
        self.save_button.setEnabled(False)
        self.saved.emit(erratum)
