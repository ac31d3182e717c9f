"""Between the widgets and the write path: it announces what was saved, or why it was not."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from app.battle.requests import Requests
from app.services.battles.live_battle import LiveBattle
from app.theme import colours, side_colours
from app.widgets.chip_bar import Chip
from db.library import Library
from engine.effects.in_force import InForce
from models.base import InputError
from models.battle.actions import Action
from models.battle.battle import Battle
from models.battle.step import Step


class BattleRecorder(QObject):
    changed = Signal()
    # A step, and "", "Undone", "Redone" or "Back at".
    stepped = Signal(object, str)
    refused = Signal(str)

    def __init__(self, live: LiveBattle, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.live, self.library = live, library
        self.requests = Requests(self)

    @property
    def battle(self) -> Battle:
        return self.live.battle

    @property
    def rules(self) -> InForce:
        return self.live.rules

    def act(self, action: Action) -> bool:
        return self._attempt(lambda: self.live.act(action), "")

    def chip(self, text: str, action: Action, on: bool = False, tip: str = "") -> Chip:
        return Chip(text, partial(self.act, action), on, tip)

    def undo(self) -> None:
        self._attempt(self.live.undo, "Undone")

    def undo_to_deployment(self) -> None:
        """What was played since can be redone, or taken up again as a branch."""

        def back() -> Step:
            step = self.live.undo()
            while self.live.to_undo and not self.battle.deploying:
                step = self.live.undo()
            return step

        self._attempt(back, "Undone")

    def redo(self) -> None:
        self._attempt(self.live.redo, "Redone")

    def take_up(self, branch: int) -> bool:
        return self._attempt(lambda: self.live.take_up(branch), "Back at")

    def colour(self, side: int | None) -> str:
        return colours().muted if side is None else side_colours(self.battle)[side]

    def _attempt(self, write: Callable[[], Step], verb: str) -> bool:
        try:
            step = write()
        except Exception as error:
            if isinstance(error, InputError):
                self.refused.emit(str(error))
            else:
                # Reported, not raised, so that the widget that asked can finish what it began.
                sys.excepthook(type(error), error, error.__traceback__)
            # Whatever the player typed or ticked goes back to what is on disk.
            self.changed.emit()
            return False
        self.stepped.emit(step, verb)
        self.changed.emit()
        return True
