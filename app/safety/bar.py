"""Keeps the player's file backed up while the window is open, and says what is wrong with it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from app.safety.notice import Notice
from app.widgets.basics import button, column
from app.widgets.worker import Worker
from db.player import PlayerFile
from models.base import InputError

_FIRST_BACKUP_MS = 10_000
_BACKUP_MS = 600_000
_RETRY_MS = 3000
_MOST_NAMED = 3
_MENDING = (
    "Each damaged item comes back from the latest backup that has it, or is taken out if none "
    "does. A copy of your file as it is now is kept."
)
_EXPORTS = "Tallyman exports (*.zip)"


class Job(NamedTuple):
    """Done with the window closed, so that no view holds or saves what it replaces."""

    title: str
    # Returns what to tell the player.
    run: Callable[[PlayerFile], str]


class SafetyBar(QWidget):
    _trouble_changed = Signal()

    def __init__(self, file: PlayerFile) -> None:
        super().__init__()
        self._file = file
        # When it is set, the window is to be opened again after it.
        self.job: Job | None = None
        self.saving, self.news = Notice(), Notice()
        self.damage = Notice(button("Mend from a backup", self._mend, tip=_MENDING))
        self._damage_told: list[str] = []
        self.setLayout(column(self.saving, self.damage, self.news, spacing=2))
        self._trier, self._backer, self._exporter = Worker(self), Worker(self), Worker(self)
        self._retry = QTimer(self, interval=_RETRY_MS)
        self._retry.timeout.connect(self._try_saving)
        self._due = QTimer(self, interval=_FIRST_BACKUP_MS)
        self._due.timeout.connect(self.back_up)
        self._due.start()
        self._trouble_changed.connect(self._show_trouble)
        file.watchers.append(self._hear)
        self._try_saving()
        self._show_trouble()

    def entries(self) -> dict[str, Callable[[], object]]:
        """For the menu."""
        return {
            "Restore a backup…": self._offer_backups,
            "Mend damaged items": self._mend,
            "Export everything…": self._export,
            "Import everything…": self._import,
        }

    def report_fault(self, text: str) -> None:
        self.news.say(text, "danger")

    def back_up(self) -> None:
        self._due.setInterval(_BACKUP_MS)
        if not self._file.trouble:
            self._backer.submit(self._back_up, lambda _: None, self._fail)

    def shut_down(self) -> None:
        self._file.watchers.remove(self._hear)
        self._due.stop()
        self._retry.stop()
        for worker in (self._trier, self._backer, self._exporter):
            worker.shutdown()
        # A job makes its own, and one more could thin out the backup that was chosen.
        if self.job is None:
            with suppress(InputError):
                self._back_up()

    def _back_up(self) -> None:
        if not self._file.is_empty():
            self._file.back_up()

    def _try_saving(self) -> None:
        if not self._trier.busy:
            self._trier.submit(self._file.try_saving, lambda _: None, self._fail)

    def _hear(self) -> None:
        """On whichever thread wrote."""
        self._trouble_changed.emit()

    def _show_trouble(self) -> None:
        self._show_damage()
        if cause := self._file.trouble:
            text = (
                f"Tallyman cannot save: {cause} ({self._file.path.parent}). What you see is safe. "
                "New entries are refused until that is put right; then saving resumes by itself."
            )
            self.saving.say(text, "danger", lasting=True)
            self._retry.start()
        elif self._retry.isActive():
            self._retry.stop()
            self.saving.say("Saving works again. Enter once more whatever was refused.", "good")

    def _show_damage(self) -> None:
        titles = list(self._file.damage.values())
        if not titles:
            self.damage.hide()
        elif titles != self._damage_told:
            more = [f"and {len(titles) - _MOST_NAMED} more"] * (len(titles) > _MOST_NAMED)
            named = "; ".join([*titles[:_MOST_NAMED], *more])
            self.damage.say(f"Damaged, and left out: {named}. You can use all the rest.", "warning")
        self._damage_told = titles

    def _mend(self) -> None:
        from app.services.safety.mending import mend

        self._reopen_after(Job("Mending", mend))

    def _offer_backups(self) -> None:
        from app.safety.backup_list import BackupList
        from app.services.safety.backups import go_back

        text = (
            "Your battles, armies, plans, errata and notes go back to how they were then. "
            "What you have now is backed up first, so you can come back to it."
        )
        # So that none is thinned out while it is on offer.
        self._due.stop()
        dialog = BackupList(self._file.backups.all(), "Restore a backup", text, self)

        def finish() -> None:
            self._due.start()
            dialog.deleteLater()
            if dialog.chosen:
                self._reopen_after(Job("Restoring the backup", partial(go_back, dialog.chosen)))

        dialog.finished.connect(finish, Qt.ConnectionType.QueuedConnection)
        dialog.open()

    def _export(self) -> None:
        from app.services.safety.moving import export_everything

        offered = str(Path.home() / f"tallyman-{date.today()}.zip")
        if name := QFileDialog.getSaveFileName(self, "Export everything", offered, _EXPORTS)[0]:
            self.news.say(f"Exporting to {name}…", lasting=True)
            done = f"Exported to {name}. On the other laptop, choose Import everything."
            work = partial(export_everything, self._file, Path(name))
            self._exporter.submit(work, lambda _: self.news.say(done, "good"), self._fail)

    def _import(self) -> None:
        from app.services.safety.export_archive import check_archive
        from app.services.safety.moving import import_everything

        home = str(Path.home())
        if name := QFileDialog.getOpenFileName(self, "Import everything", home, _EXPORTS)[0]:
            try:
                check_archive(Path(name))
            except InputError as error:
                self._fail(error)
            else:
                self._reopen_after(Job("Importing", partial(import_everything, path=Path(name))))

    def _reopen_after(self, job: Job) -> None:
        self.job = job
        QApplication.exit()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self.report_fault(str(error))
