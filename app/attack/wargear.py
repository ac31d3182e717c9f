"""How many of each kind of model a library unit has, and what they carry."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from app.attack.controls import Spin
from app.services.reference.wording import carried
from app.widgets.basics import LineLabel, button, clear_layout, column, literal, row
from models.library.datasheet import Datasheet, Models

_MOST_ALIKE = 99


class WargearEditor(QWidget):
    """Any model may take anything on its datasheet: the odds do not check the list."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sheets: Sequence[Datasheet] = ()
        # Models alike, each with the index of their datasheet.
        self._groups: list[tuple[int, Models]] = []
        self.counts: list[Spin] = []
        self.buttons: list[QPushButton] = []
        self._rows = column(spacing=2)
        self.setLayout(self._rows)

    def models(self, part: int) -> tuple[Models, ...]:
        return tuple(models for index, models in self._groups if index == part and models.count)

    def show_models(self, sheets: Sequence[Datasheet], models: Sequence[Sequence[Models]]) -> None:
        self._sheets = sheets
        self._groups = [(part, alike) for part, rows in enumerate(models) for alike in rows]
        self._rebuild()

    def _rebuild(self) -> None:
        clear_layout(self._rows)
        self.counts, self.buttons = [], []
        for index, (_, models) in enumerate(self._groups):
            count = Spin(f"Number of {models.name}", 0, _MOST_ALIKE, partial(self._recount, index))
            count.show_value(models.count)
            gear = carried(models)
            change = button("Wargear ▾", role="link")
            menu = QMenu(change)
            menu.aboutToShow.connect(partial(self._fill, menu, index))
            change.setMenu(menu)
            line = row(count, spacing=4)
            line.addWidget(LineLabel(f"{models.name}: {gear or 'unarmed'}", "small"), 1)
            line.addWidget(change)
            self._rows.addLayout(line)
            self.counts.append(count)
            self.buttons.append(change)

    def _fill(self, menu: QMenu, index: int) -> None:
        part, models = self._groups[index]
        sheet = self._sheets[part]
        menu.clear()
        if models.count > 1:
            menu.addAction("Equip one of them differently", partial(self._split, index))
            menu.addSeparator()
        weapons = [weapon.name for weapon in sheet.weapons]
        for field, names in (("weapons", weapons), ("wargear", sheet.wargear)):
            held: tuple[str, ...] = getattr(models, field)
            for name in names:
                toggled = tuple(n for n in held if n != name) if name in held else (*held, name)
                entry = menu.addAction(literal(name), partial(self._equip, index, field, toggled))
                entry.setCheckable(True)
                entry.setChecked(name in held)
        if models.weapons:
            menu.addSeparator()
            more = menu.addMenu("Carry one more")
            for name in dict.fromkeys(models.weapons):
                added = (*models.weapons, name)
                more.addAction(literal(name), partial(self._equip, index, "weapons", added))

    def _recount(self, index: int) -> None:
        part, models = self._groups[index]
        self._groups[index] = part, replace(models, count=self.counts[index].value())
        self.changed.emit()

    def _equip(self, index: int, field: str, names: tuple[str, ...]) -> None:
        part, models = self._groups[index]
        self._groups[index] = part, replace(models, **{field: names})
        self._rebuild()
        self.changed.emit()

    def _split(self, index: int) -> None:
        part, models = self._groups[index]
        self._groups[index : index + 1] = [
            (part, replace(models, count=count)) for count in (models.count - 1, 1)
        ]
        self._rebuild()
        self.changed.emit()
