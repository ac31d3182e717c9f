"""A copy of a battle in a file of its own, which is thrown away with it."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from app.services.battles.live_battle import LiveBattle
from db.player import BattleStore, PlayerFile
from engine.battle.log.replay import document_of
from models.base import InputError
from models.battle.actions import Action
from models.battle.battle import Battle
from models.battle.step import SavedBattle, Step


class _RepeatableBattle(LiveBattle):
    def __init__(self, store: BattleStore, battle_id: int) -> None:
        super().__init__(store, battle_id)
        # By the id of the step that each made. A log drops no step, so no id is used twice.
        self.actions: dict[int, Action] = {}

    def act(self, action: Action) -> Step:
        step = super().act(action)
        if step.changes:
            self.actions[id(step)] = action
        return step


class Sandbox:
    """`origin` says in words what it is a copy of."""

    def __init__(self, battle: Battle, origin: str) -> None:
        self.origin = origin
        # Makes its start afresh from the library. None for a copy, which keeps its battle's rules.
        self.begin_again: Callable[[], Battle] | None = None
        self._folder = TemporaryDirectory(prefix="tallyman-sandbox-", ignore_cleanup_errors=True)
        self.file = PlayerFile(Path(self._folder.name, "sandbox.sqlite"))
        store = BattleStore(self.file)
        saved = SavedBattle(uid=uuid4().hex, started="", start=document_of(battle))
        self.live = _RepeatableBattle(store, store.add(saved, battle))

    def dice(self, seed: int) -> random.Random:
        """The same seed rolls the same at the same point of the log, after an undo too."""
        return random.Random(f"{seed} {len(self.live.log)}")

    def play(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.live.act(action)

    def repeat(self, other: "Sandbox") -> list[int]:
        """Plays the other's steps here, but for any that cannot be done, and undoes as many.

        Returns the length of this log at each length of the other's.
        """
        saved, lengths = other.live.saved, [0]
        for step in saved.steps:
            with suppress(InputError):
                self.live.act(other.live.actions[id(step)])
            lengths.append(len(self.live.log))
        while len(self.live.log) > lengths[saved.cursor]:
            self.live.undo()
        self.live.save_clocks(saved.clocks, saved.running)
        return lengths

    def close(self) -> None:
        self.file.close()
        self._folder.cleanup()
