"""A pack's rules, each taking the place of the one that was known by name alone."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from db.library.contents import Contents
from db.library.converting import convert
from db.library.packs.checks import check_rule
from db.library.packs.pack import Pack
from db.library.toml import Table
from models.base import InputError
from models.library.datasheet import Datasheet
from models.library.keys import make_key
from models.library.values import Place
from models.names import fold
from models.rules.rule import Rule, RuleKind

DETACHMENT_KINDS = ("detachment rule", "enhancement", "stratagem", "secondary")
_X = re.compile(r"\bX\b")
_UPGRADE = " (Upgrade)"


@dataclass
class Given:
    """The rules that packs have given so far, by key."""

    files: dict[str, Path] = field(default_factory=dict)
    # Those that a pack of the player's gave, or changed with an erratum.
    own: set[str] = field(default_factory=set)
    # The shipped rule whose place each of these took.
    replaced: dict[str, Rule] = field(default_factory=dict)


def add_rule(contents: Contents, pack: Pack, kind: RuleKind, table: Table, given: Given) -> None:
    """Puts the entry in `contents`, once for each owner and each `x`, or raises InputError."""
    for fields in _for_each_x(pack.placed(table)):
        aliases = convert(fields.pop("aliases", []), list[str])
        owners = _owner_names(pack, kind, fields)
        rule = convert(fields | {"kind": kind}, Rule)
        for owned in [_owned(contents, rule, owner) for owner in owners]:
            key = _put(contents, owned, aliases, pack, given)
            if kind == "ability":
                sheet = contents.datasheet(rule.edition, rule.mode, owned.faction, owned.owner)
                contents.put(_with_ability(sheet, key, rule.wargear))


def _for_each_x(fields: Table) -> list[Table]:
    if "x" not in fields:
        return [fields]
    values = convert(fields.pop("x"), list[int | str])
    if not _X.search(str(fields.get("name"))):
        raise InputError('"x" needs an X in the name, as in "Deadly Demise X"')
    return [_substituted(fields, x) for x in values]


def _substituted(value: Any, x: int | str) -> Any:
    if isinstance(value, dict):
        return {name: _substituted(each, x) for name, each in value.items()}
    if isinstance(value, list):
        return [_substituted(each, x) for each in value]
    if isinstance(value, str):
        return x if value == "X" else _X.sub(lambda _: str(x), value)
    return value


def _owner_names(pack: Pack, kind: RuleKind, fields: Table) -> list[str]:
    """Takes `datasheet` or `detachment` out of the fields."""
    faction = pack.heading.faction
    if kind in ("core rule", "core ability"):
        if faction:
            raise InputError(f"a {kind} belongs in a file with no faction")
        return [""]
    if not faction and kind not in ("stratagem", "secondary"):
        raise InputError("it needs a faction at the top of the file")
    if kind == "army rule":
        return [""]
    owner = "datasheet" if kind == "ability" else "detachment"
    given = fields.pop(owner, pack.heading.detachment if owner == "detachment" else "")
    if not given and faction and kind != "secondary":
        raise InputError(f'"{owner}" is missing')
    return [given] if isinstance(given, str) else convert(given, list[str]) or [""]


def _owned(contents: Contents, rule: Rule, owner: str) -> Rule:
    if not owner:
        return rule
    kind = "datasheet" if rule.kind == "ability" else "detachment"
    found = contents.find(rule.edition, rule.mode, rule.faction, "", kind, owner)
    faction = found.faction if kind == "datasheet" else rule.faction
    return replace(rule, faction=faction, owner=found.name)


def _put(contents: Contents, rule: Rule, aliases: list[str], pack: Pack, given: Given) -> str:
    """The key of the rule that holds the place afterwards."""
    found = (contents.namesake(rule, name) for name in ("", *aliases))
    earlier = [each for each in found if isinstance(each, Rule)]
    if rule.missing and earlier:
        return earlier[0].key
    described = list({other.key: other for other in earlier if not other.missing}.values())
    for other in described:
        if not pack.own or other.key in given.own:
            raise InputError(f'{given.files[other.key]} already gives "{other.name}"')
    if earlier:
        # A faction's packs are as new as its version, even where a rule's wording is older.
        home = contents.factions.get((rule.edition, fold(rule.faction)))
        newer = earlier[0].source.date > max(rule.source.date, home.date if home else "")
        written, rule = rule, _completed(rule, earlier[0], newer)
        for price in ("cp", "points"):
            if getattr(earlier[0], price) is not None and (
                newer or getattr(written, price) is None
            ):
                contents.origins.setdefault(rule.key, {})[Place(field=price)] = earlier[0].source
    check_rule(rule)
    for part in rule.all_parts:
        for outcome in part.outcomes:
            if outcome.add_unit and rule.faction:
                _check_fielded(contents, rule, outcome.add_unit.datasheet)
    contents.put(rule, aliases)
    for other in earlier:
        contents.retire(other.key, rule.key)
    for alias in aliases:
        key = make_key(rule.edition, rule.mode, rule.faction, rule.owner, rule.kind, alias)
        contents.retire(key, rule.key)
    for other in described:
        del given.files[other.key]
        given.replaced[rule.key] = other
    given.files[rule.key] = pack.path
    if pack.own:
        given.own.add(rule.key)
    return rule.key


def _check_fielded(contents: Contents, rule: Rule, name: str) -> None:
    """An ally's datasheet will do if it is spelt exactly."""
    sheets = (each for each in contents.entries.values() if isinstance(each, Datasheet))
    if not any((sheet.edition, sheet.name) == (rule.edition, name) for sheet in sheets):
        contents.fielded(rule.edition, rule.mode, rule.faction, name)


def _completed(rule: Rule, named: Rule, named_is_newer: bool) -> Rule:
    """An absent value never erases one, and of two prices the newer wins; ties go to the pack."""
    newer, older = (named, rule) if named_is_newer else (rule, named)
    # Nothing but its name marks an Upgrade, and the army limits read it.
    unmarked = named.name.endswith(_UPGRADE) and not rule.name.endswith(_UPGRADE)
    return replace(
        rule,
        name=rule.name + _UPGRADE * unmarked,
        cp=older.cp if newer.cp is None else newer.cp,
        points=older.points if newer.points is None else newer.points,
        applies_to=rule.applies_to or (named.applies_to if rule.kind == "enhancement" else ()),
    )


def _with_ability(sheet: Datasheet, key: str, wargear: str) -> Datasheet:
    known = ("", *sheet.wargear, *(weapon.name for weapon in sheet.weapons))
    items = sheet.wargear if wargear in known else (*sheet.wargear, wargear)
    return replace(sheet, rules=(*sheet.rules, key), wargear=items)
