"""Comparing names as players type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_APOSTROPHES = re.compile(r"['’‘`\u02bc]")
_SEPARATORS = re.compile(r"[\W_]+")


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """Drop case, accents, apostrophes and punctuation: "T’au  Sept-Lord" is "tau sept lord"."""
    plain = without_apostrophes(name).casefold()
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain)
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _SEPARATORS.sub(" ", plain).strip()


def without_apostrophes(text: str) -> str:
    return _APOSTROPHES.sub("", text)


def slips_allowed(word: str) -> int:
    """How many typing slips a word may hold and still be recognised."""
    return (len(word) >= 4) + (len(word) >= 7)


def suggestion(name: str, valid: Iterable[str]) -> str:
    """The end of an error message that offers the nearest valid spelling, or ""."""
    by_fold = {fold(candidate): candidate for candidate in valid}
    nearest = get_close_matches(fold(name), by_fold, n=1, cutoff=0.5)
    return f'; did you mean "{by_fold[nearest[0]]}"?' if nearest else ""
