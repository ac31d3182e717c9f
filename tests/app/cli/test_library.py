import json

import pytest

from app.cli.main import main
from tests import moles

pytestmark = pytest.mark.usefixtures("stocked_home")


@pytest.fixture
def coverage(capsys):
    def coverage(*options, status=0):
        assert main(["library", "coverage", *options]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in options else out

    return coverage


def test_json_has_one_row_for_each_rule(coverage):
    rows = coverage("--json")
    assert {
        "edition": 11,
        "mode": "standard",
        "faction": "Death Guard",
        "detachment": "Virulent Vectorium",
        "datasheet": None,
        "kind": "stratagem",
        "name": "Creeping Blight",
        "cp": 1,
        "status": "effect",
    } in rows
    assert {row["status"] for row in rows} == {"effect", "reminder"}
    assert all(isinstance(row["cp"], int) for row in rows if row["kind"] == "stratagem")
    assert len({json.dumps(row) for row in rows}) == len(rows)


def test_filters_combine(coverage):
    rows = coverage("--json", "--faction", "tyranids", "--edition", "10", "--status", "effect")
    assert {(row["faction"], row["edition"], row["status"]) for row in rows} == {
        ("Tyranids", 10, "effect")
    }


def test_a_chapter_has_its_parents_rules_and_core_has_no_faction(coverage):
    rows = coverage("--json", "--faction", "Ultramarines")
    assert {row["faction"] for row in rows} == {"Ultramarines", "Adeptus Astartes"}
    assert {row["faction"] for row in coverage("--json", "--faction", "core")} == {None}


def test_the_summary_counts_what_the_json_lists(coverage):
    statuses = [row["status"] for row in coverage("--json")]
    heading, *_, total = coverage().splitlines()
    assert heading.split() == ["Ed.", "Faction", "Effect", "Reminder", "Missing"]
    counts = [str(statuses.count(status)) for status in ("effect", "reminder", "missing")]
    assert total.split() == ["All", *counts]


def test_no_match_is_said_and_an_unknown_faction_refused(coverage):
    assert coverage("--faction", "Necrons", "--edition", "10") == "No rule matches.\n"
    assert coverage("--faction", "Drukari", status=2) == (
        'tallyman: --faction: there is no faction "Drukari"; did you mean "Drukhari"?\n'
    )


def test_a_name_in_a_pack_cannot_steer_the_terminal(coverage, mole_home):
    moles.written(
        mole_home / "packs", {"moles.toml": moles.PACK.replace("Dig In", r"\u001b[2JDig")}
    )
    out = coverage("--faction", "Moles")
    assert "[2JDig" in out
    assert "\x1b" not in out


def test_a_rule_that_is_known_by_name_alone_is_missing(coverage, mole_home):
    rows = coverage("--json", "--status", "missing")
    assert {row["name"] for row in rows} == {"Tunnel (Aura)", "Feel No Pain 5+"}
