"""Recording which units are engaged, how far apart two are, and how many models are in range."""

from engine.battle.update import BattleUpdate, Happening
from engine.effects.attack.ranges import carriers
from engine.effects.distance import measured_from, measured_to, on_the_table, pair
from engine.game_flow import FLOW
from models.base import InputError
from models.battle.actions import SetDistance
from models.battle.battle import InRange, Measured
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
        in_range=tuple(n for n in battle.in_range if not set(units) <= {n.unit, n.target}),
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
    one, other = (update.unit(measured_from(update.unit(u))) for u in (action.unit, action.other))
    inches = action.inches
    if one is other:
        raise InputError("A distance is between two units")
    if inches is not None and not 0 <= inches <= MOST_INCHES:
        raise InputError(f'A distance can be from 0" to {MOST_INCHES}", not {inches:g}"')
    both = pair(one.id, other.id)
    rest = tuple(each for each in update.battle.distances if each.units != both)
    named = {action.unit, action.other}
    update.change(in_range=tuple(n for n in update.battle.in_range if {n.unit, n.target} != named))
    if inches is None:
        update.change(distances=rest)
        return f"{one.name} to {other.name}: no distance"
    update.change(distances=(*rest, Measured(both, inches)))
    if both in update.battle.engagements and inches > FLOW[update.battle.edition].engagement_range:
        update.change(engagements=tuple(each for each in update.battle.engagements if each != both))
        update.lines.append("They are no longer engaged")
    return f'{one.name} to {other.name}: {inches:g}"'


def set_in_range(update: BattleUpdate, count: InRange) -> str:
    unit, target = update.unit(count.unit), update.unit(count.target)
    most = len(carriers(update.rules, unit, count.weapon))
    if not most:
        raise InputError(f"{unit.name} has no {count.weapon}")
    numbers = {"in range": count.models, "in half range": count.half_range}
    given = {words: number for words, number in numbers.items() if number is not None}
    for words, number in given.items():
        if not 0 <= number <= most:
            raise InputError(f"From 0 to {most} with {count.weapon} can be {words}, not {number}")
        most = number
    about = count.unit, count.target, count.weapon
    rest = tuple(n for n in update.battle.in_range if (n.unit, n.target, n.weapon) != about)
    update.change(in_range=(*rest, count) if given else rest)
    said = ", ".join(f"{number} {words}" for words, number in given.items())
    return f"{unit.name} at {target.name}, {count.weapon}: {said or 'as the distance has it'}"
