"""`tallyman battle`: the history of battles, and moving one to another computer."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json, print_lines, table

if TYPE_CHECKING:
    from db.player import BattleRow


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "battle", help="list, export and import battles", description="The history of battles."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    listing = commands.add_parser("list", help="every battle, newest first")
    add_json_option(listing)
    listing.set_defaults(run=_list)

    export = commands.add_parser("export", help="print one battle with its whole log, as JSON")
    export.add_argument("id", type=int, metavar="ID", help="as `battle list` shows it")
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="write it here instead")
    export.add_argument("--json", action="store_true", help="it is JSON with or without this")
    export.set_defaults(run=_export)

    importing = commands.add_parser("import", help="add an exported battle to the history")
    importing.add_argument("file", metavar="FILE", help="- reads a pipe")
    add_json_option(importing)
    importing.set_defaults(run=_import)


def _list(args: argparse.Namespace) -> None:
    from app.services.battles.history import HEADINGS, columns
    from app.services.player import open_player_file
    from db.player import BattleStore

    with open_player_file() as file:
        rows = BattleStore(file).rows()
    if args.json:
        print_json([_as_json(row) for row in rows])
    elif not rows:
        print("No battles yet.")
    else:
        lines = table([("ID", *HEADINGS), *((str(r.id), *columns(r)) for r in rows)], "><<<><")
        print_lines(lines)


def _export(args: argparse.Namespace) -> None:
    from app.services.battles.battle_files import battle_text, write_battle
    from app.services.battles.sound_battle import sound_battle
    from app.services.player import open_player_file
    from db.player import BattleStore

    with open_player_file() as file:
        saved = sound_battle(BattleStore(file), args.id)
    if args.output:
        write_battle(args.output, saved)
    else:
        sys.stdout.write(battle_text(saved))


def _import(args: argparse.Namespace) -> None:
    from app.services.battles.battle_files import battle_in, import_battle, read_battle
    from app.services.player import open_player_file
    from db.player import BattleStore

    piped = args.file == "-"
    saved = battle_in(sys.stdin.buffer, "standard input") if piped else read_battle(Path(args.file))
    with open_player_file() as file:
        imported = import_battle(BattleStore(file), saved)
    if args.json:
        print_json({"id": imported.id, "status": imported.status})
    else:
        print_lines([imported.message])


def _as_json(row: "BattleRow") -> dict[str, Any]:
    from engine.score.tally import result

    battle, outcome = row.glance, result(row.glance)
    return {
        "id": row.id,
        "uid": row.uid,
        "started": row.started,
        "edition": battle.edition,
        "size": battle.size,
        "round": battle.round,
        "over": battle.over,
        "winner": outcome.winner if battle.over else None,
        "sides": [
            {"name": side.name, "faction": side.faction or None, "vp": tally.total}
            for side, tally in zip(battle.sides, outcome.tallies, strict=True)
        ],
        "own": battle.occasion.own,
        "opponent": battle.occasion.opponent or None,
        "event": battle.occasion.event or None,
    }
