"""`tallyman library import` and `tallyman library rollback`."""

import argparse
from pathlib import Path
from typing import Any

from app.cli.output import add_json_option, complain, print_json, print_lines, table
from models.base import InputError
from models.library.values import Difference

_WIDEST = 44


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "import",
        help="import official wording and newer numbers",
        description="Imports Game Datacards JSON or Wahapedia's CSV export, all or nothing, and "
        "lists what changed.",
    )
    add_data_arguments(parser)
    add_json_option(parser)
    parser.set_defaults(run=_import)
    parser = commands.add_parser(
        "rollback", help="undo the last import", description="Undoes the last import."
    )
    add_json_option(parser)
    parser.set_defaults(run=_roll_back)


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", type=Path, help="a folder, a zip or one file")
    parser.add_argument("--date", default="", help="such as 2026-07-23, for files that have none")


def _import(args: argparse.Namespace) -> None:
    from app.services.data.differences import armies_in_use, in_order
    from app.services.data.imports import import_data
    from app.services.library import open_library
    from app.services.player import open_player_file
    from db.imports.records import UndatedError

    try:
        outcome = import_data(args.path, args.date)
    except UndatedError as error:
        raise InputError(f"{error}; give the data’s date, as in --date 2026-07-23") from None
    with open_library() as library, open_player_file() as file:
        armies = armies_in_use(library, file)
        changes = [] if outcome.repeated else in_order(library.differences(), armies)
    kept = outcome.kept
    for note in kept.notes:
        complain(f"left out: {note}")
    if args.json:
        print_json({"changes": list(map(_for_programs, changes))})
    elif outcome.repeated:
        print_lines([f"{kept.title}, of {kept.date}: already imported, so nothing changed."])
    else:
        done = f"Imported {kept.title}, of {kept.date}: {kept.contents}."
        print_lines([*_for_people(changes), done])


def _for_programs(change: Difference) -> dict[str, Any]:
    return {
        "name": change.name,
        "edition": change.edition,
        "faction": change.faction or None,
        "owner": change.owner or None,
        "field": change.field,
        "old": change.old,
        "new": change.new,
        "overruled": change.overruled_by is not None,
    }


def _for_people(changes: list[Difference]) -> list[str]:
    """Thousands of new things are counted, not listed."""
    from app.services.data.differences import old_and_new, overruling

    rows: list[tuple[str, ...]] = [("Faction", "Name", "Field", "Old", "New", "")]
    for each in (each for each in changes if not each.is_new):
        cells = (each.faction or "Core", each.name, each.field, *old_and_new(each))
        short = (cell if len(cell) <= _WIDEST else cell[: _WIDEST - 1] + "…" for cell in cells)
        rows.append((*short, overruling(each)))
    listed = len(rows) - 1
    counts = f"Values changed: {listed}. New entries: {len(changes) - listed}."
    return [*table(rows, "<<<<<<"), "", counts] if listed else [counts]


def _roll_back(args: argparse.Namespace) -> None:
    from app.services.data.imports import roll_back

    kept = roll_back()
    if args.json:
        print_json({"source": kept.title, "date": kept.date or None})
    else:
        print_lines([f"Rolled back {kept.title}, of {kept.date}."])
