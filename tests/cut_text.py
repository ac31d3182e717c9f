"""Finds words on screen that a player cannot read to their end."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
)

from app.odds.histogram import Legend
from app.widgets.menu_chip import MenuChip


def cut_texts(root, sound=None):
    """Each label, button or drop-down that is too small for its text, or is hidden in part.

    What a scroll bar can bring into sight is not hidden. To look again and again, pass the same
    set as `sound`: a text that fitted in one place is not measured there again.
    """
    sound, faults = set() if sound is None else sound, []
    kinds = QLabel, QAbstractButton, QComboBox
    for widget in (each for kind in kinds for each in root.findChildren(kind)):
        if widget.isVisible() and (text := _shown(widget)):
            place = text, widget.geometry().getRect(), widget.parentWidget().size().toTuple()
            if place not in sound and (fault := _too_small(widget) or _hidden(widget, root)):
                faults.append(f"{text!r} {fault}")
            else:
                sound.add(place)
    return faults


def _shown(widget):
    return _as_painted(widget).currentText if isinstance(widget, QComboBox) else widget.text()


def _as_painted(box):
    option = QStyleOptionComboBox()
    box.initStyleOption(option)
    return option


def _too_small(widget):
    if isinstance(widget, Legend):
        # It shows whole or not at all.
        return ""
    if isinstance(widget, MenuChip) and "…" in widget.text():
        return f"is short for {widget.accessibleName()!r}"
    room = widget.size()
    if isinstance(widget, QComboBox):
        option = _as_painted(widget)
        field = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = widget.style().subControlRect(*field, widget).size()
        width, height = widget.fontMetrics().size(0, option.currentText).toTuple()
    elif isinstance(widget, QAbstractButton):
        size = widget.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, widget.text())
        width, height = size.width(), size.height()
    elif widget.wordWrap():
        plain = widget.textFormat() == Qt.TextFormat.PlainText
        words = widget.text().replace("/", "/ ").split() if plain else [""]
        width = max(map(widget.fontMetrics().horizontalAdvance, words), default=0)
        height = widget.heightForWidth(widget.width())
    else:
        width, height = QLabel.sizeHint(widget).toTuple()
    small = width > room.width() or height > room.height()
    return f"needs {width}x{height}, and has {room.width()}x{room.height()}" if small else ""


def _hidden(widget, root):
    scrolls, parent = False, widget
    while parent is not root:
        parent = parent.parentWidget()
        scrolls = scrolls or isinstance(parent.parentWidget(), QScrollArea)
        place = widget.rect().translated(widget.mapTo(parent, widget.rect().topLeft()))
        if place.left() < 0 or place.right() >= parent.width():
            return f"sticks out of the side of a {type(parent).__name__}"
        if not scrolls and (place.top() < 0 or place.bottom() >= parent.height()):
            return f"sticks out of the foot of a {type(parent).__name__}"
    return ""
