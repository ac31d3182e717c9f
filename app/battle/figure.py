"""A big number with a step each way, which the player can also type over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from app.widgets.basics import button, column, label, row, set_tip


class _Numeral(QLineEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "figure")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setValidator(QRegularExpressionValidator(QRegularExpression(r'[0-9]{0,3}"?'), self))

    def fit(self) -> None:
        self.ensurePolished()
        digits = "0" * max(2, len(self.text()))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(digits) + 8)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selectAll()


class Figure(QWidget):
    def __init__(self, name: str, owner: str, on_set: Callable[[int | None], object]) -> None:
        """`on_set` gets None when the player empties it."""
        super().__init__()
        self._on_set = on_set
        self._value, self._suffix = 0, ""
        self.numeral = _Numeral()
        self.numeral.setAccessibleName(f"{owner} {name}")
        self.numeral.editingFinished.connect(self._typed)
        steps = []
        for text, by, verb in (("+", 1, "up"), ("−", -1, "down")):
            step = button(text, partial(self.step, by), role="chip")
            step.setCheckable(False)
            step.setProperty("tight", True)
            step.setAccessibleName(f"{owner} {name} {verb}")
            steps.append(step)
        caption = label(name, "caption")
        numbers = row(self.numeral, column(*steps, spacing=2), None, spacing=0)
        self.setLayout(column(caption, numbers, spacing=0))

    def show_value(self, value: int, suffix: str = "", tip: str = "") -> None:
        self._value, self._suffix = value, suffix
        if self.numeral.text() != f"{value}{suffix}":
            self.numeral.setText(f"{value}{suffix}")
            self.numeral.fit()
        set_tip(self.numeral, tip or "Click to type over it.")

    def step(self, by: int) -> None:
        self._on_set(max(0, self._value + by))

    def _typed(self) -> None:
        if self.numeral.isModified():
            self.numeral.setModified(False)
            digits = self.numeral.text().rstrip('"')
            self.numeral.setText(f"{self._value}{self._suffix}")
            self._on_set(int(digits) if digits else None)
        self.numeral.clearFocus()
