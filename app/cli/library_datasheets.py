"""`tallyman library datasheets`: the datasheets that can be fielded now."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json, print_lines
from models.base import InputError
from models.names import suggestion

if TYPE_CHECKING:
    from models.library.datasheet import Datasheet


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "datasheets",
        help="the datasheets that can be fielded now",
        description="Lists the standard-mode datasheets that can be fielded now.",
    )
    parser.add_argument("--faction", metavar="NAME", help="a Chapter includes its parent's")
    parser.add_argument("--edition", type=int, choices=(10, 11), default=11, help="default 11")
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from msgspec import to_builtins

    from app.services.library import open_library

    with open_library() as library:
        factions = library.factions(args.edition)
        if args.faction is not None:
            if not (named := library.faction(args.edition, args.faction)):
                hint = suggestion(args.faction, factions)
                raise InputError(f'--faction: there is no faction "{args.faction}"{hint}')
            factions = (named.name,)
        found = (sheet for each in factions for sheet in library.datasheets(args.edition, each))
        sheets = {sheet.key: sheet for sheet in found if not sheet.legends}.values()
        named_by = {s.key: [rule.name for rule in library.rules(s.rules)] for s in sheets}
    if not args.json:
        print_lines(line for sheet in sheets for line in _lines(sheet, named_by[sheet.key]))
        return
    fields = "faction", "name", "profiles", "weapons", "sizes", "keywords", "faction_keywords"
    print_json(
        [
            {field: to_builtins(getattr(sheet, field)) for field in fields}
            | {"abilities": named_by[sheet.key]}
            for sheet in sheets
        ]
    )


def _lines(sheet: "Datasheet", abilities: list[str]) -> Iterator[str]:
    from db.library.packs.lines import written_size, written_stat_line, written_weapon

    yield f"{sheet.name} ({sheet.faction})"
    weapons = (line for weapon in sheet.weapons for line in written_weapon(weapon))
    lines = *map(written_stat_line, sheet.profiles), *weapons, *map(written_size, sheet.sizes)
    yield from (f"  {line}" for line in (*lines, ", ".join(abilities)) if line)
