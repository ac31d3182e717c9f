"""VP round by round. Importing this imports pyqtgraph, which is slow."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from app.theme import colours
from models.battle.moment import ROUNDS

_ROUNDS = ["Start", *(f"R{number}" for number in range(1, ROUNDS + 1))]


class ScorePlot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, enableMenu=False)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("VP by round")
        self.setMinimumHeight(150)
        self.getAxis("bottom").setTicks([list(enumerate(_ROUNDS))])

    def sizeHint(self) -> QSize:
        return QSize(300, 220)

    def draw(self, totals: Sequence[Sequence[int]], inks: Sequence[str]) -> None:
        theme = colours()
        self.clear()
        self.setBackground(theme.panel)
        highest = max(10, *(max(line) for line in totals))
        step = 10 * (highest // 60 + 1)
        self.getAxis("left").setTicks([[(vp, str(vp)) for vp in range(0, highest + step, step)]])
        for edge in ("left", "bottom"):
            self.getAxis(edge).setPen(theme.border)
            self.getAxis(edge).setTextPen(theme.muted)
        for side, line in enumerate(totals):
            ink, other = inks[side], totals[1 - side]
            self.plot(
                list(line),
                # pyqtgraph's pens are in the screen's own pixels.
                pen=pg.mkPen(ink, width=2 * self.devicePixelRatioF()),
                symbol="os"[side],
                symbolSize=9 - side,
                symbolBrush=ink,
                symbolPen=None,
                antialias=True,
            )
            for place, vp in enumerate(line):
                # The higher figure goes above its point and the lower one below.
                above = place >= len(other) or (vp, side) > (other[place], 1 - side)
                figure = pg.TextItem(str(vp), ink, anchor=(0.5, 1 if above else 0))
                figure.setPos(place, vp)
                self.addItem(figure)
        lowest = min(0, *(min(line) for line in totals))
        margin = 0.16 * (highest - lowest)
        self.setRange(
            xRange=(-0.3, ROUNDS + 0.3), yRange=(lowest - margin, highest + margin), padding=0
        )
        self.setAccessibleDescription("; ".join(", ".join(map(str, line)) for line in totals))
