"""Which of a unit's models carry what."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout

from app.widgets.basics import ElidedLabel, button, column, label, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.flow_layout import FlowLayout
from engine.army.edits import with_count, with_item, with_one_apart
from engine.lists.limits import MOST_ITEMS, MOST_MODELS
from models.library.datasheet import Datasheet, Models
from models.phrases import times

Rows = tuple[Models, ...]


class Wargear(QFrame):
    """The library does not know which swaps a datasheet allows, so any may be made."""

    def __init__(self, sheet: Datasheet, models: Rows, change: Callable[[Rows], None]) -> None:
        super().__init__()
        self._sheet, self._models, self._change = sheet, models, change
        self.setProperty("role", "card")
        parts = (part for at in range(len(models)) for part in (self._count(at), self._items(at)))
        self.setLayout(column(*parts, margin=6, spacing=3))

    def _count(self, place: int) -> QLayout:
        models, alike = self._models, self._models[place]
        line = row(label(f"{alike.count} ×", "strong"), ElidedLabel(alike.name), None)
        total = sum(each.count for each in models)
        if alike.count > 1:
            apart = partial(self._change, with_one_apart(models, place))
            line.addWidget(button("Arm one differently", apart, role="link"))
        for sign, word, step in (("−", "fewer", -1), ("+", "more", 1)):
            counted = partial(self._change, with_count(models, place, alike.count + step))
            stepper = button(sign, counted, role="flat")
            stepper.setAccessibleName(f"Row {place + 1}: one {word}")
            stepper.setEnabled(1 <= total + step <= MOST_MODELS)
            line.addWidget(stepper)
        return line

    def _items(self, place: int) -> QLayout:
        alike, chips = self._models[place], FlowLayout()
        for weapon, names in ((True, alike.weapons), (False, alike.wargear)):
            for name, count in Counter(names).items():
                without = partial(self._change, with_item(self._models, place, name, -1, weapon))
                text = f"{times(count, name)}  ×"
                chip = button(text, without, role="chip", tip="Click to take one away")
                chip.setAccessibleName(f"Row {place + 1}: remove {name}")
                chips.addWidget(chip)
        offered = [(weapon.name, (weapon.name, True)) for weapon in self._sheet.weapons]
        offered += [(name, (name, False)) for name in self._sheet.wargear]
        if offered and len(alike.weapons) + len(alike.wargear) < MOST_ITEMS:
            box = ChoiceBox(f"Row {place + 1}: add", partial(self._add, place), 6)
            box.setProperty("role", "chip")
            chips.addWidget(box.offer([("Add…", ("", False)), *offered]))
        return chips

    def _add(self, place: int, item: tuple[str, bool]) -> None:
        if item[0]:
            self._change(with_item(self._models, place, item[0], 1, item[1]))
