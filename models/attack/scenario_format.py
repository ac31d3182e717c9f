"""Scenarios as JSON values: strict reading with helpful refusals, and writing."""

import re
from typing import Any

import msgspec
from msgspec import inspect

from models.attack.scenario import Scenario
from models.attack.scenario_limits import check_scenario
from models.base import InputError
from models.names import suggestion

_PLACE = re.compile(r"(.*?)(?: - at `\$\.?(.*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)
_STEP = re.compile(r"\[(\d+)\]|(\w+)")


def scenario_from_json(value: object) -> Scenario:
    """Read one scenario. The message of a refusal begins with the place: "weapons[0].S: ..."."""
    _check_text(value)
    listed = _with_listed_modifiers(value)
    try:
        scenario = msgspec.convert(listed, Scenario)
    except msgspec.ValidationError as error:
        raise InputError(_as_written(_refusal(str(error), listed), value)) from None
    try:
        check_scenario(scenario)
    except InputError as error:
        raise InputError(_as_written(str(error), value)) from None
    return scenario


def scenario_to_json(scenario: Scenario) -> dict[str, Any]:
    """The value that reads back as `scenario`, with defaults left out."""
    value: dict[str, Any] = _tidied(msgspec.to_builtins(scenario))
    return value


def _check_text(value: object) -> None:
    """JSON can spell half of a character, which nothing can print or save."""
    try:
        msgspec.json.encode(value)
    except UnicodeEncodeError as error:
        raise InputError(f"the text {error.object[:60]!a} holds half of a character") from None
    except RecursionError:
        raise InputError("not a scenario: nested too deeply") from None


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        tidied = {key: _tidied(entry) for key, entry in value.items()}
        return {key: entry for key, entry in tidied.items() if entry != {}}
    return [_tidied(entry) for entry in value] if isinstance(value, list | tuple) else value


def _with_listed_modifiers(value: Any) -> Any:
    """One object of modifiers is shorthand for a list of one."""
    if not isinstance(value, dict):
        return value
    value = dict(value)
    if isinstance(value.get("modifiers"), dict):
        value["modifiers"] = [value["modifiers"]]
    for rows in ("weapons", "models"):
        if isinstance(value.get(rows), list):
            value[rows] = [_row_with_listed_modifiers(row) for row in value[rows]]
    for side in ("target", "attacker"):
        unit = value.get(side)
        if isinstance(unit, dict) and isinstance(unit.get("models"), list):
            value[side] = unit | {"models": [_row_with_listed_modifiers(m) for m in unit["models"]]}
    return value


def _row_with_listed_modifiers(row: Any) -> Any:
    if isinstance(row, dict) and isinstance(row.get("modifiers"), dict):
        return row | {"modifiers": [row["modifiers"]]}
    return row


def _as_written(message: str, value: Any) -> str:
    """Drop the index from "modifiers[0]" where the file has one object and no list."""
    match = re.match(r"([\w.\[\]]*modifiers)\[0\]", message)
    if match and isinstance(_follow(value, match[1])[0], dict):
        return match[1] + message[match.end() :]
    return message


def _follow(value: Any, place: str) -> tuple[Any, Any]:
    """The value at a place, and the type that belongs there."""
    kind: Any = inspect.type_info(Scenario)
    for index, field in _STEP.findall(place):
        if field:
            value, kind = value[field], next(f.type for f in kind.fields if f.name == field)
        else:
            value, kind = value[int(index)], kind.item_type
    return value, kind


def _refusal(message: str, value: Any) -> str:
    parts = _PLACE.fullmatch(message)
    assert parts is not None
    cause, place = parts[1], parts[2] or ""
    found, kind = _follow(value, place)
    prefix = f"{place}: " if place else ""
    if field := _FIELD.fullmatch(cause):
        if field[1] == "missing required":
            return f'{prefix}the field "{field[2]}" is missing'
        names = [known.name for known in kind.fields]
        hint = suggestion(field[2], names) or f"; the fields are {', '.join(names)}"
        return f"{prefix}unknown field {_shown(field[2])}{hint}"
    hint = ""
    if isinstance(found, str):
        words = [word for option in _options(kind) for word in getattr(option, "values", ())]
        hint = suggestion(found, [word for word in words if isinstance(word, str)])
        number = re.fullmatch(r'\s*([-+]?\d{1,6})\s*[+"]?\s*', found, re.ASCII)
        if number and "whole number" in _expected(kind):
            hint = f"; did you mean {int(number[1])}?"
    return f"{prefix}expected {_expected(kind)}, not {_shown(found)}{hint}"


def _options(kind: Any) -> tuple[Any, ...]:
    return kind.types if isinstance(kind, inspect.UnionType) else (kind,)


def _expected(kind: Any) -> str:
    names: dict[type, str] = {
        inspect.IntType: "a whole number",
        inspect.StrType: "text",
        inspect.BoolType: "true or false",
        inspect.NoneType: "null",
        inspect.VarTupleType: "a list",
        inspect.StructType: "an object",
    }
    words = []
    for option in _options(kind):
        literal = isinstance(option, inspect.LiteralType)
        words += [_shown(value) for value in option.values] if literal else [names[type(option)]]
    return " or ".join(words)


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = repr(value) if isinstance(value, float) else msgspec.json.encode(value).decode()
    return text if len(text) <= 60 else f"{text[:57]}..."
