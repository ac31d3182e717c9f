"""What is to be scored, drawn or discarded now."""

from collections.abc import Iterable, Iterator
from typing import Literal

from engine.score import secondaries
from engine.score.missions import AFTER_THE_BATTLE, Scoring, scorings, with_evidence
from engine.score.naming import cards_in_play, needs_naming
from models.base import Value
from models.battle.battle import Battle
from models.battle.moment import LAST_MOMENT, ROUND, phase_of, round_of, start_of_turn
from models.phrases import counted, noun
from models.score.actions import SkipScoring

DueKind = Literal[
    "draw", "redraw", "name", "overdue", "primary", "secondaries", "discard", "end of battle"
]
_SCORING_PHASES = ("command", "fight")


class Due(Value, frozen=True, kw_only=True):
    side: int
    kind: DueKind
    title: str
    summary: str
    # The action that waves it away.
    skip: SkipScoring
    # The cards that it is for, with what the battle knows of them.
    scorings: tuple[Scoring, ...] = ()


def due(battle: Battle) -> tuple[Due, ...]:
    """The active player's first, each player's in the order in which they are done."""
    if battle.deploying:
        return ()
    return tuple(
        item
        for side in (battle.active, 1 - battle.active)
        for find in (_overdue, _draws, _namings, _scoring, _discard)
        for item in find(battle, side)
        if not set(item.skip.what) <= set(battle.sides[side].score.skipped)
    )


def scorings_now(battle: Battle, side: int) -> tuple[Scoring, ...]:
    """Those already dealt with too, since their other lines can still be confirmed."""
    ended = battle.over or battle.moment == LAST_MOMENT
    final = scorings(battle, side, AFTER_THE_BATTLE) if ended else ()
    both = (*scorings(battle, side, battle.moment), *final)
    return tuple(with_evidence(battle, scoring) for scoring in both)


def scorings_overdue(battle: Battle, side: int) -> tuple[Scoring, ...]:
    """Those of earlier phases that were neither scored nor passed over, oldest first."""
    moments = (moment for moment in range(battle.moment) if phase_of(moment) in _SCORING_PHASES)
    earlier = (scoring for moment in moments for scoring in scorings(battle, side, moment))
    return tuple(with_evidence(battle, scoring) for scoring in earlier if not scoring.dealt_with)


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
    start = start_of_turn(battle.moment)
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


def _namings(battle: Battle, side: int) -> Iterator[Due]:
    if battle.over or battle.active != side:
        return
    start = start_of_turn(battle.moment)
    for card in cards_in_play(battle, side):
        if card.names and needs_naming(battle, side, card):
            what = "objective" if card.names.of == "objectives" else "unit"
            yield Due(
                side=side,
                kind="name",
                title=f"{card.name}: name the {what}" + "s" * (card.names.most > 1),
                summary=card.note,
                skip=SkipScoring(side, ((start, f"naming for {card.name}"),)),
            )


def _scoring(battle: Battle, side: int) -> Iterator[Due]:
    waiting = [scoring for scoring in scorings_now(battle, side) if not scoring.dealt_with]
    for scoring in waiting:
        if scoring.primary:
            final = scoring.moment == AFTER_THE_BATTLE
            yield Due(
                side=side,
                kind="end of battle" if final else "primary",
                title=f"Score {scoring.card.name}" + (": end of the battle" if final else ""),
                summary="; ".join(_line_text(scoring, index) for index in scoring.counts),
                skip=_passing(side, [scoring]),
                scorings=(scoring,),
            )
    if cards := [scoring for scoring in waiting if not scoring.primary]:
        yield Due(
            side=side,
            kind="secondaries",
            title="Score secondaries",
            summary=cards_in_words(cards),
            skip=_passing(side, cards),
            scorings=tuple(cards),
        )


def _line_text(scoring: Scoring, index: int) -> str:
    line, count = scoring.card.lines[index], scoring.known.get(index)
    if count is None:
        return f"{line.text} ({line.vp})"
    if not count:
        return f"{line.text}: {'none' if line.each else 'no'}"
    return f"{line.text}: {count if line.each else 'yes'}, {line.worth(count)} VP"


def cards_in_words(cards: Iterable[Scoring], with_rounds: bool = False) -> str:
    """Each card once, with its VP where the battle knows them all."""
    by_name: dict[str, list[Scoring]] = {}
    for scoring in cards:
        by_name.setdefault(scoring.card.name, []).append(scoring)
    words = []
    for name, alike in by_name.items():
        rounds = dict.fromkeys(str(round_of(scoring.moment)) for scoring in alike)
        when = f" ({noun('rounds', len(rounds))} {', '.join(rounds)})" if with_rounds else ""
        known = all(scoring.fully_known for scoring in alike)
        vp = f" {sum(scoring.proposed_vp for scoring in alike)} VP" if known else ""
        words.append(name + when + vp)
    return ", ".join(words)


def _overdue(battle: Battle, side: int) -> Iterator[Due]:
    """One line for all of them, so that a player who is behind still sees this phase's rules."""
    if missed := scorings_overdue(battle, side):
        yield Due(
            side=side,
            kind="overdue",
            title="Still to score",
            summary=cards_in_words(missed, with_rounds=True),
            skip=_passing(side, missed),
            scorings=missed,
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
