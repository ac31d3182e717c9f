"""A clock for each player. One runs at a time, and it changes hands with the turn."""

from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer

from app.battle.recorder import BattleRecorder
from app.widgets.basics import button
from app.widgets.chip_bar import Chip
from app.widgets.popup import pop_up
from models.base import InputError

_SAVE_EVERY_SECONDS = 15


class Clocks(QObject):
    def __init__(self, recorder: BattleRecorder, parent: QObject) -> None:
        super().__init__(parent)
        self._recorder = recorder
        self._used = list(recorder.live.clocks)
        self._running: int | None = None
        self._since = self._saved = monotonic()
        self._active = recorder.battle.active
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._tick)
        tip = "Time used. Click to start or stop this player's clock; right-click to correct it."
        self.faces = [button("", partial(self._press, s), role="chip", tip=tip) for s in (0, 1)]
        for side, face in enumerate(self.faces):
            face.setAccessibleName(f"{recorder.battle.sides[side].name} clock")
            face.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            face.customContextMenuRequested.connect(partial(self._offer_corrections, side))
        self.run(None if recorder.battle.over else recorder.live.saved.running)

    def shut_down(self) -> None:
        """A running clock goes on when the battle is next opened."""
        self.run(self._running)
        self._timer.stop()

    def toggle(self) -> None:
        self.run(self._recorder.battle.active if self._running is None else None)

    def run(self, side: int | None) -> None:
        self._count()
        self._running = side
        if side is None:
            self._timer.stop()
        else:
            self._timer.start()
        self._save()
        self._show()

    def follow_the_turn(self) -> None:
        battle = self._recorder.battle
        changed, self._active = battle.active != self._active, battle.active
        if self._running is not None and (changed or battle.over):
            self.run(None if battle.over else battle.active)

    def _press(self, side: int) -> None:
        self.run(None if self._running == side else side)

    def _offer_corrections(self, side: int, _place: object) -> None:
        changes = {f"{minutes:+} min": 60.0 * minutes for minutes in (5, 1, -1, -5)}
        changes["Back to zero"] = float("-inf")
        choices = (Chip(text, partial(self._correct, side, by)) for text, by in changes.items())
        pop_up(self.faces[side], choices)

    def _correct(self, side: int, seconds: float) -> None:
        self._count()
        self._used[side] = max(0.0, self._used[side] + seconds)
        self.run(self._running)

    def _tick(self) -> None:
        self._count()
        if self._since - self._saved >= _SAVE_EVERY_SECONDS:
            self._save()
        self._show()

    def _count(self) -> None:
        now = monotonic()
        if self._running is not None:
            self._used[self._running] += now - self._since
        self._since = now

    def _save(self) -> None:
        self._saved = self._since
        used = self._used[0], self._used[1]
        try:
            live = self._recorder.live
            if (used, self._running) != (live.clocks, live.saved.running):
                live.save_clocks(used, self._running)
        except InputError as error:
            self._recorder.refused.emit(str(error))

    def _show(self) -> None:
        for side, face in enumerate(self.faces):
            minutes, seconds = divmod(int(self._used[side]), 60)
            lead = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
            face.setText(f"{lead}:{seconds:02}")
            face.setChecked(self._running == side)
