"""From a click in the Attack view to its repainted histogram, on attacks that are all different.

Run it from the project's root: python -m tests.benchmarks.attack_view
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.attack.view import AttackView
from app.services.attack_setup.stock import STOCK
from app.theme import apply_theme
from app.widgets.worker import Worker
from db.library import Library
from db.library.build import build_library
from engine.battle.now.suggestions import AttackOnShow
from models.attack.odds import Decisions
from models.attack.scenario import Situation
from tests.table import Game

TARGET_MS = 50


class Stopwatch(QObject):
    def __init__(self, view):
        super().__init__()
        self.view, self.before, self.painted, self.seen = view, None, False, set()
        for chart in (view.results.wounds, view.results.models):
            chart.plot.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self.view.play not in (None, self.before):
            self.painted = True
        return False

    def click(self, chip):
        """Milliseconds, by the clock and of CPU, until the new odds have been painted."""
        self.before, self.painted = self.view.play, False
        start = time.perf_counter(), time.process_time()
        QTest.mouseClick(chip, Qt.MouseButton.LeftButton)
        while not self.painted:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        spent = 1000 * (time.perf_counter() - start[0]), 1000 * (time.process_time() - start[1])
        assert self.view.play.scenario not in self.seen
        self.seen.add(self.view.play.scenario)
        return spent


def settle(view):
    workers = view.findChildren(Worker)
    while any(worker.busy for worker in workers):
        QTest.qWait(1)
    QTest.qWait(10)


def battle_clicks(view, watch, battle):
    """Each unit attacks each enemy; the click turns on Cover, or Charged for a fight."""
    view.set_battle(battle)
    for attacker in battle.units.values():
        for target in battle.army(1 - attacker.side):
            for attack, switch in (("ranged", "cover"), ("melee", "charged")):
                pair = attacker.id, target.id
                view.show_working(AttackOnShow(*pair, attack, Situation(), Decisions()))
                settle(view)
                if view.inputs.conditions.kinds[attack].isChecked():
                    yield watch.click(view.inputs.conditions.switches[switch])


def stock_clicks(view, watch, battle):
    """Each unit, taken from the library by name, attacks each stock target."""
    view.set_battle(None)
    panel = view.inputs.attacker
    for name in dict.fromkeys(part.name for unit in battle.units.values() for part in unit.parts):
        QTest.mouseClick(view.inputs.target.sources["Typed"], Qt.MouseButton.LeftButton)
        panel.library.search.box.clear()
        QTest.keyClicks(panel.library.search.box, name)
        QTest.keyClick(panel.library.search.box, Qt.Key.Key_Return)
        for stock in STOCK:
            settle(view)
            yield watch.click(view.inputs.target.sources[stock])


def report(title, clicks):
    times, cpu = map(sorted, zip(*clicks, strict=True))
    median, within = statistics.median(times), sum(each <= TARGET_MS for each in times)
    print(
        f"{title}: {len(times)} clicks, median {median:.0f} ms, "
        f"90th percentile {times[len(times) * 9 // 10]:.0f} ms, slowest {times[-1]:.0f} ms; "
        f"{within} within {TARGET_MS} ms; median CPU time {statistics.median(cpu):.0f} ms"
    )
    return median <= TARGET_MS


def main():
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    apply_theme(app)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "library.sqlite"
        build_library(path)
        with Library(path) as library:
            game = Game(library)
            armies = {army.faction: army for army in library.sample_armies(11)}
            battle = game.table(armies["Death Guard"], armies["Drukhari"]).battle
            view = AttackView(library)
            view.resize(1366, 700)
            view.set_battle(battle)
            view.show()
            settle(view)
            watch = Stopwatch(view)
            met = [
                report("Battle units", battle_clicks(view, watch, battle)),
                report("Library units into stock targets", stock_clicks(view, watch, battle)),
            ]
            view.shut_down()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
