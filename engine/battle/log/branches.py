"""The lines of play that a battle has left: setting one aside, going back to one, merging two logs.

A line is named by its branch's index in `SavedBattle.branches`, or by None for the one in play.
"""

from msgspec.structs import replace

from models.battle.step import Branch, SavedBattle, Step


def line_of(saved: SavedBattle, line: int | None) -> tuple[Step, ...]:
    """Every step of the line, from the start of the battle."""
    if line is None:
        return saved.steps
    branch = saved.branches[line]
    steps = branch.steps
    while branch.parent is not None:
        parent = saved.branches[branch.parent]
        steps, branch = parent.steps[: branch.fork - parent.fork] + steps, parent
    return saved.steps[: branch.fork] + steps


def forks_of(saved: SavedBattle) -> dict[tuple[int | None, int], list[int]]:
    """The branches that leave each line, by that line and the number of steps that they share."""
    forks: dict[tuple[int | None, int], list[int]] = {}
    for index, branch in enumerate(saved.branches):
        forks.setdefault((branch.parent, branch.fork), []).append(index)
    return forks


def with_step(saved: SavedBattle, step: Step) -> SavedBattle:
    """The log with `step` played at its cursor. What could have been redone becomes a branch."""
    if saved.cursor == len(saved.steps):
        return replace(saved, steps=(*saved.steps, step), cursor=saved.cursor + 1)
    branches = (*saved.branches, Branch(fork=saved.cursor, steps=(step,)))
    return taken_up(replace(saved, branches=branches), len(saved.branches))


def taken_up(saved: SavedBattle, line: int) -> SavedBattle:
    """The log with that line in play, and the cursor at its end. No step is dropped."""
    path = [line]
    while (parent := saved.branches[path[-1]].parent) is not None:
        path.append(parent)
    for index in reversed(path):
        saved = _swapped(saved, index)
    return replace(saved, cursor=len(saved.steps))


def merged(saved: SavedBattle, other: SavedBattle) -> SavedBattle:
    """`saved`, with each line of `other` that it lacks. The two have the same start."""
    if (saved.steps, saved.branches) != (other.steps, other.branches):
        for line in (None, *range(len(other.branches))):
            saved = _with_line(saved, line_of(other, line))
    return saved


def _swapped(saved: SavedBattle, index: int) -> SavedBattle:
    """Exchanges a branch of the line in play with the rest of that line, which takes its index."""
    chosen, branches = saved.branches[index], list(saved.branches)
    for number, branch in enumerate(branches):
        if branch.parent == index:
            branches[number] = replace(branch, parent=None)
        elif branch.parent is None and branch.fork > chosen.fork:
            branches[number] = replace(branch, parent=index)
    branches[index] = Branch(fork=chosen.fork, steps=saved.steps[chosen.fork :])
    return replace(saved, steps=saved.steps[: chosen.fork] + chosen.steps, branches=tuple(branches))


def _with_line(saved: SavedBattle, steps: tuple[Step, ...]) -> SavedBattle:
    forks = forks_of(saved)
    line, fork, own = None, 0, saved.steps
    for number, step in enumerate(steps):
        if number == fork + len(own):
            return _extended(saved, line, steps[number:])
        if own[number - fork] != step:
            same = (i for i in forks.get((line, number), ()) if saved.branches[i].steps[0] == step)
            if (found := next(same, None)) is None:
                new = Branch(parent=line, fork=number, steps=steps[number:])
                return replace(saved, branches=(*saved.branches, new))
            line, fork, own = found, number, saved.branches[found].steps
    return saved


def _extended(saved: SavedBattle, line: int | None, steps: tuple[Step, ...]) -> SavedBattle:
    if line is None:
        return replace(saved, steps=saved.steps + steps)
    branches = list(saved.branches)
    branches[line] = replace(branches[line], steps=branches[line].steps + steps)
    return replace(saved, branches=tuple(branches))
