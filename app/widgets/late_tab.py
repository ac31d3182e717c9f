"""A tab whose view is imported and built when it is first needed, so that the start is quick."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.widgets.basics import column

_View = TypeVar("_View", bound=QWidget)


class LateTab(QWidget, Generic[_View]):
    def __init__(self, build: Callable[[], _View]) -> None:
        super().__init__()
        self._build = build
        self.built: _View | None = None
        self._lines = column()
        self.setLayout(self._lines)

    @property
    def view(self) -> _View:
        if self.built is None:
            self.built = self._build()
            self._lines.addWidget(self.built)
        return self.built

    def showEvent(self, event: QShowEvent) -> None:
        self.view.show()
