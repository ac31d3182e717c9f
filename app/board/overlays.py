"""Working out an overlay off the window's thread, and painting it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem

from app.board.drawing import DASHED, SOLID, Depth, Tag, faded, path_of, pen
from app.board.scene import BoardScene
from app.services.odds.wording import percent
from app.theme import colours
from engine.board.bases import Floats, grown
from engine.board.battle.facts import position_of, stat_by_model
from engine.board.battle.moving import allowance, spots
from engine.board.battle.reach import aura_rings, weapon_rings
from engine.board.battle.setting_up import arrival, is_deploying
from engine.board.maps.damage import damage_map
from engine.board.maps.danger import danger_map
from engine.board.maps.fields import (
    Field,
    arrival_ground,
    reach_field,
    reserves_ground,
    sight_field,
)
from engine.board.maps.outlook import SpotMap
from engine.effects.in_force import InForce
from models.battle.battle import Battle
from models.board.layout import Point

# A map has about this many spots from its middle to its edge.
_SPOTS_ACROSS = 10
_DEPLOYMENT_STEP = 1.5
_MOST_BLOWS = 6
# From nothing to everything, in colours that also grow darker.
_DANGER_INKS = (0, "#3fb6c9"), (0.08, "#f4e35a"), (0.4, "#f59a32"), (0.7, "#e0392d"), (1, "#8e0f4d")
_DAMAGE_INKS = (0, "#7d8794"), (0.05, "#c9e8a6"), (0.5, "#4fbf6b"), (1, "#0b6b46")


class Request(NamedTuple):
    """`shading` is one of the overlay panel's, and `rings` any of its others."""

    shading: str
    rings: frozenset[str]
    side: int
    # Those on the board that it is for, and one that waits to be set up.
    units: tuple[str, ...]
    waiting: str


class Outline(NamedTuple):
    words: str
    region: shapely.Geometry
    kind: str


class Overlay(NamedTuple):
    request: Request
    outlines: tuple[Outline, ...]
    field: Field | None = None
    spots: SpotMap | None = None


def worked_out(battle: Battle, request: Request) -> Iterator[Overlay]:
    """Ever finer versions of the overlay, of which the last is the finished one."""
    rules, units, shading = InForce(battle), request.units, request.shading
    overlay = Overlay(request, tuple(_outlines(rules, request)))
    if not (units and shading):
        yield overlay
    elif shading in ("Move", "Advance", "Charge"):
        yield overlay._replace(field=reach_field(rules, units, shading.lower()))
    elif shading in ("Sees", "Seen from"):
        yield overlay._replace(field=sight_field(rules, units, shading == "Seen from"))
    else:
        move, allowed = min(stat_by_model(rules, units[0], "M")), allowance(rules, units[0])
        inches = min(allowed.inches) if allowed.name == "advance" else move
        step = _DEPLOYMENT_STEP if is_deploying(battle) else max(0.75, inches / _SPOTS_ACROSS)
        found = spots(rules, units[0], inches - move, step)
        maps = danger_map(rules, found) if shading == "Danger" else damage_map(rules, found)
        yield from (overlay._replace(spots=each) for each in maps)


def _outlines(rules: InForce, request: Request) -> Iterator[Outline]:
    table = position_of(rules).terrain.table
    for kind, rings_of in (("Auras", aura_rings), ("Ranges", weapon_rings)):
        alike: dict[str, list[shapely.Geometry]] = {}
        for ring in (r for u in request.units if kind in request.rings for r in rings_of(rules, u)):
            name = "" if kind == "Ranges" and len(request.units) > 1 else _few(ring.names)
            words = f'{name} {ring.inches:g}"'.strip()
            alike.setdefault(words, []).append(grown(ring.bases, ring.inches))
        yield from (Outline(w, table & shapely.union_all(each), kind) for w, each in alike.items())
    if request.waiting:
        ground = arrival_ground(rules, request.side, arrival(rules, request.waiting))
        yield Outline("", ground, "Arrival")
    elif "Reserves" in request.rings:
        for side in (0, 1):
            for names, ground in reserves_ground(rules, side):
                yield Outline(f"{_few(names)} can arrive", ground, f"Reserves {side}")


def _few(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} more"


def paint(scene: BoardScene, overlay: Overlay, inks: tuple[str, str]) -> None:
    """`inks` are the two sides' colours."""
    layer, theme, ink = scene.overlay, colours(), inks[overlay.request.side]
    layer.wipe()
    if overlay.field:
        shade = QColor(theme.danger if overlay.request.shading == "Seen from" else theme.accent)
        pixels = np.empty((*overlay.field.values.shape, 4))
        pixels[..., :3] = shade.red(), shade.green(), shade.blue()
        values = overlay.field.values
        pixels[..., 3] = _softened(80 * values + 16 * np.minimum(values * 40, 1))
        _add_picture(scene, pixels, (0, 0), overlay.field.step, smooth=True)
    if overlay.spots:
        _paint_spots(scene, overlay.spots, overlay.request.shading)
    kind_inks = {"Arrival": theme.good, "Reserves 0": inks[0], "Reserves 1": inks[1]}
    for number, (words, region, kind) in enumerate(overlay.outlines):
        colour = kind_inks.get(kind, ink)
        line = pen(colour, 0.1, DASHED if kind == "Ranges" else SOLID)
        layer.draw(path_of(region), Depth.RINGS, line, faded(colour, 0.1 * (kind != "Ranges")))
        inland = shapely.intersection(shapely.boundary(region), _inland(scene))
        if words and shapely.length(inland):
            points = shapely.get_coordinates(shapely.segmentize(inland, 1))
            # Steps of the golden angle keep the labels of rings with one centre apart.
            x, y = points[int(len(points) * (0.5 + 0.382 * number)) % len(points)]
            scene.add_tag(layer, Tag([(words, colour)], colour), x, y, Depth.LABELS)


def _softened(values: Floats) -> Floats:
    """Each with a little of its neighbours, so that an edge does not show as steps."""
    wide = np.pad(values, 1, mode="edge")
    return (4 * values + wide[2:, 1:-1] + wide[:-2, 1:-1] + wide[1:-1, 2:] + wide[1:-1, :-2]) / 8


def _inland(scene: BoardScene) -> shapely.Geometry:
    return shapely.box(1, 1, scene.layout.width - 1, scene.layout.depth - 1)


def shaded(shades: Floats, shading: str) -> Floats:
    """Red, green, blue and opacity for each."""
    stops = _DANGER_INKS if shading == "Danger" else _DAMAGE_INKS
    places, inks = [place for place, _ in stops], [QColor(ink) for _, ink in stops]
    channels = zip(*((ink.red(), ink.green(), ink.blue(), 175) for ink in inks), strict=True)
    return np.stack([np.interp(shades, places, channel) for channel in channels], axis=-1)


def _paint_spots(scene: BoardScene, found: SpotMap, shading: str) -> None:
    points, step = found.spots.points, found.spots.step
    cells = np.rint((points - points.min(axis=0)) / step).astype(int)
    pixels = np.zeros((*(cells.max(axis=0)[::-1] + 1), 4))
    pixels[cells[:, 1], cells[:, 0]] = shaded(np.array(found.shades), shading)
    _add_picture(scene, pixels, tuple(points.min(axis=0) - step / 2), step, smooth=False)


def _add_picture(
    scene: BoardScene, pixels: Floats, corner: Point, step: float, smooth: bool
) -> None:
    data = pixels.astype(np.uint8).tobytes()
    image = QImage(data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888)
    item = QGraphicsPixmapItem(QPixmap.fromImage(image))
    item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
    item.setPos(*corner)
    item.setScale(step)
    if smooth:
        item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
    scene.overlay.add(item, Depth.OVERLAY)


def words_at(overlay: Overlay, battle: Battle, point: Point) -> str:
    """What the overlay says of the point."""
    shading = overlay.request.shading
    if overlay.field and shading in ("Advance", "Charge") and (chance := overlay.field.at(point)):
        return f"About {chance:.0%} to {'charge an enemy' if shading == 'Charge' else 'get'} here"
    if not overlay.spots or (spot := overlay.spots.spots.nearest(point)) is None:
        return ""
    outlook, danger = overlay.spots.outlooks[spot], shading == "Danger"
    if not outlook.blows:
        return "Nothing can hurt it here" if danger else "It can hurt nothing from here"
    lines = [
        f"{'Loses' if danger else 'Takes'} {outlook.wounds:.1f} wounds"
        + f", {outlook.points:.0f} points" * bool(outlook.points)
        + f" · {percent(outlook.destroyed)} {'to be destroyed' if danger else 'to destroy a unit'}"
    ]
    blows = [blow for blow in outlook.blows if blow.unit in battle.units]
    lines += [f"{b.mean:4.1f}  {battle.units[b.unit].name}: {b.how}" for b in blows[:_MOST_BLOWS]]
    if more := len(blows[_MOST_BLOWS:]):
        lines.append(f"and {more} more")
    return "\n".join(lines)
