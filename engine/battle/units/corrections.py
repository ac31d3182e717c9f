"""Changing the battle's own copy of a datasheet or a rule."""

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from models.base import InputError
from models.battle.actions import CorrectNumber
from models.dice import parse_dice
from models.library.datasheet import Datasheet
from models.rules.rule import Rule
from models.text import hyphened

_RANGES = {
    "M": (0, 99),
    "T": (1, 99),
    "Sv": (2, 7),
    "InSv": (2, 6),
    "W": (1, 999),
    "Ld": (2, 12),
    "OC": (0, 999),
    "skill": (2, 6),
    "S": (1, 99),
    "AP": (-9, 0),
}
_MAY_BE_NONE = ("M", "InSv", "OC", "skill")
_DICE_FIELDS = ("A", "D")
_MOST_ON_DICE = 100


def read_number(field: str, text: str) -> int | str | None:
    """A characteristic as a player types it: "3+", '6"', "-1", "D6+1", or "-" for none."""
    text = hyphened(text).strip()
    if field in _DICE_FIELDS:
        dice = parse_dice(text)
        if not 1 <= dice.highest <= _MOST_ON_DICE:
            raise InputError(f"{field} is from 1 to {_MOST_ON_DICE}, not {text}")
        return dice.text
    if text in ("", "-") and field in _MAY_BE_NONE:
        return None
    least, most = _RANGES[field]
    digits = text.rstrip('+"')
    if not (
        digits.removeprefix("-").isdecimal() and len(digits) < 6 and least <= int(digits) <= most
    ):
        raise InputError(f'{field} is a whole number from {least} to {most}, not "{text}"')
    return int(digits)


def correct_number(update: BattleUpdate, action: CorrectNumber) -> str:
    old = update.battle.datasheets[action.datasheet]
    change = {action.field: action.value}
    if action.weapon:
        weapons = tuple(
            replace(
                weapon,
                profiles=tuple(
                    replace(p, **change)
                    if (weapon.name, p.name) == (action.weapon, action.profile)
                    else p
                    for p in weapon.profiles
                ),
            )
            for weapon in old.weapons
        )
        new = replace(old, weapons=weapons)
    else:
        lines = tuple(replace(p, **change) if p.name == action.profile else p for p in old.profiles)
        new = replace(old, profiles=lines)
    update.change(datasheets=update.battle.datasheets | {action.datasheet: new})
    if action.field == "W":
        _keep_wounds_lost(update, old, new)
    shown = "-" if action.value is None else action.value
    return f"{action.weapon or action.profile}: {action.field} corrected to {shown}"


def _keep_wounds_lost(update: BattleUpdate, old: Datasheet, new: Datasheet) -> None:
    for unit in update.battle.units.values():
        models = tuple(
            replace(
                m, wounds=max(1, m.wounds + new.profile(m.profile).W - old.profile(m.profile).W)
            )
            if m.wounds and unit.parts[m.part].datasheet == old.key
            else m
            for m in unit.models
        )
        update.change_unit(unit.id, models=models)


def adopt_rules(update: BattleUpdate, rules: dict[str, Rule]) -> str:
    """A rule that is counted stays as it is, since uses of it point into its clauses."""
    kept = update.battle.rules
    new = {key: rule for key, rule in rules.items() if key not in kept or kept[key].missing}
    update.change(rules=kept | new)
    return f"Now counted: {', '.join(rule.name for key, rule in new.items() if key in kept)}"
