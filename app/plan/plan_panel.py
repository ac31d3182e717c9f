"""The plan: its aim, its steps, and where one more CP or token is worth most."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QProgressBar

from app.plan.controller import PlanController
from app.plan.price_list import PriceList
from app.plan.step_list import StepList
from app.services.odds.wording import percent
from app.services.planning.wording import chance, spent
from app.widgets.basics import button, column, label, row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.message_line import MessageLine
from app.widgets.popup import pop_up
from engine.plan.grid import living

_EMPTY = (
    "No steps yet.\n\nAdd attacks from the grid in the order that you mean to make them, "
    "or press Suggest."
)
_DEFENCE = "The opponent spends its CP and tokens on whatever blunts this plan most"


class PlanPanel(QFrame):
    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._controller = controller
        self.total = label(role="numeral")
        self.aim, self.spending = label(role="strong", wrap=True), label(role="small", wrap=True)
        self._notice = MessageLine("warning")
        self._chips = ChipBar()
        tip = "Search for targets, order and spending in the grid's phase. Locked steps stay (S)"
        self._suggest = button("Suggest", controller.suggest, role="primary", tip=tip)
        self._cancel = button("Cancel", controller.cancel_search)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setFixedHeight(8)
        self.steps, self.prices = StepList(_EMPTY), PriceList(controller)
        heading = row(self.total, column(None, self.aim, self.spending, None, spacing=0), spacing=8)
        heading.setStretch(1, 1)
        tools = row(self._chips, self._suggest, self._cancel)
        tools.setStretch(0, 1)
        lines = column(
            heading,
            tools,
            self._progress,
            self._notice,
            self.steps,
            self.prices,
            spacing=4,
            margin=6,
        )
        lines.setStretchFactor(self.steps, 1)
        self.setLayout(lines)
        self.steps.clicked.connect(controller.select_step)
        controller.changed.connect(self.refresh)
        controller.searching.connect(self._show_searching)
        controller.search.progressed.connect(self._progress.setValue)
        self._show_searching(False)

    def refresh(self) -> None:
        controller = self._controller
        plan, found, units = controller.plan, controller.forecast, controller.planner.units
        if plan.goal:
            words = percent if all(units[each].destroyed for each in plan.goal) else chance
            self.total.setText(words(found.goal or 0) if found else "…")
            self.aim.setText(f"to destroy {' and '.join(units[each].name for each in plan.goal)}")
        else:
            self.total.setText(f"{found.points:.0f}" if found else "…")
            self.aim.setText("points destroyed, on average")
        also = f"{found.points:.0f} points destroyed. " if found and plan.goal else ""
        self.spending.setText(also + spent(found) if found else "")
        defended = replace(plan, defended=not plan.defended)
        self._chips.show_chips(
            [
                Chip("Goal ▾", self._offer_goals, bool(plan.goal), "What the plan is judged by"),
                Chip("Best defence", partial(controller.edit, defended), plan.defended, _DEFENCE),
                Chip("Clear", partial(controller.edit, replace(plan, steps=(), choices=()))),
            ]
        )
        hurt = " and ".join(
            sorted(units[each].name for each in controller.planned_battle.hurt if each in units)
        )
        notices = [f"With {controller.planner.turn.title(choice)}." for choice in plan.choices]
        notices += [f"{hurt} lost wounds. If a step did it, mark that step as Played."] * bool(hurt)
        self._notice.say(" ".join(notices))
        self.steps.show_steps(controller.planner, plan, found, controller.place)

    def _offer_goals(self) -> None:
        controller, plan = self._controller, self._controller.plan

        def aim(text: str, goal: tuple[str, ...], on: bool) -> Chip:
            return Chip(text, partial(controller.edit, replace(plan, goal=goal)), on)

        chips = [aim("Most points destroyed", (), not plan.goal)]
        for unit in living(controller.planner, 1 - plan.side):
            others = tuple(each for each in plan.goal if each != unit.id)
            on = unit.id in plan.goal
            chips.append(aim(f"Destroy {unit.name}", others if on else (*others, unit.id), on))
        pop_up(self, chips)

    def _show_searching(self, searching: bool) -> None:
        self._progress.setValue(0)
        self._progress.setVisible(searching)
        self._suggest.setVisible(not searching)
        self._cancel.setVisible(searching)
