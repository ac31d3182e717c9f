"""Which lines of a text list are units. Titles and chat may have a price, and a unit none."""

import re
from dataclasses import dataclass, replace

from engine.lists import dialects as say
from engine.lists.doubts import LEAVE_OUT, Doubts
from engine.lists.heading import is_fact, is_section, read_size
from engine.lists.limits import LONGEST_LINE, LONGEST_NAME, LONGEST_TYPED, MOST_TYPED_LINES
from engine.lists.matching import squeezed
from engine.lists.stock import Stock
from engine.lists.typed import Named, mark_in, nearly_named, split_count, unit_named
from engine.lists.written import Line, Written
from models.names import fold

# Few units cost more, and few armies less.
_DEAREST_UNIT = 900
_CHAT = re.compile(r"\b(?:i|im|ill|you|your|my|we|is|are|was|it|its|maybe|instead|heres)\b")
_MOST_WORDS = 9


@dataclass(frozen=True)
class UnitLine:
    """A line that has the shape of a unit's."""

    name: str
    points: int | None
    count: int | None
    inline: str
    known: bool
    # What a player wrote after the price.
    remark: str = ""
    copies: int = 1
    # No app wrote it.
    typed: bool = False
    warlord: bool = False
    # The units that follow it on its line, as in "Typhus + 20 Poxwalkers".
    joined: tuple["UnitLine", ...] = ()


def unit_lines(lines: list[Line], stock: Stock, doubts: Doubts) -> list[UnitLine | None]:
    """For each line, the unit that it may stand for."""
    found = [
        _with_price(line, lines[place + 1 : place + 2], stock, doubts)
        for place, line in enumerate(lines)
    ]
    if any(unit and unit.known and not unit.typed for unit in found) and any(map(_is_size, lines)):
        # An app's own list gives every unit its price.
        return found
    above: tuple[Line, UnitLine] | None = None
    for place, line in enumerate(lines):
        found[place] = found[place] or _without_price(line, above, stock)
        if (unit := found[place]) and (unit.known or above):
            above = line, unit
    return found


def _is_size(line: Line) -> bool:
    return read_size(Written(), line.text.rpartition(":")[2].strip())


def _has_body(following: list[Line]) -> bool:
    return any(each.bulleted or split_count(each.text)[0] for each in following[:1])


def _bare(text: str) -> tuple[str, bool]:
    """Without its number or tag, and without a mark that makes it the warlord."""
    for prefix in (say.NUMBERING, say.TAG):
        if found := prefix.match(text):
            text = text[found.end() :]
    text, marks = say.WARLORD_MARK.subn("", text.lstrip("# "))
    return text, bool(marks)


def _with_price(line: Line, following: list[Line], stock: Stock, doubts: Doubts) -> UnitLine | None:
    has_body = _has_body(following)
    text, warlord = _bare(line.text)
    price = say.PRICE.search(text)
    found = price or say.LOOSE_PRICE.search(text)
    points = say.number(found[1]) if found else None
    before = (text[: found.start()] if found else text).strip(" -–:")
    rest = text[found.end() :].strip() if found else ""
    count, name = split_count(before)
    if (chosen := doubts.answer("line", [line.text])) and chosen != LEAVE_OUT:
        return UnitLine(chosen, points, count, "", known=True)
    if found and not before:
        # "90 pts Typhus".
        before, rest = rest.lstrip("-–—: "), ""
        count, name = split_count(before)
    if not found or not 0 < len(name) <= LONGEST_LINE:
        return None
    known = stock.is_unit(mark_in(name, stock)[1])
    unit = UnitLine(name, points, count, "", known, typed=not price, warlord=warlord)
    # An app's name for an attached unit, or for one that the library lacks, is not taken apart.
    heads = " + " in name and any(n.text.startswith(name.split(" + ")[0]) for n in following)
    exported = price and (has_body or heads or rest.startswith(":"))
    untidy = not known or (name.endswith((")", "]")) and not exported)
    if untidy and line.number <= MOST_TYPED_LINES:
        typed = _as_typed(before, stock, priced=True)
        if typed and not (exported and (typed.inline or typed.joined)):
            alone = None if typed.joined else points
            unit = replace(typed, points=alone, typed=not price, warlord=warlord)
        elif not (price or known) and (near := nearly_named(before, stock, priced=True)):
            return replace(unit, name=near.name, count=near.count, copies=near.copies)
    if not unit.known:
        chat = _CHAT.search(fold(name)) or len(name.split()) > _MOST_WORDS
        chat = chat or (rest[:1] not in ":" and not has_body) or len(name) > LONGEST_NAME
        if not price or chat or is_section(name) or ":" in name or line.text.startswith("##"):
            return None
    elif not (has_body or rest.startswith(":")) and _is_chat(f"{unit.inline} {rest}"):
        return None
    if rest.startswith(":"):
        return replace(unit, inline=", ".join(filter(None, (unit.inline, rest.lstrip(": ")))))
    return replace(unit, remark=unit.remark or rest.lstrip("-–—*,; "))


def _is_chat(text: str) -> bool:
    return "?" in text or bool(_CHAT.search(fold(text)))


def _typed(named: Named, known: bool) -> UnitLine:
    name, points, count = named.name, named.points, named.count
    return UnitLine(name, points, count, inline="", known=known, copies=named.copies, typed=True)


def _as_typed(text: str, stock: Stock, priced: bool) -> UnitLine | None:
    named = unit_named(text, stock, priced) if len(text) <= LONGEST_TYPED else None
    if named is None:
        return None
    unit = _typed(named, known=True)
    rest = (
        named.rest.removeprefix("(").removesuffix(")") if "(" not in named.rest[1:] else named.rest
    )
    link = say.LEADS.fullmatch(rest) or say.LED_BY.fullmatch(rest)
    if link and not link[1][0].isdigit():
        return replace(unit, remark=rest)
    if (link or " + " in text) and (other := _as_typed(link[1] if link else rest, stock, priced)):
        return replace(unit, joined=(replace(other, joined=()), *other.joined))
    return replace(unit, inline=rest)


def _without_price(
    line: Line, above: tuple[Line, UnitLine] | None, stock: Stock
) -> UnitLine | None:
    """It is a unit only if it stands level with the one above, and is none of that one's models."""
    text, warlord = _bare(line.text)
    if above and (line.depth > above[0].depth or line.bulleted > above[0].bulleted):
        return None
    if line.number > MOST_TYPED_LINES or is_section(text) or is_fact(text, stock):
        return None
    unit = _as_typed(text, stock, priced=False)
    if unit is None and above and above[1].typed and (near := nearly_named(text, stock, False)):
        unit = _typed(near, known=False)
        unit = unit if unit.count or unit.points or above[1].points is None else None
    if unit is None or _is_chat(unit.inline):
        return None
    if above and unit.points is None:
        other = above[1]
        models = [model for each in stock.units.every(other.name) for model in each.models]
        again = squeezed(unit.name) == squeezed(other.name)
        if again and other.typed and (other.count or other.points is None):
            return replace(unit, warlord=warlord)
        if (
            again
            or not (other.known or other.typed)
            or squeezed(unit.name) in map(squeezed, models)
        ):
            return None
    return replace(unit, warlord=warlord)


def first_unit(lines: list[Line], units: list[UnitLine | None], stock: Stock) -> int:
    """The place of the line at which the heading ends."""
    titled = False
    for place, (line, unit) in enumerate(zip(lines, units, strict=True)):
        fact = (unit is not None or not titled) and is_fact(line.text, stock)
        if unit is None or fact:
            titled = titled or fact
            continue
        following = lines[place + 1 : place + 4]
        has_body = _has_body(following)
        attached = all(map(stock.is_unit, unit.name.split(" + "))) and not unit.known
        if unit.count or attached or (unit.known and unit.inline):
            return place
        if unit.typed and titled:
            return place
        if unit.typed and not unit.known:
            continue
        if following and is_fact(following[0].text, stock) and not _is_directive(following[0].text):
            titled = True
        elif (unit.points or 0) > _DEAREST_UNIT:
            if unit.known and any(split_count(each.text)[0] for each in following[:2]):
                return place
            titled = True
        elif unit.known or unit.inline or has_body or (titled and not _is_title(line, stock)):
            return place
    return len(lines)


def _is_title(line: Line, stock: Stock) -> bool:
    return any(part in stock.factions for part in say.DASH.split(line.text)[:-1])


def _is_directive(text: str) -> bool:
    return fold(text.partition(":")[0]) in say.UNIT_LABELS
