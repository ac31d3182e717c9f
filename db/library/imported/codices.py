"""A data set beside a faction's codex: too old to count, or new and whole enough to replace it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from db.imports.records import DataSet
from db.library.contents import Contents, Entry, kind_of, owner_of
from db.library.imported.ledger import Account, Ledger
from db.library.naming import bare
from db.library.withdrawing import withdraw
from models.library.datasheet import Datasheet
from models.library.keys import Source
from models.names import fold
from models.rules.rule import Rule

# The entries of one list in a codex: a faction's datasheets, or a detachment's stratagems.
_Shelf = tuple[int, str, str, str, str]


def without_old_codices(contents: Contents, data: DataSet) -> DataSet:
    """An export's timestamp is not its rules' date: it may still hold a codex that is withdrawn."""
    held = {(each.detachment.edition, bare(each.detachment.name)) for each in data.detachments}
    old = {
        place
        for place, names in contents.old_codex.items()
        if sum((place[0], name) in held for name in names) * 2 > len(names)
    }

    def current(entry: Entry) -> bool:
        lineage = contents.lineage(entry.edition, entry.faction)
        return entry.mode != "standard" or old.isdisjoint((entry.edition, fold(n)) for n in lineage)

    return replace(
        data,
        factions=[each for each in data.factions if (each.edition, fold(each.name)) not in old],
        sheets=[each for each in data.sheets if current(each.sheet)],
        detachments=[each for each in data.detachments if current(each.detachment)],
        rules=[each for each in data.rules if current(each.rule)],
    )


def withdraw_the_dropped(
    ledger: Ledger, sets: Sequence[DataSet], accounts: Mapping[str, Sequence[Account[Any]]]
) -> None:
    """From each list that a newer source gives whole. `accounts` are by key."""
    contents = ledger.contents
    shelves: dict[_Shelf, list[Entry]] = defaultdict(list)
    for entry in contents.entries.values():
        if not entry.withdrawn and entry.faction and kind_of(entry) != "ability":
            home = contents.home(entry)
            faction = home.name if home else entry.faction
            shelves[entry.edition, entry.mode, faction, owner_of(entry), kind_of(entry)].append(
                entry
            )
    replaced = []
    # Datasheets and detachments first, since a detachment's rules go with it.
    for shelf in sorted(shelves, key=lambda each: bool(each[3])):
        entries = shelves[shelf]
        if whole := _newest_whole(entries, accounts):
            batch, source = whole
            for entry in entries:
                said = accounts.get(entry.key, ())
                newest = max(each.source.date for each in said) if said else ""
                listed = any(each.batch == batch for each in said) or newest > source.date
                if not listed and _may_drop(ledger, entry, source, bool(said)):
                    withdraw(contents, entry, source, "Withdrawn.")
                    if batch == ledger.latest:
                        ledger.note(entry, kind_of(entry), entry.name, None)
            if shelf[1] == "standard" and shelf[4] == "datasheet":
                replaced.append((shelf, sets[batch], source))
    for shelf, data, source in replaced:
        _note_version(contents, shelf, data, source)


def _newest_whole(
    entries: Sequence[Entry], accounts: Mapping[str, Sequence[Account[Any]]]
) -> tuple[int, Source] | None:
    """The newest import that gives the whole list, as its batch and source.

    A file with a few of a faction's datasheets says nothing of the others.
    """
    counts = Counter((a.batch, a.source) for each in entries for a in accounts.get(each.key, ()))
    legends = sum(isinstance(each, Datasheet) and each.legends for each in entries)
    least = 1 if isinstance(entries[0], Rule) else (len(entries) - legends) / 2
    whole = [said for said, count in counts.items() if count >= least]
    return max(reversed(whole), key=lambda said: (said[1].date, said[0]), default=None)


def _may_drop(ledger: Ledger, entry: Entry, source: Source, printed_before: bool) -> bool:
    contents = ledger.contents
    if entry.key in contents.own or contents.entries[entry.key].withdrawn:
        return False
    if isinstance(entry, Datasheet) and entry.legends:
        return False
    if entry.key not in ledger.import_only and not ledger.is_newer(source, entry):
        return False
    return not isinstance(entry, Rule) or printed_before or ledger.was_printed(entry)


def _note_version(contents: Contents, shelf: _Shelf, data: DataSet, source: Source) -> None:
    place, faction = next(
        (place, each)
        for place, each in contents.factions.items()
        if (place[0], each.name) == (shelf[0], shelf[2])
    )
    if source.date > faction.date:
        versions = [each.version for each in data.factions if each.edition == faction.edition]
        # Wahapedia has no versions, but being newer it has at least the one that stood.
        version = max(filter(None, (*versions, faction.version)), default=None)
        contents.factions[place] = replace(faction, version=version, date=source.date)
