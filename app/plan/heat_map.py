"""The grid, painted in one pass: a Python call for each cell would wait on every calculation."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from app.plan.distance_field import DistanceField
from app.services.planning.wording import cell_text, chance, figure, not_counted
from app.theme import colours, contrast
from app.widgets.basics import set_tip
from app.widgets.short_names import fitted_lines, name_words, wrapped
from engine.plan.grid import NO_DISTANCE, Cell, Grid
from engine.plan.reach import OUT_OF_REACH
from engine.plan.spread import points_of
from models.battle.plan import Plan
from models.battle.unit import Unit

# In lines of text: the least width of a column, and the most lines of a name above one.
_NARROWEST, _NAME_LINES = 2.3, 9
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
    # What was typed for the selected pair, and whether the pair is then to be planned.
    measured = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid((), (), {})
        self.measure = "destroyed"
        self._pair: tuple[str, str] | None = None
        self._steps: dict[tuple[str, str], int] = {}
        self._names: dict[tuple[str, int, int, int], list[str]] = {}
        self._states: Mapping[str, Sequence[str]] = {}
        self._heading: int | None = None
        self._then_queue = False
        self.editor = DistanceField(self)
        self.editor.returnPressed.connect(self._measure)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Grid")
        self.setMouseTracking(True)

    def show_grid(self, grid: Grid, measure: str, states: Mapping[str, Sequence[str]]) -> None:
        """Cells that it lacks are left blank. `states` are shown with each unit's name."""
        self.grid, self.measure, self._states = grid, measure, states
        self._names.clear()
        self._heading = None
        line = self.fontMetrics().height()
        width = line * 9 + len(grid.targets) * round(line * _NARROWEST)
        self.setMinimumSize(width, line * 5 + len(grid.attackers) * (line - 1))
        self.update()

    def ask_distance(self, text: str = "", *, then_queue: bool = False) -> None:
        """Opens a field over the selected cell."""
        lines, columns = ([unit.id for unit in units] for units in self.grid[:2])
        if self._pair and self._pair[0] in lines and self._pair[1] in columns:
            cell = self.box(lines.index(self._pair[0]), columns.index(self._pair[1]))
            room = QRect(0, 0, 4 * self.fontMetrics().height(), self.editor.sizeHint().height())
            room.moveCenter(cell.center())
            room.moveRight(min(room.right(), self.width() - 1))
            room.moveBottom(min(room.bottom(), self.height() - 1))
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
            self._steps, self._pair = steps, pair
            self.update()

    def text_of(self, attacker: str, target: str) -> str:
        if (cell := self.grid.cells.get((attacker, target))) is None:
            return ""
        if cell.toll is None:
            return "×" if cell.reason.startswith(OUT_OF_REACH) else "–"
        unit = next(unit for unit in self.grid.attackers if unit.id == attacker)
        text = cell_text(figure(cell.toll, self.measure, unit), self.measure)
        return text + "%" * (self.measure == "destroyed")

    def box(self, line: int, column: int) -> QRect:
        room = (self.height() - self._top) // max(1, len(self.grid.attackers))
        width, height = self._width, min(self.fontMetrics().height() * 4, room)
        return QRect(self._left + column * width, self._top + line * height, width, height)

    @property
    def _small(self) -> int:
        return round(0.82 * self.fontInfo().pixelSize())

    @property
    def _name_lines(self) -> int:
        """As many as the longest name needs, where the rows leave room for over three."""
        grid, line = self.grid, self.fontMetrics().height()
        spare = (self.height() - len(grid.attackers) * line) // (self._small + 1) - 2
        letters = self._width // (self._small // 2)
        needed = (len(wrapped(unit.name, _NAME_LINES, letters, len)) for unit in grid.targets)
        return min(max(needed, default=1), max(3, spare))

    @property
    def _top(self) -> int:
        """Room for a name, its points and, if any column has one, a state."""
        if self._heading is None:
            stated = any(self._states.get(unit.id) for unit in self.grid.targets)
            self._heading = (self._name_lines + 1 + stated) * (self._small + 1) + _GAP
        return self._heading

    @property
    def _left(self) -> int:
        text, columns = self.fontMetrics().height(), len(self.grid.targets)
        return max(text * 9, min(text * 17, self.width() - columns * round(text * 3.3)))

    @property
    def _width(self) -> int:
        room = (self.width() - self._left) // max(1, len(self.grid.targets))
        return max(1, min(self.fontMetrics().height() * 8, room))

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, corner = self.grid, self.box(0, 0)
        figures = {
            (attacker.id, target.id): figure(cell.toll, self.measure, attacker)
            for attacker in grid.attackers
            for target in grid.targets
            if (cell := grid.cells.get((attacker.id, target.id))) and cell.toll
        }
        full = 1 if self.measure == "destroyed" else max(figures.values(), default=0) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
            font, size = painter.font(), self.fontInfo().pixelSize()
            font.setPixelSize(self._small)
            painter.setFont(font)
            self._paint_rows(painter, corner)
            self._paint_columns(painter, corner)
            font.setPixelSize(min(size, corner.height() - 3))
            for line, attacker in enumerate(grid.attackers):
                for column, target in enumerate(grid.targets):
                    box = corner.translated(column * corner.width(), line * corner.height())
                    if box.intersects(event.rect()):
                        cell = grid.cells.get(pair := (attacker.id, target.id))
                        font.setItalic(bool(cell and cell.unmeasured))
                        painter.setFont(font)
                        self._paint_cell(painter, box, pair, figures.get(pair, 0) / full)

    def _paint_rows(self, painter: QPainter, corner: QRect) -> None:
        ruler, pitch, theme = painter.fontMetrics().horizontalAdvance, self._small + 1, colours()
        right = _Align.AlignRight | _Align.AlignVCenter
        width, lines = corner.x() - ruler("0000") - 2 * _GAP, corner.height() // pitch
        for line, unit in enumerate(self.grid.attackers):
            room = QRect(0, corner.y() + line * corner.height(), corner.x() - _GAP, corner.height())
            painter.setPen(QColor(theme.muted))
            painter.drawText(room, right, f"{points_of(unit):.0f}")
            room.setWidth(width)
            state = ", ".join(self._states.get(unit.id, ()))
            if state and lines < 2:
                state = fitted_lines(state, 1, width // 3, ruler)[0]
                painter.setPen(QColor(theme.warning))
                painter.drawText(room, right, state)
                room.setWidth(width - ruler(state) - _GAP)
                state = ""
            name = fitted_lines(unit.name, max(1, lines - bool(state)), room.width(), ruler)
            texts = [(text, self._ink(unit)) for text in name]
            texts += [(fitted_lines(state, 1, width, ruler)[0], theme.warning)] * bool(state)
            room.setTop(room.center().y() - len(texts) * pitch // 2)
            self._paint_lines(painter, texts, room, _Align.AlignRight)

    def _paint_columns(self, painter: QPainter, corner: QRect) -> None:
        theme, width, font, most = colours(), corner.width(), painter.font(), self._name_lines
        stated = any(self._states.get(unit.id) for unit in self.grid.targets)
        for column, unit in enumerate(self.grid.targets):
            # A long word is set in smaller, narrower type before any of it is cut.
            for size, stretch in ((0, 100), (0, 88), (1, 88), (1, 76), (2, 76)):
                font.setPixelSize(self._small - size)
                font.setStretch(stretch)
                ruler = QFontMetrics(font).horizontalAdvance
                if max(map(ruler, name_words(unit.name))) <= width - 2:
                    break
            painter.setFont(font)
            if (key := (unit.name, most, size, stretch)) not in self._names:
                self._names[key] = wrapped(unit.name, most, width - 2, ruler)
            texts = [(text, self._ink(unit)) for text in self._names[key]]
            texts.append((f"{points_of(unit):.0f}", theme.muted))
            if stated:
                state = ", ".join(self._states.get(unit.id, ()))
                texts.append((fitted_lines(state, 1, width - 2, ruler)[0], theme.warning))
            top = corner.y() - _GAP // 2 - len(texts) * (self._small + 1)
            room = QRect(corner.x() + column * width, top, width, 0)
            self._paint_lines(painter, texts, room, _Align.AlignHCenter)

    def _paint_lines(
        self, painter: QPainter, texts: Sequence[tuple[str, str]], room: QRect, side: _Align
    ) -> None:
        pitch, flags = self._small + 1, side | _Align.AlignVCenter | Qt.TextFlag.TextDontClip
        for number, (text, ink) in enumerate(texts):
            painter.setPen(QColor(ink))
            box = QRect(room.x(), room.y() + number * pitch, room.width(), pitch)
            painter.drawText(box, flags, text)

    def _ink(self, unit: Unit) -> str:
        return colours().accent if unit.id in (self._pair or ()) else colours().text

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._names.clear()
        self._heading = None

    def _paint_cell(
        self, painter: QPainter, box: QRect, pair: tuple[str, str], share: float
    ) -> None:
        theme, cell = colours(), self.grid.cells.get(pair)
        inner = box.adjusted(0, 0, -1, -1)
        ink = theme.muted
        if cell and cell.toll:
            heat = max(0.0, share) ** 0.7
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
    figures = f"{toll.wounds:.1f} wounds, {toll.value:.0f} points"
    figures += f". {NO_DISTANCE}, so this is if it gets there" * cell.unmeasured
    return (
        f"{chance(toll.destroyed)} to destroy, {figures}\n{not_counted(cell.not_counted)}".strip()
    )
