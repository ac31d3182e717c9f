"""Searches as they are typed, in a library with every data set given imported.

Run it from the project's root: python -m tests.benchmarks.search DATA_SET...
"""

import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from sqlalchemy import func, select

from app.services.data.imports import import_data
from app.services.library import open_library
from app.services.reference.search import Reference
from db.search import tables
from engine.battle.setup import deploy
from tests.table import Game

TARGET_MS = 30
QUESTIONS = (
    "can I charge after advancing",
    "each time this unit makes an attack",
    "what happens when a transport is destroyed",
    "mortal wounds spill over",
    "re-roll the hit roll",
    "until the end of the phase",
    "who fights first after a charge?",
    "who can lead plague marines",
    "how many points is a land raider",
    "t'au",
    "anti-infantry 4+",
    "the",
)


def typed(texts):
    return [text[:end] for text in texts for end in range(1, len(text) + 1)]


def with_a_slip(name, rng):
    place = rng.randrange(1, len(name) - 1)
    before, letter, after = name[:place], name[place], name[place + 1 :]
    return before + rng.choice(
        [after, letter * 2 + after, after[0] + letter + after[1:], "e" + after]
    )


def searches(library, rng):
    names = sorted({row.name for row in library.coverage()})
    names += sorted({each.name for each in library.find_datasheets("", limit=None)})
    names = [name for name in names if len(name) > 4]
    numbers = [each.number for each in library.articles(11, "core rule") if each.number]
    return {
        "names": typed(rng.sample(names, 120)),
        "misspelt names": typed(with_a_slip(name, rng) for name in rng.sample(names, 60)),
        "rule numbers": typed(rng.sample(numbers, 30)),
        "questions and common words": typed(QUESTIONS),
    }


def report(title, times):
    times = sorted(times)
    slow = times[round(0.95 * (len(times) - 1))]
    print(
        f"{title:28} {len(times):5} searches: median {statistics.median(times):5.1f} ms, "
        f"95% {slow:5.1f} ms, worst {times[-1]:5.1f} ms"
    )
    return slow


def measure(library):
    reference, rng, all_times = Reference(library), random.Random(1), []
    armies = (Game(library).sample(name) for name in ("Death Guard", "Drukhari"))
    battle = deploy(tuple(map(library.muster, armies)))
    size = library.store.rows(select(func.count()).select_from(tables.hit))[0][0]
    print(f"{size:,} things to find")
    for title, texts in searches(library, rng).items():
        times = []
        for text in texts:
            edition = rng.choice([11, 10, None])
            start = time.process_time()
            reference.find(text, edition, battle)
            times.append((time.process_time() - start) * 1000)
        report(title, times)
        all_times += times
    return report("all", all_times)


def main(data_sets):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TALLYMAN_HOME"] = folder
        for path in data_sets:
            import_data(Path(path))
        with open_library() as library:
            return measure(library) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
