"""What can be done with the selected step: move it, split it, spend on it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from app.plan.desk import Desk
from app.services.planning.wording import price_gain
from app.widgets.basics import literal
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.battle.draft import priced
from engine.plan import edits
from engine.plan.grid import living, obstacle
from engine.plan.weapons import carried, share_of


class StepTools(ChipBar):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def refresh(self, *more: Chip) -> None:
        place = self._desk.place
        self.show_chips(() if place is None else (*self._offered(place), *more))

    def move_step(self, by: int) -> None:
        desk = self._desk
        if (place := desk.place) is not None:
            step, plan = desk.plan.steps[place], edits.move(desk.plan, place, place + by)
            desk.edit(plan, plan.steps.index(step))

    def remove_step(self) -> None:
        if (place := self._desk.place) is not None:
            self._desk.edit(edits.remove(self._desk.plan, place))

    def _offered(self, place: int) -> Iterator[Chip]:
        desk, step = self._desk, self._desk.plan.steps[place]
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
        if desk.planner.is_pending(step):
            yield Chip("Spend ▾", self._offer_spends, bool(step.spends), "Stratagems and the like")
            if not step.weapons:
                yield Chip("Split ▾", self._offer_splits, tip="Send some weapons elsewhere")

    def _flip(self, field: str) -> None:
        desk = self._desk
        if (place := desk.place) is not None:
            flipped = {field: not getattr(desk.plan.steps[place], field)}
            desk.edit(edits.change_step(desk.plan, place, **flipped))

    def _offer_spends(self) -> None:
        desk, turn = self._desk, self._desk.planner.turn
        if (place := desk.place) is None:
            return
        chips = [
            Chip(
                turn.title(each), partial(desk.edit, edits.take_back(desk.plan, place, each)), True
            )
            for each in desk.plan.steps[place].spends
        ]
        chips += [
            Chip(
                f"{turn.title(price.spend)} ({priced(price.cost) or 'free'}): {price_gain(price)}",
                partial(desk.edit, edits.spend_on(desk.plan, place, price.spend)),
            )
            for price in desk.prices or ()
            if price.place == place
        ]
        if chips:
            pop_up(self, chips)
        elif desk.prices is None:
            desk.said.emit("The prices are still being worked out.", False)
        else:
            desk.said.emit("Nothing that you can afford would change this step.", False)

    def _offer_splits(self) -> None:
        desk, planner, plan = self._desk, self._desk.planner, self._desk.plan
        if (place := desk.place) is None:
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
                    entry.triggered.connect(lambda _=False, split=split: desk.edit(split))
        if menu.isEmpty():
            menu.addAction("No weapon to spare, or no other target").setEnabled(False)
        menu.popup(QCursor.pos())
