"""The tabs beside the charts."""

from functools import partial

from PySide6.QtWidgets import QFrame

from app.attack.controls import Tabs
from app.attack.page import Page
from app.attack.rolls import Rolls
from app.attack.working import assumed_html, funnels_html, muted, worth_html
from app.widgets.basics import column, scrolling
from app.widgets.worker import Worker
from engine.attack import rule_worth
from engine.matchup.question import Question
from models.attack.odds import Play, RuleWorth
from models.base import InputError


class Explanation(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.worker = Worker(self)
        # The play whose rules have yet to be weighed: it costs one more attack for each rule.
        self._unweighed: Play | None = None
        self.funnels = Page("Working")
        self.worth = Page("Rules' worth")
        self.assumed = Page("Assumed")
        self.rolls = Rolls()
        self.tabs = Tabs()
        for page in (self.funnels, self.worth, self.assumed):
            self.tabs.addTab(page, page.accessibleName())
        self.tabs.addTab(scrolling(column(self.rolls)), "Charge and battle-shock")
        self.tabs.currentChanged.connect(self._weigh)
        box = column(self.tabs)
        box.setContentsMargins(8, 2, 8, 6)
        self.setLayout(box)

    def show_play(self, question: Question, play: Play) -> None:
        self.rolls.show_question(question)
        self.funnels.write(partial(funnels_html, play.odds.funnels))
        self.assumed.write(partial(assumed_html, question, play))
        self.worth.write(partial(muted, "Working it out…"))
        self.worker.cancel()
        self._unweighed = play
        self._weigh()

    def clear(self) -> None:
        self.worker.cancel()
        self._unweighed = None
        for page, what in (
            (self.funnels, "each roll of the attack, and why it needs what it does"),
            (self.worth, "what each rule adds to the attack"),
            (self.assumed, "what the odds take for granted or leave out"),
        ):
            page.write(partial(muted, f"Once there are odds, this shows {what}."))

    def _weigh(self) -> None:
        if self._unweighed and self.tabs.currentWidget() is self.worth:
            play, self._unweighed = self._unweighed, None
            self.worker.submit(partial(rule_worth, play.scenario), self._show_worth, self._refused)

    def _show_worth(self, worths: tuple[RuleWorth, ...]) -> None:
        self.worth.write(partial(worth_html, worths))

    def _refused(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self.worth.write(partial(muted, str(error)))
