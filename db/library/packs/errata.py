"""A pack's errata, applied in date order once every rule is in place."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, get_args

from msgspec.structs import replace

from db.library.contents import Contents, Entry
from db.library.converting import convert
from db.library.naming import bare
from db.library.packs.amending import (
    NewValues,
    amended,
    what_changed,
    with_hosts_spelt,
    with_withdrawn_weapons,
)
from db.library.packs.checks import check_datasheet, check_rule
from db.library.packs.pack import Heading, Pack
from db.library.packs.patch import patched
from db.library.packs.rules import DETACHMENT_KINDS, Given
from db.library.values import values_of
from db.library.withdrawing import rename, withdraw
from models.base import InputError, noting
from models.library.datasheet import Datasheet
from models.library.erratum import Change, Erratum
from models.library.keys import Mode, Source, check_date
from models.names import suggestion
from models.phrases import capitalised
from models.rules.rule import Rule, RuleKind
from models.rules.terms import listed

_KINDS = ("datasheet", "detachment", *get_args(RuleKind))


class _Written(NewValues, frozen=True, kw_only=True):
    kind: str = "datasheet"
    name: str | tuple[str, ...]
    mode: Mode | None = None
    datasheet: str | tuple[str, ...] = ""
    detachment: str = ""
    # These three default to those of the file's source.
    date: str = ""
    approximate: bool | None = None
    source: str = ""
    # With none, it is made from the values that change.
    summary: str = ""
    correction: bool = False
    remove: bool = False
    rename: str = ""
    patch: tuple[Change, ...] = ()

    def dated(self, default: Source) -> Source:
        approximate = default.approximate and not self.date
        return Source(
            name=self.source or default.name,
            date=self.date or default.date,
            approximate=approximate if self.approximate is None else self.approximate,
        )


class Dated(NamedTuple):
    source: Source
    # The words that place it in an error.
    place: str
    pack: Pack
    written: _Written


def read_errata(contents: Contents, packs: Iterable[Pack]) -> list[Dated]:
    """Oldest first."""
    due = []
    for pack in packs:
        for place, table in pack.entries("erratum"):
            with noting(contents.problems, place):
                written = convert(table, _Written)
                source = written.dated(pack.heading.source)
                check_date(source.date)
                due.append(Dated(source, place, pack, written))
    return sorted(due, key=lambda each: each.source.date)


def add_renames(contents: Contents, errata: Iterable[Dated]) -> None:
    """Those of datasheets and detachments, so that rules can give their owners' present names."""
    for _, place, pack, written in errata:
        if written.rename and written.kind in ("datasheet", "detachment"):
            with noting(contents.problems, place):
                rename(contents, _targets(contents, pack.heading, written)[0], written.rename)


def add_errata(contents: Contents, errata: Iterable[Dated], given: Given) -> None:
    """Applies each in turn. One that does not fit is noted in `contents.problems`."""
    for source, place, pack, written in errata:
        with noting(contents.problems, place):
            targets = _targets(contents, pack.heading, written)
            if pack.own:
                given.own.update(each.key for each in targets)
            else:
                # Our errata are for our own wording of a rule.
                targets = [each for each in targets if each.key not in given.replaced]
            changed = [_changed(contents, each, written) for each in targets]
            for before, after in zip(targets, changed, strict=True):
                _apply(contents, before, after, written, source)


def _apply(
    contents: Contents, before: Entry, after: Entry, written: _Written, source: Source
) -> None:
    _note_origins(contents, before, after, written, source)
    contents.put(after)
    summary = written.summary or what_changed(contents, before, after)
    changed = {*written.set, *(change.field for change in written.patch)}
    if written.rename:
        after = rename(contents, after, written.rename) if after.name != written.rename else after
        summary = summary or f"It was called {listed(written.name)[0]}"
    if written.remove:
        withdraw(contents, after, source)
        summary = summary or "Withdrawn"
        if isinstance(after, Rule) and after.kind in DETACHMENT_KINDS and after.owner:
            # A player who misses it looks on its detachment's page.
            summary = written.summary or f"{after.name} is withdrawn"
            after = contents.find(
                after.edition, after.mode, after.faction, "", "detachment", after.owner
            )
    if summary:
        contents.errata.append(
            Erratum(
                target=after.key,
                name=after.name,
                summary=written.summary or f"{capitalised(summary)}.",
                source=source,
                changes=written.patch,
                correction=written.correction,
                same_wording=bool(changed) and changed <= {"cp", "points"},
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


def _targets(contents: Contents, heading: Heading, written: _Written) -> list[Entry]:
    kind = written.kind.replace("_", " ")
    if kind not in _KINDS:
        raise InputError(f'there is no kind "{written.kind}"{suggestion(kind, _KINDS)}')
    if not written.name:
        raise InputError('"name" is missing')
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
    if any(getattr(written, field) for field in NewValues.__struct_fields__):
        result = amended(contents, result, written)
    if result.key != entry.key:
        raise InputError('a change cannot rename or move it; write rename = "..."')
    if isinstance(result, Datasheet) and isinstance(entry, Datasheet):
        result = with_withdrawn_weapons(entry, with_hosts_spelt(contents, result))
        if written.correction:
            result = replace(result, withdrawn_weapons=entry.withdrawn_weapons)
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
