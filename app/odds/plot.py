"""The pyqtgraph drawing behind a histogram. Importing it is slow, so `Histogram` does so late."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from app.theme import colours
from engine.distribution import at_least

_BAR = 0.8
# Four of these fill the left axis, so its lines are also 25% steps of the right one.
_PERCENT_STEPS = (0.25, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25)
_COUNT_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_LEAST_HEADROOM = 1.16
_MOST_DOTS = 31
# The chart leaves out either end where all its bars together come to less.
_UNLIKELY = 0.002
_FEWEST_BARS = 4
_LINES_FOR_QUARTERS = 7


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Bars on the left axis and "at least" on the right. Items are made once and given new data."""

    # The count under the pointer, or -1.
    hovered = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        # Qt sends a resize before pyqtgraph's own constructor has returned.
        self.counts = range(0)
        super().__init__(parent, enableMenu=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._last, self._tallest = 0, 100.0
        self._cursor = pg.BarGraphItem(x=[0], height=[1], width=1, pen=pg.mkPen(None))
        self._grid = pg.PlotCurveItem(connect="pairs")
        self.bars = pg.BarGraphItem(x=[], height=[], width=_BAR, pen=pg.mkPen(None))
        self.destroyed_bar = pg.BarGraphItem(x=[], height=[], width=_BAR, pen=pg.mkPen(None))
        self.pinned_bars = pg.BarGraphItem(x=[], height=[], width=_BAR / 2)
        self._pinned_curve = pg.PlotCurveItem(antialias=True)
        self.curve = pg.PlotCurveItem(antialias=True)
        self._dots = pg.ScatterPlotItem(size=5, pen=None, antialias=True)
        self._destroyed_label = pg.TextItem()
        for item in (
            *(self._cursor, self._grid, self.bars, self.destroyed_bar, self.pinned_bars),
            *(self._pinned_curve, self.curve, self._dots, self._destroyed_label),
        ):
            self.addItem(item, ignoreBounds=True)
        self._cursor.hide()
        plot = self.getPlotItem()
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        plot.disableAutoRange()
        plot.showAxis("right")
        self.recolour()

    def recolour(self) -> None:
        theme = colours()
        # pyqtgraph's pens are measured in the screen's own pixels.
        dots = self.devicePixelRatioF()
        self.setBackground(theme.panel)
        self._cursor.setOpts(brush=theme.selected)
        self._grid.setPen(theme.line, width=dots)
        self.bars.setOpts(brush=theme.accent)
        self.destroyed_bar.setOpts(brush=theme.danger)
        wash = QColor(theme.panel)
        wash.setAlpha(150)
        self.pinned_bars.setOpts(brush=wash, pen=pg.mkPen(theme.warning, width=2 * dots))
        self._pinned_curve.setPen(
            pg.mkPen(theme.warning, width=1.5 * dots, style=Qt.PenStyle.DashLine)
        )
        self.curve.setPen(pg.mkPen(theme.text, width=1.5 * dots))
        self._dots.setBrush(theme.text)
        font = self.font()
        font.setPixelSize(round(self.fontInfo().pixelSize() * 0.88))
        self._destroyed_label.setColor(theme.danger)
        self._destroyed_label.setFont(font)
        inks = {"left": theme.accent, "right": theme.muted, "bottom": theme.text}
        for side, ink in inks.items():
            axis = self.getAxis(side)
            axis.setPen(pg.mkPen(None))
            axis.setTextPen(ink)
            axis.setStyle(tickFont=font, tickLength=0, hideOverlappingLabels=False)
            if side != "bottom":
                axis.setWidth(self.fontMetrics().horizontalAdvance("100%") + 4)

    def draw(self, chances: Sequence[float], pinned: Sequence[float]) -> None:
        """Entry n is the chance of exactly n; the last of `chances` is the unit destroyed."""
        self._last = last = len(chances) - 1
        self.counts = counts = _likely_counts(chances, pinned)
        tallest = 100 * max((*chances, *pinned))
        step = next((step for step in _PERCENT_STEPS if 4 * step >= tallest), 25)
        # The plot's own unit is the height of the axes, which both scales then share.
        heights = np.asarray(chances) * 25 / step
        self.bars.setOpts(x=np.arange(last), height=heights[:-1])
        self.destroyed_bar.setOpts(x=[last], height=heights[-1:])
        # An outline of no height would still draw as a dash.
        pinned_heights = np.asarray(pinned) * 25 / step
        visible = np.flatnonzero(pinned_heights > 0.002)
        self.pinned_bars.setOpts(x=visible, height=pinned_heights[visible])
        line = np.array(at_least(chances))
        self.curve.setData(np.arange(len(line)), line)
        dots = line if len(counts) <= _MOST_DOTS else line[:0]
        self._dots.setData(np.arange(len(dots)), dots)
        pinned_line = np.array(at_least(pinned))
        self._pinned_curve.setData(np.arange(len(pinned_line)), pinned_line)
        # Above the top line, where no bar or curve can run through it.
        self._destroyed_label.setPos(last, 1)
        self._destroyed_label.setVisible(last in counts)
        leftward = 3 * (last - counts.start) >= len(counts)
        self._destroyed_label.setText("destroyed ▾" if leftward else "▾ destroyed")
        self._destroyed_label.setAnchor((0.91 if leftward else 0.09, 0.9))

        levels = np.linspace(0, 1, 5)
        self._grid.setData(np.tile([-1, counts.stop], 5), np.repeat(levels, 2), connect="pairs")
        self._tallest = 4 * step
        self._number_the_axes()
        self._number_the_bars()
        self._frame()
        # Left until the paint, the new scale would ask for a second one.
        self.scene().prepareForPaint()

    def mark(self, count: int | None) -> None:
        self._cursor.setVisible(count is not None)
        self._cursor.setOpts(x=[count or 0], height=[self._top])

    def x_of(self, count: int) -> int:
        """Where that bar is, in pixels from this widget's left edge."""
        in_scene = self.getPlotItem().vb.mapViewToScene(QPointF(count, 0))
        return int(self.mapFromScene(in_scene).x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        in_scene = self.mapToScene(event.position().toPoint())
        count = round(self.getPlotItem().vb.mapSceneToView(in_scene).x())
        self.hovered.emit(count if count in self.counts else -1)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(-1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.counts:
            self._number_the_axes()
            self._number_the_bars()
            self._frame()

    @property
    def _top(self) -> float:
        """A line of text fits above the axes however low the chart is."""
        line = self.fontMetrics().height()
        return max(_LEAST_HEADROOM, 1 + line / max(line, self.height() - 2.4 * line))

    def _frame(self) -> None:
        across = (self.counts.start - 0.6, self.counts.stop - 0.4)
        self.getPlotItem().setRange(xRange=across, yRange=(0, self._top), padding=0)

    def _number_the_axes(self) -> None:
        low = self.height() < _LINES_FOR_QUARTERS * self.fontMetrics().height()
        levels = np.linspace(0, 1, 3 if low else 5)
        self.getAxis("left").setTicks([[(y, f"{self._tallest * y:g}%") for y in levels]])
        self.getAxis("right").setTicks([[(y, f"{y:.0%}") for y in levels]])

    def _number_the_bars(self) -> None:
        metrics, counts, last = self.fontMetrics(), self.counts, self._last
        room = max(self.width() - 2 * metrics.horizontalAdvance("100% "), 1)
        # How many bars one number takes up.
        span = metrics.horizontalAdvance(f"{counts.stop} ") * len(counts) / room
        step = next((step for step in _COUNT_STEPS if step >= span), len(counts))
        ticks = [n for n in counts if n == last or (n % step == 0 and abs(n - last) >= span)]
        self.getAxis("bottom").setTicks([[(n, str(n)) for n in ticks]])


def _likely_counts(*results: Sequence[float]) -> range:
    """From the least to the most that any of the results has a real chance of."""
    ends = [
        np.searchsorted(np.cumsum(chances), (_UNLIKELY, 1 - _UNLIKELY))
        for chances in results
        if chances
    ]
    first, last = int(min(low for low, _ in ends)), int(max(high for _, high in ends))
    stop = min(max(map(len, results)), max(last + 1, first + _FEWEST_BARS))
    return range(max(0, min(first, stop - _FEWEST_BARS)), stop)
