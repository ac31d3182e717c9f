"""Losing and regaining wounds, model by model."""

from collections import Counter

from msgspec.structs import replace

from engine.battle.draft import Draft, Happening
from engine.battle.editions import FLOW
from engine.battle.firing_deck import attacker_of
from engine.battle.in_force import InForce
from models import states
from models.actions import Casualties, Credit
from models.base import InputError
from models.battle import Battle
from models.names import fold
from models.phrases import counted
from models.unit import Model, Unit


def allocation_order(battle: Battle, unit: Unit) -> list[int]:
    """Every model's index, in the order in which a careful player gives them up.

    The rules put the wounded first and Characters last. Among the rest, the most common kind of
    model goes before special weapons and champions.
    """
    kinds = [(model.part, model.name, model.weapons, model.wargear) for model in unit.models]
    how_common = Counter(kinds)

    def rank(index: int) -> tuple[bool, bool, int, int]:
        model = unit.models[index]
        wounded = 0 < model.wounds < battle.profile(unit, model).W
        return battle.is_character(unit, model), not wounded, -how_common[kinds[index]], -index

    return sorted(range(len(unit.models)), key=rank)


def next_in_line(battle: Battle, unit: Unit) -> int | None:
    return next((i for i in allocation_order(battle, unit) if unit.models[i].wounds), None)


def enter_casualties(draft: Draft, entry: Casualties) -> str:
    unit = draft.unit(entry.unit)
    first = next_in_line(draft.battle, unit)
    if first is None:
        raise InputError(f"{unit.name} is already destroyed")
    if entry.amount < 0:
        raise InputError("Casualties cannot be negative")
    if entry.kind == "lost":
        lose_wounds(draft, unit.id, entry.amount, entry.credit)
        return f"{unit.name}: {counted(entry.amount, 'wounds')} lost"
    if entry.kind == "left":
        return set_wounds(draft, unit.id, first, entry.amount, entry.credit)
    living = [i for i in allocation_order(draft.battle, unit) if unit.models[i].wounds]
    dead = living[: entry.amount]
    _change_wounds(draft, unit.id, dict.fromkeys(dead, 0), entry.credit)
    return f"{unit.name}: {len(dead)} dead"


def set_wounds(draft: Draft, unit_id: str, index: int, wounds: int, credit: Credit | None) -> str:
    unit = draft.unit(unit_id)
    model = unit.models[index]
    most = draft.battle.profile(unit, model).W
    if not 0 <= wounds <= most:
        raise InputError(f"{model.name} can have from 0 to {most} wounds left, not {wounds}")
    _change_wounds(draft, unit_id, {index: wounds}, credit)
    who = unit.name if len(unit.models) == 1 else f"{unit.name}, {model.name}"
    return f"{who}: {counted(wounds, 'wounds')} left"


def lose_wounds(
    draft: Draft, unit_id: str, amount: int, credit: Credit | None, part: int | None = None
) -> None:
    """Wounds spill from one model to the next, in the unit or in one part of it."""
    unit = draft.unit(unit_id)
    left = {}
    for index in allocation_order(draft.battle, unit):
        taken = min(amount, unit.models[index].wounds) * (part in (None, unit.models[index].part))
        left[index] = unit.models[index].wounds - taken
        amount -= taken
    _change_wounds(draft, unit_id, left, credit)


def destroy_models(
    draft: Draft, unit_id: str, count: int, credit: Credit | None, name: str, spare_characters: bool
) -> None:
    unit = draft.unit(unit_id)
    dead = [
        index
        for index in allocation_order(draft.battle, unit)
        if unit.models[index].wounds and fold(name) in ("", fold(unit.models[index].name))
        if not (spare_characters and draft.battle.is_character(unit, unit.models[index]))
    ][:count]
    draft.lines.append(f"{unit.name}: {len(dead)} dead")
    _change_wounds(draft, unit_id, dict.fromkeys(dead, 0), credit)


def heal_unit(draft: Draft, unit_id: str, amount: int) -> str:
    def total() -> int:
        return sum(model.wounds for model in draft.unit(unit_id).models)

    before = total()
    for _ in range(amount):
        was = total()
        heal(draft, unit_id, 1)
        if total() == was:
            return_models(draft, unit_id, 1, wounds=1)
    return f"{draft.unit(unit_id).name} regains {counted(total() - before, 'wounds')}"


def heal(draft: Draft, unit_id: str, amount: int, part: int | None = None) -> str:
    """The model that has lost most, in the unit or one part of it, regains up to `amount`."""
    unit = draft.unit(unit_id)
    lost = {
        index: draft.battle.profile(unit, model).W - model.wounds
        for index, model in enumerate(unit.models)
        if model.wounds and part in (None, model.part)
    }
    index = max(lost, key=lost.__getitem__, default=0)
    regained = max(0, min(amount, lost.get(index, 0)))
    _store(draft, unit, {index: unit.models[index].wounds + regained})
    return f"{unit.name} regains {counted(regained, 'wounds')}"


def return_models(draft: Draft, unit_id: str, count: int, wounds: int | None = None) -> str:
    """The last to be given up come back first, up to the starting strength. Characters never do."""
    battle, unit = draft.battle, draft.unit(unit_id)
    room = sum(not model.added for model in unit.models) - len(unit.living)
    barred = {fold(grant.effect.never_return) for grant in draft.rules.grants(unit_id)} - {""}

    def may_return(model: Model) -> bool:
        if model.wounds or battle.is_character(unit, model) or fold(model.name) in barred:
            return False
        return bool(barred) or not model.added

    order = reversed(allocation_order(battle, unit))
    dead = [index for index in order if may_return(unit.models[index])][: max(0, min(count, room))]
    full = {index: battle.profile(unit, unit.models[index]).W for index in dead}
    _store(draft, unit, {index: min(most, wounds or most) for index, most in full.items()})
    return f"{counted(len(dead), 'models')} returned to {unit.name}"


def _change_wounds(draft: Draft, unit_id: str, left: dict[int, int], credit: Credit | None) -> None:
    """Sets models' wounds and raises the events that follow. Raising a dead one is a correction."""
    before, old = draft.rules, draft.unit(unit_id)
    if credit and draft.unit(credit.unit).side == old.side:
        credit = None
    if credit and credit.attack:
        attacker = attacker_of(before, credit)
        before = before.during_attacks_of(attacker)
        for each in (credit.unit, attacker):
            draft.set_state(each, states.HAS_ATTACKED)
    _store(draft, old, left)
    new = draft.unit(unit_id)
    pairs = list(zip(old.models, new.models, strict=True))
    slain = [was for was, now in pairs if was.wounds and not now.wounds]
    restored = sum(not was.wounds and now.wounds > 0 for was, now in pairs)
    if not draft.by_rule and any(now.wounds < was.wounds for was, now in pairs):
        draft.set_state(unit_id, states.LOST_A_WOUND)
    if slain or restored:
        draft.count(1 - old.side, states.MODELS_DESTROYED, len(slain) - restored)
    for model in slain:
        follower = draft.battle.profile(old, model).follower
        death = Happening("model destroyed", before, unit_id, model.part, follower, credit=credit)
        draft.happenings.append(death._replace(model=model.name, from_rule=draft.by_rule))
        if draft.battle.is_character(old, model):
            draft.set_state(unit_id, states.LOST_A_CHARACTER)
    if slain and credit:
        draft.set_state(credit.unit, states.DESTROYED_A_MODEL)

    if FLOW[draft.battle.edition].parts_split:
        for part in sorted(old.living_parts - new.living_parts):
            _destroyed(draft, before, old, part, credit)
    elif new.destroyed and not old.destroyed:
        _destroyed(draft, before, old, None, credit)
    if new.destroyed:
        _spill_passengers(draft, new)
        if credit and credit.attack == "melee":
            # Most often that was the only unit that it was fighting.
            draft.clear_states(credit.unit, states.ENGAGED)


def _store(draft: Draft, unit: Unit, left: dict[int, int]) -> None:
    models = tuple(replace(m, wounds=left.get(i, m.wounds)) for i, m in enumerate(unit.models))
    draft.change_unit(unit.id, models=models)


def _destroyed(
    draft: Draft, before: InForce, unit: Unit, part: int | None, credit: Credit | None
) -> None:
    name = unit.name if part is None else unit.parts[part].name
    draft.lines.append(
        f"{name} destroyed" + (f" by {draft.unit(credit.unit).name}" if credit else "")
    )
    draft.count(1 - unit.side, states.UNITS_DESTROYED, 1)
    draft.count(1 - unit.side, states.UNITS_DESTROYED_THIS_PHASE, 1)
    if credit:
        draft.set_state(credit.unit, states.DESTROYED_A_UNIT)
    draft.happenings.append(
        Happening("unit destroyed", before, unit.id, part, credit=credit, from_rule=draft.by_rule)
    )


def _spill_passengers(draft: Draft, transport: Unit) -> None:
    for unit in draft.battle.passengers(transport.id):
        draft.happenings.append(
            Happening("state gained", draft.rules, unit.id, state=states.DISEMBARKED)
        )
        draft.change_unit(unit.id, location="battlefield", transport="")
        for state in (states.DISEMBARKED, states.SET_UP, states.CANNOT_CHARGE):
            draft.set_state(unit.id, state, "end of turn")
        shock(draft, unit.id)
        draft.lines.append(f"{unit.name} disembarks, battle-shocked: roll for each model")


def shock(draft: Draft, unit_id: str) -> None:
    persists = FLOW[draft.battle.edition].shock_persists
    draft.set_state(
        unit_id, states.BATTLE_SHOCKED, "end of battle" if persists else "next command phase"
    )
    draft.clear_states(unit_id, states.ACTING)
