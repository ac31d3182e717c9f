"""What a battle's board says, with the rules in force. docs/board.md has the readings."""

from collections.abc import Iterator
from itertools import compress
from math import inf
from typing import NamedTuple

import numpy as np

from engine.board.bases import ROUNDING, any_in_row, gaps
from engine.board.battle.measures import overrule_of
from engine.board.battle.standing import board_of, plain_squad
from engine.board.moves import Charge, best_charge
from engine.board.position import Position, Squad
from engine.board.sight import Sight, sight
from engine.board.terrain import terrain_of
from engine.effects.cache import cached_per_battle, cached_per_unit
from engine.effects.in_force import InForce
from engine.effects.stats import charge_roll, detection_range, model_stats
from engine.game_flow import DETECTION_RANGE, FLOW
from models.battle.battle import Battle
from models.battle.unit import Model
from models.board.layout import Point, Site

_BASE_CONTACT = 0.05


class Shot(NamedTuple):
    """One model's way to a target. `line` is a free line of sight, or else the shortest."""

    model: int
    inches: float
    # Why it sees no model of the target; "" if it sees one.
    unseen: str
    cover: bool
    line: tuple[Point, Point]


class ChargeOdds(NamedTuple):
    """With the unit's modifiers and re-rolls. `dice` is the least total on them that will do."""

    charge: Charge
    dice: int | None
    chance: float


@cached_per_battle
def squad_of(rules: InForce, unit_id: str) -> Squad:
    """It has no bases if it is not on the board."""
    bases = rules.measures.bases(unit_id)
    abilities = {rules.rule(ref).name for ref in rules.held_by(unit_id)}
    abilities.update(name for g in rules.grants(unit_id) for name in g.effect.core_abilities)
    return plain_squad(rules.battle, unit_id, bases, rules.tags(unit_id))._replace(
        detection_range=detection_range(rules, unit_id).now or DETECTION_RANGE,
        hover="Hover" in abilities or rules.battle.edition < 11,
        strides="Super-heavy Walker" in abilities,
    )


@cached_per_battle
def position_of(rules: InForce) -> Position:
    """Its squads are as their datasheets have them, which is enough for what stands in the way."""
    battle, bases = rules.battle, rules.measures.bases
    placed = (u for side in (0, 1) for u in rules.ids(side) if bases(u))
    return Position(
        terrain_of(board_of(battle).layout),
        tuple(plain_squad(battle, u, bases(u), rules.own_tags(u)) for u in placed),
        FLOW[battle.edition].engagement_range,
        charges_roll_the_gap=battle.edition >= 11,
    )


def sight_of(rules: InForce, unit_id: str, target_id: str) -> Sight:
    """Both must be on the board. It knows nothing of what the player has overruled."""
    battle, squads = rules.battle, (squad_of(rules, unit_id), squad_of(rules, target_id))
    return sight(terrain_of(board_of(battle).layout), *squads, battle.rulings.one_viewpoint)


@cached_per_battle
def shots(rules: InForce, unit_id: str, target_id: str) -> tuple[Shot, ...]:
    """One for each of its models on the board; none unless both units are on it."""
    ours, theirs = rules.measures.standing(unit_id), rules.measures.bases(target_id)
    if not (ours.bases and theirs):
        return ()
    seen, said = sight_of(rules, unit_id, target_id), overrule_of(rules.battle, unit_id, target_id)
    visible, found = seen.visible, []
    nearest, inches = seen.gaps.argmin(axis=1).tolist(), seen.gaps.min(axis=1).tolist()
    sees_some, unblocked = any_in_row(visible), any_in_row(seen.unblocked)
    for row, (model, base) in enumerate(zip(*ours, strict=True)):
        line = base.centre, theirs[nearest[row]].centre
        if sees_some[row]:
            column = np.where(visible[row], seen.gaps[row], inf).argmin()
            start, end = seen.lines[row, column].tolist()
            line, why = ((start[0], start[1]), (end[0], end[1])), ""
        elif not unblocked[row]:
            why = "terrain blocks sight"
        else:
            why = "it is a Lone Operative" if seen.too_far[row] else "it is hidden"
        if said.visible is not None:
            why = "" if said.visible else "you ruled it unseen"
        cover = bool(seen.cover[row]) if said.cover is None else said.cover
        found.append(Shot(model, max(0, inches[row] - ROUNDING), why, cover, line))
    return tuple(found)


def sees(rules: InForce, unit_id: str, target_id: str) -> bool:
    return any(not shot.unseen for shot in shots(rules, unit_id, target_id))


def fighters(rules: InForce, unit_id: str, target_id: str) -> tuple[int, ...]:
    """The indexes of its models that can fight the target from where they stand."""
    ours, theirs = rules.measures.standing(unit_id), rules.measures.bases(target_id)
    if not (ours.bases and theirs):
        return ()
    apart = gaps(ours.bases, theirs).min(axis=1)
    can = apart <= FLOW[rules.battle.edition].engagement_range + ROUNDING
    if rules.battle.edition < 11:
        can |= (gaps(ours.bases, ours.bases) <= _BASE_CONTACT) @ (apart <= _BASE_CONTACT)
    return tuple(model for model, fights in zip(ours.models, can, strict=True) if fights)


def charge_odds(rules: InForce, unit_id: str, target_id: str) -> ChargeOdds:
    """By the shortest legal path. Whether the unit may charge this turn is not asked."""
    if rules.measures.gap(unit_id, target_id) is None:
        return ChargeOdds(Charge(why_not="not on the board"), None, 0)
    position, roll = position_of(rules), charge_roll(rules, unit_id)
    charge = best_charge(position, squad_of(rules, unit_id), position.squad(target_id))
    return ChargeOdds(charge, charge.dice_needed(roll.modifier), roll.chance(charge.inches))


@cached_per_unit
def stat_by_model(rules: InForce, unit_id: str, name: str) -> tuple[int, ...]:
    """Such as "M" or "OC", now, for each of its models on the board. A dash is 0."""
    unit = rules.battle.units[unit_id]
    models = [unit.models[index] for index in rules.measures.standing(unit_id).models]
    values: dict[Model, int] = {m: model_stats(rules, unit, m)[name].now or 0 for m in set(models)}
    return tuple(values[model] for model in models)


def sites(battle: Battle) -> Iterator[tuple[str, Site]]:
    """Where each of the battle's objectives is, after its name."""
    names = {objective.name for objective in battle.objectives}
    return ((site.name, site) for site in board_of(battle).layout.objectives if site.name in names)


@cached_per_battle
def control(rules: InForce) -> dict[str, tuple[int, int]]:
    """By an objective's name, each side's sum of Objective Control in range of it."""
    sums = {name: [0, 0] for name, _ in sites(rules.battle)}
    for unit in rules.battle.units.values():
        for name, near in rules.measures.at_objectives(unit.id).items():
            if name in sums:
                sums[name][unit.side] += sum(compress(stat_by_model(rules, unit.id, "OC"), near))
    return {name: (first, second) for name, (first, second) in sums.items()}
