"""The middle of the Battle view: the Now panel over the selected units, or else one page."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from app.battle.focus_panel import FocusPanel
from app.battle.now_panel import NowPanel
from app.battle.objective_strip import ObjectiveStrip
from app.battle.pages.add_page import AddPage
from app.battle.pages.dice_page import DicePage
from app.battle.pages.effect_page import EffectPage
from app.battle.pages.note_page import NotePage
from app.battle.pages.number_page import NumberPage
from app.battle.pages.page import Page
from app.battle.pages.rule_list import RuleList
from app.battle.pages.rule_page import RulePage
from app.battle.pages.score_pages import ResultPage, ScorePage
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.widgets.basics import column, label, set_tip
from db.library import Library
from db.player import Shelf
from engine.battle.now.agenda import Item
from engine.battle.now.offers import Offer, offer_of
from engine.battle.now.suggestions import suggested_use
from engine.score import score
from models.battle.battle import ClauseRef, DueTest, Note
from models.battle.unit import Unit
from models.rules.taught import TaughtRule


class Centre(QWidget):
    advice_asked = Signal(int)

    def __init__(
        self,
        recorder: BattleRecorder,
        selection: Selection,
        library: Library,
        taught_rules: Shelf[TaughtRule],
    ) -> None:
        super().__init__()
        self._recorder, self._selection, self.library = recorder, selection, library
        self._taught_rules = taught_rules
        self.page: Page | None = None
        self.objectives = ObjectiveStrip(recorder)
        self.now, self.focus = NowPanel(recorder, selection), FocusPanel(recorder, selection)
        self._odds_off = label("ODDS OFF", "title")
        self._odds_off.setAlignment(Qt.AlignmentFlag.AlignCenter)
        set_tip(self._odds_off, "No chances are shown anywhere in this battle.")
        self._lines = column(self._odds_off, self.objectives, self.now, self.focus)
        self._lines.setStretchFactor(self.focus, 1)
        self.setLayout(self._lines)

        self.now.item_asked.connect(self._open_item)
        self.now.result.clicked.connect(self.open_result)
        self.now.more.clicked.connect(self.open_rules)
        self.now.note.clicked.connect(lambda: self.open(NotePage(recorder)))
        self.focus.odds.weighed.connect(self.now.show_worths)
        self.focus.odds.chips.choice_asked.connect(self.open_rule)
        self.focus.card.effect_asked.connect(
            lambda u: self.open(EffectPage(recorder, u, taught_rules))
        )
        self.focus.card.rule_asked.connect(self.open_rule)
        self.focus.card.correction_asked.connect(lambda unit: self.open(NumberPage(recorder, unit)))

    def refresh(self) -> None:
        self._odds_off.setVisible(self._recorder.battle.odds_off)
        self.objectives.refresh()
        if self.page:
            self.page.refresh()
        else:
            self.now.refresh()
            self.focus.refresh(self.now.items)

    def open(self, page: Page) -> None:
        self.drop_page()
        self.page = page
        self.focus.odds.calculator.cancel()
        self.now.hide()
        self.focus.hide()
        page.closed.connect(self.close_page)
        self._lines.addWidget(page, 1)
        page.refresh()
        page.show()
        (page.first_field() or self).setFocus()

    def drop_page(self) -> None:
        """For a caller that refreshes everything afterwards."""
        page, self.page = self.page, None
        if page:
            # Left to itself, Qt would hand the focus to the next field, which would eat the keys.
            self.setFocus()
            page.hide()
            page.deleteLater()
            self.now.show()
            self.focus.show()

    def close_page(self) -> None:
        last_points = isinstance(self.page, ScorePage) and self._recorder.battle.over
        self.drop_page()
        self.refresh()
        if last_points:
            self.open_result()

    def open_rule(self, ref: ClauseRef) -> None:
        self._open_offer(offer_of(self._recorder.rules, ref))

    def open_score(self, side: int) -> None:
        self.open(ScorePage(self._recorder, self.library.missions, side))

    def open_result(self) -> None:
        page = ResultPage(self._recorder)
        page.score_asked.connect(self.open_score)
        self.open(page)

    def open_add(self, side: int) -> None:
        self.open(AddPage(self._recorder, self.library, self._taught_rules, side))

    def open_rules(self) -> None:
        page = RuleList(self._recorder)
        page.offer_asked.connect(self._open_offer)
        page.item_asked.connect(self._open_item)
        self.open(page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.page:
            self.now.fit_the_window()

    def _open_offer(self, offer: Offer) -> None:
        action = suggested_use(self._recorder.rules, offer, self._selection.units)
        choose = self._recorder.rules.clause(offer.ref).choose
        if choose and choose.dice:
            page = DicePage(self._recorder, action)
            page.advice.clicked.connect(lambda: self.advice_asked.emit(offer.ref.side))
            self.open(page)
        else:
            self.open(RulePage(self._recorder, action))

    def _open_item(self, item: Item) -> None:
        match item.subject:
            case Offer() as offer:
                self._open_offer(offer)
            case score.Due(side=side):
                self.open_score(side)
            case DueTest(unit=unit_id) | Unit(id=unit_id):
                self._selection.choose(unit_id)
            case Note():
                self.open(NotePage(self._recorder))
