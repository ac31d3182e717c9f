"""What to roll, and the smaller things that keep a player from reaching for paper."""

from app.battle import clocks
from tests.journeys.test_two_rounds import choose


def test_the_rolls_follow_the_distance_and_the_models_in_reach(playing):
    playing.click("Shooting", playing.view.phases)
    playing.select("Ravager", "Plague Marines")
    assert playing.rolls == [('3 × Dark lance 36"', "3", "3+", "2+", "6+", "D6+2")]
    playing.key("C")
    assert (playing.rolls[0][2], "-1 BS from cover" in playing.text()) == ("4+*", True)

    playing.select("Kabalite", "Plague Marines")
    rifles = next(pool for pool in playing.rolls if "Splinter rifle" in pool[0])
    playing.click(rifles[0])
    playing.pick("3 of")
    assert next(pool[1] for pool in playing.rolls if pool[0].startswith("3 of")) == "6"
    playing.key("I")
    playing.type("40")
    playing.key("Return")
    assert (playing.rolls, "out of range" in playing.text()) == ([], True)


def test_guns_of_different_ranges_say_how_near_they_need_the_target(playing):
    playing.select("Blight-hauler", "Incubi")
    assert 'No distance given: all these fire only within 12"' in playing.text()
    playing.click('48"')
    assert [pool[0][-3:] for pool in playing.rolls] == ['48"']
    assert "No distance given" not in playing.text()


def test_a_choice_is_made_and_the_first_turn_changed_before_the_battle(player):
    player.set_up("Death Guard", "Drukhari")
    player.click("Deploy…")
    choose(player, "Plague", "Rattlejoint Ague")
    player.click("No twist")
    player.pick("Night Fighting")
    player.key("Space", "Space", "J")
    player.click("Undo to before the battle")
    player.click("Drukhari first")
    player.click("Begin round 1")
    player.restart()
    assert (player.moment, player.cp) == (("Round 1", "Drukhari", "Command"), (1, 1))
    assert player.figure("Pain tokens", 1) == "1"
    assert "Plague: Rattlejoint Ague" in player.text()
    player.select("Ravager", "Plague Marines")
    assert 'Night Fighting: only from within 18"' in player.text()


def test_a_unit_is_renamed_moved_and_marked_as_done(playing):
    playing.click("Shooting", playing.view.phases)
    playing.select("Plague Marines")
    playing.click("Rename")
    playing.type("The <i>Seven</i>")
    playing.key("Return", "Ctrl+Up", "Z")
    first = next(iter(playing.view.armies[0].rows.values()))
    assert (first.name.text(), first.done.text()) == ("The <i>Seven</i>", "✓")
    playing.key("Space")
    assert first.done.text() == ""


def test_a_clock_counts_down_and_warns(playing, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(clocks, "monotonic", lambda: now[0])
    face = playing.view.clocks.faces[0]
    face.customContextMenuRequested.emit(face.rect().center())
    playing.pick("Limit", "60 minutes")
    assert face.text() == "1:00:00"
    playing.key("K")
    for minutes, reading, warning in (
        (51, "9:00!", "9 minutes left"),
        (10, "−1:00!", "out of time"),
    ):
        now[0] += 60 * minutes
        playing.key("K", "K")
        assert (face.text(), warning in playing.warning) == (reading, True)


def test_karagars_secondary_is_on_his_panel_once(player):
    player.set_up("Karagar", "Tyranids", "10th edition")
    player.click("Start battle")
    choose(player, "Secondary Objective", "Blood Offering")
    assert player.text(player.view.armies[0]).lower().count("blood offering") == 1
