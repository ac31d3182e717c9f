"""The Board tab, by mouse and keys."""

from math import dist

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from app.services.board_files import read_layout
from engine.board.battle.objections import objections
from models.board.actions import SetOverrule
from models.board.board import Overrule
from tests.boards import Hands

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
# A pixel is about 0.08".
NEAR = 0.15


@pytest.fixture
def hands(player):
    player.set_up("Death Guard", "Drukhari")
    player.click("Start battle")
    player.tab("Board")
    return Hands(player)


def from_the_tray(hands, name, point):
    tray = hands.view.tray
    item = tray.findItems(name, Qt.MatchFlag.MatchContains)[0]
    tray.scrollToItem(item)
    QTest.mouseClick(
        tray.viewport(), Qt.MouseButton.LeftButton, pos=tray.visualItemRect(item).center()
    )
    hands.click(point)


@pytest.fixture
def facing(player, hands):
    """Typhus's unit and the Wyches on an open table, in the first Movement phase."""
    player.choose("Mission", "An open table")
    player.click("Use it with no models")
    from_the_tray(hands, "Typhus", (20, 22))
    from_the_tray(hands, "Wyches", (34, 22))
    player.key("Esc", "N")
    return hands


def test_one_click_deploys_both_armies_and_the_positions_are_kept(player, hands):
    player.choose("Mission", "Disruption / Take and Hold")
    player.click("C: Hammer and Anvil")
    assert hands.battle.board is None
    player.click("Use this table and deploy")
    battle, rules = hands.battle, hands.view.recorder.rules
    assert battle.board.places.keys() == battle.units.keys()
    assert [why for unit_id in battle.units for why in objections(rules, unit_id)] == []
    assert "Wyches" in hands.texts()
    player.tab("Battle")
    assert len(player.view.recorder.battle.objectives) == 5
    player.restart()
    assert player.view.recorder.battle.board == battle.board


def test_a_drag_and_the_ruler_measure_and_a_move_can_be_undone(player, facing):
    x, y = start = facing.at("Typhus")
    facing.press(start)
    facing.point((x, y + 9))
    assert any(text.endswith('" too far') for text in facing.texts())
    player.key("Esc")
    facing.release((x, y + 9))
    assert facing.at("Typhus") == start
    facing.drag(start, (x, y + 9))
    assert dist(facing.at("Typhus"), (x, y + 9)) < NEAR
    assert "over its Move" in facing.view.warning.text()
    player.key("Ctrl+Z")
    assert facing.at("Typhus") == start

    one, other = facing.bases("Typhus")[0], facing.bases("Wyches")[0]
    player.key("R", "+", "+")
    facing.drag(one.centre, other.centre)
    gap = dist(one.centre, other.centre) - one.long - other.long
    assert f'{gap:.2f}"' in facing.texts()
    assert facing.bases("Typhus")[0] == one


def test_an_inch_nearer_the_target_is_afflicted_and_the_odds_move(player, facing):
    def close_to(inches):
        gap = facing.view.recorder.rules.measures.gap(facing.id("Typhus"), facing.id("Wyches"))
        x, y = facing.at("Typhus")
        facing.drag((x, y), (x + gap - inches, y))

    from_the_tray(facing, "Plague Marines", (34, 36))
    facing.click(facing.at("Wyches"))
    close_to(3.5)
    before = facing.view.attack.histogram.values
    assert "Afflicted" not in facing.texts()
    assert sum(before[1:]) > 0
    close_to(2.5)
    assert "Afflicted" in facing.texts()
    assert "Target: Afflicted" in facing.view.attack.facts.text()
    assert facing.view.attack.histogram.values != before
    player.click("Unseen")
    assert sum(facing.view.attack.histogram.values[1:]) == 0


def test_single_models_several_units_turning_and_casualties(player, facing):
    before, (x, y) = facing.bases("Wyches"), facing.at("Wyches")
    facing.drag((x, y), (x, y - 8), CTRL)
    assert facing.bases("Wyches")[1:] == before[1:]
    assert "out of coherency" in facing.view.warning.text()
    facing.click(facing.at("Wyches"), CTRL)
    player.key("Del")
    assert facing.bases("Wyches") == before[1:]
    apart = dist(facing.at("Typhus"), facing.at("Wyches"))
    facing.drag((10, 10), (45, 35))
    typhus = facing.at("Typhus")
    player.key("E", "Down")
    assert facing.at("Typhus") != typhus
    assert dist(facing.at("Typhus"), facing.at("Wyches")) == pytest.approx(apart, abs=0.001)
    facing.click(facing.at("Wyches"), SHIFT)
    assert facing.view.selection.units == (facing.id("Typhus"),)


def test_every_overlay_is_drawn_and_a_map_takes_the_unit_to_a_spot(player, facing):
    facing.click(facing.at("Typhus"))
    for key in "12345G":
        player.key(key)
        assert facing.view.canvas.board.overlay.items, key
    player.key("6", "7", "D")
    assert 'Contagion Range 3"' in facing.texts()
    spot = facing.view.overlays.overlay.spots.spots.points[:, 0].argmax()
    point, (x, _) = (
        tuple(facing.view.overlays.overlay.spots.spots.points[spot]),
        facing.at("Typhus"),
    )
    facing.point(point)
    assert "Wyches" in facing.view.canvas.readout.text()
    facing.click(point, how=QTest.mouseDClick)
    assert facing.at("Typhus")[0] > x + 3
    assert not facing.view.warning.text()


def test_terrain_is_placed_moved_saved_and_opened(player, facing, tmp_path, monkeypatch):
    path = tmp_path / "Club table.json"
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
    player.key("T")
    player.choose("Add terrain", "Small ruin")
    facing.drag((30, 22), (30, 8))
    player.click("Objective")
    player.click("Save it")
    (area,) = read_layout(path).areas
    assert dist(area.polygon[0], (27, 6)) < NEAR
    assert [each.name for each in facing.battle.objectives] == ["Objective 1"]
    player.key("Del")
    assert (facing.battle.board.layout.areas, facing.battle.objectives) == ((), ())
    player.click("Open a layout")
    assert (facing.battle.board.layout.name, facing.battle.board.layout.areas) == (
        "Club table",
        (area,),
    )
    path.write_text('{"width": 5}')
    player.click("Open a layout")
    assert 'sides can be from 12" to 240"' in facing.view.warning.text()
    path = tmp_path / "board.png"
    player.click("Save picture")
    assert QImage(str(path)).width() > 1900


def test_a_move_in_the_sandbox_does_not_reach_the_battle(player, facing):
    x, y = start = facing.at("Typhus")
    player.click("Sandbox ▾")
    player.pick("Copy the live battle")
    facing.drag(start, (x + 3, y))
    assert player.window.plan_tab.view.session.copy.battle.board == facing.battle.board
    assert facing.at("Typhus") != start
    player.click("Sandbox ▾")
    player.pick("Back to the live battle")
    assert facing.at("Typhus") == start


def test_the_battle_tab_shows_the_boards_distance_and_cover_and_can_overrule_them(player, facing):
    typhus, wyches = facing.id("Typhus"), facing.id("Wyches")
    recorder = facing.view.recorder
    facing.drag(facing.at("Wyches"), (facing.at("Wyches")[0] - 5, facing.at("Wyches")[1]))
    recorder.act(SetOverrule(Overrule(unit=wyches, target=typhus, cover=True)))
    gap = recorder.rules.measures.gap(typhus, wyches)
    player.tab("Battle")
    player.key("Space")
    player.select("Wyches", "Typhus")
    odds = player.view.centre.focus.odds
    assert odds.range.distance.placeholderText() == f'Board: {gap:.1f}"'
    box = odds.range.distance
    assert box.width() > box.fontMetrics().horizontalAdvance(box.placeholderText()) + 20
    assert (player.find("Cover", odds).isChecked(), player.rolls[0][2]) == (True, "4+*")
    player.click("Cover", odds)
    assert (player.find("Cover", odds).isChecked(), player.rolls[0][2]) == (False, "3+")
