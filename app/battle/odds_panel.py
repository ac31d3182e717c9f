"""The selected attacker against its target: what to roll, and then the odds."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from app.battle.attack_chips import AttackChips
from app.battle.calculator import Answer, Calculator
from app.battle.charge_odds import ChargeOdds
from app.battle.not_counted import remedies
from app.battle.range_bar import RangeBar
from app.battle.recorder import BattleRecorder
from app.battle.roll_table import RollTable
from app.battle.selection import Selection
from app.odds import DecisionsBar, Headline, Histogram
from app.odds.histogram import Measure
from app.services.odds.wording import own_losses
from app.widgets.basics import column, label, row, say
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.now.agenda import Item
from engine.battle.now.suggestions import AttackOnShow
from engine.effects.attack.targeting import attack_warnings
from engine.effects.switches import likely_attack
from models.attack.odds import Decisions, Odds
from models.attack.scenario import Proposal, Situation
from models.base import InputError
from models.rules.condition import Attack

_LEAST_LINES_OF_CHART = 5.5
# The choices that change which dice are picked up, or whom they are aimed at.
_ALWAYS_SHOWN = ("weapon:", "precision:")


class _Chart(Histogram):
    """It asks for little and takes what is left."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(0)

    def sizeHint(self) -> QSize:
        return QSize(0, round(_LEAST_LINES_OF_CHART * self.fontMetrics().lineSpacing()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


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
        self._answered: tuple[tuple[Proposal, Decisions], Answer] | None = None
        self._drawn: Odds | None = None
        self._new_pair = True
        self.calculator = Calculator(self)
        self.range, self.chips = RangeBar(recorder), AttackChips(recorder, selection)
        self.range.attack_chosen.connect(self._set_attack)
        self.chips.changed.connect(self._recalculate)
        self.headline, self.histogram = Headline(stacked=True), _Chart()
        self._decisions = DecisionsBar(tight=True)
        self._decisions.changed.connect(self._recalculate)
        self.charge = ChargeOdds()
        self.caveats = label(role="warning", wrap=True)
        self.not_counted, self._remedies = label(role="warning", wrap=True), ChipBar(tight=True)
        self._instead = label(role="muted", wrap=True)
        self.rolls = RollTable(self._decisions, self.not_counted, self._remedies)
        self._odds = QWidget()
        beside = row(column(self.headline, None), self.histogram, spacing=8)
        beside.setStretch(0, 5)
        beside.setStretch(1, 6)
        self._odds.setLayout(beside)
        parts = self.range, self.chips, self.charge, self.caveats, self.rolls, self._instead
        lines = column(*parts, self._odds, None, spacing=3)
        lines.setStretchFactor(self._odds, 1000)
        self.setLayout(lines)

    def refresh(self, items: Sequence[Item]) -> None:
        selection, battle = self._selection, self._recorder.battle
        self._items = items
        pair = selection.attacker, selection.target, battle.phase
        if pair != self._pair:
            if pair[:2] != self._pair[:2]:
                self.chips.reset()
            self._pair, self._new_pair = pair, True
            # Until the new ones come, nobody must pick up dice by the old figures.
            self.rolls.setEnabled(False)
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
        over = any(rules.battle.units[unit_id].destroyed for unit_id in (attacker, target))
        for each in (self.range, chips):
            each.setVisible(not over)
        self.charge.hide()
        if not over:
            self.range.show_attack(shown)
            chips.show_attack(shown, proposal, self.range.out_of_reach())
            if rules.battle.phase == "charge" and not rules.engaged_with(attacker):
                self.charge.show_charge(rules, attacker, self.range.distance.inches)
        if reason := self._why_no_attack(proposal):
            self._show_instead(reason)
        elif self._answered and self._answered[0] == (proposal, fixed):
            self._show(shown, proposal, self._answered[1])
        else:
            self.calculator.play(shown, proposal, partial(self._show, shown, proposal), self._fail)

    def _why_no_attack(self, proposal: Proposal) -> str:
        battle = self._recorder.battle
        attacker, target = (battle.units[unit_id] for unit_id in self._selection.units)
        for unit in (target, attacker):
            if unit.destroyed:
                return f"{unit.name} is destroyed. Click another unit, or press Esc."
        if not (proposal.scenario.weapons or proposal.weapons):
            lacks = f"{attacker.name} has no {self.attack} weapon that it can use now"
            return ". ".join((lacks, *proposal.scenario.left_out)) + "."
        return ""

    def _fail(self, error: Exception) -> None:
        self._show_instead(f"No odds: {error}")
        if not isinstance(error, InputError):
            raise error

    def _show_instead(self, reason: str) -> None:
        for each in (self.caveats, self.rolls, self._odds):
            each.hide()
        say(self._instead, reason)
        self._drawn = None
        self.headline.show_odds(None)
        self.weighed.emit({})

    def _show(self, shown: AttackOnShow, proposal: Proposal, answer: Answer) -> None:
        self._answered = (proposal, shown.fixed), answer
        battle, play, odds = self._recorder.battle, answer.play, answer.play.odds
        self._decisions.show_decisions(
            tuple(
                decision
                for decision in play.decisions
                if self.chips.every_choice
                or decision.fixed
                or decision.id.startswith(_ALWAYS_SHOWN)
            )
        )
        self.rolls.show_pools(answer.rolls, self.range.weapon_chip)
        self.rolls.show()
        self._show_caveats(shown, answer)
        self._show_not_counted(shown, odds)
        say(self._instead, "Odds are off for this battle." if battle.odds_off else "")
        self._odds.setVisible(not battle.odds_off)
        if battle.odds_off:
            self._drawn = None
            self.headline.show_odds(None)
            self.weighed.emit({})
            return
        # Most actions leave the odds as they are, and the chart is the slowest thing to draw.
        if odds != self._drawn:
            self._drawn = odds
            self.headline.show_odds(odds)
            squad = len(odds.slain) > 2 and odds.likely_slain[1] > 1
            usual: Measure = "models" if squad else "wounds"
            self.histogram.show_odds(odds, usual if self._new_pair else None)
            self.weighed.emit({})
        self._new_pair = False
        self.calculator.weigh(battle, self._items, (shown, proposal, odds), self.weighed.emit)

    def _show_caveats(self, shown: AttackOnShow, answer: Answer) -> None:
        rules, play = self._recorder.rules, answer.play
        odds, snap = play.odds, bool(shown.situation.snap)
        caveats = attack_warnings(rules, *shown[:2], shown.attack, snap)
        ranges = {
            int(row.range) for pool in answer.rolls for row in pool.weapons if row.range != "melee"
        }
        if play.scenario.unmeasured and len(ranges) > 1:
            caveats.insert(0, f'No distance given: all these fire only within {min(ranges)}".')
        caveats += _by_reason(odds.left_out)
        if odds.attacker and not rules.battle.odds_off:
            caveats.append(f"Hazardous: {own_losses(odds.attacker)}.")
        if odds.rulings:
            caveats.append("It depends on a ruling: see Working.")
        if self.chips.every_choice and not play.decisions:
            caveats.append("This attack leaves no choice to make.")
        say(self.caveats, " ".join(caveats))

    def _show_not_counted(self, shown: AttackOnShow, odds: Odds) -> None:
        # A reworded rule's name comes with its new wording, which its own page has room for.
        names = [name.partition(" (reworded: ")[0] for name in odds.not_counted]
        say(self.not_counted, f"Not counted: {', '.join(names)}." if names else "")
        chips = list(self._remedies_for(shown, names))
        self._remedies.show_chips(chips)
        self._remedies.setVisible(bool(chips))

    def _remedies_for(self, shown: AttackOnShow, names: list[str]) -> Iterator[Chip]:
        rules = self._recorder.rules
        held = (ref for ref in rules.held if ref.unit in ("", shown.attacker, shown.target))
        named = {ref.rule: ref for ref in held if rules.rule(ref).name in names} if names else {}
        for ref in named.values():
            yield from remedies(self._recorder, ref, f"{rules.rule(ref).name}: ")


def _by_reason(left_out: Sequence[str]) -> list[str]:
    """Weapons that are left out for the same reason share a sentence."""
    weapons: dict[str, list[str]] = {}
    for line in left_out:
        weapon, _, reason = line.rpartition(": ")
        weapons.setdefault(reason, []).append(weapon)
    return [f"{', '.join(names)}: {reason}." for reason, names in weapons.items()]
