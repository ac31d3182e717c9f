"""The units and objectives that mission cards single out, such as the beacon."""

from collections.abc import Iterator

from engine.battle.update import BattleUpdate
from engine.score.awards import change_score
from engine.score.secondaries import card_named
from models.base import InputError
from models.battle.battle import Battle
from models.battle.moment import TURN, active_side, start_of_turn
from models.score.actions import NameForCard
from models.score.mission import Card
from models.score.score import Named


def cards_in_play(battle: Battle, side: int) -> tuple[Card, ...]:
    """The secondaries that are Fixed or in the hand, and then the primary."""
    score = battle.sides[side].score
    held = (c for c in score.secondaries if score.approach == "fixed" or c.name in score.hand)
    return tuple(filter(None, (*held, score.primary)))


def named_for(battle: Battle, side: int, card: Card, moment: int) -> tuple[str, ...]:
    """Ids of units, or names of objectives, as they stood at that moment."""
    if card.names is None:
        return ()
    since = 0
    if card.names.each_turn:
        own_turn = active_side(moment, battle.first) == side
        since = start_of_turn(moment) - (0 if own_turn else TURN)
    made = battle.sides[side].score.named
    fitting = [each for each in made if each.card == card.name and since <= each.moment <= moment]
    return fitting[-1].names if fitting else ()


def choices_for(battle: Battle, side: int, card: Card) -> dict[str, str]:
    """What the card can name, each with its words on screen."""
    if card.names is None:
        return {}
    if card.names.of == "objectives":
        return {each.name: each.name for each in battle.objectives if each.home is None}
    army = battle.army(side if card.names.of == "units" else 1 - side)
    return {u.id: u.name for u in army if not u.destroyed and u.location != "reserves"}


def needs_naming(battle: Battle, side: int, card: Card) -> bool:
    if not choices_for(battle, side, card):
        return False
    return not named_for(battle, side, card, battle.moment)


def labels_of(battle: Battle, name: str) -> Iterator[str]:
    """What the cards in play call a unit, by its id, or an objective."""
    for side, player in enumerate(battle.sides):
        for card in cards_in_play(battle, side) if player.score.named else ():
            if card.names and name in named_for(battle, side, card, battle.moment):
                yield card.names.label


def name_for_card(update: BattleUpdate, action: NameForCard) -> str:
    battle, score = update.battle, update.battle.sides[action.side].score
    card = card_named(score, action.card)
    if card.names is None:
        raise InputError(f"{card.name} names nothing")
    objectives = card.names.of == "objectives"
    words = [name if objectives else update.unit(name).name for name in action.names]
    if len(words) > card.names.most:
        update.warnings.append(f"{card.name} names up to {card.names.most}")
    start = start_of_turn(battle.moment)
    others = (e for e in score.named if (e.card, start_of_turn(e.moment)) != (card.name, start))
    # It counts from the start of the turn, however late it is entered.
    named = Named(card=card.name, moment=start, names=action.names)
    change_score(update, action.side, named=(*others, named))
    return f"{card.name}: {', '.join(words) or 'nothing named'}"
