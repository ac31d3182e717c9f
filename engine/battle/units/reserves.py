"""How much of an army starts in reserves, against the limit."""

from engine.army.limits import points_limit
from models.army import Army
from models.battle.battle import Battle
from models.battle.unit import Unit


def held_back(battle: Battle, side: int) -> list[Unit]:
    """Those in reserves, and those aboard a Transport that is."""
    army = [unit for unit in battle.army(side) if not unit.destroyed]
    away = {unit.id for unit in army if unit.location == "reserves"}
    return [unit for unit in army if unit.id in away or unit.transport in away]


def reserves_points(battle: Battle, side: int) -> int:
    return sum(part.points or 0 for unit in held_back(battle, side) for part in unit.parts)


def reserves_limit(battle: Battle) -> int | None:
    """Half the battle's points. The sizes that are not played by points have none."""
    points = points_limit(Army(name="", edition=battle.edition), battle.size)
    return points // 2 if points else None


def reserves_objections(battle: Battle, side: int) -> list[str]:
    points, limit = reserves_points(battle, side), reserves_limit(battle)
    reasons = [
        f"{unit.name} is a Fortification, and cannot start in reserves"
        for unit in held_back(battle, side)
        if "Fortification" in battle.datasheet(unit, 0).keywords
    ]
    if limit and points > limit:
        name = battle.sides[side].name
        reasons.append(f"{name} has {points:,} points in reserves, and the limit is {limit:,}")
    return reasons
