"""The progress bar that is shown while there is no main window."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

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
        worker, loop = Worker(self), QEventLoop(self)
        answers: list[_T] = []
        errors: list[Exception] = []

        def keep(results: list[Any], result: object) -> None:
            results.append(result)
            loop.quit()

        worker.submit(
            lambda: work(self._advanced.emit), partial(keep, answers), partial(keep, errors)
        )
        self.show()
        # On Windows `processEvents` would go on waiting after the answer came. It is still needed
        # here for a player who asks to quit meanwhile, since from then on no loop will run.
        while worker.busy:
            loop.exec()
            QApplication.processEvents()
        if errors:
            raise errors[0]
        return answers[0]

    def _show(self, done: int, steps: int, doing: str) -> None:
        self.bar.setRange(0, steps)
        self.bar.setValue(done)
        self.doing.setText(doing)
