"""Weapons, models and mortal wounds as a player types them, a box for each characteristic."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from models.attack.scenario import (
    Combatant,
    ModelRow,
    MortalOutcome,
    MortalWounds,
    Scenario,
    WeaponRow,
)
from models.attack.scenario_limits import check_scenario
from models.base import InputError
from models.dice import DiceText, parse_dice
from models.text import hyphened

Row = TypeVar("Row", WeaponRow, ModelRow, MortalWounds)

_NUMBER = re.compile(r'([-+]?\d{1,9}) ?(?:\+{1,2}|["”″])?', re.ASCII)
_FACES = re.compile(r"([1-6]) ?(?:(\+)|- ?([1-6]))? ?: ?(.+)", re.ASCII)
_PLACED = re.compile(r"[\w.]+(?:\[0\]\.?(\w*)[\w.\[\]]*)?: (.*)", re.DOTALL)
_BLANK = ("", "-", "n/a")


class FieldError(InputError):
    """`key` is the box at fault, or "" for the row as a whole."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Field:
    """`width` is in digits; 0 takes the rest of the line. Only the first line has headings."""

    key: str
    title: str
    hint: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str
    width: int = 3
    line: int = 0


@dataclass(frozen=True)
class Form(Generic[Row]):
    noun: str
    fields: tuple[Field, ...]
    # Each tick box: its key, its title and what it means.
    flags: tuple[tuple[str, str, str], ...]
    blank: Row
    # A scenario that holds the row, for the limits that scenario files have too.
    holding: Callable[[Row], Scenario]

    def texts(self, row: Row) -> dict[str, str]:
        return {field.key: field.write(getattr(row, field.key)) for field in self.fields}

    def read(self, base: Row, texts: Mapping[str, str], flags: Mapping[str, bool]) -> Row:
        """What has no box is kept from `base`."""
        values: dict[str, Any] = dict(flags)
        titles = {field.key: field.title for field in self.fields}
        for field in self.fields:
            try:
                values[field.key] = field.read(" ".join(texts[field.key].split()))
            except InputError as error:
                raise FieldError(field.key, f"{field.title}: {error}") from None
        row = replace(base, **values | {"name": values["name"] or self.blank.name})
        try:
            check_scenario(self.holding(row))
        except InputError as error:
            placed = _PLACED.fullmatch(str(error))
            key, cause = (placed[1] or "", placed[2]) if placed else ("", str(error))
            raise FieldError(key, f"{titles[key]}: {cause}" if key in titles else cause) from None
        return row


def read_list(text: str) -> tuple[str, ...]:
    """Keywords or abilities, set apart by commas or each in its square brackets."""
    return tuple(filter(None, (part.strip() for part in re.split(r"[,;\[\]]", text))))


def _number(text: str) -> int:
    if match := _NUMBER.fullmatch(hyphened(text)):
        return int(match[1])
    raise InputError(f'"{text}" is not a whole number' if text else "it needs a number")


def _or_blank(blank: int | None) -> Callable[[str], int | None]:
    return lambda text: blank if hyphened(text).lower() in _BLANK else _number(text)


def _roll(value: int | None) -> str:
    return "" if value is None else f"{value}+"


def _range(text: str) -> int | str:
    if text and "melee".startswith(text.lower()):
        return "melee"
    try:
        return _number(text)
    except InputError:
        raise InputError(f'"{text}" is neither inches nor "melee"') from None


def _skill(text: str) -> int | None:
    if not text:
        raise InputError('it needs a roll such as 3+, or "-" to hit automatically')
    return _or_blank(None)(text)


def _dice(text: str) -> DiceText:
    return parse_dice(text).text


def _read_table(text: str) -> tuple[MortalOutcome, ...]:
    faces: dict[int, tuple[DiceText, DiceText]] = {}
    for entry in read_list(hyphened(text)) or ("",):
        match = _FACES.fullmatch(entry)
        if not match or match[1] > (match[3] or "6"):
            raise InputError(
                f'"{entry}" is not a roll and its wounds, such as "4+: 1" or "2-5: D3"'
            )
        amount, own = re.subn(r" ?(to )?(it)?self$", "", match[4], flags=re.IGNORECASE)
        for face in range(int(match[1]), int(match[3] or (6 if match[2] else match[1])) + 1):
            target, attacker = faces.get(face, (0, 0))
            if attacker if own else target:
                raise InputError(f"a roll of {face} is given twice")
            faces[face] = (target, _dice(amount)) if own else (_dice(amount), attacker)
    results = [faces.get(face, (0, 0)) for face in range(7)]
    return tuple(
        MortalOutcome(on=face, target=results[face][0], attacker=results[face][1])
        for face in range(1, 7)
        if results[face] != results[face - 1]
    )


def _write_table(outcomes: tuple[MortalOutcome, ...]) -> str:
    ordered = sorted(outcomes, key=lambda outcome: outcome.on)
    entries = []
    for outcome, after in zip(ordered, [*(each.on for each in ordered[1:]), 7], strict=False):
        end = "" if after == outcome.on + 1 else "+" if after == 7 else f"-{after - 1}"
        for amount, whom in ((outcome.target, ""), (outcome.attacker, " to self")):
            if amount:
                entries.append(f"{outcome.on}{end}: {amount}{whom}")
    return ", ".join(entries) or "1+: 0"


def _scenario(model: ModelRow | None = None, **rows: Any) -> Scenario:
    attacker = Combatant(models=(model,) if model else ())
    return Scenario(edition=11, target=Combatant(models=(MODELS.blank,)), attacker=attacker, **rows)


def _plain(value: int | None) -> str:
    return "" if value is None else str(value)


_NAME = Field("name", "Name", "Any name", str, width=0)

WEAPONS = Form(
    noun="weapon",
    fields=(
        _NAME,
        Field("count", "No.", "How many of this weapon", _number),
        Field("range", "Range", 'Inches, or "melee"', _range, width=5),
        Field("A", "A", "Attacks: 2, D6 or 2D3+1", _dice, width=5),
        Field(
            "skill", "Hit", 'BS or WS; "-" hits automatically', _skill, lambda v: _roll(v) or "-"
        ),
        Field("S", "S", "Strength", _number, width=2),
        Field("AP", "AP", "0, -1, -2…", _number, width=2),
        Field("D", "D", "Damage: 2, D6 or D6+1", _dice, width=5),
        Field("abilities", "Abilities", "Lethal Hits, Anti-Vehicle 4+", read_list, ", ".join, 0, 1),
    ),
    flags=(),
    blank=WeaponRow(count=10, range=24, A=2, skill=3, S=4, AP=-1, D=1),
    holding=lambda row: _scenario(weapons=(row,)),
)

MODELS = Form(
    noun="model",
    fields=(
        _NAME,
        Field("count", "No.", "How many of this model", _number),
        Field("T", "T", "Toughness", _number),
        Field("Sv", "Sv", "Armour save; blank or 7+ for none", _or_blank(7), _roll),
        Field("W", "W", "Wounds of each model", _number),
        Field("InSv", "InSv", "Invulnerable save, if any", _or_blank(None), _roll),
        Field("FNP", "FNP", "Feel No Pain, if any", _or_blank(None), _roll),
        Field(
            "wounds_lost",
            "Lost",
            "Wounds that one of them has lost",
            _or_blank(0),
            lambda lost: str(lost or ""),
        ),
    ),
    flags=(("character", "Char", "A Character, which its bodyguards shield"),),
    blank=ModelRow(count=5, T=4, Sv=3, W=2),
    holding=_scenario,
)

MORTAL_WOUNDS = Form(
    noun="roll",
    fields=(
        _NAME,
        Field("dice", "D6s", "How many dice are rolled", _number),
        Field("most", "Most", "The most mortal wounds, if capped", _or_blank(None), _plain, 5),
        Field(
            "outcomes",
            "Results",
            "1: D3 to self, 2-5: D6, 6: D3+3",
            _read_table,
            _write_table,
            width=0,
            line=1,
        ),
    ),
    flags=(
        ("psychic", "Psychic", "Feel No Pain against Psychic attacks applies"),
        ("after_attacks", "After", "They come after the weapons' attacks, not before"),
    ),
    blank=MortalWounds(dice=6, outcomes=(MortalOutcome(on=4, target=1),)),
    holding=lambda row: _scenario(mortal_wounds=(row,)),
)
