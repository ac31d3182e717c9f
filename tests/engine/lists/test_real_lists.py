"""Real exports. Totals come from SOURCES.tsv; the figures below were read from the files."""

import csv
import re
from collections import Counter

import pytest

from app.services.armies.list_files import read_list_file
from app.services.armies.muster import field_army, muster_army
from app.services.armies.saved import Armies
from app.services.armies.verdict import verdict_on
from db.player import PlayerFile
from engine.attack import best_play
from engine.battle.reducer import begin
from engine.battle.setup import deploy
from engine.effects.attack.proposal import propose
from engine.lists.reader import read_list
from models.attack.scenario import Situation
from models.base import InputError
from models.names import fold
from tests.lists import MANGLES, essence, models_in, weapons_of
from tests.table import Table

_EATERS = "1 10 1 3 1 10 1 10 1 1 1 1 2 2 3 10 1", "0>1 2>3 4>5 6>7"
# For each unit its models; then each leader's place and its bodyguard's.
READ_BY_EYE = {
    "gw-app-french_world-eaters_1": _EATERS,
    "gw-app_world-eaters_1": _EATERS,
    "gw-app-german_world-eaters_1": ("1 10 1 10 10 1 10 10 3 3 10", "0>1"),
    "gw-app_adeptus-mechanicus_1": ("1 1 10 5 3 2 9 10 5 10 1 1 1", ""),
    "gw-app_dark-angels_1": ("1 5 1 5 1 1 5 3 3 3 1 1 1 3 5 5", "0>1 2>3"),
    "gw-app_drukhari_1": ("1 10 1 5 1 10 1 10 1 10 10 1 1 1 1 1 1 10 5 3 5 5", "0>1 2>3 4>5 6>7"),
    "gw-app_space-wolves_1": ("1 10 1 1 1 1 1 1 10", "0>1"),
    "gw-app_tau-empire_1": ("1 3 1 3 1 3 1 3 2 2 3 1 10 10 10 5 5 5", "0>1 2>3 4>5 6>7"),
    "gw-app_tyranids_1": ("1 6 1 10 1 10 5 5 1 5 1 1 6 1 1 1", "0>1 2>3 4>5 6>7"),
    "gw-app_tyranids_2": ("1 2 1 6 1 1 1 6 1 11 11 1 1 5 5 1", "0>1 2>3"),
    "gw-app_tyranids_3": ("1 10 1 10 1 10 5 5 1 1 1 6 1 5 3 3 3 3 3", "0>1 2>3 4>5"),
    "gw-app_world-eaters_2": ("1 3 1 10 1 10 1 1 1 2 2 3 8 10 1 1", "0>1 2>3 4>5"),
    "nr-gw_world-eaters_1": ("1 10 1 10 1 10 1 3 1 1 1 1 2 2 3 10 1", "0>1 2>3 4>5 6>7"),
    "nr-v37_death-guard_1": ("1 1 1 10 1 3 1 1 1", ""),
    "nr-wtc_world-eaters_1": ("1 1 1 1 10 10 10 1 1 1 1 2 2 3 3 10 1", "0>4 1>5 2>6 3>14"),
    "warorgan_world-eaters_1": ("3 1 1 10 10 1 10 1 1 1 1 1 1 2 2 3 10", "1>0 2>3 5>4 7>6"),
}
# The Space Marines' codex is newer than the lists.
ONCE_CALLED = {
    "chainsword": "astartes chainsword",
    "shotgun": "astartes shotgun",
    "sniper rifle": "scout sniper rifle",
    **dict.fromkeys(
        ("ceramite fists", "armoured impact", "armoured hull", "combat knife"),
        "close combat weapon",
    ),
}
FIVE = ("death-guard", "drukhari", "world-eaters", "chaos-daemons", "tyranids")


@pytest.fixture(scope="module")
def folder(shared_data):
    return shared_data / "army-lists"


@pytest.fixture(scope="module")
def readings(library, folder):
    return {path.name: read_list_file(library, path) for path in folder.glob("1[01]e_*")}


def eleventh(readings, name):
    return readings[f"11e_{name}.txt"]


def test_every_list_keeps_every_unit(folder, readings):
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["edition"] != "9th"]
    assert len(rows) == len(readings) == 44
    for row in rows:
        reading = readings[row["file"]]
        army = reading.army
        found = fold(army.faction), f"{army.edition}th", len(army.units), reading.unread
        assert found == (fold(row["faction"]), row["edition"], int(row["units"]), ()), row["file"]
        assert reading.stated_points == int(row["stated_points"]), row["file"]
    # This one was cut short at its source.
    short = ["10e_listforge-text_chaos-daemons_1.txt"]
    assert [name for name, reading in readings.items() if not reading.adds_up] == short


def test_the_ninth_edition_roster_is_refused(library, folder):
    with pytest.raises(InputError, match="9th edition"):
        read_list_file(library, next(folder.glob("9e_*")))


@pytest.mark.parametrize("name", READ_BY_EYE)
def test_models_and_leaders(readings, name):
    reading = eleventh(readings, name)
    units = reading.army.units
    leaders = (f"{at}>{unit.leads}" for at, unit in enumerate(units) if unit.leads is not None)
    assert (" ".join(str(models_in(u)) for u in units), " ".join(leaders)) == READ_BY_EYE[name]
    assert all(reading.resolved)
    assert sum(unit.warlord for unit in units) == 1


@pytest.mark.parametrize("name", [name for name in READ_BY_EYE if "gw" in name])
def test_every_counted_line_is_a_model_or_something_carried(folder, readings, name):
    """In this layout each line is a total, so a unit's lines can simply be added up."""
    blocks = re.split(r"\n\s*\n", (folder / f"11e_{name}.txt").read_text(encoding="utf-8"))
    counted = [re.findall(r"^\W*(\d+)x (.+)", block, re.MULTILINE) for block in blocks]
    units = eleventh(readings, name).army.units
    for lines, unit in zip(filter(None, counted), units, strict=True):
        written = Counter()
        for count, item in lines:
            written[fold(item)] += int(count)
        for weapon, count in weapons_of(unit).items():
            once = ONCE_CALLED.get(fold(weapon))
            renamed = written.pop(once, 0) if written[fold(weapon)] != count else 0
            assert written.pop(fold(weapon), 0) + renamed == count
        for item in {item for row in unit.models for item in row.wargear}:
            written.pop(fold(item), None)
        assert sum(written.values()) in (models_in(unit), 0), (unit.name, written)


def test_three_apps_agree_on_one_armys_weapons(readings):
    def weapons(name):
        units = eleventh(readings, f"{name}_world-eaters_1").army.units
        return sorted((unit.name, sorted(weapons_of(unit).items())) for unit in units)

    assert weapons("nr-wtc") == weapons("nr-gw")
    # The War Organ list's Maulerfiend is armed differently.
    for ours, theirs in zip(weapons("warorgan"), weapons("gw-app"), strict=True):
        assert ours == theirs or ours[0] == "Maulerfiend"


def test_legal_lists_raise_no_warning(library, readings):
    for name in READ_BY_EYE:
        fielded = field_army(library, eleventh(readings, name).army)
        verdict = verdict_on(library, fielded, "Strike Force")
        # They were legal in July, but prices have risen since.
        dearer = f"At today’s prices the army costs {verdict.todays_points} points; "
        dearer = [f"{dearer}Strike Force allows 2000."]
        assert list(verdict.warnings) == (dearer if verdict.todays_points > 2000 else []), name


def test_mangled_lists_read_the_same(library, folder, readings):
    """Each list gets three of the manglings, in turn."""
    names = list(MANGLES)
    for place, path in enumerate(sorted(folder.glob("1[01]e_*.txt"))):
        for name in (names[(3 * place + step) % len(names)] for step in range(3)):
            mangled = read_list(library, MANGLES[name](path.read_text(encoding="utf-8")))
            assert essence(mangled) == essence(readings[path.name]), (path.name, name)


def test_every_list_exports_as_text_that_reads_back_the_same(library, readings, home):
    with PlayerFile(home / "player.sqlite") as file:
        armies = Armies(library, file)
        for name, reading in readings.items():
            assert armies.read(armies.text(reading.army)).army == reading.army, name


@pytest.mark.parametrize("name", [name for name in READ_BY_EYE if any(f in name for f in FIVE)])
def test_each_list_of_the_five_factions_plays_a_round(library, readings, name):
    mine, theirs = (eleventh(readings, n).army for n in (name, "nr-v37_death-guard_1"))
    table = Table(begin(deploy((muster_army(library, mine), muster_army(library, theirs)))))
    ours, target = table.battle.army(0), table.battle.army(1)[0].id
    assert sum(len(unit.models) for unit in ours) == sum(map(models_in, mine.units))
    phases = []
    while table.battle.round == 1:
        phases.append((table.battle.active, table.battle.phase))
        if phases[-1] == (0, "fight"):
            for unit in ours:
                attack = propose(table.rules, unit.id, target, "melee", Situation())
                assert best_play(attack).odds.mean_damage > 0, unit.name
            table.kill(target, by=ours[0].id)
        elif phases[-1] == (1, "shooting"):
            table.kill(ours[-1].id, by=table.battle.army(1)[1].id)
        table.next()
    assert len(set(phases)) >= 10
    assert table.battle.units[target].destroyed
    assert table.battle.units[ours[-1].id].destroyed
