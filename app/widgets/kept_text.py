"""A box of text that is saved as it is typed."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit

from models.base import InputError


class KeptText(QPlainTextEdit):
    """It never shows what is not saved: if `save` raises InputError, it goes back to `saved`."""

    def __init__(
        self,
        name: str,
        save: Callable[[str], object],
        saved: Callable[[], str],
        refused: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._save, self._saved, self._refused = save, saved, refused
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._typed)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(self.textCursor().MoveOperation.End)

    def _typed(self) -> None:
        try:
            self._save(self.toPlainText())
        except InputError as error:
            self.show_text(self._saved())
            self._refused(str(error))
