"""From tables to typed values, with errors that their author can act on."""

import re
from typing import Any, TypeVar

import msgspec
import msgspec.inspect

from models.base import InputError
from models.names import suggestion

_T = TypeVar("_T")


def convert(value: Any, kind: type[_T]) -> _T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise InputError(_explained(str(error), kind)) from None


def as_tables(value: msgspec.Struct) -> Any:
    """The reverse of `convert`: dicts and lists that can be edited, without the defaults."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _explained(message: str, kind: type) -> str:
    cause, _, place = message.partition(" - at `$")
    fields: set[str] = set()
    words: set[str] = set()
    _gather(msgspec.inspect.type_info(kind), fields, words, set())
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", cause):
        cause = f'unknown field "{match[1]}"{suggestion(match[1], fields - {match[1]})}'
    elif match := re.fullmatch(r"Object missing required field `(.*)`", cause):
        cause = f'"{match[1]}" is missing'
    elif match := re.fullmatch(r"Invalid enum value ['\"]?(.*?)['\"]?", cause):
        cause = f'"{match[1]}" is not allowed here{suggestion(match[1], words - {match[1]})}'
    else:
        cause = cause[:1].lower() + cause[1:].replace("`", "").replace("object", "table")
    return f"{place.strip('.`')}: {cause}" if place else cause


def _gather(node: Any, fields: set[str], words: set[str], seen: set[int]) -> None:
    """Every field name and fixed word anywhere in a type."""
    if id(node) in seen:
        return
    seen.add(id(node))
    words.update(map(str, getattr(node, "values", ())))
    inner = [*getattr(node, "types", ()), getattr(node, "item_type", None)]
    for field in getattr(node, "fields", ()):
        fields.add(field.encode_name)
        inner.append(field.type)
    for each in filter(None, inner):
        _gather(each, fields, words, seen)
