"""Library units set against each other outside any battle, with their own abilities in force."""

from db.library import Library
from engine.battle.setup import deploy
from models.army import Army, ArmyUnit
from models.battle.battle import Battle
from models.library.datasheet import Datasheet


def entry_of(datasheet: Datasheet, size: int = 0, leads: int | None = None) -> ArmyUnit:
    """The datasheet at one of its sizes, with default wargear."""
    taken = datasheet.sizes[size]
    return ArmyUnit(
        datasheet=datasheet.key,
        name=datasheet.name,
        models=taken.models,
        points=taken.points,
        leads=leads,
    )


def army_of(library: Library, datasheet: Datasheet, size: int = 0) -> Army:
    """An army of one unit, with no detachment."""
    return Army(
        name=datasheet.faction,
        edition=datasheet.edition,
        mode=datasheet.mode,
        faction=datasheet.faction,
        units=(entry_of(datasheet, size),),
    )


def skirmish(library: Library, attacker: Army, target: Army) -> Battle:
    """A scratch battle with every switch off. The first units' ids are "a1" and "b1"."""
    return deploy((library.muster(attacker), library.muster(target)))
