"""What the battle's own record says of a line on a mission card."""

from engine.score.naming import named_for
from models.battle.battle import Battle, Loss, Objective
from models.battle.moment import LAST_MOMENT, TURN, start_of_turn
from models.score.mission import Card, Count, Line

_LARGE_UNIT, _LARGE_MODEL, _TOUGH_CHARACTER = 13, 10, 4


def known_count(battle: Battle, side: int, card: Card, line: Line, moment: int) -> int | None:
    """The count to claim for the line as that moment ends; None if only the table can tell."""
    if line.counts is None:
        return None
    moment = min(moment, LAST_MOMENT)
    named = named_for(battle, side, card, moment)
    counts = _objective_counts(battle, side, moment, named) | _kills(battle, side, moment, named)
    found = counts.get(line.counts)
    if found is None:
        return None
    return found if line.each else int(found >= line.at_least)


def _objective_counts(
    battle: Battle, side: int, moment: int, named: tuple[str, ...]
) -> dict[Count, int]:
    if not battle.objectives:
        return {}
    held = [each for each in battle.objectives if each.holder_after(moment) == side]
    theirs = sum(each.holder_after(moment) == 1 - side for each in battle.objectives)
    counts: dict[Count, int] = {
        "objectives": len(held),
        "lead in objectives": max(0, len(held) - theirs),
    }
    if named:
        counts["named objective"] = sum(each.name in named for each in held)
    if all(each.role for each in battle.objectives):
        counts |= _by_role(battle, side, moment, held)
    return counts


def _by_role(battle: Battle, side: int, moment: int, held: list[Objective]) -> dict[Count, int]:
    away = [each for each in held if each.home != side]
    own_home, enemy_home = len(held) - len(away), sum(each.home == 1 - side for each in held)
    central = sum(each.role == "central" for each in held)
    expansions = [each in held for each in battle.objectives if each.role == "expansion"]
    every_expansion = bool(expansions) and all(expansions)
    # Players bring the objectives up to date in the Command phase, before anything has moved.
    command_phase = start_of_turn(moment)
    counts: dict[Count, int] = {
        "objectives but own home": len(away),
        "objectives but own home, holding it": len(away) if own_home else 0,
        "objectives but either home": len(away) - enemy_home,
        "objectives taken": sum(each.holder_after(command_phase) != side for each in away),
        "central objectives": central,
        "own home": own_home,
        "enemy home": enemy_home,
        "enemy home or every expansion": int(bool(enemy_home) or every_expansion),
        "central and expansion": int(bool(central) and any(expansions)),
    }
    # A central objective may reach into either half.
    if not central:
        counts["objectives in enemy territory"] = sum(each.territory == 1 - side for each in held)
    return counts


def _kills(battle: Battle, side: int, moment: int, named: tuple[str, ...]) -> dict[Count, int]:
    enemies = battle.army(1 - side)
    if not enemies:
        return {}
    losses = _losses(battle, 1 - side, moment // TURN)
    units = [loss for loss in losses if loss.model is None]
    models = [loss for loss in losses if loss.model is not None]
    characters = [loss for loss in models if loss.character]
    alive = any(battle.is_character(unit, model) for unit in enemies for model in unit.living)
    later = any(e.character and e.side != side and e.moment > moment for e in battle.losses)
    counts: dict[Count, int] = {
        "units killed": len(units),
        "large units killed": sum(loss.size >= _LARGE_UNIT for loss in units),
        "large models killed": sum(loss.size >= _LARGE_MODEL for loss in models),
        "characters killed": len(characters),
        "tough characters killed": sum(loss.size >= _TOUGH_CHARACTER for loss in characters),
        "characters killed, or all": int(bool(characters) or not (alive or later)),
    }
    if battle.army(side):
        lost = sum(loss.model is None for loss in _losses(battle, side, moment // TURN - 1))
        counts["lead in kills"] = max(0, len(units) - lost)
    # Few players say where each unit stands, so a unit that was not placed may have been on one.
    if all(loss.on_objective for loss in units):
        counts["units killed on objectives"] = len(units)
    return counts | _named_units(battle, moment, named, units)


def _named_units(
    battle: Battle, moment: int, named: tuple[str, ...], killed: list[Loss]
) -> dict[Count, int]:
    units = [battle.units[each] for each in named if each in battle.units]
    if not units:
        return {}
    counts: dict[Count, int] = {}
    dead = {loss.unit for loss in battle.losses if loss.model is None and loss.moment <= moment}
    if all(unit.destroyed and unit.id in dead for unit in units):
        counts["named unit"] = 0
    if any(loss.unit in named for loss in killed):
        counts["named enemies gone"] = 1
    elif all(unit.location == "battlefield" for unit in units):
        counts["named enemies gone"] = 0
    return counts


def _losses(battle: Battle, side: int, turn: int) -> list[Loss]:
    return [loss for loss in battle.losses if (loss.side, loss.moment // TURN) == (side, turn)]
