"""A battle's log in words, for the Battle view and the history alike."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from models.battle.battle import Battle
from models.battle.moment import active_side, phase_of, round_of
from models.battle.step import Branch, SavedBattle, Step


def log_text(steps: Iterable[Step], battle: Battle, newest_first: bool = False) -> str:
    """Under a heading for each phase in which something happened."""
    order, steps = -1 if newest_first else 1, list(steps)
    begun = next(
        (n for n, step in enumerate(steps) if _begins(step)), len(steps) * battle.deploying
    )
    told = [
        (_heading(battle, _moment_after(step)) if number >= begun else "BEFORE THE BATTLE", step)
        for number, step in enumerate(steps)
        if _lines(step)
    ]
    return "\n\n".join(
        "\n".join((heading, *(line for _, step in group for line in _lines(step))))
        for heading, group in groupby(told[::order], itemgetter(0))
    )


def branch_titles(saved: SavedBattle) -> dict[int, str]:
    """Each line of play that was played over, by its index, those that go furthest first."""
    lines = sorted(enumerate(saved.branches), key=lambda line: -line[1].fork - len(line[1].steps))
    return {index: _branch_title(branch) for index, branch in lines}


def _branch_title(branch: Branch) -> str:
    last, count = branch.steps[-1], len(branch.steps)
    moment = _moment_after(last)
    where = f"Round {round_of(moment)}, {phase_of(moment).capitalize()}"
    return f"{where}: {last.title.split(' · ')[0]} ({count} step{'s' * (count > 1)})"


def _begins(step: Step) -> bool:
    return any(change.path == ("deploying",) for change in step.changes)


def _moment_after(step: Step) -> int:
    moved = (change.new or 0 for change in step.changes if change.path == ("moment",))
    return next(moved, step.moment)


def _heading(battle: Battle, moment: int) -> str:
    player = battle.sides[active_side(moment, battle.first)].name
    return f"Round {round_of(moment)}, {player}: {phase_of(moment)} phase".upper()


def _lines(step: Step) -> list[str]:
    results = [*step.lines, *(f"Warning: {warning}" for warning in step.warnings)]
    # The heading tells of a change of phase.
    return (
        results
        if step.action in ("GoTo", "BeginBattle")
        else [step.title, *(f"    {r}" for r in results)]
    )
