"""Takes each word out of the language, and each part out of an army rule: a situation must fail.

A situation is a test under `words/` or a faction's folder that takes `sketch` and nothing else.
"""

import importlib
import inspect
from collections import defaultdict
from pathlib import Path

import pytest
from msgspec.structs import fields, replace

from db.library.packs.mentions import values_in
from models.base import InputError, Value
from models.rules import condition, effect, mustering, outcome, rule
from tests.packs.kit import Sketch, factions

# These say where a rule is from, or are shown to the player as they stand.
NOT_WORDS = {
    *("name", "summary", "hint", "source", "edition", "mode", "faction", "owner", "kind"),
    *("number", "points", "missing", "reworded", "taught", "suffix", "withdrawn"),
}


def situations(folder):
    paths = sorted((Path(__file__).parent / folder).glob("test_*.py"))
    modules = (importlib.import_module(f"tests.packs.{folder}.{path.stem}") for path in paths)
    return [
        test
        for module in modules
        for name, test in vars(module).items()
        if name.startswith("test_") and list(inspect.signature(test).parameters) == ["sketch"]
    ]


def fails(test, sketch):
    try:
        test(sketch)
    except (AssertionError, InputError, LookupError, StopIteration):
        return True
    return False


def home_of(kind, word):
    """A word that two kinds of value share, as a rule does a clause's, is one word."""
    return next(
        k for k in kind.__mro__[::-1] if issubclass(k, Value) and word in k.__struct_fields__
    )


def vocabulary():
    """Each word that may be left out, with what it then is."""
    modules = (condition, effect, mustering, outcome, rule)
    own = (v for m in modules for v in vars(m).values() if inspect.getmodule(v) is m)
    kinds = {each for each in own if inspect.isclass(each) and issubclass(each, Value)}
    return {
        (home_of(kind, each.name), each.name): (
            each.default_factory() if callable(each.default_factory) else each.default
        )
        for kind in kinds
        for each in fields(kind)
        if not each.required and (each.name not in NOT_WORDS or kind is mustering.ListLimit)
    }


def without_word(value, kind, word, blank):
    if isinstance(value, tuple):
        return tuple(without_word(each, kind, word, blank) for each in value)
    if not isinstance(value, Value):
        return value
    inner = {f: without_word(getattr(value, f), kind, word, blank) for f in value.__struct_fields__}
    return replace(value, **inner | ({word: blank} if isinstance(value, kind) else {}))


def test_a_situation_fails_without_each_word(library):
    words, users = vocabulary(), defaultdict(dict)
    for test in situations("words"):

        def note(found, test=test):
            for value in values_in(found) if found.faction else ():
                for word in value.__struct_fields__:
                    key = home_of(type(value), word), word
                    if key in words and getattr(value, word) != words[key]:
                        users[key][test] = None
            return found

        test(Sketch(library, note))
    untested = []
    for (kind, word), blank in words.items():
        word_of = kind, word, blank
        sketch = Sketch(library, lambda r, w=word_of: without_word(r, *w) if r.faction else r)
        if not any(fails(test, sketch) for test in users[kind, word]):
            untested.append(f"{kind.__name__}.{word}")
    assert len(words) > 200
    assert not untested, " ".join(sorted(untested))


def without_each(holder):
    """Copies of a clause or option, each lacking one thing that changes a number or a state."""
    for field in ("effects", "outcomes", "muster"):
        items = getattr(holder, field, ())
        for index, item in enumerate(items):
            if not (getattr(item, "is_note", False) or getattr(item, "not_counted", None)):
                rest = items[:index] + items[index + 1 :]
                yield f"{field} {index + 1}", replace(holder, **{field: rest})
    for field in ("options", "also"):
        parts = getattr(holder, field, ())
        for index, part in enumerate(parts):
            for place, mutant in without_each(part):
                changed = (*parts[:index], mutant, *parts[index + 1 :])
                name = f"{field} {part.name or index + 1}, {place}"
                yield name, replace(holder, **{field: changed})


@pytest.mark.parametrize(("folder", "faction"), [(k, v) for k, v in factions().items() if v])
def test_a_situation_fails_without_each_part_of_an_army_rule(library, pack_rules, folder, faction):
    tests, untested = situations(folder), []
    for own in pack_rules:
        if (own.faction, own.kind, own.mode) == (faction, "army rule", "standard"):
            for place, mutant in without_each(own):
                sketch = Sketch(library, lambda r, m=mutant: m if r.key == m.key else r)
                if not any(fails(test, sketch) for test in tests):
                    untested.append(f"{own.key}: {place}")
    assert not untested, "\n".join(untested)
