"""Stat lines and weapons as lines."""

import re
from collections.abc import Iterable

from db.imports.cells import weapon_ability
from db.library.naming import closest
from db.library.toml import Table
from models.attack.weapon_abilities import Ability, parse_ability
from models.base import InputError, located
from models.dice import parse_dice
from models.library.datasheet import Profile, Weapon
from models.names import fold
from models.text import hyphened

# What a whole line gives. An erratum may give fewer.
STATS = ("M", "T", "Sv", "W", "Ld", "OC")
WEAPON_NUMBERS = ("range", "A", "skill", "S", "AP", "D")
_INVULNERABLE = ("InSv", "InSv_melee", "InSv_ranged")

_INCHES = r""" ?(?:["”“″]|''|’’|in(?:ch(?:es)?)?(?![a-z]))"""
_DICE = r"\d*D\d++(?: ?\+ ?\d++)?|\d++"
_MILLIMETRES = r"\d+(?:\.\d)?"
_BETWEEN = " ,;|"


def _one_of(*parts: str) -> re.Pattern[str]:
    """Each part has one group, which is named for its field."""
    return re.compile("|".join(parts), re.IGNORECASE | re.ASCII)


_STAT = _one_of(
    rf"M ?(?P<M>\d++|-)\+?(?:{_INCHES})?",
    *(rf"{field} ?(?P<{field}>\d++|-)(?: ?\+)?" for field in STATS[1:]),
    *(rf"{field.replace('_', '[ _]?')} ?(?P<{field}>\d++|-) ?\+?\+?" for field in _INVULNERABLE),
    rf"(?P<base>{_MILLIMETRES}(?: ?(?:mm ?)?[x×] ?{_MILLIMETRES})?) ?mm",
    "(?P<follower>follower)",
)
_WEAPON_NUMBER = _one_of(
    rf"(?:range ?)?(?P<range>melee|\d++(?={_INCHES}))(?:{_INCHES})?",
    r"(?:[BW]S ?)?(?P<skill>\d ?\+|N/?A)",
    r"AP ?(?P<AP>-? ?\d++)",
    r"S ?(?P<S>\d++)",
    # "D3+1" lacks the D of Damage, and "A23+" a space.
    *(rf"{field} ?(?P<{field}>{_DICE})(?! ?\+)" for field in ("A", "D")),
)
_BEFORE_A_PROFILE = re.compile(" [-\u2010-\u2015\u2212]|[-\u2010-\u2015\u2212] |—")
_ABILITIES = re.compile(r"\[([^\[\]]*)\]")
# One core ability, or several with no comma between them; folded, and up to any number.
_CORE_ABILITIES = re.compile(f"anti .*|(?:(?:{'|'.join(map(fold, Ability))}|pistol) ?)+")
# How alike, in per cent, an ability must be to a core one to be taken for a slip.
_NEAR_MISS = 80


def stat_lines(written: Iterable[str | Table], sheet_name: str) -> list[Table]:
    """A datasheet's `profiles`. A line with no name has the datasheet's."""
    found: list[Table] = []
    for line in written:
        if isinstance(line, dict):
            found.append(line)
            continue
        fields = {"name": sheet_name} | stat_line(line)
        _require(STATS, fields, line)
        if fields["name"] in (each.get("name") for each in found):
            raise InputError(f'two stat lines are called "{fields["name"]}"')
        found.append(fields)
    return found


def stat_line(line: str) -> Table:
    """'Boy: M6 T5 Sv5+ W1 Ld7+ OC2 InSv6+ 32mm', or any part of that. A dash reads as None."""
    name, _, numbers = " ".join(line.split()).rpartition(":")
    fields: Table = {"name": name.strip()} if name.strip() else {}
    given = _scanned(numbers, _STAT, 'a stat line such as "Boy: M6 T5 Sv5+ W1 Ld7+ OC2"', line)
    if not given:
        raise InputError(f'the stat line "{line}" has no numbers')
    for field, text in given.items():
        if field == "base":
            fields[field] = "x".join(re.findall(_MILLIMETRES, text)) + "mm"
        elif field == "follower":
            fields[field] = True
        elif text == "-":
            fields[field] = 7 if field == "Sv" else None
        else:
            fields[field] = int(text)
    return fields


def weapons(written: Iterable[str | Table]) -> list[Table]:
    """A datasheet's `weapons`. Lines of one weapon's name become its profiles."""
    found: list[Table] = []
    by_name: dict[str, Table] = {}
    for line in written:
        if isinstance(line, dict):
            found.append(line)
            continue
        name, profile = weapon_line(line)
        _require(WEAPON_NUMBERS, profile, line)
        if fold(name) not in by_name:
            by_name[fold(name)] = {"name": name, "profiles": []}
            found.append(by_name[fold(name)])
        profiles = by_name[fold(name)]["profiles"]
        if any(fold(each.get("name", "")) == fold(profile.get("name", "")) for each in profiles):
            raise InputError(
                f'"{line.partition(":")[0]}" is given twice; '
                f'give each profile a name of its own, as in "{name} – Melee"'
            )
        profiles.append(profile)
    return found


def weapon_line(line: str) -> tuple[str, Table]:
    """'Gun – Mode: 24" A2 3+ S4 AP-1 D1 [Heavy]', or any part: its weapon's name, and a profile."""
    title, _, rest = " ".join(line.split()).partition(":")
    if not fold(title) or "[" in title or not rest.strip():
        raise InputError(f'a weapon is its name, a colon and its numbers, not "{line}"')
    if re.search(r"\S–\S", title):
        raise InputError(f'in "{line}", put spaces round the dash of a profile, or use a hyphen')
    name, *profile = _BEFORE_A_PROFILE.split(title, maxsplit=1)
    fields: Table = {"name": profile[0].strip()} if profile else {}
    example = """a weapon such as 'Gun: 24" A2 3+ S4 AP-1 DD3+1 [Heavy]'"""
    given = _scanned(_ABILITIES.sub(",", rest), _WEAPON_NUMBER, example, line)
    with located(title.strip()):
        fields |= {field: _weapon_number(field, text) for field, text in given.items()}
        if listed := _ABILITIES.findall(rest):
            abilities = re.split("[,;]", ",".join(listed))
            fields["abilities"] = [_ability(each.strip()) for each in abilities if fold(each)]
    return name.strip(), fields


def _weapon_number(field: str, text: str) -> int | str | None:
    if field in ("A", "D"):
        return parse_dice(text).text
    if field == "skill":
        return int(text[0]) if text[0].isdigit() else None
    return "melee" if text.lower() == "melee" else int(text.replace(" ", ""))


def _ability(text: str) -> str:
    """A weapon may have a rule of its own, but one that looks like a core ability must be one."""
    text = re.sub(r"(?<=[a-zA-Z]{2})(?=\d)", " ", text)
    name = re.sub(r" \d?d?\d.*", "", fold(text))
    if _CORE_ABILITIES.fullmatch(name) or closest(name, Ability, _NEAR_MISS):
        parse_ability(text)
    # An ability's own text leaves out the 1 that an 11th-edition card prints.
    return "Blast 1" if fold(text) == "blast 1" else weapon_ability(text)


def _scanned(numbers: str, parts: re.Pattern[str], what: str, line: str) -> dict[str, str]:
    """The text of each field in `numbers`. `what` and `line` are for an error."""
    numbers, found = hyphened(numbers), {}
    place = 0
    while numbers[place:].strip(_BETWEEN):
        if numbers[place] in _BETWEEN:
            place += 1
            continue
        part = parts.match(numbers, place)
        if not part or not part.lastgroup:
            word = numbers[numbers.rfind(" ", 0, place) + 1 :].split()[0].strip(_BETWEEN)
            raise InputError(f'in "{line}", "{word}" is no part of {what}')
        if part.lastgroup in found:
            raise InputError(f'in "{line}", {part.lastgroup} is given twice')
        found[part.lastgroup], place = part[part.lastgroup], part.end()
    return found


def _require(wanted: Iterable[str], fields: Table, line: str) -> None:
    for field in wanted:
        if field not in fields:
            none = {"M": '"M-"', "OC": '"OC-"', "skill": '"N/A"'}
            hint = f"; write {none[field]} if it has none" if field in none else ""
            raise InputError(f'in "{line}", {field} is missing{hint}')


def written_stat_line(line: Profile) -> str:
    words = [f"{line.name}:"]
    for field in (*STATS, *_INVULNERABLE):
        value = getattr(line, field)
        if value is not None:
            words.append(f"{field}{value}{'+' if field in ('Sv', 'Ld', *_INVULNERABLE) else ''}")
        elif field in STATS:
            words.append(f"{field}-")
    return " ".join(filter(None, (*words, "follower" if line.follower else "", line.base)))


def written_weapon(weapon: Weapon) -> list[str]:
    """A line for each profile."""
    lines = []
    for each in weapon.profiles:
        reach = each.range if each.range == "melee" else f'{each.range}"'
        skill = f"{each.skill}+" if each.skill else "N/A"
        abilities = f" [{', '.join(each.abilities)}]" * bool(each.abilities)
        numbers = f"A{each.A} {skill} S{each.S} AP{each.AP} D{each.D}"
        lines.append(f"{weapon.title(each)}: {reach} {numbers}{abilities}")
    return lines
