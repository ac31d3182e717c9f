"""Every step of the battle so far."""

from PySide6.QtWidgets import QPlainTextEdit

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.services.battles.log_text import log_text


class LogPage(Page):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__(recorder, "Log, newest first")
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("Log")
        self.hold(self.text)

    def refresh(self) -> None:
        text = log_text(self.recorder.live.log, self.recorder.battle, newest_first=True)
        self.text.setPlainText(text or "Nothing has been entered yet.")
