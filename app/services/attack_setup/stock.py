"""Typical targets, with 11th edition's numbers. Each has a weapon, so that sides can swap."""

from engine.matchup.setup import TypedUnit
from models.attack.scenario import Combatant, ModelRow, WeaponRow


def _stock(keyword: str, models: ModelRow, weapons: WeaponRow) -> TypedUnit:
    return TypedUnit(Combatant(name=models.name, keywords=(keyword,), models=(models,)), (weapons,))


STOCK = {
    "Horde": _stock(
        "Infantry",
        ModelRow(name="Horde", count=20, T=3, Sv=5, W=1),
        WeaponRow(name="Light gun", count=20, range=24, A=1, skill=4, S=3, AP=0, D=1),
    ),
    "Marine": _stock(
        "Infantry",
        ModelRow(name="Marines", count=5, T=5, Sv=3, W=2),
        WeaponRow(name="Rifle", count=5, range=24, A=2, skill=3, S=5, AP=-1, D=1),
    ),
    "Terminator": _stock(
        "Infantry",
        ModelRow(name="Terminators", count=5, T=6, Sv=2, InSv=4, W=3),
        WeaponRow(name="Fist", count=5, range="melee", A=3, skill=3, S=8, AP=-2, D=2),
    ),
    "Tank": _stock(
        "Vehicle",
        ModelRow(name="Tank", T=11, Sv=2, W=13),
        WeaponRow(name="Cannon", count=2, range=48, A=1, skill=3, S=12, AP=-3, D="D6+1"),
    ),
}
