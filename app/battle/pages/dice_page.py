"""Rolling a pool of dice and spending it, as for Blessings of Khorne."""

import random
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.services.reference.wording import dice_needed
from app.widgets.basics import button, label, relabel, restyle, row, say
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.message_line import MessageLine
from engine.battle.update import priced
from engine.battle.uses import prices
from engine.battle.uses.dice_pool import affords, allowance, read_dice
from engine.battle.uses.objections import objections, option_objection
from engine.battle.uses.use_rule import use_of
from models.base import InputError
from models.battle.actions import SetDice, UseRule
from models.phrases import capitalised, counted


class DicePage(Page):
    def __init__(self, recorder: BattleRecorder, action: UseRule) -> None:
        super().__init__(recorder, recorder.rules.title(action.ref))
        self._action = action
        self._marked: set[int] = set()
        self._shown: tuple[int, ...] = ()
        self.field = QLineEdit()
        self.field.setAccessibleName("Dice")
        self.field.textEdited.connect(self._typed)
        self.message = MessageLine("danger")
        self._roll = button("Roll here", self._roll_here)
        self._add = button(
            "Add a die", self._add_a_die, tip="The one typed, or else one rolled here"
        )
        self._hint, self._count = label(role="small", wrap=True), label(role="caption")
        self._objections = label(role="warning", wrap=True)
        tip = "Ranks the pairs by the damage they add, in the Plan tab."
        self.advice = button("Which is best?", role="link", tip=tip)
        self._dice = ChipBar(role="die")
        self._chosen: tuple[str, ...] = ()
        self.toggles: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for line, option in enumerate(recorder.rules.options(action.ref)):
            toggle = self.toggles[option.name] = button(
                option.name, partial(self._toggle, option.name)
            )
            toggle.setCheckable(True)
            needs = capitalised(dice_needed(option.needs))
            grid.addWidget(toggle, line, 0)
            grid.addWidget(label(f"{needs}. {option.summary}", "small", wrap=True), line, 1)
        self._use = button("Use", self._finish_with_chosen, role="primary")
        self.fill(
            *(row(self.field, self._roll, self._add), self.message, self._dice, self._hint),
            *(self._objections, row(self._count, None, self.advice), grid, row(self._use, None)),
        )

    def first_field(self) -> QWidget:
        return self.field

    def refresh(self) -> None:
        rules, ref = self.recorder.rules, self._action.ref
        player = rules.battle.sides[ref.side]
        if player.dice != self._shown:
            self._shown, self._marked, self._chosen = player.dice, set(), ()
        self._dice.show_chips(
            Chip(str(face), partial(self._mark, index), index in self._marked)
            for index, face in enumerate(player.dice)
        )
        again = "new " * bool(self._marked)
        self.field.setPlaceholderText(f"Type the {self._wanted()} {again}dice, or roll them here")
        relabel(self._roll, "Re-roll here" if self._marked else "Roll here")
        self._add.setEnabled(bool(player.dice))
        left = max(0, allowance(rules, ref)[1] - player.rerolled)
        hint = f"Click the dice to re-roll. The rules in play allow {counted(left, 're-rolls')}."
        if not left:
            hint = "The rules in play allow no re-roll now. Click the dice to re-roll anyway."
        say(self._hint, hint if player.dice else "")

        use = use_of(rules.battle, self._action)
        self._show_toggles()
        armies = rules.battle.army(0) and rules.battle.army(1)
        self.advice.setVisible(bool(armies) and not (rules.battle.odds_off or ref.unit))
        broken = objections(rules, use, waiting=self._action.waiting)
        say(self._objections, "\n".join(f"Warning: {reason}." for reason in broken))

    def confirm(self) -> None:
        typed = self.field.text().strip()
        if self._chosen and not typed:
            self._finish_with_chosen()
        elif (typed or not self._shown) and (dice := self._read(self._wanted())):
            self._enter(dice)

    def _show_toggles(self) -> None:
        """Those that the dice can pay for, beside what is chosen, can be pressed."""
        rules, ref = self.recorder.rules, self._action.ref
        typed = [int(face) for face in self.field.text() if face in "123456"]
        # One die beside a whole roll is on its way to being added.
        rolling = bool(self._marked or len(typed) > 1 or (typed and not self._shown))
        dice = [*self._kept(), *typed] if rolling else self._shown
        options = {option.name: option for option in rules.options(ref)}
        for name, toggle in self.toggles.items():
            wanted = [options[each] for each in dict.fromkeys((*self._chosen, name))]
            toggle.setEnabled(affords(dice, wanted) and not option_objection(rules, ref, name))
            toggle.setChecked(name in self._chosen)
        cost = priced(prices.price(rules, use_of(rules.battle, self._action)))
        self._count.setText(f"Choose up to {self._most()}" + f" ({cost})" * bool(cost))
        relabel(self._use, f"Use only {' + '.join(self._chosen)}")
        self._use.setVisible(bool(self._chosen))

    def _most(self) -> int:
        choose = self.recorder.rules.clause(self._action.ref).choose
        return choose.count if choose else 1

    def _kept(self) -> list[int]:
        """The dice that stand while others are typed: none, unless some are being re-rolled."""
        faces = enumerate(self._shown if self._marked else ())
        return [face for index, face in faces if index not in self._marked]

    def _toggle(self, name: str) -> None:
        if self.field.text().strip():
            # A whole roll would have been entered by now, so this says how many dice it lacks.
            self._read(self._wanted())
        else:
            others = tuple(each for each in self._chosen if each != name)
            self._chosen = others if name in self._chosen else (*others, name)
        if len(self._chosen) == self._most():
            self._finish_with_chosen()
        else:
            self._show_toggles()

    def _finish_with_chosen(self) -> None:
        names = tuple(name for name in self.toggles if name in self._chosen)
        self.finish(replace(self._action, options=names))

    def _wanted(self) -> int:
        return len(self._marked) or allowance(self.recorder.rules, self._action.ref)[0]

    def _mark(self, index: int) -> None:
        self._marked ^= {index}
        self.refresh()

    def _typed(self, _text: str) -> None:
        self._complain("")
        self._chosen = ()
        faces = [each for each in self.field.text() if each.isalnum()]
        if len(faces) >= self._wanted() and (dice := self._read(self._wanted())):
            self._enter(dice)
        else:
            self._show_toggles()

    def _read(self, count: int) -> tuple[int, ...] | None:
        try:
            return read_dice(self.field.text(), count)
        except InputError as error:
            self._complain(str(error))
            return None

    def _complain(self, text: str) -> None:
        self.message.say(text)
        restyle(self.field, invalid=bool(text))

    def _roll_here(self) -> None:
        self._enter(_rolled(self._wanted()))

    def _enter(self, dice: tuple[int, ...]) -> None:
        whole = (*self._kept(), *dice)
        self._set(SetDice(self._action.ref, whole, rerolled=len(self._marked)))

    def _add_a_die(self) -> None:
        if die := self._read(1) if self.field.text().strip() else _rolled(1):
            self._set(SetDice(self._action.ref, (*self._shown, *die), added=True))

    def _set(self, action: SetDice) -> None:
        if self.recorder.act(action):
            self._marked = set()
            self.field.clear()
            self._complain("")
            self.refresh()


def _rolled(count: int) -> tuple[int, ...]:
    return tuple(random.randint(1, 6) for _ in range(count))
