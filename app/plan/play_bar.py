"""Playing the selected step in the sandbox, with a result that is typed or rolled."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.plan.controller import PlanController
from app.widgets.basics import button, row


class PlayBar(QWidget):
    # The step's place, and the wounds lost or None to roll.
    played = Signal(int, object)

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller = controller
        self.field = QLineEdit(placeholderText="Wounds lost", maxLength=3)
        self.field.setAccessibleName("Wounds lost to this step")
        self.field.returnPressed.connect(self._enter)
        tip = "Plays this step in a sandbox, with its spending. The real battle stays as it is"
        enter = button("Try it", self._enter, tip=tip)
        self.setLayout(row(self.field, enter, button("Roll it", self._roll, tip=tip)))

    def _enter(self) -> None:
        text = self.field.text().strip()
        if not text.isdecimal():
            self._controller.said.emit(
                "Type the wounds that the target lost, such as 0 or 6.", True
            )
        elif self._controller.place is not None:
            self.field.clear()
            self.played.emit(self._controller.place, int(text))

    def _roll(self) -> None:
        if self._controller.place is not None:
            self.played.emit(self._controller.place, None)
