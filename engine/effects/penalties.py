"""Ignoring the modifiers that worsen a unit's characteristics and rolls."""

from collections.abc import Set
from typing import TypeVar

from msgspec.structs import replace

from models.attack.modifiers import Modifiers
from models.rules.effect import Effect

_Changes = TypeVar("_Changes", Effect, Modifiers)


def without_ignored(effect: Effect, ignored: Set[str]) -> Effect:
    """The effect less its penalties to the fields named, its own or those under `defending`."""
    effect = _spared(effect, ignored)
    if effect.halve_objective_control and "objective_control" in ignored:
        effect = replace(effect, halve_objective_control=False)
    return replace(effect, defending=effect.defending and _spared(effect.defending, ignored))


def _spared(changes: _Changes, ignored: Set[str]) -> _Changes:
    return replace(changes, **{name: 0 for name in ignored if getattr(changes, name, 0) < 0})
