"""wh40kdc's weapons, with their abilities as datasheets print them."""

import re

from db.library.kdc import bundle as kdc
from db.library.naming import title_case
from models.dice import parse_dice
from models.library.datasheet import Weapon, WeaponProfile
from models.names import fold
from models.phrases import capitalised

_DASH = re.compile(r"\s*[-–—]\s*")


def read_weapon(bundle: kdc.Bundle, weapon: kdc.Weapon) -> Weapon:
    names = [_profile_name(weapon, profile) for profile in weapon.profiles]
    if len(names) == 1:
        names = [""]
    elif len(set(names)) < len(names):
        kinds = ["Melee" if line.range == "Melee" else "Ranged" for line in weapon.profiles]
        both = [f"{name} ({kind.lower()})" for name, kind in zip(names, kinds, strict=True)]
        names = kinds if len(set(kinds)) == len(kinds) else both
    return Weapon(
        name=weapon.name,
        profiles=tuple(
            _profile(bundle, name, line) for name, line in zip(names, weapon.profiles, strict=True)
        ),
    )


def _profile_name(weapon: kdc.Weapon, profile: kdc.WeaponProfile) -> str:
    if fold(profile.name) == fold(weapon.name):
        return "Melee" if profile.range == "Melee" and _also_shoots(weapon) else "Standard"
    repeats = profile.name.lower().startswith(weapon.name.lower())
    dash = _DASH.match(profile.name, len(weapon.name)) if repeats else None
    return capitalised(profile.name[dash.end() :] if dash else profile.name)


def _also_shoots(weapon: kdc.Weapon) -> bool:
    return any(profile.range != "Melee" for profile in weapon.profiles)


def _profile(bundle: kdc.Bundle, name: str, profile: kdc.WeaponProfile) -> WeaponProfile:
    stats = profile.stats
    return WeaponProfile(
        name=name,
        # The weapon's own type says "ranged" for many a melee profile.
        range="melee" if profile.range == "Melee" else profile.range,
        A=parse_dice(stats["A"]).text,
        skill=stats.get("WS") or stats.get("BS"),
        S=stats["S"],
        AP=stats["AP"],
        D=parse_dice(stats["D"]).text,
        abilities=_abilities(bundle, profile.keywords),
    )


def _abilities(bundle: kdc.Bundle, keywords: list[kdc.WeaponKeyword]) -> tuple[str, ...]:
    # A Hunter profile has one entry for each keyword that it can target.
    prey = [each.parameters["target_keyword"] for each in keywords if each.keyword_id == "hunter"]
    printed = [
        f"Hunter: {_either(prey)}" if each.keyword_id == "hunter" else _printed(bundle, each)
        for each in keywords
    ]
    return tuple(dict.fromkeys(printed))


def _printed(bundle: kdc.Bundle, keyword: kdc.WeaponKeyword) -> str:
    given = keyword.parameters
    if keyword.keyword_id == "anti":
        return f"Anti-{_either(given['target_keyword'].split('/'))} {given['threshold']}+"
    text = bundle.weapon_keywords[keyword.keyword_id]
    if "value" in given:
        text += f" {parse_dice(given['value'])}"
    if "required_target_keywords_any" in given:
        text += f": {_either(given['required_target_keywords_any'])}"
    if "excluded_target_keywords" in given:
        text += f": non-{_either(given['excluded_target_keywords'])}"
    return text


def _either(keywords: list[str]) -> str:
    return "/".join(map(title_case, keywords))
