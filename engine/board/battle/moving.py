"""How far a unit may move in this phase, how far it has, and where it can go."""

from functools import lru_cache
from typing import NamedTuple

from engine.board.bases import Bases
from engine.board.battle.facts import position_of, squad_of, stat_by_model
from engine.board.battle.setting_up import arrival, is_deploying
from engine.board.battle.standing import board_of, places_of, standing
from engine.board.ground import Ground
from engine.board.moves import Walker, Way
from engine.board.position import Squad
from engine.board.spots import Spots
from engine.chances import LONGEST_CHARGE
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from engine.effects.stats import longest_advance
from models.board.actions import Move
from models.rules import states

_PILE_IN = 3
# A way that is longer than its unit may go by this much is not sought.
_SOUGHT_BEYOND = 18


class Allowance(NamedTuple):
    """How far each of a unit's models on the board may go in this phase, and by what."""

    inches: tuple[float, ...]
    name: str


def allowance(rules: InForce, unit_id: str) -> Allowance:
    moves, battle = stat_by_model(rules, unit_id, "M"), rules.battle
    if battle.phase == "charge" and battle.active == battle.units[unit_id].side:
        return Allowance((LONGEST_CHARGE,) * len(moves), "charge")
    if battle.phase == "fight":
        return Allowance((2 * _PILE_IN,) * len(moves), "pile-in and consolidation")
    if states.ADVANCED in rules.tags(unit_id):
        return Allowance(tuple(move + longest_advance(rules, unit_id) for move in moves), "advance")
    return Allowance(moves, "Move")


def as_it_began(rules: InForce, unit_id: str) -> Squad:
    """The unit where it stood before it moved in this phase."""
    starts = board_of(rules.battle).starts.get(unit_id)
    began = dict(zip(*standing(rules.battle, unit_id, starts), strict=True))
    now = zip(*rules.measures.standing(unit_id), strict=True)
    return squad_of(rules, unit_id)._replace(bases=tuple(began.get(n, base) for n, base in now))


# A drag and the step that it ends in measure round the same things.
_walker = lru_cache(maxsize=2)(Walker)


class Tape:
    """Measures a unit's move from where it began the phase."""

    def __init__(self, rules: InForce, unit_id: str) -> None:
        battle, began = rules.battle, as_it_began(rules, unit_id)
        self.starts, self.allowed = began.bases, allowance(rules, unit_id)
        limit = max(self.allowed.inches) + _SOUGHT_BEYOND
        position = position_of(rules)
        enemies = position._replace(squads=tuple(position.enemies(began.side)))
        self._walker = _walker(enemies, began, limit, battle.phase in ("charge", "fight"))

    def longest(self, bases: Bases) -> tuple[Way, float]:
        """The way of the model that has least of its allowance left, and that allowance."""
        moved = [n for n, base in enumerate(bases) if base.centre != self.starts[n].centre]
        if not moved:
            return Way(0), min(self.allowed.inches)
        used = self._walker.lengths_to({n: bases[n].centre for n in moved})
        worst = max(moved, key=lambda n: used[n] - self.allowed.inches[n])
        return self._walker.way(worst, bases[worst].centre), self.allowed.inches[worst]


@cached_per_battle
def moved_so_far(rules: InForce, unit_id: str) -> tuple[Way, float]:
    """As `Tape.longest`, to where the unit stands."""
    return Tape(rules, unit_id).longest(rules.measures.bases(unit_id))


def spots(rules: InForce, unit_id: str, extra: float = 0, step: float = 1) -> Spots:
    """Where it can end, unengaged, with its Move and `extra` inches, from where it began the phase.

    While the armies deploy, they are where it can be set up.
    """
    position, squad = position_of(rules), as_it_began(rules, unit_id)
    if is_deploying(rules.battle):
        region, gap, _ = arrival(rules, unit_id)
        return Spots(position, squad, Ground(position, unit_id, squad.side, gap, region), (), step)
    inches = [move and move + extra for move in stat_by_model(rules, unit_id, "M")]
    ground = Ground(position, unit_id, squad.side, position.engagement_range)
    return Spots(position, squad, ground, inches, step)


def move_to(rules: InForce, found: Spots, spot: int) -> Move | None:
    """None if some model finds no room there."""
    unit, bases = rules.battle.units[found.squad.id], found.bases_at(spot)
    models = rules.measures.standing(unit.id).models
    return Move({unit.id: places_of(unit, models, bases)}) if bases else None
