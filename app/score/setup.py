"""The mission's part of the battle set-up form."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from app.score.choice import SideChoice
from app.widgets.basics import LineLabel, row, set_tip
from engine.score.missions import pairing
from models.army import Army
from models.attack.scenario import Edition
from models.base import InputError
from models.battle.actions import Action
from models.library.datasheet import Detachment
from models.rules.condition import BattleSize
from models.score.actions import SetPainted
from models.score.mission import Missions

_SIZES_WITH_CARDS = ("Incursion", "Strike Force", "Onslaught")


class MissionSetup(QWidget):
    """A line for each player. A choice stays for as long as what it depends on does."""

    def __init__(
        self,
        missions_of: Callable[[Edition], Missions],
        detachments_of: Callable[[Army], Sequence[Detachment]],
    ) -> None:
        super().__init__()
        self._missions_of, self._detachments_of = missions_of, detachments_of
        self._missions = Missions()
        self._allowed: list[tuple[str, ...] | None] = [None, None]
        self._player_chose = False
        self.cards = QCheckBox("Mission cards")
        set_tip(self.cards, "Without them, VP are entered as plain numbers.")
        self.cards.clicked.connect(self._cards_clicked)
        self.warning = LineLabel(role="warning")
        self.sides = SideChoice(0), SideChoice(1)

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(6)
        grid.addLayout(row(self.cards, self.warning, None, spacing=12), 0, 0, 1, 5)
        for line, side in enumerate(self.sides, start=1):
            side.name.setMaximumWidth(190)
            widgets = (side.name, side.disposition, side.primary, side.secondaries, side.painted)
            for place, widget in enumerate(widgets):
                grid.addWidget(widget, line, place)
            side.disposition.currentIndexChanged.connect(self._refresh)
        self._grid = grid
        self._refresh()

    def show_armies(self, armies: Sequence[Army], edition: Edition, size: BattleSize) -> None:
        missions = self._missions_of(edition) if size in _SIZES_WITH_CARDS else Missions()
        if missions != self._missions:
            self._missions, self._allowed = missions, [None, None]
            for side in self.sides:
                side.offer(missions)
        for side, army in zip(self.sides, armies, strict=True):
            side.name.setText(army.name)
            allowed = self._dispositions_of(army)
            if allowed != self._allowed[side.side]:
                self._allowed[side.side] = allowed
                side.disposition.setCurrentIndex(
                    side.disposition.findData(allowed[0]) if allowed else 0
                )
        if not self._player_chose:
            self.cards.setChecked(all(self._allowed))
        self._refresh()

    def choose_disposition(self, side: int, name: str) -> None:
        """One that is not on offer changes nothing."""
        box = self.sides[side].disposition
        if (index := box.findData(name)) >= 0:
            box.setCurrentIndex(index)

    def chosen_actions(self) -> list[Action]:
        """To apply once the battle has begun."""
        chosen: list[Action] = [
            SetPainted(s.side, True) for s in self.sides if s.painted.isChecked()
        ]
        if self._with_cards:
            chosen.append(pairing(self._missions, *(s.chosen_disposition() for s in self.sides)))
            chosen += [side.chosen_secondaries() for side in self.sides]
        return chosen

    @property
    def _with_cards(self) -> bool:
        return bool(self._missions.primaries) and self.cards.isChecked()

    def _dispositions_of(self, army: Army) -> tuple[str, ...]:
        try:
            detachments = self._detachments_of(army) if army.detachments else ()
        except InputError:
            # Starting the battle names the detachment that the library lacks.
            return ()
        names = (name for detachment in detachments for name in detachment.force_dispositions)
        return tuple(name for name in dict.fromkeys(names) if name in self._missions.primaries)

    def _cards_clicked(self) -> None:
        self._player_chose = True
        self._refresh()

    def _refresh(self) -> None:
        shown = self._with_cards
        self.cards.setVisible(bool(self._missions.primaries))
        for place, stretch in ((2, 2 * shown), (3, 4 * shown), (4, not shown)):
            self._grid.setColumnStretch(place, stretch)
        chosen = [side.chosen_disposition() if shown else "" for side in self.sides]
        cards = pairing(self._missions, *chosen).cards
        for side, card in zip(self.sides, cards, strict=True):
            for widget in (side.disposition, side.primary, side.secondaries):
                widget.setVisible(shown)
            side.primary.setText(f"Primary: {card.name}" if card else "")
        self.warning.setText(
            " ".join(
                f"{side.name.text()}: the detachments give {' or '.join(allowed)}."
                for side, name, allowed in zip(self.sides, chosen, self._allowed, strict=True)
                if name and allowed and name not in allowed
            )
        )
