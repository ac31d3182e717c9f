"""The few things that are due or worth using at this moment."""

from collections.abc import Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from app.battle.now_row import NowRow
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.widgets.basics import button, column, label, relabel, row, say, scrolling
from engine.battle.now.agenda import Item, agenda
from engine.battle.now.offers import Offer
from engine.battle.now.ranking import ranked
from engine.battle.now.suggestions import Worth

SHOWN = 6
_SPACING, _MARGIN = 2, 5


class NowPanel(QFrame):
    """It shows as many whole lines as there is room for, and counts the rest."""

    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        super().__init__()
        self._recorder, self._selection = recorder, selection
        self.setProperty("role", "panel")
        self.items: tuple[Item, ...] = ()
        self._worths: Mapping[int, Worth] = {}
        # The units and the moment that the worths are for.
        self._weighed_for: object = None
        self.rows = [NowRow(recorder, selection) for _ in range(SHOWN)]
        self.more = button("All rules", role="link", tip="Everything that can be used (R)")
        self.note = button("Pin a note", role="link", tip="A reminder of your own for a phase")
        self.result = button("Result", role="link")
        self._caption, self._nothing = label(role="caption"), label(role="muted", wrap=True)
        self._heading = row(self._caption, None, self.result, self.note, self.more)
        self._area = scrolling(column(*self.rows, self._nothing, None, spacing=_SPACING))
        self._area.setMinimumHeight(1)
        lines = column(self._heading, self._area, spacing=0)
        lines.setContentsMargins(_MARGIN, 0, _MARGIN, _MARGIN - 2)
        self.setLayout(lines)
        for made in self.rows:
            made.hide()

    def refresh(self) -> None:
        """Until new worths come, the old ones hold each line in its place under the pointer."""
        battle = self._recorder.battle
        subject = self._selection.units, battle.moment
        held = self._worths if subject == self._weighed_for else {}
        worths = {_identity(self.items[index]): worth for index, worth in held.items()}
        self.items, self._weighed_for = agenda(self._recorder.rules), subject
        named = enumerate(map(_identity, self.items))
        self._worths = {index: worths[name] for index, name in named if name in worths}
        self.result.setVisible(battle.over)
        self._caption.setText("CHOICES BEFORE THE BATTLE" if battle.deploying else "NOW")
        self._draw()

    def show_worths(self, worths: Mapping[int, Worth]) -> None:
        """By index in `items`."""
        if worths != self._worths:
            self._worths = worths
            self._draw()

    def press(self, place: int) -> None:
        """The first button of that line."""
        if self.rows[place].isVisible():
            self.rows[place].press_first_button()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # It may hear of its new size before it hears of the battle's new state.
        if self.items == agenda(self._recorder.rules):
            self._draw()

    def _draw(self) -> None:
        selected = self._selection.units
        order = ranked(self._recorder.rules, self.items, selected, self._worths)
        shown = self._fill(order, brief=len(selected) == 2)
        for made in self.rows[len(shown) :]:
            made.hide()
        rest = [item.standing for index, item in enumerate(self.items) if index not in shown]
        due = f" ({rest.count('due')} due)" * ("due" in rest)
        relabel(self.more, f"{len(rest)} more{due}…" if rest else "All rules")
        say(self._nothing, "" if shown else self._why_nothing())

    def _fill(self, order: list[int], brief: bool) -> list[int]:
        """The first line always shows, and so do the best spend and reply: the panel scrolls."""
        width = self.width() - 2 * (_MARGIN + 1)
        room = self.height() - self._heading.sizeHint().height() - _MARGIN
        shown: list[int] = []
        for made, index in zip(self.rows, order, strict=False):
            made.show_item(self.items[index], self._worths.get(index), brief)
            room -= made.height_at(width)
            best = index in self._worths and len(shown) < 4
            new_side = all(
                self.items[i].side != self.items[index].side for i in shown if i in self._worths
            )
            if room < 0 and shown and not (best and new_side):
                break
            room -= _SPACING
            made.show()
            shown.append(index)
        return shown

    def _why_nothing(self) -> str:
        battle = self._recorder.battle
        if battle.over:
            return "The battle is over. Menu has New battle, and this one stays in History."
        if battle.deploying:
            return "Neither army has a choice left to make."
        return "Nothing is due. Space goes to the next phase."


def _identity(item: Item) -> object:
    return item.title, item.subject.ref if isinstance(item.subject, Offer) else None
