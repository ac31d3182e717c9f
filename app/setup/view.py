"""Choosing two armies, the edition, the size and who goes first."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.score.setup import MissionSetup
from app.services.armies.muster import known_detachments, muster_army
from app.services.armies.saved import Armies
from app.services.armies.verdict import size_of
from app.setup.side import SidePanel
from app.widgets.basics import button, column, label, panel, row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.message_line import MessageLine
from db.library import Library
from db.player import PlayerFile
from engine.battle.setup import deploy
from models.army import Army
from models.attack.scenario import EDITIONS, Edition, Rulings
from models.base import InputError
from models.battle.battle import Battle
from models.rules.condition import BattleSize

_SIZES: tuple[BattleSize, ...] = get_args(BattleSize)
_LEAST_WIDTH_OF_A_SIDE = 480


class SetupView(QWidget):
    # The battle, the actions that complete its set-up, and whether to go straight to round 1.
    started = Signal(object, object, bool)
    datasheet_asked = Signal(str)

    def __init__(self, library: Library, file: PlayerFile) -> None:
        super().__init__()
        self._library, self._armies = library, Armies(library, file)
        self.rulings = Rulings()
        self._edition: Edition = 11
        self._size: BattleSize = "Incursion"
        self._first = 0
        self._editions, self._sizes = ChipBar(wrap=False), ChipBar(wrap=False)
        self._firsts = ChipBar(wrap=False)
        # Long names must not widen the window.
        self._firsts.setMinimumWidth(1)
        self.sides = [
            SidePanel(library, self._armies, side, self.datasheet_asked.emit) for side in (0, 1)
        ]
        self._mission = MissionSetup(library.missions, partial(known_detachments, library))
        self.message = MessageLine("danger")
        self.back = button("Back to the battle")
        start = button("Start battle", partial(self._start, True), tip="Straight to round 1")
        tip = "The layout, Transports, reserves and choices, and then the roll-off"
        self.deploy = button("Deploy…", partial(self._start, False), role="primary", tip=tip)
        heading = row(
            label("New battle", "title"), None, self._editions, None, self._sizes, margin=6
        )
        armies = row(*self.sides)
        footing = row(
            label("Already deployed?", "muted"), self._firsts, start, None, self.back, self.deploy
        )
        below = panel(column(self._mission, self.message, footing, margin=8))
        lines = column(panel(heading), armies, below, margin=5)
        lines.setStretchFactor(armies, 1)
        self.setLayout(lines)
        for place, side in enumerate(self.sides):
            armies.setStretch(place, 1)
            # Whatever is in it, the window must still fit a small screen.
            side.setMinimumWidth(_LEAST_WIDTH_OF_A_SIDE)
            side.changed.connect(self._refresh)
            side.brought.connect(partial(self._follow, place))
        self._set_battle(self._edition, self._size)

    def bring(self, army: Army) -> None:
        """Puts a saved army on the first player's side."""
        self._offer_saved()
        self.sides[0].take(army)

    def follow_library(self) -> None:
        for side in self.sides:
            side.follow_library()
        self._refresh()

    def deployment(self) -> Callable[[], Battle]:
        """Deploys the armies that are chosen now, with the library as it is when called."""
        library, armies = self._library, [side.army for side in self.sides]
        lists = [side.editor.draft.army.name for side in self.sides]
        settings = self._size, self._first, self.rulings

        def deployed() -> Battle:
            one, other = (muster_army(library, army) for army in armies)
            battle = deploy((one, other), *settings)
            left, right = (
                replace(s, army=name) for s, name in zip(battle.sides, lists, strict=True)
            )
            return replace(battle, sides=(left, right))

        return deployed

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_saved()

    def _offer_saved(self) -> None:
        try:
            saved = list(self._armies.all().values())
        except InputError as error:
            self.message.say(str(error))
        else:
            for side in self.sides:
                side.offer_saved(saved)

    def _follow(self, place: int) -> None:
        """The first army brought sets the edition, and the larger one the size."""
        army, other = self.sides[place].army, self.sides[1 - place]
        edition = other.army.edition if other.own else army.edition
        sizes = (size_of(side.army) for side in self.sides if side.own)
        self._set_battle(edition, max(sizes, key=_SIZES.index, default=self._size))
        if army.disposition:
            self._mission.choose_disposition(place, army.disposition)

    def _set_battle(self, edition: Edition, size: BattleSize) -> None:
        self._edition, self._size = edition, size
        for side in self.sides:
            side.set_battle(edition, size)
        self._refresh()

    def _set_first(self, side: int) -> None:
        self._first = side
        self._refresh()

    def _refresh(self) -> None:
        armies = [side.army for side in self.sides]
        self._editions.show_chips(
            Chip(f"{n}th edition", partial(self._set_battle, n, self._size), n == self._edition)
            for n in EDITIONS
        )
        self._sizes.show_chips(
            Chip(size, partial(self._set_battle, self._edition, size), size == self._size)
            for size in _SIZES
        )
        self._firsts.show_chips(
            Chip(f"{army.name} first", partial(self._set_first, side), side == self._first)
            for side, army in enumerate(armies)
        )
        self._mission.show_armies(armies, self._edition, self._size)
        self.message.say("")

    def _start(self, at_once: bool) -> None:
        armies = [side.army for side in self.sides]
        try:
            for army in armies:
                if army.edition != self._edition:
                    raise InputError(
                        f"{army.name} is an army of {army.edition}th edition, "
                        f"and the battle is of {self._edition}th"
                    )
            deployed = self.deployment()()
        except InputError as error:
            self.message.say(str(error))
        else:
            self.started.emit(deployed, self._mission.chosen_actions(), at_once)
