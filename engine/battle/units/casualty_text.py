"""Casualties as a player says them: "3 dead", "5 wounds left", "4 lost"."""

import re
from typing import Literal

from models.base import InputError

Kind = Literal["dead", "lost", "left"]

_WORDS: dict[Kind, str] = {
    "dead": r"d|dead|died?|k|kill(s|ed)?|slain|m|models?( (dead|lost|slain|killed))?",
    "left": r"l|(w |wounds? )?(left|remaining)|wl",
    "lost": r"w|wounds?|(w |wounds? )?lost|damage|dmg|mw|mortals?( wounds?)?",
}


def read_casualties(text: str, usual: Kind) -> tuple[int, Kind]:
    """A bare number is of the `usual` kind."""
    if found := re.fullmatch(r"([0-9]{1,3}) ?([a-z ]*)", " ".join(text.lower().split())):
        if not found[2]:
            return int(found[1]), usual
        for kind, words in _WORDS.items():
            if re.fullmatch(words, found[2]):
                return int(found[1]), kind
    raise InputError('Type a number up to 999, or "3 dead", "4 wounds lost" or "5 wounds left"')
