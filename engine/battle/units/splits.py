"""Splitting a unit in two, and choosing which models go in each half."""

from msgspec.structs import replace

from engine.battle.setup import unused_id, unused_name
from engine.battle.update import BattleUpdate
from engine.effects.casualty_order import allocation_order
from models.base import InputError
from models.battle.actions import MoveModel
from models.battle.battle import Battle
from models.battle.unit import Unit
from models.phrases import counted
from models.rules import states
from models.rules.outcome import Split


def split(update: BattleUpdate, unit_id: str, how: Split) -> None:
    """Two units as equal as can be, Leaders counted. They and the champion stay with the first."""
    battle, old = update.battle, replace(update.unit(unit_id), next_casualty=None)
    best_first = [i for i in reversed(allocation_order(battle, old)) if not old.models[i].part]
    names = [model.name for model in old.models]
    best_first.sort(key=lambda index: names.count(names[index]) > 1)
    count = min(len(old.models) // 2, len(best_first) - 1)
    if count < 1:
        return
    if how == "specialists shared":
        best_first = best_first[::2] + best_first[1::2]
    leaving = best_first[-count:]
    parts = (replace(old.parts[0], enhancement="", warlord=False, points=None),)
    new = replace(
        old,
        id=unused_id(battle, old.side),
        name=unused_name(battle, old.side, parts),
        parts=parts,
        models=tuple(old.models[index] for index in sorted(leaving)),
        split_from=old.id,
    )
    staying = tuple(model for index, model in enumerate(old.models) if index not in leaving)
    update.change(units=battle.units | {old.id: replace(old, models=staying), new.id: new})
    _share_points(update, old.id, new.id)
    for each in (old.id, new.id):
        update.set_state(each, states.SPLIT, "end of battle")
    update.lines.append(f"{new.name} splits from {old.name}, with {counted(count, 'models')}")


def halves(battle: Battle, unit_id: str) -> tuple[Unit, Unit] | None:
    """The two halves of which the unit is one, the first being that which kept any Leaders."""
    for second in battle.army(battle.units[unit_id].side):
        first = battle.units.get(second.split_from)
        if first and unit_id in (first.id, second.id):
            return first, second
    return None


def uneven(first: Unit, second: Unit) -> bool:
    return abs(len(first.models) - len(second.models)) > 1


def move_model(update: BattleUpdate, action: MoveModel) -> str:
    unit = update.unit(action.unit)
    if not (both := halves(update.battle, unit.id)):
        raise InputError(f"{unit.name} has not been split")
    if not 0 <= action.model < len(unit.models):
        raise InputError(f"{unit.name} has no such model")
    other = both[1] if both[0] is unit else both[0]
    model = unit.models[action.model]
    staying = unit.models[: action.model] + unit.models[action.model + 1 :]
    if model.part or all(each.part for each in staying):
        raise InputError(f"{model.name} has to stay in {unit.name}")
    update.change_unit(unit.id, models=staying, next_casualty=None)
    joined = sorted((*other.models, model), key=lambda each: each.part)
    update.change_unit(other.id, models=tuple(joined), next_casualty=None)
    _share_points(update, unit.id, other.id)
    return f"{model.name} goes from {unit.name} to {other.name}"


def _share_points(update: BattleUpdate, *ids: str) -> None:
    """The halves share their datasheet's price by their models, since plans weigh by it."""
    both = [update.unit(each) for each in ids]
    if total := sum(half.parts[0].points or 0 for half in both):
        one, other = (sum(not model.part for model in half.models) for half in both)
        share = round(total * one / (one + other))
        for half, points in zip(both, (share, total - share), strict=True):
            own = replace(half.parts[0], points=points)
            update.change_unit(half.id, parts=(own, *half.parts[1:]))
