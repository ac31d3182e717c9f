import json
import re
import subprocess
import sys

import pytest

from app.cli.main import main

pytestmark = pytest.mark.usefixtures("stocked_home")


@pytest.fixture
def search(capsys):
    def search(*words, status=0):
        assert main(["search", *words]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in words else out

    return search


def test_json_is_the_hits_best_first(search):
    assert search("24.21", "--json") == [
        {
            "name": "Lance",
            "kind": "core rule",
            "edition": 11,
            "mode": "standard",
            "faction": None,
            "owner": "Core Abilities",
            "number": "24.21",
            "text": "+1 to wound if the unit made a charge move this turn.",
            "source": "Core Rules",
            "date": "2026-07-23",
            "approximate": False,
        }
    ]


def test_each_edition_has_its_own_answer(search):
    old, new = (search("cover", "--edition", n, "--json")[0]["text"] for n in ("10", "11"))
    assert old.startswith("+1 to a model’s armour save")
    assert "BS worsened by 1" in new


def test_a_datasheet_is_given_whole(search):
    text = search("typhus", "--json")[0]["text"]
    assert 'Typhus: M 5", T 7, Sv 2+, W 6, Ld 6+, OC 1, InSv 4+' in text
    assert "Lakrimae – Strike: Melee, A 6, WS 2+, S 9, AP -2, D 3 [Lethal Hits]" in text
    assert re.search(r"1 model: \d+ pts", text)
    assert "Leads: Blightlord Terminators, Deathshroud Terminators, Poxwalkers" in text


def test_people_get_the_best_in_full_and_a_list(search):
    out = search("dance", "macarbe")
    assert out.startswith("Nothing has those words. The nearest:\n\nDance Macabre\nStratagem · ")
    assert "Erratum (about 23 Jul 2026, Game Datacards)" in out
    assert "Also found:\nGaze of Magnus " in search("magnus")


def test_no_match_is_no_error(search):
    assert search("qqqq\x1b", "--json") == []
    assert search("qqqq\x1bq") == "Nothing matches “qqqq q”.\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [([" "], "nothing to search"), (["x" * 201], "200 char"), (["a", "--edition", "9"], "9")],
)
def test_bad_input_is_one_line(search, words, cause):
    error = search(*words, status=2)
    assert cause in error
    assert error.count("\n") == 1


def test_it_does_not_import_qt():
    code = "from app.cli.main import main; import sys; main(['search', 'cover']);"
    check = "sys.exit('PySide6' in sys.modules or 'wh40kdc' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code + check], capture_output=True, check=False)
    assert (done.returncode, done.stdout[:16]) == (0, b"Benefit of Cover")
