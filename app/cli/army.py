"""`tallyman army`: importing an army list."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json, print_lines, table

if TYPE_CHECKING:
    from engine.lists.reader import Reading
    from models.army import ArmyUnit, Muster

_NO_EDITION = (
    "The library has no {}th-edition datasheets for most of this army. To get them, import "
    "Wahapedia’s export with “tallyman library import”. Or play the list on 11th-edition "
    "datasheets (--edition 11)."
)


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser("army", help="import an army list", description="Army lists.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    importing = commands.add_parser(
        "import",
        help="read a list and save it",
        description="Reads a list from the official app, New Recruit, ListForge, War Organ, "
        "Ironbuilt or BattleScribe, or a typed one, checks it and saves it among your armies.",
    )
    importing.add_argument("file", metavar="FILE", help="- reads a pipe")
    importing.add_argument("--dry-run", action="store_true", help="read it, but save nothing")
    importing.add_argument(
        "--edition", type=int, choices=(10, 11), help="play it on this edition's datasheets"
    )
    add_json_option(importing)
    importing.set_defaults(run=_import)


def _import(args: argparse.Namespace) -> None:
    from app.services.armies.list_files import read_list_file
    from app.services.armies.muster import field_army
    from app.services.armies.saved import Armies
    from app.services.armies.verdict import verdict_on
    from app.services.library import open_library
    from app.services.player import open_player_file

    with open_library() as library, open_player_file() as file:
        armies = Armies(library, file)
        source = sys.stdin.buffer if args.file == "-" else Path(args.file)
        reading = read_list_file(library, source, armies.corrections(), args.edition)
        fielded = field_army(library, reading.army)
        verdict = verdict_on(library, fielded)
        saved_as = None if args.dry_run else armies.add(reading.army)[1].name
    notes = [*reading.notices, *_guesses(reading)]
    if reading.lacks_edition:
        notes.insert(0, _NO_EDITION.format(reading.army.edition))
    else:
        notes += fielded.gaps
    if args.json:
        judged = {"warnings": verdict.warnings, "unchecked": verdict.caveats}
        print_json(
            _as_json(reading, fielded.muster) | {"notes": notes, **judged, "saved_as": saved_as}
        )
        return
    ending = f"Saved as “{saved_as}”." if saved_as else "Nothing was saved."
    unread = (f"Not understood: {line}" for line in reading.unread)
    faults = (f"  {line}" for line in (*verdict.warnings, *verdict.caveats))
    judgement = f"{verdict.word}: {verdict.total}", *faults
    print_lines((*_as_table(reading, fielded.muster), "", *judgement, "", *notes, *unread, ending))


def _guesses(reading: "Reading") -> Iterator[str]:
    doubts = [doubt for doubt in reading.doubts if not doubt.settled]
    for doubt in doubts:
        if doubt.kind in ("edition", "faction"):
            yield doubt.text
        elif doubt.kind not in ("line", "leader"):
            label = next(label for label, answer in doubt.choices if answer == doubt.chosen)
            yield f"{doubt.text} Chosen: {label}."
    if any(doubt.kind == "leader" for doubt in doubts):
        yield "The list does not say which units its leaders join; choose under Armies."


def _totals(unit: "ArmyUnit", field: str) -> list[dict[str, Any]]:
    counts: Counter[str] = Counter()
    for row in unit.models:
        for name in getattr(row, field):
            counts[name] += row.count
    return [{"name": name, "count": count} for name, count in counts.items()]


def _enhancement(muster: "Muster", place: int) -> str | None:
    key = muster.army.units[place].enhancement
    return muster.rules[key].name if key else None


def _as_json(reading: "Reading", muster: "Muster") -> dict[str, Any]:
    from engine.army.prices import army_points

    army = reading.army
    return {
        "name": army.name,
        "faction": army.faction,
        "edition": army.edition,
        "detachments": army.detachments,
        "battle_size": army.size,
        "stated_points": reading.stated_points,
        "points": army_points(army),
        "unread": reading.unread,
        "units": [
            {
                "name": unit.name,
                "models": unit.count,
                "weapons": _totals(unit, "weapons"),
                "wargear": _totals(unit, "wargear"),
                "points": unit.points,
                "enhancement": _enhancement(muster, place),
                "warlord": unit.warlord,
                "leads": unit.leads,
                "resolved": reading.resolved[place],
            }
            for place, unit in enumerate(army.units)
        ],
    }


def _as_table(reading: "Reading", muster: "Muster") -> Iterator[str]:
    from engine.army.edits import numbered_names
    from engine.army.prices import army_points

    army = reading.army
    names = numbered_names(army.units)
    yield f"{army.name}: {army.faction}, {army.edition}th edition, {army_points(army)} points"
    yield from [", ".join(army.detachments)] * bool(army.detachments)
    rows = [("Unit", "Models", "Points", "")]
    for place, unit in enumerate(army.units):
        remarks = (
            "not in the library" * (not reading.resolved[place]),
            "Legends" * muster.datasheets[muster.army.units[place].datasheet].legends,
            "warlord" * unit.warlord,
            "" if unit.leads is None else f"leads {names[unit.leads]}",
            _enhancement(muster, place),
        )
        price = "" if unit.points is None else str(unit.points)
        rows.append((names[place], str(unit.count), price, "; ".join(filter(None, remarks))))
    yield from ("", *table(rows, "<>><"))
