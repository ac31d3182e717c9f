"""wh40kdc's terrain layouts, each with its deployment zones and objectives."""

from collections.abc import Iterable, Mapping, Sequence
from math import cos, radians, sin
from typing import Any, NamedTuple

from msgspec.structs import replace
from shapely import LineString, Point, Polygon, get_coordinates

from db.library.kdc import bundle as kdc
from models.board.layout import Area, Feature, Layout, Outline, Role, Site

_CREDIT = "Layout by Battlemaster, from 40kdc-data"

_Row = Mapping[str, Any]
# Outlines are traced with hundreds of points. This keeps a tenth of them, and all that matters.
_OUTLINE_ERROR = 0.05
_ROLES: dict[str, Role] = {"home": "home", "center": "central", "expansion": "expansion"}
_PLAYERS = ("defender", "attacker")
# This footprint's generator is given a whole length off it. Its twins show where it belongs.
_MISPLACED = {"bm-composite-smallrect-generator-updown-flip-3db57df624": {"x": -0.07, "y": 0.03}}


class _Piece(NamedTuple):
    """A footprint and what stands on it, about the footprint's centre."""

    polygon: Outline
    features: tuple[Feature, ...]


def read_layouts(bundle: kdc.Bundle) -> list[Layout]:
    """Those of the missions, in the order of their names."""
    data = bundle.data
    templates = {row["id"]: row for row in data.terrain_templates}
    pieces = {key: _piece(row, templates) for key, row in templates.items() if "features" in row}
    patterns = {row["id"]: row for row in data.deployment_patterns}
    matchups = {row["id"]: row for row in data.mission_matchups}
    layouts = []
    for row in data.terrain_layouts:
        if matchup := matchups.get(row.get("mission_matchup_id")):
            both = (matchup["disposition"], matchup["opponent_disposition"])
            dispositions = tuple(sorted(bundle.dispositions[each] for each in both))
            pattern = patterns[row["deployment_pattern_id"]]
            zones = _zones(pattern)
            layout = Layout(
                name=f"{' / '.join(dispositions)} {'ABC'[row['variant'] - 1]}",
                dispositions=dispositions,
                deployment=pattern["name"],
                zones=zones,
                areas=tuple(_area(each, pieces[each["template"]]) for each in row["pieces"]),
                objectives=_objectives(row["pieces"], zones),
                credit=_CREDIT,
            )
            layouts.append(layout)
    return sorted(layouts, key=lambda layout: layout.name)


def _points(shape: _Row) -> Outline:
    if shape.get("type") == "rectangle":
        width, height = shape["width"], shape["height"]
        return (0, 0), (width, 0), (width, height), (0, height)
    return tuple((point["x"], point["y"]) for point in shape["points"])


def _placed(points: Outline, place: _Row) -> Outline:
    """Mirrored, turned clockwise and then moved."""
    angle, to = radians(place.get("rotation_degrees", 0)), place["position"]
    across = -1 if place.get("mirror") == "horizontal" else 1
    down = -1 if place.get("mirror") == "vertical" else 1
    return tuple(
        (
            round(to["x"] + cos(angle) * x * across - sin(angle) * y * down, 3),
            round(to["y"] + sin(angle) * x * across + cos(angle) * y * down, 3),
        )
        for x, y in points
    )


def _about_centre(shape: Polygon, footprint: Polygon) -> Outline:
    centre = footprint.centroid
    corners = get_coordinates(shape.simplify(_OUTLINE_ERROR))[:-1].tolist()
    return tuple((x - centre.x, y - centre.y) for x, y in corners)


def _piece(template: _Row, templates: Mapping[str, _Row]) -> _Piece:
    features = []
    for place in template["features"]:
        part = templates[place["template"]]
        place = place | {"position": _MISPLACED.get(template["id"], place["position"])}
        footprint = Polygon(_points(part["footprint"]))
        for solid in [_wall(wall, footprint) for wall in part.get("walls", ())] or [footprint]:
            polygon = _placed(_about_centre(solid, footprint), place)
            features.append(Feature(category=part["terrain_category"], polygon=polygon))
    footprint = Polygon(_points(template["footprint"]))
    return _Piece(_about_centre(footprint, footprint), tuple(features))


def _wall(wall: _Row, footprint: Polygon) -> Polygon:
    """A wall's line is its outer face. One that closes on itself is a solid block."""
    line = LineString(_points(wall))
    if line.is_closed:
        return Polygon(line.coords)
    thick = line.buffer(wall["thickness"], cap_style="flat", join_style="mitre")
    inside = thick.intersection(footprint)
    assert isinstance(inside, Polygon)
    return inside


def _area(place: _Row, piece: _Piece) -> Area:
    return Area(
        id=place["id"],
        polygon=_placed(piece.polygon, place),
        features=tuple(replace(f, polygon=_placed(f.polygon, place)) for f in piece.features),
        joined=place.get("link_group", ""),
    )


def _zones(pattern: _Row) -> tuple[Outline, ...]:
    zones = {zone["player"]: zone for zone in pattern["zones"]}
    return tuple(_placed(_points(zones[player]["shape"]), zones[player]) for player in _PLAYERS)


def _objectives(places: Iterable[_Row], zones: Sequence[Outline]) -> tuple[Site, ...]:
    """From the areas' roles, since the deployments' own points are those of older missions.

    Those of one role are numbered from the Defender's home.
    """
    groups: dict[str, list[_Row]] = {}
    for place in places:
        if "objective_role" in place:
            groups.setdefault(place.get("link_group", place["id"]), []).append(place)

    def centre(group: list[_Row]) -> Point:
        return Point(group[0]["position"]["x"], group[0]["position"]["y"])

    homes = (group for group in groups.values() if group[0]["objective_role"] == "home")
    defended = min(map(centre, homes), key=Polygon(zones[0]).distance)
    sites = []
    for spelt, role in _ROLES.items():
        alike = [group for group in groups.values() if group[0]["objective_role"] == spelt]
        alike.sort(key=lambda group: defended.distance(centre(group)))
        for number, group in enumerate(alike):
            name = role.title() + f" {number + 1}" * (len(alike) > 1)
            site = Site(name=name, role=role, areas=tuple(place["id"] for place in group))
            if role == "home":
                site = replace(site, name=f"{_PLAYERS[number].title()}’s home", zone=number)
            sites.append(site)
    return tuple(sites)
