"""Declaring battle formations in few clicks: who starts in which Transport, and in reserves."""

from msgspec.structs import replace

from engine.battle.now.offers import available
from engine.battle.reducer import carried_out
from engine.battle.units.roster import arranged
from engine.battle.units.transports import load_objections
from engine.effects.in_force import InForce
from models.battle import actions as do
from models.battle.battle import Battle
from models.battle.unit import Unit


def transports(battle: Battle, side: int) -> list[Unit]:
    army = arranged(battle, side)
    return [unit for unit in army if battle.datasheet(unit, 0).transport and not unit.destroyed]


def fits_in(battle: Battle, unit: Unit, transport: Unit) -> bool:
    """Whether it could join those already aboard."""
    aboard = replace(unit, location="embarked", transport=transport.id)
    loaded = replace(battle, units=battle.units | {unit.id: aboard})
    return not load_objections(loaded, transport)


def boarding(rules: InForce, unit_id: str, transport_id: str) -> do.Action:
    """It embarks, or gets out if it is aboard. One too large is split, if the Transport may."""
    battle = rules.battle
    unit, transport = battle.units[unit_id], battle.units[transport_id]
    if unit.transport == transport_id:
        return do.Relocate(unit_id, "battlefield")
    if not fits_in(battle, unit, transport):
        for offer in available(rules):
            parts = rules.clause(offer.ref).parts
            splits = any(outcome.split for part in parts for outcome in part.outcomes)
            if splits and offer.ref.unit == transport_id and unit_id in offer.targets:
                options = tuple(option.name for option in rules.options(offer.ref)[:1])
                split = do.UseRule(offer.ref, targets=(unit_id,), options=options)
                if carried_out(rules, split)[0].unit(unit_id).transport == transport_id:
                    return split
                return do.Together((split, do.Relocate(unit_id, "embarked", transport_id)))
    return do.Relocate(unit_id, "embarked", transport_id)


def with_room_for(battle: Battle, unit_id: str, transport_id: str) -> str:
    """That Transport, unless it is too full for the unit and a later one stands empty."""
    unit, transport = battle.units[unit_id], battle.units[transport_id]
    if unit.transport == transport_id or not battle.passengers(transport_id):
        return transport_id
    fleet = transports(battle, transport.side)
    later = fleet[fleet.index(transport) + 1 :]
    empty = (each.id for each in later if not battle.passengers(each.id))
    return transport_id if fits_in(battle, unit, transport) else next(empty, transport_id)


def units_with(rules: InForce, side: int, state: str) -> list[Unit]:
    """Those not in reserves that have an ability such as Scouts."""
    army = arranged(rules.battle, side)
    return [unit for unit in army if unit.location != "reserves" and state in rules.tags(unit.id)]
