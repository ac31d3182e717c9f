"""The few things that are due or worth using at this moment."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from app.battle.now_row import NowRow
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.widgets.basics import button, column, label, relabel, row
from engine.battle.now.agenda import Item, agenda, ranked
from engine.battle.now.offers import Offer
from engine.battle.now.suggestions import Worth

SHOWN = 5
_PIXELS_OF_THE_REST = 320
# By how many units are selected: the lines of text that the rest of the window needs as well,
# and those that a row takes.
_LINES = (1, 4.2), (12, 2.4), (14, 2.4)


class NowPanel(QFrame):
    item_asked = Signal(object)

    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        super().__init__()
        self._recorder, self._selection = recorder, selection
        self.setProperty("role", "panel")
        self.items: tuple[Item, ...] = ()
        self._worths: Mapping[int, Worth] = {}
        # The units and the moment that the worths are for.
        self._weighed_for: object = None
        # How many rows there was room for.
        self._drawn_for = SHOWN
        self.rows = [NowRow(recorder, selection) for _ in range(SHOWN)]
        for made in self.rows:
            made.opened.connect(self.item_asked)
        self.more = button("All rules", role="link", tip="Everything that can be used (R)")
        self.note = button("Pin a note", role="link", tip="A reminder of your own for a phase")
        self.result = button("Result", role="link")
        self._nothing = label(role="muted", wrap=True)
        heading = row(label("NOW", "caption"), None, self.result, self.note, self.more)
        lines = column(heading, *self.rows, self._nothing, spacing=2, margin=6)
        lines.setContentsMargins(6, 2, 6, 6)
        self.setLayout(lines)

    def refresh(self) -> None:
        """Until new worths come, the old ones hold each line in its place under the pointer."""
        battle = self._recorder.battle
        subject = self._selection.units, battle.moment
        held = self._worths if subject == self._weighed_for else {}
        worths = {_identity(self.items[index]): worth for index, worth in held.items()}
        self.items, self._weighed_for = agenda(self._recorder.rules), subject
        named = enumerate(map(_identity, self.items))
        self._worths = {index: worths[name] for index, name in named if name in worths}
        self._draw()
        self.result.setVisible(battle.over)
        self._nothing.setVisible(not self.items)
        self._nothing.setText(
            "The battle is over. Menu has New battle, and this one stays in History."
            if battle.over
            else "Nothing is due, and there is nothing to use. Space goes to the next phase."
        )

    def show_worths(self, worths: Mapping[int, Worth]) -> None:
        """By index in `items`."""
        if worths != self._worths:
            self._worths = worths
            self._draw()

    def fit_the_window(self) -> None:
        if self._room() != self._drawn_for:
            self._draw()

    def press(self, place: int) -> None:
        """The first button of that line."""
        if self.rows[place].isVisible():
            self.rows[place].press_first_button()

    def _draw(self) -> None:
        selected, self._drawn_for = self._selection.units, self._room()
        order = ranked(self.items, selected, self._worths, self._drawn_for)
        for made, index in zip(self.rows, order, strict=False):
            made.show_item(self.items[index], self._worths.get(index), whole=not selected)
        for place, made in enumerate(self.rows):
            made.setVisible(place < len(order))
        rest = [item.standing for index, item in enumerate(self.items) if index not in order]
        due = f" ({rest.count('due')} due)" * ("due" in rest)
        relabel(self.more, f"{len(rest)} more{due}…" if rest else "All rules")

    def _room(self) -> int:
        """With large text on a small screen, lines give way to the card or the odds below them."""
        line = self.fontMetrics().lineSpacing()
        rest, each = _LINES[len(self._selection.units)]
        spare = (self.window().height() - _PIXELS_OF_THE_REST) / line - rest
        return max(2, min(SHOWN, int(spare / each)))


def _identity(item: Item) -> object:
    return item.title, item.subject.ref if isinstance(item.subject, Offer) else None
