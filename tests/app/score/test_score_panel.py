import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from app.score.panel import ScorePanel
from tests.scoring import bare_table, mission_table


class Player:
    """A score panel wired to a table, as the Battle view wires it."""

    def __init__(self, qtbot, library, table):
        self.qtbot, self.table = qtbot, table
        self.panel = ScorePanel(library)
        qtbot.addWidget(self.panel)
        self.panel.acted.connect(lambda action: self.panel.show_battle(table.do(action).battle))
        self.panel.resize(430, 560)
        self.panel.show_battle(table.battle)
        self.panel.show()

    def go(self, *moment):
        self.panel.show_battle(self.table.go(*moment).battle)

    def find(self, name):
        buttons = self.panel.findChildren(QPushButton)
        return [b for b in buttons if b.isVisible() and b.accessibleName() == name]

    def click(self, name):
        (found,) = self.find(name)
        self.qtbot.mouseClick(found, Qt.MouseButton.LeftButton)

    def choose(self, combo, text):
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(combo.findText(text), 0))
        self.qtbot.keyClick(combo.view(), Qt.Key.Key_Return)

    @property
    def words(self):
        return [each.text() for each in self.panel.findChildren(QLabel) if each.isVisible()]

    @property
    def hand(self):
        return self.table.battle.sides[0].score.hand


@pytest.fixture
def play(qtbot, library):
    return lambda table: Player(qtbot, library, table)


def test_a_count_is_one_click_and_the_same_click_takes_it_back(play, library):
    player = play(mission_table(library, ("Take and Hold", "Purge the Foe")))
    player.go(2, 0, "command")
    chip = "Immovable Object: Each objective held, home aside: 4"
    player.click(chip)
    assert player.table.vp() == 15
    assert player.find(chip)[0].isChecked()
    assert "5 of 20 lost to the cap of 15 primary VP per round" in player.words
    player.click(chip)
    assert player.table.vp() == 0


def test_counts_past_six_can_be_reached(play, library):
    player = play(mission_table(library, ("Reconnaissance", "Take and Hold")))
    player.go(1, 0, "fight")
    for count in (6, 7, 8):
        player.click(f"Reconnaissance Sweep: Each unit killed this turn: {count}")
    assert player.table.vp() == 8


def test_a_random_draw_gives_two_different_cards(play, library):
    player = play(mission_table(library, tactical=[0]))
    player.click("At random")
    assert len(set(player.hand)) == 2
    assert not player.find("At random")
    assert set(player.hand) <= set(player.words)


def test_a_turn_of_tactical_cards_picked_at_the_table(play, library):
    player = play(mission_table(library, tactical=[0]))
    for name in ("Pick", "Cleanse", "Outflank", "Outflank: swap", "Pick", "Beacon"):
        player.click(name)
    assert (player.hand, player.table.counter("CP")) == (("Cleanse", "Beacon"), 0)
    assert not player.find("Beacon: swap")
    player.go(1, 0, "fight")
    player.click("Cleanse: Cleansed 2+ objectives this turn")
    player.click("Beacon: discard")
    assert (player.hand, player.table.vp(), player.table.counter("CP")) == ((), 5, 1)


def test_scoring_that_was_passed_by_is_entered_late(play, library):
    player = play(mission_table(library, ("Take and Hold", "Purge the Foe")))
    player.go(2, 0, "command")
    player.click("Immovable Object (Round 1, Red: end of the turn): Hold a central objective")
    assert [(a.round, a.vp) for a in player.table.battle.sides[0].score.awards] == [(1, 3)]


def test_plain_entry_removal_and_overwriting_in_10th(play, qtbot):
    player = play(bare_table(edition=10, names=("<b>Red", "Blue & Gold")))
    player.click("Blue & Gold: 0 VP")
    player.panel.entry.vp.selectAll()
    qtbot.keyClicks(player.panel.entry.vp, "45")
    player.click("+ Primary")
    player.click("+ Secondary")
    assert (player.table.vp(0), player.table.vp(1)) == (0, 85)
    assert player.panel.summary.text() == "Primary 45/50 · Secondary 40/40 · 5 capped"
    player.click("Remove award 1: Primary")
    assert player.table.vp(1) == 40
    player.click("Set total")
    assert player.table.vp(1) == 45
    formats = {each.textFormat() for each in player.panel.findChildren(QLabel)}
    assert formats == {Qt.TextFormat.PlainText}


def test_the_mission_is_chosen_in_mid_battle(play, qtbot):
    player = play(bare_table())
    player.click("Mission")
    red, blue = player.panel.chooser.sides
    player.choose(red.disposition, "Disruption")
    player.choose(blue.disposition, "Purge the Foe")
    player.choose(blue.secondaries, "Fixed: Assassination + Bring It Down")
    qtbot.keyClick(red.painted, Qt.Key.Key_Space)
    one, other = (side.score for side in player.table.battle.sides)
    assert (one.primary.name, other.primary.name) == ("Delaying Action", "Punishment")
    assert [card.name for card in other.secondaries] == ["Assassination", "Bring It Down"]
    assert player.table.vp() == 10


def test_the_keyboard_keeps_its_place_after_an_award(play, library, qtbot):
    player = play(mission_table(library, ("Take and Hold", "Purge the Foe")))
    player.go(2, 0, "command")
    player.panel.activateWindow()
    qtbot.waitUntil(player.panel.isActiveWindow)
    player.find("Immovable Object: Each objective held, home aside: 1")[0].setFocus()
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Tab, Qt.Key.Key_Space):
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert player.table.vp() == 10
