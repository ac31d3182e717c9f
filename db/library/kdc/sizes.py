"""The sizes of a wh40kdc unit: which models, on which stat line, with what, for how much."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from db.library.kdc import bundle as kdc
from models.library.datasheet import AllyPrice, LaterPrice, Models, Profile, Size
from models.names import fold
from models.phrases import capitalised


def read_sizes(
    unit: kdc.Unit,
    composition: kdc.Composition,
    profiles: Sequence[Profile],
    weapons: Mapping[str, str],
    wargear: Mapping[str, str],
    factions: Mapping[str, kdc.Faction],
) -> tuple[Size, ...]:
    """The smallest unit, and the largest at each price. The mappings are by id."""

    def models(row: kdc.ModelRow, count: int) -> Models:
        items = row.default_weapon_ids
        return Models(
            name=capitalised(row.name),
            count=count,
            profile=_stat_line(row, profiles).name if len(profiles) > 1 else "",
            weapons=tuple(weapons[item] for item in items if item in weapons),
            wargear=tuple(wargear[item] for item in items if item in wargear),
        )

    sizes = {}
    for count in _counts(unit):
        rows = tuple(models(row, taken) for row, taken in _fill(composition, count) if taken)
        total = sum(row.count for row in rows)
        own = _prices(unit.points, total)
        allied = []
        for host in dict.fromkeys(price.host_faction for price in unit.allied_points):
            prices = _prices([p for p in unit.allied_points if p.host_faction == host], total)
            # The Agents' host is "imperium", which is no faction.
            name = factions[host].name if host in factions else ""
            if 1 in prices and prices != own:
                allied.append(AllyPrice(host=name, points=prices[1], later=_later(prices)))
        sizes[total] = Size(models=rows, points=own.get(1), later=_later(own), allied=tuple(allied))
    return tuple(sizes[total] for total in sorted(sizes))


def _counts(unit: kdc.Unit) -> list[int]:
    if not unit.points:
        return sorted({unit.model_count["min"], unit.model_count["max"]})
    # A kill team of ten is priced again for "3 to 24": the sums of its rows' least and most.
    exact = [price for price in unit.points if price.models_max is None]
    prices = [
        price
        for price in unit.points
        if not any(
            each.cost == price.cost and price.models < each.models < (price.models_max or 0)
            for each in exact
        )
    ]
    smallest = min(price.models for price in prices)
    return sorted({smallest, *(price.models_max or price.models for price in prices)})


def _later(prices: Mapping[int, int]) -> tuple[LaterPrice, ...]:
    return tuple(LaterPrice(copy=copy, points=prices[copy]) for copy in prices if copy > 1)


def _prices(listed: Sequence[kdc.Price], count: int) -> dict[int, int]:
    """By the first copy of the unit that pays each."""
    prices: dict[int, int] = {}
    for price in sorted(listed, key=lambda price: (price.unit_count_min, price.models)):
        if count <= (price.models_max or price.models):
            prices.setdefault(price.unit_count_min, price.cost)
    return prices


def _fill(composition: kdc.Composition, count: int) -> list[tuple[kdc.ModelRow, int]]:
    """Each row at its least, then the rank and file until there are `count` models."""
    tier = next(
        (
            tier.models
            for tier in composition.tiers
            if sum(row.min for row in tier.models) <= count <= sum(row.max for row in tier.models)
        ),
        composition.models,
    )
    taken = [row.min for row in tier]
    for place in sorted(range(len(tier)), key=lambda place: -tier[place].max):
        taken[place] += max(0, min(tier[place].max - taken[place], count - sum(taken)))
    # A tier names its rows, and the composition's own rows say what those carry.
    described = []
    for place, row in enumerate(tier):
        alike = [each for each in composition.models if fold(each.name) == fold(row.name)]
        earlier = sum(fold(each.name) == fold(row.name) for each in tier[:place])
        described.append(
            alike[min(earlier, len(alike) - 1)] if alike else _renamed(row, composition)
        )
    return list(zip(described, taken, strict=True))


def _renamed(row: kdc.ModelRow, composition: kdc.Composition) -> kdc.ModelRow:
    """A tier's "Boss Nob" carries what the composition gives its "Nob"."""
    for each in composition.models:
        if fold(row.name).endswith(f" {fold(each.name)}"):
            return replace(each, name=row.name)
    return row


def _stat_line(row: kdc.ModelRow, profiles: Sequence[Profile]) -> Profile:
    # The model's own name comes first, since `profile_name` sometimes points at its neighbour.
    for name in (row.name, row.profile_name or ""):
        for profile in profiles:
            if fold(profile.name) == fold(name):
                return profile
    # "Nob" is the "Boss Nob"; a model that shares no word with any line is one of the retinue.
    words = set(fold(row.name).split()) - {"the", "of", "with"}
    return max(profiles, key=lambda line: (len(words & set(fold(line.name).split())), -line.W))
