"""Saving plans, and comparing two side by side."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from app.plan.controller import PlanController
from app.plan.job import Job
from app.plan.step_list import StepList
from app.services.odds.wording import change
from app.services.planning.saved import LONGEST_NAME, SavedPlans
from app.services.planning.wording import balance, chance, spent, turn_title
from app.widgets.basics import LineLabel, button, column, label, panel, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.message_line import MessageLine
from engine.plan.forecast import Forecast, forecast
from engine.plan.planner import Planner
from engine.plan.trade import Trade, trade
from models.base import InputError

# No saved plan has an empty name.
_CURRENT = ""
_LEAST_GAP = 0.0005
_NONE_SAVED = "No plan is saved yet. Make one under Turn plan, then save it here to compare."
_OPENS = "Opens it in a new sandbox, which replaces any other"


class _Column(QFrame):
    shown = Signal()

    def __init__(self, page: "SavedPage", title: str) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._page, self._job = page, Job(self)
        self._job.failed.connect(page.complain)
        self.name = _CURRENT
        self.found: Forecast | None = None
        self.cost: Trade | None = None
        # Each target's chance to be destroyed, by name, since the two may be of different battles.
        self.kills: dict[str, float] = {}
        self.box: ChoiceBox[str] = ChoiceBox(title, self.choose)
        self.open = button("Open", lambda: page.opened.emit(self.name), tip=_OPENS)
        self.delete = button("Delete", self._delete)
        self.total, self.facts = label(role="numeral"), label(role="muted", wrap=True)
        self.balance, self.targets = label(role="accent", wrap=True), label(wrap=True)
        self.steps = StepList("It has no steps.")
        heading, figures = row(self.box, self.open, self.delete), row(self.total, self.facts)
        heading.setStretch(0, 1)
        figures.setStretch(1, 1)
        lines = column(heading, figures, self.balance, self.targets, self.steps, None, margin=8)
        lines.setStretchFactor(self.steps, 100)
        self.setLayout(lines)

    def choose(self, name: str) -> None:
        controller = self._page.controller
        self.name, self.found, self.cost, self.kills = name, None, None, {}
        self._job.cancel()
        self.delete.setText("Delete")
        for each in (self.open, self.delete):
            each.setEnabled(bool(name))
        for line in (self.total, self.facts, self.balance, self.targets):
            line.clear()
        self.steps.hide()
        try:
            if name:
                battle, plan = self._page.shelf.load(name)
                planner = Planner(battle, plan.side, plan.distances)
            elif controller.ready:
                planner, plan = controller.planner, controller.plan
            else:
                return
        except InputError as error:
            self._page.complain(str(error))
            return
        self._job.start(partial(forecast, planner, plan), partial(self._show, planner))

    def compare(self, other: "_Column") -> None:
        lines = []
        for name in sorted(self.kills | other.kills):
            own, theirs = (each.kills.get(name, 0.0) for each in (self, other))
            differs = other.found is not None and abs(own - theirs) >= _LEAST_GAP
            gap = f"  ({change(100 * (own - theirs), 1)}% against the other plan)" * differs
            lines.append(f"{name}: {chance(own)} destroyed{gap}")
        self.targets.setText("\n".join(lines) if self.found else "")
        if self.found:
            words = balance(self.found, self.cost)
            if (
                self.cost
                and other.cost
                and abs(gap_in_trade := self.cost.net - other.cost.net) >= 0.5
            ):
                better = "better" if gap_in_trade > 0 else "worse"
                words += f". The {better} trade, by {abs(gap_in_trade):.0f} points."
            self.balance.setText(words)

    def _show(self, planner: Planner, found: Forecast) -> None:
        self.found = found
        self.kills = {planner.units[t].name: toll.destroyed for t, toll in found.tolls.items()}
        self.total.setText(f"{found.value:.0f}")
        self.facts.setText(
            f"points of damage, on average\n{turn_title(planner.turn)}. {spent(found)}"
        )
        self.steps.show_steps(planner, found.plan, found)
        self.steps.show()
        self.shown.emit()
        self._job.start(partial(trade, planner, found.plan), self._show_cost, later=True)

    def _show_cost(self, cost: Trade) -> None:
        self.cost = cost
        self.shown.emit()

    def _delete(self) -> None:
        if self.delete.text() == "Delete":
            self.delete.setText("Delete for good")
        else:
            self._page.remove(self.name)


class SavedPage(QWidget):
    opened = Signal(str)

    def __init__(self, controller: PlanController, shelf: SavedPlans) -> None:
        super().__init__()
        self.controller, self.shelf = controller, shelf
        self.name = QLineEdit(maxLength=LONGEST_NAME, placeholderText="A name for this plan")
        self.name.setAccessibleName("Name of the plan")
        self.name.setMinimumWidth(320)
        self.name.returnPressed.connect(self._save)
        self._saving = button("Save this plan", self._save, role="primary")
        self.columns = _Column(self, "First plan"), _Column(self, "Second plan")
        note = LineLabel("It is saved with the battle as it stands now.", "muted")
        sides = row(*self.columns)
        for index, each in enumerate(self.columns):
            sides.setStretch(index, 1)
            each.shown.connect(self._compare)
        self._hint = MessageLine("muted")
        saving = column(row(self.name, self._saving, note, None), self._hint, margin=6)
        lines = column(panel(saving), sides)
        lines.setStretchFactor(sides, 1)
        self.setLayout(lines)

    def refresh(self) -> None:
        try:
            names = self.shelf.names()
        except InputError as error:
            self.complain(str(error))
            names = []
        ready = self.controller.ready
        self._saving.setEnabled(ready)
        self._hint.say("" if names else _NONE_SAVED)
        choices = [("This plan", _CURRENT)] * ready + [(name, name) for name in names]
        values = [value for _, value in choices] or [_CURRENT]
        for index, each in enumerate(self.columns):
            usual = values[min(index, len(values) - 1)]
            name = each.name if each.name in names else usual
            each.box.offer(choices, name)
            each.choose(name)

    def complain(self, text: str) -> None:
        self.controller.said.emit(text, True)

    def remove(self, name: str) -> None:
        try:
            self.shelf.remove(name)
        except InputError as error:
            self.complain(str(error))
        self.refresh()

    def _save(self) -> None:
        if not self.controller.ready:
            return
        planned_battle = self.controller.planned_battle
        name = self.name.text().strip() or turn_title(planned_battle.planner.turn)
        try:
            name = self.columns[1].name = self.shelf.save(
                name, planned_battle.battle, planned_battle.plan
            )
        except InputError as error:
            self.complain(str(error))
            return
        self.name.clear()
        self.controller.said.emit(f"Saved as {name}.", False)
        self.refresh()

    def _compare(self) -> None:
        one, other = self.columns
        one.compare(other)
        other.compare(one)
