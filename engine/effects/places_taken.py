"""How many places a model takes in a Transport, where a rule says that it is not one."""

from collections.abc import Iterable

from engine.effects.model_keywords import model_tags
from models.battle.battle import Battle
from models.battle.unit import Model, Unit
from models.rules.rule import Rule
from models.rules.terms import holds


def places_taken(
    battle: Battle, unit: Unit, model: Model, transport_rules: Iterable[Rule] = ()
) -> float | None:
    """By the first `takes` that fits it, its own datasheet's before the Transport's; else None."""
    sheet = battle.datasheet(unit, model.part)
    own = (rule for key in sheet.rules if (rule := battle.rules.get(key)) and not rule.carries)
    tags = model_tags(sheet, model.name, model.profile)
    entries = (entry for rule in (*own, *transport_rules) for entry in rule.takes.items())
    return next((places for terms, places in entries if holds(terms, tags)), None)
