"""Where units can move, what they see and where they are seen from, over the whole table."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import Flags, Floats, grown, norm
from engine.board.battle.facts import position_of, squad_of, stat_by_model
from engine.board.battle.moving import as_it_began
from engine.board.battle.setting_up import Arrival, arrival
from engine.board.maps.views import Marks, View, eyes_of, marks
from engine.board.moves import Reacher
from engine.board.sight import hidden
from engine.board.terrain import Terrain
from engine.chances import LONGEST_CHARGE, leadership_chance
from engine.effects.in_force import InForce
from engine.effects.stats import charge_roll, fixed_advance, longest_advance
from engine.game_flow import DETECTION_RANGE
from models.board.layout import Layout, Point

# Cells along the longer side of the table: on the usual one, 0.25" for sight and 0.5" for moves.
_SIGHT_CELLS, _MOVE_CELLS = 240, 120
# So many points are looked from in all, but at least two and at most twelve on each base.
_EYES = 48


class Field(NamedTuple):
    """A value from 0 to 1 for each square cell, row by row from the top left."""

    values: Floats
    step: float

    def at(self, point: Point) -> float:
        row, column = int(point[1] // self.step), int(point[0] // self.step)
        rows, columns = self.values.shape
        return float(self.values[row, column]) if 0 <= row < rows and 0 <= column < columns else 0


def _cells(layout: Layout, count: int) -> tuple[Floats, tuple[int, int], float]:
    step = max(layout.width, layout.depth) / count
    across, down = (np.arange(step / 2, side, step) for side in (layout.width, layout.depth))
    points = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    return points, (len(down), len(across)), step


def _chances(rules: InForce, unit_id: str, kind: str) -> list[float]:
    """Entry n is the chance of going n inches further than its Move."""
    if kind == "charge":
        return [charge_roll(rules, unit_id).chance(n) for n in range(LONGEST_CHARGE + 1)]
    most, roll = longest_advance(rules, unit_id), charge_roll(rules, unit_id, "advance")
    if kind == "move" or fixed_advance(rules, unit_id).now:
        return [1] * (1 if kind == "move" else most + 1)
    return [
        leadership_chance(n, dice=1, modifier=roll.modifier, reroll=roll.reroll, die=roll.die)
        for n in range(max(most, 0) + 1)
    ]


def reach_field(rules: InForce, unit_ids: Iterable[str], kind: str) -> Field:
    """The best chance that one of them gets the edge of a base there, by "move" or "advance".

    For "charge", it is that of charging an enemy there: after a move, unless that is past.
    """
    position, battle = position_of(rules), rules.battle
    points, shape, step = _cells(position.terrain.layout, _MOVE_CELLS)
    best = np.zeros(len(points))
    for unit_id in unit_ids:
        squad, move = as_it_began(rules, unit_id), min(stat_by_model(rules, unit_id, "M"))
        if (
            kind == "charge"
            and battle.active == squad.side
            and battle.phase in ("shooting", "charge")
        ):
            move = 0
        elif not move:
            continue
        chances = _chances(rules, unit_id, kind)
        most = move + len(chances) + max(base.long for base in squad.bases)
        reacher = Reacher(position, squad, most)
        over = reacher.lengths(points) - reacher.radius - move
        # Each step in the chance is spread over one cell, so that it can be drawn smoothly.
        edges = np.repeat(np.arange(len(chances)), 2) + np.tile((-step / 2, step / 2), len(chances))
        levels = np.repeat([*chances, 0], 2)[1:-1]
        best = np.maximum(best, np.interp(np.minimum(over, most), edges, levels))
    return Field(best.reshape(shape), step)


@lru_cache(maxsize=1)
def _ground(terrain: Terrain) -> tuple[Marks, tuple[int, int], float]:
    points, shape, step = _cells(terrain.layout, _SIGHT_CELLS)
    return marks(terrain, points), shape, step


def sight_field(rules: InForce, unit_ids: Sequence[str], seen_from: bool = False) -> Field:
    """1 where one of them sees a model, and 0.5 where it does unless that model is hidden.

    With `seen_from`, 1 where an enemy sees one of them, Hidden and Lone Operative included.
    """
    terrain = position_of(rules).terrain
    ground, shape, step = _ground(terrain)
    squads = [squad_of(rules, unit_id) for unit_id in unit_ids]
    each = min(12, max(2, _EYES // max(1, sum(len(squad.bases) for squad in squads))))
    seen, near = np.zeros((2, len(ground.points)), dtype=bool)
    for squad in squads:
        for base, hides in zip(squad.bases, hidden(terrain, squad), strict=True):
            eyes, gaps = (
                eyes_of(terrain, (base,), each),
                norm(ground.points - base.centre) - base.short,
            )
            limit = min(squad.seen_within, squad.detection_range if hides else np.inf)
            detects = gaps <= DETECTION_RANGE
            todo: Flags = ~seen & (gaps <= limit) if seen_from else ~seen | (detects & ~near)
            for eye, inside in zip(eyes.points, eyes.inside, strict=True):
                found = View(terrain, eye, inside).sees_points(ground, np.flatnonzero(todo))
                seen[found], todo[found] = True, False
                near[found] |= detects[found]
    doubtful = ground.sheltered & ~near & (not seen_from and rules.battle.edition >= 11)
    return Field((seen * np.where(doubtful, 0.5, 1)).reshape(shape), step)


def arrival_ground(rules: InForce, side: int, where: Arrival) -> shapely.Geometry:
    """Where the bases of such an arrival may be."""
    enemies = tuple(b for squad in position_of(rules).enemies(side) for b in squad.bases)
    return shapely.difference(where.region, grown(enemies, where.enemy_gap))


def reserves_ground(rules: InForce, side: int) -> list[tuple[list[str], shapely.Geometry]]:
    """Each different region in which the side's units in reserves can arrive, and who can."""
    groups: dict[Arrival, list[str]] = {}
    for unit in rules.battle.army(side):
        if unit.location == "reserves" and unit.living:
            groups.setdefault(arrival(rules, unit.id, later=True), []).append(unit.name)
    return [(names, arrival_ground(rules, side, where)) for where, names in groups.items()]
