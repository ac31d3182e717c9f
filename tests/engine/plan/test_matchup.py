import pytest

from app.services.planning.matchup_sheet import PAPER, sheet_html
from engine.plan.matchup import Threat, matchup, ranked_choices, tricks_of
from tests.packs.kit import THEM, army_rule, stratagem
from tests.table import unit

VOWS = """
when = { phase = "start of battle" }
until = "end of battle"
option = [
    { name = "Swift", effect = [{ to = "army", move = 2 }] },
    { name = "Keen", effect = [{ to = "army", attacking = { hit = 1 } }] },
    { name = "Tough", effect = [{ to = "army", defending = { feel_no_pain = 4 } }] },
]
"""


def test_a_choice_is_ranked_by_what_it_deals_and_spares(sketch):
    table = sketch(army_rule(VOWS), mine=("Squad",), theirs=("Squad",))
    (choice,) = ranked_choices(table.battle, 0)
    # Ten shots, and ten blows after a 3" charge, each kill 1.25 models of 10 points.
    turn = 12.5 * (1 + 35 / 36)
    assert [(w.option, w.dealt, w.spared) for w in choice.options] == [
        ("Tough", pytest.approx(0), pytest.approx(turn / 2, rel=1e-3)),
        ("Keen", pytest.approx(turn / 3, rel=1e-3), pytest.approx(0)),
        ("Swift", pytest.approx(0), pytest.approx(0)),
    ]


def test_plagues_are_ranked_with_the_enemy_afflicted(game):
    table = game.table(game.army("Death Guard", "Plague Marines"), game.army("Drukhari", "Incubi"))
    (choice,) = ranked_choices(table.battle, 0)
    worth = {each.option: each for each in choice.options}
    assert worth["Rattlejoint Ague"].dealt > 0
    assert worth["Skullsquirm Blight"].spared > 0


def test_the_sheet_has_their_ranges_tricks_and_our_answers(sketch):
    duck = 'name = "<Duck>"\nsummary = "Hide."\nwhen = { turn = "opponent", phase = "shooting" }'
    table = sketch(stratagem(duck, THEM), mine=("Squad", "Hero"), theirs=("Brutes", "Wagon"))
    found = matchup(table.battle, 0)
    brutes, wagon = found.entries
    # Move 6 and a 24" rifle; 2D6 makes 7 more often than not.
    assert brutes.threat == Threat(6, 30, 13, 18, False, ())
    assert wagon.threat == Threat(12, 36, 0, 0, False, ())
    assert [(c.unit.name, c.attack, c.toll.wounds) for c in brutes.answers] == [
        ("Squad", "ranged", pytest.approx(10 / 8, rel=1e-3)),
        ("Hero", "ranged", pytest.approx(1 / 8)),
    ]
    # Three attacks of either kind, against a Squad at 10 points a model.
    assert brutes.harm[0] == pytest.approx((30 / 8, 30 / 8))
    assert (found.tricks[0].name, found.tricks[0].cost) == ("<Duck>", {"CP": 1})
    assert "&lt;Duck&gt;" in sheet_html(found, PAPER)


@pytest.mark.parametrize(
    ("faction", "squad", "detachment", "option"),
    [
        ("Drukhari", "Wyches", "Spectacle of Spite", "Adrenalight"),
        (
            "Black Templars",
            unit("Crusader Squad", faction="Adeptus Astartes"),
            "Vow-sworn Crusaders",
            "Accept Any Challenge",
        ),
    ],
)
def test_combat_drugs_and_vows_are_ranked(game, faction, squad, detachment, option):
    mine = game.army(faction, squad, detachment=detachment)
    table = game.table(mine, game.army("Death Guard", "Plague Marines"))
    worths = (each for choice in ranked_choices(table.battle, 0) for each in choice.options)
    assert next(each for each in worths if option in each.option).dealt > 0


def test_a_save_that_is_lost_is_no_trick(game):
    table = game.table(game.army("Death Guard", "Plague Marines"), game.army("Drukhari", "Archon"))
    names = [trick.name for trick in tricks_of(table.rules, 1)]
    assert "Fire Overwatch" in names
    assert "Shadowfield fails" not in names
