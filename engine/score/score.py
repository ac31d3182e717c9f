"""Victory points: carrying out what is done to the score."""

from engine.battle.update import BattleUpdate
from engine.score import awards, missions, naming, secondaries, twists
from models.battle.actions import ScoreAction
from models.score import actions as do
from models.score.score import Award


def apply(update: BattleUpdate, action: ScoreAction) -> str:
    match action:
        case do.AddAward(side, award):
            return awards.add(update, side, award)
        case do.RemoveAward(side, index):
            return awards.remove(update, side, index)
        case do.SetTotal(side, vp):
            return awards.set_total(update, side, vp)
        case do.SetPainted(side, painted):
            return awards.set_painted(update, side, painted)

        case do.ChoosePrimaries():
            return missions.choose_primaries(update, action)
        case do.ChooseMission():
            return twists.choose_mission(update, action)
        case do.NameForCard():
            return naming.name_for_card(update, action)
        case do.ChooseSecondaries():
            return missions.choose_secondaries(update, action)
        case do.ScoreLine():
            return missions.score_line(update, action)
        case do.SkipScoring(side, what):
            skipped = (*update.battle.sides[side].score.skipped, *what)
            awards.change_score(update, side, skipped=tuple(dict.fromkeys(skipped)))
            names = dict.fromkeys(name for _, name in what)
            return f"{update.side_name(side)} passes: {', '.join(names)}"

        case do.DrawCards(side, cards):
            return secondaries.draw(update, side, cards)
        case do.DiscardCard(side, card):
            return secondaries.discard(update, side, card)
        case do.SwapCard(side, card):
            return secondaries.swap(update, side, card)
        case do.RedrawCard(side, card):
            return secondaries.redraw(update, side, card)
    raise TypeError(action)


def award_secondary(update: BattleUpdate, side: int, vp: int, card: str) -> None:
    """For a secondary that is a rule in a pack, as a Combat Patrol's are."""
    award = Award(round=update.battle.round, kind="secondary", vp=vp, card=card)
    update.lines.append(awards.add(update, side, award))
