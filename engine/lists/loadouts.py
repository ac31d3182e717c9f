"""Which model carries what, from a list that may give only a squad's totals."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, groupby, islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.army.edits import at_strength
from engine.army.wargear import may_take, most_of
from engine.lists.bodies import Group
from engine.lists.gear import Gear, Item
from engine.lists.limits import MOST_ITEMS, MOST_MODELS
from engine.lists.matching import Names, unlabelled
from engine.lists.written import WrittenUnit
from models.base import InputError
from models.library.datasheet import Models


class Listed(NamedTuple):
    """One model, with what the list gives it, and as the datasheet issues it."""

    model: Models
    usual: Models


def models_of(unit: WrittenUnit, groups: list[Group], gear: Gear, exact: bool) -> list[Listed]:
    """One entry for each model. A model of which the list says nothing carries nothing."""
    groups = groups if exact else _with_companions(unit, groups, gear)
    loose, *named = groups
    if not named:
        loose.count = _unlisted_count(unit, loose, gear)
    elif loose.loadouts:
        loose.count = sum(count for count, _ in loose.loadouts)
    elif unit.count and (short := unit.count - sum(group.count or 0 for group in named)) > 0:
        loose.count = short
    counts = [max(g.count or 0, sum(count for count, _ in g.loadouts)) for g in groups]
    if sum(counts) > MOST_MODELS:
        raise InputError(f"{place_of(unit)}: too many models; the limit is {MOST_MODELS} a unit")
    armed = [group for group in named if group.shared or group.loadouts or group.implied]
    bare = [group for group in named if group not in armed]
    if not loose.count and named and not bare:
        # The unit's own gear, such as an icon, goes to its rank and file.
        max(named, key=lambda group: group.count or 0).shared += loose.shared
    models: list[Listed] = []
    for group in (*([loose] if loose.count else []), *armed):
        models += _armed(unit, group, _rows(group, gear, unit), gear)
    # What is given for the whole unit is carried by the models that have nothing of their own.
    rows = [row for group in bare for row in _rows(group, gear, unit)]
    models += _armed(unit, Group(shared=[] if loose.count else loose.shared), rows, gear)
    nameless = Models(name=unlabelled(unit.name))
    return models or [Listed(nameless, nameless)]


def _armed(unit: WrittenUnit, group: Group, rows: list[Models], gear: Gear) -> Iterator[Listed]:
    for row, items in zip(rows, _carried(unit, group, rows, gear), strict=True):
        weapons = tuple(Counter(i.name for i in items if i.kind == "weapon").elements())
        wargear = tuple(Counter(i.name for i in items if i.kind != "weapon").elements())
        yield Listed(replace(row, count=1, weapons=weapons, wargear=wargear), row)


def _with_companions(unit: WrittenUnit, groups: list[Group], gear: Gear) -> list[Group]:
    """A list may name only a Character's companions, or only the Character. Adds the others."""
    loose, *named = groups
    size = gear.sheet.sizes[0] if gear.sheet else None
    if not (gear.sheet and size) or len(size.models) < 2:
        return groups
    if not named:
        stated = unit.count or sum(count for count, _ in loose.loadouts)
        if "Character" not in gear.sheet.keywords or stated > 1:
            return groups
        loose.shared += [item for _, items in loose.loadouts for item in items]
        loose.loadouts = []
    elif loose.loadouts or sum(group.count or 0 for group in named) >= size.count:
        return groups
    given = {row.name for group in named for row in _rows(group, gear, unit)[:1]}
    missing = [row for row in size.models if row.name not in given]
    total = sum(group.count or 0 for group in named) + sum(row.count for row in missing)
    if total > gear.sheet.sizes[-1].count:
        return groups
    counts = Counter(row.name for row in missing for _ in range(row.count))
    return [*groups, *(Group(name, count) for name, count in counts.items())]


def place_of(unit: WrittenUnit) -> str:
    return f"line {unit.line.number}, {unit.name}" if unit.line.number else unit.name


def in_datasheet_order(models: list[Models], gear: Gear) -> list[Models]:
    """The apps differ on whether a squad's leader comes first or last."""
    names = [row.name for row in gear.sheet.sizes[-1].models] if gear.sheet else []
    return sorted(models, key=lambda m: names.index(m.name) if m.name in names else len(names))


def merged(models: Iterable[Models]) -> tuple[Models, ...]:
    return tuple(replace(row, count=len(list(alike))) for row, alike in groupby(models))


def _unlisted_count(unit: WrittenUnit, group: Group, gear: Gear) -> int:
    if stated := unit.count or sum(count for count, _ in group.loadouts):
        return stated
    totals: Counter[str] = Counter()
    for item in group.shared:
        if item.kind == "weapon":
            totals[item.name] += item.count
    totals, sheet = +totals, gear.sheet
    if sheet is None:
        return min(totals.values(), default=1)
    least, most = sheet.sizes[0].count, sheet.sizes[-1].count
    usual = Counter(gear.rows[0].weapons)
    if totals and any(item.counted for item in group.shared):
        shares = [count // usual[name] for name, count in totals.items() if name in usual]
        told = max(shares, default=min(totals.values()))
        # A typed line may count only the special weapons.
        if told >= least or not unit.typed:
            return max(least, min(most, told))
    priced = [size for size in sheet.sizes if size.points and unit.points]
    nearest = min(priced, key=lambda s: abs((s.points or 0) - (unit.points or 0)), default=None)
    count = nearest.count if nearest else least
    if totals and not unit.typed:
        group.loadouts, group.shared = [(count, group.shared)], []
    return count


def _rows(group: Group, gear: Gear, unit: WrittenUnit) -> list[Models]:
    """Each of the group's models as the datasheet has it."""
    count = group.count or 0
    if group.name:
        row = gear.model(group.name) or gear.nearest_model(group.name)
        # New Recruit calls some models after their weapons.
        if row is None and gear.rows and gear.own.within(group.name):
            row = gear.rows[0]
        lines = (
            Names((each.name, each.name) for each in gear.sheet.profiles) if gear.sheet else None
        )
        own_line = lines.get(group.name) if lines and not gear.model(group.name) else None
        if own_line and (row is None or own_line != gear.stat_line_of(row)):
            return [Models(name=own_line, profile=own_line)] * count
        for size in gear.sheet.sizes if gear.sheet and row else ():
            # In a kill team, models of one name are issued different weapons.
            alike = [m for m in size.models if row and m.name == row.name for _ in range(m.count)]
            if len(alike) == count:
                return alike
        return [row or Models(name=group.name, profile=_bulk(gear, unit).profile)] * count
    if gear.sheet and count and count == (unit.count or count) and group.count == count:
        return [row for row in at_strength(gear.sheet, count) for _ in range(row.count)]
    return [_bulk(gear, unit)] * count


def _bulk(gear: Gear, unit: WrittenUnit) -> Models:
    return gear.rows[0] if gear.rows else Models(name=unlabelled(unit.name))


def _carried(unit: WrittenUnit, group: Group, rows: list[Models], gear: Gear) -> list[list[Item]]:
    everything = (*group.shared, *group.implied, *(i for _, each in group.loadouts for i in each))
    if sum(item.count for item in everything) > MOST_ITEMS * max(1, len(rows)):
        raise InputError(f"{place_of(unit)}: too much wargear; the limit is {MOST_ITEMS} a model")
    hands: list[list[Item]] = []
    shared = list(group.shared)
    for count, items in group.loadouts:
        single = [item for item in items for _ in range(item.count)]
        room = min(count, len(rows) - len(hands))
        hands += [list(single) for _ in range(room)]
        # More loadouts than models: the rest are extras that some of them carry.
        shared += items * (count - room)
    hands += [[] for _ in range(len(rows) - len(hands))]
    if group.implied and not group.loadouts and not any(i.kind == "weapon" for i in shared):
        implied = group.implied
        # A name that only picks out one of the usual weapons does not take the others away.
        if rows and all(i.name in rows[0].weapons for i in implied if i.kind == "weapon"):
            implied = [item for item in implied if item.kind != "weapon"]
        hands = [[item for item in implied for _ in range(item.count)] for _ in hands]
    if unit.typed and gear.sheet:
        # "10 Termagants with devourers" is one each, and "with a strangleweb" is one in all.
        models = [replace(row, count=1) for row in rows]
        for item in (each for each in group.shared if each.own and not each.counted):
            if most_of(gear.sheet, models, item.name) >= len(rows):
                shared.append(dataclasses.replace(item, count=len(rows) - 1))
    if hands:
        _share_out(shared, hands, rows, gear)
    return hands


def _share_out(
    items: Sequence[Item], hands: list[list[Item]], rows: list[Models], gear: Gear
) -> None:
    """Each special weapon goes to a model of its own, in place of the usual one of its kind."""
    totals: Counter[str] = Counter()
    for item in items:
        totals[item.name] += item.count
    named = {item.name: item for item in items}
    kinds = {name: _kind(item, gear) for name, item in named.items()}
    held: Counter[tuple[int, str]] = Counter()
    special: Counter[int] = Counter()

    def give(place: int, name: str, count: int) -> None:
        hands[place] += [named[name]] * count
        held[place, kinds[name]] += count
        totals[name] -= count

    issued = [Counter((*row.weapons, *row.wargear)) for row in rows]
    for name in totals:
        if len({each[name] for each in issued}) > 1:
            # In a mixed unit, a weapon goes first to those whose usual one it is.
            for place, each in enumerate(issued):
                give(place, name, min(each[name], totals[name]))
        if share := 0 if totals[name] % len(hands) else totals[name] // len(hands):
            for place in range(len(hands)):
                give(place, name, share)
    usual = max(rows, key=rows.count).weapons
    # Models that carry their usual weapon in pairs swap both.
    pairs = {kinds.get(name) for name, count in Counter(usual).items() if count == 2}

    def order(name: str) -> tuple[bool, bool, int]:
        return kinds[name] == "wargear", name in usual, -totals[name]

    for name in sorted(+totals, key=order):
        kind, rare = kinds[name], name not in usual and 2 * totals[name] <= len(hands)
        step = 2 if kind in pairs and not totals[name] % 2 else 1
        places = list(range(len(hands) - 1, -1, -1) if rare else range(len(hands)))
        if gear.sheet and name not in usual:
            allowed = {row.name for row in set(rows) if may_take(gear.sheet, row.name, name)}
            places = [at for at in places if rows[at].name in allowed] or places
        emptiest = sorted(places, key=lambda at: (held[at, kind], special[at]))
        for place in islice(cycle(emptiest), totals[name] // step):
            give(place, name, step)
            special[place] += rare


def _kind(item: Item, gear: Gear) -> str:
    if item.kind != "weapon":
        return "wargear"
    if gear.kind_of(item.name) == "melee":
        return "melee"
    return "pistol" if "pistol" in item.name.lower() else "ranged"
