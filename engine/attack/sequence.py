"""A whole attack: each of its parts maps the distribution over the target's states to the next."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from engine.attack.allocation import Route
from engine.attack.held_back import resolve_holding_back
from engine.attack.limits import Allowance
from engine.attack.mortal_wounds import inflicted, suffer
from engine.attack.netting import Token
from engine.attack.pools import Armed, Pool, arm, gather
from engine.attack.setting import Setting
from engine.attack.states import States, states_of
from engine.attack.volley import Volley, routes_of
from engine.attack.weapons import Weapon
from engine.distribution import Array
from models.attack.scenario import MortalWounds, Scenario, WeaponRow


class Part(NamedTuple):
    """One link of the chain. `cause` is None for the devastating wounds that were held back."""

    cause: Volley | MortalWounds | None
    before: Array
    after: Array


def routes_for(setting: Setting, pools: Iterable[Pool]) -> list[Route]:
    routes = [route for pool in pools for route in routes_of(setting, pool.profile)]
    return [*routes, Route()] if setting.scenario.mortal_wounds else routes


def tokens_for(pools: Iterable[Pool]) -> tuple[Token, ...]:
    return tuple(sorted({token for pool in pools for token in pool.profile.tokens}))


def suffer_from(setting: Setting, states: States, source: MortalWounds, before: Array) -> Array:
    count = inflicted(source, "target")
    modifiers = setting.scenario.modifiers
    return suffer(setting.ranks, states, before, count, modifiers=modifiers, psychic=source.psychic)


class Attack:
    def __init__(self, scenario: Scenario, armed: Mapping[WeaponRow, Armed] | None = None) -> None:
        """`armed` has rows that are already worked out for this target and these rules."""
        self.setting = setting = Setting(scenario)
        self.left_out = list(scenario.left_out)
        # Whether the last result had to be rounded.
        self.rounded = False
        usable = []
        for row in scenario.weapons:
            if armed and row in armed:
                usable.append(armed[row])
            elif row.count:
                weapon = Weapon(row, setting)
                if reason := weapon.barred():
                    self.left_out.append(f"{row.name}: {reason}")
                else:
                    usable.append(arm(weapon))
        self.pools = gather(usable)
        routes = routes_for(setting, self.pools)
        self.states = states_of(setting.ranks, routes, tokens_for(self.pools))

    @cached_property
    def _volleys(self) -> list[Volley]:
        return [Volley(self.setting, self.states, pool) for pool in self.pools]

    def parts(self, start: Array | None = None) -> list[Part]:
        """From the target as the scenario has it, or from the chances in `start` of each state."""
        with Allowance():
            return self._parts(start)

    def _parts(self, start: Array | None) -> list[Part]:
        setting, states = self.setting, self.states
        before = states.start() if start is None else start
        parts: list[Part] = []

        def now() -> Array:
            return parts[-1].after if parts else before

        def mortal_wounds(late: bool) -> None:
            for source in setting.scenario.mortal_wounds:
                if source.after_attacks == late:
                    parts.append(Part(source, now(), suffer_from(setting, states, source, now())))

        mortal_wounds(late=False)
        if start is None:
            volleys = [
                Volley(setting, states, pool, first=not (earlier or parts))
                for earlier, pool in enumerate(self.pools)
            ]
        else:
            volleys = self._volleys
        if setting.rules.devastating_waits and any(v.profile.devastating_wounds for v in volleys):
            history, self.rounded = resolve_holding_back(volleys, now())
            for cause, after in zip([*volleys, None], history, strict=True):
                parts.append(Part(cause, now(), after))
        else:
            for volley in volleys:
                parts.append(Part(volley, now(), volley(now())))
        mortal_wounds(late=True)
        return parts
