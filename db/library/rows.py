"""The finished library as the rows of its tables."""

from typing import Any

from msgspec.json import encode
from msgspec.structs import replace
from sqlalchemy import Table

from db.library import tables
from db.library.contents import Contents, kind_of, owner_of
from models.library.datasheet import Datasheet


def rows_of(contents: Contents) -> dict[Table, list[dict[str, Any]]]:
    aliases = {old: contents.current_key(old) for old in contents.renamed}
    for key, sheet in contents.entries.items():
        if isinstance(sheet, Datasheet):
            aliases |= {replace(sheet, name=name).key: key for name in sheet.aliases}
    return {
        tables.faction: [
            {"edition": edition, "folded": folded, "body": encode(faction)}
            for (edition, folded), faction in contents.factions.items()
        ],
        tables.entry: [
            {
                "key": key,
                "edition": entry.edition,
                "mode": entry.mode,
                "faction": entry.faction,
                "owner": owner_of(entry),
                "kind": kind_of(entry),
                "name": entry.name,
                "withdrawn": bool(entry.withdrawn),
                "body": encode(entry),
            }
            for key, entry in contents.entries.items()
        ],
        tables.alias: [
            {"key": key, "target": target}
            for key, target in aliases.items()
            if key not in contents.entries
        ],
        tables.erratum: [{"target": each.target, "body": encode(each)} for each in contents.errata],
        tables.annex: [
            {
                "key": key,
                "wordings": encode(contents.wordings.get(key, ())),
                "origins": encode(list(contents.origins.get(key, {}).items())),
            }
            for key in contents.entries
            if key in contents.wordings or contents.origins.get(key)
        ],
        tables.article: [
            {"key": key, "edition": each.edition, "kind": each.kind, "body": encode(each)}
            for key, each in contents.articles.items()
        ],
        tables.subject: [
            {"target": target, "article": key}
            for key, each in contents.articles.items()
            for target in dict.fromkeys(each.about)
        ],
        tables.difference: [{"body": encode(each)} for each in contents.differences],
        tables.sample_army: [{"body": encode(army)} for army in contents.armies],
        tables.missions: [
            {"edition": edition, "body": encode(deck)}
            for edition, deck in contents.missions.items()
        ],
        tables.layout: [
            {"name": each.name, "mission": "/".join(each.dispositions), "body": encode(each)}
            for each in contents.layouts
        ],
        tables.translation: [
            {"folded": folded, "english": english}
            for folded, english in contents.translations.items()
        ],
        tables.problem: [{"message": message} for message in contents.problems],
        tables.notice: [{"message": message} for message in contents.notices],
    }
