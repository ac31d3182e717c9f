"""`tallyman check`: whether both databases are sound."""

import argparse
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json, print_lines

if TYPE_CHECKING:
    from app.services.safety.soundness import LibraryReport, PlayerReport

_PLAYER = {
    "sound": "sound",
    "absent": "nothing saved yet",
    "damaged": "DAMAGED",
    "newer": "from a NEWER Tallyman",
    "unreadable": "CANNOT BE READ",
}
_LIBRARY = {
    "sound": "sound",
    "built": "sound, built just now",
    "rebuilt": "sound, rebuilt just now: it was damaged or out of date",
    "unusable": "CANNOT BE USED",
}


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "check",
        help="whether your data and the library are sound",
        description="Reads everything that you have saved, and rebuilds the library if it needs "
        "it. Exits 0 when both are sound, and 1 when one is not.",
    )
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from msgspec import to_builtins

    from app.services.safety.soundness import check_library, check_player

    player = check_player()
    library = check_library(player)
    sound = not player.problems and not library.problems
    if args.json:
        report = {"sound": sound, "player": player, "library": library}
        print_json(to_builtins(report))
    else:
        print_lines(_lines(player, library))
    return 0 if sound else 1


def _lines(player: "PlayerReport", library: "LibraryReport") -> list[str]:
    details = [*player.problems] or [player.path]
    if player.format:
        counts = {"format": player.format, "battles": player.battles, **player.kept}
        details.append("; ".join(f"{name}: {count}" for name, count in counts.items()))
    if player.last_backup:
        last = player.last_backup[:16].replace("T", " ")
        details.append(f"backups: {player.backups}, the last at {last} UTC")
    if player.status == "damaged" and player.format:
        details.append("Open the window, and choose Menu > Your data > Mend damaged items.")
    elif player.status == "damaged" and player.backups:
        details.append("Open the window to go back to a backup.")
    return [
        f"Your data: {_PLAYER[player.status]}",
        *(f"  {line}" for line in details),
        f"Library: {_LIBRARY[library.status]}",
        *(f"  {line}" for line in library.problems or [library.path]),
    ]
