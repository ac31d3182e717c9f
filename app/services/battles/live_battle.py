"""The one write path: an action is reduced, then saved, and only then does the battle change."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Self
from uuid import uuid4

from msgspec.structs import replace

from db.player import BattleStore, ChangedElsewhereError
from engine.battle.log.branches import taken_up, with_step
from engine.battle.log.replay import Replay, document_of
from engine.battle.reducer import begin, reduce, set_out
from engine.battle.units.roster import told_apart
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
    saved: SavedBattle

    def __init__(self, store: BattleStore, battle_id: int) -> None:
        self._store = store
        self.id = battle_id
        self._load()

    @classmethod
    def deploy(cls, store: BattleStore, deployed: Battle, set_up: Iterable[Action] = ()) -> Self:
        """Before the battle, with units of the same name told apart."""
        return cls.start(store, _after(set_out(told_apart(deployed)), set_up))

    @classmethod
    def start(cls, store: BattleStore, battle: Battle) -> Self:
        """Undo stops at this state."""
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
        return list(self.saved.steps[: self.saved.cursor])

    @property
    def clocks(self) -> tuple[float, float]:
        return self.saved.clocks

    @property
    def to_undo(self) -> Step | None:
        steps, cursor = self.saved.steps, self.saved.cursor
        return steps[cursor - 1] if cursor else None

    @property
    def to_redo(self) -> Step | None:
        steps, cursor = self.saved.steps, self.saved.cursor
        return steps[cursor] if cursor < len(steps) else None

    def act(self, action: Action) -> Step:
        """Steps that could have been redone are kept as a branch.

        An action that changes nothing is not logged, and so leaves redo as it was.
        """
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
            self._save(with_step(self.saved, step), result.battle)
            self._replay.forward(step, result.battle)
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

    def take_up(self, line: int) -> Step:
        """Goes to the end of that branch, and keeps the line in play as one. Returns that end."""
        saved = taken_up(self.saved, line)
        replay = self._replayed(saved)
        self._save(saved, replay.battle)
        self._replay = replay
        return saved.steps[-1]

    def save_clocks(self, clocks: tuple[float, float], running: int | None = None) -> None:
        self._store.save_clocks(self.id, clocks, running)
        self.saved = replace(self.saved, clocks=clocks, running=running)

    def _move(self, step: Step, back: bool) -> None:
        cursor = self.saved.cursor + (-1 if back else 1)
        replay = self._replay
        there, back_again = (replay.back, replay.forward) if back else (replay.forward, replay.back)
        there(step)
        try:
            self._save(replace(self.saved, cursor=cursor), self.battle)
        except Exception:
            back_again(step)
            raise

    def _save(self, saved: SavedBattle, now: Battle) -> None:
        try:
            self._store.update(self.id, self._revision, self.saved, saved, now)
        except ChangedElsewhereError:
            self._load()
            raise
        self.saved = saved
        self._revision += 1

    def _load(self) -> None:
        self.saved, self._revision = self._store.load_with_revision(self.id)
        self._replay = self._replayed(self.saved)
        self._rules = InForce(self.battle)

    def _replayed(self, saved: SavedBattle) -> Replay:
        try:
            return Replay(saved.start, saved.steps[: saved.cursor])
        except InputError as error:
            raise self._store.found_damaged(self.id, error) from None


def opening(deployed: Battle, set_up: Iterable[Action] = ()) -> Battle:
    """The battle as it begins, once its set-up is complete."""
    return _after(begin(deployed).battle, set_up)


def _after(battle: Battle, actions: Iterable[Action]) -> Battle:
    for action in actions:
        battle = reduce(battle, action).battle
    return battle


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
