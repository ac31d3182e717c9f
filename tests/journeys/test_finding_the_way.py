"""What a new player needs in order not to get lost."""

import pytest
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from engine.battle.now.ranking import ranked


@pytest.fixture
def playing(player):
    player.set_up("Death Guard", "Drukhari")
    player.click("Start battle")
    return player


def test_enter_presses_a_button_outside_the_battle(player):
    player.find("Start battle").setFocus()
    player.key("Return")
    assert player.cp == (1, 1)


def test_each_tab_lists_its_own_keys(player):
    player.tab("Plan")
    player.key("?")
    assert "Suggest a plan" in player.text(QApplication.activePopupWidget())
    player.key("Esc")
    assert QApplication.activePopupWidget() is None


def test_a_list_keeps_its_keys_from_the_battle(playing):
    playing.select("Plague Marines")
    playing.click("Add an effect")
    box, before = QApplication.focusWidget(), playing.moment
    assert isinstance(box, QComboBox)
    playing.key("Down")
    assert box.currentIndex() == 1
    playing.key("T")
    assert playing.moment == before
    playing.key("Esc")
    assert playing.view.centre.page is None


def test_scoring_gives_way_to_the_attack_on_show_and_is_counted_as_due(playing):
    playing.key("]")
    playing.click("Fight", playing.view.phases)
    playing.select("Incubi", "Deathshroud")
    assert ("Disgustingly Resilient" in playing.now, "Draw 2 secondaries" in playing.now) == (
        True,
        False,
    )
    assert "due)" in playing.view.centre.now.more.text()
    playing.key("Esc")
    assert "Disgustingly Resilient" not in playing.now[: playing.now.index("Draw 2 secondaries")]


def test_the_dice_page_leads_to_the_adviser_for_the_side_that_rolled(player):
    player.set_up("Tyranids", "World Eaters")
    player.click("Start battle")
    player.answer("Blessings of Khorne")
    player.type("12223466")
    player.key("Return")
    player.click("Which is best?")
    assert player.text().count("Allowed") == 14


def test_the_plan_turns_to_fights_once_shooting_is_over(playing):
    playing.tab("Plan")
    assert playing.find("Shooting").isChecked()
    playing.tab("Battle")
    playing.click("Charge", playing.view.phases)
    playing.tab("Plan")
    assert playing.find("Fight").isChecked()


def test_a_player_has_one_colour_in_the_battle_and_its_result(playing):
    def ink(text):
        found = playing.window.findChildren(QLabel)
        shown = next(each for each in found if each.isVisible() and each.text() == text)
        return shown.palette().color(QPalette.ColorRole.WindowText)

    in_battle = ink("Drukhari")
    playing.tab("History")
    assert in_battle.name() in playing.window.history_tab.view.result.sheet.text()


def test_larger_text_chosen_in_another_tab_clips_no_figure(player):
    player.click("Start battle")
    for _ in range(6):
        player.click("Add to Death Guard")
        player.type("Plagueburst Crawler")
        player.key("Return", "Esc")
    player.tab("History")
    player.menu("Settings", "Text at 150%")
    player.tab("Battle")
    figures = [row.strength for row in player.view.armies[0].rows.values()]
    assert len(figures) == 10
    assert all(f.width() >= f.fontMetrics().horizontalAdvance(f.text()) for f in figures)


def test_a_second_unit_with_the_same_ability_takes_no_second_line(playing):
    playing.click("Add to Death Guard")
    playing.type("Plague Marines")
    playing.key("Return", "Esc")
    playing.click("Shooting", playing.view.phases)
    items, ability = playing.view.centre.now.items, "Infused with the Blessings of Nurgle"
    titles = [items[index].title for index in ranked(playing.view.recorder.rules, items, (), {})]
    assert ([item.title for item in items].count(ability), titles.count(ability)) == (2, 1)
    assert "Command Re-roll" not in titles


def test_a_rule_that_cannot_be_used_yet_says_what_to_pick(playing):
    playing.click("Shooting", playing.view.phases)
    playing.open_rule("Command Re-roll")
    for hint, answer in (("a unit", "Plague Marines"), ("an option", "Hit")):
        playing.key("Return")
        assert f"Pick {hint} first." in playing.text()
        playing.click(answer, playing.view.centre)
    playing.key("Return")
    assert playing.cp == (0, 1)


def test_an_added_effect_lasts_as_long_as_its_form_says(playing):
    playing.select("Plague Marines")
    playing.click("Add an effect")
    assert playing.find("Lasts", kind=QComboBox).currentText() == "this phase"
    playing.key("Return")
    assert "+1 to hit" in playing.badges("Plague Marines")
    playing.key("Space")
    assert "+1 to hit" not in playing.badges("Plague Marines")


def test_odds_say_when_a_unit_is_not_on_the_battlefield(playing):
    for unit, place in (("Deathshroud", "In reserves"), ("Incubi", "In Raider")):
        playing.select(unit)
        playing.click(place)
    playing.select("Deathshroud", "Incubi")
    assert "Deathshroud Terminators is in reserves. Incubi is embarked." in playing.text()


def test_the_result_leads_to_the_last_scoring_and_back(playing):
    playing.go(5, "Drukhari", "Fight")
    playing.key("Space")
    playing.click("Finish scoring Drukhari")
    playing.click("+ Secondary")
    playing.key("Esc")
    assert "Victory for Drukhari, 5–0" in playing.text()
    playing.key("Esc")
    playing.click("Result")
    assert "Victory for Drukhari, 5–0" in playing.text()


def test_lines_keep_their_places_through_an_action_that_leaves_the_odds_alone(playing):
    playing.click("Shooting", playing.view.phases)
    playing.select("Ravager", "Blight-hauler")
    rows = playing.view.centre.now.rows
    before = [(row.title.text(), row.worth.text()) for row in rows]
    assert any(worth for _, worth in before)
    # A bare click, so that no calculation has had time to answer.
    playing.find("Drukhari VP up").click()
    assert [(row.title.text(), row.worth.text()) for row in rows] == before


def test_with_the_largest_text_the_odds_scroll_rather_than_overlap(playing):
    playing.select("Incubi")
    playing.click("In reserves")
    playing.menu("Settings", "Text at 150%")
    playing.select("Plague Marines", "Incubi")
    playing.click("Choices")
    odds = playing.view.centre.focus.odds
    assert playing.window.size().toTuple() == (1366, 768)
    assert odds.caveats.height() >= odds.caveats.heightForWidth(odds.caveats.width())
    assert odds.caveats.geometry().bottom() < odds.rolls.y()
    assert odds.rolls.geometry().bottom() < odds.histogram.parentWidget().y()
    assert odds.histogram.height() >= 100


def test_a_larger_army_gets_closer_rows_so_that_all_are_in_sight(playing):
    army = playing.view.armies[0]
    roomy = playing.row("Plague Marines").height()
    for _ in range(12):
        playing.click("Add to Death Guard")
        playing.type("Poxwalkers")
        playing.key("Return")
    rows = list(army.rows.values())
    assert (len(rows), rows[0].height() < roomy) == (16, True)
    assert all(row.visibleRegion().boundingRect() == row.rect() for row in rows)
