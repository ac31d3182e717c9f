"""A pack's errata, applied in date order once every rule is in place."""

from collections.abc import Iterable
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from db.library.contents import Contents, Entry, loose_key_of
from db.library.converting import convert
from db.library.naming import bare
from db.library.packs.checks import check_datasheet, check_rule
from db.library.packs.pack import Heading, Pack
from db.library.packs.patch import patched
from db.library.packs.rules import DETACHMENT_KINDS, Given
from db.library.values import values_of
from models.base import InputError, Value, noting
from models.library.datasheet import Datasheet
from models.library.erratum import Change, Erratum
from models.library.keys import Mode, Source, check_date
from models.names import suggestion
from models.rules.rule import Rule, RuleKind
from models.rules.terms import listed

_KINDS = ("datasheet", "detachment", *get_args(RuleKind))


class _Written(Value, frozen=True, kw_only=True):
    kind: str
    name: str | tuple[str, ...]
    mode: Mode | None = None
    datasheet: str | tuple[str, ...] = ""
    detachment: str = ""
    # These three default to those of the file's source.
    date: str = ""
    approximate: bool | None = None
    source: str = ""
    summary: str
    correction: bool = False
    remove: bool = False
    patch: tuple[Change, ...] = ()

    def dated(self, default: Source) -> Source:
        approximate = default.approximate and not self.date
        return Source(
            name=self.source or default.name,
            date=self.date or default.date,
            approximate=approximate if self.approximate is None else self.approximate,
        )


def add_errata(contents: Contents, packs: Iterable[Pack], given: Given) -> None:
    due = []
    for pack in packs:
        for place, table in pack.entries("erratum"):
            with noting(contents.problems, place):
                written = convert(table, _Written)
                source = written.dated(pack.heading.source)
                check_date(source.date)
                due.append((source, place, pack, written))
    for source, place, pack, written in sorted(due, key=lambda each: each[0].date):
        with noting(contents.problems, place):
            targets = _targets(contents, pack.heading, written)
            if pack.own:
                given.own.update(each.key for each in targets)
            else:
                # Our errata are for our own wording of a rule.
                targets = [each for each in targets if each.key not in given.replaced]
                if not targets:
                    continue
            changed = [_changed(contents, each, written) for each in targets]
            for before, after in zip(targets, changed, strict=True):
                _note_origins(contents, before, after, written, source)
            for entry in _removed(contents, targets, source) if written.remove else changed:
                contents.put(entry)
                contents.errata.append(
                    Erratum(
                        target=entry.key,
                        name=entry.name,
                        summary=written.summary,
                        source=source,
                        changes=written.patch,
                        correction=written.correction,
                    )
                )


def _note_origins(
    contents: Contents, before: Entry, after: Entry, written: _Written, source: Source
) -> None:
    """The values that the erratum gives are as new as it is, even if they were written so."""
    for change in reversed(written.patch) if before == after else ():
        with suppress(InputError):
            before = patched(before, Change(field=change.field, old=change.new, new=change.old))
    old = values_of(before)
    for place, value in values_of(after).items():
        if value != old.get(place):
            contents.origins.setdefault(after.key, {})[place] = source
            if written.correction:
                contents.corrected.setdefault((after.key, place), []).append(old.get(place))


def _removed(contents: Contents, rules: list[Entry], source: Source) -> list[Entry]:
    """Takes the rules out, and returns their detachment, on which the erratum is shown."""
    rule = rules[0]
    if not isinstance(rule, Rule) or rule.kind not in DETACHMENT_KINDS:
        raise InputError("only a detachment’s rules can be removed")
    detachment = contents.find(rule.edition, rule.mode, rule.faction, "", "detachment", rule.owner)
    for each in rules:
        if not isinstance(each, Rule) or not each.missing or contents.errata_on(each.key):
            raise InputError(f'a pack describes "{each.name}"; take it out there')
    for each in rules:
        contents.entries.pop(each.key, None)
        contents.removed[loose_key_of(each)] = source
    return [detachment]


def _targets(contents: Contents, heading: Heading, written: _Written) -> list[Entry]:
    kind = written.kind.replace("_", " ")
    if kind not in _KINDS:
        raise InputError(f'there is no kind "{written.kind}"{suggestion(kind, _KINDS)}')
    owners: tuple[str, ...] = ("",)
    if kind == "ability":
        if not written.datasheet:
            raise InputError('"datasheet" is missing')
        owners = listed(written.datasheet)
    elif kind in DETACHMENT_KINDS:
        owners = (written.detachment or heading.detachment,)
    mode = written.mode or heading.mode
    return [
        contents.find(heading.edition, mode, heading.faction, owner, kind, name)
        for owner in owners
        for name in listed(written.name)
    ]


def _changed(contents: Contents, entry: Entry, written: _Written) -> Entry:
    result = entry
    for change in written.patch:
        if isinstance(result, Datasheet) and change.field == "abilities":
            result = _with_other_ability(contents, result, change)
        else:
            result = patched(result, change)
    if result.key != entry.key:
        raise InputError("an erratum cannot rename or move what it changes")
    if isinstance(result, Datasheet):
        check_datasheet(result)
    elif isinstance(result, Rule):
        check_rule(result)
    return result


def _with_other_ability(contents: Contents, sheet: Datasheet, change: Change) -> Datasheet:
    """A datasheet holds its abilities' keys; an erratum names one that goes, or comes, or both."""
    old, new = (convert(name or "", str) for name in (change.old, change.new))
    keys = {contents.entries[key].name: key for key in sheet.rules}
    named = {bare(name): key for name, key in keys.items()}
    if old and bare(old) not in named:
        raise InputError(f'abilities: there is no "{old}"{suggestion(old, keys)}')
    rules = [key for key in sheet.rules if key != named.get(bare(old))]
    if new and bare(new) not in named:
        rules.append(contents.ability(sheet, new).key)
    return replace(sheet, rules=tuple(rules))
