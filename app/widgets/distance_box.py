"""A box for a distance in inches, which may be left empty."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from app.widgets.basics import letters, set_tip


class DistanceBox(QLineEdit):
    def __init__(self, on_set: Callable[[float | None], object], name: str = "Distance") -> None:
        super().__init__()
        self.inches: float | None = None
        self._on_set = on_set
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pattern = QRegularExpression(r'([0-9]{1,3}([.,][0-9]?)?"?)?')
        self.setValidator(QRegularExpressionValidator(pattern, self))
        set_tip(self, "Inches between the two units. Range, half range and auras follow from it.")
        self.editingFinished.connect(self._typed)
        self._fit()

    def show_inches(self, inches: float | None) -> None:
        self.inches = inches
        self.setText("" if inches is None else f'{inches:.3g}"')

    def show_when_empty(self, text: str) -> None:
        if text != self.placeholderText():
            self.setPlaceholderText(text)
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selectAll()

    def _fit(self) -> None:
        self.setFixedWidth(letters(self, len(self.placeholderText()) + 4))

    def _typed(self) -> None:
        if self.isModified():
            digits = self.text().rstrip('"').replace(",", ".")
            self.show_inches(float(digits) if digits else None)
            self._on_set(self.inches)
        self.clearFocus()
