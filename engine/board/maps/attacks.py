"""The exact odds of attacks that would be made from somewhere else."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from engine.attack import best_play
from engine.battle.reducer import carried_out
from engine.board.bases import Floats
from engine.board.battle.reach import guns_of
from engine.board.battle.standing import board_of
from engine.effects.attack.proposal import propose
from engine.effects.attack.ranges import LineOfFire, range_limit
from engine.effects.distance import pair
from engine.effects.in_force import InForce
from engine.effects.incremental import IncrementalInForce
from models.attack.scenario import Proposal, Situation
from models.battle.actions import GoTo
from models.battle.battle import Measured
from models.battle.moment import LAST_MOMENT, PHASES, TURN, start_of_turn
from models.battle.unit import Unit
from models.names import fold
from models.rules.condition import ENEMY, ENGAGEMENT_RANGE, Attack
from models.rules.states import CHARGED, ENGAGED
from models.rules.terms import atoms, listed

# Nearer than this, two units would be engaged.
_LEAST_APART = 2.5


@dataclass(frozen=True, eq=False)
class Blow:
    """One attack that could be made, weighted by the chance of its charge if it needs one."""

    unit: str
    attack: Attack
    # Such as 'within 12", in cover' or "charge 8+ (42%)".
    how: str
    # Entry n is the chance that the target loses n wounds.
    damage: Floats

    @cached_property
    def mean(self) -> float:
        return mean_of(self.damage)


def mean_of(damage: Floats) -> float:
    return float(damage @ np.arange(len(damage)))


def in_next_turn(rules: InForce, side: int, mover: str, latest: str) -> InForce:
    """The battle in the side's Movement phase, or now if it is past that but not past `latest`.

    The mover has left any fight, and what the player said of its distances is forgotten.
    """
    battle = rules.battle
    turn, own = start_of_turn(battle.moment), battle.active == side
    if not own or battle.moment % TURN > PHASES.index(latest):
        turn += TURN * (2 if own else 1)
    if battle.moment < turn + 1 <= LAST_MOMENT:
        rules = carried_out(rules, GoTo(turn + 1))[0].rules
    battle, unit = rules.battle, rules.battle.units[mover]
    free = replace(unit, states={k: v for k, v in unit.states.items() if k != ENGAGED})
    return IncrementalInForce(
        replace(
            battle,
            units=battle.units | {mover: free},
            engagements=tuple(both for both in battle.engagements if mover not in both),
            distances=(),
            in_range=(),
            board=replace(board_of(battle), overruled=()),
        ),
        rules,
    )


def range_bands(rules: InForce, unit_id: str, target_id: str) -> Floats:
    """The distances, in order, up to each of which its shooting is the same; none with no guns."""
    guns = [g for m in set(rules.battle.units[unit_id].living) for g in guns_of(rules, unit_id, m)]
    if not guns:
        return np.zeros(0)
    most = min(max(gun.inches for gun in guns), range_limit(rules, unit_id, target_id)[0])
    grants = (*rules.possible(unit_id), *rules.possible(target_id))
    granted = [
        a
        for g in rules.possible(unit_id)
        if g.effect.attacking
        for a in g.effect.attacking.abilities
    ]
    asked = any("half_range" in atoms(grant.effect.condition.situation) for grant in grants)
    bands: set[float] = {most, *(gun.inches for gun in guns)}
    for gun in guns:
        abilities = map(fold, (*gun.profile.abilities, *granted))
        if asked or any(ability.startswith(("melta", "rapid fire")) for ability in abilities):
            bands.add(gun.inches / 2)
    bands.update(_rule_distances(rules, unit_id, target_id))
    return np.array(sorted(inches for inches in bands if _LEAST_APART <= inches <= most))


def _rule_distances(rules: InForce, one: str, other: str) -> list[float]:
    """Those at which a rule on either unit could turn on or off for the other's being near."""
    found: set[float] = set()
    for unit_id, enemy in ((one, other), (other, one)):
        for grant in rules.possible(unit_id):
            for asked in (grant.condition, grant.effect.condition):
                found.update((asked.enemy_within, asked.enemy_beyond))
                to_enemy = (grant.ref.side == rules.battle.units[enemy].side) != (
                    ENEMY in listed(asked.of)
                )
                for inches in (asked.within, asked.beyond) if to_enemy else ():
                    if isinstance(inches, int):
                        found.add(inches)
                    elif inches != ENGAGEMENT_RANGE:
                        found.add(rules.range_of(inches, enemy))
    return sorted(found - {0})


class Trials:
    """Attacks between units of one battle, each worked out once."""

    def __init__(self, rules: InForce) -> None:
        self.rules = rules
        self._apart: dict[tuple[str, str, int], InForce] = {}
        self._found: dict[tuple[object, ...], Floats] = {}

    def shooting(
        self, unit_id: str, target_id: str, inches: float, cover: bool, indirect: bool = False
    ) -> Floats:
        """With every model at that distance."""
        line = LineOfFire(inches, inches, cover)
        lines = (line,) * len(self.rules.battle.units[unit_id].models)
        return self.shooting_along(unit_id, target_id, lines, indirect)

    def shooting_along(
        self, unit_id: str, target_id: str, lines: tuple[LineOfFire, ...], indirect: bool = False
    ) -> Floats:
        key = unit_id, target_id, lines, indirect
        if key not in self._found:
            rules = self._at(unit_id, target_id, min(line.at_most for line in lines))
            situation = Situation(indirect=indirect, spotter=False)
            self._found[key] = _damage(
                propose(rules, unit_id, target_id, "ranged", situation, lines=lines)
            )
        return self._found[key]

    def fight(self, unit_id: str, target_id: str, charged: bool = True) -> Floats:
        """With every model in reach."""
        key = unit_id, target_id, charged
        if key not in self._found:
            lines = (LineOfFire(),) * len(self.rules.battle.units[unit_id].models)
            rules = self._engaged(unit_id, target_id, charged)
            situation = Situation(charged=charged)
            self._found[key] = _damage(
                propose(rules, unit_id, target_id, "melee", situation, lines=lines)
            )
        return self._found[key]

    def _at(self, unit_id: str, target_id: str, inches: float) -> InForce:
        """Rules that ask how far apart the two are get this answer, and the rest stay as now."""
        rules, steps = self.rules, _rule_distances(self.rules, unit_id, target_id)
        now = rules.measures.gap(unit_id, target_id)
        key = unit_id, target_id, bisect_left(steps, inches)
        if not steps or (now is not None and bisect_left(steps, now) == key[2]):
            return rules
        if key not in self._apart:
            given = (Measured(pair(unit_id, target_id), inches),)
            self._apart[key] = IncrementalInForce(replace(rules.battle, distances=given), rules)
            self._apart[key].phase = "shooting"
        return self._apart[key]

    def _engaged(self, unit_id: str, target_id: str, charged: bool) -> InForce:
        battle, unit = self.rules.battle, self.rules.battle.units[unit_id]
        states = unit.states | ({CHARGED: battle.moment} if charged else {})
        fight = replace(
            battle,
            units=battle.units | {unit_id: replace(unit, states=states)},
            engagements=(*battle.engagements, pair(unit_id, target_id)),
        )
        rules = IncrementalInForce(fight, self.rules)
        rules.phase = "fight"
        return rules


def _damage(proposal: Proposal) -> Floats:
    return _best(proposal.unnamed(left_out=(), not_counted=()))


@lru_cache(maxsize=256)
def _best(proposal: Proposal) -> Floats:
    return np.array(best_play(proposal).odds.damage)


def with_chance(damage: Floats, chance: float) -> Floats:
    weighted = damage * chance
    weighted[0] += 1 - chance
    return weighted


def together(damages: Sequence[Floats], wounds: int) -> Floats:
    """The wounds lost to them all, each having been worked out on the target as it is now."""
    total = np.zeros(wounds + 1)
    total[0] = 1
    for damage in damages:
        summed = np.convolve(total, damage)
        total = summed[: wounds + 1]
        total[wounds] = summed[wounds:].sum()
    return total


def wounds_left(unit: Unit) -> int:
    return sum(model.wounds for model in unit.models)


def points_left(rules: InForce, unit: Unit) -> float:
    """Each part's points, by the share of its wounds that it has left."""

    def shares() -> Iterator[float]:
        for place, part in enumerate(unit.parts):
            models = [model for model in unit.models if model.part == place]
            full = sum(rules.battle.profile(unit, model).W for model in models)
            yield (part.points or 0) * sum(model.wounds for model in models) / max(1, full)

    return sum(shares())
