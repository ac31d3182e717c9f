"""Checking that a log from elsewhere can be opened, undone and redone from end to end."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from msgspec import UNSET

from engine.battle.log.branches import forks_of
from engine.battle.log.changes import redo, undo
from engine.battle.log.replay import COPIED_RULES, Document, document_of
from models.base import InputError
from models.battle.battle import Battle
from models.battle.moment import LAST_MOMENT, ROUNDS
from models.battle.step import Change, SavedBattle, Step

_LONGEST_UID = 200


def check_log(saved: SavedBattle) -> None:
    """Raises an InputError that names the first step, on any line of play, that is not sound."""
    place = "its heading"
    try:
        _check_heading(saved)
        place = "its branches"
        _check_branches(saved)
        place = "its start"
        document, forks = document_of(saved.start), forks_of(saved)
        whole = msgspec.convert(document, Battle)
        _check_battle(whole)
        # Depth first over one document: a line's next step to play, or a step to take back.
        todo: list[tuple[int | None, int, Battle] | Step]
        todo = [(line, 0, whole) for line in (*forks.get((None, 0), ()), None)]
        while todo:
            if isinstance(task := todo.pop(), Step):
                undo(document, task.changes)
                continue
            line, number, whole = task
            fork, steps = _own_steps(saved, line)
            if number < fork + len(steps):
                place = f"step {number + 1}" + ("" if line is None else f" of branch {line}")
                step = steps[number - fork]
                whole = _play(document, whole, step)
                lines = (*forks.get((line, number + 1), ()), line)
                todo += [step, *((each, number + 1, whole) for each in lines)]
    except (msgspec.ValidationError, ValueError, OverflowError) as error:
        raise InputError(f"damaged at {place}: {error}") from None


def _own_steps(saved: SavedBattle, line: int | None) -> tuple[int, tuple[Step, ...]]:
    """How many steps the line shares with its parent, and those that follow."""
    if line is None:
        return 0, saved.steps
    return saved.branches[line].fork, saved.branches[line].steps


def _check_branches(saved: SavedBattle) -> None:
    """A branch forks later than its parent does, so none is its own ancestor."""
    for index, branch in enumerate(saved.branches):
        fault = f"branch {index} does not leave a line of play"
        _require(branch.parent is None or 0 <= branch.parent < len(saved.branches), fault)
        fork, steps = _own_steps(saved, branch.parent)
        earliest = 0 if branch.parent is None else fork + 1
        _require(earliest <= branch.fork < fork + len(steps), fault)
        _require(bool(branch.steps), f"branch {index} has no steps")


def _play(document: Document, before: Battle, step: Step) -> Battle:
    """Checks the step and applies it to `document`. Returns the battle that it leads to."""
    datetime.fromisoformat(step.time)
    _require(0 <= step.moment <= LAST_MOMENT, f"there is no moment {step.moment}")
    for change in step.changes:
        _check_change(document, change)
        redo(document, [change])
    after = _converted(document, before, step.changes)
    _check_battle(after)
    return after


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _check_heading(saved: SavedBattle) -> None:
    _require(0 < len(saved.uid) <= _LONGEST_UID, f"a uid has 1 to {_LONGEST_UID} characters")
    _require(1970 < datetime.fromisoformat(saved.started).year < 3000, "its date is out of range")
    _require(0 <= saved.cursor <= len(saved.steps), f"it has no step {saved.cursor}")
    _require(all(0 <= seconds < 1e9 for seconds in saved.clocks), "a clock is out of range")


def _check_change(document: Document, change: Change) -> None:
    """Undo puts `old` back, so `old` must be what is there."""
    fault = f"its change to {'.'.join(map(str, change.path))} does not follow from the step before"
    _require(bool(change.path) and not (change.old is UNSET and change.new is UNSET), fault)
    found: Any = document
    for key in change.path:
        parent = found
        if isinstance(parent, list):
            _require(isinstance(key, int) and 0 <= key <= len(parent), fault)
            found = parent[int(key)] if key != len(parent) else UNSET
        else:
            _require(isinstance(parent, dict) and isinstance(key, str), fault)
            found = parent.get(key, UNSET)
    _require(found == change.old, fault)
    if isinstance(parent, list) and change.new is UNSET:
        _require(change.path[-1] == len(parent) - 1, fault)


def _converted(document: Document, before: Battle, changes: tuple[Change, ...]) -> Battle:
    """Converts only the units and rules that changed: all of them at every step would be slow."""
    touched = {change.path[:2] for change in changes}
    lighter, kept = dict(document), {}
    for field in ("units", *COPIED_RULES):
        if (field,) not in touched and field in document:
            kept[field] = getattr(before, field)
            keys = [path[1] for path in touched if path[0] == field]
            lighter[field] = {key: document[field][key] for key in keys if key in document[field]}
            if keys:
                kept[field] = {key: value for key, value in kept[field].items() if key not in keys}
    battle = msgspec.convert(lighter, Battle)
    merged = {field: old | getattr(battle, field) for field, old in kept.items()}
    return msgspec.structs.replace(battle, **merged)


def _check_battle(battle: Battle) -> None:
    if fault := next(_faults(battle), ""):
        raise ValueError(fault)


def _faults(battle: Battle) -> Iterator[str]:
    """What the types allow, but the window could not show."""
    if not 0 <= battle.moment <= LAST_MOMENT or battle.first not in (0, 1):
        yield "its moment or its first player is out of range"
    for side in battle.sides:
        yield from (f'it lacks the rule "{key}"' for key in side.rules if key not in battle.rules)
        if any(not 1 <= award.round <= ROUNDS for award in side.score.awards):
            yield f"an award of {side.name} is for no round"
    for use in (*battle.uses, *battle.waiting, *(kept.use for kept in battle.lasting)):
        rule = battle.rules.get(use.ref.rule)
        if rule is None or not 0 <= use.ref.clause <= len(rule.also):
            yield f'it lacks the rule "{use.ref.rule}"'
    counts = ((each.unit, each.target) for each in battle.in_range)
    for both in (*battle.engagements, *(each.units for each in battle.distances), *counts):
        if not set(both) <= battle.units.keys():
            yield "it has a distance to a unit that it lacks"
    for key, unit in battle.units.items():
        if key != unit.id or unit.side not in (0, 1):
            yield f"{unit.name} has the wrong id or side"
        for part in unit.parts:
            if part.datasheet not in battle.datasheets:
                yield f'it lacks the datasheet "{part.datasheet}"'
        if not {model.part for model in unit.models} <= set(range(len(unit.parts))):
            yield f"a model of {unit.name} belongs to no datasheet"
