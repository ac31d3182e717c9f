"""Whether a Transport has room for those aboard."""

from collections import Counter

from engine.effects.unit_states import keyword_tags, passenger_count
from models.battle.battle import Battle
from models.battle.unit import Model, Unit
from models.phrases import counted
from models.rules.mustering import Capacity
from models.rules.terms import holds


def load_objections(battle: Battle, transport: Unit) -> list[str]:
    """With no rule to say who may ride, only the number of models is checked."""
    sheet = battle.datasheet(transport, 0)
    rules = filter(None, map(battle.rules.get, sheet.rules))
    capacities = [capacity for rule in rules for capacity in rule.carries]
    if not capacities:
        aboard = passenger_count(battle, transport.id)
        full = 0 < sheet.transport < aboard
        return [f"{transport.name} holds {sheet.transport} models, not {aboard}"] * full

    arrived = battle.moment > 0 and not transport.yet_to_arrive
    if arrived and all(capacity.one_way for capacity in capacities):
        return [f"No unit may embark in {transport.name} once it has arrived"]

    reasons = []
    taken: Counter[Capacity] = Counter()
    for unit in battle.passengers(transport.id):
        for model in unit.living:
            needs = ((capacity, _places(battle, capacity, unit, model)) for capacity in capacities)
            if found := next((each for each in needs if each[1]), None):
                taken[found[0]] += found[1]
            else:
                reasons.append(f"{transport.name} cannot carry {unit.parts[model.part].name}")
    reasons += [
        f"{transport.name} has {counted(room.places, 'places')} for them, and they take {places}"
        for room, places in taken.items()
        if places > room.places
    ]
    if len(taken) > 1 and any(capacity.alone for capacity in taken):
        reasons.append(f"{transport.name} cannot carry those units together")
    return list(dict.fromkeys(reasons))


def _places(battle: Battle, capacity: Capacity, unit: Unit, model: Model) -> int:
    """0 if the room is not for this model."""
    keywords = keyword_tags(battle.datasheet(unit, model.part))
    wounds = battle.profile(unit, model).W
    if not holds(capacity.terms, keywords) or wounds > (capacity.wounds_at_most or wounds):
        return 0
    if capacity.double and holds(capacity.double, keywords):
        return 2
    return capacity.multi_wound if wounds > 1 else 1
