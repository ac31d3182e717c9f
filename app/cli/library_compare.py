"""`tallyman library compare`: where the shipped packs and a data set have different rules."""

import argparse
from typing import Any

from app.cli.library_import import add_data_arguments
from app.cli.output import add_json_option, print_json, print_lines, table


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "compare",
        help="where the shipped packs and a data set differ",
        description="Lists the data's rules that no pack covers, the packs' rules that the data "
        "lacks, and those that it words otherwise. It imports nothing.",
    )
    add_data_arguments(parser)
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from db.imports.files import gather
    from db.imports.reader import read_files
    from db.library.build import shipped_contents
    from db.library.comparison import findings
    from models.base import located

    files = gather(args.path)
    with located(args.path):
        data = read_files(files, args.date)
    fields = "finding", "faction", "owner", "kind", "name"
    rows = [
        (finding, rule.faction, rule.owner, rule.kind, rule.name)
        for finding, rule in findings(shipped_contents(), data)
    ]
    if args.json:
        print_json([dict(zip(fields, row, strict=True)) for row in rows])
    else:
        heading = tuple(map(str.title, fields))
        print_lines(table([heading, *rows], "<<<<<") if rows else ["The packs agree with it."])
