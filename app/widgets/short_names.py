"""Units' names cut to fit, keeping what tells one from another."""

import re
from collections.abc import Callable, Iterator

_FILLERS = frozenset({"the", "of", "with", "on", "in"})
_FEWEST_LETTERS = 4
# The width of a text.
Ruler = Callable[[str], int]


def fitted_lines(name: str, most: int, width: int, ruler: Ruler) -> list[str]:
    """On one line, or on two if `most` allows. A leader gets the second."""
    if ruler(name) <= width:
        return [name]
    lines = _halves(name, ruler) if most > 1 else [name]
    return [next((t for t in _shorter(line) if ruler(t) <= width), line[:1]) for line in lines]


def _halves(name: str, ruler: Ruler) -> list[str]:
    bodyguard, plus, leader = name.partition(" + ")
    if plus:
        return [bodyguard, f"+ {leader}"]
    words = name.split()
    cuts = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(cuts, key=lambda lines: max(map(ruler, lines)), default=[name])


def _shorter(line: str) -> Iterator[str]:
    """Small words go, then the ends of long ones, then the end of the line, but not its number."""
    yield line
    words = [word for word in line.split() if word.lower() not in _FILLERS] or [line]
    text = " ".join(words)
    yield text
    for letters in range(max(map(len, words)) - 2, _FEWEST_LETTERS - 1, -1):
        text = " ".join(w if len(w) <= letters + 1 else f"{w[:letters]}." for w in words)
        yield text
    stem = text.rstrip("0123456789 ")
    for end in range(len(stem) - 1, 0, -1):
        yield f"{stem[:end].rstrip(' .+')}…{text[len(stem) :]}"


def name_words(name: str) -> list[str]:
    """The pieces between which a line may break."""
    return re.findall(r"(?:\+ )?\S+", name.replace("-", "- ")) or [name]


def wrapped(name: str, most: int, width: int, ruler: Ruler) -> list[str]:
    """Level, word by word. What is over the last line is shortened into it."""
    lines: list[str] = []
    for word in name_words(name):
        joined = f"{lines[-1]} {word}".replace("- ", "-") if lines else word
        if lines and not word.startswith("+") and ruler(joined) <= width:
            lines[-1] = joined
        else:
            lines.append(word)
    if len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    return [fitted_lines(line, 1, width, ruler)[0] for line in lines]
