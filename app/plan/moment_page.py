"""Choosing a moment of any battle to copy into the sandbox."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from app.widgets.basics import button, column, label, row
from app.widgets.name_list import NameList
from db.player import BattleRow, BattleStore
from engine.battle.log.replay import Replay
from engine.battle.turn import describe
from models.base import InputError
from models.battle.moment import phase_of, round_of
from models.battle.step import SavedBattle

_HINT = (
    "Pick a battle and a moment, to try what else you could have done. The battle stays as it is."
)
_NO_BATTLES = (
    "No battle has been played yet. Start one in the Battle tab, and it will be listed here."
)


class MomentPage(QFrame):
    # A battle, and what it is in words.
    chosen = Signal(object, str)
    failed = Signal(str)

    def __init__(self, store: BattleStore) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._store = store
        self._rows: tuple[BattleRow, ...] = ()
        self._saved: SavedBattle | None = None
        self.battles, self.moments = NameList("Battles"), NameList("Moments")
        self.battles.currentRowChanged.connect(self._list_moments)
        self.moments.itemActivated.connect(self._choose)
        self._go = button("Copy to the sandbox", self._choose, role="primary")
        lists = row(
            column(label("BATTLE", "caption"), self.battles),
            column(label("JUST AFTER", "caption"), self.moments),
        )
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        self._hint = label(role="muted", wrap=True)
        foot = row(self._hint, self._go)
        foot.setStretch(0, 1)
        self.setLayout(column(lists, foot, margin=8))

    def refresh(self) -> None:
        self.battles.clear()
        try:
            self._rows = self._store.rows()
        except InputError as error:
            self._rows = ()
            self.failed.emit(str(error))
        self.battles.addItems([f"{each.started[:10]}  {_armies(each)}" for each in self._rows])
        self._hint.setText(_HINT if self._rows else _NO_BATTLES)
        self.battles.setCurrentRow(0)
        self._go.setEnabled(self._saved is not None)

    def _list_moments(self, index: int) -> None:
        self.moments.clear()
        try:
            saved = self._saved = self._store.load(self._rows[index].id) if index >= 0 else None
        except InputError as error:
            saved = self._saved = None
            self.failed.emit(str(error))
        self._go.setEnabled(saved is not None)
        if saved:
            self.moments.addItem("The battle begins")
            for step in saved.steps[: saved.cursor]:
                when = f"round {round_of(step.moment)}, {phase_of(step.moment)}"
                plain = step.action == "GoTo"
                self.moments.addItem(step.title if plain else f"      {step.title} ({when})")
            self.moments.setCurrentRow(saved.cursor)

    def _choose(self, _item: object = None) -> None:
        if saved := self._saved:
            try:
                battle = Replay(saved.start, saved.steps[: self.moments.currentRow()]).battle
            except InputError as error:
                self.failed.emit(str(error))
                return
            self.chosen.emit(battle, f"{saved.started[:10]}, {describe(battle)}")


def _armies(row: BattleRow) -> str:
    return " v ".join(side.name for side in row.glance.sides)
