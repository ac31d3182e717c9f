"""Gathering each page of the reference from the library."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from msgspec import structs

from app.services.reference.changes import army_changes, faction_changes
from app.services.reference.missions import MissionPages
from app.services.reference.pages import (
    DetachmentPage,
    FactionPage,
    Names,
    Page,
    RulePage,
    SheetPage,
    WeaponPage,
)
from app.services.reference.stratagems import stratagems_for
from app.services.reference.terms import Terms
from db.library import Library
from db.library.naming import unlabelled
from db.search import Hit, changes_hit, faction_key, hit_of, weapon_key
from db.search.documents import is_twin
from models.army import Army
from models.attack.scenario import Edition
from models.library.datasheet import Datasheet, Detachment, Weapon
from models.library.keys import Mode, Source, make_key
from models.library.wording import Article
from models.names import fold
from models.rules.rule import Rule

_DETACHMENT_KINDS = ("detachment rule", "enhancement", "stratagem", "secondary")
_MODES: tuple[Mode, ...] = get_args(Mode)
_FACTIONS_KEPT = 8


class Reader:
    def __init__(self, library: Library, armies: Callable[[], Sequence[Army]]) -> None:
        self._library, self._armies = library, armies
        self.missions = MissionPages(library)
        # Typing shows one card after another, mostly of a few factions.
        self._datasheets = lru_cache(_FACTIONS_KEPT)(library.datasheets)
        self._stratagems = lru_cache(_FACTIONS_KEPT)(self._read_stratagems)
        self.terms = lru_cache(_FACTIONS_KEPT)(self._read_terms)

    def page(self, address: str) -> Page | None:
        """By a key, a former one, or a hit's address. The page has the key that it goes by now."""
        library, (key, _, asked) = self._library, address.partition("#")
        if key == (mine := changes_hit(11, "")).key:
            return army_changes(library, mine, asked, self._armies())
        if article := library.article(key):
            return self._article(article)
        entry = library.entry(key)
        if isinstance(entry, Datasheet):
            return replace(self._datasheet(entry), hit=structs.replace(hit_of(entry), asked=asked))
        if isinstance(entry, Detachment):
            return self._detachment(entry)
        if entry is None:
            return self._unstored(key, asked) or self.missions.by_key.get(key)
        core = (each for each in library.articles_about([entry.key]) if each.kind == "core rule")
        if article := next((each for each in core if each.summary), None):
            return self._article(article)
        page = self._rule(entry)
        return replace(page, related=(*page.related, *self._copies(entry)))

    def _copies(self, rule: Rule) -> tuple[tuple[str, Names], ...]:
        """The faction's other rules of its name. A search lists only one of them."""
        library = self._library
        if not rule.faction:
            return ()
        names, root = {rule.name, unlabelled(rule.name)}, library.lineage(rule.faction)[-1:]
        copies = [
            each
            for each in library.store.where(
                Rule, kind=[rule.kind], edition=[rule.edition], name=names
            )
            if library.lineage(each.faction)[-1:] == root
            or (rule.kind == "stratagem" and is_twin(rule, each))
        ]
        same, different = Names(), Names()
        for each in (each for each in copies if each.key != rule.key):
            where = each.owner or each.faction
            if each.mode != "standard":
                where += f" ({each.mode.title()})"
            is_same = (each.summary, each.cp, each.points) == (rule.summary, rule.cp, rule.points)
            (same if is_same else different)[where] = each.key
        return ("Also in", same), ("Other versions", different)

    def _rule(self, rule: Rule) -> RulePage:
        library = self._library
        wording = next(iter(library.wording(rule.key)), None)
        # With no pack to describe it, a rule's summary is only the start of its wording.
        quoted = wording and (rule.missing or fold(rule.summary) in fold(wording.text))
        owner = "datasheet" if rule.kind == "ability" else "detachment"
        places = (
            make_key(rule.edition, mode, rule.faction, "", owner, rule.owner)
            for mode in (rule.mode, "standard")
        )
        related = {rule.owner: next(filter(library.entry, places), "")} if rule.owner else {}
        if rule.faction:
            related[rule.faction] = faction_key(rule.edition, rule.faction)
        core = [each.key for each in library.articles_about([rule.key]) if each.kind == "core rule"]
        return RulePage(
            hit=hit_of(rule),
            source=rule.source,
            rule=rule,
            summary="" if quoted else rule.summary,
            wording=wording,
            errata=library.errata([rule.key]),
            articles=self._about([rule.key, *core]),
            related=(("Belongs to", related),),
        )

    def _article(self, article: Article) -> RulePage:
        library = self._library
        subjects = [library.entry(key) or library.article(key) for key in article.about]
        page = RulePage(
            hit=hit_of(article),
            source=article.source,
            summary=article.summary,
            wording=article.wording,
            articles=self._about([article.key]),
        )
        if article.kind != "core rule":
            return replace(page, related=(("About", _names(filter(None, subjects))),))
        rules = [each for each in subjects if isinstance(each, Rule)]
        if not rules:
            return page
        if not article.summary:
            return self._rule(rules[0])
        shared = library.wording(rules[0].key)
        is_same = shared and page.wording and shared[0].source == page.wording.source
        return replace(
            page,
            hit=structs.replace(page.hit, kind=rules[0].kind),
            rule=min(rules, key=lambda rule: rule.missing),
            # The rule's copy knows whether an erratum has superseded it.
            wording=shared[0] if shared and (is_same or not page.wording) else page.wording,
            errata=library.errata(article.about),
            articles=self._about([article.key, *article.about]),
        )

    def _about(self, keys: list[str]) -> tuple[Article, ...]:
        found = (each for each in self._library.articles_about(keys) if each.kind != "core rule")
        return tuple(sorted(found, key=lambda each: each.kind))

    def _datasheet(self, sheet: Datasheet) -> SheetPage:
        library, place = self._library, (sheet.edition, sheet.faction, sheet.mode)
        comrades = [each for each in self._datasheets(*place) if each.mode == sheet.mode]
        keys = {fold(each.name): each.key for each in comrades}
        leaders = (each for each in comrades if fold(sheet.name) in map(fold, each.leads))
        verb = "Supports" if sheet.joins_as == "support" else "Leads"
        values = library.values(sheet.key)
        sources = {each.source for each in values} or {sheet.source}
        newest_first = sorted(sources, key=lambda each: (each.date, each.name), reverse=True)
        return SheetPage(
            hit=hit_of(sheet),
            source=newest_first[0],
            sources=tuple(newest_first),
            restated={
                (each.place.name, each.place.field): each.source
                for each in values
                if each.place.part == "profile" and each.source != sheet.source
            },
            sheet=sheet,
            abilities=tuple(map(self._rule, library.rules(sheet.rules))),
            army_rules=tuple(map(self._rule, library.army_rules(*place))),
            errata=library.errata([sheet.key]),
            articles=self._about([sheet.key]),
            wordings=library.wording(sheet.key),
            related=(
                (verb, {name: keys.get(fold(name), "") for name in sheet.leads}),
                ("Joined by", _names(leaders)),
            ),
            stratagems=stratagems_for(sheet, self._stratagems(*place)),
        )

    def _read_stratagems(self, edition: Edition, faction: str, mode: Mode) -> list[Rule]:
        library = self._library
        modes = [each for each in _MODES if (each == "combat patrol") == (mode == "combat patrol")]
        owners = {
            (each.mode, each.faction, each.name)
            for each_mode in modes
            for each in library.detachments(edition, faction, each_mode)
        }
        owners |= {("standard", "", ""), *((each, "", "") for each in modes)}
        factions = {faction for _, faction, _ in owners}
        rules = library.store.where(Rule, kind=["stratagem"], edition=[edition], faction=factions)
        return [rule for rule in rules if (rule.mode, rule.faction, rule.owner) in owners]

    def _detachment(self, detachment: Detachment) -> DetachmentPage:
        rules = self._library.store.where(
            Rule,
            kind=_DETACHMENT_KINDS,
            edition=[detachment.edition],
            mode=[detachment.mode],
            faction=[detachment.faction],
            owner=[detachment.name],
        )
        rules.sort(key=lambda rule: _DETACHMENT_KINDS.index(rule.kind))
        return DetachmentPage(
            hit=hit_of(detachment),
            source=detachment.source,
            detachment=detachment,
            rules=tuple(map(self._rule, rules)),
            wordings=self._library.wording(detachment.key),
            errata=self._library.errata([detachment.key]),
            articles=self._about([detachment.key]),
        )

    def _unstored(self, key: str, asked: str) -> Page | None:
        """A faction, a keyword and a weapon are not entries: their pages gather datasheets."""
        for faction in self._library.store.factions.values():
            for mode in _MODES:
                if key.startswith(f"{faction.edition}/{mode}/{fold(faction.name)}//"):
                    if key == (changes := changes_hit(faction.edition, faction.name)).key:
                        return faction_changes(self._library, changes, asked)
                    hit = Hit(key=key, kind="", name="", edition=faction.edition, mode=mode)
                    return self._gathered(structs.replace(hit, faction=faction.name))
        return None

    def _gathered(self, hit: Hit) -> Page | None:
        *_, kind, folded = hit.key.split("/")
        hit = structs.replace(hit, kind=kind)
        place = (hit.edition, hit.faction, hit.mode)
        sheets = [each for each in self._datasheets(*place) if each.mode == hit.mode]
        if kind == "faction":
            return self._faction(structs.replace(hit, name=hit.faction))
        if kind == "weapon":
            return self._weapon(hit, sheets)
        names = {
            sheet.name: (sheet.key, keyword)
            for sheet in sheets
            for keyword in (*sheet.keywords, *sheet.faction_keywords)
            if fold(keyword) == folded
        }
        if kind != "keyword" or not names:
            return None
        keyword = next(iter(names.values()))[1]
        rule = self._library.article(self.terms(hit.edition, "").key_of(keyword))
        related = (
            ("Core rule", _names(filter(None, [rule]))),
            (f"{hit.faction} datasheets", {name: key for name, (key, _) in names.items()}),
        )
        return Page(hit=structs.replace(hit, name=keyword), related=related)

    def _faction(self, hit: Hit) -> FactionPage:
        changes = changes_hit(hit.edition, hit.faction)
        related = [("Updates", {changes.name: changes.key})]
        for mode in _MODES:
            place, label = (hit.edition, hit.faction, mode), f" ({mode})" * (mode != "standard")
            sheets = self._datasheets(*place)
            things: dict[str, Iterable[Rule | Detachment | Datasheet]] = {
                "Army rules": self._library.army_rules(*place) if label else (),
                "Detachments": self._library.detachments(*place),
                "Datasheets": [each for each in sheets if not each.legends],
                "Legends": [each for each in sheets if each.legends],
            }
            for title, found in things.items():
                related.append((title + label, _names(each for each in found if each.mode == mode)))
        rules = tuple(map(self._rule, self._library.army_rules(hit.edition, hit.faction)))
        sources = (each.source for each in self._datasheets(hit.edition, hit.faction, "standard"))
        newest = max(sources, key=lambda each: each.date, default=Source())
        return FactionPage(hit=hit, source=newest, related=tuple(related), army_rules=rules)

    def _weapon(self, hit: Hit, sheets: list[Datasheet]) -> WeaponPage | None:
        versions: dict[Weapon, Names] = defaultdict(dict)
        sources = []
        for sheet in sheets:
            for weapon in sheet.weapons:
                if weapon_key(sheet, weapon.name) == hit.key:
                    versions[weapon][sheet.name] = sheet.key
                    values = self._library.values(sheet.key)
                    sources += [each.source for each in values if each.place.name == weapon.name]
        if not versions:
            return None
        terms = self.terms(hit.edition, "")
        tags = (tag for weapon in versions for line in weapon.profiles for tag in line.abilities)
        articles = map(self._library.article, dict.fromkeys(map(terms.key_of, tags)))
        return WeaponPage(
            hit=structs.replace(hit, name=next(iter(versions)).name),
            source=max(sources, key=lambda each: each.date),
            versions=tuple(versions.items()),
            abilities=tuple(map(self._article, filter(None, articles))),
        )

    def _read_terms(self, edition: Edition, faction: str) -> Terms:
        library = self._library
        rules = library.store.where(
            Rule, kind=["stratagem"], edition=[edition], mode=["standard"], faction=[""]
        )
        rules += library.army_rules(edition, faction) if faction else ()
        return Terms(library.articles(edition, "core rule"), rules)


def _names(things: Iterable[Datasheet | Detachment | Rule | Article]) -> Names:
    return {each.name: each.key for each in things}
