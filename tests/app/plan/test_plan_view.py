import csv
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.app.plan.planning import Planning


def test_the_grid_reverses_marks_reach_and_exports(planning, player, tmp_path, monkeypatch):
    player.click("Kill %")
    planning.pick("Ravager", "Blight")
    odds = planning.view.detail
    assert planning.cell("Ravager", "Blight") == f"{odds.histogram.values[-1]:.0%}"
    assert "shoots back next turn" in odds.reply.text()

    player.key("X")
    assert odds.title.text() == "Myphitic Blight-haulers → Ravager"
    assert planning.view.bar.title.text().startswith("Round 2, Death Guard turn")
    player.key("X")

    planning.right_click("Ravager", "Blight")
    player.pick("Ravager reaches only this")
    assert planning.cell("Ravager", "Typhus") == "×"
    planning.add("Ravager", "Typhus")
    assert (planning.steps, planning.view.status.text()) == ([], "Out of reach")

    path = tmp_path / "grid.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    player.click("CSV")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {(row["attacker"], row["target"]): row for row in csv.DictReader(file)}
    shot = rows["Ravager", "Myphitic Blight-haulers"]
    assert f"{float(shot['destroyed']):.0%}" == planning.cell("Ravager", "Blight")
    assert (len(rows), rows["Ravager", "Plague Marines"]["note"]) == (20, "Out of reach")


def test_steps_are_reordered_split_charged_and_undone(planning, player):
    planning.add("Raider", "Blight")
    planning.add("Ravager", "Blight")
    second = planning.kill
    player.key("Ctrl+Up")
    assert planning.steps[0].startswith("1. Ravager")
    # The Ravager re-rolls its hits only while the target is unhurt.
    assert planning.kill > second

    planning.menu("Split", "1 × Dark lance", "Deathshroud")
    assert "with 2 × Dark lance" in planning.cards[0].figures.text()
    assert planning.steps[1] == "2. Ravager → Deathshroud Terminators"
    player.click("Undo")
    assert len(planning.steps) == 2

    player.click("Fight")
    planning.add("Incubi", "Blight")
    assert planning.view.status.text().startswith("No distance is given")
    assert len(planning.steps) == 2
    planning.measure("8,5")
    assert planning.cards[2].figures.text().startswith('Charges 9" (27.8%)')
    planning.menu("Spend ▾", "Command Re-roll: Charge")
    assert planning.cards[2].figures.text().startswith('Charges 9" (47.8%)')
    assert "fights back" in planning.view.detail.reply.text()

    undefended = planning.kill
    player.click("Best defence")
    assert planning.kill < undefended
    assert "They use" in player.text(planning.view.plan)
    player.click("Remove")
    assert len(planning.steps) == 2


def test_a_suggestion_keeps_locks_and_can_be_cancelled(planning, player):
    planning.add("Raider", "Typhus")
    player.click("Lock")
    for name in ("Suggest", "Cancel"):
        QTest.mouseClick(player.find(name), Qt.MouseButton.LeftButton)
    player.settle()
    assert len(planning.steps) == 1
    player.click("Suggest")
    assert len(planning.steps) == 4
    assert "taken to be in range: 4" in planning.view.status.text()
    assert any(step.endswith("Raider → Poxwalkers + Typhus") for step in planning.steps)
    assert "a search, not a proof" in planning.view.status.text()


def test_the_plan_follows_dice_entered_in_the_live_battle(planning, player):
    planning.add("Ravager", "Blight")
    planning.add("Raider", "Blight")
    player.tab("Battle")
    player.select("Ravager", "Blight")
    player.casualties("7")
    player.select("Raider", "Blight")
    expected = player.chance
    player.tab("Plan")
    assert (planning.cards[0].figures.text(), f"{planning.kill}%") == ("Played", expected)

    player.tab("Battle")
    player.key("O")
    player.tab("Plan")
    assert "Odds are off" in player.text()
    assert "%" not in player.text()


def test_saved_plans_keep_their_battle_and_are_compared(planning, player):
    planning.add("Ravager", "Blight")
    alone = planning.kill
    player.click("Save and compare")
    player.type("<b>Lances", into="Name of the plan")
    player.key("Return")
    player.tab("Battle")
    player.select("Ravager", "Blight")
    player.casualties("9")
    player.restart()

    planning = Planning(player)
    planning.add("Ravager", "Blight")
    wounded = planning.kill
    player.click("Save and compare")
    now, saved = planning.view.saved.columns
    assert saved.box.currentText() == "<b>Lances"
    assert saved.targets.text().startswith(f"Myphitic Blight-haulers: {alone}% destroyed  (−")
    assert now.targets.text().startswith(f"Myphitic Blight-haulers: {wounded}% destroyed  (+")
    player.click("Open", saved)
    assert (planning.view.bar.badge.text(), planning.kill) == ("SANDBOX", alone)
    player.click("Save and compare")
    player.click("Delete", saved)
    player.click("Delete", saved)
    assert planning.view.saved.shelf.names() == []


def test_a_plan_that_was_never_saved_outlives_the_window(planning, player):
    planning.add("Ravager", "Blight")
    before = planning.steps, planning.kill
    player.restart()
    planning = Planning(player)
    player.click("Save and compare")
    kept = planning.view.saved.columns[1]
    assert kept.box.currentText() == "Last unsaved plan, live battle"
    player.click("Open", kept)
    assert (planning.steps, planning.kill) == before


def test_a_past_moment_is_forked_and_both_sides_roll_with_a_seed(planning, player):
    planning.menu("Sandbox ▾", "Copy any moment")
    planning.view.moments.moments.setCurrentRow(0)
    player.click("Copy to the sandbox")
    assert planning.view.bar.title.text().startswith("Round 1, Drukhari turn")
    player.click("Sandbox table")
    table = planning.view.table.view

    def roll(attacker, target):
        table.selection.choose(attacker, target)
        player.settle()
        player.click("Roll this attack")
        return planning.view.status.text()

    first = roll("a2", "b1")
    assert first.startswith("Poxwalkers + Typhus lost")
    after = table.recorder.battle
    assert len(after.units["b1"].living) < 11
    player.key("Ctrl+Z")
    assert (roll("a2", "b1"), table.recorder.battle) == (first, after)
    assert roll("b2", "a1").startswith("Wyches + Succubus lost")
    assert [step.action for step in player.view.recorder.live.log] == ["BeginBattle", "GoTo"]


def test_a_step_played_from_the_live_battle_forks_it_and_can_be_taken_back(planning, player):
    planning.add("Ravager", "Blight")
    before = planning.kill
    player.type("x", into="Wounds lost to this step")
    player.key("Return")
    assert planning.view.status.text().startswith("Type the wounds")
    player.type("5", into="Wounds lost to this step")
    player.key("Return")
    assert (planning.view.bar.badge.text(), planning.cards[0].figures.text()) == (
        "SANDBOX",
        "Played",
    )
    player.click("Undo")
    assert (planning.kill, planning.view.session.sandbox.live.log) == (before, [])


def test_blessings_are_advised_for_two_armies_that_were_never_started(player):
    planning = Planning(player)
    player.click("Choose two armies")
    player.set_up("World Eaters", "Tyranids")
    player.click("Start battle")
    player.click("Blessings")
    assert "57.8% of rolls allow it" in player.text()
    player.type("12223466", into="Dice rolled")
    assert (player.text().count("Allowed"), player.text().count("Not with these dice")) == (14, 1)
    planning.view.dice.rerolls.setValue(2)
    player.settle()
    assert "re-roll" in player.text(planning.view.dice)
    player.click("Plan with Martial Excellence + Warp Blades")
    player.click("Turn plan")
    assert "With Blessings of Khorne: Martial Excellence + Warp Blades." in player.text()
    player.click("Blessings")
    player.type("127", into="Dice rolled")
    assert 'A die shows 1 to 6, not "7"' in player.text()
    assert player.window.battle_tab.battle is None


def test_a_distance_is_typed_on_the_grid(planning, player):
    planning.pick("Kabalite", "Blight")
    before = planning.cell("Kabalite", "Blight")
    QTest.keyClick(planning.view.grid.map, "6")
    planning.measure("0")
    assert planning.cell("Kabalite", "Blight") == "×"
    assert player.find('60" apart')
    QTest.keyClick(planning.view.grid.map, "1")
    planning.measure("x")
    assert planning.view.status.text().startswith("Type a distance in inches")
    player.click("All in reach")
    assert planning.cell("Kabalite", "Blight") == before
    player.click("All in reach")
    QTest.keyClick(planning.view.grid.map, Qt.Key.Key_Backspace)
    player.settle()
    assert (planning.cell("Kabalite", "Blight"), planning.steps) == (before, [])


def test_the_reply_is_shown_and_two_plans_are_compared_by_it(planning, player):
    planning.add("Ravager", "Blight")
    player.click("The reply")
    assert "Their next turn" in planning.view.plan.reply.text()
    alone = planning.view.controller.trade
    assert f"takes {alone.lost:.0f}" in planning.view.plan.balance.text()
    player.click("Save and compare")
    player.click("Save this plan")
    player.click("Turn plan")
    planning.add("Raider", "Blight")
    player.click("Save and compare")
    now, saved = planning.view.saved.columns
    assert "The better trade" in now.balance.text()
    assert "The worse trade" in saved.balance.text()


def test_two_armies_open_on_a_board_where_a_move_is_suggested_and_made(player):
    planning = Planning(player)
    player.click("Choose two armies")
    player.set_up("Drukhari", "Death Guard")
    player.click("Start battle")
    session = planning.view.session
    deployed = session.sandbox.live.battle.board.places
    planning.pick("Ravager", "Blight")
    ravager = planning.view.controller.pair[0]
    player.click("Suggest a move")
    promised = planning.view.controller.places.offered[0]
    player.click("Move to place 1")
    assert session.sandbox.live.battle.board.places[ravager] != deployed[ravager]
    assert 0 < planning.view.controller.forecast.value == pytest.approx(promised.value)
    player.click("Undo")
    assert (session.sandbox.live.battle.board.places, planning.steps) == (deployed, [])


def test_the_match_up_sheet_is_shown_and_printed(planning, player, tmp_path, monkeypatch):
    player.click("Match-up")
    text = planning.view.matchup.sheet.toPlainText()
    assert all(each in text for each in ("Myphitic", "Disgustingly Resilient", "Fire Overwatch"))
    path = tmp_path / "sheet.pdf"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    player.click("Save as PDF")
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) in (1, 2)


def test_keys_do_not_reach_the_grid_of_armies_that_have_gone(planning, player):
    planning.pick("Ravager", "Blight")
    player.menu("New battle")
    player.set_up("No list", "Drukhari")
    player.click("Start battle")
    player.tab("Plan")
    player.key("Down", "Return")
    assert "Both armies need units." in player.text()
    assert planning.view.controller.pair is None
