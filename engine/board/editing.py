"""Changing a layout: adding, moving and removing its terrain and its objectives."""

from itertools import count

import shapely
from msgspec.structs import replace

from engine.board.bases import turned
from engine.board.terrain import MARKER_RADIUS
from models.board.layout import Area, Category, Feature, Layout, Outline, Point, Site

_CHANGED = " (changed)"


def _box(width: float, depth: float, x: float = 0, y: float = 0) -> Outline:
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return tuple((x + across * width / 2, y + down * depth / 2) for across, down in corners)


def _piece(width: float, depth: float, category: Category, *solids: Outline) -> Area:
    features = tuple(Feature(category=category, polygon=solid) for solid in solids)
    return Area(id="", polygon=_box(width, depth), features=features)


def _ruin(width: float, depth: float, category: Category) -> Area:
    """An L-shaped wall, half an inch in from two of its edges."""
    left, top, right, bottom = 0.5 - width / 2, 0.5 - depth / 2, width / 5, depth / 3
    inner = (right, top + 0.5), (left + 0.5, top + 0.5), (left + 0.5, bottom)
    return _piece(width, depth, category, ((left, top), (right, top), *inner, (left, bottom)))


PIECES = {
    'Large ruin, 11.5" by 7"': _ruin(11.5, 7, "dense"),
    'Small ruin, 6" by 4"': _ruin(6, 4, "dense"),
    'Low ruin, 6" by 4"': _ruin(6, 4, "light"),
    'Solid block, 6" by 4"': _piece(6, 4, "dense", _box(5, 3)),
    'Long wall, 10" by 2.5"': _piece(10, 2.5, "dense", _box(9, 0.5)),
    'Long barricade, 10" by 2.5"': _piece(10, 2.5, "light", _box(9, 0.5)),
    'Short barricade, 6" by 2"': _piece(6, 2, "light", _box(5, 0.5)),
    'Wood, 8" by 6"': _piece(
        8, 6, "light", *(_box(1, 1, x, y) for x, y in ((-2, -1), (2, -1), (0, 2)))
    ),
    'Crater, 5" by 5"': _piece(5, 5, "exposed", _box(3.5, 3.5)),
}


def _changed(layout: Layout, **fields: object) -> Layout:
    """An official layout that has been changed says so."""
    name = layout.name.removesuffix(_CHANGED) + _CHANGED * bool(layout.credit)
    return replace(layout, name=name, **fields)


def _unused(stem: str, layout: Layout) -> str:
    taken = {*(area.id for area in layout.areas), *(site.name for site in layout.objectives)}
    return next(name for n in count(1) if (name := f"{stem} {n}") not in taken)


def piece_at(layout: Layout, point: Point) -> str:
    """The name of the marker there, or else the id of the area; "" on open ground."""
    here = shapely.Point(point)
    markers = (s for s in layout.objectives if s.marker)
    names = [
        s.name for s in markers if here.distance(shapely.Point(s.marker or ())) <= MARKER_RADIUS
    ]
    names += [a.id for a in reversed(layout.areas) if shapely.Polygon(a.polygon).covers(here)]
    return next(iter(names), "")


def areas_of(layout: Layout, piece: str) -> list[Area]:
    """The area of that id, with those that are joined to it."""
    joined = {area.joined for area in layout.areas if area.id == piece and area.joined}
    return [area for area in layout.areas if area.id == piece or area.joined in joined]


def _moved_area(area: Area, pivot: Point, by: Point, degrees: float) -> Area:
    def moved(outline: Outline) -> Outline:
        points = (turned(point, pivot, degrees) for point in outline)
        return tuple((round(x + by[0], 3), round(y + by[1], 3)) for x, y in points)

    features = tuple(replace(each, polygon=moved(each.polygon)) for each in area.features)
    return replace(area, polygon=moved(area.polygon), features=features)


def with_piece(layout: Layout, kind: str) -> tuple[Layout, str]:
    """One of `PIECES` in the middle of the table, or with no kind a marker; and its name."""
    middle = layout.width / 2, layout.depth / 2
    if not kind:
        site = Site(name=_unused("Objective", layout), marker=middle)
        return _changed(layout, objectives=(*layout.objectives, site)), site.name
    area = replace(_moved_area(PIECES[kind], (0, 0), middle, 0), id=_unused("Terrain", layout))
    return _changed(layout, areas=(*layout.areas, area)), area.id


def moved(layout: Layout, piece: str, by: Point, degrees: float = 0) -> Layout:
    """It turns about its middle, which stays on the table."""
    group = areas_of(layout, piece)
    sites = [site for site in layout.objectives if site.marker and site.name == piece]
    points = [*(p for area in group for p in area.polygon), *(s.marker for s in sites if s.marker)]
    if not points:
        return layout
    middle = shapely.MultiPoint(points).convex_hull.centroid
    x, y = min(max(middle.x + by[0], 0), layout.width), min(max(middle.y + by[1], 0), layout.depth)
    pivot, by = (middle.x, middle.y), (x - middle.x, y - middle.y)
    areas = (_moved_area(a, pivot, by, degrees) if a in group else a for a in layout.areas)
    marker = round(x, 3), round(y, 3)
    objectives = (replace(s, marker=marker) if s in sites else s for s in layout.objectives)
    return _changed(layout, areas=tuple(areas), objectives=tuple(objectives))


def objective_of(layout: Layout, piece: str) -> Site | None:
    fitting = (s for s in layout.objectives if piece in s.areas or (s.marker and s.name == piece))
    return next(fitting, None)


def without(layout: Layout, piece: str) -> Layout:
    group = areas_of(layout, piece)
    gone = {piece, *(area.id for area in group)}
    sites = (s for s in layout.objectives if gone.isdisjoint(s.areas or (s.name,)))
    areas = tuple(area for area in layout.areas if area not in group)
    return _changed(layout, areas=areas, objectives=tuple(sites))


def with_objective_toggled(layout: Layout, piece: str) -> Layout:
    if site := objective_of(layout, piece):
        return _changed(layout, objectives=tuple(s for s in layout.objectives if s != site))
    site = Site(
        name=_unused("Objective", layout), areas=tuple(a.id for a in areas_of(layout, piece))
    )
    return _changed(layout, objectives=(*layout.objectives, site))


def with_zones(layout: Layout, model: Layout) -> Layout:
    """With the other's deployment, stretched to this table."""
    across, down = layout.width / model.width, layout.depth / model.depth
    zones = tuple(tuple((x * across, y * down) for x, y in zone) for zone in model.zones)
    return _changed(layout, deployment=model.deployment, zones=zones)
