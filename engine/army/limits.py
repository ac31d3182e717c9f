"""What is wrong with an army list. They are warnings: a judge may allow anything."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine.army.edits import numbered_names
from engine.army.prices import army_points, repriced
from engine.army.rule_limits import (
    enhancements_barred_by,
    keyword_choices,
    keywords_of,
    may_be_character,
    rule_warnings,
    unwelcome_guests,
)
from engine.army.sizes import POINTS
from engine.army.wargear import wargear_fault
from models.army import Army, ArmyUnit, Muster
from models.attack.scenario import Edition
from models.library.datasheet import Detachment
from models.names import fold
from models.phrases import counted
from models.rules.condition import BattleSize
from models.rules.rule import Rule
from models.rules.terms import atoms, holds, listed


@dataclass(frozen=True)
class Limits:
    """With no `detachment_points`, an army has one detachment."""

    enhancements: int
    copies: int
    detachment_points: int | None = None


# A Combat Patrol is a fixed list, and Boarding Actions go by each detachment's own.
_LIMITS: dict[tuple[Edition, BattleSize], Limits] = {
    (11, "Incursion"): Limits(enhancements=2, copies=2, detachment_points=2),
    (11, "Strike Force"): Limits(enhancements=4, copies=3, detachment_points=3),
    (11, "Onslaught"): Limits(enhancements=4, copies=3, detachment_points=3),
    (10, "Incursion"): Limits(enhancements=3, copies=3),
    (10, "Strike Force"): Limits(enhancements=3, copies=3),
    (10, "Onslaught"): Limits(enhancements=3, copies=3),
}
_DEAREST_LONE_DETACHMENT = 3
_COPIES_OF_AN_UPGRADE = 3
_MOST_LEADERS = 2


def points_limit(army: Army, size: BattleSize) -> int | None:
    return army.points_limit or POINTS.get(size)


def army_warnings(
    muster: Muster, detachments: Sequence[Detachment], size: BattleSize, guests: Iterable[int] = ()
) -> tuple[str, ...]:
    """One sentence for each limit that the army breaks.

    `detachments` are the army's own. `guests` are the places of the units of other factions.
    A unit that plays on its `printed` numbers has no datasheet to be held to.
    """
    if not muster.army.units:
        return ()
    warnings = list(_points(muster, size))
    if limits := _LIMITS.get((muster.army.edition, size)):
        if not muster.army.detachments:
            warnings.append("The army has no detachment.")
        warnings += _detachments(detachments, limits, size)
        warnings += _enhancements(muster, limits, size)
        warnings += _copies(muster, limits, size)
    warnings += [*_unit_sizes(muster), *_wargear(muster), *_attachments(muster), *_bearers(muster)]
    all_known = len(detachments) == len(muster.army.detachments)
    warnings += [*_warlord(muster), *rule_warnings(muster, size, all_known)]
    if all_known:
        warnings += unwelcome_guests(muster, guests)
    return tuple(dict.fromkeys(warnings))


def enhancement_refusal(muster: Muster, unit: ArmyUnit, rule: Rule) -> str:
    """Why the unit may not take it, or ""."""
    keywords = keywords_of(muster, unit)
    choices = keyword_choices(muster, unit)
    # One that names the datasheet comes with leave for it, though no Character or an Epic Hero.
    named = fold(unit.name) in map(fold, atoms(rule.applies_to))
    if holds("Epic Hero", keywords) and not (named and holds(rule.applies_to, keywords)):
        return f"{unit.name} is an Epic Hero, and cannot take {rule.name}."
    if barring := enhancements_barred_by(muster, unit):
        return f"{unit.name} cannot take an enhancement ({barring})."
    if not any(holds(rule.applies_to, keywords | chosen) for chosen in (set(), *choices)):
        wanted = ", ".join(listed(rule.applies_to))
        return f"{unit.name} cannot take {rule.name}, which is for: {wanted}."
    if not (rule.is_upgrade or named or may_be_character(muster, unit)):
        return f"{unit.name} is not a Character, and cannot take {rule.name}."
    return ""


def may_join(muster: Muster, unit: ArmyUnit, bodyguard: ArmyUnit) -> bool:
    """With no datasheet to ask, a Character may join any unit that is not one."""
    if unit.printed:
        return holds("Character", keywords_of(muster, unit)) and not holds(
            "Character/Vehicle/Monster", keywords_of(muster, bodyguard)
        )
    extra = muster.rules[unit.enhancement].leads if unit.enhancement else ()
    return fold(bodyguard.name) in map(fold, (*muster.datasheets[unit.datasheet].leads, *extra))


def _points(muster: Muster, size: BattleSize) -> Iterator[str]:
    army, limit = muster.army, points_limit(muster.army, size)
    allowed = f"its limit is {limit}" if army.points_limit else f"{size} allows {limit}"
    points, todays = army_points(army), army_points(repriced(army, muster))
    if limit and points > limit:
        yield f"The army costs {points} points; {allowed}."
    elif limit and todays > limit:
        yield f"At today’s prices the army costs {todays} points; {allowed}."


def _enhancements(muster: Muster, limits: Limits, size: BattleSize) -> Iterator[str]:
    keys = (unit.enhancement for unit in muster.army.units if unit.enhancement)
    taken = Counter(key for key in keys if not muster.rules[key].outside_limit)
    # Later copies of an Upgrade do not count toward the limit.
    total = sum(1 if muster.rules[key].is_upgrade else count for key, count in taken.items())
    if total > limits.enhancements:
        yield f"The army has {total} enhancements; {size} allows {limits.enhancements}."
    for key, count in taken.items():
        rule = muster.rules[key]
        most = _COPIES_OF_AN_UPGRADE if rule.is_upgrade else 1
        if count > most:
            yield f"{rule.name} is taken {count} times; the limit is {most}."


def _detachments(taken: Sequence[Detachment], limits: Limits, size: BattleSize) -> Iterator[str]:
    if limits.detachment_points is None:
        if len(taken) > 1:
            yield f"The army has {len(taken)} detachments; this edition allows one."
        return
    spent = sum(each.detachment_points or 0 for each in taken)
    alone = len(taken) == 1 and spent <= _DEAREST_LONE_DETACHMENT
    if spent > limits.detachment_points and not alone:
        yield f"The detachments cost {spent} DP; {size} allows {limits.detachment_points}."
    for tag in dict.fromkeys(tag for each in taken for tag in each.tags):
        names = [each.name for each in taken if tag in each.tags]
        if len(names) > 1:
            yield f"{' and '.join(names)} are each {tag} detachments; the army may have one."


def _copies(muster: Muster, limits: Limits, size: BattleSize) -> Iterator[str]:
    copies = Counter(fold(unit.name) for unit in muster.army.units)
    for unit in muster.army.units:
        count, keywords = copies[fold(unit.name)], keywords_of(muster, unit)
        most = limits.copies * (2 if holds("Battleline/Dedicated Transport", keywords) else 1)
        if holds("Epic Hero", keywords) and count > 1:
            yield f"{unit.name} is taken {count} times; an Epic Hero may be taken once."
        elif count > most and not unit.printed:
            yield f"{unit.name} is taken {count} times; {size} allows {most}."


def _unit_sizes(muster: Muster) -> Iterator[str]:
    for unit in (each for each in muster.army.units if not each.printed):
        sizes = muster.datasheets[unit.datasheet].sizes
        least, most = sizes[0].count, sizes[-1].count
        count = unit.count
        if not least <= count <= most:
            allowed = f"{least} to {most}" if least < most else str(least)
            yield f"{unit.name} has {counted(count, 'models')}; it may have {allowed}."


def _wargear(muster: Muster) -> Iterator[str]:
    units = muster.army.units
    faults: dict[tuple[object, ...], str] = {}
    for unit, name in zip(units, numbered_names(units), strict=True):
        if (alike := (unit.datasheet, unit.models)) not in faults:
            faults[alike] = wargear_fault(muster.datasheets[unit.datasheet], unit.models)
        if faults[alike] and not unit.printed:
            yield f"{name} {faults[alike]}."


def _attachments(muster: Muster) -> Iterator[str]:
    units = muster.army.units
    joined: Counter[tuple[int, str]] = Counter()
    for unit in units:
        sheet = muster.datasheets[unit.datasheet]
        if unit.leads is None:
            if sheet.joins_as == "support":
                yield f"{unit.name} is a Support unit, and must be attached to a bodyguard."
        elif unit.printed or units[unit.leads].printed:
            continue
        elif not may_join(muster, unit, units[unit.leads]):
            yield f"{unit.name} cannot be attached to {units[unit.leads].name}."
        else:
            second = any(muster.rules[k].second_leader for k in sheet.rules if k in muster.rules)
            # A second Leader is in a class of his own, which only his copies share.
            joined[unit.leads, unit.name if second else (sheet.joins_as or "leader").title()] += 1
    for place, count in Counter(place for place, role in joined if role != "Support").items():
        if count > _MOST_LEADERS:
            yield f"{units[place].name} has {count} Leaders attached; the limit is {_MOST_LEADERS}."
    for (place, role), count in joined.items():
        if count > 1:
            yield (
                f"{units[place].name} has {count} {role} units attached; "
                "it may have one, unless their datasheets say otherwise."
            )


def _bearers(muster: Muster) -> Iterator[str]:
    units = muster.army.units
    by_attached_unit = defaultdict(list)
    for place, unit in enumerate(units):
        if not unit.enhancement:
            continue
        by_attached_unit[place if unit.leads is None else unit.leads].append(unit)
        refusal = enhancement_refusal(muster, unit, muster.rules[unit.enhancement])
        if refusal and not unit.printed:
            yield refusal
    for place, bearers in by_attached_unit.items():
        # In 10th edition each Character keeps its own.
        if len(bearers) > 1 and muster.army.edition >= 11:
            name = units[place].name
            yield f"{name} has {len(bearers)} enhancements as an attached unit; it may have one."


def _warlord(muster: Muster) -> Iterator[str]:
    warlords = [unit for unit in muster.army.units if unit.warlord]
    if not warlords:
        yield "The army has no warlord."
    elif len(warlords) > 1:
        yield f"The army has {len(warlords)} warlords; it may have one."
    elif not may_be_character(muster, warlords[0]):
        yield f"{warlords[0].name} is not a Character, and cannot be the warlord."
