"""The score and the result, as pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.score.panel import ScorePanel
from app.score.result import ResultPanel
from app.widgets.chip_bar import Chip, ChipBar
from engine.score.score import due
from models.attack.scenario import Edition
from models.score.mission import Missions


class ScorePage(Page):
    def __init__(
        self, recorder: BattleRecorder, missions: Callable[[Edition], Missions], side: int
    ) -> None:
        super().__init__(recorder, "Score")
        self.panel = ScorePanel(missions)
        self.panel.acted.connect(recorder.act)
        self.panel.show_battle(recorder.battle)
        self.panel.show_side(side)
        self.hold(self.panel)

    def refresh(self) -> None:
        self.panel.show_battle(self.recorder.battle)


class ResultPage(Page):
    score_asked = Signal(int)

    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__(recorder, "Result")
        self._panel, self._unscored = ResultPanel(), ChipBar()
        self.hold(self._panel, self._unscored)

    def refresh(self) -> None:
        battle = self.recorder.battle
        self._panel.show_battle(battle)
        self._unscored.show_chips(
            Chip(f"Finish scoring {battle.sides[side].name}…", partial(self.score_asked.emit, side))
            for side in sorted({item.side for item in due(battle)})
        )
