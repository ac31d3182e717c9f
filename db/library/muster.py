"""Gathering a copy of everything that an army needs for a battle."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from msgspec.structs import replace

from db.library.catalogue import Catalogue
from db.library.naming import bare
from db.library.store import Store
from models.army import Army, ArmyUnit, Muster
from models.base import InputError
from models.library.datasheet import Datasheet
from models.rules.rule import Rule, RuleKind

RULE_KINDS: tuple[RuleKind, ...] = get_args(RuleKind)
_DETACHMENT_KINDS: tuple[RuleKind, ...] = ("detachment rule", "stratagem", "secondary")


def muster(store: Store, army: Army) -> Muster:
    """The muster's own army names everything as the library names it today."""
    catalogue = Catalogue(store, army.edition, army.faction, army.mode)
    detachments = tuple(dict.fromkeys(catalogue.detachment(name).name for name in army.detachments))
    army = replace(army, faction=catalogue.faction.name, detachments=detachments)
    shared = [
        *catalogue.core_rules(),
        *catalogue.core_stratagems(),
        *catalogue.army_rules(),
        *catalogue.secondaries(),
        *(
            rule
            for name in detachments
            for kind in _DETACHMENT_KINDS
            for rule in catalogue.of_detachment(name, kind)
        ),
    ]
    rules = {rule.key: rule for rule in shared}
    fieldable = {bare(sheet.name): sheet for sheet in catalogue.datasheets()}

    units, waiting = [], []
    for unit in army.units:
        sheet = _datasheet(store, army, unit, fieldable)
        waiting.append(sheet)
        unit = replace(unit, datasheet=sheet.key)
        if unit.enhancement:
            enhancement = _enhancement(store, army, unit)
            rules[enhancement.key] = enhancement
            unit = replace(unit, enhancement=enhancement.key)
        units.append(unit)

    datasheets: dict[str, Datasheet] = {}
    waiting += _added_by(store, rules.values(), fieldable)
    while waiting:
        sheet = waiting.pop(0)
        if sheet.key not in datasheets:
            datasheets[sheet.key] = _as_fielded(sheet, army)
            abilities = store.by_key(Rule, RULE_KINDS, sheet.rules)
            rules |= abilities
            waiting += _added_by(store, abilities.values(), fieldable)
    if allies := sorted({sheet.faction for sheet in datasheets.values()} - {army.faction}):
        # An ally's own army rule may be the one that limits it.
        theirs = store.where(Rule, kind=["army rule"], edition=[army.edition], faction=allies)
        rules |= {rule.key: rule for rule in theirs if any(each.armies for each in rule.muster)}
    effects = (
        effect for rule in rules.values() for part in rule.all_parts for effect in part.effects
    )
    if given := sorted({name for effect in effects for name in effect.core_abilities}):
        core = store.where(Rule, kind=["core ability"], edition=[army.edition], name=given)
        rules |= {rule.key: rule for rule in core}
    return Muster(
        army=replace(army, units=tuple(units)),
        army_rules=tuple(rule.key for rule in shared),
        datasheets=datasheets,
        rules={key: _as_played(rule) for key, rule in rules.items()},
    )


def _as_played(rule: Rule) -> Rule:
    """A reworded rule still comes up, at its price, but what it did is no longer counted."""
    if not rule.reworded:
        return rule
    nothing: dict[str, Any] = dict.fromkeys(("effects", "outcomes", "options", "also"), ())
    return replace(rule, missing=True, choose=None, roll=None, **nothing)


def _datasheet(
    store: Store, army: Army, unit: ArmyUnit, fieldable: dict[str, Datasheet]
) -> Datasheet:
    sheet = store.by_key(Datasheet, ["datasheet"], [unit.datasheet]).get(unit.datasheet)
    if sheet is None:
        raise InputError(f'{army.name}: the library no longer has the datasheet "{unit.name}"')
    if sheet.edition != army.edition:
        raise InputError(
            f'{army.name}: "{unit.name}" is a datasheet of {sheet.edition}th edition, '
            f"and the army is of {army.edition}th"
        )
    namesake = fieldable.get(bare(sheet.name))
    # An ally keeps its own datasheet, even if the army's faction has one of that name.
    return namesake if namesake and namesake.faction == sheet.faction else sheet


def _enhancement(store: Store, army: Army, unit: ArmyUnit) -> Rule:
    rule = store.by_key(Rule, ["enhancement"], [unit.enhancement]).get(unit.enhancement)
    if rule is None:
        name = unit.enhancement.rpartition("/")[2]
        raise InputError(
            f'{army.name}: the library no longer has the enhancement "{name}" of {unit.name}'
        )
    return rule


def _added_by(
    store: Store, rules: Iterable[Rule], fieldable: dict[str, Datasheet]
) -> Iterator[Datasheet]:
    """The faction's own datasheet of each name, or else an ally's."""
    for rule in rules:
        added = (outcome.add_unit for part in rule.all_parts for outcome in part.outcomes)
        for name in (new.datasheet for new in added if new):
            if bare(name) in fieldable:
                yield fieldable[bare(name)]
            else:
                yield from store.where(
                    Datasheet, kind=["datasheet"], edition=[rule.edition], name=[name]
                )[:1]


def _as_fielded(sheet: Datasheet, army: Army) -> Datasheet:
    gained = [
        each.keyword
        for each in sheet.gained_keywords
        if each.detachment in ("", *army.detachments) and each.faction in ("", army.faction)
    ]
    return replace(sheet, keywords=tuple(dict.fromkeys((*sheet.keywords, *gained))))
