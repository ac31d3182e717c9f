"""What one more stratagem or Empowering would add to the plan, best first."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from app.plan.controller import PlanController
from app.services.planning.wording import price_gain, step_title
from app.widgets.basics import LineLabel, button, column, label, literal, row
from app.widgets.message_line import MessageLine
from engine.battle.update import priced
from engine.plan import edits
from engine.plan.spending import NOTHING, Price

_MOST_SHOWN = 20


class _PriceRow(QWidget):
    def __init__(self, on_click: partial[None]) -> None:
        super().__init__()
        self.title, self.where = LineLabel(role="strong"), LineLabel(role="small")
        self.gain = label(role="accent")
        self.use = button("", on_click, role="link", tip="Add it to the plan")
        self.use.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        words = column(row(self.title, None, self.gain), row(self.where, None, self.use), spacing=0)
        self.setLayout(words)


class PriceList(QWidget):
    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller = controller
        self.rows: list[_PriceRow] = []
        self._shown: list[Price] = []
        self._instead = MessageLine("muted")
        self._lines = column(spacing=3)
        self.setLayout(column(self._instead, self._lines, spacing=0))
        controller.priced.connect(self.refresh)

    def refresh(self) -> None:
        controller, turn = self._controller, self._controller.planner.turn
        # Of a rule's options for one step, only the best is worth a line.
        best: dict[object, Price] = {}
        for price in controller.prices or ():
            if price.gain > NOTHING and max(price.destroyed * 100, price.points) >= 0.05:
                best.setdefault((price.place, price.spend.ref), price)
        self._shown = list(best.values())[:_MOST_SHOWN]
        if not any(map(controller.planner.is_pending, controller.plan.steps)):
            self._instead.say("Add a step, and this shows where a CP or a token adds most.")
        elif controller.prices is None:
            self._instead.say("Pricing…")
        else:
            self._instead.say("" if best else "Nothing else that you can afford adds to this plan.")
        while len(self.rows) < len(self._shown):
            self.rows.append(_PriceRow(partial(self._spend, len(self.rows))))
            self._lines.addWidget(self.rows[-1])
        for line, price in zip(self.rows, self._shown, strict=False):
            step = controller.plan.steps[price.place]
            line.title.setText(turn.title(price.spend))
            line.where.setText(f"{price.place + 1}. {step_title(turn, step)}")
            line.use.setAccessibleName(f"{line.title.text()} on step {price.place + 1}")
            line.gain.setText(price_gain(price))
            line.use.setText(literal(f"Spend {priced(price.cost)}") if price.cost else "Use")
        for index, line in enumerate(self.rows):
            line.setVisible(index < len(self._shown))

    def _spend(self, index: int) -> None:
        price = self._shown[index]
        self._controller.edit(
            edits.spend_on(self._controller.plan, price.place, price.spend), price.place
        )
