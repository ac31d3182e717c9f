"""One attack that is not saved: its Damage, Feel No Pain, and the excess that is lost."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from engine.attack.editions import Rules
from engine.attack.netting import Token, substitute_face
from engine.attack.pools import Profile
from engine.attack.rerolls import results, rolled_with
from engine.attack.rolls import NEVER
from engine.attack.states import States, Track
from engine.attack.steps import Step, step_from
from engine.attack.tally import Kind
from engine.attack.weapons import NO_DICE
from engine.distribution import (
    Array,
    Indices,
    add,
    binomials,
    certain,
    overlay,
    rolled,
    summed,
)
from models.attack.scenario import Rulings
from models.dice import Dice


class Harm(NamedTuple):
    """What stands between a Damage roll and the wounds that one model loses."""

    feel_no_pain: int = NEVER
    melta: Dice = NO_DICE
    before_halving: int = 0
    halve: bool = False
    after_halving: int = 0
    melta_after_halving: bool = False
    # In place of the roll; 0 leaves it.
    set_to: int = 0

    def modified(self, roll: Array) -> Array:
        if self.set_to:
            roll = certain(self.set_to)
        melta = rolled(self.melta)
        if self.melta.highest and not self.melta_after_halving:
            roll = add(roll, melta)
        if self.halve:
            roll = summed((np.arange(len(roll)) + self.before_halving + 1) // 2, roll)
        if self.melta.highest and self.melta_after_halving:
            roll = add(roll, melta)
        change = self.after_halving + (0 if self.halve else self.before_halving)
        if not change:
            return roll
        return summed(np.maximum(1, np.arange(len(roll)) + change), roll)

    def suffered(self, roll: Array) -> Array:
        damage = self.modified(roll)
        if self.feel_no_pain >= NEVER:
            return damage
        return damage @ binomials(len(damage) - 1, (self.feel_no_pain - 1) / 6)


def harms(rules: Rules, rulings: Rulings, profile: Profile, kind: Kind) -> tuple[Harm, ...]:
    """For each rank."""
    allocated = not kind.devastating or rules.devastating_waits or rulings.reduce_devastating
    result = []
    for defence in profile.defences:
        more = defence.more_damage + max(0, kind.bonus.damage)
        less = defence.less_damage + max(0, -kind.bonus.damage)
        more += defence.damage_increase * allocated
        less += defence.damage_reduction * allocated
        result.append(
            Harm(
                defence.feel_no_pain_mortal if kind.devastating else defence.feel_no_pain,
                profile.melta,
                0 if rules.halve_before_adding else more,
                defence.halve_damage and allocated,
                more - less if rules.halve_before_adding else -less,
                rules.halve_before_adding,
                defence.set_damage * allocated,
            )
        )
    return tuple(result)


def attack_step(
    rules: Rules, rulings: Rulings, states: States, track: Track, profile: Profile, kind: Kind
) -> Step:
    by_rank = harms(rules, rulings, profile, kind)
    tokens = (*profile.substitutes_for("damage"), *profile.tokens_for("damage"))
    # Devastating wounds fail no save, so they spend none of the target's tokens.
    guarded = (
        []
        if kind.devastating
        else [
            (rank, defence)
            for rank, defence in enumerate(profile.defences)
            if defence.negations or defence.fragile
        ]
    )
    if not (tokens or guarded):
        return wounding(states, track, by_rank, profile.damage, profile.reroll_damage)
    kept = _losses(by_rank, profile.damage, profile.reroll_damage)[track.rank]
    again = np.zeros_like(kept)
    waiting = np.ones(states.count, dtype=bool)
    for token in tokens:
        holds = waiting & (states.held([token]) > 0)
        waiting &= ~holds
        for rank, left in set(np.broadcast(track.rank[holds], track.left[holds])):
            here = holds & (track.rank == rank) & (track.left == left)
            split = _single_use(by_rank[rank], profile, token, int(left), rules.reroll_whole_roll)
            for table, part in zip((kept, again), split, strict=True):
                table[here] = overlay(np.zeros(table.shape[1]), part)
    ahead = track.ahead(kept.shape[1] - 1)
    # The last outcome is that of a negated attack.
    targets = np.concatenate([ahead, states.spending(tokens)[ahead], ahead[:1]])
    negated = np.zeros(states.count, dtype=bool)
    for rank, defence in guarded:
        here = track.rank == rank
        negated |= here & (states.held(defence.negations) > 0)
        targets[-1, here] = states.spending(defence.negations)[here]
        targets[:, here] = states.spending(defence.fragile)[targets[:, here]]
    kept[negated] = again[negated] = 0.0
    chances = np.concatenate([kept.T, again.T, negated[None]])
    return _step(states, track, targets, chances, (kept + again).T)


def _single_use(
    harm: Harm, profile: Profile, token: Token, left: int, whole_roll: bool
) -> tuple[Array, Array]:
    """The losses where the token is kept, and where it is spent."""
    damage = profile.damage
    if face := substitute_face(token):
        value = ceil(face * damage.sides / 6)
        others = rolled(Dice(damage.count - 1, damage.sides, damage.bonus + value))
        return np.zeros(1), harm.suffered(others)
    if token[0] == "damage":
        return _reroll(harm, damage, left, whole_roll)
    return _changed_to_six(harm, damage, left)


@lru_cache(maxsize=512)
def _changed_to_six(harm: Harm, damage: Dice, left: int) -> tuple[Array, Array]:
    """Its lowest die is changed when that adds something, and the roll is not already enough."""
    kept, changed = np.zeros(1), np.zeros(1)
    for result in results(damage, whole_roll=False):
        roll, most = certain(result.value), len(result.again) - 1
        if most > result.value and harm.modified(roll)[:left].any():
            changed = overlay(changed, result.chance * harm.suffered(certain(most)))
        else:
            kept = overlay(kept, result.chance * harm.suffered(roll))
    return kept, changed


@lru_cache(maxsize=512)
def _reroll(harm: Harm, damage: Dice, left: int, whole_roll: bool) -> tuple[Array, Array]:
    """The losses with the roll kept, and with it re-rolled: when low and not already enough."""
    kept, again = np.zeros(1), np.zeros(1)
    for result in results(damage, whole_roll):
        roll = certain(result.value)
        if result.gain > 0 and harm.modified(roll)[:left].any():
            again = overlay(again, result.chance * harm.suffered(result.again))
        else:
            kept = overlay(kept, result.chance * harm.suffered(roll))
    return kept, again


@lru_cache(maxsize=32)
def wounding(
    states: States, track: Track, by_rank: tuple[Harm, ...], damage: Dice, reroll: str | None = None
) -> Step:
    """The step in which the next model suffers one Damage roll."""
    chances = _losses(by_rank, damage, reroll).T[:, track.rank]
    return _step(states, track, track.ahead(len(chances) - 1), chances, chances)


def _losses(by_rank: Sequence[Harm], damage: Dice, reroll: str | None) -> Array:
    """Entry [rank, n]: the chance that one of its models would lose n wounds."""
    losses = [harm.suffered(rolled_with(damage, reroll)) for harm in by_rank]
    table = np.zeros((len(losses), max(map(len, losses))))
    for rank, chances in enumerate(losses):
        table[rank, : len(chances)] = chances
    return table


def _step(states: States, track: Track, targets: Indices, chances: Array, losses: Array) -> Step:
    """`targets` and `chances` hold a row per outcome; `losses` a row per number of wounds."""
    count, outcomes = states.count, len(targets)
    excess = np.maximum(np.arange(len(losses))[:, None] - track.left, 0)
    # Two more outcomes feed the running means, and two more columns keep what those hold.
    ends = np.empty((outcomes + 2, states.size), dtype=np.intp)
    ends[:outcomes] = 0
    ends[:outcomes, :count] = targets
    ends[-2], ends[-1] = count, count + 1
    weights = np.zeros(ends.shape)
    weights[:outcomes, :count] = chances
    weights[-2, :-1] = weights[-1, -1] = 1.0
    weights[-1, :count] = (excess * losses).sum(axis=0)
    sources = np.arange(ends.size) % states.size
    return step_from(sources, ends.ravel(), weights.ravel(), states.size)
