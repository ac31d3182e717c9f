"""Which of a battle's models are on the board, and on what bases. No rule is read here."""

import re
from functools import lru_cache
from math import inf, sqrt
from typing import NamedTuple

from engine.board.bases import MM, Base, Bases
from engine.board.position import Squad
from engine.game_flow import LONE_OPERATIVE_RANGE
from models.battle.battle import Battle
from models.battle.moment import TURN
from models.battle.unit import Model, Unit
from models.board.board import LEAST_BASE, MOST_BASE, BaseSize, Board, Places, Pose
from models.rules.states import LONE_OPERATIVE

_BASE = re.compile(r"(\d+(?:\.\d+)?)(?:x(\d+(?:\.\d+)?))?mm")
# For a model whose base is not known: the most Wounds for each guess, in millimetres.
_GUESSES = ((1, 28.5), (2, 32), (6, 40), (9, 60), (14, 100), (inf, 130))
# A Rhino, to which a hull that is not known is scaled by its Wounds.
_HULL, _HULL_WOUNDS = (4.6, 3.1), 10


class Standing(NamedTuple):
    """A unit's living models that are on the board: their indexes in the unit, and their bases."""

    models: tuple[int, ...] = ()
    bases: Bases = ()


def board_of(battle: Battle) -> Board:
    """An empty one, if the battle has none."""
    return battle.board or Board()


def size_of(battle: Battle, unit: Unit, model: Model) -> tuple[BaseSize, bool]:
    """And whether it is an estimate."""
    if measured := board_of(battle).sizes.get(unit.parts[model.part].datasheet):
        return measured, False
    sheet = battle.datasheet(unit, model.part)
    line = sheet.profile(model.profile)
    if sheet.hull:
        return _size(*sheet.hull, hull=True), True
    if printed := _printed(sheet.model_bases.get(model.name, line.base)):
        return printed, False
    if {"Vehicle", "Fortification"}.isdisjoint(sheet.keywords):
        across = next(mm for most, mm in _GUESSES if most >= line.W) * MM
        return BaseSize(across, across), True
    length, width = (round(each * sqrt(max(line.W, 1) / _HULL_WOUNDS), 1) for each in _HULL)
    return _size(length, width, hull=True), True


def _size(one: float, other: float, hull: bool = False) -> BaseSize:
    width, length = sorted(min(max(each, LEAST_BASE), MOST_BASE) for each in (one, other))
    return BaseSize(length, width, hull)


@lru_cache(maxsize=64)
def _printed(base: str) -> BaseSize | None:
    found = _BASE.fullmatch(base)
    return _size(float(found[1]) * MM, float(found[2] or found[1]) * MM) if found else None


def base_of(battle: Battle, unit: Unit, model: Model, place: Pose) -> Base:
    size, _ = size_of(battle, unit, model)
    return Base(place.x, place.y, size.length / 2, size.width / 2, place.facing, size.hull)


def standing(battle: Battle, unit_id: str, places: Places | None = None) -> Standing:
    """Where it is, or where it would be with `places`."""
    unit = battle.units[unit_id]
    if places is None:
        places = board_of(battle).places.get(unit_id, ()) if unit.location == "battlefield" else ()
    found = {
        index: base_of(battle, unit, model, place)
        for index, (model, place) in enumerate(zip(unit.models, places, strict=False))
        if model.wounds and place
    }
    return Standing(tuple(found), tuple(found.values()))


def unplaced(battle: Battle, unit_id: str, facing: float = 0) -> Standing:
    """All its living models, at the origin."""
    return standing(battle, unit_id, (Pose(0, 0, facing),) * len(battle.units[unit_id].models))


def places_of(unit: Unit, models: tuple[int, ...], bases: Bases) -> Places:
    """For a `Move` of those models to those bases."""
    places = {
        index: Pose(round(base.x, 4), round(base.y, 4), 0 if base.is_round else base.facing % 360)
        for index, base in zip(models, bases, strict=True)
    }
    return tuple(places.get(index) for index in range(len(unit.models)))


def has_shot(battle: Battle, unit_id: str) -> bool:
    """In this turn or the one before."""
    return battle.moment // TURN - board_of(battle).shot.get(unit_id, -9) in (0, 1)


def plain_squad(battle: Battle, unit_id: str, bases: Bases, tags: frozenset[str]) -> Squad:
    """With what its keywords and states say, but no other effect."""
    return Squad(
        id=unit_id,
        side=battle.units[unit_id].side,
        bases=bases,
        keywords=frozenset(filter(str.isupper, tags)),
        revealed=battle.edition < 11 or has_shot(battle, unit_id),
        seen_within=LONE_OPERATIVE_RANGE if LONE_OPERATIVE in tags else inf,
    )
