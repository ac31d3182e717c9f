"""Keeping the keyboard's place in a panel whose controls are made anew."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


@contextmanager
def keeping_place(area: QScrollArea) -> Iterator[None]:
    """Afterwards Tab goes from top to bottom, and the focus is on the control of the same name.

    If that is gone, it is on the one that took its place.
    """
    before = _controls(area)
    focused = next((each for each in before if each.hasFocus()), None)
    if focused:
        # Qt would pass it down the panel as each control went, and scroll to follow it.
        focused.clearFocus()
    yield
    after = _controls(area)
    for one, following in pairwise([area, *after]):
        QWidget.setTabOrder(one, following)
    if focused and after:
        namesakes = (each for each in after if each.accessibleName() == focused.accessibleName())
        next(namesakes, after[min(before.index(focused), len(after) - 1)]).setFocus()


def _controls(area: QScrollArea) -> list[QWidget]:
    content = area.widget()
    return list(_within(content.layout() if content else None))


def _within(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        if (widget := item.widget()) is None:
            yield from _within(item.layout())
        # A new widget counts as hidden until Qt next shows its parent's children.
        elif widget.isHidden() and widget.testAttribute(
            Qt.WidgetAttribute.WA_WState_ExplicitShowHide
        ):
            continue
        elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isEnabled():
            yield widget
        else:
            yield from _within(widget.layout())
