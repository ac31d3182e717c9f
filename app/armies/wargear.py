"""Which of a unit's models carry what."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout

from app.widgets.basics import LineLabel, button, column, label, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.flow_layout import FlowLayout
from engine.army.edits import with_count, with_item, with_one_apart
from engine.army.wargear import swap_for
from engine.lists.limits import MOST_ITEMS, MOST_MODELS
from models.library.datasheet import Datasheet, Models
from models.phrases import itemised, times

Rows = tuple[Models, ...]


class Wargear(QFrame):
    """Any change may be made; the army's verdict says if the datasheet does not allow it."""

    def __init__(self, sheet: Datasheet, models: Rows, change: Callable[[Rows], None]) -> None:
        super().__init__()
        self._sheet, self._models, self._change = sheet, models, change
        self.setProperty("role", "card")
        parts = (part for at in range(len(models)) for part in (self._count(at), self._items(at)))
        self.setLayout(column(*parts, margin=6, spacing=3))

    def _count(self, place: int) -> QLayout:
        models, alike = self._models, self._models[place]
        line = row(label(f"{alike.count} ×", "strong"), LineLabel(alike.name), None)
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
        names = (*(weapon.name for weapon in self._sheet.weapons), *self._sheet.wargear)
        offered = [(self._offer(alike, name), name) for name in names]
        if offered and len(alike.weapons) + len(alike.wargear) < MOST_ITEMS:
            box = ChoiceBox(f"Row {place + 1}: add", partial(self._add, place), 6)
            box.setProperty("role", "chip")
            chips.addWidget(box.offer([("Add…", ""), *offered]))
        return chips

    def _offer(self, models: Models, item: str) -> str:
        """As "Meltagun, for Boltgun (+5 pts)"."""
        takes, _ = swap_for(self._sheet, models, item)
        points = self._sheet.wargear_points.get(item)
        return (
            item
            + f", for {itemised(Counter(takes))}" * bool(takes)
            + f" (+{points} pts)" * bool(points)
        )

    def _add(self, place: int, item: str) -> None:
        if item:
            takes, gives = swap_for(self._sheet, self._models[place], item)
            weapons, models = {weapon.name for weapon in self._sheet.weapons}, self._models
            for names, change in ((takes, -1), (gives, 1)):
                for name in names:
                    models = with_item(models, place, name, change, name in weapons)
            self._change(models)
