"""What the last step did, with its warnings, and undo beside it."""

from PySide6.QtWidgets import QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.basics import ElidedLabel, button, restyle, row, set_tip
from models.battle.step import Step


class StatusLine(QWidget):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self.said = ElidedLabel()
        self.warning = ElidedLabel(role="warning")
        self.log = button("Log", role="flat", tip="Every step of the battle (L)")
        self._undo, self._redo = button("Undo", recorder.undo), button("Redo", recorder.redo)
        self.setLayout(row(self.warning, self.said, None, self.log, self._undo, self._redo))
        recorder.stepped.connect(self._show_step)
        recorder.refused.connect(self._show_refusal)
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

    def _show_refusal(self, reason: str) -> None:
        self.said.setText("")
        self.warning.setText(f"Not done. {reason}")
        restyle(self.warning, role="danger")

    def _show_step(self, step: Step, verb: str) -> None:
        self.said.setText(
            f"{verb}: {step.title}" if verb else " · ".join((step.title, *step.lines))
        )
        warnings = () if verb else step.warnings
        self.warning.setText(f"Warning: {'; '.join(warnings)}." if warnings else "")
        restyle(self.warning, role="warning")
