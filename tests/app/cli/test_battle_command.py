import io
import json

import pytest

from app.cli.main import main
from app.services.battles.live_battle import LiveBattle, opening
from app.services.player import open_player_file
from db.player import BattleStore
from models.battle.actions import EndBattle, GoTo
from models.score.actions import SetTotal
from tests.scoring import deployed


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["battle", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def played():
    with open_player_file() as file:
        for last in (EndBattle(), GoTo(20)):
            live = LiveBattle.start(
                BattleStore(file), opening(deployed(names=("Red\x1b[2J", "Blue")))
            )
            for action in (SetTotal(0, 40), SetTotal(1, 55), last):
                live.act(action)


def test_an_empty_history(run):
    assert run("list") == (0, "No battles yet.\n", "")
    assert json.loads(run("list", "--json")[1]) == []


def test_the_list_for_people_and_for_programs(run, played):
    _, newest, oldest = run("list")[1].splitlines()
    assert newest.endswith("40–55  In progress, round 3")
    assert oldest.endswith("40–55  Blue won")
    assert "\x1b" not in oldest
    rows = json.loads(run("list", "--json")[1])
    found = [(row["id"], row["over"], row["winner"], row["sides"][1]["vp"]) for row in rows]
    assert found == [(2, False, None, 55), (1, True, 1, 55)]


def test_a_battle_moves_to_another_computer(run, played, tmp_path, monkeypatch):
    text = run("export", 2)[1]
    assert run("export", 2, "-o", tmp_path / "b.json") == (0, "", "")
    monkeypatch.setenv("TALLYMAN_HOME", str(tmp_path / "elsewhere"))
    assert run("import", tmp_path / "b.json") == (0, "Imported as battle 1.\n", "")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert json.loads(run("import", "-", "--json")[1]) == {"id": 1, "status": "already here"}
    assert run("export", 1)[1] == text


def test_refusals_are_one_line_and_store_nothing(run, played, tmp_path):
    cut = tmp_path / "cut.json"
    cut.write_text(run("export", 1)[1][:400])
    for arguments, cause in [
        (("import", cut), f"{cut}: the file is cut short"),
        (("export", 9), "there is no battle 9"),
        (("export", 1, "-o", tmp_path / "absent" / "b.json"), "cannot be written"),
        ((), "COMMAND"),
    ]:
        status, out, error = run(*arguments)
        assert (status, out, error.count("\n")) == (2, "", 1)
        assert cause in error
    assert len(json.loads(run("list", "--json")[1])) == 2
