"""The rules that a move breaks. None of them stops it."""

from collections.abc import Iterator
from math import ceil, inf
from typing import NamedTuple

import numpy as np
import shapely

from engine.board.bases import Bases, gaps, gaps_to, least_gap, outlines, wholly_inside
from engine.board.battle.facts import position_of, squad_of, stat_by_model
from engine.board.battle.setting_up import arrival, is_deploying
from engine.board.battle.standing import board_of, standing
from engine.board.moves import Walker, Way
from engine.board.position import Position, Squad, coherent
from engine.chances import LONGEST_CHARGE
from engine.effects.in_force import InForce
from engine.effects.stats import charge_roll, fixed_advance
from models.rules import states

# A mouse places a model no better than this.
SLACK = 0.02
_PILE_IN = 3
# A way that is longer than its unit may go by this much is not sought.
_SOUGHT_BEYOND = 18


class Allowance(NamedTuple):
    """How far each of a unit's models on the board may go in this phase, and by what."""

    inches: tuple[float, ...]
    name: str


def allowance(rules: InForce, unit_id: str) -> Allowance:
    moves, tags = stat_by_model(rules, unit_id, "M"), rules.tags(unit_id)
    battle = rules.battle
    if battle.phase == "charge":
        return Allowance((LONGEST_CHARGE,) * len(moves), "charge")
    if battle.phase == "fight":
        return Allowance((2 * _PILE_IN,) * len(moves), "pile-in and consolidation")
    if states.ADVANCED in tags:
        return Allowance(tuple(move + longest_advance(rules, unit_id) for move in moves), "advance")
    return Allowance(moves, "Move")


def longest_advance(rules: InForce, unit_id: str) -> int:
    return fixed_advance(rules, unit_id).now or 6 + charge_roll(rules, unit_id, "advance").modifier


class Tape:
    """Measures a unit's move from where it began the phase."""

    def __init__(self, rules: InForce, unit_id: str) -> None:
        battle, self.allowed = rules.battle, allowance(rules, unit_id)
        now = rules.measures.standing(unit_id)
        began = dict(
            zip(*standing(battle, unit_id, board_of(battle).starts.get(unit_id)), strict=True)
        )
        self.starts = tuple(began.get(n, base) for n, base in zip(*now, strict=True))
        # A unit that is being set up has no move to measure.
        self.measures = bool(began) and not is_deploying(battle)
        squad = squad_of(rules, unit_id)._replace(bases=self.starts)
        limit = max(self.allowed.inches) + _SOUGHT_BEYOND
        self._walker = Walker(position_of(rules), squad, limit, battle.phase in ("charge", "fight"))

    def longest(self, bases: Bases) -> tuple[Way, float]:
        """The way of the model that has least of its allowance left, and that allowance."""
        moved = [n for n, base in enumerate(bases) if base.centre != self.starts[n].centre]
        if not moved:
            return Way(0), min(self.allowed.inches)
        used = {n: self._walker.lengths(n, np.array([bases[n].centre]))[0] for n in moved}
        worst = max(moved, key=lambda n: used[n] - self.allowed.inches[n])
        return self._walker.way(worst, bases[worst].centre), self.allowed.inches[worst]


def objections(rules: InForce, unit_id: str) -> list[str]:
    """To where a unit on the board stands, and to how it came there in this phase."""
    position, squad = position_of(rules), squad_of(rules, unit_id)
    starts = board_of(rules.battle).starts
    found = list(_to_standing(position, squad))
    if is_deploying(rules.battle) or starts.get(unit_id) == ():
        found += _to_arrival(rules, position, squad)
    elif unit_id in starts:
        found += _to_move(rules, position, squad)
    return [f"{rules.battle.units[unit_id].name} {words}" for words in found]


def _to_standing(position: Position, squad: Squad) -> Iterator[str]:
    if not coherent(squad.bases):
        yield "is out of coherency"
    inner = tuple(b._replace(long=b.long - SLACK, short=b.short - SLACK) for b in squad.bases)
    if not wholly_inside(inner, position.terrain.table).all():
        yield "is partly off the table"
    walls = position.terrain.walls
    on_top = shapely.covers(walls, outlines(inner)[:, None])
    if ((gaps_to(inner, walls) <= 0) & ~on_top).any():
        yield "has a model in a wall"
    others = (other.bases for other in position.squads if other.id != squad.id)
    if np.triu(gaps(inner, inner) <= 0, 1).any() or any(not least_gap(inner, b) for b in others):
        yield "has a model on top of another"


def _to_arrival(rules: InForce, position: Position, squad: Squad) -> Iterator[str]:
    region, gap, words = arrival(rules, squad.id)
    scouts = is_deploying(rules.battle) and states.SCOUTS in rules.tags(squad.id)
    if not (scouts or wholly_inside(squad.bases, shapely.buffer(region, SLACK)).all()):
        yield f"is not wholly within {words}"
    apart = (least_gap(squad.bases, enemy.bases) for enemy in position.enemies(squad.side))
    if (nearest := min(apart, default=inf)) <= gap:
        yield f'is {nearest:.1f}" from the enemy, and must be set up over {gap:g}" away'


def _to_move(rules: InForce, position: Position, squad: Squad) -> Iterator[str]:
    tape, battle = Tape(rules, squad.id), rules.battle
    way, allowed = tape.longest(squad.bases)
    if way.inches == inf:
        yield f'has no way there within its {tape.allowed.name} of {allowed:g}"'
    elif (over := way.inches - allowed - SLACK) > 0:
        words = f'moved {way.inches:.1f}", over its {tape.allowed.name} of {allowed:g}"'
        advances = tape.allowed.name == "Move" and over <= longest_advance(rules, squad.id)
        yield words + f': it must advance {ceil(over)}"' * advances
    engaged = any(position.engaged(squad, enemy) for enemy in position.enemies(squad.side))
    if engaged and battle.phase == "movement":
        yield "ends its move in engagement range"
