"""Faults that a value's types let through, caught when the library is built, not in a battle."""

from collections.abc import Iterable

from models.attack.weapon_abilities import parse_ability
from models.base import InputError
from models.dice import parse_dice
from models.library.datasheet import Datasheet, Models
from models.names import suggestion
from models.rules.outcome import COUNTED
from models.rules.rule import Rule

HELD_BY_A_UNIT = ("ability", "core ability", "enhancement")
_LIMITS = {
    "T": (1, 99),
    "W": (1, 999),
    "Sv": (2, 7),
    "Ld": (2, 12),
    "InSv": (2, 6),
    "InSv_melee": (2, 6),
    "InSv_ranged": (2, 6),
    "skill": (2, 6),
    "S": (1, 99),
    "AP": (-9, 0),
}


def check_rule(rule: Rule) -> None:
    """Raises InputError for a fault that the rule shows by itself, with no other in view."""
    if not rule.name.strip():
        raise InputError('"name" is missing')
    if rule.kind == "stratagem" and rule.cp is None:
        raise InputError('"cp" is missing')
    for clause in rule.clauses:
        if any(pick.own for pick in clause.targets) and rule.kind not in HELD_BY_A_UNIT:
            raise InputError('"own" needs a rule that a unit has')
        if clause.stands and any(effect.only_one == "model" for effect in clause.effects):
            raise InputError('only_one = "model" needs a clause that is used, with a "when"')
    for part in rule.all_parts:
        for effect in part.effects:
            for modifiers in filter(None, (effect.attacking, effect.defending)):
                for ability in modifiers.abilities:
                    parse_ability(ability)
        for outcome in part.outcomes:
            models = outcome.heal, outcome.heal_unit, outcome.return_models, outcome.destroy_models
            for amount in {*models, outcome.revive} - {COUNTED}:
                parse_dice(amount)
            for amount in outcome.gain.values():
                if isinstance(amount, str):
                    parse_dice(amount)


def check_datasheet(sheet: Datasheet) -> None:
    if not sheet.profiles or not sheet.sizes:
        raise InputError("it needs at least one of profiles and one of sizes")
    counts = [size.count for size in sheet.sizes]
    names = set(map(sheet.size_name, sheet.sizes))
    if counts != sorted(counts) or len(names) < len(counts) or counts[0] < 1:
        raise InputError("its sizes must run from the smallest to the largest")
    if len({weapon.name for weapon in sheet.weapons}) < len(sheet.weapons):
        raise InputError("two of its weapons have the same name")
    for profile in sheet.profiles:
        _check_numbers(profile.name, profile)
    for weapon in sheet.weapons:
        for line in weapon.profiles:
            _check_numbers(weapon.title(line), line)
            parse_dice(line.A)
            parse_dice(line.D)
    for size in sheet.sizes:
        check_models(sheet, size.models)


def check_models(sheet: Datasheet, models: Iterable[Models]) -> None:
    for row in models:
        if row.count < 1:
            raise InputError(f"{row.name}: count must be at least 1")
        for what, used, known in (
            ("weapon", row.weapons, [weapon.name for weapon in sheet.weapons]),
            ("wargear", row.wargear, sheet.wargear),
            ("stat line", filter(None, [row.profile]), [line.name for line in sheet.profiles]),
        ):
            for name in used:
                if name not in known:
                    hint = suggestion(name, known)
                    raise InputError(f'{sheet.name} has no {what} "{name}"{hint}')


def _check_numbers(name: str, line: object) -> None:
    for field, (least, most) in _LIMITS.items():
        value = getattr(line, field, None)
        if value is not None and not least <= value <= most:
            raise InputError(f"{name}: {field} is {value}, but must be from {least} to {most}")
