"""The progress bar that is shown while there is no main window."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Signal
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from app.theme import app_icon
from app.widgets.basics import column, label
from app.widgets.worker import Worker
from db.library.progress import Progress

_T = TypeVar("_T")


class Waiting(QWidget):
    _advanced = Signal(int, int, str)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setWindowTitle("Tallyman")
        self.setWindowIcon(app_icon())
        self.bar, self.doing = QProgressBar(textVisible=False, maximum=0), label(role="muted")
        self.bar.setAccessibleName(title)
        self.bar.setMinimumWidth(380)
        self.setLayout(column(label(title, "title"), self.bar, self.doing, margin=20))
        self._advanced.connect(self._show)

    def run(self, work: Callable[[Progress], _T]) -> _T:
        """Returns when it is done, with the window's events flowing meanwhile."""
        worker = Worker(self)
        answers: list[_T] = []
        errors: list[Exception] = []
        worker.submit(lambda: work(self._advanced.emit), answers.append, errors.append)
        self.show()
        while worker.busy:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        if errors:
            raise errors[0]
        return answers[0]

    def _show(self, done: int, steps: int, doing: str) -> None:
        self.bar.setRange(0, steps)
        self.bar.setValue(done)
        self.doing.setText(doing)
