"""What a rule reads and what it changes, as the words of the language declare it.

A word declares itself in its type: `charge: Annotated[int, Changes.CHARGE]`. Where the answer
depends on the value, the annotation is a function of the value. A word with no annotation means
what its class's `undeclared` says.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, Flag, auto
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any, get_type_hints

from msgspec import structs

from models.base import Value
from models.rules.names import Names
from models.rules.terms import atoms


class Changes(Flag):
    """What a word of an effect or outcome changes for the unit that it lands on."""

    # It only narrows, times or describes the other words.
    NOTHING = 0
    ATTACKING = auto()
    DEFENDING = auto()
    CHARGE = auto()
    # Its value names states, keywords or ranges of the unit, which conditions may ask about.
    NAMES = auto()
    # The same, for the army's states and counters.
    ARMY_NAMES = auto()
    # It takes wounds off the unit, with odds that can be worked out.
    HARM = auto()
    # Anything that no attack depends on.
    OTHER = auto()
    ATTACKS = ATTACKING | DEFENDING


class Reads(Enum):
    """What a word of a condition asks about."""

    # Its value is terms or names: of the unit that it lands on, the rule's unit, the other unit in
    # the attack, any unit at all, either army, or the attack's situation.
    UNIT = auto()
    BEARER = auto()
    ENEMY = auto()
    ANY_UNIT = auto()
    ARMY = auto()
    ENEMY_ARMY = auto()
    SITUATION = auto()
    # The number, names or wounds of a unit's living models.
    MODELS = auto()
    ROUND = auto()
    DISTANCE = auto()
    # Anything that neither casualties nor a switch can change.
    OTHER = auto()


OF_UNITS = (Reads.UNIT, Reads.BEARER, Reads.ENEMY, Reads.ANY_UNIT)


class Declared(Value, frozen=True, dict=True):
    """An effect, an outcome or a condition: each of its fields is a word that declares itself."""

    @cached_property
    def _words(self) -> list[tuple[Any, str, Any]]:
        """Those that it uses, each between its meaning and its value."""
        declared = zip(_declared(type(self)), structs.astuple(self), strict=True)
        return [
            (meaning(value) if callable(meaning) else meaning, word, value)
            for (word, default, meaning), value in declared
            if value != default
        ]

    @cached_property
    def _changes(self) -> Changes:
        return reduce(or_, (meaning for meaning, _, _ in self._words), Changes.NOTHING)


def by_value(meanings: dict[str, Changes]) -> Callable[[Any], Changes]:
    """For a word whose value is one or more of these names. Any other name is OTHER."""

    def meaning(value: str | Iterable[str]) -> Changes:
        found = Changes.NOTHING
        for name in [value] if isinstance(value, str) else value:
            found |= meanings.get(name, Changes.OTHER)
        return found

    return meaning


def changes(part: Declared) -> Changes:
    """All that an effect or outcome changes."""
    return part._changes


def gives(part: Declared, kind: Changes = Changes.NAMES) -> set[str]:
    """The names that an effect or outcome gives to the unit, or the army, or takes from it."""
    values = (value for meaning, _, value in part._words if kind in meaning)
    return set(names_in(values))


def asks(condition: Declared) -> list[tuple[Reads, str, Any]]:
    """The words that a condition uses: what each asks about, the word, and its value."""
    return condition._words


def names_in(value: Any) -> Iterator[str]:
    """The states, keywords or counters in a word's value: terms, lists of them, or a table."""
    if isinstance(value, str):
        yield from atoms(value)
    else:
        for each in value:
            yield from atoms(each) if isinstance(each, str) else names_in(each)


@cache
def _declared(kind: Any) -> tuple[tuple[str, Any, Any], ...]:
    hints, blank = get_type_hints(kind, include_extras=True), kind()

    def meaning(word: str) -> Any:
        marks = getattr(hints[word], "__metadata__", ())
        return next((mark for mark in marks if not isinstance(mark, Names)), kind.undeclared)

    return tuple((word, getattr(blank, word), meaning(word)) for word in kind.__struct_fields__)
