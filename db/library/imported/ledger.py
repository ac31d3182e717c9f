"""Which source's value stands, and what the latest import changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from db.library.contents import AnEntry, Contents, Entry, kind_of, owner_of
from db.library.kdc.bundle import SOURCE as WH40KDC
from db.library.naming import bare
from db.library.values import label, same, values_of, with_values
from db.library.withdrawing import rename
from models.library.datasheet import Datasheet
from models.library.erratum import Erratum
from models.library.keys import Source
from models.library.values import Difference, Place, Plain
from models.rules.rule import Rule

Values = dict[Place, Plain]

# On one date, a pack beats an import, and an import beats wh40kdc.
_WH40KDC, _IMPORT, _PACK = range(3)
_ALWAYS_PRINTED = ("stratagem", "enhancement")


_R = TypeVar("_R")


@dataclass(frozen=True)
class Account(Generic[_R]):
    """What one data set says about one entry. `batch` is its place in the order of import."""

    batch: int
    source: Source
    record: _R


class _Claim(NamedTuple):
    date: str
    rank: int
    batch: int
    value: Plain
    source: Source


class Ledger:
    def __init__(self, contents: Contents, latest: int) -> None:
        self.contents, self.latest = contents, latest
        # The keys of entries that only an import gives.
        self.import_only: set[str] = set()

    def is_newer(self, source: Source, than: Entry) -> bool:
        return (source.date, _IMPORT) > self._standing(than, than.source)

    def was_printed(self, rule: Rule) -> bool:
        """Whether the sources list it as a rule. A pack also has rules that they give otherwise."""
        if rule.missing or rule.kind in _ALWAYS_PRINTED or rule.key in self.contents.fingerprints:
            return True
        # A rule that is newer than every fingerprint has none, so only its kind can tell.
        aside = rule.muster or rule.carries or rule.second_leader or bare(rule.name) == "damaged"
        return (
            self.contents.worded_on(rule) > self._recorded_on
            and rule.kind == "ability"
            and not aside
        )

    @cached_property
    def _recorded_on(self) -> str:
        return max((each.date for each in self.contents.fingerprints.values()), default="9999")

    def _standing(self, entry: Entry, source: Source) -> tuple[str, int]:
        """A value that a faction's packs leave alone is as new as their data version."""
        checked = "" if entry.key in self.import_only else self.contents.current_on(entry)
        return max((source.date, _rank(source)), (checked, _PACK))

    def is_news(self, accounts: Sequence[Account[Any]]) -> bool:
        """Whether the latest import is the first to speak of it."""
        return all(account.batch == self.latest for account in accounts)

    def note(
        self,
        entry: Entry,
        field: str,
        old: Plain,
        new: Plain,
        winner: tuple[Source, Plain] | None = None,
    ) -> None:
        """`winner` is the source and the value that overrule `new`."""
        self.contents.differences.append(
            Difference(
                key=entry.key,
                name=entry.name,
                edition=entry.edition,
                faction=entry.faction,
                owner=owner_of(entry),
                field=field,
                old=old,
                new=new,
                overruled_by=winner[0] if winner else None,
                standing=winner[1] if winner else None,
            )
        )

    def rename(self, entry: Entry, name: str, said: Account[Any]) -> Entry:
        renamed = rename(self.contents, entry, name)
        summary = f"It was called {entry.name}."
        self.contents.errata.append(
            Erratum(
                target=renamed.key,
                name=name,
                summary=summary,
                source=said.source,
                same_wording=True,
            )
        )
        if said.batch == self.latest:
            self.note(renamed, "name", entry.name, name)
        return renamed

    def settle(
        self, before: AnEntry, entry: AnEntry, accounts: Sequence[Account[Values]]
    ) -> AnEntry:
        """`entry` is `before` with any parts that were new; the result has the winning values."""
        key, import_only = entry.key, entry.key in self.import_only
        if import_only and self.is_news(accounts):
            self.note(entry, kind_of(entry), None, entry.name)
        if import_only and len(accounts) == 1 and entry.source == accounts[0].source:
            return entry
        origins = self.contents.origins.setdefault(key, {})
        own, now = values_of(before), values_of(entry)
        checked = not import_only and bool(self.contents.current_on(before))
        sure = checked or not (isinstance(before, Datasheet) and is_incomplete(before))
        changes = {}
        for place in dict.fromkeys(place for account in accounts for place in account.record):
            claims = [
                _Claim(each.source.date, _IMPORT, each.batch, each.record[place], each.source)
                for each in accounts
                if place in each.record
            ]
            source = origins.get(place, entry.source)
            ours = []
            # Wargear that a faction's packs give no price is free.
            spoken = _speaks_of(own, place, sure) or (checked and place.part == "wargear")
            if (place in origins or not import_only) and spoken:
                ours.append(_Claim(*self._standing(before, source), -1, own.get(place), source))
            winner = self._winner(key, place, ours, claims)
            assert winner is not None
            origins[place] = winner.source
            if not same(place, winner.value, now.get(place)):
                changes[place] = winner.value
            self._note_change(entry, place, ours, claims, winner)
        entry = with_values(entry, changes) if changes else entry
        return _under_commonest_source(entry, origins)

    def _winner(
        self, key: str, place: Place, ours: list[_Claim], claims: list[_Claim]
    ) -> _Claim | None:
        """A value that a pack has corrected loses, whatever its date."""
        if ours and (wrong := self.contents.corrected.get((key, place))):
            claims = [each for each in claims if not any(same(place, each.value, w) for w in wrong)]
        return max((*ours, *claims), key=lambda claim: claim[:3], default=None)

    def _note_change(
        self, entry: Entry, place: Place, ours: list[_Claim], claims: list[_Claim], winner: _Claim
    ) -> None:
        said = next((each for each in claims if each.batch == self.latest), None)
        earlier = [each for each in claims if each.batch != self.latest]
        stood = self._winner(entry.key, place, ours, earlier)
        if said is None or stood is None:
            return
        # Where the standing value is unmoved, the news is what the data used to say.
        unmoved = same(place, stood.value, winner.value)
        old = earlier[0].value if earlier and unmoved else stood.value
        if not same(place, old, said.value):
            overruled = not same(place, said.value, winner.value)
            standing = (winner.source, winner.value) if overruled else None
            self.note(entry, label(entry, place), old, said.value, standing)


def _rank(source: Source) -> int:
    return _WH40KDC if source == WH40KDC else _PACK


def is_incomplete(sheet: Datasheet) -> bool:
    """wh40kdc's patrols lack most of their saves, abilities and leaders."""
    return sheet.source == WH40KDC and (bool(sheet.gaps) or sheet.mode == "combat patrol")


def _speaks_of(values: Values, place: Place, sure: bool) -> bool:
    """From a source that is `sure`, a dash is a value; so is having no surcharge on a price."""
    if place.part == "size" and place.field != "points":
        place = replace(place, field="points")
    if sure and (place.part in ("profile", "weapon") or place.field == "joins_as"):
        return place in values
    return values.get(place) not in (None, ())


def _under_commonest_source(entry: AnEntry, origins: dict[Place, Source]) -> AnEntry:
    """A rule's source is its pack's. A datasheet's is that of most of its values."""
    if isinstance(entry, Datasheet):
        origins |= {place: entry.source for place in values_of(entry) if place not in origins}
        entry = replace(entry, source=Counter(origins.values()).most_common(1)[0][0])
    for place in [place for place, source in origins.items() if source == entry.source]:
        del origins[place]
    return entry
