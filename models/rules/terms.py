"""The small language in which rules say which units they mean.

A term is a Keyword (capital first letter) or a state (small first letter). "A/B" holds when either
does, "not A/B" when neither does, and a list of terms holds when all do.
"""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import Annotated

from models.names import fold
from models.rules.names import Names

Terms = Annotated[str | tuple[str, ...], Names.TERM]


def listed(terms: Terms) -> tuple[str, ...]:
    return (terms,) if isinstance(terms, str) else terms


def atoms(terms: Terms) -> Iterator[str]:
    """Every keyword and state that `terms` mentions, as written."""
    for term in listed(terms):
        for atom in term.removeprefix("not ").split("/"):
            yield atom.strip()


def is_keyword(atom: str) -> bool:
    return atom.lstrip("'’‘")[:1].isupper()


@lru_cache(maxsize=4096)
def tag(atom: str) -> str:
    """The form in which a unit carries a keyword or state."""
    return keyword_tag(atom) if is_keyword(atom) else atom


@lru_cache(maxsize=4096)
def keyword_tag(keyword: str) -> str:
    return fold(keyword).upper()


@lru_cache(maxsize=4096)
def _parsed(terms: Terms) -> tuple[tuple[bool, frozenset[str]], ...]:
    return tuple(
        (term.startswith("not "), frozenset(map(tag, atoms(term)))) for term in listed(terms)
    )


@lru_cache(maxsize=4096)
def keywords_only(terms: Terms) -> tuple[str, ...]:
    """Those that do not change with what a unit does."""
    return tuple(term for term in listed(terms) if all(map(is_keyword, atoms(term))))


def holds(terms: Terms, tags: Set[str]) -> bool:
    # A plain loop, because this runs thousands of times for each action.
    for negated, any_of in _parsed(terms):  # noqa: SIM110
        if any_of.isdisjoint(tags) != negated:
            return False
    return True
