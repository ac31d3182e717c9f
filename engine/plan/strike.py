"""One attack with every choice made, as a map from the target's states to its next ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from engine.attack.netting import Token
from engine.attack.play import Choice, choose
from engine.attack.sequence import Attack
from engine.attack.setting import Rank
from engine.attack.states import OVERKILL, States
from engine.battle.now.suggestions import AttackOnShow
from engine.distribution import Array
from engine.effects.attack.modifiers import attack_grants
from engine.effects.attack.proposal import model_row
from engine.effects.cache import cached_per_unit
from engine.effects.casualty_order import allocation_order
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from engine.plan.spread import Spread, Standing, Wounds, wounds_of
from models.attack.odds import Decisions
from models.attack.scenario import ModelRow, MortalWounds, Proposal
from models.attack.weapon_abilities import Ability
from models.battle.unit import Unit

# The target's own. The attacker's single re-rolls end with its attack.
_CARRIED = ("negate", "fragile", "save")
_BY_SIZE = {Ability.BLAST, Ability.CLEAVE}
_SIZE_STEP = 5


# Enough for a grid of two large armies, at about 17 kB each.
@lru_cache(maxsize=512)
def _chosen(proposal: Proposal, fixed: Decisions) -> tuple[Choice, Attack]:
    choice = choose(proposal, fixed)
    return choice, Attack(choice.scenario, choice.armed)


def forget_choices() -> None:
    """Gives up the memory of the attacks that planners have shared."""
    _chosen.cache_clear()


class Strike:
    """Chosen against the target as `rules` have it, and good for any state that it `covers`."""

    def __init__(
        self, rules: InForce, shown: AttackOnShow, mortals: tuple[MortalWounds, ...] = ()
    ) -> None:
        asked = shown.proposal(rules).unnamed(mortal_wounds=mortals), shown.fixed
        choice, attack = _chosen(*asked)
        # Strikes with one key have made their choices in one search, which took `choosing`.
        self.key, self.choosing = hash(asked), choice.work
        self.against = wounds_of(rules.battle.units[shown.target])
        self.scenario, self.decisions, self.attack = choice.scenario, choice.decisions, attack
        self.armed = bool(attack.pools or mortals)
        self._states, self._outcome = attack.states, choice.outcome
        self._per_copy = attack.states.count >> len(attack.states.tokens)
        grants = attack_grants(
            rules, shown.target, shown.attacker, shown.attack, self.scenario.situation
        )
        self._outcomes, self._places = _by_model(
            rules, shown.target, tuple(grants), attack.setting.ranks, attack.states
        )

    @cached_property
    def _counts_models(self) -> bool:
        pools = self.attack.pools
        return any(not _BY_SIZE.isdisjoint(w.abilities) for pool in pools for w in pool.weapons)

    def covers(self, wounds: Wounds) -> bool:
        if wounds not in self._places:
            return False
        living = len(wounds) - wounds.count(0)
        return not self._counts_models or living // _SIZE_STEP == self._states.models // _SIZE_STEP

    def __call__(
        self, before: Mapping[Wounds, float], spent: frozenset[Token]
    ) -> tuple[Spread, float]:
        """The states that follow, and the mean damage that is lost as excess."""
        states = self._states
        gone = sum([1 << bit for bit, token in self._carried() if token in spent])
        places = [gone * self._per_copy + self._places[wounds] for wounds in before]
        if places == [0] and self._outcome is not None:
            end = self._outcome * next(iter(before.values()))
        else:
            start = np.zeros((1, states.size))
            start[0, places] = list(before.values())
            start = states.end_of_saves(start) if states.end_of_saves else start
            parts = self.attack.parts(start)
            end = (parts[-1].after if parts else start)[0]
        # Copies of the states that differ only in the attacker's re-rolls are one to the target.
        by_spent: dict[frozenset[Token], Array] = {}
        for mask, copy in enumerate(end[: states.count].reshape(-1, self._per_copy)):
            now_spent = spent.union([token for bit, token in self._carried() if mask >> bit & 1])
            by_spent[now_spent] = by_spent[now_spent] + copy if now_spent in by_spent else copy
        after: Spread = {}
        for now_spent, copy in by_spent.items():
            for outcome, chance in zip(self._outcomes, copy.tolist(), strict=True):
                if chance > 0:
                    standing = Standing(outcome.wounds, now_spent) if now_spent else outcome
                    after[standing] = after.get(standing, 0.0) + chance
        return after, float(end[OVERKILL])

    def _carried(self) -> Iterator[tuple[int, Token]]:
        for bit, (kind, source, number) in enumerate(self._states.tokens):
            if kind.split()[0] in _CARRIED:
                # A fragile save is numbered by its model's place in line, which changes.
                yield bit, (kind, source, 0 if kind == "fragile" else number)


@cached_per_unit
def _by_model(
    rules: InForce, unit_id: str, grants: tuple[Grant, ...], ranks: tuple[Rank, ...], states: States
) -> tuple[list[Standing], dict[Wounds, int]]:
    """An attack's states, which count wounds by rank, as wounds on each model; and their places."""
    unit = rules.battle.units[unit_id]
    queues = _models_by_row(rules, unit, grants)
    rank_of, behind, full = np.zeros((3, len(unit.models)), dtype=np.intp)
    for number, rank in enumerate(ranks):
        queue = queues[replace(rank.model, count=1)]
        for others in reversed(range(rank.models)):
            index = queue.pop(0)
            rank_of[index], behind[index] = number, others * rank.model.W
            full[index] = unit.models[index].wounds
    left = states.wounds_left[: states.count >> len(states.tokens), rank_of] - behind
    outcomes = [Standing(tuple(row)) for row in np.minimum(np.maximum(left, 0), full).tolist()]
    return outcomes, {outcome.wounds: place for place, outcome in enumerate(outcomes)}


def _models_by_row(
    rules: InForce, unit: Unit, grants: tuple[Grant, ...]
) -> dict[ModelRow, list[int]]:
    """The living models behind each row of the scenario, in the order that they are given up."""
    rows = {model: model_row(rules, unit, model, grants) for model in set(unit.living)}
    queues = defaultdict(list)
    for index in allocation_order(rules.battle, unit):
        if (model := unit.models[index]).wounds:
            queues[rows[model]].append(index)
    return queues
