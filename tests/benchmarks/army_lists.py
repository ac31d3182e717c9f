"""Reading a 2,000-point list, and one ten times as long, from a library that was just opened.

Run it from the project's root: python -m tests.benchmarks.army_lists
"""

import gc
import statistics
import sys
import tempfile
import time
from pathlib import Path

from db.library import Library
from db.library.build import build_library
from engine.lists.reader import read_list
from tests import lists

TARGET_SECONDS = 0.3
MOST_GROWTH = 12
# The invented list is 1,005 points in 6 units; a real 2,000-point list has about 18.
COPIES = 3
RUNS = 9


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


def main():
    met = True
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "library.sqlite"
        build_library(path)
        print(f"{'':14}{'first read':>12}{'again':>9}{'10x, again':>12}{'growth':>8}")
        for name, make in FORMATS.items():
            cold, warm, long, growth = measured(path, make(COPIES), make(10 * COPIES))
            print(f"{name:14}{cold:11.3f}s{warm:8.3f}s{long:11.3f}s{growth:7.1f}x")
            met = met and cold <= TARGET_SECONDS and growth <= MOST_GROWTH
    print("met" if met else "MISSED", f"{TARGET_SECONDS} s, and growth of at most {MOST_GROWTH}x")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
