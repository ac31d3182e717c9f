"""An army's units, a row each, with what can be changed about them."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLayout, QPushButton, QWidget

from app.armies.wargear import Wargear
from app.services.armies.editing import Edit, EditedArmy
from app.widgets.basics import (
    button,
    clear_layout,
    column,
    label,
    letters,
    literal,
    row,
    set_tip,
)
from app.widgets.choice_box import ChoiceBox
from app.widgets.line_breaks import one_line_hint, show_within
from app.widgets.name_list import NameDelegate
from engine.army.edits import changing_unit, numbered_names, resized, without_unit
from engine.army.limits import may_join
from engine.army.sections import sections
from engine.army.wargear import carried
from models.army import ArmyUnit
from models.library.datasheet import Datasheet
from models.phrases import counted, itemised, noun
from models.rules.rule import Rule

_BRACE, _NAME, _MODELS, _POINTS, _GEAR, _REMOVE = range(6)
# Its name, then its gear and choices, then its wargear when that is open.
_LINES = 3
_ENHANCEMENTS_WIDTH = 760
_BRACE_WIDTH = 3
# The widths that keep the grids in line.
_LETTERS = {_MODELS: 13, _POINTS: 8}
# In letters.
_NARROWEST_BOX, _WIDEST_BOX = 12, 48


class UnitTable(QWidget):
    """`open_datasheet` hears the key of a unit whose name is clicked."""

    def __init__(self, edit: Callable[[Edit], None], open_datasheet: Callable[[str], None]) -> None:
        super().__init__()
        self._edit, self._open_datasheet = edit, open_datasheet
        # By a unit's place in the army: its grid and first line there, and its Gear button.
        self._lines: dict[int, tuple[QGridLayout, int]] = {}
        self._gear_buttons: dict[int, QPushButton] = {}
        self._wargear: Wargear | None = None
        self._draft: EditedArmy | None = None
        # The unit whose wargear is open.
        self._open: int | None = None
        self._groups = column(spacing=1)
        self._groups.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self.setLayout(self._groups)

    def show_draft(self, draft: EditedArmy) -> None:
        if draft is not self._draft:
            self._open = None
        self._draft = draft
        clear_layout(self._groups)
        self._lines, self._gear_buttons, self._wargear = {}, {}, None
        units = draft.army.units
        names = numbered_names(units)
        # Copies of a datasheet may join the same units.
        joinable: dict[tuple[str, ...], bool] = {}
        for heading, groups in sections(draft.fielded.muster, draft.fielded.guests).items():
            points = sum(units[place].points or 0 for group in groups for place in group)
            caption = label(heading.upper() + f" · {points:,}" * bool(points), "caption")
            caption.setContentsMargins(0, 6, 0, 0)
            self._groups.addWidget(caption)
            for group in groups:
                grid = self._add_grid()
                for at, place in enumerate(group):
                    self._lines[place] = grid, _LINES * at
                    self._add_heading(draft, place, names[place])
                    choices = self._choices(draft, place, names, joinable)
                    grid.addLayout(choices, _LINES * at + 1, _NAME, 1, -1)
                if len(group) > 1:
                    grid.addLayout(_brace(), 0, _BRACE, _LINES * len(group), 1)
        self._show_wargear()

    def _add_grid(self) -> QGridLayout:
        """Each attached unit has its own, so that opening its wargear lays out no other."""
        holder = QWidget()
        self._groups.addWidget(holder)
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(6)
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(_NAME, 1)
        grid.setColumnMinimumWidth(_BRACE, _BRACE_WIDTH)
        for place, count in _LETTERS.items():
            grid.setColumnMinimumWidth(place, letters(self, count))
        return grid

    def widget_of(self, place: int) -> QWidget | None:
        """One in that unit's row, to scroll to."""
        return self._gear_buttons.get(place)

    def _show_wargear(self) -> None:
        if self._wargear:
            self._wargear.hide()
            self._wargear.deleteLater()
        self._wargear, draft, place = None, self._draft, self._open
        if draft and place is not None and place in self._lines:
            self._gear_buttons[place].setChecked(True)
            change = partial(self._change, place, "models")
            models = draft.army.units[place].models
            self._wargear = Wargear(draft.fielded.sheet(place), models, change)
            grid, line = self._lines[place]
            grid.addWidget(self._wargear, line + 2, _NAME, 1, -1)

    def _box(self, place: int, name: str, field: str, width: int) -> ChoiceBox[Any]:
        box = ChoiceBox(f"{name} {field}", partial(self._change, place, field), width)
        box.setMaximumWidth(letters(self, _WIDEST_BOX))
        return box

    def _add_heading(self, draft: EditedArmy, place: int, name: str) -> None:
        unit, sheet = draft.army.units[place], draft.fielded.sheet(place)
        grid, line = self._lines[place]
        lacking = place in draft.fielded.lacking
        title = row(self._title(name, "" if lacking else sheet.key))
        marks = {
            "not in library": lacking,
            "withdrawn": bool(sheet.withdrawn),
            "Legends": sheet.legends,
            f"ally: {sheet.faction}": place in draft.fielded.guests,
        }
        for text in (text for text, holds in marks.items() if holds):
            mark = label(text, "badge")
            mark.setProperty("tone", "accent" if text.startswith("ally") else "warning")
            title.addWidget(mark, alignment=Qt.AlignmentFlag.AlignVCenter)
        title.addStretch(1)
        grid.addLayout(title, line, _NAME)
        # The size, over the Warlord chip. "1 model" goes without saying.
        beside = column(spacing=1)
        grid.addLayout(beside, line, _MODELS)
        if not unit.count == sheet.sizes[-1].count == 1:
            beside.addWidget(self._size(place, name, unit, sheet))
        if "Character" in sheet.keywords or unit.warlord:
            crown = partial(self._change, place, "warlord", not unit.warlord)
            warlord = button("Warlord", crown, role="chip")
            warlord.setChecked(unit.warlord)
            warlord.setAccessibleName(f"{name} warlord")
            beside.addWidget(warlord, alignment=Qt.AlignmentFlag.AlignLeft)
        points = label("" if unit.points is None else f"{unit.points} pts")
        grid.addWidget(points, line, _POINTS, Qt.AlignmentFlag.AlignRight)
        gear = button("Gear", partial(self._toggle, place), role="chip")
        self._gear_buttons[place] = gear
        gear.setAccessibleName(f"{name} wargear")
        grid.addWidget(gear, line, _GEAR)
        remove = button("×", partial(self._remove, place), role="flat", tip=f"Remove {name}")
        remove.setAccessibleName(f"Remove {name}")
        grid.addWidget(remove, line, _REMOVE)

    def _title(self, name: str, key: str) -> QWidget:
        if not key:
            return _Details(name, "strong")
        link = _Title(name)
        show = partial(self._open_datasheet, key)
        link.clicked.connect(lambda: show())
        return link

    def _size(self, place: int, name: str, unit: ArmyUnit, sheet: Datasheet) -> QWidget:
        # A unit with its usual wargear takes the other size's; any other keeps what it has.
        plain = any(unit.models == size.models for size in sheet.sizes)
        own, sizes = sheet.size_for(unit.models), {}
        for size in sheet.sizes:
            number = sheet.size_name(size)
            kept = not plain and len(size.models) <= len({each.name for each in unit.models})
            rows = resized(unit.models, size.count) if kept and number.isdecimal() else size.models
            sizes[size.count, number] = rows
        exact = own and own.count == unit.count
        sizes[unit.count, sheet.size_name(own) if own and exact else str(unit.count)] = unit.models
        if len(sizes) == 1:
            return label(f" {counted(unit.count, 'models')}", "muted")
        choices = ((f"{said} {noun('models', n)}", sizes[n, said]) for n, said in sorted(sizes))
        return self._box(place, name, "models", 7).offer(choices, unit.models)

    def _choices(
        self, draft: EditedArmy, place: int, names: list[str], joinable: dict[tuple[str, ...], bool]
    ) -> QLayout:
        muster = draft.fielded.muster
        unit = muster.army.units[place]
        gear = _Details(itemised(carried(draft.army.units[place].models)))
        lines = column(gear, line := row(), spacing=1)
        lines.setContentsMargins(0, 0, 0, 7)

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
            box = self._box(place, names[place], "leads", _NARROWEST_BOX)
            line.addWidget(box.offer([("Alone", None), *bodyguards], unit.leads), 1)
        if offered := draft.enhancements(place):
            line.addWidget(self._enhancements(place, names[place], offered, unit.enhancement), 1)
        line.addStretch(0)
        if unit.enhancement and (rule := muster.rules[unit.enhancement]).summary:
            lines.addWidget(_Details(f"{_priced(rule)}: {rule.summary}"))
        return lines

    def _enhancements(self, place: int, name: str, offered: list[Rule], taken: str) -> QWidget:
        box = self._box(place, name, "enhancement", _NARROWEST_BOX)
        box.offer([("No enhancement", ""), *((_priced(rule), rule.key) for rule in offered)], taken)
        for at, rule in enumerate(offered, 1):
            box.setItemData(at, rule.summary, Qt.ItemDataRole.AccessibleDescriptionRole)
            box.setItemData(at, f"<qt>{escape(rule.summary)}</qt>", Qt.ItemDataRole.ToolTipRole)
        box.setItemDelegate(NameDelegate(box, lambda: _ENHANCEMENTS_WIDTH, bold=True, excerpt=True))
        return box

    def _change(self, place: int, field: str, value: object) -> None:
        fields = {field: value} | ({"enhancement_name": ""} if field == "enhancement" else {})
        if self._draft and getattr(self._draft.fielded.muster.army.units[place], field) != value:
            self._edit(lambda army: changing_unit(army, place, **fields))

    def _remove(self, place: int) -> None:
        self._open = None
        self._edit(lambda army: without_unit(army, place))

    def _toggle(self, place: int) -> None:
        if self._open in self._gear_buttons:
            self._gear_buttons[self._open].setChecked(False)
        self._open = None if place == self._open else place
        self._show_wargear()


class _Details(QLabel):
    """It breaks its own lines. With Qt's wrapping, a click would measure every unit again."""

    def __init__(self, text: str, role: str = "small") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._text = text
        self.setText(text)
        self.setProperty("role", role)
        self.setMinimumWidth(1)

    def sizeHint(self) -> QSize:
        return one_line_hint(self, self._text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        show_within(self, self._text, self.width())


class _Title(QPushButton):
    """A unit's name as a link, broken between words where it lacks room."""

    def __init__(self, name: str) -> None:
        super().__init__(literal(name))
        self._name = name
        self.setProperty("role", "title")
        self.setAccessibleName(f"{name} datasheet")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(1)
        set_tip(self, "Opens its datasheet")

    def sizeHint(self) -> QSize:
        return one_line_hint(self, self._name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        show_within(self, self._name, self.width())


def _priced(rule: Rule) -> str:
    return rule.name + f" +{rule.points}" * bool(rule.points)


def _brace() -> QLayout:
    """A bar beside the units that are attached to each other."""
    bar = QFrame()
    bar.setProperty("role", "brace")
    holder = column(bar)
    holder.setContentsMargins(0, 4, 0, 9)
    return holder
