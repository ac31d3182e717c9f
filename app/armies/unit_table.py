"""An army's units, a row each, with what can be changed about them."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from app.armies.wargear import Wargear
from app.services.armies.editing import Edit, EditedArmy
from app.widgets.basics import ElidedLabel, button, clear_layout, label, row
from app.widgets.choice_box import ChoiceBox
from engine.army.edits import changing_unit, numbered_names, resized, without_unit
from engine.army.limits import may_join
from models.army import ArmyUnit
from models.library.datasheet import Datasheet
from models.phrases import counted, itemised

_NAME, _MODELS, _WARLORD, _POINTS, _GEAR, _REMOVE = range(6)
# Its name, then its gear and choices, then its wargear when that is open.
_LINES = 3


class UnitTable(QWidget):
    def __init__(self, edit: Callable[[Edit], None], box_width: int) -> None:
        super().__init__()
        self._edit, self._box_width = edit, box_width
        self._gear_buttons: list[QPushButton] = []
        self._wargear: Wargear | None = None
        self._draft: EditedArmy | None = None
        # The unit whose wargear is open.
        self._open: int | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(1)
        self._grid.setColumnStretch(_NAME, 1)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)

    def show_draft(self, draft: EditedArmy) -> None:
        if draft is not self._draft:
            self._open = None
        self._draft = draft
        clear_layout(self._grid)
        self._gear_buttons, self._wargear = [], None
        names = numbered_names(draft.army.units)
        # Copies of a datasheet may join the same units.
        joinable: dict[tuple[str, ...], bool] = {}
        for place in range(len(names)):
            self._add_heading(draft, place, names[place])
            choices = self._choices(draft, place, names, joinable)
            self._grid.addLayout(choices, _LINES * place + 1, 0, 1, -1)
        self._show_wargear()

    def _show_wargear(self) -> None:
        if self._wargear:
            self._wargear.hide()
            self._wargear.deleteLater()
        self._wargear, draft, place = None, self._draft, self._open
        for at, gear in enumerate(self._gear_buttons):
            gear.setChecked(at == place)
        if draft and place is not None and place < len(draft.army.units):
            change = partial(self._change, place, "models")
            models = draft.army.units[place].models
            self._wargear = Wargear(draft.fielded.sheet(place), models, change)
            self._grid.addWidget(self._wargear, _LINES * place + 2, 0, 1, -1)

    def _box(self, place: int, name: str, field: str, width: int) -> ChoiceBox[Any]:
        return ChoiceBox(f"{name} {field}", partial(self._change, place, field), width)

    def _add_heading(self, draft: EditedArmy, place: int, name: str) -> None:
        unit, sheet, line = draft.army.units[place], draft.fielded.sheet(place), _LINES * place
        title = row(ElidedLabel(name, "strong"))
        lacking = place in draft.fielded.lacking
        if lacking or draft.codex.units.get(sheet.name) is None:
            mark = label("not in library" if lacking else f"ally: {sheet.faction}", "badge")
            mark.setProperty("tone", "warning" if lacking else "accent")
            title.addWidget(mark, alignment=Qt.AlignmentFlag.AlignVCenter)
        title.addStretch(1)
        self._grid.addLayout(title, line, _NAME)
        self._grid.addWidget(self._size(place, name, unit, sheet), line, _MODELS)
        if "Character" in sheet.keywords or unit.warlord:
            crown = partial(self._change, place, "warlord", not unit.warlord)
            warlord = button("Warlord", crown, role="chip")
            warlord.setChecked(unit.warlord)
            warlord.setAccessibleName(f"{name} warlord")
            self._grid.addWidget(warlord, line, _WARLORD)
        points = label("" if unit.points is None else f"{unit.points} pts")
        self._grid.addWidget(points, line, _POINTS, Qt.AlignmentFlag.AlignRight)
        gear = button("Gear", partial(self._toggle, place), role="chip")
        self._gear_buttons.append(gear)
        gear.setAccessibleName(f"{name} wargear")
        self._grid.addWidget(gear, line, _GEAR)
        remove = button("×", partial(self._remove, place), role="flat", tip=f"Remove {name}")
        remove.setAccessibleName(f"Remove {name}")
        self._grid.addWidget(remove, line, _REMOVE)

    def _size(self, place: int, name: str, unit: ArmyUnit, sheet: Datasheet) -> QWidget:
        count = sum(models.count for models in unit.models)
        usual = {size.count: size.models for size in sheet.sizes}
        # A unit with its usual wargear takes the other size's; any other keeps what it has.
        plain = unit.models in usual.values()
        sizes = {n: rows if plain else resized(unit.models, n) for n, rows in usual.items()}
        sizes[count] = unit.models
        if len(sizes) == 1:
            return label(f" {counted(count, 'models')}", "muted")
        choices = ((counted(n, "models"), sizes[n]) for n in sorted(sizes))
        return self._box(place, name, "models", 7).offer(choices, unit.models)

    def _choices(
        self, draft: EditedArmy, place: int, names: list[str], joinable: dict[tuple[str, ...], bool]
    ) -> QLayout:
        muster = draft.fielded.muster
        unit = muster.army.units[place]
        line = row(ElidedLabel(_gear(draft.army.units[place]), "small"))
        line.setStretch(0, 1)
        line.setContentsMargins(0, 0, 0, 7)

        def may(other: ArmyUnit) -> bool:
            if (key := (unit.datasheet, unit.enhancement, other.datasheet)) not in joinable:
                joinable[key] = may_join(muster, unit, other)
            return joinable[key]

        bodyguards = [
            (f"Leads {names[at]}", at)
            for at, other in enumerate(muster.army.units)
            if at == unit.leads or (at != place and may(other))
        ]
        if bodyguards:
            box = self._box(place, names[place], "leads", self._box_width)
            line.addWidget(box.offer([("Alone", None), *bodyguards], unit.leads))
        if offered := [(rule.name, rule.key) for rule in draft.enhancements(place)]:
            box = self._box(place, names[place], "enhancement", self._box_width - 3)
            line.addWidget(box.offer([("No enhancement", ""), *offered], unit.enhancement))
        return line

    def _change(self, place: int, field: str, value: object) -> None:
        fields = {field: value} | ({"enhancement_name": ""} if field == "enhancement" else {})
        if self._draft and getattr(self._draft.fielded.muster.army.units[place], field) != value:
            self._edit(lambda army: changing_unit(army, place, **fields))

    def _remove(self, place: int) -> None:
        self._open = None
        self._edit(lambda army: without_unit(army, place))

    def _toggle(self, place: int) -> None:
        self._open = None if place == self._open else place
        self._show_wargear()


def _gear(unit: ArmyUnit) -> str:
    totals: Counter[str] = Counter()
    for models in unit.models:
        for name in (*models.weapons, *models.wargear):
            totals[name] += models.count
    return itemised(totals)
