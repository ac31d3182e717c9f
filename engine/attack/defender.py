"""The defender's choice: the order in which models are offered."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from engine.attack.judge import QUICK_TRIAL, Judge
from engine.attack.orders import Order, best_order, distinct, fixed_order, order_decision
from models.attack.odds import Decision, Decisions
from models.attack.scenario import Combatant, ModelRow, Scenario, WeaponRow

# The rules keep characters behind the rest, so each tier has an order of its own.
_TIERS = {"defender": "Defender offers", "characters": "Defender offers characters"}


class Defender:
    def __init__(self, target: Combatant, fixed: Decisions, most_work: float) -> None:
        self.target, self.fixed = target, fixed
        self.work_left = most_work
        self.groups = {tier: _alike(target, tier == "characters") for tier in _TIERS}
        self.orders = {
            tier: fixed_order(fixed, tier, list(groups)) or tuple(groups)
            for tier, groups in self.groups.items()
        }

    def tired(self) -> bool:
        return self.work_left < 0

    def lined_up(self) -> Combatant:
        return self._unit(self._rows(self.orders))

    def answer(self, scenario: Scenario) -> Scenario:
        """The scenario, whose target is `lined_up()`, with its models in their best order."""
        if all(len(order) < 2 for order in self.orders.values()):
            return scenario
        before = self._rows(self.orders)

        def reordered(orders: dict[str, Order]) -> Scenario:
            rows = self._rows(orders)
            moves = [rows.index(row) for row in before]
            weapons = tuple(_aimed(weapon, moves) for weapon in scenario.weapons)
            return replace(scenario, weapons=weapons, target=self._unit(rows))

        for tier, start in self.orders.items():

            def score(order: Order, tier: str = tier) -> float:
                trial = reordered(self.orders | {tier: order})
                judge = Judge(trial, QUICK_TRIAL)
                harm = judge.score(trial.weapons)
                self.work_left -= judge.work
                return -harm if harm > -inf else -inf

            if len(start) > 1 and not fixed_order(self.fixed, tier, start):
                self.orders[tier] = best_order(start, score, self.tired)
        return reordered(self.orders)

    def decisions(self) -> Iterator[Decision]:
        for tier, order in self.orders.items():
            if len(order) > 1:
                yield order_decision(tier, _TIERS[tier], order, self.fixed)

    def _rows(self, orders: dict[str, Order]) -> list[int]:
        return [row for tier in _TIERS for name in orders[tier] for row in self.groups[tier][name]]

    def _unit(self, rows: list[int]) -> Combatant:
        return replace(self.target, models=tuple(self.target.models[row] for row in rows))


@lru_cache(maxsize=64)
def _alike(target: Combatant, characters: bool) -> dict[str, list[int]]:
    """The rows of one tier, by name, with those that defend alike taken together."""
    groups: dict[ModelRow, list[int]] = {}
    for row, model in enumerate(target.models):
        if model.count and model.character == characters:
            name = model.name if characters else ""
            groups.setdefault(replace(model, name=name, count=1, wounds_lost=0), []).append(row)
    names = distinct(
        " + ".join(dict.fromkeys(target.models[row].name for row in rows))
        for rows in groups.values()
    )
    return dict(zip(names, groups.values(), strict=True))


def _aimed(weapon: WeaponRow, moves: list[int]) -> WeaponRow:
    """Keep Precision on the same character when the rows move."""
    row = weapon.choices.precision_model
    if row is None:
        return weapon
    return replace(weapon, choices=replace(weapon.choices, precision_model=moves[row]))
