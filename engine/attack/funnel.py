"""The expected number that passes each step of a pool."""

import numpy as np

from engine.attack import reasons
from engine.attack.mortal_wounds import inflicted
from engine.attack.rolls import Faces, faces, retakes, showing
from engine.attack.sequence import Attack, Part
from engine.attack.states import OVERKILL, UNSAVED
from engine.attack.volley import Opening, Volley
from engine.distribution import Array, mean
from models.attack.odds import Funnel, FunnelStep
from models.attack.scenario import MortalWounds

_OVERKILL = "damage beyond a model's last wound, or after the last model"


def funnel(attack: Attack, part: Part) -> Funnel:
    states = attack.states
    change = (part.after - part.before)[0]
    damage = max(0.0, float(change[: states.count] @ states.damage))
    unsaved, overkill = (max(0.0, float(change[entry])) for entry in (UNSAVED, OVERKILL))
    lost = FunnelStep("overkill", overkill, _OVERKILL)
    if isinstance(part.cause, MortalWounds):
        count = FunnelStep(
            "mortal wounds", mean(inflicted(part.cause, "target")), _table(part.cause)
        )
        spilled = FunnelStep("damage", damage, "no save; they spill over, less any Feel No Pain")
        return Funnel(part.cause.name, (count, spilled, lost))
    if part.cause is None:
        count = FunnelStep("unsaved", unsaved, "held back until the unit's other attacks are done")
        harm = FunnelStep("damage", damage, "each weapon's Damage, to one model at most")
        return Funnel("Devastating Wounds", (count, harm, lost))
    pool = part.cause.pool
    attacks, hits, wounds, wound_rolls = _expected(part.cause, part.before)
    return Funnel(
        pool.name,
        (
            FunnelStep("attacks", attacks, *reasons.attacks(pool)[::-1]),
            FunnelStep("hits", hits, *reasons.hits(pool)[::-1]),
            FunnelStep("wounds", wounds, *reasons.wounds(pool, wound_rolls)[::-1]),
            FunnelStep("unsaved", unsaved, *reasons.saves(pool)[::-1]),
            FunnelStep("damage", damage, *reasons.damage(pool)[::-1]),
            lost,
        ),
    )


def _expected(volley: Volley, before: Array) -> tuple[float, float, float, list[int]]:
    """Attacks, hits and wounds, over every way that the pool can open, and its wound rolls."""
    attacks = hits = wounds = 0.0
    rolls = []
    count = volley.states.count
    for opening, mask in volley.openings:
        chance = 1.0 if mask is None else float(before[0, :count] @ mask[:count])
        if chance > 0:
            means = _means(volley, opening)
            attacks, hits = attacks + chance * means[0], hits + chance * means[1]
            wounds += chance * means[2]
            rolls.append(opening.wound.needed)
    return attacks, hits, wounds, rolls


def _means(volley: Volley, opening: Opening) -> tuple[float, float, float]:
    profile = volley.profile
    cases = volley.attacks(opening)
    attacks = sum([mean(chances) * count for chances, count in cases[0]])
    in_hand, hit_die = opening.in_hand, faces(profile.hit)
    if not any((*in_hand.tokens, *in_hand.substitutes)):
        criticals = attacks * hit_die.critical
        hits = attacks * _passing(hit_die) + criticals * profile.sustained_hits.mean
        automatic = criticals if profile.lethal_hits else 0.0
        return attacks, hits, automatic + (hits - automatic) * _passing(faces(opening.wound))
    # The cases differ only in their last factor, which holds the chance of the case.
    attacks += sum([mean(case[-1][0]) for case in cases[1:]])
    chances, spent, _ = volley.tally(opening)
    by_case = chances.reshape(-1, len(spent)).sum(axis=0).tolist()
    substitute = in_hand.substitutes[0]
    dice = [
        (attacks - bool(substitute), hit_die),
        (bool(substitute), showing(profile.hit, substitute)),
    ]
    for place, die in enumerate(retakes(profile.hit, in_hand.tokens[1], in_hand.sixes[0])[1]):
        dice.append((sum([p for p, n in zip(by_case, spent, strict=True) if n[1] > place]), die))
    extra = profile.sustained_hits.mean
    hits = sum([count * (_passing(die) + die.critical * extra) for count, die in dice])
    by_kind = chances.sum(axis=-1)
    return attacks, hits, float((np.indices(by_kind.shape) * by_kind).sum())


def _passing(roll: Faces) -> float:
    return roll.success + roll.critical


def _table(source: MortalWounds) -> str:
    outcomes = sorted(source.outcomes, key=lambda outcome: outcome.on)
    ends = [outcome.on - 1 for outcome in outcomes[1:]] + [6]
    words = [
        f"{outcome.target} on {outcome.on}{f'-{end}' if end > outcome.on else ''}"
        for outcome, end in zip(outcomes, ends, strict=False)
        if outcome.target
    ]
    most = "" if source.most is None else f", at most {source.most}"
    boosted = f", {source.boosted} of them at +1" if source.boosted else ""
    again = f", re-rolling up to {source.rerolls}" if source.rerolls else ""
    return f"{source.dice}D6{boosted}{again}: {', '.join(words) or 'none'}{most}"
