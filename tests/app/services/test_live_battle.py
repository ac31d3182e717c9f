import random
import sqlite3
from contextlib import closing, suppress

import pytest

from app.services.battles import live_battle
from app.services.battles.live_battle import LiveBattle, opening
from app.services.battles.log_text import branch_titles
from app.services.player import open_player_file
from db.player import BattleStore, ChangedElsewhereError
from engine.battle.log.branches import line_of
from engine.battle.log.check import check_log
from engine.battle.log.replay import Replay
from engine.battle.now.agenda import agenda
from engine.battle.setup import deploy
from engine.score.tally import total
from models.base import InputError
from models.battle import actions as do
from models.score.actions import SetTotal
from tests.random_play import random_action
from tests.scoring import deployed
from tests.table import Game

PAIRS = [
    ("Death Guard", "Drukhari", 11),
    ("Chaos Daemons", "World Eaters", 11),
    ("Tyranids", "Drukhari", 11),
    ("Tyranids", "Karagar’s Rampagers", 10),
]


@pytest.fixture
def file():
    with open_player_file() as opened:
        yield opened


@pytest.fixture
def start(library, file):
    def started(one="Death Guard", other="Drukhari", edition=11):
        musters = tuple(library.muster(Game(library).sample(n, edition)) for n in (one, other))
        return LiveBattle.start(BattleStore(file), opening(deploy(musters)))

    return started


def reopened(live):
    with open_player_file() as again:
        return LiveBattle(BattleStore(again), live.id)


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_actions_undoes_redoes_and_reopens(start, seed):
    rng, live = random.Random(seed), start(*PAIRS[seed % len(PAIRS)])
    states = [live.battle]
    for _ in range(150):
        if len(states) > 1 and rng.random() < 0.1:
            live.undo()
            states.pop()
        else:
            with suppress(InputError):
                if live.act(random_action(live.rules, rng)).changes:
                    states.append(live.battle)
        assert live.battle == states[-1]
        agenda(live.rules)
    assert len(states) > 60
    assert reopened(live).battle == states[-1]

    live = LiveBattle(live._store, live.id)
    for expected in reversed(states[:-1]):
        live.undo()
        assert live.battle == expected
    assert (live.to_undo, reopened(live).battle) == (None, states[0])
    for expected in states[1:]:
        live.redo()
        assert live.battle == expected


@pytest.mark.parametrize("seed", range(4))
def test_no_line_of_play_is_lost_however_the_player_goes_back_and_forth(file, seed):
    """Each step sets a new score, so a line is its list of scores."""
    rng, live = random.Random(seed), LiveBattle.start(BattleStore(file), opening(deployed()))
    scores, played = [], {0: []}
    for vp in range(1, 60):
        for _ in range(min(len(scores), rng.choice((0, 0, 1, 4)))):
            live.undo()
            scores = scores[:-1]
        if live.saved.branches and rng.random() < 0.3:
            live.take_up(rng.randrange(len(live.saved.branches)))
            scores = played[total(live.battle, 0)]
        live.act(SetTotal(0, vp))
        scores = played[vp] = [*scores, vp]
    ends = [line for line in played.values() if all(o[:-1] != line for o in played.values() if o)]

    live = reopened(live)
    saved = live.saved
    check_log(saved)
    lines = (line_of(saved, line) for line in (None, *range(len(saved.branches))))
    found = [
        [total(Replay(saved.start, line[: n + 1]).battle, 0) for n in range(len(line))]
        for line in lines
    ]
    assert len(ends) > 10
    assert sorted(found) == sorted(ends)


def test_opening_undo_and_redo_never_run_the_rules(start, monkeypatch):
    live = start()
    live.act(do.GoTo(12))
    played = live.battle
    monkeypatch.delattr(live_battle, "reduce")
    live = LiveBattle(live._store, live.id)
    live.undo()
    live.redo()
    assert live.battle == played


def test_a_new_action_takes_the_place_of_redo_but_an_idle_one_does_not(start):
    live = start()
    live.act(do.GoTo(1))
    live.undo()
    live.act(do.SetCounter(0, "CP", 1))
    assert live.to_redo.title == "Round 1, Death Guard: Movement phase"
    live.act(do.SetCounter(0, "CP", 7))
    assert reopened(live).to_redo is None
    with pytest.raises(InputError, match="nothing to redo"):
        live.redo()


@pytest.mark.parametrize(
    ("last", "title"),
    [
        (do.GoTo(2), "Round 1, Death Guard: Shooting phase (2 steps)"),
        (do.GoTo(0), "Back to Round 1, Death Guard: Command phase (2 steps)"),
        (do.EndBattle(), "Round 1, Movement: The battle is over (2 steps)"),
    ],
)
def test_an_undone_line_names_its_round_once(start, last, title):
    live = start()
    live.act(do.GoTo(1))
    live.act(last)
    live.undo()
    live.undo()
    live.act(do.SetCounter(0, "CP", 7))
    assert branch_titles(live.saved) == {0: title}


def test_a_line_undone_in_deployment_names_no_round(file):
    live = LiveBattle.deploy(BattleStore(file), deployed(names=("Red", "Blue")))
    live.act(do.SetFirstTurn(1))
    live.undo()
    live.act(do.GoTo(0))
    assert branch_titles(live.saved) == {0: "Before the battle: Blue has the first turn (1 step)"}


@pytest.mark.parametrize("write", [lambda live: live.act(do.GoTo(9)), LiveBattle.undo])
def test_what_cannot_be_saved_is_not_shown(start, file, write):
    live = start()
    live.act(do.GoTo(5))
    before = live.battle
    refusal = (
        "CREATE TRIGGER full BEFORE UPDATE ON battle BEGIN SELECT RAISE(ABORT, 'no room'); END"
    )
    with closing(sqlite3.connect(file.path, isolation_level=None)) as other:
        other.execute(refusal)
        with pytest.raises(InputError, match="Cannot save: no room"):
            write(live)
        assert live.battle == before == reopened(live).battle
        other.execute("DROP TRIGGER full")
    write(live)
    assert before != live.battle == reopened(live).battle


def test_a_second_window_catches_up_and_overwrites_nothing(start):
    one = start()
    other = LiveBattle(one._store, one.id)
    one.act(do.SetCounter(0, "CP", 5))
    with pytest.raises(ChangedElsewhereError):
        other.act(do.SetCounter(1, "CP", 9))
    other.act(do.SetCounter(1, "CP", 9))
    assert [side.counters["CP"] for side in reopened(one).battle.sides] == [5, 9]
