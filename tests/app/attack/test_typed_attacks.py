import threading

import pytest

from app.attack import view


def test_it_opens_by_asking_for_an_attacker(user):
    assert user.message.startswith("Attacker: find a unit")
    assert not user.view.save.isEnabled()


@pytest.mark.parametrize(
    ("stock", "mean"),
    [("Horde", 7.407), ("Marine", 2.222), ("Terminator", 1.481), ("Tank", 0.741)],
)
def test_a_stock_target_is_one_click(rifles, stock, mean):
    rifles.click(rifles.target.sources[stock])
    assert rifles.mean == f"{mean} wounds"


def test_cover_worsens_skill_in_11th_and_improves_the_save_in_10th(rifles):
    rifles.click(rifles.conditions.switches["cover"])
    assert rifles.mean == "5.556 wounds"
    rifles.select(rifles.inputs.edition, "10th")
    assert rifles.mean == "5.926 wounds"


def test_modifiers_set_by_hand_count_and_are_cleared_together(rifles):
    hand = rifles.conditions.hand
    rifles.tab(rifles.conditions.tabs, "Modifiers")
    rifles.pick(hand.chips["reroll_hits"], "1s")
    assert rifles.mean == "8.642 wounds"
    rifles.pick(hand.chips["feel_no_pain"], "5+")
    assert rifles.mean == "5.761 wounds"
    assert rifles.conditions.tabs.tabText(1) == "Modifiers (2)"
    rifles.click(hand.clear)
    assert rifles.mean == "7.407 wounds"


def test_every_entry_among_the_modifiers_gives_an_answer(rifles):
    for chip in rifles.conditions.hand.chips.values():
        for entry in (list(chip.entries.values())[-1], chip.entries[None]):
            entry.trigger()
            rifles.settle()
            assert rifles.view.play, chip.text()
            assert bool(rifles.view.play.scenario.modifiers) == (entry is not chip.entries[None])


def test_a_ruling_is_a_switch_and_the_result_says_that_it_matters(rifles):
    rifles.fill(rifles.attacker.typed.weapons.editors[0], abilities="lethal hits")
    rifles.click(rifles.conditions.switches["snap"])
    assert rifles.mean == "1.852 wounds"
    assert "depends on a ruling" in rifles.results.caveats.text()
    assert "Overwatch 6s are critical: off" in rifles.page("Assumed")
    rifles.click(rifles.conditions.rulings["snap_criticals"])
    assert rifles.mean == "2.778 wounds"


def test_typed_mortal_wounds_can_stand_alone(rifles):
    rifles.tab(rifles.conditions.tabs, "Mortal wounds")
    rifles.click(rifles.conditions.mortal_wounds.add)
    rifles.click(rifles.conditions.use_weapons)
    assert rifles.mean == "3.000 wounds"


def test_hazardous_weapons_cost_the_attacker(rifles):
    typed = rifles.attacker.typed
    rifles.fill(typed.weapons.editors[0], count="2", abilities="Hazardous")
    rifles.click(typed.models.add)
    # Two rolls fail on 1-2: at least one 5 times in 9, and both, slaying a model, once in 9.
    assert "55.6% to be hurt, losing 0.7 wounds and 0.1 models" in rifles.results.hazard.text()


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("A", "D7", 'A: "D7" is not a whole number or dice'),
        ("abilities", "Leathal Hits", 'did you mean "Lethal Hits"'),
        ("count", "-1", "No.: must be from 0"),
        ("AP", "2", "did you mean -2"),
    ],
)
def test_a_mistake_is_named_beside_its_box_and_nothing_typed_is_lost(rifles, key, text, words):
    editor = rifles.attacker.typed.weapons.editors[0]
    before = editor.boxes[key].text()
    rifles.fill(editor, **{key: text})
    assert words in editor.error.text()
    assert rifles.message.startswith("Attacker: weapon 1")
    assert [name for name, box in editor.boxes.items() if box.property("invalid")] == [key]
    assert (rifles.mean, rifles.results.wounds.values) == ("", ())

    for control in (rifles.attacker.sources["Library"], rifles.attacker.sources["Typed"]):
        rifles.click(control)
    rifles.click(rifles.view.swap)
    rifles.click(rifles.view.swap)
    assert editor.boxes[key].text() == text
    rifles.fill(editor, **{key: before})
    assert not editor.error.isVisible()
    assert rifles.mean == "7.407 wounds"


def test_a_target_needs_a_model(rifles):
    rifles.click(rifles.target.sources["Typed"])
    rifles.click(rifles.target.typed.models.editors[0].remove)
    assert rifles.message == "Target: it needs at least one model"


def test_a_copy_of_a_stock_target_can_be_edited(rifles):
    rifles.click(rifles.target.copy_stock)
    rifles.fill(rifles.target.typed.models.editors[0], Sv="")
    assert rifles.mean == "8.889 wounds"


def test_swapping_turns_the_horde_on_the_typed_unit(rifles):
    rifles.click(rifles.view.swap)
    # 20 × 1/2 × 1/3 × 1/3 into five T4, Sv3+ models.
    assert rifles.mean == "1.111 wounds"
    assert rifles.results.title.text() == "Horde → Target"


def test_names_are_shown_as_text(rifles):
    rifles.fill(rifles.attacker.typed.weapons.editors[0], name="<h1>Gun</h1> & co")
    assert "<h1>Gun</h1> & co" in rifles.page("Working")


def test_charge_and_battle_shock_chances_take_modifiers_and_rerolls(user):
    rolls = user.explanation.rolls
    user.tab(user.explanation.tabs, "Charge")
    assert rolls.charges[9].text() == "27.8%"
    user.click(rolls.charge_reroll)
    assert rolls.charges[9].text() == "47.8%"
    user.type(rolls.charge_modifier, "1")
    assert rolls.charges[9].text() == "66.0%"
    user.type(rolls.leadership, "8")
    user.type(rolls.dice, "3")
    assert rolls.passes.text() == "83.8%"


def test_the_window_goes_on_during_a_slow_calculation(rifles, qtbot, monkeypatch):
    release, real = threading.Event(), view.answer
    monkeypatch.setattr(view, "answer", lambda *asked: release.wait(30) and real(*asked))
    rifles.target.sources["Tank"].click()
    qtbot.waitUntil(lambda: rifles.message == "Working it out…")
    assert rifles.mean == ""
    rifles.target.sources["Marine"].click()
    release.set()
    rifles.settle()
    # 20 × 2/3 × 1/3 × 1/2 into T5 and Sv3+.
    assert rifles.mean == "2.222 wounds"


def test_it_fits_a_small_laptop(rifles):
    for _ in range(12):
        rifles.attacker.typed.weapons.add.click()
    rifles.settle()
    least = rifles.view.minimumSizeHint()
    assert least.width() <= 1200
    assert least.height() <= 600
