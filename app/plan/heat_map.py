"""The grid, painted in one pass: a Python call for each cell would wait on every calculation."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from app.plan.distance_field import DistanceField
from app.plan.grid_layout import GAP, GridLayout, Heading, Line, lay_out
from app.services.planning.wording import cell_text, chance, figure, not_counted
from app.theme import Colours, colours, contrast
from app.widgets.basics import set_tip
from engine.plan.grid import NO_DISTANCE, Cell, Grid
from engine.plan.reach import OUT_OF_REACH
from engine.plan.spread import points_of
from models.battle.plan import Plan
from models.battle.unit import Unit

# Names above the columns are set this wide, in percent.
_STRETCH = 90
_Align = Qt.AlignmentFlag
_CENTRED = int(_Align.AlignCenter)
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class HeatMap(QAbstractScrollArea):
    """The cells scroll under the names, where there is no room for them all."""

    # Each with the ids of an attacker and a target. On a heading, one of them is "".
    picked = Signal(str, str)
    menu_asked = Signal(str, str)
    activated = Signal()
    # What was typed for the selected pair, and whether the pair is then to be planned.
    measured = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid((), (), {})
        self.measure = "destroyed"
        self._pair: tuple[str, str] | None = None
        self._figures: dict[tuple[str, str], float] = {}
        self._steps: dict[tuple[str, str], int] = {}
        self._states: Mapping[str, Sequence[str]] = {}
        self._headings: list[list[Heading]] = [[], []]
        self.laid_out = GridLayout(0, 0, [0], [0], [], [])
        self._laid_out_for = QSize()
        self._then_queue = False
        self.editor = DistanceField(self)
        self.editor.returnPressed.connect(self._measure)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Grid")
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)

    def show_grid(self, grid: Grid, measure: str, states: Mapping[str, Sequence[str]]) -> None:
        """Cells that it lacks are left blank. `states` are shown with each unit's name."""
        self.grid, self.measure, self._states = grid, measure, states
        self._figures = {
            (attacker.id, target.id): figure(cell.toll, self.measure, attacker)
            for attacker in grid.attackers
            for target in grid.targets
            if (cell := grid.cells.get((attacker.id, target.id))) and cell.toll
        }
        headings = [
            [Heading(u.name, f"{points_of(u):.0f}", ", ".join(states.get(u.id, ()))) for u in units]
            for units in (grid.attackers, grid.targets)
        ]
        if headings != self._headings:
            self._headings = headings
            self._lay_out()
        self.viewport().update()

    def ask_distance(self, text: str = "", *, then_queue: bool = False) -> None:
        """Opens a field over the selected cell."""
        if cell := self._bring_into_sight():
            room = QRect(0, 0, 4 * self.fontMetrics().height(), self.editor.sizeHint().height())
            room.moveCenter(cell.center())
            room.moveRight(min(room.right(), self.viewport().width() - 1))
            room.moveBottom(min(room.bottom(), self.viewport().height() - 1))
            self._then_queue = then_queue
            self.editor.setGeometry(room)
            self.editor.setText(text)
            self.editor.show()
            self.editor.setFocus()

    def _measure(self) -> None:
        self.setFocus()
        self.editor.hide()
        self.measured.emit(self.editor.text(), self._then_queue)

    def show_plan(self, plan: Plan, pair: tuple[str, str] | None) -> None:
        waiting = [(n, step) for n, step in enumerate(plan.steps, 1) if not step.done]
        steps = {(step.attacker, step.target): n for n, step in reversed(waiting)}
        if (steps, pair) != (self._steps, self._pair):
            picked, self._steps, self._pair = pair != self._pair, steps, pair
            if picked:
                self._bring_into_sight()
            self.viewport().update()

    def text_of(self, attacker: str, target: str) -> str:
        if (number := self._figures.get(pair := (attacker, target))) is not None:
            return cell_text(number, self.measure) + "%" * (self.measure == "destroyed")
        if (cell := self.grid.cells.get(pair)) is None:
            return ""
        return "×" if cell.reason.startswith(OUT_OF_REACH) else "–"

    def box(self, line: int, column: int) -> QRect:
        """Where the cell is in the viewport, which may be under the names or beyond its edge."""
        across, down = self.laid_out.across, self.laid_out.down
        width, height = across[column + 1] - across[column], down[line + 1] - down[line]
        return QRect(across[column], down[line], width, height).translated(self._origin)

    @property
    def _origin(self) -> QPoint:
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return QPoint(self.laid_out.left, self.laid_out.top) - scrolled

    @property
    def _cells_in_sight(self) -> QRect:
        return self.viewport().rect().adjusted(self.laid_out.left, self.laid_out.top, 0, 0)

    def name_fonts(self) -> tuple[QFont, QFont]:
        """Those of the rows and of the columns."""
        beside = self.font()
        beside.setPixelSize(round(0.82 * self.fontInfo().pixelSize()))
        above = QFont(beside)
        above.setStretch(_STRETCH)
        return beside, above

    @property
    def _pitch(self) -> int:
        return self.name_fonts()[0].pixelSize() + 1

    def _lay_out(self) -> None:
        beside, above = (QFontMetrics(font).horizontalAdvance for font in self.name_fonts())
        # Room is kept for the scroll bars, or their coming and going would change the layout.
        bar = self.verticalScrollBar().sizeHint().width()
        rows, columns = self._headings
        room = self.width() - bar, self.height() - bar
        self.laid_out = lay_out(rows, columns, room, (beside, above), self._pitch)
        self._laid_out_for = self.size()
        self._set_ranges()

    def _set_ranges(self) -> None:
        seen, laid_out = self._cells_in_sight, self.laid_out
        for bar, edges, shown in (
            (self.horizontalScrollBar(), laid_out.across, seen.width()),
            (self.verticalScrollBar(), laid_out.down, seen.height()),
        ):
            bar.setRange(0, max(0, edges[-1] - shown))
            bar.setPageStep(shown)
            bar.setSingleStep(self._pitch)

    def _bring_into_sight(self) -> QRect | None:
        """The selected cell, if the grid has it."""
        lines, columns = ([unit.id for unit in units] for units in self.grid[:2])
        if not (self._pair and self._pair[0] in lines and self._pair[1] in columns):
            return None
        place = lines.index(self._pair[0]), columns.index(self._pair[1])
        cell, seen = self.box(*place), self._cells_in_sight
        for bar, before, beyond in (
            (self.horizontalScrollBar(), cell.left() - seen.left(), cell.right() - seen.right()),
            (self.verticalScrollBar(), cell.top() - seen.top(), cell.bottom() - seen.bottom()),
        ):
            bar.setValue(bar.value() + min(before, max(0, beyond)))
        return self.box(*place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It is the viewport's, which a scroll bar changes too."""
        if self.size() == self._laid_out_for:
            self._set_ranges()
        else:
            self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, seen = self.grid, self._cells_in_sight
        full = 1 if self.measure == "destroyed" else max(self._figures.values(), default=0) or 1
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
            self._paint_rows(painter, seen)
            self._paint_columns(painter, seen)
            painter.setClipRect(seen)
            font, size = self.font(), self.fontInfo().pixelSize()
            least = min((b - a for a, b in pairwise(self.laid_out.down)), default=size)
            font.setPixelSize(min(size, least - 3))
            painter.setFont(font)
            left, top = self._origin.x(), self._origin.y()
            across = list(zip(grid.targets, pairwise(self.laid_out.across), strict=True))
            down = zip(grid.attackers, pairwise(self.laid_out.down), strict=True)
            italic = False
            for (attacker, (y, foot)), (target, (x, right)) in product(down, across):
                if (box := QRect(left + x, top + y, right - x, foot - y)).intersects(seen):
                    cell = grid.cells.get(pair := (attacker.id, target.id))
                    if italic != bool(cell and cell.unmeasured):
                        font.setItalic(italic := not italic)
                        painter.setFont(font)
                    self._paint_cell(painter, box, pair, full)

    def _paint_rows(self, painter: QPainter, seen: QRect) -> None:
        laid_out, pitch, right = self.laid_out, self._pitch, _Align.AlignRight
        painter.setFont(self.name_fonts()[0])
        painter.setClipRect(0, seen.top(), seen.left(), seen.height())
        ruler = painter.fontMetrics().horizontalAdvance
        width = seen.left() - ruler("0000") - 2 * GAP
        rows = zip(self.grid.attackers, self._headings[0], laid_out.rows, strict=True)
        for (unit, heading, lines), edges in zip(rows, pairwise(laid_out.down), strict=True):
            middle = self._origin.y() + sum(edges) // 2
            room = QRect(0, middle - pitch // 2, seen.left() - GAP, pitch)
            self._paint_line(painter, unit, Line(heading.points, "points"), room, right)
            for number, line in enumerate(lines):
                room = QRect(0, middle + pitch * (2 * number - len(lines)) // 2, width, pitch)
                if line.beside:
                    self._paint_line(painter, unit, Line(line.beside, "states"), room, right)
                    room.setWidth(width - ruler(line.beside) - GAP)
                self._paint_line(painter, unit, line, room, right)

    def _paint_columns(self, painter: QPainter, seen: QRect) -> None:
        laid_out, pitch = self.laid_out, self._pitch
        painter.setFont(self.name_fonts()[1])
        painter.setClipRect(seen.left(), 0, seen.width(), seen.top())
        columns = zip(self.grid.targets, laid_out.columns, pairwise(laid_out.across), strict=True)
        for unit, lines, (left, right) in columns:
            for number, line in enumerate(lines):
                top = seen.top() - GAP // 2 - (len(lines) - number) * pitch
                room = QRect(self._origin.x() + left, top, right - left, pitch)
                self._paint_line(painter, unit, line, room, _Align.AlignHCenter)

    def _paint_line(
        self, painter: QPainter, unit: Unit, line: Line, room: QRect, side: _Align
    ) -> None:
        theme = colours()
        name = theme.accent if unit.id in (self._pair or ()) else theme.text
        inks = {"name": name, "points": theme.muted, "states": theme.warning}
        painter.setPen(QColor(inks[line.part]))
        painter.drawText(room, side | _Align.AlignVCenter | Qt.TextFlag.TextDontClip, line.text)

    def _paint_cell(
        self, painter: QPainter, box: QRect, pair: tuple[str, str], full: float
    ) -> None:
        """`full` is the number that has the strongest shade."""
        theme, inner, number = colours(), box.adjusted(0, 0, -1, -1), self._figures.get(pair)
        heat = None if number is None else round(max(0.0, number / full) ** 0.7, 2)
        shade, ink = _shade_and_ink(theme, heat)
        painter.fillRect(inner, shade)
        painter.setPen(ink)
        painter.drawText(inner, _CENTRED, self.text_of(*pair))
        if pair in self._steps:
            painter.setPen(QPen(QColor(theme.warning), 2))
            painter.drawRect(inner.adjusted(1, 1, -1, -1))
            if box.width() > 50 and box.height() > 40:
                painter.setPen(ink)
                painter.drawText(inner.adjusted(4, 2, 0, 0), 0, f"#{self._steps[pair]}")
        if pair == self._pair:
            painter.setPen(QPen(QColor(theme.text), 2))
            inset = 3 if pair in self._steps and box.height() > 30 else 0
            painter.drawRect(inner.adjusted(inset, inset, -inset, -inset))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if all(pair := self._at(event.position().toPoint())):
            self.picked.emit(*pair)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if all(pair := self._at(event.position().toPoint())):
            self.picked.emit(*pair)
            self.activated.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if any(pair := self._pair if by_key and self._pair else self._at(event.pos())):
            self.menu_asked.emit(*pair)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pair = self._at(event.position().toPoint())
        units = (*self.grid.attackers, *self.grid.targets)
        names = " → ".join(
            unit.name + "".join(f", {state}" for state in self._states.get(unit.id, ()))
            for unit in units
            if unit.id in pair
        )
        cell = self.grid.cells.get(pair)
        set_tip(self, f"{names}\n{_described(cell)}" if cell else names)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        lines, columns = ([unit.id for unit in units] for units in self.grid[:2])
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.activated.emit()
        elif event.text().isdecimal():
            self.ask_distance(event.text())
        elif event.key() == Qt.Key.Key_Backspace:
            self.measured.emit("", False)
        elif event.key() in _ARROWS and lines and columns:
            places = zip(
                (lines, columns), self._pair or ("", ""), _ARROWS[event.key()], strict=True
            )
            self.picked.emit(
                *(
                    ids[(ids.index(at) + by) % len(ids) if at in ids else 0]
                    for ids, at, by in places
                )
            )
        else:
            super().keyPressEvent(event)

    def _at(self, point: QPoint) -> tuple[str, str]:
        laid_out, grid, within = self.laid_out, self.grid, point - self._origin
        line, column = (
            bisect(laid_out.down, within.y()) - 1,
            bisect(laid_out.across, within.x()) - 1,
        )
        if line >= len(grid.attackers) or column >= len(grid.targets):
            return "", ""
        return (
            grid.attackers[line].id if point.y() >= laid_out.top else "",
            grid.targets[column].id if point.x() >= laid_out.left else "",
        )


@lru_cache(maxsize=256)
def _shade_and_ink(theme: Colours, heat: float | None) -> tuple[QColor, QColor]:
    """`heat` is from 0 to 1, or None for a cell with no figure."""
    if heat is None:
        return QColor(theme.window), QColor(theme.muted)
    low, high = QColor(theme.raised), QColor(theme.accent)
    ends = (low.red(), high.red()), (low.green(), high.green()), (low.blue(), high.blue())
    red, green, blue = (round(start + (end - start) * heat) for start, end in ends)
    shade = QColor(red, green, blue)
    # Halfway along, neither of the theme's own inks stands out enough.
    ink = max("#000000", "#ffffff", key=lambda each: contrast(each, shade.name()))
    return shade, QColor(ink if heat > 0.05 else theme.muted)


def _described(cell: Cell) -> str:
    if (toll := cell.toll) is None:
        return cell.reason
    figures = f"{toll.wounds:.1f} wounds, {toll.value:.0f} points"
    figures += f". {NO_DISTANCE}, so this is if it gets there" * cell.unmeasured
    return (
        f"{chance(toll.destroyed)} to destroy, {figures}\n{not_counted(cell.not_counted)}".strip()
    )
