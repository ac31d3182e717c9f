"""With the largest text on a small screen, the parts that open on a click cut nothing either."""

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from app.widgets.basics import column
from app.widgets.drop_down import DropDown
from app.widgets.menu_chip import MenuChip
from tests.app.test_every_view import SMALL
from tests.cut_text import cut_texts

LONG = "Leads Assault Intercessors with Jump Packs and a Captain with a Jump Pack"


@pytest.fixture
def large(player):
    player.menu("Settings", "Text at 150%")
    player.window.resize(*SMALL)
    return player


def cut(player):
    player.settle()
    return cut_texts(player.window.tabs.currentWidget())


def held(qtbot, widget, width):
    holder = QWidget()
    qtbot.addWidget(holder)
    holder.setLayout(column(widget, None))
    holder.setFixedSize(width, 300)
    holder.show()
    QApplication.processEvents()
    return holder


def test_the_check_sees_a_drop_down_that_cuts_its_choice(qtbot):
    box = QComboBox()
    box.addItem(LONG)
    assert len(cut_texts(held(qtbot, box, 200))) == 1


def test_a_drop_down_takes_as_many_lines_as_its_choice_needs(qtbot):
    box = DropDown("Leader", 8)
    box.addItems(["Alone", LONG])
    holder = held(qtbot, box, 200)
    one_line = box.height()
    box.setCurrentIndex(1)
    qtbot.waitUntil(lambda: box.height() > one_line)
    assert (cut_texts(holder), box.currentText()) == ([], LONG)
    box.setCurrentIndex(0)
    qtbot.waitUntil(lambda: box.height() == one_line)


def test_a_menu_chip_shows_the_whole_of_a_long_choice(qtbot):
    chip = MenuChip("None", [LONG], lambda _: None)
    chip.show_choice(LONG, [LONG])
    holder = held(qtbot, chip, 420)
    assert (cut_texts(holder), chip.text().split()) == ([], [*LONG.split(), "▾"])


def test_an_army_can_be_read_beside_the_units_to_add(large):
    large.tab("Armies")
    large.paste("blood-angels")
    large.click("Save army")
    large.click("Army: add a unit")
    large.click("Commander Dante wargear")
    assert cut(large) == []


def test_a_long_name_can_be_read_on_a_character_unit_of_several_models(large):
    large.tab("Armies")
    large.choose("New army", "Tyranids (11th)")
    large.click("Army: add a unit")
    large.type("Hyperadapted Raveners")
    large.key("Return")
    assert large.find("Hyperadapted Raveners warlord").isVisible()
    assert cut(large) == []


def test_a_long_note_and_a_line_of_play_that_was_undone_can_be_read(large):
    large.click("Start battle")
    large.key(*["Space"] * 4, *["Ctrl+Z"] * 4, "]", "J")
    assert ("Undone earlier" in large.text(), cut(large)) == (True, [])
    large.key("Esc")
    large.click("Pin a note")
    large.type("Remember the thing. " * 15)
    large.key("Return")
    assert cut(large) == []
