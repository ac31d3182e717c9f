"""Overwriting a number on a datasheet, for this battle alone."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLineEdit

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.battle.unit_tables import STATS, WEAPON_STATS
from app.widgets.basics import LineLabel, label
from engine.battle.units.corrections import read_number
from models.base import InputError
from models.battle.actions import CorrectNumber
from models.library.datasheet import Datasheet
from models.phrases import capitalised

_STATS = tuple(name for name in STATS if name != "FNP")


class NumberPage(Page):
    def __init__(self, recorder: BattleRecorder, unit_id: str) -> None:
        unit = recorder.battle.units[unit_id]
        super().__init__(recorder, f"Correct a number: {unit.name}")
        self._fields: dict[CorrectNumber, QLineEdit] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        keys = dict.fromkeys(part.datasheet for part in unit.parts)
        sheets = [recorder.battle.datasheets[key] for key in keys]
        for sheet in sheets:
            for line in sheet.profiles:
                self._line(
                    line.name, [CorrectNumber(sheet.key, line.name, f, None) for f in _STATS]
                )
        carried = {name for model in unit.models for name in model.weapons}
        for sheet in sheets:
            for weapon in (weapon for weapon in sheet.weapons if weapon.name in carried):
                for profile in weapon.profiles:
                    place = partial(CorrectNumber, sheet.key, profile.name)
                    cells = [place(field, None, weapon.name) for field in WEAPON_STATS]
                    self._line(weapon.title(profile), cells, sheet.name * (len(sheets) > 1))
        hint = "Printed values, before any rule. A change holds for every unit of that datasheet."
        self.fill(label(hint, "muted", wrap=True), self._grid)

    def refresh(self) -> None:
        for cell, field in self._fields.items():
            value = _printed(self.recorder.battle.datasheets[cell.datasheet], cell)
            field.setText("-" if value is None else str(value))

    def _line(self, title: str, cells: list[CorrectNumber], owner: str = "") -> None:
        line = self._grid.rowCount()
        heading = LineLabel(title + f" ({owner})" * bool(owner), "strong")
        self._grid.addWidget(heading, line, 0, 1, len(_STATS))
        for place, cell in enumerate(cells):
            self._grid.addWidget(label(capitalised(cell.field), "small"), line + 1, place)
            field = self._fields[cell] = QLineEdit(maxLength=12)
            field.setAccessibleName(f"{title} {cell.field}")
            field.editingFinished.connect(partial(self._typed, cell))
            self._grid.addWidget(field, line + 2, place)

    def _typed(self, cell: CorrectNumber) -> None:
        field = self._fields[cell]
        if field.isModified():
            field.setModified(False)
            try:
                value = read_number(cell.field, field.text())
            except InputError as error:
                self.recorder.refused.emit(str(error))
                self.refresh()
            else:
                self.recorder.act(replace(cell, value=value))


def _printed(sheet: Datasheet, cell: CorrectNumber) -> object:
    if not cell.weapon:
        return getattr(sheet.profile(cell.profile), cell.field)
    weapon = next(weapon for weapon in sheet.weapons if weapon.name == cell.weapon)
    return getattr(next(p for p in weapon.profiles if p.name == cell.profile), cell.field)
