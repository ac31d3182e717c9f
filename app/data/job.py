"""One change to the library at a time, off the window's thread, with its progress."""

import threading
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from app.services.data.download import CancelledError
from app.services.library import open_library
from app.widgets.basics import button, column, row
from app.widgets.message_line import MessageLine
from app.widgets.worker import Worker
from db.library import Library
from db.library.progress import Progress
from models.base import InputError

# It reports its progress, and returns what to tell the player.
Work = Callable[[Progress], str]


class Job(QWidget):
    # The library as the work has left it, newly opened.
    finished = Signal(object)
    failed = Signal(object)
    busy_changed = Signal(bool)
    _advanced = Signal(int, int, str)

    def __init__(self) -> None:
        super().__init__()
        self._worker = Worker(self)
        self._stop = threading.Event()
        self._lock = threading.Lock()
        self._can_stop = False
        self.bar = QProgressBar(textVisible=False)
        self.bar.hide()
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self._cancel)
        self.cancel_button.hide()
        self.message = MessageLine()
        # A long path must not widen the panel.
        self.message.setMinimumWidth(1)
        self.setLayout(column(row(self.bar, self.cancel_button), self.message))
        self._advanced.connect(self._show_progress)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def run(self, work: Work) -> None:
        self._start(lambda: work(self._advanced.emit))

    def run_after_download(
        self,
        fetch: Callable[[Progress, Callable[[], bool]], object],
        work: Work,
        tidy: Callable[[], object],
    ) -> None:
        """The player can cancel `fetch`; once it is through, `work` runs to its end."""
        stop = self._stop = threading.Event()
        self._can_stop = True

        def report(done: int, steps: int, doing: str) -> None:
            if not stop.is_set():
                self._advanced.emit(done, steps, doing)

        def both() -> str:
            try:
                fetch(report, stop.is_set)
                with self._lock:
                    if stop.is_set():
                        raise CancelledError
                    self._can_stop = False
                return work(report)
            finally:
                tidy()

        self._start(both)

    def say(self, text: str, role: str = "muted") -> None:
        self.message.say(text, role)

    def shut_down(self) -> None:
        """An import is all or nothing, so it is safe to leave in the middle."""
        self._stop.set()
        self._worker.cancel()

    def _start(self, work: Callable[[], str]) -> None:
        def whole() -> tuple[str, Library]:
            return work(), open_library(self._advanced.emit, warn=False)

        self._worker.submit(whole, self._done, self._failed)
        self._show_progress(0, 0, "Starting")
        self.busy_changed.emit(True)

    def _show_progress(self, done: int, steps: int, doing: str) -> None:
        if self.busy:
            self.bar.setRange(0, steps)
            self.bar.setValue(done)
            self.bar.show()
            self.cancel_button.setVisible(self._can_stop)
            self.say(f"{doing}…")

    def _cancel(self) -> None:
        with self._lock:
            if not self._can_stop:
                return
            self._stop.set()
        # A silent server holds its thread until the time-out; the window need not wait with it.
        self._worker.cancel()
        self._worker = Worker(self)
        self._end("Cancelled. Nothing was changed.", "muted")

    def _done(self, result: tuple[str, Library]) -> None:
        self._end(result[0], "good")
        self.finished.emit(result[1])

    def _failed(self, error: Exception) -> None:
        self._end(f"{error}\nThe library is as it was.", "danger")
        self.failed.emit(error)
        if not isinstance(error, InputError):
            raise error

    def _end(self, text: str, role: str) -> None:
        self._can_stop = False
        self.bar.hide()
        self.cancel_button.hide()
        self.say(text, role)
        self.busy_changed.emit(False)
