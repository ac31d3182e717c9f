"""The player's own reminders."""

from PySide6.QtWidgets import QLineEdit, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.widgets.basics import button, label, row
from app.widgets.chip_bar import ChipBar
from app.widgets.drop_down import DropDown
from models.battle import actions as do
from models.battle.battle import Note
from models.battle.moment import PHASES

_LONGEST_NOTE = 300


class NotePage(Page):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__(recorder, "Pin a note to a phase")
        battle = recorder.battle
        self._text = QLineEdit(maxLength=_LONGEST_NOTE, placeholderText="What to remember")
        self._text.setAccessibleName("Note")
        self._phase, self._turn = DropDown("Phase", 12), DropDown("Turn", 12)
        self._phase.addItems([f"{phase.capitalize()} phase" for phase in PHASES])
        self._phase.setCurrentIndex(PHASES.index(battle.phase))
        self._turn.addItems([*(f"Turn of {side.name}" for side in battle.sides), "Either turn"])
        self._turn.setCurrentIndex(battle.active)
        self._pinned = ChipBar()
        pin = button("Pin", self.confirm, role="primary")
        hint = label("It comes up under Now in that phase, in every round.", "muted", wrap=True)
        when = row(self._phase, self._turn, pin)
        when.setStretchFactor(self._turn, 1)
        self.fill(hint, self._text, when, self._pinned)

    def first_field(self) -> QWidget:
        return self._text

    def refresh(self) -> None:
        self._pinned.show_chips(
            self.recorder.chip(f"Unpin: {note.text}", do.PinNote(note, pinned=False))
            for note in self.recorder.battle.notes
        )

    def confirm(self) -> None:
        side = (0, 1, None)[self._turn.currentIndex()]
        phase = PHASES[self._phase.currentIndex()]
        self.finish(do.PinNote(Note(text=self._text.text().strip(), phase=phase, side=side)))
