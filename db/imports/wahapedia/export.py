"""The files of one export, read and checked against each other."""

from collections import defaultdict
from pathlib import PurePosixPath

from db.imports.dates import read_date
from db.imports.files import Files
from db.imports.records import WAHAPEDIA, faction_name
from db.imports.wahapedia.tables import Row, is_true, read_table
from models.attack.scenario import Edition
from models.base import InputError
from models.library.keys import Source

COLUMNS = {
    "Factions": "id name",
    "Source": "id name",
    "Datasheets": "id name faction_id source_id loadout transport damaged_description",
    "Datasheets_models": "datasheet_id name m t sv inv_sv inv_sv_descr w ld oc",
    "Datasheets_wargear": "datasheet_id name description range a bs_ws s ap d",
    "Datasheets_abilities": "datasheet_id ability_id name description type parameter",
    "Datasheets_keywords": "datasheet_id keyword is_faction_keyword",
    "Datasheets_models_cost": "datasheet_id description cost",
    "Datasheets_options": "datasheet_id description",
    "Datasheets_unit_composition": "datasheet_id description",
    "Datasheets_leader": "leader_id attached_id",
    "Abilities": "id name faction_id description",
    "Stratagems": "id name faction_id type cp_cost turn phase detachment detachment_id description",
    "Enhancements": "id name faction_id cost detachment detachment_id description",
    "Detachments": "id name faction_id type",
    "Detachment_abilities": "id name faction_id description detachment detachment_id",
    "Detachments_chapter_dp": "detachment_id keyword dp",
    "Last_update": "last_update",
}
OPTIONAL = ("Detachments_chapter_dp", "Last_update")
_BY_FILE_NAME = {f"{table.lower()}.csv": table for table in COLUMNS}
# Nearly every row of the first file has rows in the second, so a cut between two rows shows.
_LINKS = (
    ("Datasheets", "id", "Datasheets_models", "datasheet_id"),
    ("Datasheets", "id", "Datasheets_wargear", "datasheet_id"),
    ("Datasheets", "id", "Datasheets_abilities", "datasheet_id"),
    ("Datasheets", "id", "Datasheets_keywords", "datasheet_id"),
    ("Datasheets", "id", "Datasheets_models_cost", "datasheet_id"),
    ("Datasheets", "id", "Datasheets_unit_composition", "datasheet_id"),
    ("Datasheets", "faction_id", "Factions", "id"),
    ("Datasheets_models", "datasheet_id", "Datasheets", "id"),
    ("Datasheets_abilities", "ability_id", "Abilities", "id"),
    ("Detachments", "id", "Detachment_abilities", "detachment_id"),
    ("Detachment_abilities", "detachment_id", "Detachments", "id"),
    ("Detachments", "id", "Stratagems", "detachment_id"),
    ("Detachments", "id", "Enhancements", "detachment_id"),
)
_MOST_UNLINKED = 0.1
# With no more rows than this, the end of a file is no different from the rest.
_FEW = 10


def table_of(name: str) -> str | None:
    return _BY_FILE_NAME.get(PurePosixPath(name).name.lower())


class Export:
    def __init__(self, files: Files, date: str) -> None:
        """`files` are those of one folder."""
        names = {table_of(name): name for name in files}
        folder = PurePosixPath(next(iter(files))).parent
        self._tables: dict[str, list[Row]] = defaultdict(list)
        self._groups: dict[tuple[str, str], dict[str, list[Row]]] = {}
        if missing := [f"{each}.csv" for each in COLUMNS if each not in (*names, *OPTIONAL)]:
            raise InputError(
                f"{folder / missing[0]}: the file is missing from Wahapedia’s export"
                + (f", as are {', '.join(missing[1:])}" if missing[1:] else "")
            )
        for table, columns in COLUMNS.items():
            if name := names.get(table):
                self._tables[table] = read_table(name, files[name], columns.split())
        for link in _LINKS:
            self._check(*link, names[link[2]])
        stamp = "".join(row["last_update"] for row in self.rows("Last_update")[:1])
        self.source = Source(
            name=WAHAPEDIA, date=read_date(stamp, date, str(folder / "Last_update.csv"))
        )
        sheets = self.rows("Datasheets")[:1]
        self.edition: Edition = 11 if any("is_support" in row for row in sheets) else 10
        self.factions = {row["id"]: faction_name(row["name"]) for row in self.rows("Factions")}

    def rows(self, table: str) -> list[Row]:
        return self._tables[table]

    def where(self, table: str, column: str, value: str) -> list[Row]:
        if (table, column) not in self._groups:
            groups = self._groups[table, column] = defaultdict(list)
            for row in self.rows(table):
                groups[row[column]].append(row)
        return self._groups[table, column].get(value, [])

    def faction(self, row: Row) -> str:
        if not self.factions.get(row["faction_id"]):
            raise InputError(f'Factions.csv has no faction "{row["faction_id"][:40]}"')
        return self.factions[row["faction_id"]]

    def _check(self, table: str, column: str, other: str, other_column: str, name: str) -> None:
        wanted = {row[column]: row for row in self.rows(table) if row[column]}
        lacking = [row for key, row in wanted.items() if not self.where(other, other_column, key)]
        # A cut takes the end of a file: the highest datasheet ids, or the last faction's rules.
        rows = [row for row in wanted.values() if not is_true(row["virtual"])]
        if other_column == "datasheet_id":
            end = sorted(rows, key=lambda row: row[column].zfill(9))[-1:]
        else:
            end = [row for row in rows if row["faction_id"] == rows[-1]["faction_id"]]
        cut = len(rows) > _FEW and sum(row in lacking for row in end) > len(end) / 3
        most = _MOST_UNLINKED * len(wanted) / (10 if other == "Datasheets" else 1)
        if (cut and other != "Datasheets") or len(lacking) > max(most, 2 * bool(self.rows(other))):
            raise InputError(
                f"{name}: row {len(self.rows(other)) + 1}: the file is cut short, or is of another "
                f"export; it has nothing for {lacking[-1].place} and {len(lacking) - 1} more"
            )
