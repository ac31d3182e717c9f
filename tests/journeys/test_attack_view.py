"""An evening with the Attack view and no battle."""

import pytest

from app.services.odds.scenario_files import read_scenario
from engine.attack import resolve
from tests.attack_desk import open_desk


def test_typhus_weighs_up_three_hive_guard(qtbot, library, monkeypatch, tmp_path):
    desk = open_desk(qtbot, library)
    desk.find(desk.attacker, "typhus")
    desk.find(desk.target, "hive guard")
    assert desk.results.headline.text().startswith("0.5% to destroy, 5.389 wounds on average")
    assert desk.results.models.values == pytest.approx([0.2219, 0.5885, 0.1850, 0.0046], abs=1e-4)

    desk.click(desk.view.pin)
    desk.pick(desk.chip(desk.attacker, "Plague"), "Rattlejoint Ague")
    assert desk.mean == "6.611 wounds"
    assert "+1.222 wounds" in desk.results.comparison.text()
    assert desk.results.wounds.pinned_values[0] == pytest.approx(0.043304927014)

    working = desk.page("Working")
    assert "6.00 attacks" in working
    assert "5.00 hits" in working
    assert "wounds on 3+: S9 against T7, -1 T from Afflicted" in working
    assert "Rattlejoint Ague +1.222" in desk.page("Rules' worth")

    desk.pick(desk.chip(desk.results.decisions, "Lakrimae – Strike"), "Sweep")
    assert desk.page("Working").startswith("Lakrimae – Sweep")
    assert "(fixed by you)" in desk.page("Assumed")
    desk.pick(desk.chip(desk.results.decisions, "Lakrimae – Sweep"), "good play")
    assert desk.mean == "6.611 wounds"

    path = tmp_path / "typhus.json"
    desk.with_file(monkeypatch, desk.view.save, path)
    assert resolve(read_scenario(path)).mean_damage == pytest.approx(6.611, abs=5e-4)

    desk.click(desk.view.pin)
    desk.click(desk.view.swap)
    assert desk.results.title.text() == "Hive Guard → Typhus"
    assert desk.results.wounds.pinned_values == ()

    desk.with_file(monkeypatch, desk.view.open, path)
    assert (desk.results.title.text(), desk.mean) == ("Typhus → Hive Guard", "6.611 wounds")
    desk.click(desk.chip(desk.conditions, "Rattlejoint Ague"))
    assert desk.mean == "5.389 wounds"
