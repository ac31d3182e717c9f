"""What the attack engine answers."""

from typing import Literal

import msgspec

from models.attack.scenario import Scenario
from models.base import Value


class FunnelStep(Value, frozen=True):
    """One step of a funnel: how many are expected, the D6 roll needed if any, and why."""

    name: Literal["attacks", "hits", "wounds", "mortal wounds", "unsaved", "damage", "overkill"]
    mean: float
    why: str
    needed: int | None = None


class Funnel(Value, frozen=True):
    """One pool of weapons, or one source of mortal wounds, from its dice to the wounds lost."""

    name: str
    stages: tuple[FunnelStep, ...]


class Losses(Value, frozen=True, kw_only=True):
    """Entry n of `damage` and `slain` is the chance of losing exactly n wounds or models."""

    damage: tuple[float, ...]
    slain: tuple[float, ...]
    destroyed: float
    mean_damage: float
    mean_slain: float
    # From the 10th to the 90th percentile, so at least four results in five.
    likely_damage: tuple[int, int]
    likely_slain: tuple[int, int]


class Odds(Losses, frozen=True, kw_only=True):
    """The target's losses, and how they come about."""

    # From Hazardous and backfires. With no attacking models given, `damage` counts mortal wounds.
    attacker: Losses | None = None
    funnels: tuple[Funnel, ...] = ()
    assumed: tuple[str, ...] = ()
    # Fields of `Rulings` whose other reading would change a roll in this attack.
    rulings: tuple[str, ...] = ()
    # Weapons that cannot be used here, each with the reason.
    left_out: tuple[str, ...] = ()
    not_counted: tuple[str, ...] = ()
    # Each Character that Precision is aimed at, with the chance that it is slain.
    picked_out: tuple[tuple[str, float], ...] = ()


class Decision(Value, frozen=True, kw_only=True):
    """A player's choice. `id` and the options' labels stay the same from one click to the next."""

    id: str
    label: str
    options: tuple[str, ...]
    chosen: str
    fixed: bool = False


class Decisions(Value, frozen=True):
    """What the player has fixed, as (id, option). Whatever no longer fits is left to the search."""

    chosen: tuple[tuple[str, str], ...] = ()

    def get(self, decision: str) -> str | None:
        return dict(self.chosen).get(decision)

    def fixing(self, decision: str, option: str | None) -> "Decisions":
        """These decisions with one more fixed or, given None, handed back to the search."""
        others = tuple(pair for pair in self.chosen if pair[0] != decision)
        chosen = others if option is None else (*others, (decision, option))
        return msgspec.structs.replace(self, chosen=chosen)


class Play(Value, frozen=True, kw_only=True):
    """An attack with every choice made. `odds` is what `scenario` resolves to."""

    scenario: Scenario
    odds: Odds
    decisions: tuple[Decision, ...] = ()
    # What the players were taken to aim at, in words.
    goal: str


class RuleWorth(Value, frozen=True, kw_only=True):
    """The attack with this rule, less the same attack without it."""

    name: str
    kind: Literal["rule", "ability", "situation"]
    destroyed: float
    mean_damage: float
