"""Default wargear, from sentences such as "Every model is equipped with: 2 claws; tail."."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from db.imports.composition import Shape, singular
from db.library.naming import closest, stems
from models.library.datasheet import LaterPrice, Models, Profile, Size
from models.names import fold
from models.phrases import capitalised
from models.text import hyphened

_MOST_OF_AN_ITEM = 20
_EQUIPPED = re.compile(r"(?i) (?:is|are) (?:each |all |both |also |\w+ly )?(?:equipped|armed) with")
_EVERYONE = re.compile(r"(this|every|each|all|both|the) (model|unit)s?( in this unit)?")
_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_SUBJECT = re.compile(
    r"(?:if th\w+ unit contains (?P<size>\d{1,3}) models )?"
    r"(?:for every (?P<per>[1-9]\d?) models in th\w+ unit )?"
    rf"(?:(?P<count>\d{{1,3}}|{'|'.join(_WORDS)}) )?"
    r"(?:(?:every|each|the|an?|all|both|other) )*(?P<name>.*?)(?: models?)?"
)


@dataclass(frozen=True)
class _Sentence:
    """Who is equipped with what. With no `name`, it is about everyone."""

    name: str
    items: tuple[str, ...]
    # It is about this many models, for `per` in the unit, and only in a unit of this `size`.
    count: int = 0
    per: int = 0
    size: int = 0


def _sentences(loadout: str) -> Iterator[_Sentence]:
    for text in re.split(r"\.(?:\s+|$|(?=[A-Z]))|\n(?![•a-z\d])", hyphened(loadout)):
        subject, *rest = _EQUIPPED.split(text, maxsplit=1)
        subject = fold(subject.rpartition("\n")[2])
        listed = (item.strip(" :•*") for listing in rest for item in re.split(r"[;\n]", listing))
        items = tuple(item for item in listed if fold(item) not in ("", "nothing"))
        if rest and _EVERYONE.fullmatch(subject):
            yield _Sentence("", items)
        elif rest and (said := _SUBJECT.fullmatch(subject)):
            count = _WORDS.get(said["count"]) or int(said["count"] or 0)
            name = said["name"] or "model"
            yield _Sentence(name, items, count, int(said["per"] or 0), int(said["size"] or 0))


class Loadout:
    """Equips the models of each size. Any item that is no weapon is added to `wargear`."""

    def __init__(
        self,
        loadout: str,
        models: Sequence[str],
        weapons: Sequence[str],
        wargear: Iterable[str],
        lines: Sequence[Profile],
    ) -> None:
        self._sentences = list(_sentences(loadout))
        self._models, self._weapons, self._lines = models, weapons, lines
        self.wargear = list(wargear)

    def size(self, shape: Shape) -> Size:
        counts, price = shape
        later = sorted(price.later.items()) if price else []
        return Size(
            models=tuple(self._equipped(counts)),
            points=price.points if price else None,
            later=tuple(LaterPrice(copy=copy, points=points) for copy, points in later),
        )

    def _equipped(self, counts: dict[str, int]) -> list[Models]:
        total, sentences = sum(counts.values()), self._sentences
        counted = all(sentence.count and not sentence.per for sentence in sentences)
        if len(counts) == 1 and counted and sum(sentence.count for sentence in sentences) == total:
            # A patrol gives only its total, and leaves it to the loadout to name the models.
            names = (singular(each.name) if each.count > 1 else each.name for each in sentences)
            return [
                self._given(self._row(name.title(), sentence.count), sentence)
                for name, sentence in zip(names, sentences, strict=True)
            ]
        rows = [self._row(name, count) for name, count in counts.items() if count]
        for sentence in sentences:
            if sentence.size in (0, total):
                rows = self._after(rows, sentence, total)
        mentioned = {name for sentence in sentences for name in self._meant(sentence)}
        return [row if row.name in mentioned else _like_the_rest(row, rows) for row in rows]

    def _row(self, name: str, count: int) -> Models:
        # A model that shares no word with any line is one of the retinue.
        line = max(self._lines, key=lambda line: (_likeness(name, line.name), -line.W))
        return Models(name=name, count=count, profile=line.name if len(self._lines) > 1 else "")

    def _after(self, rows: list[Models], sentence: _Sentence, total: int) -> list[Models]:
        meant = self._meant(sentence)
        left = (
            sentence.count * (total // sentence.per if sentence.per else 1)
            if sentence.count
            else total
        )
        result = []
        for row in rows:
            only_the_unarmed = sentence.count or sentence.name == "model"
            passed_over = row.name not in meant or (only_the_unarmed and row.weapons)
            taken = 0 if passed_over else min(left, row.count)
            left -= taken
            if taken:
                result.append(self._given(replace(row, count=taken), sentence))
            if taken < row.count:
                result.append(replace(row, count=row.count - taken))
        return result

    def _meant(self, sentence: _Sentence) -> Sequence[str]:
        if sentence.name in ("", "model"):
            return self._models
        if named := self._named(sentence):
            return named
        spoken_for = {name for other in self._sentences for name in self._named(other)}
        free = [name for name in self._models if name not in spoken_for]
        best = max(free, key=lambda name: _likeness(name, sentence.name), default="")
        return [best] if len(free) == 1 or _likeness(best, sentence.name) else []

    def _named(self, sentence: _Sentence) -> list[str]:
        subject = stems(sentence.name)
        if exact := [name for name in self._models if stems(name) == subject]:
            return exact
        # "The Sergeant and every Trooper": longer names first, as one may hold another.
        rest, named = f" {' '.join(subject)} ", []
        for name in sorted(self._models, key=len, reverse=True) if "and" in subject else ():
            if (words := f" {' '.join(stems(name))} ") in rest:
                rest = rest.replace(words, " , ", 1)
                named.append(name)
        return named

    def _given(self, row: Models, sentence: _Sentence) -> Models:
        weapons, wargear = list(row.weapons), list(row.wargear)
        for item in sentence.items:
            for count, name, is_weapon in self._items(item):
                (weapons if is_weapon else wargear).extend([name] * min(count, _MOST_OF_AN_ITEM))
        return replace(row, weapons=tuple(weapons), wargear=tuple(wargear))

    def _items(self, item: str) -> list[tuple[int, str, bool]]:
        counted = re.fullmatch(r"(\d{1,2}) ?x? (.+)", item)
        count, name = (int(counted[1]), counted[2]) if counted else (1, item)
        name = name.partition(" - ")[0]
        if known := closest(name, self.wargear, 100):
            weapon = closest(name, self._weapons, 100)
            return [(count, weapon or known, bool(weapon))]
        several = re.search(r", | and ", name)
        if weapon := closest(name, self._weapons, 95 if several else 85):
            return [(count, weapon, True)]
        if several:
            return [each for piece in re.split(r", | and ", item) for each in self._items(piece)]
        if not fold(name):
            return []
        if not (known := closest(name, self.wargear, 85)):
            self.wargear.append(known := capitalised(name))
        return [(count, known, False)]


def _like_the_rest(row: Models, rows: list[Models]) -> Models:
    """A loadout may speak of the champion alone, or of the rank and file alone."""
    armed = [other for other in rows if other.weapons]
    return replace(row, weapons=armed[0].weapons) if len(armed) == 1 and len(rows) == 2 else row


def _likeness(one: str, other: str) -> float:
    """The share of their words that two names have in common. "A/B" is either name."""
    ours = set(stems(one))
    each = (set(stems(name)) for name in (other, *re.split("[/,]| and ", other)))
    return max(len(ours & theirs) / (len(ours | theirs) or 1) for theirs in each)
