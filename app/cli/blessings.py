"""`tallyman blessings`: the pairs of Blessings of Khorne that a roll can buy."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from app.cli.output import add_json_option, print_json
from models.base import InputError
from models.phrases import counted

if TYPE_CHECKING:
    from models.rules.rule import Option

_FACTION = "World Eaters"


def register(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "blessings",
        help="the Blessings of Khorne that a roll allows",
        description="Every pair of Blessings of Khorne that eight dice can buy.",
    )
    parser.add_argument(
        "dice", nargs="+", metavar="DICE", help="such as 12223466, with or without spaces or commas"
    )
    parser.add_argument(
        "--combat-patrol",
        action="store_true",
        help="use the 10th-edition Combat Patrol table in place of the 11th-edition codex",
    )
    add_json_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from engine.battle.uses.dice_pool import affords, legal_sets, read_dice

    size, options = _pool(args.combat_patrol)
    dice = read_dice(" ".join(args.dice), size)
    pairs = legal_sets(dice, options, 2)
    if args.json:
        print_json({"pairs": pairs})
    else:
        print(_report(dice, pairs, [option for option in options if affords(dice, [option])]))


def _pool(combat_patrol: bool) -> tuple[int, Sequence["Option"]]:
    """How many dice are rolled, and what they can buy."""
    from app.services.library import open_library

    with open_library() as library:
        if combat_patrol:
            rules = library.army_rules(10, _FACTION, "combat patrol")
        else:
            rules = library.army_rules(11, _FACTION)
    for rule in rules:
        if rule.choose and rule.choose.dice:
            return rule.choose.dice, rule.options
    raise InputError("the library has no table of Blessings of Khorne")


def _report(
    dice: Sequence[int], pairs: Sequence[Sequence[str]], singles: Sequence["Option"]
) -> str:
    roll = " ".join(map(str, sorted(dice)))
    if pairs:
        lines = [f"{roll} allows {counted(len(pairs), 'pairs')}:"]
        lines += [*(f"  {' + '.join(pair)}" for pair in pairs), ""]
    else:
        lines = [f"{roll} allows no pair, only one of these:"]
    return "\n".join([*lines, *(f"{option.name}: {option.summary}" for option in singles)])
