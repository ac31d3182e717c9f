"""The controls that choose one player's mission, before a battle or during it."""

from itertools import combinations

from PySide6.QtWidgets import QCheckBox

from app.widgets.basics import LineLabel
from app.widgets.drop_down import DropDown
from engine.score.missions import FIXED_CARDS, secondaries_for
from engine.score.tally import PAINTED_VP
from models.score.actions import ChooseSecondaries
from models.score.mission import Approach, Missions
from models.score.score import Score


class SideChoice:
    """Widgets for their owner to lay out. Without a deck, only `painted` has a use."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.name = LineLabel(role="strong")
        self.disposition = DropDown("Force Disposition", 12)
        self.primary = LineLabel(role="muted")
        self.secondaries = DropDown("Secondary missions", 14)
        self.painted = QCheckBox(f"Painted +{PAINTED_VP}")
        self._missions = Missions()
        self._options: list[tuple[Approach | None, tuple[str, ...]]] = []

    def offer(self, missions: Missions) -> None:
        self._missions = missions
        self.disposition.clear()
        for name in (*missions.dispositions, ""):
            self.disposition.addItem(name or "No primary card", name)
        pairs = list(combinations((card.name for card in missions.fixed), FIXED_CARDS))
        self._options = [("tactical", ()), *(("fixed", pair) for pair in pairs), (None, ())]
        self.secondaries.clear()
        fixed = [f"Fixed: {' + '.join(pair)}" for pair in pairs]
        self.secondaries.addItems(["Tactical secondaries", *fixed, "No secondary cards"])

    def show_score(self, score: Score) -> None:
        self.disposition.setCurrentIndex(self.disposition.findData(score.disposition))
        self.primary.setText(score.primary.name if score.primary else "")
        fixed = tuple(card.name for card in score.secondaries if score.approach == "fixed")
        option = score.approach, fixed
        self.secondaries.setCurrentIndex(
            self._options.index(option) if option in self._options else -1
        )
        self.painted.setChecked(score.painted)

    def chosen_disposition(self) -> str:
        return str(self.disposition.currentData() or "")

    def chosen_secondaries(self) -> ChooseSecondaries:
        approach, fixed = self._options[self.secondaries.currentIndex()]
        return secondaries_for(self._missions, self.side, approach, fixed)
