"""A line above the tabs that stays until it is dealt with, and holds nothing up."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton

from app.widgets.basics import button, label, restyle, row


class Notice(QFrame):
    def __init__(self, *remedies: QPushButton) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A long path must not widen the window.
        self.text.setMinimumWidth(1)
        self._dismiss = button("Dismiss", self.hide, role="flat")
        line = row(self.text, *remedies, self._dismiss)
        line.setContentsMargins(10, 4, 6, 4)
        line.setStretch(0, 1)
        self.setLayout(line)
        self.hide()

    def say(self, text: str, role: str = "", *, lasting: bool = False) -> None:
        self.text.setText(text)
        restyle(self.text, role=role)
        restyle(self, tone="" if role in ("warning", "danger") else "quiet")
        self._dismiss.setVisible(not lasting)
        self.show()
