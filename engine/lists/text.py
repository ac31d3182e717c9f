"""Cutting a text list into its heading and its units, whichever app wrote it.

Chats lose indentation, blank lines and bullets, so a line is known by its words.
"""

import re
from dataclasses import replace
from itertools import pairwise

from engine.lists import dialects as say
from engine.lists.doubts import Doubts
from engine.lists.heading import is_section, read_heading, read_label, read_names
from engine.lists.limits import LONGEST_NAME, MOST_TEXT
from engine.lists.lines import clean_lines
from engine.lists.printed import with_printed_line
from engine.lists.stock import Stock
from engine.lists.translating import in_english
from engine.lists.typed import mark_in, split_count
from engine.lists.unit_lines import UnitLine, first_unit, unit_lines
from engine.lists.written import Entry, Line, Reference, Written, WrittenUnit
from models.base import InputError
from models.names import fold
from models.text import printable

_NOTE = re.compile(r"^Army note: ?([^\r\n]*)", re.MULTILINE)
_NAME = re.compile(r"^Army name: (.+)", re.MULTILINE)
_COPY = re.compile(r"(.+?) ?\[(\d{1,3})\]")


def without_notes(text: str) -> str:
    """The player's notes may say anything, so nothing is looked for in them."""
    return _NOTE.sub("", text)


def read_text(text: str, stock: Stock, doubts: Doubts) -> Written:
    # The player's own words are taken as they stand, where every other line is cleaned.
    notes = _NOTE.findall(text) if len(text) <= MOST_TEXT else []
    lines = clean_lines(in_english(without_notes(text) if notes else text, stock))
    units = unit_lines(lines, stock, doubts)
    start = first_unit(lines, units, stock)
    written = Written(notes=notes)
    # The headings of the first unit's section and attached unit belong with the units.
    body = start
    if 0 < start < len(lines) and _heads_a_group(lines[start - 1], lines[: start - 1]):
        body -= 1
    read_heading(written, lines[:body], stock)
    if named := _NAME.search(text):
        written.name = printable(named[1]).strip()[:LONGEST_NAME]
    _refuse_others(lines, written)
    _Units(written, stock, _names_its_groups(lines[:body])).read(lines[body:], units[body:])
    _mark_bullet_runs(written.units)
    if any(unit.typed for unit in written.units) and written.app == "ListForge":
        written.app = "text"
    elif written.app == "text" and written.size and written.factions:
        exported = not any(unit.typed for unit in written.units)
        written.app = "the official app" if exported else "text"
    if written.app != "text":
        written.likely_edition = written.likely_edition or 10
    return written


def _mark_bullet_runs(units: list[WrittenUnit]) -> None:
    """On Android the app gives a bullet to each model and to its first item, and to no other.

    With the indentation lost, that still tells which lines are models.
    """
    counted = [[entry for entry in unit.entries if entry.count is not None] for unit in units]
    bullets = {entry.line.bulleted for entries in counted for entry in entries}
    if len(bullets) < 2 or any(entry.has_children for entries in counted for entry in entries):
        return
    for unit in units:
        for place, (entry, below) in enumerate(pairwise(unit.entries)):
            first_item = place and unit.entries[place - 1].has_children
            if entry.count and entry.line.bulleted and below.line.bulleted and not first_item:
                unit.entries[place] = replace(entry, has_children=below.count is not None)


def _names_its_groups(heading: list[Line]) -> bool:
    """War Organ gives each attached unit a name of its own."""
    labels = {fold(line.text.partition(":")[0]) for line in heading if ":" in line.text}
    rostered = any(fold(line.text) == "configuration" for line in heading)
    return "battle size" in labels and bool(labels & {"detachment", "detachments"}) and not rostered


def _heads_a_group(line: Line, heading: list[Line]) -> bool:
    named = _names_its_groups(heading) and ":" not in line.text
    return named or bool(say.ATTACHED_UNIT.fullmatch(fold(line.text)))


def _refuse_others(lines: list[Line], written: Written) -> None:
    if sum(bool(say.OLD_EDITION.search(line.text)) for line in lines) > 1:
        raise InputError(
            "this list has Power Levels, so it is of 9th edition or earlier; "
            "Tallyman reads 10th and 11th"
        )
    if not (written.size or written.detachments):
        for game, signs in say.OTHER_GAMES.items():
            if any(signs.search(fold(line.text)) for line in lines):
                raise InputError(f"this is a list for another game, {game}, not Warhammer 40,000")


class _Units:
    def __init__(self, written: Written, stock: Stock, named_groups: bool) -> None:
        self._written, self._stock, self._named_groups = written, stock, named_groups
        self._unit: WrittenUnit | None = None
        self._group: int | None = None
        # ListForge names an attached unit's members, and marks no end to them.
        self._room: int | None = None
        if named_groups:
            written.app = "War Organ"

    def read(self, lines: list[Line], units: list[UnitLine | None]) -> None:
        ended = False
        for place, (line, unit) in enumerate(zip(lines, units, strict=True)):
            folded = fold(line.text)
            if say.FOOTER.match(folded):
                self._read_footer(line.text)
                ended = True
            elif ended:
                if not folded.startswith("data version"):
                    self._written.unread.append(line)
            elif say.ATTACHED_UNIT.fullmatch(folded):
                self._written.edition = self._written.edition or 11
                self._begin_group(line.number)
            elif unit and self._starts_a_unit(line, unit):
                self._begin_units(line, unit)
            elif self._is_section(line):
                self._begin_group(None)
            elif self._is_said_of_the_unit(line) or self._read_afterthought(line):
                continue
            elif self._names_a_group(line, units[place + 1 : place + 2]):
                self._begin_group(line.number)
            elif self._unit:
                count, text = split_count(line.text)
                deeper = any(
                    n.bulleted and n.depth > line.depth for n in lines[place + 1 : place + 2]
                )
                self._unit.entries.append(Entry(line, text, count, has_children=deeper))
            elif not read_label(self._written, line.text):
                self._written.unread.append(line)

    def _is_section(self, line: Line) -> bool:
        under_a_unit = self._unit and line.bulleted and not line.raw.endswith("+")
        marked = line.text.startswith("##") and not say.ATTACHED_UNIT.match(fold(line.text))
        marked = marked or bool(say.RULED.search(line.raw))
        return marked or (is_section(line.text) and not (under_a_unit and line.depth))

    def _is_said_of_the_unit(self, line: Line) -> bool:
        return self._unit is not None and self._read_directive(self._unit, line.text, line)

    def _read_afterthought(self, line: Line) -> bool:
        """A total, a warlord or a detachment may stand below the units."""
        label, colon, value = line.text.partition(":")
        meaning = say.HEADING_LABELS.get(fold(label)) if colon and value else None
        if meaning in ("points", "warlord", "detachment", "disposition"):
            return read_label(self._written, line.text)
        typed = self._unit is not None and self._unit.typed and not line.bulleted
        return (
            typed
            and not self._written.detachments
            and read_names(self._written, line.text, self._stock)
        )

    def _starts_a_unit(self, line: Line, unit: UnitLine) -> bool:
        """A model or an item may have a price of its own."""
        if self._unit is None:
            return True
        if line.bulleted and not self._unit.line.bulleted:
            # Whoever types a list may set a bodyguard under its leader.
            return unit.typed and unit.known and self._unit.typed and unit.name != self._unit.name
        return unit.known or unit.name not in self._stock.weapons

    def _names_a_group(self, line: Line, following: list[UnitLine | None]) -> bool:
        if not (self._named_groups and any(following)) or line.bulleted:
            return False
        # It may also be the end of a long line that mail has broken.
        above = self._unit.entries[-1].text if self._unit and self._unit.entries else ""
        tail = say.AND.split(above)[-1]
        texts = line.text, f"{tail} {line.text}"
        known = self._stock.weapons, self._stock.wargear
        gear = any(say.AND.split(text)[-1] in names for text in texts for names in known)
        return not (line.text[0].isdigit() or say.SURCHARGE.search(line.text) or gear)

    def _begin_group(self, group: int | None, room: int | None = None) -> None:
        self._unit, self._group, self._room = None, group, room

    def _begin_units(self, line: Line, unit: UnitLine) -> None:
        if " + " in unit.name and not unit.known:
            self._begin_group(line.number, unit.name.count(" + ") + 1)
            if self._written.app == "ListForge":
                self._written.likely_edition = 11
            return
        if unit.joined:
            self._begin_group(line.number, 1 + len(unit.joined))
        for each in (unit, *unit.joined):
            self._begin_unit(line, each)

    def _begin_unit(self, line: Line, unit: UnitLine) -> None:
        if self._room == 0:
            self._begin_group(None)
        elif self._room:
            self._room -= 1
        mark, name = mark_in(unit.name, self._stock)
        self._unit = WrittenUnit(
            line,
            name,
            unit.points,
            unit.count,
            unit.copies,
            unit.typed,
            inline=", ".join(filter(None, (unit.inline, mark))),
            warlord=unit.warlord,
            group=self._group,
        )
        self._written.units.append(self._unit)
        if fold(unit.remark) == "each":
            self._unit.price_each = True
        elif unit.remark and not self._read_directive(self._unit, unit.remark, line):
            self._unit.entries.append(Entry(replace(line, bulleted=False), unit.remark))

    def _read_directive(self, unit: WrittenUnit, text: str, line: Line) -> bool:
        label, colon, value = (part.strip() for part in text.partition(":"))
        meaning = say.UNIT_LABELS.get(fold(label)) if colon else None
        if meaning == "enhancement":
            unit.enhancement = say.SURCHARGE.sub("", value)[:LONGEST_NAME]
        elif meaning == "role":
            unit.role = "bodyguard" if say.BODYGUARD.match(fold(value)) else "leader"
            self._written.edition = self._written.edition or 11
        elif meaning == "faction":
            unit.faction = value
        elif meaning == "printed":
            unit.printed = with_printed_line(unit.printed, fold(label), value)
        elif meaning == "totals" and value:
            unit.totals.append(Entry(line, value))
        elif fold(text) == say.LEADS_THE_NEXT:
            unit.leads_the_next = True
        elif fold(text) in say.WARLORD:
            unit.warlord = True
        elif leads := say.LEADS.fullmatch(text):
            unit.leads = _reference(leads[1])
        elif led_by := say.LED_BY.fullmatch(text):
            names = [led_by[1]] if self._stock.is_unit(led_by[1]) else led_by[1].split(", ")
            unit.led_by += map(_reference, names)
        else:
            return meaning is not None or bool(say.FOOTNOTE.search(fold(text)))
        return True

    def _read_footer(self, text: str) -> None:
        written = self._written
        if version := say.NEW_RECRUIT_VERSION.search(text):
            written.app = "New Recruit"
            written.likely_edition = written.likely_edition or (11 if int(version[1]) > 34 else 10)
        elif "warorgan" in text.lower():
            written.app, written.likely_edition = "War Organ", 11
        elif "ironbuilt" in text.lower():
            written.app = "Ironbuilt"
        elif "tallyman" in text.lower():
            written.app = "Tallyman"
        elif version := say.APP_VERSION.search(text):
            written.app = "the official app"
            written.edition = written.edition or (10 if version[1] == "1" else 11)


def _reference(text: str) -> Reference:
    copy = _COPY.fullmatch(text)
    return Reference(copy[1], int(copy[2])) if copy else Reference(text)
