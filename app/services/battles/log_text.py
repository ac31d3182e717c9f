"""A battle's log in words, for the Battle view and the history alike."""

from collections.abc import Iterable
from itertools import groupby

from models.battle.battle import Battle
from models.battle.moment import active_side, phase_of, round_of
from models.battle.step import Step


def log_text(steps: Iterable[Step], battle: Battle, newest_first: bool = False) -> str:
    """Under a heading for each phase in which something happened."""
    order = -1 if newest_first else 1
    told = [step for step in steps if _lines(step)][::order]
    return "\n\n".join(
        "\n".join((_heading(battle, moment), *(line for step in group for line in _lines(step))))
        for moment, group in groupby(told, _moment_after)
    )


def _moment_after(step: Step) -> int:
    moved = (change.new or 0 for change in step.changes if change.path == ("moment",))
    return next(moved, step.moment)


def _heading(battle: Battle, moment: int) -> str:
    player = battle.sides[active_side(moment, battle.first)].name
    return f"Round {round_of(moment)}, {player}: {phase_of(moment)} phase".upper()


def _lines(step: Step) -> list[str]:
    results = [*step.lines, *(f"Warning: {warning}" for warning in step.warnings)]
    # The heading tells of a change of phase.
    return results if step.action == "GoTo" else [step.title, *(f"    {r}" for r in results)]
