"""What is to be scored, drawn or discarded now."""

from collections.abc import Iterable, Iterator
from typing import Literal

from engine.score import secondaries
from engine.score.missions import AFTER_THE_BATTLE, Scoring, scorings
from models.base import Value
from models.battle.battle import Battle
from models.battle.moment import LAST_MOMENT, ROUND, TURN, phase_of, round_of
from models.phrases import counted
from models.score.actions import SkipScoring

DueKind = Literal["draw", "redraw", "overdue", "primary", "secondaries", "discard", "end of battle"]
_SCORING_PHASES = ("command", "fight")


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
        for find in (_overdue, _draws, _scoring, _discard)
        for item in find(battle, side)
        if not set(item.skip.what) <= set(battle.sides[side].score.skipped)
    )


def scorings_now(battle: Battle, side: int) -> tuple[Scoring, ...]:
    """Those already dealt with too, since their other lines can still be confirmed."""
    ended = battle.over or battle.moment == LAST_MOMENT
    final = scorings(battle, side, AFTER_THE_BATTLE) if ended else ()
    return (*scorings(battle, side, battle.moment), *final)


def scorings_overdue(battle: Battle, side: int) -> tuple[Scoring, ...]:
    """Those of earlier phases that were neither scored nor passed over, oldest first."""
    moments = (moment for moment in range(battle.moment) if phase_of(moment) in _SCORING_PHASES)
    earlier = (scoring for moment in moments for scoring in scorings(battle, side, moment))
    return tuple(scoring for scoring in earlier if not scoring.dealt_with)


def scorings_earlier(battle: Battle, side: int) -> tuple[Scoring, ...]:
    """Those of the last ten phases that were dealt with, latest first, to be corrected."""
    moments = reversed(range(max(0, battle.moment - ROUND), battle.moment))
    earlier = (scoring for moment in moments for scoring in scorings(battle, side, moment))
    return tuple(scoring for scoring in earlier if scoring.dealt_with)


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
            skip=SkipScoring(side, ((start, "draw"),)),
        )
    for name in score.hand:
        if (redraw := secondaries.open_redraw(battle, side, name)) and redraw.compulsory:
            skip = SkipScoring(side, ((start, "redraw"),))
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
                skip=_passing(side, [scoring]),
            )
    if cards := [scoring for scoring in waiting if not scoring.primary]:
        yield Due(
            side=side,
            kind="secondaries",
            title="Score secondaries",
            summary=", ".join(scoring.card.name for scoring in cards),
            skip=_passing(side, cards),
        )


def _overdue(battle: Battle, side: int) -> Iterator[Due]:
    """One line for all of them, so that a player who is behind still sees this phase's rules."""
    if missed := scorings_overdue(battle, side):
        names = (f"{scoring.card.name} (round {round_of(scoring.moment)})" for scoring in missed)
        yield Due(
            side=side,
            kind="overdue",
            title="Still to score",
            summary=", ".join(dict.fromkeys(names)),
            skip=_passing(side, missed),
        )


def _passing(side: int, passed: Iterable[Scoring]) -> SkipScoring:
    return SkipScoring(side, tuple((scoring.moment, scoring.card.name) for scoring in passed))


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
        skip=SkipScoring(side, ((battle.moment, "discard"),)),
    )
