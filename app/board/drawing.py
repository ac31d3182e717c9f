"""Shapes and inks for the board's scene, whose unit is the inch."""

from collections.abc import Iterable
from enum import IntEnum

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
)

from app.theme import colours
from models.board.layout import Point

NO_PEN = QPen(Qt.PenStyle.NoPen)
SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine


class Depth(IntEnum):
    TABLE = 0
    OVERLAY = 1
    WALLS = 2
    RINGS = 3
    LINES = 4
    MODELS = 5
    LABELS = 6
    TAPE = 7


def faded(colour: str, alpha: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made


def mixed(colour: str, other: str, share: float) -> QColor:
    """With that share of the other."""
    one, two = QColor(colour), QColor(other)
    parts = ((each.redF(), each.greenF(), each.blueF()) for each in (one, two))
    red, green, blue = (a + (b - a) * share for a, b in zip(*parts, strict=True))
    return QColor.fromRgbF(red, green, blue)


def pen(colour: QColor | str, inches: float, style: Qt.PenStyle = SOLID) -> QPen:
    return QPen(QColor(colour), inches, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def path_through(points: Iterable[Point], closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    if closed:
        path.closeSubpath()
    return path


def path_of(region: shapely.Geometry) -> QPainterPath:
    path = QPainterPath()
    for ring in shapely.get_rings(shapely.get_parts(region)):
        path.addPath(path_through(shapely.get_coordinates(ring).tolist(), closed=True))
    return path


def disc(centre: Point, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(*centre), radius, radius)
    return path


class Layer:
    """Items that are drawn and wiped together."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self.items: list[QGraphicsItem] = []

    def wipe(self) -> None:
        for item in self.items:
            self._scene.removeItem(item)
        self.items = []

    def add(self, item: QGraphicsItem, depth: Depth) -> None:
        item.setZValue(depth)
        self._scene.addItem(item)
        self.items.append(item)

    def draw(
        self, path: QPainterPath, depth: Depth, line: QPen = NO_PEN, fill: QColor | None = None
    ) -> QGraphicsPathItem:
        item = QGraphicsPathItem(path)
        item.setPen(line)
        item.setBrush(QBrush(fill) if fill else QBrush())
        self.add(item, depth)
        return item


# The size of a label's letters, on the table and on the screen.
_LABEL_INCHES, _LEAST_LABEL_PIXELS = 1, 12


class Tag(QGraphicsRectItem):
    """Lines of plain text on a plate, each in its own colour. Its own unit is the pixel."""

    def __init__(
        self, lines: Iterable[tuple[str, str]], edge: str = "", size: float = 0.85
    ) -> None:
        super().__init__()
        font = QFont(QApplication.font())
        font.setPixelSize(round(font.pixelSize() * size))
        self._letter = font.pixelSize()
        self._texts: list[QGraphicsSimpleTextItem] = []
        plate = QRectF()
        for words, colour in lines:
            text = QGraphicsSimpleTextItem(words, self)
            text.setFont(font)
            text.setBrush(QColor(colour))
            text.setPos(-text.boundingRect().width() / 2, plate.bottom() - 2 * bool(self._texts))
            plate = plate.united(text.boundingRect().translated(text.pos()))
            self._texts.append(text)
        self.setRect(plate.adjusted(-3, 0, 3, 0))
        self.setBrush(faded(colours().window, 0.92 if edge else 0.72))
        self.setPen(QPen(QColor(edge), 1) if edge else NO_PEN)

    def scale_as_a_label(self, pixel: float) -> None:
        """Large text would bury a crowded table, so it comes to its full size on zooming in."""
        most = max(_LABEL_INCHES, _LEAST_LABEL_PIXELS * pixel)
        self.setScale(min(pixel, most / self._letter))

    def inches(self) -> tuple[float, float]:
        return self.rect().width() * self.scale(), self.rect().height() * self.scale()

    def centre_on(self, x: float, y: float) -> None:
        self.setPos(x, y - self.inches()[1] / 2)
