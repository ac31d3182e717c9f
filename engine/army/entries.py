"""A datasheet as an entry of a list, and as an army of its own."""

from models.army import Army, ArmyUnit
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


def army_of(datasheet: Datasheet, size: int = 0) -> Army:
    """An army of one unit, with no detachment."""
    return Army(
        name=datasheet.faction,
        edition=datasheet.edition,
        mode=datasheet.mode,
        faction=datasheet.faction,
        units=(entry_of(datasheet, size),),
    )
