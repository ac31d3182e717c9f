"""Rolling a pool of dice and spending it, as for Blessings of Khorne."""

import random
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.services.reference.wording import dice_needed
from app.widgets.basics import button, label, relabel, restyle, row
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.update import priced
from engine.battle.uses import prices
from engine.battle.uses.dice_pool import allowance, legal_sets, read_dice
from engine.battle.uses.objections import objections, option_objection
from engine.battle.uses.use_rule import use_of
from models.base import InputError
from models.battle.actions import SetDice, UseRule
from models.phrases import counted
from models.rules.rule import Option


class DicePage(Page):
    def __init__(self, recorder: BattleRecorder, action: UseRule) -> None:
        super().__init__(recorder, recorder.rules.title(action.ref))
        self._action = action
        self._marked: set[int] = set()
        self._shown: tuple[int, ...] = ()
        self.field = QLineEdit()
        self.field.setAccessibleName("Dice")
        self.field.textEdited.connect(self._typed)
        self.message = label(role="danger", wrap=True)
        self._roll = button("Roll here", self._roll_here)
        self._add = button(
            "Add a die", self._add_a_die, tip="The one typed, or else one rolled here"
        )
        self._hint, self._count = label(role="small", wrap=True), label(role="caption")
        self._objections = label(role="warning", wrap=True)
        tip = "Ranks the pairs by the damage they add, in the Plan tab."
        self.advice = button("Which is best?", role="link", tip=tip)
        self._dice = ChipBar(role="die")
        self.sets, self._fewer = ChipBar(), ChipBar()
        options = recorder.rules.options(action.ref)
        legend = label("\n".join(map(_described, options)), "small", wrap=True)
        self.fill(
            *(row(self.field, self._roll, self._add), self.message, self._dice, self._hint),
            *(
                self._objections,
                row(self._count, None, self.advice),
                self.sets,
                self._fewer,
                legend,
            ),
        )

    def first_field(self) -> QWidget:
        return self.field

    def refresh(self) -> None:
        rules, ref = self.recorder.rules, self._action.ref
        player, choose = rules.battle.sides[ref.side], rules.clause(ref).choose
        if player.dice != self._shown:
            self._shown, self._marked = player.dice, set()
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
        self._hint.setText(hint if player.dice else "")

        options, most = rules.options(ref), choose.count if choose else 1
        open_now = [o for o in options if not option_objection(rules, ref, o.name)]
        full = legal_sets(player.dice, open_now, most)
        fewer = [
            names for size in range(1, most) for names in legal_sets(player.dice, open_now, size)
        ]
        self.sets.show_chips(self._choosing(" + ".join(names), names) for names in full)
        self._fewer.show_chips(self._choosing(f"Only {' + '.join(n)}", n) for n in fewer)
        use = use_of(rules.battle, self._action)
        cost = priced(prices.price(rules, use))
        legal = counted(len(full), "legal pairs" if most == 2 else "legal choices")
        self._count.setText(
            f"{legal}: click one" + f" ({cost})" * bool(cost) if player.dice else ""
        )
        armies = rules.battle.army(0) and rules.battle.army(1)
        self.advice.setVisible(bool(armies) and not (rules.battle.odds_off or ref.unit))
        broken = objections(rules, use, waiting=self._action.waiting)
        self._objections.setText("\n".join(f"Warning: {reason}." for reason in broken))
        for each in (self.message, self._hint, self._objections, self._count):
            each.setVisible(bool(each.text()))

    def confirm(self) -> None:
        if (dice := self._read(self._wanted())) is not None:
            self._enter(dice)

    def _wanted(self) -> int:
        return len(self._marked) or allowance(self.recorder.rules, self._action.ref)[0]

    def _choosing(self, text: str, names: tuple[str, ...]) -> Chip:
        action = self._action
        use = UseRule(action.ref, action.targets, action.enemies, names, waiting=action.waiting)
        return Chip(text, partial(self.finish, use))

    def _mark(self, index: int) -> None:
        self._marked ^= {index}
        self.refresh()

    def _typed(self, _text: str) -> None:
        self._complain("")

    def _read(self, count: int) -> tuple[int, ...] | None:
        try:
            return read_dice(self.field.text(), count)
        except InputError as error:
            self._complain(str(error))
            return None

    def _complain(self, text: str) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))
        restyle(self.field, invalid=bool(text))

    def _roll_here(self) -> None:
        self._enter(_rolled(self._wanted()))

    def _enter(self, dice: tuple[int, ...]) -> None:
        kept = [face for index, face in enumerate(self._shown) if index not in self._marked]
        whole = (*kept, *dice) if self._marked else dice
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


def _described(option: Option) -> str:
    return f"{option.name} ({dice_needed(option.needs)}): {option.summary}"
