"""Adding to one side in mid-game: a unit by name, or a counter of the player's own."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.widgets.basics import button, label, row
from app.widgets.chip_bar import Chip, ChipBar
from db.player import Shelf
from engine.army.entries import army_of
from engine.battle.uses.own_effects import LONGEST_NAME, with_taught
from models.battle.actions import AddCounter, AddUnits
from models.library.datasheet import Datasheet
from models.rules.taught import TaughtRule

_MOST_FOUND = 8


class AddPage(Page):
    def __init__(
        self, recorder: BattleRecorder, taught_rules: Shelf[TaughtRule], side: int
    ) -> None:
        super().__init__(recorder, f"Add to {recorder.battle.sides[side].name}")
        self._library, self._taught_rules, self._side = recorder.library, taught_rules, side
        self._name = QLineEdit(placeholderText="Type part of its name", maxLength=80)
        self._name.setAccessibleName("Unit to add")
        self._name.textChanged.connect(self._find)
        self._offered: list[Chip] = []
        self._found, self._counters = ChipBar(), ChipBar()
        self._nothing = label(role="muted")
        self._counter = QLineEdit(placeholderText="Miracle dice", maxLength=LONGEST_NAME)
        self._counter.setAccessibleName("Counter to add")
        self.fill(
            *(label("A UNIT", "caption"), self._name, self._found, self._nothing),
            label("A COUNTER", "caption"),
            row(self._counter, button("Add counter", self._add_counter)),
            self._counters,
        )

    def first_field(self) -> QWidget:
        return self._name

    def refresh(self) -> None:
        self._counters.show_chips(
            self.recorder.chip(f"Remove {name}", AddCounter(self._side, name, False))
            for name in self.recorder.battle.sides[self._side].own_counters
        )

    def confirm(self) -> None:
        if self._counter.hasFocus():
            self._add_counter()
        elif self._offered:
            self._offered[0].on_click()

    def _find(self, text: str) -> None:
        battle = self.recorder.battle
        faction = battle.sides[self._side].faction
        found = self._library.find_datasheets(text, battle.edition) if text.strip() else ()
        best = sorted(found, key=lambda each: each.faction != faction)[:_MOST_FOUND]
        self._offered = [
            Chip(
                f"{sheet.size_name(size)} × {sheet.name}"
                + f" ({sheet.faction})" * (sheet.faction != faction),
                partial(self._add_unit, sheet, index),
            )
            for sheet in (self._library.datasheet(each.key) for each in best)
            for index, size in enumerate(sheet.sizes)
        ]
        self._found.show_chips(self._offered)
        missed = f"No {battle.edition}th-edition datasheet has that name."
        self._nothing.setText(missed if text.strip() and not found else "")

    def _add_unit(self, sheet: Datasheet, size: int) -> None:
        muster = self._library.muster(army_of(sheet, size))
        rules = with_taught(muster.rules, self._taught_rules.all())
        self.finish(AddUnits(self._side, replace(muster, rules=rules)))

    def _add_counter(self) -> None:
        self.finish(AddCounter(self._side, self._counter.text()))
