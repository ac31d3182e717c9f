"""One line of the Now panel: what it is, whom it concerns, what it is worth, and its buttons."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.tint import tint
from app.services.odds.wording import change, percent
from app.widgets.basics import ElidedLabel, column, label, row
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.now.agenda import Item
from engine.battle.now.offers import Offer
from engine.battle.now.suggestions import Worth, is_settled, suggested_use
from engine.battle.units.battle_shock import odds_of_passing
from engine.battle.update import priced
from engine.battle.uses.prices import price
from engine.battle.uses.use_rule import use_of
from engine.effects.in_force import InForce
from engine.game_flow import RESERVES_LAST_ROUND
from engine.score import score
from models.battle import actions as do
from models.battle.battle import DueTest, Note
from models.battle.unit import Unit

_WORDS_IF_DUE = "Apply", "It happened. If it takes a roll, roll first: this is for a success"


class NowRow(QFrame):
    opened = Signal(object)

    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        super().__init__()
        self._recorder, self._selection = recorder, selection
        self.setProperty("role", "card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.item: Item | None = None
        self._buttons: list[Chip] = []
        self.standing = label(role="caption")
        self.title = ElidedLabel(role="strong")
        self.worth = label(role="accent")
        self._summary = ElidedLabel(role="small")
        self._whole_summary = label(role="small", wrap=True)
        self._chips = ChipBar(wrap=False)
        self._chips.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        heading = row(self.standing, self.title, None, self.worth)
        whole = row(column(heading, self._summary, self._whole_summary, spacing=0), self._chips)
        whole.setStretch(0, 1)
        whole.setContentsMargins(4, 0, 3, 1)
        self.setLayout(whole)

    def show_item(self, item: Item, worth: Worth | None, whole: bool) -> None:
        """Unless it is to be shown `whole`, the summary gets one line."""
        rules, self.item = self._recorder.rules, item
        self.standing.setText(item.standing.upper())
        tint(self.standing, self._recorder.colour(item.side))
        self.title.setText(item.title)
        self.setAccessibleName(item.title)
        self.worth.setText("" if rules.battle.odds_off else _worth_text(rules, item, worth))
        best = f"Best: {worth.option}" if worth and worth.option else ""
        said = best, self._whose(item), _doubt(rules, item), item.summary
        summary = " · ".join(filter(None, said))
        for each, shown in ((self._summary, not whole), (self._whole_summary, whole)):
            each.setVisible(shown)
            each.setText(summary if shown else "")
        self._buttons = list(self._chips_of(item))
        self._chips.show_chips(self._buttons)

    def press_first_button(self) -> None:
        self._buttons[0].on_click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.opened.emit(self.item)

    def _whose(self, item: Item) -> str:
        battle = self._recorder.battle
        if isinstance(offer := item.subject, Offer):
            use = use_of(battle, suggested_use(self._recorder.rules, offer, self._selection.units))
            own = ", ".join(battle.units[u].name for u in use.targets or [use.ref.unit] if u)
            has_it = use.ref.unit and not self._recorder.rules.clause(use.ref).shared
            if has_it and use.targets and use.ref.unit not in use.targets:
                own = f"{battle.units[use.ref.unit].name}: {own}"
            enemies = ", ".join(battle.units[u].name for u in use.enemies)
            return (own or battle.sides[offer.ref.side].name) + f" → {enemies}" * bool(enemies)
        return "" if item.side is None else battle.sides[item.side].name

    def _chips_of(self, item: Item) -> Iterator[Chip]:
        acting = self._recorder.chip
        match item.subject:
            case DueTest(unit=unit_id):
                yield acting("Pass", do.BattleShockResult(unit_id, True), tip="P")
                yield acting("Fail", do.BattleShockResult(unit_id, False), tip="F")
            case Unit(id=unit_id, models=models):
                yield acting("Arrives", do.Relocate(unit_id, "battlefield"))
                if self._recorder.battle.round > RESERVES_LAST_ROUND:
                    yield acting("Destroyed", do.Casualties(unit_id, len(models), "dead"))
            case Note() as note:
                yield acting("Unpin", do.PinNote(note, pinned=False))
            case score.Due() as due:
                verb = "Cards" if due.kind in ("draw", "redraw", "discard") else "Score"
                yield Chip(f"{verb}…", partial(self.opened.emit, item))
                yield acting("×", due.skip, tip="Nothing to enter this time")
            case Offer() as offer:
                yield self._use_chip(item, offer)
                if offer.kind == "due":
                    skip = do.SkipRule(offer.ref, offer.waiting)
                    yield acting("×", skip, tip="It did not happen, or the roll failed")
                else:
                    yield acting("×", do.HideRule(offer.shown_by), tip="Hide it for this battle")

    def _use_chip(self, item: Item, offer: Offer) -> Chip:
        rules = self._recorder.rules
        if offer.kind == "reminder":
            return self._recorder.chip("Done", do.SkipRule(offer.ref))
        action = suggested_use(rules, offer, self._selection.units)
        cost = price(rules, use_of(rules.battle, action))
        verb, tip = _WORDS_IF_DUE if offer.kind == "due" else ("Use", "Use it now")
        text = priced(cost) or ("Choose" if rules.options(offer.ref) else verb)
        if is_settled(rules, offer, action):
            return self._recorder.chip(text, action, tip=tip)
        return Chip(f"{text}…", partial(self.opened.emit, item))


def _doubt(rules: InForce, item: Item) -> str:
    date = isinstance(item.subject, Offer) and rules.rule(item.subject.ref).reworded
    return f"Reworded on {date}: not counted" if date else ""


def _worth_text(rules: InForce, item: Item, worth: Worth | None) -> str:
    if isinstance(item.subject, DueTest):
        return f"{percent(odds_of_passing(rules, item.subject).chance)} to pass"
    if worth is None:
        return ""
    kill = f"{change(100 * worth.destroyed, 1)}% kill" * (abs(worth.destroyed) >= 0.0005)
    wounds = f"{change(worth.mean_damage, 2)} W" * (abs(worth.mean_damage) >= 0.005)
    return ", ".join(filter(None, (kill, wounds))) or "next to no change"
