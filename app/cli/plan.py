"""`tallyman plan`: every unit of one list against every unit of another."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json, print_lines, table
from models.base import InputError, located

if TYPE_CHECKING:
    from engine.plan.grid import Grid
    from models.battle.battle import Battle

_MOST_PAIRS = 10_000


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "plan",
        help="each unit of one army against each unit of another",
        description="What each unit of an army would do to each enemy unit, shooting and "
        "fighting, at full strength and with every switch off.",
    )
    parser.add_argument("army", type=Path, metavar="ARMY_FILE", help="the attacker's list")
    parser.add_argument("enemy", type=Path, metavar="ENEMY_FILE", help="the enemy's list")
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from engine.plan.grid import NO_ODDS, grid
    from engine.plan.planner import Planner
    from models.battle.plan import PHASE_OF, Plan

    battle, notes = _deployed(args.army, args.enemy)
    planner = Planner(battle, 0)
    grids = {
        phase: grid(planner, Plan(side=0), [attack], weapons_only=True)
        for attack, phase in PHASE_OF.items()
    }
    rows = []
    for phase, found in grids.items():
        for attacker in found.attackers:
            for target in found.targets:
                cell = found.cells[attacker.id, target.id]
                toll, reason = cell.toll, cell.reason
                if reason.startswith(NO_ODDS):
                    notes.append(f"{attacker.name} against {target.name} ({phase}). {reason}")
                    continue
                rows.append(
                    {
                        "attacker": attacker.name,
                        "target": target.name,
                        "phase": phase,
                        "destroyed": toll.destroyed if toll else 0.0,
                        "mean_damage": toll.wounds if toll else 0.0,
                        "mean_points": toll.points if toll else 0.0,
                        "not_counted": cell.not_counted,
                    }
                )
    if args.json:
        print_json({"grid": rows, "notes": notes})
    else:
        cells = (cell for found in grids.values() for cell in found.cells.values())
        left_out = ", ".join(dict.fromkeys(name for cell in cells for name in cell.not_counted))
        print_lines([*_report(grids), *[f"Not counted: {left_out}."] * bool(left_out), *notes])


def _deployed(*paths: Path) -> tuple["Battle", list[str]]:
    from app.services.armies.list_files import read_list_file
    from app.services.armies.muster import field_army
    from app.services.armies.saved import Armies
    from app.services.library import open_library
    from app.services.player import open_player_file
    from engine.battle.reducer import begin
    from engine.battle.setup import deploy

    musters, notes = [], []
    with open_library() as library, open_player_file() as file:
        corrections = Armies(library, file).corrections()
        for path in paths:
            reading = read_list_file(library, path, corrections)
            fielded = field_army(library, reading.army)
            musters.append(fielded.muster)
            notes += [f"{path}: {gap}" for gap in fielded.gaps]
            notes += [f"{path}: not read: {line}" for line in reading.unread]
    with located(f"{paths[0]} and {paths[1]}"):
        battle = deploy((musters[0], musters[1]))
    if (pairs := len(battle.army(0)) * len(battle.army(1))) > _MOST_PAIRS:
        raise InputError(
            f"{paths[0]} and {paths[1]}: {pairs:,} pairs of units, and the most is {_MOST_PAIRS:,}"
        )
    return begin(battle).battle, notes


def _report(grids: "dict[Any, Grid]") -> list[str]:
    from app.services.planning.wording import cell_text

    targets = next(iter(grids.values())).targets
    numbers = [str(number) for number in range(1, len(targets) + 1)]
    lines = ["Targets", *table([(n, u.name) for n, u in zip(numbers, targets, strict=True)], "><")]
    for phase, found in grids.items():
        for title, measure in (("% chance to destroy", "destroyed"), ("mean wounds", "wounds")):
            rows = [[f"{phase.capitalize()}: {title}", *numbers]]
            for attacker in found.attackers:
                tolls = (found.cells[attacker.id, target.id].toll for target in targets)
                rows.append(
                    [
                        attacker.name,
                        *(cell_text(getattr(t, measure), measure) if t else "-" for t in tolls),
                    ]
                )
            lines += ["", *table(rows, "<" + ">" * len(targets))]
    return lines
