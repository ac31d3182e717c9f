"""The one write path: an action is reduced, then saved, and only then does the battle change."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Self
from uuid import uuid4

from db.player import BattleStore, ChangedElsewhereError
from engine.battle.log.replay import Replay, document_of
from engine.battle.reducer import begin, reduce
from engine.effects.in_force import InForce
from engine.effects.incremental import read_on
from models.base import InputError
from models.battle.actions import Action
from models.battle.battle import Battle
from models.battle.step import SavedBattle, Step


class LiveBattle:
    """After an InputError from any method, the battle is as it is on disk."""

    _replay: Replay
    _rules: InForce
    _cursor: int

    def __init__(self, store: BattleStore, battle_id: int) -> None:
        self._store = store
        self.id = battle_id
        self._load()

    @classmethod
    def start(cls, store: BattleStore, deployed: Battle, set_up: Iterable[Action] = ()) -> Self:
        """`set_up` is part of how the battle begins, so undo stops short of it."""
        battle = begin(deployed).battle
        for action in set_up:
            battle = reduce(battle, action).battle
        saved = SavedBattle(uid=uuid4().hex, started=_now(), start=document_of(battle))
        return cls(store, store.add(saved, battle))

    @property
    def battle(self) -> Battle:
        return self._replay.battle

    @property
    def rules(self) -> InForce:
        if self._rules.battle is not self.battle:
            self._rules = read_on(self._rules, self.battle)
        return self._rules

    @property
    def log(self) -> list[Step]:
        return self._steps[: self._cursor]

    @property
    def to_undo(self) -> Step | None:
        return self._steps[self._cursor - 1] if self._cursor else None

    @property
    def to_redo(self) -> Step | None:
        return self._steps[self._cursor] if self._cursor < len(self._steps) else None

    def act(self, action: Action) -> Step:
        """An action that changes nothing is not logged, and so leaves redo as it was."""
        result = reduce(self.rules, action)
        step = Step(
            action=type(action).__name__,
            title=result.title,
            moment=self.battle.moment,
            time=_now(),
            lines=result.lines,
            warnings=result.warnings,
            changes=self._replay.changes_to(result.battle),
        )
        if step.changes:
            with self._saving():
                self._store.append(self.id, self._revision, self._cursor, step, result.battle)
            self._replay.forward(step, result.battle)
            self._steps[self._cursor :] = [step]
            self._cursor += 1
        return step

    def undo(self) -> Step:
        if (step := self.to_undo) is None:
            raise InputError("There is nothing to undo")
        self._move(step, back=True)
        return step

    def redo(self) -> Step:
        if (step := self.to_redo) is None:
            raise InputError("There is nothing to redo")
        self._move(step, back=False)
        return step

    def save_clocks(self, clocks: tuple[float, float]) -> None:
        self._store.save_clocks(self.id, clocks)
        self.clocks = clocks

    def _move(self, step: Step, back: bool) -> None:
        cursor = self._cursor + (-1 if back else 1)
        replay = self._replay
        there, back_again = (replay.back, replay.forward) if back else (replay.forward, replay.back)
        there(step)
        try:
            with self._saving():
                self._store.move_cursor(self.id, self._revision, cursor, self.battle)
        except Exception:
            back_again(step)
            raise
        self._cursor = cursor

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except ChangedElsewhereError:
            self._load()
            raise
        self._revision += 1

    def _load(self) -> None:
        saved, self._revision = self._store.load_with_revision(self.id)
        self._steps, self._cursor = list(saved.steps), saved.cursor
        self.clocks = saved.clocks
        try:
            self._replay = Replay(saved.start, self.log)
        except InputError as error:
            raise self._store.found_damaged(self.id, error) from None
        self._rules = InForce(self.battle)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
