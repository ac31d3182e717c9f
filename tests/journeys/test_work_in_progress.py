"""What the player has set up outlasts a change of library, of battle size, and of day."""

import shutil

from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from app.services.battles.live_battle import LiveBattle
from db.player import BattleStore, PlayerFile
from tests.lists import TEXTS


def paste(player):
    QGuiApplication.clipboard().setText(TEXTS["wtc compact"])
    player.click("Player 1: Paste a list")
    QGuiApplication.clipboard().clear()
    return player.window.battle_tab.setup.sides[0]


def test_a_visit_to_combat_patrol_leaves_the_enhancements(player):
    side = paste(player)
    before = side.army
    assert any(unit.enhancement for unit in before.units)
    for size in ("Combat Patrol", "Boarding Actions", "Strike Force"):
        player.click(size)
    assert (side.army.units, side.army.detachments) == (before.units, before.detachments)


def test_a_reload_leaves_the_set_up_the_attack_view_and_the_sandbox(player):
    army = paste(player).army
    player.tab("Attack")
    attack = player.window.attack_tab.view
    player.click("Swap sides")
    player.click("Horde", attack.inputs.target)
    player.click("Pin")
    player.tab("Plan")
    player.click("Choose two armies")
    player.click("Start", player.window.plan_tab)
    sandbox = player.window.plan_tab.view.session.sandbox.live.battle
    player.tab("Data")
    player.click("Reload")
    assert player.window.battle_tab.setup.sides[0].army == army
    assert player.window.plan_tab.view.session.sandbox.live.battle == sandbox
    player.tab("Attack")
    assert attack.results.pinned[0] == attack.results.title.text() == "Marines → Horde"


def test_a_running_clock_runs_on_after_reopening(player):
    player.click("Start battle")
    player.press_on(player.view.clocks.faces[0])
    player.restart()
    assert [face.isChecked() for face in player.view.clocks.faces] == [True, False]


def test_a_copy_of_the_file_alone_is_whole_once_the_player_pauses(player, stocked_home, tmp_path):
    player.click("Start battle")
    player.key(*["Space"] * 7)
    file = player.window.safety._file
    while file.written:
        QTest.qWait(100)
    player.settle()
    shutil.copyfile(file.path, copy := tmp_path / "player.sqlite")
    with PlayerFile(copy) as other:
        steps = [step.action for step in LiveBattle(BattleStore(other), 1).log]
        assert steps == ["BeginBattle", *["GoTo"] * 7]


def test_an_ending_that_was_undone_and_played_over_can_be_gone_back_to(player):
    player.click("Start battle")
    player.go(5, "Drukhari", "Charge")
    player.key("Space", "Space")
    assert player.view.recorder.battle.over
    player.key(*["Ctrl+Z"] * 3, "Space")
    assert "The 3 steps that you undid are kept" in player.view.status.said.accessibleDescription()
    player.restart()
    player.key("J")
    player.click("Go back to it")
    assert player.view.recorder.battle.over
    player.key("J")
    player.click("Go back to it")
    assert player.moment == ("Round 1", "Death Guard", "Movement")
