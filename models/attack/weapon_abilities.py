"""Weapon abilities as datasheets print them: "Anti-Infantry 3+", "Lethal Hits: non-Vehicle"."""

import re
from collections.abc import Set
from enum import StrEnum
from functools import lru_cache

from models.base import InputError, Value
from models.dice import Dice, parse_dice
from models.names import fold, suggestion
from models.text import hyphened


class Ability(StrEnum):
    ANTI = "Anti"
    ASSAULT = "Assault"
    BLAST = "Blast"
    CLEAVE = "Cleave"
    CLOSE_QUARTERS = "Close-quarters"
    DEVASTATING_WOUNDS = "Devastating Wounds"
    EXTRA_ATTACKS = "Extra Attacks"
    HAZARDOUS = "Hazardous"
    HEAVY = "Heavy"
    HUNTER = "Hunter"
    IGNORES_COVER = "Ignores Cover"
    INDIRECT_FIRE = "Indirect Fire"
    LANCE = "Lance"
    LETHAL_HITS = "Lethal Hits"
    MELTA = "Melta"
    ONE_SHOT = "One Shot"
    PRECISION = "Precision"
    PSYCHIC = "Psychic"
    RAPID_FIRE = "Rapid Fire"
    SUSTAINED_HITS = "Sustained Hits"
    TORRENT = "Torrent"
    TWIN_LINKED = "Twin-linked"


class WeaponAbility(Value, frozen=True):
    """`amount` is the X of Melta X or the Y of Anti-X Y+, and 0 for an ability without one.

    It works against a unit with one of `keywords` (folded) or, if `negated`, with none of them.
    """

    kind: Ability
    amount: Dice = Dice(0, 0, 0)
    keywords: tuple[str, ...] = ()
    negated: bool = False

    def applies_to(self, folded_keywords: Set[str]) -> bool:
        return not self.keywords or folded_keywords.isdisjoint(self.keywords) == self.negated

    @property
    def against(self) -> str:
        """The keywords as printed: "non-Monster/Vehicle"."""
        return "non-" * self.negated + "/".join(word.title() for word in self.keywords)

    def __str__(self) -> str:
        if self.kind is Ability.ANTI:
            return f"Anti-{self.against} {self.amount}+"
        plain = not self.amount.highest or (self.kind is Ability.BLAST and self.amount.highest == 1)
        name = self.kind.value if plain else f"{self.kind.value} {self.amount}"
        return f"{name}: {self.against}" if self.keywords else name


_SPELLINGS = {kind.value: kind for kind in Ability} | {"Pistol": Ability.CLOSE_QUARTERS}
_KINDS = {fold(name).replace(" ", ""): kind for name, kind in _SPELLINGS.items()}
_DICE_AMOUNT = {Ability.MELTA, Ability.RAPID_FIRE, Ability.SUSTAINED_HITS}
_WHOLE_AMOUNT = {Ability.BLAST, Ability.CLEAVE}
_MOST_AMOUNT = 30

_ANTI = re.compile(r"anti[- ]+(.*?) ?(\d{1,3}) ?\+?", re.ASCII)
_NAME_AND_AMOUNT = re.compile(r"(.*?)(?: ((?:\d|d ?\d).*))?")


@lru_cache(maxsize=4096)
def parse_ability(text: str) -> WeaponAbility:
    """Read one ability in any letter case, with or without its square brackets."""
    plain = " ".join(hyphened(text).lower().split()).strip("[] ")
    if re.match(r"anti\b", plain):
        return _parse_anti(text, plain)
    head, colon, qualifier = plain.partition(":")
    match = _NAME_AND_AMOUNT.fullmatch(head.strip())
    assert match is not None
    name, amount = match.groups()
    kind = _KINDS.get(fold(name).replace(" ", ""))
    if kind is None or kind is Ability.ANTI:
        spellings = [f"{known} {amount.upper()}" if amount else known for known in _SPELLINGS]
        if name.startswith("ant") or re.fullmatch(r"a\w+[- ].+ \d\+", head):
            spellings = [re.sub(r"^\w+", "Anti", head.title())]
        raise InputError(f'unknown weapon ability "{text}"{suggestion(head, spellings)}')
    if kind is Ability.HUNTER and not colon:
        raise InputError(f'"{text}" needs its targets, as in "Hunter: Monster/Vehicle"')
    keywords, negated = _parse_keywords(text, qualifier) if colon else ((), False)
    return WeaponAbility(kind, _parse_amount(text, kind, amount), keywords, negated)


def is_known(text: str) -> bool:
    try:
        parse_ability(text)
    except InputError:
        return False
    return True


def _parse_anti(text: str, plain: str) -> WeaponAbility:
    match = _ANTI.fullmatch(plain)
    if not match or not 2 <= int(match[2]) <= 6:
        raise InputError(f'"{text}" needs a keyword and 2+ to 6+, as in "Anti-Infantry 3+"')
    return WeaponAbility(Ability.ANTI, Dice(0, 0, int(match[2])), *_parse_keywords(text, match[1]))


def _parse_keywords(text: str, qualifier: str) -> tuple[tuple[str, ...], bool]:
    words = [fold(word) for word in qualifier.split("/")]
    if not all(words):
        raise InputError(f'"{text}" lacks a keyword, such as Vehicle or non-Monster/Vehicle')
    negated = words[0].startswith("non ")
    return tuple(word.removeprefix("non ") if negated else word for word in words), negated


def _parse_amount(text: str, kind: Ability, amount: str | None) -> Dice:
    if kind not in _DICE_AMOUNT and kind not in _WHOLE_AMOUNT:
        if amount:
            raise InputError(f'"{text}" takes no number; did you mean "{kind.value}"?')
        return Dice(0, 0, 0)
    if not amount:
        if kind is Ability.BLAST:
            return Dice(0, 0, 1)
        raise InputError(f'"{text}" needs a number, as in "{kind.value} 1"')
    try:
        dice = parse_dice(amount)
    except InputError as error:
        raise InputError(f'in "{text}", {error}') from None
    if dice.count and kind in _WHOLE_AMOUNT:
        raise InputError(f'"{text}" needs a whole number, as in "{kind.value} 1"')
    if not 1 <= dice.highest <= _MOST_AMOUNT:
        raise InputError(f'the number in "{text}" must be from 1 to {_MOST_AMOUNT}')
    return dice
