"""The board under the pointer: clicks, drags, zoom and keys."""

from typing import Literal

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsView

from app.battle.recorder import BattleRecorder
from app.board.gestures import Band, Carry, Gesture, Measure, Shift
from app.board.scene import BoardScene
from app.board.selection import Selection, whole_unit
from app.board.tray import Tray
from app.widgets.basics import label
from engine.board import editing
from engine.board.bases import Base
from engine.board.battle.handling import Handful, ModelId, model_at, models_on_board
from engine.board.battle.setting_up import set_up_at
from engine.board.battle.standing import board_of
from models.battle.actions import SetWounds
from models.board.actions import Move, SetLayout
from models.board.layout import Point

Tool = Literal["units", "models", "ruler", "terrain"]
TURN = 15
_NUDGE = 0.25
_MOST_ZOOM, _ZOOM_STEP = 8, 1.25
_GRAB_PIXELS = 4
_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-_NUDGE, 0),
    Qt.Key.Key_Right: (_NUDGE, 0),
    Qt.Key.Key_Up: (0, -_NUDGE),
    Qt.Key.Key_Down: (0, _NUDGE),
}
_Keys = Qt.KeyboardModifier


class Canvas(QGraphicsView):
    # Each with a point on the table.
    pointed_at = Signal(object)
    ground_clicked = Signal(object)
    ground_double_clicked = Signal(object)
    # A drag was given up, so what it showed is to be drawn again.
    abandoned = Signal()

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.board, self._selection = BoardScene(self), selection
        self.setScene(self.board)
        self.tool: Tool = "units"
        self.models: dict[ModelId, Base] = {}
        self._recorder: BattleRecorder | None = None
        self._zoom = 1.0
        self._pressed: tuple[QPointF, Qt.KeyboardModifier] | None = None
        self._panning: QPointF | None = None
        self._gesture: Gesture | None = None
        self.readout = label(role="readout")
        self.readout.setParent(self)
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout.hide()
        self.setAccessibleName("Board")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QGraphicsView { background: transparent; }")
        self.setRenderHints(QPainter.RenderHint.Antialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.board.sceneRectChanged.connect(self.fit)

    def play_on(self, recorder: BattleRecorder | None) -> None:
        """With None, the board is only to be looked at. A drag that is under way ends."""
        self._recorder, self._gesture, self._pressed = recorder, None, None
        self.models = models_on_board(recorder.rules) if recorder else {}
        self.board.tape.wipe()

    def say(self, text: str, beside: Point = (0, 0)) -> None:
        """In a box near the point."""
        self.readout.setVisible(bool(text))
        if text:
            self.readout.setText(text)
            self.readout.adjustSize()
            at, size = self.mapFromScene(*beside), self.readout.size()
            x = at.x() + 28 if 2 * at.x() < self.width() else at.x() - 28 - size.width()
            y = at.y() + 28 if 2 * at.y() < self.height() else at.y() - 28 - size.height()
            self.readout.move(max(0, x), max(0, y))

    # Zoom

    def fit(self) -> None:
        self._set_zoom(1)

    def zoom(self, steps: float, about: QPointF | None = None) -> None:
        about = about or QPointF(self.viewport().rect().center())
        before = self._point(about)
        self._set_zoom(self._zoom * _ZOOM_STEP**steps)
        self._pan(about - QPointF(self.mapFromScene(*before)))

    def _set_zoom(self, zoom: float) -> None:
        self._zoom = min(max(zoom, 1), _MOST_ZOOM)
        table, room = self.board.sceneRect(), self.viewport().size()
        if not table.isEmpty():
            fitting = min((room.width() - 2) / table.width(), (room.height() - 2) / table.height())
            scale = max(fitting, 1) * self._zoom
            self.setTransform(QTransform.fromScale(scale, scale))
            self.board.set_pixel(1 / scale)

    def _pan(self, by: QPointF) -> None:
        for bar, pixels in (
            (self.horizontalScrollBar(), by.x()),
            (self.verticalScrollBar(), by.y()),
        ):
            bar.setValue(bar.value() - round(pixels))

    def _point(self, pixel: QPointF) -> Point:
        found = self.viewportTransform().inverted()[0].map(pixel)
        return found.x(), found.y()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._set_zoom(self._zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        steps = event.angleDelta().y() / 120
        if self._gesture:
            self.nudge((0, 0), TURN * steps)
        else:
            self.zoom(steps, event.position())

    # The pointer

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self.say("")
        if event.button() != Qt.MouseButton.LeftButton:
            self._panning = event.position()
        elif self._recorder:
            self.board.tape.wipe()
            self._pressed = event.position(), event.modifiers()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        here = event.position()
        if self._panning is not None:
            self._pan(here - self._panning)
            self._panning = here
        elif self._pressed and self._recorder:
            start, keys = self._pressed
            if (
                not self._gesture
                and (here - start).manhattanLength() >= QApplication.startDragDistance() / 2
            ):
                self._gesture = self._begin(self._recorder, self._point(start), keys)
            if self._gesture:
                self._gesture.point = self._point(here)
                self._gesture.show()
        else:
            self.pointed_at.emit(self._point(here))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self._panning = None
            return
        pressed, gesture, self._pressed, self._gesture = self._pressed, self._gesture, None, None
        if gesture:
            gesture.point = self._point(event.position())
            gesture.finish()
        elif pressed and self._recorder:
            self._click(self._recorder, self._point(pressed[0]), pressed[1])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self._point(event.position())
        if event.button() == Qt.MouseButton.LeftButton and not self.model_at(point):
            self.ground_double_clicked.emit(point)
        self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.say("")

    def model_at(self, point: Point) -> ModelId | None:
        return model_at(self.models, point, _GRAB_PIXELS * self.board.pixel)

    def _singly(self, keys: Qt.KeyboardModifier) -> bool:
        return self.tool == "models" or bool(keys & _Keys.ControlModifier)

    def _begin(
        self, recorder: BattleRecorder, point: Point, keys: Qt.KeyboardModifier
    ) -> Gesture | None:
        selection, model = self._selection, self.model_at(point)
        if self.tool == "ruler":
            return Measure(self.board, point, self.models)
        if self.tool == "terrain":
            piece = editing.piece_at(self.board.layout, point)
            selection.choose_piece(piece)
            return Shift(self.board, point, recorder, piece) if piece else None
        if not model:
            return Band(self.board, point, selection, self.models)
        held = selection.models
        if model not in held or self._singly(keys):
            held = (
                frozenset({model}) if self._singly(keys) else whole_unit(recorder.rules, model[0])
            )
            # An attack stays on show, so that its odds can be watched as any unit moves.
            if not selection.target and (selection.unit != model[0] or selection.models):
                selection.choose(model[0])
        return Carry(self.board, point, recorder, Handful(recorder.rules, held, model[0]))

    def _click(self, recorder: BattleRecorder, point: Point, keys: Qt.KeyboardModifier) -> None:
        selection, rules, model = self._selection, recorder.rules, self.model_at(point)
        if self.tool == "terrain":
            selection.choose_piece(editing.piece_at(self.board.layout, point))
        elif model:
            models = frozenset({model}) if self._singly(keys) else whole_unit(rules, model[0])
            if keys & _Keys.ShiftModifier:
                held = selection.held(rules)
                selection.pick(held - models if models <= held else held | models)
            elif self._singly(keys):
                selection.pick(models)
            else:
                selection.click(rules, model[0])
        elif selection.unit and not selection.target and not selection.held(rules):
            self._set_up(recorder, point)
        else:
            self.ground_clicked.emit(point)

    def _set_up(self, recorder: BattleRecorder, point: Point) -> None:
        recorder.act(set_up_at(recorder.rules, self._selection.unit, point) or Move({}))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(isinstance(event.source(), Tray))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if self._recorder and isinstance(tray := event.source(), Tray) and tray.unit:
            self._selection.choose(tray.unit)
            self._set_up(self._recorder, self._point(event.position()))

    # Keys

    def nudge(self, by: Point, degrees: float = 0) -> None:
        """Moves and turns what is picked."""
        selection, recorder = self._selection, self._recorder
        if self._gesture:
            self._gesture.degrees += degrees
            self._gesture.show()
        elif recorder and self.tool == "terrain":
            board = board_of(recorder.battle)
            layout = editing.moved(board.layout, selection.piece, by, degrees)
            recorder.act(SetLayout(layout, board.defender))
        elif recorder and (held := selection.held(recorder.rules)):
            hand = Handful(recorder.rules, held, min(held)[0])
            recorder.act(hand.move(hand.moved(by, degrees)))

    def remove(self) -> None:
        """The picked terrain, or the one picked model as a casualty."""
        selection, recorder = self._selection, self._recorder
        if recorder and self.tool == "terrain" and selection.piece:
            board, piece, selection.piece = board_of(recorder.battle), selection.piece, ""
            recorder.act(SetLayout(editing.without(board.layout, piece), board.defender))
        elif recorder and len(selection.models) == 1:
            recorder.act(SetWounds(*min(selection.models), 0))

    def cancel(self) -> None:
        if self._gesture:
            self.abandoned.emit()
        else:
            self.board.tape.wipe()
            self._selection.choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self.nudge(_ARROWS[event.key()])
        else:
            event.ignore()
