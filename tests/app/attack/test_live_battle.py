import pytest

from app.attack import view
from engine.attack import best_play
from engine.battle.now.suggestions import AttackOnShow
from engine.matchup.question import ask
from engine.matchup.setup import BattleUnit, Contender, Setup, TypedUnit
from models.attack.odds import Decisions
from models.attack.scenario import Combatant, ModelRow, Rulings, Situation
from models.battle.actions import SetOddsOff, SetRulings
from tests.attack_player import is_busy
from tests.boards import lay, put
from tests.table import Game


@pytest.fixture
def table(library):
    game = Game(library)
    return game.table(game.army("Death Guard", "Typhus"), game.army("Tyranids", "Hive Guard"))


@pytest.fixture
def follow(user, table):
    def follow():
        user.view.set_battle(table.battle)
        user.settle()

    user.view.set_battle(table.battle)
    user.view.show_working(AttackOnShow("a1", "b1", "melee", Situation(), Decisions()))
    user.settle()
    return follow


def test_a_battle_offers_its_first_units(user, table):
    user.view.set_battle(table.battle)
    user.settle()
    assert user.mean == "5.389 wounds"
    assert not user.inputs.edition.isEnabled()


def test_it_follows_states_choices_and_casualties(user, table, follow):
    table.mark("Hive Guard", "afflicted")
    plague = next(
        ref
        for ref, clause in table.rules.clauses
        if clause.choose and not ref.side and clause.choose.label == "Plague"
    )
    table.use(table.rules.title(plague), options=["Rattlejoint Ague"])
    follow()
    assert user.mean == "6.611 wounds"
    assert user.chip(user.attacker, "Plague: Rattlejoint Ague").isChecked()
    table.kill("Hive Guard", 1)
    follow()
    assert len(user.results.wounds.values) == 9
    table.kill("Hive Guard")
    follow()
    assert user.message == "Hive Guard is destroyed."


def test_a_what_if_stands_until_the_player_goes_back(user, table, follow):
    user.pick(user.chip(user.attacker, "Plague"), "Rattlejoint")
    table.next()
    follow()
    assert user.mean == "6.611 wounds"
    assert not table.battle.lasting
    user.click(user.attacker.back)
    assert user.mean == "5.389 wounds"


def test_a_what_if_that_came_true_follows_the_battle_again(user, table, follow):
    user.view.show_working(AttackOnShow("b1", "a1", "ranged", Situation(), Decisions()))
    user.settle()
    user.click(user.chip(user.attacker, "Advanced"))
    for on in (True, False):
        table.mark("Hive Guard", "advanced", on=on)
        follow()
        assert user.chip(user.attacker, "Advanced").isChecked() == on


def test_a_battle_unit_of_either_side_meets_a_unit_from_outside(user, table, follow):
    user.find(user.target, "Hive Guard")
    assert user.mean == "5.389 wounds"
    user.view.show_working(AttackOnShow("b1", "a1", "ranged", Situation(), Decisions()))
    user.click(user.target.sources["Horde"])
    assert user.mean == "2.778 wounds"


def test_the_places_and_distances_of_an_army_leave_with_it(library, table):
    put(lay(table), "Typhus", 10, 10)
    put(table, "Hive Guard", 20, 10)
    table.measure("Typhus", "Hive Guard", 9)
    setup = Setup(
        edition=11,
        attacker=Contender(BattleUnit("b1")),
        target=Contender(TypedUnit(Combatant(models=(ModelRow(count=20, T=3, Sv=5, W=1),)))),
        distance=12,
    )
    odds = best_play(ask(library.muster, table.battle, setup).proposal).odds
    # Six shots that hit on 3+ and wound on 2+, against a save of 6+.
    assert odds.mean_damage == pytest.approx(6 * 2 / 3 * 5 / 6 * 5 / 6)


def test_the_situation_comes_with_the_attack_and_from_the_units_states(user, table, follow):
    table.mark("Hive Guard", "stationary")
    follow()
    user.view.show_working(AttackOnShow("b1", "a1", "ranged", Situation(cover=True), Decisions()))
    user.settle()
    on = [name for name, chip in user.conditions.switches.items() if chip.isChecked()]
    assert on == ["cover", "stationary"]


def test_a_weapon_held_back_stays_out_until_it_is_counted_again(user, table, follow):
    shown = AttackOnShow("a1", "b1", "melee", Situation(), Decisions(), frozenset({"Lakrimae"}))
    for again in (lambda: user.chip(user.conditions, "Without Lakrimae"), lambda: user.view.swap):
        user.view.show_working(shown)
        user.settle()
        assert user.mean == "0.000 wounds"
        assert user.results.caveats.text().startswith("Lakrimae is left out.")
        user.click(again())
        assert "left out" not in user.results.caveats.text()
    user.click(user.view.swap)
    assert user.mean == "5.389 wounds"


def test_with_the_odds_off_it_shows_none_for_any_unit(user, table, follow):
    table.do(SetOddsOff(True))
    follow()
    user.click(user.target.sources["Horde"])
    user.click(user.attacker.sources["Typed"])
    assert (user.message, user.mean) == (view.ODDS_OFF, "")
    assert not user.explanation.isVisible()
    table.do(SetOddsOff(False))
    follow()
    assert user.mean == "7.407 wounds"


def test_a_battle_has_its_own_rulings_and_other_attacks_those_of_the_settings(user, table, follow):
    user.view.set_rulings(Rulings(snap_criticals=True))
    table.do(SetRulings(Rulings(reduce_devastating=True)))
    follow()
    assert user.view.play.scenario.rulings == Rulings(reduce_devastating=True)
    user.click(user.target.sources["Horde"])
    user.click(user.attacker.sources["Typed"])
    assert user.view.play.scenario.rulings == Rulings(snap_criticals=True)


def test_while_hidden_it_works_nothing_out_and_catches_up_when_shown(user, table, follow):
    user.view.hide()
    table.kill("Hive Guard", 2)
    user.view.set_battle(table.battle)
    assert not is_busy(user.view)
    user.view.show()
    user.settle()
    assert len(user.results.wounds.values) == 5


def test_when_the_battle_is_closed_its_units_go(user, follow):
    user.view.set_battle(None)
    user.settle()
    assert user.message.startswith("Attacker: find a unit")
    assert not user.attacker.sources["Battle"].isVisible()
