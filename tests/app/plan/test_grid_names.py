"""The grid shows every name whole, and scrolls where that leaves no room for all its cells."""

from itertools import pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from tests.app.plan.planning import Planning


@pytest.fixture
def planning(player):
    player.paste_armies("blood-angels", "drukhari")
    player.click("Start battle")
    return Planning(player)


def assert_whole(grid):
    laid_out, (beside, above) = grid.laid_out, map(QFontMetrics, grid.name_fonts())
    for units, headings in zip(grid.grid[:2], (laid_out.rows, laid_out.columns), strict=True):
        for unit, lines in zip(units, headings, strict=True):
            shown = "".join(line.text for line in lines if line.part == "name")
            assert shown.replace(" ", "") == unit.name.replace(" ", "")
    for lines, (left, right) in zip(laid_out.columns, pairwise(laid_out.across), strict=True):
        assert max(above.horizontalAdvance(line.text) for line in lines) < right - left
    assert (
        max(beside.horizontalAdvance(x.text) for row in laid_out.rows for x in row) < laid_out.left
    )


def test_names_stay_whole_and_the_keys_bring_a_far_cell_into_sight(planning, player):
    grid = planning.view.grid.map
    assert_whole(grid)
    planning.pick("Sanguinary Guard", "Kabalite Warriors")
    QTest.keyClick(grid, Qt.Key.Key_Left)
    player.settle()
    last = len(grid.grid.targets) - 1
    assert grid.horizontalScrollBar().value() > 0
    assert grid.viewport().rect().contains(grid.box(0, last))
    planning.pick("Impulsor", "Ravager")
    assert planning.view.detail.title.text() == "Impulsor → Ravager"

    player.menu("Settings", "Text at 150%")
    player.window.resize(1280, 648)
    for _ in range(2):
        player.click("Swap sides")
        assert_whole(grid)


def test_a_search_that_stopped_early_can_go_on(planning, player, monkeypatch):
    monkeypatch.setattr("engine.plan.search._MOST_WORK", 20)
    player.click("Suggest")
    assert "it stopped with more to try" in planning.view.status.text()
    quick = planning.view.controller.forecast.value
    player.click("Try more")
    assert planning.view.controller.forecast.value > quick
    player.click("Clear")
    player.click("Suggest")
    assert planning.steps
