"""Trying things on copies of a battle."""

from msgspec.structs import replace

from engine.battle.in_force import InForce
from engine.battle.reducer import carried_out
from engine.battle.rereading import Rereading
from models.actions import Action
from models.unit import Unit


def tried(rules: InForce, action: Action) -> tuple[InForce, tuple[str, ...]]:
    """The battle after the action, and the rules that it broke."""
    draft, _ = carried_out(rules, action)
    return draft.rules, tuple(draft.warnings)


def rules_with(rules: InForce, unit: Unit) -> InForce:
    battle = rules.battle
    if battle.units[unit.id] == unit:
        return rules
    return Rereading(replace(battle, units=battle.units | {unit.id: unit}), rules)
