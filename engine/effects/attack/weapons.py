"""The weapons that a model can use, the effects on each, and the choices between them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal

from msgspec.structs import replace

from engine.effects.attack.modifiers import modifiers_of, with_set_values
from engine.effects.cache import cached_per_battle
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from engine.effects.model_keywords import keyword_tags
from engine.effects.shooting_bans import only_assault
from models.attack.scenario import WeaponChoice, WeaponOption, WeaponRow
from models.attack.weapon_abilities import is_known
from models.battle.unit import Model, Unit
from models.library.datasheet import Weapon, WeaponProfile
from models.names import fold
from models.phrases import times
from models.rules.condition import Attack
from models.rules.effect import Effect
from models.rules.rule import Rule
from models.rules.terms import holds
from models.rules.weapon_fit import fits_weapon

# The ways in which one model can use some of its weapons; it takes exactly one.
Slot = tuple[tuple[WeaponRow, ...], ...]


@cached_per_battle
def weapon_names(rules: InForce, unit_id: str, attack: Attack) -> tuple[str, ...]:
    unit = rules.battle.units[unit_id]
    names = (
        weapon.name
        for model in dict.fromkeys(unit.living)
        for weapon in ready_weapons(rules, unit, model)
        if profiles_for(weapon, attack)
    )
    return tuple(dict.fromkeys(names))


def ready_weapons(rules: InForce, unit: Unit, model: Model) -> Iterator[Weapon]:
    weapons = {weapon.name: weapon for weapon in rules.battle.datasheet(unit, model.part).weapons}
    for name in (Counter(model.weapons) - Counter(model.spent)).elements():
        if name in weapons:
            yield weapons[name]


def profiles_for(weapon: Weapon, attack: Attack) -> list[WeaponProfile]:
    return [each for each in weapon.profiles if (each.range == "melee") == (attack == "melee")]


def grants_on(weapon: Weapon, profile: WeaponProfile, grants: Sequence[Grant]) -> list[Grant]:
    """Those that fit the profile. `weapon_with` also sees the abilities that other rules give it.

    An effect that gives an ability to the printed profile always does, so no two cancel out.
    """
    printed = [grant for grant in grants if fits_weapon(grant.effect, weapon, profile)]
    givers = {g: g.effect.attacking.abilities for g in printed if g.effect.attacking}
    if not (any(givers.values()) and any(grant.effect.weapon_with for grant in grants)):
        return printed

    def gained(grant: Grant) -> Iterator[str]:
        for giver, abilities in givers.items():
            yield from abilities if giver.ref.rule != grant.ref.rule else ()

    return [g for g in grants if givers.get(g) or fits_weapon(g.effect, weapon, profile, gained(g))]


def unknown_abilities(profile: WeaponProfile, rules_held: Iterable[Rule]) -> list[str]:
    """The printed ones that neither the odds nor a described rule of the same name stand for."""
    unknown = [ability for ability in profile.abilities if not is_known(ability)]
    described = {fold(rule.name) for rule in rules_held if not rule.missing} if unknown else ()
    return [ability for ability in unknown if fold(ability) not in described]


def weapon_row(weapon: Weapon, profile: WeaponProfile, own: list[Grant]) -> WeaponRow:
    """`own` are the effects on it. Abilities that the odds do not know are left off."""
    profile, _ = with_set_values(profile, own)
    return WeaponRow(
        name=weapon.title(profile),
        range=range_with(profile, own),
        A=profile.A,
        skill=profile.skill,
        S=profile.S,
        AP=profile.AP,
        D=profile.D,
        abilities=tuple(filter(is_known, profile.abilities)),
        modifiers=modifiers_of(own, "attacking"),
    )


def range_with(profile: WeaponProfile, grants: Iterable[Grant]) -> int | Literal["melee"]:
    if profile.range == "melee":
        return "melee"
    return max(1, profile.range + sum(grant.effect.range for grant in grants))


def copies_fitting(rules: InForce, unit: Unit, model: Model, effect: Effect) -> int:
    """How many of the weapons that the model carries the effect is for."""
    weapons = rules.battle.datasheet(unit, model.part).weapons
    fitting = (w for w in weapons if any(fits_weapon(effect, w, p) for p in w.profiles))
    return sum(model.weapons.count(weapon.name) for weapon in fitting)


def weapon_grants(rules: InForce, unit: Unit, model: Model, grants: Iterable[Grant]) -> list[Grant]:
    """Those that could change one of this model's weapons."""
    return [
        grant
        for grant in grants
        if ((effect := grant.effect).attacking or effect.set or effect.range)
        and rules.covers(grant, unit, model)
        and (
            not effect.weapons_at_least
            or copies_fitting(rules, unit, model, effect) >= effect.weapons_at_least
        )
    ]


def has_ability(row: WeaponRow, *names: str) -> bool:
    granted = (ability for modifiers in row.modifiers for ability in modifiers.abilities)
    return any(fold(ability).startswith(names) for ability in (*row.abilities, *granted))


def weapon_slots(
    rules: InForce, unit: Unit, model: Model, weapons: list[tuple[WeaponRow, ...]], attack: Attack
) -> list[Slot]:
    """One model's choices: a profile of each weapon, one melee weapon, pistols or guns."""

    def each(some: Iterable[tuple[WeaponRow, ...]]) -> list[Slot]:
        return [tuple((row,) for row in profiles) for profiles in some]

    if attack == "melee":
        extra = [profiles for profiles in weapons if has_ability(profiles[0], "extra attacks")]
        main = tuple(dict.fromkeys(row for ps in weapons if ps not in extra for row in ps))
        return each([main, *extra] if main else extra)

    if only_assault(rules.tags(unit.id)):
        weapons = [ps for ps in weapons if has_ability(ps[0], "assault")]
    pistols = [ps for ps in weapons if has_ability(ps[0], "pistol", "close quarters")]
    guns = [profiles for profiles in weapons if profiles not in pistols]
    sheet = rules.battle.datasheet(unit, model.part)
    if not pistols or not guns or holds("Monster/Vehicle", keyword_tags(sheet)):
        return each(weapons)
    return [(*product(*guns), *product(*pistols))]


def deck_slots(weapons: list[tuple[WeaponRow, ...]], assault: bool) -> list[Slot]:
    """A passenger lends one gun, which if `assault` must have that ability."""
    guns = dict.fromkeys(
        (row,)
        for profiles in weapons
        for row in profiles
        if not has_ability(row, "one shot")
        if has_ability(row, "assault") or not assault
    )
    return [tuple(guns)] if guns else []


def merged_rows(rows: Iterable[WeaponRow]) -> tuple[WeaponRow, ...]:
    counts: Counter[WeaponRow] = Counter()
    for row in rows:
        counts[replace(row, count=1)] += row.count
    return tuple(replace(row, count=count) for row, count in counts.items())


def weapon_choice(slot: Slot, count: int) -> WeaponChoice:
    """The slot as a choice that `count` models make together."""
    options = tuple(
        WeaponOption(
            " + ".join(dict.fromkeys(row.name for row in rows)),
            merged_rows(replace(row, count=count) for row in rows),
        )
        for rows in slot
    )
    names = dict.fromkeys(row.name.split(" – ")[0] for rows in slot for row in rows)
    return WeaponChoice(times(count, " or ".join(names)), options)
