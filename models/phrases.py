"""Counts and names as they stand in a sentence."""

from collections.abc import Collection, Iterable, Mapping


def noun(plural: str, amount: int) -> str:
    """Things are named in the plural: "Pain tokens", but "1 Pain token"."""
    return plural.removesuffix("s") if abs(amount) == 1 else plural


def counted(amount: int, plural: str) -> str:
    return f"{amount} {noun(plural, amount)}"


def times(count: int, name: str) -> str:
    """As "2 × Bolter"; one alone is just its name."""
    return f"{count} × {name}" if count > 1 else name


def itemised(counts: Mapping[str, int]) -> str:
    return ", ".join(times(count, name) for name, count in counts.items())


def dotted(parts: Iterable[str | None]) -> str:
    """Facts in one line, as "Round 2 · 3 CP". Those that are empty are left out."""
    return " · ".join(filter(None, parts))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def numbered_apart(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free; else "Name 2", or the next number that is."""
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 2))
    return next(each for each in (name, *numbered) if each not in taken)
