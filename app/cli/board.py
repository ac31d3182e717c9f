"""`tallyman board`: the facts of a position."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json, print_lines, table

if TYPE_CHECKING:
    from engine.board.position import Position, Squad

_Facts = dict[str, Any]


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "board",
        help="distance, sight, cover, charges and objectives in a position",
        description="The facts of a position in 11th edition, from a JSON file of where models "
        "and terrain stand.",
    )
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a position; see docs/file-formats.md"
    )
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    facts = _facts(args.file)
    if args.json:
        print_json(facts)
    else:
        print_lines(_report(facts))


def _facts(path: Path) -> _Facts:
    from app.services.board_files import read_position
    from engine.board.position import coherent, controller
    from models.board.position_file import COLOURS

    file, position = read_position(path)
    objectives = []
    for given, site in zip(file.objectives, position.terrain.layout.objectives, strict=True):
        sums = position.control(site)
        side = controller(sums, COLOURS.index(given.secured_by) if given.secured_by else None)
        holder = None if side is None else COLOURS[side]
        objectives.append({"id": site.name, "red": sums[0], "blue": sums[1], "controller": holder})
    return {
        "pairs": [
            _pair(position, unit, target)
            for unit in position.squads
            for target in position.enemies(unit.side)
        ],
        "units": [{"id": unit.id, "coherent": coherent(unit.bases)} for unit in position.squads],
        "objectives": objectives,
    }


def _pair(position: "Position", unit: "Squad", target: "Squad") -> _Facts:
    from fractions import Fraction

    from engine.board.moves import charge
    from engine.board.sight import sight
    from engine.chances import charge_chance

    seen, roll = sight(position.terrain, unit, target), charge(position, unit, target)
    chance = Fraction(charge_chance(roll.inches)).limit_denominator(36)
    return {
        "unit": unit.id,
        "target": target.id,
        "distance": round(float(seen.gaps.min()), 3),
        "engaged": position.engaged(unit, target),
        "visible": seen.visible.tolist(),
        "cover": seen.cover.tolist(),
        "charge": {"dice_needed": roll.dice_needed(), "chance": str(chance)},
    }


def _report(facts: _Facts) -> Iterator[str]:
    rows = [("Unit", "Target", "Distance", "Models that see it", "Cover from", "Charge")]
    for pair in facts["pairs"]:
        seeing = [any(row) for row in pair["visible"]]
        covered = sum(sees and cover for sees, cover in zip(seeing, pair["cover"], strict=True))
        dice, chance = pair["charge"]["dice_needed"], pair["charge"]["chance"]
        rows.append(
            (
                pair["unit"],
                pair["target"],
                f'{pair["distance"]:.2f}"',
                f"{sum(seeing)} of {len(seeing)}",
                f"{covered} of {sum(seeing)}" if any(seeing) else "-",
                "engaged" if pair["engaged"] else f"{dice}+ ({chance})" if dice else "-",
            )
        )
    yield from table(rows, "<<>>><") if facts["pairs"] else ["No unit has an enemy on the table."]
    if scattered := [unit["id"] for unit in facts["units"] if not unit["coherent"]]:
        yield from ("", f"Out of coherency: {', '.join(scattered)}")
    if facts["objectives"]:
        held = [
            (each["id"], str(each["red"]), str(each["blue"]), each["controller"] or "nobody")
            for each in facts["objectives"]
        ]
        yield from ("", *table([("Objective", "Red", "Blue", "Controlled by"), *held], "<>><"))
