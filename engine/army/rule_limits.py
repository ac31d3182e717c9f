"""The limits that an army's own rules put on its list: allies, warlords and enhancements."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.model_keywords import keyword_tags
from models.army import ArmyUnit, Muster
from models.rules.condition import BattleSize, Condition
from models.rules.effect import Effect
from models.rules.mustering import ListLimit
from models.rules.rule import Clause, Rule
from models.rules.terms import holds, keyword_tag, keywords_only, listed, tag


class _Binding(NamedTuple):
    rule: Rule
    limit: ListLimit
    units: list[ArmyUnit]


def keywords_of(muster: Muster, unit: ArmyUnit) -> frozenset[str]:
    """With those that the army's rules give it or take away for the whole battle."""
    printed = keywords = keyword_tags(muster.datasheets[unit.datasheet])
    for rule in map(muster.rules.__getitem__, muster.army_rules):
        for clause in rule.clauses:
            for effect in clause.effects:
                if (effect.keywords or effect.removes) and _is_for(rule, clause, effect, printed):
                    keywords = keywords.union(map(tag, effect.keywords))
                    keywords = keywords.difference(map(tag, effect.removes))
    return keywords


def _is_for(rule: Rule, clause: Clause, effect: Effect, keywords: frozenset[str]) -> bool:
    terms = (*listed(rule.applies_to), *listed(effect.condition.unit))
    always = (
        clause.stands
        and effect.to in ("unit", "army")
        and clause.condition == replace(effect.condition, unit=()) == Condition()
        and keywords_only(terms) == terms
    )
    return always and holds(terms, keywords)


def keyword_choices(muster: Muster, unit: ArmyUnit) -> list[set[str]]:
    """A Daemon Prince has the keyword of whichever god it chooses, which a list does not record."""
    abilities = map(muster.rules.get, muster.datasheets[unit.datasheet].rules)
    options = (option for each in abilities if each for option in each.options)
    return [{keyword_tag(k) for e in option.effects for k in e.keywords} for option in options]


def may_be_character(muster: Muster, unit: ArmyUnit) -> bool:
    return holds("Character", keywords_of(muster, unit)) or any(
        limit.characters and unit in units for _, limit, units in _bindings(muster)
    )


def enhancements_barred_by(muster: Muster, unit: ArmyUnit) -> str:
    """The name of the rule that lets the unit take none, or ""."""
    barring = (each for each in _bindings(muster) if not each.limit.enhancements)
    return next((rule.name for rule, _, units in barring if unit in units), "")


def rule_warnings(muster: Muster, size: BattleSize, all_known: bool) -> Iterator[str]:
    """Unless `all_known`, a detachment that the library lacks may be lifting a ban."""
    bindings = [each for each in _bindings(muster) if all_known or not each.limit.barred]
    # Where several must be the warlord, any one of them will do.
    commanders = [
        (rule, u) for rule, limit, units in bindings if limit.warlord == "must" for u in units
    ]
    if commanders and not any(unit.warlord for _, unit in commanders):
        rule, unit = commanders[0]
        yield f"{unit.name} must be the warlord ({rule.name})."
    for binding in bindings:
        yield from (f"{fault} ({binding.rule.name})." for fault in _faults(muster, binding, size))


def unwelcome_guests(muster: Muster, guests: Iterable[int]) -> Iterator[str]:
    """Units of another faction that no rule provides for. One that bars them says so itself."""
    units = [muster.army.units[place] for place in guests]
    bindings = _bindings(muster) if units else []
    # An army rule that sends its faction to others need not name every unit that may go.
    sent = {
        rule.faction for rule, limit, _ in bindings if limit.armies and rule.kind == "army rule"
    }
    for unit in units:
        mentioned = any(
            unit in bound and (limit.points or limit.units or limit.barred)
            for _, limit, bound in bindings
        )
        if not mentioned and muster.datasheets[unit.datasheet].faction not in sent:
            yield f"{unit.name} is of another faction, and no rule lets this army take it."


def _faults(muster: Muster, binding: _Binding, size: BattleSize) -> Iterator[str]:
    _, limit, units = binding
    for unit in units:
        if limit.barred:
            yield f"{unit.name} cannot be in this army"
        elif unit.warlord and limit.warlord == "never":
            yield f"{unit.name} cannot be the warlord"
        keys = (*muster.datasheets[unit.datasheet].rules, unit.enhancement)
        held = (
            each.name.removesuffix(" (Upgrade)") for each in map(muster.rules.get, keys) if each
        )
        if limit.needs and limit.needs.removesuffix(" (Upgrade)") not in held:
            yield f"{unit.name} does not have {limit.needs}"
    points = sum(unit.points or 0 for unit in units)
    if points > limit.points.get(size, points):
        yield f"The allies cost {points} points; {size} allows {limit.points[size]}"
    if len(units) > limit.units.get(size, len(units)):
        names = ", ".join(unit.name for unit in units)
        yield f"{size} allows {limit.units[size]} of these {len(units)}: {names}"
    if len(units) < limit.at_least:
        wanted = " ".join(listed(limit.terms))
        yield f"The army needs {limit.at_least} {wanted} units, not {len(units)}"
    if units and limit.not_with:
        rivals = (u for u in muster.army.units if holds(limit.not_with, keywords_of(muster, u)))
        if rival := next(rivals, None):
            yield f"{units[0].name} and {rival.name} cannot both be in this army"
    promoted = sum(unit.warlord or bool(unit.enhancement) for unit in units)
    if 0 < limit.characters < promoted:
        yield f"{promoted} units are made Characters; the limit is {limit.characters}"
    yield from _too_few_battleline(muster, limit.half_battleline, units)


def _too_few_battleline(
    muster: Muster, keywords: tuple[str, ...], units: list[ArmyUnit]
) -> Iterator[str]:
    room = 0
    for keyword in keywords:
        kin = [tags for unit in units if holds(keyword, tags := keywords_of(muster, unit))]
        spare = 2 * sum(holds("Battleline", tags) for tags in kin) - len(kin)
        room += max(0, spare)
        if spare < 0:
            yield f"At least half of the {keyword} allies must be Battleline"
    any_of = "/".join(keywords)
    undecided = [
        unit.name
        for unit in units
        if keywords and any(holds(any_of, each) for each in keyword_choices(muster, unit))
    ]
    if len(undecided) > room:
        yield f"Too few of the allies are Battleline to take {', '.join(undecided)}"


def _bindings(muster: Muster) -> list[_Binding]:
    limits = [
        (rule, limit)
        for rule in muster.rules.values()
        for limit in rule.muster
        if _in_force(muster, rule, limit)
    ]
    lifted = {limit.lifts for _, limit in limits}
    return [
        _Binding(rule, limit, [u for u in muster.army.units if _binds(muster, rule, limit, u)])
        for rule, limit in limits
        if rule.name not in lifted
    ]


def _in_force(muster: Muster, rule: Rule, limit: ListLimit) -> bool:
    if limit.armies:
        return muster.army.faction in limit.armies
    return rule.kind != "army rule" or rule.key in muster.army_rules


def _binds(muster: Muster, rule: Rule, limit: ListLimit, unit: ArmyUnit) -> bool:
    own = (*muster.datasheets[unit.datasheet].rules, unit.enhancement)
    has_it = rule.kind not in ("ability", "enhancement") or rule.key in own
    enhancement = muster.rules.get(unit.enhancement)
    effects = enhancement.effects if enhancement and enhancement.stands else ()
    given = (word for e in effects if e.to in ("unit", "bearer") for word in e.keywords)
    return has_it and holds(limit.terms, keywords_of(muster, unit).union(map(keyword_tag, given)))
