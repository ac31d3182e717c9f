"""From wherever a rule is named as not counted, to having it counted. The army is invented."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QCheckBox, QPushButton

from app.battle.pages.page import Page
from app.services.armies.saved import Armies
from app.services.data.imports import import_data
from app.services.library import open_library
from app.services.player import open_player_file
from db.library.fingerprints import fingerprint
from engine.army.entries import army_of
from models.library.keys import Source
from models.library.wording import Wording
from tests import moles
from tests.journeys.by_hand import wounds
from tests.player import Player


@pytest.fixture
def playing(qtbot, mole_home):
    with open_library() as library, open_player_file() as file:
        army = army_of(library.datasheet(moles.DIGGERS), 0)
        for name in ("North", "South"):
            Armies(library, file).add(replace(army, name=name, detachments=("Burrow",)))
    player = Player()
    player.set_up("North", "South")
    player.click("Start battle")
    yield player
    player.quit()


def fight(player):
    for army in player.view.armies:
        player.press_on(next(iter(army.rows.values())))


def take_in(player, qtbot, folder, text):
    import_data(moles.written(folder, {"moles.json": text}))
    player.tab("Data")
    with qtbot.waitSignal(player.window.data_tab.view.library_changed, timeout=60_000):
        player.click("Reload")
    player.tab("Battle")


def test_it_is_taught_from_beside_the_odds_and_stays_taught(playing):
    fight(playing)
    assert "Not counted: Feel No Pain 5+, Tunnel (Aura)." in playing.text()
    playing.click("Tunnel (Aura): Teach…")
    playing.choose("Effect", "+1 to wound")
    keep = playing.find("Keep it", kind=QCheckBox)
    keep.setFocus()
    playing.key("Space")
    assert (keep.isChecked(), playing.moment[2]) == (False, "Command")
    playing.key("Space")
    playing.click("Add", playing.view.centre)
    playing.menu("New battle")
    playing.click("Start battle")
    fight(playing)
    # 3+ to hit, 4+ to wound and now 3+, and AP-1 leaves a 4+.
    assert playing.mean == wounds((15, 4 / 6 * 4 / 6 / 2, 1), into=[2] * 5)
    assert "+1 to wound from Tunnel (Aura)" in playing.text()
    assert "Not counted: Feel No Pain 5+." in playing.text()


def test_wording_that_is_imported_in_mid_battle_shows_on_its_rule(playing, qtbot, tmp_path):
    take_in(playing, qtbot, tmp_path, moles.datacards())
    playing.press_on(next(iter(playing.view.armies[0].rows.values())))
    playing.click("Tunnel (Aura) (not counted)")
    assert "It comes up anywhere." in playing.text()


def test_a_reworded_rule_is_a_click_from_its_mend_and_then_counted(
    playing, qtbot, tmp_path, monkeypatch
):
    source = Source(name="Game Datacards", date="2026-06-01")
    text = "WHEN: Your opponent’s Shooting phase.\nEFFECT: Subtract 1 from the Hit roll."
    first = Wording(text=text, markup="", source=source)
    marks = {moles.DIG_IN: fingerprint(first)}
    monkeypatch.setattr("db.library.imported.shipped_fingerprints", lambda: marks)
    reworded = moles.stratagem(effect="Subtract 2 from the Hit roll.")
    take_in(playing, qtbot, tmp_path, moles.datacards("2026-11-01", stratagems=[reworded]))
    playing.menu("New battle")
    playing.click("Start battle")
    playing.click("Shooting", playing.view.phases)
    playing.answer("Dig In", "Mend or reinstate…")
    buttons = playing.window.rules_tab.findChildren(QPushButton)
    playing.press_on(next(each for each in buttons if each.text() == "Mend or reinstate"))
    with qtbot.waitSignal(playing.window.data_tab.view.library_changed, timeout=60_000):
        playing.click("Save", playing.window.data_tab.view.form)
    playing.tab("Battle")
    playing.answer("Dig In", "Count it now")
    assert playing.view.recorder.battle.rules[moles.DIG_IN].effects


def test_teaching_a_rule_opens_no_window_of_its_own(playing, qtbot, tmp_path, monkeypatch):
    take_in(playing, qtbot, tmp_path, moles.datacards())
    windows, fill = [], Page.fill

    def watched(page, *parts):
        windows.extend(each for each in QApplication.topLevelWidgets() if each.isVisible())
        fill(page, *parts)

    monkeypatch.setattr(Page, "fill", watched)
    fight(playing)
    playing.click("Tunnel (Aura): Teach…")
    assert windows == [playing.window]
