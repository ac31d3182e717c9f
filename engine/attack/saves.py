"""The save rolls of one pool: one at a time, unless their order can matter."""

import numpy as np

from engine.attack.editions import Rules
from engine.attack.netting import Token, substitute_face
from engine.attack.pools import Profile
from engine.attack.rolls import NEVER, faces
from engine.attack.sorted_saves import SortedSaves
from engine.attack.states import States, Track
from engine.attack.steps import OneAtATime, Step, WoundResolver
from engine.distribution import Array


def save_stage(
    rules: Rules, states: States, track: Track, profile: Profile, extra_ap: int, fail: Step
) -> WoundResolver:
    """`fail` is what one failed save does."""
    rolled = _rolled(rules, states, track, profile, extra_ap, fail)
    tokens = profile.substitutes_for("save")
    if not tokens:
        return rolled
    # A fragile save may be gone by the time that the die is needed.
    surest = (d._replace(invulnerable=NEVER) if d.fragile else d for d in profile.defences)
    saves = substitute_face(tokens[0]) >= max(d.save_roll(rules, extra_ap).needed for d in surest)
    return _WithSubstitute(rolled, states, tokens) if saves else rolled


class _WithSubstitute:
    """In the states that hold it, a die that saves any model takes the place of one roll."""

    def __init__(self, rolled: WoundResolver, states: States, tokens: tuple[Token, ...]) -> None:
        self.rolled, self.spend = rolled, states.jump(states.spending(tokens))
        self.holds = states.padded(states.held(tokens) > 0)

    def after(self, states: Array, most: int) -> Array:
        holding = states * self.holds
        rows = self.rolled.after(states - holding, most)
        rows[0] += holding
        if most:
            rows[1:] += self.rolled.after(self.spend(holding), most - 1)
        return rows

    def through(self, by_count: Array) -> Array:
        holding = by_count[1:] * self.holds
        rest = by_count.copy()
        rest[1:] -= holding
        if len(holding):
            rest[:-1] += self.spend(holding)
        return self.rolled.through(rest)


def _rolled(
    rules: Rules, states: States, track: Track, profile: Profile, extra_ap: int, fail: Step
) -> WoundResolver:
    rolls = [defence.save_roll(rules, extra_ap) for defence in profile.defences]
    # For each state, the entry of `rolls` that the next model needs.
    which = track.rank
    for rank, defence in enumerate(profile.defences):
        if defence.fragile:
            broken = (track.rank == rank) & (states.held(defence.fragile) == 0)
            which = np.where(broken, len(rolls), which)
            rolls.append(defence._replace(invulnerable=NEVER).save_roll(rules, extra_ap))
    tokens = profile.tokens_for("save")
    # The order of the dice cannot matter when every model fails on the same ones.
    if rules.sorted_saves and (tokens or len(set(rolls)) > 1 or states.end_of_saves):
        return SortedSaves(states, which, rolls, tokens, fail)
    failing = states.padded(np.array([faces(roll).fail for roll in rolls])[which])
    usual = fail.only_if(failing)
    if not tokens:
        return OneAtATime(usual)
    no_other_reroll = np.array([roll.reroll is None and roll.needed < NEVER for roll in rolls])
    holds = states.padded(no_other_reroll[which] * (states.held(tokens) > 0) * 1.0)
    return OneAtATime(
        _WithSingleReroll(usual, states.jump(states.spending(tokens)), holds, failing)
    )


class _WithSingleReroll:
    """One save, rolled again on a failure in the states that hold a re-roll for it."""

    def __init__(self, usual: Step, spend: Step, holds: Array, failing: Array) -> None:
        self.usual, self.spend = usual, spend
        self.lacks, self.again, self.saved = 1 - holds, holds * failing, holds * (1 - failing)
        self.cost = usual.cost + spend.cost + 5

    def __call__(self, before: Array, /) -> Array:
        rolling = before * self.lacks + self.spend(before * self.again)
        return self.usual(rolling) + before * self.saved
