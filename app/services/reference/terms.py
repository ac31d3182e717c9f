"""Spotting the names and numbers of rules in a text, to make links of them."""

import re
from collections.abc import Collection, Iterable, Iterator

from db.search.words import ability_name, squeezed
from models.library.wording import Article
from models.rules.rule import Rule

_WORD = re.compile(r"\d\d(?:\.\d\d){1,2}|[^\W\d_]+(?:['’][^\W\d_]+)?")
_JOINS_WORDS = frozenset(" -‑\N{NO-BREAK SPACE}")
# In words, and in letters: "AP" and "CP" are in every other sentence.
_LONGEST_NAME, _SHORTEST_NAME = 5, 3
# Any other single word is a rule's name only when it has a capital in mid-sentence.
_ALWAYS_RULES = frozenset(("cover", "coherency", "engaged", "unengaged", "hidden", "obscuring"))


class Terms:
    def __init__(self, articles: Collection[Article], rules: Iterable[Rule]) -> None:
        """Of two with one name, a rule comes before an article."""
        named = [(rule.key, [rule.number, rule.name, *_own_terms(rule)]) for rule in rules]
        named += [
            (each.key, [each.number, each.name, *each.aliases]) for each in articles if each.summary
        ]
        # The core rules define words as plain as "You", so the rest are known by number alone.
        named += [(each.key, [each.number]) for each in articles]
        self._keys = {
            squeezed(name): key for key, names in reversed(named) for name in names if name
        }

    def key_of(self, name: str) -> str:
        """Of the rule that "Sustained Hits 2" or "Fly" names; "" if none."""
        return self._keys.get(squeezed(name)) or self._keys.get(ability_name(name), "")

    def spot(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and key of each name, taking the longest where they overlap."""
        words, place = list(_WORD.finditer(text)), 0
        while place < len(words):
            size, key = self._longest(text, words[place : place + _LONGEST_NAME])
            if key:
                yield words[place].start(), words[place + size - 1].end(), key
            place += size

    def _longest(self, text: str, words: list[re.Match[str]]) -> tuple[int, str]:
        found, name = (1, ""), ""
        for size, word in enumerate(words, start=1):
            if size > 1 and text[words[size - 2].end() : word.start()] not in _JOINS_WORDS:
                break
            name += squeezed(word[0])
            if name in self._keys and (size > 1 or _stands_out(text, word)):
                # Half of all rules name a phase.
                found = (size, "" if name.endswith("phase") else self._keys[name])
        return found


def _own_terms(rule: Rule) -> list[str]:
    if rule.kind != "army rule":
        return []
    return [
        *rule.counters,
        *(each.name for each in rule.values),
        *(each.name for each in rule.switches),
    ]


def _stands_out(text: str, word: re.Match[str]) -> bool:
    if len(word[0]) < _SHORTEST_NAME:
        return False
    if word[0].lower() in _ALWAYS_RULES or word[0][0].isdigit() or word[0].isupper():
        return True
    before = text[: word.start()].rstrip(" -•")
    return word[0][0].isupper() and bool(before) and before[-1] not in ".:?\n"
