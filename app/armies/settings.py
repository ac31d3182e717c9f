"""An army's Force Disposition and points limit."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from app.services.armies.editing import Edit, EditedArmy
from app.services.armies.verdict import Verdict
from app.widgets.basics import label, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.flow_layout import flow
from engine.army.limits import points_limit

_LEAST_LIMIT, _MOST_LIMIT, _STEP = 1, 99_999, 50


class Settings(QWidget):
    def __init__(self, name: str, edit: Callable[[Edit], None]) -> None:
        super().__init__()
        self._edit = edit
        # The limit of its battle size.
        self._usual: int | None = None
        self._disposition: ChoiceBox[str] = ChoiceBox(
            f"{name} disposition", self._set_disposition, 16
        )
        self._limit = _LimitBox(minimum=_LEAST_LIMIT, maximum=_MOST_LIMIT, singleStep=_STEP)
        self._limit.setAccessibleName(f"{name} points limit")
        self._limit.setKeyboardTracking(False)
        self._limit.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._limit.valueChanged.connect(self._set_limit)
        self._disposition_line = _captioned("FORCE DISPOSITION", self._disposition)
        limit = _captioned("POINTS LIMIT", self._limit)
        self.setLayout(flow(self._disposition_line, limit, spacing=10))

    def show_army(self, draft: EditedArmy, verdict: Verdict, dispositions: Sequence[str]) -> None:
        """`dispositions` are the edition's. Those that its detachments give come first."""
        army = draft.army
        given = [name for each in draft.fielded.detachments for name in each.force_dispositions]
        others = [
            (name + " (not its detachments’)" * bool(given), name)
            for name in dispositions
            if name not in given
        ]
        own = ((name, name) for name in dict.fromkeys(given))
        self._disposition.offer([("Not chosen", ""), *own, *others], army.disposition)
        self._disposition_line.setVisible(bool(dispositions))
        self._usual = points_limit(replace(army, points_limit=None), verdict.size)
        with QSignalBlocker(self._limit):
            self._limit.setValue(verdict.limit or _LEAST_LIMIT)

    def _set_disposition(self, name: str) -> None:
        self._edit(lambda army: replace(army, disposition=name))

    def _set_limit(self, points: int) -> None:
        limit = None if points == self._usual else points
        self._edit(lambda army: replace(army, points_limit=limit))


def _captioned(caption: str, field: QWidget) -> QWidget:
    both = QWidget()
    both.setLayout(row(label(caption, "caption"), field, spacing=10))
    return both


class _LimitBox(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change it."""
        event.ignore()
