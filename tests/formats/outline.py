"""The stored types, written out so that they can be compared with what was released.

`python -m tests.formats.outline` adds what is new to outline.json. It refuses a breach.
"""

import json
from pathlib import Path

import msgspec
from msgspec import inspect

from app.services.player import Preferences
from app.services.safety.shelves import SHELVES
from db.player import migrations
from models.battle.battle import Battle
from models.battle.step import SavedBattle

PINNED = Path(__file__).with_name("outline.json")
# The latest format that a release has written. A later one may still be edited.
RELEASED = 1
REQUIRED = "(required)"
STORED = {"battle": Battle, "log": SavedBattle, "preferences": Preferences} | {
    f"shelf {name}": kind for name, kind in SHELVES.items()
}


def outline(stored=STORED):
    """By place: a field's default, or else the forms that a value there may take."""
    found = {}
    for name, kind in stored.items():
        _describe(name, inspect.type_info(kind), found)
    for number, statements in enumerate(migrations.MIGRATIONS[:RELEASED], start=1):
        found[f"migration {number}"] = " ".join(";".join(statements).split())
    return found


def breaches(pinned, now):
    """What would keep a file that was saved under `pinned` from meaning the same `now`."""
    for place, was in pinned.items():
        if place not in now:
            yield f"{place} is gone"
        elif isinstance(was, list):
            yield from (f"{place} cannot be {form}" for form in was if form not in now[place])
        elif was not in (now[place], REQUIRED):
            yield f"{place} was {was}, and is {now[place]}"
    for place, default in now.items():
        is_new_field = place not in pinned and f"{place.partition('.')[0]} is written as" in pinned
        if is_new_field and default == REQUIRED:
            yield f"{place} is new, so older files lack it"


def _describe(place, kind, found):
    options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    found[place] = sorted(form for each in options for form in _forms(place, each, found))


def _forms(place, kind, found):
    match kind:
        case inspect.Metadata():
            return _forms(place, kind.type, found)
        case inspect.LiteralType():
            return [repr(value) for value in kind.values]
        case inspect.StructType() | inspect.NamedTupleType():
            _describe_fields(kind, found)
            return [kind.cls.__name__]
        case inspect.DictType():
            _describe(f"{place} key", kind.key_type, found)
            _describe(f"{place} value", kind.value_type, found)
            return ["mapping"]
        case inspect.CollectionType():
            _describe(f"{place} item", kind.item_type, found)
            return ["list"]
        case inspect.TupleType():
            for number, item in enumerate(kind.item_types):
                _describe(f"{place} {number}", item, found)
            return [f"list of {len(kind.item_types)}"]
    # With its limits, if it has any.
    return [repr(kind).split("(")[0] + _limits(kind)]


def _limits(kind):
    limits = {
        name: value for name, value in msgspec.structs.asdict(kind).items() if value is not None
    }
    return f" {limits}" if limits else ""


def _describe_fields(kind, found):
    name = kind.cls.__name__
    if f"{name} is written as" in found:
        return
    in_order = getattr(kind, "array_like", True)
    tag = f", {kind.tag_field} = {kind.tag}" if getattr(kind, "tag", None) else ""
    found[f"{name} is written as"] = ("a list" if in_order else "a mapping") + tag
    for number, field in enumerate(kind.fields):
        place = f"{name}.{f'{number} ' * in_order}{field.encode_name}"
        _describe(place, field.type, found)
        found[f"{place} default"] = _default(field)


def _default_value(field):
    factory = field.default_factory
    return field.default if factory is msgspec.NODEFAULT else factory()


def _default(field):
    if field.required:
        return REQUIRED
    value = _default_value(field)
    if value is msgspec.NODEFAULT or value is msgspec.UNSET:
        return "(unset)"
    return json.dumps(_without_defaults(value), ensure_ascii=False)


def _without_defaults(value):
    """So that a field added to a struct does not alter the defaults that are such structs."""
    if not isinstance(value, msgspec.Struct):
        return msgspec.to_builtins(value)
    return {
        field.encode_name: _without_defaults(each)
        for field in msgspec.structs.fields(value)
        if (each := getattr(value, field.name)) != _default_value(field)
    }


def pinned():
    return json.loads(PINNED.read_text(encoding="utf-8"))


def pin(now):
    lines = (f"{json.dumps(place)}: {json.dumps(now[place])}" for place in sorted(now))
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    if broken := list(breaches(pinned(), outline())):
        raise SystemExit("\n".join(broken))
    pin(outline())
