"""How a battle ended, or stands: who leads, by what, and how it went round by round."""

from itertools import accumulate
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from app.theme import is_theme_change, side_colours
from app.widgets.basics import ElidedLabel, clear_layout, column, label
from engine.score.score import due, result
from engine.score.tally import Tally
from models.battle.battle import Battle

if TYPE_CHECKING:
    from app.score.plot import ScorePlot

# The plot marks each player's points with the same shape.
_MARKS = ("●", "■")


class ResultPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._battle: Battle | None = None
        self.plot: ScorePlot | None = None
        self.headline = label(role="title", wrap=True)
        self.pending = label(role="warning", wrap=True)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(0, 1)
        self._box = column(self.headline, self.pending, self._grid)
        self.setLayout(self._box)

    def show_battle(self, battle: Battle) -> None:
        self._battle = battle
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if is_theme_change(event):
            self._refresh()

    def _refresh(self) -> None:
        if (battle := self._battle) is None:
            return
        outcome = result(battle)
        self.headline.setText(outcome.headline)
        waiting = dict.fromkeys(battle.sides[item.side].name for item in due(battle) if battle.over)
        self.pending.setText(f"Still to score: {' and '.join(waiting)}" if waiting else "")
        self.pending.setVisible(bool(waiting))
        # Nobody waits for pyqtgraph until there is a plot to see.
        if not self.isVisible():
            return
        self._break_down(battle, outcome.tallies)
        if self.plot is None:
            from app.score.plot import ScorePlot

            self.plot = ScorePlot(self)
            self._box.addWidget(self.plot, 1)
        totals = [_running_totals(battle, each) for each in outcome.tallies]
        self.plot.draw(totals, side_colours(battle))

    def _break_down(self, battle: Battle, tallies: tuple[Tally, Tally]) -> None:
        figures = {
            "Primary": [each.by_kind["primary"] for each in tallies],
            "Secondary": [each.by_kind["secondary"] for each in tallies],
            "Painted army": [each.by_kind["painted"] for each in tallies],
            "Entered as a total": [each.by_kind["other"] for each in tallies],
            "Total": [each.total for each in tallies],
            "Lost to caps": [each.cut for each in tallies],
        }
        clear_layout(self._grid)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        for side, player in enumerate(battle.sides):
            name = ElidedLabel(f"{_MARKS[side]} {player.name}", "strong")
            name.setStyleSheet(f"QLabel {{ color: {side_colours(battle)[side]} }}")
            name.setAlignment(right)
            name.setMaximumWidth(200)
            self._grid.addWidget(name, 0, side + 1)
        shown = [(title, pair) for title, pair in figures.items() if any(pair) or title == "Total"]
        for line, (title, pair) in enumerate(shown, start=1):
            role = {"Total": "heading", "Lost to caps": "muted"}.get(title, "")
            self._grid.addWidget(label(title, role), line, 0)
            for side, vp in enumerate(pair):
                figure = label(str(vp), role)
                figure.setAccessibleName(f"{battle.sides[side].name}, {title}: {vp}")
                self._grid.addWidget(figure, line, side + 1, right)


def _running_totals(battle: Battle, counted: Tally) -> list[int]:
    """At the start, which is the painted army alone, and after each round played."""
    played = max([battle.round, *(each.award.round for each in counted.awards)])
    return list(accumulate(counted.by_round[:played], initial=counted.by_kind["painted"]))
