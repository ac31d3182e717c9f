"""Going straight to any phase, for a player who has entered nothing for a while."""

from functools import partial

from PySide6.QtWidgets import QApplication, QLayout, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.battle.tint import tint
from app.services.battles.log_text import branch_titles
from app.widgets.basics import button, label, row
from app.widgets.drop_down import DropDown
from app.widgets.flow_layout import flow
from models.battle import actions as do
from models.battle.moment import LAST_MOMENT, TURN, active_side, phase_of, round_of

_LETTERS_OF_A_TURN = 14


class JumpPage(Page):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__(recorder, "Jump to a phase")
        hint = "Going on pays the automatic gains of each phase on the way. None is paid twice."
        tip = "Undoes every step since, to change the first turn or the deployment. Redo returns."
        back = button(
            "Undo to before the battle", recorder.undo_to_deployment, role="link", tip=tip
        )
        turns = map(self._turn, range(0, LAST_MOMENT, TURN))
        self.fill(label(hint, "muted", wrap=True), *self._played_over(), *turns, row(back, None))
        back.setVisible(
            bool(recorder.live.saved.start.get("deploying")) and not recorder.battle.deploying
        )

    def _played_over(self) -> list[QLayout]:
        titles = branch_titles(self.recorder.live.saved)
        if not titles:
            return []
        lines = DropDown("Lines of play that were undone", 12)
        for branch, title in titles.items():
            lines.addItem(title, branch)

        def go_back() -> None:
            if self.recorder.take_up(lines.currentData()):
                self.closed.emit()

        tip = "What you have played since is kept here in its turn"
        made = row(label("Undone earlier"), lines, button("Go back to it", go_back, tip=tip))
        made.setStretchFactor(lines, 1)
        return [made]

    def _turn(self, start: int) -> QLayout:
        """With large text the phases go under the name."""
        battle = self.recorder.battle
        side = active_side(start, battle.first)
        turn = f"Round {round_of(start)}, {battle.sides[side].name}"
        name, phases = label(turn, wrap=True), QWidget()
        name.setFixedWidth(_LETTERS_OF_A_TURN * QApplication.font().pixelSize())
        tint(name, self.recorder.colour(side))
        buttons = []
        for moment in range(start, start + TURN):
            phase = phase_of(moment).capitalize()
            made = button(phase, partial(self.finish, do.GoTo(moment)), role="chip")
            made.setAccessibleName(f"{turn}: {phase}")
            made.setChecked(moment == battle.moment)
            buttons.append(made)
        phases.setLayout(row(*buttons, spacing=3))
        return flow(name, phases)
