"""The list of saved armies, and the ways to get another."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidgetItem

from app.armies.sources import ListSources
from app.widgets.basics import button, column, label, letters, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.name_list import DESCRIPTION, NameList
from db.library import Library
from engine.army.prices import army_points
from models.army import Army
from models.attack.scenario import EDITIONS

_KEY = Qt.ItemDataRole.UserRole
_WIDTH_IN_LETTERS, _WIDEST = 36, 350


class ArmyShelf(QFrame):
    # A saved army's key, or "" for the list under review.
    picked = Signal(str)
    # An empty army or a sample, to be saved as a new one.
    begun = Signal(object)

    def __init__(self, library: Library, sources: ListSources) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._fit()
        self.armies = NameList("Saved armies", bold=True)
        self.armies.currentItemChanged.connect(self._pick)
        self._new: ChoiceBox[Army | None] = ChoiceBox("New army", self._begin)
        self.offer_new(library)
        imports = row(button("Paste a list", sources.paste), button("Open…", sources.choose_file))
        self.setLayout(column(label("Armies", "title"), imports, self._new, self.armies, margin=8))

    def offer_new(self, library: Library) -> None:
        empty = (
            (
                f"{faction} ({edition}th)",
                Army(name=faction, edition=edition, faction=faction, size="Strike Force"),
            )
            for edition in EDITIONS
            for faction in library.factions(edition)
        )
        samples = ((f"Sample: {a.name} ({a.edition}th)", a) for a in library.sample_armies())
        self._new.offer([("New army…", None), *empty, *samples])

    def show_armies(self, saved: dict[str, Army], unsaved: Army | None, shown: str | None) -> None:
        """By name, so that an army does not move while it is being edited."""
        rows = sorted(saved.items(), key=lambda each: each[1].name.casefold())
        if unsaved:
            rows.insert(0, ("", unsaved))
        self.armies.blockSignals(True)
        if [key for key, _ in rows] != [item.data(_KEY) for item in self._items()]:
            self.armies.clear()
            for key, _ in rows:
                QListWidgetItem(self.armies).setData(_KEY, key)
        for item, (key, army) in zip(self._items(), rows, strict=True):
            facts = f"{army.faction} · {army_points(army)} pts · {army.edition}th"
            item.setText(f"{'Not saved: ' * (not key)}{army.name}")
            item.setData(DESCRIPTION, facts)
            if key == (shown or ""):
                self.armies.setCurrentItem(item)
        self.armies.blockSignals(False)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        self.setFixedWidth(min(letters(self, _WIDTH_IN_LETTERS), _WIDEST))

    def _items(self) -> list[QListWidgetItem]:
        return [self.armies.item(place) for place in range(self.armies.count())]

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item is not None:
            self.picked.emit(item.data(_KEY))

    def _begin(self, army: Army | None) -> None:
        self._new.setCurrentIndex(0)
        if army:
            self.begun.emit(army)
