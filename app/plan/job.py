"""A calculation off the window's thread that reports its progress and can be stopped."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from app.widgets.worker import Worker
from engine.plan.planner import Progress
from models.base import InputError

T = TypeVar("T")
_PAINTING_SECONDS = 0.08


class _StoppedError(Exception):
    pass


class Job(QObject):
    # In percent.
    progressed = Signal(int)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._stop = Event()

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def start(
        self,
        work: Callable[[Progress], T],
        on_result: Callable[[T], object],
        *,
        later: bool = False,
    ) -> None:
        """Work that can come `later` lets the window paint first, as threads take turns."""
        self._stop.set()
        stop = self._stop = Event()
        reported = -1

        def progress(done: int, total: int) -> None:
            nonlocal reported
            if stop.is_set():
                raise _StoppedError
            if total and (share := 100 * done // total) >= reported + 4:
                reported = share
                self.progressed.emit(share)

        def run() -> T:
            if later and stop.wait(_PAINTING_SECONDS):
                raise _StoppedError
            return work(progress)

        self._worker.submit(run, on_result, self._report)

    def cancel(self) -> None:
        self._stop.set()
        self._worker.cancel()

    def shut_down(self) -> None:
        self._stop.set()
        self._worker.shut_down(timeout=2)

    def _report(self, error: Exception) -> None:
        self.failed.emit(f"No odds: {error}")
        if not isinstance(error, InputError):
            raise error
