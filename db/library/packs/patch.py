"""Changing one value inside a datasheet or rule, found by a dotted path."""

import json
from typing import Any, TypeVar

from msgspec.structs import astuple

from db.library.converting import as_tables, convert
from models.base import InputError, Value, located
from models.library.erratum import Change
from models.names import fold, suggestion

_V = TypeVar("_V", bound=Value)


def patched(value: _V, change: Change) -> _V:
    """Refuses unless the value there is `change.old`, or is `change.new` already."""
    with located(change.field):
        result = _with(value, change.field, change.new)
        # Comparing whole values lets `old` spell out a default, or leave one out.
        if result == value or _is_so(value, change.field, change.old):
            return result
        found = _read(value, change.field)
    raise InputError(f"{change.field} is {_shown(found)}, not {_shown(change.old)} as old says")


def _is_so(value: Value, path: str, expected: Any) -> bool:
    try:
        return _with(value, path, expected) == value
    except InputError:
        return False


def _shown(value: Any) -> str:
    return "absent" if value is None else json.dumps(value, ensure_ascii=False)


def _with_defaults(value: Any) -> Any:
    """As tables. Without its defaults, a path could not tell an empty list from an absent table."""
    if isinstance(value, Value):
        fields = zip(value.__struct_encode_fields__, astuple(value), strict=True)
        return {name: _with_defaults(each) for name, each in fields if each is not None}
    if isinstance(value, dict):
        return {name: _with_defaults(each) for name, each in value.items()}
    return list(map(_with_defaults, value)) if isinstance(value, tuple) else value


def _opened(value: Value, path: str) -> Any:
    """As tables, with the defaults kept only in the field that the path goes into."""
    tables, first = as_tables(value), path.partition(".")[0]
    for name, each in zip(value.__struct_encode_fields__, astuple(value), strict=True):
        if name == first and each is not None:
            tables[name] = _with_defaults(each)
    return tables


def _read(value: Value, path: str) -> Any:
    holder, slot = _locate(_with_defaults(value), path)
    if isinstance(holder, dict):
        return holder.get(slot)
    return holder[slot] if slot < len(holder) else None


def _with(value: _V, path: str, new: Any) -> _V:
    tables = _opened(value, path)
    holder, slot = _locate(tables, path)
    if isinstance(holder, list):
        holder[slot : slot + 1] = [] if new is None else [new]
    elif new is None:
        holder.pop(slot, None)
    else:
        holder[slot] = new
    return convert(tables, type(value))


def _locate(tables: Any, path: str) -> tuple[Any, Any]:
    """The table or list that holds the value, and its place there; a list's end if it is new."""
    *steps, last = path.split(".")
    holder = tables
    for step in steps:
        slot = _slot(holder, step)
        if isinstance(holder, dict):
            holder = holder.setdefault(slot, {})
        elif slot < len(holder):
            holder = holder[slot]
        else:
            raise InputError(f'there is no "{step}"{suggestion(step, map(_name, holder))}')
    return holder, _slot(holder, last)


def _slot(holder: Any, step: str) -> Any:
    if isinstance(holder, dict):
        return step
    if not isinstance(holder, list):
        raise InputError(f'{_shown(holder)} is a single value, with no "{step}" in it')
    if step.isdecimal():
        return min(int(step), len(holder))
    names = [fold(_name(each)) for each in holder]
    return names.index(fold(step)) if fold(step) in names else len(holder)


def _name(element: Any) -> str:
    return str(element.get("name", "") if isinstance(element, dict) else element)
