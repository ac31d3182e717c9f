"""The field that opens over a cell of the grid, for the distance between its two units."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget


class DistanceField(QLineEdit):
    def __init__(self, grid: QWidget) -> None:
        super().__init__(grid, maxLength=6, placeholderText="inches")
        self.setAccessibleName("Distance in inches")
        self._grid = grid
        self.hide()

    def event(self, event: QEvent) -> bool:
        """Esc closes it, and is not to reach the view's own shortcut."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self._grid.setFocus()
                self.hide()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # Left to Qt, Enter would go on to the grid and plan the cell.
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.hide()
