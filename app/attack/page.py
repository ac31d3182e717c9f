"""A page of rich text beside the charts."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from app.theme import is_theme_change


class Page(QTextBrowser):
    """It calls for its HTML only when it is in sight, and again when the theme changes."""

    def __init__(self, name: str) -> None:
        self._write: Callable[[], str] = str
        self._stale = False
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setProperty("role", "page")

    def write(self, write: Callable[[], str]) -> None:
        self._write, self._stale = write, True
        if self.isVisible():
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if is_theme_change(event):
            self.write(self._write)

    def _refresh(self) -> None:
        if self._stale:
            self._stale = False
            scrolled = self.verticalScrollBar().value()
            self.setHtml(self._write())
            self.verticalScrollBar().setValue(scrolled)
