"""A menu that opens at the pointer and holds nothing up."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from app.widgets.basics import literal
from app.widgets.chip_bar import Chip


def pop_up(
    parent: QWidget, choices: Iterable[Chip], submenus: Mapping[str, Iterable[Chip]] | None = None
) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for title, inner in (submenus or {}).items():
        _fill(menu.addMenu(literal(title)), inner)
    _fill(menu, choices)
    # From the keyboard, the pointer may be anywhere.
    focus = QApplication.focusWidget()
    by_key = focus is not None and parent.isAncestorOf(focus) and not parent.underMouse()
    menu.popup(focus.mapToGlobal(focus.rect().bottomLeft()) if focus and by_key else QCursor.pos())


def _fill(menu: QMenu, choices: Iterable[Chip]) -> None:
    for choice in choices:
        action = menu.addAction(literal(choice.text))
        action.setCheckable(choice.on)
        action.setChecked(choice.on)
        action.triggered.connect(partial(_choose, choice))


def _choose(choice: Chip, _checked: bool = False) -> None:
    choice.on_click()
