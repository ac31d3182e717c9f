import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from app.cli.main import main
from tests.engine.attack.rows import CASES, case, gun, troops, written

TYPHUS = case("11e-typhus-strike-hive-guard")
INTO_HIVE_GUARD = ("--target", "Hive Guard")


@pytest.fixture
def odds(capsys):
    def run(*arguments):
        assert main(["odds", *map(str, arguments)]) == 0
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in arguments else output

    return run


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(["odds", *map(str, arguments)]) == 2
        output, error = capsys.readouterr()
        assert output == ""
        (line,) = error.splitlines()
        return line

    return run


@pytest.fixture
def saved(tmp_path):
    def save(value):
        path = tmp_path / "attack.json"
        path.write_bytes(value if isinstance(value, bytes) else json.dumps(value).encode())
        return path

    return save


def assert_meets(result, case):
    for field, expected in case["expected"].items():
        assert result[field] == pytest.approx(expected, rel=0, abs=1e-9), field


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case(case, odds, saved):
    assert_meets(odds(saved(case["scenario"]), "--json"), case)


def test_a_list_on_standard_input_gives_a_list(odds, monkeypatch):
    data = json.dumps([case["scenario"] for case in CASES]).encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    for result, expected in zip(odds("-", "--json"), CASES, strict=True):
        assert_meets(result, expected)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_from_windows_reads_the_same(encoding, odds, saved):
    text = json.dumps(TYPHUS["scenario"], indent=2).replace("\n", "\r\n")
    assert_meets(odds(saved(text.encode(encoding)), "--json"), TYPHUS)


def test_the_report_leads_with_the_chance_to_destroy_and_shows_its_working(odds, saved):
    lines = [" ".join(line.split()) for line in odds(saved(TYPHUS["scenario"])).splitlines()]
    assert lines[:5] == [
        "Lakrimae - strike into Hive Guard (11th edition)",
        "",
        "Destroyed 0.5%",
        "Mean 5.389 wounds, 0.972 models",
        "Likely 3–8 wounds, 0–2 models",
    ]
    assert f"4 30.7% 77.8% {'#' * 30}" in lines
    assert "wounds 3.667 wounds on 3+: S9 against T7, Lethal Hits" in lines


def test_a_list_is_summed_up_a_line_each_with_its_warnings(odds, saved):
    other = written([gun()], [troops()], name="Pot\x1b[2Jshot", not_counted=["Luck"])
    lines = odds(saved([TYPHUS["scenario"], other])).splitlines()
    assert lines[1].split()[:3] == ["1", "0.5%", "5.389"]
    assert lines[2].endswith("Pot [2Jshot")
    assert lines[-1] == "2: Not counted: Luck"


def test_json_is_ascii_whatever_the_names(saved, capsys):
    main(["odds", str(saved(written([], [troops()], not_counted=["T’au 🎲"]))), "--json"])
    output = capsys.readouterr().out
    assert output.isascii()
    assert json.loads(output)["not_counted"] == ["T’au 🎲"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b'{\n "edition": 11,\n oops', "line 3, column 2: not JSON"),
        (b'{"edition": 10, "edition": 11}', 'the field "edition" is given twice'),
        (b"[" * 100_000, "nested too deeply"),
        (b"\x89PNG\0\0\0\r\0\0\x81", "not a text file"),
        ([TYPHUS["scenario"], written([gun("Lanse\n")], [troops()])], "scenario 2: weapons[0]"),
    ],
    ids=["empty", "broken", "twice", "deep", "picture", "second"],
)
def test_a_bad_file_is_refused_in_one_line_that_names_it(content, message, refusal, saved):
    path = saved(content)
    line = refusal(path, "--json")
    assert line.startswith(f"tallyman: {path}: ")
    assert message in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "needs a FILE, or both --attacker and --target"),
        (["nowhere.json"], "nowhere.json: cannot be read"),
        (["a.json", "--edition", "10"], "--edition is for library units"),
        (["--edition", "9"], "invalid choice"),
    ],
)
def test_bad_arguments(arguments, message, refusal):
    assert message in refusal(*arguments)


def test_a_file_needs_neither_qt_nor_the_database(saved):
    program = (
        "import sys; from app.cli.main import main; main(sys.argv[1:]);"
        "print({'PySide6', 'sqlalchemy', 'wh40kdc'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", program, "odds", saved(TYPHUS["scenario"])]
    done = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[3], check=True)
    assert done.stdout.splitlines()[-1] == b"set()"


@pytest.mark.usefixtures("stocked_home")
class TestLibraryUnits:
    def test_typhus_strikes_hive_guard(self, odds, saved):
        result = odds("--attacker", "Typhus", "--weapon", "strike", *INTO_HIVE_GUARD, "--json")
        assert round(result["mean_damage"], 3) == 5.389
        assert_meets(result, TYPHUS)
        assert_meets(odds(saved(result["scenario"]), "--json"), TYPHUS)

    def test_a_named_profile_is_used_even_if_it_is_the_worse(self, odds):
        result = odds("--attacker", "typhus", "--weapon", "SWEEP", *INTO_HIVE_GUARD, "--json")
        # What he fights is Afflicted, so S6 meets T6. The Plague is not assumed.
        assert result["mean_damage"] == pytest.approx(12 * (1 / 6 + 4 / 6 * 3 / 6) * 3 / 6)
        assert result["not_counted"] == ["Plague (not chosen yet)"]

    def test_a_rule_for_the_shooting_phase_counts(self, odds):
        attack = "--attacker", "Myphitic Blight-haulers", "--target", "Raider"
        result = odds(*attack, "--weapon", "Multi-melta", "--json")
        assert result["mean_damage"] == pytest.approx(4.173, abs=5e-4)

    def test_a_distance_leaves_out_what_does_not_reach(self, odds):
        attack = "--attacker", "Hive Guard", "--target", "Typhus", "--json"
        assert any("No distance given" in line for line in odds(*attack)["assumed"])
        assert not any(
            "No distance" in line for line in odds(*attack, "--distance", "20")["assumed"]
        )

    def test_with_no_weapon_named_the_best_is_used(self, odds):
        assert_meets(odds("--attacker", "Typhus", *INTO_HIVE_GUARD, "--json"), TYPHUS)

    def test_a_weapon_outside_the_default_wargear(self, odds):
        text = odds("--attacker", "Hive Guard", "--weapon", "impaler", "--target", "Typhus")
        assert f"{12 * 3 / 6 * 2 / 6 * 2 / 6:.3f} wounds" in text
        assert "not default wargear; it is on 3 models, the most that may" in text

    def test_a_special_weapon_arms_only_those_who_may_carry_it(self, odds):
        text = odds("--attacker", "Termagants", "--weapon", "strangleweb", "--target", "Typhus")
        assert "it is on 1 model, the most that may" in text

    def test_tenth_edition(self, odds):
        text = odds("--attacker", "Karagar", *INTO_HIVE_GUARD, "--edition", 10)
        assert text.startswith("Karagar the Blooded into Hive Guard (10th edition)")

    def test_factions_that_share_a_name_and_its_numbers_are_not_ambiguous(self, odds, library):
        found = [row for row in library.find_datasheets("Chaos Rhino", 11) if row.exact]
        assert len({row.faction for row in found}) > 1
        assert "into Chaos Rhino" in odds("--attacker", "Typhus", "--target", "Chaos Rhino")

    def test_a_faction_tells_apart_those_that_differ(self, odds, refusal):
        assert '"Helbrute (Death Guard)"' in refusal("--attacker", "Helbrute", *INTO_HIVE_GUARD)
        result = odds("--attacker", "Helbrute (Death Guard)", *INTO_HIVE_GUARD, "--json")
        assert "Death Guard" in result["scenario"]["attacker"]["keywords"]

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            (["Typhos"], 'no 11th-edition unit is called "Typhos"; did you mean "Typhus"?'),
            (["Karagar"], "needs --edition 10"),
            (["plague"], '"plague" could be '),
            (["%"], "give the name of a unit"),
            (["Typhus", "--weapon", "strke"], 'has no weapon called "strke"; did you mean'),
        ],
    )
    def test_unknown_and_ambiguous_names(self, arguments, message, refusal):
        assert message in refusal("--attacker", *arguments, *INTO_HIVE_GUARD)
