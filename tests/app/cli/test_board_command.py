import json

import pytest

from app.cli.main import main

RUIN = {"id": "ruin", "polygon": [[20, 0], [24, 0], [24, 20], [20, 20]]}


def unit(name, side, *points, **more):
    models = [{"x": x, "y": y, "base_mm": [25.4]} for x, y in points]
    return {"id": name, "side": side, "keywords": ["Infantry"], "models": models, **more}


POSITION = {
    "terrain": [RUIN],
    "objectives": [{"id": "hill", "area": "ruin"}],
    "units": [unit("Guard", "red", (22, 10), (22, 15), oc=2), unit("Orks", "blue", (30.5, 10))],
}


@pytest.fixture
def run(tmp_path, capsys):
    def running(position):
        path = tmp_path / "position.json"
        path.write_text(position if isinstance(position, str) else json.dumps(position))
        return main(["board", str(path)]), *capsys.readouterr()

    return running


def test_the_report_for_people(run):
    assert run(POSITION)[1].splitlines() == [
        "Unit   Target  Distance  Models that see it  Cover from  Charge",
        'Guard  Orks       7.50"              2 of 2      0 of 2  8+ (5/12)',
        'Orks   Guard      7.50"              1 of 1      1 of 1  8+ (5/12)',
        "",
        "Out of coherency: Guard",
        "",
        "Objective  Red  Blue  Controlled by",
        "hill         4     0  red",
    ]


def test_models_on_one_spot_are_engaged(run):
    status, said, _ = run({"units": [unit("A", "red", (5, 5)), unit("B", "blue", (5, 5))]})
    assert (status, said.count("engaged")) == (0, 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"table": [60, 1000]}, 'sides can be from 12" to 240"'),
        ({"terrain": [RUIN, RUIN]}, 'two terrain areas are called "ruin"'),
        ({"terrain": []}, 'is the area "ruin", which is not there'),
        ({"terrain": [RUIN | {"polygon": [[0, 0], [4, 4], [4, 0], [0, 4]]}]}, "crosses itself"),
        ({"terrain": [RUIN | {"polygon": [[0, 0], [4, 4]]}]}, "at least three corners"),
        ({"terrain": [RUIN | {"id": str(n)} for n in range(101)]}, "the limit is 100"),
        ({"objectives": [{"id": "hill"}]}, "needs either an area or a marker"),
        ({"units": [unit("A", "red", (61, 5))]}, 'model 1 of "A" is off the table'),
        ({"units": [unit("A", "green", (6, 5))]}, "units[0].side"),
        ({"units": [unit("A", "red", (float("nan"), 5))]}, "units[0].models[0].x"),
        ({"units": [unit("A", "red", (6, 5))] * 2}, 'two units are called "A"'),
        ({"units": [unit(str(n), "red", *[(6, 5)] * 60) for n in range(11)]}, "the limit is 600"),
        ({"unit": []}, 'unknown field "unit"'),
    ],
)
def test_a_bad_position_is_refused(run, change, cause):
    status, said, complaint = run(POSITION | change)
    assert (status, said) == (2, "")
    assert cause in complaint
    assert "position.json" in complaint
