"""Factories for the plain controls. A `role` is one of those in `resources/theme.qss`."""

import html
import re
import sys
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

# In a row or column, None is a stretch.
Part = QWidget | QLayout | None
_Box = TypeVar("_Box", bound=QBoxLayout)
_SHORTCUT = r"(?:(?:Ctrl|Alt|Shift)\+)+\w+"
_SHORTCUT_OF_A_TIP = re.compile(rf"^{_SHORTCUT}$|\({_SHORTCUT}\)$")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text, so that a unit called "<b>" stays one."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def say(shown: QLabel, text: str) -> None:
    """A label that has nothing to say takes no room."""
    shown.setText(text)
    shown.setVisible(bool(text))


def literal(text: str) -> str:
    """For a button or a menu, where Qt would take "&" to mark a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, on_click: Callable[[], object] | None = None, *, role: str = "", tip: str = ""
) -> QPushButton:
    """`on_click` is called with no arguments. The role "chip" makes the button checkable."""
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAccessibleName(text)
    made.setCheckable(role == "chip")
    made.setAutoDefault(False)
    # A click leaves the focus where it was, or Space would press this button again.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_tip(made, tip)
    if on_click is not None:
        made.clicked.connect(lambda: on_click())
    return made


def relabel(made: QPushButton, text: str) -> None:
    """New words on a button, for the eye and for screen readers."""
    made.setText(literal(text))
    made.setAccessibleName(text)


def native_keys(text: str) -> str:
    """On macOS, Qt gives Ctrl's shortcuts to ⌘, and Alt's to ⌥."""
    if sys.platform != "darwin":
        return text
    return text.replace("Ctrl+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧")


def set_tip(widget: QWidget, tip: str) -> None:
    """A tool tip that wraps and shows `tip` as it is, and the same for screen readers.

    A shortcut is the whole tip, or ends it in brackets. It is named as this system names it.
    """
    if tip == widget.accessibleDescription():
        return
    shown = _SHORTCUT_OF_A_TIP.sub(lambda found: native_keys(found[0]), tip)
    escaped = html.escape(shown, quote=False).replace("\n", "<br>")
    widget.setToolTip(f"<qt>{escaped}</qt>" if tip else "")
    widget.setAccessibleDescription(tip)


def restyle(widget: QWidget, **properties: object) -> None:
    """Change `role`, `tone`, `selected` or `invalid`. Qt does not notice such a change itself."""
    if all(widget.property(name) == value for name, value in properties.items()):
        return
    for name, value in properties.items():
        widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    widget.update()


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def panel(layout: QLayout, role: str = "panel") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    """An area that scrolls up and down only, and takes the colour of what lies behind it."""
    content = QWidget()
    content.setLayout(layout)
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def letters(widget: QWidget, count: int) -> int:
    """The width of so many letters, for a size that follows the text's."""
    return widget.fontMetrics().horizontalAdvance("x") * count


def clear_layout(layout: QLayout) -> None:
    """Empty `layout`. It is safe in a slot of one of the widgets that it removes."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear_layout(inner)
            inner.deleteLater()


class LineLabel(QLabel):
    """Plain text that takes one line where there is room, and else more. Qt's own wraps early."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", role)
        self.setText(text)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.text()) + 2
        return QSize(width, self.heightForWidth(width))


def _filled(box: _Box, parts: tuple[Part, ...], spacing: int, margin: int) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
