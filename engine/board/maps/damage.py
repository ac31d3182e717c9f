"""What a unit could destroy in its own turn, from every spot that it can reach.

The enemy stands still. The unit shoots at its one best target, model by model, and charges its
best one.
"""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from engine.board.bases import ROUNDING, Floats, Indexes, any_in_row, centres, norm
from engine.board.battle.facts import position_of, squad_of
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
from engine.board.maps.views import Marks, View, eyes_of, marks
from engine.board.moves import flies
from engine.board.position import Position, Squad
from engine.board.sight import hidden
from engine.board.spots import Spots
from engine.chances import LONGEST_CHARGE
from engine.effects.attack.ranges import LineOfFire
from engine.effects.attack.sighting import fires_indirectly
from engine.effects.attack.targeting import shooting_bars
from engine.effects.casualty_order import kind_of
from engine.effects.in_force import InForce
from engine.effects.stats import charge_bar, charge_roll
from models.rules.states import FELL_BACK, MAY_CHARGE, MAY_SHOOT

_EYES = 4
_OUT = LineOfFire(at_least=inf)


class _Target(NamedTuple):
    """Each table has a row for each spot, and a column for each of the shooter's models."""

    unit: str
    bands: Floats
    # Twice the place in `bands`, and 1 more into cover; -1 where the model has no shot.
    shots: Indexes
    # For each spot: nothing of the target is seen, so it is shot indirectly.
    indirect: list[bool]
    gaps: Floats
    # Its points for each wound; a wound counts for itself where no points are known.
    rate: float


def damage_map(rules: InForce, spots: Spots) -> Iterator[SpotMap]:
    """A rough map, which takes a unit's models to shoot alike, and then the finished one."""
    squad = spots.squad
    leaves_a_fight = bool(rules.engaged_with(squad.id))
    then = in_next_turn(rules, squad.side, squad.id, "shooting")
    position, trials = position_of(then), Trials(then)
    points = (spots.shifts[:, None] + centres(squad.bases)).reshape(-1, 2)
    radii = np.tile([(base.long + base.short) / 2 for base in squad.bases], len(spots))
    discs = marks(position.terrain, points, radii)
    targets = [
        _target(then, position, squad, squad_of(then, enemy.id), discs)
        for enemy in position.enemies(squad.side)
    ]
    charges = [_charges(trials, position, squad, target) for target in targets]
    for rough in (True, False):
        shooting = _Shooting(trials, squad.id, rough)
        outlooks = []
        for spot in range(len(spots)):
            melee = [(each[spot], target) for each, target in zip(charges, targets, strict=True)]
            best = max(
                ((b, t) for b, t in melee if b),
                key=lambda pair: pair[0].mean * pair[1].rate,
                default=None,
            )
            chosen = [each for each in (shooting.best(targets, spot), best) if each]
            if leaves_a_fight:
                chosen = _after_a_fight(rules, trials, squad.id, targets, chosen, spot)
            outlooks.append(_outlook(then, chosen))
        most = max(outlook.points for outlook in outlooks) or 1
        yield SpotMap(spots, tuple(outlooks), tuple(o.points / most for o in outlooks), rough)


def _after_a_fight(
    rules: InForce,
    trials: Trials,
    unit_id: str,
    targets: list[_Target],
    chosen: list[tuple[Blow, _Target]],
    spot: int,
) -> list[tuple[Blow, _Target]]:
    """Staying, it fights on. Falling back, it attacks only as its rules allow."""
    if spot:
        allowed = {"ranged": MAY_SHOOT[FELL_BACK], "melee": MAY_CHARGE[FELL_BACK]}
        return [each for each in chosen if allowed[each[0].attack] in rules.tags(unit_id)]
    fights = (
        (Blow(target.unit, "melee", "engaged", trials.fight(unit_id, target.unit, False)), target)
        for target in targets
        if target.unit in rules.engaged_with(unit_id)
    )
    return sorted(fights, key=lambda pair: pair[0].mean * pair[1].rate)[-1:]


def _target(
    rules: InForce, position: Position, squad: Squad, enemy: Squad, discs: Marks
) -> _Target:
    terrain, unit = position.terrain, rules.battle.units[enemy.id]
    shape = len(discs.points) // len(squad.bases), len(squad.bases)
    radii = [(base.long + base.short) / 2 for base in enemy.bases]
    apart = norm(discs.points[:, None] - centres(enemy.bases)) - radii - discs.radii[:, None]
    gaps = apart.min(axis=1)
    barred = shooting_bars(rules, squad.id, enemy.id)
    bands = np.zeros(0) if barred else range_bands(rules, squad.id, enemy.id)
    seen, open_ground = np.zeros((2, len(gaps)), dtype=bool)
    if len(bands) and gaps.min() <= bands[-1]:
        hides, sheltered = (
            hidden(terrain, enemy),
            any_in_row(terrain.within(enemy.bases)) & enemy.soft,
        )
        for model, base in enumerate(enemy.bases):
            detected = ~hides[model] | (apart[:, model] <= enemy.detection_range)
            if (detected & ~(seen & (open_ground | sheltered[model]))).any():
                eyes = eyes_of(terrain, (base,), _EYES)
                views = (View(terrain, *eye) for eye in zip(eyes.points, eyes.inside, strict=True))
                parts = np.array([view.sees_discs(discs)[0] for view in views])
                seen |= parts.any(axis=0) & detected
                open_ground |= parts.all(axis=0) & ~sheltered[model]
    seen = (seen & (gaps <= enemy.seen_within)).reshape(shape)
    indirect = ~seen.any(axis=1) & fires_indirectly(rules, squad.id)
    band = np.searchsorted(bands, gaps - ROUNDING).reshape(shape)
    able = (seen | indirect[:, None]) & (band < len(bands))
    shots = np.where(able, 2 * band + ~open_ground.reshape(shape), -1)
    rate = (points_left(rules, unit) or wounds_left(unit)) / wounds_left(unit)
    return _Target(enemy.id, bands, shots, indirect.tolist(), gaps.reshape(shape).min(axis=1), rate)


class _Shooting:
    def __init__(self, trials: Trials, unit_id: str, rough: bool) -> None:
        self._trials, self._unit, self._rough = trials, trials.rules.battle.units[unit_id], rough
        self._models = trials.rules.measures.standing(unit_id).models
        self._alike: dict[object, list[int]] = {}
        for column, index in enumerate(self._models):
            self._alike.setdefault(kind_of(self._unit.models[index]), []).append(column)
        self._means: dict[tuple[str, int, bool], float] = {}

    def best(self, targets: list[_Target], spot: int) -> tuple[Blow, _Target] | None:
        """The target is chosen by what the whole unit would do to it from each model's place."""
        able = [target for target in targets if target.shots[spot].max() >= 0]
        if not able:
            return None
        target = max(able, key=lambda each: self._estimate(each, spot) * each.rate)
        shots = target.shots[spot].tolist()
        count, indirect = sum(shot >= 0 for shot in shots), target.indirect[spot]
        how = f"{count} of {len(shots)} shoot" + ", indirect" * indirect
        if self._rough:
            damage = with_chance(self._whole(target, max(shots), indirect), count / len(shots))
        else:
            damage = self._trials.shooting_along(
                self._unit.id, target.unit, self._lines(target, shots), indirect
            )
        return Blow(target.unit, "ranged", how, damage), target

    def _whole(self, target: _Target, shot: int, indirect: bool) -> Floats:
        if self._rough:
            shot = int(target.shots.max())
        inches = float(target.bands[shot // 2])
        return self._trials.shooting(self._unit.id, target.unit, inches, bool(shot % 2), indirect)

    def _estimate(self, target: _Target, spot: int) -> float:
        total = 0.0
        for shot in target.shots[spot].tolist():
            key = target.unit, shot, target.indirect[spot]
            if shot >= 0 and key not in self._means:
                self._means[key] = mean_of(self._whole(target, *key[1:]))
            total += self._means.get(key, 0)
        return total

    def _lines(self, target: _Target, shots: list[int]) -> tuple[LineOfFire, ...]:
        """Models that are alike are put in order, so that more spots share one calculation."""
        lines = [_OUT] * len(self._unit.models)
        for columns in self._alike.values():
            for column, shot in zip(columns, sorted(shots[n] for n in columns), strict=True):
                if shot >= 0:
                    inches = float(target.bands[shot // 2])
                    lines[self._models[column]] = LineOfFire(inches, inches, bool(shot % 2))
        return tuple(lines)


def _charges(
    trials: Trials, position: Position, squad: Squad, target: _Target
) -> list[Blow | None]:
    """By the straight gap."""
    rules = trials.rules
    roll, barred = charge_roll(rules, squad.id), charge_bar(rules.tags(squad.id))
    aloft = "AIRCRAFT" in position.squad(target.unit).keywords and not flies(squad)

    @cache
    def blow(inches: int) -> Blow | None:
        if barred or aloft or "AIRCRAFT" in squad.keywords or not (chance := roll.chance(inches)):
            return None
        damage = with_chance(trials.fight(squad.id, target.unit), chance)
        return Blow(target.unit, "melee", charge_words(roll, inches), damage)

    gaps = target.gaps - position.engagement_range * (not position.charges_roll_the_gap)
    needed = np.ceil(np.clip(gaps, NEAREST_CHARGE, LONGEST_CHARGE + 1))
    return [blow(inches) for inches in needed.astype(int).tolist()]


def _outlook(rules: InForce, chosen: list[tuple[Blow, _Target]]) -> Outlook:
    wounds = points = destroyed = 0.0
    for unit_id, rate in {target.unit: target.rate for _, target in chosen}.items():
        damages = [blow.damage for blow, _ in chosen if blow.unit == unit_id]
        total = together(damages, wounds_left(rules.battle.units[unit_id]))
        lost = mean_of(total)
        wounds, points = wounds + lost, points + lost * rate
        destroyed = 1 - (1 - destroyed) * (1 - float(total[-1]))
    return Outlook(tuple(blow for blow, _ in chosen if blow.mean), wounds, points, destroyed)
