"""One rule: what it does and, if it can be used, on whom, with what and at what cost."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox, QVBoxLayout, QWidget

from app.battle.not_counted import remedies
from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.services.battles.newer_rules import wording_of
from app.services.odds.wording import destroy_chance, mean_wounds, percent
from app.services.reference.wording import when
from app.widgets.basics import Part, button, clear_layout, column, label, relabel, row, say
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.now.suggestions import bargains, mortal_odds, needs_objective
from engine.battle.update import priced
from engine.battle.uses import prices
from engine.battle.uses.kept_dice import pool_choices
from engine.battle.uses.objections import objections
from engine.battle.uses.picks import candidates, reach_in_words
from engine.battle.uses.questions import Question, outcomes_of, questions
from engine.battle.uses.rolls import roll_results
from engine.battle.uses.use_rule import use_of
from engine.effects.switches import army_switches
from engine.effects.unit_states import army_states
from models.battle.actions import SetArmyState, UseRule
from models.battle.battle import Use
from models.phrases import dotted
from models.rules.rule import Pick, required
from models.rules.states import CP
from models.rules.terms import atoms


class RulePage(Page):
    def __init__(self, recorder: BattleRecorder, action: UseRule) -> None:
        rules, ref = recorder.rules, action.ref
        super().__init__(recorder, rules.title(ref))
        rule, clause = rules.rule(ref), rules.clause(ref)
        only_random = clause.choose and clause.choose.only_random
        self._action = replace(action, at_random=True) if only_random else action
        self._clause = clause
        self._partner = (clause.partner,) if clause.partner else ()
        self._every_unit = False
        self._asked: tuple[Question, ...] = ()
        self._answers: dict[str, QSpinBox] = {}
        own, enemy = (rules.battle.sides[side].name for side in (ref.side, 1 - ref.side))
        captions = {
            "targets": f"Unit of {own}",
            "partner": f"Second unit of {own}",
            "enemies": f"Enemy unit, of {enemy}",
            "options": "Choose",
            "objective": "Objective",
            "army": "True now",
            "die": "With the die",
            "roll": "Leadership test" if clause.roll and clause.roll.leadership else "Rolled",
        }
        for name, picks in (
            ("targets", clause.targets),
            ("partner", self._partner),
            ("enemies", clause.enemies),
        ):
            if reach := reach_in_words(picks):
                captions[name] += f": {reach}"
        self._bars = {
            name: (label(text, "caption", wrap=True), ChipBar()) for name, text in captions.items()
        }
        self._legend, self._odds = label(role="small", wrap=True), label(role="accent", wrap=True)
        self._questions: QVBoxLayout = column()
        self.objections = label(role="warning", wrap=True)
        # Were it to have no parent, its connection would keep the page and its battle for ever.
        self._cp = QSpinBox(self, minimum=0, maximum=9, suffix=" CP")
        self._cp.setAccessibleName("CP paid")
        self._cp.valueChanged.connect(lambda paid: self._change(cp=paid))
        self._use = button("Use", self.confirm, role="primary", tip="Enter")
        self._lacking = label(role="warning")

        once = f"Once a {clause.limit}" if clause.limit in ("turn", "round", "battle") else ""
        owner = rules.battle.units[ref.unit].name if ref.unit else rule.owner
        about = rule.kind.capitalize(), owner, rule.number, when(clause), once
        self._summary, self._wording = label(wrap=True), label(role="small", wrap=True)
        self._links, self._bargains = ChipBar(), ChipBar()
        parts: list[Part] = [
            label(dotted(about), "small", wrap=True),
            self._summary,
        ]
        stratagem = prices.is_stratagem(rules, ref)
        self._usable = stratagem or (not clause.stands and bool(clause.timings or action.waiting))
        self._cp.setVisible(stratagem)
        if self._usable:
            parts += [part for pair in self._bars.values() for part in pair]
            parts += [self._legend, self._odds, self._questions, self.objections]
            parts += [row(self._use, self._cp, None), self._bargains, self._lacking]
        self.fill(*parts, self._links, self._wording)

    def first_field(self) -> QWidget | None:
        field = next(iter(self._answers.values()), None)
        if field:
            field.selectAll()
        return field

    def refresh(self) -> None:
        self._show_words()
        if not self._usable:
            return
        rules, action, clause = self.recorder.rules, self._action, self._clause
        use, side = use_of(rules.battle, action), action.ref.side
        partner = self._partner if action.targets else ()
        held = [
            Chip(o.name, partial(self._change, objective=o.name), o.name == action.objective)
            for o in rules.battle.objectives
        ]
        for name, chips in {
            "targets": self._unit_chips("targets", clause.targets, side),
            "partner": self._unit_chips("partner", partner, side),
            "enemies": self._unit_chips("enemies", clause.enemies, 1 - side),
            "options": self._option_chips(),
            "objective": held if needs_objective(rules, use) else [],
            "army": self._army_chips(use),
            "die": [
                Chip(str(die), partial(self._change, die=die), die == use.die)
                for die in pool_choices(rules.battle, use)
            ],
            "roll": self._roll_chips(use),
        }.items():
            caption, bar = self._bars[name]
            chips = [] if use.at_end else chips
            bar.show_chips(chips)
            caption.setVisible(bool(chips))
            bar.setVisible(bool(chips))
        described = (option for option in rules.options(action.ref) if option.summary)
        say(self._legend, "\n".join(f"{o.name}: {o.summary}" for o in described))
        chances = () if rules.battle.odds_off else mortal_odds(rules, use)
        say(
            self._odds,
            "\n".join(
                f"{rules.battle.units[unit_id].name}: {mean_wounds(odds)} on average, "
                f"{destroy_chance(odds)} destroyed"
                for unit_id, odds in chances
            ),
        )
        self._ask(questions(rules, use))
        broken = objections(rules, use, action.cp, action.waiting)
        say(self.objections, "\n".join(f"Warning: {reason}." for reason in broken))
        cost = prices.price(rules, use, action.cp)
        with QSignalBlocker(self._cp):
            self._cp.setValue(cost.get(CP, 0))
        relabel(self._use, "Use" + " anyway" * bool(broken) + f" ({priced(cost)})" * bool(cost))
        self._lacking.setText(self._still_to_pick())
        self._use.setEnabled(not self._lacking.text())
        cheaper = () if self._lacking.text() else bargains(rules, action)
        self._bargains.show_chips(
            Chip(f"{priced(cost) or 'Free'} with {title}", partial(self._use_with, title))
            for title, cost, _ in cheaper
        )

    def confirm(self) -> None:
        if self._usable and not self._still_to_pick():
            self.finish(self._answered())

    def _use_with(self, discount: str) -> None:
        found = bargains(self.recorder.rules, self._answered())
        self.finish(next(each.action for each in found if each.title == discount))

    def _answered(self) -> UseRule:
        for field in self._answers.values():
            field.interpretText()
        answers = {name: field.value() for name, field in self._answers.items()}
        return replace(self._action, answers=answers)

    def _show_words(self) -> None:
        """The wording is the library's, so an import during the battle shows at once."""
        recorder, ref = self.recorder, self._action.ref
        rule = recorder.rules.rule(ref)
        wording = wording_of(recorder.library, rule)
        summary = self._clause.summary or rule.summary
        if rule.missing:
            summary, wording = wording or summary or "Known by name only: see your codex.", ""
        self._summary.setText(summary)
        say(self._wording, wording)
        card = Chip("Its card in Rules", partial(recorder.requests.reference.emit, rule.key))
        links = list(remedies(recorder, ref))
        if recorder.library.entry(rule.key) is not None and not rule.reworded:
            links.append(card)
        self._links.show_chips(links)

    def _still_to_pick(self) -> str:
        rules, clause, side = self.recorder.rules, self._clause, self._action.ref.side
        battle, use = rules.battle, use_of(rules.battle, self._action)
        partner = self._partner
        lacks = {
            "a unit": required(clause.targets) and battle.army(side) and not use.targets,
            "a second unit": required(partner) and battle.army(side) and len(use.targets) < 2,
            "an enemy unit": required(clause.enemies) and battle.army(1 - side) and not use.enemies,
            "an option": rules.options(use.ref) and not use.options,
            "what you rolled": clause.roll and self._action.roll is None and not use.at_end,
        }
        return next((f"Pick {what} first." for what, lacking in lacks.items() if lacking), "")

    def _change(self, **fields: Any) -> None:
        self._action = replace(self._action, **fields)
        self.refresh()

    def _unit_chips(self, field: str, picks: tuple[Pick, ...], side: int) -> list[Chip]:
        if not picks:
            return []
        rules, action = self.recorder.rules, self._action
        first, rest = action.targets[:1], action.targets[1:]
        targets = first if self._clause.partner else action.targets
        chosen = {"targets": targets, "partner": rest, "enemies": action.enemies}[field]
        bearer = first[0] if first and field != "targets" else ""
        legal = candidates(rules, action.ref, picks, side, bearer)
        most = max(pick.count for pick in picks)
        chips, others = [], False
        for unit in rules.battle.army(side):
            if unit.id not in (*legal, *chosen) and not self._every_unit:
                others = True
            elif unit.id != bearer:
                new = _toggled(chosen, unit.id, most)
                change = {"targets": (*first, *new)} if field == "partner" else {field: new}
                chips.append(Chip(unit.name, partial(self._change, **change), unit.id in chosen))
        if others:
            tip = "Units that the rule does not allow, as far as Tallyman knows"
            chips.append(Chip("Another unit…", self._show_every_unit, tip=tip))
        return chips

    def _army_chips(self, use: Use) -> list[Chip]:
        """The army's switches on which the use's outcomes depend."""
        rules, side = self.recorder.rules, use.ref.side
        asked = {atom for each in outcomes_of(rules, use) for atom in atoms(each.condition.army)}
        so = army_states(rules.battle, side)
        return [
            self.recorder.chip(s.title, SetArmyState(side, s.name, s.name not in so), s.name in so)
            for s in army_switches(rules, side)
            if s.name in asked
        ]

    def _roll_chips(self, use: Use) -> list[Chip]:
        rules, chips = self.recorder.rules, []
        if rules.options(use.ref) and not use.options:
            return []
        for result in roll_results(rules, use):
            chances = [
                percent(chance) + (f" on {dice}" if len(result.chances) > 1 else "")
                for dice, chance in result.chances.items()
                if not rules.battle.odds_off
            ]
            text = f"{result.label}: {', '.join(chances)}" if chances else result.label
            pick = partial(self._change, roll=result.value)
            chips.append(Chip(text, pick, result.value == self._action.roll))
        return chips

    def _show_every_unit(self) -> None:
        self._every_unit = True
        self.refresh()

    def _option_chips(self) -> list[Chip]:
        action, choose = self._action, self._clause.choose
        most = max(choose.count, choose.random * action.at_random) if choose else 1
        chips = []
        for option in self.recorder.rules.options(action.ref):
            options = _toggled(action.options, option.name, most)
            extra = "another " * (
                CP in option.cost and prices.is_stratagem(self.recorder.rules, action.ref)
            )
            text = option.name + f" (costs {extra}{priced(option.cost)})" * bool(option.cost)
            pick = partial(self._choose, options, most)
            chips.append(Chip(text, pick, option.name in action.options, option.summary))
        if choose and choose.random and not choose.only_random:
            rolled = partial(self._change, at_random=not action.at_random, options=())
            tip = f"Mark the {choose.random} that your dice gave"
            chips.append(Chip("Rolled at the table", rolled, action.at_random, tip))
        if choose and choose.random:
            chips.append(Chip("Roll here", partial(self._draw, choose.random)))
        return chips

    def _choose(self, options: tuple[str, ...], most: int) -> None:
        """A free choice with nothing else to ask, and nothing against it, needs no second click."""
        self._change(options=options, roll=None)
        clause, use = self._clause, use_of(self.recorder.battle, self._action)
        more = (
            clause.targets or clause.enemies or clause.roll or self._asked or self.objections.text()
        )
        if len(options) == most and not (more or prices.price(self.recorder.rules, use)):
            self.confirm()

    def _draw(self, count: int) -> None:
        """Each is its own die, so two may fall on the same option."""
        names = [option.name for option in self.recorder.rules.options(self._action.ref)]
        self._change(options=tuple(dict.fromkeys(random.choices(names, k=count))), at_random=True)

    def _ask(self, asked: tuple[Question, ...]) -> None:
        if asked == self._asked:
            return
        given = {name: field.value() for name, field in self._answers.items()}
        self._asked, self._answers = asked, {}
        clear_layout(self._questions)
        for question in asked:
            field = self._answers[question.id] = QSpinBox(minimum=0, maximum=999)
            field.setAccessibleName(question.label)
            field.setValue(given.get(question.id, 0))
            limit = label(f"at most {question.most}", "small")
            self._questions.addLayout(row(label(question.label), field, limit, None))
        if asked and self.isVisible() and (first := self.first_field()):
            first.setFocus()


def _toggled(chosen: Sequence[str], name: str, most: int) -> tuple[str, ...]:
    """One too many pushes out the oldest."""
    if name in chosen:
        return tuple(other for other in chosen if other != name)
    return (*chosen, name)[-most:]
