"""A stat line, a weapon or a unit size written as one line of a pack, and read back from one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import to_builtins

from db.library.naming import bare, closest
from db.library.toml import Table
from models.base import InputError
from models.library.datasheet import AllyPrice, Models, Profile, Size, Weapon

_STAT = re.compile(r'(InSv_melee|InSv_ranged|InSv|Sv|Ld|OC|M|T|W)(\d+|-)["+]*')
_BASE = re.compile(r"\d+(\.\d)?(x\d+(\.\d)?)?mm")
_WEAPON_NUMBER = re.compile(r"(AP|A|S|D)(-?\d+|\d*D\d(?:\+\d+)?)")
_ABILITIES = re.compile(r"\[(.*)\]$")
_PRICE = re.compile(r"(?:(\d+)(?:st|nd|rd|th) )?(\d+)")
_HOSTED = re.compile(r"(\D+) (\d.*)")
_ROW = re.compile(r"(\d+)(?: ([^(@]+?))?(?: @([^(]+?))?(?: \((.*)\))?")
_PROFILE_OF = re.compile(" [–-] ")
_ON_DICE = ("Sv", "Ld", "InSv", "InSv_melee", "InSv_ranged")


def stat_line(line: str) -> Table:
    """'Boy: M6 T5 Sv5+ W1 Ld7+ OC2 InSv6+ 32mm', or any part of that. A dash reads as None."""
    name, _, rest = line.rpartition(": ")
    fields: Table = {"name": name} if name else {}
    for word in rest.split():
        if stat := _STAT.fullmatch(word):
            fields[stat[1]] = int(stat[2]) if stat[2] != "-" else 7 if stat[1] == "Sv" else None
        elif word == "follower":
            fields["follower"] = True
        elif _BASE.fullmatch(word):
            fields["base"] = word
        else:
            raise InputError(f'"{word}" is no part of a stat line, in "{line}"')
    return fields


def weapon_line(line: str) -> tuple[str, Table]:
    """'Gun – Mode: 24" A2 3+ S4 AP-1 D1 [Heavy]', or any part: its weapon's name, and a profile."""
    title, colon, rest = line.partition(": ")
    if not colon:
        raise InputError(f'a weapon is its name, a colon and its numbers, not "{line}"')
    name, *profile = _PROFILE_OF.split(title, maxsplit=1)
    fields: Table = {"name": profile[0]} if profile else {}
    if listed := _ABILITIES.search(rest):
        fields["abilities"] = [each.strip() for each in listed[1].split(",") if each.strip()]
    for word in _ABILITIES.sub("", rest).split():
        if number := _WEAPON_NUMBER.fullmatch(word):
            fields[number[1]] = number[2] if "D" in number[2] else int(number[2])
        elif re.fullmatch(r'melee|\d+"', word):
            fields["range"] = word if word == "melee" else int(word[:-1])
        elif re.fullmatch(r"\d\+|N/A", word):
            fields["skill"] = None if word == "N/A" else int(word[0])
        else:
            raise InputError(f'"{word}" is no part of a weapon, in "{line}"')
    return name, fields


def price(text: str | int) -> Table:
    """'80', or '80, 3rd 90' where the third and later copies cost more.

    Prices as an ally follow: '80 / World Eaters 70, 3rd 80', or '80 / ally 95' for any host.
    """
    own, *others = str(text).split(" / ")
    allied = []
    for other in others:
        if not (hosted := _HOSTED.fullmatch(other)):
            raise InputError(f'an ally’s price is written as "80 / ally 95", not "{text}"')
        allied.append({"host": "" if hosted[1] == "ally" else hosted[1]} | _price(hosted[2]))
    return _price(own) | ({"allied": allied} if allied else {})


def _price(text: str) -> Table:
    found = [_PRICE.fullmatch(part.strip()) for part in text.split(",")]
    prices = [(int(each[1] or 1), int(each[2])) for each in found if each]
    if len(prices) < len(found):
        raise InputError(f'a price is written as "80" or "80, 3rd 90", not "{text}"')
    later = [{"copy": copy, "points": points} for copy, points in prices[1:]]
    return {"points": prices[0][1], "later": later}


def sizes(lines: Iterable[Any], sheet: Table) -> list[Table]:
    """'80: 1 Nob (Slugga); 9 Boy (Slugga, 2 Choppa)'. A bare count stands for the row above it."""
    found: list[Table] = []
    for line in lines:
        if isinstance(line, str):
            cost, _, rows = line.partition(": ") if ": " in line.split("(")[0] else ("", "", line)
            above = found[-1]["models"] if found else []
            models = [_row(row, above[n:], sheet) for n, row in enumerate(rows.split("; "))]
            line = (price(cost) if cost else {}) | {"models": [m for m in models if m["count"]]}
        found.append(line)
    return found


def _row(text: str, above: Sequence[Table], sheet: Table) -> Table:
    row = _ROW.fullmatch(text.strip())
    if not row or not (row[2] or above):
        raise InputError(f'models are written as "4 Boy (Slugga, Choppa)", not "{text}"')
    if not row[2]:
        return above[0] | {"count": int(row[1])}
    weapons = {bare(each["name"]): each["name"] for each in sheet.get("weapons", ())}
    counted = (re.fullmatch(r"(?:(\d) )?(.+)", item.strip()) for item in (row[4] or "").split(","))
    items = [each[2] for each in counted if each for _ in range(int(each[1] or 1))]
    lines = [each.get("name", "") for each in sheet.get("profiles", ())]
    profile = row[3] or closest(row[2], lines, 90)
    return {
        "name": row[2],
        "count": int(row[1]),
        "profile": profile if len(lines) > 1 else "",
        "weapons": [weapons[bare(item)] for item in items if bare(item) in weapons],
        "wargear": [item for item in items if bare(item) not in weapons],
    }


def expanded(sheet: Table) -> Table:
    """A datasheet's table with each of its lines as the table that it stands for."""
    sheet, weapons = dict(sheet), dict[str, Table]()
    for each in sheet.get("weapons", ()):
        if isinstance(each, str):
            name, profile = weapon_line(each)
            weapons.setdefault(name, {"name": name, "profiles": []})["profiles"].append(profile)
        else:
            weapons[f"table {len(weapons)}"] = each
    if weapons:
        sheet["weapons"] = list(weapons.values())
    if isinstance(sheet.get("profiles"), list):
        named = {"name": sheet.get("name")}
        lines = sheet["profiles"]
        sheet["profiles"] = [named | stat_line(e) if isinstance(e, str) else e for e in lines]
    if isinstance(sheet.get("sizes"), list):
        sheet["sizes"] = sizes(sheet["sizes"], sheet)
    return sheet


def written_stat_line(line: Profile) -> str:
    words = [
        f"{field}{value}{'+' * (field in _ON_DICE)}"
        for field, value in to_builtins(line).items()
        if type(value) is int
    ]
    return " ".join(filter(None, (f"{line.name}:", *words, "follower" * line.follower, line.base)))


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


def written_size(size: Size) -> str:
    allied = (f"{each.host or 'ally'} {_written_price(each)}" for each in size.allied)
    cost = f"{' / '.join((_written_price(size), *allied))}: " * (size.points is not None)
    return cost + "; ".join(map(_written_row, size.models))


def _written_price(price: Size | AllyPrice) -> str:
    ends = {2: "nd", 3: "rd"}
    later = (f"{each.copy}{ends.get(each.copy, 'th')} {each.points}" for each in price.later)
    return ", ".join((str(price.points), *later))


def _written_row(row: Models) -> str:
    counts = Counter((*row.weapons, *row.wargear))
    items = ", ".join(f"{n} {name}" if n > 1 else name for name, n in counts.items())
    line = f" @{row.profile}" * (row.profile not in ("", row.name))
    return f"{row.count} {row.name}{line}" + f" ({items})" * bool(items)
