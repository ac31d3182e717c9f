"""The lines above the tabs: that the file cannot be saved, what is damaged, and other news."""

from time import monotonic

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from app.safety.notice import Notice
from app.widgets.basics import button, column
from app.widgets.worker import Worker
from db.player import PlayerFile

_RETRY_MS = 3000
_IDLE_MS = 500
_MOST_NAMED = 3
_MENDING = (
    "Each damaged item comes back from the latest backup that has it, or is taken out if none "
    "does. A copy of your file as it is now is kept."
)


class SafetyBar(QWidget):
    mending_asked = Signal()
    _file_changed = Signal()

    def __init__(self, file: PlayerFile) -> None:
        super().__init__()
        self._file = file
        self.saving, self.news = Notice(), Notice()
        self.damage = Notice(button("Mend from a backup", self.mending_asked.emit, tip=_MENDING))
        self._damage_told: list[str] = []
        self.setLayout(column(self.saving, self.damage, self.news, spacing=2))
        self._trier = Worker(self)
        self._retry = QTimer(self, interval=_RETRY_MS)
        self._retry.timeout.connect(self._try_saving)
        self._idle = QTimer(self, interval=_IDLE_MS)
        self._idle.timeout.connect(self._checkpoint)
        self._idle.start()
        self._file_changed.connect(self._show)
        file.watchers.append(self._hear)
        self._try_saving()
        self._show()

    def report_fault(self, text: str) -> None:
        self.news.say(text, "danger")

    def shut_down(self) -> None:
        self._file.watchers.remove(self._hear)
        self._retry.stop()
        self._idle.stop()
        self._trier.shut_down()

    def _try_saving(self) -> None:
        if not self._trier.busy:
            self._trier.submit(self._file.try_saving, lambda _: None)

    def _checkpoint(self) -> None:
        written = self._file.written
        if written and monotonic() - written > _IDLE_MS / 1000 and not self._trier.busy:
            self._trier.submit(self._file.checkpoint, lambda _: None)

    def _hear(self) -> None:
        """On whichever thread used the file."""
        self._file_changed.emit()

    def _show(self) -> None:
        self._show_trouble()
        self._show_damage()

    def _show_trouble(self) -> None:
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
            named = "; ".join(titles[:_MOST_NAMED])
            if len(titles) > _MOST_NAMED:
                named += f"; and {len(titles) - _MOST_NAMED} more"
            self.damage.say(f"Damaged, and left out: {named}. You can use all the rest.", "warning")
        self._damage_told = titles
