"""A unit's chance of making a charge, by the distance."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from app.services.odds.wording import percent
from app.theme import colours
from engine.effects.in_force import InForce
from engine.effects.stats import ChargeRoll, charge_roll
from engine.game_flow import FLOW

_DISTANCES = range(3, 13)
_TO_A_LINE = 5


class ChargeOdds(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)

    def show_charge(self, rules: InForce, unit_id: str, inches: float | None = None) -> None:
        """For the distance between the units if it is known, and else for each one."""
        roll, slack = charge_roll(rules, unit_id), FLOW[rules.battle.edition].charge_slack
        lines = [escape(roll_changes("Charge", roll))]
        if inches is not None and not rules.battle.odds_off:
            chance = percent(roll.chance(inches - slack) if inches <= _DISTANCES[-1] else 0)
            lines.insert(0, f'<h2 style="margin:0">Charge from {inches:g}": {chance}</h2>')
        elif not rules.battle.odds_off:
            cells = [
                f'<td><span style="color:{colours().muted}">{n}"</span>&nbsp;'
                f"<b>{escape(percent(roll.chance(n - slack)))}</b></td>"
                for n in _DISTANCES
            ]
            rows = "</tr><tr>".join(("".join(cells[:_TO_A_LINE]), "".join(cells[_TO_A_LINE:])))
            lines.insert(0, f'Charge from<table width="100%"><tr>{rows}</tr></table>')
        self.setText("".join(lines))
        self.setVisible(any(lines))


def roll_changes(name: str, roll: ChargeRoll) -> str:
    """What the rules in force do to a charge or an advance roll; "" if nothing."""
    changes = (
        f"{roll.modifier:+}" * bool(roll.modifier),
        "re-roll" * roll.reroll,
        f"one die is a {roll.die}" * bool(roll.die),
    )
    what = ", ".join(filter(None, changes)) or "no change"
    return f"{name} rolls: {what} ({', '.join(roll.sources)})." if roll.sources else ""
