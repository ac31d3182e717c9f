"""The names that a unit's lines may use, and reading a run of them such as "2x A, B and C"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from engine.army.wargear import WeaponKind, kind_of
from engine.lists import dialects as say
from engine.lists.limits import LONGEST_NAME
from engine.lists.matching import Names, squeezed, words
from engine.lists.printed import weapon_name
from engine.lists.stock import Stock
from engine.lists.written import Line
from models.army import Printed
from models.library.datasheet import Datasheet, Models, Weapon
from models.names import fold
from models.rules.rule import Rule

_BARE_COUNT = re.compile(
    r"(\d{1,4}) (?=\D)|(one|two|three|four|five|six|(?:a )?pair of) ", re.IGNORECASE
)
# "Two" and "a pair of" are the rest.
_IN_WORDS = {"one": 1, "three": 3, "four": 4, "five": 5, "six": 6}
_LATE_COUNT = re.compile(r" \(?[x×] ?(\d{1,3})\)?$", re.IGNORECASE)
_CONTENTS = re.compile(r"(.+?) ?\((.+)\)")
_JOINS = re.compile(r"( (?:and|&|with|w/|\+) )", re.IGNORECASE)
_UPGRADE = re.compile(r" upgrade$", re.IGNORECASE)
_LONGEST_RUN = 4
_NO_ITEM = frozenset(("nothing", "none", "melee weapons", "ranged weapons", "wargear"))

Kind = Literal["weapon", "wargear", "enhancement", "warlord", "unknown"]
# Our own export labels what is not on the datasheet, so that nothing about it is guessed.
_LITERAL: dict[str, Kind] = {"weapon": "weapon", "wargear": "wargear"}


@dataclass(frozen=True)
class Item:
    name: str
    count: int
    kind: Kind
    line: Line
    # How the list spelled it, if the name is a guess.
    written: str = ""
    # The datasheet has it.
    own: bool = False
    counted: bool = False


class Gear:
    """One unit's models, weapons and wargear, by any spelling of their names.

    `sheet` may be the unit's datasheet in the other edition, which names things alike.
    """

    def __init__(
        self, stock: Stock, sheet: Datasheet | None, printed: Printed | None, offered: Names[Rule]
    ) -> None:
        self.sheet, self._stock, self._offered = sheet, stock, offered
        weapons = [w.name for source in (sheet, printed) if source for w in source.weapons]
        named: list[tuple[str, tuple[str, Kind]]] = [(name, (name, "weapon")) for name in weapons]
        rows = [row for size in reversed(sheet.sizes) for row in size.models] if sheet else []
        wargear = (*(sheet.wargear if sheet else ()), *(n for row in rows for n in row.wargear))
        self.own = Names([*named, *((name, (name, "wargear")) for name in wargear)])
        self._with_commas = [name for name in weapons if "," in name and "\\" not in name]
        # The most numerous first: it is the one that the unit's own name stands for.
        self.rows = sorted(rows, key=lambda row: -row.count)
        self.models = Names((row.name, row) for row in self.rows)

    def model(self, name: str) -> Models | None:
        """The datasheet's model that this is another spelling of."""
        if row := self.models.get(name):
            return row
        if self.sheet and squeezed(name) == squeezed(self.sheet.name):
            return self.rows[0]
        return self.models.misspelled(name)

    def nearest_model(self, name: str) -> Models | None:
        """Of those that share a word with it. The last word is the rank, and counts double."""
        said = words(name)

        def likeness(row: Models) -> tuple[int, int]:
            has = words(row.name)
            return len(set(said) & set(has)) + (said[-1:] == has[-1:]), -len(has)

        best = max(self.rows, key=likeness, default=None)
        return best if best and likeness(best)[0] else None

    def weapon(self, name: str) -> Weapon | None:
        return next((w for w in self.sheet.weapons if w.name == name), None) if self.sheet else None

    def kind_of(self, name: str) -> WeaponKind | None:
        """None for wargear, and for a weapon that could be either."""
        own = self.own.get(name)
        if own and (weapon := self.weapon(own[0])):
            return kind_of(weapon)
        is_wargear = own[1] == "wargear" if own else name in self._stock.wargear
        return None if is_wargear else self._stock.weapon_kind(name)

    def sounds_like_gear(self, name: str) -> bool:
        return self.knows(name) or self._stock.sounds_like_a_weapon(name)

    def totals(self, text: str, line: Line) -> list[Item]:
        """What a whole unit carries. Ironbuilt names a weapon once for each of its profiles."""
        parts, profiled = [], set()
        for part in _cut_at_commas(text)[::2]:
            count, title = _counted(part.strip())
            name, profile = weapon_name(title)
            if not (profile and ("➤" in part or name in self.own)):
                parts.append(part)
            elif name not in profiled:
                parts.append(f" {count or 1}x {name}")
                profiled.add(name)
        return [replace(item, counted=True) for item in self.items(",".join(parts), line)]

    def stat_line_of(self, row: Models) -> str:
        return self.sheet.profile(row.profile).name if self.sheet else ""

    def knows(self, name: str) -> bool:
        """Whether any datasheet has an item of this name."""
        return name in self.own or name in self._stock.weapons or name in self._stock.wargear

    def implied(self, text: str, line: Line) -> list[Item]:
        """The unit's own items that a model's name mentions, perhaps by a short name."""
        parts = _JOINS.split(text.replace("(", "and ").replace(")", ""))
        return [item for item in self._run(parts, line, joined=True) if item.own]

    def items(self, text: str, line: Line, count: int | None = None) -> list[Item]:
        """`count` is one that stood before the whole text."""
        for name in self._with_commas:
            text = re.sub(re.escape(name), name.replace(",", ""), text, flags=re.IGNORECASE)
        found = list(self._run(_cut_at_commas(text), line, joined=False))
        if count is not None and len(found) > 1 and "," in text:
            return [replace(found[0], count=count * found[0].count, counted=True), *found[1:]]
        if count is not None:
            return [replace(item, count=count * item.count, counted=True) for item in found]
        return found

    def _run(self, parts: list[str], line: Line, joined: bool) -> Iterator[Item]:
        """`parts` has separators at its odd places. A name may itself hold one."""
        start = 0
        while start < len(parts):
            ends = range(min(len(parts), start + 2 * _LONGEST_RUN - 1), start + 1, -2)
            for end in ends:
                if item := self._named("".join(parts[start:end]), line):
                    yield item
                    break
            else:
                end = start + 1
                if any(map(str.isalnum, parts[start])):
                    yield from self._piece(parts[start].strip(), line, joined)
            start = end + 1

    def _piece(self, text: str, line: Line, joined: bool) -> Iterator[Item]:
        name = _counted(text)[1]
        contents = _CONTENTS.fullmatch(name)
        inner = self.items(contents[2], line) if contents else []
        if contents and (kind := _LITERAL.get(contents[2].lower())) and name not in self.own:
            yield Item(contents[1][:LONGEST_NAME], _counted(text)[0] or 1, kind, line, own=True)
        elif contents and any(item.kind == "weapon" for item in inner):
            # New Recruit: "2 magma cutters (2x Magma cutter)", "Gun Drone (Twin pulse carbine)".
            outer = self._named(text[: text.index("(")], line)
            if outer and outer.name not in (item.name for item in inner):
                yield outer
            yield from inner
        elif item := self._named(text, line):
            yield item
        elif not joined and (split := self._split(text, line)):
            yield from split
        elif not self.models.get(name) and fold(name) not in _NO_ITEM:
            yield from self._guessed(text, line, joined)

    def _split(self, text: str, line: Line) -> list[Item]:
        parts = _JOINS.split(text)
        # War Organ's "Gun drone with twin pulse carbine" names the drone's gun, not its owner's.
        for at in reversed(range(1, len(parts), 2)):
            owner = self._named(parts[at - 1], line) if fold(parts[at]) == "with" else None
            if owner and owner.kind == "wargear" and "drone" in fold(owner.name):
                parts[at + 1] = ""
        items = list(self._run(parts, line, joined=True)) if len(parts) > 1 else []
        if any(item.own and not item.written for item in items):
            return items
        whole = _counted(text)[1]
        return [] if self.knows(whole) or all(i.kind == "unknown" for i in items) else items

    def _named(self, text: str, line: Line) -> Item | None:
        """The item, if the text is exactly the name of one that the unit may have."""
        for count, name in ((None, _unpriced(text)), _counted(text)):
            # A name's label is ignored, but not a count or a list that only looks like one.
            if "," in name and name.endswith(")") and name.find("(") < name.find(","):
                continue
            if own := self.own.get(name):
                return Item(own[0], count or 1, own[1], line, own=True, counted=bool(count))
        if fold(text) in say.WARLORD:
            return Item(text, 1, "warlord", line)
        for each in (name, _UPGRADE.sub("", name)):
            if each in self._offered:
                return Item(each, 1, "enhancement", line)
        return None

    def _guessed(self, text: str, line: Line, joined: bool) -> Iterator[Item]:
        count, name = _counted(text)
        item = Item(name[:LONGEST_NAME], count or 1, "unknown", line, counted=bool(count))
        elsewhere = self._stock.weapons.get(name)
        near = self.own.misspelled(name)
        # "Ectoplasma cannon and claws" means the unit's own claws.
        if near is None and (joined or not self.knows(name)):
            wider, narrower = self.own.containing(name), self.own.within(name)
            # A twin or heavy weapon is another weapon, not another spelling.
            narrower = [each for each in narrower if fold(name) not in _greater(each[0])]
            near = next((each[0] for each in (wider, narrower) if len(each) == 1), None)
            kinds = {self.kind_of(name), self.kind_of(near[0]) if near else None}
            near = None if kinds == {"melee", "ranged"} else near
        if glued := self._unglued(name):
            for part in glued:
                yield from self._piece(part, line, joined=True)
        elif near:
            yield replace(item, name=near[0], kind=near[1], written=item.name, own=True)
        elif gear := self._stock.wargear.get(name):
            yield replace(item, name=gear, kind="wargear")
        elif elsewhere:
            yield replace(item, name=elsewhere, kind="weapon")
        elif fold(name).removeprefix("mark of ") in say.MARKS:
            yield replace(item, name=name.title(), kind="wargear", own=True)
        elif say.SURCHARGE.search(text) and not count and (line.bulleted or "[" in text):
            yield replace(item, kind="enhancement")
        else:
            yield item

    def _unglued(self, name: str) -> tuple[str, str] | None:
        """New Recruit sometimes leaves out the space between an option and its first weapon."""
        for option in ("upgrade", "drone"):
            before, found, after = name.lower().partition(option)
            if found and len(after) > 3 and after[0].isalpha():
                cut = len(before) + len(found)
                return name[:cut], name[cut:]
        return None


def _greater(name: str) -> tuple[str, str]:
    return fold(f"twin {name}"), fold(f"heavy {name}")


def _unpriced(text: str) -> str:
    return say.SURCHARGE.sub("", text).strip(" .:")


def _counted(text: str) -> tuple[int | None, str]:
    """War Organ writes "5x 2 Bolt Pistols"."""
    name, count = _unpriced(text), None
    for pattern in (say.COUNT, _BARE_COUNT):
        if found := pattern.match(name):
            figure = found[1] or found[2]
            factor = int(figure) if figure.isdecimal() else _IN_WORDS.get(figure.lower(), 2)
            count = (count or 1) * factor
            name = name[found.end() :]
    if late := _LATE_COUNT.search(name):
        count, name = (count or 1) * int(late[1]), name[: late.start()]
    return count, name


def _cut_at_commas(text: str) -> list[str]:
    """With the commas at the odd places. Those in brackets do not cut."""
    parts, depth, start = [], 0, 0
    for place, letter in enumerate(text):
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter == "," and not depth:
            parts += [text[start:place], ","]
            start = place + 1
    return [*parts, text[start:]]
