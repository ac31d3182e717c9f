"""Bases and hulls, and the distances between them."""

from copy import copy
from functools import lru_cache
from math import cos, hypot, radians, sin
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.distribution import frozen
from models.board.layout import Point

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]
Geometries = NDArray[Any]

MM = 1 / 25.4
# "Within" allows this much for rounding.
ROUNDING = 1e-6
# With so many sides, the largest oval is out by 0.0003".
_MEASURED_SIDES = 256
_OUTLINE_SIDES = 48
_SQUARE = np.array([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)])


class Base(NamedTuple):
    """An ellipse, or a rectangle for a hull. `long` and `short` are half its length and width."""

    x: float
    y: float
    long: float
    short: float
    # Of its long axis, in degrees from +x toward +y.
    facing: float = 0
    hull: bool = False

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def is_round(self) -> bool:
        return self.long == self.short and not self.hull

    @property
    def radius(self) -> float:
        """Of the circle that holds it, however it is turned."""
        return hypot(self.long, self.short) if self.hull else self.long

    @property
    def axes(self) -> Floats:
        """The matrix that makes it from a unit circle, or a hull from a square."""
        c, s = cos(radians(self.facing)), sin(radians(self.facing))
        return np.array([[c * self.long, -s * self.short], [s * self.long, c * self.short]])

    def at(self, x: float, y: float) -> "Base":
        return self._replace(x=float(x), y=float(y))

    def rim(self, sides: int = _OUTLINE_SIDES) -> Floats:
        """Points round its edge; a hull's four corners."""
        points: Floats = (_SQUARE if self.hull else circle(sides)) @ self.axes.T + self.centre
        return points


Bases = tuple[Base, ...]


@lru_cache(maxsize=16)
def circle(points: int) -> Floats:
    angles = np.arange(points) * 2 * np.pi / points
    return np.column_stack((np.cos(angles), np.sin(angles)))


def norm(vectors: Floats) -> Floats:
    # This is several times as quick as `hypot`.
    squares = vectors * vectors
    return np.sqrt(squares[..., 0] + squares[..., 1])


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def turned(point: Point, pivot: Point, degrees: float) -> Point:
    """From +x toward +y, which is clockwise on the screen."""
    c, s, x, y = (
        cos(radians(degrees)),
        sin(radians(degrees)),
        point[0] - pivot[0],
        point[1] - pivot[1],
    )
    return pivot[0] + c * x - s * y, pivot[1] + s * x + c * y


def any_in_row(table: Flags) -> Flags:
    return np.asarray(table.any(axis=-1))


def centres(bases: Bases) -> Floats:
    return np.array([base.centre for base in bases], dtype=float).reshape(-1, 2)


@lru_cache(maxsize=128)
def cores(bases: Bases) -> tuple[Geometries, Floats]:
    """Each base as a shape and a margin round it. A round one is its centre, which is exact."""
    shapes = [
        shapely.Point(base.centre) if base.is_round else shapely.Polygon(base.rim(_MEASURED_SIDES))
        for base in bases
    ]
    return np.array(shapes, dtype=object), np.array([base.long * base.is_round for base in bases])


@lru_cache(maxsize=128)
def outlines(bases: Bases) -> Geometries:
    """Good to 0.01", for regions and for drawing."""
    return np.array([shapely.Polygon(base.rim()) for base in bases], dtype=object)


@lru_cache(maxsize=16)
def gaps(ours: Bases, theirs: Bases) -> Floats:
    """From edge to edge, with a row for each of ours. Bases that overlap are 0 apart."""
    (one, margins), (other, more) = cores(ours), cores(theirs)
    apart: Floats = shapely.distance(one[:, None], other) - margins[:, None] - more
    return frozen(np.maximum(apart, 0))


@lru_cache(maxsize=2048)
def least_gap(ours: Bases, theirs: Bases) -> float:
    return float(gaps(ours, theirs).min())


def gaps_to(bases: Bases, shapes: Geometries) -> Floats:
    """From each base to each shape. It is negative where a round base overlaps one."""
    one, margins = cores(bases)
    apart: Floats = shapely.distance(one[:, None], shapes) - margins[:, None]
    return apart


def in_range(ours: Bases, theirs: Bases, inches: float) -> Flags:
    """For each of ours, whether any of theirs is within the distance."""
    near: Flags = gaps(ours, theirs).min(axis=1) <= inches + ROUNDING
    return near


def wholly_within(ours: Bases, theirs: Bases, inches: float) -> Flags:
    """For each of ours, whether every part of it is that near to one or another of theirs."""
    shapes, margins = cores(theirs)
    answers = in_range(ours, theirs, inches)
    for index in np.flatnonzero(answers):
        edge = shapely.LinearRing(ours[index].rim(_MEASURED_SIDES)).segmentize(0.1)
        points = np.asarray(shapely.points(shapely.get_coordinates(edge)))
        apart = shapely.distance(points[:, None], shapes) - margins
        answers[index] = apart.min(axis=1).max() <= inches + ROUNDING
    return answers


def wholly_inside(bases: Bases, region: shapely.Geometry) -> Flags:
    shapes, margins = cores(bases)
    clear = shapely.distance(shapes, shapely.boundary(region)) >= margins - ROUNDING
    inside: Flags = shapely.covers(shapely.buffer(region, ROUNDING), shapes) & clear
    return inside


def points_in(region: shapely.Geometry, points: Floats) -> Flags:
    """It asks a copy, since asking indexes a shape, and two threads must not share an index."""
    return np.asarray(shapely.contains_xy(copy(region), points[:, 0], points[:, 1]))


def grown(bases: Bases, inches: float) -> shapely.Geometry:
    """All that is within the distance of any of them."""
    shapes = [shapely.Point(b.centre) if b.is_round else shapely.Polygon(b.rim()) for b in bases]
    margins = [inches + base.long * base.is_round for base in bases]
    return shapely.union_all(shapely.buffer(shapes, margins, quad_segs=16))
