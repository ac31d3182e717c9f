"""Adding a unit: a search of the datasheets, with their roles and points."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from app.services.armies.offers import Offer
from app.widgets.basics import button, column, label, row
from app.widgets.name_list import Results, Row
from models.library.datasheet import Datasheet
from models.phrases import dotted

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_LONGEST_SEARCH = 60


class UnitPicker(QFrame):
    """A click or Enter adds the unit, and the picker stays open for the next."""

    def __init__(
        self, name: str, find: Callable[[str], list[Offer]], add: Callable[[Datasheet], None]
    ) -> None:
        super().__init__()
        self._find, self._add = find, add
        self._offers: list[Offer] = []
        self.setProperty("role", "card")
        self.search = QLineEdit(maxLength=_LONGEST_SEARCH, placeholderText="Name, role or ally")
        self.search.setAccessibleName(f"{name}: find a unit")
        self.search.textChanged.connect(lambda: self.refresh(place=0))
        self.search.returnPressed.connect(self._take)
        self.search.installEventFilter(self)
        self.found = Results()
        self.found.setAccessibleName(f"{name}: units to add")
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.found.itemClicked.connect(self._take)
        self._nothing = label("No unit has those words.", "muted")
        done = button("Done", self.hide)
        done.setAccessibleName(f"{name}: done adding")
        self.setLayout(column(row(self.search, done), self._nothing, self.found, margin=4))
        self.hide()

    def open(self) -> None:
        self.show()
        self.search.clear()
        self.refresh(place=0)
        self.search.setFocus()

    def refresh(self, place: int | None = None) -> None:
        """With no `place`, the list stays where it is."""
        if self.isHidden():
            return
        current, scrolled = self.found.currentRow(), self.found.verticalScrollBar().value()
        self._offers = self._find(self.search.text())
        self.found.show_found(list(map(_row, self._offers)))
        self.found.setCurrentRow(current if place is None else place)
        self.found.verticalScrollBar().setValue(scrolled if place is None else 0)
        self._nothing.setVisible(not self._offers)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if step := _STEPS.get(Qt.Key(event.key())):
            last = self.found.count() - 1
            self.found.setCurrentRow(min(max(0, self.found.currentRow() + step), last))
        elif event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            return False
        return True

    def _take(self) -> None:
        if 0 <= (place := self.found.currentRow()) < len(self._offers):
            self._add(self._offers[place].sheet)
            self.search.selectAll()


def _row(offer: Offer) -> Row:
    points = f"{' / '.join(map(str, offer.prices))} pts" * bool(offer.prices)
    facts = points, offer.role, f"{offer.taken} in the army" * bool(offer.taken)
    return Row(offer.sheet.key, offer.sheet.name, dotted(facts))
