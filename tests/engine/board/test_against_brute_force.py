"""The geometry against plain methods that share no code with it, on random positions."""

import heapq
import random
from math import dist, inf

import numpy as np
import pytest
import shapely
from shapely import affinity

from engine.board.bases import Base, gaps, wholly_within
from engine.board.moves import Walker
from engine.board.position import Position, Squad
from engine.board.sight import sight
from engine.board.terrain import terrain_of

SIZES = [(0.63, 0.63, False), (1.0, 1.0, False), (2.36, 1.81, False), (1.48, 0.83, False)]
SIZES += [(2.3, 1.55, True), (3.7, 1.3, True)]
HALF_A_LINE = 0.5 / 25.4


def shape(base, sides=256):
    unit = shapely.box(-1, -1, 1, 1) if base.hull else shapely.Point(0, 0).buffer(1, sides // 4)
    scaled = affinity.scale(unit, base.long, base.short, origin=(0, 0))
    return affinity.translate(affinity.rotate(scaled, base.facing, (0, 0)), base.x, base.y)


def rim(polygon, count):
    along = polygon.exterior.interpolate(np.arange(count) / count, normalized=True)
    corners = polygon.exterior.coords if len(polygon.exterior.coords) == 5 else []
    return np.array([*shapely.get_coordinates(along), *corners])


def somewhere(rng, walls=None, around=(30, 22), spread=(26, 18)):
    while True:
        long, short, hull = rng.choice(SIZES)
        x, y = (c + rng.uniform(-s, s) for c, s in zip(around, spread, strict=True))
        base = Base(x, y, long, short, rng.uniform(0, 360), hull)
        if walls is None or shape(base, 32).distance(walls) > 0.05:
            return base


def dense(layout):
    features = (f for area in layout.areas for f in area.features if f.category == "dense")
    return shapely.union_all([shapely.Polygon(f.polygon) for f in features])


def screens(terrain, one, other, margin):
    apart = [a for a in terrain.areas if not (a.intersects(one) or a.intersects(other))]
    found = shapely.union_all([dense(terrain.layout), *apart]).buffer(margin)
    shapely.prepare(found)
    return found


def free_rays(blocked, starts, ends):
    lines = np.stack(np.broadcast_arrays(starts[:, None], ends), axis=2)
    return ~shapely.intersects(blocked, shapely.linestrings(lines))


def pairs(library, seed, count):
    rng = random.Random(seed)
    terrain = terrain_of(rng.choice(library.layouts()))
    walls = dense(terrain.layout)
    while count:
        one = somewhere(rng, walls)
        other = somewhere(rng, walls, one.centre, (16, 16))
        if not shape(one).intersects(shape(other)):
            count -= 1
            yield terrain, one, other


def test_gaps_and_wholly_within():
    rng = random.Random(1)
    for _ in range(60):
        one, other = somewhere(rng, spread=(6, 6)), somewhere(rng, spread=(6, 6))
        a, b = shape(one, 1024), shape(other, 1024)
        assert gaps((one,), (other,))[0, 0] == pytest.approx(a.distance(b), abs=0.001)
        furthest = shapely.distance(shapely.points(rim(a, 200)), b).max()
        assert wholly_within((one,), (other,), furthest + 0.01)[0]
        assert furthest < 0.01 or not wholly_within((one,), (other,), furthest - 0.01)[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_line_is_found_if_a_ray_gets_through_and_every_line_found_is_free(library, seed):
    outcomes = set()
    for terrain, one, other in pairs(library, seed, 40):
        a, b = shape(one), shape(other)
        seen = sight(terrain, Squad("a", 0, (one,)), Squad("b", 1, (other,)))
        outcomes.add(bool(seen.visible[0, 0]))
        if seen.visible[0, 0]:
            start, end = shapely.points(seen.lines[0, 0])
            assert max(a.distance(start), b.distance(end)) < 0.002
            line = shapely.LineString(seen.lines[0, 0])
            assert not screens(terrain, a, b, HALF_A_LINE * 0.9).intersects(line)
        else:
            blocked = screens(terrain, a, b, HALF_A_LINE * 2)
            assert not free_rays(blocked, rim(a, 40), rim(b, 40)).any(), (one, other)
    assert outcomes == {True, False}


def test_cover_under_both_rulings(library):
    outcomes = set()
    for terrain, one, other in pairs(library, 7, 90):
        a, b = shape(one), shape(other)
        if any(area.intersects(b) for area in terrain.areas):
            continue
        eyes, points = rim(a, 48), rim(b, 64)
        points = points[free_rays(b.buffer(-0.001), np.array([one.centre]), points)[0]]
        # Between these two, a hair's breadth decides.
        rays = [free_rays(screens(terrain, a, b, by), eyes, points) for by in (-0.15, 0.15)]
        for strict in (False, True):
            whole = [free.all(axis=1).any() if strict else free.any(axis=0).all() for free in rays]
            if whole[0] == whole[1]:
                seen = sight(terrain, Squad("a", 0, (one,)), Squad("b", 1, (other,)), strict)
                assert seen.cover[0] != whole[0], (one, other)
                outcomes.add((strict, bool(seen.visible[0, 0]), bool(whole[0])))
    assert len(outcomes) == 6


def shortest(blocked, start, end):
    """Dijkstra's method over every corner."""
    inner = blocked.buffer(-0.001)
    shapely.prepare(inner)
    nodes = np.array([start, end, *shapely.get_coordinates(blocked)])
    nodes = nodes[[0, 1, *(n for n in range(2, len(nodes)) if dist(nodes[n], start) < 16)]]
    done, queue = set(), [(0, 0, 0)]
    while queue:
        _, node, length = heapq.heappop(queue)
        if node == 1:
            return length
        if node not in done:
            done.add(node)
            for other in np.flatnonzero(free_rays(inner, nodes[[node]], nodes)[0]):
                further = length + dist(nodes[node], nodes[other])
                heapq.heappush(queue, (further + dist(nodes[other], end), other, further))
    return inf


def test_a_vehicles_way_round_walls(library):
    bent = 0
    for terrain, one, other in pairs(library, 3, 60):
        blocked = dense(terrain.layout).buffer(one.short, 8)
        table = terrain.table.buffer(-one.short)
        if dist(one.centre, other.centre) > 12 or not (table - blocked).contains(
            shapely.Point(other.centre)
        ):
            continue
        squad = Squad("a", 0, (one,), frozenset({"VEHICLE"}))
        way = Walker(Position(terrain, (squad,)), squad, 16).way(0, other.centre)
        outside = terrain.table.buffer(5, join_style="mitre") - table
        expected = shortest(blocked | outside, one.centre, other.centre)
        assert way.inches == pytest.approx(expected if expected <= 16 else inf, abs=0.03)
        if way.inches < inf:
            assert shapely.LineString(way.route).length == pytest.approx(way.inches)
            bent += len(way.route) > 2
    assert bent >= 3
