"""Reading and editing a 2,000-point list, and one ten times as long.

Run it from the project's root: python -m tests.benchmarks.army_lists
"""

import gc
import os
import statistics
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from app.armies.view import ArmiesView
from app.services.armies.saved import Armies
from app.theme import apply_theme
from app.widgets.kept_text import KeptText
from db.library import Library
from db.library.build import build_library
from db.player import PlayerFile
from engine.lists.matching import squeezed, words
from engine.lists.reader import read_list
from models.names import fold
from tests import lists

TARGET_SECONDS = 0.3
MOST_GROWTH = 12
# The invented list is 1,005 points in 6 units; a real 2,000-point list has about 18.
COPIES = 3
RUNS = 9
# A click or a keystroke may cost this many times as much in the large case as in the small.
MOST_SLOWING = 1.5
MOST_KEPT_MB = 8
SAVED_ARMIES = 200
LONG_LIST = Path(__file__).with_name("army_of_20000_points.txt")


def repeated_text(text, first_unit, copies):
    body = text[text.index(first_unit) :].split("Exported with")[0].split("Created with")[0]
    return text[: text.index(first_unit)] + body * copies


def repeated_roster(copies):
    document = lists.roster()
    return document | {"forces": document["forces"] * copies}


FORMATS = {
    "official app": lambda n: repeated_text(lists.OFFICIAL, "Attached unit 1", n),
    "WTC compact": lambda n: repeated_text(lists.WTC_COMPACT, "\nChar1: 1x", n),
    "War Organ": lambda n: repeated_text(lists.WAR_ORGAN, "Silent Scythe", n),
    "JSON": lambda n: lists.as_json(repeated_roster(n)),
    ".rosz": lambda n: lists.zipped(lists.as_xml(repeated_roster(n))),
}


def seconds(library, data, units, readings=1):
    """The CPU time of one reading."""
    gc.collect()
    start = time.process_time()
    for _ in range(readings):
        reading = read_list(library, data)
    spent = time.process_time() - start
    assert len(reading.army.units) == units
    return spent / readings


def measured(path, short, long):
    """The first reading, a later one, a long one, and the last two's ratio: medians of each.

    Ten short readings are timed right beside each long one, so that both meet the same noise.
    """
    runs = []
    for _ in range(RUNS):
        with Library(path) as library:
            cold = seconds(library, short, 6 * COPIES)
            warm = seconds(library, short, 6 * COPIES, readings=10)
            longer = seconds(library, long, 60 * COPIES)
        runs.append((cold, warm, longer, longer / warm))
    return map(statistics.median, zip(*runs, strict=True))


def reading_is_quick(path):
    met = True
    print(f"{'':14}{'first read':>12}{'again':>9}{'10x, again':>12}{'growth':>8}")
    for name, make in FORMATS.items():
        cold, warm, long, growth = measured(path, make(COPIES), make(10 * COPIES))
        print(f"{name:14}{cold:11.3f}s{warm:8.3f}s{long:11.3f}s{growth:7.1f}x")
        met = met and cold <= TARGET_SECONDS and growth <= MOST_GROWTH
    print(f"Targets: {TARGET_SECONDS} s, and growth of at most {MOST_GROWTH}x")
    return met


def little_is_kept(path):
    """What stays in memory after a list of each faction has been read."""
    with Library(path) as library:
        for cached in (fold, words, squeezed):
            cached.cache_clear()
        gc.collect()
        tracemalloc.start()
        for faction in library.factions(11):
            read_list(library, f"{faction}\n{library.datasheets(11, faction)[0].name}")
        gc.collect()
        kept = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
    print(f"Kept after reading: {kept:.1f} MB (at most {MOST_KEPT_MB})")
    return kept <= MOST_KEPT_MB


def milliseconds(act):
    """The median CPU time of an input, with the layout and painting that follow it."""
    times = []
    for _ in range(2 * RUNS):
        start = time.process_time()
        act()
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def editing_costs(library, folder, army, others):
    """A click on Gear, and a keystroke in the notes, with `others` more armies saved."""
    with PlayerFile(folder / f"{len(army.units)}-{others}.sqlite") as file:
        armies = Armies(library, file)
        for number in range(others):
            armies.save(replace(army, name=f"Army {number}"))
        armies.save(army)
        view = ArmiesView(library, file)
        view.resize(1366, 735)
        view.show()
        QApplication.processEvents()
        gear = next(
            b
            for b in view.findChildren(QPushButton)
            if b.text() == "Gear" and not b.visibleRegion().isEmpty()
        )
        notes = view.findChild(KeptText)
        costs = milliseconds(gear.click), milliseconds(lambda: QTest.keyClicks(notes, "a"))
        view.close()
        return costs


def editing_does_not_slow(path):
    apply_theme(QApplication([]))
    with Library(path) as library:
        long = read_list(library, LONG_LIST.read_bytes()).army
        short = replace(long, units=long.units[: len(long.units) // 10])
        gear, key = editing_costs(library, path.parent, short, 0)
        long_gear, _ = editing_costs(library, path.parent, long, 0)
        _, crowded_key = editing_costs(library, path.parent, short, SAVED_ARMIES)
    print(
        f"Gear: {gear:.1f} ms at {len(short.units)} units, {long_gear:.1f} ms at {len(long.units)}"
    )
    print(
        f"A key in the notes: {key:.1f} ms, and {crowded_key:.1f} ms beside {SAVED_ARMIES} armies"
    )
    print(f"Target: at most {MOST_SLOWING}x")
    return max(long_gear / gear, crowded_key / key) <= MOST_SLOWING


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "library.sqlite"
        build_library(path)
        met = [check(path) for check in (reading_is_quick, little_is_kept, editing_does_not_slow)]
    print("met" if all(met) else "MISSED")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
