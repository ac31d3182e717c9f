"""Whole battles. Every expected number is worked out from the rules."""

from tests.journeys.by_hand import past_feel_no_pain, wounds
from tests.journeys.test_two_rounds import bless, choose, switch

D6_PLUS_2 = dict.fromkeys(range(3, 9), 1 / 6)


def phase(player, name):
    player.click(name, player.view.phases)


def use_with(player, number, *clicks):
    for name in clicks:
        player.click(name, player.view.centre)
    player.type(number)
    player.key("Return")


def test_death_guard_against_drukhari(player):
    def tokens():
        return int(player.figure("Pain tokens", 1))

    player.set_up("Death Guard", "Drukhari")
    player.click("Start battle")
    player.menu("Objectives", "Keep 5")
    choose(player, "Plague", "Skullsquirm Blight")
    player.select("Deathshroud")
    player.click("In reserves")
    player.key("Esc")
    player.answer("Draw 2 secondaries")
    for name in ("Cleanse", "Outflank"):
        player.click(name)
    player.key("Space")
    assert "secured, blighted" in player.text(player.view.centre.objectives)
    phase(player, "Shooting")
    player.select("Typhus", "Kabalite")
    player.answer("Eater Plague")
    # 4/6 of D6 and 1/6 of D3+3, into ten models of one wound.
    assert f"{4 / 6 * 3.5 + 1 / 6 * 5:.1f} wounds on average" in player.text()
    use_with(player, "5")
    assert player.strength("Kabalite") == "5/10"
    phase(player, "Fight")
    player.key("V")
    player.click("Cleanse: Cleansed 2+ objectives this turn")
    player.click("Outflank: discard")
    assert (player.vp, player.cp) == ((5, 0), (2, 1))

    player.key("Space")
    assert (player.cp, tokens()) == ((3, 2), 1)
    choose(player, "Combat Drugs", "Adrenalight")
    # At half-strength is enough in 11th edition.
    assert player.now_row("Battle-shock: Kabalite").worth.text() == "58.3% to pass"
    player.key("P")
    phase(player, "Shooting")
    player.select("Ravager", "Plague Marines")
    # Hits are re-rolled against a unit at full strength. 2+ to wound; AP-3 leaves a 6+.
    assert player.mean == wounds((3, 8 / 9 * 5 / 6 * 5 / 6, D6_PLUS_2), into=[2] * 10)
    switch(player, "Ravager", "Afflicted")
    # Skullsquirm Blight gives its targets cover: BS 4+.
    assert player.mean == wounds((3, 3 / 4 * 5 / 6 * 5 / 6, D6_PLUS_2), into=[2] * 10)
    player.casualties("2")
    assert player.mean == wounds((3, 1 / 2 * 5 / 6 * 5 / 6, D6_PLUS_2), into=[2] * 8)

    player.key("T")
    assert (player.cp, player.figure("Contagion Range", 0)) == ((4, 3), '6"')
    player.answer("Plaguesurge")
    assert (player.cp, player.figure("Contagion Range", 0)) == ((2, 3), '9"')
    player.key("T")
    assert (player.cp, tokens(), player.figure("Contagion Range", 0)) == ((3, 4), 2, '9"')
    choose(player, "Combat Drugs", "Hypex")
    player.key("F")
    assert "SHOCKED" in player.badges("Kabalite")
    phase(player, "Fight")
    player.select("Incubi", "Plague Marines")
    # Fighting them makes the Incubi Afflicted, and Skullsquirm Blight is -1 to hit.
    klaives = 3 / 6 * 2 / 6 * 4 / 6
    assert player.mean == wounds((15, klaives, 2), into=[2] * 8)
    reply = player.now_row("Disgustingly Resilient")
    assert (reply.standing.text(), reply.worth.text()[-6:]) == ("REPLY", "−1.7 W")
    player.answer("Disgustingly Resilient")
    assert (player.cp, player.mean) == ((1, 4), wounds((15, klaives, 1), into=[2] * 8))
    player.casualties("9 lost")
    assert player.strength("Plague Marines") == "4/10"

    player.key("Space")
    assert player.moment == ("Round 3", "Death Guard", "Command")
    # Plaguesurge is over, and the third round's range is 9".
    assert (player.cp, player.figure("Contagion Range", 0)) == ((2, 5), '9"')
    assert "Disgustingly" not in player.badges("Plague Marines")
    player.key("F")
    assert tokens() == 3
    player.open_rule("Plaguesurge")
    player.key("Return")
    assert (player.cp, player.figure("Contagion Range", 0)) == ((0, 5), '12"')
    player.key("Space")
    player.answer("Still in reserves: Deathshroud", "Arrives")
    phase(player, "Fight")
    player.select("Deathshroud", "Ravager")
    # Afflicted, it is T8: 4+ to wound. AP-2 leaves a 6+.
    assert player.mean == wounds((12, (1 / 6 + 4 / 6 * 3 / 6) * 5 / 6, 2), into=[11])
    player.key("D")
    assert player.strength("Ravager") == "Destroyed"
    player.answer("Deadly Demise", "×")

    player.key("Space")
    assert (player.cp, tokens()) == ((1, 6), 4)
    player.answer("Combat Drugs")
    player.click("Hypex")
    assert "Hypex has already been chosen" in player.text()
    player.click("Serpentin")
    # Still shocked, so it tests, and a pass ends it.
    player.key("P")
    assert "SHOCKED" not in player.badges("Kabalite")
    phase(player, "Fight")
    player.select("Incubi", "Plague Marines")
    # Tormentors: +1 to hit a battle-shocked unit, which offsets the Blight.
    assert player.mean == wounds((15, 4 / 6 * 2 / 6 * 4 / 6, 2), into=[1, 2, 2, 2])
    assert "Disgustingly Resilient" not in player.now
    player.key("D")
    assert tokens() == 5

    # Nobody touches the laptop for three turns.
    player.go(5, "Drukhari", "Fight")
    assert (player.cp, tokens()) == ((5, 10), 7)
    player.type("30", into="Drukhari VP")
    player.key("Return")
    player.click("End battle")
    assert player.vp == (5, 30)
    assert "Victory for Drukhari" in player.text()
    player.key("Ctrl+Z")
    assert player.moment == ("Round 5", "Drukhari", "Fight")


def test_daemons_against_world_eaters(player):
    player.set_up("Chaos Daemons", "World Eaters")
    player.click("Mission cards")
    player.click("World Eaters first")
    player.click("Start battle")
    bless(player, "1 2 2 2 3 4 6 6", "Unbridled Bloodlust", "Warp Blades")
    phase(player, "Fight")
    player.select("Eightbound", "Skarbrand")
    # Lethal Hits; 5+ to wound T11; a 4+ invulnerable save.
    lethal = (1 / 6 + 3 / 6 * 2 / 6) / 2
    # Relentless Rage is a sixth attack each.
    assert player.mean == wounds((18, lethal, 2), into=[20])
    player.key("G")
    assert "Fighting Skarbrand" in player.badges("Eightbound")
    player.casualties("8")

    player.key("Space")
    assert (player.moment[1], player.cp) == ("Chaos Daemons", (2, 2))
    phase(player, "Fight")
    player.select("Bloodletters", "Eightbound")
    hellblades = 4 / 6 * 2 / 6 * 4 / 6
    assert player.mean == wounds((20, hellblades, 2), into=[3] * 3)
    player.click('Within 6" of Skarbrand')
    assert player.mean == wounds((30, hellblades, 2), into=[3] * 3)
    player.answer("Frenzied Resilience")
    assert (player.cp, player.mean) == ((2, 0), wounds((30, hellblades, 1), into=[3] * 3))
    player.casualties("2")

    player.key("Space")
    assert (player.moment[0], player.cp) == ("Round 2", (3, 1))
    bless(player, "11335566", "Total Carnage", "Decapitating Strikes")
    switch(player, "Eightbound", "Terror")
    # Ld 6+, at -1.
    assert player.now_row("Battle-shock: Eightbound").worth.text() == "58.3% to pass"
    player.key("F")
    player.answer("Daemonic Terror")
    use_with(player, "2")
    assert "on 1/3 W" in player.badges("Eightbound")
    phase(player, "Fight")
    player.select("Eightbound", "Skarbrand")
    # Warp Blades ended with its round, and Skarbrand is no Infantry.
    assert player.mean == wounds((6, 4 / 6 * 2 / 6 / 2, 2), into=[12])
    player.casualties("7 left")
    player.key("Esc")
    player.select("Berzerkers", "Flesh Hounds")
    player.key("D")
    assert player.figure("Bloodshed points", 1) == "1"

    player.key("Space")
    assert player.cp == (4, 2)
    # Ld 6+, at +1 in the Shadow of Chaos; then he heals D3.
    assert player.now_row("Battle-shock: Skarbrand").worth.text() == "83.3% to pass"
    player.select("Skarbrand", "Jakhals")
    player.key("M")
    # Sixteen sweeps, one for his aura and two for being damaged; 2+, 2+ and no save.
    assert player.mean == wounds((19, 5 / 6 * 5 / 6, 2), into=[1] * 10)
    player.key("P")
    player.answer("Daemonic Manifestation")
    use_with(player, "3")
    assert player.strength("Skarbrand") == "10/20 W"
    assert player.mean == wounds((17, 5 / 6 * 5 / 6, 2), into=[1] * 10)

    player.key("T")
    assert (player.moment[0], player.cp) == ("Round 3", (5, 3))
    player.answer("Blessings of Khorne")
    player.type("11223456")
    player.key("Return")
    assert "The roll is 9 dice, and that is 8" in player.text()
    player.type("112234566", into="Dice")
    player.click("Unbridled Bloodlust")
    player.click("Warp Blades")
    assert player.figure("Bloodshed points", 1) == "0"
    player.select("Eightbound")
    player.open_rule("Insane Bravery")
    player.click("Another unit…")
    player.click("Eightbound", player.view.centre)
    assert "no stratagem may target it" in player.text()
    player.click("Use anyway")
    assert "battle-shocked" in player.warning
    assert player.cp == (5, 2)

    player.key("T")
    phase(player, "Fight")
    player.select("Skarbrand", "Eightbound")
    player.key("D")
    player.key("T")
    assert (player.moment[0], player.cp) == ("Round 4", (7, 4))
    player.answer("Blessings of Khorne")
    player.click("Roll here")
    # Eight dice always hold a double.
    player.click("Unbridled Bloodlust")
    player.click("Use only Unbridled Bloodlust")
    assert "Blessings: Unbridled Bloodlust" in player.text()
    player.key("T", "T")
    assert "Blessings: Unbridled Bloodlust" not in player.text()
    player.key("V")
    player.click("Chaos Daemons: 0 VP")
    player.type("20", into="VP")
    player.click("+ Primary")
    # At most 15 in a round.
    assert player.vp == (15, 0)
    player.key("Esc", "T", *["Space"] * 5)
    assert (player.cp, player.moment[1]) == ((10, 7), "Battle over")
    assert "Victory for Chaos Daemons" in player.text()


def test_tyranids_against_karagars_rampagers_in_10th(player):
    player.set_up("Tyranids", "Karagar", "10th edition")
    player.click("Start battle")
    choose(player, "Hyper-adaptations", "Hyper-aggression")
    choose(player, "Secondary Objective", "Ravage and Ransack")
    bless(player, "11234556", "Wrathful Devotion", "Warp Blades")
    phase(player, "Shooting")
    player.select("Hive Guard", "Karagar")
    shock = past_feel_no_pain(3, 6)
    assert player.mean == wounds((6, 4 / 6 * 4 / 6 * 2 / 6, shock), into=[7])
    player.key("C")
    # In 10th edition cover is +1 to the save.
    assert player.mean == wounds((6, 4 / 6 * 4 / 6 * 1 / 6, shock), into=[7])
    player.select("Termagants", "Berzerkers")
    # 4+ to hit, 3+ to wound and a 3+ save.
    borer = past_feel_no_pain(1, 6)
    assert player.mean == wounds((10, 3 / 6 * 4 / 6 * 2 / 6, borer), into=[2] * 10)
    player.casualties("5")
    phase(player, "Fight")
    player.answer("Ravage and Ransack")
    assert player.vp == (0, 4)

    player.key("Space")
    # At half-strength is not below it.
    assert not any(title.startswith("Battle-shock") for title in player.now)
    player.key("Space")
    player.select("Hive Guard", "Berzerkers")
    player.answer("Fire Overwatch")
    # Defensive Stance: 5+ to hit. 3+ to wound, and AP-1 leaves a 4+.
    assert (player.cp, player.mean) == ((1, 2), wounds((6, 2 / 6 * 4 / 6 / 2, shock), into=[2] * 5))
    player.casualties("1")
    phase(player, "Fight")
    assert "Overwatch" not in player.badges("Hive Guard")
    player.select("Karagar", "Termagants")
    player.key("D")
    player.answer("Skulls for Khorne")
    assert player.cp == (1, 3)

    player.key("Space")
    assert (player.moment[0], player.cp) == ("Round 2", (2, 4))
    bless(player, "44551236", "Total Carnage", "Warp Blades")
    player.select("Jakhals")
    player.click('Within 6" of enemy Synapse')
    player.key("Esc")
    player.answer("Shadow in the Warp")
    # Ld 7+ at -1, and Ld 6+.
    assert player.now_row("Battle-shock: Jakhals").worth.text() == "41.7% to pass"
    assert player.now_row("Battle-shock: Karagar").worth.text() == "72.2% to pass"
    player.answer("Battle-shock: Jakhals", "Fail")
    player.key("P", "P")
    phase(player, "Shooting")
    player.select("Hive Guard", "Karagar")
    assert player.mean == wounds((6, 4 / 6 * 4 / 6 * 2 / 6, 3), into=[7])
    player.casualties("3")

    player.key("T")
    assert "SHOCKED" not in player.badges("Jakhals")
    assert "Shadow in the Warp" not in player.now
    player.answer("Battle-shock: Khorne Berzerkers", "Pass")
    phase(player, "Fight")
    player.select("Karagar", "Hive Guard")
    blades = (7, (1 / 6 + 4 / 6 * 2 / 6) / 2), (4, (1 / 6 + 3 / 6 * 2 / 6) / 2)
    player.answer("Rapid Regeneration")
    # Out of Synapse Range it is Feel No Pain 6+.
    regenerating = [(*volley, past_feel_no_pain(2, 6)) for volley in blades]
    assert (player.cp, player.mean) == ((2, 5), wounds(*regenerating, into=[4] * 3))
    player.select("Karagar", "Warriors")
    player.casualties("3")
    # The bodyguard is a unit destroyed, and the Prime is at his own full strength.
    player.answer("Skulls for Khorne")
    assert (player.cp, player.strength("Warriors")) == ((2, 6), "1/4")

    player.key("Space")
    assert (player.moment[0], player.cp) == ("Round 3", (3, 7))
    assert "TEST DUE" not in player.badges("Warriors")
    # Its VP are still due when the turn has gone by.
    player.key("T")
    player.answer("Ravage and Ransack")
    player.key("T")
    assert (player.moment[:2], player.cp) == (("Round 4", "Tyranids"), (5, 9))
    player.key("V")
    player.type("55", into="VP")
    player.click("+ Primary")
    assert player.vp == (50, 8)
    player.key("Esc")
    player.go(5, "Karagar’s Rampagers", "Fight")
    player.key("Space")
    assert player.cp == (8, 12)
    assert "Victory for Tyranids" in player.text()
    player.tab("History")
    assert "Victory for Tyranids" in player.text()
