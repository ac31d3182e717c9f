"""One entry for what an attack did: "3 dead", "4 wounds lost" or "5 wounds left"."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.basics import ElidedLabel, button, column, restyle, row
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.units.casualty_text import Kind, read_casualties
from engine.effects.casualty_order import casualty_choices, living_in_order, special_gear
from models.base import InputError
from models.battle.actions import Casualties, ChooseCasualty, Credit
from models.battle.unit import Unit

_QUICK = (1, 2, 3, 4)
_WIDTH_IN_LETTERS = 33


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
        self._caption = ElidedLabel(role="small")
        self._credited = button("Credit the attacker", role="chip")
        self._credited.setProperty("tight", True)
        destroyed = button("Destroyed", self.destroy_unit, role="danger", tip="D")
        self._counts = ChipBar(wrap=False)
        entry = row(self._counts, self.field, *self._kinds.values(), destroyed, spacing=3)
        self._models = ChipBar(tight=True)
        caption = row(self._caption, None, self._credited)
        self.setLayout(column(self._models, caption, entry, spacing=2))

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
        self._counts.show_chips(
            Chip(f"−{n}", partial(self._act, n, self._usual), tip=f"{n} {noun}") for n in _QUICK
        )
        caption = f"{unit.name} is destroyed"
        if index is not None:
            model = unit.models[index]
            most = battle.profile(unit, model).W
            gear = ", ".join(special_gear(battle, unit, model) or dict.fromkeys(model.weapons))
            caption = f"Next casualty: {model.wounds}/{most} W, {gear or 'unarmed'} ({model.name})"
        self._caption.setText(caption)
        models = list(self._model_chips(unit, index))
        self._models.show_chips(models)
        self._models.setVisible(len(models) > 1)

    def _model_chips(self, unit: Unit, next_one: int | None) -> Iterator[Chip]:
        battle = self._recorder.battle
        for index in casualty_choices(battle, unit):
            model = unit.models[index]
            gear = [] if battle.is_character(unit, model) else special_gear(battle, unit, model)
            hurt = f" {model.wounds} W" * (model.wounds < battle.profile(unit, model).W)
            tip = f"Lose next: {model.name} with {', '.join((*model.weapons, *model.wargear))}"
            text, choice = (" + ".join(gear) or model.name) + hurt, ChooseCasualty(unit.id, index)
            yield self._recorder.chip(text, choice, index == next_one, tip)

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
