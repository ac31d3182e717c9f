"""The distances and the numbers of models that decide which weapons take part in an attack."""

from typing import NamedTuple

from engine.effects.attack.ranges import carriers
from engine.effects.attack.weapons import profiles_for, ready_weapons
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from engine.effects.stats import weapon_stats
from models.battle.battle import InRange
from models.names import fold

_BETTER_AT_HALF_RANGE = ("melta", "rapid fire")


class WeaponReach(NamedTuple):
    """One weapon of an attacker: how many models carry it, and how many were said to reach."""

    carried: int
    said: InRange


def gains_at_half_range(abilities: tuple[str, ...]) -> bool:
    return any(fold(ability).startswith(_BETTER_AT_HALF_RANGE) for ability in abilities)


@cached_per_battle
def range_steps(rules: InForce, unit_id: str) -> tuple[float, ...]:
    """The distances beyond which the unit's shooting gets worse, nearest first."""
    unit = rules.battle.units[unit_id]
    steps: set[float] = set()
    for model in dict.fromkeys(unit.living):
        for weapon in ready_weapons(rules, unit, model):
            for profile in profiles_for(weapon, "ranged"):
                now = weapon_stats(rules, unit, model, weapon, profile)
                steps.add(int(now.range))
                if gains_at_half_range(now.abilities):
                    steps.add(int(now.range) / 2)
    return tuple(sorted(steps))


def reach_of(rules: InForce, unit_id: str, target_id: str, title: str) -> WeaponReach:
    """`title` is a weapon's name, or that of one of its profiles as an attack lists it."""
    battle, unit = rules.battle, rules.battle.units[unit_id]
    weapons = (w for part in unit.living_parts for w in battle.datasheet(unit, part).weapons)
    name = next((w.name for w in weapons if title in map(w.title, w.profiles)), title)
    about = unit_id, target_id, name
    said = (each for each in battle.in_range if (each.unit, each.target, each.weapon) == about)
    nothing = InRange(unit=unit_id, target=target_id, weapon=name)
    return WeaponReach(len(carriers(rules, unit, name)), next(said, nothing))
