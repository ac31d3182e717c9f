"""Entering, correcting and removing awards."""

from typing import Any

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from engine.score.tally import PAINTED_VP, tally
from models.base import InputError
from models.battle.moment import ROUNDS
from models.score.score import Award

MOST_VP = 999


def change_score(update: BattleUpdate, side: int, **fields: Any) -> None:
    update.change_side(side, score=replace(update.battle.sides[side].score, **fields))


def add(update: BattleUpdate, side: int, award: Award) -> str:
    if not 1 <= award.round <= ROUNDS:
        raise InputError(f"A battle has {ROUNDS} rounds")
    least = -MOST_VP if award.kind == "other" else 0
    if not least <= award.vp <= MOST_VP:
        raise InputError(f"An award can be from {least} to {MOST_VP} VP, not {award.vp}")
    before = tally(update.battle, side)
    change_score(update, side, awards=(*update.battle.sides[side].score.awards, award))
    after = tally(update.battle, side)
    if lost := after.cut - before.cut:
        # A late entry can push a later award over the cap instead of itself.
        changed = (row for row in reversed(after.awards) if row not in before.awards)
        cap = next((row.cap for row in changed if row.cap), after.awards[-1].cap)
        update.warnings.append(f"{lost} of {award.vp} VP lost to the cap of {cap}")
    return f"{update.side_name(side)} {award.vp - lost:+} VP: {describe(award)}"


def remove(update: BattleUpdate, side: int, index: int) -> str:
    """A Tactical card that is left with nothing scored goes back to the hand."""
    score = update.battle.sides[side].score
    if not 0 <= index < len(score.awards):
        raise InputError(f"{update.side_name(side)} has no such award")
    gone = score.awards[index]
    awards = (*score.awards[:index], *score.awards[index + 1 :])
    change_score(update, side, awards=awards)
    if gone.claim and not any(a.claim and a.card == gone.card and not a.fixed for a in awards):
        drawn = tuple(
            replace(d, fate="held", left=None) if (d.card, d.fate) == (gone.card, "scored") else d
            for d in score.drawn
        )
        change_score(update, side, drawn=drawn)
    return f"{update.side_name(side)}: {gone.vp} VP taken back ({describe(gone)})"


def set_total(update: BattleUpdate, side: int, vp: int) -> str:
    """Corrections in a row merge, so that counting up one by one leaves a single award."""
    if vp > MOST_VP:
        raise InputError(f"VP can be from 0 to {MOST_VP}, not {vp}")
    vp = max(0, vp)
    counted = tally(update.battle, side)
    awards = list(update.battle.sides[side].score.awards)
    correction = Award(round=update.battle.round, kind="other", vp=0)
    change = vp - sum(counted.by_kind.values())
    if awards and replace(awards[-1], vp=0) == correction:
        change += awards.pop().vp
    if change:
        awards.append(replace(correction, vp=change))
    change_score(update, side, awards=tuple(awards))
    return f"{update.side_name(side)}: VP from {counted.total} to {vp}"


def set_painted(update: BattleUpdate, side: int, painted: bool) -> str:
    others = (a for a in update.battle.sides[side].score.awards if a.kind != "painted")
    change_score(update, side, awards=tuple(others))
    if painted:
        return add(update, side, Award(round=1, kind="painted", vp=PAINTED_VP))
    return f"{update.side_name(side)}: no VP for a painted army"


def describe(award: Award) -> str:
    plain = {"painted": "Painted army", "other": "Correction"}
    return award.card or plain.get(award.kind, award.kind.capitalize())
