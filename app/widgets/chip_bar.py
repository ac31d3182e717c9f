"""A wrapping row of small buttons that is cheap to show again after every action."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from app.widgets.basics import button, relabel, row, set_tip
from app.widgets.flow_layout import FlowLayout
from app.widgets.line_breaks import show_within


class Chip(NamedTuple):
    text: str
    on_click: Callable[[], object]
    on: bool = False
    tip: str = ""


class ChipBar(QWidget):
    """A chip is lit by its `on` alone, never by the click itself.

    Where the bar wraps, a chip that is wider than the bar breaks between its words.
    """

    def __init__(self, *, wrap: bool = True, tight: bool = False, role: str = "chip") -> None:
        super().__init__()
        self._wrap, self._tight, self._role = wrap, tight, role
        self._chips: list[Chip] = []
        self._buttons: list[QPushButton] = []
        self._layout = FlowLayout(spacing=3 if tight else 4) if wrap else row(spacing=3)
        self.setLayout(self._layout)

    def show_chips(self, chips: Iterable[Chip]) -> None:
        before, self._chips = self._chips, list(chips)
        for index, chip in enumerate(self._chips):
            if index == len(self._buttons):
                self._add_button(index)
            made = self._buttons[index]
            was = before[index] if index < len(before) else None
            if was is None or (was.text, was.tip) != (chip.text, chip.tip):
                relabel(made, chip.text)
                self._break_lines(made, chip.text)
                set_tip(made, chip.tip)
                # Left to Qt, the parent makes room a pass later, and one frame shows it clipped.
                self.updateGeometry()
            made.setChecked(chip.on)
            if was is None:
                made.show()
        for spare in self._buttons[len(self._chips) : len(before)]:
            spare.hide()

    def press(self, text: str) -> None:
        """Does what a click on the chip does, if it is there."""
        for chip in self._chips:
            if chip.text == text:
                chip.on_click()
                return

    def minimumSizeHint(self) -> QSize:
        least = super().minimumSizeHint()
        return QSize(0, least.height()) if self._wrap else least

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._break_all()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._break_all()

    def _break_all(self) -> None:
        for made, chip in zip(self._buttons, self._chips, strict=False):
            self._break_lines(made, chip.text)

    def _break_lines(self, made: QPushButton, text: str) -> None:
        if self._wrap and self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            show_within(made, text, self.width())

    def _add_button(self, index: int) -> None:
        made = button("", partial(self._clicked, index), role=self._role)
        made.setCheckable(True)
        made.setProperty("tight", self._tight)
        self._buttons.append(made)
        self._layout.addWidget(made)

    def _clicked(self, index: int) -> None:
        self._buttons[index].setChecked(self._chips[index].on)
        self._chips[index].on_click()
