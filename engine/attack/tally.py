"""From attack dice to wounds: the joint distribution of how many there are of each kind.

One attack die is written as a generating function, with a variable for each kind of wound. A
pool is then a product of powers of it. We evaluate that at roots of unity, and one inverse Fourier
transform gives every chance at once, whatever the mix of abilities.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import product
from math import log, prod
from typing import NamedTuple

import numpy as np

from engine.attack.attack_dice import Factors
from engine.attack.generating import Points, counter, evaluate, grid, of_sum, smooth
from engine.attack.limits import check_work
from engine.attack.pools import Bonus, Profile
from engine.attack.rolls import Faces, Roll, faces, retakes, showing
from engine.distribution import NEGLIGIBLE, SMALL_TABLE, Array, add, binomials, repeated, rolled

# The work, as `limits` counts it, at each point of the grid.
_PER_MARK, _PER_RESULT = 20, 50


class Kind(NamedTuple):
    """Wounds that are resolved together: a sub-pool, or devastating wounds."""

    devastating: bool
    bonus: Bonus


class InHand(NamedTuple):
    """The single uses that a pool has for its attacks, hit rolls and wound rolls."""

    # Re-rolls and changes to a 6 together, and how many of those for hits and wounds are changes.
    tokens: tuple[int, ...] = (0, 0, 0)
    sixes: tuple[int, ...] = (0, 0)
    # The face that stands in for one hit roll, and for one wound roll; 0 for none.
    substitutes: tuple[int, ...] = (0, 0)


# How many of each were spent: the three `tokens`, then the two `substitutes`.
Spent = tuple[int, ...]
NONE_SPENT: Spent = (0, 0, 0, 0, 0)


class Tally(NamedTuple):
    # An axis per kind, for the number of such wounds, then one for the entries of `spent`.
    chances: Array
    spent: list[Spent]
    # What it took to make, as `limits` counts it.
    work: float = 0.0


def _kind_of(profile: Profile, critical_hit: bool, critical_wound: bool) -> Kind:
    ap, damage, precision = profile.on_critical_hit if critical_hit else Bonus()
    if critical_wound:
        ap, damage = ap + profile.on_critical_wound.ap, damage + profile.on_critical_wound.damage
        precision = precision or profile.on_critical_wound.precision
    devastating = critical_wound and profile.devastating_wounds
    return Kind(devastating, Bonus(0 if devastating else ap, damage, precision))


_PLAIN = Kind(False, Bonus())


def kinds_of(profile: Profile) -> list[Kind]:
    """In the order in which they are resolved."""
    if not (profile.devastating_wounds or any(profile.on_critical_hit + profile.on_critical_wound)):
        return [_PLAIN]
    kinds = {_kind_of(profile, hit, wound) for hit in (False, True) for wound in (False, True)}
    if profile.lethal_hits:
        kinds = {_PLAIN, _kind_of(profile, True, False), _kind_of(profile, False, True)}
    ordered = sorted(kinds, key=lambda kind: kind.bonus, reverse=profile.criticals_first)
    return sorted(ordered, key=lambda kind: kind.devastating)


class _Die:
    """Generating functions of one die, given the variable of each kind."""

    def __init__(self, profile: Profile, variables: Mapping[Kind, Points]) -> None:
        self.profile = profile
        self.sustained = rolled(profile.sustained_hits)
        self.plain = variables[_PLAIN]
        self.variables = variables
        # If set, it takes the place of every wound roll that no critical hit improves.
        self.usual_wound: Points = None

    def variable(self, critical_hit: bool, critical_wound: bool) -> Points:
        if len(self.variables) == 1:
            return self.plain
        # The one kind that can be missing is a critical wound that Lethal Hits rules out.
        return self.variables.get(_kind_of(self.profile, critical_hit, critical_wound), 1.0)

    def wound(self, roll: Faces, critical_hit: bool, mark: Points = 1.0) -> Points:
        """`mark` counts failures that a single re-roll could still take."""
        usual, critical = self.variable(critical_hit, False), self.variable(critical_hit, True)
        failed = roll.fail + roll.spare * (mark - 1.0)
        if usual is critical:
            return failed + (roll.success + roll.critical) * usual
        return failed + roll.success * usual + roll.critical * critical

    def attack(self, roll: Faces, wound: Faces, marks: Sequence[Points]) -> Points:
        missed = roll.fail + roll.spare * (marks[0] - 1.0)
        usual = self.wound(wound, False, marks[1]) if self.usual_wound is None else self.usual_wound
        critical = usual
        if self.profile.lethal_hits:
            critical = self.variable(True, False)
        elif any(self.profile.on_critical_hit):
            critical = self.wound(wound, True, marks[2])
        if len(self.sustained) > 1:
            critical = critical * evaluate(self.sustained, usual)
        if critical is usual:
            return missed + (roll.success + roll.critical) * usual
        return missed + roll.success * usual + roll.critical * critical


def tally(profile: Profile, wound: Roll, attacks: list[Factors], in_hand: InHand) -> Tally:
    """A single re-roll takes a failed die not yet re-rolled, a critical hit's wound roll first."""
    kinds, (_, hit_tokens, wound_tokens) = kinds_of(profile), in_hand.tokens
    most_attacks = max(sum([(len(chances) - 1) * n for chances, n in case]) for case in attacks)
    one_each = len(kinds) == 1 and not profile.sustained_hits.highest
    if one_each and most_attacks < SMALL_TABLE and not profile.tokens:
        return _binomial(profile, wound, attacks[0], most_attacks)
    most_hits = most_attacks * (1 + profile.sustained_hits.highest)
    shape = [most_hits + 1] * len(kinds)
    if prod(shape) > 400:
        extra = hit_tokens + wound_tokens + sum(map(bool, in_hand.substitutes))
        shape = _tail_cut(profile, wound, attacks, kinds, most_hits, extra)
    own_mark = any(profile.on_critical_hit) and not profile.lethal_hits
    tokens = (hit_tokens, wound_tokens, wound_tokens if own_mark else 0)
    counters = [counter(count, most_hits) for count in tokens]
    marks, results = prod([len(p) for p, _ in counters]), prod([n + 1 for n in tokens])
    check_work(work := prod(shape) * len(attacks) * (_PER_MARK * marks + _PER_RESULT * results))
    die = _Die(profile, dict(zip(kinds, grid(tuple(shape)), strict=True)))
    if any(tokens) or any(in_hand.substitutes) or len(attacks) > 1:
        split = _with_wound_substituted if in_hand.substitutes[1] else _with_tokens
        cases = split(die, wound, attacks, in_hand, counters)
        spectrum = np.stack(list(cases.values()), axis=-1)
        spent = list(cases)
    else:
        one = die.attack(faces(profile.hit), faces(wound), (1.0, 1.0, 1.0))
        spectrum, spent = of_sum(attacks[0], one)[..., None], [NONE_SPENT]
    if len(shape) == 1:
        chances = np.fft.irfft(spectrum, shape[0], axis=0)
    else:
        chances = np.fft.irfftn(spectrum, shape, axes=range(len(shape)))
    # The transform leaves rounding noise where the true chance is 0.
    chances[chances < NEGLIGIBLE] = 0.0
    used = np.nonzero(chances)[:-1]
    return Tally(chances[tuple([slice(axis.max() + 1) for axis in used])], spent, work)


def _binomial(profile: Profile, wound: Roll, attacks: Factors, most: int) -> Tally:
    """The commonest pool, in which each attack wounds once or not at all, needs no transform."""
    hit, roll = faces(profile.hit), faces(wound)
    automatic = hit.critical if profile.lethal_hits else 0.0
    chance = automatic + (hit.success + hit.critical - automatic) * (roll.success + roll.critical)
    table = binomials(most, chance)
    if all(chances[-1] == 1.0 for chances, _ in attacks):
        return Tally(table[most, :, None], [NONE_SPENT])
    count = reduce(add, [repeated(chances, weapons) for chances, weapons in attacks])
    return Tally((count @ table)[:, None], [NONE_SPENT])


def _with_tokens(
    die: _Die,
    wound: Roll,
    attacks: list[Factors],
    in_hand: InHand,
    counters: list[tuple[Points, Points]],
) -> dict[Spent, Points]:
    """Split the pool by how many failures could be taken again, and add that many fresh dice."""
    hit, substitute = die.profile.hit, in_hand.substitutes[0]
    hit_die, hit_again = retakes(hit, in_hand.tokens[1], in_hand.sixes[0])
    wound_die, wound_again = retakes(wound, in_hand.tokens[2], in_hand.sixes[1])
    trailing = (1,) * len(die.variables)
    marks = [
        points.reshape((-1,) + (1,) * (2 - axis) + trailing)
        for axis, (points, _) in enumerate(counters)
    ]
    one = die.attack(hit_die, wound_die, marks)
    fresh_hits = [die.attack(each, wound_die, [1.0, *marks[1:]]) for each in hit_again]
    fresh = [[die.wound(each, critical) for each in wound_again] for critical in (False, True)]
    swap: Points = 1.0
    if substitute:
        # Every weapon makes an attack, so there is always one die to divide out.
        one = _off_zero(one)
        swap = die.attack(showing(hit, substitute), wound_die, marks) / one
    cases: dict[Spent, Points] = {}
    for on_attacks, factors in enumerate(attacks):
        whole = of_sum(factors, one) * swap
        whole = np.broadcast_to(whole, np.broadcast_shapes(whole.shape, *map(np.shape, marks)))
        for on_hits, part in enumerate(np.tensordot(counters[0][1], whole, 1)):
            part = np.tensordot(counters[1][1], part * prod(fresh_hits[:on_hits]), 1)
            part = np.tensordot(counters[2][1], part, (1, 1))
            for critical, usual in product(range(len(part)), range(len(wound_again) + 1)):
                taken = min(critical + usual, len(wound_again))
                again = prod((*fresh[True][:critical], *fresh[False][critical:taken]))
                key = (on_attacks, on_hits, taken, int(bool(substitute)), 0)
                cases[key] = cases.get(key, 0.0) + part[critical, usual] * again
    return cases


def _with_wound_substituted(
    die: _Die,
    wound: Roll,
    attacks: list[Factors],
    in_hand: InHand,
    counters: list[tuple[Points, Points]],
) -> dict[Spent, Points]:
    """Where the pool makes a wound roll at all, one is divided out and the given face put in."""
    usual = die.usual_wound = _off_zero(die.wound(faces(wound), False))
    cases = _with_tokens(die, wound, attacks, in_hand, counters)
    die.usual_wound = 0.0 * usual
    unspent = _with_tokens(die, wound, attacks, in_hand, counters)
    swap = die.wound(showing(wound, in_hand.substitutes[1]), False) / usual
    return unspent | {(*key[:-1], 1): (cases[key] - unspent[key]) * swap for key in cases}


def _off_zero(values: Points) -> Points:
    """Safe to divide by. It moves a chance by less than one in ten million."""
    return np.where(np.abs(values) < _NEARLY_ZERO, _NEARLY_ZERO, values)


_NEARLY_ZERO = 1e-8
_PROBES = 1.0 + np.geomspace(0.03, 30.0, 16)


def _tail_cut(
    profile: Profile, wound: Roll, attacks: list[Factors], kinds: list[Kind], most: int, extra: int
) -> list[int]:
    """For each kind, a count that is all but never reached: P(X >= k) <= G(z) / z**k for z > 1."""
    rows = np.eye(len(kinds), dtype=bool)[:, :, None]
    die = _Die(profile, dict(zip(kinds, np.where(rows, _PROBES, 1.0), strict=True)))
    with np.errstate(over="ignore", invalid="ignore"):
        one = die.attack(faces(profile.hit), faces(wound), (1.0, 1.0, 1.0))
        growth = np.log(sum(of_sum(factors, one) for factors in attacks))
        bounds = np.fmin.reduce((growth - log(NEGLIGIBLE / 10)) / np.log(_PROBES), axis=-1)
    slack = 1 + extra * (1 + profile.sustained_hits.highest)
    return [smooth(int(np.fmin(most, bound + slack)) + 1) for bound in bounds]
