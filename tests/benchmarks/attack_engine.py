"""Times the attack engine beside its peers: python -m tests.benchmarks.attack_engine

Times are CPU times of this process, and peers take turns, so other work on the machine matters
little. Exits 1 if a target is missed.
"""

import os

# As `tallyman` sets it, before numpy starts.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import contextlib
import gc
import io
import json
import sys
import tempfile
import tracemalloc
from pathlib import Path
from statistics import median
from subprocess import run
from time import process_time
from timeit import repeat

from app.cli.main import main as tallyman
from engine.attack import best_play, resolve, rule_worth, states, volley
from models.attack.scenario import Proposal
from models.attack.scenario_format import scenario_from_json
from tests.benchmarks import attack_engine_peers as peers
from tests.benchmarks import attack_engine_work as work
from tests.benchmarks.attack_engine_stacked import stacked

TURNS, BATCH = 10, 100


def timed(function, *args):
    start = process_time()
    result = function(*args)
    return (process_time() - start) * 1000, result


def command(path):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert tallyman(["odds", str(path), "--json"]) == 0
    return output.getvalue()


def through_the_command(batch):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "batch.json")
        path.write_text("[]", encoding="utf-8")
        start_up = min(timed(command, path)[0] for _ in range(3))
        path.write_text(json.dumps(batch), encoding="utf-8")
        elapsed, output = timed(command, path)
    return elapsed - start_up, [result["slain"] for result in json.loads(output)]


def in_the_engine(batch):
    scenarios = [scenario_from_json(value) for value in batch]
    return timed(lambda: [resolve(scenario, explain=False).slain for scenario in scenarios])


def race(name, make, ours, peer, wanted, tolerance):
    """The first turn warms both up and is not counted. The answers must agree."""
    values = work.distinct(make, TURNS * BATCH)
    turns = []
    for start in range(0, len(values), BATCH):
        batch = values[start : start + BATCH]
        our_time, answers = ours(batch)
        their_time, expected = timed(list, map(peer, batch))
        for mine, theirs in zip(answers, expected, strict=True):
            assert max(abs(a - b) for a, b in zip(mine, theirs, strict=True)) < tolerance
        turns.append((our_time / BATCH, their_time / BATCH))
    our_time, their_time = (median(times) for times in zip(*turns[1:], strict=True))
    ratio = their_time / our_time
    print(f"{name}: {our_time:.3f} ms against {their_time:.2f} ms, {ratio:.1f}x (target {wanted}x)")
    return ratio >= wanted


def times(function, make, count, scale=1):
    scenarios = [scenario_from_json(value) for value in work.distinct(make, count + 1, scale)]
    return [timed(function, scenario)[0] for scenario in scenarios][1:]


def within(name, function, make, most):
    # Or the peers' garbage is collected in the midst of ours.
    gc.collect()
    taken = times(function, make, 60)
    target = f" (target {most} ms)" if most else ""
    print(f"{name}: median {median(taken):.2f} ms, worst {max(taken):.2f} ms{target}")
    return not most or max(taken) <= most


def peak_megabytes(make, scale):
    scenario = scenario_from_json(work.distinct(make, 1, scale)[0])
    tracemalloc.start()
    resolve(scenario)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def growth(make):
    sizes = [
        f"{median(times(resolve, make, count, scale)):.1f} ms, {peak_megabytes(make, scale):.2f} MB"
        for scale, count in ((1, 20), (10, 3))
    ]
    print(f"{make.__name__}: {sizes[0]}; at ten times the attacks and models {sizes[1]}")


def play(scenario):
    return best_play(Proposal(scenario))


def with_no_shared_layout(scenario):
    states._shared_states.cache_clear()
    volley._tally.cache_clear()
    return resolve(scenario, explain=False)


def start_up():
    """By the clock, from nothing to the answer for one scenario; the best of seven."""
    program = "import sys; from app.cli.main import main; sys.exit(main())"
    arguments = [sys.executable, "-c", program, "odds", "-", "--json"]
    data = json.dumps(work.distinct(work.mixed_saves, 1)[0]).encode()
    taken = repeat(
        lambda: run(arguments, input=data, capture_output=True, check=True), repeat=7, number=1
    )
    print(f"a whole run of the command: {min(taken) * 1000:.0f} ms")


def real_and_heavy():
    paths = sorted((Path(__file__).parents[1] / "engine" / "attack").glob("*-into-*.json"))
    taken = {p.stem: timed(play, scenario_from_json(json.loads(p.read_bytes())))[0] for p in paths}
    for name, milliseconds in taken.items():
        print(f"{name}, with good play: {milliseconds:.0f} ms (target 1000 ms)")
    return max(taken.values()) <= 1000


def main():
    stats, pool = peers.warhammer_stats_plain, peers.icepool_mixed_saves
    met = [
        # warhammer-stats drops small chances as it goes.
        race("plain unit, warhammer-stats", work.plain, in_the_engine, stats, 10, 1e-3),
        race("mixed saves, icepool", work.mixed_saves, through_the_command, pool, 30, 1e-9),
        within("mixed saves, no layout shared", with_no_shared_layout, work.mixed_saves, None),
        within("five pools, 11th", resolve, work.five_pools, 10),
        within("five pools, 10th", resolve, work.five_pools_tenth, 10),
        within("200 attacks", resolve, work.sustained, 100),
        within("good play, mixed saves", play, work.mixed_saves, None),
        within("good play, five pools", play, work.five_pools, None),
        within("worth of each rule, five pools", rule_worth, work.five_pools, None),
        real_and_heavy(),
        within("stacked rules", resolve, stacked, None),
    ]
    for make in (work.plain, work.mixed_saves, work.five_pools, work.sustained):
        growth(make)
    growth(work.five_pools_tenth)
    start_up()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
