"""The sandbox as a battle to play in, with dice for a player who has both sides."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from app.battle.view import BattleView
from app.services.battles.taught_rules import taught_rules
from app.services.planning.session import PlanSession
from app.widgets.basics import button, column, label, row, set_tip
from db.library import Library
from db.player import PlayerFile
from models.base import InputError


class TablePage(QWidget):
    said = Signal(str, bool)
    advice_asked = Signal(int)

    def __init__(self, session: PlanSession, library: Library, file: PlayerFile) -> None:
        super().__init__()
        self._session, self._library, self._file = session, library, file
        self.view: BattleView | None = None
        self._lines = column()
        self.setLayout(self._lines)
        self.seed = QSpinBox(maximum=9999, value=session.seed)
        self.seed.setAccessibleName("Set of dice")
        set_tip(
            self.seed, "Each set always rolls the same, even after Undo. Change it for other luck."
        )
        self.seed.valueChanged.connect(self._set_seed)
        # These go in the bar above, since a battle needs the whole height of the page.
        self.roll = button(
            "Roll this attack", self._roll, tip="Rolls the attack on show and enters the result"
        )
        self.seeding = QWidget()
        self.seeding.setLayout(row(label("Dice set", "muted"), self.seed))

    def refresh(self) -> None:
        sandbox = self._session.sandbox
        if self.view and sandbox and self.view.recorder.live is sandbox.live:
            self.view.refresh()
        elif sandbox:
            self.drop()
            self.view = BattleView(sandbox.live, self._library, taught_rules(self._file))
            self.view.recorder.changed.connect(self._changed)
            self.view.centre.advice_asked.connect(self.advice_asked)
            self.view.centre.focus.working.setEnabled(False)
            self._lines.addWidget(self.view)

    def drop(self) -> None:
        """Call it before the sandbox is closed."""
        if view := self.view:
            self.view = None
            view.shut_down()
            view.hide()
            view.deleteLater()

    def _changed(self) -> None:
        self._session.sandbox_changed()

    def _set_seed(self, seed: int) -> None:
        self._session.seed = seed

    def _roll(self) -> None:
        if not (view := self.view):
            return
        if not (view.selection.target and (shown := view.centre.focus.odds.shown)):
            self.said.emit("Click an attacker, and then its target.", True)
            return
        try:
            self.said.emit(self._session.roll(shown), False)
        except InputError as error:
            self.said.emit(str(error), True)
        view.refresh()
