"""The planner's speed on two 2,000-point lists, and how close its search comes to the best plan.

Run it from the project's root: python -m tests.benchmarks.planner ARMY_FILE ENEMY_FILE
It exits 1 if a target is missed, by the clock or, with --cpu, in CPU time.
"""

import argparse
import gc
import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from msgspec.structs import replace

from app.collector import collect_seldom
from app.services.armies.list_files import read_list_file
from app.services.armies.muster import muster_army
from app.services.planning.deployed import on_a_layout
from db.library import Library
from db.library.build import build_library
from engine.army.entries import entry_of
from engine.attack import defender, volley
from engine.battle.reducer import begin, reduce
from engine.battle.setup import deploy
from engine.effects.in_force import InForce
from engine.plan import edits, strike
from engine.plan.forecast import forecast
from engine.plan.grid import grid, living, obstacle
from engine.plan.matchup import matchup
from engine.plan.planner import Planner
from engine.plan.scratch import tried
from engine.plan.search import suggest
from engine.plan.spending import prices
from engine.plan.trade import trade
from models.battle.actions import GoTo
from models.battle.moment import moment_of
from models.battle.plan import Plan
from models.board.actions import Move

UNITS = 20


def filled(library, army, units):
    """The list, made up to 20 units with other datasheets of its faction, and then repeated."""
    taken = {entry.datasheet for entry in army.units}
    rows = (r for r in library.datasheets(army.edition, army.faction) if r.key not in taken)
    entries = list(army.units)
    while sum(entry.leads is None for entry in entries) < UNITS:
        entries.append(entry_of(library.datasheet(next(rows).key)))
    copies = (
        entry if entry.leads is None else replace(entry, leads=entry.leads + n * len(entries))
        for n in range(units // UNITS)
        for entry in entries
    )
    return replace(army, units=tuple(copies))


def round_two(library, armies, units):
    musters = tuple(muster_army(library, filled(library, army, units)) for army in armies)
    return reduce(begin(deploy(musters)).battle, GoTo(moment_of(2, False, "shooting"))).battle


def cold(battle):
    for cache in (strike._chosen, defender._alike, volley._tally, volley._stages):
        cache.cache_clear()
    # The window collects what earlier work has left in the player's pauses.
    gc.collect()
    return Planner(battle, 0)


TARGETS = {"grid": 0.3, "suggestion": 1.0, "edit": 0.1, "reply": 2.0, "move": 3.0}
# Each with its title, its target, and its times by the clock and of CPU.
measured = []


@contextmanager
def timed(title, target=None):
    start = time.perf_counter(), time.process_time()
    yield
    clock, cpu = time.perf_counter() - start[0], time.process_time() - start[1]
    print(f"  {title:58}{clock:7.2f} s  ({cpu:.2f} s of CPU)", flush=True)
    if target:
        measured.append((title, TARGETS[target], (clock, cpu)))


def in_mid_game(library, battle):
    """On a layout, with each unit set up nearer the middle, in round 2's Movement phase."""
    from engine.board.battle.facts import position_of
    from engine.board.battle.standing import places_of
    from engine.board.ground import Ground, middle

    battle = reduce(battle, GoTo(0)).battle
    rules = InForce(reduce(on_a_layout(library, battle), GoTo(1)).battle)
    layout = rules.battle.board.layout
    for unit in rules.battle.units.values():
        if bases := rules.measures.bases(unit.id):
            x, y = middle(bases)
            towards = x + (layout.width / 2 - x) / 3, y + (layout.depth / 2 - y) / 3
            if found := Ground(position_of(rules), unit.id, unit.side, 2).gather(bases, towards):
                places = places_of(unit, rules.measures.standing(unit.id).models, found)
                rules = InForce(tried(rules, Move({unit.id: places}))[0].battle)
    return reduce(rules.battle, GoTo(moment_of(2, False, "movement"))).battle


def ten_steps(planner):
    """Seven units shoot and three charge, into the four dearest targets."""
    plan = Plan(side=0)
    dearest = sorted(living(planner, 1), key=lambda u: -sum(p.points or 0 for p in u.parts))[:4]
    for attack, count in (("ranged", 7), ("melee", 3)):
        own = (u.id for u in living(planner, 0))
        able = [u for u in own if not obstacle(planner, plan, u, dearest[0].id, attack)]
        for number, attacker in enumerate(able[:count]):
            plan = edits.queue(plan, attacker, dearest[number % 4].id, attack)
            plan = edits.mark(plan, attacker, dearest[number % 4].id, charge=7)
    return plan


def changes(planner, plan):
    """Each step in turn: given a new target, moved to the front, and spent on."""
    targets = list(dict.fromkeys(step.target for step in plan.steps))
    # Priced apart, so that the planner under test has met none of these.
    offered = prices(Planner(planner.turn.battle, 0), plan)
    for place, step in enumerate(plan.steps):
        other = targets[(targets.index(step.target) + 1) % len(targets)]
        yield edits.queue(plan, step.attacker, other, step.attack)
        yield edits.move(plan, place, 0)
        yield from [edits.spend_on(plan, place, p.spend) for p in offered if p.place == place][:1]


def report(title, times):
    measured.append((title, TARGETS["edit"], tuple(map(max, zip(*times, strict=True)))))
    clock, cpu = ([1000 * each[n] for each in times] for n in (0, 1))
    print(
        f"  {title:58}median {statistics.median(clock):.0f} ms, worst {max(clock):.0f} ms"
        f"  (CPU: {statistics.median(cpu):.0f} and {max(cpu):.0f}) of {len(times)}",
        flush=True,
    )


def measure_edits(battle, defended):
    plan = replace(ten_steps(Planner(battle, 0)), defended=defended)
    edited = list(changes(Planner(battle, 0), plan))
    planner, times = cold(battle), []
    forecast(planner, plan)
    for each in edited:
        start = time.perf_counter(), time.process_time()
        forecast(planner, each)
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    report("an edit to a ten-step plan" + ", against the best defence" * defended, times)


KINDS = {"shooting": ["ranged"], "fight": ["melee"], "both": ["ranged", "melee"]}


def with_charges(planner, attacks):
    """An empty plan, in which each unit has a charge to make against five of the enemy."""
    plan = Plan(side=0)
    for n, unit in enumerate(living(planner, 0) if "melee" in attacks else ()):
        for enemy in living(planner, 1)[n % 4 :: 4]:
            plan = edits.mark(plan, unit.id, enemy.id, charge=7)
    return plan


def measure_engine(battle, everything):
    for name, attacks in list(KINDS.items())[: 3 if everything else 1]:
        planner = cold(battle)
        plan = with_charges(planner, attacks)
        held = everything and name != "both"
        with timed(f"the grid, {name}", held and "grid"):
            grid(planner, plan, attacks)
        with timed(f"a suggestion, {name}, with that grid on show", held and "suggestion"):
            found = suggest(planner, plan, attacks)
        points = (forecast(planner, plan).value for plan in (found.plan, found.plain))
        print("    {:.0f} points; {:.0f} with each unit at its own best target".format(*points))
    if everything:
        with timed("the reply to that plan", "reply"):
            trade(planner, found.plan)
        measure_edits(battle, defended=False)
        measure_edits(battle, defended=True)
        with timed("the prices of a ten-step plan"):
            prices(planner := cold(battle), ten_steps(planner))
        with timed("the match-up sheet"):
            matchup(battle, 0)


def measure_board(battle):
    from engine.plan.places import suggest_move

    planner, plan, attacks = cold(battle), Plan(side=0), ["ranged", "melee"]
    with timed("the grid, shooting", "grid"):
        grid(planner, plan, attacks[:1])
    with timed("the grid, fight", "grid"):
        grid(planner, plan, attacks[1:])
    with timed("a suggestion, both", "suggestion"):
        plan = suggest(planner, plan, attacks).plan
    with timed(f"the reply to its {len(plan.steps)} steps", "reply"):
        trade(planner, plan)
    placed = [unit for unit in living(planner, 0) if planner.turn.rules.measures.bases(unit.id)]
    for unit in placed[::7]:
        with timed(f"a move for {unit.name[:45]}", "move"):
            suggest_move(planner, plan, unit.id)


def measure_window(library, battle, folder):
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from app.plan.view import PlanView
    from app.theme import apply_theme
    from db.player import PlayerFile

    app = QApplication([])
    apply_theme(app)
    beats = []
    pulse = QTimer(interval=5)
    pulse.timeout.connect(lambda: beats.append((time.perf_counter(), time.thread_time())))

    def wait_for(done):
        while not done():
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        app.processEvents()

    plan = ten_steps(Planner(battle, 0))
    edited = list(changes(Planner(battle, 0), plan))
    cold(battle)
    with PlayerFile(folder / "player.sqlite") as file:
        view = PlanView(library, file)
        controller = view.controller
        view.resize(1366, 730)
        view.show()
        pulse.start()
        with timed("the grid, shooting", "grid"):
            view.set_battle(battle)
            wait_for(lambda: controller.grid)
        with timed("a suggestion, shooting", "suggestion"):
            controller.suggest()
            wait_for(lambda: controller.plan.steps and controller.forecast)
        stalls = list(pairwise(beats))
        controller.edit(plan, 0)
        wait_for(lambda: controller.prices is not None)
        times, beats[:] = [], []
        for each in edited:
            start = time.perf_counter(), time.process_time()
            controller.edit(each)
            wait_for(lambda: controller.forecast)
            times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
        report("an edit to a ten-step plan", times)
        stalls += pairwise(beats)
        clock, cpu = (1000 * max(b[n] - a[n] for a, b in stalls) for n in (0, 1))
        print(f"  the longest that the window went unanswered: {clock:.0f} ms (CPU: {cpu:.0f})")
        view.shut_down()


def measure_effort(battle):
    for name, attacks in KINDS.items():
        planner = cold(battle)
        plan = with_charges(planner, attacks)
        quick = planner.score(suggest(planner, plan, attacks).plan)
        with timed(f"Try more, {name}"):
            longer = planner.score(suggest(planner, plan, attacks, effort=8).plan)
        print(f"    the first suggestion had {quick / longer:.1%} of its worth")


def measure_search(library, cases):
    from tests.engine.plan.small_cases import best_of_all, small_case
    from tests.table import Game

    shares = []
    for seed in range(cases):
        planner, plan, attack = small_case(Game(library), seed)
        found = planner.score(suggest(planner, plan, [attack]).plan)
        shares.append(found / best if (best := best_of_all(planner, plan, attack)) else 1)
    worst = min(shares)
    print(
        f"The search on {cases} small cases: the best plan in {sum(s > 1 - 1e-9 for s in shares)}; "
        f"at worst {worst:.2%} of the best (case {shares.index(worst)})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs=2, type=Path, metavar="FILE")
    parser.add_argument("--only", choices=("engine", "board", "window", "search", "growth"))
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--cpu", action="store_true", help="for a machine that is shared")
    args = parser.parse_args()
    # As the window does.
    collect_seldom()
    gc.freeze()
    with tempfile.TemporaryDirectory() as folder:
        build_library(Path(folder, "library.sqlite"))
        with Library(Path(folder, "library.sqlite")) as library:
            armies = [read_list_file(library, path).army for path in args.lists]
            if args.only in (None, "engine"):
                print(f"{UNITS} units a side, with no board")
                measure_engine(round_two(library, armies, UNITS), everything=True)
            if args.only in (None, "board"):
                print("On a board")
                measure_board(in_mid_game(library, round_two(library, armies, UNITS)))
            if args.only in (None, "window"):
                print("In the window, from the click to the painted answer")
                measure_window(library, round_two(library, armies, UNITS), Path(folder))
            if args.only in (None, "search"):
                measure_search(library, args.cases)
                measure_effort(round_two(library, armies, UNITS))
            if args.only in (None, "growth"):
                print(f"{10 * UNITS} units a side")
                measure_engine(round_two(library, armies, 10 * UNITS), everything=False)
    misses = [each for each in measured if each[2][args.cpu] > each[1]]
    for title, target, times in misses:
        print(f"MISSED: {title}, {times[args.cpu]:.2f} s against {target} s")
    return int(bool(misses))


if __name__ == "__main__":
    raise SystemExit(main())
