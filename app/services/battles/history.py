"""Battles in a line each, for the window and the command line, and the player's record."""

from collections.abc import Callable, Iterable
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from db.player import BattleRow
from engine.score.tally import result, total
from models.battle.battle import Side

HEADINGS = ("Date", "Edition", "Armies", "Score", "Result")


def columns(row: BattleRow) -> tuple[str, str, str, str, str]:
    """Under `HEADINGS`."""
    battle, outcome = row.glance, result(row.glance)
    if battle.deploying:
        standing = "Deploying"
    elif not battle.over:
        standing = f"In progress, round {battle.round}"
    else:
        standing = "Draw" if outcome.winner is None else f"{battle.sides[outcome.winner].name} won"
    return (
        datetime.fromisoformat(row.started).astimezone().strftime("%Y-%m-%d %H:%M"),
        f"{battle.edition}th",
        " v ".join(side.name for side in battle.sides),
        "–".join(str(tally.total) for tally in outcome.tallies),
        standing,
    )


class Record(NamedTuple):
    name: str
    won: int
    drawn: int
    lost: int
    # The averages of the player and of their opponents.
    vp: float
    against: float


def record_by_army(rows: Iterable[BattleRow]) -> list[Record]:
    return _record(rows, lambda own, _: own.army or own.name)


def record_by_faction(rows: Iterable[BattleRow]) -> list[Record]:
    """By the opponent's faction."""
    return _record(rows, lambda _, other: other.faction or "No list")


def _record(rows: Iterable[BattleRow], name_of: Callable[[Side, Side], str]) -> list[Record]:
    """Of finished battles, the most played first."""
    scores: dict[str, list[tuple[int, int]]] = {}
    for battle in (row.glance for row in rows if row.glance.over):
        own = battle.occasion.own
        name = name_of(battle.sides[own], battle.sides[1 - own])
        scores.setdefault(name, []).append((total(battle, own), total(battle, 1 - own)))
    return [
        Record(
            name,
            won=sum(mine > theirs for mine, theirs in games),
            drawn=sum(mine == theirs for mine, theirs in games),
            lost=sum(mine < theirs for mine, theirs in games),
            vp=fmean(mine for mine, _ in games),
            against=fmean(theirs for _, theirs in games),
        )
        for name, games in sorted(scores.items(), key=lambda each: (-len(each[1]), each[0]))
    ]
