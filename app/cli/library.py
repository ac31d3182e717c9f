"""`tallyman library`: which rules are modelled, and importing data."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from app.cli import library_compare, library_datasheets, library_import
from app.cli.output import add_json_option, complain, print_json, print_lines, table
from models.base import InputError
from models.names import fold, suggestion

if TYPE_CHECKING:
    from db.library import CoverageRow

_STATUSES = ("effect", "reminder", "missing")
_CORE = "Core"


def register(subparsers: Any) -> None:
    library = subparsers.add_parser(
        "library", help="the datasheets and rules", description="The datasheets and rules."
    )
    commands = library.add_subparsers(title="commands", metavar="COMMAND", required=True)
    parser = commands.add_parser(
        "coverage",
        help="which rules are modelled",
        description="Counts each faction's rules as effects, reminders, or missing (known by name "
        "alone). With --faction or --status, it lists the rules as well.",
    )
    parser.add_argument("--faction", metavar="NAME", help='one faction, or "core"')
    parser.add_argument("--edition", type=int, choices=(10, 11))
    parser.add_argument("--status", choices=_STATUSES)
    add_json_option(parser)
    parser.set_defaults(run=_coverage)
    library_datasheets.register(commands)
    library_compare.register(commands)
    library_import.register(commands)


def _coverage(args: argparse.Namespace) -> None:
    from msgspec import to_builtins

    from app.services.library import open_library

    with open_library(warn=False) as library:
        for problem in library.problems():
            complain(f"left out: {problem}")
        for notice in library.notices():
            complain(f"loaded: {notice}")
        rows: Sequence[CoverageRow] = library.coverage()
        if args.faction is not None:
            rows = _of_faction(rows, args.faction, library.lineage(args.faction))
    rows = [
        row
        for row in rows
        if args.edition in (None, row.edition) and args.status in (None, row.status)
    ]
    if args.json:
        print_json(to_builtins(rows))
    elif not rows:
        print("No rule matches.")
    else:
        listing = [*_listing(rows), ""] if args.faction or args.status else []
        print_lines([*listing, *_summary(rows)])


def _of_faction(
    rows: Sequence["CoverageRow"], name: str, lineage: Sequence[str]
) -> list["CoverageRow"]:
    if fold(name) == fold(_CORE):
        return [row for row in rows if row.faction is None]
    if not lineage:
        known = {row.faction or _CORE for row in rows}
        raise InputError(f'--faction: there is no faction "{name}"{suggestion(name, known)}')
    return [row for row in rows if row.faction in lineage]


def _listing(rows: Sequence["CoverageRow"]) -> list[str]:
    lines = [("Ed.", "Faction", "Detachment or datasheet", "Kind", "Rule", "CP", "Status")]
    for row in rows:
        mode = "" if row.mode == "standard" else f"({row.mode})"
        owner = f"{row.detachment or row.datasheet or ''} {mode}".strip()
        cp = "" if row.cp is None else str(row.cp)
        faction = row.faction or _CORE
        lines.append((str(row.edition), faction, owner, row.kind, row.name, cp, row.status))
    return table(lines, "><<<<><")


def _summary(rows: Sequence["CoverageRow"]) -> list[str]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in rows:
        counts[str(row.edition), row.faction or _CORE][row.status] += 1
    if len(counts) > 1:
        counts["", "All"] = Counter(row.status for row in rows)
    lines = [("Ed.", "Faction", *map(str.title, _STATUSES))]
    lines += [(*of, *(str(count[each]) for each in _STATUSES)) for of, count in counts.items()]
    return table(lines, "><>>>")
