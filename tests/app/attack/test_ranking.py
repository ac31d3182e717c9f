"""A player's own units in the Attack view."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.services.armies.saved import Armies
from tests.app.plan.planning import Planning
from tests.table import unit


def test_a_saved_armys_units_are_ranked_against_one_target(player, game):
    army = game.army("Drukhari", "Incubi", "Raider", unit("Wyches", leader="Succubus"), "Ravager")
    Armies(game.library, player.window._file).save(army)
    player.tab("Attack")
    view = player.window.attack_tab.view
    player.click("Armies", view.inputs.attacker)
    player.click("Rank")
    table = view.ranking.table
    rows = {row.text(0): row for row in map(table.topLevelItem, range(table.topLevelItemCount()))}
    # The Incubi have no gun.
    assert set(rows) == {"Raider", "Ravager", "Wyches + Succubus"}
    wounds = [float(row.text(3)) for row in rows.values()]
    assert wounds == sorted(wounds, reverse=True)

    ravager, points = rows["Ravager"], army.units[-1].points
    place = table.visualItemRect(ravager).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    player.settle()
    assert view.inputs.attacker.army_unit.units.currentText() == f"Ravager  {points} pts"
    assert float(ravager.text(4)) == pytest.approx(
        100 * view.play.odds.mean_damage / points, abs=0.05
    )


def test_the_sandboxs_units_can_stand_in_for_the_battles(player):
    player.set_up("Drukhari", "Death Guard")
    player.click("Start battle")
    player.go(1, "Drukhari", "Shooting")
    planning = Planning(player)
    planning.add("Ravager", "Blight")
    player.type("7", into="Wounds lost to this step")
    player.key("Return")
    player.tab("Attack")
    view = player.window.attack_tab.view
    box = view.inputs.target.battle_unit

    def hauler():
        return next(text for text in map(box.itemText, range(box.count())) if "Blight" in text)

    assert "10/10" in hauler()
    player.click("Sandbox", view)
    assert "3/10" in hauler()
