"""What a plan takes to work out, in milliseconds of a slow laptop.

It is counted, not timed, so that a search gives the same answer on every computer, whatever has
been worked out before.
"""

from collections.abc import Hashable, Iterable

from engine.plan.strike import Strike

# By each piece of the work, so that a piece which several plans share is counted once.
Work = dict[Hashable, float]

_MAKING_A_SPEND, _READING_THE_RULES, _CHOOSING = 1.0, 1.0, 0.4
# For each million of what `Judge` counts.
_IN_A_CHOICE = 0.125
# For each pool of weapons, and more for each of the target's states.
_A_POOL, _A_STATE = 0.05, 0.002


def work_of(link: int, spends: int, chain: int, strikes: Iterable[Strike]) -> Work:
    """Of the last link of a chain, which took these strikes. Both are given by their hashes."""
    work: Work = {link: _MAKING_A_SPEND * spends, chain: 0.0}
    for strike in strikes:
        work[link, strike.against, strike.key] = _READING_THE_RULES
        work[strike.key] = _CHOOSING + _IN_A_CHOICE * strike.choosing / 1e6
        work[chain] += len(strike.attack.pools) * (_A_POOL + _A_STATE * strike.attack.states.size)
    return work
