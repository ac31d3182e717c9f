"""Which model carries what, from a list that may give only a squad's totals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, groupby, islice

from msgspec.structs import replace

from engine.army.edits import at_strength
from engine.lists.bodies import Group
from engine.lists.gear import Gear, Item
from engine.lists.limits import MOST_ITEMS, MOST_MODELS
from engine.lists.matching import Names, unlabelled
from engine.lists.written import WrittenUnit
from models.base import InputError
from models.library.datasheet import Datasheet, Models


def models_of(unit: WrittenUnit, groups: list[Group], gear: Gear) -> list[Models]:
    """One entry for each model. A model of which the list says nothing carries nothing."""
    loose, *named = groups
    if not named:
        loose.count = _unlisted_count(unit, loose, gear)
    elif loose.loadouts:
        loose.count = sum(count for count, _ in loose.loadouts)
    elif unit.count and (short := unit.count - sum(group.count or 0 for group in named)) > 0:
        loose.count = short
    if not loose.count and named:
        # The unit's own gear, such as an icon, goes to its rank and file.
        max(named, key=lambda group: group.count or 0).shared += loose.shared
    counts = [max(g.count or 0, sum(count for count, _ in g.loadouts)) for g in groups]
    if sum(counts) > MOST_MODELS:
        raise InputError(f"{place_of(unit)}: too many models; the limit is {MOST_MODELS} a unit")
    models = []
    for group in groups:
        rows = _rows(group, gear, unit)
        for row, items in zip(rows, _carried(unit, group, rows, gear), strict=True):
            weapons = tuple(Counter(i.name for i in items if i.kind == "weapon").elements())
            wargear = tuple(Counter(i.name for i in items if i.kind != "weapon").elements())
            models.append(replace(row, count=1, weapons=weapons, wargear=wargear))
    return models or [Models(name=unlabelled(unit.name))]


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
        totals[item.name] += item.count * (item.kind == "weapon")
    totals, sheet = +totals, gear.sheet
    if sheet is None:
        return min(totals.values(), default=1)
    least, most = sheet.sizes[0].count, sheet.sizes[-1].count
    usual = Counter(gear.rows[0].weapons)
    if totals and any(item.counted for item in group.shared):
        shares = [count // usual[name] for name, count in totals.items() if name in usual]
        return max(least, min(most, max(shares, default=min(totals.values()))))
    priced = [size for size in sheet.sizes if size.points and unit.points]
    nearest = min(priced, key=lambda s: abs((s.points or 0) - (unit.points or 0)), default=None)
    count = nearest.count if nearest else least
    if totals:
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
        if own_line and (row is None or own_line != gear.line_of(row)):
            return [Models(name=own_line, profile=own_line)] * count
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
    if hands:
        _share_out(shared, hands, rows[-1], gear.sheet)
    return hands


def _share_out(
    items: Sequence[Item], hands: list[list[Item]], usual: Models, sheet: Datasheet | None
) -> None:
    """Each special weapon goes to a model of its own, in place of the usual one of its kind."""
    totals: Counter[str] = Counter()
    for item in items:
        totals[item.name] += item.count
    named = {item.name: item for item in items}
    kinds = {name: _kind(item, sheet) for name, item in named.items()}
    uneven: dict[str, int] = {}
    for name, total in totals.items():
        if total % len(hands):
            uneven[name] = total
        else:
            for hand in hands:
                hand += [named[name]] * (total // len(hands))
    held: Counter[tuple[int, str]] = Counter()
    special: Counter[int] = Counter()
    # Models that carry their usual weapon in pairs swap both.
    pairs = {kinds.get(name) for name, count in Counter(usual.weapons).items() if count == 2}

    def order(name: str) -> tuple[bool, bool, int]:
        return kinds[name] == "wargear", name in usual.weapons, -uneven[name]

    for name in sorted(uneven, key=order):
        kind, rare = kinds[name], name not in usual.weapons and 2 * uneven[name] <= len(hands)
        step = 2 if kind in pairs and not uneven[name] % 2 else 1
        places = range(len(hands) - 1, -1, -1) if rare else range(len(hands))
        emptiest = sorted(places, key=lambda at: (held[at, kind], special[at]))
        for place in islice(cycle(emptiest), uneven[name] // step):
            hands[place] += [named[name]] * step
            held[place, kind] += step
            special[place] += rare


def _kind(item: Item, sheet: Datasheet | None) -> str:
    if item.kind != "weapon":
        return "wargear"
    weapon = next((w for w in sheet.weapons if w.name == item.name), None) if sheet else None
    if weapon and weapon.profiles and weapon.profiles[0].range == "melee":
        return "melee"
    return "pistol" if "pistol" in item.name.lower() else "ranged"


def with_usual_weapons(model: Models, gear: Gear, terse: bool) -> Models:
    """For a model that the list gives none. A terse list names only what was chosen."""
    row, sheet = gear.models.get(model.name), gear.sheet
    if row is None or sheet is None:
        return model
    if not model.weapons:
        return replace(model, weapons=row.weapons, wargear=model.wargear or row.wargear)
    melee = Names((w.name, w) for w in sheet.weapons if any(p.range == "melee" for p in w.profiles))
    if terse and not any(name in melee for name in model.weapons):
        return replace(model, weapons=(*model.weapons, *(n for n in row.weapons if n in melee)))
    return model
