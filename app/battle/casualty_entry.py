"""One entry for what an attack did: "3 dead", "4 wounds lost" or "5 wounds left"."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.basics import button, column, restyle, row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.battle.units.casualty_text import Kind, read_casualties
from engine.effects.casualty_order import casualty_choices, living_in_order, special_gear
from models.base import InputError
from models.battle.actions import Casualties, ChooseCasualty, Credit
from models.battle.unit import Unit

_QUICK = (1, 2, 3, 4)
_WIDTH_IN_LETTERS = 37


class CasualtyEntry(QWidget):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self._unit = ""
        self._credit: Credit | None = None
        self._usual: Kind = "dead"
        self.field = QLineEdit()
        self.field.setAccessibleName("Casualties")
        self.field.returnPressed.connect(lambda: self._enter(self._usual))
        texts: dict[Kind, str] = {"dead": "dead", "lost": "W lost", "left": "W left"}
        self._kinds = {k: button(text, partial(self._enter, k)) for k, text in texts.items()}
        self._credited = button("Credit the attacker", role="chip")
        self._credited.setProperty("tight", True)
        destroyed = button("Destroyed", self.destroy_unit, role="danger", tip="D")
        self._counts, self._next = ChipBar(wrap=False), ChipBar(tight=True)
        entry = row(self._counts, self.field, *self._kinds.values(), destroyed, spacing=3)
        above = row(self._next, self._credited)
        above.setStretch(0, 1)
        self.setLayout(column(above, entry, spacing=2))

    def show_unit(self, unit_id: str, credit: Credit | None) -> None:
        battle = self._recorder.battle
        unit = battle.units[unit_id]
        if (unit_id, credit) != (self._unit, self._credit):
            self.field.clear()
            self._credited.setChecked(True)
        self._unit, self._credit = unit_id, credit
        index = next(iter(living_in_order(battle, unit)), None)
        self.setEnabled(index is not None)
        self._credited.setVisible(credit is not None)
        self._usual = "dead" if len(unit.living) > 1 else "lost"
        for kind, each in self._kinds.items():
            restyle(each, role="primary" if kind == self._usual else "")
        self.field.setPlaceholderText(f"3 {self._usual}")
        noun = "dead" if self._usual == "dead" else "wounds lost"
        nothing = Chip("None", partial(self._act, 0, "lost"), tip="It attacked, and did no harm")
        counts = [
            Chip(f"−{n}", partial(self._act, n, self._usual), tip=f"{n} {noun}") for n in _QUICK
        ]
        self._counts.show_chips([nothing, *counts] if credit else counts)
        self._next.show_chips(() if index is None else [self._next_chip(unit, index)])

    def _next_chip(self, unit: Unit, index: int) -> Chip:
        battle, model = self._recorder.battle, unit.models[index]
        text = f"Next to fall: {self._describe(unit, index)}"
        if len(unit.models) == 1:
            text = f"{model.wounds} of {battle.profile(unit, model).W} wounds left"
        several = len(casualty_choices(battle, unit)) > 1
        ask = partial(pop_up, self, list(self._model_chips(unit, index)))
        return Chip(text + " ▾" * several, ask, tip=", ".join(dict.fromkeys(model.weapons)))

    def _describe(self, unit: Unit, index: int) -> str:
        battle, model = self._recorder.battle, unit.models[index]
        gear = [] if battle.is_character(unit, model) else special_gear(battle, unit, model)
        most = battle.profile(unit, model).W
        return (" + ".join(gear) or model.name) + f", {model.wounds}/{most} W" * (most > 1)

    def _model_chips(self, unit: Unit, next_one: int) -> Iterator[Chip]:
        for index in casualty_choices(self._recorder.battle, unit):
            choice = ChooseCasualty(unit.id, index)
            yield self._recorder.chip(self._describe(unit, index), choice, index == next_one)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text the one-click numbers give way, or every button would be clipped."""
        self._counts.setVisible(self.width() >= _WIDTH_IN_LETTERS * self.font().pixelSize())

    def begin_typing(self, digit: str) -> None:
        if self.isVisible() and self.isEnabled():
            self.field.setText(digit)
            self.field.setFocus()
            self.field.deselect()

    def destroy_unit(self) -> None:
        if self.isVisible():
            self._act(len(self._recorder.battle.units[self._unit].models), "dead")

    def _enter(self, kind: Kind) -> None:
        """With nothing typed, a button takes one model or one wound."""
        try:
            text = self.field.text().strip() or ("" if self.field.hasFocus() else "1")
            amount, kind = read_casualties(text, kind)
        except InputError as error:
            self._recorder.refused.emit(str(error))
            restyle(self.field, invalid=True)
        else:
            self._act(amount, kind)

    def _act(self, amount: int, kind: Kind) -> None:
        credit = self._credit if self._credited.isChecked() else None
        done = self._recorder.act(Casualties(self._unit, amount, kind, credit))
        restyle(self.field, invalid=not done)
        if done:
            self.field.clear()
            self.field.clearFocus()
