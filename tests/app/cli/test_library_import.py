import json

import pytest

from app.cli.main import main
from tests import moles

pytestmark = pytest.mark.usefixtures("mole_home")


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(["library", *map(str, words)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def file(tmp_path):
    def file(date, t):
        text = moles.datacards(date, [moles.card(t=t)], detachments=[])
        return moles.written(tmp_path, {"moles.json": text}) / "moles.json"

    return file


def test_json_lists_the_changes_once(run, file):
    status, out, err = run("import", file("2026-07-01", "5"), "--json")
    toughness = {"name": "Diggers", "edition": 11, "faction": "Moles", "owner": None, "field": "T"}
    assert (status, err) == (0, "")
    assert json.loads(out) == {"changes": [toughness | {"old": 4, "new": 5, "overruled": False}]}
    assert json.loads(run("import", file("2026-07-01", "5"), "--json")[1]) == {"changes": []}


def test_people_read_what_overrules_a_change_and_can_roll_back(run, file):
    lines = [
        " ".join(line.split()) for line in run("import", file("2026-05-01", "3"))[1].split("\n")
    ]
    assert lines[1] == "Moles Diggers T 4 3 overruled by Test, 2026-06-01: 4 stands"
    assert run("rollback") == (0, "Rolled back Game Datacards, 11th edition, of 2026-05-01.\n", "")
    assert run("rollback") == (2, "", "tallyman: there is no import to roll back\n")
    run("import", file("2026-05-01", "3"))
    undone = json.loads(run("rollback", "--json")[1])
    assert undone == {"source": "Game Datacards, 11th edition", "date": "2026-05-01"}


def test_undated_data_asks_for_its_date(run, file):
    path = file("", "5")
    hint = "give the data’s date, as in --date 2026-07-23"
    assert run("import", path) == (2, "", f"tallyman: {path}: updated: no date; {hint}\n")
    assert run("import", path, "--date", "July")[0] == 2
    assert "of 2026-07-02" in run("import", path, "--date", "2026-07-02")[1]


def test_coverage_says_every_time_what_a_players_pack_got_wrong(run, mole_home):
    path = mole_home / "packs" / "moles.toml"
    path.write_text(moles.PACK.replace("defending", "defendng"), encoding="utf-8")
    for _ in range(2):
        status, _out, err = run("coverage", "--json")
        assert status == 0
        assert err.startswith(f'tallyman: left out: {path}: stratagem "Dig In": ')
        assert err.endswith('unknown field "defendng"; did you mean "defending"?\n')
