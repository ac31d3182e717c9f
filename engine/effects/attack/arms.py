"""The weapons that a unit brings to bear on one target, model by model."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.attack.firing_deck import Deck
from engine.effects.attack.ranges import LineOfFire
from engine.effects.attack.weapons import (
    Slot,
    deck_slots,
    grants_on,
    merged_rows,
    profiles_for,
    range_with,
    ready_weapons,
    unknown_abilities,
    weapon_choice,
    weapon_grants,
    weapon_row,
    weapon_slots,
)
from engine.effects.cache import cached_per_unit
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from models.attack.scenario import Situation, WeaponChoice, WeaponRow
from models.battle.unit import Model, Unit
from models.library.datasheet import Weapon
from models.rules.condition import Attack
from models.rules.weapon_fit import fits_weapon


class Aim(NamedTuple):
    """All that the choice of target changes about a unit's weapons."""

    attack: Attack
    # The effects on the attacker, and those on a weapon that is within half range.
    grants: tuple[Grant, ...]
    grants_at_half_range: tuple[Grant, ...]
    lines: tuple[LineOfFire, ...]
    # No weapon reaches further than this.
    limit: float
    # Whether each weapon's half range follows from the lines.
    by_distance: bool
    held_back: frozenset[str]
    deck: Deck | None


class Arms(NamedTuple):
    always: tuple[WeaponRow, ...]
    choices: tuple[WeaponChoice, ...]
    # In their place, where a Firing Deck has too few places: how many models offer each slot.
    lent: Counter[Slot]
    # Weapon abilities that the odds cannot count.
    unknown: tuple[str, ...]
    # The weapons that do not reach, each with the reason.
    left_out: tuple[str, ...]


@cached_per_unit
def arms_of(rules: InForce, unit_id: str, aim: Aim) -> Arms:
    """The unit's weapon rows for one attack: those always used, and the choices among the rest."""
    unit = rules.battle.units[unit_id]
    unknown: dict[str, None] = {}
    slots: Counter[Slot] = Counter()
    carried: Counter[str] = Counter()
    short: Counter[str] = Counter()
    for (model, line), count in _alike(unit, aim.lines).items():
        weapons = []
        for name, rows in _weapons(rules, unit, model, line, aim, unknown):
            carried[name] += count
            if rows:
                weapons.append(rows)
            else:
                short[name] += count
        for slot in (
            deck_slots(weapons, aim.deck.only_assault)
            if aim.deck
            else weapon_slots(rules, unit, model, weapons, aim.attack)
        ):
            slots[slot] += count
    why = "out of range" if aim.attack == "ranged" else "out of reach"
    left_out = (
        f"{name}: {why}" if count == carried[name] else f"{name}: {count} of {carried[name]} {why}"
        for name, count in short.items()
    )
    lent: Counter[Slot] = Counter()
    if aim.deck and slots.total() > aim.deck.places:
        lent, slots = slots, lent
    always = (
        replace(row, count=n) for slot, n in slots.items() if len(slot) == 1 for row in slot[0]
    )
    choices = tuple(weapon_choice(slot, count) for slot, count in slots.items() if len(slot) > 1)
    return Arms(merged_rows(always), choices, lent, tuple(unknown), tuple(left_out))


def _alike(unit: Unit, lines: tuple[LineOfFire, ...]) -> Counter[tuple[Model, LineOfFire]]:
    """The first of those that differ only in their wounds stands for them all."""
    first: dict[Model, Model] = {}
    return Counter(
        (first.setdefault(replace(model, wounds=1), model), line)
        for model, line in zip(unit.models, lines, strict=True)
        if model.wounds
    )


def _weapons(
    rules: InForce, unit: Unit, model: Model, line: LineOfFire, aim: Aim, unknown: dict[str, None]
) -> Iterator[tuple[str, tuple[WeaponRow, ...]]]:
    """Each weapon's name, with a row for each of its profiles that reaches."""
    far = near = weapon_grants(rules, unit, model, aim.grants)
    if aim.grants_at_half_range != aim.grants:
        near = weapon_grants(rules, unit, model, aim.grants_at_half_range)
    # A gun that a Transport fires brings none of its own unit's rules.
    held = [] if aim.deck else [ref for ref in rules.held_by(unit.id) if ref.part == model.part]
    for weapon in ready_weapons(rules, unit, model):
        profiles = profiles_for(weapon, aim.attack)
        if weapon.name in aim.held_back or not profiles:
            continue
        rows = []
        for profile in profiles:
            own = grants_on(weapon, profile, far)
            inches = 0 if (reach := range_with(profile, own)) == "melee" else int(reach)
            if line.reaches(min(inches, aim.limit)):
                half = aim.by_distance and line.is_within(inches / 2)
                row = weapon_row(weapon, profile, grants_on(weapon, profile, near) if half else own)
                for ability in unknown_abilities(profile, map(rules.rule, held)):
                    unknown[f"{ability} ({weapon.name})"] = None
                if half or line.cover is not None:
                    row = replace(
                        row, situation=Situation(half_range=half or None, cover=line.cover)
                    )
                rows.append(row)
        far, near = _left_after(weapon, far), _left_after(weapon, near)
        yield weapon.name, tuple(rows)


def _left_after(weapon: Weapon, grants: list[Grant]) -> list[Grant]:
    """Without those for only one of a model's weapons that this one has taken."""
    return [
        grant
        for grant in grants
        if grant.effect.only_one != "weapon"
        or not any(fits_weapon(grant.effect, weapon, profile) for profile in weapon.profiles)
    ]
