"""Scoring many ways to make one attack, sharing the work that they have in common."""

from collections.abc import Collection, Sequence
from math import inf

import numpy as np

from engine.attack.allocation import Route
from engine.attack.attack_dice import AttackDice
from engine.attack.damage import harms
from engine.attack.limits import ONE_SECOND, Allowance
from engine.attack.netting import Token
from engine.attack.pools import Armed, Pool, Profile, arm, gather
from engine.attack.sequence import routes_for, suffer_from, tokens_for
from engine.attack.setting import Setting
from engine.attack.states import States, states_of
from engine.attack.tally import kinds_of
from engine.attack.volley import Volley
from engine.attack.weapons import Weapon
from engine.distribution import Array
from models.attack.scenario import Scenario, WeaponRow
from models.base import InputError

GOAL = (
    "Both players weigh alike the chance to destroy the unit, the share of its wounds lost and "
    "the share of its characters slain. The attacker's own losses are not weighed."
)

_PoolKey = tuple[Profile, tuple[AttackDice, ...]]
# Up to this size, resolving a pool from every state at once costs no more than a few single calls.
_FEW_STATES = 64
_LITTLE_WORK = 2_000_000
_CALLS_BEFORE_MATRIX = 3
# Multiplications, for a unit of the work that `limits` counts.
_PER_UNIT_OF_WORK = 4
# A trial larger than this is given up, and leaves the time to the attack itself.
QUICK_TRIAL = ONE_SECOND / 8


class Judge:
    """Scores weapon rows, in the order given, against the scenario's target.

    Devastating wounds are not held back here, even in 10th edition: that would stop one order from
    sharing its first pools with another, and a score only ranks choices.
    """

    def __init__(self, scenario: Scenario, most_for_one: float = ONE_SECOND) -> None:
        """One score may take `most_for_one`, as `limits` counts work."""
        self.setting, self._most_for_one = Setting(scenario), most_for_one
        # Roughly the multiplications so far. Counting them, not time, keeps a search repeatable.
        self.work = 0.0
        # The chance of each state after the rows that have been scored.
        self.outcomes: dict[tuple[WeaponRow, ...], Array] = {}
        self._armed: dict[WeaponRow, Armed | None] = {}
        self._trials: dict[tuple[frozenset[Route], tuple[Token, ...]], _Trials] = {}

    def armed(self, row: WeaponRow) -> Armed | None:
        """None for a row that cannot attack."""
        if row not in self._armed:
            weapon = Weapon(row, self.setting)
            self._armed[row] = arm(weapon) if row.count and not weapon.barred() else None
        return self._armed[row]

    def pools(self, rows: Sequence[WeaponRow]) -> list[Pool]:
        return gather([armed for row in rows if (armed := self.armed(row))])

    def interchangeable(self, pools: Collection[Pool]) -> bool:
        """Whether every order scores the same: all models are alike, and so is every wound."""
        first, *others = self.setting.ranks
        if others or tokens_for(pools):
            return False
        if first.model.W == 1:
            return True
        rules, rulings = self.setting.rules, self.setting.scenario.rulings
        wounds = {
            (profile.damage, profile.reroll_damage, harms(rules, rulings, profile, kind))
            # Declining Lethal Hits can only add kinds of wound.
            for profile in (pool.profile._replace(lethal_hits=False) for pool in pools)
            for kind in kinds_of(profile)
        }
        return len(wounds) == 1

    def score(self, rows: Sequence[WeaponRow]) -> float:
        """Higher is better for the attacker. What is too large to work out scores lowest."""
        pools = self.pools(rows)
        routes, tokens = routes_for(self.setting, pools), tokens_for(pools)
        key = frozenset(routes), tokens
        try:
            with Allowance(self._most_for_one) as allowance:
                if key not in self._trials:
                    states = states_of(self.setting.ranks, routes, tokens)
                    self._trials[key] = _Trials(self.setting, states)
                trials = self._trials[key]
                after, work = trials.resolve(pools)
        except InputError:
            self.work = inf
            return -inf
        self.work += max(work, _PER_UNIT_OF_WORK * allowance.spent)
        self.outcomes[tuple(rows)] = after
        return float(after @ trials.worth)


class _Repeated:
    """A volley that many orders share. A small one that is much used becomes a matrix."""

    def __init__(self, volley: Volley) -> None:
        self.volley, self.calls, self.work = volley, 0, 0
        self.matrix: Array | None = None

    def __call__(self, before: Array) -> Array:
        size = self.volley.states.size
        if self.calls == _CALLS_BEFORE_MATRIX and size <= _FEW_STATES and self.work < _LITTLE_WORK:
            self.matrix = self.volley(np.eye(size))
        self.calls += 1
        if self.matrix is not None:
            return before @ self.matrix
        after = self.volley(before)
        self.work = self.volley.work
        return after


class _Trials:
    """The attacks that can be followed over one set of states."""

    def __init__(self, setting: Setting, states: States) -> None:
        self.setting, self.states = setting, states
        worth = states.damage / sum(states.first) + (states.slain == setting.models)
        if setting.characters:
            worth += np.mean(states.wounds_left[:, setting.characters] == 0, axis=1)
        self.worth = states.padded(worth)
        self.volleys: dict[_PoolKey, _Repeated] = {}
        self.reached: dict[tuple[_Repeated, ...], Array] = {
            (): self._mortal_wounds(states.start(), late=False)
        }

    def resolve(self, pools: Sequence[Pool]) -> tuple[Array, int]:
        """The chance of each state after them, and the work that it took."""
        work = 0
        done: tuple[_Repeated, ...] = ()
        for pool in pools:
            key = pool.profile, pool.dice
            if (volley := self.volleys.get(key)) is None:
                volley = self.volleys[key] = _Repeated(Volley(self.setting, self.states, pool))
            before, done = self.reached[done], (*done, volley)
            if done not in self.reached:
                self.reached[done] = volley(before)
                work += volley.work
        return self._mortal_wounds(self.reached[done], late=True)[0], work

    def _mortal_wounds(self, now: Array, late: bool) -> Array:
        for source in self.setting.scenario.mortal_wounds:
            if source.after_attacks == late:
                now = suffer_from(self.setting, self.states, source, now)
        return now
