"""What the board shows of each unit and objective."""

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

import shapely

from app.board.selection import Selection
from app.services.battles.marks import marked_by_the_enemy
from app.theme import colours, side_colours
from engine.board.bases import Bases
from engine.board.battle.facts import control, position_of, sites
from engine.board.battle.standing import board_of
from engine.effects.in_force import InForce
from models.battle.unit import Unit
from models.board.layout import Point, Site
from models.phrases import capitalised
from models.rules import states

_LETTERS = 16
_GEAR = re.compile(r"( Squad| Battlesuits?| (with|in) .*?)+(?=( \d+)?$)")
_SHOWN = {states.BATTLE_SHOCKED: "Shocked", "hidden": "Hidden"}


class Token(NamedTuple):
    bases: Bases
    # For each base: it is a Character; it is picked.
    leaders: tuple[bool, ...]
    picked: tuple[bool, ...]
    is_target: bool
    side: int
    colour: str
    # Each line with its colour.
    label: tuple[tuple[str, str], ...]


class Flag(NamedTuple):
    """An objective."""

    site: Site
    colour: str
    at: Point
    label: tuple[tuple[str, str], ...]


def tokens(rules: InForce, selection: Selection) -> dict[str, Token]:
    battle, held, found = rules.battle, selection.held(rules), {}
    inks, theme = side_colours(battle), colours()
    for unit_id in board_of(battle).places:
        unit, (models, bases) = battle.units[unit_id], rules.measures.standing(unit_id)
        if bases:
            label = [(line, inks[unit.side]) for line in _name_lines(rules, unit)]
            if note := ", ".join(marks_on(rules, unit)):
                label += [(line, theme.warning) for line in wrap(note, _LETTERS + 4)]
            found[unit_id] = Token(
                bases,
                tuple(battle.is_character(unit, unit.models[index]) for index in models),
                tuple((unit_id, index) in held for index in models),
                unit_id == selection.target,
                unit.side,
                inks[unit.side],
                tuple(label),
            )
    return found


def _name_lines(rules: InForce, unit: Unit) -> list[str]:
    """In whole words. What it carries or wears is left off, unless that tells it from another."""

    def parts(name: str) -> list[str]:
        return [_GEAR.sub("", part) for part in name.split(" + ")]

    short = parts(unit.name)
    if sum(parts(other.name) == short for other in rules.battle.army(unit.side)) > 1:
        short = unit.name.replace(" with ", ": ").split(" + ")
    texts = (short[0], *(f"+ {leader}" for leader in short[1:]))
    return [
        line for text in texts for line in wrap(text, _LETTERS + 4 * (len(text) < _LETTERS + 4))
    ]


def marks_on(rules: InForce, unit: Unit) -> Iterator[str]:
    """A lone model's wounds, and the states that matter most: those that the enemy gives it."""
    tags = rules.tags(unit.id)
    if len(unit.models) == 1 and "wounded" in tags:
        yield f"{unit.models[0].wounds}/{rules.battle.profile(unit, unit.models[0]).W}"
    yield from map(str.capitalize, marked_by_the_enemy(rules, unit))
    yield from (word for state, word in _SHOWN.items() if state in tags)
    if aboard := len(rules.battle.passengers(unit.id)):
        yield f"{aboard} aboard"


def flags(rules: InForce) -> tuple[Flag, ...]:
    battle, terrain, theme, found = rules.battle, position_of(rules).terrain, colours(), []
    inks, kept = side_colours(battle), {each.name: each for each in battle.objectives}
    names = {site: name for name, site in sites(battle)}
    for site in terrain.layout.objectives:
        objective, words = kept.get(names.get(site, "")), site.role or site.name
        holder = objective.holder if objective else None
        words = f"{'◇' if holder is None else '◆'} {capitalised(words)}"
        if objective and any(sums := control(rules)[objective.name]):
            words += f" {sums[0]}–{sums[1]}"
        colour = theme.warning if holder is None else inks[holder]
        middle = shapely.centroid(shapely.union_all(terrain.areas_of(site)))
        found.append(Flag(site, colour, site.marker or (middle.x, middle.y), ((words, colour),)))
    return tuple(found)
