"""A battle's log in words, for the Battle view and the history alike."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from engine.battle.log.branches import line_of
from models.battle.battle import Battle
from models.battle.moment import active_side, phase_of, round_of
from models.battle.step import SavedBattle, Step
from models.phrases import counted

# Their titles name the round and the phase, as a heading does.
_CHANGES_OF_PHASE = ("GoTo", "BeginBattle")


def log_text(steps: Iterable[Step], battle: Battle, newest_first: bool = False) -> str:
    """Under a heading for each phase in which something happened."""
    steps = list(steps)
    begun = next((number for number, step in enumerate(steps) if _begins(step)), None)
    if begun is None:
        begun = len(steps) if battle.deploying else 0
    told = [
        (_heading(battle, _moment_after(step)) if number >= begun else "BEFORE THE BATTLE", step)
        for number, step in enumerate(steps)
        if _lines(step)
    ]
    if newest_first:
        told.reverse()
    return "\n\n".join(
        "\n".join((heading, *(line for _, step in group for line in _lines(step))))
        for heading, group in groupby(told, itemgetter(0))
    )


def branch_titles(saved: SavedBattle) -> dict[int, str]:
    """Each line of play that was played over, by its index, those that go furthest first."""
    lines = sorted(enumerate(saved.branches), key=lambda line: -line[1].fork - len(line[1].steps))
    return {index: _branch_title(saved, index) for index, _ in lines}


def _branch_title(saved: SavedBattle, index: int) -> str:
    """Where the line ends and with what, and how many steps are its own."""
    steps = saved.branches[index].steps
    last, moment = steps[-1], _moment_after(steps[-1])
    title = f"{last.title.split(' · ')[0]} ({counted(len(steps), 'steps')})"
    if last.action in _CHANGES_OF_PHASE:
        return title
    if saved.start.get("deploying") and not any(map(_begins, line_of(saved, index))):
        return f"Before the battle: {title}"
    return f"Round {round_of(moment)}, {phase_of(moment).capitalize()}: {title}"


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
    if step.action in _CHANGES_OF_PHASE:
        return results
    return [step.title, *(f"    {line}" for line in results)]
