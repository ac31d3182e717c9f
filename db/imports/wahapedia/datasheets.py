"""The datasheets of a Wahapedia export."""

import re
from collections.abc import Sequence

from db.imports import cells
from db.imports.composition import Price
from db.imports.markup import one_line
from db.imports.records import DataSet
from db.imports.sheets import PrintedDatasheet, named
from db.imports.wahapedia.export import Export
from db.imports.wahapedia.tables import Row, is_true
from models.base import located, noting
from models.library.datasheet import Faction
from models.names import fold

# The export files every Chapter under its parent.
_WITH_CHAPTERS = "Adeptus Astartes"
_ASIDES = re.compile("special|primarch|wargear profile|fortification|без")


def faction_of(export: Export, row: Row) -> str:
    faction = export.faction(row)
    if faction != _WITH_CHAPTERS:
        return faction
    chapters = (each for each in _keywords(export, row, True) if fold(each) != fold(faction))
    others = set(map(fold, export.factions.values()))
    return next((named(each) for each in chapters if fold(each) not in others), faction)


def add_datasheets(data: DataSet, export: Export) -> None:
    seen = set()
    for row in sorted(export.rows("Datasheets"), key=lambda row: _is_legends(export, row)):
        if is_true(row["virtual"]):
            continue
        with noting(data.notes, place := f'{row.place}, "{row["name"][:80]}"'):
            record = _draft(export, row).finished(data.notes, place)
            sheet, listed = record.sheet, export.faction(row)
            parent = listed if listed != sheet.faction else ""
            faction = Faction(edition=export.edition, name=sheet.faction, parent=parent)
            if faction not in data.factions:
                data.factions.append(faction)
            if sheet.key not in seen:
                seen.add(sheet.key)
                data.sheets.append(record)


def _is_legends(export: Export, row: Row) -> bool:
    books = export.where("Source", "id", row["source_id"])
    return any("legends" in fold(book["name"]) for book in books)


def _name(row: Row) -> str:
    """A label in brackets is no part of a name, but this one tells two datasheets apart."""
    return row["name"].replace(" (Legendary)", " – Legendary")


def _keywords(export: Export, row: Row, of_faction: bool) -> list[str]:
    rows = export.where("Datasheets_keywords", "datasheet_id", row["id"])
    wanted = (each for each in rows if is_true(each["is_faction_keyword"]) == of_faction)
    return [each["keyword"] for each in wanted if fold(each["keyword"])]


def _draft(export: Export, row: Row) -> PrintedDatasheet:
    def of(table: str) -> list[Row]:
        rows = export.where(f"Datasheets_{table}", "datasheet_id", row["id"])
        return sorted(rows, key=lambda each: each["line"].zfill(4))

    links = export.where("Datasheets_leader", "leader_id", row["id"])
    led = [each for link in links for each in export.where("Datasheets", "id", link["attached_id"])]
    leads = list(dict.fromkeys(map(_name, led)))
    listing = "".join(f"<li>{name}</li>" for name in sorted(leads))
    draft = PrintedDatasheet(
        edition=export.edition,
        faction=faction_of(export, row),
        name=named(_name(row)),
        source=export.source,
        keywords=_keywords(export, row, False),
        faction_keywords=_keywords(export, row, True),
        composition=[each["description"] for each in of("unit_composition")],
        loadout=row["loadout"],
        options=[each["description"] for each in of("options")],
        leader=f"{row['leader_head']}<ul>{listing}</ul>{row['leader_footer']}",
        leads=leads,
        transport=row["transport"],
        legends=_is_legends(export, row),
    )
    for line in of("keywords"):
        if fold(line["model"]) not in ("", "all models") and fold(line["keyword"]):
            model = re.sub("(?i) only$", "", line["model"])
            draft.model_keywords.setdefault(model, []).append(line["keyword"])
    for line in of("models"):
        printed = (line[column] for column in ("m", "t", "sv", "w", "ld", "oc"))
        with located(line.place):
            draft.add_profile(
                line["name"], printed, line["inv_sv"], line["inv_sv_descr"], line["base_size"]
            )
    for line in of("wargear"):
        printed = (line[column] for column in ("range", "a", "bs_ws", "s", "ap", "d"))
        draft.add_weapon(line["name"], printed, re.split("[,.]", one_line(line["description"])))
    for line in of("abilities"):
        _add_ability(export, draft, line)
    if is_true(row["is_support"]):
        draft.add_ability("Support")
    draft.add_damaged(row["damaged_description"], row["damaged_w"])
    _add_prices(draft, of("models_cost"))
    return draft


def _add_ability(export: Export, draft: PrintedDatasheet, line: Row) -> None:
    kind = fold(line["type"])
    if shared := export.where("Abilities", "id", line["ability_id"]):
        if kind == "core":
            draft.add_ability(f"{shared[0]['name']} {line['parameter']}")
    elif kind == "wargear" and fold(line["name"]):
        draft.add_wargear(line["name"], line["description"])
    else:
        draft.add_ability(line["name"], line["description"], aside=bool(_ASIDES.match(kind)))


def _add_prices(draft: PrintedDatasheet, rows: Sequence[Row]) -> None:
    """11th edition has headings with no price, for later copies and for wargear."""
    prices: dict[str, Price] = {}
    copy = 1
    for row in rows:
        what, cost = one_line(row["description"]), cells.price(row["cost"], f"{row.place}: cost")
        if cost is None:
            tier = re.match(r"your (\d{1,2})", fold(what))
            copy = int(tier[1]) if tier else 1
        elif fold(what).startswith("per "):
            draft.wargear_points.setdefault(what[4:], cost)
        elif copy <= 1:
            prices.setdefault(what, Price(what, cost))
        elif what in prices:
            prices[what].later.setdefault(copy, cost)
    draft.prices = list(prices.values())
