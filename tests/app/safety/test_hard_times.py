import subprocess
import sys
from pathlib import Path

import pytest

from app.services.battles.live_battle import LiveBattle
from app.services.library import library_path
from app.services.player import open_player_file
from app.services.safety.soundness import check_player
from db.player import BattleStore
from models.battle import actions as do
from tests.belongings import start_battle

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and rights")

# The step is in the write-ahead log alone, as after a crash.
_CRASH = """
import os
from app.services.battles.live_battle import LiveBattle
from app.services.player import open_player_file
from db.player import BattleStore
from models.battle.actions import SetCounter
LiveBattle(BattleStore(file := open_player_file()), 1).act(SetCounter(0, "CP", 7))
os._exit(0)
"""


def python(*arguments):
    root = Path(__file__).parents[3]
    ran = subprocess.run([sys.executable, *arguments], cwd=root, capture_output=True, text=True)
    assert (ran.returncode, "Traceback" in ran.stderr) == (0, False), ran.stderr


@pytest.mark.parametrize(("trouble", "crashed"), [("full", True), ("read_only", False)])
def test_the_battle_stays_on_screen_and_saving_resumes(stocked_home, library, trouble, crashed):
    with open_player_file() as file:
        start_battle(library, file).act(do.SetCounter(0, "CP", 2 if crashed else 7))
    if crashed:
        python("-c", _CRASH)
    python("-m", "tests.app.safety.hard_times", trouble)
    with open_player_file() as file:
        assert LiveBattle(BattleStore(file), 1).battle.sides[0].counters["CP"] == 5
    assert check_player().status == "sound"


def test_with_no_library_in_a_read_only_folder_one_is_built_elsewhere(home, library):
    with open_player_file() as file:
        start_battle(library, file)
    python("-c", _CRASH)
    python(
        "-c",
        "from tests.app.safety.hard_times import *\n"
        "give_up_root(); app = QApplication([])\n"
        "with read_only(): player = Player(); assert player.cp[0] == 7; player.quit()",
    )
    assert not library_path().exists()
