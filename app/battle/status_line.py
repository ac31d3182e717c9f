"""What the last step did, with its warnings, and undo beside it."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.basics import button, label, restyle, row, set_tip
from models.battle.step import Step

_GAP = 8


class StatusLine(QWidget):
    """Of what a step has to say, it shows as many whole sentences as fit."""

    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self._sentences: tuple[str, ...] = ()
        self.said = label(wrap=True)
        self.said.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.log = button("Log", role="flat", tip="Every step of the battle (L)")
        self._undo, self._redo = button("Undo", recorder.undo), button("Redo", recorder.redo)
        line = row(self.said, self.log, self._undo, self._redo)
        line.setStretch(0, 1)
        self.setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        recorder.stepped.connect(self._show_step)
        recorder.refused.connect(lambda reason: self._say("danger", f"Not done. {reason}"))
        if last := recorder.live.to_undo:
            self._show_step(last, "")

    def refresh(self) -> None:
        live = self._recorder.live
        for each, step, key in (
            (self._undo, live.to_undo, "Ctrl+Z"),
            (self._redo, live.to_redo, "Ctrl+Y"),
        ):
            each.setEnabled(step is not None)
            set_tip(each, f"{step.title} ({key})" if step else "")

    def warn(self, warning: str) -> None:
        self._say("warning", f"Warning: {warning}.")

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _show_step(self, step: Step, verb: str) -> None:
        told = (*step.title.split(" · "), *step.lines)
        if verb:
            self._say("", f"{verb}: {told[0]}", *step.title.split(" · ")[1:])
        else:
            warnings = [f"Warning: {warning}." for warning in step.warnings]
            self._say("warning" if warnings else "", *warnings, *told, *self._set_aside())

    def _set_aside(self) -> list[str]:
        """Mending a slip of a step or two needs no word."""
        saved = self._recorder.live.saved
        left = (
            len(b.steps) for b in saved.branches if (b.parent, b.fork) == (None, saved.cursor - 1)
        )
        count = max(left, default=0)
        return [f"The {count} steps that you undid are kept under Jump"] if count > 2 else []

    def _say(self, role: str, *sentences: str) -> None:
        self._sentences = sentences
        restyle(self.said, role=role)
        set_tip(self.said, "\n".join(sentences))
        self._fit()

    def _fit(self) -> None:
        buttons = sum(each.sizeHint().width() + _GAP for each in (self.log, self._undo, self._redo))
        width, metrics = self.width() - buttons, self.said.fontMetrics()
        text = ""
        for count in range(len(self._sentences), 0, -1):
            text = " · ".join(self._sentences[:count])
            if rest := len(self._sentences) - count:
                text += f" · {rest} more in the log"
            if metrics.horizontalAdvance(text) <= width:
                break
        self.said.setText(text)
        # A first sentence that is too long for one line gets more.
        too_long = self.isVisible() and metrics.horizontalAdvance(text) > width
        lines = metrics.boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text)
        self.said.setMinimumHeight(lines.height() + 1 if too_long else 0)
