from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.services.library import open_library
from tests.attack_player import open_attack_view


def test_a_misspelt_name_is_found_and_an_unknown_one_is_said_so(user):
    search = user.attacker.library.search
    user.type(search.box, "zzzz")
    assert 'No 11th-edition datasheet is called "zzzz"' in search.nothing.text()
    user.type(search.box, "tyfhus")
    spot = search.matches.visualItemRect(search.matches.item(0)).center()
    QTest.mouseClick(search.matches.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    user.settle()
    assert user.results.title.text() == "Typhus → Marines"


def test_size_wargear_and_a_model_equipped_differently(user):
    user.click(user.target.sources["Horde"])
    user.find(user.attacker, "Hive Guard")
    # Each shockcannon slays 2 × 2/3 × 5/6 × 5/6; each impaler cannon 4 × 1/2 × 2/3 × 5/6.
    assert user.mean == "2.778 wounds"
    unit = user.attacker.library
    user.select(unit.size_box, "6 models")
    assert user.mean == "5.556 wounds"
    user.pick(unit.wargear.buttons[0], "Equip one")
    user.pick(unit.wargear.buttons[1], "Shockcannon")
    user.pick(unit.wargear.buttons[1], "Impaler")
    assert user.mean == "5.741 wounds"
    user.type(unit.wargear.counts[0], "0")
    assert user.mean == "1.111 wounds"


def test_a_leader_brings_its_wounds_and_its_abilities(user):
    user.find(user.attacker, "Hive Guard")
    user.click(user.conditions.kinds["melee"])
    user.find(user.target, "Poxwalkers")
    assert "hits on 4+" in user.page("Working")
    user.select(user.target.library.leader, "Typhus")
    assert "hits on 5+: WS4+, -1 to hit from The Destroyer Hive" in user.page("Working")
    assert len(user.results.wounds.values) == 10 + 6 + 1
    user.type(user.target.library.wounds_lost, "4")
    assert len(user.results.models.values) == 6 + 1 + 1


def test_a_character_can_be_given_its_bodyguard(user):
    user.find(user.attacker, "Succubus")
    user.select(user.attacker.library.bodyguard, "Wyches")
    assert user.results.title.text() == "Wyches + Succubus → Marines"


def test_an_armys_rules_reach_a_stock_target(user):
    user.click(user.target.sources["Tank"])
    user.find(user.attacker, "Typhus")
    assert user.chip(user.target, "Afflicted").isChecked()
    assert "S9 against T11, -1 T from Afflicted" in user.page("Working")


def test_an_enemys_rules_reach_typed_weapons(rifles):
    rifles.fill(rifles.attacker.typed.weapons.editors[0], range="melee")
    rifles.find(rifles.target, "Typhus")
    rifles.pick(rifles.chip(rifles.target, "Plague"), "Skullsquirm")
    assert "hits on 4+: WS3+, -1 to hit from Skullsquirm Blight" in rifles.page("Working")


def test_a_detachment_brings_the_stratagems_that_fit_the_attack(user):
    user.find(user.attacker, "Plague Marines")
    user.select(user.attacker.library.detachment, "Virulent Vectorium")
    user.click(user.chip(user.attacker, "Creeping Blight"))
    assert "Creeping Blight" not in user.page("Working")
    user.click(user.chip(user.target, "Afflicted"))
    assert "re-rolling failures from Creeping Blight" in user.page("Working")
    user.click(user.conditions.kinds["melee"])
    assert not any("Creeping Blight" in chip.text() for chip in user.chips(user.attacker))


def test_eater_plague_alone(user):
    user.click(user.target.sources["Horde"])
    user.find(user.attacker, "Typhus")
    user.tab(user.conditions.tabs, "Mortal wounds")
    user.click(user.chip(user.conditions, "Eater Plague"))
    user.click(user.conditions.use_weapons)
    # D6 on 2-5 and D3+3 on a 6: (4 × 3.5 + 5) / 6. A 1 costs him D3.
    assert user.mean == "3.167 wounds"
    assert "16.7% to be hurt, losing 0.3 wounds" in user.results.hazard.text()


def test_another_edition_takes_the_namesake_or_says_that_there_is_none(user):
    user.find(user.attacker, "Typhus")
    before = user.mean
    user.select(user.inputs.edition, "10th")
    assert "no Typhus in 10th edition" in user.message
    user.select(user.inputs.edition, "11th")
    assert user.mean == before
    user.find(user.attacker, "Hive Guard")
    user.select(user.inputs.edition, "10th")
    assert user.view.play.scenario.edition == 10


def test_rules_that_no_pack_has_are_listed_as_not_counted(qtbot, mole_home):
    with open_library() as moles:
        user = open_attack_view(qtbot, moles)
        user.find(user.attacker, "Diggers")
        # This library has no core pack either.
        assert user.results.caveats.text() == "Not counted: Feel No Pain 5+, Tunnel (Aura)."
        assert user.page("Assumed").startswith("Not counted")


def test_the_battle_shock_test_starts_from_the_targets_leadership(rifles):
    rifles.find(rifles.target, "Hive Guard")
    assert rifles.explanation.rolls.passes.text() == "41.7%"


def test_a_lone_unit_can_be_in_synapse_range(user):
    user.find(user.attacker, "Hive Guard")
    user.click(user.conditions.kinds["melee"])
    user.click(user.chip(user.attacker, "Synapse"))
    assert "S5 against T5, +1 S from Synapse" in user.page("Working")


def test_two_blessings_at_a_time_and_a_third_replaces_the_first(user):
    user.find(user.attacker, "Khorne Berzerkers")
    user.click(user.conditions.kinds["melee"])
    for blessing in ("Decapitating Strikes", "Warp Blades", "Martial Excellence"):
        user.pick(user.chip(user.attacker, "Blessings"), blessing)
    worth = user.page("Rules' worth")
    assert "Warp Blades +" in worth
    assert "Martial Excellence +" in worth
    assert "Decapitating" not in worth
