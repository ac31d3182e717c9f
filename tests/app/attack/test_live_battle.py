import pytest

from app.attack import view
from engine.battle.now.suggestions import AttackOnShow
from models.attack.odds import Decisions
from models.attack.scenario import Rulings, Situation
from models.battle.actions import SetOddsOff, SetRulings
from tests.table import Game


@pytest.fixture
def table(library):
    game = Game(library)
    return game.table(game.army("Death Guard", "Typhus"), game.army("Tyranids", "Hive Guard"))


@pytest.fixture
def follow(desk, table):
    def follow():
        desk.view.set_battle(table.battle)
        desk.settle()

    desk.view.set_battle(table.battle)
    desk.view.show_working(AttackOnShow("a1", "b1", "melee", Situation(), Decisions()))
    desk.settle()
    return follow


def test_a_battle_offers_its_first_units(desk, table):
    desk.view.set_battle(table.battle)
    desk.settle()
    assert desk.mean == "5.389 wounds"
    assert not desk.inputs.edition.isEnabled()


def test_it_follows_states_choices_and_casualties(desk, table, follow):
    table.mark("Hive Guard", "afflicted")
    plague = next(
        ref
        for ref, clause in table.rules.clauses
        if clause.choose and not ref.side and clause.choose.label == "Plague"
    )
    table.use(table.rules.title(plague), options=["Rattlejoint Ague"])
    follow()
    assert desk.mean == "6.611 wounds"
    assert desk.chip(desk.attacker, "Plague: Rattlejoint Ague").isChecked()
    table.kill("Hive Guard", 1)
    follow()
    assert len(desk.results.wounds.values) == 9
    table.kill("Hive Guard")
    follow()
    assert desk.message == "Hive Guard is destroyed."


def test_a_what_if_stands_until_the_player_goes_back(desk, table, follow):
    desk.pick(desk.chip(desk.attacker, "Plague"), "Rattlejoint")
    table.next()
    follow()
    assert desk.mean == "6.611 wounds"
    assert not table.battle.lasting
    desk.click(desk.attacker.back)
    assert desk.mean == "5.389 wounds"


def test_a_what_if_that_came_true_follows_the_battle_again(desk, table, follow):
    desk.view.show_working(AttackOnShow("b1", "a1", "ranged", Situation(), Decisions()))
    desk.settle()
    desk.click(desk.chip(desk.attacker, "Advanced"))
    for on in (True, False):
        table.mark("Hive Guard", "advanced", on=on)
        follow()
        assert desk.chip(desk.attacker, "Advanced").isChecked() == on


def test_a_battle_unit_of_either_side_meets_a_unit_from_outside(desk, table, follow):
    desk.find(desk.target, "Hive Guard")
    assert desk.mean == "5.389 wounds"
    desk.view.show_working(AttackOnShow("b1", "a1", "ranged", Situation(), Decisions()))
    desk.click(desk.target.sources["Horde"])
    assert desk.mean == "2.778 wounds"


def test_the_situation_comes_with_the_attack_and_from_the_units_states(desk, table, follow):
    table.mark("Hive Guard", "stationary")
    follow()
    desk.view.show_working(AttackOnShow("b1", "a1", "ranged", Situation(cover=True), Decisions()))
    desk.settle()
    on = [name for name, chip in desk.conditions.switches.items() if chip.isChecked()]
    assert on == ["cover", "stationary"]


def test_a_weapon_held_back_stays_out_until_it_is_counted_again(desk, table, follow):
    shown = AttackOnShow("a1", "b1", "melee", Situation(), Decisions(), frozenset({"Lakrimae"}))
    for again in (lambda: desk.chip(desk.conditions, "Without Lakrimae"), lambda: desk.view.swap):
        desk.view.show_working(shown)
        desk.settle()
        assert desk.mean == "0.000 wounds"
        assert desk.results.caveats.text().startswith("Lakrimae is left out.")
        desk.click(again())
        assert "left out" not in desk.results.caveats.text()
    desk.click(desk.view.swap)
    assert desk.mean == "5.389 wounds"


def test_with_the_odds_off_it_shows_none_for_any_unit(desk, table, follow):
    table.do(SetOddsOff(True))
    follow()
    desk.click(desk.target.sources["Horde"])
    desk.click(desk.attacker.sources["Typed"])
    assert (desk.message, desk.mean) == (view.ODDS_OFF, "")
    assert not desk.explanation.isVisible()
    table.do(SetOddsOff(False))
    follow()
    assert desk.mean == "7.407 wounds"


def test_a_battle_has_its_own_rulings_and_other_attacks_those_of_the_settings(desk, table, follow):
    desk.view.set_rulings(Rulings(snap_criticals=True))
    table.do(SetRulings(Rulings(reduce_devastating=True)))
    follow()
    assert desk.view.play.scenario.rulings == Rulings(reduce_devastating=True)
    desk.click(desk.target.sources["Horde"])
    desk.click(desk.attacker.sources["Typed"])
    assert desk.view.play.scenario.rulings == Rulings(snap_criticals=True)


def test_while_hidden_it_works_nothing_out_and_catches_up_when_shown(desk, table, follow):
    desk.view.hide()
    table.kill("Hive Guard", 2)
    desk.view.set_battle(table.battle)
    assert not desk.view.busy
    desk.view.show()
    desk.settle()
    assert len(desk.results.wounds.values) == 5


def test_when_the_battle_is_closed_its_units_go(desk, follow):
    desk.view.set_battle(None)
    desk.settle()
    assert desk.message.startswith("Attacker: find a unit")
    assert not desk.attacker.sources["Battle"].isVisible()
