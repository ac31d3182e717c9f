"""The questions that the rest of Tallyman asks of the library."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.json import decode
from sqlalchemy import select

from db.library import tables
from db.library.catalogue import Catalogue
from db.library.contents import Entry
from db.library.finder import Finder, Found
from db.library.muster import RULE_KINDS, muster
from db.library.store import Store
from db.library.values import label, values_of
from models.army import Army, Muster
from models.attack.scenario import Edition
from models.base import InputError
from models.board.layout import Layout
from models.library.datasheet import Datasheet, Detachment, Faction
from models.library.erratum import Erratum
from models.library.keys import Mode, Source
from models.library.values import Difference, Place, SourcedValue
from models.library.wording import Article, ArticleKind, Wording
from models.names import fold
from models.rules.rule import Rule, RuleKind, Status
from models.score.mission import Missions


class CoverageRow(Struct, frozen=True, kw_only=True):
    """How far a rule is modelled. None stands for what it does not have, such as a faction."""

    edition: Edition
    mode: Mode
    faction: str | None
    detachment: str | None
    datasheet: str | None
    kind: RuleKind
    name: str
    cp: int | None
    status: Status


class Library:
    """Read-only, and safe to use from any thread. Names are matched whatever their case.

    What it holds changes only with its `store`, so that is the key for any cache of its answers.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def take_over(self, newer: "Library") -> None:
        """Answers as `newer` does from now on, for everyone who holds this one.

        Closing this one closes `newer`. What another thread is asking meanwhile may fail.
        """
        old, self.path, self.store = self.store, newer.path, newer.store
        for cached in ("_errata", "_finder"):
            vars(self).pop(cached, None)
        old.close()

    def factions(self, edition: Edition) -> tuple[str, ...]:
        known = self.store.factions.values()
        return tuple(sorted((each.name for each in known if each.edition == edition), key=fold))

    def lineage(self, faction: str) -> tuple[str, ...]:
        """The faction as the library spells it, then its parent if it has one; () if unknown."""
        known = (each for each in self.store.factions.values() if fold(each.name) == fold(faction))
        return next((tuple(filter(None, (each.name, each.parent))) for each in known), ())

    def find_datasheets(
        self, text: str, edition: Edition | None = None, limit: int | None = 50
    ) -> tuple[Found, ...]:
        """Best first. No text at all finds every datasheet, in alphabetical order."""
        return self._finder.find(text, edition, limit)

    def datasheet(self, key: str) -> Datasheet:
        found = self.store.by_key(Datasheet, ["datasheet"], [key])
        if key not in found:
            raise InputError(f'the library has no datasheet "{key.rpartition("/")[2]}" ({key})')
        return found[key]

    def rules(self, keys: Iterable[str]) -> tuple[Rule, ...]:
        """In the order asked for."""
        keys = list(keys)
        found = self.store.by_key(Rule, RULE_KINDS, keys)
        for key in keys:
            if key not in found:
                raise InputError(f'the library has no rule "{key.rpartition("/")[2]}" ({key})')
        return tuple(found[key] for key in keys)

    def faction(self, edition: Edition, name: str) -> Faction | None:
        return self.store.factions.get((edition, fold(name)))

    def datasheets(
        self,
        edition: Edition,
        faction: str,
        mode: Mode = "standard",
        withdrawn: bool = False,
        detachments: Iterable[str] = (),
    ) -> tuple[Datasheet, ...]:
        """Those of the mode, and the standard ones that they do not replace; by name."""
        found = Catalogue(self.store, edition, faction, mode, withdrawn).datasheets(detachments)
        return tuple(sorted(found, key=lambda sheet: fold(sheet.name)))

    def detachments(
        self, edition: Edition, faction: str, mode: Mode = "standard", withdrawn: bool = False
    ) -> tuple[Detachment, ...]:
        """Those of the mode alone; by name."""
        found = Catalogue(self.store, edition, faction, mode, withdrawn).detachments()
        return tuple(sorted(found, key=lambda detachment: fold(detachment.name)))

    def enhancements(self, detachment: Detachment, withdrawn: bool = False) -> tuple[Rule, ...]:
        place = detachment.edition, detachment.faction, detachment.mode
        catalogue = Catalogue(self.store, *place, withdrawn)
        return tuple(catalogue.of_detachment(detachment.name, "enhancement"))

    def army_rules(
        self, edition: Edition, faction: str, mode: Mode = "standard"
    ) -> tuple[Rule, ...]:
        return tuple(Catalogue(self.store, edition, faction, mode).army_rules())

    def errata(self, keys: Iterable[str]) -> tuple[Erratum, ...]:
        """Those on the datasheets, detachments and rules with these keys; oldest first."""
        wanted = set(keys)
        return tuple(erratum for erratum in self._errata if erratum.target in wanted)

    def entry(self, key: str) -> Entry | None:
        """The datasheet, detachment or rule that has, or once had, this key."""
        found: tuple[Entry, ...] = (
            *self.store.by_key(Datasheet, ["datasheet"], [key]).values(),
            *self.store.by_key(Detachment, ["detachment"], [key]).values(),
            *self.store.by_key(Rule, RULE_KINDS, [key]).values(),
        )
        return found[0] if found else None

    def wording(self, key: str) -> tuple[Wording, ...]:
        """The newest imported wording of each part of an entry, or the player's own."""
        rows = self.store.rows(select(tables.annex.c.wordings).where(tables.annex.c.key == key))
        return decode(rows[0].wordings, type=tuple[Wording, ...]) if rows else ()

    def values(self, key: str) -> tuple[SourcedValue, ...]:
        """Every number and list of keywords in an entry, each with its source."""
        entry = self.entry(key)
        if entry is None:
            return ()
        annex = tables.annex
        rows = self.store.rows(select(annex.c.origins).where(annex.c.key == entry.key))
        origins = dict(decode(rows[0].origins, type=list[tuple[Place, Source]])) if rows else {}
        return tuple(
            SourcedValue(
                place=place,
                label=label(entry, place),
                value=value,
                source=origins.get(place, entry.source),
            )
            for place, value in values_of(entry).items()
        )

    def article(self, key: str) -> Article | None:
        rows = self.store.rows(select(tables.article).where(tables.article.c.key == key))
        return decode(rows[0].body, type=Article) if rows else None

    def articles(self, edition: Edition, kind: ArticleKind) -> tuple[Article, ...]:
        article = tables.article
        query = select(article).where(article.c.edition == edition, article.c.kind == kind)
        rows = self.store.rows(query.order_by(article.c.position))
        return tuple(decode(row.body, type=Article) for row in rows)

    def articles_about(self, keys: Iterable[str]) -> tuple[Article, ...]:
        """The official errata, the answers and the core rules that bear on these keys."""
        article, subject = tables.article, tables.subject
        wanted = select(subject.c.article).where(subject.c.target.in_(list(keys)))
        query = select(article).where(article.c.key.in_(wanted)).order_by(article.c.position)
        return tuple(decode(row.body, type=Article) for row in self.store.rows(query))

    def differences(self) -> tuple[Difference, ...]:
        """What the latest import changed."""
        rows = self.store.rows(select(tables.difference).order_by(tables.difference.c.position))
        return tuple(decode(row.body, type=Difference) for row in rows)

    def coverage(self) -> tuple[CoverageRow, ...]:
        return tuple(
            CoverageRow(
                edition=rule.edition,
                mode=rule.mode,
                faction=rule.faction or None,
                detachment=rule.owner if rule.owner and rule.kind != "ability" else None,
                datasheet=rule.owner if rule.kind == "ability" else None,
                kind=rule.kind,
                name=rule.name,
                cp=rule.cp,
                status=rule.status,
            )
            for rule in sorted(self.store.where(Rule, kind=RULE_KINDS), key=_listing_order)
            if not rule.withdrawn
        )

    def sample_armies(self, edition: Edition | None = None) -> tuple[Army, ...]:
        rows = self.store.rows(select(tables.sample_army).order_by(tables.sample_army.c.position))
        armies = (decode(row.body, type=Army) for row in rows)
        wanted = (army for army in armies if edition in (None, army.edition))
        return tuple(sorted(wanted, key=lambda army: (-army.edition, fold(army.name))))

    def muster(self, army: Army) -> Muster:
        return muster(self.store, army)

    def missions(self, edition: Edition) -> Missions:
        rows = self.store.rows(select(tables.missions).where(tables.missions.c.edition == edition))
        return decode(rows[0].body, type=Missions) if rows else Missions()

    def layouts(self, dispositions: Iterable[str] = ()) -> tuple[Layout, ...]:
        """The official layouts A, B and C for two Force Dispositions; with none given, all."""
        statement = select(tables.layout.c.body).order_by(tables.layout.c.name)
        if mission := "/".join(sorted(dispositions)):
            statement = statement.where(tables.layout.c.mission == mission)
        return tuple(decode(row.body, type=Layout) for row in self.store.rows(statement))

    def translations(self, folded: Iterable[str]) -> dict[str, str]:
        """English names for those of these folded names that imported data translates."""
        table = tables.translation
        rows = self.store.rows(select(table).where(table.c.folded.in_(list(folded))))
        return {row.folded: row.english for row in rows}

    def problems(self) -> tuple[str, ...]:
        """One line for each entry of a pack that was left out: its file, its name and the cause."""
        rows = self.store.rows(select(tables.problem).order_by(tables.problem.c.position))
        return tuple(row.message for row in rows)

    def notices(self) -> tuple[str, ...]:
        """One line for each rule of the player's that replaces ours, or has an idle part."""
        rows = self.store.rows(select(tables.notice).order_by(tables.notice.c.position))
        return tuple(row.message for row in rows)

    @cached_property
    def _errata(self) -> list[Erratum]:
        rows = self.store.rows(select(tables.erratum).order_by(tables.erratum.c.position))
        return [decode(row.body, type=Erratum) for row in rows]

    @cached_property
    def _finder(self) -> Finder:
        entry = tables.entry
        columns = (entry.c.key, entry.c.name, entry.c.faction, entry.c.edition, entry.c.mode)
        rows = self.store.rows(
            select(*columns).where(entry.c.kind == "datasheet", ~entry.c.withdrawn)
        )
        found = {row.key: Found(**row._asdict()) for row in rows}
        other_names = [
            (row.key.rpartition("/")[2], found[row.target])
            for row in self.store.rows(select(tables.alias))
            if row.target in found
        ]
        return Finder([*((each.name, each) for each in found.values()), *other_names])


def _listing_order(rule: Rule) -> tuple[int, str, bool, str, bool, str, int, str]:
    place = (-rule.edition, fold(rule.faction), rule.mode != "standard", rule.mode)
    kind = RULE_KINDS.index(rule.kind)
    return *place, rule.kind == "ability", fold(rule.owner), kind, fold(rule.name)
