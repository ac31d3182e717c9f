"""A clock for each player. One runs at a time, and it changes hands with the turn."""

from functools import partial
from math import ceil
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from app.battle.recorder import BattleRecorder
from app.widgets.basics import button, restyle
from app.widgets.chip_bar import Chip
from app.widgets.popup import pop_up
from models.base import InputError
from models.battle.actions import SetClockLimit

_SAVE_EVERY_SECONDS = 15
_LAST_MINUTES = 10
_LIMITS = (30, 45, 60, 75, 80, 90, 105, 120)


class Clocks(QObject):
    # A clock has just come down to its last minutes, or run out.
    warned = Signal(str)

    def __init__(self, recorder: BattleRecorder, parent: QObject) -> None:
        super().__init__(parent)
        self._recorder = recorder
        self._used = list(recorder.live.clocks)
        self._running: int | None = None
        self._since = self._saved = monotonic()
        self._active = recorder.battle.active
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._tick)
        tip = "Click to start or stop this player's clock. Right-click to correct or limit it."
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
        self._show()
        if self._running is not None and (changed or battle.over):
            self.run(None if battle.over else battle.active)

    def _press(self, side: int) -> None:
        self.run(None if self._running == side else side)

    def _offer_corrections(self, side: int, _place: object) -> None:
        limit = self._recorder.battle.clock_minutes
        # A correction is to the time on show, which runs down if there is a limit.
        sign = -1 if limit else 1
        changes = {f"{minutes:+} min": 60.0 * sign * minutes for minutes in (5, 1, -1, -5)}
        changes["Back to the start"] = float("-inf")
        limits = [
            self._recorder.chip(f"{n} minutes each" if n else "None", SetClockLimit(n), n == limit)
            for n in (0, *_LIMITS)
        ]
        choices = (Chip(text, partial(self._correct, side, by)) for text, by in changes.items())
        pop_up(self.faces[side], choices, {"Limit": limits})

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
        battle = self._recorder.battle
        limit = 60 * battle.clock_minutes
        for side, face in enumerate(self.faces):
            left = limit - int(self._used[side])
            tone = ""
            if limit and left <= 60 * _LAST_MINUTES:
                tone = "danger" if left <= 0 else "warning"
            if tone and tone != face.property("tone") and face.isVisible():
                what = "is out of time" if left <= 0 else f"has {ceil(left / 60)} minutes left"
                self.warned.emit(f"{battle.sides[side].name} {what}")
            restyle(face, tone=tone)
            face.setText("−" * (left < 0 < limit) + _reading(abs(left)) + "!" * bool(tone))
            face.setChecked(self._running == side)


def _reading(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    lead = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{lead}:{seconds:02}"
