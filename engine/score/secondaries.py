"""The hand of Tactical secondaries."""

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from engine.battle.uses.prices import cp_cap_objection
from engine.score.awards import change_score
from models.base import InputError
from models.battle.battle import Battle
from models.battle.moment import TURN
from models.phrases import counted
from models.rules.states import CP
from models.score.mission import Card, Redraw
from models.score.score import Drawn, Fate, Score

_DRAWN_EACH_TURN = 2
_REPLACED: tuple[Fate, ...] = ("swapped", "redrawn", "returned")


def card_named(score: Score, name: str) -> Card:
    for card in (score.primary, *score.secondaries):
        if card and card.name == name:
            return card
    raise InputError(f'"{name}" is not one of this player’s mission cards')


def deck(battle: Battle, side: int) -> tuple[str, ...]:
    """What can be drawn. A card put back this turn is shuffled in only after its replacement."""
    score = battle.sides[side].score
    if score.approach != "tactical":
        return ()
    out = {d.card for d in score.drawn if d.fate != "returned" or _this_turn(battle, d.left)}
    return tuple(card.name for card in score.secondaries if card.name not in out)


def draws_owed(battle: Battle, side: int) -> int:
    drawn = battle.sides[side].score.drawn
    owed = _DRAWN_EACH_TURN if battle.active == side else 0
    owed += sum(d.fate in _REPLACED and _this_turn(battle, d.left) for d in drawn)
    owed -= sum(_this_turn(battle, d.moment) for d in drawn)
    return max(0, min(owed, len(deck(battle, side))))


def open_redraw(battle: Battle, side: int, name: str) -> Redraw | None:
    """The card's free exchange, as far as Tallyman can tell that it is open."""
    score = battle.sides[side].score
    redraw = card_named(score, name).redraw
    fresh = any(
        (d.card, d.fate) == (name, "held") and _this_turn(battle, d.moment) for d in score.drawn
    )
    if not (redraw and fresh and battle.round <= redraw.last_round):
        return None
    return redraw if redraw.while_holding in ("", *score.hand) else None


def has_swapped(score: Score) -> bool:
    return any(drawn.fate == "swapped" for drawn in score.drawn)


def has_discarded(battle: Battle, side: int) -> bool:
    drawn = battle.sides[side].score.drawn
    return any(d.fate == "discarded" and d.left == battle.moment for d in drawn)


def why_no_cp(battle: Battle, side: int) -> str:
    """Why a discard now would give no CP, or ""."""
    if (battle.active, battle.phase) != (side, "fight"):
        return "a discard gives CP only at the end of your own turn"
    return cp_cap_objection(battle, side)


def draw(update: BattleUpdate, side: int, names: tuple[str, ...]) -> str:
    battle = update.battle
    score = battle.sides[side].score
    if score.approach != "tactical":
        raise InputError(f"{update.side_name(side)} is not playing Tactical secondaries")
    if not names:
        raise InputError("There is no card to draw")
    if len(names) > (owed := draws_owed(battle, side)):
        update.warnings.append(f"{update.side_name(side)} had {counted(owed, 'cards')} to draw")
    for name in names:
        card_named(score, name)
        score = update.battle.sides[side].score
        if name in score.hand:
            raise InputError(f"{name} is already in the hand")
        if any(d.card == name and d.fate != "returned" for d in score.drawn):
            update.warnings.append(f"{name} has already left the deck")
        change_score(update, side, drawn=(*score.drawn, Drawn(card=name, moment=battle.moment)))
    return f"{update.side_name(side)} draws {' and '.join(names)}"


def discard(update: BattleUpdate, side: int, name: str) -> str:
    battle = update.battle
    leave_hand(update, side, name, "discarded", battle.moment)
    if not has_discarded(battle, side):
        if reason := why_no_cp(battle, side):
            update.warnings.append(f"No CP: {reason}")
        else:
            update.gain(side, CP, 1, "discarded a secondary")
            update.change_side(side, extra_cp_round=battle.round)
    return f"{update.side_name(side)} discards {name}"


def swap(update: BattleUpdate, side: int, name: str) -> str:
    battle, player = update.battle, update.battle.sides[side]
    leave_hand(update, side, name, "swapped", battle.moment)
    if has_swapped(player.score):
        update.warnings.append("A secondary can be swapped only once per battle")
    if (battle.active, battle.phase) != (side, "command"):
        update.warnings.append("A secondary is swapped in your own Command phase")
    if player.counters.get(CP, 0):
        update.gain(side, CP, -1, "swapped a secondary")
    else:
        update.warnings.append(f"{player.name} has no CP to pay for the swap")
    return f"{player.name} swaps {name}"


def redraw(update: BattleUpdate, side: int, name: str) -> str:
    battle = update.battle
    terms = card_named(battle.sides[side].score, name).redraw
    fate: Fate = "returned" if terms and terms.back_to_deck else "redrawn"
    leave_hand(update, side, name, fate, battle.moment)
    if not open_redraw(battle, side, name):
        update.warnings.append(f"{name} has no free redraw now")
    return f"{update.side_name(side)} redraws {name}"


def leave_hand(update: BattleUpdate, side: int, name: str, fate: Fate, moment: int) -> None:
    score = update.battle.sides[side].score
    if name not in score.hand:
        raise InputError(f"{name} is not in the hand")
    drawn = tuple(
        replace(d, fate=fate, left=moment) if (d.card, d.fate) == (name, "held") else d
        for d in score.drawn
    )
    change_score(update, side, drawn=drawn)


def _this_turn(battle: Battle, moment: int | None) -> bool:
    return moment is not None and moment // TURN == battle.moment // TURN
