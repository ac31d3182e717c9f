"""The player's own errata: the last layer, which wins over every other."""

from collections.abc import Iterable

from msgspec.structs import replace

from db.imports.markup import typed_wording
from db.imports.sheets import summary
from db.library.contents import Contents, Entry
from db.library.converting import convert
from db.library.naming import bare
from db.library.packs.checks import check_datasheet, check_rule
from db.library.values import label, values_of, with_values
from models.base import InputError, noting
from models.library.datasheet import Datasheet, Faction
from models.library.erratum import Change, Erratum
from models.library.keys import check_date
from models.library.own_erratum import ABILITIES, OwnErratum
from models.names import fold
from models.rules.rule import Rule

_MOST = 9999
_MOST_IN_AN_EFFECT = 99


def add_own_errata(contents: Contents, errata: Iterable[OwnErratum]) -> None:
    """Datasheets first, since an erratum may be on one of their abilities."""
    for erratum in sorted(errata, key=lambda each: (each.datasheet is None, each.target)):
        with noting(contents.problems, f'your erratum on "{erratum.name}"'):
            _apply(contents, erratum)


def amended(entry: Entry, erratum: OwnErratum) -> Entry:
    """The entry with the erratum's values, or an InputError that says which cannot be."""
    check_date(erratum.date)
    values = {each.place: each.value for each in erratum.values if each.place != ABILITIES}
    known = values_of(entry)
    for place, value in values.items():
        if place not in known and place.part not in ("size", "wargear"):
            raise InputError(f"{entry.name} has no {place.name or place.field}")
        most = _MOST_IN_AN_EFFECT if place.part == "effect" else _MOST
        least = -most if place.part == "effect" or place.field == "AP" else 0
        if isinstance(value, int) and not least <= value <= most:
            raise InputError(
                f"{label(entry, place)} is {value}, but must be from {least} to {most}"
            )
    entry = with_values(entry, values)
    if isinstance(entry, Datasheet):
        check_datasheet(entry)
    elif isinstance(entry, Rule):
        check_rule(entry)
    return entry


def _apply(contents: Contents, erratum: OwnErratum) -> None:
    source = erratum.source
    if article := contents.articles.get(erratum.target):
        text = typed_wording(erratum.wording.get("", ""), source)
        contents.put_article(replace(article, wording=text))
        return
    before = contents.entries.get(contents.current_key(erratum.target))
    if erratum.datasheet:
        before = replace(erratum.datasheet, rules=(), source=source)
    if before is None:
        raise InputError("the library no longer has it")
    entry, old = amended(before, erratum), values_of(before)
    changes = [
        Change(field=label(entry, each.place), old=old.get(each.place), new=each.value)
        for each in erratum.values
        if each.place != ABILITIES
    ]
    if isinstance(entry, Datasheet):
        entry = _with_abilities(contents, entry, erratum, changes)
    elif isinstance(entry, Rule):
        if "" in erratum.wording:
            entry = replace(entry, summary=summary(erratum.wording[""]))
        if erratum.reinstated >= entry.reworded:
            entry = replace(entry, reworded="")
    if erratum.datasheet:
        faction = Faction(edition=entry.edition, name=entry.faction)
        contents.factions.setdefault((entry.edition, fold(entry.faction)), faction)
        contents.origins.pop(entry.key, None)
        contents.wordings.pop(entry.key, None)
    contents.put(entry)
    contents.origins.setdefault(entry.key, {}).update(
        {each.place: source for each in erratum.values}
    )
    _reword(contents, entry, erratum)
    _overrule(contents, entry, erratum)
    usual = "Your own datasheet." if erratum.datasheet else "Your own erratum."
    contents.errata.append(
        Erratum(
            target=entry.key,
            name=entry.name,
            summary=erratum.note or usual,
            source=source,
            changes=() if erratum.datasheet else tuple(changes),
            own=True,
        )
    )


def _with_abilities(
    contents: Contents, sheet: Datasheet, erratum: OwnErratum, changes: list[Change]
) -> Datasheet:
    for listed in (each.value for each in erratum.values if each.place == ABILITIES):
        had = {bare(contents.entries[key].name): contents.entries[key] for key in sheet.rules}
        names = [name for name in convert(listed, list[str]) if fold(name)]
        dated = replace(sheet, source=erratum.source)
        keys = [(had.get(bare(name)) or contents.ability(dated, name)).key for name in names]
        old = [each.name for each in had.values()]
        changes.append(Change(field="abilities", old=old, new=names))
        sheet = replace(sheet, rules=tuple(dict.fromkeys(keys)))
    return sheet


def _overrule(contents: Contents, entry: Entry, erratum: OwnErratum) -> None:
    """Mark what the latest import changed in vain."""
    standing = {label(entry, each.place): each.value for each in erratum.values}
    standing |= {"wording": erratum.wording[""]} if "" in erratum.wording else {}
    for place, change in enumerate(contents.differences):
        if change.key == entry.key and (erratum.datasheet or change.field in standing):
            value = standing.get(change.field)
            source = erratum.source if value != change.new else None
            contents.differences[place] = replace(change, overruled_by=source, standing=value)


def _reword(contents: Contents, entry: Entry, erratum: OwnErratum) -> None:
    rules = (contents.entries[key] for key in entry.rules) if isinstance(entry, Datasheet) else ()
    abilities = {rule.name: rule for rule in rules if isinstance(rule, Rule) and rule.owner}
    for part, text in erratum.wording.items():
        key, wording = entry.key, replace(typed_wording(text, erratum.source), part=part)
        if rule := abilities.get(part):
            key, wording = rule.key, replace(wording, part="")
            contents.put(replace(rule, summary=summary(text)))
        parts = {each.part: each for each in contents.wordings.get(key, ())}
        contents.wordings[key] = tuple((parts | {wording.part: wording}).values())
