"""The figures of an attack as a spreadsheet."""

from collections.abc import Iterator, Sequence

from app.services.spreadsheets import csv_bytes
from engine.distribution import at_least
from models.attack.odds import Losses, Odds

_HEADER = ("attack", "figure", "pool", "n", "value", "at least", "why")
_Line = tuple[str | int | float, ...]


def odds_csv(results: Sequence[tuple[str, Odds]]) -> bytes:
    """One table for these named results."""
    rows = ((title, *line) for title, odds in results for line in _lines(odds))
    return csv_bytes([_HEADER, *(row + ("",) * (len(_HEADER) - len(row)) for row in rows)])


def _lines(odds: Odds) -> Iterator[_Line]:
    yield from _losses(odds, "")
    if odds.attacker:
        yield from _losses(odds.attacker, "attacker ")
    for funnel in odds.funnels:
        for stage in funnel.stages:
            yield f"mean {stage.name} of pool", funnel.name, "", stage.mean, "", stage.why
    for figure, lines in (("assumed", odds.assumed), ("not counted", odds.not_counted)):
        for line in lines:
            yield figure, "", "", "", "", line


def _losses(losses: Losses, whose: str) -> Iterator[_Line]:
    yield f"{whose}destroyed", "", "", losses.destroyed
    yield f"{whose}mean wounds lost", "", "", losses.mean_damage
    yield f"{whose}mean models slain", "", "", losses.mean_slain
    for figure, chances in (("wounds lost", losses.damage), ("models slain", losses.slain)):
        for count, both in enumerate(zip(chances, at_least(chances), strict=True)):
            yield whose + figure, "", count, *both
