"""A layout made ready for measuring."""

from functools import cached_property, lru_cache

import numpy as np
import shapely

from engine.board.bases import MM, ROUNDING, Bases, Flags, Floats, Geometries, any_in_row, gaps_to
from engine.board.blockers import Blockers
from models.board.layout import Area, Layout, Outline, Site

MARKER_RADIUS = 20 * MM
MARKER_RANGE = 3
# A line of sight is 1 mm wide, which is the same as a thin line past blockers grown by half that.
_HALF_A_LINE = 0.5 * MM
# Anything can drive over a feature that is no higher.
_LOW = 2
# Joined footprints are traced with slivers between them.
_SEAM = 0.1


def _polygon(outline: Outline) -> shapely.Geometry:
    return shapely.Polygon(outline).buffer(0)


def _array(shapes: list[shapely.Geometry]) -> Geometries:
    return np.array(shapes, dtype=object)


class Terrain:
    """`areas` has joined footprints as one. `screens` are all that can stand in a line of sight."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.table = shapely.box(0, 0, layout.width, layout.depth)
        self.zones = [_polygon(zone) for zone in layout.zones]
        groups: dict[tuple[str, str], list[Area]] = {}
        for area in layout.areas:
            groups.setdefault((area.joined, "" if area.joined else area.id), []).append(area)
        self._place_of = {a.id: n for n, group in enumerate(groups.values()) for a in group}
        self.areas = _array([_joined(group) for group in groups.values()])
        features = [
            (self._place_of[area.id], feature)
            for area in layout.areas
            for feature in area.features
            if feature.category != "exposed"
        ]
        self.obscuring = np.isin(np.arange(len(groups)), [place for place, _ in features])
        solids = [_polygon(feature.polygon) for _, feature in features]
        dense = np.array([feature.category == "dense" for _, feature in features], dtype=bool)
        high = np.array([f.height is None or f.height > _LOW for _, f in features], dtype=bool)
        self.walls = _array(solids)[dense]
        self.high_walls = _array(solids)[dense & high]

        obscuring = np.flatnonzero(self.obscuring)
        self._screens = np.array([*self.areas[obscuring], *solids], dtype=object)
        self.screens = shapely.buffer(
            self._screens, _HALF_A_LINE, join_style="mitre", mitre_limit=2
        )
        # For each screen: the area that it is or stands on, and its kind.
        self.area_of = np.array([*obscuring, *(place for place, _ in features)], dtype=np.intp)
        self.is_area = np.arange(len(self.screens)) < len(obscuring)
        self.is_dense = np.concatenate((np.zeros(len(obscuring), dtype=bool), dense))
        self.is_light = ~self.is_area & ~self.is_dense

    @cached_property
    def blockers(self) -> Blockers:
        """All the screens, in their order."""
        return Blockers(self.screens)

    @cached_property
    def opaque(self) -> Blockers:
        """The screens that are not light, in their order."""
        return self.blockers.only(~self.is_light)

    @cached_property
    def no_mans_land(self) -> shapely.Geometry:
        return self.table.difference(shapely.union_all(self.zones))

    def within(self, bases: Bases) -> Flags:
        """For each base, whether any part of it is in each area."""
        return _within(self, bases)

    def on_top(self, points: Floats) -> Flags:
        """For each point, whether it is on each screen that is a feature."""
        found: Flags = shapely.contains_xy(self._screens, points[:, :1], points[:, 1:])
        return found & ~self.is_area

    def in_range_of(self, site: Site, bases: Bases) -> Flags:
        if site.marker:
            marker = np.array([shapely.Point(site.marker)])
            return gaps_to(bases, marker)[:, 0] <= MARKER_RADIUS + MARKER_RANGE + ROUNDING
        return any_in_row(self.within(bases)[:, [self._place_of[area] for area in site.areas]])

    def areas_of(self, site: Site) -> Geometries:
        return self.areas[sorted({self._place_of[area] for area in site.areas})]


@lru_cache(maxsize=128)
def _within(terrain: Terrain, bases: Bases) -> Flags:
    return gaps_to(bases, terrain.areas) <= ROUNDING


def _joined(group: list[Area]) -> shapely.Geometry:
    whole = shapely.union_all([_polygon(area.polygon) for area in group])
    if len(group) == 1:
        return whole
    closed = whole.buffer(_SEAM, join_style="mitre").buffer(-_SEAM, join_style="mitre")
    parts = shapely.get_parts(closed.simplify(0.01))
    return shapely.union_all([shapely.Polygon(part.exterior) for part in parts])


@lru_cache(maxsize=4)
def terrain_of(layout: Layout) -> Terrain:
    return Terrain(layout)
