from engine.attack import best_play
from engine.battle.now.offers import available
from engine.battle.now.suggestions import AttackOnShow, worth
from models.attack.odds import Decisions
from models.attack.scenario import Situation
from tests.table import unit


def test_only_what_helps_its_player_is_given_a_worth(game):
    agents = game.army("Drukhari", unit("Hand of the Archon", carrying=["Stimm-needler"]))
    table = game.table(game.sample("Death Guard"), agents)
    table.go(1, 0, "fight")
    pair = table.id("Deathshroud"), table.id("Hand of the Archon")
    shown = AttackOnShow(*pair, "melee", Situation(), Decisions())
    proposal = shown.proposal(table.rules)
    odds = best_play(proposal).odds
    replies = {
        offer.title: worth(table.rules, offer, shown, proposal, odds)
        for offer in available(table.rules)
        if offer.ref.side == 1
    }
    assert replies["Command Re-roll"].mean_damage < 0
    assert replies["Stimm-needler used"] is None
