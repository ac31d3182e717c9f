"""One player's side of the view: counters, choices in force, and units."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from app.battle.army_chips import card_chips, rule_chips
from app.battle.figure import Figure
from app.battle.pool_bar import PoolBar
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.tint import tint
from app.battle.unit_row import UnitRow
from app.widgets.basics import button, column, label, row, scrolling
from app.widgets.chip_bar import ChipBar
from app.widgets.flow_layout import FlowLayout
from engine.battle.units.roster import listed
from engine.battle.uses.own_effects import counters_shown
from engine.effects.stats import round_values, value_now
from engine.score import tally
from models.battle import actions as do
from models.rules.states import CP
from models.score.actions import SetTotal

# In lines of text: what stands above the units, and a row with a fair share of second lines.
_LINES_OF_THE_REST, _LINES_OF_A_ROW = 10, 1.7
_MOST_PADDING = 8


class ArmyPanel(QFrame):
    unit_clicked = Signal(str)

    def __init__(
        self, recorder: BattleRecorder, selection: Selection, side: int, clock: QWidget
    ) -> None:
        super().__init__()
        self._recorder, self._selection, self._side = recorder, selection, side
        self.setProperty("role", "panel")
        self.figures: dict[str, Figure] = {}
        # In the order in which they stand.
        self.rows: dict[str, UnitRow] = {}
        player, requests = recorder.battle.sides[side], recorder.requests
        self._name = label(player.name, "heading", wrap=True)
        self._figures = FlowLayout(spacing=8)
        self.pools = PoolBar(recorder, side)
        self.rules, self.cards = ChipBar(tight=True), ChipBar(tight=True)
        self._list, self._lines = QWidget(), column(spacing=1)
        self._list.setLayout(self._lines)
        self._empty = label("No list: only CP and VP are kept.", "muted", wrap=True)
        scoring = button("Score", partial(requests.score.emit, side), role="link", tip="V")
        scoring.setAccessibleName(f"{player.name} score")
        adding = button("Add a unit or counter", partial(requests.addition.emit, side), role="link")
        adding.setAccessibleName(f"Add to {player.name}")
        self._units = scrolling(column(self._list, self._empty, row(adding, None), None, spacing=2))
        heading = row(self._name, clock, scoring, spacing=2)
        heading.setStretch(0, 1)
        parts = heading, self._figures, self.pools, self.rules, self.cards, self._units
        lines = column(*parts, spacing=3, margin=6)
        lines.setStretchFactor(self._units, 1)
        self.setLayout(lines)

    def refresh(self) -> None:
        recorder, side = self._recorder, self._side
        tint(self._name, recorder.colour(side))
        self._show_figures()
        self.pools.refresh()
        for bar, chips in (
            (self.rules, list(rule_chips(recorder, self._selection, side, self))),
            (self.cards, list(card_chips(recorder, side))),
        ):
            bar.show_chips(chips)
            bar.setVisible(bool(chips))
        self.show_units()

    def show_units(self) -> None:
        # How the rows are laid out depends on the window, so they wait to be in one.
        if not self.isVisible():
            return
        ids = [unit.id for unit in listed(self._recorder.battle, self._side)]
        self._empty.setVisible(not ids)
        # While it shows, Qt would lay the list out again for each new row.
        self._list.setVisible(bool(self.rows))
        if ids != list(self.rows):
            self._arrange(ids)
        for unit_id, made in self.rows.items():
            made.refresh(unit_id in self._selection.units)
        self._list.show()

    def reveal(self, unit_id: str) -> None:
        if unit_id in self.rows:
            self._units.ensureWidgetVisible(self.rows[unit_id], 0, 0)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_units()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.space_the_rows()

    def space_the_rows(self) -> None:
        """A small army gets larger rows to click. Only its size counts, so they seldom change."""
        line = self.fontMetrics().lineSpacing()
        each = (self.height() - _LINES_OF_THE_REST * line) / max(1, len(self.rows))
        padding = max(0, min(_MOST_PADDING, int((each - _LINES_OF_A_ROW * line) / 2)))
        for made in self.rows.values():
            made.pad(padding)

    def _arrange(self, ids: list[str]) -> None:
        for unit_id in self.rows.keys() - ids:
            self._lines.removeWidget(self.rows[unit_id])
            self.rows[unit_id].hide()
            self.rows[unit_id].deleteLater()
        self.rows = {each: self.rows.get(each) or self._new_row(each) for each in ids}
        for place, made in enumerate(self.rows.values()):
            if self._lines.indexOf(made) != place:
                self._lines.removeWidget(made)
                self._lines.insertWidget(place, made)
                made.show()
        self.space_the_rows()

    def _new_row(self, unit_id: str) -> UnitRow:
        made = UnitRow(self._recorder, unit_id)
        made.clicked.connect(self.unit_clicked)
        made.dropped.connect(self._drop)
        return made

    def _drop(self, unit_id: str, place: QPoint) -> None:
        inside = self._list.mapFromGlobal(place)
        for other, made in self.rows.items():
            if other != unit_id and made.geometry().contains(inside):
                self._recorder.act(do.ReorderUnit(unit_id, other))
                return

    def _show_figures(self) -> None:
        recorder, side = self._recorder, self._side
        battle = recorder.battle
        player = battle.sides[side]

        def show_counter(name: str) -> None:
            figure = self._figure(name, lambda value: do.SetCounter(side, name, value or 0))
            figure.show_value(player.counters.get(name, 0))

        show_counter(CP)
        total = self._figure("VP", lambda value: SetTotal(side, value or 0))
        total.show_value(tally.total(battle, side))
        counters, values = counters_shown(recorder.rules, side), round_values(recorder.rules, side)
        for name in counters:
            show_counter(name)
        for name, figure in self.figures.items():
            figure.setVisible(name in (CP, "VP", *counters, *(value.name for value in values)))
        for value in values:
            now = value_now(recorder.rules, side, value)
            why = "".join(f"{source}\n" for source in now.sources)
            tip = f"{why}Type over it for this round, or empty it to follow the rules."
            figure = self._figure(value.name, partial(do.OverwriteValue, side, value.name))
            figure.show_value(now.now or 0, value.suffix, tip)

    def _figure(self, name: str, setting: Callable[[int | None], do.Action]) -> Figure:
        if name not in self.figures:
            owner = self._recorder.battle.sides[self._side].name
            self.figures[name] = Figure(name, owner, lambda n: self._recorder.act(setting(n)))
            self._figures.addWidget(self.figures[name])
        return self.figures[name]
