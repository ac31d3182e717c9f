"""The score and the score sheet, as pages."""

from functools import partial

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.score.occasion import OccasionFields
from app.score.panel import ScorePanel
from app.score.result import ResultPanel
from app.widgets.basics import button
from app.widgets.chip_bar import Chip, ChipBar
from engine.score.due import due
from models.battle.actions import Action


class ScorePage(Page):
    def __init__(self, recorder: BattleRecorder, side: int, drawing: bool = False) -> None:
        """If it is opened for `drawing`, it offers the deck, and closes once nothing is left."""
        super().__init__(recorder, "Score")
        self._side, self._drawing = side, drawing
        self.panel = ScorePanel(recorder.library)
        self.panel.acted.connect(self._act)
        self.panel.show_battle(recorder.battle)
        self.panel.show_side(side, drawing)
        self.sheet = button("Score sheet", role="link", tip="Both players, round by round")
        self.add_to_heading(self.sheet)
        self.hold(self.panel)

    def refresh(self) -> None:
        self.panel.show_battle(self.recorder.battle)

    def _act(self, action: Action) -> None:
        done = self.recorder.act(action)
        left = {each.kind for each in due(self.recorder.battle) if each.side == self._side}
        if done and self._drawing and left.isdisjoint(("draw", "redraw", "name")):
            self.closed.emit()


class ResultPage(Page):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__(recorder, "Result" if recorder.battle.over else "Score sheet")
        self._panel, self._unscored, self._occasion = ResultPanel(), ChipBar(), OccasionFields()
        self._occasion.acted.connect(recorder.act)
        self.hold(self._unscored, self._panel, self._occasion)

    def refresh(self) -> None:
        battle, ask = self.recorder.battle, self.recorder.requests.score.emit
        self._panel.show_battle(battle)
        self._occasion.show_battle(battle)
        self._unscored.show_chips(
            Chip(f"Finish scoring {battle.sides[side].name}…", partial(ask, side))
            for side in sorted({item.side for item in due(battle) if battle.over})
        )
