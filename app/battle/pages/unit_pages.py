"""Renaming a unit, and choosing the halves of one that was split."""

from collections import Counter

from PySide6.QtWidgets import QLineEdit, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.widgets.basics import button, column, label, native_keys, row, say
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.units.roster import LONGEST_UNIT_NAME
from engine.battle.units.splits import halves, uneven
from engine.effects.casualty_order import kind_of, special_gear
from models.battle.actions import MoveModel, RenameUnit
from models.battle.unit import Unit
from models.phrases import counted, times


class RenamePage(Page):
    def __init__(self, recorder: BattleRecorder, unit_id: str) -> None:
        name = recorder.battle.units[unit_id].name
        super().__init__(recorder, f"Rename {name}")
        self._unit = unit_id
        self._name = QLineEdit(name, maxLength=LONGEST_UNIT_NAME)
        self._name.setAccessibleName("Name of the unit")
        self._name.selectAll()
        hint = "To move a unit in its army’s list, drag its row, or press Ctrl+Up or Ctrl+Down."
        rename = button("Rename", self.confirm, role="primary")
        self.fill(row(self._name, rename), label(native_keys(hint), "muted", wrap=True))

    def first_field(self) -> QWidget:
        return self._name

    def confirm(self) -> None:
        self.finish(RenameUnit(self._unit, self._name.text()))


class HalvesPage(Page):
    def __init__(self, recorder: BattleRecorder, unit_id: str) -> None:
        super().__init__(recorder, "Choose the halves")
        self._unit = unit_id
        self._names = [label(role="strong", wrap=True) for _ in range(2)]
        self.models = [ChipBar(), ChipBar()]
        self._uneven = label(role="warning", wrap=True)
        both = row(*(column(*each, None) for each in zip(self._names, self.models, strict=True)))
        for place in (0, 1):
            both.setStretch(place, 1)
        hint = label("Click a model to send it to the other half.", "muted", wrap=True)
        self.fill(hint, both, self._uneven)

    def refresh(self) -> None:
        if not (both := halves(self.recorder.battle, self._unit)):
            return
        for half, name, models in zip(both, self._names, self.models, strict=True):
            name.setText(f"{half.name}: {counted(len(half.models), 'models')}")
            models.show_chips(self._chips(half))
        say(self._uneven, "The halves must be as equal as they can be." * uneven(*both))

    def _chips(self, unit: Unit) -> list[Chip]:
        kinds = [kind_of(model) for model in unit.models]
        chips = []
        for kind, count in Counter(kinds).items():
            model = unit.models[index := kinds.index(kind)]
            gear = [] if model.part else special_gear(self.recorder.battle, unit, model)
            text = times(count, model.name + f" with {' + '.join(gear)}" * bool(gear))
            chips.append(self.recorder.chip(text, MoveModel(unit.id, index)))
        return chips
