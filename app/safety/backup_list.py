"""Choosing a backup, by when it was made and what is in it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from app.services.safety import backups
from app.theme import app_icon
from app.widgets.basics import button, column, label, letters, restyle, row
from app.widgets.name_list import NameList
from app.widgets.worker import Worker
from db.player import Backup
from models.base import InputError

_NONE_YET = "There is no backup yet. Tallyman makes them by itself, once you have saved something."


class BackupList(QDialog):
    """When it is accepted, `chosen` is the backup to restore."""

    def __init__(
        self, found: Sequence[Backup], heading: str, text: str, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Tallyman")
        self.setWindowIcon(app_icon())
        self.chosen: Backup | None = None
        self._found, self._worker = found, Worker(self)
        self.list = NameList("Backups")
        self.list.addItems([backups.title(backup) for backup in found])
        self.list.currentRowChanged.connect(self._look_inside)
        self.contents = label(_NONE_YET, "muted", wrap=True)
        self.restore = button("Restore this backup", self._accept, role="primary")
        self.restore.setEnabled(False)
        self.restore.setDefault(True)
        self.cancel = button("Cancel", self.reject)
        self._buttons = row(None, self.restore, self.cancel)
        self.text = label(text, wrap=True)
        parts = (label(heading, "title"), self.text, self.list, self.contents, self._buttons)
        self.setLayout(column(*parts, spacing=10, margin=16))
        if found:
            self.contents.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
            # Or the rows are measured without the theme's padding.
            self.list.ensurePolished()
            self.list.setCurrentRow(0)
        else:
            self.list.hide()
            self.restore.hide()
        self.resize(letters(self, 78), 26 * self.fontMetrics().lineSpacing() if found else 200)

    def add_button(self, extra: QPushButton) -> None:
        self._buttons.insertWidget(0, extra)

    def done(self, result: int) -> None:
        self._worker.shut_down()
        super().done(result)

    def _accept(self) -> None:
        self.chosen = self._found[self.list.currentRow()]
        self.accept()

    def _look_inside(self, number: int) -> None:
        self.restore.setEnabled(False)
        self._worker.submit(partial(backups.contents, self._found[number]), self._show, self._fail)

    def _show(self, contents: str) -> None:
        self.contents.setText(contents)
        restyle(self.contents, role="")
        self.restore.setEnabled(True)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self.contents.setText(f"This one cannot be restored. {error}")
        restyle(self.contents, role="danger")
