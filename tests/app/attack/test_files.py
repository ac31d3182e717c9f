import csv
import json
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

CASES = json.loads((Path(__file__).parents[2] / "engine/attack/cases.json").read_text("utf-8"))


def test_every_reference_case_opens_to_its_own_answer(user, monkeypatch, tmp_path):
    path = tmp_path / "case.json"
    for case in CASES:
        path.write_text(json.dumps(case["scenario"]))
        user.with_file(monkeypatch, user.view.open, path)
        expected = pytest.approx(case["expected"]["damage"], abs=1e-9)
        assert user.results.wounds.values == expected, case["name"]


def test_what_a_file_has_beyond_the_boxes_is_shown_and_outlives_an_edit(
    user, monkeypatch, tmp_path
):
    gun = {"count": 9, "range": 24, "A": 1, "skill": 4, "S": 4, "AP": 0, "D": 1}
    scenario = {
        "edition": 11,
        "weapons": [gun | {"modifiers": {"source": "Leader", "hit": 1}}],
        "target": {"models": [{"count": 30, "T": 4, "Sv": 7, "W": 1}]},
        "modifiers": {"wound": 1},
    }
    path = tmp_path / "led.json"
    path.write_text(json.dumps(scenario), encoding="utf-16")
    user.with_file(monkeypatch, user.view.open, path)
    editor = user.attacker.typed.weapons.editors[0]
    assert editor.carried.text() == "With Leader"
    user.fill(editor, count="18")
    assert user.mean == "8.000 wounds"
    user.click(user.conditions.file_rules[0])
    assert user.mean == "6.000 wounds"


def test_a_bad_file_is_named_and_changes_nothing(rifles, monkeypatch, tmp_path):
    path = tmp_path / "bad.json"
    path.write_text('{"edition": 11, "targt": {}}')
    rifles.with_file(monkeypatch, rifles.view.open, path)
    assert "bad.json" in rifles.view.notice.text()
    assert 'did you mean "target"' in rifles.view.notice.text()
    assert rifles.mean == "7.407 wounds"


@pytest.mark.parametrize("control", ["save", "export_png", "export_csv"])
def test_a_file_that_cannot_be_written_is_said_so(rifles, monkeypatch, tmp_path, control):
    rifles.with_file(monkeypatch, getattr(rifles.view, control), tmp_path / "gone" / "out")
    assert "cannot be written" in rifles.view.notice.text()


def test_the_chart_is_exported_with_its_suffix(rifles, monkeypatch, tmp_path):
    shown = rifles.results.size()
    rifles.with_file(monkeypatch, rifles.view.export_png, tmp_path / "chart")
    assert QImage(str(tmp_path / "chart.png")).size() == shown


def test_the_figures_are_exported_with_the_pinned_ones(rifles, monkeypatch, tmp_path):
    rifles.type(rifles.attacker.typed.name, "=1+1")
    rifles.fill(rifles.attacker.typed.weapons.editors[0], name='@SUM(A1), "big"')
    rifles.click(rifles.view.pin)
    rifles.click(rifles.conditions.switches["cover"])
    path = tmp_path / "odds.csv"
    rifles.with_file(monkeypatch, rifles.view.export_csv, path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))

    means = {r["attack"]: float(r["value"]) for r in rows if r["figure"] == "mean wounds lost"}
    assert means == pytest.approx({"'=1+1 → Horde": 50 / 9, "Pinned: =1+1 → Horde": 200 / 27})
    nothing = next(row for row in rows if (row["figure"], row["n"]) == ("wounds lost", "0"))
    assert float(nothing["value"]) == pytest.approx((13 / 18) ** 20)
    assert float(nothing["at least"]) == pytest.approx(1)
    assert {row["pool"] for row in rows} == {"", '\'@SUM(A1), "big"'}
