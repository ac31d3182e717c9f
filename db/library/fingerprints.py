"""Checksums of the wording that the packs were written from, which itself may not be shipped."""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from db.library.sources import FINGERPRINTS
from models.library.wording import Wording
from models.rules.attack_words import attack_sentences
from models.text import hyphened

# Each matches a term in both editions' styles: "add 1 to the Attacks characteristic", and "+1 A".
_TERMS = {
    "A": r"attacks( and \w+)? characteristic|\d (to )?a\b",
    "S": r"(?<!starting )(?<!half-)strength|\d (to )?s\b",
    "AP": r"armour penetration|\bap\b",
    "D": r"damage (and \w+ )?characteristic|\d (to )?d\b",
    "T": r"toughness|\d (to )?t\b",
    "hit": r"hit (and \w+ )?roll",
    "wound": r"wound roll",
} | {
    word: word
    for word in (
        *("re-?roll", "melee", "ranged", "mortal", "feel no pain", "invulnerable|insv", "cover"),
        *("infantry", "monster", "vehicle", r"character\b", "titanic", "psyker", "mounted"),
        r"\bfly",
        *("lethal", "sustained", "devastating", "precision", r"\blance", "twin-linked", "anti-"),
    )
}
_NUMBER = re.compile(r"d?\d+")


class Fingerprint(NamedTuple):
    format: str
    date: str
    words: int
    # Its numbers and game terms: all of them, and those of the sentences that change an attack.
    facts: int
    attack_facts: int
    # Its words in capitals, or 0 where the wording sets no keyword so.
    keywords: int

    def same_facts(self, other: "Fingerprint", kind: str) -> bool:
        if self.format != other.format:
            # These may have tables, which one format prints and the other has as pictures.
            tables = kind in ("army rule", "detachment rule")
            return self.attack_facts == other.attack_facts if tables else self.facts == other.facts
        keywords = self.keywords == other.keywords or not (self.keywords and other.keywords)
        return self.words == other.words or (self.facts == other.facts and keywords)


def fingerprint(wording: Wording) -> Fingerprint:
    text = hyphened(wording.text)
    # An example or a designer's note is no part of the rule, and not every source has it.
    text = re.sub(r"(?im)^(example|designer.s note):.*$", "", text)
    capitals = set(re.findall(r"\b[A-Z]{4,}\b(?!:)", re.sub(r"\[.*?\]", "", text)))
    return Fingerprint(
        wording.source.name,
        wording.source.date,
        words=_checksum(re.findall("[a-z0-9]", wording.text.lower())),
        facts=_checksum(_facts(text.lower())),
        attack_facts=_checksum(_facts(" ".join(attack_sentences(text)))),
        keywords=_checksum(sorted(capitals)),
    )


def same_wording(one: Wording, other: Wording) -> bool:
    """The two formats lay one rule out differently, so between them only its facts count."""
    first, second = fingerprint(one), fingerprint(other)
    return (
        first.words == second.words
        if first.format == second.format
        else first.facts == second.facts
    )


def _facts(text: str) -> list[str]:
    # "Select 1 unit" and "select one unit" say the same; a bonus of 1 shows in its term.
    numbers = set(_NUMBER.findall(text)) - {"1"}
    return [*sorted(numbers), *(name for name, term in _TERMS.items() if re.search(term, text))]


def _checksum(parts: Iterable[str]) -> int:
    return zlib.crc32(" ".join(parts).encode())


def shipped_fingerprints() -> dict[str, Fingerprint]:
    """By a rule's key."""
    return msgspec.json.decode(FINGERPRINTS.read_bytes(), type=dict[str, Fingerprint])
