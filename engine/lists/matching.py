"""Names as different apps spell them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from models.names import fold

_T = TypeVar("_T")

_LABELS = re.compile(r"(?:[(\[][^()\[\]]*[)\]]\s*)+$")
_SPELLINGS = {"w": "with", "armor": "armour", "armored": "armoured", "knives": "knife"}
_UNSAID = frozenset(("the", "and"))


def unlabelled(name: str) -> str:
    """Without a closing "(Aura)", "(Upgrade)" or "[Legends]"."""
    return _LABELS.sub("", name).strip() or name


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """Folded and singular."""
    spelled = (_SPELLINGS.get(word, word) for word in fold(unlabelled(name)).split())
    return tuple(_stem(word) for word in spelled if word not in _UNSAID)


@lru_cache(maxsize=4096)
def squeezed(name: str) -> str:
    """Equal for two spellings of one name."""
    return "".join(words(name))


def last_word(name: str) -> str:
    """As `words` gives it; "" if there is none. It says what a thing is: "cannon", "shield"."""
    return "".join(words(name)[-1:])


def _stem(word: str) -> str:
    """Not a real singular, only the same for both: "bodies" and "body" give "bodi"."""
    if len(word) < 4:
        return word
    word = word.rstrip("s").removesuffix("e") or word
    return f"{word[:-1]}i" if word.endswith("y") else word


class Names(Generic[_T]):
    """Things by name. Of two with one name, the first is found."""

    def __init__(self, named: Iterable[tuple[str, _T]]) -> None:
        self._spelled: dict[str, _T] = {}
        self._all: dict[str, list[_T]] = {}
        self._words: dict[str, tuple[str, ...]] = {}
        for name, thing in named:
            self._spelled.setdefault(fold(name), thing)
            self._all.setdefault(squeezed(name), []).append(thing)
            self._words[squeezed(name)] = words(name)

    def __contains__(self, name: str) -> bool:
        return squeezed(name) in self._all

    def get(self, name: str) -> _T | None:
        # A datasheet may have both a "Chainblade" and "Chainblades".
        return self._spelled.get(fold(name)) or next(iter(self.every(name)), None)

    def every(self, name: str) -> list[_T]:
        return self._all.get(squeezed(name), [])

    def misspelled(self, name: str) -> _T | None:
        wanted = squeezed(name)
        slips = (len(wanted) >= 6) + (len(wanted) >= 14)
        hit = process.extractOne(wanted, self._all.keys(), scorer=OSA.distance, score_cutoff=slips)
        return self._all[hit[0]][0] if hit else None

    def containing(self, name: str) -> list[_T]:
        """Those whose names have all of its words; shortest first."""
        wanted = frozenset(words(name))
        keys = [key for key, has in self._words.items() if wanted and wanted.issubset(has)]
        return [self._all[key][0] for key in sorted(keys, key=len)]

    def within(self, name: str) -> list[_T]:
        """Those whose words are all in it; longest first."""
        said = frozenset(words(name))
        keys = [key for key, has in self._words.items() if has and said.issuperset(has)]
        return [self._all[key][0] for key in sorted(keys, key=len, reverse=True)]

    def nearest(self, name: str, most: int | None = None) -> list[_T]:
        hits = process.extract(squeezed(name), list(self._all), scorer=fuzz.ratio, limit=most)
        return [self._all[hit[0]][0] for hit in hits]
