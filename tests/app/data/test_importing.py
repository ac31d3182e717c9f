from app.services.armies.saved import Armies
from app.services.library import kept_imports
from models.army import Army, ArmyUnit
from tests import moles
from tests.feed_server import silence
from tests.moles import DIGGERS, card, datacards


def folder(tmp_path, name, text):
    return moles.written(tmp_path / name, {"moles.json": text})


def test_an_import_lists_the_players_own_changes_first_and_can_be_rolled_back(
    user, tmp_path, qtmodeltester
):
    panel, diggers = user.view.imports, user.library.datasheet(DIGGERS)
    unit = ArmyUnit(datasheet=DIGGERS, name="Diggers", models=diggers.sizes[0].models)
    Armies(user.library, user.file).save(
        Army(name="Mine", edition=11, faction="Moles", units=(unit,))
    )
    assert not panel.roll_back_button.isEnabled()
    first = datacards("2026-04-01", [card("Borers"), card()])
    second = datacards("2026-05-01", [card("Borers", t="7"), card(t="3"), card("Sappers")])
    user.click(panel.folder_button, folder(tmp_path, "first", first))
    user.click(panel.file_button, folder(tmp_path, "second", second) / "moles.json")
    assert user.changes() == [
        ["Diggers", "T", "4", "3", "yours, overruled"],
        ["Borers", "T", "4", "7", ""],
        ["Sappers", "datasheet", "", "new", ""],
    ]
    qtmodeltester.check(user.view.changes.table.model())
    user.view.changes.table.selectRow(0)
    assert "overruled by Test, 2026-06-01: 4 stands" in user.view.changes.detail.toPlainText()
    user.click(user.view.changes.overruled)
    user.click(user.view.changes.new)
    assert [row[0] for row in user.changes()] == ["Borers"]
    user.type(user.view.changes.filter, "sap")
    assert user.changes() == []
    user.click(panel.roll_back_button)
    assert [sheet.name for sheet in user.library.datasheets(11, "Moles")] == ["Borers", "Diggers"]


def test_a_bad_file_is_explained_and_an_undated_one_asks(user, tmp_path):
    panel, before = user.view.imports, user.library
    user.click(panel.folder_button, folder(tmp_path, "cut", datacards()[:200]))
    assert "moles.json: line" in user.view.job.message.text()
    user.click(panel.folder_button, folder(tmp_path, "undated", datacards("", [card(t="5")])))
    assert user.library is before
    user.type(panel.date, "2026-07-04")
    user.click(panel.dated_button)
    assert user.library.datasheet(DIGGERS).profiles[0].T == 5
    assert "of 2026-07-04" in panel.listing.text()


def test_update_goes_online_only_when_pressed_and_gives_the_credit(user, server):
    server.files = moles.wahapedia()
    assert server.asked == []
    user.click(user.view.imports.update_button)
    assert user.library.factions(10) == ("Voles",)
    assert "Powered by Wahapedia" in user.view.job.message.text()


def test_a_failed_update_changes_nothing(user, server):
    for answer, cause in (
        (500, "answered 500"),
        (b"<html>", "10th edition: Stratagems.csv: row 1"),
    ):
        server.files = moles.wahapedia() | {"Stratagems.csv": answer}
        user.click(user.view.imports.update_button)
        assert cause in user.view.job.message.text()
        assert kept_imports() == ()


def test_cancel_frees_the_window_at_once_from_a_silent_server(user, server, tmp_path):
    server.files = moles.wahapedia() | {"Stratagems.csv": silence}
    user.click(user.view.imports.update_button, wait=False)
    user.qtbot.waitUntil(lambda: "Stratagems.csv" in user.view.job.message.text())
    assert not user.view.imports.folder_button.isEnabled()
    user.click(user.view.job.cancel_button, wait=False)
    assert user.view.job.message.text() == "Cancelled. Nothing was changed."
    user.click(user.view.imports.folder_button, folder(tmp_path, "next", datacards()))
    assert [each.title for each in kept_imports()] == ["Game Datacards, 11th edition"]


def test_a_players_pack_is_read_again_and_its_faults_are_shown(user, mole_home):
    assert not user.view.problems.isVisible()
    (mole_home / "packs" / "moles.toml").write_text(
        moles.PACK.replace("cp = 1", 'cp = "x"'), "utf-8"
    )
    user.click(user.view.reload_button)
    assert user.view.problems.isVisible()
    assert 'moles.toml: stratagem "Dig In": cp: expected' in user.view.problems.toPlainText()
