"""The form for an erratum of the player's: every value of one entry, to type over."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from PySide6.QtWidgets import QFormLayout, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from app.data.form import Form, cell_box, headed_grid, number_box, text_box
from app.services.data.erratum_text import as_text, from_text
from app.services.data.own_errata import check_erratum
from app.widgets.basics import Part, label, restyle, set_tip
from db.library import Library
from db.library.values import PROFILE_FIELDS, WEAPON_FIELDS, same
from models.base import InputError
from models.library.datasheet import Datasheet
from models.library.own_erratum import ABILITIES, OwnErratum, OwnValue
from models.library.values import SourcedValue
from models.phrases import capitalised
from models.rules.rule import Rule


class ErratumForm(Form):
    """`wordings` is by the name of the part."""

    def __init__(
        self, parent: QWidget, library: Library, key: str, earlier: OwnErratum | None
    ) -> None:
        entry = library.entry(key)
        subject = entry or library.article(key)
        if subject is None:
            raise InputError(f"the library no longer has {earlier.name if earlier else 'it'}")
        super().__init__(parent, library, f"Your erratum on {subject.name}")
        self._key, self._name = subject.key, subject.name
        self._earlier = earlier
        self._reworded = entry.reworded if isinstance(entry, Rule) else ""
        self._values = list(library.values(key))
        if isinstance(entry, Datasheet):
            names = tuple(rule.name for rule in library.rules(entry.rules))
            self._values.append(
                SourcedValue(place=ABILITIES, label="abilities", value=names, source=entry.source)
            )
        self._box_of: dict[SourcedValue, QLineEdit] = {}
        self.note = text_box("Why", earlier.note if earlier else "", "Why, such as: club ruling")
        self._texts = self._current_wordings()
        self.wordings = {part: _text_area(part, text) for part, text in self._texts.items()}
        again = "It has been reworded. Saving counts it again, with the numbers below."
        heading = [label(again, "warning", wrap=True)] if self._reworded else []
        self.lay_out(*heading, self.note, *self._numbers(), *self._wording_parts(entry))

    def erratum(self, date: str) -> OwnErratum | None:
        earlier = self._earlier
        values = {each.place: each.value for each in earlier.values} if earlier else {}
        own = (each for each in self.library.errata([self._key]) if each.own)
        original = {change.field: change.old for each in own for change in each.changes}
        for known, box in self._box_of.items():
            restyle(box, invalid=False)
            if box.text() == as_text(known.place, known.value):
                continue
            try:
                value = from_text(known.place, box.text(), known.label, known.value)
            except InputError:
                restyle(box, invalid=True)
                box.setFocus()
                raise
            was = original.get(known.label, known.value)
            values[known.place] = value
            if same(known.place, value, tuple(was) if isinstance(was, list) else was):
                del values[known.place]
        wording = dict(earlier.wording) if earlier else {}
        for part, area in self.wordings.items():
            if (text := area.toPlainText().strip()) != self._texts[part]:
                wording[part] = text
        erratum = OwnErratum(
            target=self._key,
            name=self._name,
            date=date,
            note=self.note.text().strip(),
            values=tuple(OwnValue(place=place, value=value) for place, value in values.items()),
            wording={part: text for part, text in wording.items() if text},
            reinstated=self._reworded or (earlier.reinstated if earlier else ""),
        )
        check_erratum(self.library, erratum)
        said = erratum.values, erratum.wording, erratum.note, erratum.reinstated
        return erratum if any(said) else None

    def _current_wordings(self) -> dict[str, str]:
        entry = self.library.entry(self._key)
        if article := self.library.article(self._key):
            return {"": article.wording.text if article.wording else article.summary}
        texts = {each.part: each.text for each in self.library.wording(self._key)}
        return {"": entry.summary} | texts if isinstance(entry, Rule) else texts or {"": ""}

    def _numbers(self) -> Iterator[Part]:
        for part, title, fields in (
            ("profile", "Models", PROFILE_FIELDS),
            ("weapon", "Weapons", WEAPON_FIELDS),
        ):
            if values := [each for each in self._values if each.place.part == part]:
                yield label(title, "heading")
                yield self._grid(values, fields)
        for parts, title in ((("size", "wargear", ""), "Details"), (("effect",), "What it does")):
            if values := [each for each in self._values if each.place.part in parts]:
                yield label(title, "heading")
                yield self._list(values)

    def _grid(self, values: Sequence[SourcedValue], fields: Sequence[str]) -> QGridLayout:
        grid = headed_grid(("name", *fields))
        lines = groupby(values, lambda each: (each.place.name, each.place.profile))
        for line, (names, cells) in enumerate(lines, start=1):
            grid.addWidget(label(" – ".join(filter(None, names)), wrap=True), line, 0)
            for place, each in enumerate(cells, start=1):
                grid.addWidget(
                    self._filled(each, cell_box(each.label, each.place.field)), line, place
                )
        return grid

    def _list(self, values: Sequence[SourcedValue]) -> QFormLayout:
        form = QFormLayout()
        for each in values:
            worded = isinstance(each.value, tuple) or each.place.field == "joins_as"
            box = text_box(each.label) if worded else number_box(each.label)
            form.addRow(label(capitalised(each.label)), self._filled(each, box))
        return form

    def _filled(self, known: SourcedValue, box: QLineEdit) -> QLineEdit:
        box.setText(as_text(known.place, known.value))
        box.setCursorPosition(0)
        set_tip(box, f"{known.source.name}, {known.source.date}")
        if self._earlier and known.place in (each.place for each in self._earlier.values):
            box.setStyleSheet("font-weight: bold; text-decoration: underline")
        self._box_of[known] = box
        return box

    def _wording_parts(self, entry: object) -> Iterator[Part]:
        for part, area in self.wordings.items():
            yield label(part or "Wording", "heading")
            yield area
        if isinstance(entry, Rule):
            yield label("Wording is for reading: only numbers change the odds.", "muted")


def _text_area(part: str, text: str) -> QPlainTextEdit:
    area = QPlainTextEdit(text)
    area.setAccessibleName(part or "Wording")
    area.setTabChangesFocus(True)
    lines = sum(1 + len(line) // 120 for line in text.split("\n"))
    area.setFixedHeight(area.fontMetrics().lineSpacing() * min(max(lines, 3), 12) + 20)
    return area
