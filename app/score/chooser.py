"""Changing the mission during a battle."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from app.score.battlefield import BattlefieldChooser
from app.score.choice import SideChoice
from app.widgets.basics import row
from db.library import Library
from engine.score.twists import twist_of, twisted_pairing
from models.battle.battle import Battle
from models.score.actions import SetPainted
from models.score.mission import Missions, Twist


class MissionChooser(QFrame):
    acted = Signal(object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._library = library
        self._twist: Twist | None = None
        self._shared = ""
        self._missions, self._edition = Missions(), 0
        self.sides = SideChoice(0), SideChoice(1)
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 6, 6, 6)
        grid.setSpacing(4)
        grid.setColumnStretch(1, 1)
        self._battlefield = BattlefieldChooser(library)
        self._battlefield.acted.connect(self.acted)
        grid.addWidget(self._battlefield, 4, 0, 1, 2)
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
            self._missions, self._edition = self._library.missions(battle.edition), battle.edition
            for choice in self.sides:
                choice.offer(self._missions)
                for box in (choice.disposition, choice.secondaries):
                    box.setVisible(self.has_cards)
        for choice, player in zip(self.sides, battle.sides, strict=True):
            choice.name.setText(player.name)
            choice.show_score(player.score)
        self._battlefield.show_battle(battle)
        self._twist, primary = twist_of(self._missions, battle), battle.sides[0].score.primary
        self._shared = primary.name if primary else ""

    def _choose_primaries(self) -> None:
        one, other = (side.chosen_disposition() for side in self.sides)
        self.acted.emit(twisted_pairing(self._missions, (one, other), self._twist, self._shared))
