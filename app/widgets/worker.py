"""Work done off the window's thread."""

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

_Result = TypeVar("_Result")
# Each call into Qt lets a busy worker take the interpreter for this long. At Python's usual 5 ms,
# the hundreds of calls in one redraw would take seconds.
_SWITCH_SECONDS = 0.0002


@dataclass(frozen=True, eq=False)
class _Request:
    work: Callable[[], Any]
    on_result: Callable[[Any], object]
    on_error: Callable[[Exception], object] | None


class Worker(QObject):
    """Runs one function at a time. The latest request wins: earlier ones are never answered.

    Answers arrive on the thread that made the worker. `idle` is emitted after the answer to the
    latest request has been handled. No thread is left running between requests.
    """

    idle = Signal()
    _finished = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._wanted: _Request | None = None
        self._thread: threading.Thread | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """Whether an answer is still to come."""
        return self._wanted is not None

    def submit(
        self,
        work: Callable[[], _Result],
        on_result: Callable[[_Result], object],
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        """`work` must touch no widget. With no `on_error`, its error goes to `sys.excepthook`."""
        self._wanted = _Request(work, on_result, on_error)
        self._start()

    def cancel(self) -> None:
        """Drop the answer that is to come."""
        if self._wanted is not None:
            self._wanted = None
            self.idle.emit()

    def shut_down(self, timeout: float | None = None) -> None:
        """Cancel, and wait up to `timeout` seconds for the function that is running to return."""
        self.cancel()
        if self._thread is not None:
            self._thread.join(timeout)

    def _start(self) -> None:
        if self._thread is None and self._wanted is not None:
            # A daemon, so that closing the window never waits on a long calculation.
            self._thread = threading.Thread(target=self._run, args=(self._wanted,), daemon=True)
            self._thread.start()

    def _run(self, request: _Request) -> None:
        answer: Callable[[], object]
        try:
            answer = partial(request.on_result, request.work())
        except Exception as error:
            answer = partial(request.on_error or _raise, error)
        try:
            self._finished.emit(request, answer)
        except RuntimeError:
            # The widget that asked has been deleted, and this worker with it.
            return

    def _deliver(self, request: _Request, answer: Callable[[], object]) -> None:
        self._thread = None
        if request is not self._wanted:
            self._start()
            return
        self._wanted = None
        try:
            answer()
        finally:
            if not self.busy:
                self.idle.emit()


def _raise(error: Exception) -> None:
    raise error
