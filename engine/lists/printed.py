"""Stat lines and weapon profiles as a list's own file prints them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import asdict, replace

from engine.lists.limits import LONGEST_NAME, MOST_ITEMS
from models.army import Printed
from models.base import InputError
from models.dice import DiceText, parse_dice
from models.library.datasheet import Profile, Weapon, WeaponProfile
from models.names import fold

FROM_THE_FILE = "the list’s file"
_FIGURE = re.compile(r"-?\d{1,3}")
_MODE = re.compile(r" [-–] ")
_MOST_DICE = 100
# Characteristics by their folded names.
Fields = Mapping[str, str]


def profile_of(name: str, fields: Fields) -> Profile | None:
    """None if a number that a battle needs is missing or absurd."""
    toughness, wounds = _figure(fields, "t", 1, 50), _figure(fields, "w", 1, 200)
    if toughness is None or wounds is None:
        return None
    return Profile(
        name=name[:LONGEST_NAME],
        M=_figure(fields, "m", 0, 99),
        T=toughness,
        Sv=_figure(fields, "sv", 2, 7) or 7,
        W=wounds,
        Ld=_figure(fields, "ld", 2, 12) or 7,
        OC=_figure(fields, "oc", 0, 99),
        InSv=_figure(fields, "insv", 2, 6),
        InSv_melee=_figure(fields, "insv melee", 2, 6),
        InSv_ranged=_figure(fields, "insv ranged", 2, 6),
        follower=fold(fields.get("follower", "")) == "true",
        base=fields.get("base", "")[:LONGEST_NAME],
    )


def weapon_name(title: str) -> tuple[str, str]:
    """The weapon and its profile: "Manreaper" and "strike", of "➤ Manreaper - strike"."""
    name, *mode = _MODE.split(title.lstrip("➤> ")[:LONGEST_NAME], 1)
    return name.strip(), "".join(mode)


def with_weapon(weapons: tuple[Weapon, ...], title: str, fields: Fields) -> tuple[Weapon, ...]:
    name, mode = weapon_name(title)
    profile = _weapon_profile(mode, fields)
    before = next((weapon for weapon in weapons if fold(weapon.name) == fold(name)), None)
    if profile is None or len(weapons) >= MOST_ITEMS:
        return weapons
    if before is None:
        return (*weapons, Weapon(name=name, profiles=(profile,)))
    kinds = {(each.name, each.range == "melee") for each in before.profiles}
    if (mode, profile.range == "melee") in kinds or len(kinds) >= MOST_ITEMS:
        return weapons
    after = replace(before, profiles=(*before.profiles, profile))
    return tuple(after if weapon is before else weapon for weapon in weapons)


def printed_lines(printed: Printed) -> Iterator[str]:
    """What `with_printed_line` reads back."""
    yield f"Profiles from: {printed.source}"
    for profile in printed.profiles:
        yield f"Profile: {profile.name}; {_written(asdict(profile))}"
    for weapon in printed.weapons:
        for each in weapon.profiles:
            fields = asdict(each) | {"abilities": ", ".join(each.abilities) or None}
            yield f"Weapon profile: {weapon.title(each)}; {_written(fields)}"
    if printed.keywords:
        yield f"Unit keywords: {', '.join(printed.keywords)}"


def with_printed_line(printed: Printed | None, label: str, text: str) -> Printed:
    printed = printed or Printed(source=FROM_THE_FILE, profiles=())
    name, *pairs = text.split("; ")
    fields = {fold(field): value for field, _, value in (pair.partition("=") for pair in pairs)}
    if label == "profiles from":
        return replace(printed, source=text[:LONGEST_NAME])
    if label == "unit keywords":
        return replace(printed, keywords=tuple(text.split(", ")))
    if label == "weapon profile":
        return replace(printed, weapons=with_weapon(printed.weapons, name, fields))
    profile = profile_of(name, fields)
    return replace(printed, profiles=(*printed.profiles, profile)) if profile else printed


def _written(fields: Mapping[str, object]) -> str:
    given = ((field, value) for field, value in fields.items() if value is not None)
    given = ((field, value) for field, value in given if value is not False and value != "")
    return "; ".join(f"{field}={value}" for field, value in given if field != "name")


def _weapon_profile(name: str, fields: Fields) -> WeaponProfile | None:
    attacks, damage = _dice(fields.get("a", "")), _dice(fields.get("d", ""))
    strength, reach = _figure(fields, "s", 1, 50), _figure(fields, "range", 1, 999)
    melee = fold(fields.get("range", "")) == "melee"
    if attacks is None or damage is None or strength is None or not (melee or reach):
        return None
    skills = (_figure(fields, field, 2, 6) for field in ("ws", "bs", "skill"))
    return WeaponProfile(
        name=name,
        range=reach or "melee",
        A=attacks,
        skill=next(filter(None, skills), None),
        S=strength,
        AP=-abs(_figure(fields, "ap", -10, 10) or 0),
        D=damage,
        abilities=_abilities((fields.get("keywords") or fields.get("abilities", "")).split(",")),
    )


def _abilities(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(text.strip() for text in texts if len(text) < LONGEST_NAME and fold(text))


def _figure(fields: Fields, name: str, least: int, most: int) -> int | None:
    found = _FIGURE.search(fields.get(name, ""))
    return int(found[0]) if found and least <= int(found[0]) <= most else None


def _dice(text: str) -> DiceText | None:
    try:
        dice = parse_dice(text)
    except InputError:
        return None
    if not 0 < dice.highest <= _MOST_DICE:
        return None
    return dice.text
