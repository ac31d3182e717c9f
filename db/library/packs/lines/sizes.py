"""A unit's sizes and prices as lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from db.library.converting import convert
from db.library.naming import bare, closest, stems
from db.library.toml import Table
from models.base import InputError, located
from models.library.datasheet import AllyPrice, Models, Size
from models.names import fold

_POINTS = r"(\d+) ?(?:pts?|points?)?"
_FIRST_PRICE = re.compile(_POINTS, re.IGNORECASE)
_LATER_PRICE = re.compile(rf"(\d+)(?:st|nd|rd|th)\+? ?{_POINTS}", re.IGNORECASE)
_HOSTED = re.compile(r"(\D+)(\d.*)")
# After a count: "2 Choppa", "2x Choppa", "2 × Choppa".
_TIMES = r"(?: ?× ?| ?[xX] |x| ?)"
# Brackets are part of a model's name only where both a stat line and its items follow them.
_MODEL = r"['‘’]?[^\W\d][^()@]*?(?:\([^()]*\)(?= ?@.*\())?"
_ROW = re.compile(
    rf"(?P<count>\d++){_TIMES}"
    rf"(?:(?P<name>{_MODEL}) ?(?:@ ?(?P<profile>[^()@]+?) ?)?(?:\((?P<items>[^()]*)\))?)?"
)
_COUNTED = (
    re.compile(rf"(?P<count>\d\d?){_TIMES}(?P<name>\D.*)"),
    re.compile(r"(?P<name>.+?)(?: ?×| [xX]) ?(?P<count>\d\d?)"),
)
# How alike, in per cent, a model's name must be to its stat line's.
_SAME_NAME = 90
# The same for an item to be taken for a slip in a weapon's name.
_NEAR_MISS = 85


def price(text: str | int) -> Table:
    """'80', or '80, 3rd 90' where the third and later copies cost more.

    Prices as an ally follow: '80 / World Eaters 70, 3rd 80', or '80 / ally 95' for any host.
    """
    own, *others = " ".join(str(text).split()).split("/")
    allied = []
    for other in others:
        hosted = _HOSTED.fullmatch(other)
        if not hosted or not fold(hosted[1]):
            raise InputError(f'an ally’s price is written as "80 / ally 95", not "{text}"')
        host = "" if fold(hosted[1]) == "ally" else hosted[1].strip()
        allied.append({"host": host} | _price(hosted[2]))
    return _price(own) | ({"allied": allied} if allied else {})


def _price(text: str) -> Table:
    first, *rest = (part.strip() for part in text.strip(" ,").split(","))
    points = _FIRST_PRICE.fullmatch(first)
    later = [
        {"copy": int(found[1]), "points": int(found[2])}
        for found in map(_LATER_PRICE.fullmatch, rest)
        if found
    ]
    copies = [1, *(each["copy"] for each in later)]
    if not points or len(later) < len(rest) or copies != sorted(set(copies)):
        raise InputError(f'a price is written as "80" or "80, 3rd 90", not "{text.strip()}"')
    return {"points": int(points[1]), "later": later}


def sizes(written: Iterable[str | Table], sheet: Table) -> list[Table]:
    """'80: 1 Nob (Slugga); 9 Boy (Slugga, 2 Choppa)'. A bare count stands for the row above it."""
    found: list[Table] = []
    for line in written:
        before = found[-1] if found else {}
        found.append(line if isinstance(line, dict) else _size(line, before, sheet))
    return found


def _size(line: str, before: Table, sheet: Table) -> Table:
    cost, text = "", " ".join(line.split())
    if ":" in text.partition("(")[0]:
        cost, _, text = text.partition(":")
    if not cost and "points" in before:
        raise InputError(f'the size "{line}" has no price; begin it with one and a colon')
    above = convert(before.get("models", []), list[Table])
    rows = [row.strip(" ,") for row in text.strip(" ,;").split(";")]
    models = [_row(row, above[place:], sheet) for place, row in enumerate(rows)]
    if len(rows) < len(above) and all(row.isdecimal() for row in rows):
        raise InputError(
            f'in "{line}", give a count for each row: the size before has {len(above)} rows'
        )
    return (price(cost) if cost else {}) | {"models": [row for row in models if row["count"]]}


def _row(text: str, above: Sequence[Table], sheet: Table) -> Table:
    row = _ROW.fullmatch(text)
    name = row["name"] if row else None
    # A number inside a name is another row, or a count after a price that lacks its colon.
    if not row or not (name or above) or re.search(r"[ ,]x?\d+x? ", f"{name} "):
        raise InputError(
            f'models are written as "1 Nob (Slugga); 9 Boy (Slugga, 2 Choppa)", not "{text}"'
        )
    if not name:
        return above[0] | {"count": int(row["count"])}
    weapons = _names(sheet, "weapons")
    items = list(_items(row["items"] or "", weapons, _wargear(sheet)))
    return {
        "name": name,
        "count": int(row["count"]),
        "profile": _stat_line_of(name, row["profile"], _names(sheet, "profiles")),
        "weapons": [item for item in items if item in weapons],
        "wargear": [item for item in items if item not in weapons],
    }


def _names(sheet: Table, field: str) -> list[str]:
    with located(field):
        return [str(each.get("name", "")) for each in convert(sheet.get(field, []), list[Table])]


def _wargear(sheet: Table) -> list[str]:
    """What the datasheet lists or prices."""
    with located("wargear"):
        listed = convert(sheet.get("wargear", []), list[str])
    with located("wargear_points"):
        return [*listed, *convert(sheet.get("wargear_points", {}), Table)]


def _stat_line_of(model: str, given: str | None, lines: Sequence[str]) -> str:
    """The value of a row's `profile`, which is "" on a datasheet with one stat line."""
    line = closest(given, lines, 100) if given else closest(model, lines, _SAME_NAME)
    if given and not line:
        # The check of the whole datasheet refuses it, and suggests a spelling.
        return given
    if len(lines) > 1 and not line:
        raise InputError(f'say which stat line "{model}" has, as in "{model} @{lines[-1]}"')
    return line if len(lines) > 1 else ""


def _items(text: str, weapons: Sequence[str], wargear: Sequence[str]) -> Iterator[str]:
    """Each once for every copy, and spelt as the datasheet spells it."""
    pieces = [piece.strip() for piece in text.split(",") if fold(piece)]
    while pieces:
        # A name may hold commas, so the longest run of pieces that is a name comes first.
        for length in range(len(pieces), 0, -1):
            count, name = _counted(", ".join(pieces[:length]), weapons)
            if known := _spelt(name, weapons) or _spelt(name, wargear):
                break
        else:
            _refuse_a_near_miss(name, weapons)
        yield from [known or name] * count
        del pieces[:length]


def _counted(item: str, weapons: Sequence[str]) -> tuple[int, str]:
    found = next(filter(None, (each.fullmatch(item) for each in _COUNTED)), None)
    if not found or _spelt(item, weapons):
        return 1, item
    return int(found["count"]), found["name"]


def _spelt(name: str, names: Sequence[str]) -> str:
    """The one of `names` that it is, letter case and plurals aside; else ""."""
    return next((each for each in names if bare(each) == bare(name)), closest(name, names, 100))


def _refuse_a_near_miss(item: str, weapons: Sequence[str]) -> None:
    """Any other item is wargear, so a slip would leave a model unarmed."""

    def words(name: str) -> str:
        return f" {' '.join(stems(name))} "

    overlapping = (w for w in weapons if words(w) in words(item) or words(item) in words(w))
    if meant := closest(item, weapons, _NEAR_MISS) or next(overlapping, ""):
        raise InputError(
            f'there is no weapon "{item}"; did you mean "{meant}"? If not, list it in "wargear"'
        )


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
