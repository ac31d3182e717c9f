"""Every unit by name, with those that are not on the board first."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QListWidgetItem

from app.theme import colours, side_colours
from app.widgets.name_list import DESCRIPTION, NameList
from engine.effects.in_force import InForce
from models.battle.unit import Unit

_UNIT = Qt.ItemDataRole.UserRole
_GROUPS = "TO SET UP", "IN RESERVES", "ABOARD", "ON THE BOARD"


class _Row(NamedTuple):
    """A group's title has no `unit_id`."""

    text: str
    ink: str
    unit_id: str = ""
    aboard: str = ""


class Tray(NameList):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__("Units")
        self._rows: list[_Row] = []
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    @property
    def unit(self) -> str:
        return str(item.data(_UNIT)) if (item := self.currentItem()) else ""

    def show_units(self, rules: InForce, selected: str) -> None:
        battle, inks, rows = rules.battle, side_colours(rules.battle), []
        units = [unit for side in (0, 1) for unit in battle.army(side) if not unit.destroyed]
        for place, title in enumerate(_GROUPS):
            if group := [unit for unit in units if _group(rules, unit) == place]:
                rows.append(_Row(title, colours().muted))
            for unit in group:
                carrier = battle.units.get(unit.transport)
                aboard = f"in {carrier.name}" if carrier else ""
                rows.append(_Row(unit.name, inks[unit.side], unit.id, aboard))
        if rows != self._rows:
            self._fill(rows)
        ids = [row.unit_id for row in rows]
        # Following the selection down the list would take the waiting units out of sight.
        scrolled = self.verticalScrollBar().value()
        self.setCurrentRow(ids.index(selected) if selected and selected in ids else -1)
        self.verticalScrollBar().setValue(scrolled)

    def _fill(self, rows: list[_Row]) -> None:
        self._rows = rows
        self.clear()
        for text, ink, unit_id, aboard in rows:
            item = QListWidgetItem(text, self)
            item.setData(_UNIT, unit_id)
            item.setData(DESCRIPTION, aboard)
            item.setForeground(QColor(ink))
            if not unit_id:
                font = item.font()
                font.setBold(True)
                item.setFont(font)
                item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _choose(self, item: QListWidgetItem) -> None:
        if unit_id := item.data(_UNIT):
            self.chosen.emit(unit_id)


def _group(rules: InForce, unit: Unit) -> int:
    if unit.location == "battlefield":
        return 3 if rules.measures.bases(unit.id) else 0
    return 1 if unit.location == "reserves" else 2
