"""What a datasheet's wargear options allow.

A list may give only a unit's totals, so the options are asked about totals, not about models.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from engine.army.edits import at_strength
from models.library.datasheet import Datasheet, Models, Swap, Weapon
from models.phrases import itemised

WeaponKind = Literal["melee", "ranged"]
# A search that gets no answer within this many steps finds no fault.
_MOST_STEPS = 2_000
_MOST_A_MODEL = 8


@dataclass(frozen=True)
class _Choice:
    """One way to take a swap."""

    gives: Counter[str]
    takes: Counter[str]
    # For each limit that it counts toward, by its place, how much.
    uses: dict[int, int]


def carried(models: Iterable[Models]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in models:
        for name in (*row.weapons, *row.wargear):
            totals[name] += row.count
    return totals


def kind_of(weapon: Weapon) -> WeaponKind:
    """One that both shoots and strikes is a melee weapon: with it, a model needs no other."""
    return "melee" if any(profile.range == "melee" for profile in weapon.profiles) else "ranged"


def can_be_checked(sheet: Datasheet, models: Sequence[Models]) -> bool:
    """Whether its options are today's, and account for every weapon that the unit carries."""
    if not carried(models) - _usual(sheet, models):
        return True
    if sheet.options is None or sheet.options.outdated:
        return False
    known = _Options(sheet, models).known
    return all(name in known for row in models for name in row.weapons)


def wargear_fault(sheet: Datasheet, models: Sequence[Models]) -> str:
    """What the unit has too much of, as it follows the unit's name; or ""."""
    if not can_be_checked(sheet, models):
        return ""
    options = _Options(sheet, models)
    wanted = Counter({name: n for name, n in carried(models).items() if name in options.known})
    if options.allows(wanted):
        return ""
    for name, count in wanted.items():
        if count > (most := options.most(name, count)):
            return f"has {count} × {name}; it may have {most}"
    # Leave out whatever is no part of the clash.
    for name in list(wanted):
        if not options.allows(rest := wanted - Counter({name: wanted[name]})):
            wanted = rest
    return f"cannot have all of these at once: {itemised(wanted)}"


def most_of(sheet: Datasheet, models: Sequence[Models], item: str) -> int:
    """The most of the item that the unit may have; 0 if no option gives it."""
    return _Options(sheet, models).most(item, _MOST_A_MODEL * sum(row.count for row in models))


def armed_with(sheet: Datasheet, models: Sequence[Models], weapon: str) -> tuple[Models, ...]:
    """The unit with no other weapon, and as many of an optional one as it may have.

    Where the options do not give that weapon, one model carries it.
    """
    swaps = [swap for swap in _swaps(sheet) if any(weapon in items for items in swap.gives)]
    left = most_of(sheet, models, weapon) or 1
    each = max((items.count(weapon) for swap in swaps for items in swap.gives), default=1)
    allowed = {swap.model for swap in swaps}
    rows = sorted(models, key=lambda row: (not allowed & {"", row.name}, -row.count))
    each = max(each, -(-left // sum(row.count for row in rows)))
    armed = []
    for row in rows:
        for _ in range(row.count):
            armed.append(replace(row, count=1, weapons=(weapon,) * min(each, left)))
            left -= min(each, left)
    return tuple(replace(row, count=count) for row, count in Counter(armed).items())


def may_take(sheet: Datasheet, model: str, item: str) -> bool:
    """Whether an option gives the item to models of this name."""
    theirs = (swap for swap in _swaps(sheet) if swap.model in ("", model))
    return any(item in items for swap in theirs for items in swap.gives)


def replaced_by(
    sheet: Datasheet, model: str, item: str, held: Counter[str], changes: int
) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """What of `held` a model gives up for the item, and all that it gets, if an option says.

    It gives up nothing if all of its `changes` could be extras.
    """
    ways = [
        (swap, items)
        for swap in _swaps(sheet)
        if swap.model in ("", model) and Counter(swap.takes) <= held
        for items in swap.gives
        if item in items
    ]
    ways.sort(key=lambda way: (len(set(way[1])), len(way[0].takes)))
    likeliest = [way for way in ways if way[0].takes or changes <= way[0].each] or ways
    return next(((swap.takes, items) for swap, items in likeliest), None)


def swap_for(sheet: Datasheet, model: Models, item: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What the model gives up to take the item, and all that it gets, by today's options."""
    if sheet.options and not sheet.options.outdated:
        held = Counter((*model.weapons, *model.wargear))
        if swap := replaced_by(sheet, model.name, item, held, 1):
            return swap
    return (), (item,)


def _swaps(sheet: Datasheet) -> tuple[Swap, ...]:
    return sheet.options.swaps if sheet.options else ()


def _usual(sheet: Datasheet, models: Sequence[Models]) -> Counter[str]:
    """The most of each item that the models could have with no option taken."""
    issued: dict[str, Counter[str]] = {}
    for row in (row for size in sheet.sizes for row in size.models):
        issued[row.name] = issued.get(row.name, Counter()) | Counter((*row.weapons, *row.wargear))
    by_name: Counter[str] = Counter()
    for row in models:
        # A model that is not on the datasheet is taken at its word.
        for name, count in issued.get(row.name, Counter((*row.weapons, *row.wargear))).items():
            by_name[name] += count * row.count
    return by_name | carried(at_strength(sheet, sum(row.count for row in models)))


class _Options:
    """What one unit starts with, and each swap that it may take, with the limits on them."""

    def __init__(self, sheet: Datasheet, models: Sequence[Models]) -> None:
        self._usual = _usual(sheet, models)
        self._choices: list[_Choice] = []
        total = sum(row.count for row in models)
        allowances = sheet.options.allowances if sheet.options else ()
        self._limits = [
            each.count * total // each.per if each.per else each.count for each in allowances
        ]
        for swap in _swaps(sheet):
            theirs = sum(row.count for row in models if row.name == swap.model) or total
            limits = theirs * swap.each, swap.most, total // swap.per if swap.per else None
            self._limits.append(min(limit for limit in limits if limit is not None))
            for items in swap.gives:
                uses = {
                    place: sum(map(items.count, each.items))
                    for place, each in enumerate(allowances)
                    if each.model in ("", swap.model)
                }
                uses[len(self._limits) - 1] = 1
                self._choices.append(_Choice(Counter(items), Counter(swap.takes), uses))
        self.known = {*self._usual, *(item for each in self._choices for item in each.gives)}

    def most(self, item: str, up_to: int) -> int:
        count = min(self._usual[item], up_to)
        while count < up_to and self.allows(Counter({item: count + 1})):
            count += 1
        return count

    def allows(self, wanted: Counter[str]) -> bool:
        """Whether some of the swaps leave the unit with at least these items."""
        start = (0,) * len(self._choices)
        waiting, seen = [start], {start}
        for _ in range(_MOST_STEPS):
            if not waiting:
                return False
            taken = waiting.pop()
            spare, room = Counter(self._usual), list(self._limits)
            spare.subtract(wanted)
            for choice, times in zip(self._choices, taken, strict=True):
                if times:
                    spare.update({item: n * times for item, n in choice.gives.items()})
                    spare.subtract({item: n * times for item, n in choice.takes.items()})
                    for place, amount in choice.uses.items():
                        room[place] -= amount * times
            possible = [
                (place, choice)
                for place, choice in enumerate(self._choices)
                if all(amount <= room[at] for at, amount in choice.uses.items())
            ]
            ways = [
                [place for place, choice in possible if choice.gives[item] > choice.takes[item]]
                for item, count in spare.items()
                if count < 0
            ]
            if not ways:
                return True
            # Every lack must be met, so it is enough to try the one with the fewest ways.
            for place in min(ways, key=len):
                further = (*taken[:place], taken[place] + 1, *taken[place + 1 :])
                if further not in seen:
                    seen.add(further)
                    waiting.append(further)
        return True
