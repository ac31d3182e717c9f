"""An erratum's new values laid over a datasheet, and the words for what they changed."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from db.library.contents import AnEntry, Contents, Entry
from db.library.converting import as_tables, convert
from db.library.naming import bare
from db.library.packs.lines import price, sizes
from db.library.packs.lines.profiles import STATS, WEAPON_NUMBERS, stat_line, weapon_line
from db.library.toml import Table
from db.library.values import label, same, values_of
from models.base import InputError, Value
from models.library.datasheet import AllyPrice, Datasheet
from models.library.values import Place, Plain
from models.names import fold, suggestion

_ABSENT = object()


class NewValues(Value, frozen=True, kw_only=True):
    """What an erratum may give in place of a `patch`, with no need to repeat the old values."""

    # Whole lines or parts of them, as a datasheet's. One of a new name is added.
    profiles: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    # All of the sizes, or only their prices.
    sizes: tuple[str, ...] = ()
    points: tuple[int | str, ...] = ()
    # Abilities that come; abilities, weapons and stat lines that go.
    add: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    # Any other fields, whole.
    set: dict[str, Any] = {}


def amended(contents: Contents, entry: AnEntry, new: NewValues) -> AnEntry:
    """The entry with the new values, or an InputError if they do not fit it."""
    table = as_tables(entry)
    if isinstance(entry, Datasheet):
        _amend_datasheet(contents, entry, table, new)
    elif new.profiles or new.weapons or new.sizes or new.points or new.add or new.drop:
        raise InputError("only a datasheet has those; write set = { points = 10 } or the like")
    return convert(table | new.set, type(entry))


def _amend_datasheet(contents: Contents, sheet: Datasheet, table: Table, new: NewValues) -> None:
    for fields in map(stat_line, new.profiles):
        _lay_over(table["profiles"], fields, whole=fields.keys() >= set(STATS))
    weapons = table.setdefault("weapons", [])
    for name, fields in map(weapon_line, new.weapons):
        whole = fields.keys() >= set(WEAPON_NUMBERS)
        weapon = _named(weapons, name, {"name": name, "profiles": []} if whole else None)
        kin = [p for p in weapon["profiles"] if _is_melee(p) == _is_melee(fields)]
        if whole and not fields.get("name") and len(kin) == 1:
            kin[0].update({"abilities": []} | fields)
        elif whole and not weapon["profiles"]:
            weapon["profiles"].append(fields)
        else:
            _lay_over(weapon["profiles"], {"abilities": []} | fields if whole else fields, whole)
    _drop(contents, sheet, table, new.drop)
    table["rules"] += [contents.ability(sheet, name).key for name in new.add]
    table["rules"] = list(dict.fromkeys(table["rules"]))
    if new.sizes:
        table["sizes"] = sizes(new.sizes, table | new.set)
    if new.points:
        if len(new.points) != len(table["sizes"]):
            raise InputError(f"points: it has {len(table['sizes'])} sizes")
        for size, cost in zip(table["sizes"], new.points, strict=True):
            size.update(price(cost))


def _is_melee(profile: Table) -> bool:
    return profile.get("range") == "melee"


def _lay_over(rows: list[Table], fields: Table, whole: bool) -> None:
    """With no name, the fields are for every row."""
    name = fields.get("name")
    for row in [_named(rows, name, {"name": name} if whole else None)] if name else rows:
        row.update({key: value for key, value in fields.items() if key != "name"})


def _named(rows: list[Table], name: str, new: Table | None) -> Table:
    for row in rows:
        if bare(row.get("name", "")) == bare(name):
            return row
    if new is None:
        known = [row.get("name", "") for row in rows]
        raise InputError(f'there is no "{name}"{suggestion(name, known)}')
    rows.append(new)
    return new


def _drop(contents: Contents, sheet: Datasheet, table: Table, names: Iterable[str]) -> None:
    abilities = {bare(contents.entries[key].name): key for key in sheet.rules}
    table.setdefault("rules", [])
    for name in names:
        if bare(name) in abilities:
            table["rules"].remove(abilities.pop(bare(name)))
            continue
        for weapon in table["weapons"]:
            titles = (f"{weapon['name']} – {each.get('name')}" for each in weapon["profiles"])
            kept = [
                p for p, t in zip(weapon["profiles"], titles, strict=True) if bare(t) != bare(name)
            ]
            if len(kept) < len(weapon["profiles"]):
                weapon["profiles"] = kept
                break
        else:
            row = _named([*table["weapons"], *table["profiles"]], name, None)
            table["weapons" if "profiles" in row else "profiles"].remove(row)


def with_withdrawn_weapons(before: Datasheet, after: Datasheet) -> Datasheet:
    """`after`, keeping aside the weapons that it has lost, and with the wargear that it issues."""
    names = {bare(weapon.name) for weapon in after.weapons}
    former = {bare(each.name): each for each in (*before.withdrawn_weapons, *before.weapons)}
    issued = (item for size in after.sizes for row in size.models for item in row.wargear)
    return replace(
        after,
        wargear=tuple(dict.fromkeys((*after.wargear, *issued))),
        withdrawn_weapons=tuple(each for name, each in former.items() if name not in names),
    )


def with_hosts_spelt(contents: Contents, sheet: Datasheet) -> Datasheet:
    """With each ally's price under its host's name as the library spells it, or an InputError."""
    known = {folded: faction.name for (_, folded), faction in contents.factions.items()}

    def spelt(ally: AllyPrice) -> AllyPrice:
        if ally.host and fold(ally.host) not in known:
            hint = suggestion(ally.host, known.values())
            raise InputError(f'an ally’s price: there is no faction "{ally.host}"{hint}')
        return replace(ally, host=known.get(fold(ally.host), ""))

    priced = (replace(size, allied=tuple(map(spelt, size.allied))) for size in sheet.sizes)
    return replace(sheet, sizes=tuple(priced))


def what_changed(contents: Contents, before: Entry, after: Entry) -> str:
    """Such as "T 4 → 5; Chainblade: S 4 → 5; gains Murderous Charge"."""
    old, new, words = values_of(before), values_of(after), []
    for place in dict.fromkeys((*new, *old)):
        was, now = _value_at(old, place), _value_at(new, place)
        if _ABSENT not in (was, now) and place.part != "effect" and not same(place, was, now):
            if place.field == "keywords":
                was, now = (_not_in(each, [after.name]) for each in (was, now))
            if moved := _moved(was, now):
                words.append(f"{label(after, place)} {moved}")
    if isinstance(before, Datasheet) and isinstance(after, Datasheet):
        parts = [
            [*(w.name for w in sheet.weapons), *(f"a size of {s.count}" for s in sheet.sizes)]
            + [contents.entries[contents.current_key(key)].name for key in sheet.rules]
            for sheet in (before, after)
        ]
        words.append(_moved(parts[0], parts[1]))
    return "; ".join(filter(None, words))


def _value_at(values: Mapping[Place, Plain], place: Place) -> Any:
    """A copy with no price of its own costs what the one before it does, and wargear nothing."""
    if place.part == "size" and place.field.isdecimal():
        fields = (*map(str, range(int(place.field), 1, -1)), "points")
        places = (replace(place, field=field) for field in fields)
        return next((values[each] for each in places if each in values), _ABSENT)
    return values.get(place, 0 if place.part == "wargear" else _ABSENT)


def _moved(old: object, new: object) -> str:
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        changes = ("gains", _not_in(new, old)), ("loses", _not_in(old, new))
        return " and ".join(f"{verb} {', '.join(names)}" for verb, names in changes if names)
    return f"{'none' if old is None else old} → {'none' if new is None else new}"


def _not_in(names: Sequence[str], others: Sequence[str]) -> list[str]:
    known = set(map(bare, others))
    return [name for name in names if bare(name) not in known]
