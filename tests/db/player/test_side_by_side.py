import subprocess
import sys
from pathlib import Path

from app.services.player import open_player_file
from app.services.safety.soundness import check_player
from db.player import BattleStore
from engine.battle.log.replay import battle_of
from tests.belongings import start_battle

# Each adds 1 CP forty times, as a window would, between backups and a command's brief visits.
_RIVAL = """
from app.services.battles.live_battle import LiveBattle
from app.services.player import open_player_file
from db.player import BattleStore, ChangedElsewhereError
from models.battle.actions import SetCounter
file = open_player_file()
live, done = LiveBattle(BattleStore(file), 1), 0
print(flush=True), input()
while done < 40:
    try:
        live.act(SetCounter(0, "CP", live.battle.sides[0].counters["CP"] + 1))
    except ChangedElsewhereError:
        continue
    done += 1
    if done % 10 == 0:
        file.back_up(), file.close(), open_player_file().close()
"""


def test_two_processes_on_one_battle_lose_no_step(library):
    with open_player_file() as file:
        at_first = start_battle(library, file).battle.sides[0].counters["CP"]
    options = {
        "cwd": Path(__file__).parents[3],
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
    }
    command = [sys.executable, "-c", _RIVAL]
    with subprocess.Popen(command, **options) as one, subprocess.Popen(command, **options) as other:
        for rival in (one, other):
            rival.stdout.readline()
        for rival in (one, other):
            rival.stdin.write(b"\n")
            rival.stdin.flush()
        assert (one.wait(60), other.wait(60)) == (0, 0)
    with open_player_file() as file:
        assert battle_of(BattleStore(file).load(1)).sides[0].counters["CP"] == at_first + 80
    assert check_player().status == "sound"
