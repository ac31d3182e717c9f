"""The grid, painted in one pass: a Python call for each cell would wait on every calculation."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from app.services.planning.wording import cell_text, chance, not_counted
from app.theme import colours, contrast
from app.widgets.basics import set_tip
from app.widgets.short_names import fitted_lines
from engine.plan.grid import OUT_OF_REACH, Cell, Grid
from models.battle.plan import Plan
from models.battle.unit import Unit

# A column this many lines of text wide has its name written level.
_ROOMY = 5
_GAP = 5
_Align = Qt.AlignmentFlag
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class HeatMap(QWidget):
    # Each with the ids of an attacker and a target. On a heading, one of them is "".
    picked = Signal(str, str)
    menu_asked = Signal(str, str)
    activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid((), (), {})
        self.measure = "destroyed"
        self._pair: tuple[str, str] | None = None
        self._steps: dict[tuple[str, str], int] = {}
        self._names: dict[tuple[str, int, int, int], list[str]] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Grid")
        self.setMouseTracking(True)

    def show_grid(self, grid: Grid, measure: str) -> None:
        """Cells that it lacks are left blank."""
        self.grid, self.measure = grid, measure
        line = self.fontMetrics().height()
        self.setMinimumSize(
            line * 9 + len(grid.targets) * (line + 6), line * 8 + len(grid.attackers) * (line + 4)
        )
        self.update()

    def show_plan(self, plan: Plan, pair: tuple[str, str] | None) -> None:
        waiting = [(n, step) for n, step in enumerate(plan.steps, 1) if not step.done]
        steps = {(step.attacker, step.target): n for n, step in reversed(waiting)}
        if (steps, pair) != (self._steps, self._pair):
            self._steps, self._pair = steps, pair
            self.update()

    def text_of(self, attacker: str, target: str) -> str:
        if (cell := self.grid.cells.get((attacker, target))) is None:
            return ""
        if cell.toll is None:
            return "×" if cell.reason == OUT_OF_REACH else "–"
        text = cell_text(cell.toll, self.measure)
        width = self.box(0, 0).width()
        if self.measure == "destroyed" and width > 40:
            return f"{text}%"
        crowded = self.measure == "wounds" and width < 30 and len(text) > 3
        return f"{cell.toll.wounds:.0f}" if crowded else text

    def box(self, line: int, column: int) -> QRect:
        text, grid = self.fontMetrics().height(), self.grid
        columns, lines = max(1, len(grid.targets)), max(1, len(grid.attackers))
        left = max(text * 9, min(text * 12, self.width() - columns * text * 3))
        width = min(text * 7, (self.width() - left) // columns)
        top = text * (3 if width >= text * _ROOMY else 8)
        height = min(text * 4, (self.height() - top) // lines)
        return QRect(left + column * width, top + line * height, width, height)

    @property
    def _level(self) -> bool:
        return self.box(0, 0).width() >= _ROOMY * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, corner = self.grid, self.box(0, 0)
        tolls = (cell.toll for cell in grid.cells.values() if cell.toll)
        most = max((getattr(toll, self.measure) for toll in tolls), default=0) or 1
        full = 1 if self.measure == "destroyed" else most
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
            font, size = painter.font(), self.fontInfo().pixelSize()
            small = round(0.85 * size)
            font.setPixelSize(size if self._level else small)
            painter.setFont(font)
            self._paint_names(painter, corner)
            # Three digits must clear the cell's outline.
            font.setPixelSize(max(round(0.75 * size), min(size, round(corner.width() / 2.8))))
            painter.setFont(font)
            for line, attacker in enumerate(grid.attackers):
                for column, target in enumerate(grid.targets):
                    box = corner.translated(column * corner.width(), line * corner.height())
                    if box.intersects(event.rect()):
                        self._paint_cell(painter, box, (attacker.id, target.id), full)

    def _paint_names(self, painter: QPainter, corner: QRect) -> None:
        left, top, width, height = corner.x(), corner.y(), corner.width(), corner.height()
        for line, unit in enumerate(self.grid.attackers):
            room = QRect(0, top + line * height, left - _GAP, height)
            self._paint_name(painter, unit, room, _Align.AlignRight)
        level = self._level
        if not level:
            painter.rotate(-90)
        for column, unit in enumerate(self.grid.targets):
            start = left + column * width
            if level:
                room = QRect(start + _GAP // 2, 0, width - _GAP, top)
                self._paint_name(painter, unit, room, _Align.AlignHCenter)
            else:
                room = QRect(_GAP - top, start, top - _GAP, width)
                self._paint_name(painter, unit, room, _Align.AlignLeft)
        painter.resetTransform()

    def _paint_name(self, painter: QPainter, unit: Unit, room: QRect, side: _Align) -> None:
        pitch = painter.font().pixelSize() + 1
        # A gap is kept between one name and the next.
        most = (room.height() - 2) // pitch
        if (key := (unit.name, most, room.width(), pitch)) not in self._names:
            ruler = painter.fontMetrics().horizontalAdvance
            self._names[key] = fitted_lines(unit.name, most, room.width(), ruler)
        lines, theme = self._names[key], colours()
        painter.setPen(QColor(theme.accent if unit.id in (self._pair or ()) else theme.text))
        top = room.y() + (room.height() - len(lines) * pitch) // 2
        flags = side | _Align.AlignVCenter | Qt.TextFlag.TextDontClip
        for number, text in enumerate(lines):
            painter.drawText(
                QRect(room.x(), top + number * pitch, room.width(), pitch), flags, text
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._names.clear()

    def _paint_cell(
        self, painter: QPainter, box: QRect, pair: tuple[str, str], full: float
    ) -> None:
        theme, cell = colours(), self.grid.cells.get(pair)
        inner = box.adjusted(0, 0, -1, -1)
        ink = theme.muted
        if cell and cell.toll:
            heat = (getattr(cell.toll, self.measure) / full) ** 0.7
            shade = _between(QColor(theme.raised), QColor(theme.accent), heat)
            painter.fillRect(inner, shade)
            if heat > 0.05:
                # Halfway along, neither of the theme's own inks stands out enough.
                ink = max("#000000", "#ffffff", key=lambda c: contrast(c, shade.name()))
        else:
            painter.fillRect(inner, QColor(theme.window))
        painter.setPen(QColor(ink))
        painter.drawText(inner, _Align.AlignCenter, self.text_of(*pair))
        if pair in self._steps:
            painter.setPen(QPen(QColor(theme.warning), 2))
            painter.drawRect(inner.adjusted(1, 1, -1, -1))
            if box.width() > 50 and box.height() > 40:
                painter.setPen(QColor(ink))
                painter.drawText(inner.adjusted(4, 2, 0, 0), 0, f"#{self._steps[pair]}")
        if pair == self._pair:
            painter.setPen(QPen(QColor(theme.text), 2))
            painter.drawRect(inner.adjusted(3, 3, -3, -3) if pair in self._steps else inner)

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
        names = " → ".join(unit.name for unit in units if unit.id in pair)
        cell = self.grid.cells.get(pair)
        set_tip(self, f"{names}\n{_described(cell)}" if cell else names)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        lines, columns = ([unit.id for unit in units] for units in self.grid[:2])
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.activated.emit()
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
        corner, grid = self.box(0, 0), self.grid
        line = (point.y() - corner.y()) // max(1, corner.height())
        column = (point.x() - corner.x()) // max(1, corner.width())
        if line >= len(grid.attackers) or column >= len(grid.targets):
            return "", ""
        return (
            grid.attackers[line].id if line >= 0 else "",
            grid.targets[column].id if column >= 0 else "",
        )


def _between(low: QColor, high: QColor, share: float) -> QColor:
    ends = (low.red(), high.red()), (low.green(), high.green()), (low.blue(), high.blue())
    red, green, blue = (round(start + (end - start) * share) for start, end in ends)
    return QColor(red, green, blue)


def _described(cell: Cell) -> str:
    if (toll := cell.toll) is None:
        return cell.reason
    figures = f"{toll.wounds:.1f} wounds, {toll.points:.0f} points"
    return (
        f"{chance(toll.destroyed)} to destroy, {figures}\n{not_counted(cell.not_counted)}".strip()
    )
