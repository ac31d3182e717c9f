"""Losing and regaining wounds, model by model."""

from msgspec.structs import replace

from engine.battle.units import engagement
from engine.battle.units.activity import WAS_ENGAGED, mark_attacked
from engine.battle.update import BattleUpdate, Happening
from engine.effects.attack.firing_deck import attacker_of
from engine.effects.casualty_order import allocation_order, living_in_order
from engine.effects.in_force import InForce
from engine.game_flow import FLOW
from models.base import InputError
from models.battle.actions import Casualties, ChooseCasualty, Credit
from models.battle.battle import Loss
from models.battle.unit import Model, Unit
from models.names import fold
from models.phrases import counted
from models.rules import states


def choose_casualty(update: BattleUpdate, action: ChooseCasualty) -> str:
    unit = update.unit(action.unit)
    if action.model not in living_in_order(update.battle, unit):
        raise InputError(f"{unit.name} has no such model left")
    update.change_unit(unit.id, next_casualty=action.model)
    return f"{unit.name}: next casualty is {_with_weapons(unit.models[action.model])}"


def _with_weapons(model: Model) -> str:
    return f"{model.name} ({', '.join(model.weapons)})" if model.weapons else model.name


def enter_casualties(update: BattleUpdate, entry: Casualties) -> str:
    unit = update.unit(entry.unit)
    living = living_in_order(update.battle, unit)
    if not living:
        raise InputError(f"{unit.name} is already destroyed")
    if entry.amount < 0:
        raise InputError("Casualties cannot be negative")
    if entry.kind == "lost":
        lose_wounds(update, unit.id, entry.amount, entry.credit)
        return f"{unit.name}: {counted(entry.amount, 'wounds')} lost"
    if entry.kind == "left":
        return set_wounds(update, unit.id, living[0], entry.amount, entry.credit)
    dead = living[: entry.amount]
    _change_wounds(update, unit.id, dict.fromkeys(dead, 0), entry.credit)
    return f"{unit.name}: {len(dead)} dead"


def set_wounds(
    update: BattleUpdate, unit_id: str, index: int, wounds: int, credit: Credit | None
) -> str:
    unit = update.unit(unit_id)
    model = unit.models[index]
    most = update.battle.profile(unit, model).W
    if not 0 <= wounds <= most:
        raise InputError(f"{model.name} can have from 0 to {most} wounds left, not {wounds}")
    _change_wounds(update, unit_id, {index: wounds}, credit)
    who = unit.name if len(unit.models) == 1 else f"{unit.name}, {model.name}"
    return f"{who}: {counted(wounds, 'wounds')} left"


def lose_wounds(
    update: BattleUpdate, unit_id: str, amount: int, credit: Credit | None, part: int | None = None
) -> None:
    """Wounds spill from one model to the next, in the unit or in one part of it."""
    unit = update.unit(unit_id)
    left = {}
    for index in allocation_order(update.battle, unit):
        model = unit.models[index]
        if part in (None, model.part):
            taken = min(amount, model.wounds)
            left[index] = model.wounds - taken
            amount -= taken
    _change_wounds(update, unit_id, left, credit)


def destroy_models(
    update: BattleUpdate,
    unit_id: str,
    count: int,
    credit: Credit | None,
    name: str,
    spare_characters: bool,
) -> None:
    unit = update.unit(unit_id)
    dead = [
        index
        for index in allocation_order(update.battle, unit)
        if unit.models[index].wounds and fold(name) in ("", fold(unit.models[index].name))
        if not (spare_characters and update.battle.is_character(unit, unit.models[index]))
    ][:count]
    update.lines.append(f"{unit.name}: {len(dead)} dead")
    _change_wounds(update, unit_id, dict.fromkeys(dead, 0), credit)


def heal_unit(update: BattleUpdate, unit_id: str, amount: int) -> str:
    """Wound by wound to any models; when none is hurt, a destroyed one returns with 1."""

    def total() -> int:
        return sum(model.wounds for model in update.unit(unit_id).models)

    before = total()
    for _ in range(amount):
        was = total()
        heal(update, unit_id, 1)
        if total() == was:
            return_models(update, unit_id, 1, wounds=1)
    return f"{update.unit(unit_id).name} regains {counted(total() - before, 'wounds')}"


def heal(update: BattleUpdate, unit_id: str, amount: int, part: int | None = None) -> str:
    """The model that has lost most, in the unit or one part of it, regains up to `amount`."""
    unit = update.unit(unit_id)
    lost = {
        index: update.battle.profile(unit, model).W - model.wounds
        for index, model in enumerate(unit.models)
        if model.wounds and part in (None, model.part)
    }
    index = max(lost, key=lost.__getitem__, default=0)
    regained = max(0, min(amount, lost.get(index, 0)))
    _store(update, unit, {index: unit.models[index].wounds + regained})
    return f"{unit.name} regains {counted(regained, 'wounds')}"


def return_models(
    update: BattleUpdate, unit_id: str, count: int, wounds: int | None = None, name: str = ""
) -> str:
    """The last to be given up come back first, up to the starting strength. Characters never do.

    With a `name`, only such models return.
    """
    battle, unit = update.battle, update.unit(unit_id)
    room = sum(not model.added for model in unit.models) - len(unit.living)
    barred = {fold(grant.effect.never_return) for grant in update.rules.grants(unit_id)} - {""}

    def may_return(model: Model) -> bool:
        if model.wounds or battle.is_character(unit, model) or fold(model.name) in barred:
            return False
        return fold(name) in ("", fold(model.name)) and (bool(barred) or not model.added)

    order = reversed(allocation_order(battle, unit))
    dead = [index for index in order if may_return(unit.models[index])][: max(0, min(count, room))]
    full = {index: battle.profile(unit, unit.models[index]).W for index in dead}
    _store(update, unit, {index: min(most, wounds or most) for index, most in full.items()})
    return f"{counted(len(dead), 'models')} returned to {unit.name}"


def _change_wounds(
    update: BattleUpdate, unit_id: str, left: dict[int, int], credit: Credit | None
) -> None:
    """Sets models' wounds and raises the events that follow. Raising a dead one is a correction."""
    before, old = update.rules, update.unit(unit_id)
    if credit and update.unit(credit.unit).side == old.side:
        credit = None
    if credit and credit.attack:
        attacker = attacker_of(before, credit)
        before = before.during_attacks_of(attacker)
        if credit.attack == "melee":
            before = before.fighting(attacker, unit_id)
            engagement.engage(update, attacker, unit_id)
        for each in (credit.unit, attacker):
            mark_attacked(update, each)
    _store(update, old, left)
    new = update.unit(unit_id)
    pairs = list(zip(old.models, new.models, strict=True))
    slain = [was for was, now in pairs if was.wounds and not now.wounds]
    restored = sum(not was.wounds and now.wounds > 0 for was, now in pairs)
    if not update.by_rule and any(now.wounds < was.wounds for was, now in pairs):
        update.set_state(unit_id, states.LOST_A_WOUND)
    if slain or restored:
        update.count(1 - old.side, states.MODELS_DESTROYED, len(slain) - restored)
    if restored:
        _uncount_kills(update, old, new)
    _record_losses(update, before, old, new)
    for model in slain:
        death = Happening("model destroyed", before, unit_id, model.part, credit=credit)
        update.happenings.append(death._replace(model=model, from_rule=update.by_rule))
        if update.battle.is_character(old, model):
            update.set_state(unit_id, states.LOST_A_CHARACTER)
    if slain and credit:
        update.set_state(credit.unit, states.DESTROYED_A_MODEL)

    if FLOW[update.battle.edition].parts_split:
        for part in sorted(old.living_parts - new.living_parts):
            _destroyed(update, before, old, part, credit)
    elif new.destroyed and not old.destroyed:
        _destroyed(update, before, old, None, credit)
    if new.destroyed:
        _spill_passengers(update, new)
        for enemy in update.rules.engaged_with(unit_id) if update.battle.phase == "fight" else ():
            update.set_state(enemy, WAS_ENGAGED)
        engagement.leave_the_table(update, unit_id)


def _uncount_kills(update: BattleUpdate, old: Unit, new: Unit) -> None:
    """A unit that is given wounds again no longer counts among those that its enemy destroyed."""
    battle = update.battle
    # Each revived unit, as the models under which its end was recorded.
    revived: list[set[int | None]] = [{None}] if old.destroyed else []
    if FLOW[battle.edition].parts_split:
        revived = [
            {index for index, model in enumerate(old.models) if model.part == part}
            for part in new.living_parts - old.living_parts
        ]
    fresh = {x.model for x in battle.losses if (x.unit, x.moment) == (old.id, battle.moment)}
    for models in revived:
        update.count(1 - old.side, states.UNITS_DESTROYED, -1)
        if models & fresh:
            update.count(1 - old.side, states.UNITS_DESTROYED_THIS_PHASE, -1)


def _record_losses(update: BattleUpdate, before: InForce, old: Unit, new: Unit) -> None:
    """A model that is given wounds again was never lost, and nor was its unit."""
    battle = update.battle
    losses = list(battle.losses)
    there = states.ON_OBJECTIVE in before.own_tags(old.id)
    blank = Loss(moment=battle.moment, side=old.side, unit=old.id, on_objective=there)

    def enter(loss: Loss, was_dead: bool, is_dead: bool) -> None:
        earlier = [each for each in losses if (each.unit, each.model) == (loss.unit, loss.model)]
        if is_dead and not was_dead:
            losses.append(loss)
        elif was_dead and not is_dead and earlier:
            losses.remove(earlier[-1])

    for index, (was, now) in enumerate(zip(old.models, new.models, strict=True)):
        wounds, character = battle.profile(old, was).W, battle.is_character(old, was)
        ends_a_unit = FLOW[battle.edition].parts_split and was.part not in new.living_parts
        # Nothing else asks when rank and file with one wound were lost.
        if character or wounds > 1 or ends_a_unit or now.wounds > was.wounds:
            loss = replace(blank, model=index, character=character, size=wounds)
            enter(loss, not was.wounds, not now.wounds)
    strength = sum(not model.added for model in old.models)
    enter(replace(blank, size=strength), old.destroyed, new.destroyed)
    update.change(losses=tuple(losses))


def _store(update: BattleUpdate, unit: Unit, left: dict[int, int]) -> None:
    models = tuple(replace(m, wounds=left.get(i, m.wounds)) for i, m in enumerate(unit.models))
    update.change_unit(unit.id, models=models, next_casualty=None)


def _destroyed(
    update: BattleUpdate, before: InForce, unit: Unit, part: int | None, credit: Credit | None
) -> None:
    name = unit.name if part is None else unit.parts[part].name
    update.lines.append(
        f"{name} destroyed" + (f" by {update.unit(credit.unit).name}" if credit else "")
    )
    update.count(1 - unit.side, states.UNITS_DESTROYED, 1)
    update.count(1 - unit.side, states.UNITS_DESTROYED_THIS_PHASE, 1)
    if credit:
        update.set_state(credit.unit, states.DESTROYED_A_UNIT)
    update.happenings.append(
        Happening("unit destroyed", before, unit.id, part, credit=credit, from_rule=update.by_rule)
    )


def _spill_passengers(update: BattleUpdate, transport: Unit) -> None:
    for unit in update.battle.passengers(transport.id):
        if transport.location == "reserves":
            _change_wounds(update, unit.id, dict.fromkeys(range(len(unit.models)), 0), None)
            continue
        update.happenings.append(
            Happening("state gained", update.rules, unit.id, state=states.DISEMBARKED)
        )
        update.change_unit(unit.id, location="battlefield", transport="")
        for state in (states.DISEMBARKED, states.SET_UP, states.CANNOT_CHARGE):
            update.set_state(unit.id, state, "end of turn")
        shock(update, unit.id)
        update.lines.append(f"{unit.name} disembarks, battle-shocked: roll for each model")


def shock(update: BattleUpdate, unit_id: str) -> None:
    """The unit becomes battle-shocked, for as long as its edition says, and its action fails."""
    persists = FLOW[update.battle.edition].shock_persists
    if states.BATTLE_SHOCKED not in update.unit(unit_id).states:
        gained = Happening("state gained", update.rules, unit_id, state=states.BATTLE_SHOCKED)
        update.happenings.append(gained)
    update.set_state(
        unit_id, states.BATTLE_SHOCKED, "end of battle" if persists else "next command phase"
    )
    update.clear_states(unit_id, states.ACTING)
