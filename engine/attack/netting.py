"""Netting the modifiers of several rules while remembering where each came from."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from models.attack.modifiers import Modifiers, Reroll
from models.base import Value

# A change and the rule that makes it.
Term = tuple[Any, str]
# Something that is used up in an attack, such as a single re-roll: its kind, the rule that gives
# it, and a number that tells apart two from one rule.
Token = tuple[str, str, int]
_V = TypeVar("_V", bound=Value)

_REROLL_RANK = {None: 0, "ones": 1, "ones and twos": 2, "low": 3, "fails": 3, "non-critical": 4}


def to_six(roll: str) -> str:
    """The kind of token that changes one die of a roll to a 6 after it is seen."""
    return f"{roll} to 6"


def substitute_face(token: Token) -> int:
    """The face of a token that stands in for a die before it is rolled; 0 for any other."""
    return int(token[0].partition(" as ")[2] or 0)


class Net:
    """The changes that some rules make, by field of `Modifiers`."""

    def __init__(self, modifiers: Iterable[Modifiers]) -> None:
        self.by_field: dict[str, list[Term]] = {}
        for rule in modifiers:
            for field, value in msgspec.to_builtins(rule).items():
                if value and field not in ("source", "only_if"):
                    self.by_field.setdefault(field, []).append((value, rule.source))

    def __contains__(self, field: str) -> bool:
        return field in self.by_field

    def terms(self, field: str) -> Sequence[Term]:
        return self.by_field.get(field, ())

    def total(self, field: str) -> int:
        return total(self.by_field[field]) if field in self.by_field else 0

    def lowest(self, field: str, default: int) -> int:
        """The best of some rolls needed, such as invulnerable saves."""
        for value, _ in self.by_field.get(field, ()):
            default = min(default, value)
        return default

    def listed(self, field: str) -> list[Term]:
        """Every entry of a field that holds several, such as `abilities`."""
        return [(entry, source) for entries, source in self.terms(field) for entry in entries]

    def reroll(self, field: str) -> Any:
        """The widest re-roll on offer, as no die is re-rolled twice."""
        if field not in self.by_field:
            return None
        return widest(*(value for value, _ in self.by_field[field]))


@lru_cache(maxsize=256)
def net_of(modifiers: tuple[Modifiers, ...]) -> Net:
    return Net(modifiers)


def total(terms: Iterable[Term]) -> int:
    return sum([value for value, _ in terms])


def tokens_of(given: Sequence[Term]) -> tuple[Token, ...]:
    """A token for each (kind, source), repeats included."""
    return tuple([(*term, given[:n].count(term)) for n, term in enumerate(given)])


def widest(*rerolls: Reroll | None) -> Reroll | None:
    return max(rerolls, key=_REROLL_RANK.__getitem__)


@lru_cache(maxsize=256)
def _set_in(value: Value) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(value)
    return fields


def overridden(general: _V, particular: Value) -> _V:
    """`general` with every field that `particular` sets."""
    changes = _set_in(particular)
    return msgspec.structs.replace(general, **changes) if changes else general
