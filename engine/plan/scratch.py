"""Trying things on copies of a battle."""

from msgspec.structs import replace

from engine.battle.reducer import carried_out
from engine.effects.in_force import InForce
from engine.effects.incremental import IncrementalInForce
from models.battle.actions import Action
from models.battle.unit import Unit


def tried(rules: InForce, action: Action) -> tuple[InForce, tuple[str, ...]]:
    """The battle after the action, and the rules that it broke."""
    update, _ = carried_out(rules, action)
    return update.rules, tuple(update.warnings)


def rules_with(rules: InForce, unit: Unit) -> InForce:
    battle = rules.battle
    if battle.units[unit.id] == unit:
        return rules
    return IncrementalInForce(replace(battle, units=battle.units | {unit.id: unit}), rules)
