"""The form in which the player writes a whole datasheet."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from app.data.form import HEADINGS, Form, cell_box, headed_grid, text_box
from app.services.data.own_datasheet import (
    MODEL_COLUMNS,
    WEAPON_COLUMNS,
    Row,
    TypedDatasheet,
    erratum_of,
    typed_from,
)
from app.widgets.basics import button, column, label, row
from app.widgets.choice_box import ChoiceBox
from db.library import Library
from models.attack.scenario import EDITIONS, Edition
from models.library.own_erratum import OwnErratum

_MOST_ROWS = 30
_DETAILS = {
    "points": ("Points", "90, or with larger sizes: 90, 10 for 180"),
    "keywords": ("Keywords", "Infantry, Battleline"),
    "faction_keywords": ("Faction keywords", "Its faction, if left blank"),
    "leads": ("Leads", "The datasheets that it can be attached to"),
}


class _Rows(QWidget):
    """A blank row is no row, so there is nothing to remove."""

    def __init__(self, noun: str, fields: Sequence[str], typed: Sequence[Row]) -> None:
        super().__init__()
        self._noun, self._fields, self._grid = noun, fields, headed_grid(fields)
        self.rows: list[dict[str, QLineEdit]] = []
        self.more = button(f"+ Add a {noun}", lambda: self._add({})["name"].setFocus(), role="flat")
        self.setLayout(column(self._grid, row(self.more, None), spacing=2))
        for texts in typed or [{}]:
            self._add(texts)

    def typed(self) -> list[Row]:
        return [{field: box.text().strip() for field, box in each.items()} for each in self.rows]

    def _add(self, texts: Row) -> dict[str, QLineEdit]:
        boxes = {}
        before: QWidget | None = self.rows[-1][self._fields[-1]] if self.rows else None
        for place, field in enumerate(self._fields):
            name = f"{self._noun} {len(self.rows) + 1}: {HEADINGS.get(field, field)}"
            box = boxes[field] = cell_box(name, field, texts.get(field, ""))
            self._grid.addWidget(box, len(self.rows) + 1, place)
            if before:
                self.setTabOrder(before, box)
            before = box
        self.rows.append(boxes)
        self.more.setEnabled(len(self.rows) < _MOST_ROWS)
        return boxes


class DatasheetForm(Form):
    def __init__(self, parent: QWidget, library: Library, earlier: OwnErratum | None) -> None:
        super().__init__(parent, library, "Your own datasheet")
        typed = typed_from(earlier) if earlier else TypedDatasheet()
        self.name = text_box("Name", typed.name, "Name")
        self.faction = text_box("Faction", typed.faction, "Faction")
        completer = QCompleter(sorted({*library.factions(11), *library.factions(10)}), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.faction.setCompleter(completer)
        self.edition = ChoiceBox[Edition]("Edition", lambda _edition: None)
        self.edition.offer(((f"{each}th edition", each) for each in EDITIONS), typed.edition)
        self.models = _Rows("model", MODEL_COLUMNS, typed.models)
        self.weapons = _Rows("weapon", WEAPON_COLUMNS, typed.weapons)
        self.details: dict[str, QLineEdit] = {}
        details = QFormLayout()
        for field, (title, hint) in _DETAILS.items():
            self.details[field] = text_box(title, getattr(typed, field), hint)
            details.addRow(label(title), self.details[field])
        self.abilities = QPlainTextEdit(typed.abilities, tabChangesFocus=True)
        self.abilities.setAccessibleName("Abilities")
        self.abilities.setPlaceholderText(
            "One on each line: Feel No Pain 5+, or Name: what it does"
        )
        self.abilities.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 20)
        details.addRow(label("Abilities"), self.abilities)
        self.lay_out(
            row(self.name, self.faction, self.edition),
            label("Models", "heading"),
            self.models,
            label("Weapons", "heading"),
            self.weapons,
            details,
        )

    def erratum(self, date: str) -> OwnErratum:
        faction = self.faction.text()
        typed = TypedDatasheet(
            edition=self.edition.value or EDITIONS[0],
            faction=next(iter(self.library.lineage(faction)), faction),
            name=self.name.text(),
            models=self.models.typed(),
            weapons=self.weapons.typed(),
            abilities=self.abilities.toPlainText(),
            **{field: box.text() for field, box in self.details.items()},
        )
        return erratum_of(typed, date)
