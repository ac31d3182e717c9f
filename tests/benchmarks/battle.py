"""An action saved and painted, and a battle reopened, with two 20-unit armies in round 5.

Run it from the project's root: python -m tests.benchmarks.battle
"""

import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from app.services.battles.live_battle import LiveBattle, opening
from app.services.library import open_library
from app.services.player import open_player_file, prefer
from db.player import BattleStore
from engine.army.entries import entry_of
from engine.battle.setup import deploy
from models.base import InputError
from models.battle import actions as do
from models.battle.moment import moment_of
from tests.player import Player
from tests.random_play import random_action
from tests.table import Game

ACTION_TARGET_MS, REOPEN_TARGET_MS = 50, 500
# A logged five-round battle has about this many actions.
USUAL = 300
ROUND_FIVE = moment_of(5, False, "command")


def twenty_units(library, name):
    army = Game(library).sample(name)
    sheets = library.datasheets(11, army.faction)
    taken = {unit.datasheet for unit in army.units}
    more = [entry_of(sheet) for sheet in sheets if sheet.key not in taken] * 2
    lacking = 20 - sum(unit.leads is None for unit in army.units)
    return library.muster(replace(army, units=(*army.units, *more[:lacking])))


def mild_action(rules, rng):
    """Nothing that would leave an army of corpses, or of corrected datasheets, by round 5."""
    while True:
        action = random_action(rules, rng, pace=0)
        rare = isinstance(action, do.AddEffect | do.CorrectNumber | do.Casualties)
        if not rare or rng.random() < 0.3:
            return action


def play(library, file, actions):
    rng = random.Random(actions)
    armies = twenty_units(library, "Death Guard"), twenty_units(library, "Drukhari")
    live = LiveBattle.start(BattleStore(file), opening(deploy(armies)))
    while len(live.log) < actions:
        moment = min(ROUND_FIVE, ROUND_FIVE * (len(live.log) + 2) // actions)
        behind = moment > live.battle.moment
        with suppress(InputError):
            live.act(do.GoTo(moment) if behind else mild_action(live.rules, rng))
    prefer(file, battle=live.id)
    return live.id


def timed(work):
    start = time.perf_counter(), time.thread_time()
    work()
    # Once for the layouts, and once for the painting that they ask for.
    QApplication.processEvents()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - start[0]), 1000 * (time.thread_time() - start[1])


def report(title, times, target):
    clock, cpu = (sorted(each) for each in zip(*times, strict=True))
    high = clock[int(0.95 * (len(clock) - 1))]
    verdict = "ok" if high <= target else "MISSED"
    print(
        f"{title:44} median {statistics.median(clock):4.0f} ms, 95% under {high:4.0f} ms "
        f"(CPU median {statistics.median(cpu):.0f} ms); target {target} ms: {verdict}"
    )
    return high <= target


def measure(actions):
    with open_library() as library, open_player_file() as file:
        first, second = play(library, file, 10), play(library, file, actions)
    player, rng, met = Player(), random.Random(1), []
    tab = player.window.battle_tab
    for title, selected in (("nothing selected", ()), ("odds on show", ("a1", "b1"))):
        times = []
        for step in range(60):
            recorder = player.view.recorder
            if selected:
                player.view.selection.choose(*selected)
            player.settle()
            onward = step % 15 == 14
            action = (
                do.GoTo(recorder.battle.moment + 1) if onward else mild_action(recorder.rules, rng)
            )
            times.append(timed(lambda k=recorder, a=action: k.act(a)))
        met.append(report(f"{actions} actions: one more, {title}", times, ACTION_TARGET_MS))
    times = []
    for _ in range(5):
        tab.open_battle(first)
        player.settle()
        times.append(timed(lambda: tab.open_battle(second)))
    met.append(report(f"{actions} actions: reopened and painted", times, REOPEN_TARGET_MS))
    player.quit()
    return all(met)


def main():
    _app = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        os.environ["TALLYMAN_HOME"] = home
        met = measure(USUAL)
        measure(10 * USUAL)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
