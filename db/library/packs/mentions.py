"""Every name in a rule, found from the types of the rule language."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec.structs import astuple

from models.base import Value
from models.rules.names import Names
from models.rules.terms import atoms


class Mention(NamedTuple):
    kind: Names
    name: str
    # The effect, pick or other value whose field it is in.
    holder: Value


class Fault(NamedTuple):
    cause: str
    # Release 0.1.0 loaded a rule with this fault, so a player's rule stays in use.
    tolerated: bool = False


def values_in(value: Any) -> Iterator[Value]:
    """It, if it is a value, and every value inside it."""
    if isinstance(value, Value):
        yield value
        value = astuple(value)
    for each in value:
        if isinstance(each, Value) or (each and isinstance(each, tuple)):
            yield from values_in(each)


def mentions(rule: Value) -> Iterator[Mention]:
    """Terms are split into their keywords and states."""
    for holder in values_in(rule):
        for field, marks in _marked_fields(type(holder)):
            if value := getattr(holder, field):
                for text in _texts(value):
                    for name in atoms(text) if Names.TERM in marks else (text,):
                        yield Mention(marks[-1], name, holder)


@cache
def _marked_fields(kind: type) -> list[tuple[str, list[Names]]]:
    hints = get_type_hints(kind, include_extras=True)
    return [(field, marks) for field, hint in hints.items() if (marks := _marks(hint))]


def _marks(hint: Any) -> list[Names]:
    """The outermost comes last."""
    if isinstance(hint, Names):
        return [hint]
    return [mark for inner in get_args(hint) for mark in _marks(inner)]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, tuple | dict):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, str) and value:
        yield value
