"""Finds words on screen that a player cannot read to their end."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollArea

from app.odds.histogram import Legend


def cut_texts(root, sound=None):
    """Each label or button that is too small for its text, or that its parents hide in part.

    What a scroll bar can bring into sight is not hidden. To look again and again, pass the same
    set as `sound`: a text that fitted in one place is not measured there again.
    """
    sound, faults = set() if sound is None else sound, []
    for widget in (*root.findChildren(QLabel), *root.findChildren(QAbstractButton)):
        if widget.isVisible() and (text := widget.text()):
            place = text, widget.geometry().getRect(), widget.parentWidget().size().toTuple()
            if place not in sound and (fault := _too_small(widget) or _hidden(widget, root)):
                faults.append(f"{text!r} {fault}")
            else:
                sound.add(place)
    return faults


def _too_small(widget):
    if isinstance(widget, Legend):
        # It shows whole or not at all.
        return ""
    if isinstance(widget, QAbstractButton):
        size = widget.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, widget.text())
        width, height = size.width(), size.height()
    elif widget.wordWrap():
        plain = widget.textFormat() == Qt.TextFormat.PlainText
        words = widget.text().replace("/", "/ ").split() if plain else [""]
        width = max(map(widget.fontMetrics().horizontalAdvance, words), default=0)
        height = widget.heightForWidth(widget.width())
    else:
        width, height = QLabel.sizeHint(widget).toTuple()
    small = width > widget.width() or height > widget.height()
    return f"needs {width}x{height}, and has {widget.width()}x{widget.height()}" * small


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
