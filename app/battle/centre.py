"""The middle of the Battle view: the selected units over the Now panel, or else one page."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from app.battle.before_panel import BeforePanel
from app.battle.focus_panel import FocusPanel
from app.battle.mission_brief import MissionBrief, held_cards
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
from app.battle.pages.unit_pages import HalvesPage, RenamePage
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.widgets.basics import column, label, set_tip
from db.player import Shelf
from engine.battle.now.agenda import Item, Scores
from engine.battle.now.offers import Offer, offer_of
from engine.battle.now.suggestions import suggested_use
from models.battle.actions import UseRule
from models.battle.battle import ClauseRef, DueTest, Note
from models.battle.unit import Unit
from models.rules.taught import TaughtRule

_HINT = "Click a unit for its card, then an enemy for what to roll. ? lists every key."
# Under a card or an attack, the Now panel keeps this share of the height whatever it holds.
_SHARE_OF_NOW, _SHARE_IN_FIGHTS = 0.19, 0.24
_SHARE_BEFORE_THE_BATTLE = 0.3
_ANY_HEIGHT = 2**24 - 1


class Centre(QWidget):
    advice_asked = Signal(int)

    def __init__(
        self, recorder: BattleRecorder, selection: Selection, taught_rules: Shelf[TaughtRule]
    ) -> None:
        super().__init__()
        self._recorder, self._selection, self._taught_rules = recorder, selection, taught_rules
        self.page: Page | None = None
        self.objectives = ObjectiveStrip(recorder)
        self.now, self.focus = NowPanel(recorder, selection), FocusPanel(recorder, selection)
        self.mission = MissionBrief()
        self.before: BeforePanel | None = None
        self._odds_off, self._hint = label("ODDS OFF", "title"), label(_HINT, "muted", wrap=True)
        for each in (self._odds_off, self._hint):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        set_tip(self._odds_off, "No chances are shown anywhere in this battle.")
        parts = self._odds_off, self.objectives, self.focus, self.now, self.mission, self._hint
        self._lines = column(*parts, spacing=4)
        for stretching in (self.focus, self.now):
            self._lines.setStretchFactor(stretching, 1)
        self.setLayout(self._lines)

        self.now.result.clicked.connect(self.open_result)
        self.now.more.clicked.connect(self.open_rules)
        self.now.note.clicked.connect(lambda: self.open(NotePage(recorder)))
        self.focus.odds.weighed.connect(self.now.show_worths)
        requests = recorder.requests
        requests.item.connect(self._open_item)
        requests.offer.connect(self._open_offer)
        requests.rule.connect(self.open_rule)
        requests.use.connect(self._open_use)
        requests.teaching.connect(self._open_teaching)
        requests.score.connect(self.open_score)
        requests.addition.connect(lambda side: self.open(AddPage(recorder, taught_rules, side)))
        requests.effect.connect(lambda unit: self.open(EffectPage(recorder, unit, taught_rules)))
        requests.correction.connect(lambda unit: self.open(NumberPage(recorder, unit)))
        requests.renaming.connect(lambda unit: self.open(RenamePage(recorder, unit)))
        requests.halves.connect(lambda unit: self.open(HalvesPage(recorder, unit)))

    def refresh(self) -> None:
        self._arrange()
        if self.objectives.isVisibleTo(self):
            self.objectives.refresh()
        if self.page:
            self.page.refresh()
            return
        if self.before and self.before.isVisibleTo(self):
            self.before.refresh()
        if self.mission.isVisibleTo(self):
            self.mission.show_battle(self._recorder.battle)
        self.now.refresh()
        self.focus.refresh(self.now.items)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        battle, selected = self._recorder.battle, bool(self._selection.units)
        idle = not (self.page or selected)
        if battle.deploying and self.before is None:
            self.before = BeforePanel(self._recorder)
            self._lines.insertWidget(self._lines.indexOf(self.focus), self.before, 1)
        scoring = isinstance(self.page, ScorePage)
        shown = {
            self._odds_off: battle.odds_off,
            self.objectives: bool(battle.objectives)
            and (scoring or (idle and not battle.deploying)),
            self.before: idle and battle.deploying,
            self.focus: selected and not self.page,
            self.now: not self.page,
            self.mission: idle and battle.phase != "fight" and bool(held_cards(battle)),
            self._hint: idle and bool(battle.units) and battle.moment == 0 and not battle.deploying,
        }
        # What goes makes room before what comes asks for it.
        for widget, on in sorted(shown.items(), key=lambda each: each[1]):
            if widget:
                widget.setVisible(on)
        if selected:
            share = _SHARE_IN_FIGHTS if battle.phase == "fight" else _SHARE_OF_NOW
            self.now.setFixedHeight(round(share * self.height()))
        elif battle.deploying:
            self.now.setFixedHeight(round(_SHARE_BEFORE_THE_BATTLE * self.height()))
        else:
            self.now.setMaximumHeight(_ANY_HEIGHT)

    def open(self, page: Page) -> None:
        self.drop_page()
        self.page = page
        self.focus.odds.calculator.cancel()
        page.closed.connect(self.close_page)
        self._lines.addWidget(page, 1)
        self.refresh()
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

    def close_page(self) -> None:
        last_points = isinstance(self.page, ScorePage) and self._recorder.battle.over
        self.drop_page()
        self.refresh()
        if last_points:
            self.open_result()

    def open_rule(self, ref: ClauseRef) -> None:
        self._open_offer(offer_of(self._recorder.rules, ref))

    def open_score(self, side: int, drawing: bool = False) -> None:
        page = ScorePage(self._recorder, side, drawing)
        page.sheet.clicked.connect(self.open_result)
        self.open(page)

    def open_result(self) -> None:
        self.open(ResultPage(self._recorder))

    def open_rules(self) -> None:
        self.open(RuleList(self._recorder))

    def _open_offer(self, offer: Offer) -> None:
        self._open_use(suggested_use(self._recorder.rules, offer, self._selection.units))

    def _open_use(self, action: UseRule) -> None:
        choose = self._recorder.rules.clause(action.ref).choose
        if choose and choose.dice:
            page = DicePage(self._recorder, action)
            page.advice.clicked.connect(lambda: self.advice_asked.emit(action.ref.side))
            self.open(page)
        else:
            self.open(RulePage(self._recorder, action))

    def _open_teaching(self, ref: ClauseRef) -> None:
        """A rule of the whole army is taught on its selected unit, or else on its first."""
        army = [unit.id for unit in self._recorder.battle.army(ref.side)]
        unit = ref.unit or next((each for each in self._selection.units if each in army), army[0])
        self.open(EffectPage(self._recorder, unit, self._taught_rules, ref))

    def _open_item(self, item: Item) -> None:
        match item.subject:
            case Offer() as offer:
                self._open_offer(offer)
            case Scores(dues):
                self.open_score(dues[0].side, drawing=dues[0].kind == "draw")
            case DueTest(unit=unit_id) | Unit(id=unit_id):
                self._selection.choose(unit_id)
            case Note():
                self.open(NotePage(self._recorder))
