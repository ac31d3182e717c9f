"""The plan: its aim, its steps, and where one more CP or token is worth most."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QStackedWidget

from app.plan.controller import PlanController
from app.plan.move_list import MoveList
from app.plan.price_list import PriceList
from app.plan.step_list import StepList
from app.services.planning.reports import reply_html, victory_html
from app.services.planning.wording import balance, goal_words, headline, spent
from app.theme import colours
from app.widgets.basics import button, column, label, relabel, row, scrolling, set_tip
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.message_line import MessageLine
from app.widgets.popup import pop_up
from engine.plan.grid import living
from models.battle.plan import Aim

_TABS = "Prices", "The reply", "VP", "Moves"
_MOVES = _TABS.index("Moves")
_EMPTY = (
    "No steps yet.\n\nAdd attacks from the grid in the order that you mean to make them, "
    "or press Suggest."
)
_BALANCE = (
    "Points of damage: models slain in full, and wounds on the rest at half their share. You take "
    "Overwatch, their blows in the Fight phase, and their best next turn."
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
        self.balance = label(role="accent", wrap=True)
        set_tip(self.balance, _BALANCE)
        self.reply, self.score = label(role="small", wrap=True), label(role="small", wrap=True)
        self.moves = MoveList(controller)
        self._tabs, self._pages = ChipBar(wrap=False), QStackedWidget()
        for text in (self.reply, self.score):
            text.setTextFormat(Qt.TextFormat.RichText)
        for page in (self.prices, self.reply, self.score, self.moves):
            self._pages.addWidget(scrolling(column(page, None)))
        heading = row(self.total, column(None, self.aim, self.spending, None, spacing=0), spacing=8)
        heading.setStretch(1, 1)
        tools = row(self._chips, self._suggest, self._cancel)
        tools.setStretch(0, 1)
        lines = column(
            heading,
            self.balance,
            tools,
            self._progress,
            self._notice,
            self.steps,
            row(self._tabs, None),
            self._pages,
            spacing=4,
            margin=6,
        )
        lines.setStretchFactor(self.steps, 3)
        lines.setStretchFactor(self._pages, 2)
        self.setLayout(lines)
        self.steps.clicked.connect(controller.select_step)
        controller.changed.connect(self.refresh)
        controller.traded.connect(self._show_figures)
        controller.placed.connect(self._show_places)
        controller.searching.connect(self._show_searching)
        controller.search.progressed.connect(self._progress.setValue)
        self._show_searching(False)

    def refresh(self) -> None:
        controller = self._controller
        plan, found, units = controller.plan, controller.forecast, controller.planner.units
        self._show_figures()
        relabel(self._suggest, "Try more" if controller.could_search_longer else "Suggest")
        self._turn_to(self._pages.currentIndex())
        aimed = bool(plan.goal) or plan.aim != Aim()
        defended = replace(plan, defended=not plan.defended)
        self._chips.show_chips(
            [
                Chip("Goal ▾", self._offer_goals, aimed, "What the plan is judged by"),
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

    def _show_figures(self) -> None:
        controller = self._controller
        found, cost, muted = controller.forecast, controller.trade, colours().muted
        self.total.setText(headline(found, cost) if found else "…")
        self.aim.setText(goal_words(controller.planner, controller.plan))
        self.spending.setText(spent(found) if found else "")
        idle = found is not None and not found.steps
        self.balance.setText(balance(found, cost) if found and not idle else " ")
        waiting = (
            "Add a step, and their answer to the plan shows here." if idle else "Working it out…"
        )
        self.reply.setText(
            reply_html(controller.planner.turn.battle, cost, muted) if cost else waiting
        )
        if found:
            self.score.setText(victory_html(found.victory, muted))

    def _show_places(self) -> None:
        if self._controller.places:
            self._turn_to(_MOVES)

    def _turn_to(self, page: int) -> None:
        shown = _TABS if self._controller.planned_battle.battle.board else _TABS[:_MOVES]
        page = page if page < len(shown) else 0
        self._pages.setCurrentIndex(page)
        self._tabs.show_chips(
            Chip(text, partial(self._turn_to, n), n == page) for n, text in enumerate(shown)
        )

    def _offer_goals(self) -> None:
        controller, plan, planner = (
            self._controller,
            self._controller.plan,
            self._controller.planner,
        )
        battle, cards = planner.turn.battle, planner.stakes.cards
        aims = {"Most damage": Aim(), "Best trade": Aim(kind="trade")}
        aims |= {"Most VP": Aim(kind="vp")} if cards else {}
        aims |= {f"Score {name}": Aim(kind="card", name=name) for name in cards}
        aims |= {f"Take {o.name}": Aim(kind="objective", name=o.name) for o in battle.objectives}
        enemies = living(planner, 1 - plan.side)
        for unit in enemies:
            # One that stands alone is killed by destroying its unit.
            for model in unit.living if len(unit.models) > 1 else ():
                if battle.is_character(unit, model):
                    name = unit.parts[model.part].name
                    text = (
                        f"Kill {name}"
                        if f"Kill {name}" not in aims
                        else f"Kill {name} ({unit.name})"
                    )
                    aim = Aim(kind="character", name=unit.id, part=model.part)
                    aims |= {} if aim in aims.values() else {text: aim}

        def chip(text: str, aim: Aim, goal: tuple[str, ...], on: bool) -> Chip:
            return Chip(text, partial(controller.edit, replace(plan, aim=aim, goal=goal)), on)

        chips = [
            chip(text, aim, (), aim == plan.aim and not plan.goal) for text, aim in aims.items()
        ]
        for unit in enemies:
            others = tuple(each for each in plan.goal if each != unit.id)
            on = unit.id in plan.goal
            chips.append(
                chip(f"Destroy {unit.name}", Aim(), others if on else (*others, unit.id), on)
            )
        pop_up(self, chips)

    def _show_searching(self, searching: bool) -> None:
        self._progress.setValue(0)
        self._progress.setVisible(searching)
        self._suggest.setVisible(not searching)
        self._cancel.setVisible(searching)
