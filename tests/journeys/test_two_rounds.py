"""The main job: a live battle whose state moves the odds."""

from tests.journeys.by_hand import past_feel_no_pain, wounds
from tests.player import exact_mean


def choose(player, due, option):
    player.answer(due, option)


def switch(player, unit, name):
    """On the unit's card, from which it goes back to whatever was selected."""
    units = player.view.recorder.battle.units
    before = [units[each].name for each in player.view.selection.units]
    player.select(unit)
    player.click(name, player.view.centre.focus)
    player.select(*before) if before else player.key("Esc")


def bless(player, dice, *blessings):
    player.answer("Blessings of Khorne")
    player.type(dice)
    for name in blessings:
        player.click(name, player.view.centre)


def test_death_guard_against_drukhari(player):
    player.set_up("Death Guard", "Drukhari")
    player.click("Start battle")
    assert player.moment == ("Round 1", "Death Guard", "Command")
    assert (player.cp, player.figure("Pain tokens", 1)) == ((1, 1), "0")
    assert player.figure("Contagion Range", 0) == '3"'
    choose(player, "Plague", "Rattlejoint Ague")

    player.click("Fight", player.view.phases)
    player.select("Deathshroud", "Raider")
    # A 6 wounds by itself. What they fight is Afflicted, so S8 meets T7: 3+. The armour is gone,
    # but the invulnerable save is 6+.
    assert player.mean == wounds((12, (1 / 6 + 4 / 6 * 4 / 6) * 5 / 6, 2), into=[10])
    player.casualties("4 left")
    assert player.strength("Raider") == "4/10 W"
    assert player.mean == wounds((12, (1 / 6 + 4 / 6 * 4 / 6) * 5 / 6, 2), into=[4])

    player.key("Space")
    assert player.moment == ("Round 1", "Drukhari", "Command")
    assert (player.cp, player.figure("Pain tokens", 1)) == ((2, 2), "1")
    choose(player, "Combat Drugs", "Hypex")
    player.click("Fight", player.view.phases)
    player.select("Incubi", "Plague Marines")
    # 3+ to hit, 5+ to wound, and AP-2 leaves a 5+.
    assert player.mean == wounds((15, 4 / 6 * 2 / 6 * 4 / 6, 2), into=[2] * 10)
    player.click("Empower", player.view.centre.focus)
    assert player.figure("Pain tokens", 1) == "0"
    # Devastating Wounds: a 6 to wound allows no save.
    assert player.mean == wounds((15, 4 / 6 * (1 / 6 + 1 / 6 * 4 / 6), 2), into=[2] * 10)
    player.casualties("5")
    assert player.strength("Plague Marines") == "5/10"

    player.key("Space")
    assert player.moment == ("Round 2", "Death Guard", "Command")
    assert (player.cp, player.figure("Contagion Range", 0)) == ((3, 3), '6"')
    assert "Empower" not in player.badges("Incubi")
    assert player.now_row("Battle-shock: Plague Marines").worth.text() == "72.2% to pass"
    player.answer("Battle-shock: Plague Marines", "Fail")
    assert player.figure("Pain tokens", 1) == "1"
    assert "SHOCKED" in player.badges("Plague Marines")
    player.click("Undo")
    assert player.figure("Pain tokens", 1) == "0"
    assert "SHOCKED" not in player.badges("Plague Marines")
    player.click("Redo")
    player.key("T")
    assert (player.cp, player.figure("Pain tokens", 1)) == ((4, 4), "2")
    # In 11th edition it does not wear off.
    assert "SHOCKED" in player.badges("Plague Marines")

    player.restart()
    assert player.moment == ("Round 2", "Drukhari", "Command")
    assert (player.cp, player.figure("Pain tokens", 1)) == ((4, 4), "2")
    assert (player.strength("Raider"), player.strength("Plague Marines")) == ("4/10 W", "5/10")
    player.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert player.moment == ("Round 1", "Drukhari", "Fight")
    assert (player.cp, player.figure("Pain tokens", 1)) == ((2, 2), "0")
    player.restart()
    player.key("Ctrl+Y", "Ctrl+Y", "Ctrl+Y", "Space", "Space", "Space", "Space")
    assert player.moment == ("Round 2", "Drukhari", "Fight")
    assert (player.cp, player.figure("Pain tokens", 1)) == ((4, 4), "2")


def test_karagar_against_hive_guard_in_10th(player):
    player.set_up("Karagar", "Tyranids", "10th edition")
    player.click("Start battle")
    bless(player, "12223466", "Wrathful Devotion", "Warp Blades")

    player.click("Fight", player.view.phases)
    player.select("Karagar", "Hive Guard")
    # With Lethal Hits: 5+ to wound T7, and AP-1 leaves a 4+.
    blade = (7, (1 / 6 + 4 / 6 * 2 / 6) / 2, 2)
    assert player.mean == wounds(blade, (4, (1 / 6 + 3 / 6 * 2 / 6) / 2, 2), into=[4] * 3)
    player.click("Charged")
    # The horn is a Lance.
    assert player.mean == wounds(blade, (4, (1 / 6 + 3 / 6 * 3 / 6) / 2, 2), into=[4] * 3)
    player.casualties("2 dead")

    player.key("Space")
    assert player.now_row("Battle-shock: Hive Guard").worth.text() == "41.7% to pass"
    switch(player, "Hive Guard", "Synapse")
    assert player.now_row("Battle-shock: Hive Guard").worth.text() == "83.8% to pass"
    player.key("F")
    player.click("Shooting", player.view.phases)
    player.select("Hive Guard", "Karagar")
    assert "can shoot while engaged" in player.text()
    player.click("Target: Engaged")
    # 3+ to hit, 3+ to wound, and AP-1 leaves a 3+. Wrathful Devotion is Feel No Pain 6+.
    assert player.mean == wounds((2, 4 / 6 * 4 / 6 * 2 / 6, past_feel_no_pain(3, 6)), into=[7])

    player.key("T")
    assert player.moment == ("Round 2", "Karagar’s Rampagers", "Command")
    assert "SHOCKED" in player.badges("Hive Guard")
    assert "Blessings of Khorne" in player.now
    player.select("Karagar", "Hive Guard")
    player.key("M")
    # The Blessings and the charge are over.
    assert player.mean == wounds((7, 5 / 6 * 2 / 6 / 2, 2), (4, 4 / 6 * 2 / 6 / 2, 2), into=[4])
    player.key("T")
    assert player.cp == (4, 4)
    # In 10th edition it wears off, and the unit tests again.
    assert "SHOCKED" not in player.badges("Hive Guard")
    player.key("P")
    player.click("Fight", player.view.phases)
    assert player.moment == ("Round 2", "Tyranids", "Fight")


def test_typhus_strikes_hive_guard(player):
    player.set_up("Death Guard", "Tyranids")
    player.choose("Typhus leads", "Alone")
    player.click("Start battle")
    player.select("Typhus", "Hive Guard")
    assert "Lakrimae – Strike" in player.text()
    assert player.mean == "5.389 wounds"
    player.click("Choose Plague…")
    player.click("Rattlejoint Ague")
    assert player.mean == "6.611 wounds"
    player.click("Working")
    assert exact_mean(player.window.attack_tab.view.results.headline) == "6.611 wounds"


def test_blessings_dice_are_checked_and_paired(player):
    player.set_up("World Eaters", "Tyranids")
    player.click("Start battle")
    player.answer("Blessings of Khorne")
    for typed, message in (
        ("1222346", "The roll is 8 dice, and that is 7"),
        ("12223469", 'A die shows 1 to 6, not "9"'),
    ):
        player.type(typed, into="Dice")
        player.key("Return")
        assert message in player.text()

    def allowed():
        toggles = player.view.centre.page.toggles
        return [name for name, toggle in toggles.items() if toggle.isEnabled()]

    player.type("1 2 2", into="Dice")
    assert allowed() == ["Unbridled Bloodlust", "Rage-fuelled Invigoration"]
    player.type(" 2 3 4 6 6")
    assert len(allowed()) == 6
    # Both need the pair of 6s.
    player.click("Total Carnage")
    assert (len(allowed()), "Decapitating Strikes" in allowed()) == (5, False)
    assert player.moment == ("Round 1", "World Eaters", "Command")
