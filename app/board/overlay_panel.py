"""Choosing what is laid over the board, and keeping it up to date."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QWidget

from app.board.overlays import Overlay, Request, paint, shaded, worked_out
from app.board.scene import BoardScene
from app.board.selection import Selection
from app.theme import side_colours
from app.widgets.basics import column, label, row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.choice_box import ChoiceBox
from app.widgets.message_line import MessageLine
from app.widgets.worker import Worker
from engine.effects.in_force import InForce
from models.battle.battle import Battle

# One at a time. Each has its key, and what it shows.
SHADINGS = {
    "Move": ("1", "Where the edge of a base can get, round what it cannot cross."),
    "Advance": ("2", "Where it can get by advancing. Fainter is less likely."),
    "Charge": ("3", "Where it can charge, after any move left. Fainter is less likely."),
    "Sees": ("4", "Where it sees a model. Faint: unless that model is hidden."),
    "Seen from": ("5", "From where an enemy sees it."),
    "Danger": (
        "D",
        "What it stands to lose with its middle on each spot, in the enemy’s next turn. Every "
        "enemy moves, shoots and charges it, with no advance, reserves or stratagems. "
        "Double-click to go.",
    ),
    "Damage": (
        "G",
        "What it could destroy from each spot, shooting its best target and charging its best. "
        "The enemy stands still. Double-click to go.",
    ),
}
RINGS = {
    "Auras": ("6", "The distances that rules measure from it."),
    "Ranges": ("7", "The range of each of its guns."),
    "Reserves": ("8", "Where units in reserves can arrive."),
}
_MAPS = "Danger", "Damage"


class OverlayPanel(QWidget):
    changed = Signal()

    def __init__(self, scene: BoardScene, selection: Selection) -> None:
        super().__init__()
        self._scene, self._selection = scene, selection
        self.shading = ""
        self.rings: frozenset[str] = frozenset()
        self.overlay: Overlay | None = None
        # The overlay on show is of the battle as it was, while the new one is worked out.
        self.stale = False
        self.worker = Worker(self)
        self._asked: tuple[Battle, Request] | None = None
        self._chips = ChipBar(tight=True)
        self.scope: ChoiceBox[int | None] = ChoiceBox(
            "Overlays are for", lambda _: self.changed.emit()
        )
        self._names: list[str] = []
        self._ramp, self._most = label(), label(role="small")
        self._ramp.setScaledContents(True)
        self._ramp.setFixedHeight(10)
        self._scale = QWidget()
        self._scale.setLayout(
            column(self._ramp, row(label("Nothing", "small"), None, self._most), spacing=0)
        )
        self.legend = MessageLine("small")
        self.setLayout(column(self.scope, self._chips, self._scale, self.legend, spacing=4))

    def toggle(self, name: str) -> None:
        if name in RINGS:
            self.rings ^= {name}
        else:
            self.shading = "" if self.shading == name else name
        self.changed.emit()

    def forget(self) -> None:
        self.worker.cancel()
        self._asked = self.overlay = None
        self._scene.overlay.wipe()

    def refresh(self, rules: InForce) -> None:
        battle = rules.battle
        if (names := [side.name for side in battle.sides]) != self._names:
            self._names = names
            sides = ((f"All of {name}", side) for side, name in enumerate(names))
            self.scope.offer((("The selected unit", None), *sides), self.scope.value)
        offered = {
            n: each
            for n, each in (SHADINGS | RINGS).items()
            if not (battle.odds_off and n in _MAPS)
        }
        self.shading = self.shading if self.shading in offered else ""
        self._chips.show_chips(
            Chip(
                name,
                partial(self.toggle, name),
                name in (self.shading, *self.rings),
                f"{tip} ({key})",
            )
            for name, (key, tip) in offered.items()
        )
        request = self._request(rules)
        if not self._asked or self._asked[1] != request:
            self.forget()
        if not self._asked or self._asked[0] is not battle:
            self._asked, self.stale = (battle, request), True
            if request.shading or request.rings or request.waiting:
                self._work(worked_out(battle, request))
        self._show_legend()

    def _request(self, rules: InForce) -> Request:
        battle, selection, side = rules.battle, self._selection, self.scope.value
        if side is None or self.shading in _MAPS:
            side = battle.units[selection.unit].side if selection.unit else 0
            units = tuple(u for u in selection.units if battle.units[u].side == side)
        else:
            units = rules.ids(side)
        placed = tuple(unit_id for unit_id in units if rules.measures.bases(unit_id))
        waits = selection.unit and not selection.target and not selection.held(rules)
        side = battle.units[selection.unit].side if waits else side
        return Request(self.shading, self.rings, side, placed, selection.unit if waits else "")

    def _work(self, stages: Iterator[Overlay]) -> None:
        self.worker.submit(partial(next, stages), partial(self._show, stages))

    def _show(self, stages: Iterator[Overlay], overlay: Overlay) -> None:
        assert self._asked is not None
        self.overlay, self.stale = overlay, False
        paint(self._scene, overlay, side_colours(self._asked[0]))
        if overlay.spots and overlay.spots.rough:
            self._work(stages)
        self._show_legend()

    def _show_legend(self) -> None:
        found = self.overlay.spots if self.overlay else None
        self._scale.setVisible(found is not None)
        if found:
            ramp = shaded(np.linspace(0, 1, 64), self.shading).astype(np.uint8).tobytes()
            self._ramp.setPixmap(
                QPixmap.fromImage(QImage(ramp, 64, 1, QImage.Format.Format_RGBX8888))
            )
            most = max(outlook.points for outlook in found.outlooks)
            self._most.setText(
                "The whole unit" if self.shading == "Danger" else f"{most:.0f} points"
            )
        words = SHADINGS[self.shading][1] if self.shading else ""
        if self.shading and self._asked and not self._asked[1].units:
            words = "Select a unit on the board."
        elif self.shading and self.worker.busy:
            words = f"Working it out… {words}"
        self.legend.say(words)
