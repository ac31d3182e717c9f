"""How a battle ended, or stands: who leads, by what, and how it went round by round."""

from itertools import accumulate
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.score.sheet import about, save_picture, sheet_html
from app.theme import is_theme_change, side_colours
from app.widgets.basics import button, column, label, row, say, scrolling
from app.widgets.file_prompts import FilePrompts
from app.widgets.message_line import MessageLine
from engine.score.due import due
from engine.score.tally import Tally, result
from models.base import InputError
from models.battle.battle import Battle

if TYPE_CHECKING:
    from app.score.plot import ScorePlot


class ResultPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._battle: Battle | None = None
        self.plot: ScorePlot | None = None
        self.headline = label(role="title", wrap=True)
        self.pending = label(role="warning", wrap=True)
        self.about, self.sheet = label(role="muted", wrap=True), label(wrap=True)
        self.sheet.setTextFormat(Qt.TextFormat.RichText)
        self.message, self._prompts = MessageLine(), FilePrompts(self)
        heading = row(self.headline, button("Save as a picture…", self._save, role="link"))
        heading.setStretch(0, 1)
        self._box = column(self.about, self.sheet)
        self.setLayout(column(heading, self.pending, self.message, scrolling(self._box)))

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
        say(self.pending, f"Still to score: {' and '.join(waiting)}" if waiting else "")
        say(self.about, about(battle))
        self.sheet.setText(sheet_html(battle))
        # Nobody waits for pyqtgraph until there is a plot to see.
        if not self.isVisible():
            return
        if self.plot is None:
            from app.score.plot import ScorePlot

            self.plot = ScorePlot(self)
            self._box.addWidget(self.plot, 1)
        totals = [_running_totals(battle, each) for each in outcome.tallies]
        self.plot.draw(totals, side_colours(battle))

    def _save(self) -> None:
        if (battle := self._battle) is None:
            return
        if path := self._prompts.to_save(" v ".join(side.name for side in battle.sides), "png"):
            try:
                save_picture(battle, path)
            except InputError as error:
                self.message.say(str(error), "danger")
            else:
                self.message.say(f"Saved as {path}", "good")


def _running_totals(battle: Battle, counted: Tally) -> list[int]:
    """At the start, which is the painted army alone, and after each round played."""
    played = max([battle.round, *(each.award.round for each in counted.awards)])
    return list(accumulate(counted.by_round[:played], initial=counted.by_kind["painted"]))
