"""The score and the result, as pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from app.battle.keeper import Keeper
from app.battle.pages.page import Page
from app.score.panel import ScorePanel
from app.score.result import ResultPanel
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.score import due
from models.mission import Missions
from models.scenario import Edition


class ScorePage(Page):
    def __init__(self, keeper: Keeper, missions: Callable[[Edition], Missions], side: int) -> None:
        super().__init__(keeper, "Score")
        self.panel = ScorePanel(missions)
        self.panel.acted.connect(keeper.act)
        self.panel.show_battle(keeper.battle)
        self.panel.show_side(side)
        self.hold(self.panel)

    def refresh(self) -> None:
        self.panel.show_battle(self.keeper.battle)


class ResultPage(Page):
    score_asked = Signal(int)

    def __init__(self, keeper: Keeper) -> None:
        super().__init__(keeper, "Result")
        self._panel, self._unscored = ResultPanel(), ChipBar()
        self.hold(self._panel, self._unscored)

    def refresh(self) -> None:
        battle = self.keeper.battle
        self._panel.show_battle(battle)
        self._unscored.show_chips(
            Chip(f"Finish scoring {battle.sides[side].name}…", partial(self.score_asked.emit, side))
            for side in sorted({item.side for item in due(battle)})
        )
