"""One unit's attack on a target that earlier attacks may have left in any of many states.

Rules read the target as the attack begins: its strength, its leader, its size for Blast. States
that every rule in play reads alike share one calculation, and each other group has its own.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from engine.battle.now.suggestions import AttackOnShow
from engine.effects.attack.weapons import weapon_names
from engine.effects.in_force import InForce
from engine.plan.readings import questions, reader
from engine.plan.scratch import rules_with
from engine.plan.spread import Spread, Standing, Wounds, mixture, worn_down, wounds_of
from engine.plan.strike import Strike
from models.attack.scenario import MortalWounds


class Aftermath(NamedTuple):
    spread: Spread
    # The mean damage lost to models that had fewer wounds left, or after the last of them.
    overkill: float
    # Those that it took, each as often as it was made.
    strikes: tuple[Strike, ...] = ()


class Assault:
    """`chance` is that of its being made at all: a charge can fail."""

    def __init__(
        self,
        rules: InForce,
        shown: AttackOnShow,
        mortals: tuple[MortalWounds, ...] = (),
        chance: float = 1.0,
    ) -> None:
        self.rules, self.shown, self.mortals, self.chance = rules, shown, mortals, chance
        # Mortal wounds come first, and the weapons meet whatever they leave.
        self.opening: Assault | None = None
        names = frozenset(weapon_names(rules, shown.attacker, shown.attack) if mortals else ())
        if names - shown.held_back:
            self.opening = Assault(rules, shown._replace(held_back=names), mortals)
            self.mortals = ()
        self.target = rules.battle.units[shown.target]
        self._strikes: dict[Wounds, Strike] = {}

    @property
    def first(self) -> Strike:
        """Against the target as it stands in the battle."""
        return self.strike(wounds_of(self.target))

    def strike(self, wounds: Wounds) -> Strike:
        if wounds not in self._strikes:
            rules = self.rules
            if wounds != wounds_of(self.target):
                rules = rules_with(rules, worn_down(self.target, wounds))
            self._strikes[wounds] = Strike(rules, self.shown, self.mortals)
        return self._strikes[wounds]

    def __call__(self, before: Spread) -> Aftermath:
        after, overkill, strikes = self.made(before)
        if self.chance < 1:
            after = mixture((self.chance, after), (1 - self.chance, before))
        return Aftermath(after, overkill * self.chance, strikes)

    def made(self, before: Spread) -> Aftermath:
        before, overkill, strikes = self.opening(before) if self.opening else Aftermath(before, 0.0)
        dead = {standing: chance for standing, chance in before.items() if not any(standing.wounds)}
        parts = [(1.0, dead)] if dead else []
        for waiting in self._alike([standing for standing in before if standing not in dead]):
            while waiting:
                # The healthiest state leads to most of the others, so its attack covers them.
                strike = self.strike(waiting[0].wounds)
                covered = {s.wounds: before[s] for s in waiting if strike.covers(s.wounds)}
                after, excess = strike(covered, waiting[0].spent)
                parts.append((1.0, after))
                overkill, strikes = overkill + excess, (*strikes, strike)
                waiting = [standing for standing in waiting if standing.wounds not in covered]
        return Aftermath(parts[0][1] if len(parts) == 1 else mixture(*parts), overkill, strikes)

    def _alike(self, states: list[Standing]) -> Iterable[list[Standing]]:
        """In groups that the rules read alike, the healthiest first."""
        if len(states) < 2:
            return [states]
        rules, target = self.rules, self.target.id
        read = reader(rules, target, questions(rules, self.shown.attacker, target))
        groups: dict[Hashable, list[Standing]] = defaultdict(list)
        for standing in sorted(states, key=lambda each: (-sum(each.wounds), each.wounds)):
            groups[standing.spent, read(standing.wounds)].append(standing)
        return groups.values()
