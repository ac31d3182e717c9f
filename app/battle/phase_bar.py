"""The round, the turn and the phase, and the way on."""

from functools import partial

from PySide6.QtWidgets import QFrame

from app.battle.recorder import BattleRecorder
from app.battle.tint import tint
from app.widgets.basics import button, label, relabel, row
from models.battle import actions as do
from models.battle.moment import LAST_MOMENT, PHASES, TURN, start_of_turn


class PhaseBar(QFrame):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self.setProperty("role", "panel")
        self.round = label(role="title")
        self.turn = label(role="heading", wrap=True)
        self._phases = [
            button(phase.capitalize(), partial(self._go_to_phase, index))
            for index, phase in enumerate(PHASES)
        ]
        for each in self._phases:
            each.setCheckable(True)
        self.jump = button("Jump…", tip="Go to any phase, with the gains on the way (J)")
        self._next_turn = button("Next turn", self.next_turn, tip="T")
        self._next = button("Next phase", self.next_phase, role="primary", tip="Space")
        where = row(self.round, self.turn, spacing=10)
        where.setStretchFactor(self.turn, 1)
        onward = row(self.jump, self._next_turn, self._next)
        whole = row(where, row(*self._phases, spacing=2), onward, spacing=18, margin=3)
        whole.setStretchFactor(where, 1)
        self.setLayout(whole)

    def refresh(self) -> None:
        battle = self._recorder.battle
        self.round.setText(" Before the battle" if battle.deploying else f" Round {battle.round}")
        playing = not (battle.over or battle.deploying)
        name = battle.sides[battle.active].name if playing else ""
        self.turn.setText("Battle over" if battle.over else name)
        tint(self.turn, self._recorder.colour(battle.active if playing else None))
        for phase, each in zip(PHASES, self._phases, strict=True):
            each.setChecked(playing and phase == battle.phase)
        onward = "End battle" if battle.moment == LAST_MOMENT else "Next phase"
        relabel(self._next, "Begin round 1" if battle.deploying else onward)
        self._next.setEnabled(not battle.over)
        self._next_turn.setEnabled(playing and battle.moment + TURN <= LAST_MOMENT)

    def next_phase(self) -> None:
        battle = self._recorder.battle
        if battle.deploying:
            self._recorder.act(do.BeginBattle())
        elif not battle.over:
            last = battle.moment == LAST_MOMENT
            self._recorder.act(do.EndBattle() if last else do.GoTo(battle.moment + 1))

    def next_turn(self) -> None:
        if self._next_turn.isEnabled():
            self._go_to_phase(TURN)

    def _go_to_phase(self, index: int) -> None:
        moment = self._recorder.battle.moment
        self._recorder.act(do.GoTo(start_of_turn(moment) + index))
