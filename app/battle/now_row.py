"""One line of the Now panel: what it is, whom it concerns, what it is worth, and its buttons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from app.battle.now_buttons import buttons_of
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.tint import tint
from app.services.battles.newer_rules import summary_now
from app.services.odds.wording import change, percent
from app.widgets.basics import column, label, row, say, set_tip
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.now.agenda import Item
from engine.battle.now.offers import Offer
from engine.battle.now.suggestions import Worth, suggested_use
from engine.battle.units.battle_shock import odds_of_passing
from engine.battle.uses.use_rule import use_of
from engine.effects.in_force import InForce
from models.battle.battle import DueTest
from models.phrases import dotted


class NowRow(QFrame):
    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        super().__init__()
        self._recorder, self._selection = recorder, selection
        self.setProperty("role", "unit")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.item: Item | None = None
        self._buttons: list[Chip] = []
        self.standing = label(role="caption")
        self.title = label(role="strong", wrap=True)
        self.worth = label(role="accent")
        self.summary = label(role="small", wrap=True)
        self._chips, self._choices = ChipBar(wrap=False), ChipBar()
        self._chips.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        heading = row(self.standing, self.title, self.worth, self._chips)
        heading.setStretch(1, 1)
        lines = column(heading, self.summary, self._choices, spacing=1)
        lines.setContentsMargins(5, 1, 3, 1)
        self.setLayout(lines)

    def show_item(self, item: Item, worth: Worth | None, brief: bool = False) -> None:
        """A `brief` line leaves its summary to the tool tip. No line is ever cut short."""
        rules, self.item = self._recorder.rules, item
        self.standing.setText(item.standing.upper())
        tint(self.standing, self._recorder.colour(item.side))
        option, whose = worth.option if worth else "", self._whose(item)
        # Beside an attack, it goes without saying that a rule is for one of its two units.
        names = [rules.battle.units[each].name for each in self._selection.units]
        others = whose if brief and item.standing == "due" and whose not in names else ""
        self.title.setText(
            item.title + f": {option}" * bool(option) + f" ({others})" * bool(others)
        )
        self.setAccessibleName(item.title)
        self.worth.setText("" if rules.battle.odds_off else _worth_text(rules, item, worth))
        summary = dotted((whose, self._summary_of(item)))
        say(self.summary, "" if brief and not isinstance(item.subject, DueTest) else summary)
        set_tip(self, summary if brief else "")
        beside, below = buttons_of(self._recorder, self._selection, item, option)
        self._buttons = beside or below
        self._chips.show_chips(beside)
        self._choices.show_chips(below)
        self._choices.setVisible(bool(below))

    def height_at(self, width: int) -> int:
        """For what it was just given, which Qt would not measure until the next frame."""
        self.ensurePolished()
        for part in (self._chips, self._choices, self):
            if layout := part.layout():
                layout.invalidate()
                layout.activate()
        return self.heightForWidth(width)

    def press_first_button(self) -> None:
        self._buttons[0].on_click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._recorder.requests.item.emit(self.item)

    def _summary_of(self, item: Item) -> str:
        if not isinstance(item.subject, Offer):
            return item.summary
        rule = self._recorder.rules.rule(item.subject.ref)
        if not rule.missing:
            return item.summary
        doubt = f"Reworded on {rule.reworded}: not counted." if rule.reworded else "Not counted."
        return f"{doubt} {summary_now(self._recorder.library, rule)}".strip()

    def _whose(self, item: Item) -> str:
        battle = self._recorder.battle
        if not isinstance(offer := item.subject, Offer):
            name = "" if item.side is None else battle.sides[item.side].name
            return "" if name in item.title + item.summary else name
        use = use_of(battle, suggested_use(self._recorder.rules, offer, self._selection.units))
        own = ", ".join(battle.units[u].name for u in use.targets or [use.ref.unit] if u)
        has_it = use.ref.unit and not self._recorder.rules.clause(use.ref).shared
        if has_it and use.targets and use.ref.unit not in use.targets:
            own = f"{battle.units[use.ref.unit].name}: {own}"
        enemies = ", ".join(battle.units[u].name for u in use.enemies)
        return (own or battle.sides[offer.ref.side].name) + f" → {enemies}" * bool(enemies)


def _worth_text(rules: InForce, item: Item, worth: Worth | None) -> str:
    if isinstance(item.subject, DueTest):
        return f"{percent(odds_of_passing(rules, item.subject).chance)} to pass"
    if worth is None:
        return ""
    kill = f"{change(100 * worth.destroyed, 1)}% kill" * (abs(worth.destroyed) >= 0.0005)
    wounds = f"{change(worth.mean_damage, 1)} W" * (abs(worth.mean_damage) >= 0.05)
    return ", ".join(filter(None, (kill, wounds))) or "next to no change"
