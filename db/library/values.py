"""An entry taken apart into single values, so that each can have a source of its own."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from db.library.contents import AnEntry, Entry
from db.library.converting import as_tables, convert
from db.library.naming import bare
from models.attack.weapon_abilities import is_known, parse_ability
from models.base import InputError
from models.library.datasheet import Datasheet, Detachment
from models.library.values import Place, Plain
from models.names import fold
from models.rules.rule import Rule

PROFILE_FIELDS = ("M", "T", "Sv", "W", "Ld", "OC", "InSv", "InSv_melee", "InSv_ranged")
WEAPON_FIELDS = ("range", "A", "skill", "S", "AP", "D", "abilities")
_SHEET_FIELDS = ("keywords", "faction_keywords", "joins_as", "leads", "transport")
_PRICE = {"stratagem": "cp", "enhancement": "points"}
_LABELS = {
    "InSv": "invulnerable save",
    "InSv_melee": "invulnerable save (melee)",
    "InSv_ranged": "invulnerable save (ranged)",
    "cp": "CP",
}


def values_of(entry: Entry) -> dict[Place, Plain]:
    if isinstance(entry, Datasheet):
        return dict(_of_datasheet(entry))
    if isinstance(entry, Detachment):
        fields = ("detachment_points", "force_dispositions")
        return {Place(field=field): getattr(entry, field) for field in fields}
    values: dict[Place, Plain] = {}
    if price := _PRICE.get(entry.kind):
        values[Place(field=price)] = getattr(entry, price)
    if not entry.missing:
        values.update(_numbers(to_builtins(entry), ()))
    return values


def _of_datasheet(sheet: Datasheet) -> Iterator[tuple[Place, Plain]]:
    for line in sheet.profiles:
        for field in PROFILE_FIELDS:
            yield Place(part="profile", name=line.name, field=field), getattr(line, field)
    for weapon in sheet.weapons:
        for profile in weapon.profiles:
            for field in WEAPON_FIELDS:
                place = Place(part="weapon", name=weapon.name, profile=profile.name, field=field)
                yield place, getattr(profile, field)
    for size in sheet.sizes:
        name = sheet.size_name(size)
        yield Place(part="size", name=name, field="points"), size.points
        for later in size.later:
            yield Place(part="size", name=name, field=str(later.copy)), later.points
    for item, points in sheet.wargear_points.items():
        yield Place(part="wargear", name=item, field="points"), points
    for field in _SHEET_FIELDS:
        yield Place(field=field), getattr(sheet, field)


def _numbers(node: Any, path: tuple[str, ...]) -> Iterator[tuple[Place, Plain]]:
    """The whole numbers in what a rule does."""
    if isinstance(node, dict):
        for name, each in node.items():
            if path or name not in ("edition", "cp", "points"):
                yield from _numbers(each, (*path, name))
    elif isinstance(node, list | tuple):
        for index, each in enumerate(node):
            yield from _numbers(each, (*path, str(index)))
    elif type(node) is int:
        yield Place(part="effect", name=".".join(path[:-1]), field=path[-1]), node


def same(place: Place, one: Plain, other: Plain) -> bool:
    """Lists are the same in any order and spelling."""
    if one == other or not (isinstance(one, tuple) and isinstance(other, tuple)):
        return one == other
    spelling = _ability if place.part == "weapon" else bare
    return set(map(spelling, one)) == set(map(spelling, other))


def _ability(text: str) -> str:
    return fold(str(parse_ability(text)) if is_known(text) else text)


def label(entry: Entry, place: Place) -> str:
    field = _LABELS.get(place.field, place.field.replace("_", " "))
    if isinstance(entry, Rule) and place.part == "effect":
        return _effect_label(entry, place)
    if not isinstance(entry, Datasheet) or not place.part:
        return field
    if place.part == "size":
        notes = [f"{place.name} model{'s' * (place.name != '1')}"] if len(entry.sizes) > 1 else []
        notes += [f"from copy {place.field}"] if place.field != "points" else []
        return f"points ({', '.join(notes)})" if notes else "points"
    if place.part == "profile" and len(entry.profiles) == 1:
        return field
    return f"{place.name}{f' – {place.profile}' if place.profile else ''}: {field}"


def _effect_label(rule: Rule, place: Place) -> str:
    node, words = to_builtins(rule), []
    for step in filter(None, (*place.name.split("."), place.field)):
        holder, node = node, node[step if isinstance(node, dict) else int(step)]
        if isinstance(holder, dict):
            words.append(step.replace("_", " "))
        elif isinstance(node, dict) and "name" in node:
            words[-1] = node["name"]
        elif len(holder) > 1:
            words[-1] += f" {int(step) + 1}"
    return ": ".join(word for word in words if word != "effect")


def with_values(entry: AnEntry, values: dict[Place, Plain]) -> AnEntry:
    """An InputError if a place is not in the entry, or a value is not of its kind."""
    tables = as_tables(entry)
    for place, value in values.items():
        try:
            _put(tables, place, value)
        except (LookupError, ValueError, TypeError):
            name = " ".join(filter(None, (place.part, place.name, place.profile)))
            raise InputError(f"{entry.name} has no {name or place.field}") from None
    return convert(tables, type(entry))


def _put(tables: Any, place: Place, value: Plain) -> None:
    holder = tables
    if place.part == "profile":
        holder = _named(tables["profiles"], place.name)
    elif place.part == "weapon":
        holder = _named(_named(tables["weapons"], place.name)["profiles"], place.profile)
    elif place.part == "wargear":
        tables.setdefault("wargear_points", {})[place.name] = value or 0
        return
    elif place.part == "size":
        sheet = convert(tables, Datasheet)
        holder = tables["sizes"][list(map(sheet.size_name, sheet.sizes)).index(place.name)]
        if place.field != "points":
            prices = {each["copy"]: each["points"] for each in holder.get("later", ())}
            prices[int(place.field)] = value
            holder["later"] = [
                {"copy": copy, "points": prices[copy]}
                for copy in sorted(prices)
                if prices[copy] is not None
            ]
            return
    elif place.part == "effect":
        for step in filter(None, place.name.split(".")):
            holder = holder[step if isinstance(holder, dict) else int(step)]
    holder[place.field if isinstance(holder, dict) else int(place.field)] = value


def _named(rows: list[dict[str, Any]], name: str) -> dict[str, Any]:
    return {row.get("name", ""): row for row in rows}[name]
