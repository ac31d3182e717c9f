"""Advice on a pool of dice such as Blessings of Khorne: what to buy, and what to roll again."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QSpinBox

from app.plan.controller import PlanController
from app.plan.job import Job
from app.services.odds.wording import change, percent
from app.widgets.basics import button, clear_layout, column, label, restyle, row, scrolling
from engine.battle.uses.dice_pool import allowance, read_dice
from engine.plan.dice_advice import (
    Reroll,
    Worth,
    best_reroll,
    chance_of,
    pool_of,
    ranking,
    with_fights,
)
from engine.plan.planner import Planner, Progress
from models.base import InputError
from models.battle.battle import ClauseRef
from models.battle.plan import Plan

_MOST_DICE = 16
_MOST_REROLLS = 8


class _Line(NamedTuple):
    worth: Worth
    # With no dice entered, nothing is kept and all are rolled.
    way: Reroll


def _advice(
    planner: Planner,
    plan: Plan,
    ref: ClauseRef,
    dice: Sequence[int],
    rerolls: int,
    progress: Progress,
) -> list[_Line]:
    rules, lines = planner.turn.rules, []
    for worth in ranking(planner, with_fights(planner, plan), ref, progress):
        progress(0, 0)
        wanted = [option for option in rules.options(ref) if option.name in worth.choice.options]
        if dice:
            way = best_reroll(dice, rerolls, wanted)
        else:
            way = Reroll((), (), chance_of((), min(_MOST_DICE, allowance(rules, ref)[0]), wanted))
        lines.append(_Line(worth, way))
    return lines


class DicePage(QFrame):
    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._controller, self._job = controller, Job(self)
        self._read_from: object = None
        self.title = label(role="heading")
        self.field = QLineEdit(maxLength=4 * _MOST_DICE)
        self.field.setAccessibleName("Dice rolled")
        self.rerolls = QSpinBox(maximum=_MOST_REROLLS)
        self.rerolls.setAccessibleName("Dice that may be re-rolled")
        self.field.textEdited.connect(self._ask)
        self.rerolls.valueChanged.connect(self._ask)
        self.message = label(role="muted", wrap=True)
        self._job.failed.connect(self.message.setText)
        self._table = QGridLayout()
        self._table.setHorizontalSpacing(24)
        self._table.setVerticalSpacing(4)
        self._table.setColumnStretch(5, 1)
        heading = row(
            self.title, self.field, label("Re-rolls left"), self.rerolls, None, spacing=10
        )
        self.setLayout(
            column(heading, self.message, scrolling(column(self._table, None)), margin=8)
        )

    @property
    def ref(self) -> ClauseRef | None:
        controller = self._controller
        return (
            pool_of(controller.planner.turn.rules, controller.plan.side)
            if controller.ready
            else None
        )

    def refresh(self) -> None:
        if (ref := self.ref) is None:
            return
        rules = self._controller.planner.turn.rules
        player, (size, rerolls) = rules.battle.sides[ref.side], allowance(rules, ref)
        self.title.setText(rules.title(ref))
        self.field.setPlaceholderText(f"Type the {size} dice")
        # What the player typed here stays until the battle's own dice change.
        if (source := (ref, player.dice, rerolls - player.rerolled)) != self._read_from:
            self._read_from = source
            self.field.setText(" ".join(map(str, player.dice)))
            self.rerolls.setValue(rerolls - player.rerolled)
        self._ask()

    def _ask(self, _changed: object = None) -> None:
        if (ref := self.ref) is None:
            return
        controller, text = self._controller, self.field.text()
        self._job.cancel()
        clear_layout(self._table)
        choose = controller.planner.turn.rules.clause(ref).choose
        # Rules add dice to the roll, but none takes any away.
        count = min(max(sum(map(str.isdigit, text)), choose.dice if choose else 0), _MOST_DICE)
        try:
            dice = read_dice(text, count) if text.strip() else ()
        except InputError as error:
            self.message.setText(str(error))
            restyle(self.field, invalid=True)
            return
        restyle(self.field, invalid=False)
        self.message.setText("Working…")
        work = partial(
            _advice, controller.planner, controller.plan, ref, dice, self.rerolls.value()
        )
        self._job.start(work, partial(self._show, bool(dice)))

    def _show(self, rolled: bool, lines: list[_Line]) -> None:
        controller, plan = self._controller, self._controller.plan
        planned = any(s.attack == "melee" and controller.planner.is_pending(s) for s in plan.steps)
        basis = "this plan" if planned else "a good fight for each unit, as the plan has none"
        self.message.setText(
            f"Ranked by what each pair adds to {basis}. Mark charge distances to give charge "
            "bonuses their worth; longer moves and fighting on death are not counted."
        )
        headings = "PAIR", "KILL CHANCE" if plan.goal else "POINTS", "WOUNDS", "THE DICE"
        for place, text in enumerate(headings):
            self._table.addWidget(label(text, "caption"), 0, place)
        # What the dice already allow comes first.
        lines.sort(key=lambda line: rolled and line.way.chance < 1)
        for number, (worth, way) in enumerate(lines, 1):
            name, legal = " + ".join(worth.choice.options), rolled and way.chance == 1
            gain = f"{change(100 * worth.gain, 1)}%" if plan.goal else change(worth.points, 1)
            cells = name, gain, change(worth.wounds, 1), _way(way, rolled)
            for place, text in enumerate(cells):
                role = "strong" if legal and not place else "" if way.chance else "muted"
                self._table.addWidget(label(text, role), number, place)
            taken = worth.choice in plan.choices
            choices = () if taken else (worth.choice,)
            use = button("In the plan" if taken else "Plan with it", role="chip")
            use.clicked.connect(partial(self._choose, replace(plan, choices=choices)))
            use.setChecked(taken)
            use.setAccessibleName(f"Plan with {name}")
            self._table.addWidget(use, number, 4)

    def _choose(self, plan: Plan, _checked: bool = False) -> None:
        self._controller.edit(plan)
        self._ask()


def _way(way: Reroll, rolled: bool) -> str:
    if not rolled:
        return f"{percent(way.chance)} of rolls allow it"
    if not way.again:
        return "Allowed" if way.chance else "Not with these dice"
    keep, again = (" ".join(map(str, dice)) for dice in (way.keep, way.again))
    return f"Keep {keep or 'none'}, re-roll {again}: {percent(way.chance)}"
