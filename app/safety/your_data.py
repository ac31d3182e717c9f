"""Looking after the player's file from the window: backups, restoring, mending and moving."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from app.safety.bar import SafetyBar
from app.widgets.file_prompts import FilePrompts
from app.widgets.worker import Worker
from db.player import PlayerFile
from models.base import InputError

_FIRST_BACKUP_MS = 10_000
_BACKUP_MS = 600_000


class Job(NamedTuple):
    """Done with the window closed, so that no view holds or saves what it replaces."""

    title: str
    # Returns what to tell the player.
    run: Callable[[PlayerFile], str]


class YourData(QObject):
    """It tells how things went on `bar`."""

    def __init__(self, file: PlayerFile, bar: SafetyBar) -> None:
        super().__init__(bar)
        self._file, self._bar, self._prompts = file, bar, FilePrompts(bar)
        # When it is set, the window is to be opened again after it.
        self.job: Job | None = None
        self._backer, self._exporter = Worker(self), Worker(self)
        self._due = QTimer(self, interval=_FIRST_BACKUP_MS)
        self._due.timeout.connect(self.back_up)
        self._due.start()
        bar.mending_asked.connect(self._mend)

    def entries(self) -> dict[str, Callable[[], object]]:
        """For the menu."""
        return {
            "Restore a backup…": self._offer_backups,
            "Mend damaged items": self._mend,
            "Export everything…": self._export,
            "Import everything…": self._import,
        }

    def back_up(self) -> None:
        self._due.setInterval(_BACKUP_MS)
        if not self._file.trouble:
            self._backer.submit(self._back_up, lambda _: None, self._fail)

    def shut_down(self) -> None:
        self._bar.shut_down()
        self._due.stop()
        for worker in (self._backer, self._exporter):
            worker.shut_down()
        # A job makes its own, and one more could thin out the backup that was chosen.
        if self.job is None:
            with suppress(InputError):
                self._back_up()

    def _back_up(self) -> None:
        if not self._file.is_empty():
            self._file.back_up()

    def _mend(self) -> None:
        from app.services.safety.mending import mend

        self._reopen_after(Job("Looking for damage", mend))

    def _offer_backups(self) -> None:
        from app.safety.backup_list import BackupList
        from app.services.safety.backups import go_back

        text = (
            "Your battles, armies, plans, errata and notes go back to how they were then. "
            "What you have now is backed up first, so you can come back to it."
        )
        # So that none is thinned out while it is on offer.
        self._due.stop()
        dialog = BackupList(self._file.backups.all(), "Restore a backup", text, self._bar)

        def finish() -> None:
            self._due.start()
            dialog.deleteLater()
            if dialog.chosen:
                self._reopen_after(Job("Restoring the backup", partial(go_back, dialog.chosen)))

        dialog.finished.connect(finish, Qt.ConnectionType.QueuedConnection)
        dialog.open()

    def _export(self) -> None:
        from app.services.safety.moving import export_everything

        if path := self._prompts.to_save(f"tallyman {date.today()}", "zip"):
            self._bar.news.say(f"Exporting to {path}…", lasting=True)
            done = f"Exported to {path}. On the other laptop, choose Import everything."
            work = partial(export_everything, self._file, path)
            self._exporter.submit(work, lambda _: self._bar.news.say(done, "good"), self._fail)

    def _import(self) -> None:
        from app.services.safety.export_archive import check_archive
        from app.services.safety.moving import import_everything

        if path := self._prompts.to_open("Import everything", "Tallyman exports (*.zip)"):
            try:
                check_archive(path)
            except InputError as error:
                self._fail(error)
            else:
                self._reopen_after(Job("Importing", partial(import_everything, path=path)))

    def _reopen_after(self, job: Job) -> None:
        self.job = job
        QApplication.exit()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self._bar.report_fault(str(error))
