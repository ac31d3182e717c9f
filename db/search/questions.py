"""Taking a question apart: "who can lead plague marines" asks for the Plague Marines' leaders."""

import re
from collections.abc import Iterator

# Words that ask for one part of a page.
_ASKING_FOR = {
    "leaders": re.compile(r"lead(?:s|ers?|ing)?|led|join(?:s|ed)?|attach(?:ed)?|supports?"),
    "points": re.compile(r"points?|pts|costs?|price|much"),
    "transport": re.compile(r"capacity|carry|carries"),
    "changes": re.compile(r"change[ds]?|updates?|dataslate|errata|nerf(?:s|ed)|new|latest"),
}
_ROUND_A_NAME = re.compile(
    r"an?|about|are|be|by|can|could|did|do|does|explain|far|for|gets?|gives?|has|have|how|i|in|is"
    r"|its?|many|me|means?|my|of|on|show|take|the|their|there|this|to|use|using|whats?|when|where"
    r"|which|whom?|why|with|works?|you"
    r"|abilities|ability|army|base|characters|cp|datasheet|detachments|enhancements|invuln"
    r"|invulnerable|keywords|leadership|models?|move|movement|oc|profile|range|rules?|save|score"
    r"|scoring|size|stats|stratagems?|timing|toughness|transport|units?|wargear|weapons?|wounds"
)


def subjects(words: list[str]) -> Iterator[tuple[list[str], str]]:
    """Each run that only a question's words stand round, longest first, and what those ask for."""
    asking = list(map(_asked_by, words))
    telling = [
        at for at, word in enumerate(words) if not (asking[at] or _ROUND_A_NAME.fullmatch(word))
    ]
    if not telling:
        return
    spans = [
        (start, end)
        for start in range(max(0, telling[0] - 2), telling[0] + 1)
        for end in range(telling[-1] + 1, min(len(words), telling[-1] + 3) + 1)
        if end - start < len(words)
    ]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        yield words[start:end], next(filter(None, (*asking[:start], *asking[end:])), "")


def _asked_by(word: str) -> str:
    return next((part for part, words in _ASKING_FOR.items() if words.fullmatch(word)), "")
