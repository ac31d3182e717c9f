"""An evening with the Attack view and no battle."""

import pytest

from app.services.odds.scenario_files import read_scenario
from engine.attack import resolve
from tests.attack_player import open_attack_view


def test_typhus_weighs_up_three_hive_guard(qtbot, library, monkeypatch, tmp_path):
    user = open_attack_view(qtbot, library)
    user.find(user.attacker, "typhus")
    user.find(user.target, "hive guard")
    assert user.results.headline.accessibleName().startswith(
        "1.0 models slain, 0.5% to destroy, 5.4 wounds"
    )
    assert user.mean == "5.389 wounds"
    assert user.results.models.values == pytest.approx([0.2219, 0.5885, 0.1850, 0.0046], abs=1e-4)

    user.click(user.view.pin)
    user.pick(user.chip(user.attacker, "Plague"), "Rattlejoint Ague")
    assert user.mean == "6.611 wounds"
    assert "+1.2 wounds" in user.results.comparison.text()
    assert user.results.wounds.pinned_values[0] == pytest.approx(0.043304927014)

    working = user.page("Working")
    assert "6.0 attacks" in working
    assert "5.0 hits" in working
    assert "wounds on 3+: S9 against T7, -1 T from Afflicted" in working
    assert "Rattlejoint Ague +1.2" in user.page("Rules' worth")

    user.pick(user.chip(user.results.decisions, "Uses Lakrimae – Strike"), "Sweep")
    assert user.page("Working").startswith("Lakrimae – Sweep")
    assert "(fixed by you)" in user.page("Assumed")
    user.pick(user.chip(user.results.decisions, "Uses Lakrimae – Sweep"), "good play")
    assert user.mean == "6.611 wounds"

    path = tmp_path / "typhus.json"
    user.with_file(monkeypatch, user.view.save, path)
    assert resolve(read_scenario(path)).mean_damage == pytest.approx(6.611, abs=5e-4)

    user.click(user.view.pin)
    user.click(user.view.swap)
    assert user.results.title.text() == "Hive Guard → Typhus"
    assert user.results.wounds.pinned_values == ()

    user.with_file(monkeypatch, user.view.open, path)
    assert (user.results.title.text(), user.mean) == ("Typhus → Hive Guard", "6.611 wounds")
    user.click(user.chip(user.conditions, "Rattlejoint Ague"))
    assert user.mean == "5.389 wounds"
