"""The migration of a player's pack that asks about a state which release 0.1.0's packs gave."""

from collections.abc import Set
from functools import cache
from pathlib import Path

from msgspec.structs import replace

import resources
from db.library.converting import convert
from db.library.toml import read_toml
from models.rules.rule import Rule, Switch


def with_old_switches(rule: Rule, states: Set[str]) -> Rule:
    """The rule with a switch of its own for each of `states` that its faction had in 0.1.0."""
    added = (each for each in _old_switches().get(rule.faction, ()) if each.name in states)
    return replace(rule, switches=(*rule.switches, *added))


def was_a_state(name: str) -> bool:
    """Whether any faction had it."""
    return any(each.name == name for switches in _old_switches().values() for each in switches)


@cache
def _old_switches() -> dict[str, list[Switch]]:
    table = read_toml(Path(resources.__file__).with_name("format-1-states.toml"))
    return convert(table, dict[str, list[Switch]])
