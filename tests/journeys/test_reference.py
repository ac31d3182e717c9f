"""A dispute at the table: import, look it up, overrule it, and play on."""

import json
from math import comb

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

# Ten Bloodletters make 20 attacks at WS 3+, S5, AP-2, D2. Each that gets through slays a Berzerker.
ATTACKS = 20
HITS_AND_UNSAVED = 4 / 6 * 4 / 6


def slain(to_wound):
    """The chances that none to nine of the Berzerkers die."""
    p = HITS_AND_UNSAVED * to_wound
    chances = [comb(ATTACKS, k) * p**k * (1 - p) ** (ATTACKS - k) for k in range(10)]
    return pytest.approx(chances)


@pytest.fixture
def invented_data(tmp_path):
    stratagem = {"name": "Dance Macabre", "cost": 2, "detachment": "Reaper’s Wager"}
    stratagem |= {"when": "When the band strikes up.", "effect": "The unit waltzes away."}
    top = {"name": "Drukhari", "source": "40k-11e", "updated": "2026-07-23T00:00:00Z"}
    top |= {"datasheets": [], "stratagems": [stratagem]}
    (tmp_path / "drukhari.json").write_text(json.dumps(top))
    return tmp_path, "The unit waltzes away."


@pytest.fixture
def real_data(shared_data):
    return shared_data / "game-datacards-912", "EFFECT:"


def start_battle(player):
    player.set_up("Chaos Daemons", "World Eaters")
    player.click("Start battle")


def histogram(player):
    player.select("Bloodletters", "Khorne Berzerkers")
    chart = player.view.centre.focus.odds.histogram
    if not chart.chips["models"].isChecked():
        player.press_on(chart.chips["models"])
    return list(chart.values[:10])


def card(player):
    return " ".join(player.window.rules_tab.view.card.toPlainText().split())


@pytest.mark.parametrize("data", ["invented_data", "real_data"])
def test_an_erratum_changes_a_new_battle_and_not_the_old(request, data, player, qtbot, monkeypatch):
    folder, wording = request.getfixturevalue(data)
    start_battle(player)
    old_battle = player.view.recorder.live.id
    assert histogram(player) == slain(3 / 6)

    player.tab("Data")
    importer = player.window.data_tab.view
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    with qtbot.waitSignal(importer.library_changed, timeout=180_000):
        player.press_on(importer.imports.folder_button)

    player.key("/")
    player.type("dance macarbe")
    assert card(player).startswith("Dance Macabre Stratagem · Reaper’s Wager · Drukhari · 11th")
    ours, _, official = card(player).partition("OFFICIAL WORDING · 23 JUL 2026")
    assert "† Erratum about 23 Jul 2026, Game Datacards" in ours
    assert 'within 8", down from 9"' in ours
    assert wording in official

    player.key("/")
    player.type("korne berzerkers")
    assert '8" 5† 3+' in card(player)
    player.click("Your erratum")
    toughness = player.find("T", importer.form, QLineEdit)
    toughness.setFocus()
    toughness.selectAll()
    qtbot.keyClicks(toughness, "6")
    with qtbot.waitSignal(importer.library_changed, timeout=180_000):
        qtbot.mouseClick(importer.form.save_button, Qt.MouseButton.LeftButton)
    player.settle()
    assert '8" 6† 3+' in card(player)
    assert "Your erratum Your own erratum. T: 5 → 6" in card(player)
    assert card(player).startswith("The battle in progress keeps its own")

    player.menu("New battle")
    start_battle(player)
    assert histogram(player) == slain(2 / 6)

    player.restart()
    player.window.show_battle(old_battle)
    player.settle()
    assert histogram(player) == slain(3 / 6)
