"""An army of every detachment plays a round at random, with its odds, plan and printed sheet.

Each then plays the army before it, with every shortcut in reading the battle checked.

    python -m tests.benchmarks.detachments [FACTION...]

It exits 1 if any of them fails. The suite plays a few, in tests/packs/test_playing.py.
"""

import random
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from db.library import Library
from db.library.build import build_library
from tests.packs.playing import armies, play
from tests.shortcuts import play_and_check
from tests.table import Game


def main(library, factions):
    played, actions, failed, started = 0, 0, [], time.process_time()
    earlier = {}
    for faction in factions or library.factions(11):
        for army in armies(library, faction):
            played += 1
            try:
                actions += play(library, army)
                table = Game(library).table(army, earlier.get(army.mode, army), cp=6)
                earlier[army.mode] = army
                play_and_check(table, random.Random(army.name), 15)
            except Exception:
                failed.append(f"{faction}: {army.name}")
                traceback.print_exc()
        print(f"{faction}: {played} so far, {len(failed)} failed", flush=True)
    print(f"{played} detachments, {actions} actions, {time.process_time() - started:.0f} s of CPU")
    for each in failed:
        print("FAILED", each)
    return bool(failed)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        build_library(path := Path(folder) / "library.sqlite")
        with Library(path) as built:
            sys.exit(main(built, sys.argv[1:]))
