"""The board as it is drawn: the table, the models and their labels."""

from collections.abc import Iterable
from itertools import product

import numpy as np
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QColor, QPainterPath
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene

from app.board.drawing import (
    DASHED,
    DOTTED,
    Depth,
    Layer,
    Tag,
    disc,
    faded,
    mixed,
    path_of,
    path_through,
    pen,
)
from app.board.tokens import Flag, Token
from app.theme import colours
from engine.board.bases import Base, Bases, Floats, centres, norm
from engine.board.editing import areas_of
from engine.board.terrain import MARKER_RADIUS, MARKER_RANGE, terrain_of
from models.board.layout import Layout

_MARGIN = 0.6
_GRID = 6
# An objective's label is laid out as that of a model of this size.
_FLAG_ROOM = np.array((-1.5, -1.5, 1.5, 1.5))


class _Piece:
    """A unit's items."""

    def __init__(self, scene: QGraphicsScene, token: Token) -> None:
        self.token, self.layer, theme = token, Layer(scene), colours()
        self.bases = [
            self._draw(*each) for each in zip(token.bases, token.leaders, token.picked, strict=True)
        ]
        edge = theme.text if any(token.picked) else theme.danger if token.is_target else ""
        self.tag = Tag(token.label, edge)
        self.layer.add(self.tag, Depth.LABELS)
        self.boxes, self.shown = _boxes(token.bases), token.bases
        self.put(token.bases)

    def _draw(self, base: Base, leader: bool, picked: bool) -> QGraphicsPathItem:
        """One army is solid and the other hollow, so that colour alone does not tell them apart."""
        theme, token, path = colours(), self.token, QPainterPath()
        marked = theme.text if picked else theme.danger if token.is_target else ""
        line = 0.16 if marked or token.side else 0.07
        # The line is drawn inside the base, so that what touches on screen touches in fact.
        long, short = base.long - line / 2, base.short - line / 2
        if base.hull:
            path.addRect(QRectF(-long, -short, 2 * long, 2 * short))
            nose = (long * 0.7, -short * 0.4), (long * 0.9, 0), (long * 0.7, short * 0.4)
            path.addPath(path_through(nose, closed=True))
        else:
            path.addEllipse(QRectF(-long, -short, 2 * long, 2 * short))
        if leader:
            path.addPath(disc((0, 0), min(short * 0.35, 0.3)))
        edge = marked or (token.colour if token.side else theme.window)
        fill = mixed(token.colour, theme.panel, 0.62 if token.side else 0.12)
        return self.layer.draw(path, Depth.MODELS, pen(edge, line), fill)

    def put(self, bases: Bases) -> None:
        self.tag.moveBy(*(centres(bases) - centres(self.shown)).mean(axis=0))
        self.shown = bases
        for item, base in zip(self.bases, bases, strict=True):
            item.setPos(base.x, base.y)
            item.setRotation(base.facing)


class BoardScene(QGraphicsScene):
    """`overlay`, `lines` and `tape` are layers for others to draw on."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.layout, self.pixel = Layout(), 0.08
        self.overlay, self.lines, self.tape = Layer(self), Layer(self), Layer(self)
        self._table, self._objectives = Layer(self), Layer(self)
        self._drawn: object = None
        self._flags: tuple[Flag, ...] = ()
        self._flag_tags: list[Tag] = []
        self.pieces: dict[str, _Piece] = {}

    def forget(self) -> None:
        """After a change of theme, everything is to be drawn afresh."""
        self._drawn = None
        self.show_units({}, ())

    def show_table(self, layout: Layout, zone_colours: Iterable[str], piece: str = "") -> None:
        """`piece` is picked out."""
        wanted = layout, tuple(zone_colours), piece
        if wanted == self._drawn:
            return
        self._drawn, self.layout, theme, layer = wanted, layout, colours(), self._table
        layer.wipe()
        table = QRectF(0, 0, layout.width, layout.depth)
        self.setSceneRect(table.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
        edge, grid = QPainterPath(), QPainterPath()
        edge.addRect(table)
        layer.draw(edge, Depth.TABLE, pen(theme.border, 0.12), QColor(theme.panel))
        for x in np.arange(layout.width / 2 % _GRID, layout.width, _GRID):
            grid.addPath(path_through(((x, 0), (x, layout.depth))))
        for y in np.arange(layout.depth / 2 % _GRID, layout.depth, _GRID):
            grid.addPath(path_through(((0, y), (layout.width, y))))
        layer.draw(grid, Depth.TABLE, pen(faded(theme.line, 0.6), 0))
        for zone, ink in zip(layout.zones, wanted[1], strict=False):
            outline = path_through(zone, closed=True)
            layer.draw(outline, Depth.TABLE, pen(faded(ink, 0.55), 0.08), faded(ink, 0.11))
        terrain = terrain_of(layout)
        for area, obscures in zip(terrain.areas, terrain.obscuring, strict=True):
            fill = faded(theme.border, 0.42 if obscures else 0.15)
            layer.draw(path_of(area), Depth.TABLE, pen(theme.border, 0.06), fill)
        inks = {
            "dense": mixed(theme.muted, theme.panel, 0.1),
            "light": mixed(theme.warning, theme.border, 0.6),
            "exposed": faded(theme.border, 0.3),
        }
        for feature in (each for area in layout.areas for each in area.features):
            depth = Depth.TABLE if feature.category == "exposed" else Depth.WALLS
            layer.draw(path_through(feature.polygon, True), depth, fill=inks[feature.category])
        for centre in (site.marker for site in layout.objectives if site.marker):
            layer.draw(disc(centre, MARKER_RADIUS), Depth.WALLS, fill=faded(theme.warning, 0.7))
        picked = [path_through(area.polygon, True) for area in areas_of(layout, piece)]
        picked += [disc(s.marker, 1) for s in layout.objectives if s.marker and s.name == piece]
        for outline in picked:
            layer.draw(outline, Depth.TAPE, pen(theme.accent, 0.2))

    def show_units(self, tokens: dict[str, Token], flags: tuple[Flag, ...]) -> None:
        for unit_id, piece in list(self.pieces.items()):
            if piece.token != tokens.get(unit_id):
                self.pieces.pop(unit_id).layer.wipe()
            elif piece.shown != piece.token.bases:
                piece.put(piece.token.bases)
        self.pieces |= {
            u: _Piece(self, token) for u, token in tokens.items() if u not in self.pieces
        }
        if flags != self._flags:
            self._show_flags(flags)
        self._lay_labels()

    def _show_flags(self, flags: tuple[Flag, ...]) -> None:
        self._objectives.wipe()
        self._flags, self._flag_tags = flags, [Tag(flag.label) for flag in flags]
        for flag, tag in zip(flags, self._flag_tags, strict=True):
            if flag.site.marker:
                outlines = [disc(flag.site.marker, MARKER_RADIUS + MARKER_RANGE)]
            else:
                outlines = [path_of(area) for area in terrain_of(self.layout).areas_of(flag.site)]
            for outline in outlines:
                line = pen(flag.colour, 0.12, DOTTED if flag.site.marker else DASHED)
                self._objectives.draw(outline, Depth.WALLS, line, faded(flag.colour, 0.07))
            self._objectives.add(tag, Depth.LABELS)

    def set_pixel(self, inches: float) -> None:
        """Text keeps its size on the screen, where a pixel is now so long."""
        for tag in (item for item in self.items() if isinstance(item, Tag)):
            tag.setScale(inches)
        self.pixel = inches
        self._lay_labels()

    def add_tag(
        self, layer: Layer, tag: Tag, x: float, y: float, depth: Depth = Depth.TAPE
    ) -> None:
        """As near to the point as keeps it on the table."""
        tag.setScale(self.pixel)
        half = np.divide(tag.inches(), 2)
        tag.centre_on(*np.clip((x, y), half, (self.layout.width, self.layout.depth) - half))
        layer.add(tag, depth)

    def _lay_labels(self) -> None:
        """Each where it covers least: of other labels first, and then of models."""
        boxes = {u: piece.boxes for u, piece in self.pieces.items()}
        models = np.vstack([np.zeros((0, 4)), *boxes.values()])
        wanted = [
            (self.pieces[u].tag, boxes[u]) for u in sorted(boxes, key=lambda u: (len(boxes[u]), u))
        ]
        rooms = (np.array([flag.at * 2]) + _FLAG_ROOM for flag in self._flags)
        wanted += zip(self._flag_tags, rooms, strict=True)
        table = np.array((self.layout.width, self.layout.depth))
        places = []
        for tag, own in wanted:
            tag.scale_as_a_label(self.pixel)
            half = np.divide(tag.inches(), 2)
            low, high = own[:, :2].min(axis=0), own[:, 2:].max(axis=0)
            middles = (low + high) / 2 + _SIDES * ((high - low) / 2 + half)
            middles = np.clip(middles, half - _MARGIN, table + _MARGIN - half)
            tried = np.hstack((middles - half, middles + half))
            cost = _overlap(tried, models) + _PREFERENCE * half.prod()
            # A label may lie on its own model, if that is large enough to show round it.
            if tag in self._flag_tags:
                cost[0] -= _PREFERENCE[0] * half.prod()
            elif len(own) == 1 and (high - low).prod() > 5 * half.prod():
                cost[0] -= _overlap(tried[:1], own)[0] + _PREFERENCE[0] * half.prod()
            places.append((tried, cost))
        for (tag, _), box in zip(wanted, _apart(places), strict=True):
            tag.centre_on(*(box[:2] + box[2:]) / 2)


# Where a label may be, from the middle of its unit, and how much each place is liked less.
_LIKED_LESS: dict[tuple[float, float], float] = {
    (0, 0): 1,
    (0, 1): 0,
    (0, -1): 0.05,
    (1, 0): 0.15,
    (-1, 0): 0.15,
    (0, 0.6): 0.2,
    (0, -0.6): 0.2,
    **dict.fromkeys(product((0.5, -0.5), (1, -1)), 0.3),
    **dict.fromkeys(product((1, -1), (0.5, -0.5)), 0.8),
    **dict.fromkeys(product((0.8, -0.8), (1, -1)), 1.2),
    **dict.fromkeys(product((0.5, -0.5), (0.5, 0, -0.5)), 1.2),
}
_SIDES, _PREFERENCE = np.array([*_LIKED_LESS]), np.array([*_LIKED_LESS.values()])
# Times as bad as lying on a model.
_OVER_A_LABEL = 10


def _apart(places: list[tuple[Floats, Floats]]) -> Floats:
    """One box for each label, given its possible boxes and their costs."""
    taken = np.zeros((len(places), 4))
    # The second time round, the first to choose can make way for the last.
    for number in [*range(len(places))] * 2:
        tried, cost = places[number]
        taken[number] = 0
        taken[number] = tried[(cost + _OVER_A_LABEL * _overlap(tried, taken)).argmin()]
    return taken


def _boxes(bases: Bases) -> Floats:
    """The left, top, right and bottom of each."""
    halves = np.array([np.abs(b.axes).sum(axis=1) if b.hull else norm(b.axes) for b in bases])
    return np.hstack((centres(bases) - halves, centres(bases) + halves))


def _overlap(boxes: Floats, others: Floats) -> Floats:
    """The area that each box shares with the others."""
    wide = np.minimum(boxes[:, 2:3], others[:, 2]) - np.maximum(boxes[:, :1], others[:, 0])
    high = np.minimum(boxes[:, 3:], others[:, 3]) - np.maximum(boxes[:, 1:2], others[:, 1])
    return np.asarray((np.maximum(wide, 0) * np.maximum(high, 0)).sum(axis=1))
