from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def test_a_misspelt_name_is_found_and_an_unknown_one_is_said_so(desk):
    search = desk.attacker.library.search
    desk.type(search.box, "zzzz")
    assert 'No 11th-edition datasheet is called "zzzz"' in search.nothing.text()
    desk.type(search.box, "tyfhus")
    spot = search.matches.visualItemRect(search.matches.item(0)).center()
    QTest.mouseClick(search.matches.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    desk.settle()
    assert desk.results.title.text() == "Typhus → Marines"


def test_size_wargear_and_a_model_equipped_differently(desk):
    desk.click(desk.target.sources["Horde"])
    desk.find(desk.attacker, "Hive Guard")
    # Each shockcannon slays 2 × 2/3 × 5/6 × 5/6; each impaler cannon 4 × 1/2 × 2/3 × 5/6.
    assert desk.mean == "2.778 wounds"
    unit = desk.attacker.library
    desk.select(unit.size_box, "6 models")
    assert desk.mean == "5.556 wounds"
    desk.pick(unit.wargear.buttons[0], "Equip one")
    desk.pick(unit.wargear.buttons[1], "Shockcannon")
    desk.pick(unit.wargear.buttons[1], "Impaler")
    assert desk.mean == "5.741 wounds"
    desk.type(unit.wargear.counts[0], "0")
    assert desk.mean == "1.111 wounds"


def test_a_leader_brings_its_wounds_and_its_abilities(desk):
    desk.find(desk.attacker, "Hive Guard")
    desk.click(desk.conditions.kinds["melee"])
    desk.find(desk.target, "Poxwalkers")
    assert "hits on 4+" in desk.page("Working")
    desk.select(desk.target.library.leader, "Typhus")
    assert "hits on 5+: WS4+, -1 to hit from The Destroyer Hive" in desk.page("Working")
    assert len(desk.results.wounds.values) == 10 + 6 + 1
    desk.type(desk.target.library.wounds_lost, "4")
    assert len(desk.results.models.values) == 6 + 1 + 1


def test_a_character_can_be_given_its_bodyguard(desk):
    desk.find(desk.attacker, "Succubus")
    desk.select(desk.attacker.library.bodyguard, "Wyches")
    assert desk.results.title.text() == "Wyches + Succubus → Marines"


def test_an_armys_rules_reach_a_stock_target(desk):
    desk.click(desk.target.sources["Tank"])
    desk.find(desk.attacker, "Typhus")
    assert desk.chip(desk.target, "Afflicted").isChecked()
    assert "S9 against T11, -1 T from Afflicted" in desk.page("Working")


def test_an_enemys_rules_reach_typed_weapons(rifles):
    rifles.fill(rifles.attacker.typed.weapons.editors[0], range="melee")
    rifles.find(rifles.target, "Typhus")
    rifles.pick(rifles.chip(rifles.target, "Plague"), "Skullsquirm")
    assert "hits on 4+: WS3+, -1 to hit from Skullsquirm Blight" in rifles.page("Working")


def test_a_detachment_brings_the_stratagems_that_fit_the_attack(desk):
    desk.find(desk.attacker, "Plague Marines")
    desk.select(desk.attacker.library.detachment, "Virulent Vectorium")
    desk.click(desk.chip(desk.attacker, "Creeping Blight"))
    assert "Creeping Blight" not in desk.page("Working")
    desk.click(desk.chip(desk.target, "Afflicted"))
    assert "re-rolling failures from Creeping Blight" in desk.page("Working")
    desk.click(desk.conditions.kinds["melee"])
    assert not any("Creeping Blight" in chip.text() for chip in desk.chips(desk.attacker))


def test_eater_plague_alone(desk):
    desk.click(desk.target.sources["Horde"])
    desk.find(desk.attacker, "Typhus")
    desk.tab(desk.conditions.tabs, "Mortal wounds")
    desk.click(desk.chip(desk.conditions, "Eater Plague"))
    desk.click(desk.conditions.use_weapons)
    # D6 on 2-5 and D3+3 on a 6: (4 × 3.5 + 5) / 6. A 1 costs him D3.
    assert desk.mean == "3.167 wounds"
    assert "16.7% to be hurt, losing 0.333 wounds" in desk.results.hazard.text()


def test_another_edition_takes_the_namesake_or_says_that_there_is_none(desk):
    desk.find(desk.attacker, "Typhus")
    before = desk.mean
    desk.select(desk.inputs.edition, "10th")
    assert "no Typhus in 10th edition" in desk.message
    desk.select(desk.inputs.edition, "11th")
    assert desk.mean == before
    desk.find(desk.attacker, "Hive Guard")
    desk.select(desk.inputs.edition, "10th")
    assert desk.view.play.scenario.edition == 10


def test_rules_that_no_pack_has_are_listed_as_not_counted(desk):
    desk.find(desk.attacker, "Necron Warriors")
    assert "Reanimation Protocols" in desk.results.caveats.text()
    assert desk.page("Assumed").startswith("Not counted")


def test_the_battle_shock_test_starts_from_the_targets_leadership(rifles):
    rifles.find(rifles.target, "Hive Guard")
    assert rifles.explanation.rolls.passes.text() == "41.7%"


def test_a_lone_unit_can_be_in_synapse_range(desk):
    desk.find(desk.attacker, "Hive Guard")
    desk.click(desk.conditions.kinds["melee"])
    desk.click(desk.chip(desk.attacker, "Synapse"))
    assert "S5 against T4, +1 S from Synapse" in desk.page("Working")


def test_two_blessings_at_a_time_and_a_third_replaces_the_first(desk):
    desk.find(desk.attacker, "Khorne Berzerkers")
    desk.click(desk.conditions.kinds["melee"])
    for blessing in ("Decapitating Strikes", "Warp Blades", "Martial Excellence"):
        desk.pick(desk.chip(desk.attacker, "Blessings"), blessing)
    worth = desk.page("Rules' worth")
    assert "Warp Blades +" in worth
    assert "Martial Excellence +" in worth
    assert "Decapitating" not in worth
