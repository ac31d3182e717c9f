"""Puts any two units into one battle, so that the rules of each can reach the other."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from engine.army.entries import entry_of
from engine.battle.setup import deploy
from engine.battle.units.wounds import lose_wounds
from engine.battle.update import BattleUpdate
from engine.effects.distance import engaged_with
from engine.effects.in_force import InForce
from engine.matchup.setup import BattleUnit, LibraryUnit, Setup, TypedUnit
from models.army import Army, Muster
from models.attack.scenario import Edition, ModelRow
from models.base import InputError
from models.battle.battle import Battle
from models.battle.moment import LAST_MOMENT
from models.library.datasheet import Datasheet, Models, Profile, Size, Weapon, WeaponProfile
from models.rules.states import ENGAGED

_ANY_MODEL = ModelRow(T=4, Sv=3, W=1)


# Gives an army the datasheets and rules that it needs.
Musterer = Callable[[Army], Muster]


class Meeting(NamedTuple):
    battle: Battle
    attacker: str
    target: str
    # It is the real battle's round and phase.
    live: bool


def meet(muster: Musterer, live: Battle | None, setup: Setup) -> Meeting:
    """A battle unit keeps its own army. Any other unit it meets takes the enemy army's place."""
    units = setup.attacker.unit, setup.target.unit
    ids = {role: unit.id for role, unit in enumerate(units) if isinstance(unit, BattleUnit)}
    for unit_id in ids.values():
        if live is None or unit_id not in live.units:
            raise InputError("That unit is no longer in the battle.")
        if live.units[unit_id].destroyed:
            raise InputError(f"{live.units[unit_id].name} is destroyed.")
    live = live if ids else None
    if live and len(ids) == 2:
        return Meeting(live, ids[0], ids[1], live=True)

    attacker_side = next((live.units[u].side ^ role for role, u in ids.items() if live), 0)
    guests = {
        role ^ attacker_side: unit
        for role, unit in enumerate(units)
        if not isinstance(unit, BattleUnit)
    }
    battle = _deployed(muster, guests, setup.edition)
    if live:
        battle = _beside(live, battle, next(iter(guests)))
    attacker, target = (ids.get(role, _guest_id(role ^ attacker_side)) for role in (0, 1))
    return Meeting(battle, attacker, target, live=live is not None)


def _guest_id(side: int) -> str:
    # No unit of a real battle is number 0, so what was used on one never lands on a guest.
    return f"{'ab'[side]}0"


def _deployed(
    muster: Musterer, guests: dict[int, LibraryUnit | TypedUnit], edition: Edition
) -> Battle:
    musters = [Muster(army=Army(name="", edition=edition))] * 2
    for side, guest in guests.items():
        if isinstance(guest, TypedUnit):
            musters[side] = _stand_in(guest, side, edition)
        elif guest.army.edition == edition:
            musters[side] = muster(guest.army)
        else:
            raise InputError(
                f"The library has no {guest.army.units[0].name} in {edition}th edition: "
                "choose another unit, or type its profile."
            )
    battle = deploy((musters[0], musters[1]))
    units = [replace(unit, id=_guest_id(unit.side)) for unit in battle.units.values()]
    update = BattleUpdate(InForce(replace(battle, units={unit.id: unit for unit in units})))
    for side, guest in guests.items():
        unit_id = _guest_id(side)
        if isinstance(guest, TypedUnit):
            models = list(update.unit(unit_id).models)
            firsts = accumulate((row.count for row in guest.unit.models), initial=0)
            for first, row in zip(firsts, guest.unit.models, strict=False):
                if row.count:
                    models[first] = replace(models[first], wounds=row.W - row.wounds_lost)
            update.change_unit(unit_id, models=tuple(models))
        elif guest.wounds_lost:
            lose_wounds(update, unit_id, guest.wounds_lost, None)
    return update.battle


def _stand_in(typed: TypedUnit, side: int, edition: Edition) -> Muster:
    """A datasheet that draws the effects which the typed unit would.

    Stat lines and weapons are named by the index of their typed row, to hand the effects back.
    """
    rows = typed.unit.models if any(row.count for row in typed.unit.models) else (_ANY_MODEL,)
    weapons = tuple(
        Weapon(
            name=str(index),
            profiles=(
                WeaponProfile(range=row.range, A=1, S=1, AP=0, D=1, abilities=row.abilities),
            ),
        )
        for index, row in enumerate(typed.weapons)
    )
    carried = tuple(weapon.name for weapon in weapons)
    models = tuple(
        Models(name=row.name, count=row.count, profile=str(index), weapons=carried)
        for index, row in enumerate(rows)
    )
    sheet = Datasheet(
        edition=edition,
        faction=f"typed {side}",
        name=typed.unit.name,
        profiles=tuple(
            Profile(name=str(index), T=row.T, Sv=row.Sv, W=row.W, Ld=7)
            for index, row in enumerate(rows)
        ),
        weapons=weapons,
        sizes=(Size(models=models),),
        keywords=typed.unit.all_keywords,
    )
    army = Army(name=sheet.name, edition=edition, units=(entry_of(sheet),))
    return Muster(army=army, datasheets={sheet.key: sheet})


def _beside(live: Battle, guests: Battle, side: int) -> Battle:
    """The guest takes that side, and nothing that names one of the side's own units is left."""
    sides = list(live.sides)
    sides[side] = guests.sides[side]
    staying = {unit.id: unit for unit in live.army(1 - side)}
    if board := live.board:
        places = {unit: poses for unit, poses in board.places.items() if unit in staying}
        starts = {unit: poses for unit, poses in board.starts.items() if unit in staying}
        board = replace(board, places=places, starts=starts, overruled=())
    # It is still engaged, with some unit that is not named.
    for unit in (each for each in live.army(1 - side) if engaged_with(live, each.id)):
        staying[unit.id] = replace(unit, states=unit.states | {ENGAGED: LAST_MOMENT})
    return replace(
        live,
        sides=(sides[0], sides[1]),
        units=staying | guests.units,
        engagements=(),
        distances=(),
        in_range=(),
        fought=tuple(each for each in live.fought if each[0] in staying),
        board=board,
        lasting=tuple(kept for kept in live.lasting if kept.use.ref.side != side),
        finishing=tuple(kept for kept in live.finishing if kept.use.ref.side != side),
        waiting=tuple(use for use in live.waiting if use.ref.side != side),
        forced_tests=tuple(test for test in live.forced_tests if test.unit in staying),
        datasheets=guests.datasheets | live.datasheets,
        rules=guests.rules | live.rules,
    )
