import json

import pytest

from app.services.battles import battle_files
from app.services.battles.battle_files import battle_text, import_battle, read_battle, write_battle
from app.services.battles.live_battle import LiveBattle, opening
from db.player import BattleStore, PlayerFile
from engine.battle.log.branches import line_of
from engine.battle.log.replay import Replay
from engine.battle.setup import deploy
from engine.score.missions import pairing
from engine.score.tally import total
from models.base import InputError
from models.battle.actions import Casualties, GoTo
from models.score.actions import SetTotal
from tests.scoring import deployed


@pytest.fixture
def stores(tmp_path):
    with PlayerFile(tmp_path / "one.sqlite") as one, PlayerFile(tmp_path / "two.sqlite") as two:
        yield BattleStore(one), BattleStore(two)


@pytest.fixture
def live(stores):
    battle = LiveBattle.start(stores[0], opening(deployed(names=("Khârn’s", "T’au 日本"))))
    for action in (SetTotal(0, 5), GoTo(7), SetTotal(1, 9)):
        battle.act(action)
    return battle


@pytest.fixture
def file(tmp_path, stores, live):
    path = tmp_path / "battle.json"
    write_battle(path, stores[0].load(live.id))
    return path


def carry(source, battle_id, target, path):
    write_battle(path, source.load(battle_id))
    return import_battle(target, read_battle(path))


def test_a_real_battle_comes_back_the_same_with_undo_and_redo(library, stores, tmp_path):
    musters = tuple(library.muster(army) for army in library.sample_armies(11)[1:3])
    mission = pairing(library.missions(11), "Take and Hold", "Disruption")
    live = LiveBattle.start(stores[0], opening(deploy(musters), [mission]))
    states = [live.battle]
    for action in (Casualties("a1", 3, "dead"), GoTo(12), Casualties("b1", 99, "dead"), GoTo(30)):
        live.act(action)
        states.append(live.battle)
    live.undo()
    live.save_clocks((61.5, 30.0))

    imported = carry(stores[0], live.id, stores[1], tmp_path / "battle.json")
    assert stores[1].load(imported.id) == stores[0].load(live.id)
    copy = LiveBattle(stores[1], imported.id)
    copy.redo()
    for state in reversed(states[1:]):
        assert copy.battle == state
        copy.undo()
    assert copy.battle == states[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_anew_reads_the_same(file, encoding):
    before = read_battle(file)
    text = json.dumps(json.loads(file.read_text()), indent=4, sort_keys=True, ensure_ascii=False)
    file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_battle(file) == before


def test_the_same_or_an_older_export_adds_nothing(stores, live, file):
    statuses = [import_battle(stores[1], read_battle(file)).status for _ in range(2)]
    assert (statuses, len(stores[1].rows())) == (["added", "already here"], 1)
    live.act(SetTotal(0, 20))
    assert import_battle(stores[0], read_battle(file)).status == "already here"
    assert total(LiveBattle(stores[0], live.id).battle, 0) == 20


def test_a_later_export_carries_the_battle_on(stores, live, file):
    first = import_battle(stores[1], read_battle(file))
    live.act(SetTotal(0, 20))
    live.act(GoTo(20))
    live.undo()
    later = carry(stores[0], live.id, stores[1], file)
    assert (later.id, later.status) == (first.id, "updated")
    assert stores[1].load(later.id) == stores[0].load(live.id)
    assert stores[1].rows()[0].glance == stores[0].rows()[0].glance


def test_a_battle_played_on_differently_in_two_places_keeps_both_once(stores, live, file):
    LiveBattle(stores[1], import_battle(stores[1], read_battle(file)).id).act(SetTotal(0, 11))
    live.act(SetTotal(0, 22))
    statuses = [carry(stores[0], live.id, stores[1], file).status for _ in range(2)]
    assert statuses == ["added beside", "already here"]
    live.act(SetTotal(0, 33))
    assert carry(stores[0], live.id, stores[1], file).status == "updated"
    assert sorted(total(row.glance, 0) for row in stores[1].rows()) == [11, 33]


def endings(store, battle_id):
    """The first player's VP at the end of each line of play, the one in play first."""
    saved = store.load(battle_id)
    lines = (line_of(saved, line) for line in (None, *range(len(saved.branches))))
    return [total(Replay(saved.start, steps).battle, 0) for steps in lines]


def test_a_line_that_was_played_over_travels_and_makes_no_second_battle(stores, live, file):
    live.act(SetTotal(0, 20))
    first = carry(stores[0], live.id, stores[1], file)
    older = read_battle(file)
    live.undo()
    live.act(SetTotal(0, 30))
    assert carry(stores[0], live.id, stores[1], file).status == "updated"
    assert import_battle(stores[1], older).status == "already here"
    assert (endings(stores[1], first.id), len(stores[1].rows())) == ([30, 20], 1)


def test_a_later_export_keeps_what_was_undone_here(stores, live, file):
    other = LiveBattle(stores[1], import_battle(stores[1], read_battle(file)).id)
    other.act(SetTotal(0, 11))
    other.undo()
    live.act(SetTotal(0, 22))
    assert carry(stores[0], live.id, stores[1], file).status == "updated"
    assert endings(stores[1], other.id) == [22, 11]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fork": 9}, "branch 0 does not leave a line of play"),
        ({"fork": -1}, "branch 0 does not leave a line of play"),
        ({"parent": 0}, "branch 0 does not leave a line of play"),
        ({"parent": 5}, "branch 0 does not leave a line of play"),
        ({"steps": []}, "branch 0 has no steps"),
        ({"fork": 0}, "at step 1 of branch 0"),
    ],
)
def test_a_branch_that_would_not_replay_is_refused(stores, live, file, change, cause):
    live.act(SetTotal(0, 20))
    live.undo()
    live.act(SetTotal(0, 30))
    document = json.loads(battle_text(stores[0].load(live.id)))
    del document["sha256"]
    document["battle"]["branches"][0] |= change
    file.write_text(json.dumps(document))
    assert cause in refusal(file)


def refusal(path):
    with pytest.raises(InputError) as caught:
        read_battle(path)
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "the file is empty"),
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text[:-3], "cut short"),
        (lambda text: text[:-3] + ",\n}", "not JSON"),
        (lambda text: "Death Guard (2000 points)", "not JSON"),
        (lambda text: '{"weapons": []}', "not a battle exported by Tallyman"),
        (lambda text: "[1]", "not a battle exported by Tallyman"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: text.replace('"version": 2', '"version": 3, "new": 1'), "newer Tallyman"),
        (lambda text: text.replace('"version": 2', '"version": 0'), "no version 0"),
        (lambda text: text.replace('"vp": 9', '"vp": 8'), "does not match its sha256"),
        (lambda text: text.replace('"cursor": 3', '"cursor": "3"'), "battle.cursor"),
        (lambda text: text.replace("\\u65e5", "\\ud800"), "text is broken"),
        (lambda text: text + " " * 20_000_000, "the limit is 20 MB"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(file, spoil, cause):
    file.write_text(spoil(file.read_text()))
    assert cause in refusal(file)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["cursor"], 4, "has no step 4"),
        (["started"], "yesterday", "at its heading"),
        (["clocks"], [-1, 0], "clock"),
        (["start", "edition"], 9, "at its start"),
        (["start", "first"], 2, "at its start"),
        (["start", "sides", 0, "rules"], ["lost"], 'lacks the rule "lost"'),
        (["start", "uses"], [{"ref": {"side": 0, "rule": "x"}, "moment": 0}], 'lacks the rule "x"'),
        (["steps", 0, "changes", 0, "old"], 1, "at step 1"),
        (["steps", 0, "changes", 0, "path"], [], "at step 1"),
        (["steps", 0, "changes", 0, "path"], ["sides", 7, "score"], "at step 1"),
        (["steps", 2, "changes", 0, "new"], "nine", "at step 3"),
        (["steps", 2, "changes"], [{"path": ["units"], "new": {"a1": {}}}], "at step 3"),
    ],
)
def test_without_a_checksum_a_log_that_would_not_replay_is_still_refused(file, path, value, cause):
    document = json.loads(file.read_text())
    del document["sha256"]
    file.write_text(json.dumps(document))
    assert read_battle(file).cursor == 3
    place = document["battle"]
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    file.write_text(json.dumps(document))
    assert cause in refusal(file)


def test_too_many_steps_and_a_missing_file(file, monkeypatch):
    monkeypatch.setattr(battle_files, "MOST_STEPS", 2)
    assert "3 steps; the limit is 2" in refusal(file)
    assert "cannot be read" in refusal(file.with_name("absent.json"))


def test_an_export_is_ascii_with_the_documented_fields(stores, live):
    text = battle_text(stores[0].load(live.id))
    assert text.isascii()
    document = json.loads(text)
    assert list(document) == ["format", "version", "sha256", "battle"]
    fields = ["uid", "started", "start", "steps", "cursor", "clocks", "running", "branches"]
    assert (document["version"], list(document["battle"])) == (2, fields)
