"""The Rules view: a search box and its results beside a card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from app.rules.pane import Pane
from app.rules.results import found_row, marked_row
from app.services.armies.saved import Armies
from app.services.reference.search import Reference, in_play
from app.widgets.basics import button, column, letters, row
from app.widgets.message_line import MessageLine
from app.widgets.name_list import Results
from db.library import Library
from db.player import PlayerFile
from db.search import LONGEST_SEARCH
from models.attack.scenario import Edition
from models.battle.battle import Battle
from models.phrases import dotted

_EDITIONS: dict[Edition | None, str] = {11: "11th", 10: "10th", None: "Both"}
_LIST_WIDTH_IN_LETTERS, _WIDEST_LIST = 40, 380
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_SIDE_BUTTONS = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}


class RulesView(QWidget):
    """`battle` gives the battle in progress, if there is one, whenever the view asks."""

    # The key of a datasheet, detachment, rule or article.
    erratum_wanted = Signal(str)

    def __init__(
        self, library: Library, file: PlayerFile, battle: Callable[[], Battle | None] = lambda: None
    ) -> None:
        super().__init__()
        self._battle = battle
        self._edition: Edition | None = 11
        # The edition of the battle that the chips last followed.
        self._followed: Edition | None = None
        armies = Armies(library, file)
        self.pane = pane = Pane(
            Reference(library, lambda: list(armies.all().values())), file, battle
        )
        self.card = pane.card

        self.search = QLineEdit(clearButtonEnabled=True, maxLength=LONGEST_SEARCH)
        self.search.setPlaceholderText("Rule, unit, weapon or number")
        self.search.setAccessibleName("Search the rules")
        self.editions = {
            edition: button(text, partial(self.set_edition, edition), role="chip")
            for edition, text in _EDITIONS.items()
        }
        self.editions[11].setChecked(True)
        self.count = MessageLine("small")
        self.results = Results()
        self._list = QWidget()
        self._list.setLayout(column(self.count, self.results))
        self._fit()
        tools = (pane.notes.bookmark, pane.notes.add, pane.amend, pane.large)
        bar = row(self.search, *self.editions.values(), pane.back, pane.forward, None, *tools)
        self.setLayout(column(bar, row(self._list, pane), margin=8))

        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(pane.large.click)
        self.search.installEventFilter(self)
        self.card.viewport().installEventFilter(self)
        self.results.currentRowChanged.connect(self._open_row)
        self.results.itemActivated.connect(pane.large.click)
        pane.moved.connect(self._mark_shown)
        pane.large.toggled.connect(self._list.setHidden)
        pane.notes.changed.connect(self._marks_changed)
        pane.amend.clicked.connect(lambda: self.erratum_wanted.emit(pane.key))
        for keys, action in {
            "Alt+Left": pane.back.click,
            "Alt+Right": pane.forward.click,
            "Ctrl+B": partial(self._privately, pane.notes.bookmark.click),
            "Ctrl+Shift+N": partial(self._privately, pane.notes.add.click),
            "Esc": self._back_out,
        }.items():
            QShortcut(QKeySequence(keys), self).activated.connect(action)

    def focus_search(self) -> None:
        """What is typed next replaces the last search, and is for the edition being played."""
        if (battle := self._battle()) and battle.edition != self._edition:
            self.set_edition(battle.edition)
        self.pane.trail.stay()
        self.search.setFocus()
        self.search.selectAll()

    def set_edition(self, edition: Edition | None) -> None:
        """None finds both."""
        self._choose(edition)
        self._find()

    def follow_library(self) -> None:
        """The card that is showing stays, as the new library has it."""
        old = self.pane.reference
        self.pane.set_reference(Reference(old.library, old.armies))
        self._relist()

    def show_page(self, key: str) -> None:
        self.pane.open(key)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if (battle := self._battle()) and battle.edition != self._followed:
            self._followed = battle.edition
            self._choose(battle.edition)
        self._relist()
        self.pane.redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.layout():
            self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The keys for reading work while typing, and so do the mouse's side buttons."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._pressed(event)
        is_press = event.type() == QEvent.Type.MouseButtonPress
        if isinstance(event, QMouseEvent) and is_press and event.button() in _SIDE_BUTTONS:
            self.pane.step(_SIDE_BUTTONS[event.button()])
            return True
        return False

    def _fit(self) -> None:
        for each in (self.search, self._list):
            each.setFixedWidth(min(letters(self, _LIST_WIDTH_IN_LETTERS), _WIDEST_LIST))

    def _pressed(self, event: QKeyEvent) -> bool:
        key = Qt.Key(event.key())
        if event.text() == "/":
            self.focus_search()
        elif key in _STEPS:
            wanted = max(0, self.results.currentRow() + _STEPS[key])
            self.results.setCurrentRow(min(wanted, self.results.count() - 1))
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self.card, event)
        else:
            return False
        return True

    def _choose(self, edition: Edition | None) -> None:
        self._edition = edition
        for each, chip in self.editions.items():
            chip.setChecked(each == edition)

    def _find(self) -> None:
        self._list_results()
        if not self.search.text().strip():
            self.pane.open("", passing=True)
        elif self.results.count():
            self.results.setCurrentRow(0)
        else:
            self.pane.show_message(self.count.text())

    def _marks_changed(self) -> None:
        if not self.search.text().strip():
            self._relist()

    def _relist(self) -> None:
        self._list_results()
        self._mark_shown()

    def _list_results(self) -> None:
        reference, battle, text = self.pane.reference, self._battle(), self.search.text().strip()
        playing = in_play(battle)
        if text:
            rows, hits = [], list(reference.find(text, self._edition, battle))
            said = "● is in this battle" * any(hit.key in playing for hit in hits)
            if not hits or hits[0].guessed:
                said = self._why_not(text) + " The nearest:" * bool(hits)
        else:
            rows = [marked_row(mark) for mark in self.pane.marks().values()]
            hits = reference.contents(self._edition or 11, battle)
            parts = ("Yours" * bool(rows), "● This battle" * bool(battle), "Core rules")
            said = dotted(parts)
        rows += [
            found_row(hit, in_play=hit.key in playing, with_edition=self._edition is None)
            for hit in hits
        ]
        self.count.say(said)
        with QSignalBlocker(self.results):
            self.results.show_found(rows)

    def _why_not(self, text: str) -> str:
        other = self.pane.reference.find(text, None, limit=1) if self._edition else ()
        if other and not other[0].guessed:
            return f"“{text}” is in {other[0].edition}th edition only."
        return f"Nothing has the words “{text}”."

    def _open_row(self, place: int) -> None:
        if place >= 0:
            self.pane.open(self.results.key_at(place), passing=True)

    def _mark_shown(self) -> None:
        """A rule and its errata are rows of their own, with one card."""
        current = self.results.currentRow()
        if current < 0 or self.results.key_at(current) != self.pane.trail.here.key:
            with QSignalBlocker(self.results):
                self.results.setCurrentRow(self.results.row_of(self.pane.key))

    def _privately(self, action: Callable[[], object]) -> None:
        if not self.pane.large.isChecked():
            action()

    def _back_out(self) -> None:
        if self.pane.large.isChecked():
            self.pane.large.click()
        elif self.search.hasFocus():
            self.pane.trail.stay()
            self.search.clear()
        self.search.setFocus()
