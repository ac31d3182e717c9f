"""A drop-down list of named values."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from app.widgets.drop_down import DropDown

_T = TypeVar("_T")

_MOVES = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
)


class ChoiceBox(DropDown, Generic[_T]):
    """`on_choice` hears only what the player chooses, never what `offer` sets."""

    def __init__(self, name: str, on_choice: Callable[[_T], object], width: int = 10) -> None:
        super().__init__(name, width)
        self._values: list[_T] = []
        self._on_choice = on_choice
        self.activated.connect(self._chosen)

    @property
    def value(self) -> _T | None:
        return self._values[self.currentIndex()] if self._values else None

    def offer(
        self, choices: Iterable[tuple[str, _T]], current: _T | None = None
    ) -> "ChoiceBox[_T]":
        self.clear()
        self._values = []
        for text, value in choices:
            self._values.append(value)
            self.addItem(text)
        self.show_value(current)
        return self

    def show_value(self, value: _T | None) -> None:
        """If it is not on offer, the first stands."""
        self.setCurrentIndex(next((i for i, each in enumerate(self._values) if each == value), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Under a prompt such as "Add a unit…", Qt would act on the first entry that a key met."""
        if not self.currentText().endswith("…"):
            super().keyPressEvent(event)
        elif event.key() in _MOVES:
            self.showPopup()
        elif event.text().isalnum():
            self.showPopup()
            self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)

    def _chosen(self, index: int) -> None:
        self._on_choice(self._values[index])
