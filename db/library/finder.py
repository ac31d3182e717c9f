"""Finding a datasheet from part of its name, or from a misspelling."""

from collections.abc import Iterable

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from models.attack.scenario import Edition
from models.base import Value
from models.library.keys import Mode
from models.names import fold, slips_allowed


class Found(Value, frozen=True, kw_only=True):
    key: str
    name: str
    faction: str
    edition: Edition
    mode: Mode
    # False when the words typed are not in its name, only something like them.
    exact: bool = True


class Finder:
    def __init__(self, names: Iterable[tuple[str, Found]]) -> None:
        """Each datasheet under its name and under any other that it goes by."""
        self._names = [(fold(name), row) for name, row in names]

    def find(self, text: str, edition: int | None, limit: int | None) -> tuple[Found, ...]:
        """Guesses at a misspelling are offered only when no name holds the words as typed."""
        wanted = fold(text)
        names = [each for each in self._names if edition in (None, each[1].edition)]
        hits = [
            (rank, row)
            for name, row in names
            if (rank := _closeness(wanted, name, fold(row.faction))) is not None
        ]
        exact = bool(hits)
        if not exact:
            hits = [(slips, row) for name, row in names if (slips := _slips(wanted, name))]
        hits.sort(key=lambda hit: (hit[0], *_order(hit[1], by_length=bool(wanted))))
        rows = list({row.key: row for _, row in hits}.values())[:limit]
        return tuple(rows if exact else (replace(row, exact=False) for row in rows))


def _order(row: Found, by_length: bool) -> tuple[bool, int, str, int, str]:
    length = len(row.name) if by_length else 0
    return row.mode != "standard", length, fold(row.name), -row.edition, row.faction


def _closeness(wanted: str, name: str, faction: str) -> int | None:
    squeezed, whole = wanted.replace(" ", ""), name.replace(" ", "")
    words = wanted.split()
    tests = (
        whole == squeezed,
        name.startswith(wanted),
        f" {wanted}" in name,
        all(f" {word}" in f" {name}" for word in words),
        squeezed in whole,
        all(f" {word}" in f" {name} {faction}" for word in words),
    )
    return tests.index(True) if any(tests) else None


def _slips(wanted: str, name: str) -> int:
    """The typing slips that would turn the name's words into those wanted; 0 if too many."""
    total = 0
    parts = [*name.split(), name.replace(" ", "")]
    for word in wanted.split():
        allowed = slips_allowed(word)
        # A word that is still being typed is compared with the start of the name's.
        slips = min(
            min(2 * OSA.distance(word, part), 2 * OSA.distance(word, part[: len(word)]) + 1)
            for part in parts
        )
        if slips // 2 > allowed:
            return 0
        total += slips
    return total
