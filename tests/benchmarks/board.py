"""The Board tab's speed and memory in the real window, with 100 models a side on official layouts.

Run it from the project's root: python -m tests.benchmarks.board
Times are medians, by the clock and in CPU. It exits 1 if the clock or the memory misses its target.
Linux only.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.services import library as libraries
from app.services.battles.live_battle import LiveBattle, opening
from db.player import BattleStore
from engine.battle.setup import deploy
from engine.board.battle import setting_up
from engine.board.battle.moving import move_to, spots
from engine.board.maps import attacks
from models.battle.actions import GoTo
from models.board.actions import SetLayout
from tests.benchmarks.light import megabytes
from tests.boards import Hands
from tests.player import Player
from tests.table import Game, unit

TARGETS = {
    "a frame of a drag": 1 / 30,
    "facts and odds after a drop": 0.1,
    "a field of view": 0.2,
    "a rough danger map": 1,
    "a finished danger map": 3,
    "a finished damage map": 3,
}
MOST_MEGABYTES = 300
LAYOUTS = 3, 17, 28, 40
FRAMES = 20
# Each is made up to 100 models with copies of its first unit.
ARMIES = {
    "Death Guard": (
        "Poxwalkers",
        *[unit("Plague Marines", -1)] * 3,
        unit("Deathshroud Terminators", leader="Typhus"),
        *("Blightlord Terminators", "Mortarion", "Chaos Rhino", "Plagueburst Crawler"),
        *("Plagueburst Crawler", "Foetid Bloat-Drone", "Myphitic Blight-haulers"),
    ),
    "Tyranids": (
        "Termagants",
        *(unit("Hormagaunts", -1), unit("Genestealers", -1), "Gargoyles", "Hive Guard"),
        *("Hive Tyrant", "Tyrannofex", "Exocrine", "Zoanthropes", "Lictor", "Carnifexes"),
    ),
}
times = defaultdict(list)


@contextmanager
def timed(name):
    clock, cpu = time.perf_counter(), time.process_time()
    yield
    times[name].append((time.perf_counter() - clock, time.process_time() - cpu))


def wait_until(done):
    while not done():
        QApplication.processEvents()
        time.sleep(0.001)
    QApplication.processEvents()


def mustered(library, faction):
    game, units = Game(library), list(ARMIES[faction])
    while True:
        muster = library.muster(game.army(faction, *units))
        if sum(row.count for entry in muster.army.units for row in entry.models) >= 100:
            return muster
        units.append(units[0])


def joined_battle(window, library, layout):
    """Deployed, with every unit then moved as near to the middle as its Move takes it."""
    musters = tuple(mustered(library, faction) for faction in ARMIES)
    live = LiveBattle.start(BattleStore(window._file), opening(deploy(musters)))
    live.act(SetLayout(layout))
    live.act(setting_up.deploy(live.rules, 0, 1))
    live.act(GoTo(1))
    for unit_id in live.battle.board.places:
        found = spots(live.rules, unit_id, step=2)
        nearest = (((found.points - (30, 22)) ** 2).sum(axis=1)).argsort()
        live.act(next(filter(None, (move_to(live.rules, found, spot) for spot in nearest))))
    live.act(GoTo(6))
    window.show_battle(live.id)


def play(player, name):
    hands = Hands(player)
    view, unit_id = hands.view, hands.id(name)
    rules = view.recorder.rules
    enemies = rules.ids(1 - hands.battle.units[unit_id].side)
    view.selection.choose(unit_id, min(enemies, key=lambda e: rules.measures.gap(unit_id, e)))
    player.settle()
    x, y = hands.at(name)
    hands.press((x, y))
    for frame in range(1, FRAMES + 1):
        with timed("a frame of a drag"):
            hands.point(end := (x + (30 - x) * frame / FRAMES / 4, y + frame / 10))
            QApplication.processEvents()
    with timed("facts and odds after a drop"):
        QTest.mouseRelease(hands.cloth, Qt.MouseButton.LeftButton, pos=hands.pixel_of(end))
        wait_until(lambda: not view.attack.worker.busy)
    player.key("Ctrl+Z")
    view.selection.choose(unit_id)
    overlays = view.overlays
    with timed("a field of view"):
        overlays.toggle("Sees")
        wait_until(lambda: not overlays.worker.busy)
    attacks._best.cache_clear()
    with timed("a finished danger map"):
        with timed("a rough danger map"):
            overlays.toggle("Danger")
            wait_until(lambda: overlays.overlay)
        wait_until(lambda: not overlays.worker.busy)
    with timed("a finished damage map"):
        overlays.toggle("Damage")
        wait_until(lambda: not overlays.worker.busy)
    overlays.toggle("Damage")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TALLYMAN_HOME"] = home
        libraries.builds_apart = True
        _application, player = QApplication([]), Player()
        library = player.window._library
        for number in LAYOUTS:
            joined_battle(player.window, library, library.layouts()[number])
            player.tab("Board")
            # The real event loop does this between inputs; `processEvents` alone never does.
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            for name in ("Termagants", "Hormagaunts", "Tyrannofex", "Plague Marines", "Rhino"):
                play(player, name)
        models = [sum(len(u.models) for u in Hands(player).battle.army(side)) for side in (0, 1)]
        for index in range(player.window.tabs.count()):
            player.key(f"Ctrl+{index + 1}")
        held = megabytes()
        player.quit()
    print(f"{models[0]} and {models[1]} models")
    missed = held > MOST_MEGABYTES
    for name, target in TARGETS.items():
        clock, cpu = (statistics.median(each) for each in zip(*times[name], strict=True))
        missed |= clock > target
        print(
            f"{name:30}{clock * 1000:6.0f} ms ({cpu * 1000:.0f} of CPU; worst "
            f"{max(times[name])[0] * 1000:.0f}), target {target * 1000:.0f}: "
            + ("MISSED" if clock > target else "ok")
        )
    print(f"memory, with every tab opened: {held:.0f} MB, target {MOST_MEGABYTES}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
