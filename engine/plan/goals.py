"""What a plan is judged by."""

from collections.abc import Mapping
from math import prod

from engine.plan.spread import Result, Standing, Toll, Wounds, points_of, wounds_of
from engine.plan.turn import Turn
from engine.plan.victory import Stakes
from models.battle.plan import Aim, Plan

Results = Mapping[str, Result]


class Goal:
    """The most points of damage. Wounds break ties, for armies whose points are unknown."""

    # The targets whose chances, in `guess`, multiply.
    needed: tuple[str, ...] = ()

    def merit(self, results: Results) -> float:
        """Higher is better."""
        return sum([_damage(result.toll) for result in results.values()])

    def chance(self, results: Results) -> float | None:
        """That it is met, for a goal that is met or not."""
        return None

    def guess(self, target: str, wounds: Wounds, toll: Toll) -> tuple[float, float]:
        """Roughly what one target's being left so adds to the merit, and whether it is enough."""
        return _damage(toll), 0.0


class _Trade(Goal):
    def __init__(self, turn: Turn, threats: Mapping[str, float]) -> None:
        units = turn.battle.units
        self._spared = {
            key: threat / (points_of(units[key]) or 1) for key, threat in threats.items()
        }

    def merit(self, results: Results) -> float:
        return sum([self.guess(target, (), result.toll)[0] for target, result in results.items()])

    def guess(self, target: str, wounds: Wounds, toll: Toll) -> tuple[float, float]:
        return _damage(toll) + self._spared.get(target, 0) * toll.points, 0.0


class _Slay(Goal):
    """Every one of some models, given as indexes by unit."""

    def __init__(self, turn: Turn, models: Mapping[str, list[int]]) -> None:
        self._start = {key: wounds_of(turn.rules.battle.units[key]) for key in models}
        self._models = {
            key: indexes
            for key, indexes in models.items()
            if any(self._start[key][index] for index in indexes)
        }
        self.needed = tuple(self._models)

    def merit(self, results: Results) -> float:
        if not self.needed:
            return super().merit(results)
        ties = sum([self._tie(target, result.toll) for target, result in results.items()])
        return self.chance(results) + ties

    def chance(self, results: Results) -> float:
        def slain(target: str) -> float:
            spread = results[target].spread if target in results else {}
            return sum([p for standing, p in spread.items() if self._met(target, standing.wounds)])

        return min(1.0, prod(map(slain, self.needed), start=1.0))

    def guess(self, target: str, wounds: Wounds, toll: Toll) -> tuple[float, float]:
        if not self.needed:
            return super().guess(target, wounds, toll)
        return self._tie(target, toll), float(target in self._models and self._met(target, wounds))

    def _met(self, target: str, wounds: Wounds) -> bool:
        return not any(wounds[index] for index in self._models[target])

    def _tie(self, target: str, toll: Toll) -> float:
        worn = toll.wounds / sum(self._start[target]) if target in self._models else 0
        return 1e-6 * worn + 1e-11 * _damage(toll)


class _Score(Goal):
    """Victory points, one objective or one card. Damage breaks ties."""

    def __init__(self, stakes: Stakes, aim: Aim) -> None:
        self._stakes, self._aim = stakes, aim

    def merit(self, results: Results) -> float:
        return self._figure(results) + 1e-7 * super().merit(results)

    def chance(self, results: Results) -> float | None:
        if self._aim.kind == "card":
            return self._stakes.victory(results).cards.get(self._aim.name, (0.0, 0.0))[0]
        return self._figure(results) if self._aim.kind == "objective" else None

    def guess(self, target: str, wounds: Wounds, toll: Toll) -> tuple[float, float]:
        alone = self._figure({target: Result({Standing(wounds): 1.0}, toll)}) - self._figure({})
        # It may take losses from several units to win an objective, so each is credited a share.
        shares = self._stakes.control_lost(target, wounds)
        if self._aim.kind == "objective":
            shares = {self._aim.name: shares.get(self._aim.name, 0.0)}
        return alone + 0.3 * sum(shares.values()) + 1e-7 * _damage(toll), 0.0

    def _figure(self, results: Results) -> float:
        victory, (kind, name) = self._stakes.victory(results), (self._aim.kind, self._aim.name)
        if kind == "card":
            chance, vp = victory.cards.get(name, (0.0, 0.0))
            return chance + 1e-3 * vp
        return victory.objectives.get(name, 0.0) if kind == "objective" else victory.vp


def goal_of(plan: Plan, turn: Turn, stakes: Stakes, threats: Mapping[str, float]) -> Goal:
    battle, aim = turn.rules.battle, plan.aim
    if plan.goal:
        return _Slay(turn, {key: list(range(len(battle.units[key].models))) for key in plan.goal})
    if aim.kind == "character":
        unit = battle.units[aim.name]
        own = [
            index
            for index, model in enumerate(unit.models)
            if model.part == aim.part and battle.is_character(unit, model)
        ]
        return _Slay(turn, {unit.id: own})
    if aim.kind == "trade":
        return _Trade(turn, threats)
    return Goal() if aim.kind == "points" else _Score(stakes, aim)


def _damage(toll: Toll) -> float:
    return toll.value + 1e-6 * toll.wounds
