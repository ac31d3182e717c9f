"""The page that is being read, with the player's note on it and the way back."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.rules.card import Card
from app.rules.markup import heading, notice, paragraph, span
from app.rules.notes import Notes
from app.rules.page_html import home_html, page_html, preview_html
from app.rules.prose import Prose
from app.rules.trail import Trail
from app.services.reference.bookmarks import Mark, Marks, unmarked
from app.services.reference.pages import DetachmentPage, MissionPage, Page, RulePage, SheetPage
from app.services.reference.search import Reference, differs_in, in_play
from app.widgets.basics import button, column, relabel
from app.widgets.message_line import MessageLine
from db.player import PlayerFile
from db.search import MISSION_KINDS, changes_hit, faction_key
from models.attack.scenario import EDITIONS
from models.base import InputError
from models.battle.battle import Battle

_KEPT_AS_IT_WAS = "The battle in progress keeps its own, different, copy of this."
_LOST = "The library no longer has this. It may come back with an import."


class Pane(QWidget):
    """Its buttons are for the view to place."""

    moved = Signal()

    def __init__(
        self, reference: Reference, file: PlayerFile, battle: Callable[[], Battle | None]
    ) -> None:
        super().__init__()
        self.reference, self._file, self._battle = reference, file, battle
        self.trail = Trail()
        self.page: Page | None = None
        self._message = ""
        self.card = Card()
        self.notes = Notes(Marks(file, reference))
        self.trouble = MessageLine("danger")
        self.back = button("‹ Back", partial(self.step, -1), role="flat", tip="Alt+Left")
        self.forward = button("Forward ›", partial(self.step, 1), role="flat", tip="Alt+Right")
        self.amend = button("Your erratum", role="flat", tip="Change its numbers or wording")
        self.large = button("Large type", role="chip", tip="Enter. It hides your notes")
        lines = column(self.trouble, self.card, self.notes)
        lines.setStretchFactor(self.card, 1)
        self.setLayout(lines)
        self.large.toggled.connect(lambda: self._draw(0))
        self.card.followed.connect(self.open)
        self.card.pointed_at.connect(self._preview)

    @property
    def key(self) -> str:
        """As the library has it today."""
        return self.page.hit.key if self.page else self.trail.here.key

    def open(self, key: str, *, passing: bool = False) -> None:
        """The home page has no key. `passing` is for a card that a search shows on its way."""
        self.trail.here.scrolled = self.card.verticalScrollBar().value()
        self.trail.visit(key, passing=passing)
        self._message = ""
        self._draw(0)

    def step(self, by: int) -> None:
        if not self._message:
            self.trail.here.scrolled = self.card.verticalScrollBar().value()
            self.trail.step(by)
        self._message = ""
        self._draw(self.trail.here.scrolled)

    def show_message(self, text: str) -> None:
        self._message = text
        self._draw(0)

    def set_reference(self, reference: Reference) -> None:
        self.reference = reference
        self.notes.marks = Marks(self._file, reference)
        self.redraw()

    def redraw(self) -> None:
        self._draw(self.card.verticalScrollBar().value())

    def marks(self) -> dict[str, Mark]:
        """A file that cannot be read must not cost the rules."""
        marks, trouble = {}, ""
        try:
            marks = self.notes.marks.all()
        except InputError as error:
            trouble = f"Your bookmarks and notes cannot be read: {error}"
        self.trouble.say(trouble)
        return marks

    def _draw(self, scrolled: int) -> None:
        key, large = self.trail.here.key, self.large.isChecked()
        try:
            self.page = self.reference.page(key) if key and not self._message else None
        except InputError as error:
            # The page of changes reads the player's armies.
            self.page, self._message = None, str(error)
        page = self.page
        mark = None if self._message else self.marks().get(self.key)
        if page and not mark and not self.trouble.text():
            mark = unmarked(page.hit)
        self.notes.show_mark(mark, private=not large)
        self.card.layouts = (
            tuple(each for each, _ in page.layouts) if isinstance(page, MissionPage) else ()
        )
        self.card.show_html(*self._html(mark), page.hit.faction if page else "", large=large)
        self.card.verticalScrollBar().setValue(scrolled)
        self.back.setEnabled(self.trail.can_step(-1) or bool(self._message))
        self.forward.setEnabled(self.trail.can_step(1))
        self.amend.setVisible(not large)
        reworded = isinstance(page, RulePage) and page.rule and page.rule.reworded
        relabel(self.amend, "Mend or reinstate" if reworded else "Your erratum")
        self.amend.setEnabled(isinstance(page, RulePage | SheetPage | DetachmentPage))
        self.moved.emit()

    def _html(self, mark: Mark | None) -> tuple[str, str]:
        page, battle, key = self.page, self._battle(), self.trail.here.key
        if self._message:
            return "", paragraph(span("muted", self._message))
        if not key:
            return "", self._home()
        if page is None:
            name, place = (mark.name, mark.place) if mark else (key.rpartition("/")[2], "")
            return "", heading(name, escape(place)) + notice(escape(_LOST))
        prose = Prose(self.reference.terms(page.hit.edition, page.hit.faction), page.hit.key)
        answer, rest = page_html(page, prose, in_play(battle), self.large.isChecked())
        warning = ""
        if battle and battle.edition != page.hit.edition:
            warning = f"This is {page.hit.edition}th edition, and the battle is {battle.edition}th."
        elif differs_in(battle, page):
            warning = _KEPT_AS_IT_WAS
        warning = warning and notice(span("changed", warning))
        return (warning + answer, rest) if answer else ("", warning + rest)

    def _home(self) -> str:
        factions, missions = self.reference.library.factions, self.reference.missions
        lists = [
            (f"{n}th edition", {name: faction_key(n, name) for name in factions(n)})
            for n in EDITIONS
        ]
        mine = changes_hit(11, "")
        lists[1:1] = [
            ("Updates", {mine.name: mine.key}),
            *((f"{kind}s", missions.names(kind)) for kind in MISSION_KINDS if kind != "layout"),
        ]
        return home_html(lists)

    def _preview(self, key: str) -> None:
        if "/changes/" not in key and (page := self.reference.page(key)):
            self.card.show_preview(preview_html(page))
