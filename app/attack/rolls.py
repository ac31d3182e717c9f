"""The chance to make a charge, and to pass a battle-shock test."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from app.attack.controls import Spin
from app.services.odds.wording import percent
from app.widgets.basics import column, label, row
from engine.chances import LONGEST_CHARGE, charge_chance, leadership_chance
from engine.matchup.question import Question

_DISTANCES = range(3, LONGEST_CHARGE + 1)
_ACROSS = 5


class Rolls(QWidget):
    """It starts from the attacker's charge and the target's test; any number can be changed."""

    def __init__(self) -> None:
        super().__init__()
        self._charge_given: object = None
        self._test_given: object = None
        self.charge_modifier = Spin("Modifier to the charge roll", -6, 6, self._work_out)
        self.charge_reroll = QCheckBox("Re-roll")
        self.charge_rules = label("", "small", wrap=True)
        self.charges = {distance: label("", "strong") for distance in _DISTANCES}
        table = QGridLayout()
        table.setSpacing(4)
        for place, (distance, chance) in enumerate(self.charges.items()):
            line, across = divmod(place, _ACROSS)
            needed = label(f'{distance}"', "muted")
            table.addWidget(needed, line, 2 * across, Qt.AlignmentFlag.AlignRight)
            table.addWidget(chance, line, 2 * across + 1)
            table.setColumnStretch(2 * across + 1, 1)

        self.leadership = Spin("Leadership", 2, 12, self._work_out)
        self.dice = Spin("Dice rolled", 1, 4, self._work_out)
        self.leadership.setSuffix("+")
        self.dice.setSuffix("D6")
        self.test_modifier = Spin("Modifier to the test", -6, 6, self._work_out)
        self.test_reroll = QCheckBox("Re-roll")
        self.test_rules = label("", "small", wrap=True)
        self.passes = label("", "title")
        for tick in (self.charge_reroll, self.test_reroll):
            tick.clicked.connect(self._work_out)

        box = column(
            label("The attacker's charge", "strong"),
            row(label("Modifier"), self.charge_modifier, self.charge_reroll, None),
            table,
            self.charge_rules,
            label("The target's battle-shock test", "strong"),
            row(
                *(label("Ld"), self.leadership, label("on"), self.dice),
                *(label("Modifier"), self.test_modifier, self.test_reroll, None),
            ),
            row(self.passes, label("to pass", "muted"), None),
            self.test_rules,
            None,
            margin=4,
        )
        self.setLayout(box)
        self.leadership.show_value(7)
        self.dice.show_value(2)
        self._work_out()

    def show_question(self, question: Question) -> None:
        """What the player changed stands until the rules themselves say something new."""
        if question.charge != self._charge_given:
            self._charge_given = modifier, reroll, rules, _ = question.charge
            self.charge_modifier.show_value(modifier)
            self.charge_reroll.setChecked(reroll)
            self.charge_rules.setText(_from(rules))
        test, reroll = question.battle_shock, question.battle_shock_reroll
        if (test, reroll) != self._test_given:
            self._test_given = test, reroll
            self.test_rules.setText(_from(test.sources if test else ()))
            self.leadership.show_value(test.leadership if test else self.leadership.value())
            self.dice.show_value(test.dice if test else 2)
            self.test_modifier.show_value(test.modifier if test else 0)
            self.test_reroll.setChecked(reroll)
        self._work_out()

    def _work_out(self) -> None:
        modifier, reroll = self.charge_modifier.value(), self.charge_reroll.isChecked()
        for distance, cell in self.charges.items():
            cell.setText(percent(charge_chance(distance, modifier=modifier, reroll=reroll)))
        chance = leadership_chance(
            self.leadership.value(),
            dice=self.dice.value(),
            modifier=self.test_modifier.value(),
            reroll=self.test_reroll.isChecked(),
        )
        self.passes.setText(percent(chance))


def _from(rules: tuple[str, ...]) -> str:
    return f"From {', '.join(rules)}" if rules else ""
