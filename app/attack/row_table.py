"""Typed rows of weapons, models or mortal wounds. What is typed stays, right or wrong."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QLineEdit, QWidget

from app.services.attack_setup.profile_text import Field, FieldError, Form, Row
from app.services.attack_setup.wording import without_a_box
from app.theme import is_theme_change
from app.widgets.basics import (
    LineLabel,
    button,
    clear_layout,
    column,
    label,
    restyle,
    row,
    set_tip,
)
from app.widgets.message_line import MessageLine
from models.attack.scenario_limits import MOST_ROWS
from models.base import InputError

_GAP = 2
_REMOVE_WIDTH = 24


class _RowEditor(QWidget, Generic[Row]):
    def __init__(
        self,
        form: Form[Row],
        base: Row,
        on_edit: Callable[[], object],
        on_remove: Callable[[Any], object],
    ) -> None:
        super().__init__()
        self._form: Form[Row] = form
        self._base: Row = base
        self._on_edit = on_edit
        self.value: Row | None = base
        self.boxes = {field.key: self._box(field) for field in form.fields}
        for key, text in form.texts(base).items():
            self.boxes[key].setText(text)
            self.boxes[key].setCursorPosition(0)
        lines = row(spacing=_GAP), row(spacing=_GAP)
        for field in form.fields:
            lines[field.line].addWidget(self.boxes[field.key])
        self.flags = {}
        for key, title, meaning in form.flags:
            flag = self.flags[key] = QCheckBox()
            flag.setChecked(getattr(base, key))
            flag.setAccessibleName(title)
            _as_wide_as(flag, title)
            set_tip(flag, meaning)
            flag.clicked.connect(self._edited)
            lines[0].addWidget(flag)
        self.remove = button(
            "×", lambda: on_remove(self), role="flat", tip=f"Remove this {form.noun}"
        )
        self.remove.setFixedWidth(_REMOVE_WIDTH)
        lines[0].addWidget(self.remove)
        self.carried, self.error = MessageLine("small"), MessageLine("danger")
        self.setLayout(column(*lines, self.carried, self.error, spacing=_GAP))
        self.carried.say(without_a_box(form, base))

    def _box(self, field: Field) -> QLineEdit:
        box = QLineEdit()
        box.setProperty("role", "cell")
        box.setAccessibleName(field.title)
        set_tip(box, field.hint)
        if field.width:
            _as_wide_as(box, "0" * field.width)
            box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if field.line:
            box.setPlaceholderText(f"{field.title}, such as {field.hint}")
        box.textEdited.connect(self._edited)
        return box

    def _edited(self) -> None:
        texts = {key: box.text() for key, box in self.boxes.items()}
        flags = {key: flag.isChecked() for key, flag in self.flags.items()}
        fault, cause = None, ""
        try:
            self.value = self._form.read(self._base, texts, flags)
        except FieldError as error:
            self.value, fault, cause = None, error.key, str(error)
        self.error.say(cause)
        for key, box in self.boxes.items():
            restyle(box, invalid=key == fault)
        self._on_edit()


class RowTable(QWidget, Generic[Row]):
    changed = Signal()

    def __init__(self, form: Form[Row]) -> None:
        super().__init__()
        self._form: Form[Row] = form
        self.editors: list[_RowEditor[Row]] = []
        headings = row(spacing=_GAP)
        for field in form.fields:
            if not field.line:
                headings.addWidget(_heading(field))
        for _, title, _ in form.flags:
            heading = label(title, "small")
            _as_wide_as(heading, title)
            headings.addWidget(heading)
        headings.addSpacing(_REMOVE_WIDTH + _GAP)
        self._headings = QWidget()
        self._headings.setLayout(headings)
        self._rows = column(spacing=5)
        self.add = button(f"+ Add a {form.noun}", self._add_blank, role="link")
        self.setLayout(column(self._headings, self._rows, row(self.add, None), spacing=_GAP))
        self._tidy()

    def rows(self) -> tuple[Row, ...]:
        values = []
        for number, editor in enumerate(self.editors, 1):
            if editor.value is None:
                raise InputError(f"{self._form.noun} {number}, {editor.error.text()}")
            values.append(editor.value)
        return tuple(values)

    def show_rows(self, rows: Iterable[Row]) -> None:
        clear_layout(self._rows)
        self.editors = []
        for each in rows:
            self._append(each)
        self._tidy()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        for widget in self.findChildren(QWidget) if is_theme_change(event) else ():
            if text := widget.property("as_wide_as"):
                _as_wide_as(widget, text)

    def _append(self, base: Row) -> None:
        self.editors.append(_RowEditor(self._form, base, self.changed.emit, self._remove))
        self._rows.addWidget(self.editors[-1])

    def _add_blank(self) -> None:
        self._append(self._form.blank)
        name = self.editors[-1].boxes["name"]
        name.setFocus()
        name.selectAll()
        self._tidy()
        self.changed.emit()

    def _remove(self, editor: _RowEditor[Row]) -> None:
        self.editors.remove(editor)
        self._rows.removeWidget(editor)
        editor.hide()
        editor.deleteLater()
        self._tidy()
        self.changed.emit()

    def _tidy(self) -> None:
        self._headings.setVisible(bool(self.editors))
        self.add.setEnabled(len(self.editors) < MOST_ROWS)


def _heading(field: Field) -> QLabel:
    if not field.width:
        return LineLabel(field.title, "small")
    heading = label(field.title, "small")
    _as_wide_as(heading, "0" * field.width)
    heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return heading


def _as_wide_as(widget: QWidget, text: str) -> None:
    """A heading and the boxes under it lie in different layouts, and must still line up."""
    widget.setProperty("as_wide_as", text)
    widget.setFixedWidth(QFontMetrics(QApplication.font()).horizontalAdvance(text) + 7)
