"""A unit's line as people type it: "10 Plague Marines", "Poxwalkers x20 - 130", "2x4 Robots"."""

import re
from dataclasses import dataclass, replace

from engine.lists import dialects as say
from engine.lists.matching import unlabelled
from engine.lists.stock import Stock
from models.names import fold

_UNITS_OF = re.compile(
    r"(\d{1,2}) ?(?:[x×] ?|(?:units?|squads?) of )(\d{1,3})(?: ?[x×])? +", re.IGNORECASE
)
_COUNT_BEFORE = re.compile(r"(?:[x×] ?)?(\d{1,6})(?:[ -]man| models?)? +(?:[-–] )?", re.IGNORECASE)
_COUNT_AFTER = re.compile(
    r"[ ,:-]{0,3}[ (\[](?:(?:(\d{1,2}) ?)?[x×] ?(\d{1,3})"
    r"|(\d{1,3}) ?(?:[x×]|models?|man|strong))[)\]]?$",
    re.IGNORECASE,
)
_FIGURE_AFTER = re.compile(r"(?: ?[-–—=:,;@|] ?| )[(\[]?(\d{1,4})[)\]]?$")
_PRICE_AT_THE_END = re.compile(r" [-–—=] ?(\d{2,4})$")
# Where a name ends and its wargear or a remark begins.
_BREAK = re.compile(
    r" (?:with|w/|w|[-–—+]) |[:,;] | w/| (?=[(\[]|leading |led by |attached to )", re.IGNORECASE
)
_MOST_BREAKS = 4
_CHEAPEST_UNIT = 25
# More than this many of a unit are models, whatever its datasheet says.
MOST_COPIES = 6


@dataclass(frozen=True)
class Named:
    name: str
    count: int | None = None
    copies: int = 1
    points: int | None = None
    # What follows the name and its figures.
    rest: str = ""


def split_count(text: str) -> tuple[int | None, str]:
    found = say.COUNT.match(text)
    return (int(found[1] or found[2]), text[found.end() :]) if found else (None, text)


def unit_named(text: str, stock: Stock, priced: bool) -> Named | None:
    """The unit of the library that the text starts with. With `priced`, no figure is a price."""
    price = None if priced else _PRICE_AT_THE_END.search(text)
    text = text[: price.start()] if price else text
    cuts = list(_BREAK.finditer(text))[:_MOST_BREAKS]
    # A unit's name may itself hold a "with".
    ends = [(len(text), len(text)), *((cut.start(), cut.end()) for cut in reversed(cuts))]
    for end, after in ends:
        named, figures = _with_figures(text[:end])
        if listings := stock.units.every(_unmarked(named.name, stock)):
            most = max(each.most for each in listings)
            figures += [int(price[1])] if price else []
            return replace(_placed(named, figures, most, priced), rest=text[after:].strip())
    return None


def nearly_named(text: str, stock: Stock, priced: bool) -> Named | None:
    """For a short or misspelled name, such as "3 Deathshroud"."""
    named, figures = _with_figures(text)
    name = named.name
    if len(name) < 4 or name in stock.weapons or name in stock.wargear or name in stock.factions:
        return None
    near = stock.units.containing(name) or list(filter(None, [stock.units.misspelled(name)]))
    return _placed(named, figures, max(each.most for each in near), priced) if near else None


def mark_in(name: str, stock: Stock) -> tuple[str, str]:
    """The god and the unit in "Nurgle Soul Grinder" or "Soul Grinder of Nurgle"."""
    if not stock.is_unit(name):
        said = unlabelled(name).split()
        cuts = [(said[:1], said[1:]), (said[:2], said[2:]), (said[-1:], said[:-1])]
        for god, rest in cuts:
            unit = " ".join(rest).removesuffix(" of")
            if fold(" ".join(god)) in say.MARKS and stock.is_unit(unit):
                return " ".join(god).title(), unit
    return "", name


def _unmarked(name: str, stock: Stock) -> str:
    # A label is ignored in a name, but here it may hold the unit's wargear.
    labelled = name.endswith(")") and "legends" not in fold(name)
    return "" if labelled else mark_in(name, stock)[1]


def _with_figures(text: str) -> tuple[Named, list[int]]:
    """The name with its counts, and the bare figures round it, which may be counts or prices."""
    counts: list[int] = []
    figures: list[int] = []
    if found := _UNITS_OF.match(text):
        counts, text = [int(found[1]), int(found[2])], text[found.end() :]
    elif (counted := split_count(text))[0] is not None:
        counts, text = [counted[0]], counted[1]
    for _ in range(2):
        if found := _COUNT_BEFORE.match(text):
            figures.append(int(found[1]))
            text = text[found.end() :]
    for _ in range(3):
        if found := _COUNT_AFTER.search(text):
            counts += (int(each) for each in found.groups() if each)
        elif found := _FIGURE_AFTER.search(text):
            figures.append(int(found[1]))
        else:
            break
        text = text[: found.start()]
    return _counted(Named(text.strip(" -–:.")), counts), figures


def _placed(named: Named, figures: list[int], most: int, priced: bool) -> Named:
    prices = [] if priced else [n for n in figures if n > most and n >= _CHEAPEST_UNIT]
    counts = [n for n in figures if n not in prices]
    counts += [] if named.count is None else [named.count]
    return replace(_counted(named, counts), points=max(prices, default=None))


def _counted(named: Named, counts: list[int]) -> Named:
    """Of two counts, the smaller is the number of units."""
    if len(counts) > 1 and 0 < min(counts) <= MOST_COPIES:
        return replace(named, count=max(counts), copies=min(counts))
    return replace(named, count=max(counts, default=None))
