"""Choosing mission cards, and scoring their lines at the right moments."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from engine.score import awards
from engine.score.evidence import known_count
from engine.score.secondaries import card_named, leave_hand
from models.base import InputError, Value
from models.battle.actions import Action, Together
from models.battle.battle import Battle
from models.battle.moment import LAST_MOMENT, ROUNDS, active_side, phase_of, round_of
from models.score.actions import ChoosePrimaries, ChooseSecondaries, ScoreLine, SkipScoring
from models.score.mission import Approach, Card, Line, Missions
from models.score.score import Award, Claim, Score

FIXED_CARDS = 2
# The moment that end-of-battle lines are claimed for, however early the battle ended.
AFTER_THE_BATTLE = LAST_MOMENT + 1


class Scoring(Value, frozen=True, kw_only=True):
    """The lines of one card that can score at one moment."""

    side: int
    moment: int
    card: Card
    primary: bool
    # By each line's place on the card: the count confirmed so far, or 0.
    counts: dict[int, int]
    skipped: bool
    # By the same places: the count that the battle's record gives, for the lines that it can tell.
    known: dict[int, int] = {}

    @property
    def proposed_vp(self) -> int:
        return sum(self.card.lines[index].worth(count) for index, count in self.known.items())

    @property
    def fully_known(self) -> bool:
        return self.known.keys() == self.counts.keys()

    @property
    def dealt_with(self) -> bool:
        return self.skipped or any(self.counts.values())


def pairing(missions: Missions, one: str, other: str) -> ChoosePrimaries:
    """The primaries that two Force Dispositions give. Without both there are none."""
    if not (one and other):
        return ChoosePrimaries((one, other))
    for name in (one, other):
        if name not in missions.primaries:
            raise InputError(f'There is no Force Disposition "{name}"')
    cards = missions.primaries[one][other], missions.primaries[other][one]
    return ChoosePrimaries((one, other), cards)


def secondaries_for(
    missions: Missions, side: int, approach: Approach | None, fixed: Iterable[str] = ()
) -> ChooseSecondaries:
    if approach == "fixed":
        names = set(fixed)
        cards = tuple(card for card in missions.secondaries if card.name in names)
        return ChooseSecondaries(side, approach, cards)
    return ChooseSecondaries(side, approach, missions.secondaries if approach else ())


def choose_primaries(update: BattleUpdate, action: ChoosePrimaries) -> str:
    chosen = []
    for side, card in enumerate(action.cards):
        _warn_of_orphans(update, side, [update.battle.sides[side].score.primary], [card])
        awards.change_score(update, side, disposition=action.dispositions[side], primary=card)
        if card:
            chosen.append(f"{update.side_name(side)}: {card.name}")
    return f"Primaries. {'; '.join(chosen)}" if chosen else "No primary mission cards"


def choose_secondaries(update: BattleUpdate, action: ChooseSecondaries) -> str:
    side, approach, cards = action.side, action.approach, action.cards
    old = update.battle.sides[side].score
    _warn_of_orphans(update, side, old.secondaries, cards if approach == old.approach else ())
    names = [card.name for card in cards]
    drawn = tuple(d for d in old.drawn if approach == "tactical" and d.card in names)
    awards.change_score(update, side, approach=approach, secondaries=cards, drawn=drawn)
    if approach != "fixed":
        return f"{update.side_name(side)}: {'Tactical secondaries' if approach else 'no cards'}"
    if len(cards) > FIXED_CARDS:
        update.warnings.append(f"Fixed secondaries are {FIXED_CARDS} cards, not {len(cards)}")
    update.warnings += [f"{c.name} is not a Fixed card" for c in cards if not c.can_be_fixed]
    return f"{update.side_name(side)}: Fixed secondaries ({', '.join(names) or 'none yet'})"


def lines_of(score: Score, card: Card) -> dict[int, Line]:
    """Those that hold for this player's way of playing secondaries, by their place on the card."""
    return {i: line for i, line in enumerate(card.lines) if line.only in (None, score.approach)}


def scores_at(line: Line, moment: int, own_turn: bool) -> bool:
    if moment == AFTER_THE_BATTLE or line.at == "battle":
        return moment == AFTER_THE_BATTLE and line.at == "battle"
    battle_round, phase = round_of(moment), phase_of(moment)
    if not line.first_round <= battle_round <= line.last_round:
        return False
    match line.at:
        case "Command phase":
            # In the last round both players score these at the end of their turn instead.
            return own_turn and phase == ("fight" if battle_round == ROUNDS else "command")
        case "own turn":
            return own_turn and phase == "fight"
        case "opponent's turn":
            return phase == "fight" and (
                not own_turn or (line.or_at_the_end and moment == LAST_MOMENT)
            )
    return phase == "fight"


def scorings(battle: Battle, side: int, moment: int) -> Iterator[Scoring]:
    """The cards that can score at that moment, the primary first.

    A Tactical card counts if it was in the hand then and is still, or was scored then.
    """
    score = battle.sides[side].score
    own_turn = active_side(moment, battle.first) == side
    in_play = {
        d.card
        for d in score.drawn
        if d.moment <= moment and (d.fate == "held" or (d.fate, d.left) == ("scored", moment))
    }
    secondaries = (c for c in score.secondaries if score.approach == "fixed" or c.name in in_play)
    for card in filter(None, (score.primary, *secondaries)):
        claimed = _claimed(score, card, moment)
        counts = {
            index: claimed.get(index, 0)
            for index, line in lines_of(score, card).items()
            if scores_at(line, moment, own_turn)
        }
        if counts:
            yield Scoring(
                side=side,
                moment=moment,
                card=card,
                primary=card is score.primary,
                counts=counts,
                skipped=(moment, card.name) in score.skipped,
            )


def with_evidence(battle: Battle, scoring: Scoring) -> Scoring:
    """The same, with what the battle knows of its lines."""
    card = scoring.card
    known: dict[int, int] = {}
    for index in scoring.counts:
        line = card.lines[index]
        count = known_count(battle, scoring.side, card, line, scoring.moment)
        if line.bonus and known.get(index - 1) == 0:
            count = 0
        if count is not None:
            known[index] = count
    return replace(scoring, known=known)


def accepting(scorings: Iterable[Scoring]) -> Together:
    """Confirms what is known of each. One that is known to give nothing is passed over."""
    actions: list[Action] = []
    for each in scorings:
        side, name = each.side, each.card.name
        claims = [ScoreLine(side, name, i, n, each.moment) for i, n in each.known.items() if n]
        if claims:
            actions += claims
        elif each.fully_known:
            actions.append(SkipScoring(side, ((each.moment, name),)))
    return Together(tuple(actions))


def score_line(update: BattleUpdate, action: ScoreLine) -> str:
    battle, side = update.battle, action.side
    score = battle.sides[side].score
    card = card_named(score, action.card)
    line = lines_of(score, card).get(action.line)
    if line is None or action.count < 0:
        raise InputError(f"{card.name} cannot be scored in that way")
    final = line.at == "battle"
    moment = battle.moment if action.moment is None else action.moment
    moment = AFTER_THE_BATTLE if final else moment
    title = f"{update.side_name(side)}: nothing for {card.name}"
    replaced = 0
    for index, old in reversed(list(enumerate(score.awards))):
        if old.claim and (old.card, old.claim.moment) == (card.name, moment):
            same_tiers = line.tiers and card.lines[old.claim.line].tiers == line.tiers
            if same_tiers or old.claim.line == action.line:
                title = awards.remove(update, side, index)
                replaced += old.vp
    if not action.count:
        return title

    score = update.battle.sides[side].score
    primary = card is score.primary
    claimed = _claimed(score, card, moment)
    on_time = scores_at(line, moment, active_side(moment, battle.first) == side)
    if not on_time or (final and not battle.over and battle.moment < LAST_MOMENT):
        update.warnings.append(f"{card.name} does not score that now")
    if line.bonus:
        needed = action.count if card.lines[action.line - 1].each else 1
        if claimed.get(action.line - 1, 0) < needed:
            update.warnings.append(f"{card.name}: the bonus is for more than the line above it")
    if not primary and score.approach == "tactical":
        if card.name in score.hand:
            leave_hand(update, side, card.name, "scored", moment)
        elif not claimed:
            update.warnings.append(f"{card.name} is not in the hand")
    award = Award(
        round=battle.round if final else round_of(moment),
        kind="primary" if primary else "secondary",
        vp=line.worth(action.count),
        card=card.name,
        claim=Claim(line=action.line, moment=moment, count=action.count),
        fixed=not primary and score.approach == "fixed",
        end_of_battle=final,
    )
    return awards.add(update, side, award) + f", in place of {replaced}" * bool(replaced)


def _claimed(score: Score, card: Card, moment: int) -> dict[int, int]:
    claims = (award.claim for award in score.awards if award.card == card.name)
    return {claim.line: claim.count for claim in claims if claim and claim.moment == moment}


def _warn_of_orphans(
    update: BattleUpdate, side: int, old: Iterable[Card | None], new: Iterable[Card | None]
) -> None:
    dropped = {card.name for card in old if card} - {card.name for card in new if card}
    if vp := sum(a.vp for a in update.battle.sides[side].score.awards if a.card in dropped):
        update.warnings.append(f"{update.side_name(side)} keeps {vp} VP from the cards given up")
