"""The selected cell or step: its histogram, the facts from the table, and the enemy's answer."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from app.odds import DecisionsBar, Headline, Histogram
from app.plan.controller import PlanController
from app.plan.job import Job
from app.plan.play_bar import PlayBar
from app.plan.step_tools import StepTools
from app.services.odds.switch_titles import SITUATIONS
from app.services.odds.wording import percent
from app.services.planning.wording import reply_text, why_not_pending
from app.widgets.basics import button, column, label, row, scrolling
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.message_line import MessageLine
from app.widgets.popup import pop_up
from engine.chances import LONGEST_CHARGE, charge_chance
from engine.effects.attack.proposal import propose
from engine.effects.switches import table_facts
from engine.plan import edits
from engine.plan.forecast import StepForecast, forecast
from engine.plan.grid import possible
from engine.plan.reach import inches_between
from engine.plan.reply import reply
from models.attack.odds import Decisions
from models.battle.plan import Reach
from models.phrases import counted
from models.rules.condition import Attack

_HINT = (
    "Each row attacks each column. Click a cell for its odds; double-click to plan it. "
    "A cell in italics has no distance: type one on it."
)
_HEIGHT_IN_LINES = 11.5


class DetailPanel(QFrame):
    distance_asked = Signal()

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._controller = controller
        self._job = Job(self)
        self._job.failed.connect(self._show_instead)
        self._asked: tuple[object, ...] = ()
        self._every_choice = False
        self.title, self._caption = MessageLine("strong"), MessageLine("small")
        self.tools, self._marks = StepTools(controller), ChipBar()
        self.headline = Headline("title", stacked=True)
        self.histogram, self.decisions = Histogram(), DecisionsBar()
        self.histogram.setMinimumSize(0, 0)
        self.decisions.changed.connect(self._decide)
        self.reply, self.notes = label(wrap=True), label(role="small", wrap=True)
        self._instead = MessageLine("muted")
        self._add = button("Add to the plan", controller.queue, role="primary", tip="Enter")
        self.play = PlayBar(controller)
        self._figures = self.headline, self.histogram, self.reply, self.decisions, self.notes
        self._move = button("Suggest a move", controller.suggest_move, tip="For the attacker")
        self.title.setWordWrap(True)
        tools = scrolling(column(self.title, self.tools, self._marks, None, spacing=4))
        words = self._instead, self._caption, self.headline, self.reply, self.decisions, self.notes
        buttons = row(self._add, self._move, None)
        thirds = row(
            column(tools, buttons, self.play, spacing=3),
            scrolling(column(*words, None, spacing=3)),
            column(self.histogram),
            margin=6,
        )
        for index, share in enumerate((13, 12, 9)):
            thirds.setStretch(index, share)
        self.histogram.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        policy = self.histogram.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.histogram.setSizePolicy(policy)
        self.setLayout(thirds)
        self.setFixedHeight(round(_HEIGHT_IN_LINES * self.fontMetrics().height()))
        controller.changed.connect(self.refresh)

    def refresh(self) -> None:
        controller, planner, plan = (
            self._controller,
            self._controller.planner,
            self._controller.plan,
        )
        pair, place = controller.pair, controller.place
        step = None if place is None else plan.steps[place]
        tip = "Order, Lethal Hits, Precision and re-rolls assume good play. Show them"
        pending = step is not None and planner.is_pending(step)
        choices = Chip("Choices", self._toggle_choices, self._every_choice, tip)
        self.tools.refresh(*[choices] * pending)
        self.tools.setVisible(step is not None)
        self._add.setVisible(pair is not None and step is None)
        self._move.setVisible(bool(pair and step is None and planner.turn.battle.board))
        self.play.setVisible(pending)
        to_come = pair if pending or step is None else None
        self._marks.show_chips(self._mark_chips(plan.reach_of(*to_come)) if to_come else ())
        number = "" if place is None else f"{place + 1}. "
        self.title.say(number + " → ".join(planner.units[each].name for each in pair or ()))
        shown = controller.forecast.plan if step and controller.forecast else plan
        if (
            asked := (
                planner,
                shown,
                pair,
                place,
                self._attacks,
                controller.forecast,
                controller.anywhere,
            )
        ) == self._asked:
            return
        self._asked = asked
        self._job.cancel()
        if pair is None:
            self._show_instead(_HINT)
        elif place is None:
            self._ask_about_cell(pair)
        elif controller.forecast and place in controller.forecast.steps:
            self._show_step(controller.forecast.steps[place], controller.forecast.steps.values())
        elif step and not pending:
            self._show_instead(f"{why_not_pending(planner, step)}. {_HINT}")
        else:
            self._show_instead("…")

    @property
    def _attacks(self) -> tuple[Attack, ...]:
        place = self._controller.place
        return (
            self._controller.attacks
            if place is None
            else (self._controller.plan.steps[place].attack,)
        )

    def _ask_about_cell(self, pair: tuple[str, str]) -> None:
        planner, plan = self._controller.grid_view
        steps, reason = possible(planner, plan, *pair, self._attacks)
        if steps:
            work = partial(forecast, planner, replace(plan, steps=tuple(steps), defended=False))
            self._job.start(
                work, lambda f: self._show_step(f.steps[len(steps) - 1], f.steps.values())
            )
        else:
            self._show_instead(reason)

    def _show_instead(self, reason: str) -> None:
        self._instead.say(reason)
        for each in (*self._figures, self._caption):
            each.setVisible(not reason)
        if reason:
            self.headline.show_odds(None)

    def _show_step(self, found: StepForecast, every: Iterable[StepForecast]) -> None:
        controller, in_plan = self._controller, self._controller.place is not None
        self._show_instead("")
        earlier, kinds = len(found.chain) - 1, {link.attack for link in found.chain}
        caption = "This unit alone" + ", shooting and then fighting" * (len(kinds) > 1)
        caption += "".join(f", with {each.ability}" for each in every if each.ability)
        if in_plan:
            caption = f"With {counted(earlier, 'earlier attacks')} on it" if earlier else ""
        self._caption.say(caption)
        self.headline.show_odds(found.odds)
        self.histogram.show_odds(found.odds)
        self.decisions.fixed = found.chain[-1].decisions
        self.decisions.show_decisions(
            tuple(
                decision
                for decision in found.decisions
                if in_plan and (self._every_choice or decision.fixed or "weapon:" in decision.id)
            )
        )
        self.notes.setText("\n".join((*(() if in_plan else found.warnings), *found.assumed)))
        self.reply.setText("")
        on_target = (each.chain for each in every if each.chain[0] == found.chain[0])
        whole = max(on_target, key=len)
        words = partial(reply_text, more_to_come=len(whole) > len(found.chain))
        planner = controller.planner if in_plan else controller.grid_view[0]
        work = partial(reply, planner, whole, earlier)
        self._job.start(work, lambda answer: self.reply.setText(words(answer)), later=True)

    def _mark_chips(self, reach: Reach) -> Iterator[Chip]:
        controller, attacks, pair = self._controller, self._attacks, (reach.attacker, reach.target)
        out = set(attacks) <= set(reach.out_of_reach)
        flipped = edits.set_reach(controller.plan, [pair], attacks, within=out)
        yield Chip(
            "Out of reach", partial(controller.edit, flipped), out, "Suggest will not choose it"
        )
        inches = inches_between(controller.planner.turn.rules, *pair)
        tip = "Or just type a number on the grid. It decides range, half range and the charge"
        text = "Distance" if inches is None else f'{round(inches, 1):g}" apart'
        typed = any(set(each.units) == set(pair) for each in controller.plan.distances)
        yield Chip(text, self.distance_asked.emit, typed, tip)
        if "melee" in attacks:
            charge = controller.planner.way(controller.plan, *pair).charge
            text, tip = f'Charge {charge}" ▾' if charge else "Charge ▾", "The roll that it needs"
            yield Chip(text, partial(self._offer_charges, reach), bool(reach.charge), tip)
        if "ranged" in attacks:
            rules = controller.planner.turn.rules
            proposal = propose(rules, *pair, "ranged", reach.situation)
            for fact in ("stationary", *table_facts(rules, pair[0], "ranged", proposal)):
                if fact != "snap":
                    on, (text, tip) = bool(getattr(reach.situation, fact)), SITUATIONS[fact]
                    situation = replace(reach.situation, **{fact: None if on else True})
                    marked = edits.mark(controller.plan, *pair, situation=situation)
                    yield Chip(text, partial(controller.edit, marked), on, tip)

    def _offer_charges(self, reach: Reach) -> None:
        def entry(roll: int) -> Chip:
            marked = edits.mark(self._controller.plan, reach.attacker, reach.target, charge=roll)
            text = f'Needs {roll}" ({percent(charge_chance(roll))} on plain dice)'
            text = text if roll else "As the distance has it"
            return Chip(text, partial(self._controller.edit, marked), roll == reach.charge)

        pop_up(self, map(entry, (0, *range(2, LONGEST_CHARGE + 1))))

    def _toggle_choices(self) -> None:
        self._every_choice, self._asked = not self._every_choice, ()
        self.refresh()

    def _decide(self, decisions: Decisions) -> None:
        if (place := self._controller.place) is not None:
            self._controller.edit(
                edits.change_step(self._controller.plan, place, decisions=decisions)
            )
