"""wh40kdc's wargear options, budgets and whole-model variants, as swaps and allowances."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from db.library.kdc import bundle as kdc
from models.library.datasheet import Allowance, Swap, WargearOptions
from models.phrases import capitalised

# A variant's limit is the same at every size. For these units it is that of a small one.
_LIMITS_GROW = frozenset(("jakhals",))
# Their one option with two weapons is for a unit of three, but is given as one for every five.
_ONCE_A_UNIT = "blightlord-terminators", 2


def read_options(
    bundle: kdc.Bundle, unit: kdc.Unit, names: Mapping[str, str]
) -> WargearOptions | None:
    """`names` are those of the unit's items, by id."""
    composition = bundle.compositions.get((unit.faction_id, unit.id))
    if composition is None:
        return None
    swaps = [_swap(option, names) for option in bundle.options[unit.faction_id, unit.id]]
    allowances = [each for budget in unit.wargear_budgets for each in _shared(budget, names)]
    budgeted = {item for each in allowances for item in each.items}
    for row in composition.models:
        swaps += _other_variants(row, swaps, names)
        if unit.id not in _LIMITS_GROW:
            limits = _variant_limits(row, names)
            allowances += [each for each in limits if not budgeted.issuperset(each.items)]
    return WargearOptions(swaps=tuple(swaps), allowances=tuple(dict.fromkeys(allowances)))


def _named(items: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(names[item] for item in items if item in names)


def _swap(option: kdc.WargearOption, names: Mapping[str, str]) -> Swap:
    limit = option.model_constraint
    if (option.unit_id, len(option.replacement)) == _ONCE_A_UNIT:
        limit = kdc.Constraint(model_name=limit.model_name)
    choices = [option.replacement] if option.replacement else option.replacement_choice
    flat = None if limit.per_n_models else 1
    return Swap(
        model=capitalised(limit.model_name),
        takes=_named(option.replaces, names),
        gives=tuple(_named(items, names) for items in choices),
        each=(limit.max_count or 1) if limit.any_number else 1,
        per=0 if limit.any_number else limit.per_n_models,
        most=None if limit.any_number else limit.max_count or flat,
    )


def _shared(budget: kdc.Budget, names: Mapping[str, str]) -> Iterator[Allowance]:
    items = _named(budget.items, names)
    yield Allowance(items=items, count=budget.count, per=budget.per_models)
    if budget.duplicate_limit is not None:
        for item in items:
            yield Allowance(items=(item,), count=budget.duplicate_limit, per=budget.per_models)


def _changes(row: kdc.ModelRow, variant: kdc.Variant, names: Mapping[str, str]) -> Swap:
    usual = Counter(_named(row.default_weapon_ids, names))
    carried = Counter(_named(variant.weapon_ids, names))
    takes, gives = tuple((usual - carried).elements()), tuple((carried - usual).elements())
    return Swap(model=capitalised(row.name), takes=takes, gives=(gives,))


def _other_variants(row: kdc.ModelRow, swaps: list[Swap], names: Mapping[str, str]) -> list[Swap]:
    """Those with an item that none of the row's options gives."""
    theirs = (swap for swap in swaps if swap.model in ("", capitalised(row.name)))
    given = {item for swap in theirs for items in swap.gives for item in items}
    variants = (_changes(row, variant, names) for variant in row.loadout_variants)
    return [swap for swap in variants if not given.issuperset(swap.gives[0])]


def _variant_limits(row: kdc.ModelRow, names: Mapping[str, str]) -> Iterator[Allowance]:
    """A variant is counted by an item that it alone adds, and adds once."""
    added = {each.name: _changes(row, each, names).gives[0] for each in row.loadout_variants}
    uses = Counter(item for items in added.values() for item in items)
    marks = {name: [i for i in items if uses[i] == 1][:1] for name, items in added.items()}
    limits = [
        kdc.Budget(count=each.max_count, variant_names=[each.name])
        for each in row.loadout_variants
        if each.max_count is not None
    ]
    for limit in (*limits, *row.loadout_variant_budgets):
        if limit.per_models or limit.count < row.max:
            items = tuple(item for name in limit.variant_names for item in marks.get(name, ()))
            model = capitalised(row.name)
            yield Allowance(items=items, count=limit.count, per=limit.per_models, model=model)
