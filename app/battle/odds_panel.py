"""The odds of the selected attacker against its target."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from app.battle.attack_chips import AttackChips
from app.battle.calculator import Calculator
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.odds import DecisionsBar, Headline, Histogram
from app.services.odds.wording import own_losses
from app.widgets.basics import column, label, scrolling, set_tip
from engine.battle.now.agenda import Item
from engine.battle.now.suggestions import AttackOnShow
from engine.effects.attack.targeting import attack_warnings
from engine.effects.switches import likely_attack
from models.attack.odds import Decisions, Odds, Play
from models.attack.scenario import Proposal, Situation
from models.base import InputError
from models.rules.condition import Attack

# So many rules that are not counted fit two lines; the tool tip has them all.
_NAMED = 5
_LEAST_LINES_OF_CHART = 8


class _Chart(Histogram):
    """It asks for little and takes what is left, so the panel scrolls only when it must."""

    def sizeHint(self) -> QSize:
        return QSize(0, _LEAST_LINES_OF_CHART * self.fontMetrics().lineSpacing())


class OddsPanel(QWidget):
    # What each of the items given to `refresh` is worth, by index. Empty when the odds change.
    weighed = Signal(object)
    # Casualties are credited to the kind of attack on show, so the caller refreshes both.
    attack_changed = Signal()

    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        super().__init__()
        self._recorder, self._selection = recorder, selection
        self.attack: Attack = "ranged"
        self.shown: AttackOnShow | None = None
        self._pair: tuple[object, ...] = ()
        self._items: Sequence[Item] = ()
        self._answered: tuple[tuple[Proposal, Decisions], Play] | None = None
        self._drawn: Odds | None = None
        self.calculator = Calculator(self)
        self.chips = AttackChips(recorder)
        self.chips.attack_chosen.connect(self._set_attack)
        self.chips.changed.connect(self._recalculate)
        self.headline, self.histogram, self._decisions = Headline(), _Chart(), DecisionsBar()
        self._decisions.changed.connect(self._recalculate)
        self.caveats = label(role="warning", wrap=True)
        self.not_counted = label(role="warning", wrap=True)
        self._instead = label(role="muted", wrap=True)
        self._answer = QWidget()
        parts = self.headline, self.caveats, self.not_counted, self.histogram, self._decisions
        answer = column(*parts, spacing=3)
        answer.setStretchFactor(self.histogram, 1)
        self._answer.setLayout(answer)
        lines = column(self.chips, self._answer, self._instead, None, spacing=3)
        lines.setStretchFactor(self._answer, 1000)
        self.setLayout(column(scrolling(lines)))

    def refresh(self, items: Sequence[Item]) -> None:
        selection, battle = self._selection, self._recorder.battle
        self._items = items
        pair = selection.attacker, selection.target, battle.phase
        if pair != self._pair:
            if pair[:2] != self._pair[:2]:
                self.chips.reset()
            self._pair = pair
            self.attack = likely_attack(self._recorder.rules, selection.attacker)
            self._decisions.reset()
        self._recalculate()

    def stop(self) -> None:
        """Forgets the pair, and so what the player set for it."""
        self._pair = ()
        self.calculator.cancel()

    def switch_attack(self) -> None:
        self._set_attack("melee" if self.attack == "ranged" else "ranged")

    def _set_attack(self, attack: Attack) -> None:
        self.attack = attack
        self._decisions.reset()
        self.attack_changed.emit()

    def _recalculate(self, _decisions: object = None) -> None:
        rules, chips = self._recorder.rules, self.chips
        if not self._selection.target:
            return
        self.calculator.cancel()
        situation = chips.situation if self.attack == "ranged" else Situation()
        fixed, (attacker, target) = self._decisions.fixed, self._selection.units
        shown = AttackOnShow(attacker, target, self.attack, situation, fixed, chips.held_back)
        self.shown, proposal = shown, shown.proposal(rules)
        if any(rules.battle.units[unit_id].destroyed for unit_id in (attacker, target)):
            chips.show_chips(())
        else:
            chips.show_attack(shown, proposal)
        if reason := self._why_no_odds(proposal):
            self._show_instead(reason)
        elif self._answered and self._answered[0] == (proposal, fixed):
            self._show(shown, proposal, self._answered[1])
        else:
            self.calculator.play(shown, proposal, partial(self._show, shown, proposal), self._fail)

    def _why_no_odds(self, proposal: Proposal) -> str:
        battle = self._recorder.battle
        attacker, target = (battle.units[unit_id] for unit_id in self._selection.units)
        if battle.odds_off:
            return "Odds are off for this battle."
        for unit in (target, attacker):
            if unit.destroyed:
                return f"{unit.name} is destroyed. Click another unit, or press Esc."
        if not (proposal.scenario.weapons or proposal.weapons):
            return f"{attacker.name} has no {self.attack} weapon that it can use now."
        return ""

    def _fail(self, error: Exception) -> None:
        self._show_instead(f"No odds: {error}")
        if not isinstance(error, InputError):
            raise error

    def _show_instead(self, reason: str) -> None:
        self._answer.hide()
        self._instead.setText(reason)
        self._instead.show()
        self._drawn = None
        self.headline.show_odds(None)
        self.weighed.emit({})

    def _show(self, shown: AttackOnShow, proposal: Proposal, play: Play) -> None:
        self._answered = (proposal, shown.fixed), play
        odds = play.odds
        self._decisions.show_decisions(
            tuple(
                decision
                for decision in play.decisions
                if self.chips.every_choice or decision.fixed or decision.id.startswith("weapon:")
            )
        )
        self._show_caveats(shown, play)
        # Most actions leave the odds as they are, and the chart is the slowest thing to draw.
        if odds != self._drawn:
            self._drawn = odds
            self.headline.show_odds(odds)
            self.histogram.show_odds(odds)
            set_tip(self.headline, "\n".join(odds.assumed))
            self._instead.hide()
            self._answer.show()
            self.weighed.emit({})
        question = shown, proposal, odds
        self.calculator.weigh(self._recorder.battle, self._items, question, self.weighed.emit)

    def _show_caveats(self, shown: AttackOnShow, play: Play) -> None:
        odds, snap = play.odds, bool(shown.situation.snap)
        caveats = attack_warnings(self._recorder.rules, *shown[:2], shown.attack, snap)
        caveats += odds.left_out
        if odds.attacker:
            caveats.append(f"Hazardous: {own_losses(odds.attacker)}.")
        if odds.rulings:
            caveats.append("It depends on a ruling: see Working.")
        if self.chips.every_choice and not play.decisions:
            caveats.append("This attack leaves no choice to make.")
        self.caveats.setText(" ".join(caveats))
        self.caveats.setVisible(bool(caveats))
        named, rest = odds.not_counted[:_NAMED], len(odds.not_counted[_NAMED:])
        self.not_counted.setText(
            f"Not counted: {', '.join(named)}{f' and {rest} more' * bool(rest)}."
        )
        set_tip(self.not_counted, "\n".join(odds.not_counted))
        self.not_counted.setVisible(bool(named))
