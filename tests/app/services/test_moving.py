import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from app.services.armies.saved import Armies
from app.services.battles.live_battle import LiveBattle
from app.services.data.imports import import_data
from app.services.library import open_library, packs_folder
from app.services.player import open_player_file, prefer, preferences
from app.services.reference.bookmarks import PrivateNote
from app.services.safety import export_archive
from app.services.safety.moving import export_everything, import_everything
from db.library.sources import Sources
from db.player import BattleStore, Shelf
from models.base import InputError
from models.battle import actions as do
from tests.belongings import PACK, save_army, start_battle, write_data_set

MANIFEST = {"format": "tallyman export", "version": 1}


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TALLYMAN_HOME", str(tmp_path / name))
        return open_player_file()

    return move_to


@pytest.fixture
def export(laptop, library, tmp_path):
    with laptop("old") as file:
        start_battle(library, file, steps=8)
        save_army(library, file, "Raiders", key="raiders")
        write_pack(PACK)
        export_everything(file, path := tmp_path / "everything.zip")
    return path


def write_pack(text):
    (packs_folder() / "club").mkdir(parents=True, exist_ok=True)
    (packs_folder() / "club" / "règles.toml").write_text(text)


def rezip(path, change, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path) as archive:
        files = change({name: archive.read(name) for name in archive.namelist()})
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(name, content)


def army_names(library, file):
    return sorted(army.name for army in Armies(library, file).all().values())


def test_everything_arrives_on_a_new_laptop(laptop, library, export, tmp_path, monkeypatch):
    # Each laptop builds a library, and neither needs the shipped packs in it.
    monkeypatch.setattr("app.services.library.SHIPPED", Sources(packs=(), armies=()))
    with laptop("old") as file:
        import_data(write_data_set(tmp_path / "data.json"))
        prefer(file, theme="light")
        battle = BattleStore(file).load(1)
        export_everything(file, export)
    with laptop("new") as file:
        assert import_everything(file, export) == (
            "Imported 1 battle, 1 other saved item, 1 data set, 1 pack from everything.zip."
        )
        chosen = preferences(file)
        assert (chosen.theme, BattleStore(file).load(chosen.battle)) == ("light", battle)
        assert army_names(library, file) == ["Raiders"]
        assert import_everything(file, export) == "everything.zip had nothing new."
    with open_library() as moved:
        assert moved.find_datasheets("Abacus Bearer 0")[0].name == "Abacus Bearer 0"
        assert "Club Mascot" in {row.name for row in moved.coverage()}


def test_coming_back_from_a_tournament_loses_nothing_of_either_laptop(laptop, library, export):
    with laptop("new") as file:
        import_everything(file, export)
        LiveBattle(BattleStore(file), 1).act(do.SetCounter(0, "CP", 12))
        save_army(library, file, "Raiders, revised", key="raiders")
        write_pack(PACK + "# revised")
        export_everything(file, export)
    with laptop("old") as file:
        at_home = start_battle(library, file).id
        save_army(library, file, "Painted meanwhile")
        assert "règles.toml differs" in import_everything(file, export)
        assert LiveBattle(BattleStore(file), 1).battle.sides[0].counters["CP"] == 12
        assert (BattleStore(file).ids(), preferences(file).battle) == ((1, 2), at_home)
        assert army_names(library, file) == [
            "Painted meanwhile",
            "Raiders (older)",
            "Raiders, revised",
        ]
        assert [each.reason for each in file.backups.all()] == ["before-import"]
        packs = {path.name: path.read_text() for path in (packs_folder() / "club").iterdir()}
        assert packs == {"règles.toml": PACK, "règles.toml.imported": PACK + "# revised"}
        save_army(library, file, "Raiders, final", key="raiders")
        import_everything(file, export)
        assert "Raiders, final" in army_names(library, file)


def test_two_notes_on_one_rule_are_both_kept_however_often_it_is_imported(laptop, tmp_path):
    def write(file, text):
        Shelf(file, "notes", PrivateNote).put("a rule", PrivateNote(name="A rule", text=text))

    with laptop("one") as file:
        write(file, "Ask the judge")
        export_everything(file, archive := tmp_path / "notes.zip")
    with laptop("two") as file:
        write(file, "Only in melee")
        for _ in range(2):
            import_everything(file, archive)
        kept = Shelf(file, "notes", PrivateNote).get("a rule")
    assert kept.text == "Only in melee\n\nAsk the judge"


def test_what_is_damaged_in_it_is_named_and_the_rest_arrives(laptop, library, export):
    with laptop("old") as file:
        start_battle(library, file)
        with closing(sqlite3.connect(file.path, isolation_level=None)) as raw:
            raw.execute("UPDATE step SET body = '[]' WHERE battle = 1")
            raw.execute("UPDATE kept SET body = '[]'")
        export_everything(file, export)
    with laptop("new") as file:
        said = import_everything(file, export)
        assert (len(BattleStore(file).rows()), army_names(library, file)) == (1, [])
    assert "Left out: battle 1 is damaged" in said
    assert "Left out: “raiders” among your armies" in said


def test_it_may_be_unpacked_and_zipped_again(laptop, export):
    litter = {"__MACOSX/x/._tallyman.json": "", "x/packs/.DS_Store": "", "x/library.sqlite": "x"}
    rezip(export, lambda files: {f"x\\{name}": each for name, each in files.items()} | litter)
    with laptop("new") as file:
        assert "1 battle, 1 other saved item, 1 pack" in import_everything(file, export)
        assert not file.path.with_name("library.sqlite").exists()


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"tallyman.json": None}, "not a file made by Export everything"),
        ({"tallyman.json": "[1]"}, "not a file made by Export everything"),
        ({"tallyman.json": "{"}, r"tallyman\.json: line 1"),
        ({"tallyman.json": json.dumps(MANIFEST | {"version": 3})}, "newer Tallyman"),
        ({"player.sqlite": None}, r"player\.sqlite is missing"),
        ({"player.sqlite": ""}, r"zip: player\.sqlite: is damaged"),
        ({"player.sqlite": "words " * 999}, r"zip: player\.sqlite: is damaged"),
        ({"packs/../../x.toml": ""}, "leads outside"),
        ({"/packs/x.toml": ""}, "leads outside"),
        ({"packs/big.toml": " " * 10_000_001}, "big.toml is larger than the limit of 10 MB"),
        ({f"packs/{number}.toml": "" for number in range(5000)}, "limit of 5000 files"),
    ],
)
def test_a_bad_archive_is_refused_whole(laptop, export, changes, refusal):
    rezip(export, lambda files: files | changes)
    with laptop("new") as file:
        with pytest.raises(InputError, match=refusal):
            import_everything(file, export)
        assert file.is_empty()
    assert [path.name for path in file.path.parent.iterdir()] == ["player.sqlite"]


def test_other_faults_of_the_file_and_the_folder(laptop, export, monkeypatch, tmp_path):
    whole = export.read_bytes()
    with laptop("old") as file:
        with pytest.raises(InputError, match="Cannot export: the folder is"):
            export_everything(file, tmp_path / "absent" / "x.zip")
        with pytest.raises(InputError, match="own folder"):
            export_everything(file, file.path)
        for spoilt in (b"", whole[:-50], whole[:900] + bytes(50) + whole[950:]):
            export.write_bytes(spoilt)
            with pytest.raises(InputError, match="cut or damaged"):
                import_everything(file, export)
        export.write_bytes(whole)
        monkeypatch.setattr(export_archive, "MOST_BYTES", 1000)
        with pytest.raises(InputError, match="more than the limit"):
            import_everything(file, export)
        rezip(export, dict, zipfile.ZIP_BZIP2)
        with pytest.raises(InputError, match="unusual way"):
            import_everything(file, export)
