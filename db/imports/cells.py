"""Characteristics as datasheets print them: '6"', "3+", "-", "D6+1", "Anti-FLY 4+"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from db.library.naming import closest, title_case
from models.attack.weapon_abilities import is_known, parse_ability
from models.base import InputError
from models.battle.moment import PHASES
from models.dice import DiceText, parse_dice
from models.library.datasheet import WeaponProfile
from models.names import fold
from models.rules.condition import Turn
from models.rules.rule import Timing
from models.text import hyphened

_NUMBER = re.compile(r"([-+]?\d{1,5})(?:[.,]0+)?[\s+\"”″*]*", re.ASCII)
_BASE = re.compile(r"(\d{2,3}(?:\.\d)?)(?: ?x ?(\d{2,3}(?:\.\d)?))? ?mm")
_FLYING_BASES = {"small flying base": "32mm", "large flying base": "60mm"}
HUNTER = "Hunter:"
_NOTHING = ("", "-", "n/a", "none", "null")


def optional(text: str, what: str) -> int | None:
    cell = hyphened(text).strip().lower()
    if cell in _NOTHING:
        return None
    if match := _NUMBER.fullmatch(cell):
        return int(match[1])
    raise InputError(f'{what} is "{text[:40]}", not a number')


def number(text: str, what: str) -> int:
    found = optional(text, what)
    if found is None:
        raise InputError(f"{what} is missing")
    return found


def price(text: str, what: str) -> int | None:
    found = optional(text, what)
    if found is not None and found < 0:
        raise InputError(f"{what} is {found}, less than nothing")
    return found


def dice(text: str) -> DiceText:
    return parse_dice(text.rstrip("* ")).text


@lru_cache(maxsize=1024)
def weapon_ability(text: str) -> str:
    if fold(text) == "pistol" or not is_known(text):
        return title_case(text.strip("[] ").upper())
    return str(parse_ability(text))


def weapon_profile(name: str, cells: Iterable[str], abilities: Iterable[str]) -> WeaponProfile:
    """`cells` are its range, A, skill, S, AP and D."""
    reach, attacks, skill, strength, ap, damage = cells
    abilities = [weapon_ability(each) for each in abilities if fold(each)]
    if "d" in strength.lower():
        # The odds name an ability that they do not know, so the player sees what was assumed.
        abilities.append(f"Strength {dice(strength)}")
        strength = str(int(parse_dice(dice(strength)).mean))
    # Wahapedia marks a Hunter profile only by its name.
    if fold(name) == "hunter" and not any(each.startswith(HUNTER) for each in abilities):
        abilities.append(f"{HUNTER} Monster/Vehicle")
    return WeaponProfile(
        name=name,
        range="melee" if fold(reach) == "melee" else optional(reach, "range") or 0,
        A=dice(attacks),
        skill=optional(skill, "skill"),
        S=number(strength, "S"),
        AP=-abs(optional(ap, "AP") or 0),
        D=dice(damage),
        abilities=tuple(dict.fromkeys(abilities)),
    )


def invulnerable(value: str, note: str, model: str) -> dict[str, Any]:
    """The fields of one model's stat line, from the printed save and the note under it."""
    save, words = optional(value, "the invulnerable save"), fold(note)
    named = f" {fold(model)} " in f" {words} " or fold(model).removesuffix("s") in words
    against = re.search(r"against (melee|ranged)", words)
    if save is None or ("excluding" in words and named):
        return {}
    if not against:
        return {} if words.endswith(" only") and not named else {"InSv": save}
    stated = re.search(r"\b([2-6])\+", note)
    better = int(stated[1]) if stated else save
    return {f"InSv_{against[1]}": better} | ({"InSv": save} if better != save else {})


def base(printed: str, model: str) -> str:
    """One model's, from "32mm" or from lines such as "Makari: 25mm". A hull has none."""
    lines = dict(line.rpartition(":")[::2] for line in printed.split("\n"))
    size = lines[closest(model, lines, 0)]
    found = _BASE.search(size)
    return (
        f"{'x'.join(filter(None, found.groups()))}mm"
        if found
        else _FLYING_BASES.get(fold(size), "")
    )


def timings(turn: str, phases: str, when: str) -> tuple[Timing, ...]:
    """The wording says whose turn each phase is in: "Your Shooting phase or the Fight phase"."""
    whose: Turn = "opponent" if "opponent" in fold(turn) else "either"
    whose = "own" if fold(turn) in ("your", "your turn") else whose
    found = []
    for phase in (phase for phase in PHASES if phase in fold(phases)):
        said = re.findall(rf"\b(your opponents|your|the) {phase} phase", fold(when.split(",")[0]))
        turns: dict[str, Turn] = {"your opponents": "opponent", "your": "own", "the": "either"}
        found.append(Timing(turn=turns[said[0]] if len(said) == 1 else whose, phase=phase))
    return tuple(found) or (Timing(turn=whose),)
