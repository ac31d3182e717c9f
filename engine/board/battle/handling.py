"""Models in the player's hand: picking them up, moving them together and measuring to them."""

from collections.abc import Set
from functools import partial
from math import dist
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import Base, Bases, Flags, Floats, centres, norm, outlines, turned
from engine.board.battle.facts import position_of
from engine.board.battle.moving import Tape, allowance, as_it_began
from engine.board.battle.setting_up import is_deploying
from engine.board.battle.standing import board_of, places_of, unplaced
from engine.board.ground import Ground, middle
from engine.board.moves import Way
from engine.board.position import coherent
from engine.effects.in_force import InForce
from models.board.actions import Move
from models.board.layout import Point

# A unit's id, and the index of one of its models.
ModelId = tuple[str, int]


class Measurement(NamedTuple):
    way: Way
    # What it may go, and by what, such as "Move"; with no name there is no limit.
    allowed: float = 0
    name: str = ""


def models_on_board(rules: InForce) -> dict[ModelId, Base]:
    return {
        (unit_id, index): base
        for unit_id in board_of(rules.battle).places
        for index, base in zip(*rules.measures.standing(unit_id), strict=True)
    }


def model_at(models: dict[ModelId, Base], point: Point, slack: float = 0) -> ModelId | None:
    """The nearest within `slack` of the point; the smallest, if it is on several."""
    near = [
        (shapely.Point(point).distance(outlines((base,))[0]), base.radius, model)
        for model, base in models.items()
        if np.hypot(base.x - point[0], base.y - point[1]) <= base.radius + slack
    ]
    return min(near)[2] if near and min(near)[0] <= slack else None


def ruler(models: dict[ModelId, Base], start: Point, end: Point) -> Way:
    """From one point to the other. An end that is on a model is taken to the edge of its base."""
    ends = [
        shapely.Polygon(models[model].rim(256)) if model else shapely.Point(point)
        for point in (start, end)
        for model in [model_at(models, point)]
    ]
    line = shapely.shortest_line(ends[0], ends[1])
    return Way(shapely.length(line), tuple(map(tuple, shapely.get_coordinates(line).tolist())))


class Handful:
    """Some models of one unit or several, moved and turned as one. `first` is the unit measured."""

    def __init__(self, rules: InForce, held: Set[ModelId], first: str) -> None:
        self._rules, self._held, self._first = rules, held, first
        self._units = {u: rules.measures.standing(u) for u in sorted({u for u, _ in held})}
        self._bases = tuple(base for model, base in models_on_board(rules).items() if model in held)
        self._tape: Tape | None = None

    def moved(self, by: Point, degrees: float) -> dict[str, Bases]:
        """By a unit's id, all its bases. No centre leaves the table."""
        layout, pivot = board_of(self._rules.battle).layout, middle(self._bases)
        points = np.array([turned(base.centre, pivot, degrees) for base in self._bases])
        room = np.subtract((layout.width, layout.depth), points.max(axis=0))
        shift = np.clip(by, 0.001 - points.min(axis=0), room - 0.001)

        def put(base: Base) -> Base:
            there = base.at(*(shift + turned(base.centre, pivot, degrees)))
            return there._replace(facing=(base.facing + degrees) % 360)

        return {
            unit_id: tuple(
                put(b) if (unit_id, n) in self._held else b for n, b in zip(*found, strict=True)
            )
            for unit_id, found in self._units.items()
        }

    def measure(self, moved: dict[str, Bases]) -> Measurement:
        bases = moved[self._first]
        if not self._is_measured(self._first):
            starts = centres(self._units[self._first].bases)
            lengths = np.hypot(*(centres(bases) - starts).T)
            n = int(lengths.argmax())
            return Measurement(Way(float(lengths[n]), (tuple(starts[n].tolist()), bases[n].centre)))
        self._tape = self._tape or Tape(self._rules, self._first)
        return Measurement(*self._tape.longest(bases), self._tape.allowed.name)

    def landed(self, moved: dict[str, Bases]) -> dict[str, Bases]:
        """Of a formation, the few that would be in a wall or on a model step aside, if they can."""
        position, found = position_of(self._rules), dict(moved)
        for unit_id, bases in moved.items():
            squads = tuple(s._replace(bases=found.get(s.id, s.bases)) for s in position.squads)
            ground = Ground(position._replace(squads=squads), unit_id, position.squad(unit_id).side)
            held = [
                n for n, m in enumerate(self._units[unit_id].models) if (unit_id, m) in self._held
            ]
            if len(held) > 1:
                aside = ground.stepped_aside(bases, held, partial(self._no_further, unit_id, bases))
                found[unit_id] = aside if aside and coherent(aside) >= coherent(bases) else bases
        return found

    def _no_further(self, unit_id: str, bases: Bases, model: int, points: Floats) -> Flags:
        """Stepping aside must not be what makes a move too long."""
        if not self._is_measured(unit_id):
            return np.ones(len(points), dtype=bool)
        start = as_it_began(self._rules, unit_id).bases[model].centre
        most = max(allowance(self._rules, unit_id).inches[model], dist(start, bases[model].centre))
        return norm(points - start) <= most

    def _is_measured(self, unit_id: str) -> bool:
        battle = self._rules.battle
        return not is_deploying(battle) and board_of(battle).starts.get(unit_id) != ()

    def move(self, moved: dict[str, Bases]) -> Move:
        units = self._rules.battle.units
        return Move({u: places_of(units[u], self._units[u].models, moved[u]) for u in moved})


def regroup(rules: InForce, unit_id: str) -> Move:
    """Its living models packed round its middle. It moves nothing if there is no room."""
    unit, there = rules.battle.units[unit_id], rules.measures.bases(unit_id)
    models, bases = unplaced(rules.battle, unit_id, there[0].facing)
    found = Ground(position_of(rules), unit_id, unit.side).gather(bases, middle(there))
    return Move({unit_id: places_of(unit, models, found)} if found else {})
