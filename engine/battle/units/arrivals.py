"""Units and models that join a battle after it has begun, and leaders that join units."""

from msgspec.structs import replace

from engine.army.edits import at_strength
from engine.battle.setup import new_unit, unused_id, unused_name, with_units
from engine.battle.units import engagement
from engine.battle.update import BattleUpdate
from engine.game_flow import FLOW
from models.army import ArmyUnit, Muster
from models.base import InputError
from models.battle.battle import Battle, Use
from models.battle.unit import Model, Unit
from models.names import fold
from models.phrases import counted
from models.rules import states
from models.rules.outcome import Location, NewModels, NewUnit

_MOST_UNITS = 200


def add_unit(update: BattleUpdate, side: int, new: NewUnit, count: int) -> None:
    """Its models have their share of the datasheet's points, since plans weigh by them."""
    battle = update.battle
    named = [s for s in battle.datasheets.values() if fold(s.name) == fold(new.datasheet)]
    sheet = next((s for s in named if s.faction == battle.sides[side].faction), named[0])
    models = at_strength(sheet, count)
    size = sheet.size_for(models) or sheet.sizes[-1]
    points = None if size.points is None else round(size.points * count / size.count)
    entry = ArmyUnit(datasheet=sheet.key, name=sheet.name, models=models, points=points)
    _arrive(update, new_unit(battle, side, unused_id(battle, side), [entry]), new.to)


def add_copy(update: BattleUpdate, unit_id: str) -> str:
    """At its starting strength, with the same wargear and without its leaders. Returns its id."""
    battle, old = update.battle, update.unit(unit_id)
    parts = old.parts[:1]
    models = tuple(
        replace(model, wounds=battle.profile(old, model).W, spent=())
        for model in old.models
        if not (model.part or model.added)
    )
    name = unused_name(battle, old.side, parts)
    copy = Unit(
        id=unused_id(battle, old.side), side=old.side, name=name, parts=parts, models=models
    )
    _arrive(update, copy, "reserves")
    return copy.id


def _arrive(update: BattleUpdate, unit: Unit, location: Location) -> None:
    update.change(units=update.battle.units | {unit.id: replace(unit, location=location)})
    if location == "battlefield" and not update.battle.deploying:
        update.set_state(unit.id, states.SET_UP, "end of turn")
    where = ", in reserves" * (location == "reserves")
    update.lines.append(f"{unit.name} joins {update.side_name(unit.side)}{where}")


def add_models(update: BattleUpdate, unit_id: str, new: NewModels, count: int) -> None:
    unit = update.unit(unit_id)
    wounds = update.battle.datasheet(unit, 0).profile(new.profile).W
    model = Model(
        name=new.name, profile=new.profile, weapons=new.weapons, wounds=wounds, added=True
    )
    update.change_unit(unit_id, models=(*unit.models, *[model] * count))
    update.lines.append(f"{unit.name} gains {counted(count, 'models')}: {new.name}")


def equip(update: BattleUpdate, unit_id: str, part: int, weapon: str, model_name: str = "") -> None:
    """The part's models, or those of one name, gain the weapon unless they have it."""
    unit = update.unit(unit_id)
    known = {fold(each.name): each.name for each in update.battle.datasheet(unit, part).weapons}
    if name := known.get(fold(weapon)):
        models = tuple(
            replace(m, weapons=(*m.weapons, name))
            if m.part == part and name not in m.weapons and fold(model_name) in ("", fold(m.name))
            else m
            for m in unit.models
        )
        update.change_unit(unit_id, models=models)


def add_units(update: BattleUpdate, side: int, muster: Muster) -> str:
    """Where the battle already has a datasheet or rule, its own copy stays."""
    battle, entries = update.battle, muster.army.units
    if muster.army.edition != battle.edition:
        raise InputError(f"This battle is played in {battle.edition}th edition")
    if len(battle.army(side)) + len(entries) > _MOST_UNITS:
        raise InputError(f"An army can have up to {_MOST_UNITS} units")
    own = {key: rule for key, rule in muster.rules.items() if key not in muster.army_rules}
    update.change(datasheets=muster.datasheets | battle.datasheets, rules=own | battle.rules)
    update.battle = with_units(update.battle, side, entries)
    return f"{', '.join(entry.name for entry in entries)} added to {update.side_name(side)}"


def may_lead(battle: Battle, leader: Unit) -> list[Unit]:
    """The units that a leader on its own could be attached to."""
    enhancement = battle.rules.get(leader.parts[0].enhancement)
    leads = (*battle.datasheet(leader, 0).leads, *(enhancement.leads if enhancement else ()))
    names = set(map(fold, leads)) if len(leader.parts) == 1 else set()
    fellows = (unit for unit in battle.army(leader.side) if not unit.destroyed)
    return [unit for unit in fellows if fold(unit.parts[0].name) in names and not leader.destroyed]


def revive(update: BattleUpdate, unit_id: str, wounds: int, apart: bool) -> None:
    """A destroyed Character comes back. Where units split, it is always apart from its own."""
    battle, unit = update.battle, update.unit(unit_id)
    model = next((m for m in unit.models if not m.wounds and battle.is_character(unit, m)), None)
    if model is None:
        return
    back = replace(model, wounds=min(wounds, battle.profile(unit, model).W))
    if len(unit.models) == 1 or not (apart or FLOW[battle.edition].parts_split):
        update.change_unit(unit_id, models=tuple(back if m is model else m for m in unit.models))
    else:
        parts = (replace(unit.parts[model.part], joined=False),)
        alone = Unit(
            id=unused_id(battle, unit.side),
            side=unit.side,
            name=unused_name(battle, unit.side, parts),
            parts=parts,
            models=(replace(back, part=0),),
        )
        # What it may do, or have done to it, once a battle stays used under its new id.
        again = tuple(
            replace(use, ref=replace(use.ref, unit=alone.id, part=0))
            for use in battle.uses
            if (use.ref.unit, use.ref.part) == (unit_id, model.part)
        )
        uses = tuple(
            replace(use, targets=(*use.targets, alone.id))
            if unit_id in use.targets and update.rules.clause(use.ref).target_limit
            else use
            for use in battle.uses
        )
        update.change(units=battle.units | {alone.id: alone}, uses=(*uses, *again))
    update.lines.append(f"{model.name} returns")


def attach(update: BattleUpdate, leader_id: str, bodyguard_id: str) -> None:
    """The leader's own entry goes, and what other rules had put on it ends."""
    engagement.leave_the_table(update, leader_id)
    battle, leader, unit = update.battle, update.unit(leader_id), update.unit(bodyguard_id)
    if unit not in may_lead(battle, leader):
        update.warnings.append(f"{leader.name} cannot lead {unit.parts[0].name}")
    elif leader.parts[0].datasheet in (unit.parts[part].datasheet for part in unit.living_parts):
        update.warnings.append(f"{unit.name} already has a {leader.parts[0].name}")
    offset = len(unit.parts)
    parts = (*unit.parts, *(replace(part, joined=True) for part in leader.parts))
    models = (*unit.models, *(replace(m, part=m.part + offset) for m in leader.models))
    renamed = not unit.name.startswith(unit.parts[0].name)
    name = f"{unit.name} + {leader.name}" if renamed else unused_name(battle, unit.side, parts)
    joined = replace(unit, name=name, parts=parts, models=models)
    units = {k: v for k, v in battle.units.items() if k != leader_id} | {unit.id: joined}

    def moved(use: Use) -> Use:
        """What the leader's own rules did stays done, and stays used, under its new place."""
        if use.ref.unit != leader_id:
            return use
        targets = tuple(unit.id if each == leader_id else each for each in use.targets)
        ref = replace(use.ref, unit=unit.id, part=use.ref.part + offset)
        return replace(use, ref=ref, targets=targets)

    lasting = (replace(kept, use=moved(kept.use)) for kept in battle.lasting)
    update.change(
        units=units,
        uses=tuple(map(moved, battle.uses)),
        lasting=tuple(kept for kept in lasting if not kept.use.involves(leader_id)),
        finishing=tuple(kept for kept in battle.finishing if not kept.use.involves(leader_id)),
        waiting=tuple(use for use in battle.waiting if not use.involves(leader_id)),
        forced_tests=tuple(test for test in battle.forced_tests if test.unit != leader_id),
    )
    update.happenings = [
        each._replace(unit=unit.id) if each.unit == leader_id else each
        for each in update.happenings
    ]
    update.lines.append(f"{leader.name} joins {unit.name}")
