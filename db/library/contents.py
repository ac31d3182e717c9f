"""The library while it is being built: each layer in turn adds to it or replaces parts of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from db.library.fingerprints import Fingerprint
from db.library.naming import bare, edition_and_mode, is_core_ability, loose_key, unlabelled
from models.army import Army
from models.attack.scenario import Edition
from models.base import InputError
from models.board.layout import Layout
from models.library.datasheet import Datasheet, Detachment, Faction
from models.library.erratum import Erratum
from models.library.keys import Mode, Source, make_key
from models.library.values import Difference, Place, Plain
from models.library.wording import Article, Wording
from models.names import fold, suggestion
from models.rules.rule import Rule
from models.score.mission import Missions

Entry = Datasheet | Detachment | Rule
AnEntry = TypeVar("AnEntry", bound=Entry)


def kind_of(entry: Entry) -> str:
    if isinstance(entry, Rule):
        return entry.kind
    return "datasheet" if isinstance(entry, Datasheet) else "detachment"


def owner_of(entry: Entry) -> str:
    """The name of a rule's datasheet or detachment; "" for anything that has none."""
    return entry.owner if isinstance(entry, Rule) else ""


def loose_key_of(entry: Entry, name: str = "") -> str:
    place = entry.edition, entry.mode, entry.faction, owner_of(entry)
    return loose_key(*place, kind_of(entry), name or entry.name)


@dataclass
class Contents:
    factions: dict[tuple[Edition, str], Faction] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    # Keys that something had before a later layer named it otherwise, with the key that it has.
    renamed: dict[str, str] = field(default_factory=dict)
    errata: list[Erratum] = field(default_factory=list)
    armies: list[Army] = field(default_factory=list)
    missions: dict[Edition, Missions] = field(default_factory=dict)
    layouts: list[Layout] = field(default_factory=list)
    # Why each entry of a pack or sample army that had to be left out was left out.
    problems: list[str] = field(default_factory=list)
    # What the player should know about a rule of their own packs that did load.
    notices: list[str] = field(default_factory=list)
    articles: dict[str, Article] = field(default_factory=dict)
    # These two are by an entry's key. A value with no origin has the source of its entry.
    wordings: dict[str, tuple[Wording, ...]] = field(default_factory=dict)
    origins: dict[str, dict[Place, Source]] = field(default_factory=dict)
    # Values that a pack has corrected, by key and place.
    corrected: dict[tuple[str, Place], list[Plain]] = field(default_factory=dict)
    # By faction, the bare names of detachments that only a withdrawn codex has.
    old_codex: dict[tuple[Edition, str], set[str]] = field(default_factory=dict)
    # The keys of what the player's own packs give.
    own: set[str] = field(default_factory=set)
    # By a rule's key, checksums of the wording that its pack was written from.
    fingerprints: dict[str, Fingerprint] = field(default_factory=dict)
    # English names, by their folded names in other languages.
    translations: dict[str, str] = field(default_factory=dict)
    # What the latest import changed.
    differences: list[Difference] = field(default_factory=list)
    # How many errata and renames there were when the errata were last sorted by their targets.
    _indexed: tuple[int, int] = (0, 0)
    _errata_by_key: dict[str, list[Erratum]] = field(default_factory=dict)
    _by_loose_key: dict[str, str] = field(default_factory=dict)
    _core_articles: dict[tuple[Edition, str], str] = field(default_factory=dict)

    def put(self, entry: Entry, aliases: Iterable[str] = ()) -> None:
        self.entries[entry.key] = entry
        self.renamed.pop(entry.key, None)
        for name in (entry.name, *aliases):
            self._by_loose_key[loose_key_of(entry, name)] = entry.key

    def retire(self, old_key: str, new_key: str) -> None:
        """Whatever refers to `old_key` means `new_key` from now on."""
        if old_key != new_key:
            self.entries.pop(old_key, None)
            self.renamed[old_key] = new_key
            for annex in (self.wordings, self.origins, self.fingerprints):
                if old_key in annex:
                    annex.setdefault(new_key, annex.pop(old_key))  # type: ignore[arg-type]

    def current_key(self, key: str) -> str:
        while key in self.renamed:
            key = self.renamed[key]
        return key

    def namesake(self, entry: Entry, name: str = "") -> Entry | None:
        """What is already here in the place of `entry`, or of `entry` if it were called `name`."""
        if not name and entry.key in self.entries:
            return self.entries[entry.key]
        return self._loosely(loose_key_of(entry, name))

    def _loosely(self, key: str) -> Entry | None:
        return self.entries.get(self.current_key(self._by_loose_key.get(key, "")))

    def lineage(self, edition: Edition, faction: str) -> tuple[str, ...]:
        known = self.factions.get((edition, fold(faction)))
        return (faction, known.parent) if known and known.parent else (faction,)

    def chapters(self, faction: str) -> list[str]:
        """The factions, of either edition, whose parent it is."""
        return [each.name for each in self.factions.values() if each.parent == faction]

    def home(self, entry: Entry) -> Faction | None:
        """The faction whose book has it. A Chapter's datasheets are filed under its parent."""
        owner = entry.faction
        if isinstance(entry, Rule) and entry.kind == "ability":
            place = entry.edition, entry.mode, owner, "", "datasheet", entry.owner
            entry = self._loosely(loose_key(*place)) or entry
        named = entry.faction_keywords if isinstance(entry, Datasheet) else ()
        known = (self.factions.get((entry.edition, fold(name))) for name in named)
        chapter = next((each for each in known if each and each.parent == owner), None)
        return chapter or self.factions.get((entry.edition, fold(owner)))

    def find(
        self, edition: Edition, mode: Mode, faction: str, owner: str, kind: str, name: str
    ) -> Entry:
        """The entry that a pack or an army means by this name, or an InputError."""
        lineage = self.lineage(edition, faction)
        for each in lineage:
            if found := self._loosely(loose_key(edition, mode, each, owner, kind, name)):
                return found
        names = [
            entry.name
            for entry in self.entries.values()
            if (entry.edition, entry.mode, kind_of(entry)) == (edition, mode, kind)
            and entry.faction in lineage
            and (not isinstance(entry, Rule) or bare(entry.owner) == bare(owner))
        ]
        place = edition_and_mode(edition, mode)
        raise InputError(
            f'there is no {kind} "{name}" in {owner or faction or "the core rules"} ({place})'
            + suggestion(name, names)
        )

    def datasheet(self, edition: Edition, mode: Mode, faction: str, name: str) -> Datasheet:
        found = self.find(edition, mode, faction, "", "datasheet", name)
        assert isinstance(found, Datasheet)
        return found

    def fielded(self, edition: Edition, mode: Mode, faction: str, name: str) -> Datasheet:
        """The datasheet of this mode if there is one, else the standard one."""
        try:
            return self.datasheet(edition, mode, faction, name)
        except InputError:
            return self.datasheet(edition, "standard", faction, name)

    def put_datasheet(self, sheet: Datasheet, abilities: Iterable[str]) -> None:
        """Add a datasheet whose abilities are known by name alone."""
        keys = [self.ability(sheet, name).key for name in abilities]
        self.put(replace(sheet, rules=tuple(dict.fromkeys(keys))), sheet.aliases)

    def ability(self, sheet: Datasheet, name: str) -> Rule:
        """The core ability or the datasheet's own of this name; added, name only, if it is new."""
        rule = Rule(
            edition=sheet.edition,
            kind="core ability",
            name=unlabelled(name),
            missing=True,
            source=sheet.source,
        )
        if not is_core_ability(name):
            issued = {item for size in sheet.sizes for row in size.models for item in row.wargear}
            optional = {bare(item): item for item in sheet.wargear if item not in issued}
            rule = replace(
                rule,
                kind="ability",
                name=name,
                mode=sheet.mode,
                faction=sheet.faction,
                owner=sheet.name,
                wargear=optional.get(bare(name), ""),
            )
        known = self.entries.get(self.current_key(rule.key))
        if isinstance(known, Rule):
            return known
        self.put(rule)
        return rule

    def errata_on(self, key: str) -> list[Erratum]:
        if self._indexed != (state := (len(self.errata), len(self.renamed))):
            self._indexed, self._errata_by_key = state, {}
            for erratum in self.errata:
                self._errata_by_key.setdefault(self.current_key(erratum.target), []).append(erratum)
        return self._errata_by_key.get(key, [])

    def rewordings(self, key: str) -> list[Erratum]:
        """The errata by which the game changed its wording."""
        return [each for each in self.errata_on(key) if not (each.correction or each.same_wording)]

    def worded_on(self, entry: Entry) -> str:
        """The date of the wording that its pack follows."""
        return max(each.source.date for each in (entry, *self.rewordings(entry.key)))

    def current_on(self, entry: Entry) -> str:
        """The date up to which its faction's packs follow the game; "" if they do not say."""
        home = self.home(entry)
        return home.date if home else ""

    def article_key(self, article: Article) -> str:
        named = make_key(article.edition, "standard", "", "article", article.kind, article.name)
        return article.key or named

    def put_article(self, article: Article) -> None:
        key = self.article_key(article)
        self.articles[key] = replace(article, key=key)
        if article.kind == "core rule":
            names = map(bare, (article.name, *article.aliases))
            for name in filter(None, (article.number, *names)):
                self._core_articles.setdefault((article.edition, name), key)

    def core_article(self, edition: Edition, number: str, name: str) -> Article | None:
        """The core rule of this number, or else of this name."""
        keys = (self._core_articles.get((edition, each)) for each in (number, bare(name)))
        return next((self.articles[key] for key in keys if key), None)

    def repoint_datasheets(self) -> None:
        """Point every datasheet at the keys that its rules have ended up with."""
        for key, entry in self.entries.items():
            if isinstance(entry, Datasheet):
                keys = tuple(dict.fromkeys(map(self.current_key, entry.rules)))
                self.entries[key] = replace(entry, rules=keys)

    def drop_unused_abilities(self) -> None:
        """One that an erratum took off its datasheet should not be listed as missing."""
        used = {erratum.target for erratum in self.errata} | set(self.renamed.values())
        for entry in self.entries.values():
            if isinstance(entry, Datasheet):
                used.update(entry.rules)
            elif isinstance(entry, Rule) and entry.withdrawn and not entry.missing:
                used.add(entry.key)
        for key, entry in list(self.entries.items()):
            if kind_of(entry) == "ability" and key not in used:
                del self.entries[key]
