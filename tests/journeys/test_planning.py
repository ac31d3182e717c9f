"""Trying a turn out on a fork of the live battle."""

import pytest

from db.player import BattleStore
from tests.app.plan.planning import Planning


def test_three_units_and_a_token_bring_down_a_wounded_hauler(player):
    player.set_up("Drukhari", "Death Guard")
    player.click("Start battle")
    player.go(2, "Drukhari", "Shooting")
    player.select("Ravager", "Blight")
    player.casualties("7")
    at_the_table = player.chance
    live = player.view.recorder.live
    store = BattleStore(player.window._file)
    before, saved = live.battle, store.load(live.id)

    plan = Planning(player)
    plan.menu("Sandbox ▾", "Copy the live battle")
    assert plan.view.bar.badge.text() == "SANDBOX"
    assert plan.view.bar.title.text() == "Round 2, Drukhari turn, with 3 CP, 2 Pain tokens"
    plan.menu("Goal", "Destroy Myphitic")

    chances = []
    for attacker in ("Ravager", "Raider", "Kabalite"):
        plan.add(attacker, "Blight")
        chances.append(plan.kill)
    assert f"{chances[0]}%" == at_the_table
    assert chances[0] < chances[1] < 80 < chances[2]
    assert f"not needed {chances[1]}% of the time" in plan.cards[2].figures.text()

    # The list is ranked, so a token is worth most at its first line.
    token = next(line for line in plan.prices if "Pain token" in line.use.text())
    assert (token.title.text(), token.where.text()[:11]) == ("Empower", "3. Kabalite")
    promised = float(token.gain.text().split("%")[0])
    player.press_on(token.use)
    assert plan.kill == pytest.approx(chances[2] + promised, abs=0.11)
    assert "Spends 1 Pain token" in plan.view.plan.spending.text()

    # The lances whiff, the Raider's does 2, and the warriors' step is all that is left.
    player.press_on(plan.cards[0])
    for lost in "02":
        player.type(lost, into="Wounds lost to this step")
        player.key("Return")
    assert [card.figures.text() for card in plan.cards[:2]] == ["Played", "Played"]
    assert "not needed" not in plan.cards[2].figures.text()
    player.click("Roll it")
    sandbox = plan.view.session.sandbox.live
    assert any(step.title.startswith("Empower on Kabalite") for step in sandbox.log)

    player.tab("Battle")
    assert (player.strength("Blight"), player.figure("Pain tokens", 0)) == ("3/10 W", "2")
    assert live.battle == before
    assert store.load(live.id) == saved
    assert len(store.rows()) == 1
