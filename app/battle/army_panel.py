"""One player's side of the view: counters, choices in force, and units."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from app.battle.figure import Figure
from app.battle.pool_bar import PoolBar
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.tint import tint
from app.battle.unit_row import Fit, UnitRow
from app.widgets.basics import (
    ElidedLabel,
    button,
    clear_layout,
    column,
    label,
    restyle,
    row,
    scrolling,
)
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.flow_layout import FlowLayout
from engine.battle.uses.own_effects import counters_shown
from engine.effects.stats import round_values, value_now
from engine.effects.switches import army_switches
from engine.score import score
from models.battle import actions as do
from models.rules.states import CP

# About what the window needs above and below the units, and what each takes, in lines of text.
_PIXELS_OF_THE_REST, _LINES_OF_THE_REST = 95, 8
_LINES_OF_A_UNIT: dict[Fit, float] = {"roomy": 3.9, "snug": 2.7}
_LETTERS_OF_A_FULL_HEADING, _LETTERS_OF_A_DENSE_ROW = 27, 21


class ArmyPanel(QFrame):
    score_asked = Signal(int)
    add_asked = Signal(int)
    rule_asked = Signal(object)

    def __init__(
        self, recorder: BattleRecorder, selection: Selection, side: int, clock: QWidget
    ) -> None:
        super().__init__()
        self._recorder, self._selection, self._side = recorder, selection, side
        self.setProperty("role", "panel")
        self.figures: dict[str, Figure] = {}
        self.rows: dict[str, UnitRow] = {}
        self._fit: Fit | None = None
        player = recorder.battle.sides[side]
        self._name = ElidedLabel(player.name, "title")
        self._turn = label("TURN", "badge")
        self._figures = FlowLayout(spacing=10)
        self._chips, self.pools = ChipBar(tight=True), PoolBar(recorder, side)
        self._list, self._lines = QWidget(), column()
        self._list.setLayout(self._lines)
        self._empty = label("No list: only CP and VP are kept.", "muted", wrap=True)
        self._units = scrolling(column(self._list, self._empty, None))
        scoring = button("Score", lambda: self.score_asked.emit(side), role="link")
        scoring.setAccessibleName(f"{player.name} score")
        tip = "Add a unit by name, or a counter"
        adding = button("Add", lambda: self.add_asked.emit(side), role="link", tip=tip)
        adding.setAccessibleName(f"Add to {player.name}")
        heading = row(self._name, self._turn, None, clock, adding, scoring, spacing=4)
        self.setLayout(
            column(
                heading, self._figures, self.pools, self._chips, self._units, spacing=3, margin=7
            )
        )

    def refresh(self) -> None:
        self._show_heading()
        self._show_figures()
        self.pools.refresh()
        self._chips.show_chips(self._army_chips())
        self.show_units()

    def show_units(self) -> None:
        # How the rows are laid out depends on the window, so they wait to be in one.
        if not self.isVisible():
            return
        battle, selection = self._recorder.battle, self._selection
        ids = [unit.id for unit in battle.army(self._side)]
        self._empty.setVisible(not ids)
        fit = self._best_fit(len(ids))
        if (ids, fit) != (list(self.rows), self._fit):
            self._make_rows(ids, fit)
        roles = {selection.attacker: "ATTACKER" if selection.target else "SELECTED"}
        roles[selection.target] = "TARGET"
        for unit_id, made in self.rows.items():
            made.refresh(roles.get(unit_id, ""))
        self._list.show()

    def reveal(self, unit_id: str) -> None:
        if unit_id in self.rows:
            self._units.ensureWidgetVisible(self.rows[unit_id], 0, 0)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_units()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_heading()
        if self._best_fit(len(self.rows)) != self._fit:
            self.show_units()

    def _best_fit(self, units: int) -> Fit:
        """The most spacious that needs no scrolling, as long as names can be read."""
        line = QFontMetrics(QApplication.font()).lineSpacing()
        room = (self.window().height() - _PIXELS_OF_THE_REST) / line - _LINES_OF_THE_REST
        last: Fit = "dense" if self._letters_across() >= _LETTERS_OF_A_DENSE_ROW else "snug"
        return next((fit for fit, each in _LINES_OF_A_UNIT.items() if units * each <= room), last)

    def _show_heading(self) -> None:
        """With large text the name comes first: the phase bar also says whose turn it is."""
        battle, wide = self._recorder.battle, self._letters_across() >= _LETTERS_OF_A_FULL_HEADING
        restyle(self._name, role="title" if wide else "heading")
        for each in (self._name, self._turn):
            tint(each, self._recorder.colour(self._side))
        self._turn.setVisible(wide and battle.active == self._side and not battle.over)

    def _letters_across(self) -> float:
        return self.width() / QApplication.font().pixelSize()

    def _make_rows(self, ids: list[str], fit: Fit) -> None:
        # While it shows, Qt would lay the list out again for each row.
        self._list.hide()
        clear_layout(self._lines)
        self._fit = fit
        self._lines.setSpacing(4 if fit == "roomy" else 1)
        self.rows = {unit_id: UnitRow(self._recorder, unit_id, fit) for unit_id in ids}
        for made in self.rows.values():
            made.clicked.connect(self._select)
            self._lines.addWidget(made)

    def _select(self, unit_id: str) -> None:
        self._selection.click(self._recorder.battle, unit_id)

    def _show_figures(self) -> None:
        recorder, side = self._recorder, self._side
        battle = recorder.battle
        player = battle.sides[side]

        def show_counter(name: str) -> None:
            figure = self._figure(name, lambda value: do.SetCounter(side, name, value or 0))
            figure.show_value(player.counters.get(name, 0))

        show_counter(CP)
        total = self._figure("VP", lambda value: score.SetTotal(side, value or 0))
        total.show_value(score.total(battle, side))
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

    def _army_chips(self) -> Iterator[Chip]:
        rules, side = self._recorder.rules, self._side
        player = rules.battle.sides[side]
        for kept in rules.battle.lasting:
            use, clause = kept.use, rules.clause(kept.use.ref)
            if use.ref.side == side and not (use.targets or use.enemies or use.ref.unit):
                name = (clause.choose and clause.choose.label) or rules.title(use.ref)
                ask, chosen = partial(self.rule_asked.emit, use.ref), rules.chosen(use)
                # A chip each, so that the line can wrap between them.
                for place, option in enumerate(chosen):
                    text = f"+ {option.name}" if place else f"{name}: {option.name}"
                    yield Chip(text, ask, tip=option.summary)
                if not chosen:
                    yield Chip(name, ask, tip=clause.summary)
        switches = {switch.name: switch for switch in army_switches(rules, side)}
        for state in dict.fromkeys((*switches, *player.states)):
            on, switch = state in player.states, switches.get(state)
            yield self._recorder.chip(
                switch.title if switch else state.capitalize(),
                do.SetArmyState(side, state, not on),
                on,
                switch.hint if switch else "",
            )
