"""One pool's attacks, as a map from one distribution over the target's states to another."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.attack.allocation import Route
from engine.attack.attack_dice import AttackDice, Factors, attack_counts, counting_work
from engine.attack.damage import attack_step
from engine.attack.editions import Rules
from engine.attack.factoring import through_factors, worth_factoring
from engine.attack.limits import check_work, pay
from engine.attack.netting import Token, substitute_face, to_six
from engine.attack.pools import Pool, Profile
from engine.attack.rolls import Roll
from engine.attack.saves import save_stage
from engine.attack.setting import Setting
from engine.attack.states import States
from engine.attack.steps import DENSE_UP_TO, OneAtATime, WoundResolver, mixed, parted
from engine.attack.tally import NONE_SPENT, InHand, Spent, Tally, kinds_of, tally
from engine.distribution import Array, Indices, overlay
from models.attack.scenario import Rulings

_AS_LISTED = Route()
_BEFORE_SAVES = ("attacks", "hit", "wound")


class Opening(NamedTuple):
    """What a pool reads from the state before it rolls."""

    wound: Roll
    picked: tuple[int, ...]
    in_hand: InHand = InHand()


def routes_of(setting: Setting, profile: Profile) -> list[Route]:
    picks = profile.precision or ()
    if not (picks or profile.groups):
        return [_AS_LISTED]
    prefixes = [picks]
    if setting.rules.precision_per_pool:
        prefixes += [picks[:n] for n in range(1, len(picks))]
    if profile.precision_on_criticals:
        prefixes.append(())
    groups = profile.groups
    routes = [Route(picked, groups) for picked in prefixes]
    if groups and profile.devastating_wounds:
        routes += [Route(picked) for picked in prefixes]
    return routes


def _toughness_claims(setting: Setting, profile: Profile) -> list[tuple[bool, int]]:
    """The unit has the highest T among bodyguards, or among characters if there are no others."""
    pairs = zip(setting.ranks, profile.defences, strict=True)
    return [(not rank.model.character, defence.toughness) for rank, defence in pairs]


def first_toughness(setting: Setting, profile: Profile) -> int:
    return max(_toughness_claims(setting, profile))[1]


@lru_cache(maxsize=256)
def _tally(
    profile: Profile, dice: tuple[AttackDice, ...], opening: Opening, whole_roll: bool
) -> Tally:
    check_work(counting := counting_work(dice, opening.in_hand.tokens[0], whole_roll))
    attacks = attack_counts(dice, opening.in_hand.tokens[0], whole_roll)
    made = tally(profile, opening.wound, attacks, opening.in_hand)
    return made._replace(work=made.work + counting) if counting else made


# Few are kept, as they can be large: enough for the attack that follows a choice between pools.
@lru_cache(maxsize=16)
def _stages(
    rules: Rules, rulings: Rulings, states: States, profile: Profile, picked: tuple[int, ...]
) -> list[WoundResolver]:
    stages: list[WoundResolver] = []
    for kind in kinds_of(profile):
        # Mortal wounds do not follow the declared order of groups.
        groups = () if kind.devastating else profile.groups
        precise = kind.bonus.precision or not profile.precision_on_criticals
        track = states.tracks[Route(picked if precise else (), groups)]
        fail = attack_step(rules, rulings, states, track, profile, kind)
        if kind.devastating:
            stages.append(OneAtATime(fail))
        else:
            stages.append(save_stage(rules, states, track, profile, kind.bonus.ap, fail))
    return stages


class Volley:
    """If `first`, it will only meet the unit as the scenario describes it."""

    def __init__(self, setting: Setting, states: States, pool: Pool, first: bool = False) -> None:
        self.setting, self.states, self.pool = setting, states, pool
        self.profile = pool.profile
        self.kinds = kinds_of(self.profile)
        self.openings = self._openings(first)
        self._tallies: dict[Opening, Tally] = {}
        self._stages: dict[tuple[int, ...], list[WoundResolver]] = {}
        self._spending: dict[Spent, Indices] = {}

    def __call__(self, before: Array) -> Array:
        """Resolve the pool on each row of `before`."""
        return self._resolve(before, len(self.kinds))

    @property
    def work(self) -> int:
        """Roughly the multiplications in one call, with numpy's fixed costs counted as some."""
        size = self.states.size
        wounds = sum([tally.chances.size for tally in self._tallies.values()])
        return 500_000 + wounds * size * (min(size, DENSE_UP_TO) + 20 * len(self.setting.ranks))

    def holding_back(self, before: Array) -> Array:
        """Resolve all but devastating wounds, whose numbers become the leading axes."""
        return self._resolve(before, sum([not kind.devastating for kind in self.kinds]))

    def held_back(self) -> list[WoundResolver]:
        stages = self.stages(self.profile.precision or ())
        return [stage for stage, kind in zip(stages, self.kinds, strict=True) if kind.devastating]

    def _resolve(self, before: Array, kinds: int) -> Array:
        total: Array | None = None
        for place, part in parted(before, [mask for _, mask in self.openings]):
            opening = self.openings[place][0]
            chances, spent, work = self.tally(opening)
            pay(work)
            stages = self.stages(opening.picked)[:kinds]
            if worth_factoring(chances, kinds, part):
                after = self._spend(through_factors(chances, stages, part), spent)
            else:
                after = self._spend(mixed(chances, stages[0].after(part, len(chances) - 1)), spent)
                for stage in stages[1:]:
                    after = stage.through(after)
            total = after if total is None else overlay(total, after)
        assert total is not None
        return total

    def _spend(self, after: Array, spent: list[Spent]) -> Array:
        """Sum over the axis of single re-rolls spent, moving each case to the states without."""
        if spent == [NONE_SPENT]:
            return after[..., 0, :, :]
        total = np.zeros_like(after[..., 0, :, :])
        for case, counts in enumerate(spent):
            part = after[..., case, :, :]
            if any(counts):
                np.add.at(total.T, self._without(counts), part.T)
            else:
                total += part
        return total

    def _without(self, counts: Spent) -> Indices:
        """Where each state goes on spending so many single re-rolls of each kind."""
        if counts not in self._spending:
            states, targets = self.states, np.arange(self.states.size)
            for tokens, count in zip(self._spendable(), counts, strict=True):
                for _ in range(count):
                    once = states.spending(tokens)
                    targets[: states.count] = once[targets[: states.count]]
            self._spending[counts] = targets
        return self._spending[counts]

    def _spendable(self) -> list[tuple[Token, ...]]:
        """The tokens behind each number of a `Spent`."""
        profile = self.profile
        substitutes = map(profile.substitutes_for, _BEFORE_SAVES[1:])
        return [*map(profile.tokens_for, _BEFORE_SAVES), *substitutes]

    def attacks(self, opening: Opening) -> list[Factors]:
        whole_roll = self.setting.rules.reroll_whole_roll
        return attack_counts(self.pool.dice, opening.in_hand.tokens[0], whole_roll)

    def tally(self, opening: Opening) -> Tally:
        if opening not in self._tallies:
            # Saves come later, so targets that are wounded alike share a tally.
            profile = self.profile._replace(defences=(), groups=(), precision=None)
            whole_roll = self.setting.rules.reroll_whole_roll
            self._tallies[opening] = _tally(profile, self.pool.dice, opening, whole_roll)
        return self._tallies[opening]

    def stages(self, picked: tuple[int, ...]) -> list[WoundResolver]:
        if picked not in self._stages:
            rules, rulings = self.setting.rules, self.setting.scenario.rulings
            self._stages[picked] = _stages(rules, rulings, self.states, self.profile, picked)
        return self._stages[picked]

    def _openings(self, first: bool) -> list[tuple[Opening, Array | None]]:
        """The ways that the pool can open, each with a mask of the states that open so."""
        profile, states, rules = self.profile, self.states, self.setting.rules
        picks = profile.precision or ()
        usual = profile.wound_roll(first_toughness(self.setting, profile))
        # Tokens for saves and damage do not change how a pool opens.
        tokens = profile.tokens and any(self._spendable())
        if (first or len(profile.defences) == 1) and not tokens and len(picks) < 2:
            return [(Opening(usual, picks), None)]
        needed = [profile.wound_roll(defence.toughness).needed for defence in profile.defences]
        toughness_varies = rules.toughness_per_pool and len(set(needed)) > 1
        pick_varies = rules.precision_per_pool and len(picks) > 1
        if not (toughness_varies or pick_varies or tokens):
            return [(Opening(usual, picks), None)]
        columns = np.zeros((9, states.count), dtype=np.intp)
        columns[0] = self._wound_rolls(needed) if toughness_varies else usual.needed
        columns[1] = len(picks)
        if pick_varies:
            columns[1] = (states.wounds_left[:, picks] > 0).argmax(axis=1) + 1
        if tokens:
            columns[2:] = self._in_hand()
        codes = 32 ** np.arange(len(columns)) @ columns
        openings: list[tuple[Opening, Array | None]] = []
        for code in dict.fromkeys(codes.tolist()):
            matches = codes == code
            roll, picked, *held = columns[:, matches.argmax()].tolist()
            mask = states.padded(matches)
            in_hand = InHand(tuple(held[:3]), tuple(held[3:5]), tuple(held[5:]))
            opening = Opening(profile.wounding_on(roll), picks[:picked], in_hand)
            openings.append((opening, mask))
        return openings

    def _in_hand(self) -> list[Indices]:
        """In each state, the numbers of an `InHand`."""
        held, spendable = self.states.held, self._spendable()
        faces = [held(tokens) * sum(map(substitute_face, tokens)) for tokens in spendable[3:]]
        sixes = [
            held([token for token in tokens if token[0] == to_six(roll)])
            for roll, tokens in zip(_BEFORE_SAVES[1:], spendable[1:3], strict=True)
        ]
        attacks, hits, wounds = map(held, spendable[:3])
        # A pool that substitutes a wound roll leaves the other single uses on wounds to the next.
        free = faces[1] == 0
        return [attacks, hits, wounds * free, sixes[0], sixes[1] * free, *faces]

    def _wound_rolls(self, needed: list[int]) -> Indices:
        """In each state, the roll that wounds the toughest living bodyguard, or else model."""
        claims = _toughness_claims(self.setting, self.profile)
        last, *others = sorted(range(len(claims)), key=claims.__getitem__)
        rolls = np.full(self.states.count, needed[last])
        for rank in others:
            rolls[self.states.wounds_left[:, rank] > 0] = needed[rank]
        return rolls
