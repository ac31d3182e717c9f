"""Answering a search: by rule number, then by name, then by wording, then by a near spelling."""

from bisect import bisect
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any

from msgspec.json import decode
from msgspec.structs import replace
from rapidfuzz import process
from rapidfuzz.distance import OSA
from sqlalchemy import ColumnElement, Row, Select, func, or_, select

from db.library.store import Store
from db.search import tables
from db.search.hit import Hit, changes_hit
from db.search.questions import subjects
from db.search.words import ability_name, rule_number, singular, squeezed, stems
from models.base import InputError
from models.names import fold, slips_allowed

LONGEST_SEARCH = 200
_MOST_WORDS = 12
# Fewer letters than this start a word in the wording of almost everything.
_SHORTEST_START = 3
# With fewer hits than this, the words may be misspelt.
_FEW = 5
_MOST_SPELLINGS = 12
# Rows are fetched for this many times the hits wanted, since a rule's copies become one hit.
_COPIES = 3

_Rows = Sequence[Row[Any]]
_Query = Select[*tuple[Any, ...]]
_HIT = tables.hit.c
# A word counts most in a name, then in a faction or owner, then in the wording.
_RELEVANCE = func.bm25(tables.words.c.search_words, 6, 3, 1)


class Searcher:
    """Finds things of `edition`, or of both. Those whose keys are `in_play` come first."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # As a search is typed, all but its last word stay the same.
        self._near = lru_cache(4 * _MOST_WORDS)(self._find_near)

    def find(
        self, text: str, edition: int | None = None, in_play: Collection[str] = (), limit: int = 50
    ) -> tuple[Hit, ...]:
        """Best first. Any text is a valid search; one with no letter or digit finds nothing."""
        if len(text) > LONGEST_SEARCH:
            raise InputError(f"a search can have {LONGEST_SEARCH} characters, not {len(text)}")
        words = fold(text).split()[:_MOST_WORDS]
        if not words:
            return ()
        ask = _Queries(self._store, edition, in_play, limit)
        whole = squeezed(text)
        if numbered := ask.numbered(rule_number(text)):
            return tuple(decode(row.body, type=Hit) for row in numbered[:limit])
        found: list[Row[Any]] = []
        if (ability := ability_name(text)) != whole:
            found += ask.core_rule_called(ability)
        found += ask.named(words, whole)
        named = bool(found)
        answers: _Rows = []
        asked = ""
        if not any(f"|{whole}|" in row.names for row in found):
            answers, asked = ask.about(list(subjects(words)), loosely=not named)
        if errata_apart := "errat" in whole:
            answers = [row for row in answers if row.kind == "faction"]
        # A name that is still being typed comes before a question about its first words.
        first = found[:1] if named and f"|{whole}" in found[0].names else []
        found, named = [*first, *answers, *found], named or bool(answers)
        worded: _Rows = []
        guesses: _Rows = []
        # The first letters of a further word can narrow down names, but little else.
        is_begun = len(words[-1]) < _SHORTEST_START and not words[-1].isdigit()
        told = words[:-1] if is_begun else words
        if told and len(found) < limit and not (named and is_begun):
            found += ask.placed(told) if len(told) > 1 else []
            worded = ask.worded([[each] for each in stems(told)], told)
        is_right = named and (len(words) > 1 or any(f"|{whole}|" in row.names for row in found))
        if len(found) < _FEW and not is_right:
            guesses = self._guesses(ask, words, whole, in_wording=not (found or worded))
        # "Khorne Berserkers" is a name with a slip, though some other rule has both words.
        sure = [row for row in guesses if not named and len(words) > 1 and _slips(whole, row) < 3]
        typed = {row.id for row in (*found, *worded)}
        rows = {row.id: row for row in (*found, *sure, *worded, *guesses)}
        hits: list[Hit] = []
        for row, copies in _one_of_each(rows.values(), errata_apart)[:limit]:
            hit = replace(decode(row.body, type=Hit), guessed=row.id not in typed, copies=copies)
            hits.append(_answering(hit, asked) if row in answers else hit)
        return tuple(dict.fromkeys(hits))

    def hits(self, keys: Iterable[str]) -> dict[str, Hit]:
        """What each key is, as a search would list it. Unknown keys are left out."""
        query = select(_HIT.body).where(_HIT.key.in_(list(keys))).order_by(_HIT.id)
        hits = (decode(row.body, type=Hit) for row in self._store.rows(query))
        return {hit.key: hit for hit in hits if hit.erratum is None}

    def core_rules(self, edition: int) -> tuple[Hit, ...]:
        """With the core stratagems, by number."""
        query = select(_HIT.body).where(_HIT.core, ~_HIT.minor, _HIT.edition == edition)
        rows = self._store.rows(query.order_by(_HIT.number == "", _HIT.number, _HIT.names))
        return tuple(decode(row.body, type=Hit) for row in rows)

    def _guesses(
        self, ask: "_Queries", words: list[str], whole: str, *, in_wording: bool
    ) -> list[Row[Any]]:
        spellings = [[word, *self._near(word)] for word in words]
        rows = ask.spelt_like(spellings, self._near(whole) if len(words) > 1 else [])
        ranked = sorted(rows, key=lambda row: (_slips(whole, row), row.minor, not row.in_play))
        if ranked or not in_wording:
            return ranked
        return list(ask.worded(spellings, []) or ask.worded_but_one(stems(words)))

    def _find_near(self, word: str) -> list[str]:
        """Words of names that are a slip or two from it, or that start so."""
        allowed = slips_allowed(word)
        if not allowed or not word.isalpha():
            return []
        first, last = (bisect(self._vocabulary, word[0] + end) for end in ("", "~"))
        starts = {each[: len(word)] for each in self._vocabulary[first:last]}
        near = [
            (slips, each)
            for choices in (self._vocabulary, starts)
            for each, slips, _ in process.extract(
                word, choices, scorer=OSA.distance, score_cutoff=allowed, limit=None
            )
            if slips and len(each) > 3
        ]
        return list(dict.fromkeys(each for _, each in sorted(near)))[:_MOST_SPELLINGS]

    @cached_property
    def _vocabulary(self) -> list[str]:
        words = self._store.rows(select(func.group_concat(tables.name_word.c.word, " ")))[0][0]
        return sorted((words or "").split())


def _one_of_each(rows: Iterable[Row[Any]], errata_apart: bool) -> list[tuple[Row[Any], int]]:
    """The best of each rule's copies, with the number of the others. Its errata are on its card."""
    families: dict[tuple[int, int], list[Row[Any]]] = {}
    for row in rows:
        apart = errata_apart and row.kind == "erratum"
        families.setdefault((row.family, row.id if apart else -1), []).append(row)
    best = []
    for family in families.values():
        copies = [row for row in family if row.kind != "erratum" and not row.minor]
        best.append((next(iter(copies), family[0]), max(0, len(copies) - 1)))
    return best


def _answering(hit: Hit, asked: str) -> Hit:
    if hit.kind == "faction" and asked == "changes":
        return changes_hit(hit.edition, hit.faction)
    return replace(hit, asked=asked) if hit.kind == "datasheet" else hit


def _slips(whole: str, row: Row[Any]) -> float:
    """From the nearest of its names. The start or end of a name is a little further."""
    size = len(whole)
    return min(
        min(
            OSA.distance(whole, name),
            OSA.distance(whole, name[:size]) + 0.5,
            OSA.distance(whole, name[-size:]) + 0.5,
        )
        for name in row.names.strip("|").split("|")
    )


def _all_of(choices: Iterable[Iterable[str]], shortest: int = _SHORTEST_START) -> str:
    """An FTS5 query for one word out of each choice. Folded words hold no quotes.

    A word of `shortest` letters or more finds any that it starts.
    """
    either = (
        " OR ".join(f'"{word}"{"*" * (len(word) >= shortest)}' for word in words)
        for words in choices
    )
    return f"({' AND '.join(f'({each})' for each in either)})"


class _Queries:
    """The statements of one search."""

    def __init__(
        self, store: Store, edition: int | None, in_play: Collection[str], limit: int
    ) -> None:
        self._store, self._limit = store, _COPIES * limit
        self._in_play = _HIT.key.in_(list(in_play))
        self._at_hand = or_(self._in_play, _HIT.core)
        columns = (_HIT.id, _HIT.names, _HIT.minor, _HIT.kind, _HIT.family, _HIT.body)
        self._hits = select(*columns, self._in_play.label("in_play")).where(
            *[_HIT.edition == edition] * (edition is not None)
        )

    def numbered(self, parts: list[str]) -> _Rows:
        """A number that is still being typed finds all that it may become."""
        if not parts:
            return []
        full = ".".join(part.zfill(2) for part in parts)
        begun = full if len(parts) == 1 else f"{full.rpartition('.')[0]}.{parts[-1]}"
        starts = or_(*(_HIT.number.between(each, f"{each}~") for each in (full, begun)))
        order = (_HIT.number != full, _HIT.minor, _HIT.number)
        rows = self._best(self._hits.where(starts), *order)
        # A clause that has no summary of its own is in its rule's.
        return self.numbered(parts[:2]) if len(parts) == 3 and not rows else rows

    def core_rule_called(self, name: str) -> _Rows:
        query = self._matching(f'name: "{name}"').where(_HIT.core, ~_HIT.minor)
        return self._best(query.where(self._has(f"|{name}|"))) if name else []

    def named(self, words: list[str], whole: str) -> _Rows:
        each_word = _all_of(([singular(word)] for word in words), shortest=1)
        match = f'name: ({each_word} OR "{whole}"*)'
        exact = or_(self._has(f"|{whole}|"), self._has(f"|{singular(whole)}|"))
        if len(whole) <= _SHORTEST_START:
            # "Rat" and "Bla" are seldom whole names, whoever is called so.
            exact &= self._at_hand | (_HIT.kind == "faction")
        return self._best(
            self._matching(match),
            ~exact,
            ~self._at_hand,
            _HIT.minor,
            ~self._has(f"|{whole}"),
            ~self._in_play,
            func.instr(_HIT.names, f"|{whole}") != 1,
        )

    def about(self, runs: list[tuple[list[str], str]], loosely: bool) -> tuple[list[Row[Any]], str]:
        """What the longest run is a whole name of; or, `loosely`, what the shortest is part of."""
        if not runs:
            return [], ""
        wholes = [squeezed(" ".join(run)) for run, _ in runs]
        spellings = [[whole, singular(whole), f"{whole}s"] for whole in wholes]
        match = " OR ".join(f'"{each}"' for spelt in spellings for each in spelt)
        wanted = ~_HIT.minor | (_HIT.kind == "weapon")
        rows = self._best(
            self._matching(f"name: ({match})").where(wanted), ~self._at_hand, _HIT.minor
        )
        for spelt, (_, asked) in zip(spellings, runs, strict=True):
            if exact := [row for row in rows if any(f"|{each}|" in row.names for each in spelt)]:
                return exact, asked
        run, asked = runs[-1]
        if not loosely or len(wholes[-1]) <= _SHORTEST_START:
            return [], ""
        likely = _HIT.kind.in_(["datasheet", "detachment"]) | self._at_hand
        return list(
            self._best(self._placing(run).where(~_HIT.minor, likely), ~self._at_hand)
        ), asked

    def placed(self, words: list[str]) -> _Rows:
        """Part of a name with its faction, owner or kind: "rhino death guard"."""
        return self._best(self._placing(words), ~self._at_hand, _HIT.minor)

    def worded(self, choices: list[list[str]], phrase: list[str]) -> _Rows:
        """Those that have the words in a row come first."""
        found: list[Row[Any]] = []
        phrases = [f'"{" ".join(phrase)}"'] * (len(phrase) > 1)
        for match in (*phrases, _all_of(choices)):
            if len(found) < self._limit:
                found += self._best(self._matching(match), ~self._at_hand, _RELEVANCE)
        return found

    def worded_but_one(self, words: list[str]) -> _Rows:
        """A question seldom has only the words of its answer."""
        if len(words) < 3:
            return []
        parts = (_all_of([word] for word in part) for part in combinations(words, len(words) - 1))
        return self._best(self._matching(" OR ".join(parts)), ~self._at_hand, _RELEVANCE)

    def spelt_like(self, spellings: list[list[str]], wholes: list[str]) -> _Rows:
        either = [_all_of(spellings, shortest=1), *(f'"{whole}"*' for whole in wholes)]
        query = self._matching(f"name: ({' OR '.join(either)})")
        return self._store.rows(query.order_by(~self._at_hand, _HIT.id).limit(2 * self._limit))

    def _placing(self, words: list[str]) -> _Query:
        """Each word is in the name or the place, and at least one is in the name."""
        starts = [singular(word) for word in words]
        each = _all_of([start] for start in starts)
        return self._matching(f"{{name place}}: {each} AND name: {_all_of([starts])}")

    def _matching(self, match: str) -> _Query:
        words = tables.words.c
        query = self._hits.join_from(tables.words, tables.hit, _HIT.id == words.rowid)
        return query.where(words.search_words.op("MATCH")(match))

    def _has(self, part: str) -> ColumnElement[bool]:
        return func.instr(_HIT.names, part) > 0

    def _best(self, query: _Query, *order: ColumnElement[Any]) -> _Rows:
        return self._store.rows(query.order_by(*order, _HIT.id).limit(self._limit))
