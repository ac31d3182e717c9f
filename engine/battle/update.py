"""A battle in the middle of one action: its state so far, its log lines, and unanswered events."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.effects.in_force import InForce
from engine.effects.incremental import IncrementalInForce
from models.base import InputError
from models.battle.actions import Credit
from models.battle.moment import last_moment
from models.battle.unit import Model, Unit
from models.phrases import counted, noun
from models.rules.effect import Until
from models.rules.rule import Event


class Happening(NamedTuple):
    """An event, with the rules as they stood just before it: the dead still had theirs."""

    event: Event
    before: InForce
    unit: str
    # The part destroyed, or that of the model destroyed; None for the whole unit.
    part: int | None = None
    state: str = ""
    # The model destroyed.
    model: Model | None = None
    credit: Credit | None = None
    # Rules that would answer it with a gain do not.
    unpaid: bool = False
    # It is being taken back, and so are the gains that it paid.
    reversed: bool = False
    # The rule that forced the test.
    forced_by: str = ""
    # States that the unit has for this event alone.
    states: tuple[str, ...] = ()
    # A rule's outcome caused it, not an attack.
    from_rule: bool = False


class BattleUpdate:
    """Collects one action's changes. `battle` is the state so far, and `rules` reads it."""

    def __init__(self, rules: InForce) -> None:
        self.battle = rules.battle
        self.lines: list[str] = []
        self.warnings: list[str] = []
        self.happenings: list[Happening] = []
        # A rule's outcomes are being carried out, so what happens now is no attack's doing.
        self.by_rule = False
        self._rules = rules

    @property
    def rules(self) -> InForce:
        if self._rules.battle is not self.battle:
            self._rules = IncrementalInForce(self.battle, self._rules)
        return self._rules

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.battle.units:
            raise InputError(f'This battle has no unit "{unit_id}"')
        return self.battle.units[unit_id]

    def side_name(self, side: int) -> str:
        return self.battle.sides[side].name

    def last_moment(self, until: Until, side: int) -> int:
        return last_moment(until, self.battle.moment, self.battle.active == side)

    def change(self, **fields: Any) -> None:
        self.battle = replace(self.battle, **fields)

    def change_side(self, side: int, **fields: Any) -> None:
        sides = list(self.battle.sides)
        sides[side] = replace(sides[side], **fields)
        self.change(sides=tuple(sides))

    def change_unit(self, unit_id: str, **fields: Any) -> None:
        self.change(units=self.battle.units | {unit_id: replace(self.unit(unit_id), **fields)})

    def set_state(self, unit_id: str, state: str, until: Until = "end of phase") -> None:
        unit = self.unit(unit_id)
        self.change_unit(unit_id, states=unit.states | {state: self.last_moment(until, unit.side)})

    def clear_states(self, unit_id: str, *cleared: str) -> None:
        states = self.unit(unit_id).states
        self.change_unit(unit_id, states={k: v for k, v in states.items() if k not in cleared})

    def count(self, side: int, counter: str, change: int) -> None:
        """Moves a counter, which never goes below zero. A pool loses its lowest dice."""
        counters = self.battle.sides[side].counters
        value = max(0, counters.get(counter, 0) + change)
        self.change_side(side, counters=counters | {counter: value})
        pools = self.battle.sides[side].pools
        if (extra := len(pools.get(counter, ())) - value) > 0:
            self.change_side(side, pools=pools | {counter: pools[counter][extra:]})

    def gain(self, side: int, counter: str, amount: int, why: str) -> None:
        self.count(side, counter, amount)
        self.lines.append(f"{self.side_name(side)} {amount:+} {noun(counter, amount)}: {why}")


def priced(cost: Mapping[str, int]) -> str:
    return " + ".join(counted(amount, counter) for counter, amount in cost.items())
