"""What holds in every tab of the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests import lists
from tests.cut_text import cut_texts

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
)
# Their parts belong to Qt, which names them and gives them keys itself.
COMPOUND = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


def controls(window):
    return [
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, CONTROLS) and not isinstance(widget, QHeaderView)
        if widget.isVisible() and not isinstance(widget.parentWidget(), COMPOUND)
    ]


def each_view(player, attacker="Plague Marines", target="Incubi"):
    yield "set-up"
    player.click("Start battle")
    player.select(attacker, target)
    for index in range(player.window.tabs.count()):
        player.key(f"Ctrl+{index + 1}")
        yield player.window.tabs.tabText(player.window.tabs.currentIndex())


def test_every_control_has_a_name_and_can_be_reached_by_keyboard(player):
    seen, faults = [], []
    for view in each_view(player):
        seen.append(view)
        for control in controls(player.window):
            name = control.accessibleName() or (
                isinstance(control, QAbstractButton) and control.text()
            )
            # The arrow keys move within a group of buttons.
            grouped = isinstance(control, QAbstractButton) and (
                control.group() or control.autoExclusive()
            )
            if not name or not (grouped or control.focusPolicy() & Qt.FocusPolicy.TabFocus):
                faults.append((view, type(control).__name__, name))
    assert seen == [
        "set-up",
        "Battle",
        "Attack",
        "Plan",
        "Board",
        "Armies",
        "Rules",
        "History",
        "Data",
    ]
    assert not faults


# A screen of 1280x720, less a title bar and a task bar.
SMALL = 1280, 648


@pytest.mark.parametrize(("size", "scrolls"), [("100%", False), ("150%", True)])
def test_no_view_is_cut_on_a_small_screen_whatever_the_systems_font(player, size, scrolls):
    QApplication.setFont(QFont("DejaVu Serif", 16))
    player.menu("Settings", f"Text at {size}")
    player.window.resize(*SMALL)
    player.paste_armies("drukhari", "blood-angels")
    room = player.window.room
    for view in each_view(player, "Ravager", "Baal Predator"):
        player.settle()
        assert (player.window.size().toTuple(), player.window.fontInfo().family()) == (
            SMALL,
            "Inter",
        )
        bars = room.horizontalScrollBar().isVisible(), room.verticalScrollBar().isVisible()
        assert (view, bars) == (view, (False, scrolls))
        assert (view, cut_texts(player.window.tabs.currentWidget())) == (view, [])


def test_text_at_130_percent_needs_no_scrolling_at_1366x768(player):
    player.menu("Settings", "Text at 130%")
    for view in each_view(player):
        least = player.window.tabs.minimumSizeHint()
        assert (view, least.width() <= 1366, least.height() <= 700) == (view, True, True), least


def test_the_window_remembers_its_theme_text_size_and_place(player):
    player.menu("Settings", "Light theme")
    player.menu("Settings", "Text at 115%")
    player.window.resize(780, 700)
    player.settle()
    height = player.window.height()
    player.quit()
    player.start(size=None)
    assert QApplication.palette().window().color().lightness() > 200
    assert (QApplication.font().pixelSize(), player.window.height()) == (15, height)


def test_the_menu_has_a_key(player):
    player.key("F10")
    player.pick("Settings", "Light theme")
    assert player.window.preferences.theme == "light"


def test_a_list_under_review_outlasts_a_change_to_the_library(player):
    player.tab("Armies")
    QApplication.clipboard().setText(lists.OFFICIAL)
    player.click("Paste a list")
    QApplication.clipboard().clear()
    player.click("Remove Tallyman")
    player.tab("Data")
    player.click("Reload")
    player.tab("Armies")
    player.click("Save army")
    army = player.window.armies_tab.view.editor.draft.army
    assert (army.name, len(army.units)) == ("Seven Sorrows", 5)
