"""An army's list as the player sees it: the units' names and their order."""

from collections import Counter

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from engine.effects.casualty_order import special_gear
from models.base import InputError
from models.battle.actions import RenameUnit, ReorderUnit
from models.battle.battle import Battle
from models.battle.moment import TURN
from models.battle.unit import Unit
from models.names import fold

LONGEST_UNIT_NAME = 80


def arranged(battle: Battle, side: int) -> list[Unit]:
    """In the player's order. The half of a split unit follows the other, until it is moved."""
    places = {unit_id: place for place, unit_id in enumerate(battle.sides[side].order)}
    army = battle.army(side)
    for unit in army:
        if unit.split_from not in battle.units:
            places.setdefault(unit.id, len(places))
    return sorted(army, key=lambda u: places.get(u.id, places.get(u.split_from, len(places))))


def listed(battle: Battle, side: int) -> list[Unit]:
    """Passengers follow their Transport, and those destroyed in an earlier turn come last."""
    army, turn = arranged(battle, side), battle.moment // TURN
    fresh = {loss.unit for loss in battle.losses if loss.moment // TURN >= turn}
    carriers = {unit.id for unit in army if not unit.transport}
    places = {unit.id: place for place, unit in enumerate(army)}

    def place(unit: Unit) -> tuple[bool, int, bool]:
        aboard = unit.transport in carriers and not unit.destroyed
        gone = unit.destroyed and unit.id not in fresh
        return gone, places[unit.transport if aboard else unit.id], aboard

    return sorted(army, key=place)


def short_name(battle: Battle, unit_id: str) -> str:
    """Without its Leaders, unless it takes them to tell it from another unit."""
    unit = battle.units[unit_id]
    stems = [other.name.partition(" + ")[0] for other in battle.army(unit.side)]
    stem = unit.name.partition(" + ")[0]
    return stem if stems.count(stem) == 1 else unit.name


def told_apart(battle: Battle) -> Battle:
    """Units of one name are named for the gun that each alone has, or else numbered from 1."""
    alike: dict[tuple[int, str], list[Unit]] = {}
    for unit in (*battle.army(0), *battle.army(1)):
        alike.setdefault((unit.side, " + ".join(p.name for p in unit.parts)), []).append(unit)
    units = dict(battle.units)
    for (_, name), twins in alike.items():
        if len(twins) > 1:
            marks = [_own_gear(battle, unit, twins) for unit in twins]
            for number, (unit, mark) in enumerate(zip(twins, marks, strict=True), start=1):
                suffix = f"({mark})" if all(marks) else number
                units[unit.id] = replace(unit, name=f"{name} {suffix}")
    return replace(battle, units=units)


def _own_gear(battle: Battle, unit: Unit, twins: list[Unit]) -> str:
    others = {w for twin in twins if twin is not unit for m in twin.models for w in m.weapons}
    own = Counter(w for model in unit.models for w in model.weapons if w not in others)
    special = {item for model in unit.models for item in special_gear(battle, unit, model)}
    return max(own, key=lambda weapon: (own[weapon], weapon in special), default="")


def rename(update: BattleUpdate, action: RenameUnit) -> str:
    unit, name = update.unit(action.unit), " ".join(action.name.split())
    if not 0 < len(name) <= LONGEST_UNIT_NAME:
        raise InputError(f"A unit needs a name of up to {LONGEST_UNIT_NAME} letters")
    fellows = (other for other in update.battle.army(unit.side) if other is not unit)
    # A name of symbols alone folds to nothing, so it is compared as it is.
    if any((fold(other.name) or other.name) == (fold(name) or name) for other in fellows):
        raise InputError(f"{update.side_name(unit.side)} already has a unit called {name}")
    update.change_unit(unit.id, name=name)
    return f"{unit.name} is now called {name}"


def reorder(update: BattleUpdate, action: ReorderUnit) -> str:
    unit, other = update.unit(action.unit), update.unit(action.place_of)
    if unit.side != other.side:
        raise InputError(f"{unit.name} and {other.name} are in different armies")
    order = [each.id for each in arranged(update.battle, unit.side)]
    place = order.index(other.id)
    order.remove(unit.id)
    order.insert(place, unit.id)
    update.change_side(unit.side, order=tuple(order))
    return f"{unit.name} takes the place of {other.name} in the list"
