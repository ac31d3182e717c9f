"""The order in which a unit's models are given up."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from models.battle.battle import Battle
from models.battle.unit import Model, Unit
from models.dice import parse_dice
from models.library.datasheet import Weapon, WeaponProfile

# Models of one kind are interchangeable: part, name, weapons and wargear.
Kind = tuple[int, str, tuple[str, ...], tuple[str, ...]]
# Weapons are compared against a target between infantry and tanks.
_TOUGHNESS, _SAVE = 6, 3


def kind_of(model: Model) -> Kind:
    return model.part, model.name, tuple(sorted(model.weapons)), tuple(sorted(model.wargear))


def allocation_order(battle: Battle, unit: Unit) -> list[int]:
    """Every model's index, dead or alive, in the order in which a careful player gives them up.

    The model that the player named goes first. The rules then put the wounded first and Characters
    last. Of the rest, plain models go first, then the worst armed, and those with wargear last.
    """
    kinds = [kind_of(model) for model in unit.models]
    how_common = Counter(kinds)
    worth = {kind: _worth(battle, unit, unit.models[kinds.index(kind)]) for kind in how_common}

    def rank(index: int) -> tuple[object, ...]:
        model, kind = unit.models[index], kinds[index]
        wounded = 0 < model.wounds < battle.profile(unit, model).W
        by_the_rules = battle.is_character(unit, model), not wounded
        return index != unit.next_casualty, by_the_rules, worth[kind], -how_common[kind], -index

    return sorted(range(len(unit.models)), key=rank)


def living_in_order(battle: Battle, unit: Unit) -> list[int]:
    return [index for index in allocation_order(battle, unit) if unit.models[index].wounds]


def casualty_choices(battle: Battle, unit: Unit) -> list[int]:
    """One living model of each kind and state of health, in the usual order."""
    choices: dict[tuple[Kind, int], int] = {}
    for index in living_in_order(battle, replace(unit, next_casualty=None)):
        model = unit.models[index]
        choices.setdefault((kind_of(model), model.wounds), index)
    return list(choices.values())


def special_gear(battle: Battle, unit: Unit, model: Model) -> list[str]:
    """What the model carries that its datasheet's rank and file do not."""
    rows = battle.datasheet(unit, model.part).sizes[-1].models
    plain = max(rows, key=lambda row: row.count)
    extra = Counter((*model.weapons, *model.wargear)) - Counter((*plain.weapons, *plain.wargear))
    return list(extra)


def _worth(battle: Battle, unit: Unit, model: Model) -> tuple[bool, bool, bool, float]:
    """Sorts a model that is cheap to lose before one that is dear."""
    special = special_gear(battle, unit, model)
    weapons = {weapon.name: weapon for weapon in battle.datasheet(unit, model.part).weapons}
    carried = [weapons[name] for name in sorted(model.weapons) if name in weapons]
    guns = [_harm(weapon) for weapon in carried if weapon.profiles[0].range != "melee"]
    blades = [_harm(weapon) for weapon in carried if weapon.profiles[0].range == "melee"]
    has_wargear = any(item in model.wargear for item in special)
    harm = sum(guns) + max(blades, default=0)
    return unit.parts[model.part].joined, bool(special), has_wargear, harm


@lru_cache(maxsize=1024)
def _harm(weapon: Weapon) -> float:
    """The mean damage of its best profile, without its abilities. It only ranks models."""
    return max(map(_profile_harm, weapon.profiles))


def _profile_harm(profile: WeaponProfile) -> float:
    strength = profile.S
    hits = 1 if profile.skill is None else (7 - profile.skill) / 6
    steps = (2 * strength > _TOUGHNESS, strength >= _TOUGHNESS, strength > _TOUGHNESS)
    wounds = (1 + sum(steps) + (strength >= 2 * _TOUGHNESS)) / 6
    unsaved = min(6, _SAVE - profile.AP - 1) / 6
    return parse_dice(profile.A).mean * hits * wounds * unsaved * parse_dice(profile.D).mean
