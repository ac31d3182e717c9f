"""Changing the mission during a battle."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from app.score.choice import SideChoice
from app.widgets.basics import row
from engine.score.missions import pairing
from models.attack.scenario import Edition
from models.battle.battle import Battle
from models.score.actions import SetPainted
from models.score.mission import Missions


class MissionChooser(QFrame):
    acted = Signal(object)

    def __init__(self, missions_of: Callable[[Edition], Missions]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._missions_of = missions_of
        self._missions, self._edition = Missions(), 0
        self.sides = SideChoice(0), SideChoice(1)
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 6, 6, 6)
        grid.setSpacing(4)
        grid.setColumnStretch(1, 1)
        for choice in self.sides:
            line = 2 * choice.side
            grid.addLayout(row(choice.name, choice.primary, None, choice.painted), line, 0, 1, 2)
            grid.addWidget(choice.disposition, line + 1, 0)
            grid.addWidget(choice.secondaries, line + 1, 1)
            choice.disposition.activated.connect(self._choose_primaries)
            choice.secondaries.activated.connect(
                lambda _, choice=choice: self.acted.emit(choice.chosen_secondaries())
            )
            choice.painted.clicked.connect(
                lambda on, side=choice.side: self.acted.emit(SetPainted(side, on))
            )

    @property
    def has_cards(self) -> bool:
        return bool(self._missions.primaries)

    def show_battle(self, battle: Battle) -> None:
        if battle.edition != self._edition:
            self._missions, self._edition = self._missions_of(battle.edition), battle.edition
            for choice in self.sides:
                choice.offer(self._missions)
                for box in (choice.disposition, choice.secondaries):
                    box.setVisible(self.has_cards)
        for choice, player in zip(self.sides, battle.sides, strict=True):
            choice.name.setText(player.name)
            choice.show_score(player.score)

    def _choose_primaries(self) -> None:
        self.acted.emit(pairing(self._missions, *(s.chosen_disposition() for s in self.sides)))
