"""What a battle costs the player. A click, a key or a typed value is one input."""

from contextlib import contextmanager

import pytest
from PySide6.QtWidgets import QAbstractButton

from tests.journeys.test_two_rounds import choose

# For each turn in the order played: who shoots whom, and who fights whom.
DEATH_GUARD = (("Plague Marines", "Wyches"), ("Blight-haulers", "Raider"), ("Typhus", "Kabalite"))
DRUKHARI = (("Ravager", "Deathshroud"), ("Kabalite", "Typhus"), ("Incubi", "Plague Marines"))
CARDS = (
    ("Cleanse", "Outflank"),
    ("Assassination", "Beacon"),
    ("No Prisoners", "Bring It Down"),
    ("Centre Ground", "Overwhelming Force"),
    ("Engage on All Fronts", "Behind Enemy Lines"),
)
DRUGS = ("Adrenalight", "Hypex", "Serpentin", "Painbringer", "Grave Lotus")
AIM = 250


@contextmanager
def at_most(player, inputs):
    before = player.inputs
    yield
    assert 0 < player.inputs - before <= inputs


@pytest.fixture
def playing(player):
    player.set_up("Death Guard", "Drukhari")
    player.click("Start battle")
    player.inputs = 0
    return player


def test_each_frequent_action(playing):
    playing.key("Space")
    with at_most(playing, 1):
        playing.key("Space")
    with at_most(playing, 2):
        playing.select("Plague Marines", "Incubi")
        assert playing.mean
    playing.key("Esc")
    with at_most(playing, 3):
        playing.answer("Creeping Blight")
        playing.click("Plague Marines", playing.view.centre)
        playing.click("Use")
        assert playing.cp == (0, 1)
    with at_most(playing, 3):
        playing.select("Kabalite")
        playing.casualties("7")
    with at_most(playing, 1):
        playing.key("T")
    with at_most(playing, 1):
        playing.key("F")
        assert "SHOCKED" in playing.badges("Kabalite")


def award(player, card):
    """The first way to score that the card offers."""
    buttons = player.view.centre.page.findChildren(QAbstractButton)
    lines = [b for b in buttons if b.isVisible() and b.accessibleName().startswith(f"{card}: ")]
    scoring = [b for b in lines if b.accessibleName().split(": ")[1][0].isupper()]
    player.press_on(next(b for b in scoring if "No VP" not in b.accessibleName()))


def test_five_rounds_with_30_casualty_entries_12_stratagems_and_tactical_cards(
    playing, record_property
):
    choose(playing, "Plague", "Rattlejoint Ague")
    for turn in range(10):
        battle_round, side = divmod(turn, 2)
        if side:
            choose(playing, "Combat Drugs", DRUGS[battle_round])
        while any(title.startswith("Battle-shock") for title in playing.now):
            playing.key("P")
        playing.answer("Draw 2 secondaries")
        for name in CARDS[battle_round]:
            playing.click(name, playing.view.centre)
        if battle_round in (1, 2, 3):
            if not playing.view.centre.page:
                playing.key("V")
            award(playing, ("Immovable Object", "Unstoppable Force")[side])

        playing.click("Shooting", playing.view.phases)
        for attack, (attacker, target) in enumerate((DEATH_GUARD, DRUKHARI)[side]):
            if attack == 2:
                playing.click("Fight", playing.view.phases)
            playing.select(attacker, target)
            if (side, attack) == (0, 0):
                if not battle_round:
                    playing.key("Q")
                playing.answer("Creeping Blight")
                playing.answer("Acrobatic Display")
            elif (side, attack) == (1, 2) and battle_round in (1, 3):
                playing.answer("Disgustingly Resilient")
            if target == "Deathshroud":
                playing.casualties("2w")
            else:
                playing.click("−1")

        playing.key("V")
        award(playing, CARDS[battle_round][0])
        playing.click(f"{CARDS[battle_round][1]}: discard")
        playing.key("Space")

    log = [step.action for step in playing.view.recorder.live.log]
    battle = playing.view.recorder.battle
    stratagems = [use for use in battle.uses if battle.rules[use.ref.rule].kind == "stratagem"]
    assert (battle.over, log.count("Casualties"), len(stratagems)) == (True, 30, 12)
    assert min(playing.vp) > 0
    record_property("inputs", playing.inputs)
    print(f"{playing.inputs} inputs")
    assert playing.inputs <= AIM
