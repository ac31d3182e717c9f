"""Which of the effects on a unit bear on an attack, and what they change."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec.structs import asdict, replace

from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from models.attack.modifiers import Modifiers
from models.attack.scenario import Situation
from models.library.datasheet import Profile, WeaponProfile
from models.rules.condition import Attack, Condition
from models.rules.terms import holds

Role = Literal["attacking", "defending"]
_Line = TypeVar("_Line", Profile, WeaponProfile)
_NO_SAVE = 7


def unconditional(rules: InForce, unit_id: str) -> list[Grant]:
    """The effects on a unit that hold whoever it meets, and however."""
    return [
        grant
        for grant in rules.grants(unit_id)
        if not (grant.effect.condition.needs_attack or grant.effect.condition.attack)
    ]


def attack_grants(
    rules: InForce, unit_id: str, enemy_id: str, attack: Attack, situation: Situation
) -> list[Grant]:
    """The effects on a unit whose conditions hold in this attack, whichever side makes it."""
    if attack == "melee":
        rules = rules.fighting(unit_id, enemy_id)
    return [
        grant
        for grant in rules.grants(unit_id)
        if fits_attack(rules, grant, unit_id, enemy_id, attack, situation)
    ]


def fits_attack(
    rules: InForce, grant: Grant, unit_id: str, enemy_id: str, attack: Attack, situation: Situation
) -> bool:
    """Whether the parts of its condition that only an attack can answer hold."""
    condition = grant.effect.condition
    return condition.attack in (None, attack) and (
        not condition.needs_attack
        or (
            holds(condition.enemy, rules.tags(enemy_id))
            and _toughness_fits(rules, condition, unit_id, enemy_id)
            and (not condition.picked_enemy or enemy_id in grant.enemies)
            and holds(condition.situation, {fact for fact, on in asdict(situation).items() if on})
            and rules.attacks_at(condition, unit_id, enemy_id)
        )
    )


def _toughness_fits(rules: InForce, condition: Condition, unit_id: str, enemy_id: str) -> bool:
    if (asked := condition.enemy_toughness) is None:
        return True
    theirs = _toughnesses(rules, enemy_id)
    if asked == "higher":
        # A unit has the highest T among its bodyguards, if it has any.
        return max(theirs)[1] > max(_toughnesses(rules, unit_id))[1]
    return all(asked[0] <= toughness <= asked[1] for _, toughness in theirs)


def _toughnesses(rules: InForce, unit_id: str) -> set[tuple[bool, int]]:
    """For each kind of model: whether it is no Character, and its T after modifiers."""
    battle, unit, found = rules.battle, rules.battle.units[unit_id], set()
    for model in set(unit.living or unit.models):
        grants = [g for g in unconditional(rules, unit_id) if rules.covers(g, unit, model)]
        printed = with_set_values(battle.profile(unit, model), grants)[0].T
        change = sum(each.toughness for each in modifiers_of(grants, "defending"))
        found.add((not battle.is_character(unit, model), max(1, printed + change)))
    return found


def modifiers_of(grants: Iterable[Grant], role: Role) -> tuple[Modifiers, ...]:
    """The grants' `attacking` or `defending` modifiers, each named after its rule."""
    return tuple(
        replace(
            modifiers,
            source=grant.source,
            names_weapon=bool(grant.effect.weapon),
            substitute_value=grant.die or modifiers.substitute_value,
        )
        for grant in grants
        if (modifiers := getattr(grant.effect, role))
    )


def with_set_values(line: _Line, grants: Iterable[Grant]) -> tuple[_Line, dict[str, str]]:
    """A stat line or weapon profile with the values that rules set, and which rule set each."""
    values: dict[str, int | None] = {}
    sources: dict[str, str] = {}
    for grant in grants:
        for field, value in grant.effect.set.items():
            if hasattr(line, field) and field not in sources:
                values[field], sources[field] = value, grant.source
    if values.get("InSv") == _NO_SAVE:
        values |= dict.fromkeys(("InSv", "InSv_melee", "InSv_ranged"))
    return (replace(line, **values) if values else line), sources
