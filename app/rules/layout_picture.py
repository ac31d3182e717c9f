"""A layout or a deployment, drawn small enough for a card."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from app.theme import Colours
from models.board.layout import Layout, Outline, Site

_GRID, _RING = 6, 1.3
_SIDES = "Defender", "Attacker"
# Pixels: narrower than this, a picture has no room for words.
_WORDY = 500


def layout_picture(layout: Layout, width: int, ratio: float, theme: Colours) -> QImage:
    """`width` is in the card's pixels, of which the screen has `ratio` to one."""
    inch = width / layout.width
    size = round(width * ratio), round(layout.depth * inch * ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(theme.field))

    def shape(outline: Outline, fill: str, alpha: float, edge: str) -> None:
        colour = QColor(fill)
        colour.setAlphaF(alpha)
        painter.setBrush(colour)
        painter.setPen(QPen(QColor(edge), 1))
        painter.drawPolygon(QPolygonF([QPointF(x, y) * inch for x, y in outline]))

    def write(text: str, at: QPointF, ink: str) -> None:
        painter.setPen(QColor(ink))
        box = QRectF(
            0, 0, painter.fontMetrics().horizontalAdvance(text) + 6, painter.fontMetrics().height()
        )
        box.moveCenter(at * inch)
        box.moveLeft(min(max(0, box.left()), width - box.width()))
        box.moveTop(min(max(0, box.top()), layout.depth * inch - box.height()))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.line))
        for x in range(0, int(layout.width) + 1, _GRID):
            painter.drawLine(QLineF(x * inch, 0, x * inch, layout.depth * inch))
        for y in range(0, int(layout.depth) + 1, _GRID):
            painter.drawLine(QLineF(0, y * inch, width, y * inch))
        for zone, ink in zip(layout.zones, theme.players, strict=False):
            shape(zone, ink, 0.2, ink)
        for area in layout.areas:
            shape(area.polygon, theme.muted, 0.22, theme.border)
        for feature in (feature for area in layout.areas for feature in area.features):
            is_dense = feature.category == "dense"
            ink = theme.muted if is_dense else theme.warning
            shape(feature.polygon, ink, 0.9 if is_dense else 0.3, ink)
        for site in layout.objectives:
            centre = _centre(layout, site)
            painter.setBrush(QColor(theme.panel))
            painter.setPen(QPen(QColor(theme.text), 1.5))
            painter.drawEllipse(centre * inch, _RING * inch, _RING * inch)
            if width >= _WORDY:
                write((site.role or "")[:1].upper(), centre, theme.text)
        for zone, side in zip(layout.zones if width >= _WORDY else (), _SIDES, strict=False):
            corners = [(x, y) for x, y in zone if x in (0, layout.width) and y in (0, layout.depth)]
            write(side, QPointF(*(corners or zone)[0]), theme.text)
            for text, at in () if layout.areas else _lengths(zone):
                write(text, at, theme.text)
    return image


def _centre(layout: Layout, site: Site) -> QPointF:
    points = [QPointF(*p) for area in layout.areas if area.id in site.areas for p in area.polygon]
    return QPointF(*site.marker) if site.marker else QPolygonF(points).boundingRect().center()


def _lengths(zone: Outline) -> Iterator[tuple[str, QPointF]]:
    """Of each straight side of a zone, with its middle."""
    for (x, y), (u, v) in zip(zone, (*zone[1:], zone[0]), strict=True):
        side = QLineF(x, y, u, v)
        if (x == u or y == v) and side.length() >= _GRID / 2:
            yield f'{round(side.length(), 1):g}"', side.center()
