"""Factories for the plain controls. A `role` is one of those in `resources/theme.qss`."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

# In a row or column, None is a stretch.
Part = QWidget | QLayout | None
_Box = TypeVar("_Box", bound=QBoxLayout)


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


def set_tip(widget: QWidget, tip: str) -> None:
    """A tool tip that wraps and shows `tip` as it is, and the same for screen readers."""
    if tip == widget.accessibleDescription():
        return
    escaped = html.escape(tip, quote=False).replace("\n", "<br>")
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


class ElidedLabel(QLabel):
    """One line of plain text that ends in "…" rather than widen its layout. `text()` is whole."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._tip_is_text = False
        self.setText(text)

    def shown_text(self) -> str:
        text, width = self.text(), self.contentsRect().width()
        metrics = self.fontMetrics()
        if metrics.horizontalAdvance(text) <= width:
            return text
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self._offer_whole_text()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._offer_whole_text()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), int(self.alignment()), self.shown_text())

    def _offer_whole_text(self) -> None:
        if self._tip_is_text or not self.toolTip():
            self._tip_is_text = self.shown_text() != self.text()
            set_tip(self, self.text() if self._tip_is_text else "")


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
