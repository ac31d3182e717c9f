"""What the parts of the Plan view share: the plan, the selection, and the figures worked out."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from app.plan.job import Job
from app.services.planning.planned_battle import PlannedBattle
from app.services.planning.session import PlanSession
from app.services.planning.wording import read_inches, verdict
from engine.plan import edits
from engine.plan.forecast import Forecast, forecast
from engine.plan.grid import NO_DISTANCE, Grid, grid, needs_distance, possible
from engine.plan.planner import Planner
from engine.plan.search import Suggestion, suggest
from engine.plan.spending import Price, prices
from engine.plan.trade import Trade, suggest_trade, trade
from engine.plan.turn import attack_in_hand
from models.base import InputError
from models.battle.plan import Plan
from models.rules.condition import Attack

if TYPE_CHECKING:
    from engine.plan.places import Places

# Most answers come sooner, and blanking the figures for those would only flicker.
_PATIENCE_MS = 120
# Times the work of the usual search.
_LONGER = 8


class PlanController(QObject):
    # The battle, the sandbox or the side is another.
    moved = Signal()
    # The plan, its figures or the selection changed.
    changed = Signal()
    grid_changed = Signal()
    priced = Signal()
    traded = Signal()
    placed = Signal()
    searching = Signal(bool)
    # The selected pair cannot be planned until it has one.
    distance_wanted = Signal()
    # Words for the status line, and whether they are a complaint.
    said = Signal(str, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.session = PlanSession()
        self.attacks: tuple[Attack, ...] = ("ranged",)
        self._shooting_over = False
        # The selection: a pair of units, and the step too if it was a step that was clicked.
        self.pair: tuple[str, str] | None = None
        self.place: int | None = None
        self.grid: Grid | None = None
        self.forecast: Forecast | None = None
        self.prices: list[Price] | None = None
        self.trade: Trade | None = None
        self.places: Places | None = None
        # The grid leaves the board and the distances out, to compare units as if all could reach.
        self.anywhere = False
        self._open_ground: tuple[Planner, Planner] | None = None
        self.gridding, self.search = Job(self), Job(self)
        self._forecasting, self._pricing = Job(self), Job(self)
        self._jobs = self.gridding, self.search, self._forecasting, self._pricing
        for job in self._jobs:
            job.failed.connect(self._failed)
        self._grid_asked: tuple[object, ...] = ()
        self._grid_shown: tuple[object, ...] = ()
        self._cut_short: tuple[object, ...] = ()
        self._late = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._late.timeout.connect(self.changed)

    @property
    def ready(self) -> bool:
        planned_battle = self.session.planned_battle
        return bool(
            planned_battle
            and not planned_battle.battle.odds_off
            and all(map(planned_battle.battle.army, (0, 1)))
        )

    @property
    def planned_battle(self) -> PlannedBattle:
        assert self.session.planned_battle is not None
        return self.session.planned_battle

    @property
    def plan(self) -> Plan:
        return self.planned_battle.plan

    @property
    def planner(self) -> Planner:
        return self.planned_battle.planner

    @property
    def grid_view(self) -> tuple[Planner, Plan]:
        """What the grid's cells are worked out with."""
        planner, plan = self.planner, self.plan
        if not self.anywhere:
            return planner, plan
        if not self._open_ground or self._open_ground[0] is not planner:
            battle = replace(planner.turn.battle, board=None, distances=(), engagements=())
            self._open_ground = planner, Planner(battle, plan.side)
        return self._open_ground[1], replace(plan, reach=(), distances=())

    def reload(self) -> None:
        """After anything but an edit."""
        self._cut_short = ()
        if self.ready:
            self._keep_selection()
            self._follow_the_phase()
        else:
            self.pair = self.place = None
        self._recalculate()
        self.moved.emit()

    def select(self, pair: tuple[str, str] | None, place: int | None = None) -> None:
        self.pair, self.place = pair, place
        self.changed.emit()

    def select_step(self, place: int) -> None:
        if place < len(self.plan.steps):
            step = self.plan.steps[place]
            self.select((step.attacker, step.target), place)

    def edit(self, plan: Plan, place: int | None = None) -> None:
        """`place` is the step to select, if that changes."""
        self.planned_battle.edit(plan)
        self.place = self.place if place is None else place
        self._keep_selection()
        self.said.emit("", False)
        self._recalculate()

    def undo(self) -> None:
        self.session.undo()
        self.said.emit("", False)
        self.reload()

    def reverse(self) -> None:
        self.planned_battle.side = 1 - self.planned_battle.side
        self.pair, self.place = self.pair and (self.pair[1], self.pair[0]), None
        self.said.emit("", False)
        self.reload()

    def show_attacks(self, attacks: tuple[Attack, ...]) -> None:
        self.attacks, self.place = attacks, None
        self._ask_for_grid()
        self.changed.emit()

    def show_anywhere(self, anywhere: bool) -> None:
        self.anywhere, self._open_ground = anywhere, None
        self.show_attacks(self.attacks)

    def queue(self) -> None:
        """The selected pair joins the plan, with the kinds of attack that the grid shows."""
        if not (pair := self.pair):
            return
        plan = self.plan
        steps, reason = possible(self.planner, plan, *pair, self.attacks)
        able = [step for step in steps if not needs_distance(self.planner, plan, step)]
        for step in able:
            plan = edits.add(plan, step)
        if able:
            self.edit(plan, edits.place_of(plan, able[-1]))
        if len(able) < len(steps):
            self.said.emit(f"{NO_DISTANCE}. Type the inches between them, and press Enter.", True)
            self.distance_wanted.emit()
        elif not steps:
            self.said.emit(reason, True)

    def measure(self, text: str, then_queue: bool = False) -> None:
        """The distance between the selected pair, as it was typed."""
        if not self.pair:
            return
        try:
            inches = read_inches(text)
            self.edit(edits.measure(self.plan, *self.pair, inches))
        except InputError as error:
            self.said.emit(str(error), True)
        else:
            if then_queue and inches is not None:
                self.queue()

    def play(self, plan: Plan, place: int, wounds_lost: int | None, preface: str = "") -> None:
        try:
            summary = self.session.play(plan, place, wounds_lost)
        except InputError as error:
            self.said.emit(str(error), True)
        else:
            self.said.emit(preface + summary, False)
        waiting = (n for n, step in enumerate(self.plan.steps) if self.planner.is_pending(step))
        self.place = next(waiting, self.place)
        self.reload()

    def suggest(self) -> None:
        self._pricing.cancel()
        plan, effort = self.plan, _LONGER if self.could_search_longer else 1
        search = suggest_trade if plan.aim.kind == "trade" and not plan.goal else suggest
        work = partial(search, self.planner, plan, self.attacks, effort=effort)
        self.search.start(work, partial(self._suggested, effort == 1))
        self.searching.emit(True)

    @property
    def could_search_longer(self) -> bool:
        """The plan on show is from a quick search that stopped with more to try."""
        return self._cut_short == (self.planner, self.plan, self.attacks)

    def suggest_move(self) -> None:
        """For the selected attacker."""
        # It loads shapely, which a battle with no board never needs.
        from engine.plan.places import suggest_move, why_no_move

        if not self.pair:
            return
        if reason := why_no_move(self.planner, self.pair[0]):
            self.said.emit(reason, True)
            return
        self._pricing.cancel()
        self.search.start(
            partial(suggest_move, self.planner, self.plan, self.pair[0]), self._placed
        )
        self.searching.emit(True)

    def cancel_search(self) -> None:
        self.search.cancel()
        self.searching.emit(False)
        self._ask_for_prices()

    def pause(self) -> None:
        self._late.stop()
        self._grid_asked = () if self.gridding.busy else self._grid_asked
        for job in self._jobs:
            job.cancel()
        self.searching.emit(False)

    def _keep_selection(self) -> None:
        steps, units = self.plan.steps, self.planned_battle.battle.units
        if self.place is not None and steps:
            self.place = min(self.place, len(steps) - 1)
            self.pair = steps[self.place].attacker, steps[self.place].target
            return
        self.place = None
        own, other = (units.get(each) for each in self.pair or ("", ""))
        if (
            not (own and other and own.side == self.planned_battle.side)
            or own.destroyed
            or other.destroyed
        ):
            self.pair = None

    def _recalculate(self) -> None:
        self.forecast = self.prices = self.trade = self.places = None
        if not self.ready:
            self.pause()
            return
        self.search.cancel()
        self._pricing.cancel()
        self.searching.emit(False)
        self.priced.emit()
        self.traded.emit()
        self.placed.emit()
        self._late.start()
        self._forecasting.start(partial(forecast, self.planner, self.plan), self._forecast_made)
        self._ask_for_grid()

    def _ask_for_grid(self) -> None:
        planner, plan = self.grid_view
        if (asked := (planner, self.attacks, plan.reach, plan.choices)) != self._grid_asked:
            # A new mark changes one cell, which is not worth blanking the rest for.
            shown = planner.turn.battle, planner.side, self.attacks
            if shown != self._grid_shown:
                self.grid = None
            self._grid_asked, self._grid_shown = asked, shown
            self.gridding.start(partial(grid, planner, plan, self.attacks), self._grid_made)
            self.grid_changed.emit()

    def _ask_for_prices(self) -> None:
        """The prices, and after them the reply, which takes longer."""
        if not self.forecast or self.search.busy:
            return
        plan = replace(self.forecast.plan, defended=False)
        if self.prices is None:
            self._pricing.start(partial(prices, self.planner, plan), self._prices_made, later=True)
        elif self.trade is None and self.forecast.steps:
            self._pricing.start(partial(trade, self.planner, plan), self._trade_made, later=True)

    def _trade_made(self, made: Trade) -> None:
        self.trade = made
        self.traded.emit()

    def _placed(self, found: "Places") -> None:
        self.places = found
        self.searching.emit(False)
        self.placed.emit()
        self._ask_for_prices()

    def _grid_made(self, made: Grid) -> None:
        self.grid = made
        self.grid_changed.emit()

    def _forecast_made(self, made: Forecast) -> None:
        self._late.stop()
        self.forecast = made
        self.changed.emit()
        self._ask_for_prices()

    def _follow_the_phase(self) -> None:
        """Once shooting is over the grid turns to fights, and back again with the next turn."""
        battle = self.planned_battle.battle
        late = battle.active == self.planned_battle.side and attack_in_hand(battle) == "melee"
        if late != self._shooting_over:
            self._shooting_over, self.attacks = late, ("melee",) if late else ("ranged",)

    def _prices_made(self, made: list[Price]) -> None:
        self.prices = made
        self.priced.emit()
        self._ask_for_prices()

    def _suggested(self, quick: bool, found: Suggestion) -> None:
        words = verdict(self.planner.turn, self.plan, self.attacks, found)
        if quick and found.cut_short:
            self._cut_short = self.planner, found.plan, self.attacks
        else:
            self._cut_short = ()
        self.edit(found.plan)
        self.said.emit(words, False)

    def _failed(self, reason: str) -> None:
        self.searching.emit(self.search.busy)
        self.said.emit(reason, True)
