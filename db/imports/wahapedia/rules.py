"""The detachments and rules of a Wahapedia export."""

import re
from collections import Counter, defaultdict
from typing import Any

from msgspec.structs import replace

from db.imports import cells
from db.imports.markup import one_line, plain, wording
from db.imports.records import ArticleRecord, DataSet, DetachmentRecord
from db.imports.sheets import effect_of, named, rule_record, summary
from db.imports.wahapedia.datasheets import faction_of
from db.imports.wahapedia.export import Export
from db.imports.wahapedia.tables import Row, is_true
from db.library.naming import title_case
from models.base import noting
from models.library.datasheet import Detachment
from models.library.keys import Mode
from models.library.wording import Article
from models.names import fold
from models.rules.rule import RuleKind

# An army rule is listed under every faction with a borrowed datasheet that has it.
_SHARE_OF_ITS_OWN = 0.5
_ONLY = re.compile(r"([^.\n]{1,120}?) (?:models?|units?) only")


def add_rules(data: DataSet, export: Export) -> None:
    reader = _Reader(data, export)
    for table, read in (
        ("Detachments", reader.detachment),
        ("Abilities", reader.ability),
        ("Detachment_abilities", reader.detachment_rule),
        ("Enhancements", reader.enhancement),
        ("Stratagems", reader.stratagem),
    ):
        for row in export.rows(table):
            with noting(data.notes, f'{row.place}, "{row["name"][:80]}"'):
                read(row)


class _Reader:
    def __init__(self, data: DataSet, export: Export) -> None:
        self._data, self._export = data, export
        self._detachments: dict[str, Detachment] = {}
        self._keywords = {fold(each["keyword"]) for each in export.rows("Datasheets_keywords")}
        # By ability: how many datasheets of each listed faction have it.
        self._users: dict[str, Counter[str]] = defaultdict(Counter)
        self._bearers: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for link in export.rows("Datasheets_abilities"):
            for sheet in export.where("Datasheets", "id", link["datasheet_id"]):
                self._users[link["ability_id"]][sheet["faction_id"]] += 1
                self._bearers[link["ability_id"], sheet["faction_id"]].append(sheet)

    def detachment(self, row: Row) -> None:
        export = self._export
        dispositions = (each for each in row["force_disposition"].split(",") if fold(each))
        detachment = self._detachments[row["id"]] = Detachment(
            edition=export.edition,
            mode="boarding actions" if fold(row["type"]) == "boarding actions" else "standard",
            faction=export.faction(row),
            name=named(row["name"]),
            detachment_points=cells.price(row["dp"], "dp"),
            force_dispositions=tuple(map(named, dispositions)),
            source=export.source,
        )
        self._data.detachments.append(DetachmentRecord(detachment=detachment))
        for other in export.where("Detachments_chapter_dp", "detachment_id", row["id"]):
            points = cells.price(other["dp"], f"{other.place}: dp")
            variant = replace(detachment, faction=named(other["keyword"]), detachment_points=points)
            self._data.detachments.append(DetachmentRecord(detachment=variant, variant=True))

    def ability(self, row: Row) -> None:
        export, listed = self._export, row["faction_id"]
        if not listed:
            text = wording(row["description"], export.source)
            article = Article(
                edition=export.edition,
                kind="core rule",
                name=named(row["name"]),
                source=export.source,
                wording=text,
            )
            self._data.articles.append(ArticleRecord(article=article))
            return
        users = self._users[row["id"]]
        share = users[listed] / (len(export.where("Datasheets", "faction_id", listed)) or 1)
        if users[listed] == max(users.values(), default=0) or share >= _SHARE_OF_ITS_OWN:
            bearers = self._bearers[row["id"], listed]
            owners = {faction_of(export, sheet) for sheet in bearers} or self._chapters_in(row)
            faction = owners.pop() if len(owners) == 1 else export.faction(row)
            # One that no datasheet has is about mustering the army, and no loss to the odds.
            self._add(row, "army rule", faction=faction, missing=bool(users[listed]))

    def _chapters_in(self, row: Row) -> set[str]:
        words, parent = fold(plain(row["description"])), self._export.faction(row)
        chapters = (each.name for each in self._data.factions if each.parent == parent)
        return {name for name in chapters if fold(name) in words}

    def detachment_rule(self, row: Row) -> None:
        self._add_to_detachment(row, "detachment rule")

    def enhancement(self, row: Row) -> None:
        name = named(row["name"])
        if is_true(row["upgrade"]) and not name.endswith("(Upgrade)"):
            name += " (Upgrade)"
        only = _ONLY.match(plain(row["description"]))
        self._add_to_detachment(
            row,
            "enhancement",
            name=name,
            points=cells.price(row["cost"], "cost"),
            applies_to=self._terms(only[1]) if only else (),
        )

    def _terms(self, phrase: str) -> tuple[str, ...]:
        """ "ORKS INFANTRY" as its keywords; none at all if any word is not one."""
        words, terms = phrase.split(), []
        while words:
            lengths = range(len(words), 0, -1)
            length = next((n for n in lengths if fold(" ".join(words[:n])) in self._keywords), 0)
            if not length:
                return ()
            terms.append(title_case(" ".join(words[:length]).upper()))
            words = words[length:]
        return tuple(terms)

    def stratagem(self, row: Row) -> None:
        kind, text = fold(row["type"]), one_line(row["description"])
        if not row["cp_cost"] and not kind:
            return
        fields = {
            "cp": abs(cells.number(row["cp_cost"], "cp_cost")),
            "when": cells.timings(row["turn"], row["phase"], text.partition("TARGET:")[0]),
            "summary": summary(effect_of(text)),
        }
        # 11th edition's export still holds 10th's core stratagems, under another type.
        edition = 11 if kind == "core stratagem" else 10
        core = kind.startswith("core") and edition == self._export.edition
        if row["detachment_id"]:
            self._add_to_detachment(row, "stratagem", **fields)
        elif core or kind.startswith("boarding actions"):
            mode: Mode = "standard" if core else "boarding actions"
            self._add(row, "stratagem", mode=mode, **fields)

    def _add_to_detachment(self, row: Row, kind: RuleKind, **fields: Any) -> None:
        if owner := self._detachments.get(row["detachment_id"]):
            self._add(row, kind, mode=owner.mode, faction=owner.faction, owner=owner.name, **fields)

    def _add(self, row: Row, kind: RuleKind, **fields: Any) -> None:
        fields = {"name": named(row["name"]), "edition": self._export.edition} | fields
        record = rule_record(row["description"], self._export.source, kind=kind, **fields)
        self._data.rules.append(record)
