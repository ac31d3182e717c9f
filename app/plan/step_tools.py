"""What can be done with the selected step: move it, split it, spend on it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from app.plan.controller import PlanController
from app.services.planning.wording import price_gain
from app.widgets.basics import literal
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.battle.update import priced
from engine.plan import edits
from engine.plan.grid import living, obstacle
from engine.plan.weapons import carried, share_of


class StepTools(ChipBar):
    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller = controller

    def refresh(self, *more: Chip) -> None:
        place = self._controller.place
        self.show_chips(() if place is None else (*self._offered(place), *more))

    def move_step(self, by: int) -> None:
        controller = self._controller
        if (place := controller.place) is not None:
            step, plan = (
                controller.plan.steps[place],
                edits.move(controller.plan, place, place + by),
            )
            controller.edit(plan, plan.steps.index(step))

    def remove_step(self) -> None:
        if (place := self._controller.place) is not None:
            self._controller.edit(edits.remove(self._controller.plan, place))

    def _offered(self, place: int) -> Iterator[Chip]:
        controller, step = self._controller, self._controller.plan.steps[place]
        yield Chip("Earlier", partial(self.move_step, -1), tip="Ctrl+Up")
        yield Chip("Later", partial(self.move_step, 1), tip="Ctrl+Down")
        yield Chip("Lock", partial(self._flip, "locked"), step.locked, "Suggest keeps it as it is")
        yield Chip(
            "Played",
            partial(self._flip, "done"),
            step.done,
            "Its result is already in the battle, so the plan leaves it out",
        )
        yield Chip("Remove", self.remove_step, tip="Delete")
        if controller.planner.is_pending(step):
            yield Chip("Spend ▾", self._offer_spends, bool(step.spends), "Stratagems and the like")
            if not (step.weapons or step.ability):
                yield Chip("Split ▾", self._offer_splits, tip="Send some weapons elsewhere")

    def _flip(self, field: str) -> None:
        controller = self._controller
        if (place := controller.place) is not None:
            flipped = {field: not getattr(controller.plan.steps[place], field)}
            controller.edit(edits.change_step(controller.plan, place, **flipped))

    def _offer_spends(self) -> None:
        controller, turn = self._controller, self._controller.planner.turn
        if (place := controller.place) is None:
            return
        chips = [
            Chip(
                turn.title(each),
                partial(controller.edit, edits.take_back(controller.plan, place, each)),
                True,
            )
            for each in controller.plan.steps[place].spends
        ]
        chips += [
            Chip(
                f"{turn.title(price.spend)} ({priced(price.cost) or 'free'}): {price_gain(price)}",
                partial(controller.edit, edits.spend_on(controller.plan, place, price.spend)),
            )
            for price in controller.prices or ()
            if price.place == place
        ]
        if chips:
            pop_up(self, chips)
        elif controller.prices is None:
            controller.said.emit("The prices are still being worked out.", False)
        else:
            controller.said.emit("Nothing that you can afford would change this step.", False)

    def _offer_splits(self) -> None:
        controller, planner, plan = (
            self._controller,
            self._controller.planner,
            self._controller.plan,
        )
        if (place := controller.place) is None:
            return
        step, rules = plan.steps[place], planner.turn.rules
        shares = share_of(rules, plan.steps, step)
        others = [
            unit
            for unit in living(planner, 1 - plan.side)
            if unit.id != step.target
            and not obstacle(planner, plan, step.attacker, unit.id, step.attack)
        ]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        held = carried(rules, step.attacker, step.attack).items() if shares is None else shares
        for weapon, most in held if others else ():
            for count in sorted({1, max(1, most // 2), most}):
                targets = menu.addMenu(literal(f"{count} × {weapon} at"))
                for unit in others:
                    split = edits.split(plan, place, weapon, count, unit.id)
                    entry = targets.addAction(literal(unit.name))
                    entry.triggered.connect(lambda _=False, split=split: controller.edit(split))
        if menu.isEmpty():
            menu.addAction("No weapon to spare, or no other target").setEnabled(False)
        menu.popup(QCursor.pos())
