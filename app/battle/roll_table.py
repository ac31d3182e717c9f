"""What to roll for each pool of an attack, in type that reads from across the table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QSizePolicy, QWidget

from app.widgets.basics import column, label, restyle, say
from app.widgets.chip_bar import Chip, ChipBar
from engine.attack.to_roll import Needed, PoolRolls
from models.attack.scenario import WeaponRow

_STEPS = "Dice", "Hit", "Wound", "Save", "Damage"
_CENTRED = Qt.AlignmentFlag.AlignCenter
# The weapons' share of the width, against 2 for each step.
_WEAPONS_SHARE = 8


class PoolLine:
    """The rows of one pool: a dividing line, its figures, their remarks, and the reasons."""

    def __init__(self, grid: QGridLayout, top: int) -> None:
        self.weapons = ChipBar(tight=True, role="weapon")
        self.figures = [label(role="roll") for _ in _STEPS]
        self.remarks = [label(role="accent", wrap=True) for _ in _STEPS]
        self.why = label(role="small", wrap=True)
        self._rule = QFrame()
        self._rule.setProperty("role", "rule")
        grid.addWidget(self._rule, top, 0, 1, len(_STEPS) + 1)
        top += 1
        grid.addWidget(self.weapons, top, 0, 2, 1, Qt.AlignmentFlag.AlignVCenter)
        for place, cells in enumerate(zip(self.figures, self.remarks, strict=True), start=1):
            for line, cell in enumerate(cells):
                cell.setAlignment(_CENTRED)
                grid.addWidget(cell, top + line, place)
        grid.addWidget(self.why, top + 2, 0, 1, len(_STEPS) + 1)

    def show(self, weapons: list[Chip], steps: Sequence[Needed], why: str) -> None:
        self.weapons.show_chips(weapons)
        self.weapons.show()
        self._rule.show()
        for figure, remark, step in zip(self.figures, self.remarks, steps, strict=True):
            say(figure, step.figure + "*" * step.changed)
            restyle(figure, tone="warning" if step.changed else "")
            say(remark, step.remark)
        say(self.why, why)

    def hide(self) -> None:
        for each in (self._rule, self.weapons, *self.figures, *self.remarks, self.why):
            each.hide()


class RollTable(QScrollArea):
    """It asks for the height of all that it holds, and scrolls only if it gets less."""

    def __init__(self, *below: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.lines: list[PoolLine] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(4)
        self._grid.setVerticalSpacing(0)
        self._grid.setColumnStretch(0, _WEAPONS_SHARE)
        self._headings: list[QLabel] = []
        for place, step in enumerate(_STEPS, start=1):
            self._headings.append(heading := label(step.upper(), "caption"))
            heading.setAlignment(_CENTRED)
            self._grid.addWidget(heading, 0, place)
            self._grid.setColumnStretch(place, 3 if step == "Damage" else 2)
        self.shared = label(role="small", wrap=True)
        self._content = _Content(self)
        self._content.setLayout(column(self._grid, self.shared, *below, None, spacing=2))
        self.setWidget(self._content)
        self._content.setAutoFillBackground(False)

    def show_pools(self, pools: Sequence[PoolRolls], chip_of: Callable[[WeaponRow], Chip]) -> None:
        """A reason that holds for every pool is given once, under them all."""
        reasons = [_reasons(pool) for pool in pools]
        shared = [each for each in reasons[0] if all(each in r for r in reasons)] if pools else []
        while len(self.lines) < len(pools):
            self.lines.append(PoolLine(self._grid, 1 + 4 * len(self.lines)))
        for line, pool, own in zip(self.lines, pools, reasons, strict=False):
            why = _in_words([each for each in own if each not in shared])
            line.show([chip_of(row) for row in pool.weapons], pool[1:], why)
        for line in self.lines[len(pools) :]:
            line.hide()
        for heading in self._headings:
            heading.setVisible(bool(pools))
        say(self.shared, "For all. " * bool(shared and pools[1:]) + _in_words(shared))
        self.setEnabled(True)

    def sizeHint(self) -> QSize:
        return QSize(0, max(0, self._content.heightForWidth(self.width())))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class _Content(QWidget):
    def __init__(self, area: QScrollArea) -> None:
        super().__init__()
        self._area = area

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._area.updateGeometry()
        return super().event(event)


def _reasons(pool: PoolRolls) -> list[tuple[str, str]]:
    return [(name, why) for name, step in zip(_STEPS, pool[1:], strict=True) for why in step.why]


def _in_words(reasons: list[tuple[str, str]]) -> str:
    by_step: dict[str, list[str]] = {}
    for step, why in reasons:
        by_step.setdefault(step, []).append(why)
    return " ".join(f"{step}: {', '.join(words)}." for step, words in by_step.items())
