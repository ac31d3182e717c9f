"""A copy of a battle in a file of its own, which is thrown away with it."""

import random
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from app.services.battles.live_battle import LiveBattle
from db.player import BattleStore, PlayerFile
from engine.battle.log.replay import document_of
from models.battle.actions import Action
from models.battle.battle import Battle
from models.battle.step import SavedBattle


class Sandbox:
    """`origin` says in words what it is a copy of."""

    def __init__(self, battle: Battle, origin: str) -> None:
        self.origin = origin
        self._folder = TemporaryDirectory(prefix="tallyman-sandbox-", ignore_cleanup_errors=True)
        self.file = PlayerFile(Path(self._folder.name, "sandbox.sqlite"))
        store = BattleStore(self.file)
        saved = SavedBattle(uid=uuid4().hex, started="", start=document_of(battle))
        self.live = LiveBattle(store, store.add(saved, battle))

    def dice(self, seed: int) -> random.Random:
        """The same seed rolls the same at the same point of the log, after an undo too."""
        return random.Random(f"{seed} {len(self.live.log)}")

    def play(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.live.act(action)

    def close(self) -> None:
        self.file.close()
        self._folder.cleanup()
