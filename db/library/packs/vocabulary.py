"""A misspelt keyword, state or counter would make a rule do nothing, without a word. Find them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from db.library.contents import Contents
from db.library.packs.checks import parts
from db.library.packs.names import Names
from models.attack.scenario import Situation
from models.base import InputError, Value
from models.library.datasheet import Datasheet
from models.names import suggestion
from models.rules.condition import ENEMY, OTHER
from models.rules.outcome import NewUnit
from models.rules.rule import Rule
from models.rules.states import CORE_COUNTERS, CORE_STATES, on_marked_objective
from models.rules.terms import atoms, is_keyword, keyword_tag

# The fields, wherever they stand in a rule, that hold terms, and those that name counters.
_TERMS = frozenset(
    ("unit", "bearer", "army", "army_has", "enemy", "by_unit", "state", "terms", "uses_per")
) | {
    "applies_to",
    "enemy_army",
    "models",
    "passengers",
    "carrying",
    "not_carrying",
    "clear_army",
    "removes",
    "clear",
    "double",
    "transport",
    "held_by",
    "boosted",
    "half_battleline",
}
_COUNTERS = frozenset(("cost", "gain", "reset", "at_least", "of", "enemy_gain", "enemy_at_least"))
_SITUATIONS = set(Situation.__struct_fields__)


def check_vocabulary(
    contents: Contents, declared: Iterable[str], files: dict[str, Path], names: Names
) -> None:
    """A rule with an unknown word goes back to being known by name alone. `files` is by key."""
    vocabulary = _Vocabulary(contents, declared)
    for key, path in files.items():
        rule = contents.entries.get(contents.current_key(key))
        if not isinstance(rule, Rule):
            continue
        try:
            if not rule.missing:
                vocabulary.check(rule)
                names.check(rule)
        except InputError as error:
            contents.problems.append(f'{path}: {rule.kind} "{rule.name}": {error}')
            kept = ("edition", "mode", "faction", "owner", "kind", "name", "cp", "points", "source")
            contents.put(Rule(missing=True, **{field: getattr(rule, field) for field in kept}))


class _Vocabulary:
    """The words of every edition and faction together, since a rule may name its enemy's."""

    def __init__(self, contents: Contents, declared: Iterable[str]) -> None:
        keywords = set(declared)
        self._states = {*CORE_STATES, ENEMY, OTHER}
        self._counters = set(CORE_COUNTERS)
        for entry in contents.entries.values():
            if isinstance(entry, Datasheet):
                keywords.update((entry.name, *entry.keywords, *entry.faction_keywords))
                keywords.update(each.keyword for each in entry.gained_keywords)
            elif isinstance(entry, Rule) and not entry.missing:
                self._learn(entry, keywords)
        self._keywords = {keyword_tag(keyword): keyword for keyword in keywords}

    def _learn(self, rule: Rule, keywords: set[str]) -> None:
        self._counters.update(rule.counters, rule.enemy_counters)
        for switch in rule.switches:
            self._states.update((switch.name, *switch.implies))
        for part in parts(rule):
            for effect in part.effects:
                self._states.update(effect.states)
                keywords.update(effect.keywords)
            for outcome in part.outcomes:
                self._states.update(outcome.set_army, outcome.give)
                if outcome.battle_shock:
                    self._states.update(outcome.battle_shock.states)
                self._counters.update(outcome.gain)
                if outcome.objective and (mark := outcome.objective.mark):
                    self._states.update(on_marked_objective(mark, own) for own in (True, False))

    def check(self, rule: Rule) -> None:
        for field, text in _texts(rule, ""):
            if field == "of" and text not in self._counters:
                field = "unit"
            if field in _COUNTERS and text not in self._counters:
                raise _unknown("counter", text, self._counters)
            for atom in atoms(text) if field == "situation" else ():
                if atom not in _SITUATIONS:
                    raise _unknown("situation", atom, _SITUATIONS)
            for atom in atoms(text) if field in _TERMS else ():
                if is_keyword(atom) and keyword_tag(atom) not in self._keywords:
                    raise _unknown("keyword", atom, set(self._keywords.values()))
                if not is_keyword(atom) and atom not in self._states:
                    raise _unknown("state", atom, self._states)


def _texts(value: Any, field: str) -> Iterator[tuple[str, str]]:
    """Every piece of text in a value, with the name of the field that it is in."""
    # The `models` of a new unit is a number, not terms.
    if isinstance(value, Value) and not isinstance(value, NewUnit):
        for name, each in asdict(value).items():
            if each:
                yield from _texts(each, name)
    elif isinstance(value, tuple | dict):
        for each in value:
            yield from _texts(each, field)
    elif isinstance(value, str):
        yield field, value


def _unknown(what: str, word: str, known: set[str]) -> InputError:
    return InputError(f'there is no {what} "{word}"{suggestion(word, known - {word})}')
