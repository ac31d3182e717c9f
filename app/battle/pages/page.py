"""The frame of every page: a title, a way back, and a body that scrolls."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.basics import Part, button, column, label, row, scrolling
from models.battle.actions import Action


class Page(QFrame):
    closed = Signal()

    def __init__(self, recorder: BattleRecorder, title: str) -> None:
        super().__init__()
        self.recorder = recorder
        self.setProperty("role", "panel")
        self.title = label(title, "heading", wrap=True)
        back = button("Back", self.closed.emit, tip="Esc")
        self._heading = row(self.title, back)
        self._heading.setStretch(0, 1)
        self._lines = column(self._heading, margin=8)
        self.setLayout(self._lines)

    def fill(self, *parts: Part) -> None:
        self._lines.addWidget(scrolling(column(*parts, None)))

    def hold(self, *widgets: QWidget) -> None:
        """For a body that fills the page and does its own scrolling."""
        for widget in widgets:
            self._lines.addWidget(widget)

    def add_to_heading(self, widget: QWidget) -> None:
        self._heading.insertWidget(1, widget)

    def refresh(self) -> None:
        """Called when it opens, and after every change to the battle."""

    def confirm(self) -> None:
        """Enter was pressed."""

    def first_field(self) -> QWidget | None:
        return None

    def finish(self, action: Action) -> None:
        if self.recorder.act(action):
            self.closed.emit()
