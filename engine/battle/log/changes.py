"""Plain changes between two JSON documents. Opening, undo and redo replay these, not the rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import UNSET

from models.battle.step import Change

_Path = tuple[str | int, ...]


def diff(old: Any, new: Any, path: _Path = ()) -> Iterator[Change]:
    """Lists change in place, then grow or shrink at the end."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from diff(old.get(key, UNSET), new.get(key, UNSET), (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        for index, item in enumerate(new):
            yield from diff(old[index] if index < len(old) else UNSET, item, (*path, index))
        for index in reversed(range(len(new), len(old))):
            yield Change((*path, index), old[index], UNSET)
    else:
        yield Change(path, old, new)


def redo(document: Any, changes: Iterable[Change]) -> None:
    for change in changes:
        _put(document, change.path, change.new)


def undo(document: Any, changes: Iterable[Change]) -> None:
    for change in reversed(list(changes)):
        _put(document, change.path, change.old)


def _put(document: Any, path: _Path, value: Any) -> None:
    *parents, last = path
    for key in parents:
        document = document[key]
    if value is UNSET:
        del document[last]
    elif isinstance(document, list) and last == len(document):
        document.append(_copy(value))
    else:
        document[last] = _copy(value)


def _copy(value: Any) -> Any:
    """A later change must not reach back into the step that this value is stored in."""
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value
