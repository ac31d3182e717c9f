"""The Plan view: a bar that says which battle this is, over the page in use."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QWidget

from app.plan.bar import PlanBar
from app.plan.controller import PlanController
from app.plan.detail_panel import DetailPanel
from app.plan.dice_page import DicePage
from app.plan.grid_panel import GridPanel
from app.plan.job import Job
from app.plan.matchup_page import MatchupPage
from app.plan.moment_page import MomentPage
from app.plan.plan_panel import PlanPanel
from app.plan.saved_page import SavedPage
from app.plan.table_page import TablePage
from app.services.battles.live_battle import opening
from app.services.battles.taught_rules import taught_rules
from app.services.planning.deployed import on_a_layout
from app.services.planning.planned_battle import same_armies
from app.services.planning.saved import SavedPlans
from app.setup.view import SetupView
from app.widgets.basics import LineLabel, button, column, label, panel, restyle, row
from app.widgets.chip_bar import Chip
from db.library import Library
from db.player import BattleStore, PlayerFile
from engine.battle.uses.own_effects import with_taught
from engine.plan.strike import forget_choices
from models.base import InputError
from models.battle.actions import Action
from models.battle.battle import Battle
from models.battle.plan import Plan

if TYPE_CHECKING:
    from engine.plan.places import Place

_SANDBOX_IN_USE = (
    "Steps are tried in the sandbox, which holds other work. "
    "To replace it, choose Sandbox ▾ › Copy the live battle."
)


class PlanView(QWidget):
    def __init__(self, library: Library, file: PlayerFile) -> None:
        super().__init__()
        self._library, self._file = library, file
        controller = self.controller = PlanController(self)
        self.session = controller.session
        self.grid, self.detail, self.plan = (
            GridPanel(controller),
            DetailPanel(controller),
            PlanPanel(controller),
        )
        self.turn_page = QWidget()
        self.turn_page.setLayout(self._columns())
        self._why_not = label(role="muted", wrap=True)
        choose = button("Choose two armies", self.try_armies, role="primary")
        self._nothing = panel(column(self._why_not, row(choose, None), None, margin=16))
        self.table, self.dice = TablePage(self.session, library, file), DicePage(controller)
        self.saved, self.moments = (
            SavedPage(controller, SavedPlans(file)),
            MomentPage(BattleStore(file)),
        )
        self.matchup = MatchupPage(controller)
        self.setup: SetupView | None = None
        self._page: QWidget = self.turn_page
        self._pages = QStackedWidget()
        for page in (
            self.turn_page,
            self._nothing,
            self.table,
            self.dice,
            self.matchup,
            self.saved,
            self.moments,
        ):
            self._pages.addWidget(page)

        self.status = LineLabel()
        self._undo = button("Undo", controller.undo, tip="The last change to the plan (Ctrl+Z)")
        self.bar = PlanBar(self.sandbox_ways, self.table.roll, self.table.seeding, self._undo)
        lines = column(self.bar, self._pages, self.status, spacing=3, margin=4)
        lines.setStretchFactor(self._pages, 1)
        self.setLayout(lines)

        controller.moved.connect(self._show_page)
        controller.changed.connect(self._show_bar)
        for speaker in (controller.said, self.table.said):
            speaker.connect(self._say)
        self.detail.play.played.connect(self._play)
        self.detail.distance_asked.connect(self.grid.map.ask_distance)
        self.plan.moves.chosen.connect(self._move)
        self.table.advice_asked.connect(self.advise)
        self.saved.opened.connect(self._open_saved)
        self.moments.chosen.connect(self._fork)
        self.moments.failed.connect(lambda text: self._say(text, True))
        self._bind_keys()

    def set_battle(self, battle: Battle | None) -> None:
        was = self.session.live
        self.session.set_battle(battle)
        if self.session.live is not was:
            self.saved.shelf.keep_unsaved(was, "live battle")
        if self.isVisible() and not self.session.in_sandbox:
            self.controller.reload()

    def follow_library(self) -> None:
        if self.setup:
            self.setup.follow_library()
        if (sandbox := self.session.sandbox) and sandbox.begin_again:
            self.table.drop()
            try:
                self.session.follow_library()
            except (InputError, OSError) as error:
                self._say(f"The sandbox keeps its old numbers: {error}", True)
            if self.isVisible():
                self.controller.reload()

    def shut_down(self) -> None:
        self.controller.pause()
        for job in self.findChildren(Job):
            job.shut_down()
        self.table.drop()
        self.saved.shelf.keep_unsaved(self.session.live, "live battle")
        self.saved.shelf.keep_unsaved(self.session.copy, "sandbox")
        self.session.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._open(self._page)

    def hideEvent(self, event: QHideEvent) -> None:
        self.controller.pause()
        forget_choices()
        if self._page is self.moments:
            self._page = self.turn_page

    def _open(self, page: QWidget) -> None:
        self._page = page
        self.controller.reload()
        if page is self.turn_page:
            self.grid.map.setFocus()

    def advise(self, side: int, in_sandbox: bool = True) -> None:
        """Opens the advice on that side's pool of dice."""
        self.session.in_sandbox = in_sandbox
        self.controller.planned_battle.side = side
        self._open(self.dice)

    def _fork(self, battle: Battle, origin: str, *plans: Plan) -> None:
        self._change_sandbox(partial(self.session.fork, battle, origin, *plans))

    def _change_sandbox(self, change: Callable[[], object]) -> bool:
        self.table.drop()
        self.saved.shelf.keep_unsaved(self.session.copy, "sandbox")
        try:
            change()
        except (InputError, OSError) as error:
            self._say(f"The sandbox could not be opened: {error}", True)
            return False
        self._say("This is a copy. Nothing done here reaches a real battle.", False)
        self._open(self.turn_page)
        return True

    def _columns(self) -> QHBoxLayout:
        left = column(self.grid, self.detail, spacing=4)
        left.setStretchFactor(self.grid, 1)
        columns = row(left, self.plan, spacing=4)
        for index, share in enumerate((29, 10)):
            columns.setStretch(index, share)
        # The panels keep their sizes whatever is in them.
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part in (self.grid, self.plan):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        return columns

    def _bind_keys(self) -> None:
        controller, tools = self.controller, self.detail.tools
        keys: dict[str, Callable[[], object]] = {
            "X": controller.reverse,
            "M": self.grid.next_phase,
            "S": controller.suggest,
            "Esc": controller.cancel_search,
            # A Mac laptop has no Del, and Backspace alone forgets a distance.
            **dict.fromkeys(("Del", "Ctrl+Backspace"), tools.remove_step),
            "Ctrl+Up": partial(tools.move_step, -1),
            "Ctrl+Down": partial(tools.move_step, 1),
            "Ctrl+Z": controller.undo,
        }
        for key, press in keys.items():
            QShortcut(QKeySequence(key), self.turn_page).activated.connect(press)

    def _show_page(self) -> None:
        page, planned_battle = self._page, self.session.planned_battle
        if (page is self.table and not self.session.in_sandbox) or (
            page is self.dice and not self.dice.ref
        ):
            page = self._page = self.turn_page
        if page in (self.turn_page, self.matchup) and not self.controller.ready:
            page = self._nothing
            why = (
                "A plan starts from a battle. Start one in the Battle tab, or try two armies here."
            )
            if planned_battle:
                off = planned_battle.battle.odds_off
                why = "Odds are off for this battle." if off else "Both armies need units."
            self._why_not.setText(why)
        elif isinstance(page, TablePage | DicePage | MatchupPage | SavedPage | MomentPage):
            page.refresh()
        # Hidden, its grid could still have the keys, and name units that have gone.
        self.turn_page.setEnabled(self.controller.ready)
        self._pages.setCurrentWidget(page)
        self._show_bar()

    def _show_bar(self) -> None:
        session, at_table = self.session, self._page is self.table
        pages: dict[str, QWidget] = {"Turn plan": self.turn_page}
        if (ref := self.dice.ref) and (
            choose := self.controller.planner.turn.rules.clause(ref).choose
        ):
            pages[choose.label or "Dice"] = self.dice
        pages |= {"Sandbox table": self.table} if session.in_sandbox else {}
        pages |= {"Match-up": self.matchup} if self.controller.ready else {}
        pages["Save and compare"] = self.saved
        chips = (Chip(t, partial(self._turn_to, p), p is self._page) for t, p in pages.items())
        self.bar.show_session(session, chips, at_table)
        self.table.roll.setVisible(at_table)
        rolls_here = at_table or self._page is self.turn_page
        self.table.seeding.setVisible(session.in_sandbox and rolls_here)
        self._undo.setVisible(self._page is self.turn_page)
        self._undo.setEnabled(session.can_undo)

    def _turn_to(self, page: QWidget) -> None:
        self._say("", False)
        self._open(page)

    def _say(self, text: str, complaint: bool) -> None:
        self.status.setText(text)
        restyle(self.status, role="danger" if complaint else "")

    def sandbox_ways(self, show: Callable[[], object] = lambda: None) -> Iterator[Chip]:
        """`show` brings this tab up, for the ways that have more to ask."""

        def ask(page: Callable[[], object]) -> None:
            show()
            page()

        session = self.session
        live, copy = session.live, session.copy
        if live and session.in_sandbox:
            yield Chip("Back to the live battle", partial(self._switch, False))
            if copy and same_armies(live.battle, copy.battle):
                yield Chip("Back to the live battle, with this plan", self._take_back)
        elif copy and not session.in_sandbox:
            yield Chip("Back to the sandbox", partial(self._switch, True))
        fresh = " (replaces the sandbox)" * bool(copy)
        if live:
            yield Chip(
                f"Copy the live battle{fresh}", partial(self._change_sandbox, session.fork_live)
            )
        yield Chip(
            f"Copy any moment of a battle{fresh}…",
            partial(ask, partial(self._turn_to, self.moments)),
        )
        yield Chip(f"Try two other armies{fresh}…", partial(ask, self.try_armies))

    def _switch(self, in_sandbox: bool) -> None:
        self.session.in_sandbox = in_sandbox
        self._turn_to(self.turn_page)

    def _take_back(self) -> None:
        self.session.take_to_live()
        self._switch(False)

    def _enter_sandbox(self) -> bool:
        """From the live battle it is a new copy, unless that would replace other work."""
        if self.session.in_sandbox:
            return True
        if self.session.holds_work:
            self._say(_SANDBOX_IN_USE, True)
            return False
        return self._change_sandbox(self.session.fork_live)

    def _play(self, place: int, wounds_lost: int | None) -> None:
        # The forecast's plan has the opponent's defence on it.
        plan = found.plan if (found := self.controller.forecast) else self.controller.plan
        preface = "" if self.session.in_sandbox else "In a copy of the battle: "
        if self._enter_sandbox():
            self.controller.play(plan, place, wounds_lost, preface)

    def _move(self, place: "Place") -> None:
        if not self._enter_sandbox():
            return
        try:
            self.session.move(place.actions, place.plan)
        except InputError as error:
            self._say(str(error), True)
        else:
            self._say("Moved in the sandbox. The Board tab shows it; Undo takes it back.", False)
        self.controller.reload()

    def _open_saved(self, name: str) -> None:
        try:
            battle, plan = self.saved.shelf.load(name)
        except InputError as error:
            self._say(str(error), True)
        else:
            self._fork(battle, f"the saved plan {name}", plan)

    def try_armies(self) -> None:
        if self.setup is None:
            self.setup = SetupView(self._library, self._file)
            self.setup.started.connect(self._start)
            self.setup.deploy.hide()
            self.setup.back.hide()
            self._pages.addWidget(self.setup)
        self._turn_to(self.setup)

    def _start(self, _deployed: Battle, set_up: Sequence[Action]) -> None:
        assert self.setup is not None
        deployment, shelf = self.setup.deployment(), taught_rules(self._file)

        def begun() -> Battle:
            deployed = deployment()
            taught = with_taught(deployed.rules, shelf.all())
            return on_a_layout(self._library, opening(replace(deployed, rules=taught), set_up))

        def fork() -> None:
            self.session.fork(begun(), "a battle that was never started").begin_again = begun

        self._change_sandbox(fork)
