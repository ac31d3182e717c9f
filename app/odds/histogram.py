"""The chance of each number of wounds lost or models slain."""

from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QLabel, QSizePolicy, QWidget

from app.services.odds.wording import percent_of
from app.theme import colours, is_theme_change
from app.widgets.basics import button, column, label, row
from models.attack.odds import Odds
from models.phrases import counted

if TYPE_CHECKING:
    from app.odds.plot import Plot

Measure = Literal["wounds", "models"]
_TITLES: dict[Measure, str] = {"wounds": "Wounds lost", "models": "Models slain"}


class Legend(QLabel):
    """It takes whatever room is left, and shows only if that holds all of it."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "small")
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sizeHint().width() <= self.width():
            super().paintEvent(event)


class Histogram(QWidget):
    """Bars, an "at least" curve and a pinned result. Hover, or press Left and Right, for values.

    If `switchable`, two chips choose the measure.
    """

    def __init__(self, measure: Measure = "wounds", *, switchable: bool = True) -> None:
        super().__init__()
        self._measure = measure
        self._odds: Odds | None = None
        self._pinned: Odds | None = None
        self._marked: int | None = None
        self.plot: Plot | None = None

        self._legend = Legend()
        self.chips = {
            each: button(title, role="chip") for each, title in _TITLES.items() if switchable
        }
        group = QButtonGroup(self)
        for each, chip in self.chips.items():
            group.addButton(chip)
            chip.setChecked(each == measure)
            chip.clicked.connect(lambda _=False, each=each: self._set_measure(each))
        titles = self.chips.values() if switchable else [label(_TITLES[measure], "strong")]
        header = row(*titles, spacing=4)
        header.addWidget(self._legend, 1)
        self._box = column(header, None, spacing=2)
        self.setLayout(self._box)

        self.readout = label(role="readout")
        self.readout.setParent(self)
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout.hide()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Histogram" if switchable else f"Histogram: {_TITLES[measure]}")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(120)

    @property
    def values(self) -> tuple[float, ...]:
        """What the bars show: entry n is the chance of exactly n."""
        return self._chances(self._odds)

    @property
    def pinned_values(self) -> tuple[float, ...]:
        return self._chances(self._pinned)

    def show_odds(self, odds: Odds | None, measure: Measure | None = None) -> None:
        """None blanks the chart, so that old bars never stand for a new question."""
        self._odds = odds
        self._set_measure(measure or self._measure)

    def pin(self, odds: Odds | None) -> None:
        """Overlay `odds` on whatever is shown from now on."""
        self._pinned = odds
        self._redraw()

    def _set_measure(self, measure: Measure) -> None:
        self._measure = measure
        if self.chips:
            self.chips[measure].setChecked(True)
        self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if is_theme_change(event) and self.plot is not None:
            self.plot.recolour()
            self._redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if event.key() in steps and self.plot and self.values:
            counts = self.plot.counts
            place = max(0, (self._marked or 0) - counts.start) + steps[event.key()]
            self._mark(counts[place % len(counts)])
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._mark(self.plot.counts.start if self.plot else 0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._mark(-1)

    def _chances(self, odds: Odds | None) -> tuple[float, ...]:
        if odds is None:
            return ()
        return tuple(odds.damage if self._measure == "wounds" else odds.slain)

    def _redraw(self) -> None:
        self._mark(-1)
        self._legend.setText(self._key() if self._odds else "")
        if self._odds is None:
            if self.plot is not None:
                self.plot.hide()
            return
        if self.plot is None:
            from app.odds.plot import Plot

            self.plot = Plot(self)
            self.plot.hovered.connect(self._mark)
            self._box.insertWidget(1, self.plot, 1)
            self._box.setStretch(2, 0)
        self.plot.draw(self.values, self.pinned_values)
        self.plot.show()

    def _key(self) -> str:
        theme = colours()
        entries = [("■", theme.accent, "exactly"), ("●", theme.text, "at least")]
        entries += [("□", theme.warning, "pinned")] * (self._pinned is not None)
        return " &nbsp;".join(
            f'<span style="color:{ink}">{sign}</span>&nbsp;{name}' for sign, ink, name in entries
        )

    def _mark(self, count: int) -> None:
        """Read out one bar, or none for -1."""
        marked = count if count >= 0 and self._odds else None
        if self.plot is None or marked == self._marked:
            return
        self._marked = marked
        self.plot.mark(marked)
        self.readout.setVisible(marked is not None)
        if marked is None:
            return
        self.readout.setText(self._describe(marked))
        self.setAccessibleDescription(self.readout.text())
        self.readout.adjustSize()
        at, width = self.plot.x() + self.plot.x_of(marked), self.readout.width()
        beside = at + 18 if 2 * at < self.width() else at - 18 - width
        self.readout.move(max(0, min(beside, self.width() - width)), self.plot.y() + 2)
        self.readout.raise_()

    def _describe(self, count: int) -> str:
        def chances(values: tuple[float, ...]) -> str:
            return f"{percent_of(values, count, count)}, at least {percent_of(values, count)}"

        verb = "lost" if self._measure == "wounds" else "slain"
        destroyed = ": destroyed" if count == len(self.values) - 1 else ""
        lines = [
            f"{counted(count, self._measure)} {verb}{destroyed}",
            f"Exactly {chances(self.values)}",
        ]
        if self._pinned:
            lines.append(f"Pinned {chances(self.pinned_values)}")
        return "\n".join(lines)
