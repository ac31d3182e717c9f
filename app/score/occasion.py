"""Whom a battle is against and at which event, for the history."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.widgets.basics import column, row
from app.widgets.chip_bar import Chip, ChipBar
from models.battle.actions import SetOccasion
from models.battle.battle import Battle, Occasion

_LONGEST = 60


class OccasionFields(QWidget):
    acted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._occasion = Occasion()
        self._fields = {name: QLineEdit(maxLength=_LONGEST) for name in ("opponent", "event")}
        for name, field in self._fields.items():
            field.setAccessibleName(name.capitalize())
            field.setPlaceholderText(name.capitalize())
            field.editingFinished.connect(partial(self._typed, name))
        self._own = ChipBar()
        self.setLayout(column(row(*self._fields.values()), self._own, spacing=4))

    def show_battle(self, battle: Battle) -> None:
        occasion = self._occasion = battle.occasion
        for name, field in self._fields.items():
            if not field.isModified():
                field.setText(getattr(occasion, name))
        self._own.show_chips(
            Chip(f"I play {player.name}", partial(self._change, own=side), side == occasion.own)
            for side, player in enumerate(battle.sides)
        )

    def _typed(self, name: str) -> None:
        field = self._fields[name]
        if field.isModified():
            field.setModified(False)
            self._change(**{name: " ".join(field.text().split())})
        field.clearFocus()

    def _change(self, **fields: object) -> None:
        self.acted.emit(SetOccasion(replace(self._occasion, **fields)))
