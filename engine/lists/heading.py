"""The lines above a text list's first unit: its name, faction, detachments, size and totals."""

import re
from typing import get_args

from engine.army.sizes import SIZE_BY_POINTS
from engine.lists import dialects as say
from engine.lists.stock import Stock
from engine.lists.written import Line, Written
from models.attack.scenario import EDITIONS
from models.library.keys import Mode
from models.names import fold

_BEARER = re.compile(r"(.+?) ?\(on (.+)\)", re.IGNORECASE)
_SETTING = re.compile(r"\b(?:reference|visible|options)$")
_APART = re.compile(r" [-–—/|] |[,:()\[\]]")
_DETACHMENT = re.compile(r" detachment$", re.IGNORECASE)
_MODES: tuple[Mode, ...] = get_args(Mode)


def read_heading(written: Written, lines: list[Line], stock: Stock) -> None:
    """The apps order these lines differently, so each is known by what it says."""
    left: list[tuple[int, Line]] = []
    facts: list[int] = []
    in_errors = False
    for place, line in enumerate(lines):
        folded = fold(line.text)
        section = is_section(line.text) or say.RULED.search(line.raw)
        if section or say.ATTACHED_UNIT.fullmatch(folded) or _SETTING.search(folded):
            in_errors = False
        elif read_label(written, line.text) or _read_fact(written, line.text, stock):
            facts.append(place)
        elif not (in_errors := in_errors or folded in say.ERRORS):
            left.append((place, line))
    left = _read_title(written, left, facts, stock)
    unread = _read_bare_detachment(written, left, facts, stock)
    written.unread += (line for line in unread if not read_names(written, line.text, stock))


def is_section(text: str) -> bool:
    return fold(say.PRICE.sub("", text)) in say.SECTIONS


def is_fact(text: str, stock: Stock) -> bool:
    """Whether it is a line that only a heading has."""
    scratch = Written()
    return read_label(scratch, text) or _read_fact(scratch, text, stock)


def read_label(written: Written, text: str) -> bool:
    """Reads a line such as "DETACHMENT: ...", and says whether it was one."""
    if text.startswith("&") and written.enhancements:
        text = f"Enhancement: {text[1:]}"
    label, colon, value = text.partition(":")
    meaning = say.HEADING_LABELS.get(fold(say.DETACHMENT_POINTS.sub("", label))) if colon else None
    value = value.strip()
    total = say.TOTAL.search(value)
    figure = say.number(total[0]) if total else None
    match meaning:
        case "name":
            written.name = value
        case "faction":
            written.factions[:0] = reversed(say.DASH.split(value))
            if fold(label).startswith("faction keyword"):
                written.app, written.likely_edition = "New Recruit", 10
        case "detachment":
            _add_detachments(written, value)
        case "disposition":
            # Several are those that its detachments allow, not the one that was chosen.
            written.disposition = "" if "," in value else say.DISPOSITIONS.get(fold(value), "")
            written.edition = written.edition or 11
        case "points":
            written.points = figure
        case "limit":
            written.points_limit = figure
        case "size":
            read_size(written, value)
        case "edition" if figure in EDITIONS:
            written.edition = 11 if figure == 11 else 10
        case "mode":
            written.mode = next((mode for mode in _MODES if mode == fold(value)), "standard")
        case "warlord":
            written.warlord = say.TAG.sub("", value)
        case "enhancement" if bearer := _BEARER.fullmatch(value):
            written.enhancements.append((bearer[1], say.TAG.sub("", bearer[2])))
        case "units":
            written.unit_count = figure
        case "note":
            written.notes.append(value)
    return meaning is not None


def read_names(written: Written, text: str, stock: Stock) -> bool:
    """Reads a typed line of nothing but a faction, detachments, a size and a total."""
    parts = [part.strip() for part in _APART.split(say.LOOSE_PRICE.sub("", text))]
    scratch = Written()
    for part in filter(fold, parts):
        name = _DETACHMENT.sub("", part)
        if all(each in stock.detachments for each in say.AND.split(name)[::2]) or (
            name in stock.detachments
        ):
            scratch.detachments.append(name)
        elif not _read_fact(scratch, part, stock):
            return False
    price = say.LOOSE_PRICE.search(text)
    written.factions += scratch.factions
    written.detachments += scratch.detachments
    written.disposition = written.disposition or scratch.disposition
    written.size = written.size or scratch.size
    if price and not written.points_limit:
        written.points_limit = say.number(price[1])
    return bool(price or scratch != Written())


def read_size(written: Written, text: str) -> bool:
    name = fold(say.PRICE.sub("", text)).lstrip("0123456789 ")
    if name in say.SIZES:
        written.size, written.points_limit = say.SIZES[name], _total(text) or written.points_limit
    return name in say.SIZES


def _add_detachments(written: Written, text: str) -> None:
    names, marked = say.DETACHMENT_POINTS.subn("", text)
    if names.strip():
        written.detachments.append(names.strip())
    if marked:
        written.edition = written.edition or 11


def _read_fact(written: Written, text: str, stock: Stock) -> bool:
    folded = fold(text)
    if say.DETACHMENT_POINTS.search(text) and not say.PRICE.search(text):
        _add_detachments(written, text)
    elif totals := say.POINTS_OF_LIMIT.fullmatch(text):
        written.points, written.points_limit = say.number(totals[1]), say.number(totals[2])
        if totals[3]:
            written.app, written.unit_count = "Ironbuilt", int(totals[3])
    elif all(fold(part) in say.DISPOSITIONS for part in text.split(",")):
        written.disposition = say.DISPOSITIONS.get(folded, "")
        written.edition = written.edition or 11
    elif not say.PRICE.search(text) and text in stock.factions:
        # A Chapter follows its parent.
        written.factions.insert(0, text)
        if label := text.partition("(")[2].rstrip(")"):
            read_names(written, label, stock)
    else:
        return read_size(written, text)
    return True


def _read_title(
    written: Written, left: list[tuple[int, Line]], facts: list[int], stock: Stock
) -> list[tuple[int, Line]]:
    """The title is the last line with a total above the facts; any before it is chat."""
    titles = [each for each in left if say.PRICE.search(each[1].text)]
    if facts and not written.size:
        # A battle size in a language that we lack.
        for each in titles[1:]:
            if each[0] > facts[0] and (size := SIZE_BY_POINTS.get(_total(each[1].text) or 0)):
                written.size = size
                titles.remove(each)
                left.remove(each)
                break
    named = [each for each in left if _faction_place(each[1].text, stock) is not None]
    above = [e for e in titles if not facts or any(0 < fact - e[0] < 3 for fact in facts)]
    if written.points is not None:
        above = []
    both = [each for each in named if each in titles]
    if written.factions:
        named = []
    title = next(reversed(both or named or above), None)
    if title is None:
        return left
    text = title[1].text
    written.points = written.points or _total(text)
    price = say.PRICE.search(text)
    text = text[: price.start()].strip() if price else text
    parts = [part for part in say.DASH.split(text) if part]
    at = _faction_place(text, stock)
    if at is None or (written.factions and len(parts) < 3):
        written.name = written.name or text
    elif text.endswith(("-", "–", "—")) or fold(parts[0]) in ("chaos", "xenos", "imperium"):
        # New Recruit: "Imperium - Adeptus Astartes - Ultramarines - My list - [2000 pts]".
        written.app, written.name = "New Recruit", " - ".join(parts[at + 1 :])
        written.factions += reversed(parts[: at + 1])
    else:
        # ListForge: "My list - Faction - Detachment (2000 Points)".
        written.app = "ListForge" if parts[at + 1 :] else written.app
        written.name = " - ".join(parts[:at])
        written.factions += reversed(parts[: at + 1])
        for part in parts[at + 1 :]:
            if not _read_fact(written, part, stock):
                written.detachments.append(part)
    facts.append(title[0])
    return [each for each in left if each != title]


def _total(text: str) -> int | None:
    price = say.PRICE.search(text)
    return say.number(price[1]) if price else None


def _faction_place(text: str, stock: Stock) -> int | None:
    parts = [part for part in say.DASH.split(say.PRICE.sub("", text).strip()) if part]
    places = [place for place, part in enumerate(parts) if part in stock.factions]
    return places[-1] if places and len(parts) > 1 else None


def _read_bare_detachment(
    written: Written, left: list[tuple[int, Line]], facts: list[int], stock: Stock
) -> list[Line]:
    """In 10th edition it has no label: it is the line that is left among the facts."""
    if not written.detachments and facts:
        factions = filter(None, map(stock.factions.get, written.factions))
        codices = [stock.codex(n, faction, "standard") for faction in factions for n in EDITIONS]
        known = [e for e in left if any(c.detachments.within(e[1].text) for c in codices)]
        among = [e for e in left if min(facts) < e[0] <= max(facts) + 1 and len(facts) > 1]
        exact = any(line.text in stock.detachments for _, line in left)
        if found := [each for each in among if each in known] or ([] if exact else among):
            written.detachments.append(found[0][1].text)
            left = [each for each in left if each != found[0]]
    return [line for _, line in left]
