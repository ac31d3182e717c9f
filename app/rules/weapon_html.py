"""Weapons as a datasheet prints them."""

from collections.abc import Collection
from html import escape

from app.rules.markup import cell, link, styled, table
from app.rules.prose import Prose
from app.services.reference import wording as say
from models.library.datasheet import Weapon, WeaponProfile


def weapons_html(weapons: Collection[Weapon], prose: Prose) -> str:
    rows = []
    for title, skill, melee in (("RANGED WEAPONS", "BS", False), ("MELEE WEAPONS", "WS", True)):
        lines = [
            (weapon, line)
            for weapon in weapons
            for line in weapon.profiles
            if (line.range == "melee") == melee
        ]
        if lines:
            names = ("RANGE", "A", skill, "S", "AP", "D")
            titles = (
                cell(name, "band", align="center", width="13%" if name == "RANGE" else "7%")
                for name in names
            )
            rows.append([cell(title, "band", width="52%"), *titles])
            for place, (weapon, line) in enumerate(lines):
                rows.append(_weapon(weapon, line, prose, "raised" * (place % 2)))
    return table(rows, above=4) if rows else ""


def _weapon(weapon: Weapon, line: WeaponProfile, prose: Prose, style: str) -> list[str]:
    tags = ", ".join(link(each.upper(), prose.terms.key_of(each)) for each in line.abilities)
    numbers = (say.characteristic(field, getattr(line, field)) for field in say.WEAPON_STATS)
    return [
        cell(f"{escape(weapon.title(line))}&nbsp; {styled('tags', tags and f'[{tags}]')}", style),
        *(cell(escape(number), f"{style} whole", align="center") for number in numbers),
    ]
