"""Telling that two sources mean the same thing, and printing names alike."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from models.library.keys import Mode, make_key
from models.names import fold

# "(Aura)", "(Psychic)", "(Pain)", "(Upgrade)"; and the wounds of "Damaged: 1-7 Wounds Remaining".
_LABELS = re.compile(r"(\s*\([^()]*\))+\s*$|(?<=^damaged)[: ]+\d+\s*[-–‑].*", re.IGNORECASE)
_CORE_ABILITY = re.compile(
    r"(damaged|deadly demise|feel no pain|firing deck|scouts|lone operative) \d?d?\d+( \d+)?"
    r"|deep strike|fights first|hover|infiltrators|leader|lone operative|stealth|support"
    r"|super heavy walker"
)
_ENDING = re.compile(r"(?<=...)(?:ves|fe?|ies|yz?|m[ae]n|e?s+(?:es)?|e|z)$")
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with")
)


def unlabelled(name: str) -> str:
    return _LABELS.sub("", name)


@lru_cache(maxsize=16384)
def bare(name: str) -> str:
    """What is left of a name without the parts that sources differ on."""
    return fold(unlabelled(name)).removeprefix("the ").replace(" ", "")


@lru_cache(maxsize=16384)
def stems(name: str) -> tuple[str, ...]:
    """Its words, alike in the singular and the plural."""
    words = (word for word in fold(name).split() if word not in ("the", "of", "with"))
    return tuple(_ENDING.sub("", word) for word in words)


def closest(name: str, names: Iterable[str], least: int) -> str:
    """The likest of `names`, if it is `least` per cent alike, plurals aside; else ""."""
    wanted = "".join(stems(name))
    scored = ((ratio(wanted, "".join(stems(each))), ratio(name, each), each) for each in names)
    score, _, best = max(scored, default=(0, 0, ""))
    return best if score >= least else ""


def loose_key(edition: int, mode: Mode, faction: str, owner: str, kind: str, name: str) -> str:
    """Equal for the same thing, whichever source names it."""
    return make_key(edition, mode, faction, bare(owner), kind, bare(name))


def edition_and_mode(edition: int, mode: Mode) -> str:
    """As a message names them: "10th edition, combat patrol"."""
    return f"{edition}th edition" + (f", {mode}" if mode != "standard" else "")


def is_core_ability(name: str) -> bool:
    return bool(_CORE_ABILITY.fullmatch(fold(unlabelled(name))))


def family(name: str) -> str:
    """Equal for Feel No Pain 5+ and Feel No Pain 6+."""
    return (
        bare(re.sub(r"( \d?d?\d+)+$", "", fold(unlabelled(name))))
        if is_core_ability(name)
        else bare(name)
    )


def title_case(name: str) -> str:
    """Calm a name that is all capitals; leave any other as it is."""
    if not name.isupper():
        return name
    words = name.lower().split()
    return " ".join(
        word
        if word in _SMALL_WORDS and 0 < place < len(words) - 1
        else re.sub(r"[^\W\d]", lambda letter: letter[0].upper(), word, count=1)
        for place, word in enumerate(words)
    )
