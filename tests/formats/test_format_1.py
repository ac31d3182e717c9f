"""A player's file and a battle file from release 0.1.0. Mend Tallyman to pass, never the files."""

import json
import shutil
import zipfile
from itertools import product
from math import comb
from pathlib import Path
from statistics import fmean

import pytest

from app.services.armies.muster import field_army
from app.services.armies.saved import Armies
from app.services.battles.battle_files import battle_text, import_battle, read_battle
from app.services.battles.live_battle import LiveBattle
from app.services.battles.taught_rules import taught_rules
from app.services.library import errata_shelf, open_library
from app.services.planning.saved import SavedPlans
from app.services.player import open_player_file, player_path, preferences
from app.services.reference.bookmarks import Marks
from app.services.reference.search import Reference
from app.services.safety.moving import import_everything
from app.services.safety.soundness import check_player
from db.player import BattleStore
from engine.score.tally import result
from tests.player import Player
from tests.table import Table

FILE = Path(__file__).with_name("format-1.sqlite")
BATTLE = Path(__file__).with_name("battle-1.json")
KEPT = {
    "armies": 2,
    "bookmarks": 1,
    "effects": 1,
    "errata": 1,
    "list corrections": 1,
    "notes": 1,
    "plans": 1,
}


@pytest.fixture
def file():
    shutil.copyfile(FILE, player_path())
    with open_player_file() as opened:
        yield opened


def wounds(battle, name):
    (unit,) = (unit for unit in battle.units.values() if unit.name == name)
    return sorted(model.wounds for model in unit.living)


def scores(battle):
    return [tally.total for tally in result(battle).tallies]


class LiveTable(Table):
    def __init__(self, live):
        self.live = live

    @property
    def rules(self):
        return self.live.rules

    def do(self, action):
        self.last = self.live.act(action)
        return self.last


def mean_wounds(shots, chance, most):
    """Each number of `shots` is as likely as the next, and each shot takes 1 wound by `chance`."""
    return fmean(
        sum(min(k, most) * comb(n, k) * chance**k * (1 - chance) ** (n - k) for k in range(n + 1))
        for n in shots
    )


def means_with_and_without_affliction(table, attacker, weapon):
    """The Raider is Afflicted by a switch that the battle's own copy of the rules declares."""
    assert table.switches("Raider")["afflicted"] == "afflicted"
    table.mark("Raider", "afflicted", on=False)
    without = table.mean(attacker, "Raider", weapon)
    table.live.undo()
    return table.mean(attacker, "Raider", weapon), without


def test_it_becomes_format_2_after_a_backup(file):
    assert check_player().format == 2
    assert [backup.reason for backup in file.backups.all()] == ["before-update"]


def test_the_half_played_battle_plays_on_with_its_own_rules(file):
    table = LiveTable(LiveBattle(BattleStore(file), 2))
    table.go(4, 0, "shooting")
    # 3D6 hits that wound on 6s. Rattlejoint Ague makes its 4+ save a 5+.
    shots = [sum(dice) for dice in product(range(1, 7), repeat=3)]
    wanted = [mean_wounds(shots, 1 / 6 * unsaved, most=4) for unsaved in (4 / 6, 3 / 6)]
    found = means_with_and_without_affliction(table, "Deathshroud", "Plaguespurt")
    assert found == pytest.approx(wanted)
    # The casualty that 0.1.0 could have redone.
    table.live.take_up(0)
    assert (table.battle.round, table.wounds("Raider")) == (3, 0)
    assert check_player().problems == ()


def test_a_battle_file_of_version_1_opens_undoes_redoes_and_plays_on():
    assert json.loads(BATTLE.read_text())["version"] == 1
    with open_player_file() as file:
        store = BattleStore(file)
        table = LiveTable(live := LiveBattle(store, import_battle(store, read_battle(BATTLE)).id))
        assert (table.wounds("Raider"), table.models("Plague Marines")) == (7, 5)
        assert live.clocks == (95.5, 0)
        while live.to_undo:
            live.undo()
        assert (table.wounds("Raider"), table.stat("Raider", "T")) == (10, 8)
        while live.to_redo:
            live.redo()
        assert (table.models("Plague Marines"), table.stat("Raider", "T")) == (3, 7)
        # Lethal Hits on a 3+. It wounds on 5s against a 5+ save, or else on 6s against a 4+.
        chances = (1 / 6 + 3 / 6 * 2 / 6) * 4 / 6, (1 / 6 + 3 / 6 * 1 / 6) * 3 / 6
        found = means_with_and_without_affliction(table, "Plague Marines", "Boltgun")
        assert found == pytest.approx([mean_wounds([6], chance, most=7) for chance in chances])
        table.next()
        assert import_battle(store, read_battle(BATTLE)).status == "already here"
        assert json.loads(battle_text(store.load(live.id)))["version"] == 2


def test_every_battle_and_every_shelf_opens_whole(file):
    report = check_player()
    assert (report.problems, report.battles, report.kept) == ((), 2, KEPT)
    assert (preferences(file).theme, preferences(file).battle) == ("light", 2)


def test_the_half_played_battle_is_as_it_was_left(file):
    live = LiveBattle(BattleStore(file), 2)
    battle = live.battle
    assert (battle.edition, battle.round, battle.active, battle.phase) == (11, 3, 0, "shooting")
    assert [side.counters["CP"] for side in battle.sides] == [3, 6]
    assert battle.sides[1].counters["Pain tokens"] == 7
    assert wounds(battle, "Plague Marines") == [1, 2, 2, 2, 2, 2]
    # An Incubus and the Klaivex.
    assert (wounds(battle, "Incubi"), wounds(battle, "Raider")) == ([1, 2], [4])
    assert scores(battle) == [10, 9]
    assert [note.text for note in battle.notes] == ["Déjà vu: “deep strike”"]
    assert live.clocks == (1800, 1520.5)
    live.redo()
    assert wounds(live.battle, "Raider") == []
    while live.to_undo:
        live.undo()
    assert (wounds(live.battle, "Raider"), scores(live.battle)) == ([10], [0, 0])


def test_the_finished_battle_keeps_its_result(file):
    battle = LiveBattle(BattleStore(file), 1).battle
    assert (battle.edition, battle.over, scores(battle)) == (10, True, [35, 20])
    assert wounds(battle, "Hive Guard") == [3, 4]


def test_what_is_on_the_shelves_still_means_the_same(file, library):
    armies = {army.name: army for army in Armies(library, file).all().values()}
    assert {name: len(army.units) for name, army in armies.items()} == {
        "The Tally": 5,
        "Wych Cult": 6,
    }
    assert not any(field_army(library, army).lacking for army in armies.values())
    assert Armies(library, file).corrections() == {"plauge marines": "Plague Marines"}

    battle, plan = SavedPlans(file).load("Finish the Raider")
    steps = [(battle.units[s.attacker].name, s.attack, len(s.spends)) for s in plan.steps]
    assert steps == [("Deathshroud Terminators", "ranged", 1), ("Plague Marines", "melee", 0)]
    assert (plan.reach[0].charge, wounds(battle, "Raider")) == (7, [4])

    (mark,) = Marks(file, Reference(library)).all().values()
    assert (mark.name, mark.bookmarked, mark.lost) == ("Typhus", True, False)
    assert mark.note == "Keep him near the Poxwalkers."
    (taught_rule,) = taught_rules(file).all().values()
    assert (taught_rule.effects[0].attacking.hit, taught_rule.until) == (1, "end of phase")


def test_the_window_shows_it_and_plays_on_and_the_erratum_holds(qtbot, file):
    player = Player()
    try:
        assert (player.cp, player.figure("Pain tokens", 1), player.vp) == ((3, 6), "7", (10, 9))
        assert player.strength("Raider") == "4/10 W"
        player.select("Plague Marines", "Raider")
        assert player.mean.endswith(" wounds")
        player.key("Space")
        assert player.moment == ("Round 3", "Death Guard", "Charge")
    finally:
        player.quit()
    (erratum,) = errata_shelf(file).all().values()
    with open_library() as library:
        assert library.datasheet(erratum.target).profiles[0].T == 8


def test_an_export_of_version_1_imports(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "old.zip", "w") as archive:
        archive.writestr("tallyman.json", '{"format": "tallyman export", "version": 1}')
        archive.write(FILE, "player.sqlite")
    with open_player_file() as file:
        assert (
            import_everything(file, path) == "Imported 2 battles, 8 other saved items from old.zip."
        )
