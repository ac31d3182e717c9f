"""Checksums of the wording that the packs were written from, which itself may not be shipped."""

import re
import zlib
from functools import cache
from typing import NamedTuple

import msgspec

from db.library.sources import FINGERPRINTS
from models.library.wording import Wording
from models.rules.rule import Rule


class Fingerprint(NamedTuple):
    format: str
    date: str
    words: int
    numbers: int

    def agrees_with(self, other: "Fingerprint") -> bool:
        """The two formats lay one rule out differently, so between them only its numbers count."""
        same_format = self.format == other.format
        return self.words == other.words if same_format else self.numbers == other.numbers


def fingerprint(wording: Wording) -> Fingerprint:
    words = " ".join(re.findall("[a-z0-9]+", wording.text.lower()))
    numbers = " ".join(sorted(set(re.findall(r"d?\d+", words))))
    checksums = (zlib.crc32(text.encode()) for text in (words.replace(" ", ""), numbers))
    return Fingerprint(wording.source.name, wording.source.date, *checksums)


def shipped(rule: Rule) -> list[Fingerprint]:
    return [found] if (found := _table().get(rule.key)) else []


@cache
def _table() -> dict[str, Fingerprint]:
    return msgspec.json.decode(FINGERPRINTS.read_bytes(), type=dict[str, Fingerprint])
