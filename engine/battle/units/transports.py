"""Whether a Transport has room for those aboard."""

from collections import defaultdict
from math import ceil

from engine.effects.model_keywords import model_tags
from engine.effects.places_taken import places_taken
from models.battle.battle import Battle
from models.battle.unit import Model, Unit
from models.phrases import counted
from models.rules.mustering import Capacity
from models.rules.rule import Rule
from models.rules.terms import holds


def load_objections(battle: Battle, transport: Unit) -> list[str]:
    """With no rule to say who may ride, only the number of models is checked."""
    sheet = battle.datasheet(transport, 0)
    rules = [rule for key in sheet.rules if (rule := battle.rules.get(key)) and rule.carries]
    capacities = [capacity for rule in rules for capacity in rule.carries]
    if not capacities:
        riders = ((u, model) for u in battle.passengers(transport.id) for model in u.living)
        aboard = ceil(sum(_places(battle, Capacity(places=0), *rider, rules) for rider in riders))
        if 0 < sheet.transport < aboard:
            return [f"{transport.name} holds {sheet.transport} models, not {aboard}"]
        return []

    arrived = battle.moment > 0 and not transport.yet_to_arrive
    if arrived and all(capacity.one_way for capacity in capacities):
        return [f"No unit may embark in {transport.name} once it has arrived"]

    reasons = []
    taken: dict[Capacity, float] = defaultdict(float)
    for unit in battle.passengers(transport.id):
        for model in unit.living:
            if room := next((c for c in capacities if _is_for(battle, c, unit, model)), None):
                taken[room] += _places(battle, room, unit, model, rules)
            else:
                reasons.append(f"{transport.name} cannot carry {unit.parts[model.part].name}")
    reasons += [
        f"{transport.name} has {counted(room.places, 'places')} for them, and they take {places:g}"
        for room, places in taken.items()
        if places > room.places
    ]
    if len(taken) > 1 and any(capacity.alone for capacity in taken):
        reasons.append(f"{transport.name} cannot carry those units together")
    return list(dict.fromkeys(reasons))


def _is_for(battle: Battle, capacity: Capacity, unit: Unit, model: Model) -> bool:
    tags = model_tags(battle.datasheet(unit, model.part), model.name, model.profile)
    wounds = battle.profile(unit, model).W
    return holds(capacity.terms, tags) and wounds <= (capacity.wounds_at_most or wounds)


def _places(
    battle: Battle, capacity: Capacity, unit: Unit, model: Model, rules: list[Rule]
) -> float:
    """`rules` are the Transport's."""
    if (said := places_taken(battle, unit, model, rules)) is not None:
        return said
    tags = model_tags(battle.datasheet(unit, model.part), model.name, model.profile)
    if capacity.double and holds(capacity.double, tags):
        return 2
    return capacity.multi_wound if battle.profile(unit, model).W > 1 else 1
