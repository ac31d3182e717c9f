"""Small controls that several parts of the Attack view share."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSpinBox, QTabWidget

from app.widgets.basics import set_tip


class Spin(QSpinBox):
    def __init__(self, name: str, least: int, most: int, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        set_tip(self, name)
        self.setRange(least, most)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(lambda: on_change())

    def show_value(self, value: int, most: int | None = None) -> None:
        """Set it without calling back."""
        with QSignalBlocker(self):
            if most is not None:
                self.setMaximum(most)
            self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Tabs(QTabWidget):
    """Every title stays whole and in sight."""

    def __init__(self) -> None:
        super().__init__()
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
