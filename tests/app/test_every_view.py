"""What holds in every tab of the real window."""

import pytest
from PySide6.QtCore import Qt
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


def each_view(player):
    yield "set-up"
    player.click("Start battle")
    player.select("Plague Marines", "Incubi")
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


@pytest.mark.parametrize("size", ["100%", "130%"])
def test_every_view_fits_a_small_laptop(player, size):
    player.menu("Settings", f"Text at {size}")
    for view in each_view(player):
        least = player.window.minimumSizeHint()
        assert (view, least.width() <= 1366, least.height() <= 730) == (view, True, True), least


def test_the_views_away_from_the_table_fit_at_the_largest_text(player):
    player.menu("Settings", "Text at 150%")
    for title in ("Rules", "Data", "Armies"):
        player.tab(title)
        assert player.window.tabs.currentWidget().minimumSizeHint().width() <= 1366, title
    player.choose("New army", "Sample")
    assert player.window.armies_tab.minimumSizeHint().width() <= 1366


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
