"""What a unit stands to lose in the enemy's next turn, at every spot that it can reach.

Each enemy unit moves to wherever, of some sampled places, its shooting is worst for the spot, and
all its models shoot as from there. It also charges, from as near as its Move takes it.
"""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.board.bases import ROUNDING, Flags, Floats, Indexes, any_in_row, centres, circle, norm
from engine.board.battle.facts import position_of, squad_of
from engine.board.ground import grid, middle
from engine.board.maps.attacks import (
    Blow,
    Trials,
    in_next_turn,
    mean_of,
    points_left,
    range_bands,
    together,
    with_chance,
    wounds_left,
)
from engine.board.maps.outlook import NEAREST_CHARGE, Outlook, SpotMap, charge_words
from engine.board.maps.views import Marks, View, marks
from engine.board.moves import Reacher, flies
from engine.board.position import Position, Squad
from engine.board.spots import Spots
from engine.chances import LONGEST_CHARGE
from engine.effects.attack.sighting import fires_indirectly
from engine.effects.in_force import InForce
from engine.effects.incremental import IncrementalInForce
from engine.effects.stats import charge_roll, move_of
from models.rules.states import ENGAGED

# An enemy is tried at the furthest that it gets in so many directions, and in each area.
_DIRECTIONS, _IN_AN_AREA = 20, 3
_DISEMBARK = 3


class _Threat(NamedTuple):
    """What one enemy unit can do to each spot. A distance is inf where it cannot."""

    unit: str
    bands: Floats
    # The least distance from which it has a shot: in the open, into cover, and unseen.
    gaps: Floats
    charge: Floats


def danger_map(rules: InForce, spots: Spots) -> Iterator[SpotMap]:
    """A rough map, with one shot's odds for each enemy unit, and then the finished one."""
    unit = rules.battle.units[spots.squad.id]
    fighting = rules.engaged_with(unit.id)
    then = in_next_turn(rules, 1 - unit.side, unit.id, "movement")
    target = squad_of(then, unit.id)._replace(bases=spots.squad.bases)
    position = position_of(then)
    position = position._replace(squads=tuple(s for s in position.squads if s.id != unit.id))
    points = (spots.shifts[:, None] + centres(target.bases)).reshape(-1, 2)
    radii = np.tile([(base.long + base.short) / 2 for base in target.bases], len(spots))
    discs = marks(position.terrain, points, radii)
    then = _disembarked(then, 1 - unit.side)
    threats = [
        _threat(then, position, enemy, extra, target, discs)
        for enemy, extra in _enemies(rules, then, 1 - unit.side)
    ]
    trials, wounds, worth = Trials(then), wounds_left(unit), points_left(rules, unit)

    for rough in (True, False):
        columns = [_shots(trials, threat, unit.id, rough) for threat in threats]
        columns += [_charges(trials, threat, unit.id) for threat in threats]
        at_spots = [[blow for blow in blows if blow] for blows in zip(*columns, strict=True)]
        at_spots = at_spots or [[] for _ in range(len(spots))]
        if fighting:
            # Staying in the fight, it is struck by those that it fights, and not shot.
            kept = [
                b
                for b in at_spots[0]
                if b.unit not in fighting and (target.big or b.attack == "melee")
            ]
            at_spots[0] = kept + [
                Blow(e, "melee", "engaged", trials.fight(e, unit.id, False)) for e in fighting
            ]
        outlooks = tuple(_outlook(blows, wounds, worth) for blows in at_spots)
        yield SpotMap(spots, outlooks, tuple(each.wounds / wounds for each in outlooks), rough)


def _disembarked(rules: InForce, side: int) -> InForce:
    """So that passengers attack as units of their own."""
    battle = rules.battle
    out = {
        unit.id: replace(unit, location="battlefield", transport="")
        for unit in battle.army(side)
        if unit.transport
    }
    return IncrementalInForce(replace(battle, units=battle.units | out), rules) if out else rules


def _enemies(now: InForce, then: InForce, side: int) -> Iterator[tuple[Squad, float]]:
    """Each as it starts, and what it adds to its Move. Passengers start as their Transport."""
    for unit in now.battle.army(side):
        squad = squad_of(then, unit.id)
        if unit.transport and unit.living and (hull := now.measures.bases(unit.transport)):
            small = hull[0]._replace(long=0.5, short=0.5, hull=False)
            yield squad._replace(bases=(small,)), _DISEMBARK + hull[0].short - 1
        elif squad.bases:
            yield squad, 0


def _threat(
    rules: InForce, position: Position, enemy: Squad, extra: float, target: Squad, discs: Marks
) -> _Threat:
    unit, engaged = rules.battle.units[enemy.id], ENGAGED in rules.tags(enemy.id)
    move = 0 if engaged else move_of(rules, enemy.id) + extra
    bands = np.zeros(0) if engaged and not enemy.big else range_bands(rules, enemy.id, target.id)
    shape = len(discs.points) // len(target.bases), len(target.bases)
    crow = (norm(discs.points[:, None] - centres(enemy.bases)).min(axis=1) - discs.radii).reshape(
        shape
    )
    reacher = Reacher(
        position,
        enemy,
        move + LONGEST_CHARGE + 2 * max(b.long for b in (*enemy.bases, *target.bases)),
    )
    nearest = crow.min(axis=1) - reacher.radius - move
    gaps, charge = np.full((3, shape[0]), inf), np.full(shape[0], inf)
    if len(bands) and nearest.min() <= bands[-1]:
        gaps[:2] = _sight(position, _places(position, enemy, reacher, move), target, discs)
        if fires_indirectly(rules, unit.id):
            gaps[2] = nearest
    flown = "AIRCRAFT" in target.keywords and not flies(enemy)
    if not (engaged or flown or "AIRCRAFT" in enemy.keywords):
        near = np.flatnonzero(nearest <= LONGEST_CHARGE)
        which = near * shape[1] + crow[near].argmin(axis=1)
        walked = reacher.lengths(discs.points[which]) - discs.radii[which] - reacher.radius - move
        # A model that stands against a wall cannot be walked to, only up to.
        walked[np.isinf(walked)] = _beside(reacher, discs, which[np.isinf(walked)], position) - move
        slack = position.engagement_range
        charge[near] = np.maximum(
            nearest[near] - slack * (not position.charges_roll_the_gap), walked - slack
        )
    return _Threat(enemy.id, bands, gaps, charge)


def _beside(reacher: Reacher, discs: Marks, which: Indexes, position: Position) -> Floats:
    """The shortest way to engagement range of each disc, and on as if through to its edge."""
    away = discs.radii[which] + reacher.radius + position.engagement_range
    around = discs.points[which, None] + away[:, None, None] * circle(8)
    ways: Floats = reacher.lengths(around.reshape(-1, 2)).reshape(-1, 8).min(axis=1)
    return ways + position.engagement_range


def _places(position: Position, enemy: Squad, reacher: Reacher, move: float) -> Marks:
    """Points that the edge of one of its bases can get to."""
    terrain, centre = position.terrain, middle(enemy.bases)
    radius = norm(centres(enemy.bases) - centre).max() + move + reacher.radius
    points = grid(centre, radius, max(0.5, radius / 20))
    points = points[
        ((points > 0) & (points < (terrain.layout.width, terrain.layout.depth))).all(axis=1)
    ]
    points = np.vstack((centres(enemy.bases), points[reacher.lengths(points) <= move]))
    reached = marks(terrain, points, reacher.radius)
    free = np.flatnonzero(~(terrain.on_top(points) & terrain.is_dense).any(axis=1))
    outward = circle(_DIRECTIONS)
    chosen = {0: np.zeros(2)}
    if len(free):
        chosen |= dict(
            zip(
                free[(points[free] @ outward.T).argmax(axis=0)],
                outward * reacher.radius,
                strict=True,
            )
        )
    for inside in reached.inside[free].T:
        if len(there := free[inside]):
            for index in there[(points[there] @ circle(_IN_AN_AREA).T).argmax(axis=0)]:
                chosen.setdefault(index, np.zeros(2))
    which, edge = list(chosen), np.array(list(chosen.values()))
    # An eye on the edge of the base has no more of the base between it and the target.
    radii = np.where(norm(edge) > 0, 0, reacher.radius)
    return Marks(points[which] + edge, radii, reached.inside[which], reached.in_terrain[which])


def _sight(position: Position, eyes: Marks, target: Squad, discs: Marks) -> Floats:
    """For each spot, the least distance from which it is seen in the open, and in cover."""
    models = len(target.bases)
    hides: Flags = discs.sheltered & (target.soft and not target.revealed)
    exposed: Flags = ~(discs.in_terrain & target.soft)
    found = np.full((2, len(discs.points) // models), inf)
    for eye, radius, inside in zip(eyes.points, eyes.radii, eyes.inside, strict=True):
        some, whole, gaps = View(position.terrain, eye, inside).sees_discs(discs)
        some &= ~hides | (gaps - radius <= target.detection_range)
        nearest = gaps.reshape(-1, models).min(axis=1) - radius
        seen = some.reshape(-1, models).any(axis=1) & (nearest <= target.seen_within)
        open_ground = (whole & exposed).reshape(-1, models).any(axis=1)
        for row, which in enumerate((seen & open_ground, seen & ~open_ground)):
            found[row, which] = np.minimum(found[row], nearest)[which]
    return found


def _shots(trials: Trials, threat: _Threat, target: str, rough: bool) -> list[Blow | None]:
    """Its best at each spot."""
    bands = np.searchsorted(threat.bands, threat.gaps - ROUNDING)
    possible = bands < len(threat.bands)
    # A shot into cover matters only if it is from nearer than any in the open.
    bands[1, bands[1] >= bands[0]] = len(threat.bands)
    kinds, spots = np.nonzero(bands < len(threat.bands))

    @cache
    def blow(kind: int, band: int) -> Blow:
        inches = float(threat.bands[band])
        how = f'within {inches:g}"' + ("", ", in cover", ", indirect")[kind]
        damage = trials.shooting(threat.unit, target, inches, kind > 0, kind == 2)
        return Blow(threat.unit, "ranged", how, damage)

    if rough and len(spots):
        keys, counts = np.unique(np.c_[kinds, bands[kinds, spots]], axis=0, return_counts=True)
        usual = blow(*keys[counts.argmax()].tolist())
        return [usual if can else None for can in any_in_row(possible.T)]
    return [
        max(
            (blow(kind, band) for kind, band in enumerate(column) if band < len(threat.bands)),
            key=lambda each: each.mean,
            default=None,
        )
        for column in bands.T.tolist()
    ]


def _charges(trials: Trials, threat: _Threat, target: str) -> list[Blow | None]:
    roll = charge_roll(trials.rules, threat.unit)

    @cache
    def blow(inches: int) -> Blow | None:
        if not (chance := roll.chance(inches)):
            return None
        damage = with_chance(trials.fight(threat.unit, target), chance)
        return Blow(threat.unit, "melee", charge_words(roll, inches), damage)

    needed = np.ceil(np.clip(threat.charge, NEAREST_CHARGE, LONGEST_CHARGE + 1))
    return [blow(inches) for inches in needed.astype(int).tolist()]


def _outlook(blows: list[Blow], wounds: int, worth: float) -> Outlook:
    total = together([blow.damage for blow in blows], wounds)
    lost = mean_of(total)
    ranked = sorted((blow for blow in blows if blow.mean), key=lambda blow: -blow.mean)
    return Outlook(tuple(ranked), lost, worth * lost / wounds, float(total[-1]))
