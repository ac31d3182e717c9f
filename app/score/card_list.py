"""One player's cards and awards as a list that scrolls, with what is due on top."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLayout, QPushButton, QWidget

from app.score.cards import action_button, reading_card, scoring_card
from app.score.entry import award_list
from app.widgets.basics import button, clear_layout, column, label, panel, row, scrolling
from app.widgets.flow_layout import flow
from engine.score import secondaries
from engine.score.due import Due, due, scorings_earlier, scorings_now, scorings_overdue
from engine.score.missions import accepting, scorings, with_evidence
from engine.score.naming import cards_in_play, needs_naming
from engine.score.tally import tally
from models.battle.battle import Battle
from models.score.actions import DrawCards

_LATEST_AWARDS = 4
_Fold = Literal["pick", "earlier", "awards"]
_Parts = Iterator[QWidget | QLayout]


class CardList(QWidget):
    acted = Signal(object)
    # The player opened or closed a part of it, so it needs showing again.
    folded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._open: set[_Fold] = set()
        # A late card stays in its place once a line is confirmed, since it may have more lines.
        self._late: set[tuple[int, int, str]] = set()
        self._body = column(spacing=5)
        self._area = scrolling(self._body)
        self.setLayout(column(self._area))

    def start_afresh(self, drawing: bool = False) -> None:
        self._open = {"pick"} if drawing else set()
        self._late.clear()
        self._area.verticalScrollBar().setValue(0)

    def show_side(self, battle: Battle, side: int, if_empty: str) -> None:
        focused = QApplication.focusWidget()
        had_focus = focused.accessibleName() if focused and self._area.isAncestorOf(focused) else ""
        if had_focus:
            self._area.setFocus()
        clear_layout(self._body)
        owed = {item.kind: item for item in due(battle) if item.side == side}
        parts = [
            *self._draw_box(battle, side, owed.get("draw")),
            *self._cards(battle, side, owed.get("discard")),
            *self._awards(battle, side),
        ]
        for part in parts or [label(if_empty, "muted", wrap=True)]:
            if isinstance(part, QLayout):
                self._body.addLayout(part)
            else:
                self._body.addWidget(part)
        self._body.addStretch(1)
        self._show_new_widgets(had_focus)

    def _show_new_widgets(self, focus: str) -> None:
        """Left to Qt they appear a turn of the event loop later, and the scrolling jumps."""
        content = self._body.parentWidget()
        assert content is not None
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        for child in content.findChildren(QWidget, options=direct):
            if not child.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
                child.show()
        previous: QWidget = self._area
        for each in content.findChildren(QPushButton):
            if each.isVisible():
                QWidget.setTabOrder(previous, each)
                previous = each
                if focus and each.accessibleName() == focus:
                    each.setFocus()
                    focus = ""

    def _draw_box(self, battle: Battle, side: int, item: Due | None) -> _Parts:
        if item is None and "pick" not in self._open:
            return
        deck, owed = secondaries.deck(battle, side), secondaries.draws_owed(battle, side)

        def draw(*names: str) -> None:
            if len(names) >= owed:
                self._open.discard("pick")
            self.acted.emit(DrawCards(side, names))

        def at_random() -> None:
            draw(*random.sample(deck, max(1, owed)))

        head = row(label(item.title if item else "Draw another", "strong"), None, spacing=2)
        if deck:
            head.addWidget(button("At random", at_random, role="primary"))
        head.addWidget(self._fold("pick", "Pick", "Enter the cards that you drew at the table"))
        if item:
            head.addWidget(
                action_button("Skip", "Skip the draw", self.acted.emit, item.skip, "link")
            )
        body = column(head, margin=6)
        if "pick" in self._open:
            body.addLayout(flow(*(button(name, partial(draw, name), role="chip") for name in deck)))
        yield panel(body, "notice")

    def _cards(self, battle: Battle, side: int, discard: Due | None) -> _Parts:
        act, now = self.acted.emit, scorings_now(battle, side)
        self._late |= {(side, s.moment, s.card.name) for s in scorings_overdue(battle, side)}
        late = [
            with_evidence(battle, scoring)
            for moment in range(battle.moment)
            for scoring in scorings(battle, side, moment)
            if (side, moment, scoring.card.name) in self._late and not scoring.skipped
        ]
        proposed = [each for each in (*late, *now) if not each.dealt_with]
        if (accept := accepting(proposed)).actions:
            vp = sum(each.proposed_vp for each in proposed)
            text = f"Score the {vp} VP proposed" if vp else "Pass over what gives no VP"
            tip = "As the objectives and the casualties that you entered have it"
            yield row(
                action_button(text, "Score the VP proposed", act, accept, "primary", tip), None
            )
        yield from (scoring_card(battle, scoring, act) for scoring in (*late, *now))
        if discard:
            yield self._discard_line(battle, discard)
        if earlier := [each for each in scorings_earlier(battle, side) if each not in late]:
            yield row(self._fold("earlier", "Earlier scoring"), None)
            if "earlier" in self._open:
                yield from (scoring_card(battle, scoring, act) for scoring in earlier)
        scoring_now = {scoring.card.name for scoring in now}
        # A card that waits for a name comes first.
        cards = cards_in_play(battle, side)
        for card in sorted(cards, key=lambda each: not needs_naming(battle, side, each)):
            if card.name not in scoring_now:
                yield reading_card(battle, side, card, act)
        if secondaries.deck(battle, side) and "pick" not in self._open:
            yield row(button("Draw another card", partial(self._toggle, "pick"), role="link"), None)

    def _discard_line(self, battle: Battle, item: Due) -> QHBoxLayout:
        keep = action_button("keep the hand", "Keep the hand", self.acted.emit, item.skip, "link")
        if not (reason := secondaries.why_no_cp(battle, item.side)):
            return row(label("Discard any for 1 CP, or", "muted"), keep, None, spacing=2)
        line = row(label(f"No CP for a discard: {reason}.", "muted", wrap=True), keep, spacing=2)
        line.setStretch(0, 1)
        return line

    def _awards(self, battle: Battle, side: int) -> _Parts:
        counted = tally(battle, side)
        if count := len(counted.awards):
            head = row(label("AWARDS", "caption"), None)
            if count > _LATEST_AWARDS:
                head.addWidget(self._fold("awards", f"All {count}"))
            yield head
            shown = count if "awards" in self._open else _LATEST_AWARDS
            yield award_list(counted, side, shown, self.acted.emit)

    def _fold(self, part: _Fold, text: str, tip: str = "") -> QPushButton:
        made = button(text, partial(self._toggle, part), role="chip", tip=tip)
        made.setChecked(part in self._open)
        return made

    def _toggle(self, part: _Fold) -> None:
        self._open ^= {part}
        if part == "pick":
            self._area.verticalScrollBar().setValue(0)
        self.folded.emit()
