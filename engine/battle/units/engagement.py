"""Recording which units are engaged with each other, and how far apart two units are."""

from engine.battle.update import BattleUpdate, Happening
from engine.effects.distance import measured_to, on_the_table, pair
from engine.game_flow import FLOW
from models.base import InputError
from models.battle.actions import SetDistance
from models.battle.battle import Measured
from models.rules.states import ENGAGED

MOST_INCHES = 240


def engage(update: BattleUpdate, one: str, other: str) -> None:
    """Does nothing unless both are on the table."""
    before, both = update.rules, pair(one, other)
    if both in update.battle.engagements or not all(on_the_table(update.unit(u)) for u in both):
        return
    distances = tuple(each for each in update.battle.distances if each.units != both)
    update.change(engagements=(*update.battle.engagements, both), distances=distances)
    for unit_id in both:
        # The opponent that had no name now has one.
        if ENGAGED in update.unit(unit_id).states:
            update.clear_states(unit_id, ENGAGED)
        if ENGAGED not in before.own_tags(unit_id):
            update.happenings.append(Happening("state gained", before, unit_id, state=ENGAGED))


def separate(update: BattleUpdate, *units: str) -> None:
    """Forgets the engagements and distances of one unit, or only those between two."""
    battle = update.battle
    update.change(
        engagements=tuple(both for both in battle.engagements if not set(units) <= set(both)),
        distances=tuple(each for each in battle.distances if not set(units) <= set(each.units)),
    )
    if len(units) == 1 and ENGAGED in update.unit(units[0]).states:
        update.clear_states(units[0], ENGAGED)


def leave_the_table(update: BattleUpdate, unit_id: str) -> None:
    """Nothing is near it any more, wherever it may come back."""
    separate(update, unit_id)
    for unit in update.battle.units.values():
        if clicks := [state for state in unit.states if measured_to(state) == unit_id]:
            update.clear_states(unit.id, *clicks)


def set_distance(update: BattleUpdate, action: SetDistance) -> str:
    one, other, inches = update.unit(action.unit), update.unit(action.other), action.inches
    if one is other:
        raise InputError("A distance is between two units")
    if inches is not None and not 0 <= inches <= MOST_INCHES:
        raise InputError(f'A distance can be from 0" to {MOST_INCHES}", not {inches:g}"')
    both = pair(one.id, other.id)
    rest = tuple(each for each in update.battle.distances if each.units != both)
    if inches is None:
        update.change(distances=rest)
        return f"{one.name} to {other.name}: no distance"
    update.change(distances=(*rest, Measured(both, inches)))
    if both in update.battle.engagements and inches > FLOW[update.battle.edition].engagement_range:
        update.change(engagements=tuple(each for each in update.battle.engagements if each != both))
        update.lines.append("They are no longer engaged")
    return f'{one.name} to {other.name}: {inches:g}"'
