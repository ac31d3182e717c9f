"""Breaking text between words where Qt does not: on buttons and drop-downs."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QPushButton

from app.widgets.basics import literal


def broken(text: str, width: int, metrics: QFontMetrics) -> str:
    """With a line break in the place of each space at which a line would outgrow `width`."""
    if metrics.horizontalAdvance(text) <= width:
        return text
    first, *words = text.split(" ")
    lines = [first]
    for word in words:
        if metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def show_within(widget: QLabel | QPushButton, text: str, width: int) -> None:
    """Shows `text` on as many lines as keep the widget, with its padding, within `width`."""
    room = width - _padding(widget)
    lines = broken(text, room, widget.fontMetrics())
    widget.setText(literal(lines) if isinstance(widget, QPushButton) else lines)


def one_line_hint(widget: QLabel | QPushButton, text: str) -> QSize:
    """The width that `text` would take unbroken, and the height of the lines on show."""
    width = _padding(widget) + widget.fontMetrics().horizontalAdvance(text)
    return QSize(width, _qt_hint(widget).height())


def _padding(widget: QLabel | QPushButton) -> int:
    outer = _qt_hint(widget).width()
    flags = Qt.TextFlag.TextShowMnemonic if isinstance(widget, QPushButton) else 0
    # A glyph may reach a pixel past its advance.
    return outer - widget.fontMetrics().size(flags, widget.text()).width() + 1


def _qt_hint(widget: QLabel | QPushButton) -> QSize:
    return QLabel.sizeHint(widget) if isinstance(widget, QLabel) else QPushButton.sizeHint(widget)
