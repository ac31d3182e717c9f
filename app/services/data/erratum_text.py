"""Values as the errata forms show them, and as the player types them back."""

import re

from app.services.reference.wording import ROLLS
from db.imports import cells
from models.attack.weapon_abilities import parse_ability
from models.base import InputError, located
from models.library.values import Place, Plain
from models.names import fold

_LISTS = ("abilities", "keywords", "faction_keywords", "leads", "force_dispositions")
_NEEDED = ("T", "W", "Ld", "S")
_BLANK_MEANS = {"Sv": 7, "AP": 0, "transport": 0}
_ROLES = ("leader", "support")


def as_text(place: Place, value: Plain) -> str:
    if isinstance(value, tuple):
        return list_text(value)
    if value is None:
        return ""
    return f"{value}+" if place.field in ROLLS and place.part != "effect" else str(value)


def from_text(place: Place, text: str, what: str, was: Plain = None) -> Plain:
    """An InputError begins with `what`. A weapon may keep any odd ability that `was` its."""
    field, text = place.field, text.strip()
    if place.part == "effect" or field in _NEEDED:
        return cells.number(text, what)
    with located(what):
        if field == "abilities" and place.part == "weapon":
            return _weapon_abilities(listed(text), was if isinstance(was, tuple) else ())
        if field in ("A", "D"):
            return cells.dice(text)
    if field in _LISTS:
        return listed(text)
    if field == "joins_as":
        if fold(text) not in ("", *_ROLES):
            raise InputError(f'{what} is "leader", "support" or blank')
        return fold(text) or None
    if field == "range":
        return "melee" if fold(text) in ("melee", "m") else cells.number(text, what)
    number = cells.optional(text, what)
    if number is None:
        return _BLANK_MEANS.get(field)
    return -abs(number) if field == "AP" else number


def list_text(names: tuple[str, ...]) -> str:
    """What `listed` reads back. It takes a semicolon for that to leave commas alone."""
    if not any("," in name for name in names):
        return ", ".join(names)
    return "; ".join(names) if len(names) > 1 else f"{names[0]};"


def listed(text: str) -> tuple[str, ...]:
    """Between commas; or between semicolons, for names that have commas in them."""
    items = (" ".join(item.split()) for item in re.split(";" if ";" in text else ",", text))
    return tuple(dict.fromkeys(item for item in items if fold(item)))


def _weapon_abilities(typed: tuple[str, ...], own: tuple[str, ...]) -> tuple[str, ...]:
    for ability in typed:
        if ability not in own:
            parse_ability(ability)
    return tuple(each if each in own else cells.weapon_ability(each) for each in typed)
