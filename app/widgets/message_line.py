"""A line that says how something went."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from app.widgets.basics import restyle, say


class MessageLine(QLabel):
    """Plain text that wraps, and takes no room while there is nothing to say."""

    def __init__(self, usual_role: str = "") -> None:
        super().__init__()
        self._usual_role = usual_role
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", usual_role)
        self.hide()

    def say(self, text: str, role: str | None = None) -> None:
        restyle(self, role=self._usual_role if role is None else role)
        say(self, text)
