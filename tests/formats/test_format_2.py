"""A player's file from release 0.2.0. Mend Tallyman to pass, never the file."""

import shutil
from pathlib import Path

import pytest

from app.services.battles.live_battle import LiveBattle
from app.services.planning.saved import SavedPlans
from app.services.player import open_player_file, player_path
from app.services.safety.soundness import check_player
from db.player import BattleStore
from tests.formats.test_format_1 import KEPT, LiveTable, scores, wounds


@pytest.fixture
def file():
    shutil.copyfile(Path(__file__).with_name("format-2.sqlite"), player_path())
    with open_player_file() as opened:
        yield opened


def test_every_battle_and_every_shelf_opens_whole(file):
    report = check_player()
    assert (report.problems, report.battles, report.kept) == ((), 3, KEPT | {"plans": 2})
    finished, half_played = (LiveBattle(BattleStore(file), n).battle for n in (1, 2))
    assert (finished.over, scores(finished), scores(half_played)) == (True, [35, 20], [10, 9])
    assert wounds(half_played, "Raider") == [4]


def test_the_board_the_clock_and_the_line_that_was_undone_are_as_they_were_left(file):
    table = LiveTable(live := LiveBattle(BattleStore(file), 3))
    battle, pair = live.battle, (table.id("Retributor"), table.id("Left flank"))
    assert (battle.occasion.opponent, battle.occasion.own) == ("Zoë", 1)
    assert battle.sides[0].pools == {"Miracle dice": (2, 6)}
    assert (live.clocks, live.saved.running) == ((60, 0), 0)
    # Their centres are 11" apart, on bases 1" across.
    assert live.rules.measures.gap(*pair) == pytest.approx(10)
    assert [area.id for area in battle.board.layout.areas] == ["Ruin"]
    assert table.models("Left flank") == 4
    live.take_up(0)
    assert table.models("Immortals") == 1
    table.next()
    assert (table.battle.phase, check_player().problems) == ("charge", ())


def test_a_plan_keeps_its_aim_and_its_distances(file):
    _, plan = SavedPlans(file).load("Charge them")
    assert (plan.aim.kind, [each.inches for each in plan.distances]) == ("trade", [5])
