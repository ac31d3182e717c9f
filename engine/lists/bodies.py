"""Telling a unit's models from what they carry.

"1x Plague Champion" and "1x Plague knives" look alike once a chat has flattened them, so the
datasheet decides, and the layout is asked only about names that no datasheet has.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from engine.lists import dialects as say
from engine.lists.gear import Gear, Item
from engine.lists.limits import LONGEST_LINE, LONGEST_NAME
from engine.lists.matching import last_word, unlabelled, words
from engine.lists.written import Entry, Line, WrittenUnit
from models.names import fold

_LOADOUT = re.compile(r"(?:^|, ?)(\d{1,6}) ?x? with ", re.IGNORECASE)
_BARE_COUNT = re.compile(r"(\d{1,6}) (\D.*)")
_WITH = re.compile(r" (?:with|w/) ?", re.IGNORECASE)
_JOINED = re.compile(r" (?:and|with|&)\n|\nand ", re.IGNORECASE)
_SHORTEST_BROKEN = 45
_MOST_WORDS = 5
_RANKS = frozenset(words("champion sergeant leader superior alpha nob exarch prime princeps"))


@dataclass
class Group:
    """Models of one name; "" if the list gives none."""

    name: str = ""
    count: int | None = None
    # For so many of them, what each carries.
    loadouts: list[tuple[int, list[Item]]] = field(default_factory=list)
    # Carried among them all.
    shared: list[Item] = field(default_factory=list)
    # What the model's own name says of its gear, for when nothing else does.
    implied: list[Item] = field(default_factory=list)


@dataclass
class Body:
    """What the lines under a unit say."""

    # The first holds what was listed before any model.
    groups: list[Group]
    enhancements: list[str] = field(default_factory=list)
    warlord: bool = False
    unread: list[Line] = field(default_factory=list)
    # Lines with an item that no datasheet has. The item is kept all the same.
    unknown: list[Line] = field(default_factory=list)


def read_body(unit: WrittenUnit, gear: Gear) -> Body:
    return _Reader(unit, gear).read()


def _is_exact(items: list[Item]) -> bool:
    return bool(items) and all(i.kind != "unknown" and not i.written for i in items)


def _is_surely_gear(items: list[Item]) -> bool:
    """A line with neither a count nor a bullet may be chat."""
    sure = [item for item in items if item.kind != "unknown" and not item.written]
    return bool(sure) and (sure == items or 2 * sum(item.own for item in sure) >= len(items))


class _Reader:
    def __init__(self, unit: WrittenUnit, gear: Gear) -> None:
        self._unit, self._gear = unit, gear
        self._body = Body([Group()])
        self._alone = bool(gear.sheet and gear.sheet.sizes[-1].count == 1)
        # Lines under "2 with ..." add to what each of the two carries.
        self._open: list[Item] | None = None
        self._inline, self._entries = self._unwrapped()

    def read(self) -> Body:
        body, loose = self._body, self._body.groups[0]
        inline = self._add_loadouts(self._inline, self._unit.line)
        self._open = None
        for place, entry in enumerate(self._entries):
            self._read_entry(entry, self._entries[place + 1 : place + 5])
        count, plain = self._unit.count, len(body.groups) == 1 and not loose.loadouts
        if inline and count and plain and not self._unit.typed:
            self._give_each(loose, count, inline)
        else:
            loose.shared[:0] = inline
        for entry in self._unit.totals:
            loose.shared += self._sifted(self._gear.totals(entry.text, entry.line))
        return body

    def _unwrapped(self) -> tuple[str, list[Entry]]:
        """Mail breaks long lines. A break is mended where it fell inside a run of items."""
        first = Entry(self._unit.line, self._unit.inline)
        entries = [first]
        for entry in self._unit.entries:
            before, line = entries[-1], entry.line
            if not (line.bulleted or entry.role) and self._is_broken(before, line):
                entries[-1] = replace(before, text=f"{before.text} {line.text}")
            else:
                entries.append(entry)
        return entries[0].text, entries[1:]

    def _is_broken(self, before: Entry, line: Line) -> bool:
        if not before.text or len(before.text) > LONGEST_LINE:
            return False
        if before.text.endswith(",") and len(before.line.raw) >= _SHORTEST_BROKEN:
            return True
        if _JOINED.search(f"{before.text}\n{line.text}"):
            return _is_surely_gear(self._gear.items(line.text.partition(",")[0], line))
        if len(before.line.raw) < _SHORTEST_BROKEN:
            return False
        last = _WITH.split(before.text.rpartition(",")[2].rpartition(":")[2])[-1]
        start = line.text.partition(",")[0]
        alone, joined = (self._gear.items(text, line) for text in (last, f"{last} {start}"))
        return _is_exact(joined) and (not _is_exact(alone) or len(joined) == len(alone))

    def _read_entry(self, entry: Entry, following: list[Entry]) -> None:
        text, line = say.SURCHARGE.sub("", entry.text), entry.line
        label, colon, rest = (part.strip() for part in text.partition(":"))
        if entry.role:
            self._read_selection(entry)
        elif entry.count is None and _LOADOUT.match(text):
            self._add_loadouts(text, line)
        elif colon and (entry.count is not None or self._gear.model(_WITH.split(label)[0])):
            group = self._begin(label, entry.count or 1, line)
            items = self._add_loadouts(rest, line)
            if group.loadouts:
                group.shared += items
            elif items:
                self._give_each(group, group.count or 1, items)
        elif colon and (
            line.bulleted or any(each.count for each in following[:1]) or not label[1:]
        ):
            # A choice such as "Mark of Chaos: Khorne". ListForge letters its options "A:", "B:".
            if len(label) > 1 and not fold(label).endswith(("keyword", "keywords")):
                self._add([Item(text[:LONGEST_NAME], 1, "wargear", line, own=True)])
        elif not self._read_described_models(entry, text):
            self._read_name(entry, text, following)

    def _read_selection(self, entry: Entry) -> None:
        gear, name = self._gear, entry.text
        named_model = gear.model(_WITH.split(name)[0]) and name not in gear.own and not self._alone
        if entry.role == "model" or (entry.role == "option" and named_model):
            self._begin(name, entry.count or 0, entry.line)
            return
        items = gear.items(name, entry.line, entry.count)
        if entry.role == "option":
            # What it holds is listed under it, but a drone is an item itself.
            items = [i for i in items if len(items) == 1 and i.kind in ("wargear", "enhancement")]
        elif len(items) != 1 or items[0].kind == "unknown":
            whole = Item(name, entry.count or 1, entry.role or "unknown", entry.line, counted=True)
            items = items if len(items) > 1 and all(item.own for item in items) else [whole]
        self._add(items)

    def _read_described_models(self, entry: Entry, text: str) -> bool:
        """War Organ: "4 Berzerkers with Bolt pistol and Chainblade"."""
        bare = _BARE_COUNT.fullmatch(text) if entry.count is None else None
        cuts = list(_WITH.finditer(bare[2])) if bare else []
        if not (bare and cuts):
            return False
        # A model's name may itself hold a "with".
        whole = (cut for cut in reversed(cuts) if self._gear.model(bare[2][: cut.start()]))
        cut = next(whole, cuts[0])
        name = bare[2][: cut.start()]
        if "," in name or (self._gear.knows(name) and not self._gear.model(name)):
            return False
        group = self._begin(name, int(bare[1]), entry.line)
        items = self._sifted(self._gear.items(bare[2][cut.end() :], entry.line))
        group.loadouts.append((int(bare[1]), items))
        return True

    def _read_name(self, entry: Entry, text: str, following: list[Entry]) -> None:
        gear, line, count = self._gear, entry.line, entry.count
        if count is None and (bare := _BARE_COUNT.fullmatch(text)) and gear.model(bare[2]):
            count, text = int(bare[1]), bare[2]
        if count and following and _LOADOUT.match(following[0].text) and text not in gear.own:
            self._begin(text, count, line)
            return
        if text not in gear.own and (gear.model(text) or gear.model(_WITH.split(text)[0])):
            self._begin(text, 1 if count is None else count, line)
            return
        items = gear.items(entry.text, line, count)
        exact = len(items) == 1 and not items[0].written and items[0].kind != "unknown"
        sentence = len(items) == 1 and not items[0].own and len(text.split()) > _MOST_WORDS
        # Chat comes after a unit's lines, not among them.
        among = any(e.count or e.text in gear.own or ":" in e.text[:2] for e in following[:1])
        among = among and line.number != self._unit.line.number
        listed = count is not None or ((line.bulleted or among) and not sentence)
        if self._repeated_below(entry, items, following):
            if count and not self._alone and not _BARE_COUNT.match(text) and len(items) > 1:
                self._begin("", count, line)
        elif not exact and listed and self._is_model(entry, text, items, following):
            self._begin(text, 1 if count is None else count, line)
        elif entry.has_children and not exact and all(item.kind == "unknown" for item in items):
            return
        elif listed or _is_surely_gear(items):
            self._add(items)
        else:
            self._body.unread.append(line)

    def _repeated_below(self, entry: Entry, items: list[Item], following: list[Entry]) -> bool:
        """Whether it only names an option, as "2 magma cutters" above "2x Magma cutter" does."""
        numbered = bool(_BARE_COUNT.match(entry.text))
        if following and self._is_label_of(entry, items, following[0]):
            return True
        if not (following and (numbered or (len(items) > 1 and "," not in entry.text))):
            return False
        if numbered and entry.count is None and len(items) > 1 and all(i.counted for i in items):
            # "1 mauler chainblade, 7 chainblades", above the models that carry them.
            model = _WITH.split(following[0].text.partition(":")[0])[0]
            return bool(self._gear.model(model)) and bool(following[0].count)
        below: Counter[str] = Counter()
        for other in following[: len(items)]:
            for item in self._gear.items(other.text, other.line, other.count):
                below[item.name] += item.count
        return (
            below == {item.name: item.count for item in items} and following[0].text != entry.text
        )

    def _is_label_of(self, entry: Entry, items: list[Item], below: Entry) -> bool:
        """As "Two excruciator cannons" or "Heavy bolter sponsons" is, above that weapon's count."""
        contents = self._gear.items(below.text, below.line, below.count)
        names = [[item.name for item in each if item.own] for each in (items, contents)]
        if len(items) != 1 or not names[0] or names[0] != names[1]:
            return False
        if entry.has_children:
            return True
        reworded = fold(entry.text) not in (fold(below.text), fold(items[0].name))
        return reworded and entry.count is None and below.count is not None

    def _is_model(self, entry: Entry, text: str, items: list[Item], following: list[Entry]) -> bool:
        """For a name that is on no datasheet, or only like one."""
        if self._alone or not following or "," in text:
            return False
        name = _WITH.split(text)[0]
        said = set(words(name))
        akin = self._gear.nearest_model(name) or said & {*words(self._unit.name), *_RANKS}
        if akin and not any(item.own for item in items if name == text):
            # "Berzerker chainblade" is no model, though it has a model's word in it.
            names = (self._unit.name, *(row.name for row in self._gear.rows))
            if last_word(name) in {*_RANKS, *(word for each in names for word in words(each))}:
                return True
        if not akin and self._has_no_room(entry, text):
            return False
        if entry.has_children:
            return bool(entry.count or akin) or all(item.kind == "unknown" for item in items)
        # Flattened: a model is what stands first, above a weapon.
        first = entry is self._entries[0] or len(self._body.groups) > 1
        unknown = all(item.kind == "unknown" for item in items)
        fits = (following[0].count or 1) <= 2 * (entry.count or 1)
        several = len(self._body.groups) > 1 or (entry.count or 1) > 1
        led = self._gear.sheet is not None or any((e.count or 1) > 1 for e in self._entries)
        armed = self._gear.knows(following[0].text)
        return first and unknown and fits and armed and led and several == ((entry.count or 1) > 1)

    def _has_no_room(self, entry: Entry, text: str) -> bool:
        """Whether a name that no datasheet has for a model is rather a weapon of the last one."""
        sheet, groups = self._gear.sheet, self._body.groups
        if sheet is None or (entry.has_children and len(groups) == 1):
            return False
        total = sum(group.count or 0 for group in groups) + (entry.count or 1)
        if total > sheet.sizes[-1].count:
            return not entry.has_children or self._gear.sounds_like_gear(text)
        unarmed = len(groups) > 1 and not (groups[-1].shared or groups[-1].loadouts)
        return not entry.has_children and (unarmed or self._gear.sounds_like_gear(text))

    def _begin(self, name: str, count: int, line: Line) -> Group:
        cut = None if self._gear.models.get(name) else _WITH.search(name)
        group = Group(unlabelled(name[: cut.start()] if cut else name), count)
        # "Warden with Vexilla", "Warden (Guardian Spear)".
        if said := name[cut.end() :] if cut else name.partition("(")[2].rstrip(")"):
            group.implied = self._gear.implied(said, line)
        self._body.groups.append(group)
        self._open = None
        return group

    def _add_loadouts(self, text: str, line: Line) -> list[Item]:
        """Reads each "2 with A, B" in it, and gives back the items that stand before the first."""
        before, *clauses = _LOADOUT.split(text)
        for count, listed in zip(clauses[::2], clauses[1::2], strict=True):
            self._open = self._sifted(self._gear.items(listed, line))
            self._body.groups[-1].loadouts.append((int(count), self._open))
        return self._sifted(self._gear.items(before, line))

    def _give_each(self, group: Group, count: int, items: list[Item]) -> None:
        """ "9x Boy: Choppa" is one each, and "9x Boy: 9x Choppa" is the same."""
        row = self._gear.model(group.name or self._unit.name)
        weapons = [item for item in items if item.kind == "weapon"]
        doubled = row and any(row.weapons.count(item.name) == item.count > 1 for item in weapons)
        totals = all(item.counted for item in weapons) and any(i.count >= count for i in weapons)
        if count > 1 and totals and not doubled:
            group.shared += items
        else:
            group.loadouts.append((count, items))

    def _add(self, items: list[Item]) -> None:
        target = self._body.groups[-1].shared if self._open is None else self._open
        target += self._sifted(items)

    def _sifted(self, items: list[Item]) -> list[Item]:
        """Moves a warlord's mark and enhancements to the body, and returns the other items."""
        self._body.warlord |= any(item.kind == "warlord" for item in items)
        self._body.enhancements += [item.name for item in items if item.kind == "enhancement"]
        return [item for item in items if item.kind not in ("warlord", "enhancement")]
