"""What is to be scored, drawn or discarded now."""

from collections.abc import Iterator
from typing import Literal

from engine.score import secondaries
from engine.score.missions import AFTER_THE_BATTLE, Scoring, scorings
from models.base import Value
from models.battle.battle import Battle
from models.battle.moment import LAST_MOMENT, ROUND, TURN
from models.phrases import counted
from models.score.actions import SkipScoring

DueKind = Literal["draw", "redraw", "primary", "secondaries", "discard", "end of battle"]


class Due(Value, frozen=True, kw_only=True):
    side: int
    kind: DueKind
    title: str
    summary: str
    # The action that waves it away.
    skip: SkipScoring


def due(battle: Battle) -> tuple[Due, ...]:
    """The active player's first, each player's in the order in which they are done."""
    return tuple(
        item
        for side in (battle.active, 1 - battle.active)
        for item in (*_draws(battle, side), *_scoring(battle, side), *_discard(battle, side))
        if not {(item.skip.moment, what) for what in item.skip.what}
        <= set(battle.sides[side].score.skipped)
    )


def scorings_now(battle: Battle, side: int) -> tuple[Scoring, ...]:
    """Those already dealt with too, since their other lines can still be confirmed."""
    ended = battle.over or battle.moment == LAST_MOMENT
    final = scorings(battle, side, AFTER_THE_BATTLE) if ended else ()
    return (*scorings(battle, side, battle.moment), *final)


def scorings_earlier(battle: Battle, side: int) -> tuple[Scoring, ...]:
    """Those of the last ten phases, latest first, for a player who moved on before scoring."""
    moments = reversed(range(max(0, battle.moment - ROUND), battle.moment))
    return tuple(scoring for moment in moments for scoring in scorings(battle, side, moment))


def _draws(battle: Battle, side: int) -> Iterator[Due]:
    score = battle.sides[side].score
    if battle.over:
        return
    # A draw that was forgotten stays due for the turn, unless it was waved away.
    start = battle.moment - battle.moment % TURN
    if owed := secondaries.draws_owed(battle, side):
        yield Due(
            side=side,
            kind="draw",
            title=f"Draw {'a secondary' if owed == 1 else f'{owed} secondaries'}",
            summary=f"{counted(len(secondaries.deck(battle, side)), 'cards')} in the deck",
            skip=SkipScoring(side, start, ("draw",)),
        )
    for name in score.hand:
        if (redraw := secondaries.open_redraw(battle, side, name)) and redraw.compulsory:
            skip = SkipScoring(side, start, ("redraw",))
            title = f"Redraw {name}"
            yield Due(side=side, kind="redraw", title=title, summary=redraw.text, skip=skip)


def _scoring(battle: Battle, side: int) -> Iterator[Due]:
    waiting = [scoring for scoring in scorings_now(battle, side) if not scoring.dealt_with]
    for scoring in waiting:
        if scoring.primary:
            final = scoring.moment == AFTER_THE_BATTLE
            lines = (scoring.card.lines[index] for index in scoring.counts)
            yield Due(
                side=side,
                kind="end of battle" if final else "primary",
                title=f"Score {scoring.card.name}" + (": end of the battle" if final else ""),
                summary="; ".join(f"{line.text} ({line.vp})" for line in lines),
                skip=SkipScoring(side, scoring.moment, (scoring.card.name,)),
            )
    if names := tuple(scoring.card.name for scoring in waiting if not scoring.primary):
        yield Due(
            side=side,
            kind="secondaries",
            title="Score secondaries",
            summary=", ".join(names),
            skip=SkipScoring(side, battle.moment, names),
        )


def _discard(battle: Battle, side: int) -> Iterator[Due]:
    hand = battle.sides[side].score.hand
    if battle.over or battle.moment == LAST_MOMENT or not hand:
        return
    if (battle.active, battle.phase) != (side, "fight") or secondaries.has_discarded(battle, side):
        return
    capped = secondaries.why_no_cp(battle, side)
    yield Due(
        side=side,
        kind="discard",
        title="Keep or discard secondaries" if capped else "Discard a secondary for 1 CP",
        summary=f"No CP: {capped}" if capped else ", ".join(hand),
        skip=SkipScoring(side, battle.moment, ("discard",)),
    )
