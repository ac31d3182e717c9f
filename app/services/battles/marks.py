"""The states that the enemy's rules put on a unit, as the board and the planner show them."""

from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from models.battle.unit import Unit


def marked_by_the_enemy(rules: InForce, unit: Unit) -> list[str]:
    """An effect's first state is its name for what it does."""
    theirs = (grant for grant in rules.possible(unit.id) if grant.ref.side != unit.side)
    given = (g.effect.states[0] for g in theirs if g.effect.states and _tells_units_apart(g))
    return [state for state in dict.fromkeys(given) if state in rules.tags(unit.id)]


def _tells_units_apart(grant: Grant) -> bool:
    asked = grant.condition, grant.effect.condition
    return grant.effect.to != "enemies" or any(each.unit or each.measures for each in asked)
