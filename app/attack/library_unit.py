"""A unit taken from the library, with its size, leaders, detachment, wargear and wounds."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.attack.controls import Spin
from app.attack.unit_search import UnitSearch
from app.attack.wargear import WargearEditor
from app.widgets.basics import column, label, row, set_tip
from app.widgets.choice_box import ChoiceBox
from db.library import Library
from engine.army.entries import army_of, entry_of
from engine.effects.model_keywords import keyword_tags
from engine.matchup.setup import LibraryUnit
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet
from models.names import fold
from models.phrases import noun
from models.rules.terms import holds


def _box(name: str, on_choice: Callable[[], object]) -> ChoiceBox[Any]:
    """Those of a row share its width evenly, however long their entries."""
    box: ChoiceBox[Any] = ChoiceBox(name, lambda _: on_choice())
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    set_tip(box, name)
    return box


class LibraryUnitEditor(QWidget):
    """`models` is long, so the owner places it, below the unit's toggles."""

    changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._sheet: Datasheet | None = None
        self._fieldable: dict[str, Datasheet] = {}
        # Those that the unit can take, by key: each one's name and the part that would bear it.
        self._enhancements: dict[str, tuple[str, int]] = {}
        self.search = UnitSearch(library)
        self.search.picked.connect(self._pick)
        self.wargear = WargearEditor()
        self.wargear.changed.connect(self._changed)
        self.size_box = _box("Size", self._resize)
        self.leader = _box("Leader", self._show_models)
        self.support = _box("Support", self._show_models)
        self.bodyguard = _box("Bodyguard", self._join_bodyguard)
        self.detachment = _box("Detachment", self._offer_enhancements)
        self.enhancement = _box("Enhancement", self._changed)
        self.wounds_lost = Spin("Wounds lost", 0, 0, self.changed.emit)
        self.models = QWidget()
        hurt = row(self.wounds_lost, label("Wounds already lost", "small"), None, spacing=4)
        self.models.setLayout(column(self.wargear, hurt, spacing=2))
        self.details = QWidget()
        self.details.setLayout(
            column(
                row(self.size_box, self.leader, self.support, self.bodyguard, spacing=4),
                row(self.detachment, self.enhancement, spacing=4),
                spacing=4,
            )
        )
        self.setLayout(column(self.search, self.details, spacing=4))
        self.details.hide()

    @property
    def chosen(self) -> bool:
        return self._sheet is not None

    def unit(self) -> LibraryUnit:
        if self._sheet is None:
            raise InputError("find a unit by its name, or click Typed to enter its profile.")
        sheets = self._sheets()
        if not self.wargear.models(0):
            raise InputError(f"{self._sheet.name} needs at least one model")
        entries = [
            replace(entry_of(sheet, leads=0 if part else None), models=self.wargear.models(part))
            for part, sheet in enumerate(sheets)
        ]
        if key := self.enhancement.value:
            _, bearer = self._enhancements[key]
            entries[bearer] = replace(entries[bearer], enhancement=key)
        detachment = self.detachment.value
        army = replace(
            army_of(self._sheet),
            units=tuple(entry for entry in entries if entry.models),
            detachments=(detachment,) if detachment else (),
        )
        return LibraryUnit(army, self.wounds_lost.value())

    def set_edition(self, edition: Edition) -> None:
        """Its namesake in that edition takes over. With none it stays, for the way back."""
        self.search.set_edition(edition)
        if (sheet := self._sheet) and sheet.edition != edition:
            for found in self._library.find_datasheets(sheet.name, edition):
                if (fold(found.name), found.faction) == (fold(sheet.name), sheet.faction):
                    self._pick(found.key)
                    return

    def follow_library(self) -> None:
        """The unit stays as the player made it up, but for wargear that its datasheet has lost."""
        self.search.search_again()
        if self._sheet is None:
            return
        made_up = {sheet.key: self.wargear.models(n) for n, sheet in enumerate(self._sheets())}
        if not isinstance(sheet := self._library.entry(self._sheet.key), Datasheet):
            self._sheet = None
            self.search.settle("")
            self.changed.emit()
            return
        self._offer(sheet, self.size_box.value, made_up)
        sheets, models = self._sheets(), []
        for part, each in enumerate(sheets):
            kept, known = made_up.get(each.key), {*each.wargear, *(w.name for w in each.weapons)}
            if kept is None or any(not known >= {*row.weapons, *row.wargear} for row in kept):
                kept = each.sizes[0 if part else self.size_box.value or 0].models
            models.append(kept)
        self.wargear.show_models(sheets, models)
        self._offer_enhancements()

    def _pick(self, key: str, joined_by: Datasheet | None = None) -> None:
        sheet = self._library.datasheet(key)
        self._offer(sheet, 0, [joined_by.key] if joined_by else [])
        self.wounds_lost.show_value(0)
        self.search.settle(sheet.name)
        self._resize()

    def _offer(self, sheet: Datasheet, size: int | None, joined_by: Collection[str]) -> None:
        """Fills the boxes for that datasheet. `joined_by` has the keys of its leaders."""
        self._sheet = sheet
        army = sheet.edition, sheet.faction, sheet.mode
        self._fieldable = {each.key: each for each in self._library.datasheets(*army)}
        sizes = (
            (f"{sheet.size_name(s)} {noun('models', s.count)}", n)
            for n, s in enumerate(sheet.sizes)
        )
        self.size_box.offer(sizes, size)
        for box, part in ((self.leader, "leader"), (self.support, "support")):
            joiners = [
                (f"+ {each.name}", each.key)
                for each in self._fieldable.values()
                if each.joins_as == part and fold(sheet.name) in map(fold, each.leads)
            ]
            chosen = next((key for _, key in joiners if key in joined_by), "")
            box.offer([(f"No {part}", ""), *joiners], chosen)
        led = (
            each for each in self._fieldable.values() if fold(each.name) in map(fold, sheet.leads)
        )
        self.bodyguard.offer([("On its own", ""), *((f"With {s.name}", s.key) for s in led)])
        detachments = ((each.name, each.name) for each in self._library.detachments(*army))
        self.detachment.offer([("No detachment", ""), *detachments], self.detachment.value)
        for box in (self.leader, self.support, self.bodyguard):
            box.setVisible(box.count() > 1)

    def _join_bodyguard(self) -> None:
        if key := self.bodyguard.value:
            self._pick(key, joined_by=self._sheet)

    def _sheets(self) -> list[Datasheet]:
        assert self._sheet is not None
        keys = self.leader.value, self.support.value
        return [self._sheet, *(self._fieldable[key] for key in keys if key)]

    def _resize(self) -> None:
        self._show_models(resized=True)

    def _show_models(self, resized: bool = False) -> None:
        own, *joined = sheets = self._sheets()
        models = own.sizes[self.size_box.value or 0].models if resized else self.wargear.models(0)
        self.wargear.show_models(sheets, [models, *(sheet.sizes[0].models for sheet in joined)])
        self._offer_enhancements()

    def _offer_enhancements(self) -> None:
        sheets = self._sheets()
        army = sheets[0].edition, sheets[0].faction, sheets[0].mode
        self._enhancements = {
            rule.key: (rule.name, part)
            for detachment in self._library.detachments(*army)
            if detachment.name == self.detachment.value
            for rule in self._library.enhancements(detachment)
            for part, sheet in enumerate(sheets)
            if holds(rule.applies_to or "Character", keyword_tags(sheet))
            and holds("not Epic Hero", keyword_tags(sheet))
        }
        named = ((name, key) for key, (name, _) in self._enhancements.items())
        self.enhancement.offer([("No enhancement", ""), *named], self.enhancement.value)
        self.enhancement.setVisible(self.enhancement.count() > 1)
        self._changed()

    def _changed(self) -> None:
        wounds = sum(
            models.count * sheet.profile(models.profile).W
            for part, sheet in enumerate(self._sheets())
            for models in self.wargear.models(part)
        )
        self.wounds_lost.show_value(self.wounds_lost.value(), most=max(0, wounds - 1))
        self.changed.emit()
