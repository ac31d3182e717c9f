"""One player's score as a score sheet has it: a line for each card, a column for each round."""

from typing import NamedTuple

from engine.score.awards import describe
from engine.score.tally import Tally
from models.battle.moment import ROUNDS
from models.score.score import AwardKind

_ORDER: tuple[AwardKind, ...] = ("primary", "secondary", "painted", "other")


class SheetLine(NamedTuple):
    title: str
    kind: AwardKind
    # The VP that count in each round; None where nothing was entered.
    rounds: tuple[int | None, ...]
    total: int


def sheet_lines(counted: Tally) -> list[SheetLine]:
    """End-of-battle VP stand in the last round played. A painted army belongs to no round."""
    by_card: dict[tuple[AwardKind, str], list[tuple[int, int]]] = {}
    for each in sorted(counted.awards, key=lambda each: _ORDER.index(each.award.kind)):
        award = each.award
        by_card.setdefault((award.kind, describe(award)), []).append((award.round, each.vp))
    lines = []
    for (kind, title), awards in by_card.items():
        entered = [[vp for n, vp in awards if n == number] for number in range(1, ROUNDS + 1)]
        rounds = tuple(sum(vp) if vp and kind != "painted" else None for vp in entered)
        lines.append(SheetLine(title, kind, rounds, sum(vp for _, vp in awards)))
    return lines
