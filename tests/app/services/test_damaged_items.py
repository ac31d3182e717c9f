"""One damaged item costs nothing else, is named, and is never lost."""

import sqlite3
from contextlib import closing

import pytest

from app.cli.main import main
from app.services.armies.saved import Armies
from app.services.battles.battle_files import import_battle
from app.services.battles.live_battle import LiveBattle
from app.services.library import errata_shelf, sources
from app.services.planning.saved import SavedPlans
from app.services.player import open_player_file, player_path, preferences
from app.services.safety.mending import mend
from app.services.safety.moving import export_everything, import_everything
from app.services.safety.soundness import check_player
from db.player import BattleStore, DamagedFileError
from models.base import InputError
from models.battle.plan import Plan
from models.library.own_erratum import OwnErratum
from tests.belongings import save_army, start_battle

CUT = "UPDATE kept SET body = substr(body, 1, length(body) - 2) WHERE key = '{}'"
MISSPELL = (
    """UPDATE {} SET body = CAST(replace(CAST(body AS TEXT), '"sides"', '"sidez"') AS BLOB)"""
)


@pytest.fixture
def file(stocked_home):
    with open_player_file() as opened:
        yield opened


def sql(statement, path=None):
    with closing(sqlite3.connect(path or player_path(), isolation_level=None)) as raw:
        return raw.execute(statement).fetchall()


def army_names(library, file):
    return sorted(army.name for army in Armies(library, file).all().values())


def test_a_damaged_erratum_leaves_the_library_its_others(file, caplog):
    for name in ("Typhus", "Mortarion"):
        errata_shelf(file).put(name, OwnErratum(target=name, name=name, date="2026-12-01"))
    sql(CUT.format("Typhus"))
    assert [each.name for each in sources().own] == ["Mortarion"]
    assert "“Typhus” among your errata is damaged" in caplog.text


def test_saving_under_a_damaged_plans_name_sets_it_aside(file, library, home):
    plans, battle = SavedPlans(file), start_battle(library, file).battle
    for name in ("Alpha", "Beta"):
        plans.save(name, battle, Plan(side=0))
    sql(CUT.format("Alpha"))
    damaged = sql(query := "SELECT body FROM kept WHERE key = 'Alpha'")
    assert (plans.names(), [*file.damage.values()]) == (["Beta"], ["“Alpha” among your plans"])
    plans.save("Alpha", battle, Plan(side=1))
    (aside,) = home.glob("damaged/*/player.sqlite")
    assert (sql(query, aside), plans.load("Alpha")[1].side, file.damage) == (damaged, 1, {})


def test_mending_goes_back_past_damaged_backups_and_keeps_what_none_has(file, library, home):
    save_army(library, file, "Raiders", key="raiders")
    file.back_up()
    save_army(library, file, "Reavers", key="reavers")
    save_army(library, file, "Wracks", key="wracks")
    sql(CUT.format("raiders"))
    sql(CUT.format("reavers"))
    file.back_up()
    file.back_up("before-import").path.write_bytes(b"not packed")
    before = sql(query := "SELECT * FROM kept ORDER BY key")
    said = mend(file)
    assert army_names(library, file) == ["Raiders", "Wracks"]
    assert "“Reavers” among your armies is in no backup" in said
    assert sql(query, *home.glob("damaged/*/player.sqlite")) == before
    assert (check_player().status, mend(file)) == ("sound", "Nothing is damaged.")


def test_a_battle_is_mended_from_its_log_or_else_from_a_backup(file, library, capsys):
    store = BattleStore(file)
    battles = [store.load(start_battle(library, file, steps=3, seed=n).id) for n in range(3)]
    file.back_up()
    sql("UPDATE battle SET glance = '{' WHERE id = 1")
    sql("UPDATE step SET body = '{' WHERE battle = 3")
    assert main(["battle", "list"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["ID", "3", "2"]
    assert "Battle 3 is back" in mend(file)
    assert ([store.load(each) for each in store.ids()], len(store.rows())) == (battles, 3)
    assert store.load(preferences(file).battle) == battles[2]


def test_an_export_mends_what_is_damaged_here(file, library, home, tmp_path):
    save_army(library, file, "Raiders", key="raiders")
    export_everything(file, tmp_path / "all.zip")
    sql(CUT.format("raiders"))
    import_everything(file, tmp_path / "all.zip")
    assert (army_names(library, file), len([*home.glob("damaged/*/*")])) == (["Raiders"], 1)


@pytest.mark.parametrize("step", ["db.player.backups.Backup.unpack", "db.player.battles._glance"])
def test_a_mend_that_is_cut_short_removes_nothing(file, library, monkeypatch, step):
    def fail(*_arguments):
        raise OSError(28, "No space left on device")

    save_army(library, file, "Raiders", key="raiders")
    saved = BattleStore(file).load(start_battle(library, file, steps=1).id)
    file.back_up()
    sql(CUT.format("raiders"))
    sql("UPDATE step SET body = '{'")
    with monkeypatch.context() as patch:
        patch.setattr(step, fail)
        with pytest.raises(InputError, match="the disk is full"):
            mend(file)
    mend(file)
    assert (army_names(library, file), BattleStore(file).load(1)) == (["Raiders"], saved)


def test_an_old_export_leaves_a_damaged_item_to_a_later_backup(file, library, tmp_path):
    save_army(library, file, "Old", key="raiders")
    export_everything(file, tmp_path / "all.zip")
    save_army(library, file, "New", key="raiders")
    file.back_up()
    sql(CUT.format("raiders"))
    import_everything(file, tmp_path / "all.zip")
    mend(file)
    assert army_names(library, file) == ["New"]


@pytest.mark.parametrize("date", ["'2026-1x-01'", "'0001-01-01'", "CAST(x'ff' AS TEXT)"])
def test_a_battle_with_a_damaged_date_is_left_out_and_mended(file, library, capsys, caplog, date):
    store = BattleStore(file)
    battles = [store.load(start_battle(library, file, seed=n).id) for n in range(2)]
    file.back_up()
    sql(f"UPDATE battle SET started = {date} WHERE id = 1")
    assert main(["battle", "list"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["ID", "2"]
    assert "battle 1 is damaged (its date" in caplog.text
    assert "Battle 1 is back" in mend(file)
    assert [store.load(each) for each in store.ids()] == battles


def test_a_sound_battle_is_imported_beside_its_damaged_copy(file, library):
    store = BattleStore(file)
    saved = store.load(start_battle(library, file, steps=2).id)
    for expected in (2, 3):
        sql("UPDATE step SET body = '{'")
        said = import_battle(store, saved).message
        assert said == f"Imported as battle {expected}: the copy here is damaged."
    assert (store.load(3).steps, import_battle(store, saved).status) == (
        saved.steps,
        "already here",
    )


def test_well_formed_damage_in_a_plans_battle_is_found_and_mended(file, library):
    plans, battle = SavedPlans(file), start_battle(library, file).battle
    plans.save("Alpha", battle, Plan(side=0))
    file.back_up()
    sql(MISSPELL.format("kept"))
    assert check_player().status == "damaged"
    assert "“Alpha” among your plans is back" in mend(file)
    assert plans.load("Alpha")[0] == battle


@pytest.mark.parametrize("damage", [MISSPELL.format("battle_start"), "DELETE FROM battle_start"])
def test_a_damaged_start_is_named_not_exported_and_mended(file, library, capsys, damage):
    store, battle = BattleStore(file), start_battle(library, file).battle
    file.back_up()
    sql(damage)
    with pytest.raises(DamagedFileError):
        LiveBattle(store, 1)
    assert [*file.damage.values()] == ["battle 1"]
    assert (main(["battle", "export", "1"]) != 0, capsys.readouterr().out) == (True, "")
    assert "Battle 1 is back" in mend(file)
    assert (LiveBattle(store, 1).battle, file.damage) == (battle, {})


def test_opening_a_plan_whose_battle_is_damaged_names_it(file, library):
    plans = SavedPlans(file)
    plans.save("Alpha", start_battle(library, file).battle, Plan(side=0))
    sql(MISSPELL.format("kept"))
    with pytest.raises(InputError, match="“Alpha” among your plans is damaged"):
        plans.load("Alpha")
    assert [*file.damage.values()] == ["“Alpha” among your plans"]
