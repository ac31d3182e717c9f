"""Mortal wounds that spill from model to model, and what the attacker does to itself."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from engine.attack.allocation import Route
from engine.attack.damage import Harm, wounding
from engine.attack.defence import feel_no_pain
from engine.attack.netting import net_of
from engine.attack.pools import Pool
from engine.attack.setting import MONSTER_OR_VEHICLE, Rank, Setting, ranks_of
from engine.attack.states import States, states_of
from engine.attack.steps import OneAtATime, mixed
from engine.distribution import Array, add, capped, certain, overlay, repeated, rolled, summed
from models.attack.modifiers import Modifiers
from models.attack.scenario import MortalOutcome, MortalWounds
from models.attack.weapon_abilities import Ability
from models.dice import Dice, parse_dice

_HEAVY_HAZARD = 3


def inflicted(source: MortalWounds, side: Literal["target", "attacker"]) -> Array:
    """How many mortal wounds one side suffers."""
    faces = [_outcome(source, face) for face in range(1, 8)]
    plain = source.dice - source.boosted
    total = _with_rerolls(faces[:6], plain, source.rerolls, side)
    if source.boosted:
        total = np.convolve(total, repeated(_die(faces[1:], side), source.boosted))
    return total if source.most is None else capped(total, source.most)


def _outcome(source: MortalWounds, result: int) -> MortalOutcome:
    reached = (outcome for outcome in source.outcomes if outcome.on <= result)
    return max(reached, key=lambda outcome: outcome.on, default=MortalOutcome(on=result))


def _die(faces: Sequence[MortalOutcome], side: str) -> Array:
    chances = np.zeros(1)
    for outcome in faces:
        chances = overlay(chances, rolled(parse_dice(getattr(outcome, side))) / len(faces))
    return chances


def _with_rerolls(faces: Sequence[MortalOutcome], dice: int, rerolls: int, side: str) -> Array:
    hits = [outcome for outcome in faces if parse_dice(outcome.target).highest]
    misses = [outcome for outcome in faces if outcome not in hits]
    if not (rerolls and hits and misses):
        return repeated(_die(faces, side), dice)
    hit, miss, fresh = (_die(some, side) for some in (hits, misses, faces))
    total = np.zeros(1)
    for missed, chance in enumerate(repeated(np.array([len(hits), len(misses)]) / 6, dice)):
        again = min(missed, rerolls)
        kept = np.convolve(repeated(hit, dice - missed), repeated(miss, missed - again))
        total = overlay(total, chance * np.convolve(kept, repeated(fresh, again)))
    return total


def suffer(
    ranks: Sequence[Rank],
    states: States,
    before: Array,
    count: Array,
    *,
    modifiers: tuple[Modifiers, ...] = (),
    psychic: bool = False,
    route: Route = Route(),  # noqa: B008
    each: int = 1,
) -> Array:
    """`count` packets of `each` mortal wounds; a packet harms one model at most."""
    harms = []
    for rank in ranks:
        # These wounds come from no weapon, so a rule that asks about the weapon does not hold.
        always = tuple([rule for rule in modifiers + rank.model.modifiers if not rule.only_if])
        _, needed = feel_no_pain(rank.model, net_of(always), psychic)
        harms.append(Harm(needed))
    stage = OneAtATime(wounding(states, states.tracks[route], tuple(harms), Dice(0, 0, each)))
    return mixed(count, stage.after(before, len(count) - 1))


class HazardRoll(NamedTuple):
    """A die that fails on a natural result from 1 to `fails_up_to`."""

    fails_up_to: int
    reroll: bool

    @property
    def failing(self) -> float:
        chance = self.fails_up_to / 6
        return chance * chance if self.reroll else chance


def hazard_rolls(pools: Sequence[Pool]) -> Counter[HazardRoll]:
    """How many of each kind the weapons call for. Those that cannot fail are left out."""
    rolls: Counter[HazardRoll] = Counter()
    for weapon in (weapon for pool in pools for weapon in pool.weapons):
        if Ability.HAZARDOUS in weapon.abilities:
            faces = weapon.setting.rules.hazard_fails_up_to - weapon.net.total("hazard_roll")
            if faces > 0:
                rolls[HazardRoll(min(6, faces), "reroll_hazard" in weapon.net)] += weapon.row.count
    return rolls


def wounds_per_hazard(setting: Setting) -> int:
    keywords = setting.attacker_keywords
    # A unit has the keywords of all its models, so Infantry shows that not all are large.
    large = not keywords.isdisjoint(MONSTER_OR_VEHICLE) and "infantry" not in keywords
    return _HEAVY_HAZARD if large or setting.rules.hazard_hits_carrier else 1


def own_losses(setting: Setting, pools: Sequence[Pool]) -> tuple[Array, Array | None] | None:
    """The attacker's wounds lost and models slain; with no models given, its mortal wounds."""
    scenario, rules = setting.scenario, setting.rules
    tests = hazard_rolls(pools)
    if not tests and not scenario.mortal_wounds:
        return None
    backfires = [(source, inflicted(source, "attacker")) for source in scenario.mortal_wounds]
    backfires = [(source, count) for source, count in backfires if len(count) > 1]
    if not tests and not backfires:
        return None
    failed = certain(0)
    for roll, dice in tests.items():
        failed = add(failed, repeated(np.array([1 - roll.failing, roll.failing]), dice))
    hazard = summed(np.arange(len(failed)) * wounds_per_hazard(setting), failed)
    ranks = ranks_of(scenario.attacker)
    if not ranks:
        for _, count in backfires:
            hazard = add(hazard, count)
        return hazard, None
    marked = tuple(n for n, rank in enumerate(ranks) if rank.model.hazardous)
    carriers = Route(only=marked or tuple(range(len(ranks))))
    states = states_of(ranks, [Route(), carriers] if rules.hazard_hits_carrier else [Route()])
    now = states.start()
    for late in (False, True):
        if late and rules.hazard_hits_carrier:
            now = suffer(ranks, states, now, failed, route=carriers, each=_HEAVY_HAZARD)
        elif late:
            now = suffer(ranks, states, now, hazard)
        for source, count in backfires:
            if source.after_attacks == late:
                now = suffer(ranks, states, now, count, psychic=source.psychic)
    return states.histograms(now[0])
