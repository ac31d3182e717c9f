"""One player's score during a battle: the totals, the cards, and plain VP."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.score.card_list import CardList
from app.score.chooser import MissionChooser
from app.score.entry import PlainEntry
from app.widgets.basics import button, column, label, relabel, row
from app.widgets.line_breaks import show_within
from db.library import Library
from engine.score.due import due
from engine.score.tally import Tally, caps_of, tally
from models.battle.battle import Battle

_SPACING = 6


class ScorePanel(QWidget):
    """It changes nothing itself: `acted` carries an Action, and `show_battle` brings the result."""

    acted = Signal(object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._battle: Battle | None = None
        self._side = 0
        self.tabs = [button("", partial(self.show_side, side)) for side in (0, 1)]
        self._mission = button("Mission", self._refresh, role="chip", tip="Choose or change it")
        head = row(*self.tabs, self._mission, spacing=_SPACING)
        for tab in self.tabs:
            tab.setCheckable(True)
            tab.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            head.setStretchFactor(tab, 1)
        self.summary = label(role="small", wrap=True)
        self.chooser, self.entry = MissionChooser(library), PlainEntry()
        self._cards = CardList()
        self._cards.folded.connect(self._refresh)
        for part in (self.chooser, self._cards, self.entry):
            part.acted.connect(self.acted)
        self.setLayout(column(head, self.summary, self.chooser, self._cards, self.entry))

    def show_battle(self, battle: Battle) -> None:
        if self._battle and self._battle.moment != battle.moment:
            self._cards.start_afresh()
        self._battle = battle
        self._refresh()

    def show_side(self, side: int, drawing: bool = False) -> None:
        self._side = side
        self._cards.start_afresh(drawing)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if (battle := self._battle) is None or not self.isVisible():
            return
        self._show_tabs(battle)
        self.chooser.show_battle(battle)
        self.chooser.setVisible(self._mission.isChecked())
        self.summary.setText(_summary(battle, tally(battle, self._side)))
        self.entry.show_side(battle, self._side)
        cards = ", or choose cards under Mission" * self.chooser.has_cards
        self._cards.show_side(battle, self._side, f"Nothing scored yet. Enter VP below{cards}.")

    def _show_tabs(self, battle: Battle) -> None:
        waiting = {item.side for item in due(battle)} - {self._side}
        room = (self.width() - self._mission.sizeHint().width()) // 2 - _SPACING
        for side, (tab, player) in enumerate(zip(self.tabs, battle.sides, strict=True)):
            total = tally(battle, side).total
            text = f"{player.name} {total}" + " · due" * (side in waiting)
            relabel(tab, text)
            show_within(tab, text, room)
            tab.setAccessibleName(f"{player.name}: {total} VP")
            tab.setChecked(side == self._side)


def _summary(battle: Battle, counted: Tally) -> str:
    caps = caps_of(battle)
    parts = []
    for kind, most in (("primary", caps.primary), ("secondary", caps.secondary)):
        own = [each for each in counted.awards if each.award.kind == kind]
        text = f"{kind.capitalize()} {sum(each.vp for each in own)}" + (f"/{most}" if most else "")
        if caps.per_round:
            now = (e.vp for e in own if e.award.round == battle.round and not e.award.end_of_battle)
            text += f" (R{battle.round} {sum(now)}/{caps.per_round})"
        parts.append(text)
    if counted.cut:
        parts.append(f"{counted.cut} capped")
    return " · ".join(parts)
