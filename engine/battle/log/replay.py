"""A battle as a JSON document that steps move forward and back."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.battle.log.changes import diff, redo, undo
from models.base import InputError
from models.battle.battle import Battle
from models.battle.step import Change, SavedBattle, Step

Document = dict[str, Any]
# Most of a battle's size, and seldom changed.
COPIED_RULES = ("datasheets", "rules")


def document_of(value: object) -> Document:
    document: Document = msgspec.json.decode(msgspec.json.encode(value))
    return document


class Replay:
    """`battle` is `start` after `steps`. Raises an InputError if they do not fit it."""

    def __init__(self, start: Document, steps: Sequence[Step] = ()) -> None:
        self._document = document_of(start)
        try:
            for step in steps:
                redo(self._document, step.changes)
            self.battle = msgspec.convert(self._document, Battle)
        except (LookupError, TypeError, msgspec.ValidationError) as error:
            raise InputError(f"the battle's log is damaged ({error})") from None

    def changes_to(self, new: Battle) -> tuple[Change, ...]:
        same = [key for key in COPIED_RULES if getattr(new, key) is getattr(self.battle, key)]
        document = document_of(replace(new, **{key: {} for key in same}))
        document |= {key: self._document[key] for key in same if key in self._document}
        return tuple(diff(self._document, document))

    def forward(self, step: Step, known: Battle | None = None) -> None:
        """`known` is the battle that the step leads to, where the caller has it."""
        redo(self._document, step.changes)
        self.battle = known or msgspec.convert(self._document, Battle)

    def back(self, step: Step) -> None:
        undo(self._document, step.changes)
        self.battle = msgspec.convert(self._document, Battle)


def battle_of(saved: SavedBattle) -> Battle:
    return Replay(saved.start, saved.steps[: saved.cursor]).battle
