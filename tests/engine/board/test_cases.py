"""Positions whose answers were worked out in closed form, and again by brute force."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from app.cli.main import main
from app.services.board_files import read_position
from engine.board.bases import in_range, least_gap, wholly_within
from engine.board.moves import charge, move_to_engage
from engine.board.position import coherent
from engine.board.sight import sight
from engine.chances import charge_chance

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def answer(position, report, check):
    ask = check["ask"]
    if ask == "control":
        found = next(o for o in report["objectives"] if o["id"] == check["objective"])
        return {key: found[key] for key in ("red", "blue", "controller")}
    unit = position.squad(check["unit"])
    if ask == "coherent":
        assert {"id": unit.id, "coherent": coherent(unit.bases)} in report["units"]
        return coherent(unit.bases)
    target = position.squad(check["target"])
    pair = next(p for p in report["pairs"] if (p["unit"], p["target"]) == (unit.id, target.id))
    match ask:
        case "distance":
            assert pair[ask] == pytest.approx(least_gap(unit.bases, target.bases), abs=0.0005)
            return pytest.approx(pair[ask], abs=0.0011)
        case "in_range":
            return in_range(unit.bases, target.bases, check["inches"]).tolist()
        case "wholly_within":
            return wholly_within(unit.bases, target.bases, check["inches"]).tolist()
        case "can_shoot":
            seen = sight(position.terrain, unit, target).visible.any(axis=1)
            return (seen & in_range(unit.bases, target.bases, check["inches"])).tolist()
        case "move_to_engage":
            return pytest.approx(move_to_engage(position, unit, target).inches, abs=0.01)
        case "charge" if check.keys() & {"modifier", "reroll", "skies"}:
            roll = charge(position, unit, target, check.get("skies", False))
            modifier, reroll = check.get("modifier", 0), check.get("reroll", False)
            chance = charge_chance(roll.inches, modifier=modifier, reroll=reroll)
            exact = str(Fraction(chance).limit_denominator(36**2))
            return {"dice_needed": roll.dice_needed(modifier), "chance": exact}
    return pair[ask]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, tmp_path, capsys):
    path = tmp_path / "position.json"
    path.write_text(json.dumps(case))
    assert main(["board", str(path), "--json"]) == 0
    report, (_, position) = json.loads(capsys.readouterr().out), read_position(path)
    for check in case["checks"]:
        assert answer(position, report, check) == check["answer"], check
