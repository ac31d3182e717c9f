import json
from pathlib import Path

import pytest

from app.cli.main import main
from app.services.armies.saved import Armies
from app.services.player import open_player_file

LIST = """{name} (500 Points)

{faction}
{detachment}
Incursion (1,000 Points)

OTHER DATASHEETS

{unit}
"""
RAIDER = "Raider (75 Points)\n  • 1x Bladevanes and chainsnares\n  • 1x Dark lance"
HAULER = (
    "Myphitic Blight-haulers (95 Points)\n  • 1x Bile spurt\n  • 1x Gnashing maw\n"
    "  • 1x Missile launcher\n  • 1x Multi-melta"
)


@pytest.fixture
def lists(tmp_path, stocked_home):
    armies = {
        "raid": ("Drukhari", "Realspace Raiders", RAIDER),
        "rot": ("Death Guard", "Virulent Vectorium", HAULER),
    }
    for name, (faction, detachment, unit) in armies.items():
        text = LIST.format(name=name, faction=faction, detachment=detachment, unit=unit)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return [str(tmp_path / name) for name in armies]


def test_json_has_each_pair_in_each_phase(lists, capsys):
    assert main(["plan", *lists, "--json"]) == 0
    shooting, fight = json.loads(capsys.readouterr().out)["grid"]
    assert (shooting["attacker"], shooting["target"]) == ("Raider", "Myphitic Blight-haulers")
    assert (shooting["phase"], fight["phase"]) == ("shooting", "fight")
    # 3+ to hit, 3+ to wound, a 5+ invulnerable save, and D6+2 against 10 wounds.
    assert shooting["mean_damage"] == pytest.approx((2 / 3) ** 3 * 5.5)
    assert shooting["destroyed"] == 0


def test_a_remembered_correction_applies(lists, library, capsys):
    detachment = "Realspace Raiders (2 Detachment Points)"
    unit = RAIDER.replace("Raider", "Party Boat")
    text = LIST.format(name="raid", faction="Drukhari", detachment=detachment, unit=unit)
    Path(lists[0]).write_text(text, encoding="utf-8")
    with open_player_file() as file:
        armies = Armies(library, file)
        doubt = next(each for each in armies.read(text).doubts if "Party Boat" in each.text)
        armies.remember(doubt.key, dict(doubt.choices)["Raider"])
    assert main(["plan", lists[0], lists[0], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["grid"][0]["attacker"] == "Raider"


def test_people_get_tables(lists, capsys):
    assert main(["plan", *lists]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[:2] == ["Targets", "1 Myphitic Blight-haulers"]
    assert lines[lines.index("Shooting: mean wounds 1") + 1] == "Raider 1.6"


def test_a_missing_file_is_one_line(lists, capsys):
    assert main(["plan", lists[0], "nowhere.txt"]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert "nowhere.txt" in error
