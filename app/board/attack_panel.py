"""An attack between two units as they stand: who can make it, and its odds."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.battle.recorder import BattleRecorder
from app.battle.unit_chips import switch_chip
from app.board.drawing import DASHED, DOTTED, SOLID, Depth, faded, path_through, pen
from app.board.scene import BoardScene
from app.board.selection import Selection
from app.board.tokens import marks_on
from app.odds.headline import Headline
from app.odds.histogram import Histogram
from app.services.odds.wording import percent
from app.theme import colours
from app.widgets.basics import column, label
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.message_line import MessageLine
from app.widgets.worker import Worker
from engine.attack import best_play
from engine.board.battle.facts import charge_odds
from engine.board.battle.measures import overrule_of
from engine.board.battle.reach import AttackLine, attack_lines
from engine.effects.attack.bearing import Bearing
from engine.effects.attack.proposal import propose
from engine.effects.attack.targeting import attack_warnings
from engine.effects.distance import measured_from
from engine.effects.in_force import InForce
from engine.effects.switches import attack_switches, likely_attack
from models.attack.odds import Play
from models.attack.scenario import Proposal
from models.battle.actions import SetDistance
from models.battle.unit import Unit
from models.board.actions import SetOverrule
from models.rules.condition import Attack
from models.rules.states import IN_COVER

# Each outcome's line, and the sign that stands for it in words.
_LINES = {
    "attacks": ("good", SOLID, "──"),
    "attacks into cover": ("warning", DASHED, "– –"),
    "out of range": ("muted", DOTTED, "···"),
    "out of sight": ("danger", DOTTED, "···"),
}
_RULINGS = (
    ("Seen", "visible", True),
    ("Unseen", "visible", False),
    ("In cover", "cover", True),
    ("No cover", "cover", False),
)
_YOUR_WORD = "A flat board knows no heights. Your word stands until either unit moves."


class AttackPanel(QWidget):
    changed = Signal()

    def __init__(self, scene: BoardScene, selection: Selection) -> None:
        super().__init__()
        self._scene, self._selection = scene, selection
        self._chosen: tuple[object, Attack] | None = None
        self._proposal: Proposal | None = None
        self.worker = Worker(self)
        self.title, self.facts = label(role="heading", wrap=True), label(wrap=True)
        self._keys = {outcome: label(role=role) for outcome, (role, _, _) in _LINES.items()}
        self._kinds, self._rulings = ChipBar(), ChipBar(tight=True)
        self.headline, self.histogram = Headline(stacked=True), Histogram()
        self.histogram.setFixedHeight(230)
        self.warnings, self.left_out = MessageLine("warning"), MessageLine("small")
        keys = column(*self._keys.values(), spacing=0)
        rest = self.headline, self.histogram, self.warnings, self.left_out, self._rulings
        self.setLayout(column(self.title, self._kinds, self.facts, keys, *rest, None, spacing=5))

    def forget(self) -> None:
        self.worker.cancel()
        self._scene.lines.wipe()
        self._proposal = None

    def switch_kind(self, recorder: BattleRecorder) -> None:
        if self._selection.target:
            self._choose(
                recorder, "melee" if self._attack(recorder.rules) == "ranged" else "ranged"
            )

    def refresh(self, recorder: BattleRecorder) -> None:
        rules, unit_id, target_id = recorder.rules, self._selection.unit, self._selection.target
        unit, target = self._pair(rules)
        attack = self._attack(rules)
        proposal = propose(rules, unit_id, target_id, attack)
        odds_on = not rules.battle.odds_off
        self.headline.setVisible(odds_on)
        self.histogram.setVisible(odds_on)
        if odds_on and proposal != self._proposal:
            if not self._proposal:
                self._show(None)
            self._proposal = proposal
            self.worker.submit(partial(best_play, proposal), self._show, self._fail)
        self.title.setText(f"{unit.name} → {target.name}")
        kinds: dict[Attack, str] = {"ranged": "Shoot", "melee": "Fight"}
        chips = [
            Chip(t, partial(self._choose, recorder, k), k == attack, "M") for k, t in kinds.items()
        ]
        self._kinds.show_chips((*chips, Chip("Swap", self._selection.swap, tip="X")))
        on_board = rules.on_board(measured_from(unit), target_id)
        closes_in = attack == "melee" and target_id not in rules.engaged_with(unit_id)
        indirect = bool(proposal.scenario.situation.indirect)
        drawn = on_board and not closes_in
        self._draw(
            attack_lines(rules, unit_id, target_id, attack, indirect) if drawn else [], attack
        )
        facts = self._facts(rules, on_board, closes_in)
        self.facts.setText("\n".join((*facts, *["Unseen, so it is shot indirectly"] * indirect)))
        self.warnings.say(" ".join(attack_warnings(rules, unit_id, target_id, attack)))
        self._rulings.show_chips(self._overrules(recorder, attack, on_board))

    def _pair(self, rules: InForce) -> tuple[Unit, Unit]:
        return rules.battle.units[self._selection.unit], rules.battle.units[self._selection.target]

    def _attack(self, rules: InForce) -> Attack:
        if self._chosen and self._chosen[0] == (self._selection.unit, rules.battle.moment):
            return self._chosen[1]
        return likely_attack(rules, self._selection.unit)

    def _choose(self, recorder: BattleRecorder, attack: Attack) -> None:
        self._chosen = (self._selection.unit, recorder.battle.moment), attack
        self.changed.emit()

    def _facts(self, rules: InForce, on_board: bool, closes_in: bool) -> Iterator[str]:
        unit, target = self._pair(rules)
        origin = measured_from(unit)
        if on_board:
            engaged = ", engaged" * (target.id in rules.engaged_with(origin))
            apart = f'{rules.measures.gap(origin, target.id) or 0:.2f}" apart{engaged}'
            odds = charge_odds(rules, unit.id, target.id)
            if odds.dice:
                flying = ", flying" * odds.charge.skies
                chance = "" if rules.battle.odds_off else f" ({percent(odds.chance)}{flying})"
                apart += f" · charge on {odds.dice}+{chance}"
                if closes_in:
                    line = pen(colours().accent, 0.15)
                    self._scene.lines.draw(path_through(odds.charge.route), Depth.LINES, line)
            elif closes_in:
                apart += f" · no charge: {odds.charge.why_not or 'no roll is enough'}"
            yield apart
        elif (given := rules.distance(origin, target.id)) is not None:
            yield f'You gave the distance as {given:g}", so the board is not asked'
        else:
            yield "The board does not have these two where they are"
        if closes_in:
            yield "The odds are for after the charge, with every model fighting"
        if marks := ", ".join(marks_on(rules, target)):
            yield f"Target: {marks}"

    def _draw(self, lines: list[AttackLine], attack: Attack) -> None:
        self._scene.lines.wipe()
        for ends, outcome in lines:
            role, style, _ = _LINES[outcome]
            ink = faded(getattr(colours(), role), 0.85)
            self._scene.lines.draw(path_through(ends), Depth.LINES, pen(ink, 0.09, style))
        counts = Counter[str](line.outcome for line in lines)
        verb = "shoot" if attack == "ranged" else "fight"
        for kind, key in self._keys.items():
            words = kind.replace("attacks", f"can {verb}")
            key.setText(f"{_LINES[kind][2]} {counts[kind]} of {len(lines)} {words}")
            key.setVisible(counts[kind] > 0)

    def _overrules(
        self, recorder: BattleRecorder, attack: Attack, on_board: bool
    ) -> Iterator[Chip]:
        rules = recorder.rules
        unit, target = self._pair(rules)
        said = overrule_of(rules.battle, measured_from(unit), target.id)
        for text, fact, value in _RULINGS if on_board and attack == "ranged" else ():
            on = getattr(said, fact) is value
            action = SetOverrule(replace(said, **{fact: None if on else value}))
            yield recorder.chip(text, action, on, _YOUR_WORD)
        if rules.distance(measured_from(unit), target.id) is not None:
            yield recorder.chip("Measure on the board", SetDistance(unit.id, target.id, None))
        rules = rules.fighting(unit.id, target.id) if attack == "melee" else rules
        bearing = Bearing(rules, unit.id, target.id, attack)
        for one, other, prefix in ((unit, target, ""), (target, unit, "Target: ")):
            for switch in dict.fromkeys(attack_switches(rules, bearing, one.id, other.id)):
                if switch.name != IN_COVER or IN_COVER in one.states or not on_board:
                    yield switch_chip(recorder, one, switch, prefix, rules)

    def _show(self, play: Play | None) -> None:
        odds = play.odds if play else None
        self.headline.show_odds(odds)
        self.histogram.show_odds(odds)
        notes = [*odds.left_out, *(f"Not counted: {n}" for n in odds.not_counted)] if odds else []
        self.left_out.say("\n".join(notes))

    def _fail(self, error: Exception) -> None:
        self._show(None)
        self.left_out.say(f"No odds: {error}", "danger")
