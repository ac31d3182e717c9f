"""`tallyman search`: the rules reference."""

import argparse
import shutil
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json, print_lines, table
from models.base import InputError

if TYPE_CHECKING:
    from db.search import Hit
    from models.army import Army
    from models.library.keys import Source

_MOST_HITS = 20
_WIDEST = 100


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "search",
        help="find a datasheet, weapon, rule, mission, erratum or answer",
        description="Finds things by name, rule number or wording, misspelt or not. Prints the "
        "best in full and lists the rest.",
    )
    parser.add_argument("words", nargs="+", metavar="WORDS")
    parser.add_argument("--edition", type=int, choices=(10, 11), help="both unless given")
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from app.services.library import open_library
    from app.services.reference.search import Reference
    from app.services.reference.text import answer

    words = " ".join(args.words).strip()
    if not words:
        raise InputError("WORDS: there is nothing to search for")
    with open_library() as library:

        def saved_armies() -> "list[Army]":
            from app.services.armies.saved import Armies
            from app.services.player import open_player_file

            with open_player_file() as file:
                return list(Armies(library, file).all().values())

        reference = Reference(library, saved_armies)
        hits = reference.find(words, args.edition, limit=_MOST_HITS)
        pages = ((hit, reference.page(hit.address)) for hit in (hits if args.json else hits[:1]))
        answers = [(hit, *answer(page, hit)) for hit, page in pages if page]
    if args.json:
        print_json([_as_json(*each) for each in answers])
    elif not answers:
        print_lines([f"Nothing matches “{words}”."])
    else:
        print_lines(_for_people(*answers[0], rest=hits[1:]))


def _as_json(hit: "Hit", text: str, source: "Source") -> dict[str, object]:
    return {
        "name": hit.name,
        "kind": hit.kind,
        "edition": hit.edition,
        "mode": hit.mode,
        "faction": hit.faction or None,
        "owner": hit.owner or None,
        "number": hit.number or None,
        "text": text,
        "source": source.name,
        "date": source.date,
        "approximate": source.approximate,
    }


def _for_people(hit: "Hit", text: str, source: "Source", rest: tuple["Hit", ...]) -> Iterator[str]:
    from app.services.reference.wording import dated, whereabouts

    width = max(40, min(shutil.get_terminal_size().columns, _WIDEST))
    if hit.guessed:
        yield from ("Nothing has those words. The nearest:", "")
    yield from (hit.name, whereabouts(hit), "")
    for line in text.splitlines():
        yield from textwrap.wrap(line, width, subsequent_indent="  ")
    yield from ("", f"As of {dated(source)}.") if source.date else ()
    if rest:
        yield from ("", "Also found:")
        rows = [(textwrap.shorten(each.name, 45), whereabouts(each)) for each in rest]
        yield from table(rows, "<<")
