"""Which of the library's entries each imported record is about."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar

from msgspec.structs import replace

from db.imports.records import DataSet, DetachmentRecord, RuleRecord, SheetRecord
from db.library.contents import AnEntry, Entry, kind_of, loose_key_of
from db.library.fingerprints import fingerprint
from db.library.imported.ledger import Account, Ledger
from db.library.kdc.bundle import SOURCE as WH40KDC
from db.library.naming import bare, closest
from db.library.withdrawing import owned_by
from models.library.datasheet import Datasheet, Detachment, Faction, WeaponProfile
from models.library.keys import Source
from models.library.wording import Wording
from models.names import fold
from models.rules.rule import Rule

_R = TypeVar("_R")

# How alike two names must be, in per cent, to be one thing spelt two ways.
_ALIKE = {"datasheet": 97, "detachment": 92}
_RULES_ALIKE = 86


class Matcher:
    """`sheets`, `detachments` and `rules` are by key, with the newest account first."""

    def __init__(self, ledger: Ledger, sets: Sequence[DataSet]) -> None:
        self._ledger, self._contents, self._sets = ledger, ledger.contents, sets
        self.sheets: dict[str, list[Account[SheetRecord]]] = defaultdict(list)
        self.detachments: dict[str, list[Account[DetachmentRecord]]] = defaultdict(list)
        self.rules: dict[str, list[Account[RuleRecord]]] = defaultdict(list)
        # Rules that were left out, each with the source that denies it.
        self.denied: dict[str, list[Account[Rule]]] = defaultdict(list)
        self._names: dict[tuple[int, str], str] = {}
        self._shelves: dict[str, dict[str, str]] = defaultdict(dict)
        # A name that a data set has for one thing is not its misspelling of another.
        self._spoken = [{bare(each.name) for each in data.described()} for data in sets]
        for data in sets:
            for faction in data.factions:
                self._add_faction(faction)

    def match_places(self) -> None:
        if not self._sets:
            return
        self._shelve()
        sheets = (
            (n, each, each.sheet) for n, data in enumerate(self._sets) for each in data.sheets
        )
        for account, sheet in self._in_order(sheets):
            if key := self._datasheet(account, sheet):
                _note(self.sheets[key], account)
        detachments = (
            (n, each, each.detachment)
            for n, data in enumerate(self._sets)
            for each in data.detachments
        )
        for said, detachment in self._in_order(detachments):
            own = said.record.variant
            factions = (detachment.faction,) if own else self._kin(detachment)
            key = self._find(said.batch, detachment, factions)
            key = key or self._renamed(said, detachment, partial(self._has_rules_of, said))
            if key or not self._is_outdated(detachment):
                _note(self.detachments[key or self._add(detachment)], said)

    def match_rules(self) -> None:
        self._shelve()
        sheets = (each for each in self._contents.entries.values() if isinstance(each, Datasheet))
        self._names = {(each.edition, bare(each.name)): each.name for each in sheets}
        rules = ((n, each, each.rule) for n, data in enumerate(self._sets) for each in data.rules)
        for account, rule in self._in_order(rules):
            lineage = self._lineage(rule)
            if rule.owner:
                place = Detachment(
                    edition=rule.edition, mode=rule.mode, faction="", name=rule.owner
                )
                # A Chapter's own price for a detachment leaves the rules with the parent.
                key = self._find(account.batch, place, (*lineage[::-1], *self._kin(rule)))
                if key is None:
                    continue
                owner = self._contents.entries[key]
                rule = replace(rule, faction=owner.faction, owner=owner.name)
                lineage = self._lineage(rule)
            key = self._find(account.batch, rule, lineage)
            worded = partial(self.has_wording, account.record.wording)
            key = key or self._renamed(account, rule, worded)
            if not key and (source := self._denial(rule)):
                _note(self.denied[rule.key], Account(account.batch, source, rule))
            else:
                _note(self.rules[key or self._add(rule)], account)

    def _denial(self, rule: Rule) -> Source | None:
        """The newer source by which a rule that the library lacks is no longer in the game."""
        if self._is_outdated(rule):
            return Source(name="Tallyman’s packs", date=self._contents.current_on(rule))
        shelf = (self._contents.entries[key] for key in self._shelves[_shelf(rule)].values())
        listed = rule.owner and any(each.source == WH40KDC for each in shelf)
        return WH40KDC if listed and WH40KDC.date > rule.source.date else None

    def has_wording(self, wording: Wording | None, rule: Entry) -> bool:
        """Whether its pack was written from these very words, or an import gives it them."""
        if wording is None:
            return False
        words, seen = fingerprint(wording).words, self._contents.fingerprints.get(rule.key)
        imported = self._texts[bare(rule.name)]
        return (seen is not None and seen.words == words) or wording.text in imported

    @cached_property
    def _texts(self) -> dict[str, set[str]]:
        """Every imported wording, by its rule's bare name."""
        texts = defaultdict(set)
        for data in self._sets:
            abilities = ((a.name, a.wording) for sheet in data.sheets for a in sheet.abilities)
            for name, wording in (*((r.rule.name, r.wording) for r in data.rules), *abilities):
                texts[bare(name)].update([wording.text] if wording else [])
        return texts

    def _has_rules_of(self, said: Account[DetachmentRecord], ours: Entry) -> bool:
        theirs = (each.rule for each in self._sets[said.batch].rules)
        names = {bare(each.name) for each in theirs if each.owner == said.record.detachment.name}
        texts = (each.rule for data in self._sets for each in data.rules)
        known = {
            bare(r.name) for r in (*owned_by(self._contents, ours), *texts) if r.owner == ours.name
        }
        return len(names & known) * 2 > len(names)

    def _renamed(
        self, said: Account[Any], entry: Entry, same: Callable[[Entry], bool]
    ) -> str | None:
        """The key of what a newer source calls `entry`, having dropped its old name."""
        shelf = self._shelves[_shelf(entry)]
        for name, key in list(shelf.items()):
            ours = self._contents.entries.get(key)
            gone = ours and not ours.withdrawn and bare(name) not in self._spoken[said.batch]
            if ours and gone and self._ledger.is_newer(said.source, ours) and same(ours):
                del shelf[name]
                renamed = self._ledger.rename(ours, entry.name, said)
                shelf[entry.name] = renamed.key
                return renamed.key
        return None

    def _is_outdated(self, entry: Entry) -> bool:
        """Its faction's packs are as new, so what they lack has left the game."""
        is_legends = isinstance(entry, Datasheet) and entry.legends
        return not is_legends and entry.source.date < self._contents.current_on(entry)

    def datasheet_named(self, beside: Datasheet, name: str) -> str:
        """The library's spelling of a datasheet that `beside` names; "" if it has none."""
        # An agent may lead another faction's units.
        key = self._find(None, replace(beside, name=name), self._kin(beside))
        return (
            self._contents.entries[key].name
            if key
            else self._names.get((beside.edition, bare(name)), "")
        )

    def _in_order(
        self, records: Iterable[tuple[int, _R, AnEntry]]
    ) -> list[tuple[Account[_R], AnEntry]]:
        """Newest first, and a parent faction before its Chapters."""
        found = []
        for batch, record, entry in records:
            if entry.faction:
                faction = self._add_faction(Faction(edition=entry.edition, name=entry.faction))
                entry = replace(entry, faction=faction.name)
            found.append((Account(batch, entry.source, record), entry))
        found.sort(key=lambda each: len(self._lineage(each[1])))
        return sorted(found, key=lambda each: (each[0].source.date, each[0].batch), reverse=True)

    def _add_faction(self, faction: Faction) -> Faction:
        factions, place = self._contents.factions, (faction.edition, fold(faction.name))
        if place not in factions:
            spelt = {folded: each.name for (_, folded), each in factions.items()}
            factions[place] = replace(faction, name=spelt.get(place[1], faction.name))
        return factions[place]

    def _lineage(self, entry: Entry) -> tuple[str, ...]:
        return self._contents.lineage(entry.edition, entry.faction)

    def _kin(self, entry: Entry) -> list[str]:
        """Sources differ on whether a Chapter's own things are filed under it or its parent."""
        return [*self._lineage(entry), *self._contents.chapters(entry.faction)]

    def _datasheet(self, said: Account[SheetRecord], sheet: Datasheet) -> str | None:
        """A Chapter's unit is filed under its parent, unless the parent has one of that name."""
        if key := self._find(said.batch, sheet, [sheet.faction]):
            return key
        for parent in self._lineage(sheet)[1:]:
            if not (key := self._find(said.batch, sheet, [parent])):
                sheet = replace(sheet, faction=parent)
                break
            known = self._contents.entries[key]
            if isinstance(known, Datasheet) and sheet.faction in known.faction_keywords:
                return key
        key = self._renamed(said, sheet, lambda ours: _numbers(ours) == _numbers(sheet))
        return key or (None if self._is_outdated(sheet) else self._add(sheet))

    def _find(self, batch: int | None, entry: Entry, factions: Iterable[str]) -> str | None:
        placed = [replace(entry, faction=faction) for faction in factions]
        for each in placed:
            if known := self._contents.namesake(each):
                return known.key
        for each in placed:
            shelf = self._shelves[_shelf(each)]
            free = (
                name for name in shelf if batch is None or bare(name) not in self._spoken[batch]
            )
            if name := closest(entry.name, free, _ALIKE.get(kind_of(entry), _RULES_ALIKE)):
                return shelf[name]
        return None

    def _add(self, entry: Entry) -> str:
        self._contents.put(entry)
        self._shelves[_shelf(entry)][entry.name] = entry.key
        self._ledger.import_only.add(entry.key)
        return entry.key

    def _shelve(self) -> None:
        self._shelves.clear()
        for key, entry in self._contents.entries.items():
            if not isinstance(entry, Rule) or entry.kind != "ability":
                self._shelves[_shelf(entry)][entry.name] = key


def weapon_numbers(line: WeaponProfile) -> tuple[object, ...]:
    """What tells a weapon under another name. Its skill is its bearer's."""
    return line.range, line.A, line.S, line.AP, line.D


def _numbers(sheet: Entry) -> tuple[set[object], set[object]]:
    """Those of a datasheet's stat lines and weapons, whatever they are called."""
    assert isinstance(sheet, Datasheet)
    weapons = (line for weapon in sheet.weapons for line in weapon.profiles)
    return (
        {(line.M, line.T, line.Sv, line.W, line.Ld) for line in sheet.profiles},
        set(map(weapon_numbers, weapons)),
    )


def _shelf(entry: Entry) -> str:
    """The same for the entries of one list, such as a detachment's stratagems."""
    return loose_key_of(entry).rpartition("/")[0]


def _note(accounts: list[Account[_R]], account: Account[_R]) -> None:
    """Each Chapter's file repeats its parent's rules; the parent's own word comes first."""
    if all((each.batch, each.source) != (account.batch, account.source) for each in accounts):
        accounts.append(account)
