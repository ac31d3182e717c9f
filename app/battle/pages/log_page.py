"""Every step of the battle so far."""

from PySide6.QtWidgets import QPlainTextEdit

from app.battle.keeper import Keeper
from app.battle.pages.page import Page
from app.services.battles.log_text import log_text


class LogPage(Page):
    def __init__(self, keeper: Keeper) -> None:
        super().__init__(keeper, "Log, newest first")
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("Log")
        self.hold(self.text)

    def refresh(self) -> None:
        text = log_text(self.keeper.live.log, self.keeper.battle, newest_first=True)
        self.text.setPlainText(text or "Nothing has been entered yet.")
