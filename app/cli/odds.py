"""`tallyman odds`: the exact odds of scenarios in a file, or of one library unit on another."""

import argparse
import sys
from pathlib import Path
from typing import Any

from app.cli.output import add_json_option
from models.base import InputError, located

_STANDARD_INPUT = "standard input"


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "odds",
        help="the exact odds of an attack",
        description="The exact odds of an attack. Give a file, or --attacker and --target.",
    )
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="one scenario or a list, as JSON; - reads a pipe"
    )
    parser.add_argument("--attacker", metavar="NAME", help="a library unit, at its smallest size")
    parser.add_argument("--target", metavar="NAME", help="a library unit, at its smallest size")
    parser.add_argument("--weapon", metavar="PROFILE", help="use only this weapon or profile")
    parser.add_argument("--distance", type=float, metavar="INCHES", help="between the two units")
    parser.add_argument("--edition", type=int, choices=(10, 11), help="of the units; default 11")
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    options = ("attacker", "target", "weapon", "distance", "edition")
    given = [option for option in options if getattr(args, option) is not None]
    if args.file is not None:
        if given:
            raise InputError(f"--{given[0]} is for library units; a scenario file is complete")
        print(_of_file(args.file, args.json))
    elif args.attacker is None or args.target is None:
        raise InputError("odds needs a FILE, or both --attacker and --target")
    else:
        print(_of_units(args))


def _of_file(file: str, as_json: bool) -> str:
    from app.cli import odds_json
    from app.services.odds.scenario_files import read_scenarios, scenarios_in
    from engine.attack import resolve

    name = _STANDARD_INPUT if file == "-" else file
    found = scenarios_in(sys.stdin.buffer, name) if file == "-" else read_scenarios(Path(file))
    batch = isinstance(found, list)
    scenarios = found if isinstance(found, list) else [found]
    results = []
    for number, scenario in enumerate(scenarios, 1):
        with located(f"{name}: scenario {number}" if batch else name):
            results.append(resolve(scenario, explain=not (as_json or batch)))
    if as_json:
        values = [odds_json.result(odds) for odds in results]
        return odds_json.text(values if batch else values[0])

    from app.cli import odds_tables

    if batch:
        return odds_tables.summary(scenarios, results)
    return odds_tables.report(scenarios[0], results[0])


def _of_units(args: argparse.Namespace) -> str:
    from app.cli import odds_json, odds_tables
    from app.cli.odds_units import play_between
    from app.services.library import open_library
    from models.attack.scenario_format import scenario_to_json

    with open_library() as library:
        play = play_between(
            library, args.attacker, args.target, args.weapon, args.edition or 11, args.distance
        )
    if args.json:
        scenario = scenario_to_json(play.scenario)
        return odds_json.text(odds_json.result(play.odds) | {"scenario": scenario})
    return odds_tables.report(play.scenario, play.odds)
