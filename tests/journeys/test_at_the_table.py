"""The smaller things that a player does in a battle."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from app.about import About
from app.battle import clocks
from tests.journeys.by_hand import wounds
from tests.player import exact_mean

KLAIVES = 4 / 6 * 2 / 6 * 4 / 6


def test_a_bare_counter_needs_no_list(player):
    player.set_up("No list", "No list")
    player.click("Start battle")
    player.key("T", "]", "-")
    player.click("Player 2 VP up")
    assert (player.cp, player.vp) == ((3, 1), (0, 1))
    player.key("Space")
    player.answer("Fire Overwatch", side=0)
    assert player.cp == (2, 1)


def test_any_number_can_be_typed_over_and_escape_takes_it_back(playing):
    playing.type("7", into="Death Guard CP")
    playing.key("Return")
    playing.type("11", into="Death Guard Contagion Range")
    playing.key("Return")
    playing.type("9", into="Drukhari CP")
    playing.key("Esc", "Space")
    assert (playing.cp, playing.figure("Contagion Range", 0)) == ((7, 1), '11"')
    assert playing.moment[2] == "Movement"


def test_a_corrected_datasheet_changes_the_odds(playing):
    playing.select("Plague Marines")
    playing.click("Correct a number")
    playing.type("x", into="Plague Marine T")
    playing.key("Return")
    assert 'T is a whole number from 1 to 99, not "x"' in playing.warning
    playing.type("5", into="Plague Marine T")
    playing.key("Return", "Esc")
    playing.select("Incubi", "Plague Marines")
    assert playing.mean == wounds((15, 4 / 6 * 3 / 6 * 4 / 6, 2), into=[2] * 10)


def test_bad_casualties_are_named_and_nothing_typed_is_lost(playing):
    playing.select("Ravager")
    playing.casualties("12 left")
    assert "from 0 to 11 wounds left" in playing.warning
    assert playing.view.centre.focus.casualties.field.text() == "12 left"
    assert playing.strength("Ravager") == "11/11 W"


def test_models_are_corrected_one_by_one_and_the_card_says_why(playing):
    playing.select("Incubi")
    playing.click("Incubi 1/1")
    playing.click("Klaivex 2/2")
    playing.pick("1 left")
    assert playing.strength("Incubi") == "4/5"
    assert "Klaivex on 1/2 W" in playing.badges("Incubi")
    playing.click("Return a model")
    playing.click("Heal a wound")
    assert (playing.strength("Incubi"), playing.badges("Incubi")) == ("5/5", "")
    playing.key("Q")
    card = playing.view.centre.focus.card.tables.text()
    assert "2*" in card
    assert "<b>Afflicted</b>" in card


def test_weapons_out_of_range_are_left_out(playing):
    playing.select("Typhus", "Incubi")
    playing.click("Weapons")
    playing.pick("Lakrimae")
    # A 6 wounds by itself, and a 5 needs a 3+ against the Afflicted; the save is 3+.
    poxwalkers = (20, (1 / 6 + 1 / 6 * 4 / 6) * 2 / 6, 1)
    assert playing.mean == wounds(poxwalkers, into=[1, 1, 1, 1, 2])
    playing.key("W")
    working = playing.text(playing.window.attack_tab)
    headline = playing.window.attack_tab.view.results.headline
    assert exact_mean(headline) == wounds(poxwalkers, into=[1, 1, 1, 1, 2])
    assert "Lakrimae" in working


def test_odds_off_is_plain_to_see_and_hides_every_chance(playing):
    playing.select("Incubi", "Plague Marines")
    playing.casualties("5")
    assert "%" in playing.text()
    playing.key("O")
    assert "ODDS OFF" in playing.text()
    for page in ("Target", "Roll"):
        playing.click(page)
        assert "%" not in playing.text()
    playing.tab("Attack")
    assert not re.search(r"\d%", playing.text())


def test_a_prompt_is_hidden_and_a_note_pinned(playing):
    playing.click("Pin a note")
    playing.type("<b>Mind</b> the Raider & co")
    playing.choose("Phase", "Shooting")
    playing.click("Pin")
    playing.key("Space", "Space")
    note = playing.now_row("<b>Mind</b> the Raider & co")
    assert note.title.textFormat() == Qt.TextFormat.PlainText
    playing.answer("Eater Plague", "×")
    assert "Eater Plague" not in playing.now
    playing.open_rule("Eater Plague")
    playing.key("Esc")
    assert "Eater Plague" in playing.now


def test_the_clock_changes_hands_with_the_turn_and_survives_a_restart(playing, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(clocks, "monotonic", lambda: now[0])
    for key, seconds in (("K", 65), ("T", 3600), ("K", 500)):
        playing.key(key)
        now[0] += seconds
    playing.restart()
    assert [face.text() for face in playing.view.clocks.faces] == ["1:05", "1:00:00"]


def test_units_are_picked_and_rules_used_from_the_keyboard(playing):
    playing.key("Space", "Space", "Left", "Down", "Right", "Q")
    assert playing.view.centre.focus.title.text() == "Plague Marines → Wyches"
    playing.key(f"F{playing.now.index('Creeping Blight') + 1}")
    assert playing.cp == (0, 1)
    assert "Creeping Blight" in playing.badges("Plague Marines")
    playing.key("?")
    assert "Pass or fail the battle-shock test" in playing.text()
    assert QApplication.activeModalWidget() is None


def test_blessings_are_rerolled_in_part_and_added_to(player):
    player.set_up("World Eaters", "Tyranids")
    player.click("Start battle")
    player.answer("Blessings of Khorne")
    player.type("11234556")
    assert not player.find("Decapitating Strikes").isEnabled()
    player.click("2")
    player.click("3")
    player.type("64", into="Dice")
    player.key("Return")
    assert "allow 0 re-rolls" in player.warning
    player.type("3", into="Dice")
    player.click("Add a die")
    assert player.view.recorder.battle.sides[0].dice == (1, 1, 3, 4, 4, 5, 5, 6, 6)
    player.click("Warp Blades")
    player.click("Decapitating Strikes")
    assert "Blessings: Warp Blades\n+ Decapitating Strikes" in player.text()


def test_a_unit_and_a_counter_are_added_in_mid_game(playing):
    playing.key("T")
    playing.click("Add to Drukhari")
    playing.type("archon")
    playing.key("Return")
    playing.select("Archon")
    playing.click("Lead Kabalite Warriors")
    assert playing.strength("Kabalite Warriors + Archon") == "11/11"
    playing.click("Add to Death Guard")
    playing.type("Grudges", into="Counter to add")
    playing.key("Return")
    playing.click("Death Guard Grudges up")
    playing.restart()
    assert playing.figure("Grudges", 0) == "1"


def test_an_effect_of_the_players_own_wears_off(playing):
    playing.select("Incubi")
    playing.click("Add an effect")
    playing.choose("Effect", "+1 to wound")
    playing.choose("When", "in melee")
    playing.click("Add", playing.view.centre)
    playing.select("Incubi", "Plague Marines")
    assert playing.mean == wounds((15, 4 / 6 * 3 / 6 * 4 / 6, 2), into=[2] * 10)
    playing.key("Space")
    playing.select("Incubi", "Plague Marines")
    assert playing.mean == wounds((15, KLAIVES, 2), into=[2] * 10)


def test_boarding_actions_offers_only_its_own_rules(player):
    player.set_up("Death Guard", "Drukhari", "Boarding Actions")
    assert "Virulent Vectorium" not in player.text()
    player.click("Vectors of Decay")
    player.click("Start battle")
    player.key("R")
    listed = player.view.centre.page.listing.toPlainText()
    assert "Infestation" in listed
    assert "Battlefield Command" in listed
    assert "Creeping Blight" not in listed
    assert "Rapid Ingress" not in listed


def test_the_about_box_says_what_it_must(player):
    player.menu("About")
    words = " ".join(each.text() for each in player.window.findChild(About).findChildren(QLabel))
    for required in (
        "unofficial",
        "Powered by 40kdc-data",
        "https://40kdc.alpacasoft.dev",
        "CC BY",
    ):
        assert required in words


def test_the_opponents_best_reply_is_not_crowded_out(playing):
    playing.go(3, "Death Guard", "Shooting")
    playing.answer("Plague", "×")
    playing.select("Plague Marines", "Incubi")
    playing.key("Q")
    best = [row for row in playing.view.centre.now.rows if row.isVisible() and row.worth.text()][:2]
    assert {(row.standing.text(), row.worth.text()[0]) for row in best} == {
        ("USE", "+"),
        ("REPLY", "−"),
    }
