"""What the rules that bear on an attack can tell apart among its target's states."""

from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import NamedTuple

from engine.effects.attack.bearing import may_change_attack
from engine.effects.attack.modifiers import Role
from engine.effects.cache import cached_per_unit
from engine.effects.in_force import InForce
from engine.effects.unit_states import own_tags
from engine.plan.spread import Wounds, worn_down
from models.battle.battle import Battle
from models.battle.unit import Unit
from models.names import fold
from models.rules.bearing import OF_UNITS, asks, names_in
from models.rules.condition import Condition
from models.rules.states import MODEL_COUNTS

# These can change while the unit still has every kind of model.
_OF_STRENGTH = frozenset(
    {
        "wounded",
        "two characters",
        "below starting strength",
        "at or below half-strength",
        "below half-strength",
        *MODEL_COUNTS,
    }
)


class _Count(NamedTuple):
    models_at_least: int
    wounds_at_most: int
    wounded: bool


class Questions(NamedTuple):
    """What the rules ask about the target."""

    states: frozenset[str]
    counts: frozenset[_Count]
    model_names: bool


def questions(rules: InForce, attacker: str, target: str) -> Questions:
    # Most attackers have no effect that the target gives, and then ask the same of every target.
    about = target if target in _givers(rules, attacker) else None
    one, other = (
        _asked(rules, attacker, "attacking", about),
        _asked(rules, target, "defending", target),
    )
    return Questions(
        one.states | other.states, one.counts | other.counts, one.model_names or other.model_names
    )


@cached_per_unit
def _givers(rules: InForce, unit_id: str) -> set[str]:
    return {each for grant in rules.possible(unit_id) for each in (grant.bearer, grant.ref.unit)}


@cached_per_unit
def _asked(rules: InForce, unit_id: str, role: Role, target: str | None) -> Questions:
    """By the effects on a unit that bear on an attack, themselves or through what they grant."""
    found: list[Condition] = []
    for grant in rules.possible(unit_id):
        if may_change_attack(grant.effect, role):
            about_target = target in (unit_id, grant.bearer, grant.ref.unit)
            for condition in (grant.condition, grant.effect.condition):
                found.append(condition if about_target else Condition(enemy=condition.enemy))
    terms = (value for c in found for what, _, value in asks(c) if what in OF_UNITS)
    counts = (
        _Count(c.models_at_least, c.bearer_wounds_at_most or 0, c.bearer_wounded)
        for c in found
        if c.models_at_least or c.bearer_wounded or c.bearer_wounds_at_most is not None
    )
    return Questions(
        _OF_STRENGTH.intersection(names_in(terms)),
        frozenset(counts),
        any(condition.has_model for condition in found),
    )


@cached_per_unit
def reader(rules: InForce, target: str, asked: Questions) -> Callable[[Wounds], Hashable]:
    """Gives all that those questions can learn from a state."""
    kinds = _kinds(rules, target, asked.model_names)
    return cache(partial(_reading, rules.battle, rules.battle.units[target], kinds, asked))


def _reading(
    battle: Battle, unit: Unit, kinds: list[Hashable], asked: Questions, wounds: Wounds
) -> Hashable:
    living = frozenset([kind for kind, left in zip(kinds, wounds, strict=True) if left])
    if not (asked.states or asked.counts):
        return living
    unit = worn_down(unit, wounds)

    def answer(count: _Count) -> Hashable:
        hurt = {
            (m.part, m.wounds <= count.wounds_at_most, m.wounds < battle.profile(unit, m).W)
            for m in unit.living
            if count.wounds_at_most or count.wounded
        }
        return count, len(unit.living) >= count.models_at_least, frozenset(hurt)

    return living, asked.states & own_tags(battle, unit), frozenset(map(answer, asked.counts))


def _kinds(rules: InForce, unit_id: str, named: bool) -> list[Hashable]:
    """For each model, what the unit loses with the last of its kind."""
    battle, unit = rules.battle, rules.battle.units[unit_id]
    keys = (k for part in range(len(unit.parts)) for k in battle.datasheet(unit, part).rules)
    gear = {fold(rule.wargear) for k in keys if (rule := battle.rules.get(k)) and rule.wargear}
    return [
        (
            model.part,
            model.profile,
            model.name if named or battle.datasheet(unit, model.part).model_keywords else "",
            frozenset(gear and gear.intersection(map(fold, (*model.wargear, *model.weapons)))),
        )
        for model in unit.models
    ]
