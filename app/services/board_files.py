"""Layouts and positions as files."""

from collections.abc import Iterator
from itertools import chain
from math import inf
from pathlib import Path
from typing import TypeVar

import msgspec
import shapely

from app.services.json_files import opened, read_json, write_json
from engine.board.bases import MM, Base
from engine.board.position import Position, Squad
from engine.board.terrain import terrain_of
from models.base import InputError, located
from models.board.checks import layout_faults, outlines_of, repeated
from models.board.layout import Layout, Site
from models.board.position_file import COLOURS, FileModel, FileUnit, PositionFile
from models.rules.terms import keyword_tag

_Read = TypeVar("_Read")
_MOST_BYTES = 2 * 10**6
_MOST_MODELS = 600


def read_layout(path: Path) -> Layout:
    layout = _read(path, Layout, "a layout")
    _refuse(path, _layout_faults(layout))
    return layout


def write_layout(path: Path, layout: Layout) -> None:
    write_json(path, msgspec.to_builtins(layout))


def read_position(path: Path) -> tuple[PositionFile, Position]:
    file = _read(path, PositionFile, "a position")
    sites = (
        Site(name=each.id, areas=() if each.area is None else (each.area,), marker=each.marker)
        for each in file.objectives
    )
    width, depth = file.table
    layout = Layout(width=width, depth=depth, areas=file.terrain, objectives=tuple(sites))
    _refuse(path, chain(_layout_faults(layout), _unit_faults(file)))
    return file, Position(terrain_of(layout), tuple(map(_squad, file.units)))


def _read(path: Path, kind: type[_Read], words: str) -> _Read:
    with opened(path) as file, located(path):
        try:
            return msgspec.convert(read_json(file, _MOST_BYTES, words), kind)
        except msgspec.ValidationError as error:
            cause = str(error).replace("`$.", "`").replace("`", '"')
            raise InputError(f"not {words}: {cause[0].lower()}{cause[1:]}") from None


def _refuse(path: Path, faults: Iterator[str]) -> None:
    if fault := next(faults, ""):
        raise InputError(f"{path}: {fault}")


def _layout_faults(layout: Layout) -> Iterator[str]:
    yield from layout_faults(layout)
    for what, outline in outlines_of(layout):
        if not shapely.Polygon(outline).is_valid:
            yield f"the outline of {what} crosses itself, or encloses nothing"


def _unit_faults(file: PositionFile) -> Iterator[str]:
    if (count := sum(len(unit.models) for unit in file.units)) > _MOST_MODELS:
        yield f"it has {count} models; the limit is {_MOST_MODELS}"
    yield from (f'two units are called "{name}"' for name in repeated(u.id for u in file.units))
    for unit in file.units:
        for number, model in enumerate(unit.models, 1):
            if not (0 <= model.x <= file.table[0] and 0 <= model.y <= file.table[1]):
                yield f'model {number} of "{unit.id}" is off the table, at {model.x:g}, {model.y:g}'
            if model.base_mm[0] < model.base_mm[-1]:
                yield f'model {number} of "{unit.id}": "base_mm" gives the longer side first'


def _base(model: FileModel) -> Base:
    long, short = model.base_mm[0] * MM / 2, model.base_mm[-1] * MM / 2
    return Base(model.x, model.y, long, short, model.facing, model.hull)


def _squad(unit: FileUnit) -> Squad:
    return Squad(
        id=unit.id,
        side=COLOURS.index(unit.side),
        bases=tuple(map(_base, unit.models)),
        keywords=frozenset(map(keyword_tag, unit.keywords)),
        control=() if unit.battle_shocked else (unit.oc,) * len(unit.models),
        revealed=unit.shot_recently,
        seen_within=unit.lone_operative or inf,
        hover=unit.hover,
    )
