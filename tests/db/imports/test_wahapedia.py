import csv
import io
import re

import pytest

from db.imports.files import gather
from db.imports.reader import read_files
from db.imports.records import UndatedError
from db.imports.wahapedia.export import COLUMNS, Export
from db.imports.wahapedia.tables import read_table
from models.base import InputError
from models.library.datasheet import LaterPrice, Models, Profile, WeaponProfile
from models.rules.rule import Timing
from tests.moles import as_exported, export_rows, wahapedia


def sheets(files):
    return {record.sheet.name: record.sheet for record in read_files(files).sheets}


def test_a_squad_has_its_sizes_prices_stat_lines_and_default_wargear():
    gnawers = sheets(wahapedia())["Gnawers"]
    assert (gnawers.edition, gnawers.faction, gnawers.source.date) == (10, "Voles", "2026-06-13")
    assert [(size.count, size.points) for size in gnawers.sizes] == [(5, 40), (10, 80)]
    assert gnawers.sizes[1].models == (
        Models(
            name="Gnawer Chief",
            profile="Gnawer Chief",
            weapons=("Pea shooter", "Pea shooter", "Teeth"),
        ),
        Models(
            name="Gnawer", count=9, profile="Gnawer", weapons=("Teeth",), wargear=("Lucky Acorn",)
        ),
    )
    assert gnawers.weapons[0].profiles == (
        WeaponProfile(
            range=12, A="D3", skill=4, S=3, AP=0, D=1, abilities=("Pistol", "Anti-Infantry 4+")
        ),
    )


def test_a_leader_and_a_transport():
    elder, barrow = (sheets(wahapedia())[name] for name in ("Vole Élder", "Wheelbarrow"))
    assert elder.profiles == (
        Profile(name="Vole Élder", M=5, T=4, Sv=4, W=4, Ld=6, OC=1, InSv_ranged=4),
    )
    assert (elder.joins_as, elder.leads) == ("leader", ("Gnawers",))
    assert [line.name for line in elder.weapons[0].profiles] == ["Jab", "Swing"]
    assert (barrow.transport, barrow.profiles[0].M, barrow.profiles[0].OC) == (12, 20, None)


def test_rules_come_with_cost_timing_and_a_short_wording():
    rules = {record.rule.name: record.rule for record in read_files(wahapedia()).rules}
    squeak = rules["Squeak and Run"]
    assert (squeak.cp, squeak.owner, squeak.summary) == (
        2,
        "Hedge Patrol",
        'It runs 6" away, squeaking.',
    )
    assert squeak.when == (Timing(turn="own", phase="shooting"), Timing(phase="fight"))
    assert (rules["Sharp Twig"].points, rules["Sharp Twig"].applies_to) == (
        15,
        ("Voles", "Infantry"),
    )
    assert (rules["Scurry"].kind, rules["Thorns"].kind) == ("army rule", "detachment rule")


def test_eleventh_edition_has_price_tiers_support_and_its_own_core_stratagems():
    rows = export_rows(
        Datasheets_models_cost="""datasheet_id|line|description|cost
1|1|YOUR 1ST TO 2ND UNITS COST|
1|2|YOUR 1ST TO 2ND UNITS COST|
1|3|5 models|40
1|4|5 models|40
1|5|YOUR 3RD+ UNIT COSTS|
1|6|5 models|55
1|7|WARGEAR OPTIONS|
1|8|per Pea Shooter|5""",
        Detachments="id|faction_id|name|type|dp|force_disposition\n"
        "21|VO|Hedge Patrol||3|Disruption, Take and Hold",
        Detachments_chapter_dp="detachment_id|keyword|dp\n21|Water Voles|2",
    )
    for row, cell in zip(
        rows["Datasheets.csv"], ("is_support", "false", "true", "false"), strict=True
    ):
        row.append(cell)
    for name, kind in (("OLD", "Core – Strategic Ploy Stratagem"), ("NEW", "Core Stratagem")):
        rows["Stratagems.csv"].append(
            ["", name, "52", kind, "1", "Your turn", "Any phase", "", "", "x"]
        )
    data = read_files({name: as_exported(table) for name, table in rows.items()})
    gnawers, elder, _ = (record.sheet for record in data.sheets)
    assert (gnawers.edition, elder.joins_as) == (11, "support")
    assert (gnawers.sizes[0].points, gnawers.sizes[0].later) == (
        40,
        (LaterPrice(copy=3, points=55),),
    )
    assert gnawers.wargear_points == {"Pea shooter": 5}
    terms = [
        (each.detachment.faction, each.detachment.detachment_points) for each in data.detachments
    ]
    assert terms == [("Voles", 3), ("Water Voles", 2)]
    assert data.detachments[0].detachment.force_dispositions == ("Disruption", "Take and Hold")
    assert [each.rule.name for each in data.rules if not each.rule.faction] == ["New"]


def as_csv(rows, delimiter, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def retyped(rows):
    """As a spreadsheet leaves its cells: ids as numbers, TRUE, and its own dates."""
    changes = {
        "true": "TRUE",
        "false": "FALSE",
        "2026-06-13 12:02:41": "6/13/2026 12:02",
        "1-4": "04-Jan",
    }
    return [[changes.get(cell, re.sub(r"^0+(?=\d)", "", cell)) for cell in row] for row in rows]


def with_line_breaks(rows):
    return [
        [cell.replace(" is equipped", "\r\nis equipped").replace(", ", ",\n") for cell in row]
        for row in rows
    ]


def opened_with(delimiter, content):
    """The cells that a spreadsheet makes of a file, padded to one width."""
    rows = [line.split(delimiter) for line in content.decode("utf-8-sig").splitlines()]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def with_one_line_break(rows):
    return [[cell.replace("die, once", "die,\nonce") for cell in row] for row in rows]


SAVED = {
    "LF and no BOM": lambda rows: as_exported(rows)[3:].replace(b"\r\n", b"\n"),
    "no last line break": lambda rows: as_exported(rows).rstrip(),
    "UTF-16": lambda rows: as_exported(rows).decode("utf-8-sig").encode("utf-16"),
    "other column order": lambda rows: as_exported([row[::-1] for row in rows]),
    "extra columns": lambda rows: as_exported([["note", *row, "more"] for row in rows]),
    "line breaks in fields": lambda rows: as_exported(with_line_breaks(rows)),
    "commas": lambda rows: as_csv(retyped(rows), ","),
    "commas, no last line break": lambda rows: as_csv(retyped(rows), ",").rstrip(),
    "semicolons, Windows": lambda rows: as_csv(retyped(rows), ";", "cp1252"),
    "tabs, UTF-16": lambda rows: as_csv(retyped(rows), "\t", "utf-16"),
    "quoted bars": lambda rows: as_csv(retyped(with_line_breaks(rows)), "|"),
    "all quoted": lambda rows: as_csv([[*row, ""] for row in rows], "|", quoting=csv.QUOTE_ALL),
    "opened as commas": lambda rows: as_csv(opened_with(",", as_exported(rows)), ","),
    "opened as semicolons": lambda rows: as_csv(opened_with(";", as_exported(rows)), ";"),
    "a row broken in two": lambda rows: as_csv(
        opened_with("|", as_exported(with_one_line_break(rows))), ","
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_it_reads_the_same_however_it_was_saved(way):
    files = {name: SAVED[way](rows) for name, rows in export_rows().items()}
    assert read_files(files) == read_files(wahapedia())


def refusal(**changed):
    files = wahapedia() | {f"{name}.csv": content for name, content in changed.items()}
    with pytest.raises(InputError) as caught:
        read_files({name: content for name, content in files.items() if content is not None})
    return str(caught.value)


def test_a_bad_file_is_named_with_its_row_and_the_cause():
    models = wahapedia()["Datasheets_models.csv"]
    assert refusal(Stratagems=None) == "Stratagems.csv: the file is missing from Wahapedia’s export"
    assert refusal(Datasheets_models=b"") == "Datasheets_models.csv: the file is empty"
    assert (
        refusal(Datasheets_models=models[:-9])
        == "Datasheets_models.csv: row 5: the file is cut short"
    )
    assert refusal(Datasheets_models=models.replace(b"GNAWER CHIEF", b"A|B")) == (
        "Datasheets_models.csv: row 3: it has 13 fields where the header has 12"
    )
    assert refusal(Datasheets_models=models.replace(b"|T|", b"|X|")) == (
        'Datasheets_models.csv: row 1: the column "t" stands nowhere in the header'
    )
    assert refusal(Datasheets=b"<html>Not found</html>").startswith(
        "Datasheets.csv: row 1: not Wahapedia’s"
    )


def test_a_file_cut_between_rows_is_caught_by_the_others():
    header = wahapedia()["Datasheets_wargear.csv"].partition(b"\n")[0] + b"\n"
    assert refusal(Datasheets_wargear=header).startswith(
        "Datasheets_wargear.csv: row 1: the file is cut short"
    )


def test_one_unreadable_number_costs_one_datasheet_and_says_so():
    models = wahapedia()["Datasheets_models.csv"].replace(b'20+"|9|', b'20+"|tough|')
    data = read_files(wahapedia() | {"Datasheets_models.csv": models})
    assert [each.sheet.name for each in data.sheets] == ["Gnawers", "Vole Élder"]
    assert data.notes[0].endswith('Datasheets_models.csv: row 5: T is "tough", not a number')


@pytest.mark.parametrize("stamp", ["", "06/07/2026 12:02", "soon"])
def test_a_date_that_is_absent_or_reads_two_ways_is_asked_for(stamp):
    files = wahapedia(Last_update=f"last_update\n{stamp}")
    with pytest.raises(UndatedError, match=r"Last_update\.csv"):
        read_files(files)
    assert read_files(files, "2026-07-06").sheets[0].sheet.source.date == "2026-07-06"


@pytest.mark.parametrize(
    "table",
    [
        "Datasheets",
        "Datasheets_abilities",
        "Datasheets_models",
        "Datasheets_wargear",
        "Detachments",
        "Detachments_chapter_dp",
        "Last_update",
        "Source",
        "Stratagems",
    ],
)
def test_the_real_eleventh_edition_files_have_the_columns_that_are_read(shared_data, table):
    content = (shared_data / "wahapedia-11e-excerpt" / f"{table}.csv").read_bytes()
    rows = read_table(table, content, COLUMNS[table].split())
    assert len(rows) == len(content.strip().splitlines()) - 1


@pytest.mark.parametrize(
    "table", ["Datasheets_wargear", "Datasheets_abilities", "Datasheets", "Stratagems"]
)
def test_a_real_file_that_lacks_its_last_rows_is_refused(shared_data, table):
    files = gather(shared_data / "wahapedia-10e")
    rows = files[f"{table}.csv"].splitlines(keepends=True)
    with pytest.raises(InputError, match=rf"{table}\.csv: row \d+: the file is cut short"):
        Export(files | {f"{table}.csv": b"".join(rows[: len(rows) * 97 // 100])}, "")


@pytest.mark.parametrize("true", ["true", "WAHR"])
def test_a_virtual_datasheet_at_the_end_is_no_sign_of_a_cut(shared_data, true):
    files = gather(shared_data / "wahapedia-10e")
    text = files["Datasheets.csv"].decode("utf-8-sig").rstrip()
    row = {"id": "000999999", "name": "Ghost", "virtual": true}
    added = "|".join(row.get(column, "") for column in text.splitlines()[0].split("|"))
    export = Export(files | {"Datasheets.csv": f"{text}\r\n{added}\r\n".encode()}, "")
    assert export.rows("Datasheets")[-1]["name"] == "Ghost"
